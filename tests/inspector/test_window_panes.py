"""A click in one pane moves the others."""

import re

import pytest
from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QTextCursor, QWheelEvent
from PySide6.QtWidgets import QApplication

from grfscope.queries.diff import Fold
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Fate, Line, Mention, Role
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.short_code import shortened


def test_it_opens_on_the_peak_with_the_costliest_spill_explained(user):
    assert user.position == user.stage_data.view.peak_position
    assert user.value.id == user.stage_data.run.costliest_spill
    explanation = user.panes["why"].page.toPlainText()
    assert user.value.name in explanation
    assert "spilled" in explanation
    assert "spills 256 B" in user.window.header.headline.text()
    listing = user.panes["code"].listing
    assert listing.viewport().rect().contains(listing.row_area(listing.current_row).toRect())


@pytest.mark.parametrize("size", [QSize(1600, 950), QSize(1366, 768)])
def test_the_panes_fit_the_screen(start, size):
    user = start(size)
    user.open_sample("bvh")
    assert user.window.size() == size
    for name in ("code", "cfg", "pressure", "ranges", "why", "annotations", "pipeline", "options"):
        seen = user.panes[name].visibleRegion().boundingRect()
        assert seen.width() >= 180 and seen.height() >= 100, name


def test_a_click_on_an_operand_selects_its_value_everywhere(user):
    listing, position = user.panes["code"].listing, user.position - 2
    mention = shortened(user.stage_data.view.lines[position]).mentions[-1]
    x = listing.column_x(listing.code_left, mention.start + 0.5)
    user.click(listing, QPointF(x, listing.row_area(listing.row_of[position]).center().y()))
    assert (user.position, user.value.id) == (position, mention.value)
    assert user.panes["why"].explanation.value.id == mention.value
    ranges = user.panes["ranges"]
    assert ranges.frame().top <= ranges.row_of(mention.value) < ranges.frame().bottom


def test_shortening_keeps_unusual_regions_and_the_places_of_names():
    text = "    add (16)             V1(0,0)<1>:f  V2(0,3)<0;1,0>:f  V3(0,0)<1;1,0>:f"
    mentions = tuple(
        Mention(text.index(n), text.index(n) + 2, 0, False) for n in ("V1", "V2", "V3")
    )
    short = shortened(Line(0, 0, text, Role.CODE, 0, None, mentions))
    assert short.text == "    add (16)   V1:f V2(0,3)<0;1,0>:f V3:f"
    assert [short.text[m.start : m.end] for m in short.mentions] == ["V1", "V2", "V3"]


def test_arrow_keys_step_through_the_code_and_copy_takes_the_whole_line(user):
    peak = user.position
    user.pane("code")
    user.press("Down")
    assert user.position == peak + 1
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == user.stage_data.view.lines[peak + 1].text


def test_a_click_on_the_pressure_plot_moves_the_code_and_the_graph(user):
    plot = user.panes["pressure"].plot
    frame = plot.frame(1, 0)
    user.click(plot, QPointF(frame.x(20.5), frame.y(0.5)))
    assert abs(user.position - 20) <= 1
    listing = user.panes["code"].listing
    assert listing.current_row == listing.row_of[user.position]
    assert user.panes["cfg"].view.current == user.stage_data.view.lines[user.position].block


def test_the_wheel_zooms_all_plots_and_a_double_click_shows_the_whole(user):
    plot, ranges = user.panes["pressure"].plot, user.panes["ranges"]
    place, plain = QPointF(plot.rect().center()), Qt.KeyboardModifier.NoModifier
    keys = (Qt.MouseButton.NoButton, plain, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(
        plot.viewport(), QWheelEvent(place, place, QPoint(), QPoint(0, 600), *keys)
    )
    length = len(user.stage_data.view.lines)
    assert ranges.frame().end - ranges.frame().start < length / 2
    user.click(plot, twice=True)
    assert (ranges.frame().start, ranges.frame().end) == (0, length)


def test_a_click_on_a_bar_selects_its_value(user):
    pane = user.panes["ranges"]
    frame = pane.frame()
    row = int(frame.top) + 1
    user.click(pane.plot, QPointF(frame.area.center().x(), frame.y(row + 0.5)))
    assert pane.row_of(user.value.id) == row


def test_a_click_on_a_block_goes_to_its_peak(user):
    graph, block = user.panes["cfg"].view, user.stage_data.view.blocks[0]
    user.click(user.panes["cfg"].fit)
    user.click(graph, graph.block_area(0).center())
    pressure = user.stage_data.view.pressure[File.GRF]
    assert block.start <= user.position < block.end
    assert pressure[user.position] == max(pressure[block.start : block.end])


def test_annotations_filter_and_lead_to_their_decision(user):
    pane = user.panes["annotations"]
    user.choose(pane.group, "Spilled values")
    assert {row.decision.verdict for row in pane.rows.rows} == {Verdict.SPILLED}
    wanted = next(row for row in pane.rows.rows if row.decision.value != user.value.id)
    user.type(pane.filter, wanted.name)
    user.click_row(pane.table, pane.rows.rows.index(wanted))
    assert user.value.id == wanted.decision.value
    assert pane.reason.label.text() == wanted.decision.text


def test_a_link_in_why_leads_to_its_instruction(user):
    pane = user.panes["why"]
    link = next(text for text, _ in pane.page.links if text.startswith("#"))
    cursor = pane.page.document().find(link)
    cursor.movePosition(QTextCursor.MoveOperation.Left)
    cursor.movePosition(QTextCursor.MoveOperation.Right)
    user.click(pane.page, pane.page.cursorRect(cursor).center())
    assert f"#{user.position}" == link


def test_the_diff_compares_any_two_stages_and_unfolds(user):
    pane = user.pane("diff")
    user.choose(pane.after, "remat")
    outcome = user.stage_data.run.outcome
    assert f"+{outcome.remat_added} −{outcome.remat_removed}" in pane.caption.text()
    listing = pane.listing
    rows = len(listing.entries)
    listing.verticalScrollBar().setValue(0)
    assert isinstance(listing.entries[0][0], Fold)
    user.click(listing, listing.row_area(0).center())
    assert len(listing.entries) > rows


def test_a_click_on_the_register_map_selects_what_lies_there(user):
    pane = user.pane("registers")
    built, frame = pane.map, pane.frame()
    index = int(((built.segments.end - built.segments.start) * (built.high - built.low)).argmax())
    x = (built.axis[built.segments.start[index]] + built.axis[built.segments.end[index]]) / 2
    user.click(pane.plot, QPointF(frame.x(x), frame.y((built.low[index] + built.high[index]) / 2)))
    assert user.value.id == built.value[index]


def test_the_source_follows_the_cursor_and_leads_to_a_lines_peak(user):
    listing, view = user.pane("source").listing, user.stage_data.view
    assert listing.rows[listing.current_row].number == view.lines[user.position].location.line
    fills = sum(
        mark.kind is MarkKind.FILL for marks in user.stage_data.marks.values() for mark in marks
    )
    assert 0 < sum(row.marks[MarkKind.FILL] for row in listing.rows) <= fills
    row = listing.current_row + 1
    user.click(listing, listing.row_area(row).center())
    assert view.lines[user.position].location.line == listing.rows[row].number


def test_the_holders_account_for_the_pressure_and_lead_to_their_values(user):
    pane, by_source, peak = user.pane("holders"), user.stage_data.by_source, user.position
    held = sum(holder.registers for holder in by_source.at(peak))
    assert held == pytest.approx(user.stage_data.view.pressure[File.GRF][peak], abs=2)
    assert by_source.stack[-1, peak] == pytest.approx(held)
    *named, others = by_source.at(peak, most=3)
    assert named == by_source.at(peak)[:3]
    assert others.registers == pytest.approx(held - sum(holder.registers for holder in named))
    user.choose(pane.grouping, "By source line")
    line = pane.tree.topLevelItem(0)
    user.click(pane.tree, pane.tree.visualItemRect(line).center())
    user.click(pane.tree, pane.tree.visualItemRect(line.child(0)).center())
    assert user.value == by_source.at(peak)[0].values[0]
    assert user.position == peak


def test_the_pressure_plot_stacks_by_source_line(user):
    pane, largest = user.panes["pressure"], user.stage_data.by_source.leading[0]
    user.click(pane.stacked)
    assert pane.legend.entries[0].text == largest.brief
    frame = pane.plot.frame(1, 0)
    point = QPointF(frame.x(user.position - 20), frame.area.bottom() - 3)
    assert pane.plot.grab().toImage().pixelColor(point.toPoint()) == pane.theme.of_rank(0)
    assert f"{largest} " in pane.plot.tip_at(point)


def test_flag_pressure_shows_beside_grf_pressure(newcomer):
    newcomer.open_sample("flags_dg2")
    plot = newcomer.panes["pressure"].plot
    about = plot.tip_at(QPointF(plot.frame(0, 1).x(newcomer.position), 10))
    assert (
        int(re.search(r"Before flag spills: (\d+)", about)[1])
        > newcomer.stage_data.view.budget[File.FLAG]
    )
    ranges = newcomer.panes["ranges"]
    newcomer.choose(ranges.filter, "Flags and addresses")
    newcomer.click(ranges.plot, QPointF(20, ranges.frame().y(0.5)))
    assert newcomer.value.file is File.FLAG


def test_a_kernel_that_does_not_spill_opens_on_a_rematerialized_value(newcomer):
    newcomer.open_sample("lagrange")
    assert newcomer.value.fate is Fate.REMATERIALIZED


def test_a_double_click_folds_a_loop_and_unfolds_it(user):
    view, graph = user.stage_data.view, user.pane("cfg").view
    loop = max(view.loops, key=lambda each: len(each.blocks))
    user.workspace.selection.select(
        user.workspace.selection.current.at(view.lines[view.blocks[loop.header].start])
    )
    badges = sum(each.total() for each in graph.graph.badges)
    user.click(graph, graph.block_area(graph.current).center(), twice=True)
    assert graph.graph.nodes[graph.current] == sorted(loop.blocks)
    assert sum(each.total() for each in graph.graph.badges) == badges
    user.click(graph, graph.block_area(graph.current).center(), twice=True)
    assert len(graph.graph.nodes) == len(view.blocks)


def test_annotations_list_the_spill_code_in_loops(user):
    pane = user.panes["annotations"]
    user.choose(pane.group, "Spill code in loops")
    decisions = [row.decision for row in pane.rows.rows]
    assert {each.verdict for each in decisions} == {Verdict.SPILL, Verdict.FILL}
    assert all(each.loop_depth for each in decisions)


def test_the_plots_make_room_for_long_names_together(user):
    plots = [user.panes[name].plot for name in ("pressure", "ranges")]
    narrow = plots[0].frame(0, 1).area.left()
    user.window.context.axis.set_label("accumulator_tile_12")
    user.wait()
    assert plots[0].frame(0, 1).area.left() == plots[1].frame(0, 1).area.left() > narrow + 20


def test_an_unfolded_holder_stays_with_its_line_as_the_cursor_moves(user):
    tree, by_source = user.pane("holders").tree, user.stage_data.by_source
    user.choose(user.panes["holders"].grouping, "By source line")
    line = by_source.at(user.position)[1].location
    user.click(tree, tree.visualItemRect(tree.topLevelItem(1)).center())
    user.workspace.selection.select(
        user.workspace.selection.current.moved(-80, user.stage_data.view)
    )
    holders = by_source.at(user.position)
    items = [tree.topLevelItem(index) for index in range(tree.topLevelItemCount())]
    assert [item.childCount() for item in items] == [
        len(holder.values) * (holder.location == line) for holder in holders
    ]
    assert [item.isExpanded() for item in items] == [holder.location == line for holder in holders]


def test_kernels_from_several_folders_show_their_folder(newcomer, samples):
    newcomer.open(samples / "bvh", samples / "sgemm")
    assert {entry.folder for entry in newcomer.window.kernels.rows.rows} == {"bvh", "sgemm"}
