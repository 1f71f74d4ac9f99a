"""Save a source file that is open in the window, and time what the user then sees."""

from __future__ import annotations

import os
import sys
import time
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


def time_saves(source: Path, build: loading.CompileSettings, runs: int) -> Delays:
    """Return the best of each over some saves. Only the file's date changes."""
    application("-platform", "offscreen")
    sys.setswitchinterval(TURN_SECONDS)
    window = Window(PaneContext(Workspace(Options()), Themes("light")))
    try:
        window.show()
        window.opener.load(OpenRequest((source,), build=build))
        settle(window.workspace)
        if window.workspace.stage_data is None:
            raise MeasureError(window.header.error.text or f"{source} must hold one kernel")
        saves = [_time_save(window, source) for _ in range(runs)]
    finally:
        window.dispose()
    return Delays(*map(min, zip(*saves, strict=True)))


def _time_save(window: Window, source: Path) -> Delays:
    ticks, timer, events = [time.perf_counter()], QTimer(interval=_TICK_MS), QEventLoop()
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    window.workspace.history.changed.connect(events.quit, Qt.ConnectionType.SingleShotConnection)
    os.utime(source)
    events.exec()
    headline = time.perf_counter()
    settle(window.workspace)
    ticks.append(time.perf_counter())
    timer.stop()
    pauses = (later - earlier for earlier, later in pairwise(ticks))
    return Delays(headline - ticks[0], ticks[-1] - ticks[0], max(pauses))
