"""Ctrl+C and SIGTERM while Qt's event loop runs."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

from grfscope.support.stopping import Stopped, handle_stop_signals

_POLL_MS = 200


@contextmanager
def stopping_on_signal(stop: Callable[[], None]) -> Iterator[None]:
    """After a signal, call `stop` until the block ends, and then raise Stopped.

    Qt swallows an exception that is raised in a slot, and Python runs no signal handler while Qt
    waits for events. Hence the timer.
    """
    received: list[int] = []
    former = handle_stop_signals(lambda number, _: received.append(number))
    timer = QTimer(interval=_POLL_MS)
    timer.timeout.connect(lambda: stop() if received else None)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        for number, handler in former.items():
            signal.signal(number, handler)
        if received:
            raise Stopped(received[0])
