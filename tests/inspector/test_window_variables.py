from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from grfscope_qt.viewdata.navigation import search


def test_holders_fold_an_array_into_one_row_with_its_kind(newcomer):
    newcomer.open_sample("sgemm")
    tree = newcomer.pane("holders").tree
    top = tree.topLevelItem(0)
    assert (top.text(0).partition("[")[0], top.text(1)) == ("acc", "loop-carried")
    newcomer.click(tree, tree.visualItemRect(top).center())
    newcomer.click(tree, tree.visualItemRect(top.child(1)).center())
    assert str(newcomer.value.variable) == "acc[0][1]"


def test_the_plot_stacks_by_variable_or_by_line_and_not_by_both(newcomer):
    newcomer.open_sample("sgemm")
    pane = newcomer.panes["pressure"]
    newcomer.click(pane.stacked)
    newcomer.click(pane.by_variable)
    assert not pane.stacked.isChecked()
    assert pane.legend.entries[0].text.startswith("acc[")


def test_a_click_on_its_name_unfolds_a_variables_live_ranges(user):
    pane = user.pane("ranges")
    row, before = min(pane.rows.headings), len(pane.rows)
    members = pane.rows.ranges_under(row)
    assert {pane.row_of(each.value.id) for each in members} == {row}
    pane.scroll_bar.setValue(row)
    user.click(pane.plot, QPointF(20, pane.frame().y(row + 0.5)))
    assert len(pane.rows) == before + len(members)
    user.click(pane.plot, QPointF(20, pane.frame().y(row + 1.5)))
    assert user.value == members[0].value


def test_annotations_fold_like_decisions_about_a_variable(newcomer):
    user = newcomer
    user.open_sample("sgemm")
    pane = user.pane("annotations")
    user.choose(pane.group, "Spilled values")
    index, heading = next((n, row) for n, row in enumerate(pane.rows.rows) if row.is_heading)
    user.click_row(pane.table, index)
    QTest.keyClick(pane.table, "\r")
    user.wait()
    assert tuple(pane.rows.rows[index + 1 :][: len(heading.folded)]) == heading.folded


def test_searching_for_a_variable_steps_through_its_values(newcomer):
    newcomer.open_sample("sgemm")
    data, selection, seen = newcomer.stage_data, newcomer.workspace.selection.current, set()
    for _ in range(3):
        selection, note = search(data, selection, "acc[1]")
        seen.add(selection.value)
        assert note.startswith("acc[1][")
    assert len(seen) == 3
