"""Measured time: where a profiler found a kernel's threads, and how much of that spills cost."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

SAMPLES, SPILL_SAMPLES = "Stall samples", "Samples that spill code costs"
"""The names of the metrics. The second charges each wait for a fill to that fill."""


class StallSamples(Struct, frozen=True, eq=False):
    """One kernel's samples, which are known to fit its final code."""

    path: Path
    events: Mapping[int, Mapping[str, int]]
    """For the number of an instruction, labels not counted: its events by the profiler's column."""


class SampledTime(Struct, frozen=True):
    total: int
    at_spill_code: int
    waiting_for_fills: int
    by_column: Mapping[str, int]
    by_value: Mapping[int, float]
    """The cost of each spilled value, by id. Values that share a message share its cost."""

    @property
    def on_spill_code(self) -> int:
        return self.at_spill_code + self.waiting_for_fills
