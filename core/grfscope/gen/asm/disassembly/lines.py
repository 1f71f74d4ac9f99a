"""Recognize a disassembly, and find its labels and instructions."""

from __future__ import annotations

import re
from itertools import islice
from pathlib import Path

from msgspec import Struct

from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG

_OFFSET = r"[ \t]*(?:/\*[^*\n]*\*/[ \t]*)?"  # What -Xprint-pc and -Xprint-bits put in front.
_LABEL = regex(r"([A-Za-z_]\w*):")
_START = regex(r"(?:\((?:W&?)?([^()\s]*)\) *)?([a-z][a-z0-9_]*)(\.\S*)?(?: +|$)")
_COMPUTES = regex(rf"{_OFFSET}(?:\(\S*\) +)?[a-z]\S* +\(\d\d?\|M\d\d?\) .*\br\d+\b")
_TEXT_LINE = regex(r"^[ \t]*(?!//)\S.*", re.MULTILINE)
_PART_OF_DUMP = regex(r"\.declare |\.kernel\b|// B\d{3}:|^BB\d", re.MULTILINE)
_FILE_NAME = regex(r"(?:\.text\.)?(.+?)(?:_KernelHeap)?(?:\.(?:asm|s|txt|dis|krn))*")
_FIRST_LINES, _LEAST_CODE = 12, 4


class CodeLine(Struct, frozen=True):
    number: int
    text: str
    label: str = ""
    opcode: str = ""
    is_predicated: bool = False

    @property
    def code(self) -> str:
        return self.text.partition("//")[0]

    @property
    def operands(self) -> list[str]:
        start = _START.match(self.text)
        words = self.code[start.end() if start else 0 :].partition("{")[0].split()
        return [each for each in words if not each.startswith("(")]

    @property
    def ends_thread(self) -> bool:
        return "EOT" in self.code


def is_disassembly(text: str) -> bool:
    """It starts with instructions. A log that quotes some does not."""
    first = (line[0] for line in islice(_TEXT_LINE.finditer(text), _FIRST_LINES))
    is_code = sum(bool(_COMPUTES.match(line)) for line in first) >= _LEAST_CODE
    return is_code and not _PART_OF_DUMP.search(text)


def kernel_name(path: Path) -> str:
    """Only the file's name tells it: `.text.NAME.asm` or `NAME_KernelHeap.asm` from ocloc."""
    named = _FILE_NAME.fullmatch(path.name)
    return named[1] if named else path.name


def code_lines(text: str, path: Path) -> list[CodeLine]:
    """Leave out the messages around the code, and the padding after its last instruction."""
    if text.count("\n") > 3 * MAX_INSTRUCTIONS:
        raise InputError(path, None, TOO_LONG)
    found: list[CodeLine] = []
    for number, whole in enumerate(text.split("\n"), 1):
        line = re.sub(f"^{_OFFSET}", "", whole).rstrip()
        if label := _LABEL.fullmatch(line):
            found.append(CodeLine(number, line, label[1]))
        elif line and not line.startswith("//") and (found or _COMPUTES.match(line)):
            start = _START.match(line)
            opcode, is_predicated = (start[2], bool(start[1])) if start else ("", False)
            found.append(CodeLine(number, line, "", opcode, is_predicated))
    while found and _is_padding(found[-1]):
        found.pop()
    if len(found) > MAX_INSTRUCTIONS:
        raise InputError(path, None, TOO_LONG)
    return found


def _is_padding(line: CodeLine) -> bool:
    """The compiler may put the module's hash behind the code, as moves to the null register."""
    if line.opcode == "mov":
        return line.operands[:1] != [] and line.operands[0].startswith("null")
    return not (line.opcode and "|M" in line.code) and line.opcode != "jmpi"
