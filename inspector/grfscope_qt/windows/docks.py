"""The panes in their docks, arranged in one of two layouts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMainWindow,
    QSizePolicy,
    QTabBar,
    QTabWidget,
    QWidget,
)

from grfscope.saved.workspace import Layout
from grfscope_qt.panes.agreement import AgreementPane
from grfscope_qt.panes.annotations import AnnotationsPane
from grfscope_qt.panes.cause import CausePane
from grfscope_qt.panes.cfg import CfgPane
from grfscope_qt.panes.code import CodePane
from grfscope_qt.panes.diff import DiffPane
from grfscope_qt.panes.history import HistoryPane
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
from grfscope_qt.windows.layouts import ACROSS, DOWN, plan_of

GROUPS: tuple[tuple[type[Pane], ...], ...] = (
    (CodePane, SourcePane, DiffPane, CfgPane),
    (PressurePane, RangesPane, RegistersPane),
    (CausePane, WhyPane, AnnotationsPane, HoldersPane, ResourcesPane, RegionPane),
    (PipelinePane, OptionsPane, AgreementPane),
    (TunePane, DistancePane, SweepPane, TradeOffPane, HistoryPane),
)
"""The panes as the menus list them."""
PANES = tuple(kind for group in GROUPS for kind in group)
_TITLE_HEIGHT = 24
_BESIDE = {"why": 0.39, "tradeoff": 0.27, "annotations": 0.34}
"""The heights in the right column of Allocator when it has the trade-off."""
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
    layout_changed = Signal()

    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self.remembered: dict[Layout, QByteArray] = {}
        """How the user last had the panes of each layout."""
        self.for_source, self.for_dumps = Layout.SOURCE, Layout.ALLOCATOR
        """The layout in which each kind of input opens."""
        self.shown_layout = self.for_dumps
        self._workspace, self._arranged = context.workspace, False
        self._run_key: object = None
        self._plan = plan_of(self.shown_layout, self.width(), self.fontMetrics().height())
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
        """Return where the user has the panes, with those that are hidden as not applying."""
        if not self._arranged:
            return self.remembered.get(self.shown_layout, QByteArray())
        self._unmaximize()
        for name in self._put_away:
            self.docks[name].show()
        state = self.saveState(_LAYOUT_VERSION)
        for name in self._put_away:
            self.docks[name].hide()
        return state

    def prepare(self, size: QSize) -> None:
        """Lay the docks out before they first show, so that each pane fills at its real size."""
        if not self._arranged:
            self.resize(size)
            self._take_on(self.remembered.get(self.shown_layout, QByteArray()))

    def choose_layout(self, layout: Layout) -> None:
        """Show a layout, and keep to it for inputs of the kind that is open."""
        if self._has_source():
            self.for_source = layout
        else:
            self.for_dumps = layout
        self._show_layout(layout)

    def switch_layout(self) -> None:
        self.choose_layout(next(each for each in Layout if each is not self.shown_layout))

    def restore(self, layout: Layout, state: QByteArray) -> None:
        """Take on a state from `arrangement`. One that does not fit gives the default."""
        self.choose_layout(layout)
        self.remembered[layout] = state
        if self._arranged:
            self._take_on(state)

    def _has_source(self) -> bool:
        return any(each.is_compiled for each in self._workspace.opened.kernels)

    def _show_layout(self, layout: Layout) -> None:
        if layout is self.shown_layout:
            return
        self.remembered[self.shown_layout] = self.arrangement()
        self.shown_layout = layout
        pressure = self.panes["pressure"]
        assert isinstance(pressure, PressurePane)
        pressure.by_variable.setChecked(layout is Layout.SOURCE)
        if self._arranged:
            self.setFocus()  # Otherwise it would wander through the panes as they are taken out.
            self._take_on(self.remembered.get(layout, QByteArray()))
            self.focus_listing()
        self.layout_changed.emit()

    def focus_listing(self) -> None:
        has_source = self.shown_layout is Layout.SOURCE and not self.docks["source"].isHidden()
        self.panes["source" if has_source else "code"].setFocus()

    def _take_on(self, state: QByteArray) -> None:
        self.arrange()
        # Qt makes new tab bars for a restored state, and would leave the old ones in sight.
        children = self.children()
        bars = [each for each in children if isinstance(each, QTabBar) and not each.isHidden()]
        for bar in bars:
            bar.hide()
        if not self.restoreState(state, _LAYOUT_VERSION):
            for bar in bars:
                bar.show()
            return
        # An earlier release knew fewer panes, and Qt would give each new one a place of its own.
        known = bytes(state.data())
        for first, *others in self._plan.tabs:
            for name in (each for each in others if each.encode("utf-16-be") not in known):
                place = [self.docks[first], *self.tabifiedDockWidgets(self.docks[first])]
                front = next((each for each in place if each.x() >= 0), place[0])
                self.tabifyDockWidget(self.docks[first], self.docks[name])
                front.raise_()
        self._put_away = {name for name in self._put_away if name.encode("utf-16-be") not in known}
        self._make_room()

    def _follow_kernel(self) -> None:
        data = self._workspace.stage_data
        run_key = data and (data.kernel, data.run.origin, data.is_preview)
        if run_key and run_key != self._run_key:
            self._run_key = run_key
            self._show_layout(self.for_source if self._has_source() else self.for_dumps)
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
        """Put the panes of the shown layout where they are by default."""
        docks = self.docks
        self._unmaximize()
        self._arranged, self._put_away = True, set()
        for dock in docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        plan = self._plan = plan_of(self.shown_layout, self.width(), self.fontMetrics().height())
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks[plan.splits[0][0]])
        for first, second, direction in plan.splits:
            self.splitDockWidget(docks[first], docks[second], direction)
        for first, *others in plan.tabs:
            for name in others:
                self.tabifyDockWidget(docks[first], docks[name])
        for dock in docks.values():
            dock.show()
        for first, *_ in plan.tabs:
            docks[first].raise_()
        self._share_width()
        self._share_height()
        self._make_room()

    def _share_width(self) -> None:
        for widths in plan_of(self.shown_layout, self.width(), self.fontMetrics().height()).widths:
            self._resize(widths, ACROSS)

    def _share_height(self) -> None:
        shares = dict(self._plan.heights)
        if self.shown_layout is Layout.ALLOCATOR:
            passes = self.docks["pipeline"].sizeHint().height() / self.height()
            shares = {"pipeline": passes, "options": 1 - passes} | shares
            shares |= {} if self.docks["tradeoff"].isHidden() else _BESIDE
        self._resize({name: self.height() * share for name, share in shares.items()}, DOWN)

    def _resize(self, sizes: Mapping[str, float], direction: Qt.Orientation) -> None:
        docks = [self.docks[name] for name in sizes]
        self.resizeDocks(docks, [round(each) for each in sizes.values()], direction)
