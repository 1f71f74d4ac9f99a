"""Build instructions from their printed parts.

An operand whose name does not tell its variable gets `var` None. Others fill that in.
"""

from __future__ import annotations

import re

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
_VARIABLE = re.compile(rf"{_MODIFIER}([\w%.$]*)\((\d{{1,4}}),(\d{{1,4}})\){_TAIL}")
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
        tuple(operands), _flag(line.predicate, line, declarations),
        _flag(line.condition, line, declarations), line.options, line.message,
        located(line.source_path, line.source_line), line.visa, _ROLES.get(line.opcode, Role.CODE),
        line.note,
    )  # fmt: skip
    _set_block_extents(instruction, declarations.machine.grf_bytes)
    for operand in instruction.operands():
        if operand.var is not None:
            bind(operand, operand.var)
    return instruction


def is_unresolved(operand: Operand) -> bool:
    return operand.var is None and operand.form in (Form.DIRECT, Form.INDIRECT, Form.ADDRESS)


def bind(operand: Operand, variable: Variable) -> None:
    """Give a newly read operand its variable, and clip the operand to the variable's size."""
    operand.var = variable
    if operand.form is not Form.DIRECT:
        return
    if variable.file is File.FLAG and operand.type:
        operand.start, operand.touched = operand.start * 8, span(operand.touched.bit_length() * 8)
    room = (variable.bits or variable.size) - operand.start
    if operand.touched >> max(room, 0):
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
    if match := _VARIABLE.fullmatch(text):
        modifier, name, row, sub, region, type_ = match.groups("")
        variable, alias = declarations.find(name, line.visa)
        element = _type_size(type_, text)
        start = int(row) * size + int(sub) * element + (alias.offset if alias else 0)
        touched = _touched(region, line.lanes, element)
        return Operand(
            Form.DIRECT, variable, start, touched, type_, region, modifier, alias, 0, text
        )
    if text.partition(":")[0].partition("<")[0] == "null":
        return Operand(Form.NULL, type=text.partition(":")[2], text=text)
    if match := _IMMEDIATE.fullmatch(text):
        return Operand(Form.IMMEDIATE, type=match[1] or "", text=text)
    match = _REGISTER.fullmatch(text)
    if match and (match[2] in _ARCHITECTURE or (match[2] == "r" and match[3])):
        return _register(match, line, declarations, allocated)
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


def _register(
    match: re.Match[str], line: InstructionLine, declarations: Declarations, allocated: bool
) -> Operand:
    modifier, file, number, sub, region, type_ = match.groups("")
    element = _type_size(type_, match[0])
    start, touched = int(sub or 0) * element, _touched(region, line.lanes, element)
    operand = Operand(
        Form.ARCHITECTURE, None, start, touched, type_, region, modifier, text=match[0]
    )
    if file == "r":
        place, extent = (int(number), int(sub or 0)), operand.touched.bit_length()
        inputs = {} if allocated else declarations.inputs_at(*place, type_, extent)
        if not inputs:
            operand.form = Form.PHYSICAL
            operand.start += int(number) * declarations.machine.grf_bytes
        else:
            operand.form, (operand.var, operand.start) = Form.DIRECT, next(iter(inputs.items()))
    elif file == "a" and element == 4:
        operand.var = declarations.fixed_address(operand.start // WORD)
        if operand.var is not None:
            operand.form, operand.start = Form.DIRECT, 0
    return operand


def _type_size(type_: str, text: str) -> int:
    if type_ and type_ not in TYPE_SIZES:
        raise LineError(f"unknown type in {shorten(text)}")
    return TYPE_SIZES.get(type_, 4)


def _touched(region: str, lanes: int, element: int) -> int:
    layout = parse_region(region) if region and not region.startswith(",") else None
    return footprint(layout or CONTIGUOUS, max(lanes, 1), element)


def _flag(text: str, line: InstructionLine, declarations: Declarations) -> Operand | None:
    if not text:
        return None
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
