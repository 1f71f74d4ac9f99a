"""Line up the code of two builds, whatever their registers, variables and labels are called."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from grfscope.queries.diff import Change, Row
from grfscope.support.patterns import regex
from grfscope.target.types import File
from grfscope.views.stage import Line, Role, StageView

_NAME = regex(r"[%@$\w.]+")
_REGISTER = regex(r"\b(?:r|f|a|s|acc)\d+(?:\.\d+)?\b")
_SCHEDULING = regex(r"\b(?:No)?Compact(?:ed)?\b,?|\$\d+(?:\.(?:src|dst))?,?|\b[A-Z]@\d,?|@\d,?")
# Compiler versions print these differently: the unit of a send, and zero.
_SPELLING = regex(r"(?<=send)\.\w+|(?<=sends)\.\w+|\b0x(?=0\b)|\|M0\b|\{\s*\}")
_OPCODE = regex(r"(?:\([^)]*\) ?|_ = )*([A-Za-z][\w.]*)")
_MOST_CELLS = 400_000_000
"""Indel keeps a bit for each pair of lines. Longer listings are cut where they agree."""
_LANDMARK = 12
_LETTERS = 0x110000


class ListingAlignment(Struct, frozen=True):
    views: tuple[StageView, StageView]
    rows: list[Row]
    moved: int
    """The lines that both sides have, but out of order."""

    def count(self, change: Change) -> int:
        return sum(row.change is change for row in self.rows)

    def pressure(self, side: int) -> NDArray[np.float64]:
        """Return a side's GRF pressure at each row. Where it has no line, it stays level."""
        figures = np.asarray(self.views[side].pressure[File.GRF], np.float64)
        places = [(row.before, row.after)[side] for row in self.rows]
        present = np.array([place is not None for place in places], np.bool_)
        if not present.any():
            return np.zeros(len(places))
        # A row stands for the markers after its line too, so that no peak is lost.
        peaks = np.maximum.reduceat(figures, [place for place in places if place is not None])
        return np.asarray(peaks[(present.cumsum() - 1).clip(min=0)], np.float64)


def align(a: StageView, b: StageView) -> ListingAlignment:
    """Lines that differ only in names are the same. Others with one opcode count as changed."""
    old, new = masked(a), masked(b)
    rows: list[Row] = []
    for gone, come, equal in _runs(old, new):
        if equal:
            rows += [Row(Change.SAME, i, j) for i, j in zip(gone, come, strict=True)]
        else:
            rows += _unequal({i: opcode(old[i]) for i in gone}, {j: opcode(new[j]) for j in come})
    shared = (Counter(old.values()) & Counter(new.values())).total()
    return ListingAlignment((a, b), rows, shared - sum(row.change is Change.SAME for row in rows))


def masked(view: StageView) -> dict[int, str]:
    """Return the lines by position, without names, comments and scheduling hints."""
    labels = {line.text.strip().rstrip(":") for line in view.lines if line.role is Role.LABEL}
    return {
        position: _mask(line, labels)
        for position, line in enumerate(view.lines)
        if line.role is not Role.MARKER
    }


def opcode(mask: str) -> str:
    """A statement of oneDNN's has none, and goes by what it writes."""
    found = _OPCODE.match(mask)
    return found[1] if found else mask.partition(" = ")[0]


def _mask(line: Line, labels: Collection[str]) -> str:
    if line.role is Role.LABEL:
        return ":"
    text = line.text.partition("//")[0]
    done = len(line.text)
    for mention in sorted(line.mentions, key=lambda each: -each.start):
        # A mention that holds another is of an expression, and starts with no name of a value.
        if mention.end <= done and (name := _NAME.match(text, mention.start, mention.end)):
            text, done = f"{text[: name.start()]}_{text[name.end() :]}", mention.start
    text = _SPELLING.sub("", _SCHEDULING.sub("", _REGISTER.sub("_", text)).replace(",}", "}"))
    return " ".join(":" if word.rstrip(",") in labels else word for word in text.split())


def _unequal(old: dict[int, str], new: dict[int, str]) -> Iterator[Row]:
    for gone, come, equal in _runs(old, new):
        if equal:
            yield from (Row(Change.CHANGED, i, j) for i, j in zip(gone, come, strict=True))
        else:
            yield from (Row(Change.REMOVED, i, None) for i in gone)
            yield from (Row(Change.ADDED, None, j) for j in come)


def _runs(old: dict[int, str], new: dict[int, str]) -> Iterator[tuple[list[int], list[int], bool]]:
    """Yield the positions on each side of a run of equal texts, or of the gap between two runs."""
    left, right = list(old), list(new)
    letters: dict[str, str] = {}
    a, b = (
        "".join(letters.setdefault(text, chr(len(letters) % _LETTERS)) for text in side.values())
        for side in (old, new)
    )
    x = y = 0
    for i, j, (part, other) in _pieces(a, b, 0, 0):
        for block in Indel.editops(part, other).as_matching_blocks():
            yield left[x : i + block.a], right[y : j + block.b], False
            x, y = i + block.a + block.size, j + block.b + block.size
            yield left[x - block.size : x], right[y - block.size : y], True


def _pieces(a: str, b: str, i: int, j: int) -> Iterator[tuple[int, int, tuple[str, str]]]:
    if len(a) * len(b) <= _MOST_CELLS:
        yield i, j, (a, b)
        return
    x, y = _cut(a, b)
    yield from _pieces(a[:x], b[:y], i, j)
    yield from _pieces(a[x:], b[y:], i + x, j + y)


def _cut(a: str, b: str) -> tuple[int, int]:
    """Prefer a run of lines near the middle that each side has once. Unrolled code has none."""
    middle = len(a) // 2
    repeated = []
    for x in range(middle, middle + len(a) // 4, len(a) // 256 + 1):
        landmark = a[x : x + _LANDMARK]
        if a.count(landmark) == b.count(landmark) == 1:
            return x, b.find(landmark)
        expected = x * len(b) // len(a)
        places = (b.find(landmark, expected), b.rfind(landmark, 0, expected + _LANDMARK))
        repeated += [(abs(y - expected), x, y) for y in places if y >= 0]
    return min(repeated)[1:] if repeated else (middle, len(b) // 2)
