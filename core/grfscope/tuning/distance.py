"""How far a kernel is from not spilling. Every figure is confirmed by a run of the model."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from grfscope.gen.history import History
from grfscope.gen.ir import Program, Variable
from grfscope.gen.model import run_model
from grfscope.gen.present.model_run import GenModelRun
from grfscope.options.settings import Options
from grfscope.queries.pressure_by_source import group_by_source
from grfscope.target.types import File
from grfscope.tuning.pressure_reduction import reduction_order
from grfscope.tuning.results import Distance, PressureRegion
from grfscope.tuning.shorten import shortenable, shortened
from grfscope.tuning.trials import Bench
from grfscope.views.runs import Progress
from grfscope.views.stage import StageView

_MOST_REGISTERS = 512
_MOST_PLACES = 5


def find_distance(bench: Bench, progress: Progress, *, options: Options) -> Distance | None:
    """Return None if nothing is spilled."""
    program, registers = bench.program, bench.program.machine.grf_count
    # With grf-spill off, a run stops at the first failed colouring. That is all we need.
    options = replace(options, overrides=replace(options.overrides, spill=frozenset()))
    options = options.with_pass("grf-spill", False)
    history = bench.model.run(options, progress)
    if not history.spilled:
        return None

    def fits_shortened(values: Sequence[Variable]) -> bool:
        return not run_model(shortened(program, values), options, progress).spilled

    def fits_with(more: int) -> bool:
        machine = replace(program.machine, grf_count=registers + more)
        return not run_model(replace(program, machine=machine), options, progress).spilled

    run = GenModelRun(history, (), bench.source, progress)
    view, main = run.view(run.stages[-1].name), run.view(run.main_stage)
    wanted, before_remat = (int(max(each.pressure[File.GRF])) for each in (view, main))
    usable = registers - len(program.machine.reserved_registers(program.uses_stack))
    # Remat does less when there are more registers, so the pressure before it is the better guess.
    more = least(fits_with, before_remat - usable, _MOST_REGISTERS - registers)
    chosen = _to_shorten(program, history, view, usable, fits_shortened)
    holders = tuple(group_by_source(run.values[id_] for id_ in sorted(v.id for v in chosen)))
    places = sorted(_places(view, main, usable), key=lambda each: -each.missing)[:_MOST_PLACES]
    return Distance(
        registers, wanted, before_remat, usable, more, tuple(places), holders, view.sources
    )


def least(holds: Callable[[int], bool], guess: int, most: int) -> int | None:
    """Search from `guess` for an n ≤ `most` where `holds` turns true. It is false for 0."""
    low, high, step = 0, min(max(guess, 1), most), 2
    if most < 1:
        return None
    while not holds(high):
        if high == most:
            return None
        low, high, step = high, min(high + step, most), 3 * step
    if low == 0:
        step = 1
        while high - step > 0 and holds(high - step):
            high, step = high - step, 3 * step
        low = max(high - step, 0)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def _to_shorten(
    program: Program,
    history: History,
    view: StageView,
    usable: int,
    ends_spills: Callable[[Sequence[Variable]], bool],
) -> Sequence[Variable]:
    """Return values whose shortening ends the spills: at the peak, or the spilled if smaller."""
    candidates = shortenable(program)
    ids, enough = reduction_order(view, candidates.keys(), usable)
    order = [candidates[each] for each in ids]
    origins = dict.fromkeys(each.origin for each in history.spilled)
    failed = [each for each in origins if each.id in candidates]
    fallback = failed if failed and ends_spills(failed) else []
    limit = sum(each.size for each in fallback) or math.inf
    most = sum(size < limit for size in accumulate(each.size for each in order))
    count = least(lambda count: ends_spills(order[:count]), enough, most)
    return order[:count] if count else fallback


def _places(view: StageView, main: StageView, usable: int) -> Iterator[PressureRegion]:
    """Report one region per block, since pressure crosses the limit many times within one."""
    pressure = view.pressure[File.GRF]
    for block in view.blocks:
        if over := [at for at in range(block.start, block.end) if pressure[at] > usable]:
            at = max(over, key=pressure.__getitem__)
            line = view.lines[at]
            yield PressureRegion(
                line.anchor, main.locate(line.anchor) or 0, len(over), int(pressure[at]) - usable,
                block.loop_depth, line.location,
            )  # fmt: skip
