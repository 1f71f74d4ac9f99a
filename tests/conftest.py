from typing import NamedTuple

import pytest

from grfscope.cli import main


class Ended(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def grfscope(capsys):
    def run(*words):
        return Ended(main([str(word) for word in words]), *capsys.readouterr())

    return run
