"""The worker process. It serves requests until its parent closes it or goes away."""

from __future__ import annotations

import _thread
import os
import signal
import sys
import threading
import traceback
from contextlib import suppress
from enum import Enum, auto
from multiprocessing.reduction import ForkingPickler
from queue import SimpleQueue
from typing import Any, NamedTuple

from grfscope.loading import scratch
from grfscope.support.collector import collect_rarely
from grfscope.support.errors import CancelledError, GrfscopeError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection as Connection

_NICENESS = 5
_UNWIND_SECONDS = 2


class Kind(Enum):
    LONG = auto()  # a request that CANCEL interrupts
    SHORT = auto()  # a request that is answered even while a long one runs
    CANCEL = auto()
    PROGRESS = auto()
    RESULT = auto()
    ERROR = auto()


class Message(NamedTuple):
    call: int
    kind: Kind
    content: Any = None


class Server:
    """Long requests run in the main thread, the only one that can be interrupted.

    Another thread sends the answers, so that an interrupt never cuts one in two.
    """

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._outbox = pipe, SimpleQueue[memoryview]()
        self._queues = {Kind.LONG: SimpleQueue[Message](), Kind.SHORT: SimpleQueue[Message]()}
        self._wanted: set[int] = set()
        self._interruptible: int | None = None
        self._busy = threading.Lock()

    def serve(self) -> None:
        sys.stdout = sys.stderr
        if sys.platform != "win32":
            os.nice(_NICENESS)
        collect_rarely()
        signal.signal(signal.SIGINT, self._interrupt)
        for task in (self._listen, self._send, lambda: self._work(Kind.SHORT)):
            threading.Thread(target=task, daemon=True).start()
        self._work(Kind.LONG)

    def _listen(self) -> None:
        try:
            while request := self._pipe.recv():
                if request.kind is Kind.CANCEL:
                    self._wanted.discard(request.call)
                    _thread.interrupt_main()
                else:
                    self._wanted.add(request.call)
                    self._queues[request.kind].put(request)
        except (EOFError, OSError):
            pass  # The parent has gone.
        except Exception:
            traceback.print_exc()
        finally:
            self._wanted.clear()
            _thread.interrupt_main()
            self._busy.acquire(timeout=_UNWIND_SECONDS)
            scratch.remove_all()
            os._exit(0)

    def _send(self) -> None:
        with suppress(OSError):
            while True:
                self._pipe.send_bytes(self._outbox.get())

    def _post(self, call: int, kind: Kind, content: object) -> None:
        self._outbox.put(ForkingPickler.dumps(Message(call, kind, content)))

    def _interrupt(self, *_: object) -> None:
        if self._interruptible is not None and self._interruptible not in self._wanted:
            self._interruptible = None
            raise CancelledError

    def _work(self, kind: Kind) -> None:
        while True:
            request = self._queues[kind].get()
            try:
                self._answer(request)
            except CancelledError:
                pass
            except (GrfscopeError, OSError, MemoryError) as error:
                self._post(request.call, Kind.ERROR, error)
            except Exception as error:  # Not every exception can be pickled.
                plain = RuntimeError(f"{type(error).__name__}: {error}")
                self._post(request.call, Kind.ERROR, plain)
            self._wanted.discard(request.call)

    def _answer(self, request: Message) -> None:
        call, kind, work = request

        def progress(step: str) -> None:
            if call not in self._wanted:
                if kind is Kind.LONG:
                    self._interruptible = None  # The interrupt must not break into the clean-up.
                raise CancelledError
            self._post(call, Kind.PROGRESS, step)

        if kind is Kind.SHORT:
            progress("")
            self._post(call, Kind.RESULT, work(progress))
            return
        with self._busy:
            try:
                self._interruptible = call
                progress("")
                self._post(call, Kind.RESULT, work(progress))
            finally:
                self._interruptible = None
