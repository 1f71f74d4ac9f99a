"""Who holds the registers: the live GRF values, grouped by the source line that defines them."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

import numpy as np

from grfscope.queries.pressure_by_source import SourceGroup, group_by_source
from grfscope.target.types import File
from grfscope.views.locations import Charge, Location
from grfscope.views.stage import StageView
from grfscope_qt.viewdata.segments import Floats, Segments

MOST_LAYERS = 7
OTHERS = Location("", -1)
"""Stands for the lines beyond the largest ones, of which a huge kernel has hundreds."""


class LiveBySource:
    def __init__(
        self, view: StageView, segments: Segments, charge: Charge = Charge.OWN_LINE
    ) -> None:
        self.charge = charge
        self._view, self._segments = view, segments
        values = [live.value for live in view.ranges]
        self._numbers: dict[Location | None, int] = {None: 0}
        places = (value.location and value.location.charged(charge) for value in values)
        numbers = [self._numbers.setdefault(each, len(self._numbers)) for each in places]
        self._line = np.array(numbers, np.intp)[segments.owner]
        weights = [value.registers if value.file is File.GRF else 0.0 for value in values]
        self._weight = np.array(weights, np.float64)[segments.owner]
        self._values = np.array(values, np.object_)[segments.owner]
        self._is_general = np.array([value.file is File.GRF for value in self._values], np.bool_)
        self.lines = self._leading_lines()
        """The lines that get a colour, and a layer in the stacked plot."""

    def at(self, position: int, most: int | None = None) -> list[SourceGroup]:
        """Group the values that are live after an instruction. OTHERS has those past `most`."""
        start, end = self._segments.start, self._segments.end
        live = np.flatnonzero((start <= position) & (position < end) & self._is_general)
        values = self._values[live[np.argsort(-self._weight[live], kind="stable")]].tolist()
        groups = group_by_source(values, lambda location: location.charged(self.charge))
        if most is None or len(groups) <= most + 1:
            return groups
        rest = [value for group in groups[most:] for value in group.values]
        return [*groups[:most], SourceGroup(OTHERS, rest, sum(each.registers for each in rest))]

    def rank(self, line: Location | None) -> int | None:
        return self.lines.index(line) if line in self.lines else None

    @cached_property
    def stack(self) -> Floats:
        """Row `n` is what the first `n + 1` of `lines` hold at each position; the last, all."""
        layer = np.full(len(self._line), len(self.lines))
        for index, line in enumerate(self.lines):
            layer[self._line == self._numbers[line]] = index
        steps = np.zeros((len(self.lines) + 1, len(self._view.lines) + 1))
        np.add.at(steps, (layer, self._segments.start), self._weight)
        np.add.at(steps, (layer, self._segments.end), -self._weight)
        return steps.cumsum(axis=1)[:, :-1].cumsum(axis=0)

    def _leading_lines(self) -> list[Location]:
        """Rank the lines by what they hold at the peak plus what they hold on average."""
        start, end, peak = self._segments.start, self._segments.end, self._view.peak_position
        share = ((start <= peak) & (peak < end)) + (end - start) / len(self._view.lines)
        lines, group = np.unique(self._line, return_inverse=True)
        scores = np.bincount(group, self._weight * share, len(lines))
        order = np.argsort(-scores, kind="stable")
        places = list(self._numbers)
        leading = (places[lines[index]] for index in order if scores[index])
        return list(islice(filter(None, leading), MOST_LAYERS))
