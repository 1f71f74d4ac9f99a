"""The live GRF values in groups, of which the largest get a colour and a layer of the plot."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

import numpy as np

from grfscope.target.types import File
from grfscope.views.stage import StageView, Value
from grfscope_qt.viewdata.segments import Floats, Ints, Segments

MOST_LAYERS = 7
_Key = TypeVar("_Key", bound=Hashable)


class Layers(Generic[_Key]):
    """The arrays have one entry per segment. Values whose key is None get no layer."""

    def __init__(
        self, view: StageView, segments: Segments, key_of: Callable[[Value], _Key | None]
    ) -> None:
        self._view, self._segments = view, segments
        values = [live.value for live in view.ranges]
        self._numbers: dict[_Key | None, int] = {None: 0}
        numbers = [self._numbers.setdefault(key_of(each), len(self._numbers)) for each in values]
        self._group = np.array(numbers, np.intp)[segments.owner]
        weights = [value.registers if value.file is File.GRF else 0.0 for value in values]
        self._weight = np.array(weights, np.float64)[segments.owner]
        is_general = [value.file is File.GRF for value in values]
        self._is_general = np.array(is_general, np.bool_)[segments.owner]
        self.leading = self._leading()
        """The groups that get a colour, and a layer in the stacked plot."""

    def rank(self, key: _Key | None) -> int | None:
        return self.leading.index(key) if key is not None and key in self.leading else None

    @cached_property
    def stack(self) -> Floats:
        """Row `n` is what the first `n + 1` of `leading` hold at each position; the last, all."""
        layer = np.full(len(self._group), len(self.leading))
        for index, key in enumerate(self.leading):
            layer[self._group == self._numbers[key]] = index
        steps = np.zeros((len(self.leading) + 1, len(self._view.lines) + 1))
        np.add.at(steps, (layer, self._segments.start), self._weight)
        np.add.at(steps, (layer, self._segments.end), -self._weight)
        return steps.cumsum(axis=1)[:, :-1].cumsum(axis=0)

    def _live(self, position: int) -> Ints:
        """Return the segments that are live after an instruction, the largest first."""
        start, end = self._segments.start, self._segments.end
        live = np.flatnonzero((start <= position) & (position < end) & self._is_general)
        return np.asarray(live[np.argsort(-self._weight[live], kind="stable")], np.intp)

    def _leading(self) -> list[_Key]:
        """Rank the groups by what they hold at the peak plus what they hold on average."""
        start, end, peak = self._segments.start, self._segments.end, self._view.peak_position
        share = ((start <= peak) & (peak < end)) + (end - start) / len(self._view.lines)
        scores = np.bincount(self._group, self._weight * share, len(self._numbers))
        keys = list(self._numbers)
        ranked = (keys[index] for index in np.argsort(-scores, kind="stable") if scores[index])
        return list(islice((each for each in ranked if each is not None), MOST_LAYERS))
