"""Emit the statements of a kernel's vISA text, and format their operands."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.vector import operations as ops
from grfscope.vector.baling import (
    ABSOLUTE,
    EXTEND,
    INVERT,
    NEGATE,
    Bale,
    Baling,
    modified_operand,
    modifier_of,
)
from grfscope.vector.constants import Constant
from grfscope.vector.ir import Instruction, Local, Operand
from grfscope.vector.lowering.variables import MOST_ADDRESSES, Sign, Variables, storable, visa_type
from grfscope.vector.regions.access import RegionAccess, whole
from grfscope.vector.regions.legal import floor_power
from grfscope.vector.regions.pieces import MOST_LANES
from grfscope.vector.registers.code import Category
from grfscope.vector.types import Type

_MODIFIERS = {NEGATE: "(-)", ABSOLUTE: "(abs)", INVERT: "(~)", EXTEND: ""}
_MASK_STEP = 4
_MOST_STRIDE = 32


class Writer:
    """Operands are formatted for `lanes` lanes of the current bale, from its lane `start`."""

    baling: Baling

    def __init__(self, variables: Variables, grf_bytes: int) -> None:
        self.variables, self.grf_bytes = variables, grf_bytes
        self.lines: list[str] = []
        self.served: list[Instruction] = []
        """The instruction behind each statement, by its number."""
        self.head: Instruction | None = None
        self.start, self.lanes = 0, 1

    def emit(
        self, name: str, *operands: str, lanes: int = 0, predicate: str = "", bit: int = 0
    ) -> None:
        lanes = lanes or self.lanes
        mask = bit % MOST_LANES // _MASK_STEP + 1 if bit % MOST_LANES + lanes <= MOST_LANES else 1
        guard = f"({predicate}) " if predicate else ""
        self.statement(f"{guard}{name} (M{mask}, {lanes}) {' '.join(operands)}")

    def statement(self, text: str) -> None:
        assert self.head is not None
        self.lines.append(f"    {text}  /// ${len(self.served)}")
        self.served.append(self.head)

    def place(self, name: str, byte: int, size: int) -> str:
        row, rest = divmod(byte, self.grf_bytes)
        return f"{name}({row},{rest // size})"

    def immediate(self, value: Constant, sign: Sign = Sign.ANY) -> str:
        lanes = (value.lanes or (0,))[self.start : self.start + self.lanes] or (value.splat,)
        if len(set(lanes) - {None}) > 1:
            return f"{sum(((lane or 0) & 15) << 4 * at for at, lane in enumerate(lanes[:8])):#x}:v"
        bits = next((lane for lane in lanes if lane is not None), 0)
        return f"{bits & (1 << 64) - 1:#x}:{visa_type(value.type, sign)}"

    def region(self, vector: Operand, access: RegionAccess, sign: Sign, writes: bool) -> str:
        """Format the current lanes of a region of a vector."""
        start = self.start if access.count > 1 else 0
        part = access.piece(start, min(self.lanes, access.count)).canonical()
        size = storable(vector.type).element_bytes
        vertical, width, stride = (
            min(max(n, 0), _MOST_STRIDE) for n in (part.vertical, part.width, part.stride)
        )
        if self.lanes == 1 or part.count == 1:
            vertical, width, stride = 0, 1, 0
        elif not part.is_2d and not part.is_multi:
            vertical, width, stride = stride, 1, 0
        shape = f"<{max(vertical, 1)}>" if writes else f"<{vertical};{width},{stride}>"
        address, first = self._address(
            access.index, start // access.width if access.is_multi else 0
        )
        if address is None:
            offset = part.offset // access.element_bytes * size * (access.index is None)
            return self.place(self.variables.name(vector, sign), offset, size) + shape
        rows = max(self.lanes // width, 1)
        if access.is_multi and not writes and first + rows <= MOST_ADDRESSES:
            shape = f"<{width},{stride}>"
        return f"r[{address}({first}),{part.offset}]{shape}:{visa_type(vector.type, sign)}"

    def _address(self, index: Operand | None, row: int) -> tuple[str | None, int]:
        if index is None:
            return None, 0
        part = self.baling.index.made_by(index, ops.READ)
        if part and self.variables.register(index) is None and (access := self.baling.access(part)):
            index, row = part.operands[0], row + access.offset // access.element_bytes
        register = self.variables.register(index)
        if register is None or register.category is not Category.ADDRESS:
            return None, 0
        return register.name.upper(), row % min(register.type.count, MOST_ADDRESSES)

    def value(
        self, operand: Operand, sign: Sign = Sign.ANY, access: RegionAccess | None = None
    ) -> str:
        """Format a source that is not baled in."""
        if isinstance(operand, Constant):
            return self.immediate(operand, sign)
        if not self.variables.has(operand):
            return f"0x0:{visa_type(operand.type, sign)}"
        return self._variable(operand, sign, access, writes=False)

    def _variable(self, value: Local, sign: Sign, access: RegionAccess | None, writes: bool) -> str:
        register = self.variables.register(value)
        if value.type.is_predicate:
            return self.variables.root(value)
        if register and register.category is not Category.GENERAL:
            return f"{self.variables.root(value)}(0)"
        return self.region(value, access or whole(storable(value.type)), sign, writes)

    def source(self, bale: Bale, at: int, sign: Sign = Sign.ANY) -> str:
        part = bale.parts.get(at)
        return self.baled(part, sign) if part else self.value(bale.instruction.operands[at], sign)

    def baled(self, bale: Bale, sign: Sign) -> str:
        each = bale.instruction
        if access := self.baling.access(each):
            return self.value(each.operands[0], sign, access)
        modifier = modifier_of(each)
        if modifier == EXTEND:
            sign = Sign.SIGNED if each.op == "sext" else Sign.UNSIGNED
        text = self.source(bale, modified_operand(each), sign)
        is_plain = text[0] not in "(0" and not each.type.is_predicate
        return _MODIFIERS[modifier] + text if modifier and is_plain else text

    def target(
        self, result: Local, sign: Sign = Sign.ANY, access: RegionAccess | None = None
    ) -> str:
        if not self.variables.has(result):
            return "%null(0,0)<1>"
        return self._variable(result, sign, access, writes=True)

    def predicate(self, bale: Bale, at: int) -> tuple[str, int]:
        """Return a guard such as `!P3.any`, and the bit of the current first lane."""
        operand, is_inverted, control = bale.instruction.operands[at], False, ""
        bit = self.start if operand.type.count > 1 else 0
        while part := bale.parts.get(at):
            bale, at, operand = part, 0, part.instruction.operands[0]
            if access := self.baling.access(part.instruction):
                bit += access.offset
            elif part.instruction.op in ops.REDUCTIONS:
                control = f".{part.instruction.op.removeprefix('genx.')}"
            else:
                is_inverted = not is_inverted
        if self.variables.register(operand) is None or not operand.type.is_predicate:
            return "", 0
        return "!" * is_inverted + self.variables.root(operand) + control, 0 if control else bit

    def moves(self, type_: Type) -> Iterator[int]:
        """Go through the moves that copy a whole value, and yield the first lane of each."""
        count = 1 if type_.is_predicate else storable(type_).count
        most = min(MOST_LANES, 2 * self.grf_bytes // storable(type_).element_bytes)
        start = 0
        while start < count:
            self.start, self.lanes = start, floor_power(min(most, count - start))
            yield start
            start += self.lanes

    def copy(self, target: Local, source: Operand) -> None:
        variables = self.variables
        if variables.root(target) == variables.root(source) or not variables.has(target):
            return
        if isinstance(source, Constant) and source.is_undefined:
            self.begin(target)
            return
        if source.type != target.type and isinstance(source, Local):
            source = variables.retyped(source, target.type)
        for _ in self.moves(target.type):
            self.emit("mov", self.target(target), self.value(source))

    def begin(self, value: Local) -> None:
        """Mark the start of a variable's lifetime, so that its earlier content is dead."""
        register = self.variables.register(value)
        if register and not (register.range.argument or register.range.volatile):
            self.statement(f"lifetime.start {register.name.upper()}")
