"""Searching and jumping. Each function returns where to go, and moves nothing itself."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress

from grfscope.queries.values import find_values
from grfscope.support.errors import GrfscopeError
from grfscope.views.stage import Line, Value
from grfscope_qt.viewdata.marks import ALLOCATOR_KINDS, ARF_KINDS, MarkKind
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.short_code import shorten
from grfscope_qt.viewdata.stage_data import StageData

Jump = tuple[Selection, str]
"""The new selection, and a few words for the status bar."""


def to_peak(data: StageData, current: Selection) -> Jump:
    position = data.view.peak_position
    return current.at(data.view.lines[position]), f"The peak is at #{position}."


def to_mark(data: StageData, current: Selection, kinds: Sequence[MarkKind], step: int) -> Jump:
    kinds = [kind for kind in kinds if (kind in ALLOCATOR_KINDS) == data.allocates]
    found = {
        position: mark
        for position, marks in data.marks.items()
        for mark in reversed(marks)
        if mark.kind in kinds
    }
    if not found:
        named = (kind for kind in kinds if kind not in ARF_KINDS)
        return current, f"This stage has no {' or '.join(named)}."
    places = list(found)
    index = _next(places, current.position(data.view), step)
    mark = found[places[index]]
    note = f"{mark.kind.capitalize()} of {data.name_of(mark.value) or 'a value'}"
    line = data.view.lines[places[index]]
    return current.at(line, mark.value), f"{note}: {index + 1:,} of {len(places):,}"


def to_reference(data: StageData, current: Selection, step: int) -> Jump:
    if current.value not in data.view.range_of:
        return current, "Select a value of this stage first."
    live = data.view.range_of[current.value]
    places = sorted({*live.defs, *live.uses})
    if not places:
        return current, f"No instruction of this stage names {live.value.name}."
    index = _next(places, current.position(data.view), step)
    note = f"{live.value.name}: reference {index + 1:,} of {len(places):,}"
    return current.at(data.view.lines[places[index]]), note


def search(data: StageData, current: Selection, text: str, step: int = 1) -> Jump:
    """Find `#position`, a value or variable, or text in code, source lines and block names."""
    view, text = data.view, " ".join(text.split())
    if not text:
        return current, ""
    if text.startswith("#") and text[1:].isdecimal():
        if len(text) > 10 or int(text[1:]) >= len(view.lines):
            return current, f"The last position is #{len(view.lines) - 1}."
        return current.at(view.lines[int(text[1:])]), ""
    with suppress(GrfscopeError):
        return _to_value(data, current, find_values(data.run, text), step)
    places = _matches(data, text.lower())
    if not places:
        return current, f"Nothing matches “{text}”."
    index = _next(places, current.position(view), step)
    return current.at(view.lines[places[index]]), f"Match {index + 1:,} of {len(places):,}"


def _to_value(data: StageData, current: Selection, values: Sequence[Value], step: int) -> Jump:
    """Searching again goes to a variable's next value, or to a value's next reference."""
    ids = [each.id for each in values]
    if ids == [current.value]:
        return to_reference(data, current, step)
    index = (ids.index(current.value) + step) % len(ids) if current.value in ids else 0
    value = values[index]
    name = f"{value.variable} ({value.name})" if value.variable else value.name
    note = f"{name}: {value.standing or value.fate}"
    note += f", value {index + 1:,} of {len(ids):,}" * (len(ids) > 1)
    return current.of_value(value.id, data.view), note


def _matches(data: StageData, needle: str) -> list[int]:
    view = data.view

    def contains(text: str) -> bool:
        return needle in " ".join(text.lower().split())

    def is_match(line: Line) -> bool:
        if longest not in line.text.lower():
            return False
        return contains(line.text) or (":" in needle and contains(shorten(line.text)[0]))

    longest = max(re.findall(r"\w+", needle), key=len, default="")
    stated = {line.location for line in view.lines if line.location}
    sources = {at for at in stated if contains(view.sources.text(at)) or needle == str(at).lower()}
    places = {b.start for b in view.blocks if b.name.lower() == needle and b.end > b.start}
    previous = None
    for position, line in enumerate(view.lines):
        starts_source = line.location in sources and line.location != previous
        if starts_source or is_match(line):
            places.add(position)
        previous = line.location or previous
    return sorted(places)


def _next(places: Sequence[int], position: int | None, step: int) -> int:
    """Return the index of the place after or before `position`, wrapping around."""
    if position is None:
        return 0
    index = bisect_right(places, position) if step > 0 else bisect_left(places, position) - 1
    return index % len(places)
