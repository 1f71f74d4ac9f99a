"""Phrases and tables that the reports share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grfscope.support.numbers import count, figure, percent
from grfscope.views.runs import Facts, Run
from grfscope.views.stage import Line, Origin, Role

if TYPE_CHECKING:  # It imports numpy, which `check` should not wait for.
    from grfscope.compare.align import ListingAlignment


def target(facts: Facts) -> str:
    return " ".join(filter(None, [facts.platform, f"SIMD{facts.simd}" if facts.simd else ""]))


def peak(facts: Facts, run: Run) -> str:
    """The final code never exceeds the budget, so its peak must not pass for the demand."""
    if sharing := run.outcome.cse:
        return f"{run.outcome.peak_bytes:,} of {sharing.limit_bytes:,} B"
    is_final = run.main_stage == run.final_stage
    allocated = is_final and run.outcome.spill_bytes is not None
    budget = facts.budget(run.origin, run.outcome)
    return f"{run.outcome.peak} of {budget}{' after allocation' * allocated}"


def headline(facts: Facts, run: Run, was: int | None = None, threads: float | None = None) -> str:
    """Sum a run up in one line, without its origin. `was` is the spill size before an edit."""
    return " · ".join(filter(None, [_heading(facts), verdict(facts, run, was, threads)]))


def first_headline(facts: Facts, spill_bytes: int | None, was: int | None) -> str:
    """Return the start of the headline, which is known before the code has been read."""
    size = f"spills {spill_bytes:,} B" if spill_bytes else "no spills"
    return _heading(facts) + f" · {size}{_before(was)}" * (spill_bytes is not None)


def _heading(facts: Facts) -> str:
    return f"{facts.short_name}  {target(facts)}".rstrip()


def _before(was: int | None) -> str:
    return "" if was is None else f", was {was:,} B"


def verdict(facts: Facts, run: Run, was: int | None = None, threads: float | None = None) -> str:
    outcome, parts = run.outcome, []
    files = {"flag": outcome.flag_spill, "address variable": outcome.address_spill}
    others = [
        f"{count(len(file.variables), noun)} spilled" if file.variables else f"{noun} spills"
        for noun, file in files.items()
        if file and file.traffic
    ]
    if outcome.failure:
        parts.append("does not fit")
    elif outcome.spill_bytes or outcome.spilled:
        size = f" {outcome.spill_bytes:,} B" if outcome.spill_bytes else ""
        values = f" ({count(len(outcome.spilled), 'value')})" if outcome.spilled else ""
        parts.append(f"spills{size}{values}{_before(was)}")
        if outcome.fills_in_loops is not None:
            fills = count(outcome.fills_in_loops, "fill") if outcome.fills_in_loops else "no fills"
            parts.append(f"{fills} in loops")
    elif outcome.spill_bytes == 0:
        parts.append(("no GRF spills" if others else "no spills") + _before(was))
    if (time := outcome.samples) and time.total and (outcome.spill_bytes or time.on_spill_code):
        parts.append(f"spills cost {percent(time.on_spill_code / time.total)} of the samples")
    if sharing := outcome.cse:
        parts.append(f"{sharing.shared:,} shared, {sharing.skipped:,} skipped")
        parts.append(f"{count(sharing.operations_saved, 'operation')} saved")
    parts += others
    if threads is not None:
        parts.append(f"{figure(threads)} {'thread' if threads == 1 else 'threads'} per EU")
    if outcome.peak is not None:
        parts.append(f"peak {peak(facts, run)}")
    elif outcome.vector:
        parts.append(count(sum(outcome.vector.virtual_registers.values()), "virtual register"))
        parts.append(f"peak {outcome.peak_bytes:,} B")
    return " · ".join(parts)


def table(rows: Sequence[Sequence[str]], align: str, indent: str = "") -> list[str]:
    """Lay rows out in columns. `align` has a `<` or `>` for each."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)
        )
        for row in rows
    )
    return [(indent + line).rstrip() for line in lines]


def tagged(line: Line) -> str:
    """Lowered spill code looks like any other message or move, so say what it is."""
    plain = line.role in (Role.CODE, Role.LABEL, Role.SHARED) or "//" in line.text
    return line.text if plain else f"{line.text}  // {line.role}"


def curve_name(alignment: ListingAlignment, side: int) -> str:
    view = alignment.views[side]
    computed = view.origin is Origin.RECORDED and view.pressure_origin is Origin.MODEL
    return f"{'AB'[side]}: {view.origin}{' code, pressure computed' * computed}"
