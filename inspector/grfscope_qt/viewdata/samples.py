"""A stage's stall samples by position, for the plot and the CFG."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from grfscope.views.samples import SAMPLES, SPILL_SAMPLES
from grfscope.views.stage import StageView
from grfscope_qt.viewdata.segments import Floats


class SampleCurves(Struct, frozen=True, eq=False):
    sampled: Floats
    spill_cost: Floats
    """What spills and fills cost, at the position of each."""
    block_shares: Floats
    """Each block's share of all samples."""


def sample_curves(view: StageView) -> SampleCurves | None:
    if SAMPLES not in view.metrics:
        return None

    def by_position(name: str) -> Floats:
        figures = view.metrics[name].figures if name in view.metrics else {}
        return np.array([figures.get(line.id, 0) for line in view.lines], np.float64)

    sampled = by_position(SAMPLES)
    by_block = np.bincount([line.block for line in view.lines], sampled, len(view.blocks))
    return SampleCurves(sampled, by_position(SPILL_SAMPLES), by_block / max(sampled.sum(), 1))
