import signal
from typing import NamedTuple

import pytest

from grfscope.cli import main


def pytest_configure():
    """A shell's background job ignores Ctrl+C, and the programs under test would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


class Ended(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def grfscope(capsys):
    def run(*words):
        return Ended(main([str(word) for word in words]), *capsys.readouterr())

    return run
