"""Spread work over worker processes, one for each core."""

from __future__ import annotations

import os
import pickle
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache, lru_cache, partial
from typing import Any, Self, TypeVar

from grfscope.support.errors import CancelledError
from grfscope.views.runs import Progress
from grfscope.workers.child import Kind
from grfscope.workers.process import Process

_Shared = TypeVar("_Shared", bound=Hashable)
_Result = TypeVar("_Result")
_POLL_SECONDS = 0.05


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


class Pool:
    """Results are delivered in the caller's thread. Leaving the `with` block cancels all work."""

    def __init__(
        self, progress: Progress, jobs: int | None = None, activity: str = "Running the model"
    ) -> None:
        """With one job, the work is done in this process."""
        self._progress, self._jobs, self._activity = progress, jobs or core_count(), activity
        self._threads = ThreadPoolExecutor(self._jobs)  # Each waits for a process of its own.
        self._processes: dict[int, Process] = {}
        self._pending: dict[Future[Any], Callable[[Any], None]] = {}
        self._pack = cache(pickle.dumps)
        self._submitted = self._finished = 0
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_closed = True
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes.values():
            process.close()

    def submit(
        self,
        shared: _Shared,
        work: Callable[[_Shared, Progress], _Result],
        done: Callable[[_Result], None],
    ) -> None:
        """A process keeps `shared`, with whatever it has cached, for later work on the same."""
        self._submitted += 1
        if self._jobs == 1:
            result = work(shared, lambda _: self._progress(self._step))
            self._finished += 1
            done(result)
        else:
            task = partial(_work, self._pack(shared), work)
            self._pending[self._threads.submit(self._call, task)] = done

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
        return f"{self._activity}: {self._finished} of {self._submitted} done"

    def _deliver(self, seconds: float) -> None:
        for future in wait(self._pending, seconds, FIRST_COMPLETED).done:
            self._finished += 1
            self._pending.pop(future)(future.result())

    def _call(self, task: Callable[[Progress], _Result]) -> _Result:
        if (thread := threading.get_ident()) not in self._processes:
            self._processes[thread] = Process("Fewer --jobs need less of it.")
        return self._processes[thread].call(Kind.LONG, task, self._cancel_if_closed)

    def _cancel_if_closed(self, _: str) -> None:
        if self._is_closed:
            raise CancelledError


def _work(packed: bytes, work: Callable[[Any, Progress], _Result], progress: Progress) -> _Result:
    return work(_unpack(packed), progress)


_unpack = lru_cache(maxsize=2)(pickle.loads)
