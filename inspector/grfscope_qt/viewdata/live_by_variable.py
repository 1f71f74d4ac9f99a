"""Who holds the registers: the live GRF values, folded into source variables."""

from __future__ import annotations

import numpy as np

from grfscope.queries.variables import LiveVariable, StageVariables, VariableKey, variable_key
from grfscope.views.stage import StageView, Value
from grfscope_qt.viewdata.layers import Layers
from grfscope_qt.viewdata.segments import Segments


class LiveByVariable(Layers[VariableKey]):
    def __init__(self, view: StageView, segments: Segments) -> None:
        super().__init__(view, segments, lambda v: variable_key(v) if v.meaning else None)
        self._variables = StageVariables(view)

    def at(self, position: int, most: int) -> tuple[list[LiveVariable], list[Value]]:
        """Return about that many of the largest variables, and the values of all the others."""
        live = self._live(position)
        groups, owners = self._group[live], self._segments.owner[live]
        largest = np.argsort(-np.bincount(groups, self._weight[live]), kind="stable")[:most]
        is_listed = np.isin(groups, largest) | (len(np.unique(groups)) <= most + 1)
        ranges = self._view.ranges
        listed = self._variables.fold((ranges[at] for at in owners[is_listed].tolist()), position)
        return listed, [ranges[at].value for at in owners[~is_listed].tolist()]
