"""Split the lines of a dump into their parts. No name is looked up here."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from sys import intern
from typing import NamedTuple

from msgspec import Struct, structs

from grfscope.gen import opcodes
from grfscope.gen.ir import SendMessage


class LineError(Exception):
    """A line is malformed. The caller knows which."""


_Code = tuple[str, str, int, int, bool, str, str, tuple[str, ...], str]


# A large series has a million of these records. A Struct is built several times faster than a
# named tuple or a dataclass.
class Declaration(Struct, frozen=True, gc=False):
    name: str
    number: int
    file: str
    """`r`, `a`, `s`, or `f` and the number of bits."""
    size: int
    type: str
    alias_of: str | None
    alias_offset: int
    align_words: int
    location: str
    """What stands in the last brackets: `r5.2`, `spilled -> Scratch[2x32]`, or nothing."""
    words: tuple[str, ...]


class BlockLine(NamedTuple):
    number: int
    tags: tuple[str, ...]
    preds: tuple[int, ...]
    succs: tuple[int, ...]


class InstructionLine(Struct, frozen=True, eq=False, gc=False):
    code: _Code
    """What stands before the comment: the next nine fields, as one value to compare."""
    opcode: str
    mnemonic: str
    lanes: int
    first_lane: int
    no_mask: bool
    predicate: str
    condition: str
    operands: tuple[str, ...]
    options: str
    message: SendMessage | None
    source_line: int | None
    visa: int | None
    note: str
    source_path: str
    """The file of `source_line`, which the dump names in a comment of its own."""

    def with_predicate(self, predicate: str) -> InstructionLine:
        code = (*self.code[:5], predicate, *self.code[6:])
        return structs.replace(self, code=code, predicate=predicate)


_CACHED_MNEMONICS = 1 << 10
_LONGEST_CODE, _LONGEST_COMMENT = 1 << 14, 1 << 10
_NUMBER = r"\d{1,9}"
_DECLARATION = re.compile(
    rf"//\.declare\s+(?:(\S+)\s+)?\(({_NUMBER})\)\s+rf=(\w{{1,9}})\s+size=({_NUMBER})\s+type=(\w+)"
    rf"(?:\s+alias=(\S*)\+({_NUMBER}))?\s+align=({_NUMBER})\s+words(?:\s+\(([^)]*)\))?([\w\s]*)"
)
_BLOCK = re.compile(
    rf"BB({_NUMBER})\s+(?:\[([^\]]*)\]\s*)?Preds:((?:\s*BB{_NUMBER})*)\s*Succs:((?:\s*BB{_NUMBER})*)"
)
_INSTRUCTION = re.compile(
    r"(?:\((W)?&?([^()\s]*)\)\s*)?([a-z][\w.]*)"
    r"(?:\s*\((\d{1,2})(?:\|M(\d{1,2}))?\))?(?=\s|$)"
    r"\s*(?:(\((?:eq|ne|gt|ge|lt|le|ov|ri|un|eo|ze|nz|[a-z])\)\S*)\s+)?"
    r"([^{]*)(?:\{([^}]*)\}\s*){0,2}"
)
_OPERAND = re.compile(r"(?:[^\s\[]|\[[^\]]*\])+")
_IDS = re.compile(rf"\s*(?:#({_NUMBER}):)?(?:\$({_NUMBER}):)?(?:&{_NUMBER}:)?(.*)")
_POSITION = re.compile(rf"&(?<=\d:&){_NUMBER}:")
_UNNUMBERED = re.compile(rf"\${_NUMBER}:(?!&\d)")
_MESSAGE = re.compile(
    r";\s*(.*?)[,;]\s*dstLen=(\d{1,3}), src0Len=(\d{1,3})(?:, src1Len=(\d{1,3}))?"
)
_LABEL = re.compile(r"[^\s(]+:")


def without_positions(text: str) -> str:
    """Drop the `&` positions. Passes renumber them, which would make every line a new one."""
    return _POSITION.sub("", text)


def unnumbered_lines(text: str) -> frozenset[int] | None:
    """Return which lines have a `$` id and no `&` position, unless no line has a position."""
    if _POSITION.search(text) is None:
        return None
    starts = [0, *(each.start() for each in _UNNUMBERED.finditer(text))]
    breaks = accumulate(text.count("\n", start, end) for start, end in pairwise(starts))
    return frozenset(1 + each for each in breaks)


def parse_declaration(line: str) -> Declaration:
    match = _DECLARATION.fullmatch(line)
    if match is None:
        raise LineError("this declaration is malformed or cut off")
    name, number, file, size, type_, root, offset, align, location, words = match.groups()
    return Declaration(
        name or "", int(number), file, int(size), intern(type_), root, int(offset or 0), int(align),
        location or "", tuple(words.split()),
    )  # fmt: skip


def parse_block(line: str) -> BlockLine | None:
    match = _BLOCK.fullmatch(line)
    if match is None:
        return None
    preds, succs = (tuple(map(int, re.findall(r"\d+", match[side]))) for side in (3, 4))
    return BlockLine(int(match[1]), tuple((match[2] or "").replace(",", " ").split()), preds, succs)


def instruction_parser() -> Callable[[str, str], InstructionLine]:
    """Return a function of a line and its source file, which parses each distinct one once."""
    return cache(partial(_parse_instruction, cache(_parse_code)))


def _parse_instruction(
    parse_code: Callable[[str], _Code], line: str, source_path: str
) -> InstructionLine:
    code, _, comment = line.partition("//")
    parts = parse_code(code.strip())
    ids = _IDS.fullmatch(comment)
    assert ids is not None
    source_line, visa, note = ids.groups()
    message = None
    if parts[0] in opcodes.SENDS and (lengths := _MESSAGE.search(comment, 0, _LONGEST_COMMENT)):
        message = SendMessage(lengths[1], int(lengths[2]), int(lengths[3]), int(lengths[4] or 0))
    return InstructionLine(
        parts, *parts, message, int(source_line) if source_line else None,
        int(visa) if visa else None, note, source_path,
    )  # fmt: skip


def _parse_code(code: str) -> _Code:
    if code.endswith(":") and _LABEL.fullmatch(code):
        return opcodes.LABEL, code[:-1], 0, 0, False, "", "", (), ""
    match = _INSTRUCTION.fullmatch(code) if len(code) < _LONGEST_CODE else None
    if match is None:
        raise LineError(f"this is not an instruction: {shorten(code)}")
    no_mask, predicate, mnemonic, lanes, first_lane, condition, operands, options = match.groups("")
    opcode = _opcode(mnemonic)
    if not lanes and opcode not in opcodes.WITHOUT_DESTINATION:
        raise LineError(f"this is not an instruction: {shorten(code)}")
    words = _OPERAND.findall(operands) if "[" in operands else operands.split()
    return (
        opcode, intern(mnemonic), int(lanes or 0), int(first_lane or 0), bool(no_mask), predicate,
        condition, tuple(map(intern, words)), options,
    )  # fmt: skip


@lru_cache(_CACHED_MNEMONICS)
def _opcode(mnemonic: str) -> str:
    parts = mnemonic.split(".")
    return intern(".".join(parts[:2]) if parts[0] == "intrinsic" else parts[0])


def shorten(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")
