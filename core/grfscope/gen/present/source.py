"""What is known of a kernel's source: where each instruction comes from, and the files' text."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.gen.debug.reader import DebugFiles, DebugInfo
from grfscope.gen.g4.quotes import Quotes, named_files
from grfscope.gen.visa.sibling import Sibling, plain, read_sibling
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.support.source_files import SourceSearch
from grfscope.views.locations import Location, SourceFile, Sources, names_of_namesakes, normal_path
from grfscope.views.variables import VariablePart

_MOVES = ("mov", "movi", "movs")
_WITH_CARRY = ("addc", "subb")


class _Found(Struct, frozen=True):
    files: Sources
    by_visa: Mapping[int, Location]
    real_paths: Mapping[str, str]
    """The path of a file for which the dumps have a made-up one, another one, or none."""
    names: Mapping[str, str]
    """Of the files that share their name."""

    def shown(self, location: Location) -> Location:
        return _renamed(location, self.real_paths).named(self.names)


class Source(Struct, frozen=True, eq=False, dict=True):
    """No file is looked for or read until a location, a text or a name is asked for."""

    known: Sources = field(default_factory=Sources)
    """The files whose text is at hand."""
    quoted: Mapping[str, Mapping[int, str]] = field(default_factory=dict)
    """Each path that the dumps name, with the lines that they quote from it."""
    search: SourceSearch | None = None
    stated: Mapping[int, Location] = field(default_factory=dict)
    """The location that the `.visaasm` gives each instruction, by its `$` id."""
    debug: DebugInfo = field(default_factory=DebugInfo)

    @property
    def files(self) -> Sources:
        return self._found.files

    @property
    def by_visa(self) -> Mapping[int, Location]:
        """The location of each vISA instruction that has one, with its inlined calls."""
        return self._found.by_visa

    def locate(self, stated: Location | None, visa: int | None) -> Location | None:
        """Complete the location that a dump states for an instruction with that `$` id."""
        known = None if visa is None else self._found.by_visa.get(visa)
        if stated is None or (known and stated.line in (known.line, self._last_line)):
            return known
        return self._found.shown(stated)

    @cached_property
    def _last_line(self) -> int | None:
        """The finalizer gives it to some instructions that it adds, with the right `$` id."""
        return self.stated[max(self.stated)].line if self.stated else None

    def parts_of(self, names: Iterable[str]) -> tuple[VariablePart, ...]:
        """Return the source names of a variable. It may have merged those that are its aliases."""
        for name in names:
            if parts := self.debug.parts_of(name):
                return tuple(map(self._declared_at_real_path, parts))
        return ()

    def _declared_at_real_path(self, part: VariablePart) -> VariablePart:
        location, found = part.variable.location, self._found
        if location is None or not (found.real_paths or found.names):
            return part
        return replace(part, variable=replace(part.variable, location=found.shown(location)))

    def _stated_paths(self) -> dict[str, str]:
        """Return the `.visaasm`'s path for each file that the LLVM code has in another folder.

        That happens when a temporary or private folder has been cut out of only one of them.
        """
        pairs = {
            (location.path, stated.path)
            for visa, location in self.debug.locations.items()
            if (stated := self.stated.get(visa))
            and (stated.file, stated.line) == (location.file, location.line)
        }
        return {ours: theirs for ours, theirs in sorted(pairs) if ours not in self.quoted}

    @cached_property
    def _found(self) -> _Found:
        by_visa, quoted, real_paths = dict(self.stated), dict(self.quoted), self._stated_paths()
        respelled = cache(partial(_renamed, paths=real_paths)) if real_paths else None
        for visa, location in self.debug.locations.items():
            location = respelled(location) if respelled else location
            if location.inlined_at and by_visa.get(visa) == location.own_line:
                by_visa[visa] = location
        # A file can hold nothing but calls, and then no instruction is of its lines.
        distinct = dict.fromkeys(by_visa.values())
        for location in distinct:
            quoted |= {each.path: {} for each in location.inlined_at if each.path not in quoted}
        if "" in quoted and (first := next(filter(None, quoted), None)):
            # A dump that names no file has only one.
            quoted[first] = {**quoted.pop(""), **quoted[first]}
            real_paths[""] = first
        found = self.search.find(quoted) if self.search else {}
        real = {path: normal_path(each.real_path) for path, each in found.items() if each.real_path}
        real_paths = {path: real.get(each, each) for path, each in real_paths.items()} | real
        files = {
            real.get(path, path): (
                SourceFile(found[path].lines, is_whole=True, local=found[path].local)
                if path in found
                else SourceFile(lines)
            )
            for path, lines in quoted.items()
        }
        names = names_of_namesakes(files)
        if real_paths or names:
            shown = {each: _renamed(each, real_paths).named(names) for each in distinct}
            by_visa = {visa: shown[each] for visa, each in by_visa.items()}
        return _Found(Sources({**self.known.files, **files}), by_visa, real_paths, names)


def computed_at(definitions: Iterable[tuple[Location | None, str]]) -> Location | None:
    """Choose a value's location from those of its definitions, each given with its opcode.

    A move only initializes it or carries it round a loop, and has the line of the `for`. So the
    first definition that computes something is preferred.
    """
    known = [each for each in definitions if each[0]]
    if len(known) > 1:
        known.sort(key=lambda each: (each[0] and each[0].guessed, each[1] in _MOVES))
    return known[0][0] if known else None


class SourceInputs:
    """The files that tell of a kernel's source. Each is read once, when it is first needed."""

    def __init__(
        self,
        visaasm: Path | None,
        search: SourceSearch | None,
        debug: DebugFiles | None = None,
        asm: Path | None = None,
    ) -> None:
        self._visaasm, self._search, self._debug = visaasm, search, DebugInfo(debug)
        self._asm = asm

    @cached_property
    def sibling(self) -> Sibling:
        """It only adds names and locations, so a run does without one that cannot be read."""
        try:
            return read_sibling(read_dump(self._visaasm) if self._visaasm else "")
        except InputError:
            return Sibling()

    @cached_property
    def writers(self) -> Mapping[str, list[tuple[int, str]]]:
        """The `$` id and the opcode of each vISA instruction that writes a variable, by name."""
        writers = defaultdict(list)
        if self._visaasm and self.sibling.paths:
            code = self._debug.code_in(self._visaasm)
            for index, id_ in enumerate(code.ids):
                if id_ is not None and (written := (instruction := code[index]).written):
                    carry = instruction.read[:1] if instruction.opcode in _WITH_CARRY else ()
                    for name in (written.root, *carry):
                        writers[plain(name)].append((id_, instruction.opcode))
        return dict(writers)

    def read_ahead(self, *, all_names: bool = False) -> None:
        _ = self.sibling, self._debug.locations, self._debug.parts_of("")
        if all_names:
            self._debug.name_all()

    def source(self, quotes: Quotes) -> Source:
        """`quotes` are those of the dump that is shown."""
        lines = self.sibling.lines.items()
        by_visa = {visa: line.location for visa, line in lines if line.location}
        quoted = {path: quotes.files.get(path, {}) for path in self.sibling.paths} | quotes.files
        if quoted.keys() == {""} and self._asm:
            # A `.g4` of IGC 1.0.12504 does not name the only file of a kernel. Its `.asm` does.
            with suppress(InputError):
                quoted |= {path: {} for path in named_files(read_dump(self._asm))[:1]}
        return Source(quoted=quoted, search=self._search, stated=by_visa, debug=self._debug)


def _renamed(location: Location, paths: Mapping[str, str]) -> Location:
    if not paths:
        return location
    calls = tuple(_renamed(each, paths) for each in location.inlined_at)
    return replace(location, path=paths.get(location.path, location.path), inlined_at=calls)
