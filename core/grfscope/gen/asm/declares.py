"""The declarations and the input table of an `.asm`."""

from __future__ import annotations

from functools import cache, partial

from grfscope.gen.asm.code import Declared, Listing
from grfscope.gen.asm.space import FLAG_REGISTER, FLAG_WORD, START, Space
from grfscope.gen.g4.syntax import Declaration
from grfscope.support.patterns import regex
from grfscope.target.regions import span
from grfscope.target.types import TYPE_SIZES, File

_FILES = {"r": File.GRF, "a": File.ADDRESS, "f": File.FLAG}
_REGISTER = regex(r"([raf])(\d{1,4})\.(\d{1,3})")
_SLOT = regex(r"Scratch\[(\d{1,6})x(32|64)\]")
_INPUT = regex(
    r"// *\| *(\S*) *\|[^|]*\| *(0x[0-9A-F]{1,4}|[1-9]\d{0,4}) *\| *r(\d{1,3})"
    r"(?:\+(0x[0-9A-F]{1,2}|[1-9]\d?))? *\|"
)
# Every kernel declares these with a register, even where they do not occupy it.
_NOMINAL = regex(r"%|implBufPtr$|localIdBufPtr$|r0$|BuiltinA0")
CALL_REGISTERS = ("%arg", "%retval")


def add_input(listing: Listing, line: str) -> None:
    if match := _INPUT.match(line):
        start = listing.space.register(int(match[3])) + int(match[4] or "0", 0)
        bits = span(int(match[2], 0)) << start & listing.space.whole[File.GRF]
        listing.inputs.append((match[1], bits))


def add_declarations(listing: Listing, declarations: list[Declaration]) -> None:
    named, start_of = listing.named, cache(partial(_start, listing.space))
    for each in declarations:
        if each.file[0] not in _FILES:
            continue
        if each.alias_of:
            roots = named.get(each.alias_of, [])[-1:]
        else:
            # Of a nameless root, its alias is all that is known.
            roots = [_declared(each, start_of(each.location, each.file[0], each.type))]
            if each.alias_of is None and not _NOMINAL.match(each.name):
                listing.declared += roots
        if each.name:
            named.setdefault(each.name, []).extend(roots)


def _declared(each: Declaration, start: int | None) -> Declared:
    file, element = _FILES[each.file[0]], TYPE_SIZES.get(each.type, 4)
    is_spilled = "spilled" in each.location
    slot = _SLOT.search(each.location) if is_spilled else None
    offset = int(slot[1]) * int(slot[2]) if slot else None
    return Declared(each.number, each.name, file, each.size, element, start, is_spilled, offset)


def _start(space: Space, location: str, letter: str, type_: str) -> int | None:
    """Return the first bit of a location, if it is a register of the file with that letter."""
    place = _REGISTER.fullmatch(location)
    if place is None or place[1] != letter:
        return None
    file, number, sub = _FILES[letter], int(place[2]), int(place[3])
    if file is File.FLAG:
        return number * FLAG_REGISTER + sub * FLAG_WORD
    first = space.register(number) if file is File.GRF else START[file]
    return first + sub * TYPE_SIZES.get(type_, 4)
