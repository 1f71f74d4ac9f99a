"""The panes in their docks, and the default arrangement."""

from __future__ import annotations

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow, QSizePolicy, QTabWidget

from grfscope.runs import Kernel
from grfscope_qt.context import Context
from grfscope_qt.panes.agreement import AgreementPane
from grfscope_qt.panes.annotations import AnnotationsPane
from grfscope_qt.panes.cfg import CfgPane
from grfscope_qt.panes.code import CodePane
from grfscope_qt.panes.diff import DiffPane
from grfscope_qt.panes.holders import HoldersPane
from grfscope_qt.panes.options import OptionsPane
from grfscope_qt.panes.pipeline import PipelinePane
from grfscope_qt.panes.pressure import PressurePane
from grfscope_qt.panes.ranges import RangesPane
from grfscope_qt.panes.registers import RegistersPane
from grfscope_qt.panes.source import SourcePane
from grfscope_qt.panes.why import WhyPane
from grfscope_qt.widgets.controls import IconButton, Label, row
from grfscope_qt.widgets.pane import Pane

PANES: tuple[type[Pane], ...] = (
    CodePane,
    SourcePane,
    DiffPane,
    CfgPane,
    PressurePane,
    RangesPane,
    RegistersPane,
    AgreementPane,
    WhyPane,
    AnnotationsPane,
    HoldersPane,
    PipelinePane,
    OptionsPane,
)
_ROOMY_WIDTH = 1500
_TITLE_HEIGHT = 26
_HEIGHTS = {"code": 0.47, "pressure": 0.26, "ranges": 0.27, "why": 0.56, "annotations": 0.44}
_LAYOUT_VERSION = 1


class _TitleBar(QFrame):
    """It holds the pane's caption and tools, which would otherwise cost a row of their own."""

    def __init__(self, dock: QDockWidget, pane: Pane) -> None:
        super().__init__()
        self.setObjectName("titleBar")
        title = Label(pane.title, "title")
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        title.setContentsMargins(0, 0, 4, 0)
        self.close_button = IconButton(pane.context.themes, "close", "Close the pane", dock.hide)
        layout = row(title, pane.caption, *pane.tools, self.close_button, stretch=pane.caption)
        layout.setContentsMargins(7, 0, 3, 0)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(120, max(_TITLE_HEIGHT, self.fontMetrics().height() + 10))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class DockArea(QMainWindow):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.remembered = QByteArray()
        """The layout to start with, if it is not the default one."""
        self._workspace, self._arranged = context.workspace, False
        self._kernel: Kernel | None = None
        self._put_away: set[str] = set()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockNestingEnabled(True)
        self.setAnimated(False)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.panes = {kind.name: kind(context) for kind in PANES}
        self.docks: dict[str, QDockWidget] = {}
        for name, pane in self.panes.items():
            dock = self.docks[name] = QDockWidget(pane.title, self)
            dock.setObjectName(name)
            dock.setWidget(pane)
            dock.setTitleBarWidget(_TitleBar(dock, pane))
            dock.visibilityChanged.connect(pane.set_in_front)
        self._workspace.shown_changed.connect(self._follow_kernel)

    def reveal(self, name: str) -> None:
        self._put_away.discard(name)
        self.docks[name].show()
        self.docks[name].raise_()
        self.panes[name].setFocus()

    def arrangement(self) -> QByteArray:
        """Return the user's layout, for `remembered`. It brings back the panes that made room."""
        if not self._arranged:
            return self.remembered
        for name in self._put_away:
            self.docks[name].show()
        return self.saveState(_LAYOUT_VERSION)

    def prepare(self, size: QSize) -> None:
        """Lay the docks out before they first show, so that each pane fills at its real size."""
        if not self._arranged:
            self.resize(size)
            self.arrange()
            if self.restoreState(self.remembered, _LAYOUT_VERSION):
                self._put_away.clear()
                self._make_room()

    def _follow_kernel(self) -> None:
        if (shown := self._workspace.shown) and shown.kernel is not self._kernel:
            self._kernel = shown.kernel
            if self._arranged:
                self._make_room()

    def _make_room(self) -> None:
        if (shown := self._workspace.shown) is None:
            return
        for name, dock in self.docks.items():
            applies = self.panes[name].applies(shown)
            if applies and name in self._put_away:
                self._put_away.remove(name)
                dock.show()
            elif not applies and not dock.isHidden():
                self._put_away.add(name)
                dock.hide()

    def arrange(self) -> None:
        """Restore the default layout. In a narrow window the diff and the CFG share a place."""
        docks, across, down = self.docks, Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._arranged, self._put_away = True, set()
        for dock in docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        roomy = self.width() >= _ROOMY_WIDTH
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks["pipeline"])
        splits = [
            ("pipeline", "code", across),
            ("code", "why", across),
            ("pipeline", "options", down),
            ("why", "annotations", down),
            ("code", "pressure", down),
            ("pressure", "ranges", down),
            ("code", "diff", across),
            *([("diff", "cfg", across)] if roomy else []),
        ]
        for first, second, direction in splits:
            self.splitDockWidget(docks[first], docks[second], direction)
        tabs = [
            ("ranges", "registers"),
            ("registers", "agreement"),
            ("annotations", "holders"),
            ("diff", "source"),
        ]
        for first, second in tabs if roomy else [*tabs, ("source", "cfg")]:
            self.tabifyDockWidget(docks[first], docks[second])
        for dock in docks.values():
            dock.show()
        for name in ("ranges", "annotations", "diff" if roomy else "cfg"):
            docks[name].raise_()
        self._share_room(roomy)
        self._make_room()

    def _share_room(self, roomy: bool) -> None:
        width, height, em = self.width(), self.height(), self.fontMetrics().height()
        left, right = max(round(width * 0.135), 15 * em), round(width * 0.225)
        middle = width - left - right - 8
        shares = {"code": 0.42, "diff": 0.35, "cfg": 0.23} if roomy else {"code": 0.55, "cfg": 0.45}
        in_middle = {name: round(middle * share) for name, share in shares.items()}
        widths = {"pipeline": left, "why": right, "pressure": middle}
        passes = self.docks["pipeline"].sizeHint().height()
        heights = {"pipeline": passes, "options": height - passes}
        heights |= {name: round(height * share) for name, share in _HEIGHTS.items()}
        across, down = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        for sizes, direction in ((in_middle, across), (widths, across), (heights, down)):
            self.resizeDocks([self.docks[name] for name in sizes], list(sizes.values()), direction)
