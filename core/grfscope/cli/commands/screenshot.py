"""The `screenshot` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope.cli.output import progress
from grfscope.cli.qt import needing_qt
from grfscope.cli.request import Request
from grfscope.saved.workspace import Layout, SavedWorkspace


def run(arguments: Namespace) -> None:
    request = Request(arguments)
    kernel = request.kernel()
    with needing_qt():
        from grfscope_qt.windows.screenshot import save_screenshot
    shown = request.stored if request.follows_workspace else SavedWorkspace(())
    is_as_stored = request.follows_workspace and request.options == shown.options
    layout = arguments.layout or (shown.layout_name if request.follows_workspace else None)
    save_screenshot(
        kernel, request.options, arguments.output, use_model=request.use_model, pane=arguments.pane,
        origin=shown.origin if is_as_stored else None, select=arguments.select or shown.value,
        stage=arguments.stage or (shown.stage if is_as_stored else None),
        theme=arguments.theme, size=arguments.size, layout=layout and Layout(layout),
    )  # fmt: skip
    progress("")
