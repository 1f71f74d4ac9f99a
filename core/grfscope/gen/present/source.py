"""The text of a kernel's source lines."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grfscope.support.errors import InputError
from grfscope.support.text import read_text


@dataclass(frozen=True)
class Source:
    name: str = ""
    lines: Mapping[int, str] = field(default_factory=dict)


def read_source(path: Path | None, quoted: Source) -> Source:
    """Add the source file's other lines to those that a dump quotes, unless it has changed."""
    if path is None:
        return quoted
    try:
        lines = dict(enumerate(read_text(path).rstrip("\n").split("\n"), 1))
    except InputError:
        return quoted
    differing = sum(
        lines.get(number, "").split() != text.split() for number, text in quoted.lines.items()
    )
    # A few quotes differ in any case: those from included files.
    if 2 * differing > len(quoted.lines):
        return quoted
    return Source(path.name, lines)
