"""The `report` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope import loading
from grfscope.cli.output import progress, say, write_result
from grfscope.cli.request import NOTHING_RECORDED, Request, warn
from grfscope.queries.results import run_kernels
from grfscope.report.formats import FOR_READERS, Report
from grfscope.support.collector import never_free, stop_collecting
from grfscope.support.errors import GrfscopeError

MOST_PARSED = 20
"""With more attempts than this, a report reads headers only unless --kernel is given."""


def run(arguments: Namespace) -> None:
    request = Request(arguments)
    opened = request.open()
    kernels = loading.ranked(opened.kernels)
    wanted = [kernel for kernel in kernels if kernel.summary.can_open]
    if len(wanted) > MOST_PARSED and arguments.kernel is None:
        say(f"listed {len(wanted):,} attempts from their headers; --kernel NAME or '*' reads code")
        wanted = [kernel for kernel in wanted if kernel.samples][:MOST_PARSED]
    elif arguments.format in FOR_READERS:
        wanted = [attempts[0] for attempts in loading.attempts_by_kernel(wanted)]
    is_only_job = len(wanted) == 1 and arguments.owns_process
    if is_only_job:
        stop_collecting()
    problems: list[str] = []
    report, has_model = Report(arguments.format, request.options), False
    options = request.options if request.use_model else None
    for result in run_kernels(wanted, options, progress, problems):
        report.add(result)
        if not result.runs:
            say(f"{result.kernel.facts.path}: {NOTHING_RECORDED}")
        has_model |= result.model is not None
        if is_only_job:
            never_free(result)
            break  # Going on would free what was read of the kernel.
    broken = set(wanted) - set(report.parts)
    kernels = [kernel for kernel in kernels if kernel not in broken]
    if not kernels or (request.options.overrides.names and problems and not has_model):
        raise GrfscopeError("\n".join(problems))
    warn(problems)
    if not has_model and (request.sets_options or any(k.facts.is_what_if for k in kernels)):
        say("the options had no effect, as the model did not run")
    write_result(report.text(kernels, [*opened.problems, *problems]), arguments.output)
