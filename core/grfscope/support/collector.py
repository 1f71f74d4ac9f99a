"""Switch Python's cycle collector. A run builds millions of objects, and few are garbage."""

from __future__ import annotations

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_PER_COLLECTION = 500_000
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_KEPT_BYTES = 32 << 20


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
    """Suit a process that ends with its one kernel. The collector does not even run at exit."""
    gc.disable()
    skip_last_collection()
    _keep_freed_memory()


def _keep_freed_memory() -> None:
    """Else glibc gives an array's pages back to the system, and the next one faults them in."""
    from ctypes import CDLL

    if sys.platform == "linux" and (mallopt := getattr(CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, _KEPT_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * _KEPT_BYTES)


def skip_last_collection() -> None:
    """Freeing cycles as the process ends would only delay that."""
    atexit.register(gc.freeze)


def spare_existing() -> None:
    """Keep the collector from examining what is there now, such as the modules."""
    gc.freeze()


def never_free(*objects: object) -> None:
    """After `stop_collecting`, leave these to the system, which frees them in no time."""
    cycle: list[object] = [*objects]
    cycle.append(cycle)


def pause_collecting() -> None:
    gc.disable()


def resume_collecting(skip_existing: bool) -> None:
    """With `skip_existing`, the collector examines only the objects that are made from now on."""
    (gc.freeze if skip_existing else gc.unfreeze)()
    gc.enable()


def collect_rarely() -> None:
    """Suit a process that makes many runs, and so must free their cycles from time to time."""
    gc.set_threshold(_OBJECTS_PER_COLLECTION)


def collect_now() -> None:
    gc.collect()
