"""Split a log into messages: take off each line's prefixes, and join what was wrapped."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from grfscope.support.pasted import STAMP
from grfscope.support.patterns import regex
from grfscope.target.devices import platform_of_device

_LONGEST_LINE = 100_000
_MOST_PIECES = 100
_NARROWEST_TERMINAL = 40
_USUAL_TERMINALS = (80, 100, 120, 132)
_PREFIX = regex(rf"(?:[ \t]*(?:(?:{STAMP})(?: |$)|\[[\w.-]{{1,24}}\] (?!Start|Used)))*")
_QUOTE = regex(r"(?:> ?)+|\d{1,3}>")
"""A mail's mark, or Visual Studio's number of a project."""
_TAG = regex(r"\[([\w.-]{1,24})\] ")
_TAG_OF_MESSAGE = regex(r"\[([\w.-]{1,24})\] +(?:warning|error):")
_NEW_DEVICE = regex(r"[a-z]{3}-(?:[a-z]|g\d\d|hx|ul)")
_OPENING = regex(
    r"(?:warning|error): *(?:in kernel|kernel|total|Spills|\[Retry|$)|Spill memory used|\(I\): "
)
_ANOTHER = regex(r"(?:warning|error): |Spill memory used|\(I\): |Build (?:succeeded|failed)")
_COMPILER_MESSAGE = regex(
    r"(?:\[[\w.-]{1,24}\] )?(?:warning|error): (?:in kernel|kernel|total)|Spill memory used"
)
_SUBJECT = regex(r"\s*in (?:kernel|file): ")
_WORD = regex(r"\w+")


class LogMessage(Struct, frozen=True):
    line: int
    text: str
    device: str
    """That of a prefix such as `[bmg-g21]`, or empty."""


def messages(
    text: str, wanted: re.Pattern[str], is_whole: Callable[[str], bool]
) -> Iterator[LogMessage]:
    """Yield a message for each `wanted` line, or for several where only their sum `is_whole`."""
    numbered = [
        (number, piece)
        for number, line in enumerate(text.split("\n"), 1)
        for piece in (_apart(line) if "pill" in line else (line,))
    ]
    lines = [piece for _, piece in numbered]
    width = _terminal_width(lines)
    at = 0
    while at < len(lines):
        line = lines[at][:_LONGEST_LINE]
        if not wanted.search(line):
            at += 1
            continue
        quote = found[0] if (found := _QUOTE.match(line)) else ""
        body, end = _body(line, quote), at + 1
        if _OPENING.search(body):
            body, end = _joined(lines, at, quote, width, is_whole)
        yield LogMessage(numbered[at][0], body, _device(line, quote) if "] " in line else "")
        at = end


def _apart(line: str) -> Iterator[str]:
    """Messages share a line where parallel jobs write at once, or where JSON holds the log."""
    for part in line.split("\\n"):
        starts = [each.start() for each in _COMPILER_MESSAGE.finditer(part)][1:]
        yield from (part[start:end] for start, end in pairwise([0, *starts, len(part)]))


def _body(line: str, quote: str) -> str:
    """The rest of a wrapped template can start like a quote, so the first line decides."""
    return _PREFIX.sub("", line[:_LONGEST_LINE].removeprefix(quote), count=1)


def _device(line: str, quote: str) -> str:
    """Other tools put tags there too, such as `[INFO]` and `[build]`."""
    tags = _TAG.findall(line.removesuffix(_body(line, quote))) + _TAG_OF_MESSAGE.findall(line)
    devices = (tag for tag in tags if _is_device(tag))
    return next(devices, "")


@lru_cache(maxsize=4096)  # Every line of a pressure listing starts with a number in brackets.
def _is_device(tag: str) -> bool:
    if tag.count(".") == 1:
        return False  # Seconds since the start. An IP version has three numbers.
    return bool(platform_of_device(tag) or _NEW_DEVICE.fullmatch(tag))


def _terminal_width(lines: list[str]) -> int | None:
    """Return the width at which a terminal may have cut lines, in the middle of words."""
    lengths = list(map(len, lines))
    width = max(lengths)
    is_likely = width in _USUAL_TERMINALS or lengths.count(width) > 1
    return width if is_likely and width >= _NARROWEST_TERMINAL else None


def _joined(
    lines: list[str], first: int, quote: str, width: int | None, is_whole: Callable[[str], bool]
) -> tuple[str, int]:
    """Return the message that starts at a line, and the index of the line after it."""
    text = _body(lines[first], quote)
    best, is_done = (text, first + 1), is_whole(text)
    for at in range(first + 1, min(first + _MOST_PIECES, len(lines))):
        piece, was_cut = _body(lines[at], quote), len(lines[at - 1]) == width
        if not piece.strip() or _ANOTHER.search(piece) or len(text) > _LONGEST_LINE:
            break
        # Up to IGC 2.34, the kernel's name is on a line of its own after the message.
        if _SUBJECT.match(piece):
            text = f"{text} {piece}"
        elif is_done and not (was_cut and _WORD.fullmatch(piece)):
            break
        else:
            text = text + piece if was_cut else f"{text.rstrip()} {piece.lstrip()}"
        if is_done := is_whole(text):
            best = text, at + 1
    return best
