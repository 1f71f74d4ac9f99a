"""Who holds the registers: the live GRF values, grouped by the source line that defines them."""

from __future__ import annotations

from grfscope.queries.pressure_by_source import SourceGroup, group_by_source
from grfscope.views.locations import Charge, Location
from grfscope.views.stage import StageView
from grfscope_qt.viewdata.layers import Layers
from grfscope_qt.viewdata.segments import Segments

OTHERS = Location("", -1)
"""Stands for the lines beyond the largest ones, of which a huge kernel has hundreds."""


class LiveBySource(Layers[Location]):
    def __init__(
        self, view: StageView, segments: Segments, charge: Charge = Charge.OWN_LINE
    ) -> None:
        super().__init__(view, segments, lambda v: v.location and v.location.charged(charge))
        self.charge = charge

    def at(self, position: int, most: int | None = None) -> list[SourceGroup]:
        """Group the values that are live after an instruction. OTHERS has those past `most`."""
        owners = self._segments.owner[self._live(position)].tolist()
        values = [self._view.ranges[each].value for each in owners]
        groups = group_by_source(values, lambda location: location.charged(self.charge))
        if most is None or len(groups) <= most + 1:
            return groups
        rest = [value for group in groups[most:] for value in group.values]
        return [*groups[:most], SourceGroup(OTHERS, rest, sum(each.registers for each in rest))]
