"""However the process ends, it does not crash and leaves no temporary folder."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from grfscope_qt.windows import startup

# The signal comes from inside, at a known point: as the first kernel is read.
SIGNALLED = """
import os, sys, tempfile
from grfscope.cli import main
from grfscope.loading.kernels import DumpedKernel

def recorded(self, progress, real=DumpedKernel.recorded):
    assert os.listdir(tempfile.gettempdir())
    os.kill(os.getpid(), {number})
    return real(self, progress)

DumpedKernel.recorded = recorded
sys.exit(main())
"""
COPIES_SVG = """
from grfscope_qt.windows.startup import application
from grfscope.options.settings import Options
from grfscope_qt.state.context import PaneContext
from grfscope_qt.windows.screenshot import settle
from grfscope_qt.theme import Themes
from grfscope_qt.windows.main import Window
from grfscope_qt.state.workspace import Workspace

app = application()
window = Window(PaneContext(Workspace(Options()), Themes("light")))
window.show()
window.exporter.actions["copy Window svg"].trigger()
settle(window.workspace)
assert app.clipboard().mimeData().hasFormat("image/svg+xml")
window.dispose()
"""


def python(tmp_path, script, *words):
    (tmp_path / "tmp").mkdir()
    settings = {"TMPDIR": str(tmp_path / "tmp"), "XDG_CONFIG_HOME": str(tmp_path)}
    return subprocess.run(
        [sys.executable, "-c", script, *words], env=os.environ | settings, cwd=tmp_path,
        capture_output=True, text=True, timeout=120, check=False,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ([], signal.SIGINT),
        ([], signal.SIGTERM),
        (["report"], signal.SIGTERM),
        (["screenshot", "-o", "window.png"], signal.SIGINT),
    ],
)
def test_a_signal_removes_the_unpacked_archive(tmp_path, samples, words, number):
    archive = shutil.make_archive(tmp_path / "dumps", "zip", samples / "lagrange")
    ended = python(tmp_path, SIGNALLED.format(number=int(number)), *words, archive)
    assert ended.returncode == 128 + number and "Traceback" not in ended.stderr
    assert not [*tmp_path.glob("tmp/grfscope*"), *tmp_path.glob("*.png")]


def test_quitting_with_a_picture_on_the_clipboard(tmp_path):
    ended = python(tmp_path, COPIES_SVG)
    assert ended.returncode == 0, ended.stderr


def test_the_libraries_that_qt_lacks_are_named(tmp_path, monkeypatch):
    ldd = tmp_path / "ldd"
    ldd.write_text(
        "#!/bin/sh\necho ' libxcb-icccm.so.4 => not found'\n"
        "echo ' libxkbcommon-x11.so.0 => not found'\necho ' libxcb-cursor.so.0 => /lib/x'\n"
    )
    ldd.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    said = startup.why_not_started()
    assert "apt install libxcb-icccm4 libxkbcommon-x11-0`" in said and "cursor" not in said
