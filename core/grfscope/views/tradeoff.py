"""What a limit on registers costs in operations, for the kernels whose pass has such a limit."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from grfscope.options.settings import Options
from grfscope.views.runs import Progress, no_progress


@dataclass(frozen=True)
class Point:
    limit: int
    """Bytes."""
    registers: float
    """In use at the peak."""
    operations_saved: int
    shared: int
    skipped: int


@dataclass(frozen=True)
class TradeOff:
    option: str
    """The one that holds the limit."""
    points: tuple[Point, ...]
    """By rising limit, from the input's own peak to the limit at which nothing is given up."""
    current: Point


@runtime_checkable
class HasTradeOff(Protocol):
    def trade_off(self, options: Options, progress: Progress = no_progress) -> TradeOff | None:
        """Run the model under a range of limits. None if the files lack its input."""
