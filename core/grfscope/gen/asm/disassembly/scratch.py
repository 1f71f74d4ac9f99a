"""Find the spills and fills of a disassembly, which no comment marks."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct

from grfscope.gen.asm.disassembly.lines import CodeLine
from grfscope.support.patterns import regex

ROW = 32
_OWORD = 16
_SCRATCH_BLOCK, _IS_WRITE = 1 << 18, 1 << 17
_SCRATCH_SURFACE = 251
_DATA_PORT_0 = 0xA
_CONSTANT = regex(r"(0x[0-9A-Fa-f]{1,8}|\d{1,9})(?::\w+)?")
_REGISTER = regex(r"r\d+")
_OWORD_BLOCK = regex(r"oword (?:aligned )?block (read|write) x(\d\d?)")
# A spill moves a block, with its surface in a0.2. Private arrays have an address for each lane.
_LSC_SPILL = regex(r"\b(load|store)\.ugm\.d32x(\d\d?)t\..*ss\[a0\.2\]")
_LSC_ADDRESS = regex(r"ss\[a0\.2\]\[(r\d+|A)(?::\d)?([-+]0x[0-9A-Fa-f]{1,8})?\]")
# The calling convention keeps the return address in one of the last registers.
_RETURN_ADDRESS = regex(r"r(?:12[57]|25[35])\.[04]\b")


class ScratchMessage(Struct, frozen=True):
    is_store: bool
    offset: int | None
    """None where the address is no constant."""
    size: int


def scratch_messages(lines: Sequence[CodeLine]) -> dict[int, ScratchMessage]:
    """Return them by their line's number."""
    constants: dict[str, int] = {}
    found = {}
    for line in lines:
        operands = line.operands if line.opcode else []
        if line.opcode.startswith(("send", "load", "store")) and len(operands) > 1:
            if message := _lsc(line, operands, constants) or _block(line, operands, constants):
                found[line.number] = message
        elif len(operands) > 1:
            target, value = operands[0].partition("<")[0], _CONSTANT.fullmatch(operands[1])
            constants.pop(target, None)
            if line.opcode == "mov" and value:
                constants[target] = int(value[1], 16 if "x" in value[1] else 10)
    return found


def why_size_is_unknown(lines: Sequence[CodeLine], messages: Sequence[ScratchMessage]) -> str:
    calls = (each for each in lines if each.opcode in ("call", "calla", "ret"))
    if any(_RETURN_ADDRESS.search(each.code) for each in calls):
        return "It has stack calls, and a disassembly does not tell spills from saved registers"
    if any(each.opcode.startswith("sendg") for each in lines):
        return "A disassembly does not tell which `sendg` messages reach scratch memory"
    if any(each.offset is None for each in messages):
        return "It spills, but some scratch messages compute their address"
    return ""


def _lsc(line: CodeLine, operands: list[str], constants: dict[str, int]) -> ScratchMessage | None:
    named = _LSC_SPILL.search(line.text) if "ss[" in line.text else None
    if named is None:
        return None
    address = _LSC_ADDRESS.search(line.text)
    register = address[1] if address and address[1] != "A" else operands[1].partition(":")[0]
    base = constants.get(f"{register}.0")
    offset = None if base is None else base + int((address and address[2]) or "0", 16)
    return ScratchMessage(named[1] == "store", offset, 4 * int(named[2]))


def _block(line: CodeLine, operands: list[str], constants: dict[str, int]) -> ScratchMessage | None:
    """Before Xe, the extended descriptor names the data port, and the mnemonic does not."""
    extended, descriptor = (_number(each) for each in operands[-2:])
    is_unnamed = f"{line.opcode}." not in line.code
    is_port_0 = ".dc0" in line.code or (is_unnamed and (extended or 0) & 0xF == _DATA_PORT_0)
    if descriptor is None or not is_port_0:
        return None
    if descriptor & _SCRATCH_BLOCK:
        rows = 1 << (descriptor >> 12 & 3)
        return ScratchMessage(bool(descriptor & _IS_WRITE), (descriptor & 0xFFF) * ROW, rows * ROW)
    block, header = _OWORD_BLOCK.search(line.text), _REGISTER.match(operands[1])
    if block and header and descriptor & 0xFF == _SCRATCH_SURFACE:
        place = constants.get(f"{header[0]}.2")
        offset = None if place is None else place * _OWORD
        return ScratchMessage(block[1] == "write", offset, int(block[2]) * _OWORD)
    return None


def _number(text: str) -> int | None:
    return int(text, 16) if re.fullmatch(r"0x[0-9A-Fa-f]{1,16}", text) else None
