"""Starts the application."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt, QTimer

from grfscope import loading
from grfscope.matrix.compiling import Plan
from grfscope.options.settings import Options
from grfscope.saved.workspace import is_workspace, read_workspace
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Overrides, no_progress
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.state.worker import describe
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import THEMES, Themes
from grfscope_qt.windows import launcher
from grfscope_qt.windows.interrupts import stopping_on_signal
from grfscope_qt.windows.main import DEFAULT_SIZE, Window
from grfscope_qt.windows.startup import WITHOUT_DISPLAY, application, has_display

_COUNTERPART_DELAY_MS = 300
TURN_SECONDS = 2e-4  # The longest that the worker thread keeps the GUI thread waiting at a time.
_MOST_LINES_UNASKED = 3000


def run_window(
    paths: Sequence[Path],
    overrides: Overrides,
    options: Options,
    kernel: str | None,
    use_model: bool,
    build: loading.CompileSettings | None = None,
    replay: bool = False,
    source_dirs: tuple[Path, ...] = (),
    samples: Path | None = None,
    matrix: Plan | None = None,
) -> int:
    """Show the window until it is closed. Files that cannot be listed raise GrfscopeError first."""
    inputs = tuple(paths or [loading.default_sample()])
    request = OpenRequest(inputs, overrides, build or loading.CompileSettings(), source_dirs)
    kept = read_workspace(paths[0]) if is_workspace(paths) else None
    # Where Qt cannot start it ends the process, so it goes before any temporary folder is made.
    app = application() if has_display() else None
    opened = None if kept or request.compiles else request.load(no_progress)
    if opened and samples:
        loading.attach_samples(opened.kernels, samples)
    request = replace(request, samples=samples)
    if opened and (kernel is not None or replay):
        chosen = loading.choose_kernel(opened.kernels, kernel)
        opened, kernel = loading.replay(chosen) if replay else opened, chosen.facts.name
    if app is None:
        raise GrfscopeError(f"there is no display for the window; {WITHOUT_DISPLAY}")
    sys.setswitchinterval(TURN_SECONDS)
    if launcher.is_installed():
        app.setDesktopFileName(launcher.NAME)
    settings = QSettings("grfscope", "grfscope")
    theme = settings.value("theme")
    if theme not in THEMES:
        theme = "dark" if app.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    workspace = Workspace(options, use_model=use_model)
    size = DEFAULT_SIZE.boundedTo(app.primaryScreen().availableSize())
    window = Window(PaneContext(workspace, Themes(str(theme))), request, size)
    window.restore_settings(settings)
    later = QTimer(window, singleShot=True, interval=_COUNTERPART_DELAY_MS)
    later.timeout.connect(lambda: _prepare_counterpart(workspace))
    workspace.stage_changed.connect(later.start)
    sys.excepthook = lambda _, error, __: window.header.show_error(describe(error))
    with stopping_on_signal(app.exit):
        window.show()
        if matrix:
            window.matrix.ask(matrix)
            window.matrix.compile()
        elif kept:
            window.saved_work.open_workspace(paths[0])
        elif opened is None:
            window.opener.ask_build(request, kernel).compile()
        else:
            window.opener.load(request, kernel, lambda _: opened)
        status = app.exec()
        window.save_settings(settings)
        sys.excepthook = sys.__excepthook__
        window.dispose()
    return status


def _prepare_counterpart(workspace: Workspace) -> None:
    """Make switching to the other run immediate, unless working it out would hold the user up."""
    if workspace.stage_data and len(workspace.stage_data.view.lines) <= _MOST_LINES_UNASKED:
        workspace.fetch_counterpart()
