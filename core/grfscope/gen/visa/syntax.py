"""Split vISA text into lines, and an instruction into its parts. No name is looked up here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG

NAME = r"%?[A-Za-z_][\w$@?]*"
LABEL = regex(r"([\w$@?.-]+):")

_INSTRUCTION = regex(
    r"(?:\(\s*(!?\w+(?:\.\w+)?)\s*\)\s*)?([a-z]\w*)((?:\.\w*)*)"
    r"(?:\s*\(\s*(?:M([1-8])(_NM)?\s*,\s*)?(\d{1,3})\s*\))?(?:\s+(.*))?"
)
_OPERAND = regex(r"(?:[^\s(<\[]++|\([^()]{0,200}\)|<[^<>]{0,40}>|\[[^\[\]]{0,400}\])+|\S")
_NUMBERED = regex(r"/\s*\$(\d{1,9})\b")
_COMMENT_START = regex(r'"[^"]*"|//|/\*')
_CODE_LINE = regex(r"^[ \t]*[(a-z][^\n]*(?<!:)$", re.MULTILINE)
_EXECUTION_SIZES = (1, 2, 4, 8, 16, 32)
_LANES_PER_MASK_STEP = 4


class VisaLine(NamedTuple):
    number: int
    code: str
    visa: int | None
    """The instruction number in its comment."""


class VisaStatement(Struct, frozen=True):
    name: str
    suffixes: tuple[str, ...]
    lanes: int
    """0 where none is written. For block messages, the number of 16-byte words."""
    first_lane: int
    no_mask: bool
    predicate: str
    operands: tuple[str, ...]

    def expect(self, count: int) -> tuple[str, ...]:
        if len(self.operands) != count:
            found = len(self.operands)
            raise LineError(f"{self.name} takes {count} operands, but this line has {found}")
        return self.operands


def check_size(text: str, path: Path) -> None:
    beyond_limit = islice(_CODE_LINE.finditer(text), MAX_INSTRUCTIONS, None)
    if text.count("\n") > MAX_INSTRUCTIONS and any(beyond_limit):
        raise InputError(path, None, TOO_LONG)


def code_lines(text: str, start: int) -> Iterator[VisaLine]:
    """Yield the lines that follow the one at offset `start` and hold more than a comment."""
    first = text.count("\n", 0, start) + 2
    in_comment = False
    for number, line in enumerate(text[start:].split("\n")[1:], first):
        if in_comment or "/*" in line or '"' in line:
            code, comment, in_comment = _without_comments(line, in_comment)
        else:
            code, _, comment = line.partition("//")
        if code := code.strip():
            visa = _NUMBERED.match(comment)
            yield VisaLine(number, code, int(visa[1]) if visa else None)


def _without_comments(line: str, in_comment: bool) -> tuple[str, str, bool]:
    """Return the code, what follows `//`, and whether a `/*` is still open."""
    code: list[str] = []
    at = 0
    while True:
        if in_comment:
            at = line.find("*/", at) + 2
            if at < 2:
                return "".join(code), "", True
        mark = _COMMENT_START.search(line, at)
        if mark is None:
            return "".join([*code, line[at:]]), "", False
        in_comment = mark[0] == "/*"
        if mark[0] == "//":
            return "".join([*code, line[at : mark.start()]]), line[mark.end() :], False
        code.append(line[at : mark.start()] + (" " if in_comment else mark[0]))
        at = mark.end()


def parse_statement(code: str) -> VisaStatement:
    match = _INSTRUCTION.fullmatch(code)
    if match is None:
        raise LineError(f"this is not an instruction: {shorten(code)}")
    predicate, name, suffixes, mask, no_mask, lanes, operands = match.groups("")
    found = _OPERAND.findall(operands)
    if len(found) != len(operands.split()):
        found = ["".join(each.split()) for each in found]
    operation = _operation(name, suffixes, mask, lanes)
    return VisaStatement(*operation, bool(no_mask), predicate, tuple(found))


@lru_cache(1024)
def _operation(
    name: str, suffixes: str, mask: str, lanes: str
) -> tuple[str, tuple[str, ...], int, int]:
    """Return a statement's name, suffixes, lanes and first lane."""
    first_lane = (int(mask or 1) - 1) * _LANES_PER_MASK_STEP
    if lanes and (int(lanes) not in _EXECUTION_SIZES or first_lane + int(lanes) > 32):
        raise LineError(f"{name} cannot run on {lanes} lanes from lane {first_lane}")
    return name, tuple(suffixes.split(".")[1:]), int(lanes or 0), first_lane
