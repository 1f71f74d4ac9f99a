import os
from functools import cache

import pytest
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QCheckBox

from grfscope import loading
from grfscope.options.settings import Options
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import Themes
from grfscope_qt.windows.main import DEFAULT_SIZE, Window
from grfscope_qt.windows.screenshot import settle

os.environ["QT_QPA_PLATFORM"] = "offscreen"
SAMPLES = loading.default_sample().parent


@cache
def opened_sample(name):
    """Tests share a sample, so that it is parsed once."""
    return loading.load([SAMPLES / name])


class User:
    """Works a window by mouse and keyboard, and waits for each result."""

    def __init__(self, window):
        self.window, self.workspace, self.panes = window, window.workspace, window.area.panes

    @property
    def stage_data(self):
        return self.workspace.stage_data

    @property
    def position(self):
        return self.workspace.selection.current.position(self.stage_data.view)

    @property
    def value(self):
        return self.stage_data.run.values[self.workspace.selection.current.value]

    @property
    def error(self):
        notice = self.window.header.error
        return notice.text if notice.isVisible() else ""

    def wait(self):
        settle(self.workspace)

    def open_sample(self, name):
        self.workspace.open(lambda _: opened_sample(name))
        self.wait()

    def open(self, *paths):
        self.window.opener.open(paths)
        self.wait()

    def pane(self, name):
        self.window.area.reveal(name)
        self.wait()
        return self.panes[name]

    def click(self, widget, point=None, *, twice=False, wait=True):
        if isinstance(widget, QCheckBox):
            point = QPointF(6, widget.height() / 2)
        target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        place = target.rect().center() if point is None else QPointF(point).toPoint()
        QTest.mouseClick(target, Qt.MouseButton.LeftButton, pos=place)
        if twice:
            QTest.mouseDClick(target, Qt.MouseButton.LeftButton, pos=place)
        if wait:
            self.wait()

    def click_row(self, table, row, **how):
        index = table.model().index(row, 0)
        table.scrollTo(index)
        self.click(table, table.visualRect(index).center(), **how)

    def press(self, keys, widget=None):
        QTest.keySequence(widget or QApplication.focusWidget(), QKeySequence(keys))
        self.wait()

    def type(self, widget, text):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, text)
        self.wait()

    def choose(self, box, text):
        box.showPopup()
        view, index = box.view(), box.model().index(box.findText(text), 0)
        view.setCurrentIndex(index)
        self.press("Return", view)


@pytest.fixture
def start(qtbot):
    windows = []

    def start(size=DEFAULT_SIZE, **settings):
        workspace = Workspace(Options(), **settings)
        window = Window(PaneContext(workspace, Themes("light")), size=QSize(size))
        windows.append(window)
        window.show()
        window.activateWindow()
        settle(workspace)
        return User(window)

    yield start
    for window in windows:
        window.dispose()


@pytest.fixture
def newcomer(start):
    """A user who has opened nothing yet."""
    return start()


@pytest.fixture
def user(newcomer):
    newcomer.open_sample("bvh")
    return newcomer


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def sample_kernel():
    return opened_sample("bvh").kernels[0]
