"""The storage behind an operand's text."""

from __future__ import annotations

import re

from grfscope.gen.asm.code import Indirect, Reach, RegAccess
from grfscope.gen.asm.space import FLAG_REGISTER, FLAG_WORD, START, Space
from grfscope.gen.g4.syntax import LineError, shorten
from grfscope.support.patterns import regex
from grfscope.target.regions import CONTIGUOUS, footprint, parse_region, span
from grfscope.target.types import TYPE_SIZES, WORD, File

_LONGEST = 200  # characters
_MODIFIER = r"(?:\(sat\)|-?\(abs\)|-|~)?"
_TAIL = r"(?:\.[a-z]\w*)?(?:<(\d{1,2}(?:;\d{1,2})?(?:,\d{1,2})?|;[\d,]*)>)?(?:\.\w+)?(?::(\w+))?"
_REGISTER = regex(rf"{_MODIFIER}(([raf])(\d{{1,4}})(?:\.(\d{{1,3}}))?){_TAIL}", re.ASCII)
_INDIRECT = regex(rf"{_MODIFIER}(r\[(a0\.(\d\d?))[^\]]*\]){_TAIL}", re.ASCII)
_OTHER = regex(rf"{_MODIFIER}(?![raf]\d|r\[)(?:[\w.+-]+(?:\(\w+\))?){_TAIL}", re.ASCII)
_FLAG = regex(r"(f([0-7])\.([01]))(?:\.[a-z]+?(\d{1,2})?[hv]?)?")


class Operands:
    """Decodes the operands of one file. Equal ones share their result."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self._regions: dict[tuple[str, int], RegAccess | None] = {}
        self._flags: dict[tuple[str, int, int], RegAccess] = {}
        self._blocks: dict[tuple[str, int, Reach], RegAccess | None] = {}
        self._units: dict[int, int] = {}

    def region(self, text: str, lanes: int) -> RegAccess | None:
        """Return None for what no allocator hands out: immediates, null, the accumulator."""
        try:
            return self._regions[text, lanes]
        except KeyError:
            access = self._regions[text, lanes] = self._region(text, lanes)
            return access

    def block(self, text: str, size: int, reach: Reach = Reach.ALL) -> RegAccess | None:
        """Decode an operand that covers `size` bytes, whatever its region."""
        key = text, size, reach
        if key not in self._blocks:
            match = _REGISTER.fullmatch(text) if size else None
            if match is None:
                self._check_other(text if size else "null")
            self._blocks[key] = match and self._at(match, span(size), reach)
        return self._blocks[key]

    def flag(self, text: str, lanes: int, first_lane: int) -> RegAccess:
        """Decode a predicate or the flag of a comparison."""
        key = text, lanes, first_lane
        if key not in self._flags:
            match = _FLAG.fullmatch(text)
            if match is None:
                raise LineError(f"this flag is malformed: {shorten(text)}")
            start = int(match[2]) * FLAG_REGISTER + int(match[3]) * FLAG_WORD + first_lane
            bits = span(max(lanes, int(match[4] or 1))) << start & self.space.whole[File.FLAG]
            self._flags[key] = self.access(match[1], bits, WORD)
        return self._flags[key]

    def indirect(self, text: str, lanes: int, writes: bool) -> tuple[Indirect, RegAccess]:
        """Return the operand, and its read of the address register."""
        match = _INDIRECT.fullmatch(text)
        if match is None:
            raise LineError(f"this operand is malformed or cut off: {shorten(text)}")
        region = match[4] or "1"
        per_row = region.startswith(";") or ("," in region and ";" not in region)
        width = int(region.lstrip(";").partition(",")[0] or 1) if per_row else lanes
        start = START[File.ADDRESS] + int(match[3]) * WORD
        bits = span(max(lanes // max(width, 1), 1) * WORD) << start
        address = self.access(match[2], bits & self.space.whole[File.ADDRESS], WORD)
        return Indirect(match[1], start, TYPE_SIZES.get(match[5], 4), writes), address

    def access(self, text: str, bits: int, element: int, reach: Reach = Reach.ALL) -> RegAccess:
        units = self.space.widened(bits)
        return RegAccess(text, bits, self._units.setdefault(units, units), element, reach)

    def _region(self, text: str, lanes: int) -> RegAccess | None:
        match = _REGISTER.fullmatch(text)
        if match is None:
            self._check_other(text)
            return None
        layout = (match[5] and parse_region(match[5])) or CONTIGUOUS
        return self._at(match, footprint(layout, lanes, TYPE_SIZES.get(match[6], 4)), Reach.ALL)

    def _at(self, match: re.Match[str], touched: int, reach: Reach) -> RegAccess:
        text, letter, number, sub, _, type_ = match.groups("")
        element = TYPE_SIZES.get(type_, 4)
        offset = int(sub or 0) * element
        if letter == "r":
            file, start = File.GRF, self.space.register(int(number)) + offset
        elif letter == "a":
            file, start = File.ADDRESS, START[File.ADDRESS] + offset
        else:
            # A flag's sub-register counts words, whatever the type.
            file, start = File.FLAG, int(number) * FLAG_REGISTER + int(sub or 0) * FLAG_WORD
            touched = span(touched.bit_length() * 8)
        if not self.space.whole[file] >> start & 1:
            raise LineError(f"{text} lies outside the register file")
        return self.access(text, touched << start & self.space.whole[file], element, reach)

    @staticmethod
    def _check_other(text: str) -> None:
        if len(text) > _LONGEST or not _OTHER.fullmatch(text):
            raise LineError(f"this operand is malformed or cut off: {shorten(text)}")
