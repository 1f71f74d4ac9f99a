"""Read a `.g4` file as far as its text goes: declarations, blocks, and instruction lines."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from grfscope.gen import opcodes
from grfscope.gen.g4.quotes import Quotes
from grfscope.gen.g4.syntax import (
    BlockLine,
    Declaration,
    InstructionLine,
    LineError,
    LineParser,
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
_EXITS = (opcodes.STACK_RETURN, "pseudo_exit", "pseudo_fc_ret", "return")


@dataclass
class DumpBlock:
    head: BlockLine
    line: int
    instructions: list[tuple[int, InstructionLine]] = field(default_factory=list)
    """Each with the number of its line in the file."""


@dataclass
class Dump:
    path: Path
    name: str
    declarations: list[tuple[int, Declaration]] = field(default_factory=list)
    blocks: list[DumpBlock] = field(default_factory=list)
    simd: int | None = None
    """The SIMD width. IGC 1.0.12504 does not print it."""
    quotes: Quotes = field(default_factory=Quotes)
    is_modelled: bool = False
    parser: LineParser = field(default_factory=LineParser, compare=False, repr=False)

    def instructions(self) -> list[InstructionLine]:
        return [each for block in self.blocks for _, each in block.instructions]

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
        end = last.instructions[-1][1]
        if last.head.succs:
            return None if end.opcode in opcodes.FLOW else f"BB{last.head.number} lacks its branch"
        if end.opcode in _EXITS or any("EOT" in each.options for _, each in last.instructions):
            return None
        return "the last block does not end the thread"


def parse_dump(text: str, path: Path, parser: LineParser | None = None) -> Dump:
    """Log lines may stand before `.kernel`, and after the code has ended."""
    if not text or text.isspace():
        raise InputError(path, 1, "the file is empty")
    start = KERNEL_LINE.search(text)
    if start is None:
        raise InputError(path, 1, "this is not a kernel dump: it has no .kernel line")
    _check_size(text, path)
    dump = Dump(path, start[1] or "", parser=parser or LineParser())
    number = text.count("\n", 0, start.start()) + 1
    stray: InputError | None = None
    for line in map(str.strip, without_positions(text[start.end() :].rstrip()).split("\n")[1:]):
        number += 1
        if not line:
            continue
        try:
            if line.startswith("//.declare"):
                dump.declarations.append((number, dump.parser.declaration(line)))
            elif line.startswith("//"):
                _take_comment(dump, line)
            else:
                _take_code(dump, line, number)
                if stray:  # Text that is not code is the end of the dump, unless more code follows.
                    raise stray
        except LineError as error:
            stray = stray or InputError(path, number, str(error))
            if not dump.blocks:
                raise stray from None
    missing = dump.missing_part()
    if missing:
        raise stray or InputError(path, number, f"the dump is cut off: {missing}")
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
        for at, (number, line) in enumerate(block.instructions):
            if line.source_path:
                return
            block.instructions[at] = number, line._replace(source_path=path)


def parse_outline(text: str, path: Path, parser: LineParser | None = None) -> Dump:
    """Read only what is spilled, the spill code, and how each block ends. That is much quicker."""
    text = f"\n{text}\n"
    places = [match.start() for word in _OUTLINED for match in word.finditer(text)]
    for head in (*(match.start() for match in _BLOCK_LINE.finditer(text)), len(text) - 1):
        places += (head + 1, _last_code(text, head))
    starts = sorted({text.rfind("\n", 0, place) + 1 for place in places})
    kept = [text[start : text.find("\n", start)] for start in starts]
    try:
        return parse_dump("\n".join(kept), path, parser)
    except InputError:
        return parse_dump(text[1:], path, parser)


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


def _take_comment(dump: Dump, line: str) -> None:
    if dump.quotes.take(line):
        return
    if simd := _SIMD.match(line):
        dump.simd = int(simd[1])
    elif line == MODEL_MARK:
        dump.is_modelled = True


def _take_code(dump: Dump, line: str, number: int) -> None:
    if line[0] == "B" and _BLOCK_START.match(line):
        head = dump.parser.block(line)
        if head is None:
            raise LineError("this block line is malformed or cut off")
        dump.blocks.append(DumpBlock(head, number))
        return
    if not dump.blocks:
        raise LineError("this is not a .g4 dump: a declaration or a block line should be here")
    instruction = dump.parser.instruction(line, dump.quotes.path)
    code = dump.blocks[-1].instructions
    if code and instruction.opcode == opcodes.LABEL:
        raise LineError("a label must begin its block")
    code.append((number, instruction))
