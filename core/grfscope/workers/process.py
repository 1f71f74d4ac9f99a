"""The window's end of a worker process."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from itertools import count
from queue import Empty, SimpleQueue
from typing import TypeVar, cast

from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Progress, no_progress
from grfscope.workers.wire import Kind, Message, read

WAITING: ContextVar[Progress] = ContextVar("waiting", default=no_progress)
"""The progress callback for the methods of a run, which take none."""

_Result = TypeVar("_Result")
_Inboxes = dict[int, SimpleQueue[Message]]
_POLL_SECONDS = 0.02
_LOST = "The worker process has ended, perhaps for lack of memory. Reload (F5) to start another."


class Process:
    """It ends when this object is freed, or when the window's process ends in any way."""

    def __init__(self) -> None:
        # -P: the current folder may be a stranger's dumps, so nothing is imported from it.
        command = [sys.executable, "-P", "-m", "grfscope.workers.child"]
        settings = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        try:
            self._child = subprocess.Popen(
                command, env=settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except OSError as error:
            raise GrfscopeError(f"cannot start a worker process: {error.strerror}") from None
        self._calls, self._sending = count(), threading.Lock()
        self._inboxes: _Inboxes = {}
        self._reader = threading.Thread(
            target=_sort_answers, args=(self._child, self._inboxes), daemon=True
        )
        self._reader.start()
        weakref.finalize(self, self._child.kill)

    @property
    def is_alive(self) -> bool:
        return self._reader.is_alive()

    def call(self, kind: Kind, work: Callable[[Progress], _Result], progress: Progress) -> _Result:
        """Run picklable work there. While waiting, `progress` is told "" and may call again."""
        call = next(self._calls)
        inbox = self._inboxes[call] = SimpleQueue()
        try:
            self._send(Message.of(call, kind, work))
            while (answer := self._receive(inbox)) is None or answer.kind is Kind.PROGRESS:
                progress(answer.content() if answer else "")
        except BaseException:
            self._send(Message(call, Kind.CANCEL))
            raise
        finally:
            del self._inboxes[call]
        if answer.kind is Kind.ERROR:
            raise answer.content()
        return cast(_Result, answer.content())

    def _send(self, message: Message) -> None:
        """A process that has gone is noticed when its answer is due."""
        assert self._child.stdin
        with self._sending, suppress(OSError, ValueError):
            message.write(self._child.stdin)

    def _receive(self, inbox: SimpleQueue[Message]) -> Message | None:
        try:
            return inbox.get(timeout=_POLL_SECONDS)
        except Empty:
            if self.is_alive:
                return None
            raise GrfscopeError(_LOST) from None


def _sort_answers(child: subprocess.Popen[bytes], inboxes: _Inboxes) -> None:
    assert child.stdout
    with suppress(OSError), child:
        while answer := read(child.stdout):
            if inbox := inboxes.get(answer.call):
                inbox.put(answer)
        child.kill()
    child.wait()
