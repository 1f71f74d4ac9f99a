"""The phrases and table cells of a comparison, for text, HTML and the window alike."""

from __future__ import annotations

from collections import Counter

from grfscope.compare.align import ListingAlignment
from grfscope.compare.holders import SourceGrowth
from grfscope.compare.pairs import Comparison, Figure, Pair, Trend
from grfscope.compare.sides import Side
from grfscope.queries.diff import Change
from grfscope.report.comparison.differences import ABSENT
from grfscope.report.private import array_text
from grfscope.report.wording import target
from grfscope.support.numbers import count, figure

PAIR_COLUMNS = (
    ("Kernel", "<"), ("Target", "<"), ("Trend", "<"), ("Spill B", ">"), ("Change", ">"),
    ("Fills in loops", ">"), ("Peak", ">"), ("Figures", "<"),
)  # fmt: skip
NO_CODE = "A side has figures and no code, so there is nothing to line up."


def signed(number: float | None) -> str:
    if number is None:
        return ABSENT
    return f"{'+' if number > 0 else '−' if number < 0 else ''}{figure(abs(number))}"


def known(number: float | None) -> str:
    return ABSENT if number is None else figure(number)


def arrow(a: str, b: str) -> str:
    return a if a == b else f"{a} → {b}"


def tally(comparison: Comparison) -> str:
    trends = Counter(pair.trend for pair in comparison.pairs)
    text = count(len(comparison.pairs), "pair") if trends else "No kernel is on both sides"
    if trends:
        text += ": " + ", ".join(f"{trends[each]:,} {each}" for each in Trend if trends[each])
    for name, sides in (("A", comparison.only_a), ("B", comparison.only_b)):
        text += f"; {len(sides):,} only in {name}" * bool(sides)
    return f"{text}."


def pair_cells(pair: Pair) -> list[str]:
    """One for each of `PAIR_COLUMNS`."""
    unit = " regs" * (pair.spill.name != "Spill bytes")
    return [
        pair.title,
        arrow(*(_target(side) for side in pair.sides)),
        pair.trend.value,
        _course(pair.spill) + unit,
        signed(pair.spill.change) + unit,
        _course(pair.loop_fills),
        _course(pair.peak) + " B" * (pair.peak.name == "Peak bytes"),
        arrow(pair.a.origin, pair.b.origin),
    ]


def figure_cells(each: Figure) -> list[str]:
    return [each.name, known(each.a), known(each.b), signed(each.change)]


def growth_cells(each: SourceGrowth) -> list[str]:
    figures = [figure(each.a), figure(each.b), signed(each.b - each.a)]
    if each.variable:
        return [each.text, *figures, f"declared at {each.place}"]
    return [each.place, *figures, each.text]


def lone_cells(side: Side) -> list[str]:
    """Name, target, spill and file of a kernel that the other build lacks."""
    size, registers = side.outcome.spill_bytes, side.spill_registers
    spill = f"spills {count(registers, 'register')}" if registers else "spills unknown"
    spill = spill if size is None else f"spills {size:,} B" if size else "no spills"
    spill = "does not fit" if side.outcome.failure else spill
    return [side.label, _target(side), spill, str(side.kernel.facts.path)]


def verdict(pair: Pair) -> str:
    """Sum a pair up in one sentence."""
    failing = [name for name, side in zip("AB", pair.sides, strict=True) if side.outcome.failure]
    parts = [f"{name} does not fit" for name in failing]
    weightiest = pair.private, pair.width, pair.costs[0], pair.threads, *pair.costs[1:]
    changed = [each for each in (*weightiest, pair.bank_conflicts, pair.peak) if each.change]
    parts += [
        f"{_in_a_sentence(each.name)} {_course(each)} ({signed(each.change)})"
        for each in changed[:3]
    ]
    if pair.trend is Trend.UNKNOWN:
        parts.append("a side does not tell what it spills")
    elif not parts:
        size = pair.b.outcome.spill_bytes
        unspilled = "neither spills" if size == 0 else "no figure changed"
        parts.append(f"both spill {size:,} B" if size else unspilled)
    return f"{pair.trend.title()}: {', '.join(parts)}."


def caveats(pair: Pair) -> list[str]:
    a, b = pair.sides
    notes = _new_arrays(pair)
    if a.origin is not b.origin:
        notes.append(f"A is {a.origin} and B is {b.origin}: a change may be the model's error.")
    if a.is_allocated != b.is_allocated and a.is_read and b.is_read:
        lack = f"{'A' if a.is_allocated else 'B'} has only final code, so the peaks do not compare"
        is_alike = a.has_assembly and b.has_assembly
        notes.append(f"{lack}{'' if is_alike else ', and the listings have different syntaxes'}.")
    widths = [side.kernel.facts.simd for side in pair.sides]
    sizes = [size for side in pair.sides if (size := side.outcome.spill_bytes) is not None]
    if all(widths) and widths[0] != widths[1] and len(sizes) == len(widths) and any(sizes):
        lanes = (figure(size / width) for size, width in zip(sizes, widths, strict=True))
        notes.append(f"The SIMD widths differ. Per lane, the spill is {' → '.join(lanes)} B.")
    said = [_remarks(side) for side in pair.sides]
    for remark in dict.fromkeys([*said[0], *said[1]]):
        who = " and ".join(name for name, own in zip("AB", said, strict=True) if remark in own)
        notes.append(f"{who}: {remark}")
    return notes


def diff_tally(alignment: ListingAlignment) -> str:
    changes = (Change.ADDED, Change.REMOVED, Change.CHANGED, Change.SAME)
    return ", ".join(f"{alignment.count(change):,} {change}" for change in changes)


def _in_a_sentence(name: str) -> str:
    return name if name[:2].isupper() else name[0].lower() + name[1:]


def _new_arrays(pair: Pair) -> list[str]:
    if (pair.private.change or 0) <= 0:
        return []
    old = {each.name for each in pair.a.kernel.private_arrays() or ()}
    new = (each for each in pair.b.kernel.private_arrays() or () if each.name not in old)
    return [f"B newly keeps {array_text(each)} in memory." for each in new if each.name]


def _remarks(side: Side) -> list[str]:
    outcome, facts = side.outcome, side.kernel.facts
    remarks = ["This attempt did not ship."] * (facts.shipped is False)
    remarks += [f"Allocation failed: {outcome.failure}"] * bool(outcome.failure)
    if outcome.check:
        remarks += [*outcome.check.failure_notes(1), *outcome.check.unchecked_notes()]
    return [*remarks, *outcome.notes, *facts.assumed]


def _target(side: Side) -> str:
    facts = side.kernel.facts
    budget = facts.budget(side.origin, side.outcome)
    unusual = budget not in (0, 128)
    return f"{target(facts)}{f' {budget} GRF' * unusual}".strip() or ABSENT


def _course(each: Figure) -> str:
    return arrow(known(each.a), known(each.b)) if each.comparable else ABSENT
