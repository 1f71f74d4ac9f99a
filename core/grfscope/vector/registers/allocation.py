"""Give each live range a vISA variable."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from msgspec import Struct, field

from grfscope.vector.editor import Context
from grfscope.vector.group import Group
from grfscope.vector.ir import Local, Operand
from grfscope.vector.llvm.metadata import Metadata
from grfscope.vector.registers.coalescing import coalesce
from grfscope.vector.registers.code import Category, Code
from grfscope.vector.registers.extra import ACC_SPLIT, EXTRA, ExtraCoalescer, split_for_accumulator
from grfscope.vector.registers.liveness import Range, VectorLiveness
from grfscope.vector.registers.numbering import Numbering
from grfscope.vector.types import Type

LETTERS = {
    Category.GENERAL: "v", Category.PREDICATE: "p", Category.ADDRESS: "a", Category.SURFACE: "t",
    Category.SAMPLER: "s",
}  # fmt: skip
_RESERVED = {Category.GENERAL: 32, Category.PREDICATE: 1, Category.SURFACE: 6}
_ALLOWED = {
    Category.GENERAL: (1 << 24) - 1, Category.PREDICATE: 4096, Category.ADDRESS: 4096,
    Category.SURFACE: 256, Category.SAMPLER: 31,
}  # fmt: skip
_MOST_ELEMENTS, _MOST_BYTES = 16384, 16384 * 8


class LimitError(Exception):
    """The kernel exceeds a limit of vISA, which the message names."""


def check_size(value: Local) -> None:
    for type_ in value.type.leaves:
        if type_.count > _MOST_ELEMENTS or type_.size > _MOST_BYTES:
            raise LimitError(
                f"Variable too big: {value} is {type_}, and a vISA variable has at most "
                f"{_MOST_ELEMENTS:,} elements and {_MOST_BYTES:,} bytes."
            )


class Register(Struct, eq=False):
    range: Range
    number: int
    type: Type
    leader: Local
    """The value that names the register. A phi, and a value of the input, are preferred."""

    @property
    def category(self) -> Category:
        return self.range.category

    @property
    def name(self) -> str:
        return f"{LETTERS[self.category]}{self.number}"


class VirtualAllocation(Struct, eq=False, dict=True):
    liveness: VectorLiveness
    registers: list[Register] = field(default_factory=list)
    _counts: Counter[Category] = field(default_factory=Counter)

    @property
    def code(self) -> Code:
        return self.liveness.code

    @cached_property
    def register_of(self) -> dict[Operand, Register]:
        return {value: each for each in self.registers for value in each.range.values}

    def next_number(self, category: Category) -> int:
        number = _RESERVED.get(category, 0) + self._counts[category]
        self._counts[category] += 1
        if number >= _ALLOWED[category]:
            raise LimitError(
                f"vISA variable limit reached for [{category}], ID = {number}: the numbers of "
                f"{category} variables end at {_ALLOWED[category] - 1:,}."
            )
        return number


def allocate(group: Group, context: Context, metadata: Metadata) -> VirtualAllocation:
    """Raise LimitError for too many variables."""
    code = Code(group, context, metadata)
    liveness = VectorLiveness(code, Numbering(group, len(code.inputs)))
    coalesce(liveness, context)
    for each in code.globals.values():
        liveness.range_of[each].strong.add(0, liveness.numbering.end)
    if not context.is_off(EXTRA):
        ExtraCoalescer(liveness, context).run()
    ranges = liveness.ranges()
    if context.options.enabled(ACC_SPLIT):
        ranges += list(split_for_accumulator(liveness, context))
    allocation = VirtualAllocation(liveness)

    def rank(value: Local) -> tuple[bool, bool, int, int]:
        definition = code.definitions.get(value)
        is_unnamed = value.parent is not None or value.id >= context.module.next_id
        number = liveness.numbering.of[definition] if definition else 0
        is_load = definition is not None and not any(
            isinstance(o, Local) for o in definition.operands
        )
        kind = 0 if definition and definition.op == "phi" else 1 + is_load
        return is_unnamed, liveness.function_of[value] is not group.head, kind, number

    for live in ranges:
        fixed = live.volatile or live.argument
        type_ = (fixed or live.first).type
        leader = fixed or min(live.values, key=rank)
        allocation.registers.append(
            Register(live, allocation.next_number(live.category), type_, leader)
        )
    return allocation
