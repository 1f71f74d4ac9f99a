"""Run the model on every core."""

from __future__ import annotations

import gc
import multiprocessing
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Self, TypeVar

from grfscope.support.errors import GrfscopeError
from grfscope.tuning.trials import Bench
from grfscope.views.runs import Progress, no_progress

_Result = TypeVar("_Result")
_POLL_SECONDS = 0.05
_MOST_PROCESSES = 32  # No round of the search has more runs.
_OBJECTS_PER_COLLECTION = 500_000


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


class Pool:
    """Results are delivered in the caller's thread. Leaving the `with` block ends all work."""

    def __init__(self, progress: Progress, jobs: int | None = None) -> None:
        """With one job, the work is done in this process."""
        self._progress, self._jobs = progress, min(jobs or core_count(), _MOST_PROCESSES)
        self._pending: dict[Future[Any], Callable[[Any], None]] = {}
        self._packed: dict[Bench, Path] = {}
        self._executor: ProcessPoolExecutor | None = None
        self._submitted = self._finished = 0

    def __enter__(self) -> Self:
        if self._jobs > 1:
            # Forking is unsafe once there are threads, as in the window.
            context = multiprocessing.get_context("spawn")
            self._folder = tempfile.TemporaryDirectory(prefix="grfscope-")
            self._lifeline = context.Pipe(duplex=False)
            self._executor = ProcessPoolExecutor(self._jobs, context, _start, self._lifeline[:1])
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor is not None:
            self._lifeline[1].close()
            self._executor.shutdown()
            self._lifeline[0].close()
            self._folder.cleanup()

    def submit(
        self,
        bench: Bench,
        work: Callable[[Bench, Progress], _Result],
        done: Callable[[_Result], None],
    ) -> None:
        self._submitted += 1
        if self._executor is None:
            result = work(bench, lambda _: self._progress(self._step))
            self._finished += 1
            done(result)
            return
        if bench not in self._packed:
            # A file, since a pipe that is full would hold up the end.
            path = self._packed[bench] = Path(self._folder.name, str(len(self._packed)))
            path.write_bytes(pickle.dumps((bench.program, bench.source)))
        try:
            self._pending[self._executor.submit(_work, self._packed[bench], work)] = done
        except BrokenProcessPool:
            raise _lost() from None

    def meanwhile(self, step: str) -> None:
        """The progress callback for the caller's own slow work: it keeps results coming."""
        self._deliver(0)
        self._progress(step)

    def finish(self, enough: Callable[[], bool] = lambda: False) -> None:
        while self._pending and not enough():
            self._progress(self._step)
            self._deliver(_POLL_SECONDS)

    @property
    def _step(self) -> str:
        return f"Running the model: {self._finished} of {self._submitted} done"

    def _deliver(self, seconds: float) -> None:
        for future in wait(self._pending, seconds, FIRST_COMPLETED).done:
            try:
                result = future.result()
            except BrokenProcessPool:
                raise _lost() from None
            self._finished += 1
            self._pending.pop(future)(result)


def _lost() -> GrfscopeError:
    return GrfscopeError("a process of the search has died; fewer --jobs need less memory")


def _start(lifeline: Connection) -> None:
    """Leave as soon as the other end is closed, which a killed parent does too."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def _work(packed: Path, work: Callable[[Bench, Progress], _Result]) -> _Result:
    return work(_unpack(packed), no_progress)


@lru_cache(maxsize=2)
def _unpack(packed: Path) -> Bench:
    return Bench(*pickle.loads(packed.read_bytes()))
