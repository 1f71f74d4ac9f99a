"""What every pane has: lazy refreshing, slow work in the worker, and a note in place of content."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import Theme
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import Label, column
from grfscope_qt.widgets.rich_text import RichText

_Result = TypeVar("_Result")
_PATIENCE_MS = 200


class Pane(QFrame):
    """A hidden pane does no work: it catches up when it is shown."""

    name: ClassVar[str]
    title: ClassVar[str]
    narrow: ClassVar[bool] = False
    """A pane of controls, which gains nothing from filling the window."""

    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self.setObjectName("pane")
        self.context = context
        self.workspace = context.workspace
        self.caption = Label(tone="muted", small=True)
        self.tools: list[QWidget] = []
        """Shown in the title bar, after the caption."""
        self.note = Label("No kernel is open.", wrap=True)
        self.note.setObjectName("veil")
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setParent(self)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._say_working)
        self._in_front = True
        self._stage_is_stale = self._selection_is_stale = True
        self.workspace.stage_changed.connect(self.invalidate)
        self.workspace.selection.changed.connect(self._follow_selection)
        context.themes.changed.connect(self.invalidate)

    def lay_out(self, *parts: QWidget | QBoxLayout, main: QWidget) -> None:
        """Stack the parts from top to bottom. `main` gets the spare height and the focus."""
        self.setFocusProxy(main)
        column(self, *parts, stretch=main)

    def applies(self, data: StageData) -> bool:
        """False if the kernel's files leave the pane nothing to show, so that it is hidden."""
        return True

    def missing_height(self) -> int:
        """Return how much taller a picture must be to hold just the content."""
        main = self.focusProxy()
        return main.missing_height() if isinstance(main, RichText) else 0

    def show_stage(self, data: StageData) -> None:
        """Draw a stage, in the current theme."""

    def show_selection(self, data: StageData) -> None:
        """Follow the selection. Also called after `show_stage`."""

    @property
    def theme(self) -> Theme:
        return self.context.themes.current

    @property
    def selection(self) -> Selection:
        return self.workspace.selection.current

    def select(self, selection: Selection, *, remember: bool = True) -> None:
        self.workspace.selection.select(selection, remember=remember)

    def select_value(self, value: int) -> None:
        if data := self.workspace.stage_data:
            self.select(self.selection.of_value(value, data.view))

    def step_cursor(self, step: int) -> None:
        if data := self.workspace.stage_data:
            self.select(self.selection.moved(step, data.view), remember=False)

    def say(self, note: str) -> None:
        """Cover the pane with a note, or uncover it if the note is empty."""
        self._patience.stop()
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.note.raise_()

    def compute(
        self,
        work: Callable[[], _Result],
        finish: Callable[[_Result], None],
        *,
        only_waits: bool = False,
    ) -> None:
        """Run `work` in the worker. If it takes long, the outdated content is covered meanwhile."""

        def deliver(result: _Result) -> None:
            self.say("")
            finish(result)

        self._patience.start()
        self.workspace.worker.submit(
            self.name, lambda _: work(), deliver, self.say, only_waits=only_waits
        )

    def set_in_front(self, in_front: bool) -> None:
        """Qt counts a dock behind another tab as visible, so the dock has to tell."""
        self._in_front = in_front
        self._catch_up()

    def hides(self, widget: QWidget) -> bool:
        """Whether a part of the pane or its title bar is behind another tab, or under the note."""
        return not self._in_front or (self.note.isVisible() and self.isAncestorOf(widget))

    def invalidate(self) -> None:
        self.workspace.worker.cancel(self.name)
        self._stage_is_stale = self._selection_is_stale = True
        self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self.note.raise_()
        self._catch_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.note.setGeometry(self.contentsRect())

    def _say_working(self) -> None:
        self.say("Working…")

    def _follow_selection(self) -> None:
        self._selection_is_stale = True
        self._catch_up()

    def _catch_up(self) -> None:
        data = self.workspace.stage_data
        if data is None:
            self.say("No kernel is open.")
        if data is None or not (self._in_front and self.isVisible()):
            return
        if self._stage_is_stale:
            self._stage_is_stale = False
            self.say("")
            self.show_stage(data)
        if self._selection_is_stale:
            self._selection_is_stale = False
            self.show_selection(data)
