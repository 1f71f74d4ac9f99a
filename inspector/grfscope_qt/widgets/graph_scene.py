"""A stage's control-flow graph, laid out and ready to paint."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QRectF

from grfscope.queries.layout import Box, Layout, lay_out
from grfscope.target.types import File
from grfscope.views.stage import Loop
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.segments import Floats
from grfscope_qt.viewdata.stage_data import StageData


class GraphScene(Struct, frozen=True):
    stage_data: StageData
    nodes: list[list[int]]
    """The blocks in each box: one, or all those of a folded loop. The other lists go by box."""
    node_of: list[int]
    folded: dict[int, Loop]
    """The boxes that stand for a loop."""
    layout: Layout
    peaks: list[int]
    """The position of the highest pressure."""
    badges: list[Counter[MarkKind]]
    block_bounds: Floats
    edge_bounds: Floats
    loop_bounds: Floats

    def sample_share(self, node: int) -> float:
        return _sample_share(self.stage_data, self.nodes[node])


_cached_layout = lru_cache(maxsize=4)(lay_out)


def build_graph(data: StageData, em: float, headers: Collection[str] = ()) -> GraphScene:
    """The loops whose header blocks have these names become one box each."""
    view, pressure = data.view, data.pressure[File.GRF]
    closed = [loop for loop in view.loops if view.blocks[loop.header].name in headers]
    nodes, node_of, folded = _group(len(view.blocks), closed)
    badges: list[Counter[MarkKind]] = [Counter() for _ in nodes]
    for position, marks in data.marks.items():
        badges[node_of[view.lines[position].block]].update(mark.kind for mark in marks)
    successors = []
    for node, members in enumerate(nodes):
        targets = (node_of[each] for block in members for each in view.blocks[block].successors)
        successors.append(tuple(each for each in targets if each != node or node not in folded))
    more_rows = (
        bool(marks) + bool(_sample_share(data, members))
        for marks, members in zip(badges, nodes, strict=True)
    )
    layout = _cached_layout(
        tuple(successors),
        tuple((round(8.6 * em), round((2.4 + 1.2 * rows) * em)) for rows in more_rows),
        tuple(
            Loop(node_of[loop.header], frozenset(node_of[each] for each in loop.blocks), loop.depth)
            for loop in view.loops
        ),
    )
    highest = [
        block.start + int(pressure[block.start : block.end].argmax())
        if block.end > block.start
        else min(block.start, len(pressure) - 1)
        for block in view.blocks
    ]
    peaks = [max((highest[each] for each in node), key=pressure.__getitem__) for node in nodes]
    around = []
    for edge in layout.edges:
        xs, ys = zip(*edge.points, strict=True)
        around.append(Box(min(xs), min(ys), max(xs), max(ys)))
    bounds = _table(layout.blocks), _table(around), _table(layout.loops)
    return GraphScene(data, nodes, node_of, folded, layout, peaks, badges, *bounds)


def _sample_share(data: StageData, blocks: list[int]) -> float:
    return float(data.samples.block_shares[blocks].sum()) if data.samples else 0


def _group(
    blocks: int, closed: Sequence[Loop]
) -> tuple[list[list[int]], list[int], dict[int, Loop]]:
    """Group the blocks into boxes. A folded loop's box includes its inner loops."""
    inner_first = sorted(closed, key=lambda loop: -loop.depth)
    loop_of = {block: loop for loop in inner_first for block in loop.blocks}
    members: dict[Loop | int, list[int]] = {}
    for block in range(blocks):
        members.setdefault(loop_of.get(block, block), []).append(block)
    index = {key: node for node, key in enumerate(members)}
    node_of = [index[loop_of.get(block, block)] for block in range(blocks)]
    folded = {node: key for key, node in index.items() if isinstance(key, Loop)}
    return list(members.values()), node_of, folded


def _table(boxes: Sequence[Box]) -> Floats:
    return np.array([(b.left, b.top, b.right, b.bottom) for b in boxes], np.float64).reshape(-1, 4)


def touching(bounds: Floats, area: QRectF) -> list[int]:
    across = (bounds[:, 0] <= area.right()) & (bounds[:, 2] >= area.left())
    down = (bounds[:, 1] <= area.bottom()) & (bounds[:, 3] >= area.top())
    return [int(index) for index in np.flatnonzero(across & down)]
