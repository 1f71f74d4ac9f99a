"""Order values by how much pressure shortening them removes, relative to the effort."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np

from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import LOOP_WEIGHT, StageView

_SAME_LINE_BONUS = 1.5
_MARGINS = (0, 4, 12, 28, 60)
"""Colouring needs more registers than the pressure, so the goal is lowered by these margins."""


def reduction_order(
    view: StageView, candidates: Collection[int], usable: int
) -> tuple[list[int], int]:
    """Return value ids, and how many of the first bring the pressure down to `usable`."""
    ranges = [live for live in view.ranges if live.value.id in candidates]
    if not ranges:
        return [], 0
    pressure = np.array(view.pressure[File.GRF], np.float64)
    weights = [LOOP_WEIGHT ** view.blocks[line.block].loop_depth for line in view.lines]
    # A value is still live just before each use, so a segment's last position gains nothing.
    owners, starts, ends = np.array(
        [(n, start, end - 1) for n, live in enumerate(ranges) for start, end in live.segments]
    ).T
    effort = np.sqrt([1.0 + sum(weights[at] for at in (*r.defs, *r.uses)) for r in ranges])
    merit = np.array([live.value.registers for live in ranges]) / effort
    numbers: dict[Location | None, int] = {None: 0}
    places = (live.value.location and live.value.location.own_line for live in ranges)
    lines = np.array([numbers.setdefault(each, len(numbers)) for each in places])
    favoured = np.zeros(len(ranges), np.bool_)
    order: list[int] = []
    enough = 0
    for margin in _MARGINS:
        while True:
            excess = np.concatenate(([0.0], np.maximum(pressure - usable + margin, 0).cumsum()))
            covered = np.bincount(owners, excess[ends] - excess[starts], len(ranges))
            scores = covered * merit * np.where(favoured, _SAME_LINE_BONUS, 1.0)
            best = int(scores.argmax())
            if scores[best] <= 0:
                break
            live = ranges[best]
            order.append(live.value.id)
            merit[best] = 0
            favoured |= (lines == lines[best]) & (lines > 0)
            for start, end in live.segments:
                pressure[start : end - 1] -= live.value.registers
        enough = len(order) if margin == 0 else enough
    return order, enough
