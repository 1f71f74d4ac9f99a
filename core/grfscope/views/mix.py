"""What the final code consists of, as a whole and loop by loop."""

from __future__ import annotations

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from grfscope.views.locations import Location

TRIPS = 10
"""How often each loop is taken to run, as in the compiler's `-perfmodel`."""


class Work(StrEnum):
    """What an instruction does."""

    ARITHMETIC = "arithmetic"
    MATRIX = "matrix"
    MATH = "math"
    MOVE = "move"
    BRANCH = "branch"
    WAIT = "wait"
    GLOBAL = "global memory"
    LOCAL = "local memory"
    PRIVATE = "private memory"
    IMAGE = "image"
    MESSAGE = "other message"
    SPILL = "spill"
    FILL = "fill"


class Mix(Struct, frozen=True):
    counts: Counter[Work]

    @property
    def instructions(self) -> int:
        return self.counts.total()

    @property
    def spill_share(self) -> float:
        return (self.counts[Work.SPILL] + self.counts[Work.FILL]) / max(self.instructions, 1)


class LoopMix(Struct, frozen=True):
    header: str
    instruction: int
    """The id of its first line in the final code."""
    location: Location | None
    depth: int
    mix: Mix
    """With its inner loops and the functions that it calls."""


class CodeMix(Struct, frozen=True):
    whole: Mix
    weighted: Mix
    """Each instruction counts `TRIPS` times as much for each loop around it."""
    loops: tuple[LoopMix, ...]
