"""Who holds more registers at the peak than before."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grfscope.queries.pressure_by_source import group_by_source
from grfscope.target.types import File
from grfscope.views.stage import StageView, Value

_NOTICEABLE = 0.2  # Registers. A scalar or two is noise.


@dataclass(frozen=True)
class SourceGrowth:
    place: str
    """A source line, or without source lines a size of value."""
    text: str
    a: float
    b: float
    """Registers, each at its own side's peak."""


def growth_by_source(a: StageView, b: StageView) -> list[SourceGrowth]:
    """Return those that changed, the greatest growth first."""
    old, new = live_at_peak(a), live_at_peak(b)
    if all(any(value.source_line for value in values) for values in (old, new)):
        moved = _moved_lines(a.source, b.source)

        def line_in_b(value: Value) -> int | None:
            line = value.source_line
            return moved.get(line, line) if line else None

        held = _sums(old, line_in_b), _sums(new, lambda value: value.source_line or None)
        rows = [
            SourceGrowth(*_describe(line, a, b), held[0][line], held[1][line])
            for line in held[0] | held[1]
        ]
    else:
        held = _sums(old, lambda value: value.size), _sums(new, lambda value: value.size)
        rows = [
            SourceGrowth(f"values of {size:,} B", "", held[0][size], held[1][size])
            for size in held[0] | held[1]
        ]
    changed = [row for row in rows if abs(row.b - row.a) > _NOTICEABLE]
    return sorted(changed, key=lambda row: (row.a - row.b, row.place))


def live_at_peak(view: StageView) -> list[Value]:
    ranges = (live for live in view.ranges if live.covers(view.peak_position))
    return [live.value for live in ranges if live.value.file is File.GRF]


def _sums(values: list[Value], key: Callable[[Value], int | None]) -> dict[int | None, float]:
    groups = group_by_source(values, key)
    return defaultdict(float, {each.source_line: each.registers for each in groups})


def _describe(line: int | None, a: StageView, b: StageView) -> tuple[str, str]:
    if line is None:
        return "no source line", "arguments, payload and the compiler's own values"
    view, number = (b, line) if line > 0 else (a, -line)
    place = f"{view.source_name}:{number}" if view.source_name else f"line {number}"
    return place + " of A" * (line < 0), " ".join(view.source.get(number, "").split())


def _moved_lines(old: Mapping[int, str], new: Mapping[int, str]) -> dict[int, int]:
    """Follow each line of A to its number in B. One that B lacks gets its own, negated.

    A line goes by its text. An edited one moves with the line above it.
    """
    places: dict[str, list[int]] = defaultdict(list)
    for number, text in new.items():
        places["".join(text.split())].append(number)
    moved: dict[int, int] = {}
    guessed: dict[int, int] = {}
    shift = 0
    for number in sorted(old):
        expected = number + shift
        if candidates := places.get("".join(old[number].split())):
            moved[number] = min(candidates, key=lambda place: abs(place - expected))
            # A brace or a blank line is no evidence of where its neighbours went.
            shift = moved[number] - number if len(candidates) == 1 else shift
        else:
            guessed[number] = expected
    taken = set(moved.values())
    return moved | {n: -n if at in taken or at < 1 else at for n, at in guessed.items()}
