"""Read a `.g4` file as far as its text goes: declarations, blocks, and instruction lines."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain, dropwhile
from operator import not_
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.quotes import FILE_COMMENT, Quotes, named_file
from grfscope.gen.g4.scratch import NO_OFFSET, take_offsets_from_headers
from grfscope.gen.g4.syntax import (
    BlockLine,
    Declaration,
    InstructionLine,
    LineError,
    NoInstructionError,
    parse_line,
    without_positions,
)
from grfscope.support.errors import InputError
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG

MODEL_MARK = "// Allocated by the model of grfscope, not by the compiler."

KERNEL_LINE = re.compile(r"^[ \t]*\.kernel(?:[ \t]+(.*?))?[ \t]*$", re.MULTILINE)
_SIMD = re.compile(r"\n// simdSize = (\d{1,2})")
# One search for each word is several times quicker than one search for any of them.
_OUTLINED = [re.compile(word) for word in ("spill", "fill", "scratch", "EOT", r"\.kernel")]
_BLOCK_LINE = re.compile("\nBB")
_BETWEEN_BLOCKS = re.compile(r"\n(?=BB\d+\s)")
_NO_DUMP = "this is not a .g4 dump: a declaration or a block line should be here"
_EXITS = (opcodes.STACK_RETURN, "pseudo_exit", "pseudo_fc_ret", "return")


class DumpBlock(Struct):
    head: BlockLine
    line: int
    instructions: list[InstructionLine]
    offsets: list[int]
    """How many lines below `line` each instruction stands."""
    paths: list[str]
    """The file of each instruction's source line, which the dump names in a comment of its own."""


class _ReadBlock(Struct, frozen=True):
    block: DumpBlock
    comments: list[str]
    lines: int
    last_path: str


class DumpMemo:
    """What was parsed for one series of dumps, which repeat most of their lines and blocks."""

    def __init__(self) -> None:
        self.line = cache(parse_line)
        self.blocks: dict[tuple[str, str], _ReadBlock] = {}
        """By its text, and the source file that the comments before it name."""


class Dump(Struct, dict=True):
    path: Path
    name: str
    declarations: list[tuple[int, Declaration]] = field(default_factory=list)
    blocks: list[DumpBlock] = field(default_factory=list)
    simd: int | None = None
    """The SIMD width. IGC 1.0.12504 does not print it."""
    comments: list[str] = field(default_factory=list)
    is_modelled: bool = False
    unnumbered: frozenset[int] | None = None
    """Of remat's dump: the lines that lack an `&` position, if the others have one."""
    memo: DumpMemo = field(default_factory=DumpMemo)

    @cached_property
    def quotes(self) -> Quotes:
        quotes = Quotes()
        for comment in self.comments:
            quotes.take(comment)
        if quotes.path:
            quotes.name_first_file(quotes.path)
        return quotes

    @cached_property
    def lines(self) -> Sequence[InstructionLine]:
        """The instructions of all blocks."""
        return [*chain.from_iterable([block.instructions for block in self.blocks])]

    @cached_property
    def opcode_counts(self) -> Counter[str]:
        return Counter([line.opcode for line in self.lines])

    def additions(self) -> set[int] | None:
        """Return the indices of the instructions that were added after the code was numbered."""
        if self.unnumbered is None:
            return None
        lines = (block.line + offset for block in self.blocks for offset in block.offsets)
        return {at for at, line in enumerate(lines) if line in self.unnumbered}

    def missing_part(self) -> str | None:
        if not self.blocks:
            return "it has no code"
        present = {block.head.number for block in self.blocks}
        for block in self.blocks:
            for other in (*block.head.succs, *block.head.preds):
                if other not in present:
                    return f"BB{block.head.number} refers to BB{other}, which is missing"
        last = self.blocks[-1]
        if not last.instructions:
            return f"BB{last.head.number} is empty"
        end = last.instructions[-1]
        if last.head.succs:
            return None if end.opcode in opcodes.FLOW else f"BB{last.head.number} lacks its branch"
        if end.opcode in _EXITS or any("EOT" in each.options for each in last.instructions):
            return None
        return "the last block does not end the thread"


def parse_dump(text: str, path: Path, memo: DumpMemo | None = None) -> Dump:
    """Log lines may stand before `.kernel`, and after the code has ended."""
    if not text or text.isspace():
        raise InputError(path, 1, "the file is empty")
    start = KERNEL_LINE.search(text)
    if start is None:
        raise InputError(path, 1, "this is not a kernel dump: it has no .kernel line")
    _check_size(text, path)
    dump = Dump(path, start[1] or "", memo=memo or DumpMemo())
    reader = _Reader(dump, text.count("\n", 0, start.start()))
    for part in _BETWEEN_BLOCKS.split(without_positions(text[start.end() :].rstrip())):
        reader.read(part)
    if missing := dump.missing_part():
        raise reader.stray or InputError(path, reader.number, f"the dump is cut off: {missing}")
    if simd := _SIMD.findall("\n".join(["", *dump.comments])):
        dump.simd = int(simd[-1])
    dump.is_modelled = MODEL_MARK in dump.comments
    _name_first_file(dump, reader.path)
    return dump


def _name_first_file(dump: Dump, last_path: str) -> None:
    """IGC 1.0.12504 leaves out the first file's name if the dump before this one ended in it.

    That dump is of the same kernel, so it ended in the file in which this one ends.
    """
    for block in dump.blocks if last_path else ():
        named = [*dropwhile(not_, block.paths)]
        block.paths = [last_path] * (len(block.paths) - len(named)) + named
        if named:
            return


def parse_outline(text: str, path: Path) -> Dump:
    """Read only what is spilled, the spill code, and how each block ends. That is much quicker."""
    text = f"\n{text}\n"
    places = [match.start() for word in _OUTLINED for match in word.finditer(text)]
    for head in (*(match.start() for match in _BLOCK_LINE.finditer(text)), len(text) - 1):
        places += (head + 1, _last_code(text, head))
    starts = sorted({text.rfind("\n", 0, place) + 1 for place in places})
    kept = [text[start : text.find("\n", start)] for start in starts]
    try:
        return parse_dump("\n".join(kept), path)
    except InputError:
        return parse_dump(text[1:], path)


def _last_code(text: str, end: int) -> int:
    """Return where the last line before `end` starts that is neither blank nor a source comment."""
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        if start < end and not text.startswith(("// L", "// F"), start):
            return start
        end = start - 1
    return 0


def _check_size(text: str, path: Path) -> None:
    if text.count("\n") > MAX_INSTRUCTIONS:
        comments = text.count("\n//") + text.count("\nBB")
        blank = sum(1 for _ in re.finditer(r"\n(?=\n)", text))
        if text.count("\n") - comments - blank - text.count(":\n_") > MAX_INSTRUCTIONS:
            raise InputError(path, None, TOO_LONG)


class _Reader:
    """Adds text to a dump."""

    def __init__(self, dump: Dump, number: int) -> None:
        self._dump, self._memo = dump, dump.memo
        self.number = number
        """That of the last line that was read."""
        self.path = ""
        """The source file that the comments have named last."""
        self.stray: InputError | None = None
        """Text that is not code is the end of the dump, unless more code follows it."""

    def read(self, text: str) -> None:
        """Take whole lines. If they are just one block, the next dump may have them too."""
        dump, first, key = self._dump, self.number + 1, (text, self.path)
        if self.stray is None and (known := self._memo.blocks.get(key)):
            comments, lines, self.path = known.comments, known.lines, known.last_path
            dump.blocks.append(replace(known.block, line=first))
        else:
            declared, lines = len(dump.declarations), text.count("\n") + 1
            count, comments = len(dump.blocks), self._read_lines(text)
            for each in dump.blocks[count:] if NO_OFFSET in text else ():
                take_offsets_from_headers(each.instructions)
            is_block = dump.blocks and dump.blocks[-1].line == first
            if is_block and len(dump.declarations) == declared and not self.stray:
                block = replace(dump.blocks[-1])
                self._memo.blocks[key] = _ReadBlock(block, comments, lines, self.path)
        dump.comments += comments
        self.number += lines

    def _read_lines(self, text: str) -> list[str]:
        """Return the comments among them."""
        dump, parse, comments = self._dump, self._memo.line, []
        block = dump.blocks[-1] if dump.blocks else None
        for number, line in enumerate(map(str.strip, text.split("\n")), self.number + 1):
            if not line:
                continue
            try:
                parsed = parse(line)
                if type(parsed) is InstructionLine:
                    if block is None:
                        raise NoInstructionError(line)
                    if parsed.opcode == opcodes.LABEL and block.instructions:
                        raise LineError("a label must begin its block")
                    if self.stray:
                        raise self.stray
                    block.instructions.append(parsed)
                    block.offsets.append(number - block.line)
                    block.paths.append(self.path)
                elif type(parsed) is Declaration:
                    dump.declarations.append((number, parsed))
                elif type(parsed) is BlockLine:
                    if self.stray:
                        raise self.stray
                    dump.blocks.append(block := DumpBlock(parsed, number, [], [], []))
                else:
                    comments.append(line)
                    if line.startswith(FILE_COMMENT):
                        self.path = named_file(line)
            except LineError as error:
                self._take_stray(error, number)
        return comments

    def _take_stray(self, error: LineError, number: int) -> None:
        dump = self._dump
        if not dump.blocks:
            cause = _NO_DUMP if isinstance(error, NoInstructionError) else str(error)
            raise InputError(dump.path, number, cause) from None
        self.stray = self.stray or InputError(dump.path, number, str(error))
