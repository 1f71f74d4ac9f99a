"""Work for the tests' worker processes, which cannot import a test module."""

import os
import time

from grfscope.support.errors import InputError


class Counter:
    calls = 0


def count(counter, _):
    counter.calls += 1
    return os.getpid(), counter.calls


def spin(marker, _):
    """Work that never reports progress, and that has a file to remove."""
    try:
        marker.touch()
        while True:
            time.sleep(0.01)
    finally:
        marker.unlink()


def refuse(name, _):
    raise InputError(name, 3, "wrong")


def die(*_):
    os._exit(1)
