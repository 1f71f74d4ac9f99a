"""The `capture` command. Standard output is the program's, so the results go to standard error."""

from __future__ import annotations

import shlex
import signal
from argparse import Namespace
from pathlib import Path

from grfscope import loading
from grfscope.cli.output import progress, say
from grfscope.cli.request import warn
from grfscope.loading.toolchain.capture import capture, has_dumps, why_no_dumps
from grfscope.report.listing import listing, spilling_kernels, tally
from grfscope.support.errors import GrfscopeError

_DEFAULT_FOLDER = Path("grfscope-dumps")
_SIGNALLED = 128  # A shell adds this to the number of the signal that ended a program.


def run(arguments: Namespace) -> None:
    folder = arguments.output or _DEFAULT_FOLDER
    ending = capture(arguments.program, folder)
    if ending.shortfall:
        say(ending.shortfall)
    try:
        _list_spills(folder)
    except GrfscopeError as error:
        if not ending.status:
            raise
        say(str(error))
    if not ending.status:
        return
    status = ending.status if ending.status > 0 else _SIGNALLED - ending.status
    failure = f"{arguments.program[0]} ended with status {status}, so kernels may be missing"
    if ending.status != -signal.SIGINT:
        raise GrfscopeError(failure)
    say(failure)
    raise KeyboardInterrupt


def _list_spills(folder: Path) -> None:
    if not has_dumps(folder):
        raise GrfscopeError(why_no_dumps(folder))
    opened = loading.load([folder], progress=progress)
    warn(opened.problems)
    spilling = spilling_kernels(loading.ranked(opened.kernels))
    lines = [tally(opened.kernels), *(["", *listing(spilling)] if spilling else [])]
    say("\n".join(lines), prefix="")
    say(f"the dumps are in {folder}; `grfscope {shlex.quote(str(folder))}` opens them")
