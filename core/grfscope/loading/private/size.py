"""The bytes of private memory that each thread of a kernel has.

The compiler keeps private arrays either in scratch memory, which the `.asm` header states, or in a
global buffer, which no header mentions. A thread finds its part of that buffer by multiplying its
hardware id by the size, so the code itself tells the size.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from grfscope.gen.asm.header import AsmHeader
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex

_SCRATCH_ATTRIBUTE = regex(r"\n[ \t]*+\.kernel_attr +SpillMemOffset=([1-9]\d{0,11})")
_ALIAS = regex(r"\n[ \t]*+\.decl (\w++) [^<\n]*+(?<=alias=)<(%?\w+)")


class _Syntax(Struct, frozen=True):
    """How a listing spells the instructions that work on one lane."""

    thread_id: re.Pattern[str]
    scalar: re.Pattern[str]
    """Captures the opcode, the destination and the sources."""
    operand: re.Pattern[str]
    factor: re.Pattern[str]


_VISA = _Syntax(
    regex(r"%sr0\(0,0\)<0|%hw_id(?:\(0,0\)<0|, 0>)"),
    regex(r"^[ \t]*([a-z]\S*) \(M1(?:_NM)?, 1\) (\w+)\S* ([^/\n]*)", re.MULTILINE),
    regex(r"(%?\w+)\("),
    regex(r" (0x[0-9a-f]{1,12}):u?[wdq]\s*$"),
)
_ASM = _Syntax(
    regex(r" sr0\.0<0"),
    regex(r"^[ \t]*\(W\) +([a-z]\S*) \(1\|M0\) +(r\d+\.\d+)\S* ([^/{\n]*)", re.MULTILINE),
    regex(r"(s?r\d+\.\d+)<"),
    regex(r" (0x[0-9A-Fa-f]{1,12}|[1-9]\d{0,11}):u?[wdq]\s*$"),
)
_THREAD_IDS = ("%sr0", "%hw_id", "sr0.0")


def private_bytes(header: AsmHeader | None, visaasm: Path | None, asm: Path | None) -> int | None:
    """Return None where the code asks for its thread's id, and does not show what for."""
    if header and header.private_bytes:
        return header.private_bytes
    for path, syntax in ((visaasm, _VISA), (asm, _ASM)):
        with suppress(InputError):  # Opening the kernel reports it.
            if path is not None and (size := _in_code(read_dump(path), syntax)) is not None:
                # Before Xe-HP, the final code finds its stack by a field of r0, like any other.
                is_hidden = syntax is _ASM and header is not None and header.stack_bytes
                return None if is_hidden and not size else size
    return None


def _in_code(text: str, syntax: _Syntax) -> int | None:
    if "SpillMemOffset" in text and (scratch := _SCRATCH_ATTRIBUTE.search(text)):
        return int(scratch[1])
    first = syntax.thread_id.search(text)
    if first is None:
        return 0
    start = text.rfind("\n", 0, first.start()) + 1
    instructions = (match.groups() for match in syntax.scalar.finditer(text, start))
    return _factor(instructions, dict(_ALIAS.findall(text)), syntax)


def _factor(
    instructions: Iterable[tuple[str, ...]], roots: Mapping[str, str], syntax: _Syntax
) -> int | None:
    """Follow the thread's id through the instructions that compact it, up to a multiplication."""
    derived = set(_THREAD_IDS)
    for opcode, target, sources in instructions:
        if derived.isdisjoint(roots.get(each, each) for each in syntax.operand.findall(sources)):
            derived.discard(roots.get(target, target))
        elif opcode == "mul":
            factor = syntax.factor.search(sources)
            return int(factor[1], 0) if factor else None
        else:
            derived.add(roots.get(target, target))
    return None
