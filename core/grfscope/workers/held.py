"""The worker's side of `proxy.py`: it holds one large kernel and its runs."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from grfscope.gen.kernel import GenFiles, GenKernel
from grfscope.support.collector import collect_now, stop_collecting
from grfscope.target.machine import Machine
from grfscope.views.decisions import Decision
from grfscope.views.lazy_decisions import WithReplay, known_decisions
from grfscope.views.runs import Facts, Outcome, Progress, Run, Stage
from grfscope.views.stage import Origin, StageView, Value

_Result = TypeVar("_Result")
_kernels: list[GenKernel] = []
_runs: dict[int, Run] = {}


class Digest(Struct, frozen=True):
    """The parts of a run that panes read without waiting."""

    origin: Origin
    outcome: Outcome
    stages: Sequence[Stage]
    main_stage: str
    final_stage: str
    effects: Mapping[str, str]
    decisions: Sequence[Decision]
    has_replay: bool
    """Whether a replay adds further decisions."""
    values: Mapping[int, Value]
    costliest_spill: int | None


def start_run(
    facts: Facts,
    machine: Machine,
    files: GenFiles,
    make_run: Callable[..., Run | None],
    key: int,
    in_use: Collection[int],
    progress: Progress,
) -> Digest | None:
    """Keep the new run under `key`, and free those that are not in use."""
    if unused := _runs.keys() - in_use:
        for each in unused:
            del _runs[each]
        collect_now()
    if not _kernels:
        stop_collecting()
        _kernels.append(GenKernel(facts, machine, files))
    _kernels[0].add_passes(files.g4, files.trace)
    if (run := make_run(_kernels[0], progress=progress)) is None:
        return None
    progress("Following the values through the stages")
    values = run.values
    progress("Finding the decisions")
    digest = Digest(
        run.origin, run.outcome, run.stages, run.main_stage, run.final_stage, run.effects,
        known_decisions(run), isinstance(run.decisions, WithReplay), values, run.costliest_spill,
    )  # fmt: skip
    _runs[key] = run
    return digest


def ask_run(key: int, question: Callable[[Run], _Result], _: Progress) -> _Result:
    return question(_runs[key])


def replayed_decisions(run: Run) -> Sequence[Decision]:
    return run.decisions[len(known_decisions(run)) :]


def view_of(stage: str, known: int, run: Run) -> tuple[StageView, Mapping[int, Value] | None]:
    """A stage outside allocation adds values to the run. If there are more, all come along."""
    return run.view(stage), run.values if len(run.values) > known else None
