"""What each instruction of a `.visaasm` writes and reads, for any version of the syntax."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen.visa.syntax import NAME, code_lines
from grfscope.support.patterns import regex

MOVES = ("mov", "setp", "lifetime")
"""What the compiler puts at the end of a block for phis and constants."""

_DECLARATION = regex(rf"\.decl\s+({NAME})\s+v_type=[GP](?:.*alias\s*=\s*<\s*({NAME})\s*,\s*(\d+))?")
_HEAD = regex(r"(?:\([^)]*\)\s*)?([a-z]\w*)\S*\s*(?:\((?:M(\d)\w*\s*,)?[^)]*\))?")
_OPERAND = regex(rf"(?<![\w.:%])({NAME})(\(\d+,\s*\d+\)|\.\d+)?")
_FUNCTION = regex(r'\.(?:kernel|function|global_function)\s+"?([^"]+)')
_ASSEMBLY_MARK = regex(r"^[ \t]*/// (End )?Inlined ASM.*", re.MULTILINE)
_WRITES_LAST = regex(r"(?:svm_)?gather|oword_ld|svm_block_ld|(?:dword|typed)_atomic|media_ld")
_WRITES_NOTHING = regex(
    r"lsc_store|(?:svm_)?scatter|oword_st|svm_block_st|media_st|lifetime|movs$|\w*barrier|addr_add"
)
_SECOND_HALF = 5  # M5 is lane 16.


class Place(NamedTuple):
    """A root variable, and what tells the parts of it apart."""

    root: str
    part: str = ""


class VisaInstruction(Struct, frozen=True):
    opcode: str
    is_second_half: bool
    """A SIMD32 value can be in two variables, one for each 16 lanes."""
    written: Place | None
    read: tuple[str, ...]
    """Root variables."""


class _Raw(NamedTuple):
    code: str
    aliases: dict[str, Place]
    """Those of the inline assembly that it is in."""


class VisaCode:
    """Instructions go by their index in the file, and are parsed when they are asked for."""

    def __init__(self, text: str) -> None:
        self.functions: list[str] = []
        self.ids: list[int | None] = []
        """None for inline assembly in an `.inline.visaasm`."""
        self.assembly: list[range] = []
        """The instructions of each piece of inline assembly."""
        self.labels: Counter[int] = Counter()
        """How many labels stand right before each instruction."""
        self._raw: list[_Raw] = []
        self._parsed: dict[int, VisaInstruction] = {}
        self._variables: dict[str, Place] = {}
        self._read(_ASSEMBLY_MARK.sub(lambda mark: ".end" if mark[1] else ".assembly", text))
        self._numbered = sorted((id_, at) for at, id_ in enumerate(self.ids) if id_ is not None)

    def index_of(self, id_: int) -> int:
        """Return the index of the first instruction from this id on. Labels take ids too."""
        at = bisect_left(self._numbered, (id_, 0))
        return self._numbered[at][1] if at < len(self._numbered) else len(self.ids)

    def __getitem__(self, index: int) -> VisaInstruction:
        if index not in self._parsed:
            self._parsed[index] = self._parse(*self._raw[index])
        return self._parsed[index]

    def _parse(self, code: str, aliases: dict[str, Place]) -> VisaInstruction:
        head = _HEAD.match(code)
        assert head is not None
        opcode, places = head[1], list(self._places(code[head.end() :], aliases))
        if _WRITES_NOTHING.match(opcode) or not places:
            written = None
        elif opcode.startswith("svm_atomic"):
            written = places.pop(min(1, len(places) - 1))
        else:
            written = places.pop(-1 if _WRITES_LAST.match(opcode) else 0)
        read = tuple(each.root for each in places if each)
        return VisaInstruction(opcode, int(head[2] or 1) >= _SECOND_HALF, written, read)

    def moves_before(self, index: int, skipped_labels: int = 0) -> list[VisaInstruction]:
        """Return the moves that stand right before an instruction, back to a label."""
        moves = []
        while index > 0 and self.labels[index] <= skipped_labels:
            index, skipped_labels = index - 1, 0
            if (move := self[index]).opcode not in MOVES:
                break
            moves.append(move)
        return moves[::-1]

    def _places(self, operands: str, aliases: dict[str, Place]) -> Iterator[Place | None]:
        """Yield the variables that operands name, and None for `null` and for `r[A0]`."""
        for name, part in _OPERAND.findall(operands):
            if place := aliases.get(name) or self._variables.get(name):
                yield Place(place.root, place.part + part)
            elif name in ("%null", "V0", "r"):
                yield None

    def _read(self, text: str) -> None:
        scope: dict[str, Place] = {}
        depth = assembly_start = 0
        for _, code, id_ in code_lines(f"\n{text}", 0):
            if code[0] in "{}":
                depth += 1 if code[0] == "{" else -1
                scope = dict(scope) if depth > 0 else {}
            elif declared := _DECLARATION.match(code):
                name, base, offset = declared.groups()
                place = scope.get(base) or self._variables.get(base) or Place(base or name)
                shift = f"+{offset}" if offset and offset != "0" else ""
                (scope if depth > 0 else self._variables)[name] = Place(
                    place.root, place.part + shift
                )
            elif code[0] == ".":
                if function := _FUNCTION.match(code):
                    self.functions.append(function[1])
                elif code == ".assembly":
                    assembly_start = len(self.ids)
                elif code == ".end":
                    self.assembly.append(range(assembly_start, len(self.ids)))
            elif code.endswith(":"):
                self.labels[len(self.ids)] += 1
            elif _HEAD.match(code):
                self.ids.append(id_)
                self._raw.append(_Raw(code, scope))
