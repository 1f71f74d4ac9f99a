"""Lexical intervals: from a variable's first mention to its last, stretched over loops.

Lanes that are switched off keep their values while other lanes run the code in between, so a
variable needs its bytes during its whole interval, not just where it is live.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import accumulate

from grfscope.gen import opcodes
from grfscope.gen.analyses.liveness import Liveness, members
from grfscope.gen.analyses.pieces import Piece, touched_pieces


@dataclass(frozen=True)
class Intervals:
    first: dict[int, int]
    last: dict[int, int]
    """Positions, by node."""
    calls: dict[int, int]
    """The calling block at each position that holds a call."""

    def overlap(self, a: int, b: int) -> bool:
        if a not in self.first or b not in self.first:
            return False
        return self.first[a] <= self.last[b] and self.first[b] <= self.last[a]


def compute_intervals(liveness: Liveness, pieces: dict[int, list[Piece]]) -> Intervals:
    first = dict.fromkeys(members(liveness.live_in[0]), 0)
    last = dict(first)
    calls = {}
    flow = liveness.flow
    position = -1
    for at, steps in enumerate(liveness.steps):
        for step in steps:
            position += 1
            opcode = step.instruction.opcode
            if opcode == "call" and at in flow.calls:
                calls[position] = at
            if opcode != opcodes.KILL:
                nodes = [*step.may_read, *step.may_write]
                for node, operand in (*(write[:2] for write in step.writes), *step.reads):
                    nodes.append(node)
                    if node in pieces:
                        nodes += touched_pieces(pieces[node], operand)
                for node in nodes:
                    first.setdefault(node, position)
                    last[node] = position

    def include(live: int, position: int) -> None:
        for node in members(live):
            first[node] = min(first.get(node, position), position)
            last[node] = max(last.get(node, position), position)

    for position, at in calls.items():
        include(
            liveness.live_in[at + 1] & ~liveness.live_out[at], position
        )  # The callee's results.
    starts = [0, *accumulate(len(steps) for steps in liveness.steps)]
    for loop in flow.loops:
        leaving = 0
        for exit_ in flow.exits(loop):
            is_passage = exit_ < loop.latch and len(flow.succs[exit_]) == 1
            leaving |= liveness.live_in[flow.succs[exit_][0] if is_passage else exit_]
        include(leaving, starts[loop.header])
        carried = liveness.live_in[loop.header] & liveness.live_out[loop.latch]
        include(carried, starts[loop.latch + 1] - 1)
    return Intervals(first, last, calls)
