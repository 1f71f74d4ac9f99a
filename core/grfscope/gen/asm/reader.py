"""Read an `.asm` file. Log lines may stand before its header and after its code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from grfscope.gen import opcodes
from grfscope.gen.asm.code import CodeBlock, Listing
from grfscope.gen.asm.declares import add_declarations, add_input
from grfscope.gen.asm.disassembly.dump import NOTE, Disassembly
from grfscope.gen.asm.disassembly.lines import is_disassembly
from grfscope.gen.asm.header import KERNEL_LINE, disassembly_header, read_header
from grfscope.gen.asm.indirect import resolve_indirect
from grfscope.gen.asm.space import Space
from grfscope.gen.asm.syntax import Decoder
from grfscope.gen.g4.dump import DumpMemo
from grfscope.gen.g4.syntax import Declaration, LineError, parse_line
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import MAX_INSTRUCTIONS, TOO_LONG
from grfscope.target.machine import Machine
from grfscope.views.locations import Location
from grfscope.views.runs import Progress, no_progress

_BLOCK_START = regex(r"// (B\d{1,9}):")
_BLOCK = regex(r"// B\d+:(.*)Preds:\{[^{}]*\},\s*Succs:\{([B\d, ]*)\}")
_CODE_LINE = regex(r"^[ \t]*[^\s/].*[^:\n]$", re.MULTILINE)
_FOOTER = regex(r"//\.[A-Za-z]|// Bank Conflict")
_LINES_PER_PROGRESS = 20_000


def read_listing(
    text: str,
    path: Path,
    machine: Machine,
    progress: Progress = no_progress,
    memo: DumpMemo | None = None,
) -> Listing:
    """`memo` is that of the compile's `.g4` dumps, the last of which has the same declarations."""
    start = KERNEL_LINE.search(text)
    if start is None and is_disassembly(text):
        code = Disassembly(text, path)
        listing = Listing(path, disassembly_header(code, path), machine, Space(machine))
        _Reader(listing).read(code.as_dump(), progress)
        listing.text = code.code + "\n"
        listing.notes.append(NOTE)
        return listing
    header = read_header(text, path)
    assert start is not None
    second = _next_kernel(text, start.end())
    dump = text[start.start() : second.start() if second else None].rstrip()
    if dump.count("\n") > MAX_INSTRUCTIONS and _is_too_long(dump):
        raise InputError(path, None, TOO_LONG)
    listing = Listing(path, read_header(dump, path) if second else header, machine, Space(machine))
    lines, first = dump.split("\n"), text.count("\n", 0, start.start()) + 1
    last = _Reader(listing, memo).read(enumerate(lines, first), progress)
    listing.text = "\n".join(lines[: last - first + 1]) + "\n"
    if second:
        listing.notes.append("The file holds more than one kernel. Only the first is shown.")
    return listing


def _next_kernel(text: str, start: int) -> re.Match[str] | None:
    """Most files have no other, and looking for a word is much quicker than trying each line."""
    word = text.find("//.kernel", start)
    return None if word < 0 else KERNEL_LINE.search(text, max(text.rfind("\n", 0, word), start))


def _is_too_long(dump: str) -> bool:
    return any(at >= MAX_INSTRUCTIONS for at, _ in enumerate(_CODE_LINE.finditer(dump)))


class _Reader:
    def __init__(self, listing: Listing, memo: DumpMemo | None = None) -> None:
        self._listing, self._parse = listing, memo.line if memo else parse_line
        self._decoder = Decoder(listing.space)
        self._declarations: list[Declaration] = []
        self._edges: list[tuple[int, list[str]]] = []
        self._has_footer = False
        self._location: Location | None = None
        self._instructions = 0

    def read(self, lines: Iterable[tuple[int, str]], progress: Progress) -> int:
        """Take lines with their numbers, and return that of the last one of the dump."""
        listing = self._listing
        stray: InputError | None = None
        last = 1
        for number, line in lines:
            if number % _LINES_PER_PROGRESS == 0:
                progress(f"Reading line {number:,}")
            try:
                # Text that is not code is the end of the dump, unless more of the dump follows.
                if self._take(line.strip(), number):
                    last = number
                    if stray:
                        raise stray
            except LineError as error:
                stray = stray or InputError(listing.path, number, str(error))
        if missing := self._what_is_missing():
            raise stray or InputError(listing.path, last, f"the assembly is cut off: {missing}")
        self._link_blocks()
        add_declarations(listing, self._declarations)
        resolve_indirect(listing, self._decoder.operands)
        self._add_notes()
        return last

    def _take(self, line: str, number: int) -> bool:
        """Add a line to the listing, and return whether it belongs to the dump."""
        listing = self._listing
        if line.endswith("_thread_prolog:") and listing.blocks:
            listing.blocks[-1].is_prologue = True
        if line.startswith("//"):
            return self._take_comment(line, number)
        if not line or self._has_footer:
            return False
        if line == ".code":
            raise LineError("this is the finalizer's own IR and no assembly; open its .g4 dumps")
        if not listing.blocks:
            raise LineError("a comment or a block line such as `// B000:` should be here")
        block = listing.blocks[-1]
        op = self._decoder.decode(line, "NoMaskWA" in block.tags)
        if op.opcode != opcodes.LABEL:
            op.location = self._location
            self._instructions += 1
        listing.ops.append(op)
        block.end += 1
        return True

    def _take_comment(self, line: str, number: int) -> bool:
        listing = self._listing
        if self._has_footer:
            return line.startswith(("//.", "// --"))
        if line.startswith("//.declare") and type(parsed := self._parse(line)) is Declaration:
            self._declarations.append(parsed)
        elif listing.quotes.take(line):
            self._location = listing.quotes.location
        elif name := _BLOCK_START.match(line):
            block = _BLOCK.fullmatch(line)
            if block is None:
                raise LineError("this block line is malformed or cut off")
            at = len(listing.ops)
            listing.blocks.append(CodeBlock(name[1], at, at, block[1]))
            self._edges.append((number, block[2].replace(",", " ").split()))
        elif not listing.blocks:
            add_input(listing, line)
        else:
            self._has_footer = bool(_FOOTER.match(line))
            return self._has_footer
        return True

    def _what_is_missing(self) -> str | None:
        listing, count = self._listing, self._instructions
        if not count:
            return "it has no code"
        present = {block.name for block in listing.blocks}
        for block, (_, succs) in zip(listing.blocks, self._edges, strict=True):
            for succ in succs:
                if succ not in present:
                    return f"{block.name} leads to {succ}, which is missing"
        if self._has_footer:
            return None
        if count < (listing.header.instructions or 0):
            return f"it has {count:,} of the {listing.header.instructions:,} instructions it states"
        last = listing.blocks[-1]
        if any(
            "EOT" in op.options or op.opcode in opcodes.FLOW for op in listing.ops[last.start :]
        ):
            return None
        return "the last block does not end the thread"

    def _link_blocks(self) -> None:
        listing = self._listing
        index: dict[str, int] = {}
        for at, (block, (line, _)) in enumerate(zip(listing.blocks, self._edges, strict=True)):
            if index.setdefault(block.name, at) != at:
                raise InputError(listing.path, line, f"{block.name} appears twice")
        for block, (_, succs) in zip(listing.blocks, self._edges, strict=True):
            block.succs = tuple(dict.fromkeys(index[succ] for succ in succs))

    def _add_notes(self) -> None:
        for opcode, times in self._decoder.unknown.items():
            self._listing.notes.append(
                f"Unknown opcode {opcode} ({times}×): taken to read every operand and to write "
                "only part of its destination."
            )
        if guesses := self._decoder.messages.guesses:
            self._listing.notes.append(
                f"The length of a send's operand is not stated ({guesses}×), so the live registers "
                "around it are an estimate."
            )
