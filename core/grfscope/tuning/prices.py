"""What a change costs, in sentences."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.support.numbers import count, figure
from grfscope.target.machine import Machine
from grfscope.tuning.changes import REGISTERS, SIMD, Change
from grfscope.tuning.measurements import Measurement


def price(
    change: Change,
    machine: Machine,
    measured: tuple[Measurement, Measurement] | None,
    recomputed: int,
    spill_bytes: tuple[int, int],
) -> Iterator[str]:
    """Each pair is without and with the change. `recomputed` counts the model's new copies."""
    if spill_bytes[1] > spill_bytes[0]:
        yield f"The spill size grows from {spill_bytes[0]:,} B to {spill_bytes[1]:,} B."
    registers = int(change.value(REGISTERS) or machine.grf_count)
    threads: tuple[float | None, float | None]
    threads = machine.threads_per_eu, machine.platform.threads_per_eu(registers)
    widths = machine.simd, int(change.value(SIMD) or machine.simd)
    if measured:
        before, after = measured
        threads = before.resources.resident_threads, after.resources.resident_threads
        widths = before.simd, after.simd
    was, now = (figure(each or 0) for each in threads)
    if all(threads) and threads[0] != threads[1]:
        hidden = "less" if (threads[1] or 0) < (threads[0] or 0) else "more"
        yield f"{now} threads per EU instead of {was}, so {hidden} latency is hidden."
    elif all(threads) and change.possible_today:
        yield f"There are still {now} threads per EU."
    elif change.value(REGISTERS):
        yield "Fewer threads per EU, so less latency is hidden."
    if widths[1] < widths[0]:
        yield (
            f"The same work takes {widths[0] // widths[1]} times the threads; the traffic shown "
            "includes that."
        )
        yield "Code that relies on the size of its sub-groups must be adapted."
    elif widths[1] > widths[0]:
        yield f"The compiler then chooses SIMD{widths[1]}."
    if measured:
        yield from _code_size(*measured)
    elif recomputed > 0:
        yield f"Remat adds {count(recomputed, 'more instruction')}."
    yield from filter(None, (each.price for each in change.switches))
    if any(each.count for each in change.hints):
        yield "A loop that is unrolled less branches more, and overlaps fewer of its loads."
    if (change.flags or change.switches) and change.possible_today:
        reach = "module" if machine.is_cm else "process, and only Linux drivers read it"
        yield f"The setting holds for every kernel of the {reach}."


def _code_size(before: Measurement, after: Measurement) -> Iterator[str]:
    old, new = before.resources, after.resources
    figures = {
        "instruction": (old.instructions, new.instructions),
        "bank conflict": (old.bank_conflicts, new.bank_conflicts),
    }
    changed = [
        f"{count(now, noun)} instead of {was:,}"
        for noun, (was, now) in figures.items()
        if was is not None and now is not None and was != now
    ]
    if changed:
        yield f"{', and '.join(changed)}."
