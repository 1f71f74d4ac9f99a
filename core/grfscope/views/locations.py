"""Places in the source, how they are written, and the table of a kernel's source files."""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.support.patterns import regex

_CACHED_LOCATIONS = 1 << 14
_MOST_CALLS = 3
_LONGEST_BRIEF = 10
# The headers that wrap every SYCL kernel. Their lines tell its author nothing.
_RUNTIME = regex(r"/include/(?:sycl|CL/sycl|c\+\+)/")


def normal_path(path: str) -> str:
    """Give a path one spelling, whichever dump it comes from and whichever system wrote it."""
    return posixpath.normpath(path.replace("\\", "/")) if path else ""


def names_of_namesakes(paths: Iterable[str]) -> dict[str, str]:
    """For each file that shares its name, return the shortest ending of its path that differs."""
    endings = {}
    for path in paths:
        parts = path.split("/")
        endings[path] = ["/".join(parts[at:]) for at in reversed(range(len(parts)))]
    counts = Counter(each for own in endings.values() for each in own)
    return {
        path: next((each for each in own if counts[each] == 1), path)
        for path, own in endings.items()
        if counts[own[0]] > 1
    }


class Charge(StrEnum):
    """Which line inlined code is counted under."""

    OWN_LINE = "own line"
    CALL_SITE = "call site"


class Location(Struct, frozen=True, order=True):
    """A line of a source file. `str()` gives `rows.h:9`, and marks a guess."""

    path: str
    """The compiler's path in its `normal_path` form. Empty if the dump names no file."""
    line: int
    inlined_at: tuple[Location, ...] = ()
    """The calls through which the line was inlined, the nearest first."""
    guessed: bool = False
    """True where the compiler gave no location, and this is that of a neighbouring instruction."""
    name: str = ""
    """Such as `a/util.h`, where another file of the kernel has the same name. Not compared."""

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Location) and self._key() == other._key())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.path, self.line, self.inlined_at, self.guessed

    @property
    def file(self) -> str:
        return self.name or self.path.rpartition("/")[2]

    def named(self, names: Mapping[str, str]) -> Location:
        """Take on the `names_of_namesakes`, in the calls too."""
        if not names:
            return self
        calls = tuple(each.named(names) for each in self.inlined_at)
        return replace(self, name=names.get(self.path, ""), inlined_at=calls)

    @property
    def own_line(self) -> Location:
        """The file and line alone, which is the key to group by."""
        is_bare = not (self.inlined_at or self.guessed)
        return self if is_bare else Location(self.path, self.line, name=self.name)

    def charged(self, charge: Charge, path: str | None = None) -> Location | None:
        """Return the line to count it under: its own, or that of the outermost call.

        With `path`, only the lines of that file count, and there may be none.
        """
        chain = (self, *self.inlined_at) if charge is Charge.CALL_SITE else (self,)
        if path is not None:
            return next((each.own_line for each in reversed(chain) if each.path == path), None)
        calls = (each for each in reversed(chain[1:]) if not _RUNTIME.search(each.path))
        return next(calls, self).own_line

    def as_guess(self) -> Location:
        return replace(self, guessed=True)

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.path else f"line {self.line}"
        return f"{place} (guessed)" if self.guessed else place

    @property
    def brief(self) -> str:
        """For a narrow column or a legend, where a long name would push the line out of sight."""
        name, kept = self.file, _LONGEST_BRIEF // 2
        is_long = len(name) > _LONGEST_BRIEF + 1
        return str(replace(self, name=f"{name[:kept]}…{name[-kept:]}") if is_long else self)

    @property
    def with_calls(self) -> str:
        """Such as `rows.h:9, inlined at tile.h:4, inlined at attend.cl:33`. A long chain is cut."""
        if len(calls := self.inlined_at) <= _MOST_CALLS:
            return ", inlined at ".join(map(str, (self, *calls)))
        last = self.charged(Charge.CALL_SITE)
        last = last if last != calls[0] else calls[-1]
        return f"{self}, inlined at {calls[0]}, … inlined at {last} ({len(calls)} calls deep)"


@lru_cache(_CACHED_LOCATIONS)
def located(path: str, line: int | None) -> Location | None:
    """Return the location that a dump states. Compilers write line 0 where there is none."""
    return Location(normal_path(path), line) if line else None


def location_json(location: Location | None) -> dict[str, object] | None:
    if location is None:
        return None
    return {
        "file": location.file or None,
        "line": location.line,
        "inlined_at": [{"file": each.file, "line": each.line} for each in location.inlined_at],
        "guessed": location.guessed,
    }


class SourceFile(Struct, frozen=True):
    lines: Mapping[int, str] = field(default_factory=dict)
    """The text of the lines that are known, by number."""
    is_whole: bool = False
    """False where the file was not found, so that only the lines that the dumps quote are known."""
    local: Path | None = None
    """Where it was found, for an editor to open."""


class Sources(Struct, frozen=True):
    """The source files of a kernel, by the path that its locations have. Its own file is first."""

    files: Mapping[str, SourceFile] = field(default_factory=dict)

    def text(self, location: Location | None) -> str:
        """Return the text of a line, or an empty string if it is not known."""
        file = self.files.get(location.path) if location else None
        return file.lines.get(location.line, "") if location and file else ""

    def describe(self, location: Location | None, width: int | None = None) -> str:
        """Return the place and its text, such as `rows.h:9  x = a[i];`. `width` limits the text."""
        if location is None:
            return ""
        text = " ".join(self.text(location).split())
        text = text if width is None or len(text) <= width else text[: width - 1] + "…"
        return f"{location}  {text}".rstrip()

    @staticmethod
    def of_one(path: str, lines: Mapping[int, str]) -> Sources:
        """Return the table of an IR whose own text serves as its source."""
        return Sources({normal_path(path): SourceFile(lines, is_whole=True)})
