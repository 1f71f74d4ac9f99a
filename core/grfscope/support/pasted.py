"""Read a dump or a log without what a terminal, a CI server, a mail or a web page added to it.

Source, option files, workspaces and baselines are read as they are, with `text.read_text`.
"""

from __future__ import annotations

import re
from itertools import islice
from pathlib import Path

from grfscope.support.patterns import regex
from grfscope.support.text import read_text

STAMP = (
    r"\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\]?"
    r"|#\d{1,4} \d{1,6}\.\d{1,3}"
)
"""A time of day, or Docker's step and seconds."""

_COLOUR = regex(r"\x1b(?:\[[0-9;?]{0,20}[A-Za-z]|\(B)")
_FENCE = regex(r"^[ \t]*```[\w+-]*[ \t]*$", re.MULTILINE)
_STAMPED = regex(rf"\s*({STAMP}) ")
_LANDMARK = regex(
    r"\.kernel |kernels:[ \t]*\n|; ModuleID|target (?:datalayout|triple)|define [^@\n]{1,400}@"
    r"|Dump of <GenX|--GRF RA iteration|BB 0: \(Pred:"
)
"""What starts a line early in each kind of dump. Anything before it is a prefix."""
_PREFIX = regex(r"(?![ \t]*(?:/[/*]|;))(>(?: ?>)*|[^\n]{0,150}\d[^\s\d]{0,4})[ \t]{1,4}(?://)?")
_NUMBER = r" *[\d.]*\d"
_MOST_LANDMARKS = 8


def read_dump(path: Path, first_bytes: int = -1) -> str:
    """Return the file, or its start, as the compiler wrote it. Lines keep their numbers."""
    return as_written(read_text(path, first_bytes))


def as_written(text: str) -> str:
    text = (_COLOUR.sub("", text) if "\x1b" in text else text).replace("\xa0", " ")
    text = _without_fences(text)
    if found := _prefix_of_dump(text) or _STAMPED.match(text):
        # The numbers of a prefix change from line to line, and the rest of it stays.
        parts = map(re.escape, re.split(_NUMBER, found[1].strip()))
        prefix = re.compile("^" + r" *[\d.]+".join(parts) + "[ \t]?", re.MULTILINE)
        following = text.find("\n", found.end()) + 1
        if following and prefix.match(text, following):
            return _without_fences(prefix.sub("", text))
    return text


def _without_fences(text: str) -> str:
    return _FENCE.sub("", text) if "`" in text and "```" in text else text


def _prefix_of_dump(text: str) -> re.Match[str] | None:
    for landmark in islice(_LANDMARK.finditer(text), _MOST_LANDMARKS):
        start = text.rfind("\n", 0, landmark.start()) + 1
        if text[start : landmark.start()].strip() in ("", "//"):
            return None
        if found := _PREFIX.fullmatch(text, start, landmark.start()):
            return found
    return None
