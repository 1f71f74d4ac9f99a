"""Bits of a source variable in an LLVM value, and the calls that say where they are."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from grfscope.gen.debug.functions import DEBUG_CALL, VALUE, LlvmLine
from grfscope.support.patterns import regex

WHOLE = 1 << 40
"""The size of a piece whose size nothing gives."""

_CALL = regex(
    r"(value|declare)\((?:metadata )?(.*?), (?:metadata )?(!\d+), "
    r"(?:metadata )?!DIExpression\(([^)]*)\)(?:, (!\d+))?"
)
_OPERAND = regex(rf" ({VALUE})(?=[,)]|$)")
_FRAGMENT = regex(r"DW_OP_LLVM_fragment, (\d{1,12}), (\d{1,12})")
_KEEPS_VALUE = regex(
    r"DW_OP_constu, \d+, DW_OP_swap, DW_OP_xderef|DW_OP_LLVM_convert, \d+, \w+|DW_OP_stack_value"
    r"|DW_OP_LLVM_fragment, \d+, \d+|[, ]"
)


class Piece(NamedTuple):
    """Bits of a source variable, and where in an LLVM value they are."""

    variable: str
    """The reference of its `DILocalVariable`."""
    offset: int
    bits: int
    start: int
    """In the value."""
    rank: tuple[int, ...]
    """Of the names of one value, the lowest is the best."""
    steps: int = 0
    """How far the name is from being stated: each copy and each inference is a step."""


class DebugCall(Struct, frozen=True):
    """An `llvm.dbg.value` or an `llvm.dbg.declare`."""

    is_declaration: bool
    operand: str
    """With its type, such as `float %add` or `<4 x float> undef`."""
    variable: str
    offset: int
    bits: int
    expression: str
    location: str

    @property
    def values(self) -> list[str]:
        return _OPERAND.findall(self.operand)

    @property
    def is_computed(self) -> bool:
        """Whether the variable is not its operand, but some arithmetic on its operands."""
        return bool(_KEEPS_VALUE.sub("", self.expression))


def debug_call(line: LlvmLine) -> DebugCall | None:
    found = _CALL.match(line.text) if line.opcode == DEBUG_CALL else None
    if found is None:
        return None
    kind, operand, variable, expression, location = found.groups("")
    fragment = _FRAGMENT.search(expression)
    offset, bits = map(int, fragment.groups()) if fragment else (0, WHOLE)
    place = location or line.location
    return DebugCall(kind == "declare", operand, variable, offset, bits, expression, place)
