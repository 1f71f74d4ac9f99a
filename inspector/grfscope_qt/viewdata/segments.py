"""Live ranges as arrays, for panes that paint thousands of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grfscope.views.stage import LiveRange

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.intp]


class Segments:
    """A stage's live ranges as arrays, with one entry per segment."""

    def __init__(self, ranges: Sequence[LiveRange]) -> None:
        self.ranges = ranges
        table = np.array(
            [(i, *segment) for i, live in enumerate(ranges) for segment in live.segments], np.intp
        ).reshape(-1, 3)
        self.owner: Ints = table[:, 0]
        """Indices into `ranges`."""
        self.start: Ints = table[:, 1]
        self.end: Ints = table[:, 2]

    def owners_at(self, position: int) -> Ints:
        return self.owner[(self.start <= position) & (position < self.end)]
