"""Put a `pseudo_kill` before each partial write that starts a live range.

A partial write keeps the rest of its variable, so without the marker the range would reach back to
the kernel's start.
"""

from __future__ import annotations

import numpy as np

from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    booleans,
    is_among,
    marked,
    stable_order,
    starts_group,
)
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.mentions import Mentions, covers_all_lanes, indirect_mentions
from grfscope.gen.analyses.references import References
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Kind, Program
from grfscope.target.regions import span


def with_kills(
    table: CodeTable, references: References, flow: ControlFlow, direct: Mentions, builder: Builder
) -> Program:
    """Return the table's own program if it needs no more kills."""
    starts = _Starts(table, references, flow, direct).find()
    if not len(starts.node):
        return table.program
    starts = starts.where(np.lexsort((-starts.position, starts.block)))
    offsets = starts.position - table.starts[starts.block]
    places = zip(starts.block.tolist(), offsets.tolist(), strict=True)
    pairs = zip(starts.node.tolist(), table.at(starts.position), strict=True)
    blocks = table.program.blocks
    code = {at: [*blocks[at].instructions] for at in set(starts.block.tolist())}
    for (at, offset), (node, writer) in zip(places, pairs, strict=True):
        code[at].insert(offset, builder.kill(references.variables[node], writer))
    return table.program.with_code([code.get(at, b.instructions) for at, b in enumerate(blocks)])


class _Starts:
    def __init__(
        self, table: CodeTable, references: References, flow: ControlFlow, direct: Mentions
    ) -> None:
        self._table, self._references, self._flow = table, references, flow
        self._direct, self._writes = direct, direct.where(direct.is_write)

    def find(self) -> Mentions:
        """Return the partial writes that start a range, and have no kill before them yet."""
        writes, references = self._writes, self._references
        partial = writes.where(~writes.is_whole)
        if not len(partial.node):
            return partial
        opens_block = self._is_first_in_block()
        is_first = opens_block[~writes.is_whole]
        is_transient = references.columns.is_kind(Kind.TRANSIENT)[partial.node]
        starts = is_first & (is_transient | references.is_local[partial.node])
        # A call reads its arguments implicitly, so one write must not kill another.
        is_argument = references.columns.is_kind(Kind.CALL_ARGUMENTS)[partial.node]
        is_open = ~starts & ~is_transient & (is_first | ~is_argument)
        if is_open.any():
            starts[is_open] = self._is_dead_before(partial.where(is_open))
        kills = writes.where(self._table.is_kill[writes.position])
        # IGC puts a kill between a whole preload and the write that follows, where it takes a place
        # in the clean-up's windows. Before the preload it does that too, and loses no value.
        is_preloaded = marked(partial.node[is_transient & ~is_first], len(references.variables))
        preloads = writes.where(opens_block & writes.is_whole & is_preloaded[writes.node])
        preloads = preloads.where(~self._table.is_kill[preloads.position])
        found = partial.where(starts).followed_by(preloads)
        return found.where(~is_among(self._after_kills(found), self._after_kills(kills)))

    def _is_first_in_block(self) -> Booleans:
        """Return, for each write, whether no earlier instruction of its block writes the same."""
        writes = self._writes
        order = stable_order(writes.node)
        firsts = writes.where(order[starts_group(writes.node[order], writes.block[order])])
        return is_among(self._key(writes, writes.position), self._key(firsts, firsts.position))

    def _key(self, mentions: Mentions, place: Integers) -> Integers:
        return place * len(self._references.variables) + mentions.node

    def _after_kills(self, mentions: Mentions) -> Integers:
        """Return a key that an instruction shares with the kills directly before it."""
        return self._key(mentions, self._table.ordinal[mentions.position] + mentions.block)

    def _is_dead_before(self, asked: Mentions) -> Booleans:
        """Walk backwards, keeping for each variable the bytes whose old value no longer matters."""
        table, variables = self._table, self._references.columns
        walk = self._walk(asked)
        touched = table.touched(walk.operand)
        is_pointer = self._references.node_of[table.operands.variable[walk.operand]] < 0
        touched[is_pointer] = -1
        touched[walk.is_write & ~self._replaces(walk)] = 0
        sizes = np.where(variables.bits > 0, variables.bits, variables.size).tolist()
        at_end = self._dead_at_block_ends(marked(asked.node, len(sizes)), sizes)
        is_new = starts_group(walk.node, walk.block)
        columns = (is_new, walk.node, walk.is_write, walk.is_whole, touched)
        dead = everything = 0
        is_dead = []
        for new, node, is_write, is_whole, bits in zip(*(c.tolist() for c in columns), strict=True):
            if new:
                dead, everything = at_end.get(node, 0), (1 << sizes[node]) - 1
            dead = everything if is_whole else dead | bits if is_write else dead & ~bits
            is_dead.append(dead == everything)
        # An instruction's reads come after its writes in this order, and count too.
        ends_instruction = np.roll(starts_group(walk.node, walk.position), -1)
        dead_before = walk.where(booleans(is_dead) & ends_instruction)
        return is_among(
            self._key(asked, asked.position), self._key(dead_before, dead_before.position)
        )

    def _walk(self, asked: Mentions) -> Mentions:
        """Return the accesses to the same variables in the same blocks: by variable, backwards."""
        indirect = indirect_mentions(self._table, self._references)
        found = self._direct.followed_by(indirect.where(~indirect.is_write))
        is_asked = marked(asked.node, len(self._references.variables))[found.node]
        found = found.where(is_asked & ~self._table.is_kill[found.position])
        found = found.where(is_among(self._key(found, found.block), self._key(asked, asked.block)))
        return found.where(np.lexsort((~found.is_write, -found.position, found.node)))

    def _replaces(self, writes: Mentions) -> Booleans:
        """Return whether each partial write replaces all the bytes that it touches."""
        table = self._table
        keeps_lanes = table.instructions.is_predicated & ~table.has_opcode("sel")
        keeps_lanes |= table.has_opcode("smov")
        covers = covers_all_lanes(writes, table, self._references, self._flow)
        return covers & ~keeps_lanes[writes.position]

    def _dead_at_block_ends(self, is_asked: Booleans, sizes: list[int]) -> dict[int, int]:
        """Return all bytes of a variable of one block, and the unwritten rows of others."""
        table, references, variables = self._table, self._references, self._references.columns
        row = table.program.machine.grf_bytes
        is_asked = is_asked & ~references.is_addressed
        is_large = is_asked & ~references.in_one_block & variables.is_movable
        is_large &= variables.size > row
        nodes = (is_large | (is_asked & references.in_one_block)).nonzero()[0].tolist()
        dead = {node: span(sizes[node]) for node in nodes}
        writes = self._writes
        writes = writes.where(is_large[writes.node] & ~table.is_kill[writes.position])
        dst = table.shapes_of(writes.operand)
        first, end = dst.start // row * row, -(-(dst.start + dst.length) // row)
        for node, low, high in zip(*(c.tolist() for c in (writes.node, first, end)), strict=True):
            dead[node] &= ~(span(high * row - low) << low)
        return dead
