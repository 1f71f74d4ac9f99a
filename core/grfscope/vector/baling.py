"""Bales: the instructions of the IR that make one machine instruction together.

A bale is a tree. Its head is the only member whose result takes a register; reads, source
modifiers and predicate parts become operands, and a write becomes the destination. An instruction
with several users is repeated in each bale that takes it.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from grfscope.target.vector import Target
from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant
from grfscope.vector.flow import index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand, number_of
from grfscope.vector.regions.access import INDEX_OPERAND, MASK_OPERAND, RegionAccess, access_of
from grfscope.vector.regions.alignment import Alignment

NEGATE, ABSOLUTE, INVERT, EXTEND = "negate", "absolute", "invert", "extend"
_ADDRESS_IMMEDIATE = range(-512, 512)


class Bale(Struct):
    instruction: Instruction
    parts: dict[int, Bale]
    """The instructions that are baled in, by the number of the operand that each provides."""

    def members(self) -> Iterator[Bale]:
        """Operands come before their users."""
        for part in self.parts.values():
            yield from part.members()
        yield self

    def inputs(self) -> Iterator[tuple[Instruction, int]]:
        """Yield the operands that come from outside."""
        for member in self.members():
            for at in range(len(member.instruction.operands)):
                if at not in member.parts:
                    yield member.instruction, at

    @property
    def main(self) -> Bale | None:
        """Return the member that computes. A bale that only moves a value has none."""
        return self.parts.get(1) if self.instruction.op in ops.WRITES else self


def modifier_of(instruction: Instruction) -> str | None:
    """Return the source modifier that can do the work of an instruction."""
    op, operands = instruction.op, instruction.operands
    if op in ("zext", "sext"):
        return None if operands[0].type.is_predicate else EXTEND
    if op in ("sub", "fsub") and isinstance(operands[0], Constant):
        negative_zero = 1 << instruction.type.bits - 1 if op == "fsub" else 0
        return NEGATE if operands[0].splat in (0, negative_zero) else None
    if op == "xor" and isinstance(operands[1], Constant) and operands[1].is_all_ones:
        return INVERT
    return NEGATE if op == "fneg" else ABSOLUTE if op in ops.ABSOLUTE else None


def modified_operand(instruction: Instruction) -> int:
    return int(instruction.op in ("sub", "fsub"))


class Baling:
    """`for_code` selects the bales of code generation, rather than those of legalization."""

    def __init__(self, function: Function, target: Target, for_code: bool) -> None:
        self.index = index_of(function)
        self.alignment = Alignment(self.index)
        self.target, self._for_code = target, for_code
        self._taken: dict[tuple[Instruction, int], Instruction | None] = {}
        self._accesses: dict[Instruction, RegionAccess | None] = {}
        self._has_cast: dict[Instruction, bool] = {}
        code = list(function.instructions())
        effects = (each.op not in ops.PURE and not each.is_debug for each in code)
        self._effects = dict(zip(code, accumulate(effects), strict=True))

    def bale(self, head: Instruction) -> Bale:
        parts = {
            at: self.bale(part)
            for at, operand in enumerate(head.operands)
            if isinstance(operand, Local) and (part := self.taken(head, at))
        }
        return Bale(head, parts)

    def is_head(self, instruction: Instruction) -> bool:
        users = self.index.users(instruction)
        return not instruction.is_debug and not (users and all(self.taken(*use) for use in users))

    def heads_of(self, instruction: Instruction) -> Iterator[Instruction]:
        """Yield the heads of the bales that contain an instruction."""
        if self.is_head(instruction):
            yield instruction
        for user, at in self.index.users(instruction):
            if self.taken(user, at):
                yield from self.heads_of(user)

    def cut(self, user: Instruction, at: int) -> None:
        self._taken[user, at] = None

    def taken(self, user: Instruction, at: int) -> Instruction | None:
        """Return the instruction that is baled in as this operand."""
        operand = user.operands[at]
        if isinstance(operand, Constant):
            return None
        if (user, at) not in self._taken:
            part = self.index.definitions.get(operand)
            self._taken[user, at] = part if part and self._takes(user, at, part) else None
        return self._taken[user, at]

    def access(self, instruction: Instruction) -> RegionAccess | None:
        """Return an instruction's region. A constant added to the index becomes its offset."""
        if instruction not in self._accesses:
            access = access_of(instruction)
            if access and access.index and (split := self.index_parts(access.index)):
                access = replace(access, index=split[0], offset=split[1])
            self._accesses[instruction] = access
        return self._accesses[instruction]

    def index_parts(self, index: Operand) -> tuple[Operand, int] | None:
        """Split a sum into a variable, and a constant that an operand can hold."""
        sum_ = self.index.made_by(index, "add", "sub", "or", ops.ADD_ADDRESS)
        offset = None if sum_ is None else number_of(sum_.operands[1])
        if sum_ is None or offset is None or sum_.operands[0].type != index.type:
            return None
        base = sum_.operands[0]
        if sum_.op == "or" and not 0 <= offset < 1 << self.alignment.zero_bits(base):
            return None
        offset *= -1 if sum_.op == "sub" else 1
        return (base, offset) if offset in _ADDRESS_IMMEDIATE and isinstance(base, Local) else None

    def fits_message(self, instruction: Instruction) -> bool:
        """Return whether a region is consecutive elements from the start of a register."""
        access = self.access(instruction)
        if access is None or access.index is not None or access.mask is not None:
            return False
        return access.is_contiguous and not access.offset % self.target.grf_bytes

    def _takes(self, user: Instruction, at: int, part: Instruction) -> bool:
        op = user.op
        if op in ops.READS or op in ops.WRITES:
            return self.access(user) is not None and self._region_takes(user, at, part)
        if op == ops.ADD_ADDRESS:
            return at == 0 and self._is_address_part(part)
        if part.type.is_predicate:
            return self._takes_predicate(user, at, part)
        if op in (ops.CONVERT, ops.TO_ADDRESS) or op in ops.CARRIES:
            return part.op == ops.READ and self._is_operand(part)
        if op in ops.LANEWISE:
            if part.op == ops.READ:
                return self._is_operand(part)
            if op == "genx.sat" and part.op != op and part.op in ops.LANEWISE:
                return len(self.index.users(part)) == 1
            return _allows(user, part)
        if part.op != ops.READ or not (ops.message_of(op) or op in ops.DPAS):
            return False
        if at == ops.merged_operand(user):
            return self._is_in_place(user, part)
        return self.fits_message(part) if part.type.is_vector else self._is_operand(part)

    def _region_takes(self, user: Instruction, at: int, part: Instruction) -> bool:
        if at == INDEX_OPERAND.get(user.op):
            return self._is_address_part(part) or self.index_parts(user.operands[at]) is not None
        if at == MASK_OPERAND:
            return self._is_predicate_part(part)
        if at != 1 or user.op in ops.READS:
            return False
        if user.op == ops.WRITE_PREDICATE:
            return part.op in ops.COMPARES or (part.op in ops.READS and bool(self.access(part)))
        return self.may_be_written(part, user, user.operands[MASK_OPERAND])

    def may_be_written(self, value: Instruction, write: Instruction, mask: Operand) -> bool:
        """Return whether an instruction can put its result straight into the region of a write."""
        index = self.index
        is_masked = not (isinstance(mask, Constant) and mask.is_all_ones)
        is_near = index.block_of[value] == index.block_of[write]
        is_shared = len(index.users(value)) > 1
        if is_shared and (not is_near or value.op == "select"):
            return False
        if value.op == ops.READ:
            return self.access(value) is not None
        if value.op in ops.LANEWISE:
            return not ops.is_copy(value) and not (is_masked and value.op == "select")
        if value.op == ops.CONSTANT:
            return not is_shared
        if not (ops.message_of(value.op) or value.op in ops.DPAS) or is_shared or not is_near:
            return False
        if self._effects[value] != self._effects[write] or not self.fits_message(write):
            return False
        merged = ops.merged_operand(value)
        return merged is None or self.taken(value, merged) is not None

    def _is_in_place(self, message: Instruction, read: Instruction) -> bool:
        """Return whether a message's result goes back to where its old value was read."""
        users = self.index.users(message)
        if len(users) != 1 or users[0][0].op != ops.WRITE or users[0][1] != 1:
            return False
        write = users[0][0]
        is_next = self._effects[message] == self._effects[write]
        is_same = write.operands[0] is read.operands[0] and self.access(write) == self.access(read)
        return is_next and is_same and self.fits_message(write)

    def _is_operand(self, read: Instruction) -> bool:
        access, users = self.access(read), self.index.users(read)
        if access is None or self._for_code or len(users) == 1:
            return access is not None
        if read not in self._has_cast:
            self._has_cast[read] = any(user.op == "bitcast" for user, _ in users)
        return access.index is None and not self._has_cast[read]

    def _is_address_part(self, part: Instruction) -> bool:
        access = self.access(part) if part.op == ops.READ else None
        is_address = access and self.index.made_by(part.operands[0], ops.TO_ADDRESS) is not None
        return bool(is_address and access and access.index is None and access.is_contiguous)

    def _takes_predicate(self, user: Instruction, at: int, part: Instruction) -> bool:
        op = user.op
        if op in ("select", "sext") and part.op == "icmp" and len(self.index.users(part)) == 1:
            values = [number_of(each) for each in user.operands[1:]]
            if values == [-1, 0] or (not values and part.operands[0].type == user.type):
                return True
        if op in ops.REDUCTIONS or (op == "xor" and modifier_of(user) == INVERT):
            return part.op == ops.READ_PREDICATE and self._is_predicate_part(part)
        is_mask = op in ("select", "br", "zext", "sext") and at == 0
        return (is_mask or ops.message_of(op) is not None) and self._is_predicate_part(part)

    def _is_predicate_part(self, part: Instruction) -> bool:
        if part.op == ops.READ_PREDICATE:
            return self.access(part) is not None
        return modifier_of(part) == INVERT or (self._for_code and part.op in ops.REDUCTIONS)


def _allows(user: Instruction, part: Instruction) -> bool:
    """Return whether an operation takes this source modifier."""
    modifier, own = modifier_of(part), modifier_of(user)
    if modifier is None or user.op in ops.SHIFTS or ops.is_copy(user):
        return False
    if own is not None:
        return (own, modifier) in ((NEGATE, ABSOLUTE), (NEGATE, EXTEND), (EXTEND, ABSOLUTE))
    if modifier == EXTEND:
        is_signed = user.head.rpartition(" ")[2].startswith("s")
        return user.op != "icmp" or is_signed == (part.op == "sext")
    return (modifier == INVERT) == (user.op in ops.LOGIC)
