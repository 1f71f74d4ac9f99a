"""What each command does. Qt is imported only by those that draw."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from grfscope import loading
from grfscope.cli import comparing
from grfscope.cli.capturing import run_capture
from grfscope.cli.output import progress, say, write_result
from grfscope.cli.parser import SUMMARIES, WINDOW
from grfscope.cli.region import show_region
from grfscope.cli.request import NOTHING_RECORDED, Request, warn
from grfscope.options.settings import Options
from grfscope.queries.results import run_kernels
from grfscope.queries.values import find_values
from grfscope.queries.variable_explanation import explain_name
from grfscope.report.as_json import why_json, why_kernel_json
from grfscope.report.as_text import options_text, why_kernel_text, why_text
from grfscope.report.formats import FOR_READERS, Report
from grfscope.saved.workspace import Layout, SavedWorkspace
from grfscope.support.collector import stop_collecting
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Kernel

MOST_PARSED = 20
"""With more attempts than this, a report reads headers only unless --kernel is given."""


def _report(arguments: Namespace) -> None:
    request = Request(arguments)
    opened = request.open()
    kernels = loading.ranked(opened.kernels)
    wanted = [kernel for kernel in kernels if kernel.summary.can_open]
    if len(wanted) > MOST_PARSED and arguments.kernel is None:
        say(f"listed {len(wanted):,} attempts from their headers; --kernel NAME or '*' reads code")
        wanted = [kernel for kernel in wanted if kernel.samples][:MOST_PARSED]
    elif arguments.format in FOR_READERS:
        wanted = [attempts[0] for attempts in loading.attempts_by_kernel(wanted)]
    if len(wanted) == 1 and arguments.owns_process:
        stop_collecting()
    problems: list[str] = []
    report, has_model = Report(arguments.format, request.options), False
    options = request.options if request.use_model else None
    for result in run_kernels(wanted, options, progress, problems):
        report.add(result)
        if not result.runs:
            say(f"{result.kernel.facts.path}: {NOTHING_RECORDED}")
        has_model |= result.model is not None
    broken = set(wanted) - set(report.parts)
    kernels = [kernel for kernel in kernels if kernel not in broken]
    if not kernels or (request.options.overrides.names and problems and not has_model):
        raise GrfscopeError("\n".join(problems))
    warn(problems)
    if not has_model and (request.sets_options or any(k.facts.is_what_if for k in kernels)):
        say("the options had no effect, as the model did not run")
    write_result(report.text(kernels, [*opened.problems, *problems]), arguments.output)


def _why_kernel(arguments: Namespace) -> None:
    request, kernel = _only_kernel(arguments)
    run = request.run(kernel, prefer_model=False)
    _tell_assumptions(kernel)
    render = why_kernel_json if arguments.format == "json" else why_kernel_text
    write_result(render(kernel, run, may_replay=request.use_model), arguments.output)


def _why(arguments: Namespace) -> None:
    if arguments.value is None:
        _why_kernel(arguments)
        return
    request, kernel = _only_kernel(arguments)
    run = request.run(kernel, prefer_model=False)
    values = find_values(run, arguments.value)
    explanation = explain_name(run, arguments.value, values)
    explanation = explanation if request.use_model else explanation.without_model()
    _tell_assumptions(kernel)
    text = why_json(explanation, values) if arguments.format == "json" else why_text(explanation)
    write_result(text, arguments.output)


def _tune(arguments: Namespace) -> None:
    from grfscope.cli.tuning import tune  # It loads the model, which a listing does without.

    tune(arguments)


def _matrix(arguments: Namespace) -> None:
    from grfscope.cli.matrix import plan_of, write_matrix

    plan = plan_of(arguments)
    if not arguments.window:
        write_matrix(plan, arguments)
        return
    with _needing_qt():
        from grfscope_qt.windows.app import run_window
    run_window([plan.source], plan.overrides, Options(), None, True, plan.settings, matrix=plan)


def _dump(arguments: Namespace) -> None:
    request, kernel = _only_kernel(arguments)
    text = request.run(kernel, prefer_model=True).text(arguments.after)
    _tell_assumptions(kernel)
    write_result(text, arguments.output)


def _only_kernel(arguments: Namespace) -> tuple[Request, Kernel]:
    request = Request(arguments)
    kernel = request.kernel()
    if arguments.owns_process:
        stop_collecting()
    return request, kernel


def _tell_assumptions(kernel: Kernel) -> None:
    for sentence in kernel.facts.assumed:
        say(sentence)


def _screenshot(arguments: Namespace) -> None:
    request = Request(arguments)
    kernel = request.kernel()
    with _needing_qt():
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


def _window(arguments: Namespace) -> None:
    for path in arguments.paths[:1]:
        if not path.exists() and (close := get_close_matches(str(path), SUMMARIES, n=1)):
            raise GrfscopeError(f"{path} is no file; to run `grfscope {close[0]}`, put that first")
    request = Request(arguments)
    with _needing_qt():
        from grfscope_qt.windows.app import run_window
    run_window(
        arguments.paths, request.overrides, request.options, arguments.kernel, request.use_model,
        request.build, arguments.replay, request.source_dirs, request.samples,
    )  # fmt: skip


@contextmanager
def _needing_qt() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise GrfscopeError(
            f"Qt cannot be loaded ({error}). On Debian and Ubuntu, install its libraries with "
            "`sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 "
            "libxkbcommon0`. `grfscope report` does without them"
        ) from None


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    WINDOW: _window,
    "report": _report,
    "why": _why,
    "compare": comparing.compare,
    "check": comparing.check,
    "tune": _tune,
    "matrix": _matrix,
    "dump": _dump,
    "screenshot": _screenshot,
    "capture": run_capture,
    "region": show_region,
    "options": lambda _: write_result(options_text()),
}
