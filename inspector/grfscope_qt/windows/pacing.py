"""Lets input through between the steps of showing a result."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from grfscope_qt.state.worker import Worker


class Pacer(QObject):
    """Qt would fill the panes, lay them out and paint them without a look at the user's input."""

    def __init__(self, window: QWidget, worker: Worker) -> None:
        super().__init__(window)
        self._window, self._worker = window, worker
        self._steps: list[Callable[[], None]] = []
        self._needs_paint = False
        # A timer that starts during a long step is overdue after it, and would go before input.
        self._step_ended = QTimer(self, singleShot=True, interval=0)
        self._gap = QTimer(self, singleShot=True, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._step_ended.timeout.connect(self._gap.start)
        self._gap.timeout.connect(self._go_on)

    def paint_after(self, *steps: Callable[[], None]) -> None:
        """Give each step a turn of the event loop, and then the window's painting."""
        self._steps += steps
        if not self._worker.awaits_painting:
            self._worker.await_painting()
            self._window.installEventFilter(self)
            self._step_ended.start()

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        is_paint = event.type() == QEvent.Type.UpdateRequest
        self._needs_paint |= is_paint
        return is_paint

    def _go_on(self) -> None:
        if self._steps:
            self._step_ended.start()
            self._steps.pop(0)()
            return
        self._window.removeEventFilter(self)
        if self._needs_paint:
            self._needs_paint = False
            QCoreApplication.sendEvent(self._window, QEvent(QEvent.Type.UpdateRequest))
        self._worker.painted()
