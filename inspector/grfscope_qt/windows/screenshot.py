"""Pictures of the window or one pane, without a display."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QEventLoop, QSize
from PySide6.QtWidgets import QApplication, QWidget

from grfscope.options.settings import Options
from grfscope.queries.values import find_value
from grfscope.report.wording import target
from grfscope.saved.workspace import Layout
from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file
from grfscope.views.runs import Kernel, Opened
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import Themes
from grfscope_qt.widgets.picture import check_suffix, heading_height, picture_of
from grfscope_qt.windows.docks import PANES
from grfscope_qt.windows.interrupts import stopping_on_signal
from grfscope_qt.windows.main import DEFAULT_SIZE, Window
from grfscope_qt.windows.startup import application

_PANE_SIZES = {
    "code": (900, 760),
    "source": (900, 760),
    "holders": (560, 480),
    "diff": (1400, 760),
    "cfg": (600, 900),
    "pressure": (1400, 360),
    "region": (560, 420),
    "why": (560, 720),
    "tune": (560, 720),
    "distance": (560, 720),
    "sweep": (1000, 320),
    "pipeline": (320, 280),
    "options": (340, 900),
}
_OTHER_SIZE = (1400, 560)
_TALLEST_UNASKED = 3000
_SMALLEST, _LARGEST = 100, 10_000


def save_screenshot(
    kernel: Kernel,
    options: Options,
    output: Path,
    *,
    use_model: bool = True,
    origin: Origin | None = None,
    pane: str | None = None,
    select: str | None = None,
    stage: str | None = None,
    theme: str | None = None,
    size: tuple[int, int] | None = None,
    layout: Layout | None = None,
) -> None:
    """Show Recorded where there is one, and Model once the options differ from the default."""
    check_suffix(output)
    names = [kind.name for kind in PANES]
    if pane is not None and pane not in names:
        raise GrfscopeError(f"there is no pane {pane!r}; choose from {', '.join(names)}")
    if size and not all(_SMALLEST <= side <= _LARGEST for side in size):
        raise GrfscopeError(f"a picture's sides must be from {_SMALLEST} to {_LARGEST:,} pixels")
    application("-platform", "offscreen")
    workspace = Workspace(options, use_model=use_model)
    context = PaneContext(workspace, Themes(theme or "light"))
    with stopping_on_signal(workspace.stop):
        window = Window(context, size=QSize(*size) if size and not pane else DEFAULT_SIZE)
        try:
            if layout:
                window.area.for_dumps = window.area.for_source = layout
            window.show()
            settle(workspace)
            _stage_scene(workspace, kernel, origin, stage, select)
            widget = _detached(window, pane, size) if pane else window
            title = f"{kernel.facts.short_name}  {target(kernel.facts)}".rstrip()
            picture = picture_of(widget, output.suffix.lower().removeprefix("."), title)
        finally:
            window.dispose()
    write_file(output, picture)


def _detached(window: Window, pane: str, size: tuple[int, int] | None) -> QWidget:
    width, height = size or _PANE_SIZES.get(pane, _OTHER_SIZE)
    widget = window.area.detach(pane, QSize(width, height - heading_height(window)))
    settle(window.workspace)
    if not size:
        height = widget.height() + window.area.panes[pane].missing_height()
        widget.resize(widget.width(), min(height, _TALLEST_UNASKED - heading_height(window)))
        settle(window.workspace)
    return widget


def settle(workspace: Workspace) -> None:
    """Run the event loop until the worker has nothing left and the panes are painted."""
    quiet = 0
    while quiet < 3:
        flags = QEventLoop.ProcessEventsFlag
        QApplication.processEvents(
            flags.AllEvents if workspace.worker.settled else flags.WaitForMoreEvents
        )
        quiet = quiet + 1 if workspace.worker.settled else 0


def _stage_scene(
    workspace: Workspace,
    kernel: Kernel,
    origin: Origin | None,
    stage: str | None,
    select: str | None,
) -> None:
    errors: list[str] = []
    workspace.failed.connect(errors.append)
    workspace.open(lambda _: Opened((kernel,)))
    settle(workspace)
    if origin is not None:
        workspace.show_origin(origin)
        settle(workspace)
    if stage is not None and workspace.stage_data:
        stages = workspace.stage_data.run.stages
        by_name = {each.pass_name: each.name for each in stages} | {s.name: s.name for s in stages}
        if stage not in by_name:
            known = ", ".join(each.name for each in stages)
            raise GrfscopeError(f"there is no stage {stage!r}; choose from {known}")
        workspace.show_stage(by_name[stage])
        settle(workspace)
    if select is not None and (data := workspace.stage_data):
        value = find_value(data.run, select)
        workspace.selection.select(workspace.selection.current.of_value(value.id, data.view))
        settle(workspace)
    if errors:
        raise GrfscopeError(errors[0])
