"""Places in the source, how they are written, and the table of a kernel's source files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


def file_name(path: str) -> str:
    """Return the last part of a path, which may have been written on Windows."""
    return path.rpartition("/")[2].rpartition("\\")[2]


class Charge(StrEnum):
    """Which line inlined code is counted under."""

    OWN_LINE = "own line"
    CALL_SITE = "call site"


@dataclass(frozen=True, slots=True, order=True)
class Location:
    """A line of a source file. `str()` gives `rows.h:9`, and marks a guess."""

    path: str
    """As the compiler wrote it. Empty if the dump has line numbers and names no file."""
    line: int
    inlined_at: tuple[Location, ...] = ()
    """The calls through which the line was inlined, the nearest first."""
    guessed: bool = False
    """True where the compiler gave no location, and this is that of a neighbouring instruction."""

    @property
    def file(self) -> str:
        return file_name(self.path)

    @property
    def own_line(self) -> Location:
        """The file and line alone, which is the key to group by."""
        return Location(self.path, self.line) if self.inlined_at or self.guessed else self

    def charged(self, charge: Charge) -> Location:
        """Return the line to count it under: its own, or that of the call in the kernel's body."""
        is_moved = charge is Charge.CALL_SITE and self.inlined_at
        return (self.inlined_at[-1] if is_moved else self).own_line

    def as_guess(self) -> Location:
        return replace(self, guessed=True)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.path else f"line {self.line}"
        return f"{place} (guessed)" if self.guessed else place

    @property
    def with_calls(self) -> str:
        """Such as `rows.h:9, inlined at tile.h:4, inlined at attend.cl:33`."""
        return ", inlined at ".join(map(str, (self, *self.inlined_at)))


def location_json(location: Location | None) -> dict[str, object] | None:
    if location is None:
        return None
    return {
        "file": location.file or None,
        "line": location.line,
        "inlined_at": [{"file": each.file, "line": each.line} for each in location.inlined_at],
        "guessed": location.guessed,
    }


@dataclass(frozen=True)
class SourceFile:
    lines: Mapping[int, str] = field(default_factory=dict)
    """The text of the lines that are known, by number."""
    is_whole: bool = False
    """False where the file was not found, so that only the lines that the dumps quote are known."""


@dataclass(frozen=True)
class Sources:
    """The source files of a kernel, by the path that its locations have. Its own file is first."""

    files: Mapping[str, SourceFile] = field(default_factory=dict)

    def text(self, location: Location | None) -> str:
        """Return the text of a line, or an empty string if it is not known."""
        file = self.files.get(location.path) if location else None
        return file.lines.get(location.line, "") if location and file else ""
