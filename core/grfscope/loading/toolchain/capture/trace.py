"""Tell the allocator's trace from a program's own output.

`-ratrace`, which only the 2022 compiler prints, goes to standard output through the buffer that the
program's own text shares, so it arrives late and cut anywhere. `-dumpRPE` goes to standard error at
once, a word at a time.
"""

from __future__ import annotations

import math
import re
from collections import deque
from pathlib import Path
from typing import NamedTuple

from grfscope.support.patterns import regex

_FIRST_LINE = b"--address RA iteration 0\n"
_OPENINGS = (
    b"--address RA iteration ", b"--flag RA iteration ", b"--GRF RA iteration ", b"--local RA--",
    b"--hybrid RA--", b"--Global linear Scan RA--", b"\t--# variables", b"\t--avg # neighbors: ",
    b"\t--max # neighbors: ", b"\t--max RP: ", b"\t--using new spill cost", b"\t--round-robin ",
    b"\t--first-fit ", b"\t--trivial RA", b"\t--skip hybrid RA ", b"\t--skip HRA ",
    b"\t--split local send--", b"\t--enable failSafe RA", b"\t--rematerialize",
    b"\t--global send split", b"\t--var split around loop", b"\t--spilled variables: ",
    b"\t--current spill size: ", b"\t--spill/fill cleanup",
)  # fmt: skip
_OPENING = regex(b"|".join(map(re.escape, _OPENINGS)))
_LISTING_END = regex(rb"max pressure: \d+, (\d+) inst")
_LOOP_OPENINGS = (b"\nLoop Register Pressure:\n", b"Loop (header BB", b"  ")
LISTING_START = b"BB "


class Split(NamedTuple):
    lines: list[tuple[Path, bytes]]
    """The trace lines that are now complete, each with its log."""
    trace: bytes
    own: bytes


class CapturedRounds:
    """The `-ratrace` lines of one process."""

    def __init__(self, log: Path) -> None:
        self._log = log
        self._later_logs: deque[Path] = deque()
        self._unfinished = b""
        self._cut_buffer = 0

    def expect(self, log: Path) -> None:
        """Note that an allocation has begun, whose lines belong in this log."""
        self._later_logs.append(log)

    def split(self, data: bytes, address: int, allocating: bool) -> Split:
        """Take apart one write from `address`, made by a thread in the allocator or outside it.

        A line is cut only while the allocator prints it; at other times, text that merely begins
        like one is the program's. Its rest comes from the allocator or from the same buffer, and
        Python, which has a buffer of its own, may print in between.
        """
        if self._unfinished and not allocating and address != self._cut_buffer:
            return Split([], b"", data)
        lines, trace, own = [], [], []
        for piece in data.splitlines(keepends=True):
            start = 0
            if not self._unfinished:
                start, self._cut_buffer = _trace_start(piece, allocating), address
            own.append(piece[:start])
            trace.append(piece[start:])
            self._unfinished += piece[start:]
            if self._unfinished.endswith(b"\n"):
                if self._unfinished == _FIRST_LINE and self._later_logs:
                    self._log = self._later_logs.popleft()
                lines.append((self._log, self._unfinished))
                self._unfinished = b""
        return Split(lines, b"".join(trace), b"".join(own))


class CapturedListing:
    """One `-dumpRPE` listing.

    It closes with the instructions at the peak, whose number it states, and in current releases
    with a table of loops.
    """

    def __init__(self) -> None:
        self.lines: list[bytes] = []
        self._unfinished = b""
        self._length = math.inf

    def take(self, data: bytes) -> bool:
        """Add what one write holds, and return True, unless it is no part of the listing."""
        is_over = len(self.lines) >= self._length and not self._unfinished
        if is_over and data not in _LOOP_OPENINGS:
            return False
        self._unfinished += data
        if data.endswith(b"\n"):
            self.lines.append(self._unfinished.replace(b"\0", b""))  # Or it would count as binary.
            if end := _LISTING_END.match(self._unfinished):
                self._length = len(self.lines) + int(end[1])
            self._unfinished = b""
        return True


def _trace_start(piece: bytes, allocating: bool) -> int:
    if opening := _OPENING.search(piece):
        return opening.start()
    if allocating:
        for start in range(max(len(piece) - max(map(len, _OPENINGS)), 0), len(piece)):
            if any(each.startswith(piece[start:]) for each in _OPENINGS):
                return start
    return len(piece)
