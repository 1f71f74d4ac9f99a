from functools import cache

import pytest

from grfscope import loading
from grfscope.cli import main

SAMPLES = loading.default_sample().parent


@cache
def _kernel(name):
    return loading.choose_kernel(loading.load([SAMPLES / name]).kernels, None)


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def sample():
    """Tests share a sample, so that it is parsed once."""
    return _kernel


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main([str(each) for each in words])
        return status, *capsys.readouterr()

    return run
