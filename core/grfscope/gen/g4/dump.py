"""Read a `.g4` file as far as its text goes: declarations, blocks, and instruction lines."""

from __future__ import annotations

import re
from functools import cache
from itertools import chain, takewhile
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.quotes import Quotes
from grfscope.gen.g4.syntax import (
    BlockLine,
    Declaration,
    InstructionLine,
    LineError,
    instruction_parser,
    parse_block,
    parse_declaration,
    without_positions,
)
from grfscope.support.errors import InputError
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG

MODEL_MARK = "// Allocated by the model of grfscope, not by the compiler."

KERNEL_LINE = re.compile(r"^[ \t]*\.kernel(?:[ \t]+(.*?))?[ \t]*$", re.MULTILINE)
_SIMD = re.compile(r"// simdSize = (\d{1,2})")
_BLOCK_START = re.compile(r"BB\d+(\s|$)")
# One search for each word is several times quicker than one search for any of them.
_OUTLINED = [re.compile(word) for word in ("spill", "fill", "scratch", "EOT", r"\.kernel")]
_BLOCK_LINE = re.compile("\nBB")
_BETWEEN_BLOCKS = re.compile(r"\n(?=BB\d+\s)")
_EXITS = (opcodes.STACK_RETURN, "pseudo_exit", "pseudo_fc_ret", "return")


class DumpBlock(Struct):
    head: BlockLine
    line: int
    instructions: list[InstructionLine] = field(default_factory=list)
    offsets: list[int] = field(default_factory=list)
    """How many lines below `line` each instruction stands."""

    def add(self, instruction: InstructionLine, line: int) -> None:
        self.instructions.append(instruction)
        self.offsets.append(line - self.line)


class _ReadBlock(Struct, frozen=True):
    head: BlockLine
    instructions: list[InstructionLine]
    offsets: list[int]
    comments: list[str]


class DumpMemo:
    """What was parsed for one series of dumps, which repeat most of their lines and blocks."""

    def __init__(self) -> None:
        self.declaration = cache(parse_declaration)
        self.head = cache(parse_block)
        self.instruction = instruction_parser()
        self.blocks: dict[tuple[str, str], _ReadBlock] = {}
        """By its text, and the source file that the comments before it name."""


class Dump(Struct):
    path: Path
    name: str
    declarations: list[tuple[int, Declaration]] = field(default_factory=list)
    blocks: list[DumpBlock] = field(default_factory=list)
    simd: int | None = None
    """The SIMD width. IGC 1.0.12504 does not print it."""
    quotes: Quotes = field(default_factory=Quotes)
    is_modelled: bool = False
    unnumbered: frozenset[int] | None = None
    """Of remat's dump: the lines that lack an `&` position, if the others have one."""
    memo: DumpMemo = field(default_factory=DumpMemo)

    def instructions(self) -> list[InstructionLine]:
        return [*chain.from_iterable(block.instructions for block in self.blocks)]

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
    _name_first_file(dump)
    return dump


def _name_first_file(dump: Dump) -> None:
    """IGC 1.0.12504 leaves out the first file's name if the dump before this one ended in it.

    That dump is of the same kernel, so it ended in the file in which this one ends.
    """
    if not (path := dump.quotes.path):
        return
    dump.quotes.name_first_file(path)
    for block in dump.blocks:
        unnamed = [*takewhile(lambda line: not line.source_path, block.instructions)]
        named = block.instructions[len(unnamed) :]
        block.instructions = [*(replace(line, source_path=path) for line in unnamed), *named]
        if named:
            return


def parse_outline(text: str, path: Path, memo: DumpMemo | None = None) -> Dump:
    """Read only what is spilled, the spill code, and how each block ends. That is much quicker."""
    text = f"\n{text}\n"
    places = [match.start() for word in _OUTLINED for match in word.finditer(text)]
    for head in (*(match.start() for match in _BLOCK_LINE.finditer(text)), len(text) - 1):
        places += (head + 1, _last_code(text, head))
    starts = sorted({text.rfind("\n", 0, place) + 1 for place in places})
    kept = [text[start : text.find("\n", start)] for start in starts]
    try:
        return parse_dump("\n".join(kept), path, memo)
    except InputError:
        return parse_dump(text[1:], path, memo)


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
    """Adds text to a dump. `number` is that of the last line that it has read."""

    def __init__(self, dump: Dump, number: int) -> None:
        self._dump, self._memo, self.number = dump, dump.memo, number
        self.stray: InputError | None = None
        """Text that is not code is the end of the dump, unless more code follows it."""

    def read(self, text: str) -> None:
        """Take whole lines. If they are just one block, the next dump may have them too."""
        dump, first = self._dump, self.number + 1
        key = text, dump.quotes.path
        if self.stray is None and (known := self._memo.blocks.get(key)):
            dump.blocks.append(DumpBlock(known.head, first, known.instructions, known.offsets))
            for comment in known.comments:
                self._take_comment(comment)
            self.number += text.count("\n") + 1
            return
        declared, comments = len(dump.declarations), self._read_lines(text)
        last = dump.blocks[-1] if dump.blocks else None
        if last and last.line == first and len(dump.declarations) == declared and not self.stray:
            self._memo.blocks[key] = _ReadBlock(
                last.head, last.instructions, last.offsets, comments
            )

    def _read_lines(self, text: str) -> list[str]:
        """Return the comments among them."""
        dump, comments, lines = self._dump, [], text.split("\n")
        for number, line in enumerate(map(str.strip, lines), self.number + 1):
            if not line:
                continue
            try:
                if not line.startswith("//"):
                    self._take_code(line, number)
                elif line.startswith("//.declare"):
                    dump.declarations.append((number, self._memo.declaration(line)))
                else:
                    comments.append(line)
                    self._take_comment(line)
            except LineError as error:
                self.stray = self.stray or InputError(dump.path, number, str(error))
                if not dump.blocks:
                    raise self.stray from None
        self.number += len(lines)
        return comments

    def _take_comment(self, line: str) -> None:
        if self._dump.quotes.take(line):
            return
        if simd := _SIMD.match(line):
            self._dump.simd = int(simd[1])
        elif line == MODEL_MARK:
            self._dump.is_modelled = True

    def _take_code(self, line: str, number: int) -> None:
        blocks = self._dump.blocks
        if line[0] == "B" and _BLOCK_START.match(line):
            if (head := self._memo.head(line)) is None:
                raise LineError("this block line is malformed or cut off")
            if self.stray:
                raise self.stray
            blocks.append(DumpBlock(head, number))
            return
        if not blocks:
            raise LineError("this is not a .g4 dump: a declaration or a block line should be here")
        instruction = self._memo.instruction(line, self._dump.quotes.path)
        if instruction.opcode == opcodes.LABEL and blocks[-1].instructions:
            raise LineError("a label must begin its block")
        if self.stray:
            raise self.stray
        blocks[-1].add(instruction, number)
