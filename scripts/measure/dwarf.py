"""Find the source variables of spilled values as a debugger would, without the LLVM dumps.

The compiler's DWARF says in which scratch slot a source variable is over a range of machine code.
The finalizer's .dbg file says which vISA variable has that slot there.
"""

from __future__ import annotations

import re
import struct
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from elftools.elf.elffile import ELFFile

_IN_MEMORY = 3
# DW_OP_const8u with an address, whose top byte is its address space. One that follows a DW_OP_deref
# is that of a vector's later element, for which the compiler gets the stride wrong.
_SCRATCH_ADDRESS = re.compile(rb"(?<!\x06)\x0e(.{4})\0\0\0\x09", re.DOTALL)
# Later compilers give the offset from the scratch base, with DW_OP_breg6 or DW_OP_breg11. That of a
# first element starts the expression, or follows the branch that chooses a half of SIMD32.
_SCRATCH_OFFSET = re.compile(
    rb"(?:\A|[\x28\x2f]..)[\x76\x7b]([\x80-\xff]*[\0-\x3f])(?=[\xed\x06\x94])", re.DOTALL
)
_ALL_CODE = 0, 1 << 32


class Stay(NamedTuple):
    """A variable is in a slot from one byte of machine code to another."""

    name: str
    slot: int
    start: int
    end: int


def source_names(elf: Path, dbg: Path) -> dict[int, set[str]]:
    """Return the source variables of each spilled vISA variable that has any, by its number."""
    by_slot = defaultdict(list)
    for stay in _source_stays(elf):
        by_slot[stay.slot].append(stay)
    names = defaultdict(set)
    for own in _visa_stays(dbg):
        for stay in by_slot[own.slot]:
            # Scheduling blurs where one owner of a slot ends and the next begins.
            shared = min(stay.end, own.end) - max(stay.start, own.start)
            if 2 * shared > min(stay.end - stay.start, own.end - own.start) > 0:
                names[int(own.name.lstrip("V"))].add(stay.name)
    return dict(names)


def _source_stays(elf: Path) -> Iterator[Stay]:
    info: Any = ELFFile(BytesIO(_relocated(elf))).get_dwarf_info(relocate_dwarf_sections=False)
    for entry in (each for unit in info.iter_CUs() for each in unit.iter_DIEs()):
        if (location := entry.attributes.get("DW_AT_location")) is None:
            continue
        is_inlined = "DW_AT_abstract_origin" in entry.attributes
        origin = entry.get_DIE_from_attribute("DW_AT_abstract_origin") if is_inlined else entry
        if (name := origin.attributes.get("DW_AT_name")) is None:
            continue
        if isinstance(location.value, int):
            listed = info.location_lists().get_location_list_at_offset(location.value)
            ranges = [(each.loc_expr, each.begin_offset, each.end_offset) for each in listed]
        else:
            ranges = [(location.value, *_ALL_CODE)]
        for expression, start, end in ranges:
            for slot in _slots(bytes(expression)):
                yield Stay(name.value.decode(), slot, start, end)


def _relocated(elf: Path) -> bytes:
    """Later compilers leave the offsets into other DWARF sections to relocations."""
    data = bytearray(elf.read_bytes())
    file: Any = ELFFile(BytesIO(data))
    if table := file.get_section_by_name(".rela.debug_info"):
        start = file.get_section(table["sh_info"])["sh_offset"]
        for each in (each for each in table.iter_relocations() if each["r_addend"]):
            struct.pack_into("<I", data, start + each["r_offset"], each["r_addend"])
    return bytes(data)


def _slots(expression: bytes) -> list[int]:
    if offsets := _SCRATCH_OFFSET.findall(expression):
        return [sum((byte & 0x7F) << 7 * at for at, byte in enumerate(each)) for each in offsets]
    return [int.from_bytes(each, "little") for each in _SCRATCH_ADDRESS.findall(expression)]


def _visa_stays(dbg: Path) -> Iterator[Stay]:
    """Read the file's first object, which is the kernel."""
    stream = BytesIO(dbg.read_bytes())

    def take(layout: str) -> tuple[int, ...]:
        return struct.unpack(f"<{layout}", stream.read(struct.calcsize(f"<{layout}")))

    stream.read(take("IHH")[2] + 4)  # The kernel's name, and its offset in the binary.
    stream.read(8 * take("I")[0])  # The offsets in the vISA binary.
    code = sorted(take("II") for _ in range(take("I")[0]))  # vISA ids with their machine code
    for _ in range(take("I")[0]):
        name = stream.read(take("H")[0]).decode()
        for first, last, _, kind, place in [take("HHBBI") for _ in range(take("H")[0])]:
            own = code[bisect_left(code, (first,)) : bisect_left(code, (last + 1,))]
            if kind == _IN_MEMORY and own and re.fullmatch(r"V\d+", name):
                offsets = [offset for _, offset in own]
                yield Stay(name, place & 0x7FFFFFFF, min(offsets), max(offsets) + 1)
