"""Split the lines of a dump into their parts. No name is looked up here."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import attrgetter
from sys import intern
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.ir import SendMessage


class LineError(Exception):
    """A line is malformed. The caller knows which."""


class NoInstructionError(LineError):
    def __init__(self, code: str) -> None:
        super().__init__(f"this is not an instruction: {shorten(code.strip())}")


_Head = tuple[str, str, int, int, bool, str]
"""The first six fields of an `InstructionLine`."""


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

    def has_code_of(self, other: InstructionLine) -> bool:
        """Return whether two lines differ at most in their ids and notes."""
        return self.operands == other.operands and _ALL_BUT_OPERANDS(self) == _ALL_BUT_OPERANDS(
            other
        )


_ALL_BUT_OPERANDS = attrgetter(
    "mnemonic", "lanes", "first_lane", "no_mask", "predicate", "condition", "options", "message"
)
_CACHED_PARTS = 1 << 12
_LONGEST_CODE, _LONGEST_COMMENT = 1 << 14, 1 << 10
_NUMBER = r"\d{1,9}"
_DECLARATION = re.compile(
    rf"//\.declare\s+(?:(\S+)\s+)?\(({_NUMBER})\)\s+rf=(\w{{1,9}})\s+size=({_NUMBER})\s+type=(\w+)"
    rf"(?:\s+alias=(\S*)\+({_NUMBER}))?\s+align=({_NUMBER})\s+words(?:\s+\(([^)]*)\))?([\w\s]*)"
)
_BLOCK = re.compile(
    rf"BB({_NUMBER})\s+(?:\[([^\]]*)\]\s*)?Preds:((?:\s*BB{_NUMBER})*)\s*Succs:((?:\s*BB{_NUMBER})*)"
)
_BLOCK_START = re.compile(r"BB\d+(\s|$)")
_HEAD = re.compile(
    r"(?:\((W)?&?([^()\s]*)\)\s*)?([a-z][\w.]*)(?:\s*\((\d{1,2})(?:\|M(\d{1,2}))?\))?"
)
_INSTRUCTION = re.compile(
    r"((?:\([^()\s]*\)\s*)?[a-z][\w.]*(?:\s*\(\d\d?(?:\|M\d\d?)?\))?)(?:\s+|$)"
    r"(?:(\((?:eq|ne|gt|ge|lt|le|ov|ri|un|eo|ze|nz|[a-z])\)\S*)\s+(?=\S))?"
    r"([^{]*)(?:\{([^}]*)\}\s*){0,2}"
)
_OPERAND = re.compile(r"(?:[^\s\[]|\[[^\]]*\])+")
_IDS = re.compile(rf"\s*(?:#({_NUMBER}):)?(?:\$({_NUMBER}):)?(?:&{_NUMBER}:)?(.*)")
_POSITION = re.compile(rf"&(?<=\d:&){_NUMBER}:")
_UNNUMBERED = re.compile(rf"\${_NUMBER}:(?!&\d)")
_MESSAGE = re.compile(
    r";\s*(.*?)[,;]\s*dstLen=(\d{1,3}), src0Len=(\d{1,3})(?:, src1Len=(\d{1,3}))?"
)
_LABEL = re.compile(r"([^\s(]+):\s*")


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


def parse_line(line: str) -> InstructionLine | Declaration | BlockLine | str:
    """Parse a stripped line. A comment or an empty line is returned as it is."""
    if not line or line.startswith("//"):
        return parse_declaration(line) if line.startswith("//.declare") else line
    if line[0] == "B" and _BLOCK_START.match(line):
        return _parse_block(line)
    return _parse_instruction(line)


def parse_declaration(line: str) -> Declaration:
    match = _DECLARATION.fullmatch(line)
    if match is None:
        raise LineError("this declaration is malformed or cut off")
    name, number, file, size, type_, root, offset, align, location, words = match.groups()
    return Declaration(
        name or "", int(number), file, int(size), intern(type_), root, int(offset) if offset else 0,
        int(align), location or "", tuple(words.split()) if words else (),
    )  # fmt: skip


def _parse_block(line: str) -> BlockLine:
    match = _BLOCK.fullmatch(line)
    if match is None:
        raise LineError("this block line is malformed or cut off")
    number, tags, preds, succs = match.groups("")
    return BlockLine(
        int(number), tuple(tags.replace(",", " ").split()), _numbers(preds), _numbers(succs)
    )


def _numbers(blocks: str) -> tuple[int, ...]:
    return tuple(map(int, blocks.split("BB")[1:]))


def _parse_instruction(line: str) -> InstructionLine:
    code, _, comment = line.partition("//")
    if "(" not in code and (label := _LABEL.fullmatch(code)):
        head: _Head | None = opcodes.LABEL, label[1], 0, 0, False, ""
        condition = operands = options = ""
    elif len(code) < _LONGEST_CODE and (match := _INSTRUCTION.fullmatch(code)):
        start, condition, operands, options = match.groups("")
        head = _parse_head(start)
    else:
        head = None
    if head is None:
        raise NoInstructionError(code)
    opcode, mnemonic, lanes, first_lane, no_mask, predicate = head
    ids = _IDS.fullmatch(comment)
    assert ids is not None
    source_line, visa, note = ids.groups()
    return InstructionLine(
        opcode, mnemonic, lanes, first_lane, no_mask, predicate, condition,
        tuple(_OPERAND.findall(operands) if "r[" in operands else operands.split()), options,
        _parse_message(note[:_LONGEST_COMMENT]) if opcode in opcodes.SENDS else None,
        int(source_line) if source_line else None, int(visa) if visa else None, note,
    )  # fmt: skip


@lru_cache(_CACHED_PARTS)
def _parse_head(text: str) -> _Head | None:
    """Read what stands before the operands, such as `(W&f0.1) add (8|M8)`."""
    match = _HEAD.fullmatch(text)
    assert match is not None
    no_mask, predicate, mnemonic, lanes, first_lane = match.groups("")
    parts = mnemonic.split(".")
    opcode = intern(".".join(parts[:2]) if parts[0] == "intrinsic" else parts[0])
    if not lanes and opcode not in opcodes.WITHOUT_DESTINATION:
        return None
    return opcode, intern(mnemonic), int(lanes or 0), int(first_lane or 0), bool(no_mask), predicate


@lru_cache(_CACHED_PARTS)
def _parse_message(note: str) -> SendMessage | None:
    found = _MESSAGE.search(note)
    return found and SendMessage(found[1], int(found[2]), int(found[3]), int(found[4] or 0))


def shorten(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")
