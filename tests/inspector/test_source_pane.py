"""The Source pane on a kernel with a header."""

import shutil

import pytest
from PySide6.QtWidgets import QFileDialog

import with_header
from cli.test_source_locations import HEADER, MAIN
from grfscope import loading


def titles(pane):
    return [pane.tabs.tabText(index).partition(" · ")[0] for index in range(pane.tabs.count())]


def current_line(pane):
    return titles(pane)[pane.tabs.currentIndex()], pane.listing.rows[
        pane.listing.current_row
    ].number


def test_the_pane_turns_to_the_file_of_the_cursor(newcomer, tmp_path):
    newcomer.open(with_header.dumps(tmp_path, "*.asm"))
    pane, view = newcomer.pane("source"), newcomer.stage_data.view
    assert sorted(titles(pane)) == ["bvh_trace.cl", "walk.h"]
    for name in ("bvh_trace.cl", "walk.h", "bvh_trace.cl"):
        line = next(each for each in view.lines if each.location and each.location.file == name)
        pane.select(pane.selection.at(line))
        assert current_line(pane) == (name, line.location.line)


def test_a_dialog_finds_the_missing_files(newcomer, tmp_path, monkeypatch):
    newcomer.open(with_header.dumps(tmp_path, "*.asm"))
    pane = newcomer.pane("source")
    assert pane.missing.isVisible()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "src"))
    newcomer.click(pane.find_button)
    assert not pane.missing.isVisible()
    assert len(pane.listing.rows) == len(with_header.SOURCE.splitlines())


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_inlined_code_is_charged_to_its_own_line_or_to_the_call(newcomer, tmp_path):
    def instructions_at_the_call():
        pane.tabs.setCurrentIndex(titles(pane).index("k.cl"))
        return len(pane.listing.rows[3].positions)

    (tmp_path / "k.cl").write_text(MAIN)
    (tmp_path / "sum.h").write_text(HEADER)
    newcomer.workspace.open(lambda _: loading.load([tmp_path / "k.cl"]))
    newcomer.wait()
    pane = newcomer.pane("source")
    assert instructions_at_the_call() == 0
    assert str(newcomer.stage_data.by_source.leading[0]) == "sum.h:6"
    newcomer.choose(pane.charge, "Call site")
    assert instructions_at_the_call() > 66
    assert str(newcomer.stage_data.by_source.leading[0]) == "k.cl:4"
