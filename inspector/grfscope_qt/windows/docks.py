"""The panes in their docks, and the default arrangement."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow, QSizePolicy, QTabWidget, QWidget

from grfscope_qt.panes.agreement import AgreementPane
from grfscope_qt.panes.annotations import AnnotationsPane
from grfscope_qt.panes.cause import CausePane
from grfscope_qt.panes.cfg import CfgPane
from grfscope_qt.panes.code import CodePane
from grfscope_qt.panes.diff import DiffPane
from grfscope_qt.panes.holders import HoldersPane
from grfscope_qt.panes.options import OptionsPane
from grfscope_qt.panes.pipeline import PipelinePane
from grfscope_qt.panes.pressure import PressurePane
from grfscope_qt.panes.ranges import RangesPane
from grfscope_qt.panes.region import RegionPane
from grfscope_qt.panes.registers import RegistersPane
from grfscope_qt.panes.resources import ResourcesPane
from grfscope_qt.panes.source import SourcePane
from grfscope_qt.panes.sweep import SweepPane
from grfscope_qt.panes.to_zero import DistancePane
from grfscope_qt.panes.tradeoff import TradeOffPane
from grfscope_qt.panes.tune import TunePane
from grfscope_qt.panes.why import WhyPane
from grfscope_qt.state.context import PaneContext
from grfscope_qt.widgets.controls import IconButton, Label, row
from grfscope_qt.widgets.pane import Pane

GROUPS: tuple[tuple[type[Pane], ...], ...] = (
    (CodePane, SourcePane, DiffPane, CfgPane),
    (PressurePane, RangesPane, RegistersPane),
    (CausePane, WhyPane, AnnotationsPane, HoldersPane, ResourcesPane, RegionPane),
    (PipelinePane, OptionsPane, AgreementPane),
    (TunePane, DistancePane, SweepPane, TradeOffPane),
)
"""The panes as the menus list them."""
PANES = tuple(kind for group in GROUPS for kind in group)
_ROOMY_WIDTH = 1500
_TITLE_HEIGHT = 24
_HEIGHTS = {"code": 0.45, "pressure": 0.28, "ranges": 0.27, "why": 0.56, "annotations": 0.44}
_ROOMY_SHARES = {"code": 0.42, "diff": 0.35, "cfg": 0.23}
_NARROW_SHARES = {"code": 0.56, "cfg": 0.44}
_BESIDE = {"why": 0.39, "tradeoff": 0.27, "annotations": 0.34}
"""The heights in the right column when it has the trade-off."""
_LAYOUT_VERSION = 2


class _TitleBar(QFrame):
    """It holds the pane's caption and tools, which would otherwise cost a row of their own."""

    def __init__(self, dock: QDockWidget, pane: Pane, maximize: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("titleBar")
        title = Label(pane.title, "title")
        title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        title.setContentsMargins(0, 0, 4, 0)
        themes = pane.context.themes
        about = "Fill the window, or go back (Ctrl+M)"
        self.maximize = IconButton(themes, "maximize", about, maximize)
        self.close_button = IconButton(themes, "close", "Close the pane", dock.hide)
        if pane.narrow:
            self.maximize.hide()
        parts = title, pane.caption, *pane.tools
        buttons = row(self.maximize, self.close_button, gap=0)
        layout = row(*parts, buttons, stretch=pane.caption, margin=(7, 0, 3, 0))
        layout.addStrut(max(_TITLE_HEIGHT, self.fontMetrics().height() + 8))
        self.setLayout(layout)

    def show_maximized(self, maximized: bool) -> None:
        self.maximize.set_icon("restore" if maximized else "maximize")
        self.close_button.setVisible(not maximized)


class DockArea(QMainWindow):
    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self.remembered = QByteArray()
        """The layout to start with, if it is not the default one."""
        self._workspace, self._arranged = context.workspace, False
        self._run_key: object = None
        self._roomy = True
        self._put_away: set[str] = set()
        self._before_maximizing: QByteArray | None = None
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockNestingEnabled(True)
        self.setAnimated(False)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.panes = {kind.name: kind(context) for kind in PANES}
        self.docks: dict[str, QDockWidget] = {}
        self.title_bars: dict[str, _TitleBar] = {}
        for name, pane in self.panes.items():
            dock = self.docks[name] = QDockWidget(pane.title, self)
            dock.setObjectName(name)
            dock.setWidget(pane)
            self.title_bars[name] = _TitleBar(dock, pane, partial(self.toggle_maximized, name))
            dock.setTitleBarWidget(self.title_bars[name])
            dock.visibilityChanged.connect(pane.set_in_front)
            dock.visibilityChanged.connect(partial(self._pass_focus, name))
        self._workspace.stage_changed.connect(self._follow_kernel)

    def hides(self, widget: QWidget) -> bool:
        """Qt only moves a dock behind another tab out of sight, and lets it take the focus."""
        owners = (name for name, dock in self.docks.items() if dock.isAncestorOf(widget))
        return any(self.panes[name].hides(widget) for name in owners)

    def _pass_focus(self, name: str, in_front: bool) -> None:
        """Keys must not go on to a pane that another tab has just covered."""
        dock, focused = self.docks[name], self.focusWidget()
        if not in_front and focused and dock.isVisible() and dock.isAncestorOf(focused):
            focused.clearFocus()

    def reveal(self, name: str) -> None:
        self._unmaximize()
        self._put_away.discard(name)
        self.docks[name].show()
        self.docks[name].raise_()
        self.panes[name].setFocus()

    def detach(self, name: str, size: QSize) -> QDockWidget:
        """Make a pane a window of its own, for a picture."""
        dock, bar = self.docks[name], self.title_bars[name]
        self.removeDockWidget(dock)
        dock.setParent(self, Qt.WindowType.Window)
        bar.maximize.hide()
        bar.close_button.hide()
        dock.resize(size)
        dock.show()
        self.panes[name].set_in_front(True)
        self.panes[name].invalidate()
        return dock

    def toggle_maximized(self, name: str | None = None) -> None:
        """Give all the room to a pane, by default the one with the focus, or take it back."""
        if self._before_maximizing is not None:
            self._unmaximize()
            return
        focused = (key for key, pane in self.panes.items() if pane.isAncestorOf(self.focusWidget()))
        name = name or next((key for key in focused if not self.panes[key].narrow), "code")
        self._before_maximizing = self.saveState()
        for key, dock in self.docks.items():
            dock.setVisible(key == name)
        self.title_bars[name].show_maximized(True)

    def _unmaximize(self) -> None:
        if self._before_maximizing is not None:
            self.restoreState(self._before_maximizing)
            self._before_maximizing = None
            for bar in self.title_bars.values():
                bar.show_maximized(False)
            self._make_room()

    def arrangement(self) -> QByteArray:
        """Return the user's layout. This reopens the panes that were hidden as not applying."""
        if not self._arranged:
            return self.remembered
        self._unmaximize()
        for name in self._put_away:
            self.docks[name].show()
        return self.saveState(_LAYOUT_VERSION)

    def prepare(self, size: QSize) -> None:
        """Lay the docks out before they first show, so that each pane fills at its real size."""
        if not self._arranged:
            self.resize(size)
            self.arrange()
            self.restore(self.remembered)

    def restore(self, layout: QByteArray) -> None:
        """Take on a layout from `arrangement`. One that does not fit is ignored."""
        self._unmaximize()
        self.remembered = layout
        if self._arranged and self.restoreState(layout, _LAYOUT_VERSION):
            self._put_away.clear()
            self._make_room()

    def _follow_kernel(self) -> None:
        data = self._workspace.stage_data
        run_key = data and (data.kernel, data.run.origin, data.is_preview)
        if run_key and run_key != self._run_key:
            self._run_key = run_key
            if self._arranged:
                self._make_room()

    def _make_room(self) -> None:
        if (data := self._workspace.stage_data) is None or self._before_maximizing is not None:
            return
        before = set(self._put_away)
        for name, dock in self.docks.items():
            applies = self.panes[name].applies(data)
            if applies and name in self._put_away:
                self._put_away.remove(name)
                dock.show()
            elif not applies and not dock.isHidden():
                self._put_away.add(name)
                dock.hide()
        if before - self._put_away:  # Qt gives a returning dock only its smallest width.
            self._share_width()
        if "tradeoff" in before ^ self._put_away:
            self._share_height()

    def arrange(self) -> None:
        """Restore the default layout. In a narrow window the diff and the CFG share a place."""
        docks, across, down = self.docks, Qt.Orientation.Horizontal, Qt.Orientation.Vertical
        self._unmaximize()
        self._arranged, self._put_away = True, set()
        for dock in docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        roomy = self._roomy = self.width() >= _ROOMY_WIDTH
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks["pipeline"])
        splits = [
            ("pipeline", "code", across),
            ("code", "why", across),
            ("pipeline", "options", down),
            ("why", "annotations", down),
            ("why", "tradeoff", down),
            ("code", "pressure", down),
            ("pressure", "ranges", down),
            ("code", "cfg", across),
            *([("code", "diff", across)] if roomy else []),
        ]
        for first, second, direction in splits:
            self.splitDockWidget(docks[first], docks[second], direction)
        tabs = [
            ("ranges", "registers"),
            ("registers", "agreement"),
            ("agreement", "sweep"),
            ("why", "cause"),
            ("cause", "tune"),
            ("tune", "distance"),
            ("annotations", "holders"),
            ("holders", "resources"),
            ("resources", "region"),
            *([] if roomy else [("cfg", "diff")]),
            ("diff", "source"),
        ]
        for first, second in tabs:
            self.tabifyDockWidget(docks[first], docks[second])
        for dock in docks.values():
            dock.show()
        for name in ("ranges", "why", "annotations", "diff" if roomy else "cfg"):
            docks[name].raise_()
        self._share_width()
        self._share_height()
        self._make_room()

    def _share_width(self) -> None:
        width, em = self.width(), self.fontMetrics().height()
        left, right = max(round(width * 0.135), 15 * em), round(width * 0.225)
        middle = width - left - right - 8
        shares = _ROOMY_SHARES if self._roomy else _NARROW_SHARES
        across = Qt.Orientation.Horizontal
        self._resize({name: round(middle * share) for name, share in shares.items()}, across)
        self._resize({"pipeline": left, "why": right, "pressure": middle}, across)

    def _share_height(self) -> None:
        passes = self.docks["pipeline"].sizeHint().height()
        heights = {"pipeline": passes, "options": self.height() - passes}
        heights |= {name: round(self.height() * share) for name, share in _HEIGHTS.items()}
        if not self.docks["tradeoff"].isHidden():
            heights |= {name: round(self.height() * share) for name, share in _BESIDE.items()}
        self._resize(heights, Qt.Orientation.Vertical)

    def _resize(self, sizes: dict[str, int], direction: Qt.Orientation) -> None:
        self.resizeDocks([self.docks[name] for name in sizes], list(sizes.values()), direction)
