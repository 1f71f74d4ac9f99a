"""The declarations and the input table of an `.asm`."""

from __future__ import annotations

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
    named = listing.named
    for each in declarations:
        if each.file[0] not in _FILES:
            continue
        if each.alias_of is None:
            root = _declared(each, listing.space)
            if not _NOMINAL.match(each.name):
                listing.declared.append(root)
            roots = [root]
        elif each.alias_of:
            roots = named.get(each.alias_of, [])[-1:]
        else:
            roots = [_declared(each, listing.space)]  # All that is known of a nameless root.
        if each.name:
            named.setdefault(each.name, []).extend(roots)


def _declared(each: Declaration, space: Space) -> Declared:
    file, element = _FILES[each.file[0]], TYPE_SIZES.get(each.type, 4)
    start = None
    if (place := _REGISTER.fullmatch(each.location)) and _FILES[place[1]] is file:
        number, sub = int(place[2]), int(place[3])
        if file is File.FLAG:
            start = number * FLAG_REGISTER + sub * FLAG_WORD
        else:
            start = (space.register(number) if file is File.GRF else START[file]) + sub * element
    is_spilled = "spilled" in each.location
    slot = _SLOT.search(each.location) if is_spilled else None
    offset = int(slot[1]) * int(slot[2]) if slot else None
    return Declared(each.number, each.name, file, each.size, element, start, is_spilled, offset)
