"""Keep the cycle collector out of work that builds millions of objects and frees none by it."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def stop_collecting() -> None:
    """For a process that ends after its one kernel: nothing is examined any more, even at exit."""
    gc.disable()
    atexit.register(gc.freeze)
