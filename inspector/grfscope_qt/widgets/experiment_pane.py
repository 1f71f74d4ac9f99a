"""A pane whose content takes many runs of the model. It starts when it first shows a kernel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer, Signal

from grfscope.options.settings import Options
from grfscope.views.runs import Kernel, Progress
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import framed_button
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.rich_text import RichText

_Result = TypeVar("_Result")
Experiment = Callable[[Progress, Callable[[_Result], None]], _Result]
"""Runs in the worker. It may hand over partial results before it returns the whole one."""


class ExperimentPane(Pane, Generic[_Result]):
    """A result outlives edits and stages, so that its entries can be tried one after another."""

    again: ClassVar[str] = "Run again"
    _arrived = Signal(object)

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.result: _Result | None = None
        self.complete = False
        self.failure = ""
        self.inputs: tuple[Kernel, Options] | None = None
        self._channel, self._generation = ("experiment", self.name), 0
        self.button = framed_button(self.again, small=True)
        self.button.clicked.connect(lambda: self.stop() if self.running else self.start())
        self.tools = [self.button]
        self._arrived.connect(self._take_partial, Qt.ConnectionType.QueuedConnection)
        self.workspace.stage_changed.connect(self._forget_other_kernel)
        self.workspace.stopped.connect(self.stop)

    def experiment(self, kernel: Kernel, options: Options) -> Experiment[_Result]:
        raise NotImplementedError

    def draw(self) -> None:
        """Show `result`, which may be partial or missing."""

    def owns(self, kernel: Kernel) -> bool:
        """Whether the result still belongs on screen beside this kernel."""
        return self.inputs is not None and kernel is self.inputs[0]

    @property
    def running(self) -> bool:
        return self.workspace.worker.has(self._channel)

    @property
    def is_outdated(self) -> bool:
        return self.inputs != (self.workspace.kernel, self.workspace.options)

    def applies(self, data: StageData) -> bool:
        return data.allocates and not self.workspace.lacks(Origin.MODEL)

    def show_stage(self, data: StageData) -> None:
        if not self.applies(data):
            self.say(self.workspace.lacks(Origin.MODEL) or "This kernel has no allocator to tune.")
        elif self.owns(data.kernel):
            self._refresh()
        else:
            # While docks are being arranged, each is in front for a moment.
            QTimer.singleShot(0, self, self._start_if_seen)

    def start(self) -> None:
        if (data := self.workspace.stage_data) is None or not self.applies(data):
            return
        self._generation += 1
        self.inputs = data.kernel, self.workspace.options
        self.result, self.complete, self.failure = None, False, ""
        experiment, found = self.experiment(*self.inputs), partial(self._send, self._generation)
        self.workspace.worker.submit(
            self._channel, lambda progress: experiment(progress, found), self._finish, self._fail,
            label=self.title, patient=True,
        )  # fmt: skip
        self._refresh()

    def stop(self) -> None:
        """What was found so far stays."""
        if self.running:
            self.workspace.worker.cancel(self._channel)
            self._refresh()

    def _start_if_seen(self) -> None:
        data = self.workspace.stage_data
        if self.visibleRegion().isEmpty():
            self._stage_is_stale = True
        elif data and not self.owns(data.kernel):
            self.start()

    def _send(self, generation: int, result: _Result) -> None:
        self._arrived.emit((generation, result))

    def _take_partial(self, sent: tuple[int, _Result]) -> None:
        if sent[0] == self._generation and self.running:
            self.result = sent[1]
            self._refresh()

    def _finish(self, result: _Result) -> None:
        self.result, self.complete = result, True
        self._refresh()

    def _fail(self, message: str) -> None:
        self.failure = message
        self._refresh()

    def _forget_other_kernel(self) -> None:
        data = self.workspace.stage_data
        if data is None or not self.owns(data.kernel):
            self.stop()
            self.inputs = self.result = None

    def _refresh(self) -> None:
        self.button.setText("Cancel" if self.running else self.again)
        state = "running…" if self.running else "" if self.complete or self.failure else "cancelled"
        self.caption.setText(state)
        self.say(self.failure)
        self.draw()


class ExperimentPage(ExperimentPane[_Result]):
    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.page = RichText(context.themes)
        self.lay_out(self.page, main=self.page)
