"""Recognize the writes that one move, or the load of one constant, was split into."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant
from grfscope.vector.flow import Index
from grfscope.vector.ir import Instruction, Operand, is_undefined
from grfscope.vector.regions.access import RegionAccess, access_of, fitted, whole

_WRITES = (ops.WRITE, ops.WRITE_CONSTANT)


class MoveSequence(Struct, frozen=True):
    """Together, the writes copy the region `read` of `source` to the region `written`."""

    source: Operand
    read: RegionAccess
    written: RegionAccess
    writes: tuple[Instruction, ...]

    @property
    def old(self) -> Operand:
        return self.writes[0].operands[0]

    def is_only_use_of_source(self, index: Index) -> bool:
        source = self.source
        return isinstance(source, Constant) or len(index.uses[source]) == len(self.writes)


def sequence_of(member: Instruction, index: Index) -> MoveSequence | None:
    """Return the longest sequence that holds this write, or the write of this read."""
    users = index.users(member)
    if member.op == ops.READ and len(users) == 1 and users[0][1] == 1:
        member = users[0][0]
    source = _source(member, index)
    if source is None:
        return None
    chain = [member]
    while (before := index.made_by(chain[-1].operands[0], *_WRITES)) and _follows(before, index):
        if _source(before, index) != source:
            break
        chain.append(before)
    chain.reverse()
    while (after := _follows(chain[-1], index)) and _source(after, index) == source:
        chain.append(after)
    while member in chain and (found := _longest(chain, index)):
        if member in found.writes:
            return found
        del chain[: len(found.writes)]
    return None


def _follows(write: Instruction, index: Index) -> Instruction | None:
    users = index.users(write)
    return users[0][0] if len(users) == 1 and users[0][1] == 0 else None


def _source(write: Instruction, index: Index) -> Operand | str | None:
    """Return the vector that an unpredicated write copies from, or a mark for any constant."""
    access = access_of(write) if write.op in _WRITES else None
    if access is None or access.mask is not None or access.is_multi:
        return None
    new = write.operands[1]
    if isinstance(new, Constant):
        return None if new.lanes is None else "constant"
    read = index.made_by(new, ops.READ)
    region = read and access_of(read)
    return read.operands[0] if read and region and not region.is_multi else None


def _longest(chain: list[Instruction], index: Index) -> MoveSequence | None:
    values = [write.operands[1] for write in chain]
    reads = [read for value in values if (read := index.made_by(value, ops.READ))]
    if not reads and not is_undefined(chain[0].operands[0]):
        return None
    for length in range(len(chain), 0, -1):
        written = _joined(chain[:length])
        if written and reads and (region := _joined(reads[:length])):
            return MoveSequence(reads[0].operands[0], region, written, tuple(chain[:length]))
        if written and not reads:
            parts = (each.lanes for each in values[:length] if isinstance(each, Constant))
            lanes = [lane for part in parts for lane in part or ()]
            total = constant(values[0].type.times(len(lanes)), lanes)
            return MoveSequence(total, whole(total.type), written, tuple(chain[:length]))
    return None


def _joined(instructions: list[Instruction]) -> RegionAccess | None:
    parts = [access for each in instructions if (access := access_of(each))]
    if any(part.index != parts[0].index for part in parts):
        return None
    joined = fitted([each for part in parts for each in part.elements()], parts[0].element_bytes)
    return joined and replace(joined, index=parts[0].index)
