"""Without a command, the window opens."""

from __future__ import annotations

from argparse import Namespace
from difflib import get_close_matches

from grfscope.cli.parser import SUMMARIES
from grfscope.cli.qt import needing_qt
from grfscope.cli.request import Request
from grfscope.support.errors import GrfscopeError


def run(arguments: Namespace) -> None:
    for path in arguments.paths[:1]:
        if not path.exists() and (close := get_close_matches(str(path), SUMMARIES, n=1)):
            raise GrfscopeError(f"{path} is no file; to run `grfscope {close[0]}`, put that first")
    request = Request(arguments)
    with needing_qt():
        from grfscope_qt.windows.app import run_window
    run_window(
        arguments.paths, request.overrides, request.options, arguments.kernel, request.use_model,
        request.build, arguments.replay, request.source_dirs, request.samples,
    )  # fmt: skip
