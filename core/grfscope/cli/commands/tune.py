"""The `tune` command."""

from __future__ import annotations

from argparse import Namespace

from grfscope import loading
from grfscope.cli.output import progress, say, write_result
from grfscope.cli.request import Request, tell_assumptions
from grfscope.report.tuning import formats
from grfscope.report.tuning.wording import brief
from grfscope.support.errors import GrfscopeError
from grfscope.tuning import experiments
from grfscope.tuning.results import Distance, Tuning
from grfscope.views.runs import Opened


def run(arguments: Namespace) -> None:
    request = Request(arguments)
    if not request.use_model:
        raise GrfscopeError(
            "tune does not go with --no-model; --compiler-only leaves the model out"
        )
    if arguments.sweep and arguments.compiler_only:
        raise GrfscopeError("--sweep runs the model, so it does not go with --compiler-only")
    opened = request.open()
    kernel, as_json = request.choose(opened), arguments.format == "json"
    tell_assumptions(kernel)
    if arguments.sweep:
        swept = experiments.sweep(
            kernel, request.options, arguments.sweep, progress, jobs=arguments.jobs
        )
        text = (formats.sweep_json if as_json else formats.sweep_text)(kernel.facts, swept)
    else:
        distances: list[Distance | None] = [None]
        tuning = experiments.tune(
            kernel, request.options, progress, _Herald(), found_distance=distances.append,
            attempts=opened.kernels, confirm=not arguments.no_confirm,
            use_model=not arguments.compiler_only, jobs=arguments.jobs,
        )  # fmt: skip
        given = formats.Given(
            request.overrides, _context(arguments, opened, kernel.facts.short_name)
        )
        render = formats.tuning_json if as_json else formats.tuning_text
        text = render(kernel.facts, tuning, distances[-1], given)
    write_result(text, arguments.output)


class _Herald:
    """Tells of each new best suggestion as it is found."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def __call__(self, tuning: Tuning) -> None:
        for best in (each[0] for each in tuning.lists.values() if each and not each[0].is_refuted):
            if best.change.title not in self._told:
                self._told.add(best.change.title)
                origin = best.confirmation.compiler if best.confirmation else "Model"
                say(f"so far: {best.change.title} gives {brief(best.expected)} ({origin})")


def _context(arguments: Namespace, opened: Opened, name: str) -> list[str]:
    """Return the arguments that make another command open the same kernel."""
    is_chosen = arguments.kernel is not None or len(loading.attempts_by_kernel(opened.kernels)) > 1
    named = {
        "--kernel": is_chosen and name,
        "--compiler": arguments.compiler,
        "--device": arguments.device,
        "--build-options": arguments.build_options,
    }
    words = [f"{flag}={value}" for flag, value in named.items() if value]
    return words + ["--replay"] * arguments.replay + ["--recompile"] * arguments.recompile
