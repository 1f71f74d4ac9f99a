"""Sets of instruction numbers."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

Span = tuple[int, int]
"""A half-open interval of instruction numbers."""


class Spans:
    """Sorted spans that neither overlap nor touch."""

    __slots__ = ("_ends", "_starts")

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for span in sorted(spans):
            self.add(*span)

    def __iter__(self) -> Iterator[Span]:
        return zip(self._starts, self._ends, strict=True)

    def __len__(self) -> int:
        return len(self._starts)

    def __contains__(self, number: int) -> bool:
        at = bisect_right(self._starts, number)
        return at > 0 and number < self._ends[at - 1]

    def add(self, start: int, end: int) -> None:
        if start < end:
            first, last = bisect_left(self._ends, start), bisect_right(self._starts, end)
            if first < last:
                start, end = min(start, self._starts[first]), max(end, self._ends[last - 1])
            self._starts[first:last], self._ends[first:last] = [start], [end]

    def within(self, start: int, end: int) -> Iterator[Span]:
        for at in range(bisect_right(self._ends, start), bisect_left(self._starts, end)):
            yield max(start, self._starts[at]), min(end, self._ends[at])

    def overlaps(self, other: Spans) -> Iterator[Span]:
        small, large = (self, other) if len(self) <= len(other) else (other, self)
        for span in small:
            yield from large.within(*span)

    def without(self, other: Spans) -> Iterator[Span]:
        for start, end in self:
            for gap_start, gap_end in [*other.within(start, end), (end, end)]:
                if start < gap_start:
                    yield start, gap_start
                start = gap_end

    def union(self, other: Spans) -> Spans:
        """Add the smaller of the two to the larger, and return that."""
        small, large = (self, other) if len(self) <= len(other) else (other, self)
        for span in small:
            large.add(*span)
        return large
