"""Lexical intervals: from a variable's first mention to its last, stretched over loops.

Lanes that are switched off keep their values while other lanes run the code in between, so a
variable needs its bytes during its whole interval, not just where it is live.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from operator import itemgetter

import numpy as np
from msgspec import Struct, field

from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    bit_set,
    integers,
    marked,
    members,
    stable_order,
)
from grfscope.gen.analyses.cfg import ControlFlow, Function
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pieces import Piece, piece_mentions
from grfscope.support.control_flow import strong_components
from grfscope.target.types import File


class _Mention(Struct, frozen=True):
    block: int
    position: int
    is_write: bool


class Intervals(Struct, frozen=True, eq=False):
    first: Integers
    last: Integers
    """The first and the last position of each node's interval. `last` is -1 if it has none."""
    calls: dict[int, int]
    """The calling block at each position that holds a call."""
    parts: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """For the nodes whose intervals have holes: the first and last position of each part."""

    def spans(self) -> tuple[Integers, Integers, Integers]:
        """Return the first position, the node and the last one of each interval or part, sorted."""
        nodes = ((self.last >= 0) & ~marked(self.parts.keys(), len(self.last))).nonzero()[0]
        parts = [(first, n, last) for n, found in self.parts.items() for first, last in found]
        whole = np.column_stack([self.first[nodes], nodes, self.last[nodes]])
        first, node, last = np.concatenate([whole, np.array(parts, np.int64).reshape(-1, 3)]).T
        order = np.lexsort((last, node, first)) if parts else stable_order(first)
        return first[order], node[order], last[order]

    def outlast(self, nodes: Integers, first: Integers, last: Integers) -> Booleans:
        """Return whether each node's interval has no holes, holds these positions, and goes on."""
        is_whole: Booleans = ~marked(self.parts.keys(), len(self.last))[nodes]
        return is_whole & (self.first[nodes] <= first) & (last < self.last[nodes])

    def overlap(self, node: int, others: Integers) -> Booleans:
        first, last = self.first.item(node), self.last.item(node)
        found: Booleans = (self.last[others] >= first) & (self.first[others] <= last)
        for at in found.nonzero()[0].tolist() if self.parts else ():
            pairs = product(self._parts_of(node), self._parts_of(others.item(at)))
            found[at] = any(one[0] <= other[1] and other[0] <= one[1] for one, other in pairs)
        return found

    def _parts_of(self, node: int) -> list[tuple[int, int]]:
        return self.parts.get(node) or [(self.first.item(node), self.last.item(node))]


def compute_intervals(liveness: Liveness, pieces: dict[int, list[Piece]]) -> Intervals:
    flow, table = liveness.flow, liveness.table
    count = len(liveness.variables) + sum(map(len, pieces.values()))
    first, last = np.full(count, len(table.code)), np.full(count, -1)
    mentions = liveness.mentions.followed_by(liveness.indirect)
    if flow.calls:  # A return address gets its edges at each call, and has no interval there.
        mentions = mentions.where(~table.has_opcode("call")[mentions.position])
    if pieces:
        of_pieces, touches = piece_mentions(liveness, pieces)
        mentions = mentions.followed_by(
            of_pieces.where(touches & ~table.is_kill[of_pieces.position])
        )
    np.minimum.at(first, mentions.node, mentions.position)
    np.maximum.at(last, mentions.node, mentions.position)
    starts = table.starts.tolist()
    has_holes = liveness.program.machine.rules.intervals_have_holes
    shared = _shared_by_functions(liveness) if has_holes and flow.calls else {}
    # A variable of one function has no interval in another, though it may be live there.
    own = {
        function: bit_set(_mentioned_in(liveness, function)[liveness.crossing])
        for function in (flow.functions if has_holes and flow.calls else ())
    }

    def stretch(sets: Iterable[tuple[int, int]]) -> None:
        live = sorted(sets, key=itemgetter(0))
        np.minimum.at(first, *_first_appearances(liveness, live))
        np.maximum.at(last, *_first_appearances(liveness, reversed(live)))

    stretch(_live_sets(liveness, starts, own))
    if liveness.program.machine.rules.intervals_follow_jumps_back:
        _follow_jumps_back(liveness, starts, first, last)
    stretch(_loop_sets(liveness, starts, own if shared else {}))
    calls = {starts[at + 1] - 1: at for at in flow.calls}
    parts = {node: _parts(liveness, node, places, starts) for node, places in shared.items()}
    for node, spans in parts.items():
        first[node], last[node] = min(spans)[0], max(end for _, end in spans)
    return Intervals(first, last, calls, parts)


def _live_sets(
    liveness: Liveness, starts: list[int], own: dict[Function, int]
) -> Iterator[tuple[int, int]]:
    """Yield positions, each with a set of live variables whose intervals must reach it."""
    flow, live_in, live_out = liveness.flow, liveness.live_in, liveness.live_out
    has_holes = liveness.program.machine.rules.intervals_have_holes
    yield 0, live_in[0]
    for function in flow.functions if has_holes else ():
        for at in function.blocks:
            if starts[at] < starts[at + 1]:
                yield starts[at], live_in[at] & own.get(function, -1)
                yield starts[at + 1] - 1, live_out[at] & own.get(function, -1)
    for at in flow.calls:
        yield starts[at + 1] - 1, live_in[at + 1] & ~live_out[at]


def _follow_jumps_back(
    liveness: Liveness, starts: list[int], first: Integers, last: Integers
) -> None:
    """Lanes that wait at a join keep their values while others jump back, outside any loop."""
    flow, blocks = liveness.flow, liveness.program.blocks
    closing = {(loop.latch, loop.header) for loop in flow.allocator_loops}
    if not (jumps := [edge for edge in flow.jumps_back if edge not in closing]):
        return
    joins = [
        starts[at]
        for at, block in enumerate(blocks)
        if any(each.opcode == "join" for each in block.instructions[:2])
    ]
    spans_join = np.searchsorted(joins, first) < np.searchsorted(joins, last, side="right")
    for source, target in reversed(jumps):
        jump = starts[source + 1] - 1
        holds = spans_join & (first <= jump) & (jump <= last)
        first[holds] = np.minimum(first[holds], starts[target])


def _loop_sets(
    liveness: Liveness, starts: list[int], own: dict[Function, int]
) -> Iterator[tuple[int, int]]:
    """Yield the ends of loops, each with the variables whose intervals must reach it."""
    flow, live_in, live_out = liveness.flow, liveness.live_in, liveness.live_out
    blocks = liveness.program.blocks
    # Where it knows no loops, IGC stretches what leaves each strong component to its first block.
    for component in () if flow.is_reducible else _components(flow):
        head = min(component)
        for exit_ in {succ for at in component for succ in blocks[at].succs}.difference(component):
            yield starts[head], live_in[exit_] & own.get(flow.function_of[head], -1)
    for loop in flow.allocator_loops:
        leaving = 0
        for exit_ in flow.exits(loop):
            is_passage = exit_ < loop.latch and len(flow.succs[exit_]) == 1
            leaving |= live_in[flow.succs[exit_][0] if is_passage else exit_]
        if liveness.program.machine.rules.calls_leave_loops:
            for at in flow.calls.keys() & loop.blocks:
                leaving |= live_in[flow.calls[at]]
        counted = own.get(flow.function_of[loop.header], -1)
        yield starts[loop.header], leaving & counted
        yield starts[loop.latch + 1] - 1, live_in[loop.header] & live_out[loop.latch] & counted


def _components(flow: ControlFlow) -> list[list[int]]:
    """Return the strong components as IGC finds them: its walk ends where a call returns."""
    return strong_components(
        [() if at - 1 in flow.calls else succs for at, succs in enumerate(flow.succs)]
    )


def _first_appearances(
    liveness: Liveness, live: Iterable[tuple[int, int]]
) -> tuple[Integers, Integers]:
    """Return each node of some sets, and the position of the first set that has it."""
    bits: list[int] = []
    positions: list[int] = []
    unseen = -1
    for position, variables in live:
        if fresh := variables & unseen:
            unseen ^= fresh
            bits += members(fresh)
            positions += [position] * (len(bits) - len(positions))
    return liveness.crossing[bits], integers(positions)


def _mentioned_in(liveness: Liveness, function: Function) -> Booleans:
    mentions = liveness.mentions.followed_by(liveness.indirect)
    is_inside = marked(function.blocks, len(liveness.live_out))[mentions.block]
    return marked(mentions.node[is_inside], len(liveness.variables))


def _shared_by_functions(liveness: Liveness) -> dict[int, list[_Mention]]:
    """Return the mentions of the general variables that pass between functions."""
    mentions, references = liveness.mentions, liveness.references
    users = np.zeros(len(liveness.variables), np.int64)
    for function in liveness.flow.functions if references.file is File.GRF else ():
        users += _mentioned_in(liveness, function)
    shared = mentions.where(((users > 1) & ~references.is_addressed)[mentions.node])
    columns = (shared.node, shared.block, shared.position, shared.is_write)
    found: dict[int, list[_Mention]] = defaultdict(list)
    for node, *mention in zip(*(each.tolist() for each in columns), strict=True):
        found[node].append(_Mention(*mention))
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

    is_live_in = partial(liveness.is_live_in, variable=liveness.variables[node])
    is_live_out = partial(liveness.is_live_out, variable=liveness.variables[node])

    def after_call(at: int) -> int | None:
        at -= len(blocks[at - 1].instructions) <= 1 and at - 1 not in flow.calls
        return at - 1 if at - 1 in flow.calls else None

    def is_only_in(places: set[int], calls: list[int | None]) -> bool:
        callees = {None if at is None else flow.calls.get(at) for at in calls}
        return len(callees) == 1 and callees == {flow.function_of[at].entry for at in places}

    returns = {at: after_call(at) for at in reads}
    is_argument = is_only_in(reads, [*writes]) and not any(is_live_in(at) for at in writes)
    callee = flow.calls.get(min(writes, default=-1))
    is_argument &= all(at in writes for at, called in flow.calls.items() if called == callee)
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
            positions += [starts[at]] * (is_live_in(at) or not is_regular)
            positions += [starts[at + 1] - 1] * (is_live_out(at) or not is_regular)
        for loop in flow.allocator_loops:
            if loop.header in function.blocks and any(is_live_in(at) for at in flow.exits(loop)):
                positions.append(starts[loop.header])
        parts.append((min(positions), max(positions)))
    return parts
