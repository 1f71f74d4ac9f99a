"""Time what the user sees in the window after saving a source file, or opening dumps."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer

from grfscope import loading
from grfscope.options.settings import Options
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import Themes
from grfscope_qt.windows.app import TURN_SECONDS
from grfscope_qt.windows.main import Window
from grfscope_qt.windows.screenshot import settle
from grfscope_qt.windows.startup import application
from measure.dumps import MeasureError

_TICK_MS = 5


class Delays(NamedTuple):
    """In seconds. The first two count from the save."""

    headline: float
    panes: float
    longest_pause: float


@contextmanager
def timed_saves(source: Path, build: loading.CompileSettings) -> Iterator[Callable[[], Delays]]:
    """Open the source in a window, and give what times one save. Only the file's date changes."""
    with _window() as window:
        _open(window, OpenRequest((source,), build=build))
        yield partial(_time_save, window, source)


def pause_while_opening(dumps: Path) -> float:
    """Return the longest pause of a new window, up to the last of its panes."""
    with _window() as window, _ticking() as ticks:
        _open(window, OpenRequest((dumps,)))
    return _longest_pause(ticks)


@contextmanager
def _window() -> Iterator[Window]:
    application("-platform", "offscreen")
    sys.setswitchinterval(TURN_SECONDS)
    window = Window(PaneContext(Workspace(Options()), Themes("light")))
    try:
        window.show()
        settle(window.workspace)
        yield window
    finally:
        window.dispose()


def _open(window: Window, request: OpenRequest) -> None:
    window.opener.load(request)
    settle(window.workspace)
    if window.workspace.stage_data is None:
        raise MeasureError(window.header.error.text or f"{request.paths[0]} must hold one kernel")


def _time_save(window: Window, source: Path) -> Delays:
    events = QEventLoop()
    window.workspace.history.changed.connect(events.quit, Qt.ConnectionType.SingleShotConnection)
    with _ticking() as ticks:
        os.utime(source)
        events.exec()
        headline = time.perf_counter()
        settle(window.workspace)
    return Delays(headline - ticks[0], ticks[-1] - ticks[0], _longest_pause(ticks))


@contextmanager
def _ticking() -> Iterator[list[float]]:
    """Give the start, the times at which the event loop was free for a timer, and the end."""
    ticks, timer = [time.perf_counter()], QTimer(interval=_TICK_MS)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield ticks
    ticks.append(time.perf_counter())
    timer.stop()


def _longest_pause(ticks: list[float]) -> float:
    return max(later - earlier for earlier, later in pairwise(ticks))
