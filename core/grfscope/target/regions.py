"""Regions: which elements of a variable the lanes of an instruction touch."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple


class Region(NamedTuple):
    """`<vertical;width,horizontal>`: rows of `width` elements. Strides count elements."""

    vertical: int
    width: int
    horizontal: int

    def element(self, lane: int) -> int:
        row, column = divmod(lane, self.width)
        return row * self.vertical + column * self.horizontal


CONTIGUOUS = Region(1, 1, 0)


@cache
def parse_region(text: str) -> Region | None:
    """Read what stands between `<` and `>`. None for a region with an address per row (VxH)."""
    vertical, semicolon, rest = text.partition(";")
    width, comma, horizontal = (rest if semicolon else text).partition(",")
    if not semicolon:
        return None if comma else Region(int(text), 1, 0)
    if not vertical:
        return None
    if comma:
        return Region(int(vertical), max(int(width), 1), int(horizontal))
    # Three-source operands leave the width out: it follows from the two strides.
    down, across = int(vertical), int(rest)
    if across == 0:
        return Region(down, 1, 0)
    return Region(down, down // across, across) if down >= across else Region(across, 1, 0)


@cache
def footprint(region: Region, lanes: int, element_size: int) -> int:
    """Return the bytes that the lanes touch, as a bit set from the operand's first byte."""
    element = (1 << element_size) - 1
    touched = 0
    for lane in range(lanes):
        touched |= element << (region.element(lane) * element_size)
    return touched


def span(count: int) -> int:
    """Return the footprint of `count` consecutive bytes."""
    return (1 << count) - 1
