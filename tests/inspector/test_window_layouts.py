import shutil
from collections import Counter

import pytest
from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QTabBar

import with_header
from grfscope.saved.workspace import Layout, read_workspace
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.widgets.picture import picture_of
from grfscope_qt.windows.docks import PANES
from grfscope_qt.windows.layouts import plan_of
from grfscope_qt.windows.opening import OpenRequest

SOURCE_FIRST = {"cause", "source", "holders", "pressure", "why"}


def in_front(user):
    docks = user.window.area.docks.items()
    return {name for name, dock in docks if not dock.visibleRegion().isEmpty()}


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("width", [1366, 1920])
def test_each_layout_has_a_place_for_every_pane(layout, width):
    plan = plan_of(layout, width, 15)
    placed = {name for split in plan.splits for name in split[:2]}
    behind = [name for _, *others in plan.tabs for name in others]
    assert sorted([*placed, *behind]) == sorted(pane.name for pane in PANES)


def test_one_key_switches_and_each_layout_keeps_its_arrangement(user):
    user.window.area.docks["cfg"].hide()
    user.wait()
    allocator, position = in_front(user), user.position
    user.press("Ctrl+L")
    assert in_front(user) == SOURCE_FIRST and user.position == position
    assert user.panes["pressure"].by_variable.isChecked()
    assert user.window.toolbar.layouts[Layout.SOURCE].isChecked()
    user.click(user.window.toolbar.layouts[Layout.ALLOCATOR])
    assert in_front(user) == allocator and "cfg" not in allocator
    area = user.window.area
    bars = area.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    titles = [bar.tabText(at) for bar in bars if bar.isVisible() for at in range(bar.count())]
    assert len(titles) == len(set(titles)) > 0, "no tab bar of the other layout is left"


@pytest.mark.skipif(not shutil.which("ocloc"), reason="needs ocloc")
def test_source_opens_in_its_layout_and_dumps_in_theirs(user, samples):
    user.window.opener.load(OpenRequest((samples / "attention" / "attend.cl",)))
    user.wait()
    assert in_front(user) == SOURCE_FIRST
    user.open_sample("bvh")
    assert {"code", "pipeline"} <= in_front(user)


def test_the_layout_for_dumps_is_remembered(user, start, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    user.press("Ctrl+L")
    user.window.save_settings(settings)
    later = start()
    later.window.restore_settings(settings)
    later.open_sample("bvh")
    assert in_front(later) == SOURCE_FIRST


def test_a_workspace_keeps_the_layout_and_the_source_folder(newcomer, start, tmp_path):
    here, moved = tmp_path / "here", tmp_path / "moved"
    dumps = with_header.dumps(here, "*.g4")
    newcomer.window.opener.load(OpenRequest((dumps,), source_dirs=(here / "src",)))
    newcomer.wait()
    newcomer.press("Ctrl+L")
    newcomer.window.saved_work.save_workspace(here / "work.grfscope")
    shutil.copytree(here, moved)
    later = start()
    later.open(moved / "work.grfscope")
    assert in_front(later) == SOURCE_FIRST
    assert later.window.opener.request.source_dirs == (moved / "src",)
    assert later.stage_data.view.sources.files["/ci/walk.h"].is_whole
    shutil.rmtree(moved / "src")
    assert read_workspace(moved / "work.grfscope").source_dirs == ()


def test_a_small_screen_shows_whole_reasons(start):
    user = start(QSize(1366, 768))
    user.open_sample("bvh")
    table = user.pane("annotations").table
    longest = max(range(table.model().rowCount()), key=lambda row: len(table.note_of(row)))
    table.mark(longest)
    text = table.fontMetrics().size(0, table.note_of(longest))
    assert table.rowHeight(longest) > text.height() * text.width() / table.viewport().width()
    assert table.rowViewportPosition(longest) == 0 == table.horizontalScrollBar().maximum()


def test_flag_spills_have_their_own_marks(newcomer):
    newcomer.open_sample("flags_dg2")
    outcome = newcomer.stage_data.run.outcome
    newcomer.workspace.show_stage("allocate")
    newcomer.wait()
    marks = Counter(mark.kind for marks in newcomer.stage_data.marks.values() for mark in marks)
    assert (marks[MarkKind.SPILL], marks[MarkKind.FILL]) == (outcome.spills, outcome.fills)
    flags = outcome.flag_spill
    assert (marks[MarkKind.FLAG_SPILL], marks[MarkKind.FLAG_FILL]) == (flags.stores, flags.loads)


def test_why_tells_its_peak_from_the_plots(user):
    said = "".join(
        span.text
        for section in user.stage_data.run.explain(user.value.id).sections
        for paragraph in section.paragraphs
        for span in paragraph
    )
    assert "129 registers are wanted" in said and "The stage colour shows 153 there" in said


def test_a_panes_picture_is_headed_by_the_kernel(user):
    dock = user.window.area.docks["pressure"]
    assert b">trace</text>" in picture_of(dock, "svg", "trace")
    image = QImage.fromData(picture_of(dock, "png", "trace"))
    assert image.text("Title") == "trace" and image.height() > dock.height()


def test_switching_layouts_leaves_no_hidden_tab_bars_behind(user):
    def bars_after(switches):
        for _ in range(switches):
            user.press("Ctrl+L")
        return len(user.window.area.findChildren(QTabBar))

    assert bars_after(2) == bars_after(4)
