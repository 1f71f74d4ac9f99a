"""Loop-aware layered layout of a control-flow graph: graph and sizes in, geometry out.

The blocks come in program order, and the picture keeps that order from top to bottom. So no cycle
has to be found or broken, and irreducible graphs and subroutine returns need no special case.
Edges are orthogonal. They run in the channels between rows and in lanes beside the rows, never
through a block: forward lanes on the right, backward lanes on the left, one lane per target.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from itertools import groupby
from operator import itemgetter

import numpy as np
from msgspec import Struct, field

from grfscope.support.collector import collector_paused
from grfscope.support.grouping import grouped
from grfscope.views.stage import Loop

BLOCK_GAP = 16.0
LANE_GAP = 9.0
TRACK_GAP = 5.0
CHANNEL_MARGIN = 8.0
LOOP_MARGIN = 4.0

Point = tuple[float, float]


class Box(Struct, frozen=True):
    left: float
    top: float
    right: float
    bottom: float


class Edge(Struct, frozen=True):
    source: int
    target: int
    points: tuple[Point, ...]
    """From the bottom of the source to the top of the target."""

    @property
    def backward(self) -> bool:
        return self.target <= self.source


class Layout(Struct, frozen=True):
    blocks: tuple[Box, ...]
    edges: tuple[Edge, ...]
    loops: tuple[Box, ...]
    """A frame around each loop, in the order given."""
    bounds: Box


class _Tier(IntEnum):
    """The order of a channel's tracks, which keeps vertical stubs from lying on each other."""

    LEAVING = 0
    CROSSING = 1
    ENTERING = 2


class _Channel(Struct):
    """The gap above a row. Runs of one tier towards one target share a track."""

    runs: dict[tuple[_Tier, int, bool], tuple[float, float]] = field(default_factory=dict)
    tracks: dict[tuple[_Tier, int, bool], int] = field(default_factory=dict)

    def add(self, key: tuple[_Tier, int, bool], a: float, b: float) -> None:
        low, high = self.runs.get(key, (a, a))
        self.runs[key] = (min(low, a, b), max(high, a, b))

    def pack(self) -> float:
        """Give each run a track, and return the channel's height."""
        if len(self.runs) < 2:
            self.tracks = dict.fromkeys(self.runs, 0)
            return 2 * CHANNEL_MARGIN + TRACK_GAP
        count = 0
        in_order = sorted(self.runs, key=lambda key: (key[0], self.runs[key]))
        for _, tier in groupby(in_order, key=itemgetter(0)):
            ends: list[float] = []
            for key in tier:
                low, high = self.runs[key]
                track = next((i for i, end in enumerate(ends) if end < low), len(ends))
                ends[track : track + 1] = [high]
                self.tracks[key] = count + track
            count += len(ends)
        return 2 * CHANNEL_MARGIN + max(count, 1) * TRACK_GAP


@collector_paused()
def lay_out(
    successors: Sequence[Sequence[int]],
    sizes: Sequence[tuple[float, float]],
    loops: Sequence[Loop] = (),
) -> Layout:
    """Place blocks of the given widths and heights, and route their edges."""
    if not successors:
        return Layout((), (), (), Box(0, 0, 0, 0))
    edges = [(s, t) for s, targets in enumerate(successors) for t in dict.fromkeys(targets)]
    predecessors: list[list[int]] = [[] for _ in successors]
    for source, target in edges:
        if source < target:
            predecessors[target].append(source)
    rank = _ranks(predecessors, loops)
    rows: list[list[int]] = [[] for _ in range(max(rank) + 1)]
    for block, row in enumerate(rank):
        rows[row].append(block)
    widths = [width for width, _ in sizes]
    centre = _centres(rows, predecessors, widths)
    lanes = _lanes(edges, rank, rows, centre, widths)

    # An edge is a list of x coordinates, and of the track on which it moves from each to the next.
    channels = [_Channel() for _ in range(len(rows) + 1)]
    routes = []
    steps: list[tuple[int, tuple[_Tier, int, bool]]]
    leaving, crossing, entering = _Tier
    for source, target in edges:
        backward = target <= source
        if rank[target] == rank[source] + 1 and not backward:
            xs = [centre[source], centre[target]]
            steps = [(rank[target], (crossing, target, backward))]
        else:
            side = -0.3 if backward else 0.3
            xs = [
                centre[source] + side * widths[source],
                lanes[target, backward],
                centre[target] + side * widths[target],
            ]
            steps = [
                (rank[source] + 1, (leaving, target, backward)),
                (rank[target], (entering, target, backward)),
            ]
        for index, (channel, key) in enumerate(steps):
            if xs[index] != xs[index + 1]:
                channels[channel].add(key, xs[index], xs[index + 1])
        routes.append((xs, steps))

    channel_top, row_top, y = [], [], 0.0
    for gap, members in zip(channels, [*rows, []], strict=True):
        channel_top.append(y)
        y += gap.pack()
        row_top.append(y)
        y += max((sizes[block][1] for block in members), default=0.0)
    boxes = tuple(
        Box(x - width / 2, row_top[row], x + width / 2, row_top[row] + height)
        for x, row, (width, height) in zip(centre, rank, sizes, strict=True)
    )

    routed = []
    for (source, target), (xs, steps) in zip(edges, routes, strict=True):
        points = [(xs[0], boxes[source].bottom)]
        for index, (channel, key) in enumerate(steps):
            if xs[index] != xs[index + 1]:
                level = channel_top[channel] + CHANNEL_MARGIN
                level += channels[channel].tracks[key] * TRACK_GAP
                points += [(xs[index], level), (xs[index + 1], level)]
        routed.append(Edge(source, target, (*points, (xs[-1], boxes[target].top))))

    frames = tuple(_frame(loop, boxes, lanes) for loop in loops)
    across = [*lanes.values(), *(x for box in boxes + frames for x in (box.left, box.right))]
    return Layout(boxes, tuple(routed), frames, Box(min(across), 0.0, max(across), y))


def _ranks(predecessors: Sequence[Sequence[int]], loops: Sequence[Loop]) -> list[int]:
    """Put each block below its earlier predecessors, and below the loops that end before it."""
    ending = grouped((max(loop.blocks), loop) for loop in loops)
    rank: list[int] = []
    floor = lowest = -1
    for block, earlier in enumerate(predecessors):
        if not earlier:  # an entry, or where a subroutine returns to
            floor = lowest
        rank.append(max([floor, *(rank[source] for source in earlier)]) + 1)
        lowest = max(lowest, rank[block])
        for loop in ending.get(block, ()):
            floor = max(floor, *(rank[member] for member in loop.blocks))
    return rank


def _centres(
    rows: Sequence[Sequence[int]], predecessors: Sequence[Sequence[int]], widths: Sequence[float]
) -> list[float]:
    """Order each row by where its edges come from, and centre it on the spine."""
    centre = [0.0] * len(widths)

    def pull(block: int) -> float:
        sources = predecessors[block]
        return sum(centre[source] for source in sources) / len(sources) if sources else 0.0

    for row in (row for row in rows if len(row) > 1):
        x = -(sum(widths[block] for block in row) + BLOCK_GAP * (len(row) - 1)) / 2
        for block in sorted(row, key=pull):
            centre[block] = x + widths[block] / 2
            x += widths[block] + BLOCK_GAP
    return centre


def _lanes(
    edges: Sequence[tuple[int, int]],
    rank: Sequence[int],
    rows: Sequence[Sequence[int]],
    centre: Sequence[float],
    widths: Sequence[float],
) -> dict[tuple[int, bool], float]:
    """Return the x of the lane to each (target, backward). Short lanes lie innermost."""
    spans: dict[tuple[int, bool], tuple[int, int]] = {}
    for source, target in edges:
        backward = target <= source
        if backward or rank[target] != rank[source] + 1:
            ends = (rank[source] + 1, rank[target])
            first, last = spans.get((target, backward), (ends[0], ends[0]))
            spans[target, backward] = (min(first, *ends), max(last, *ends))
    half = [max(abs(centre[block]) + widths[block] / 2 for block in row) for row in rows]
    # Even slots are channels, and odd slots are rows.
    taken = np.zeros((2, 2 * len(rows) + 1))
    taken[:, 1::2] = half
    lanes = {}
    for key, (first, last) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        backward = key[1]
        beside = taken[int(backward), 2 * first : 2 * last + 1]
        x = float(beside.max()) + LANE_GAP
        beside[:] = x
        lanes[key] = -x if backward else x
    return lanes


def _frame(loop: Loop, boxes: Sequence[Box], lanes: dict[tuple[int, bool], float]) -> Box:
    members = [boxes[block] for block in loop.blocks]
    left = min(box.left for box in members)
    return Box(
        min(left, lanes.get((loop.header, True), left)) - LOOP_MARGIN,
        min(box.top for box in members) - LOOP_MARGIN,
        max(box.right for box in members) + LOOP_MARGIN,
        max(box.bottom for box in members) + LOOP_MARGIN,
    )
