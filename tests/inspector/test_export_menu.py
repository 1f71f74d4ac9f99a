import json
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from compare.builds import build, dump
from grfscope.options.settings import Options
from loading.made_up import write


@pytest.fixture
def save(newcomer, monkeypatch):
    """Click an entry of the Export menu, and answer its dialog."""

    def save(name, path, kind="", wait=True):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))
        pick(newcomer, f"save {name}", wait)
        return path

    return save


def pick(user, name, wait=True):
    action = user.window.exporter.actions[name]
    menu = action.parent()
    menu.popup(user.window.pos())
    user.click(menu, menu.actionGeometry(action).center(), wait=wait)


def test_the_tool_bar_opens_the_menu(newcomer):
    titles = [action.text() for action in newcomer.window.toolbar.export.menu().actions()]
    assert {"&HTML report…", "&JSON…", "&Copy to the clipboard"} <= set(titles)


def test_each_report_is_saved(user, save, tmp_path):
    spilled = user.stage_data.run.outcome.spilled[0]
    for kind in ("html", "markdown", "json", "spills-csv"):
        assert spilled in save(kind, tmp_path / f"{kind}.out").read_text(), kind
    assert "recorded_spill_bytes" in save("csv", tmp_path / "kernels.csv").read_text()
    (entry,) = json.loads((tmp_path / "json.out").read_text())["kernels"]
    assert entry["recorded"]["spill_bytes"] == 256
    assert entry["model"]["verified"]


def test_the_report_follows_the_options_to_the_clipboard(newcomer):
    newcomer.open_sample("lagrange")
    newcomer.workspace.set_options(Options().with_pass("remat", False))
    newcomer.wait()
    pick(newcomer, "copy markdown")
    text = QApplication.clipboard().text()
    assert text.splitlines()[0].endswith("(Model)")
    assert "`--disable remat`" in text


def test_a_folder_is_listed_before_a_kernel_is_chosen(newcomer, save, tmp_path):
    newcomer.open(build(tmp_path / "dumps", blur=64, tidy=0))
    kernels = json.loads(save("json", tmp_path / "all.json").read_text())["kernels"]
    assert [(each["name"], each["stated"]["spill_bytes"]) for each in kernels] == [
        ("blur", 64),
        ("tidy", 0),
    ]


def test_a_pane_that_was_hidden_is_drawn_before_its_picture_is_taken(user, save, tmp_path):
    user.window.area.docks["why"].hide()
    user.click(user.window.toolbar.widgetForAction(user.window.commands["next_spill"]))
    save("Why", tmp_path / "why", "SVG (*.svg)")
    assert user.value.name in (tmp_path / "why.svg").read_text()


def test_pictures_go_to_the_clipboard(newcomer, tmp_path):
    newcomer.open(write(tmp_path, {"k.asm": dump("<b>&blur")}) / "k.asm")
    pick(newcomer, "copy Window png")
    assert QApplication.clipboard().image().size() == newcomer.window.size()
    pick(newcomer, "copy Window svg")
    drawing = bytes(QApplication.clipboard().mimeData().data("image/svg+xml").data())
    assert "<b>&blur" in "".join(ElementTree.fromstring(drawing).itertext())
    QApplication.clipboard().clear()


def test_the_window_is_saved_as_png(newcomer, save, tmp_path):
    assert QImage(str(save("Window", tmp_path / "w.png"))).size() == newcomer.window.size()


@pytest.mark.parametrize(("name", "file"), [("html", "no/page.html"), ("Window", "picture.gif")])
def test_a_failure_is_told(newcomer, save, tmp_path, name, file):
    newcomer.open(build(tmp_path / "dumps", blur=0))
    assert not save(name, tmp_path / file).exists()
    assert file in newcomer.error


def test_an_added_suffix_replaces_no_file_unasked(newcomer, save, tmp_path):
    newcomer.open(build(tmp_path / "dumps", blur=0))
    write(tmp_path, {"page.html": "the old page"})
    save("html", tmp_path / "page")
    assert (tmp_path / "page.html").read_text() == "the old page"
    assert "exists" in newcomer.error


def test_a_cancelled_export_leaves_the_old_file(user, save, tmp_path):
    write(tmp_path, {"page.html": "the old page"})
    page = save("html", tmp_path / "page.html", wait=False)
    user.click(user.window.status.cancel)
    assert page.read_text() == "the old page"


def test_with_nothing_open_there_is_nothing_to_export(newcomer):
    pick(newcomer, "copy json")
    assert "nothing to export" in newcomer.error
