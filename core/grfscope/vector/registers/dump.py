"""The compiler's `.regalloc` dump: read from its text, or made from an allocation and printed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

from msgspec import Struct

from grfscope.support.errors import InputError
from grfscope.vector.ir import plain
from grfscope.vector.llvm.metadata import Metadata
from grfscope.vector.registers.allocation import LETTERS, Register, VirtualAllocation
from grfscope.vector.registers.code import Category
from grfscope.vector.registers.spans import Spans
from grfscope.vector.types import TypeKind

START = re.compile(
    r"^[ \t]*Dump of <GenXVisaRegAlloc\w*> for FunctionGroup: (.*?) --start", re.MULTILINE
)
WEAK, PHI_COPY = "w", "ph"

_FRAME = "Dump of <GenXVisaRegAllocWrapper> for FunctionGroup: {} --{}"
_PRESSURE, _FLAG_PRESSURE = "Register pressure (bytes):", "Flag pressure (bytes):"
_SEGMENT = re.compile(r"\[(w|ph)?(\d{1,7}),(\d{1,7})\)")
_RANGE = re.compile(
    rf"\[([vptas])(\d{{1,8}})\] \((\d{{1,7}}) bytes, length \d+\) ?(.*):((?:{_SEGMENT.pattern})*)"
)
_POINT = re.compile(r"\d+ at \d+(?: .*)?|In .*|no RA info!")
_CATEGORIES = {letter: category for category, letter in LETTERS.items()}


class Segment(NamedTuple):
    start: int
    end: int
    mark: str = ""


class DumpedRange(Struct, frozen=True):
    category: Category
    number: int
    size: int
    label: str
    """An argument's name, `file:line`, or nothing."""
    segments: tuple[Segment, ...]

    @property
    def name(self) -> str:
        return f"{LETTERS[self.category]}{self.number}"

    @property
    def length(self) -> int:
        return sum(end - start for start, end, mark in self.segments if mark != WEAK)


class RegisterDump(Struct, frozen=True, dict=True):
    name: str
    ranges: Sequence[DumpedRange]

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(each.category for each in self.ranges)
        return {category.value: found[category] for category in Category}

    @cached_property
    def pressure(self) -> list[int]:
        """The bytes that are live at each number."""
        return self.bytes_live(*Category)

    @property
    def peak_bytes(self) -> int:
        return max(self.pressure)

    def bytes_live(self, *categories: Category) -> list[int]:
        last = max((each.end for live in self.ranges for each in live.segments), default=0)
        changes = [0] * (last + 1)
        for live in self.ranges:
            for start, end, _ in live.segments if live.category in categories else ():
                changes[start] += live.size
                changes[end] -= live.size
        return list(accumulate(changes))


def read_dumps(text: str, path: PurePath) -> list[RegisterDump]:
    """Return a dump for each function group. Other lines may stand around them."""
    dumps: list[RegisterDump] = []
    ranges: dict[str, DumpedRange] = {}
    name, in_points, number = None, False, 0
    for number, raw in enumerate(text.rstrip().split("\n"), 1):
        line = " ".join(raw.split())
        if name is None:
            if start := START.match(line):
                name, ranges, in_points = start[1], {}, False
        elif line.startswith("Dump of <") and line.endswith("--end"):
            dumps.append(RegisterDump(name, list(ranges.values())))
            name = None
        elif line in (_PRESSURE, _FLAG_PRESSURE):
            in_points = True
        elif match := None if in_points else _RANGE.fullmatch(line):
            segments = tuple(Segment(int(a), int(b), m) for m, a, b in _SEGMENT.findall(match[5]))
            live = DumpedRange(
                _CATEGORIES[match[1]], int(match[2]), int(match[3]), match[4], segments
            )
            if any(start >= end for start, end, _ in segments):
                raise InputError(path, number, f"a segment of {live.name} ends before it starts")
            if ranges.setdefault(live.name, live) is not live:
                raise InputError(path, number, f"{live.name} is listed twice")
        elif line and not _POINT.fullmatch(line):
            wanted = "a pressure figure" if in_points else "a live range"
            raise InputError(path, number, f"this is not {wanted}: {line[:60]}")
    if name is not None:
        raise InputError(path, number, f"the file is cut off: the dump of {name} has no --end line")
    return dumps


def dump_of(allocation: VirtualAllocation, metadata: Metadata) -> RegisterDump:
    ranges = [
        DumpedRange(
            each.category, each.number, _size(each), _label(each, allocation, metadata),
            tuple(sorted(_segments(each, allocation))),
        )
        for each in allocation.registers
    ]  # fmt: skip
    return RegisterDump(
        allocation.code.group.entry.name, sorted(ranges, key=lambda each: -each.length)
    )


def _size(register: Register) -> int:
    """The compiler's dump gives no bytes to a pointer, and takes a global for one."""
    is_pointer = register.range.volatile or register.type.kind is TypeKind.POINTER
    return 0 if is_pointer else register.type.size


def _segments(register: Register, allocation: VirtualAllocation) -> Iterator[Segment]:
    live = register.range
    starts = {start for start, _ in live.strong}
    copies = Spans(span for span in live.phi_copies if span[0] in starts)
    yield from (Segment(*span, PHI_COPY) for span in copies)
    yield from (Segment(*span) for span in live.strong.without(copies))
    yield from (
        Segment(*span, WEAK) for span in allocation.liveness.weak_of(live).without(live.strong)
    )


def _label(register: Register, allocation: VirtualAllocation, metadata: Metadata) -> str:
    if argument := register.range.argument:
        return "" if argument.name[1:].isdecimal() else plain(argument.name)
    made = (allocation.code.definitions.get(value) for value in register.range.values)
    located = [each for each in made if each and each.op != "phi" and each.location]
    first = min(located, key=allocation.liveness.numbering.of.__getitem__, default=None)
    place = first and metadata.place(first.location)
    return f"{place[0]}:{place[1]}" if place else ""


def print_dump(dump: RegisterDump, allocation: VirtualAllocation) -> str:
    numbers = allocation.liveness.numbering.of
    # The compiler marks the instructions that have no source line, though it means the others.
    marked = {
        numbers[each]: function.title
        for function in allocation.code.group.functions
        for each in function.instructions()
        if not each.location
    }
    lines = [_FRAME.format(dump.name, "start")]
    for live in dump.ranges:
        segments = "".join(f"[{mark}{start},{end})" for start, end, mark in live.segments)
        lines.append(
            f"[{live.name}] ({live.size} bytes, length {live.length}) {live.label}:{segments}"
        )
    lines += ["", _PRESSURE]
    function = None
    for number, size in _points([each or None for each in dump.pressure], marked):
        if marked.get(number, function) != function:
            function = marked[number]
            lines.append(f"In {function}")
        lines.append(f"{size} at {number}" + " " * (number in marked))
    lines.append(_FLAG_PRESSURE)
    for number, size in _points(dump.bytes_live(Category.PREDICATE), marked):
        lines.append(f"{size} at {number}" + " <no_dbg_loc>" * (number in marked))
    return "\n".join([*lines, _FRAME.format(dump.name, "end"), "", ""])


def _points(sizes: Sequence[int | None], marked: Mapping[int, str]) -> Iterator[tuple[int, int]]:
    """Yield each change, and the first marked instruction that follows it."""
    last, had_mark = 0, False
    for number, size in enumerate(sizes):
        if size is not None and (size != last or (not had_mark and number in marked)):
            last, had_mark = size, number in marked
            yield number, size
