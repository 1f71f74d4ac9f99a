"""What a limit on registers costs in operations, for the kernels whose pass has such a limit."""

from __future__ import annotations

from msgspec import Struct


class Point(Struct, frozen=True):
    limit: int
    """Bytes."""
    registers: float
    """In use at the peak."""
    operations_saved: int
    shared: int
    skipped: int


class TradeOff(Struct, frozen=True):
    option: str
    """The one that holds the limit."""
    points: tuple[Point, ...]
    """By rising limit, from the input's own peak to the limit at which nothing is given up."""
    current: Point
