"""The `compare` command."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grfscope import loading
from grfscope.cli.output import progress, say, write_result
from grfscope.cli.request import Request, warn
from grfscope.compare.pairs import MOST_READ, ComparedBuild, pair_up
from grfscope.compare.sides import Basis
from grfscope.report.comparison.formats import write_comparison
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Opened

_ADDED_FOR_B = ("settings", "passes", "files")


def run(arguments: Namespace) -> None:
    first, second = _sides(arguments)
    requests = Request(first), Request(second)
    for request in requests:
        request.samples = None
    paths: list[Path] = [first.paths[0], second.paths[0]]
    # Source is compiled for the other register count. Dumps can only be modelled for it.
    retargeted = arguments.grf_b is not None and not loading.needs_compiler(requests[1].paths[0])
    needs_model = retargeted or any(request.sets_options for request in requests)
    opened = [requests[0].open()]
    same_files = paths[0] == paths[1] and (first.kernel, first.grf) == (second.kernel, second.grf)
    opened.append(opened[0] if same_files else requests[1].open())
    if arguments.samples:
        _attach_to_either(opened, arguments.samples)
    a, b = (
        ComparedBuild(str(path), each.kernels, _basis(request, needs_model))
        for path, each, request in zip(paths, opened, requests, strict=True)
    )
    problems = [problem for each in opened for problem in each.problems]
    has_folder = any(path.is_dir() for request in requests for path in request.paths)
    lone = arguments.kernel_b is not None or not has_folder
    comparison, text = write_comparison(
        pair_up(a, b, across_names=lone, problems=problems), arguments.format, progress,
        most=MOST_READ if arguments.kernel is None else None, whole_diff=arguments.diff,
    )  # fmt: skip
    warn([problem for problem in comparison.problems if problem not in problems])
    if len(comparison.pairs) > MOST_READ and arguments.kernel is None:
        say(f"read the code of the first {MOST_READ} pairs; --kernel NAME or '*' reads others")
    if not comparison.pairs:
        say("no kernel name is on both sides; --kernel NAME --kernel-b NAME pairs any two")
    write_result(text, arguments.output)


def _attach_to_either(sides: list[Opened], samples: Path) -> None:
    """Samples are of one build, so only one side has to fit them."""
    refusals = []
    for side in sides:
        try:
            loading.attach_samples(side.kernels, samples)
        except GrfscopeError as error:
            refusals.append(error)
    if len(refusals) == len(sides):
        raise refusals[0]


def _sides(arguments: Namespace) -> tuple[Namespace, Namespace]:
    """The common flags hold for both sides, unless they are all that tells the sides apart."""
    given = vars(arguments)
    first = given | {"paths": [arguments.a]}
    second = given | {"paths": [arguments.b or arguments.a]}
    second |= {key: given[key] + given[f"{key}_b"] for key in _ADDED_FOR_B}
    second |= {key: given[f"{key}_b"] for key in ("kernel", "grf") if given[f"{key}_b"] is not None}
    if arguments.b is None and first == second:
        first |= {key: [] for key in (*_ADDED_FOR_B, "overrides")}
        if first == second:
            raise GrfscopeError("give a second path, or options for B, such as --disable-b remat")
    return Namespace(**first), Namespace(**second)


def _basis(request: Request, needs_model: bool) -> Basis:
    if needs_model:
        request.require_model()
    return Basis(request.options, needs_model, request.use_model)
