"""Build instructions from their printed parts.

An operand whose name does not tell its variable gets `var` None. Others fill that in.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.syntax import InstructionLine, LineError, shorten
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.target.regions import CONTIGUOUS, footprint, parse_region, span
from grfscope.target.types import TYPE_SIZES, WORD, File
from grfscope.views.locations import located
from grfscope.views.stage import Role

_MODIFIER = r"(\(sat\)|-?\(abs\)|\(-abs\)|-|~)?"
_TAIL = r"(?:\.[a-z]\w*)?(?:<(\d{0,2}(?:;\d{1,2})?(?:,\d{1,2})?)>)?(?:\.\w+)?(?::(\w+))?"
_NAME = re.compile(rf"{_MODIFIER}([\w%.$]*)(\(\d.*)")
_ELEMENTS = re.compile(rf"\((\d{{1,4}}),(\d{{1,4}})\){_TAIL}")
_REGISTER = re.compile(rf"{_MODIFIER}([a-z]+)(\d{{0,4}})(?:\.(\d{{1,3}}))?{_TAIL}")
_INDIRECT = re.compile(
    rf"{_MODIFIER}r\[(?:([\w%$]*)\(\d+,(\d{{1,3}})\)|[as]0\.(\d{{1,3}})),\s*(-?\d{{1,6}})\]{_TAIL}"
)
_ADDRESS = re.compile(r"&([\w%.$]*)(?:\(.*\))?\+(-?\d{1,7})")
_IMMEDIATE = re.compile(r"[-(]*(?:\d|inf|nan).*:(\w+)|reloc.*")
_SCRATCH = re.compile(r"Scratch\[(\d{1,9})x(\d{1,3})\]")
_FLAG = re.compile(r"(!?|\(\w+\))([\w%$]*)\.(\d{1,2})(?:\.(\w+))?")
_FIXED_FLAG = re.compile(r"f\d")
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
_NEED_VARIABLE = (Form.DIRECT, Form.INDIRECT, Form.ADDRESS)  # Looking an enum's member up is slow.
_OF_BLOCKS = opcodes.SENDS | opcodes.DPAS | {opcodes.SPILL, opcodes.FILL, "pln"}


class _Unnamed(NamedTuple):
    """What the text of a constant or a register tells, whichever variables are declared."""

    form: Form
    type: str
    start: int = 0
    touched: int = 0
    region: str = ""
    modifier: str = ""
    register: tuple[int, int] = (0, 0)
    """Of a general register: its number and sub-register."""
    is_descriptor: bool = False
    """Whether it is a dword of the address register."""


def build_instruction(
    line: InstructionLine, id_: int, declarations: Declarations, allocated: bool
) -> Instruction:
    """`allocated` means that a register no longer tells which variable is meant."""
    operands = [_operand(text, line, declarations, allocated) for text in line.operands]
    has_dst = line.opcode not in opcodes.WITHOUT_DESTINATION or (
        line.opcode in opcodes.CALLS and len(operands) > 1
    )
    if line.opcode == "return" and len(operands) > 1:
        del operands[0]
    if has_dst and not operands and line.opcode in opcodes.KNOWN and line.opcode != opcodes.LABEL:
        raise LineError(f"{line.mnemonic} has no operands")
    dst = operands.pop(0) if has_dst and operands else None
    if line.opcode == "mov" and not operands:
        raise LineError("mov has no source")
    instruction = Instruction(
        id_, id_, line.opcode, line.mnemonic, line.lanes, line.first_lane, line.no_mask, dst,
        tuple(operands), _flag(line.predicate, line, declarations) if line.predicate else None,
        _flag(line.condition, line, declarations) if line.condition else None,
        line.options, line.message,
        located(line.source_path, line.source_line), line.visa, _ROLES.get(line.opcode, _CODE),
        line.note,
    )  # fmt: skip
    if line.opcode in _OF_BLOCKS:
        _set_block_extents(instruction, declarations.machine.grf_bytes)
    for operand in instruction.operands():
        variable = operand.var
        # Only a flag, or an operand that runs over its variable's end, needs to be adjusted.
        if variable is not None and (
            variable.file is _FLAGS or operand.start + operand.touched.bit_length() > variable.size
        ):
            bind(operand, variable)
    return instruction


def is_unresolved(operand: Operand) -> bool:
    return operand.var is None and operand.form in _NEED_VARIABLE


def bind(operand: Operand, variable: Variable) -> None:
    """Give a newly read operand its variable, and clip the operand to the variable's size."""
    operand.var = variable
    if operand.form is not _DIRECT:
        return
    if variable.file is _FLAGS and operand.type:
        operand.start, operand.touched = operand.start * 8, span(operand.touched.bit_length() * 8)
    room = (variable.bits or variable.size) - operand.start
    if operand.touched.bit_length() > room:
        operand.touched &= span(max(room, 1))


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


def _operand(
    text: str, line: InstructionLine, declarations: Declarations, allocated: bool
) -> Operand:
    size = declarations.machine.grf_bytes
    match = _NAME.fullmatch(text) if "(" in text else None
    if match and (elements := _elements(match[3], line.lanes, size)):
        start, touched, type_, region = elements
        variable, alias = declarations.find(match[2], line.visa)
        if type_ not in TYPE_SIZES:
            _check_type(type_, text)
        if variable is not None and variable.name == "%null":
            return Operand(Form.NULL, type=type_, text=text)  # An alias of it takes no register.
        start += alias.offset if alias else 0
        return Operand(
            _DIRECT, variable, start, touched, type_, region, match[1] or "", alias, 0, text
        )
    if unnamed := _unnamed(text, line.lanes):
        return _placed(unnamed, text, declarations, allocated)
    if match := _INDIRECT.fullmatch(text):
        modifier, name, sub, fixed, displacement, region, type_ = match.groups("")
        variable, alias = (None, None) if fixed else declarations.find(name, line.visa)
        layout = parse_region(region) if region else CONTIGUOUS
        width = int(region.lstrip(";").partition(",")[0]) if layout is None else line.lanes
        addresses = max(line.lanes // max(width, 1), 1)
        return Operand(
            Form.ARCHITECTURE if fixed else Form.INDIRECT, variable,
            int(sub or fixed) * WORD + (alias.offset if alias else 0), span(addresses * WORD),
            type_, region, modifier, alias, int(displacement), text,
        )  # fmt: skip
    if match := _ADDRESS.fullmatch(text):
        variable, alias = declarations.find(match[1], line.visa)
        start = int(match[2]) + (alias.offset if alias else 0)
        return Operand(Form.ADDRESS, variable, start, type="uw", alias=alias, text=text)
    if match := _SCRATCH.fullmatch(text):
        rows = line.mnemonic.rpartition(".")[2]
        touched = span((int(rows) if rows.isdecimal() and len(rows) < 4 else 1) * size)
        return Operand(
            Form.SCRATCH, start=int(match[1]) * int(match[2]), touched=touched, text=text
        )
    if line.opcode in opcodes.FLOW or line.opcode not in opcodes.KNOWN:
        return Operand(Form.LABEL, text=text)
    raise LineError(f"this operand is malformed or cut off: {shorten(text)}")


@lru_cache(_CACHED_OPERANDS)
def _elements(text: str, lanes: int, grf_bytes: int) -> tuple[int, int, str, str] | None:
    """Read what follows a variable's name. Return the first byte, footprint, type and region."""
    match = _ELEMENTS.fullmatch(text)
    if match is None:
        return None
    row, sub, region, type_ = match.groups("")
    element = TYPE_SIZES.get(type_, 4)
    return (
        int(row) * grf_bytes + int(sub) * element,
        _touched(region, lanes, element),
        type_,
        region,
    )


@lru_cache(_CACHED_OPERANDS)
def _unnamed(text: str, lanes: int) -> _Unnamed | None:
    if text.partition(":")[0].partition("<")[0] == "null":
        return _Unnamed(Form.NULL, text.partition(":")[2])
    if match := _IMMEDIATE.fullmatch(text):
        return _Unnamed(Form.IMMEDIATE, match[1] or "")
    match = _REGISTER.fullmatch(text)
    if match is None:
        return None
    modifier, file, number, sub, region, type_ = match.groups("")
    if file not in _ARCHITECTURE and not (file == "r" and number):
        return None
    _check_type(type_, text)
    element = TYPE_SIZES.get(type_, 4)
    return _Unnamed(
        Form.PHYSICAL if file == "r" else Form.ARCHITECTURE, type_, int(sub or 0) * element,
        _touched(region, lanes, element), region, modifier, (int(number or 0), int(sub or 0)),
        file == "a" and element == 4,
    )  # fmt: skip


def _placed(unnamed: _Unnamed, text: str, declarations: Declarations, allocated: bool) -> Operand:
    """Build the operand, with the variable that has its fixed place in that register, if any."""
    form, type_, start, touched, region, modifier, register, is_descriptor = unnamed
    operand = Operand(form, None, start, touched, type_, region, modifier, None, 0, text)
    if form is _PHYSICAL:
        inputs = (
            None if allocated else declarations.inputs_at(*register, type_, touched.bit_length())
        )
        if not inputs:
            operand.start += register[0] * declarations.machine.grf_bytes
        else:
            operand.form, (operand.var, operand.start) = _DIRECT, next(iter(inputs.items()))
    elif is_descriptor:
        operand.var = declarations.fixed_address(start // WORD)
        if operand.var is not None:
            operand.form, operand.start = _DIRECT, 0
    return operand


def _check_type(type_: str, text: str) -> None:
    if type_ and type_ not in TYPE_SIZES:
        raise LineError(f"unknown type in {shorten(text)}")


def _touched(region: str, lanes: int, element: int) -> int:
    layout = parse_region(region) if region and not region.startswith(",") else None
    return footprint(layout or CONTIGUOUS, max(lanes, 1), element)


def _flag(text: str, line: InstructionLine, declarations: Declarations) -> Operand:
    match = _FLAG.fullmatch(text)
    if match is None:
        raise LineError(f"this flag is malformed: {shorten(text)}")
    modifier, name, sub, control = match.groups("")
    start, touched = int(sub) * 16 + line.first_lane, span(max(line.lanes, 1))
    if group := re.search(r"\d+", control):
        touched |= span(int(group[0][:2]))
    if _FIXED_FLAG.fullmatch(name):
        return Operand(
            Form.ARCHITECTURE, None, line.first_lane, touched, "", control, modifier, text=text
        )
    variable, alias = declarations.find(name, line.visa)
    if variable is not None and variable.file is not File.FLAG:
        raise LineError(f"{name} is not a flag")
    if variable is not None and start >= variable.bits:
        start %= 16
    return Operand(Form.DIRECT, variable, start, touched, "", control, modifier, alias, 0, text)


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
        slot = next((op for op in operands if op and op.form is Form.SCRATCH), None)
        if slot is None or len(operands) != 3:
            raise LineError(f"{instruction.mnemonic} needs a slot, a header and a value")
        extents = [slot.end - slot.start, 4, slot.end - slot.start]
    elif instruction.opcode == "pln":
        extents = [None, 16, instruction.lanes * 8]
    for operand, extent in zip(operands, extents, strict=False):
        if operand and extent and operand.form in (Form.DIRECT, Form.PHYSICAL):
            operand.touched = span(extent)
