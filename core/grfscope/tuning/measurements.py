"""What the real compiler makes of a change, read from its final code."""

from __future__ import annotations

import time
from collections.abc import Iterable
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.reader import read_listing
from grfscope.gen.asm.traffic import Traffic
from grfscope.loading.toolchain.plain import PlainCompile, PlainReplay
from grfscope.queries.resources import Resources, resources_of
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.grouping import grouped
from grfscope.support.pasted import read_dump
from grfscope.tuning.figures import Figures, count_figures
from grfscope.views.runs import Kernel, Progress
from grfscope.views.stage import LOOP_WEIGHT, Role


class Measurement(Struct, frozen=True):
    figures: Figures
    simd: int
    resources: Resources

    def costs_occupancy(self, base: Measurement) -> bool:
        """Whether it has more registers or fewer lanes."""
        registers, before = self.resources.grf_count, base.resources.grf_count
        return self.simd < base.simd or (registers or 0) > (before or 0)

    def moves_to_memory(self, base: Measurement) -> bool:
        """Whether a work item has more private memory, whose traffic is not counted as spills."""
        ours, theirs = (each.resources.private_bytes or 0 for each in (self, base))
        return ours * base.simd > theirs * self.simd


def measure(kernel: Kernel, simd: int, progress: Progress, per_call: bool = False) -> Measurement:
    """Count in a kernel's `.asm`. The traffic of a narrower one is scaled to `simd` lanes.

    With `per_call`, a subroutine's traffic counts as often as it would if it were inlined.
    """
    asm, machine, size = kernel.asm, kernel.machine, kernel.summary.spill_bytes
    if asm is None or machine is None or size is None or kernel.summary.failure:
        raise GrfscopeError(kernel.summary.failure or "the compiler's files give no spill size")
    listing = read_listing(read_dump(asm), asm, machine, progress)
    flow, passes = AsmFlow(listing), max(simd // (kernel.facts.simd or simd), 1)
    moves = Traffic(listing, flow).moves
    code = ((Role.SPILL if each.transfer.is_store else Role.FILL, each.depth) for each in moves)
    figures = count_figures(code, size, passes)
    if per_call:
        weights = inlined_weights(flow.control, (each.block for each in moves))
        figures = replace(figures, traffic=passes * sum(weights))
    return Measurement(figures, kernel.facts.simd, resources_of(kernel))


def inlined_weights(control: ControlFlow, blocks: Iterable[int]) -> list[int]:
    """Return each block's loop weight, summed over all chains of calls that reach it."""
    owner = control.function_of
    sites = grouped((owner[entry], at) for at, entry in control.calls.items())

    @cache
    def weight(block: int) -> int:
        calls = sum(map(weight, sites.get(owner[block], ())))
        return max(calls, 1) * int(LOOP_WEIGHT ** control.depth[block])

    return [weight(each) for each in blocks]


def run_job(
    _: None,
    progress: Progress,
    *,
    job: PlainCompile | PlainReplay,
    simd: int,
    seconds: float,
    per_call: bool = False,
) -> Measurement | str:
    """Return the measurement, or why there is none. One failed compile does not end a search."""
    end = time.monotonic() + seconds

    def in_time(step: str) -> None:
        progress(step)
        if time.monotonic() > end:
            raise GrfscopeError(f"it was stopped after {seconds:.0f} s")

    try:
        return measure(job.run(in_time), simd, progress, per_call)
    except GrfscopeError as error:
        return error.cause if isinstance(error, InputError) else str(error)
