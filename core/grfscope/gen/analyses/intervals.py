"""Lexical intervals: from a variable's first mention to its last, stretched over loops.

Lanes that are switched off keep their values while other lanes run the code in between, so a
variable needs its bytes during its whole interval, not just where it is live.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.liveness import Liveness, as_array
from grfscope.gen.analyses.pieces import Piece, touched_pieces


@dataclass(frozen=True)
class Intervals:
    first: dict[int, int]
    last: dict[int, int]
    """The first and the last position of each node's interval."""
    calls: dict[int, int]
    """The calling block at each position that holds a call."""

    def overlap(self, a: int, b: int) -> bool:
        if a not in self.first or b not in self.first:
            return False
        return self.first[a] <= self.last[b] and self.first[b] <= self.last[a]


def compute_intervals(liveness: Liveness, pieces: dict[int, list[Piece]]) -> Intervals:
    flow, mentions = liveness.flow, liveness.mentions
    count = len(liveness.variables) + sum(map(len, pieces.values()))
    first, last = np.full(count, len(mentions.steps)), np.full(count, -1)
    np.minimum.at(first, mentions.node, mentions.position)
    np.maximum.at(last, mentions.node, mentions.position)

    def cover(nodes: list[int] | NDArray[np.intp], position: int) -> None:
        first[nodes] = np.minimum(first[nodes], position)
        last[nodes] = np.maximum(last[nodes], position)

    def include(live: int, position: int) -> None:
        cover(as_array(live), position)

    include(liveness.live_in[0], 0)
    for position, node, operand, _ in mentions.of(pieces):
        for piece in touched_pieces(pieces[node], operand):
            first[piece], last[piece] = min(first[piece], position), position
    indirect = mentions.steps if liveness.references.points_to.addressed else ()
    for position, step in enumerate(indirect):
        if step.may_read or step.may_write:
            cover([*step.may_read, *step.may_write], position)
    starts = [0, *accumulate(len(steps) for steps in liveness.steps)]
    if liveness.program.machine.rules.intervals_cover_live_blocks and not flow.calls:
        for at, (start, end) in enumerate(pairwise(starts)):
            if start < end:
                include(liveness.live_in[at], start)
                cover(liveness.leaving[at], end - 1)
    calls = {starts[at + 1] - 1: at for at in flow.calls}
    for position, at in calls.items():
        results = liveness.live_in[at + 1] & ~liveness.live_out[at]
        include(results, position)
    for loop in flow.loops:
        leaving = 0
        for exit_ in flow.exits(loop):
            is_passage = exit_ < loop.latch and len(flow.succs[exit_]) == 1
            leaving |= liveness.live_in[flow.succs[exit_][0] if is_passage else exit_]
        include(leaving, starts[loop.header])
        carried = liveness.live_in[loop.header] & liveness.live_out[loop.latch]
        include(carried, starts[loop.latch + 1] - 1)
    nodes = np.flatnonzero(last >= 0).tolist()
    firsts, lasts = (dict(zip(nodes, end[nodes].tolist(), strict=True)) for end in (first, last))
    return Intervals(firsts, lasts, calls)
