"""Runs slow work off the GUI thread."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from grfscope.support.collector import pause_collecting, resume_collecting
from grfscope.support.errors import CancelledError, GrfscopeError
from grfscope.views.runs import Progress
from grfscope.workers.process import WAITING

_Result = TypeVar("_Result")
_PARTING_SECONDS = 1.0


def describe(error: BaseException) -> str:
    """Return what a user should read about an error."""
    if isinstance(error, GrfscopeError | OSError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this kernel."
    return f"Internal error ({type(error).__name__}: {error}). Please report it with your input."


class _WorkerJob(Struct, eq=False):
    channel: Hashable
    work: Callable[[Progress], Any]
    finish: Callable[[Any], None]
    fail: Callable[[str], None]
    long: bool
    patient: bool
    cancelled: bool = False

    def may_overtake(self, other: _WorkerJob) -> bool:
        if self.long:
            return other.patient
        return other.long or not self.patient


class Worker(QObject):
    """One thread, so that kernels and runs need no locks for what they build lazily.

    A job supersedes the one before it on its channel, whose result is then never delivered. Long
    jobs report progress; each report is where they can be cancelled, and where short jobs overtake.
    They also overtake one that waits for the worker process. Any job overtakes a `patient` one.
    """

    progressed = Signal(str)
    """What a long job is starting, or nothing once no long job is left."""
    _deliver = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: dict[Hashable, _WorkerJob] = {}  # the GUI thread's
        self._queue: list[_WorkerJob] = []
        self._lock = threading.Lock()
        self._after_painting: list[_WorkerJob] = []
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(self._start_if_painted)
        self.awaits_painting = False
        self.holds_much = False
        """Set while a large kernel is shown. Its millions of objects form no cycles, and one
        pass of the collector over them would stall the window, so it is told to skip them."""
        self._running = False
        self._thread: threading.Thread | None = None
        self._deliver.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._unfinished

    @property
    def settled(self) -> bool:
        """It is idle, and its last result is painted."""
        return self.idle and not self.awaits_painting

    def has(self, channel: Hashable) -> bool:
        return channel in self._unfinished

    def submit(
        self,
        channel: Hashable,
        work: Callable[[Progress], _Result],
        finish: Callable[[_Result], None],
        fail: Callable[[str], None],
        *,
        label: str = "",
        patient: bool = False,
        only_waits: bool = False,
    ) -> None:
        """`work` runs in the thread, `finish` or `fail` in the GUI's. A label marks a long job.

        A job that `only_waits` for another process starts while the panes are still painting.
        """
        self._drop(channel)
        # The collector doubles a model run's time, and must not free widgets in the other thread.
        pause_collecting()
        job = self._unfinished[channel] = _WorkerJob(
            channel, work, finish, fail, bool(label), patient
        )
        if label:
            self.progressed.emit(label)
        if job.long or only_waits:
            self._start([job])
        else:  # The panes paint first: sharing the interpreter would make that take twice as long.
            self._after_painting.append(job)
            self._painted.start()

    def await_painting(self) -> None:
        """Hold short jobs and the collector back until `painted` is called."""
        self.awaits_painting = True

    def painted(self) -> None:
        self.awaits_painting = False
        self._painted.start()
        self._collect_if_idle()

    def _start_if_painted(self) -> None:
        if not self.awaits_painting:
            self._start(self._after_painting)

    def _start(self, jobs: list[_WorkerJob]) -> None:
        with self._lock:
            self._queue += jobs
            jobs.clear()
            if self._queue and not self._running:
                self._running = True
                self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)
                self._thread.start()

    def hand_over(self, channel: Hashable, progress: Progress, take: Callable[[], None]) -> None:
        """Let a running job have `take` called in the GUI thread, unless it is superseded first."""
        job = self._unfinished.get(channel)
        progress("")  # It raises unless `job` is the caller.
        self._deliver.emit(lambda: take() if job and not job.cancelled else None)

    def cancel(self, channel: Hashable) -> None:
        # A pane cancels its work as a result is being shown. The collector must wait for that.
        if self.has(channel):
            self._drop(channel)
            self._collect_if_idle()

    def _collect_if_idle(self) -> None:
        if self.settled:
            resume_collecting(skip_existing=self.holds_much)

    def _drop(self, channel: Hashable) -> None:
        job = self._unfinished.pop(channel, None)
        if job is not None:
            job.cancelled = True
            if job.long and not any(other.long for other in self._unfinished.values()):
                self.progressed.emit("")

    def shut_down(self) -> None:
        """Cancel everything, and give the running job a moment to stop its compiler."""
        self.holds_much = self.awaits_painting = False
        for channel in list(self._unfinished):
            self._drop(channel)
        self._collect_if_idle()
        if self._thread:
            self._thread.join(_PARTING_SECONDS)

    def _take(self, overtaken: _WorkerJob | None) -> _WorkerJob | None:
        with self._lock:
            job = min(self._queue, key=lambda each: (each.long, each.patient), default=None)
            if job is None and overtaken is None:
                self._running = False
            if job is None or (overtaken and not job.may_overtake(overtaken)):
                return None
            self._queue.remove(job)
            return job

    def _serve(self, overtaken: _WorkerJob | None = None) -> None:
        while job := self._take(overtaken):
            if job.cancelled:
                continue
            progress = partial(self._report, job)
            outer = WAITING.set(progress)
            try:
                outcome = partial(job.finish, job.work(progress))
            except CancelledError:
                continue
            except Exception as error:  # Whatever went wrong, the window must go on.
                outcome = partial(job.fail, describe(error))
            finally:
                WAITING.reset(outer)
            if not job.cancelled:
                self._deliver.emit(partial(self._conclude, job, outcome))

    def _report(self, job: _WorkerJob, step: str) -> None:
        if not job.cancelled:
            if job.long:
                self._deliver.emit(partial(self._announce, job, step))
            self._serve(job)
        if job.cancelled:
            raise CancelledError

    def _call(self, delivery: Callable[[], None]) -> None:
        delivery()

    def _announce(self, job: _WorkerJob, step: str) -> None:
        if step and not job.cancelled:
            self.progressed.emit(step[0].upper() + step[1:])

    def _conclude(self, job: _WorkerJob, outcome: Callable[[], None]) -> None:
        if not job.cancelled:
            self._drop(job.channel)
            outcome()
            self._collect_if_idle()
