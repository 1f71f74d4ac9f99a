"""Build instructions from their printed parts.

An operand whose name does not tell its variable gets `var` None. Others fill that in.
"""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.scratch import NO_OFFSET, scratch_bytes
from grfscope.gen.g4.syntax import InstructionLine, LineError, shorten
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.support.patterns import regex
from grfscope.target.regions import CONTIGUOUS, footprint, parse_region, span
from grfscope.target.types import TYPE_SIZES, WORD, File
from grfscope.views.locations import located
from grfscope.views.stage import Role

_MODIFIER = r"(\(sat\)|-?\(abs\)|\(-abs\)|-|~)?"
_TAIL = r"(?:\.[a-z]\w*)?(?:<(\d{0,2}(?:;\d{1,2})?(?:,\d{1,2})?)>)?(?:\.\w+)?(?::(\w+))?"
_NAME = regex(rf"{_MODIFIER}([\w%.$]*)")
_ELEMENTS = regex(rf"(\d{{1,4}}),(\d{{1,4}})\){_TAIL}")
_REGISTER = regex(rf"{_MODIFIER}([a-z]+)(\d{{0,4}})(?:\.(\d{{1,3}}))?{_TAIL}")
_INDIRECT = regex(
    rf"{_MODIFIER}r\[(?:([\w%$]*)\(\d+,(\d{{1,3}})\)|[as]0\.(\d{{1,3}})),\s*(-?\d{{1,6}})\]{_TAIL}"
)
_ADDRESS = regex(r"&([\w%.$]*)(?:\(.*\))?\+(-?\d{1,7})")
_IMMEDIATE = regex(r'(?:[-(]*(?:\d|inf|nan).*|@R_\w+\(".*\)):(\w+)|reloc.*')
_FLAG = regex(r"(!?|\(\w+\))([\w%$]*)\.(\d{1,2})(?:\.(\w+))?")
_FIXED_FLAG = regex(r"f\d")
_ARCHITECTURE = frozenset("a f s acc mme cr sr ce tm ip n dbg tdr sp fc msg mask ms".split())  # noqa: SIM905
_ROLES = {
    opcodes.LABEL: Role.LABEL,
    opcodes.KILL: Role.MARKER,
    opcodes.USE: Role.MARKER,
    opcodes.SPILL: Role.SPILL,
    opcodes.FILL: Role.FILL,
}
_CACHED_OPERANDS = 1 << 14
_DIRECT, _PHYSICAL, _CODE, _FLAGS = Form.DIRECT, Form.PHYSICAL, Role.CODE, File.FLAG
_CONSTANT, _SLOT = Form.IMMEDIATE, Form.SCRATCH
_NEED_VARIABLE = (Form.DIRECT, Form.INDIRECT, Form.ADDRESS)  # Looking an enum's member up is slow.
_OF_BLOCKS = opcodes.SENDS | opcodes.DPAS | {opcodes.SPILL, opcodes.FILL, "pln"}


_Fields = tuple[Form, Variable | None, int, int, str, str, str, None, int, str]
"""What an `Operand` without an alias is made from."""


class InstructionBuilder:
    """Builds the instructions of one dump."""

    def __init__(self, declarations: Declarations, allocated: bool) -> None:
        """`allocated` means that a register no longer tells which variable is meant."""
        self._declarations, self._allocated = declarations, allocated
        self._row = declarations.machine.grf_bytes
        self._fixed: dict[int, dict[str, _Fields]] = defaultdict(dict)
        """The constants and registers that were read so far, by their lanes and text."""

    def build(self, line: InstructionLine, id_: int, source_path: str) -> Instruction:
        opcode, operands, fixed = line.opcode, [], self._fixed[line.lanes]
        for text in line.operands:
            fields = fixed.get(text)
            operands.append(Operand(*fields) if fields else self._operand(text, line))
        dst = None
        if opcode in opcodes.WITHOUT_DESTINATION:
            if len(operands) > 1 and opcode in opcodes.CALLS:
                dst = operands.pop(0)
            elif len(operands) > 1 and opcode == "return":
                del operands[0]
        elif operands:
            dst = operands.pop(0)
            if not operands and opcode == "mov":
                raise LineError("mov has no source")
        elif opcode in opcodes.KNOWN and opcode != opcodes.LABEL:
            raise LineError(f"{line.mnemonic} has no operands")
        instruction = Instruction(
            id_, id_, opcode, line.mnemonic, line.lanes, line.first_lane, line.no_mask, dst,
            tuple(operands), self._flag(line.predicate, line) if line.predicate else None,
            self._flag(line.condition, line) if line.condition else None,
            line.options, line.message, located(source_path, line.source_line), line.visa,
            _ROLES.get(opcode, _CODE), line.note,
        )  # fmt: skip
        if opcode in _OF_BLOCKS:
            _set_block_extents(instruction, self._row)
        return instruction

    def _operand(self, text: str, line: InstructionLine) -> Operand:
        """Most operands name a variable, as in `-V12(1,0)<1;1,0>:f`."""
        name, bracket, rest = text.rpartition("(")
        elements = _elements(rest, line.lanes, self._row) if bracket else None
        if elements is None:
            return self._other_operand(text, line)
        modifier = ""
        if name and not name.isidentifier():
            if (match := _NAME.fullmatch(name)) is None:
                return self._other_operand(text, line)
            modifier, name = match.groups("")
        start, touched, extent, type_, region = elements
        variable, alias = self._declarations.find(name, line.visa)
        if type_ not in TYPE_SIZES:
            _check_type(type_, text)
        if alias is not None:
            start += alias.offset
        operand = Operand(
            _DIRECT, variable, start, touched, type_, region, modifier, alias, 0, text
        )
        if variable is not None:
            if variable.name == "%null":  # An alias of it takes no register.
                return Operand(Form.NULL, type=type_, text=text)
            if variable.file is _FLAGS or start + extent > variable.size:
                bind(operand, variable)
        return operand

    def _other_operand(self, text: str, line: InstructionLine) -> Operand:
        if fields := self._constant_or_register(text, line.lanes):
            self._fixed[line.lanes][text] = fields
            return Operand(*fields)
        if (moved := scratch_bytes(text, line.mnemonic, self._row)) is not None:
            start = max(moved.start - (self._declarations.spill_area or 0), 0)
            return Operand(Form.SCRATCH, start=start, touched=span(len(moved)), text=text)
        if text.startswith(NO_OFFSET):
            raise LineError(f"{line.mnemonic} has no offset, and no move before it sets one")
        if match := _INDIRECT.fullmatch(text):
            return self._indirect(match, line)
        if match := _ADDRESS.fullmatch(text):
            variable, alias = self._declarations.find(match[1], line.visa)
            start = int(match[2]) + (alias.offset if alias else 0)
            return Operand(Form.ADDRESS, variable, start, type="uw", alias=alias, text=text)
        if line.opcode in opcodes.FLOW or line.opcode not in opcodes.KNOWN:
            return Operand(Form.LABEL, text=text)
        raise LineError(f"this operand is malformed or cut off: {shorten(text)}")

    def _constant_or_register(self, text: str, lanes: int) -> _Fields | None:
        """A register comes with the variable that has its fixed place there, if any."""
        if text.startswith("null") and text[4:5] in "<:":
            return Form.NULL, None, 0, 0, text.partition(":")[2], "", "", None, 0, text
        if match := _IMMEDIATE.fullmatch(text):
            return _CONSTANT, None, 0, 0, match[1] or "", "", "", None, 0, text
        match = _REGISTER.fullmatch(text)
        if match is None:
            return None
        modifier, file, number, sub, region, type_ = match.groups("")
        if file not in _ARCHITECTURE and not (file == "r" and number):
            return None
        _check_type(type_, text)
        element = TYPE_SIZES.get(type_, 4)
        start, touched = int(sub or 0) * element, _touched(region, lanes, element)
        form, variable = _PHYSICAL if file == "r" else Form.ARCHITECTURE, None
        if file == "r":
            place = int(number), int(sub or 0), type_, touched.bit_length()
            inputs = {} if self._allocated else self._declarations.inputs_at(*place)
            variable, start = next(iter(inputs.items()), (None, start + int(number) * self._row))
        elif file == "a" and element == 4:
            variable = self._declarations.fixed_address(start // WORD)
            start = start if variable is None else 0
        if variable is not None:
            form, touched = _DIRECT, _clipped(touched, start, variable)
        return form, variable, start, touched, type_, region, modifier, None, 0, text

    def _indirect(self, match: re.Match[str], line: InstructionLine) -> Operand:
        modifier, name, sub, fixed, displacement, region, type_ = match.groups("")
        variable, alias = (None, None) if fixed else self._declarations.find(name, line.visa)
        layout = parse_region(region) if region else CONTIGUOUS
        width = int(region.lstrip(";").partition(",")[0]) if layout is None else line.lanes
        addresses = max(line.lanes // max(width, 1), 1)
        return Operand(
            Form.ARCHITECTURE if fixed else Form.INDIRECT, variable,
            int(sub or fixed) * WORD + (alias.offset if alias else 0), span(addresses * WORD),
            type_, region, modifier, alias, int(displacement), match[0],
        )  # fmt: skip

    def _flag(self, text: str, line: InstructionLine) -> Operand:
        modifier, name, sub, control, touched = _flag_parts(text, line.lanes)
        if name is None:
            form, start = Form.ARCHITECTURE, line.first_lane
            return Operand(form, None, start, touched, "", control, modifier, None, 0, text)
        start = sub * 16 + line.first_lane
        variable, alias = self._declarations.find(name, line.visa)
        if variable is not None:
            if variable.file is not _FLAGS:
                raise LineError(f"{name} is not a flag")
            if start >= variable.bits:
                start %= 16
            touched = _clipped(touched, start, variable)
        return Operand(_DIRECT, variable, start, touched, "", control, modifier, alias, 0, text)


def is_unresolved(operand: Operand) -> bool:
    return operand.var is None and operand.form in _NEED_VARIABLE


def bind(operand: Operand, variable: Variable) -> None:
    """Give a newly read operand its variable, and clip the operand to the variable's size."""
    operand.var = variable
    if operand.form is not _DIRECT:
        return
    if variable.file is _FLAGS and operand.type:
        operand.start, operand.touched = operand.start * 8, span(operand.touched.bit_length() * 8)
    operand.touched = _clipped(operand.touched, operand.start, variable)


def _clipped(touched: int, start: int, variable: Variable) -> int:
    room = (variable.bits or variable.size) - start
    return touched & span(max(room, 1)) if touched.bit_length() > room else touched


def inputs_of(
    operand: Operand, instruction: Instruction, declarations: Declarations
) -> dict[Variable, int]:
    """Return the inputs that an operand's text can mean, the likeliest first, with the byte."""
    match = _REGISTER.fullmatch(operand.text)
    if match is None or match[2] != "r" or instruction.is_send:
        return {}
    extent = _touched(operand.region, instruction.lanes, operand.type_size).bit_length()
    return declarations.inputs_at(int(match[3]), int(match[4] or 0), operand.type, extent)


def bind_input(operand: Operand, instruction: Instruction, variable: Variable, byte: int) -> None:
    if variable is not operand.var:
        operand.start = byte
        operand.touched = _touched(operand.region, instruction.lanes, operand.type_size)
        bind(operand, variable)


@lru_cache(_CACHED_OPERANDS)
def _elements(text: str, lanes: int, grf_bytes: int) -> tuple[int, int, int, str, str] | None:
    """Read what follows a variable's name and its opening bracket.

    Return the first byte, the footprint and its length, the type and the region.
    """
    match = _ELEMENTS.fullmatch(text)
    if match is None:
        return None
    row, sub, region, type_ = match.groups("")
    element = TYPE_SIZES.get(type_, 4)
    touched = _touched(region, lanes, element)
    return int(row) * grf_bytes + int(sub) * element, touched, touched.bit_length(), type_, region


def _check_type(type_: str, text: str) -> None:
    if type_ and type_ not in TYPE_SIZES:
        raise LineError(f"unknown type in {shorten(text)}")


def _touched(region: str, lanes: int, element: int) -> int:
    layout = parse_region(region) if region and not region.startswith(",") else None
    return footprint(layout or CONTIGUOUS, max(lanes, 1), element)


@lru_cache(_CACHED_OPERANDS)
def _flag_parts(text: str, lanes: int) -> tuple[str, str | None, int, str, int]:
    """Return the modifier, the name unless it is a register, the word, the control and the bits."""
    match = _FLAG.fullmatch(text)
    if match is None:
        raise LineError(f"this flag is malformed: {shorten(text)}")
    modifier, name, sub, control = match.groups("")
    touched = span(max(lanes, 1))
    if group := re.search(r"\d+", control):
        touched |= span(int(group[0][:2]))
    return modifier, None if _FIXED_FLAG.fullmatch(name) else name, int(sub), control, touched


def _set_block_extents(instruction: Instruction, size: int) -> None:
    """Correct the operands whose region does not tell how much they cover."""
    operands = [instruction.dst, *instruction.srcs]
    extents: list[int | None] = []
    if instruction.message is not None:
        dst, src0, src1 = instruction.message[1:4]
        is_split = instruction.opcode in opcodes.SPLIT_SENDS
        extents = [dst * size, src0 * size, src1 * size if is_split else None]
    elif instruction.opcode in opcodes.DPAS and instruction.dst is not None:
        shape = re.search(r"(\d{1,2})x(\d{1,2})", instruction.mnemonic)
        depth, repeat = (int(shape[1]), int(shape[2])) if shape else (8, 8)
        results = [repeat * instruction.lanes * op.type_size for op in operands[:2] if op]
        shared = (repeat + 1) // 2 if instruction.opcode == "dpasw" else repeat
        extents = [*results, depth * 4 * instruction.lanes, depth * 4 * shared]
    elif instruction.opcode in (opcodes.SPILL, opcodes.FILL):
        slots = [op for op in operands if op and op.form is _SLOT]
        if not slots or len(operands) != 3:
            raise LineError(f"{instruction.mnemonic} needs a slot, a header and a value")
        extents = [moved := slots[0].touched.bit_length(), 4, moved]
    elif instruction.opcode == "pln":
        extents = [None, 16, instruction.lanes * 8]
    for operand, extent in zip(operands, extents, strict=False):
        if operand and extent and (operand.form is _DIRECT or operand.form is _PHYSICAL):
            operand.touched = span(extent)
            if operand.var is not None:
                operand.touched = _clipped(operand.touched, operand.start, operand.var)
