"""Links from places in the source to the lines of one stage."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property

from grfscope.support.grouping import grouped
from grfscope.views.locations import Location
from grfscope.views.runs import Span
from grfscope.views.spans import Paragraph
from grfscope.views.stage import StageView

_Start = tuple[int, int]
"""A line of the source, and the position at which its code starts."""


class Places:
    def __init__(self, view: StageView) -> None:
        self._view = view

    def link(self, location: Location | None) -> Paragraph:
        """Link to the line's first instruction, or else to that of the nearest line after it."""
        if location is None:
            return ()
        # Two files can have the same name, and only then is the other one tried.
        own = self._by_path.get((location.file, location.path), [])
        nearest = _first_from(own, location.line) or _first_from(
            self._by_name.get(location.file, []), location.line
        )
        line = self._view.outlines[nearest[1]].id if nearest else None
        return (Span(str(location), instruction=line),)

    @cached_property
    def _by_path(self) -> Mapping[tuple[str, str], list[_Start]]:
        return grouped(((at.file, at.path), (at.line, position)) for at, position in self._starts)

    @cached_property
    def _by_name(self) -> Mapping[str, list[_Start]]:
        return grouped((at.file, (at.line, position)) for at, position in self._starts)

    @cached_property
    def _starts(self) -> list[tuple[Location, int]]:
        """The lines and calls that have code, in their order, and where that code starts."""
        firsts: dict[Location | None, int] = {}
        for position, location in enumerate(self._view.locations):
            firsts.setdefault(location, position)
        starts = (
            (at, position)
            for location, position in firsts.items()
            for at in ((location, *location.inlined_at) if location else ())
        )
        return sorted(starts, key=lambda each: (each[0].line, each[1]))


def _first_from(starts: Sequence[_Start], line: int) -> _Start | None:
    at = bisect_left(starts, (line, 0))
    return starts[at] if at < len(starts) else None
