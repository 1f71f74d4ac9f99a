"""A stage's control-flow graph, laid out and ready to paint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from grfscope.layout import Box, Layout, lay_out
from grfscope.view import File, Loop
from grfscope_qt.marks import Kind
from grfscope_qt.segments import Floats
from grfscope_qt.shown import Shown


@dataclass(frozen=True)
class Graph:
    shown: Shown
    layout: Layout
    peaks: list[int]
    """The position of each block's highest pressure."""
    badges: list[Counter[Kind]]
    block_bounds: Floats
    edge_bounds: Floats
    loop_bounds: Floats


_cached_layout = lru_cache(maxsize=4)(lay_out)


def build_graph(shown: Shown, em: float) -> Graph:
    view, pressure = shown.view, shown.pressure[File.GRF]
    badges: list[Counter[Kind]] = [Counter() for _ in view.blocks]
    for position, marks in shown.marks.items():
        badges[view.lines[position].block].update(mark.kind for mark in marks)
    loops: tuple[Loop, ...] = tuple(view.loops)
    layout = _cached_layout(
        tuple(block.successors for block in view.blocks),
        tuple((round(8.6 * em), round((3.6 if marks else 2.4) * em)) for marks in badges),
        loops,
    )
    peaks = [
        block.start + int(pressure[block.start : block.end].argmax())
        if block.end > block.start
        else min(block.start, len(pressure) - 1)
        for block in view.blocks
    ]
    around = []
    for edge in layout.edges:
        xs, ys = zip(*edge.points, strict=True)
        around.append(Box(min(xs), min(ys), max(xs), max(ys)))
    return Graph(
        shown, layout, peaks, badges, _table(layout.blocks), _table(around), _table(layout.loops)
    )


def _table(boxes: Sequence[Box]) -> Floats:
    return np.array([(b.left, b.top, b.right, b.bottom) for b in boxes], np.float64).reshape(-1, 4)


def touching(bounds: Floats, area: QRectF) -> list[int]:
    across = (bounds[:, 0] <= area.right()) & (bounds[:, 2] >= area.left())
    down = (bounds[:, 1] <= area.bottom()) & (bounds[:, 3] >= area.top())
    return [int(index) for index in np.flatnonzero(across & down)]
