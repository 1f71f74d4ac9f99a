"""Keys, search, history, themes, layout and pictures."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QImage

from grfscope import loading
from grfscope.cli import main
from grfscope.options.settings import Options
from grfscope.saved.workspace import SavedWorkspace, save_workspace
from grfscope.support.errors import GrfscopeError
from grfscope.views.stage import Fate
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.picture import save_picture
from grfscope_qt.windows.screenshot import save_screenshot


def test_jumps_can_be_retraced(user):
    peak = user.position
    user.press("S")
    spill = user.position
    assert spill > peak
    assert {mark.kind for mark in user.stage_data.marks[spill]} & {MarkKind.SPILL, MarkKind.FILL}
    user.press("P")
    assert user.position == peak
    user.press("Alt+Left")
    assert user.position == spill
    user.press("Alt+Right")
    assert user.position == peak


def test_search_finds_values_positions_and_text(user):
    box = user.window.toolbar.search
    value = next(
        each for each in user.stage_data.run.values.values() if each.fate is Fate.REMATERIALIZED
    )
    user.press("Ctrl+F")
    assert box.hasFocus()
    for text, found in (
        (value.name.lower(), lambda: user.value == value),
        ("#7", lambda: user.position == 7),
        ("send", lambda: "send" in user.stage_data.view.lines[user.position].text),
        ("(no such", lambda: "Nothing matches" in user.window.status.currentMessage()),
    ):
        user.type(box, text)
        user.press("Return")
        assert found(), text


def test_the_selection_outlives_a_change_of_stage(user):
    value, stage = user.value, user.stage_data.view.name
    line = user.stage_data.view.lines[user.position]
    user.press("]")
    assert user.stage_data.view.name != stage
    assert (user.value, user.stage_data.view.lines[user.position].id) == (value, line.id)
    user.click(user.panes["pipeline"].effects["allocate"])
    assert user.stage_data.view.name == user.stage_data.run.final_stage


def test_the_dark_theme_reaches_the_panes(user):
    def lightness():
        return user.panes["cfg"].view.grab().toImage().pixelColor(1, 1).lightness()

    assert lightness() > 200
    user.press("Ctrl+D")
    assert lightness() < 60


def test_a_pane_fills_the_window_and_goes_back(user):
    before = user.panes["diff"].size()
    user.click(user.window.area.title_bars["diff"].maximize)
    assert user.panes["diff"].width() > 0.95 * user.window.width()
    user.press("Ctrl+M", user.window)
    assert user.panes["diff"].size() == before


def test_the_layout_is_remembered(user, start, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    user.click(user.window.area.title_bars["cfg"].close_button)
    user.window.save_settings(settings)
    later = start()
    later.window.restore_settings(settings)
    later.open_sample("bvh")
    assert later.panes["code"].isVisible()
    assert not later.panes["cfg"].isVisible()


def test_markup_in_a_users_text_stays_text():
    assert "<img" not in tip("<img src=x>", title="<img src=y>")


def colours(picture):
    image = QImage(str(picture)).scaled(200, 200)
    return len({image.pixel(x, y) for x in range(200) for y in range(200)})


def test_every_pane_can_be_exported(user, tmp_path):
    for name in [name for name, pane in user.panes.items() if pane.applies(user.stage_data)]:
        user.pane(name)
        save_picture(user.window.area.docks[name], tmp_path / f"{name}.png", "trace")
        assert colours(tmp_path / f"{name}.png") > 30, name
        assert not user.panes[name].note.isVisible(), name


def test_a_screenshot_shows_the_window_at_the_size_asked_for(qapp, sample_kernel, tmp_path):
    save_screenshot(sample_kernel, Options(), tmp_path / "window.png", size=(1400, 800))
    assert QImage(str(tmp_path / "window.png")).size().toTuple() == (1400, 800)
    assert colours(tmp_path / "window.png") > 300


def test_a_drawing_holds_the_selected_values_story_as_text(qapp, sample_kernel, tmp_path):
    name = sample_kernel.recorded().outcome.spilled[0]
    save_screenshot(sample_kernel, Options(), tmp_path / "why.svg", pane="why", select=name)
    assert name in "".join(ElementTree.parse(tmp_path / "why.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("file", "overrides", "message"),
    [
        ("a.jpg", {}, r"\.png or \.svg"),
        ("a.png", {"pane": "nothing"}, "no pane 'nothing'"),
        ("a.png", {"stage": "nothing"}, "no stage 'nothing'"),
        ("a.png", {"select": "nothing"}, "no value 'nothing'"),
        ("missing/a.png", {}, "cannot write"),
    ],
)
def test_a_picture_that_cannot_be_made_says_why(
    qapp, sample_kernel, tmp_path, file, overrides, message
):
    with pytest.raises(GrfscopeError, match=message):
        save_screenshot(sample_kernel, Options(), tmp_path / file, **overrides)
    assert not list(tmp_path.iterdir())


def test_without_a_display_the_window_says_so(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main([]) == 2
    assert "no display" in capsys.readouterr().err


def test_the_program_opens_its_sample_and_ends_cleanly(tmp_path):
    program = """
import sys
from PySide6.QtCore import QTimer
from grfscope.cli import main
from grfscope_qt.windows.startup import application

def close_once_open():
    for window in app.topLevelWidgets():
        if window.windowTitle().endswith(" grfscope") and window.isVisible():
            print(window.header.headline.text())
            window.close()

app = application()
timer = QTimer(interval=50, timeout=close_once_open)
timer.start()
sys.exit(main([]))
"""
    settings = os.environ | {"XDG_CONFIG_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], env=settings, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    assert "spills 256 B" in done.stdout


def test_a_screenshot_of_a_workspace_shows_what_was_stored(samples, tmp_path, qapp):
    def picture(*words):
        assert main(["screenshot", *map(str, words), "--pane=code", f"-o{tmp_path}/a.png"]) == 0
        return (tmp_path / "a.png").read_bytes()

    dumps, work = samples / "lagrange", tmp_path / "work.grfscope"
    last = loading.load([dumps]).kernels[0].recorded().final_stage
    save_workspace(work, SavedWorkspace((dumps,), kernel="interpolate", stage=last))
    assert picture(work) == picture(dumps, "--stage", last) != picture(dumps)
