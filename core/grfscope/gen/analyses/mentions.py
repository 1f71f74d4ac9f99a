"""Every read and write of the variables of one register file, in flat arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import Booleans, Integers, booleans
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.references import References
from grfscope.gen.analyses.table import CONDITION, DESTINATION, CodeTable, joined, selected
from grfscope.gen.ir import Form, Kind
from grfscope.target.types import File


class Mentions(NamedTuple):
    """Accesses in program order, an instruction's reads before its writes."""

    node: Integers
    position: Integers
    block: Integers
    operand: Integers
    """Its row in the table."""
    is_write: Booleans
    is_whole: Booleans
    """Whether it is a write that kills the variable's earlier value."""

    def where(self, chosen: Booleans | Integers) -> Mentions:
        return selected(self, chosen)

    def followed_by(self, other: Mentions) -> Mentions:
        return joined(self, other)


def direct_mentions(table: CodeTable, references: References, flow: ControlFlow) -> Mentions:
    """List the operands that name a variable. An indirect one reads its address variable."""
    slots, nodes = table.operands.slot, references.node_of[table.operands.variable]
    counts = np.where(slots >= 0, ~table.has_form(Form.ADDRESS), references.file is File.FLAG)
    operand = ((nodes >= 0) & (counts | (slots == DESTINATION))).nonzero()[0]
    is_write = (slots == CONDITION) | ((slots == DESTINATION) & ~table.has_form(Form.INDIRECT))
    position, is_write = table.position[operand], is_write[operand]
    found = Mentions(
        nodes[operand], position, table.block[position], operand, is_write, is_write.copy()
    )
    found.is_whole[is_write] = _are_whole(found.where(is_write), table, references, flow)
    return found


def indirect_mentions(table: CodeTable, references: References) -> Mentions:
    """List what the indirect operands may touch. No such write is whole."""
    is_pointer = table.has_form(Form.INDIRECT) & (references.file is File.GRF)
    is_pointer &= references.node_of[table.operands.variable] < 0
    operand, rows = references.pointees(table, is_pointer.nonzero()[0])
    node, position = references.node_of[rows], table.position[operand]
    is_write = table.operands.slot[operand] == DESTINATION
    found = Mentions(node, position, table.block[position], operand, is_write, is_write & False)
    return found.where(node >= 0)


def covers_all_lanes(
    writes: Mentions, table: CodeTable, references: References, flow: ControlFlow
) -> Booleans:
    """Return whether the execution mask, as IGC sees it, lets each write replace its bytes."""
    lanes_are_on: Booleans = ~references.is_unmasked[writes.node]
    if table.program.machine.is_cm:
        lanes_are_on &= ~booleans(flow.divergent)[writes.block]
    lanes_are_on |= table.instructions.no_mask[writes.position]
    is_plain = _is_plain(table).take(writes.position)
    # IGC lets a merging move end the range of a coalesced fill. That is safe if no lane waits.
    is_merged = table.instructions.merges_lanes[writes.position]
    is_merged &= references.columns.is_kind(Kind.COALESCED)[writes.node]
    if is_merged.any():
        is_plain |= is_merged & ~booleans(flow.divergent)[writes.block]
    return lanes_are_on & is_plain


def _are_whole(
    writes: Mentions, table: CodeTable, references: References, flow: ControlFlow
) -> Booleans:
    """Return whether each write is a kill. IGC goes by lanes and type, so most loads are none."""
    variables, code, at = references.columns, table.instructions, writes.position
    dst, row = table.shapes_of(writes.operand), table.program.machine.grf_bytes
    size, bits, lanes = variables.size[writes.node], variables.bits[writes.node], code.lanes[at]
    size = np.where(size <= row, size, -(-size // row) * row)
    fills = (dst.type_size * lanes == size) & (dst.stride == 1)
    fills |= variables.is_kind(Kind.CALL_CLOBBER, Kind.RETURN_ADDRESS)[writes.node]
    fills = np.where(bits > 0, dst.length == bits, fills)
    fills &= (dst.start == 0) & ~table.has_opcode("smov")[at]
    is_condition = table.operands.slot[writes.operand] == CONDITION
    fills = np.where(is_condition, lanes == bits, fills) & ~code.is_predicated[at]
    # A comparison kills its flag even if a NoMask one writes that too.
    covers = covers_all_lanes(writes, table, references, flow)
    covers |= is_condition & references.is_unmasked[writes.node] & _is_plain(table)[at]
    whole: Booleans = table.is_kill[at] | (covers & fills)
    return whole


def _is_plain(table: CodeTable) -> Booleans:
    return table.has_opcode(*opcodes.KNOWN) & ~table.instructions.merges_lanes
