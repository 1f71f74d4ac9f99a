"""How far a kernel is from not spilling. Every figure is confirmed by a run of the model."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from grfscope.gen.model import run_model
from grfscope.gen.present.model_run import GenModelRun
from grfscope.options.settings import Options
from grfscope.target.types import File
from grfscope.tuning.bisection import least
from grfscope.tuning.remedies import Remedies
from grfscope.tuning.results import Distance, Doubt, PressureRegion
from grfscope.tuning.shorten import shortenable, shortened
from grfscope.tuning.trials import Bench
from grfscope.views.runs import Progress
from grfscope.views.stage import StageView

_MOST_REGISTERS = 512
_MOST_PLACES = 5


def find_distance(
    bench: Bench, progress: Progress, *, options: Options, doubt: Doubt | None = None
) -> Distance | None:
    """Return None if nothing is spilled. With a `doubt`, only the compiler's spills get advice."""
    # With grf-spill off, a run stops at the first failed colouring. That is all we need.
    options = options.with_overrides(replace(options.overrides, spill=frozenset()))
    options = options.with_pass("grf-spill", False)
    history = bench.model.run(options, progress)
    if not history.spilled and doubt is None:
        return None
    registers = history.prepared.machine.grf_count
    program = replace(bench.program, machine=bench.program.machine.varied(registers, None))
    candidates = shortenable(program)

    def ends_spills(values: Collection[int]) -> bool:
        changed = shortened(program, [candidates[each] for each in values])
        return not run_model(changed, options, progress).spilled

    def fits_with(more: int) -> bool:
        machine = program.machine.varied(registers + more, None)
        return not run_model(replace(program, machine=machine), options, progress).spilled

    run = GenModelRun(history, (), bench.source, progress)
    main = run.view(run.main_stage)
    view = run.view(run.stages[-1].name) if history.spilled else main
    wanted, before_remat = (int(each.peak) for each in (view, main))
    usable = registers - len(program.machine.reserved_registers(program.uses_stack))
    distance = Distance(registers, wanted, before_remat, usable, 0, view.sources, doubt=doubt)
    if history.spilled and not (doubt and not doubt.recorded_bytes):
        # Remat does less in a larger file, so the pressure before it is the better guess.
        more = least(fits_with, before_remat - usable, _MOST_REGISTERS - registers)
        places = sorted(_places(view, main, usable), key=lambda each: -each.missing)
        distance = replace(distance, more_registers=more, places=tuple(places[:_MOST_PLACES]))
    if doubt is not None:
        remedies = Remedies(main, usable, candidates.keys(), ends_spills)
        return replace(distance, advice=remedies.for_spilled(doubt.spilled))
    advice, alternative = Remedies(view, usable, candidates.keys(), ends_spills).plans()
    return replace(distance, advice=advice, alternative=alternative)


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
