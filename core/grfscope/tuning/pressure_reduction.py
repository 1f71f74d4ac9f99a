"""Order groups of values by how much pressure shortening them removes, relative to the effort."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grfscope.target.types import File
from grfscope.views.stage import LOOP_WEIGHT, LiveRange, StageView

_MARGINS = (0, 4, 12, 28, 60)
"""Colouring needs more registers than the pressure, so the goal is lowered by these margins."""


def reduction_order(
    view: StageView, groups: Sequence[Sequence[LiveRange]], usable: int
) -> tuple[list[int], int]:
    """Return indices of groups, and how many of the first bring the pressure down to `usable`."""
    if not groups:
        return [], 0
    pressure = np.array(view.pressure[File.GRF], np.float64)
    weights = [LOOP_WEIGHT ** view.blocks[line.block].loop_depth for line in view.lines]
    segments = [
        (number, start, end, live.value.registers)
        for number, group in enumerate(groups)
        for live in group
        for start, end in live.segments
    ]
    # A value is still live just before each use, so a segment's last position gains nothing.
    owners, starts, ends = np.array(
        [(owner, start, end - 1) for owner, start, end, _ in segments]
    ).T
    sizes = np.array([size for *_, size in segments])
    mentions = ((at for live in group for at in (*live.defs, *live.uses)) for group in groups)
    merit = 1 / np.sqrt([1.0 + sum(weights[at] for at in each) for each in mentions])
    order: list[int] = []
    enough = 0
    for margin in _MARGINS:
        while True:
            excess = np.concatenate(([0.0], np.maximum(pressure - usable + margin, 0).cumsum()))
            scores = merit * np.bincount(
                owners, sizes * (excess[ends] - excess[starts]), len(groups)
            )
            best = int(scores.argmax())
            if scores[best] <= 0:
                break
            order.append(best)
            merit[best] = 0
            for live in groups[best]:
                for start, end in live.segments:
                    pressure[start : end - 1] -= live.value.registers
        enough = len(order) if margin == 0 else enough
    return order, enough
