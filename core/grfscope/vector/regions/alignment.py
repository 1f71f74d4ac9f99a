"""What is known of the low bits of an integer, in every lane."""

from __future__ import annotations

from msgspec import Struct

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant
from grfscope.vector.flow import Index
from grfscope.vector.ir import Instruction, Operand, number_of

_ALL = 31
_PASSES_ON = frozenset(
    {"trunc", "zext", "sext", "bitcast", ops.READ, ops.CONSTANT, ops.CONVERT, ops.TO_ADDRESS}
)
_LEAST_OF = frozenset({"add", "sub", "or", "xor", ops.ADD_ADDRESS})
_PRODUCTS = frozenset({"mul", *(f"genx.{signs}mul" for signs in ("ss", "su", "us", "uu"))})


class Residue(Struct, frozen=True):
    """A value is taken to be `remainder` more than a multiple of 2 to the power of `bits`."""

    bits: int = 0
    remainder: int = 0


class Alignment:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._known: dict[Operand, int] = {}

    def zero_bits(self, value: Operand) -> int:
        if isinstance(value, Constant):
            lanes = [lane for lane in value.lanes or (1,) if lane]
            return min([_ALL, *((lane & -lane).bit_length() - 1 for lane in lanes)])
        if value not in self._known:
            self._solve(value)
        return self._known[value]

    def residue(self, value: Operand) -> Residue:
        """Return what legalization assumes of a variable index.

        The compiler takes the low bits of an `and` to be those of its constant, also where the
        other operand has zeros. That is its only source of a remainder, and casts pass it on.
        """
        bits, made = self.zero_bits(value), self._index.definitions.get(value)
        while made and made.op in _PASSES_ON and _inputs(made):
            made = self._index.definitions.get(made.operands[0])
        masks = (number_of(each) for each in made.operands) if made and made.op == "and" else ()
        mask = next((each for each in masks if each is not None), 0)
        return Residue(bits, abs(mask) % (1 << bits))

    def _solve(self, value: Operand) -> None:
        """Iterate from the best case to a fixed point, so that loops keep their alignment."""
        index, pending = self._index, [value]
        found: dict[Instruction, None] = {}
        while pending:
            each = pending.pop()
            if each not in self._known and not isinstance(each, Constant):
                definition = index.definitions.get(each)
                self._known[each] = _ALL if definition else 0
                if definition:
                    found[definition] = None
                    pending += _inputs(definition)
        work = sorted(found, key=index.position.__getitem__, reverse=True)
        while work:
            definition = work.pop()
            assert definition.result is not None
            bits = min(self._transfer(definition), _ALL)
            if bits < self._known[definition.result]:
                self._known[definition.result] = bits
                work += [user for user, _ in index.users(definition) if user in found]

    def _transfer(self, instruction: Instruction) -> int:
        op, bits = instruction.op, [self.zero_bits(each) for each in _inputs(instruction)]
        if not bits:
            return 0
        if op in _PRODUCTS:
            return sum(bits)
        if op in ops.MULTIPLY_ADDS:
            return min(sum(bits[:2]), *bits[2:], _ALL)
        if op in ops.SHIFTS:
            by = number_of(instruction.operands[1])
            if op == "shl":
                return bits[0] + max(by or 0, 0)
            return 0 if by is None else max(bits[0] - abs(by), 0)
        return max(bits) if op == "and" else min(bits)


def _inputs(instruction: Instruction) -> tuple[Operand, ...]:
    op, operands = instruction.op, instruction.operands
    if op == "bitcast" and operands[0].type.bits != instruction.type.bits:
        return ()
    if op in _PASSES_ON or op in ops.SHIFTS:
        return operands[:1]
    if op in _LEAST_OF or op in _PRODUCTS or op in ops.MULTIPLY_ADDS or op == "and":
        return operands
    return {"phi": operands[::2], "select": operands[1:], ops.WRITE: operands[:2]}.get(op, ())
