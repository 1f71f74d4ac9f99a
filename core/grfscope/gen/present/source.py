"""What is known of a kernel's source: where each instruction comes from, and the files' text."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from grfscope.gen.g4.quotes import Quotes
from grfscope.gen.visa.sibling import Sibling, read_sibling
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.source_files import SourceSearch
from grfscope.views.locations import Location, SourceFile, Sources, normal_path

_MOVES = ("mov", "movi", "movs")


@dataclass(frozen=True)
class Source:
    files: Sources = field(default_factory=Sources)
    by_visa: Mapping[int, Location] = field(default_factory=dict)
    """The location of each vISA instruction that has one, with its inlined calls."""
    real_paths: Mapping[str, str] = field(default_factory=dict)
    """The path of a file for which the dumps have a made-up one, or none."""

    def locate(self, stated: Location | None, visa: int | None) -> Location | None:
        """Complete the location that a dump states for an instruction with that `$` id."""
        known = None if visa is None else self.by_visa.get(visa)
        if stated is None or (known and known.line == stated.line):
            return known
        return _renamed(stated, self.real_paths)


def computed_at(definitions: Iterable[tuple[Location | None, str]]) -> Location | None:
    """Choose a value's location from those of its definitions, each given with its opcode.

    A move only initializes it or carries it round a loop, and has the line of the `for`. So the
    first definition that computes something is preferred.
    """
    known = ((location, opcode) for location, opcode in definitions if location)
    best = min(known, key=lambda each: (each[0].guessed, each[1] in _MOVES), default=None)
    return best[0] if best else None


class SourceInputs:
    """The files that tell of a kernel's source. Each is read once, when it is first needed."""

    def __init__(self, visaasm: Path | None, search: SourceSearch | None) -> None:
        self._visaasm, self._search = visaasm, search

    @cached_property
    def sibling(self) -> Sibling:
        """It only adds names and locations, so a run does without one that cannot be read."""
        try:
            return read_sibling(read_dump(self._visaasm) if self._visaasm else "")
        except InputError:
            return Sibling()

    def source(self, quotes: Quotes) -> Source:
        """`quotes` are those of the dump that is shown."""
        lines = self.sibling.lines.items()
        by_visa = {visa: line.location for visa, line in lines if line.location}
        quoted = {path: quotes.files.get(path, {}) for path in self.sibling.paths} | quotes.files
        return find_source(quoted, self._search, by_visa)


def find_source(
    quoted: Mapping[str, Mapping[int, str]],
    search: SourceSearch | None,
    by_visa: Mapping[int, Location] | None = None,
) -> Source:
    """`quoted` has each path that the dumps name, with the lines that they quote from it."""
    quoted, real_paths = dict(quoted), {}
    if "" in quoted and (first := next(filter(None, quoted), None)):
        # A dump that names no file has only one.
        quoted[first] = {**quoted.pop(""), **quoted[first]}
        real_paths[""] = first
    found = search.find(quoted) if search else {}
    real = {path: normal_path(each.real_path) for path, each in found.items() if each.real_path}
    real_paths = {path: real.get(each, each) for path, each in real_paths.items()} | real
    files = {
        real.get(path, path): (
            SourceFile(found[path].lines, is_whole=True) if path in found else SourceFile(lines)
        )
        for path, lines in quoted.items()
    }
    by_visa = {visa: _renamed(each, real_paths) for visa, each in (by_visa or {}).items()}
    return Source(Sources(files), by_visa, real_paths)


def _renamed(location: Location, paths: Mapping[str, str]) -> Location:
    if not paths:
        return location
    calls = tuple(_renamed(each, paths) for each in location.inlined_at)
    return replace(location, path=paths.get(location.path, location.path), inlined_at=calls)
