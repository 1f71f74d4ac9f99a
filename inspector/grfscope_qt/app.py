"""Starts the application."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtWidgets import QApplication

from grfscope import loading
from grfscope.errors import GrfscopeError
from grfscope.options import Options
from grfscope.runs import Overrides
from grfscope_qt.context import Context
from grfscope_qt.theme import THEMES, Themes
from grfscope_qt.window import DEFAULT_SIZE, Window
from grfscope_qt.worker import describe
from grfscope_qt.workspace import Workspace, choose_kernel

_COUNTERPART_DELAY_MS = 300


def application(*arguments: str) -> QApplication:
    running = QApplication.instance()
    if isinstance(running, QApplication):
        return running
    started = QApplication(["grfscope", *arguments])
    if started.platformName() == "offscreen":
        font = started.font()
        font.setPointSize(9)
        started.setFont(font)
    return started


def run_window(
    paths: Sequence[Path],
    overrides: Overrides,
    options: Options,
    kernel: str | None,
    use_model: bool,
) -> int:
    """Show the window until it is closed. Files that cannot be opened raise GrfscopeError first."""
    opened = loading.load(paths or [loading.default_sample()], overrides)
    choose_kernel(opened.kernels, kernel)
    if not _has_display():
        raise GrfscopeError(
            "there is no display for the window; `grfscope report` and `grfscope screenshot` "
            "need none"
        )
    app = application()
    settings = QSettings("grfscope", "grfscope")
    theme = settings.value("theme")
    if theme not in THEMES:
        theme = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    workspace = Workspace(options, use_model=use_model)
    size = DEFAULT_SIZE.boundedTo(app.primaryScreen().availableSize())
    window = Window(Context(workspace, Themes(str(theme))), overrides, size)
    window.restore_settings(settings)
    # Once the panes are drawn, work out the other run, so that switching to it is immediate.
    later = QTimer(window, singleShot=True, interval=_COUNTERPART_DELAY_MS)
    later.timeout.connect(workspace.fetch_counterpart)
    workspace.shown_changed.connect(later.start)
    sys.excepthook = lambda _, error, __: window.header.show_error(describe(error))
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.show()
    window.area.panes["code"].setFocus()
    workspace.open(lambda _: opened, kernel)
    status = app.exec()
    window.save_settings(settings)
    sys.excepthook = sys.__excepthook__
    return status


def _has_display() -> bool:
    """Qt aborts the process where it finds none, so look before it does."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(name) for name in names)
