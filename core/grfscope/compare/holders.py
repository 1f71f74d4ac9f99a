"""Who holds more registers at the peak than before."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from grfscope.queries.pressure_by_source import SourceGroup, group_by_source
from grfscope.support.source_files import shared_ending
from grfscope.target.types import File
from grfscope.views.locations import Location, Sources, names_of_namesakes
from grfscope.views.stage import StageView, Value
from grfscope.views.variables import SourceVariable

_NOTICEABLE = 0.2  # Registers. A scalar or two is noise.


class SourceGrowth(Struct, frozen=True):
    place: str
    """A source line. Without source lines, what the values are, such as `addresses`."""
    text: str
    a: float
    b: float
    """Registers, each at its own side's peak."""
    variable: str | None = None
    """A source variable's name. The place is then that of its declaration."""


def growth_by_source(a: StageView, b: StageView) -> list[SourceGrowth]:
    """Return those that changed, the greatest growth first."""
    old, new = live_at_peak(a), live_at_peak(b)
    rows = []
    if all(any(value.parts for value in values) for values in (old, new)):
        rows = _by_variable(old, new)
        old, new = ([value for value in values if not value.parts] for values in (old, new))
    if rows or all(any(value.location for value in values) for values in (old, new)):
        rows += _by_line(group_by_source(old, _follower(a.sources, b.sources)), new, a, b)
    else:
        held = _by_description(old), _by_description(new)
        rows = [SourceGrowth(each, "", held[0][each], held[1][each]) for each in held[0] | held[1]]
    changed = [row for row in rows if abs(row.b - row.a) > _NOTICEABLE]
    return sorted(changed, key=lambda row: (row.a - row.b, row.place))


def live_at_peak(view: StageView) -> list[Value]:
    ranges = (live for live in view.ranges if live.covers(view.peak_position))
    return [live.value for live in ranges if live.value.file is File.GRF]


def _by_variable(old: list[Value], new: list[Value]) -> list[SourceGrowth]:
    """A variable goes by its name and function, since an edit moves it and changes its size."""
    registers: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    declarations: dict[tuple[str, str], dict[int, SourceVariable]] = defaultdict(dict)
    for side, values in enumerate((old, new)):
        for value in values:
            if value.variable:
                variable = value.variable.variable
                registers[variable.name, variable.function][side] += value.registers
                declarations[variable.name, variable.function][side] = variable
    rows = []
    for key, sides in declarations.items():
        latest = sides[max(sides)]
        place = str(latest.location or latest.function) + " of A" * (1 not in sides)
        text = " → ".join(dict.fromkeys(each.declared for each in sides.values()))
        rows.append(SourceGrowth(place, text, registers[key][0], registers[key][1], latest.name))
    return rows


def _by_description(values: list[Value]) -> dict[str, float]:
    """Values that have no description, as in the vector compiler's IR, go by their size."""
    registers: dict[str, float] = defaultdict(float)
    for value in values:
        about = value.description
        registers[about.group if about.text else f"values of {value.size:,} B"] += value.registers
    return registers


def _by_line(
    old: list[SourceGroup], new: list[Value], a: StageView, b: StageView
) -> list[SourceGrowth]:
    sides = [{each.location: each for each in side} for side in (old, group_by_source(new))]
    rows = []
    for at, group in (sides[0] | sides[1]).items():
        before, after = (side[at].registers if at in side else 0.0 for side in sides)
        rows.append(SourceGrowth(*_describe(group, a, b), before, after))
    return rows


def _describe(group: SourceGroup, a: StageView, b: StageView) -> tuple[str, str]:
    if (location := group.location) is None:
        return group.place, "arguments, payload and the compiler's own values"
    is_gone = location.line < 0
    location = replace(location, line=abs(location.line))
    text = (a if is_gone else b).sources.text(location)
    return replace(group, location=location).place + " of A" * is_gone, " ".join(text.split())


def _follower(old: Sources, new: Sources) -> Callable[[Location], Location]:
    """Return what maps a line of A to its place in B. One that B lacks gets its own, negated."""
    names = names_of_namesakes(new.files)

    @cache
    def follow_file(path: str) -> tuple[str | None, dict[int, int]]:
        twin = _same_file(path, old, new)
        if twin is None or path not in old.files:
            return twin, {}
        return twin, _moved_lines(old.files[path].lines, new.files[twin].lines)

    def follow(location: Location) -> Location:
        twin, moved = follow_file(location.path)
        line = moved.get(location.line, location.line)
        is_gone = twin is None or line < 0
        if is_gone:
            return Location(location.path, -location.line, name=location.name)
        return Location(twin or "", line).named(names)

    return follow


def _same_file(path: str, old: Sources, new: Sources) -> str | None:
    """Two builds may be of two checkouts, or of a kernel's file that was saved under a new name."""

    twin = max(new.files, key=partial(shared_ending, path), default=None)
    if twin is not None and shared_ending(path, twin):
        return twin
    added = (each for each in new.files if not any(shared_ending(each, p) for p in old.files))
    return next(added, None) if path == next(iter(old.files), None) else None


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
