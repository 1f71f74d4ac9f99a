import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog

from compare.builds import build, edited, sample_file
from grfscope.options.settings import Options
from grfscope.queries.diff import Change, Fold
from loading.made_up import MODULE, write, zeinfo


def comparer_of(user):
    toolbar = user.window.toolbar
    user.click(toolbar.widgetForAction(user.window.commands["compare"]))
    assert user.window.comparer.isVisible()
    return user.window.comparer


def compare(user, a, b):
    comparer = comparer_of(user)
    for box, path in zip(comparer.paths, (a, b), strict=True):
        user.type(box.edit, str(path))
    user.click(comparer.start)
    return comparer


@pytest.fixture
def folders(newcomer, tmp_path):
    a = build(tmp_path / "a", blur=64, gain=512, old=0)
    return compare(newcomer, a, build(tmp_path / "b", blur=640, gain=0))


@pytest.fixture
def without_remat(newcomer):
    newcomer.open_sample("lagrange")
    assert not newcomer.window.commands["compare_options"].isEnabled()
    newcomer.workspace.set_options(Options().with_pass("remat", False))
    newcomer.wait()
    newcomer.window.commands["compare_options"].trigger()
    newcomer.wait()
    return newcomer.window.comparer


def test_the_worst_pair_opens_and_a_click_shows_another(newcomer, folders):
    trends = [(cells[0], cells[2]) for cells in folders.rows.rows]
    assert trends == [("blur", "worse"), ("gain", "better"), ("old", "only in A")]
    assert "64 → 640" in folders.view.verdict.text()
    newcomer.click_row(folders.table, 1)
    assert folders.view.verdict.text().startswith("gain · Better")
    assert folders.view.figures.rows.rows[0][:4] == ["Spill bytes", "512", "0", "−512"]
    newcomer.click_row(folders.table, 2)
    assert "only in A" in folders.statusBar().currentMessage()


def test_every_column_sorts_and_the_shown_pair_stays_marked(folders):
    for index in range(folders.rows.columnCount()):
        folders.table.sortByColumn(index, Qt.SortOrder.AscendingOrder)
        assert folders.rows.rows[folders.table.currentIndex().row()][0] == "blur"
    folders.table.sortByColumn(4, Qt.SortOrder.AscendingOrder)
    assert [cells[0] for cells in folders.rows.rows] == ["old", "gain", "blur"]


def test_swapping_the_sides_turns_the_ranking_round(newcomer, folders):
    newcomer.click(folders.swap)
    assert [cells[2] for cells in folders.rows.rows] == ["worse", "better", "only in B"]
    assert folders.view.pair.name == "gain"


def test_a_side_opens_in_the_main_window(newcomer, folders):
    newcomer.click(folders.view.inspect[1])
    assert newcomer.stage_data.run.outcome.spill_bytes == 640


def test_a_bad_path_is_told_and_keeps_the_comparison(newcomer, folders, tmp_path):
    newcomer.type(folders.paths[1].edit, str(tmp_path / "missing"))
    newcomer.press("Return", folders.paths[1].edit)
    assert folders.error.isVisible()
    assert "missing" in folders.error.text
    assert folders.view.pair.name == "blur"


def test_cancel_keeps_the_comparison(newcomer, folders):
    newcomer.click(folders.swap, wait=False)
    newcomer.click(folders.cancel)
    assert folders.view.pair.name == "blur"
    assert not folders.cancel.isVisible()


def test_a_drop_fills_a_side_and_the_open_path_is_offered(newcomer, tmp_path):
    newcomer.open(edited(sample_file("lagrange", "*.asm"), tmp_path, str))
    comparer, data = comparer_of(newcomer), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(build(tmp_path / "b", interpolate=32)))])
    actions, keys = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
    comparer.paths[1].dropEvent(QDropEvent(QPointF(), actions, data, Qt.MouseButton.NoButton, keys))
    newcomer.wait()
    assert "0 → 32" in comparer.view.verdict.text()


def test_a_pair_without_code_shows_its_figures(newcomer, tmp_path):
    for side, size in (("a", 64), ("b", 192)):
        write(tmp_path / side, {f"{MODULE}.zeinfo": zeinfo(("blur", 16, {"spill_size": size}))})
    view = compare(newcomer, tmp_path / "a", tmp_path / "b").view
    assert "no code" in view.input.text()
    assert view.figures.table.isVisible()
    assert not view.listing.isVisible()


def test_the_options_compare_with_the_defaults(newcomer, without_remat):
    view = without_remat.view
    assert "only its choices" in view.input.text()
    assert view.differences.rows.rows == [["pass remat", "on", "off"]]
    assert view.overlay.alignment.count(Change.ADDED) > 0
    assert len(set(map(tuple, view.overlay.figures))) == 2
    newcomer.choose(view.moment, "Code before allocation")
    assert "0 added, 0 removed, 0 changed" in view.tally.text()


def test_the_plot_and_the_diff_move_each_other(newcomer, without_remat):
    overlay, listing = without_remat.view.overlay, without_remat.view.listing

    def listed():
        return listing.entries[listing.current_row][0]

    first = overlay.row
    newcomer.click(without_remat.view.next_change)
    assert overlay.row > first
    assert listed().change is not Change.SAME
    hidden = max(
        (e for e, _ in listing.entries if isinstance(e, Fold)), key=lambda f: f.end - f.start
    )
    middle = (hidden.start + hidden.end) // 2
    newcomer.click(overlay.plot, QPointF(overlay.plot.frame(0, 1).x(middle + 0.5), 30))
    assert overlay.row == middle
    assert listed() is overlay.alignment.rows[middle]
    newcomer.click(listing, listing.row_area(listing.current_row + 1).center())
    assert overlay.row == middle + 1


def test_the_comparison_exports(newcomer, folders, tmp_path, monkeypatch):
    for action, name in (("json", "c.json"), ("html", "c.html"), ("Pressure", "c.svg")):
        monkeypatch.setattr(
            QFileDialog, "getSaveFileName", lambda *_, n=name: (str(tmp_path / n), "")
        )
        folders.exporter.actions[f"save {action}"].trigger()
        newcomer.wait()
    assert json.loads((tmp_path / "c.json").read_text())["only_a"] == ["old"]
    assert "Worse: spill bytes 64" in (tmp_path / "c.html").read_text()
    assert "A: Recorded" in (tmp_path / "c.svg").read_text()


def test_an_empty_sheet_makes_room_and_names_are_not_cut(newcomer, samples):
    view = compare(newcomer, samples / "lagrange", samples / "lagrange").view
    assert not view.differences.table.isVisible()
    assert view.differences.widget.height() < 30
    table = view.figures.table
    names = [cells[0] for cells in view.figures.rows.rows]
    assert table.columnWidth(0) > max(map(table.fontMetrics().horizontalAdvance, names))
