"""What the comments of an `.asm` state. Whole folders are listed from this alone."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec import Struct

from grfscope.gen.asm.disassembly.dump import Clues, Disassembly
from grfscope.gen.asm.disassembly.lines import is_disassembly, kernel_name
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex
from grfscope.target.compilers import CompilerRules, identify
from grfscope.target.machine import MUCH_PRIVATE_MEMORY
from grfscope.target.platforms import find_platform

KERNEL_LINE = regex(r"^[ \t]*//\.kernel(?:[ \t]+(.*))?$", re.MULTILINE)

_START_BYTES = 16 * 1024
_OLD_STACK_UNIT = 64 * 1024
_END = regex(r"^[ \t]*//(?:\.declare| \.inputs| B\d+:)", re.MULTILINE)
_FIELD = regex(
    r"^[ \t]*//\.(platform|thread_config|full_options|options_string|instCount|RA type"
    r"|git-hash|private memory size|spill (?:size|flag store|flag load))"
    r"(?:[ \t]+(.*))?$",
    re.MULTILINE,
)
_GRF_COUNT = regex(r"numGRF=(\d{1,4})")
_SIMD_IN_NAME = regex(r"_simd(8|16|32)_")
_MASKED_LANES = regex(r"\n[ \t]*+(?:\(~?f[\w.]*\)[ \t]*)?[a-z]\S*+ ++\((\d\d?)\|M(\d\d?)\)")
_CALL_ARGUMENTS = regex(r"//\.declare %(?:arg|retval) \(\d+\)\s+rf=r size=[1-9]")
_SLOT = regex(r"rf=r size=(\d{1,7}) [^\n(]*+\([a-z ]*+-> Scratch\[(\d{1,6})x(32|64)\]")
_NEXT_FUNCTION = regex(r"//\.declare \S* \(0\) ")
_OWN_IR = regex(r"\n[ \t]*\.code[ \t]*\n")
_BUILT_INS = 6000  # Characters that hold the first declarations.
_ROW = 32


class AsmHeader(Struct, frozen=True):
    name: str
    platform: str | None
    """As the file spells it."""
    simd: int | None
    """No line states it: it is that of the file's name, or else the widest of the code."""
    grf_count: int | None
    full_options: str
    user_options: str
    """The options that came from `IGC_VISAOptions`."""
    rules: CompilerRules
    git_hash: str
    instructions: int | None
    allocator: str
    """The phase that succeeded, such as `GRAPH_COLORING_SPILL_FF_RA`."""
    spill_bytes: int
    """Spills only: neither private memory nor the stack. Declared callees are included."""
    own_spill_bytes: int
    """The spill size without the callees."""
    declares_callees: bool
    stack_bytes: int
    """What a kernel with stack calls reserves. The file calls this its spill size."""
    private_bytes: int
    flag_stores: int
    flag_loads: int
    clues: Clues | None = None
    """Set for a disassembly, which has no header: its figures were measured in its code."""


def header_of(path: Path) -> AsmHeader:
    """Read the start of the file, and the rest only where the start leaves a doubt."""
    start = read_dump(path, _START_BYTES)
    if KERNEL_LINE.search(start) and "%retval" in start:
        header = read_header(start, path)
        needs_slots = _may_use_stack(header, start) or header.private_bytes >= MUCH_PRIVATE_MEMORY
        if _SIMD_IN_NAME.search(path.name) and not needs_slots:
            return header
    return read_header(read_dump(path), path)


def has_machine_code(path: Path) -> bool:
    """A finalizer that was built without its assembler prints its own IR after the header."""
    return _OWN_IR.search(read_dump(path)) is None


def read_header(text: str, path: Path) -> AsmHeader:
    start = KERNEL_LINE.search(text)
    if start is None and is_disassembly(text):
        return disassembly_header(Disassembly(text, path), path)
    if start is None:
        cause = "it has no //.kernel line" if text.strip() else "the file is empty"
        raise InputError(path, 1, f"this is not a kernel's assembly: {cause}")
    end = _END.search(text, start.end())
    if end is None:
        line = text.rstrip().count("\n") + 1
        raise InputError(path, line, "the assembly is cut off: nothing follows its header")
    fields = {match[1]: match for match in _FIELD.finditer(text, start.end(), end.start())}

    def value(key: str) -> str:
        return (fields[key][2] or "").strip() if key in fields else ""

    def number(key: str) -> int:
        if key in fields and not re.fullmatch(r"[0-9]{1,12}", value(key)):
            line = text.count("\n", 0, fields[key].start()) + 1
            raise InputError(path, line, f"//.{key} should be followed by a number")
        return int(value(key) or 0)

    scratch = number("spill size")
    uses_stack = bool(scratch) and ("//.declare be_fp " in text or "[FCALL" in text)
    if not scratch and _omits_size(value("platform"), number("private memory size")):
        scratch = -(-end_of_slots(text) // _ROW) * _ROW
    grf_count = _GRF_COUNT.search(value("thread_config"))
    is_new = "git-hash" in fields or " IsBuiltin" in text[end.start() : end.start() + 200]
    frames = [
        -(-end_of_slots(part) // _ROW) * _ROW
        for part in (_NEXT_FUNCTION.split(text[end.end() :]) if uses_stack else ())
    ] or [scratch]
    return AsmHeader(
        name=(start[1] or "").strip(),
        platform=value("platform") or None,
        simd=_simd(text, path),
        grf_count=int(grf_count[1]) if grf_count else None,
        full_options=value("full_options").removeprefix('"').removesuffix('"').strip(),
        user_options=value("options_string").strip('" '),
        rules=identify(is_new, value("git-hash"), text[end.start() : end.start() + _BUILT_INS]),
        git_hash=value("git-hash"),
        instructions=number("instCount") or None,
        allocator=value("RA type"),
        spill_bytes=sum(frames),
        own_spill_bytes=frames[0],
        declares_callees=len(frames) > 1,
        stack_bytes=scratch if uses_stack else 0,
        private_bytes=number("private memory size"),
        flag_stores=number("spill flag store"),
        flag_loads=number("spill flag load"),
    )


def disassembly_header(code: Disassembly, path: Path) -> AsmHeader:
    return AsmHeader(
        name=kernel_name(path), platform=None, simd=_simd(code.code, path), grf_count=None,
        full_options="", user_options="", rules=identify(True, ""), git_hash="",
        instructions=code.instructions, allocator="", spill_bytes=code.spill_bytes,
        own_spill_bytes=code.spill_bytes, declares_callees=False, stack_bytes=0, private_bytes=0,
        flag_stores=0, flag_loads=0, clues=code.clues,
    )  # fmt: skip


def _omits_size(platform: str, private_bytes: int) -> bool:
    """IGC 2.x takes the size from the offsets in its messages, and oword blocks have none."""
    try:
        return private_bytes >= MUCH_PRIVATE_MEMORY and not find_platform(platform).has_lsc
    except GrfscopeError:  # Opening the kernel reports that.
        return False


def _may_use_stack(header: AsmHeader, start: str) -> bool:
    if not header.spill_bytes:
        return bool(header.stack_bytes)
    return (
        "SPILL" not in header.allocator
        or header.spill_bytes % _OLD_STACK_UNIT == 0
        or _CALL_ARGUMENTS.search(start) is not None
    )


def _simd(text: str, path: Path) -> int | None:
    if named := _SIMD_IN_NAME.search(path.name):
        return int(named[1])
    ends = [int(lanes) + int(first) for lanes, first in set(_MASKED_LANES.findall(f"\n{text}"))]
    return next((width for width in (8, 16, 32) if ends and max(ends) <= width), None)


def end_of_slots(text: str) -> int:
    """Return the end of the last spill slot that a function's declarations name."""
    slots = _SLOT.findall(text, 0, text.rfind("Scratch[") + len("Scratch[999999x32]"))
    return max((int(row) * int(unit) + int(size) for size, row, unit in slots), default=0)
