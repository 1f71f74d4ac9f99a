"""Lexical intervals: from a variable's first mention to its last, stretched over loops.

Lanes that are switched off keep their values while other lanes run the code in between, so a
variable needs its bytes during its whole interval, not just where it is live.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.cfg import Function
from grfscope.gen.analyses.liveness import Liveness, as_array, members
from grfscope.gen.analyses.pieces import Piece, touched_pieces
from grfscope.target.types import File


class _Mention(NamedTuple):
    block: int
    position: int
    is_write: bool


@dataclass(frozen=True)
class Intervals:
    first: dict[int, int]
    last: dict[int, int]
    """The first and the last position of each node's interval."""
    calls: dict[int, int]
    """The calling block at each position that holds a call."""
    parts: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """For the nodes whose intervals have holes: the first and last position of each part."""

    def spans(self) -> Iterator[tuple[int, int, int]]:
        """Yield the first position, the node and the last position of each interval or part."""
        for node, first in self.first.items():
            for start, end in self.parts.get(node) or [(first, self.last[node])]:
                yield start, node, end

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
    has_holes = liveness.program.machine.rules.intervals_have_holes
    shared = _shared_by_functions(liveness) if has_holes and flow.calls else {}
    for function in flow.functions if has_holes else ():
        # A variable of one function has no interval in another, though it may be live there.
        own = _mentioned_in(liveness, function) if flow.calls else -1
        for at in function.blocks:
            if starts[at] < starts[at + 1]:
                include(liveness.live_in[at] & own, starts[at])
                include(liveness.live_out[at] & own, starts[at + 1] - 1)
    calls = {starts[at + 1] - 1: at for at in flow.calls}
    for position, at in calls.items():
        results = liveness.live_in[at + 1] & ~liveness.live_out[at]
        include(results, position)
    for loop in flow.loops:
        leaving = 0
        for exit_ in flow.exits(loop):
            is_passage = exit_ < loop.latch and len(flow.succs[exit_]) == 1
            leaving |= liveness.live_in[flow.succs[exit_][0] if is_passage else exit_]
        own = _mentioned_in(liveness, flow.function_of[loop.header]) if shared else -1
        include(leaving & own, starts[loop.header])
        carried = liveness.live_in[loop.header] & liveness.live_out[loop.latch]
        include(carried & own, starts[loop.latch + 1] - 1)
    nodes = np.flatnonzero(last >= 0).tolist()
    firsts, lasts = (dict(zip(nodes, end[nodes].tolist(), strict=True)) for end in (first, last))
    parts = {node: _parts(liveness, node, places, starts) for node, places in shared.items()}
    return Intervals(firsts, lasts, calls, parts)


def _mentioned_in(liveness: Liveness, function: Function) -> int:
    mentions = liveness.mentions
    nodes = np.unique(mentions.node[np.isin(mentions.block, function.blocks)])
    indirect = (
        node
        for at in (function.blocks if liveness.references.points_to.addressed else ())
        for step in liveness.steps[at]
        for node in (*step.may_read, *step.may_write)
    )
    return sum(1 << node for node in {*nodes.tolist(), *indirect})


def _shared_by_functions(liveness: Liveness) -> dict[int, list[_Mention]]:
    """Return the mentions of the general variables that pass between functions."""
    mentions, references = liveness.mentions, liveness.references
    seen = twice = 0
    for function in liveness.flow.functions if references.file is File.GRF else ():
        own = _mentioned_in(liveness, function)
        seen, twice = seen | own, twice | seen & own
    nodes = [
        n for n in members(twice) if liveness.variables[n] not in references.points_to.addressed
    ]
    found: dict[int, list[_Mention]] = defaultdict(list)
    for at in np.flatnonzero(np.isin(mentions.node, nodes)).tolist():
        found[mentions.node.item(at)].append(
            _Mention(
                mentions.block.item(at), mentions.position.item(at), mentions.is_write.item(at)
            )
        )
    return found


def _parts(
    liveness: Liveness, node: int, mentions: list[_Mention], starts: list[int]
) -> list[tuple[int, int]]:
    """Give a variable a part in each function that uses it, or else at each call that passes it.

    An argument that is set just before each call, and a result that is read just after, need their
    registers only there. Any other variable that a callee may see changed fills its functions.
    """
    flow, blocks = liveness.flow, liveness.program.blocks
    writes = {each.block for each in mentions if each.is_write}
    reads = {each.block for each in mentions if not each.is_write}

    def is_live(live: list[int], at: int) -> bool:
        return bool(live[at] >> node & 1)

    def after_call(at: int) -> int | None:
        at -= len(blocks[at - 1].instructions) <= 1 and at - 1 not in flow.calls
        return at - 1 if at - 1 in flow.calls else None

    def is_only_in(places: set[int], calls: list[int | None]) -> bool:
        callees = {None if at is None else flow.calls.get(at) for at in calls}
        return len(callees) == 1 and callees == {flow.function_of[at].entry for at in places}

    returns = {at: after_call(at) for at in reads}
    is_argument = is_only_in(reads, [*writes]) and not any(
        is_live(liveness.live_in, at) for at in writes
    )
    is_result = is_only_in(writes, [*returns.values()])
    is_regular = is_argument or is_result or writes <= {0}
    at_calls = writes if is_argument else reads if is_result else set()
    parts = []
    for function in dict.fromkeys(flow.function_of[each.block] for each in mentions):
        inside = [each for each in mentions if flow.function_of[each.block] is function]
        if inside[0].block in at_calls:
            for at in dict.fromkeys(each.block for each in inside):
                here = [each.position for each in inside if each.block == at]
                call = at if is_argument else returns[at]
                assert call is not None
                parts.append((min(*here, starts[call + 1] - 1), max(*here, starts[call + 1] - 1)))
            continue
        positions = [each.position for each in inside]
        for at in function.blocks:
            positions += [starts[at]] * (is_live(liveness.live_in, at) or not is_regular)
            positions += [starts[at + 1] - 1] * (is_live(liveness.live_out, at) or not is_regular)
        for loop in flow.loops:
            if loop.header in function.blocks and any(
                is_live(liveness.live_in, at) for at in flow.exits(loop)
            ):
                positions.append(starts[loop.header])
        parts.append((min(positions), max(positions)))
    return parts
