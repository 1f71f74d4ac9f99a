"""End on SIGTERM and SIGHUP as on Ctrl+C: by unwinding, which removes temporary folders."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

Handler = Callable[[int, FrameType | None], object] | int | None


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.number = number


def handle_stop_signals(handler: Handler) -> dict[signal.Signals, Handler]:
    """Return the former handlers. A signal that is ignored, as under nohup, stays so."""
    wanted = (each for each in _SIGNALS if signal.getsignal(each) is not signal.SIG_IGN)
    return {each: signal.signal(each, handler) for each in wanted}


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """After a signal, raise Stopped, even where an import or ctypes made another error of it."""
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        raise Stopped(number)

    handle_stop_signals(stop)
    try:
        yield
    except Exception:
        if received:
            raise Stopped(received[0]) from None
        raise
