"""Find which bytes of the spill area a dump's spills and fills mean.

A declaration counts its slot from the start of that area. A message counts from the start of
scratch memory, where the private arrays lie first.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.support.patterns import regex
from grfscope.target.machine import Machine

NO_OFFSET = "Scratch[4294967294x"
"""What an oword block message prints, as its offset is in its header and not in the instruction."""
MESSAGE_NOTE, HEADER_NOTE = " oword block message", " header of an oword block message"

_OWORD = 16
_CACHED_SLOTS = 1 << 13
_PLACE = regex(r"Scratch\[(\d{1,9})x(\d{1,3})\]")
_HEADER = regex(r"(\w*)(?:\(0,0\)|\.0)<1;1,0>:ud")
_COPY_MOVE = regex(r"(\w*)(?:\(0,0\)|\.0)<1>:ud \S+<8;8,1>:ud")
_OFFSET_MOVE = regex(r"(\w*)(?:\(0,2\)|\.2)<1>:ud (0x[0-9a-f]{1,7}|0):ud")


@lru_cache(_CACHED_SLOTS)
def scratch_bytes(operand: str, mnemonic: str, row: int) -> range | None:
    """Return the bytes of scratch memory that an operand names, if it is of that kind."""
    if (match := _PLACE.fullmatch(operand)) is None:
        return None
    start, rows = int(match[1]) * int(match[2]), mnemonic.rpartition(".")[2]
    return range(start, start + (int(rows) if rows.isdecimal() and len(rows) < 4 else 1) * row)


def take_offsets_from_headers(code: list[InstructionLine]) -> None:
    """Write its offset into each oword block message, and note the moves that build its header.

    One of them copies r0, and the next sets the offset. The spill of a read-modify-write uses the
    header of the fill before it, and may not set that again.
    """
    setters: dict[str, tuple[int, int]] = {}
    """By header: the last move that sets its offset, and that offset."""
    for at, line in enumerate(code):
        if line.opcode == "mov" and (move := _OFFSET_MOVE.fullmatch(" ".join(line.operands))):
            setters[move[1]] = at, int(move[2], 16)
        unset = next((each for each in line.operands if each.startswith(NO_OFFSET)), None)
        header = _HEADER.fullmatch(line.operands[1]) if unset and len(line.operands) == 3 else None
        if header is None or header[1] not in setters:
            continue
        setter, owords = setters[header[1]]
        place = f"Scratch[{owords}x{_OWORD}]" if owords % 2 else f"Scratch[{owords // 2}x32]"
        operands = tuple(place if each == unset else each for each in line.operands)
        code[at] = replace(line, operands=operands, note=MESSAGE_NOTE)
        copy = _COPY_MOVE.fullmatch(" ".join(code[setter - 1].operands)) if setter else None
        for index in range(setter - bool(copy and copy[1] == header[1]), setter + 1):
            code[index] = replace(code[index], note=HEADER_NOTE)


def spill_area(
    lines: Iterable[InstructionLine], slots: Sequence[range], machine: Machine
) -> int | None:
    """Return the byte at which the spill area starts, or None if the dump has no spill code.

    Where no file gives the private memory, it shows in messages that lie beyond all the slots.
    """
    row, private_bytes = machine.grf_bytes, machine.private_bytes
    places = {
        (each, line.mnemonic)
        for line in lines
        if line.opcode in opcodes.TRANSFERS
        for each in line.operands
    }
    moved = [bytes_ for each in places if (bytes_ := scratch_bytes(*each, row))]
    if not moved:
        return None
    lowest = min(each.start for each in moved)
    if 0 < private_bytes <= lowest:
        return private_bytes
    if max(each.stop for each in moved) < max(each.stop for each in slots) + row:
        return 0
    return max(lowest - min(each.start for each in slots), 0)
