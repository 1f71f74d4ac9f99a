"""Read one kernel's part of the allocator's log: `-dumpRPE`'s listing and `-ratrace`'s rounds.

Every kernel, attempt and stack-call function of a build writes to the same log. The right part is
the one whose listing holds the kernel's code.
"""

from __future__ import annotations

import re
from collections import Counter
from operator import attrgetter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.dump import Dump, DumpBlock
from grfscope.gen.g4.syntax import (
    BlockLine,
    InstructionLine,
    LineError,
    NoInstructionError,
    without_positions,
)
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.patterns import regex


def _line_starting(literal: str, rest: str) -> re.Pattern[str]:
    """A search that begins with a literal is many times quicker than one that begins with `^`."""
    return regex(f"{literal}(?<=^{literal}){rest}", re.MULTILINE)


_ALLOCATION = _line_starting("--address RA iteration 0", r"[ \t]*$")
_NAME = _line_starting("--GRF RA iteration ", r"\d+--(.*?)[ \t]*$")
_SPILL_SIZE = regex(r"--current spill size: (\d{1,12})")
_GOES_ON = regex(r"--rematerialize|--# variables spilled")
_START = _line_starting("BB 0: ", r"\(Pred:")
_END = _line_starting("max pressure: ", r"(\d{1,9})")
_BLOCK = regex(r"BB (\d{1,9}): \(Pred:([\d, ]*)Succ:([\d, ]*)\)")
_ROW = regex(r"\[(\d{1,9})\]\s(?:\[\d+\]\s)*\s*")
_NUMBER = regex(r"\d{1,9}")
_VARIABLE = regex(r"\b(\w+)\(\d+,\d+\)")
_OUTLINE = attrgetter("mnemonic", "lanes", "first_lane", "visa")
_MARKERS = (opcodes.LABEL, opcodes.KILL)
_LEAST_LIKENESS = 0.5


class RpeListing(Struct, frozen=True):
    dump: Dump
    """The listing's blocks, without declarations."""
    pressure: list[int]
    """After each line, labels and kills included."""
    peak: int
    is_late: bool = False
    """It shows the code after scalars were split."""


class Rounds(Struct, frozen=True):
    spill_bytes: int | None
    """None where the trace breaks off before its last round ends."""
    remat_ran: bool


class AllocatorLog(Struct, frozen=True):
    listing: RpeListing | None = None
    rounds: Rounds | None = None


class _Part(Struct, frozen=True):
    text: str
    line: int


def read_log(trace: Path | None, listing: Path | None, kernel: Dump) -> AllocatorLog:
    """`kernel` is a dump of the same compile, the nearer to the listing the better."""
    parts = _parts(trace, kernel.name) if trace else []
    found = _best_listing(parts, trace, kernel) if trace else None
    if found is not None:
        return AllocatorLog(found[0], _rounds(found[1].text))
    # A part with a listing of other code is that of another attempt.
    named = [p for p in parts if _NAME.search(p.text) and not _START.search(p.text)]
    apart = _best_listing(_parts(listing, kernel.name), listing, kernel) if listing else None
    return AllocatorLog(apart[0] if apart else None, _rounds(named[-1].text) if named else None)


def placed(log: AllocatorLog, before: Dump, after: Dump) -> AllocatorLog:
    """Mark a listing as late if it shows the code `after` scalars were split, and not `before`."""
    if log.listing is None:
        return log
    early, late = ({line.name for _, line in each.declarations} for each in (before, after))
    operands = " ".join(text for line in log.listing.dump.lines for text in line.operands)
    is_late = not (late - early).isdisjoint(_VARIABLE.findall(operands))
    return replace(log, listing=replace(log.listing, is_late=is_late))


def is_real(line: InstructionLine) -> bool:
    return line.opcode not in _MARKERS


def _parts(path: Path, name: str) -> list[_Part]:
    """Split a log by allocation, or by listing if it has no trace, and drop other kernels'."""
    text = read_dump(path)
    starts = [each.start() for each in _ALLOCATION.finditer(text)]
    starts = starts or [each.start() for each in _START.finditer(text)]
    if _NAME.search(text, 0, starts[0] if starts else len(text)):
        starts[:1] = [0, *starts[:1]] if _ALLOCATION.search(text) else [0]
    parts, line, previous = [], 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        line, previous = line + text.count("\n", previous, start), start
        named = _NAME.search(text, start, end)
        if named is None or not name or named[1] == name:
            parts.append(_Part(text[start:end], line))
    return parts


def _rounds(text: str) -> Rounds | None:
    if _NAME.search(text) is None:
        return None
    sizes = _SPILL_SIZE.findall(text)
    last = text[max(each.start() for each in _NAME.finditer(text)) :]
    is_whole = "graph coloring" in last and not _GOES_ON.search(last)
    # The fail-safe round spills but is still the last. Only the closing warning shows this.
    is_whole |= "spilled around" in last
    return Rounds(int([0, *sizes][-1]) if is_whole else None, "--rematerialize" in text)


def _best_listing(parts: list[_Part], path: Path, kernel: Dump) -> tuple[RpeListing, _Part] | None:
    wanted = _outlines(kernel)
    best, best_likeness = None, _LEAST_LIKENESS
    for part in parts:
        listing = _listing(part, path, kernel)
        if listing is not None:
            likeness = _likeness(wanted, _outlines(listing.dump))
            if likeness > best_likeness:
                best, best_likeness = (listing, part), likeness
    return best


def _outlines(dump: Dump) -> list[object]:
    return [_OUTLINE(each) for each in dump.lines if each.opcode not in _MARKERS]


def _likeness(wanted: list[object], found: list[object]) -> float:
    """Flag spill code can add many lines, so extra lines in the listing only break ties."""
    shared = len(found) if found == wanted else (Counter(wanted) & Counter(found)).total()
    either = len(wanted) + len(found) - shared
    return shared / max(min(len(wanted), len(found)), 1) * (1 - (1 - shared / max(either, 1)) / 4)


def _listing(part: _Part, path: Path, kernel: Dump) -> RpeListing | None:
    """Return the first listing: a second one shows the code after scalars were split."""
    start = _START.search(part.text)
    if start is None:
        return None
    first = part.line + part.text.count("\n", 0, start.start())
    end = _END.search(part.text, start.start())
    if end is None:
        last = part.line + part.text.rstrip().count("\n")
        raise InputError(path, last, "the pressure listing is cut off: it lacks `max pressure`")
    dump, pressure = Dump(path, kernel.name), []
    text, block = without_positions(part.text[start.start() : end.start()]), None
    for number, line in enumerate(map(str.strip, text.split("\n")), first):
        try:
            if row := _ROW.match(line):
                if block is None:
                    raise LineError("this pressure listing lacks its first block line")
                parsed = kernel.memo.line(code := line[row.end() :])
                if type(parsed) is not InstructionLine:
                    raise NoInstructionError(code)
                block.instructions.append(parsed)
                block.offsets.append(number - block.line)
                block.paths.append("")
                pressure.append(int(row[1]))
            elif head := _BLOCK.fullmatch(line):
                block_line = BlockLine(int(head[1]), (), _numbers(head[2]), _numbers(head[3]))
                dump.blocks.append(block := DumpBlock(block_line, number, [], [], []))
        except LineError as error:
            raise InputError(path, number, str(error)) from None
    if missing := dump.missing_part():
        raise InputError(path, first, f"the pressure listing is incomplete: {missing}")
    return RpeListing(dump, pressure, int(end[1]))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, _NUMBER.findall(text)))
