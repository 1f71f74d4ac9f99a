"""Decide how legalization splits a bale into pieces."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.constants import undefined
from grfscope.vector.ir import Instruction, Local, Operand
from grfscope.vector.regions.access import INDEX_OPERAND, RegionAccess, whole
from grfscope.vector.regions.alignment import Residue
from grfscope.vector.regions.legal import Limit
from grfscope.vector.regions.pieces import MOST_LANES, Piece, Side, cut
from grfscope.vector.types import I16

_EXECUTION_SIZE = Limit(MOST_LANES, "execution-size", "an instruction has at most 32 lanes")
_DIVISIONS = frozenset({"sdiv", "udiv", "srem", "urem"})
_SPLITTABLE = ops.LANEWISE | ops.READS | {ops.CONSTANT}


class Plan(Struct, frozen=True):
    bale: Bale
    pieces: tuple[Piece, ...]
    sides: tuple[Side, ...]
    owners: tuple[Instruction | None, ...]
    """The read or write of each side."""
    vectors: tuple[Operand, ...]
    """What each side reads or writes."""
    least_lanes: int
    """The step in which a predicate can be split. 1 without a predicate."""

    @property
    def changes(self) -> bool:
        return len(self.pieces) > 1 or bool(self.pieces[0].gathered)

    def gathers(self, piece: Piece, read: Instruction) -> bool:
        return any(self.owners[at] is read for at in piece.gathered)


def plan_of(bale: Bale, baling: Baling, use_alignment: bool = True) -> Plan | None:
    """Return None for bales that cannot be split: messages, calls, copies and invalid regions."""
    head, main = bale.instruction, bale.main
    is_region = head.op in ops.READS or head.op in ops.WRITES
    if head.result is None or (is_region and baling.access(head) is None):
        return None
    if main and (main.instruction.op not in _SPLITTABLE or ops.is_copy(main.instruction)):
        return None
    lanes = (head.operands[1].type if head.op in ops.WRITES else head.type).count
    found: list[tuple[Side, Instruction | None, Operand]] = []
    predicates, widest, own = [], 0, _EXECUTION_SIZE

    def add(
        access: RegionAccess, is_source: bool, vector: Operand, owner: Instruction | None
    ) -> None:
        nonlocal widest
        if vector.type.is_predicate:
            predicates.append(access.offset)
            return
        widest = max(widest, access.element_bytes)
        known = Residue()
        if access.index and use_alignment:
            known = baling.alignment.residue(access.index)
        # Without its names, the shape is the same for many instructions, and is cut only once.
        index = access.index and undefined(I16.times(1) if access.is_multi else I16)
        shape = replace(access, index=index, mask=None) if access.index or access.mask else access
        found.append((Side(shape, is_source, vector.type.count, known, not owner), owner, vector))

    pending = [bale]
    while pending:
        member = pending.pop()
        each = member.instruction
        if region := baling.access(each):
            add(region, each.op in ops.READS, each.operands[0], each)
        else:
            own = min(own, _own_limit(each, baling))
        for at in lane_operands(each, lanes):
            if at in member.parts:
                pending.append(member.parts[at])
            elif isinstance(operand := each.operands[at], Local):
                add(whole(operand.type), True, operand, None)
    if head.op not in ops.WRITES:
        add(whole(head.type), False, head.result, None)
    if any(side.access.element_bytes not in (1, 2, 4, 8) for side, _, _ in found):
        return None
    sides = tuple(side for side, _, _ in found)
    return Plan(
        bale,
        cut(baling.target, lanes, sides, own, tuple(predicates)),
        sides,
        tuple(owner for _, owner, _ in found),
        tuple(vector for _, _, vector in found),
        (4 if widest == 8 else 8) if predicates else 1,
    )


def lane_operands(instruction: Instruction, lanes: int) -> list[int]:
    """Return the operands that have a value for each lane."""
    op = instruction.op
    return [
        at
        for at, operand in enumerate(instruction.operands)
        if op not in ops.READS
        and operand.type.is_vector
        and operand.type.count == lanes
        and not (op in ops.WRITES and at in (0, INDEX_OPERAND.get(op)))
    ]


def _own_limit(instruction: Instruction, baling: Baling) -> Limit:
    result, first = instruction.type, instruction.operands[0].type
    size = max(result.element_bytes, first.element_bytes, 1)
    lanes = 2 * baling.target.grf_bytes // size
    version = baling.target.platform.version
    if lanes > 16 and instruction.op in _DIVISIONS and version < 12.5:
        return Limit(16, "execution-size", "an integer division has at most 16 lanes")
    limits_mad = baling.target.rules.limits_mad_to_16_lanes
    if lanes > 16 and instruction.op in ops.MULTIPLY_ADDS and limits_mad:
        return Limit(16, "execution-size", "a multiply-add has at most 16 lanes")
    reason = f"an operand may span two registers, which hold {lanes} elements of {size} bytes"
    return Limit(max(lanes, 1), "two-registers", reason)
