"""Start a worker process and call functions in it, with progress and cancellation."""

from __future__ import annotations

import io
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from itertools import count
from multiprocessing import Pipe
from queue import Empty, SimpleQueue
from typing import Any, TypeVar, cast

from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Progress, no_progress
from grfscope.workers.child import Connection, Kind, Message

WAITING: ContextVar[Progress] = ContextVar("waiting", default=no_progress)
"""The progress callback for the methods of a run, which take none."""

_Result = TypeVar("_Result")
_POLL_SECONDS = 0.02
_CLOSE_SECONDS = 3


class Process:
    """It ends when this object is closed or freed, or when the parent ends in any way."""

    def __init__(self, advice: str, modules: Sequence[str] = ()) -> None:
        """`advice` tells the user what to do if the process dies. It imports `modules` at once."""
        self._pipe, far_end = Pipe()
        with far_end:
            self._child = _start(far_end.fileno(), modules)
        self._advice, self._calls, self._sending = advice, count(), threading.Lock()
        self._inboxes: dict[int, SimpleQueue[Message]] = {}
        self._reader = threading.Thread(
            target=_sort_answers, args=(self._pipe, self._child, self._inboxes), daemon=True
        )
        self._reader.start()
        self._kill = weakref.finalize(self, self._child.kill)

    @property
    def is_alive(self) -> bool:
        return self._reader.is_alive()

    def call(self, kind: Kind, work: Callable[[Progress], _Result], progress: Progress) -> _Result:
        """Run picklable work there. While waiting, `progress` is told "" and may call again."""
        call = next(self._calls)
        inbox = self._inboxes[call] = SimpleQueue()
        try:
            self._send(Message(call, kind, work))
            while (answer := self._receive(inbox)) is None or answer.kind is Kind.PROGRESS:
                progress(answer.content if answer else "")
        except BaseException:
            self._send(Message(call, Kind.CANCEL))
            raise
        finally:
            del self._inboxes[call]
        if answer.kind is Kind.ERROR:
            raise answer.content
        return cast(_Result, answer.content)

    def close(self) -> None:
        """Give running work a moment to remove its files and stop its compiler, and then end."""
        self._send(None)
        self._reader.join(_CLOSE_SECONDS)
        self._kill()

    def _send(self, message: Message | None) -> None:
        """A process that has gone is noticed when its answer is due."""
        with self._sending, suppress(OSError):
            self._pipe.send(message)

    def _receive(self, inbox: SimpleQueue[Message]) -> Message | None:
        try:
            return inbox.get(timeout=_POLL_SECONDS)
        except Empty:
            if self.is_alive:
                return None
            cause = "A worker process has ended, perhaps for lack of memory."
            raise GrfscopeError(f"{cause} {self._advice}") from None


def _start(pipe: int, modules: Sequence[str]) -> subprocess.Popen[bytes]:
    # The current folder may hold a stranger's dumps. -P imports nothing from it, whereas the
    # processes of `multiprocessing` would.
    command = [sys.executable, "-P", "-m", "grfscope.workers", str(pipe), *modules]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    sharing: dict[str, Any]
    if sys.platform == "win32":
        os.set_handle_inheritable(pipe, True)
        sharing = {"close_fds": False}
    else:
        sharing = {"pass_fds": [pipe], "process_group": 0}  # Ctrl+C reaches only the parent.
    try:
        return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, **sharing)
    except OSError as error:
        raise GrfscopeError(f"cannot start a worker process: {error.strerror}") from None


class _Frames(io.BytesIO):
    """The unpickler reads 64 KB at a time. Only while Python code runs can another thread go on."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)


def _sort_answers(
    pipe: Connection, child: subprocess.Popen[bytes], inboxes: dict[int, SimpleQueue[Message]]
) -> None:
    with suppress(EOFError, OSError):
        while True:
            answer = pickle.load(_Frames(pipe.recv_bytes()))
            inboxes.get(answer.call, SimpleQueue()).put(answer)
            del answer  # A large result must not live on until the next one comes.
    child.kill()
    child.wait()
