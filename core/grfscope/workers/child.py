"""The worker process. It serves the requests on its standard input until that closes."""

from __future__ import annotations

import _thread
import gc
import os
import signal
import sys
import threading
from queue import SimpleQueue
from typing import IO

from grfscope.support.errors import CancelledError, GrfscopeError
from grfscope.workers.wire import Kind, Message, read

_NICENESS = 5


class Server:
    """Long requests run in the main thread, the only one that can be interrupted."""

    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self._requests, self._answers = requests, answers
        self._queues = {Kind.LONG: SimpleQueue[Message](), Kind.SHORT: SimpleQueue[Message]()}
        self._outbox = SimpleQueue[Message]()
        self._wanted: set[int] = set()
        self._interruptible: int | None = None

    def serve(self) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        for task in (self._listen, self._send, lambda: self._work(Kind.SHORT)):
            threading.Thread(target=task, daemon=True).start()
        self._work(Kind.LONG)

    def _listen(self) -> None:
        while request := read(self._requests):
            if request.kind is Kind.CANCEL:
                self._wanted.discard(request.call)
                _thread.interrupt_main()
            else:
                self._wanted.add(request.call)
                self._queues[request.kind].put(request)
        os._exit(0)

    def _send(self) -> None:
        try:
            while True:
                self._outbox.get().write(self._answers)
        finally:
            os._exit(0)

    def _interrupt(self, *_: object) -> None:
        if self._interruptible is not None and self._interruptible not in self._wanted:
            self._interruptible = None
            raise CancelledError

    def _work(self, kind: Kind) -> None:
        while True:
            request = self._queues[kind].get()
            try:
                self._outbox.put(self._answer(request))
            except CancelledError:
                pass
            except (GrfscopeError, OSError, MemoryError) as error:
                self._outbox.put(Message.of(request.call, Kind.ERROR, error))
            except Exception as error:  # Not every exception can be pickled.
                plain = RuntimeError(f"{type(error).__name__}: {error}")
                self._outbox.put(Message.of(request.call, Kind.ERROR, plain))
            self._wanted.discard(request.call)

    def _answer(self, request: Message) -> Message:
        def progress(step: str) -> None:
            if request.call not in self._wanted:
                raise CancelledError
            self._outbox.put(Message.of(request.call, Kind.PROGRESS, step))

        work = request.content()
        progress("")
        if request.kind is Kind.SHORT:
            return Message.of(request.call, Kind.RESULT, work(progress))
        try:
            self._interruptible = request.call
            return Message.of(request.call, Kind.RESULT, work(progress))
        finally:
            self._interruptible = None


def main() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    gc.disable()
    if sys.platform != "win32":
        os.nice(_NICENESS)
    Server(sys.stdin.buffer, answers).serve()


if __name__ == "__main__":
    main()
