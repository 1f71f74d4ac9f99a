"""A stage's values as arrays, to filter and sort without a pause."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from grfscope.target.types import File
from grfscope.views.runs import Run
from grfscope.views.stage import Fate
from grfscope.views.variables import SourceVariable
from grfscope_qt.viewdata.range_rows import RangeRows, row_name
from grfscope_qt.viewdata.segments import Ints, Segments

FILTERS = ALL, LIVE, EVICTED, ARF = (
    "All values",
    "Live at the cursor",
    "Spilled or remat",
    "Flags and addresses",
)
SHARED = "Shared expressions"
ORDERS = ("By fate", "By start", "By length", "By size")
_FATES = tuple(Fate)
_NAMED_SHARE = 0.98
"""The share of the names that the margin has room for: a few long ones should not widen it."""


def root_of(run: Run, value: int) -> int:
    """Return the input value that a temporary was split from, or the value itself."""
    while value in run.values and (parent := run.values[value].parent) is not None:
        value = parent
    return value


class ValueTable:
    """The arrays have one entry per live range."""

    def __init__(self, run: Run, segments: Segments) -> None:
        values = [live.value for live in segments.ranges]
        self.labels = np.array([str(value.standing or value.fate) for value in values], np.str_)
        self._length = np.bincount(segments.owner, segments.end - segments.start, len(values))
        longest_last = np.argsort(-self._length, kind="stable")[::-1].tolist()
        self.index_of = {root_of(run, values[index].id): index for index in longest_last}
        """A value that the stage no longer has is found by its longest-lived split temporary."""
        self.index_of |= {value.id: index for index, value in enumerate(values)}
        names = sorted(map(row_name, values), key=len)
        self.long_name = names[int(len(names) * _NAMED_SHARE)] if names else ""
        self._fate = np.array([_FATES.index(value.fate) for value in values], np.intp)
        self._is_general = np.array([value.file is File.GRF for value in values], np.bool_)
        self._size = np.array([value.size for value in values], np.float64)
        self._start = np.array([live.segments[0][0] for live in segments.ranges], np.intp)
        self._ranges, self._opening = segments.ranges, self.listed(ALL, ORDERS[0])
        self._opening_rows = RangeRows(self._ranges, self._opening, ())

    def rows(self, listed: Ints, unfolded: Collection[SourceVariable]) -> RangeRows:
        """Those that the pane opens with are ready, as a large kernel's take a while."""
        is_ready = not unfolded and np.array_equal(listed, self._opening)
        return self._opening_rows if is_ready else RangeRows(self._ranges, listed, unfolded)

    def listed(self, wanted: str, order: str) -> Ints:
        """Return the ranges that pass a filter. By fate, values in registers go last."""
        kept, shared = self._fate == _FATES.index(Fate.REGISTER), self.labels == "shared"
        by_fate = (-self._length * self._size * kept, ~shared, self._fate)
        keys = (by_fate, (), (-self._length,), (-self._size,))[ORDERS.index(order)]
        indices = np.lexsort((self._start, *keys))
        passes = {SHARED: shared, EVICTED: ~kept, ARF: ~self._is_general}.get(wanted)
        return np.asarray(indices if passes is None else indices[passes[indices]], np.intp)
