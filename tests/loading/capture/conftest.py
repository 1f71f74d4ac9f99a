import os
import subprocess
import sys

import pytest

CAPTURE = [sys.executable, "-m", "grfscope", "capture"]


@pytest.fixture
def start(tmp_path):
    """Start `grfscope capture` in the test's folder, in a process group of its own."""

    def start(*words, folder="dumps", env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.Popen(
            [*CAPTURE, "-o", folder, "--", *map(str, words)],
            cwd=tmp_path, env=os.environ | (env or {}), start_new_session=True, **options,
        )  # fmt: skip

    return start


@pytest.fixture
def capture(start):
    def capture(*words, **options):
        process = start(*words, **options)
        out, err = process.communicate(timeout=120)
        return process.returncode, out, err.decode(errors="replace")

    return capture
