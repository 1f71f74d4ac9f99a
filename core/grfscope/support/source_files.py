"""Find the source files that a dump names, and decide which of them may be shown.

A dump may come from anybody, and a report goes back to them. So a name is never enough. Either the
user has named the file or its folder, or it lies beside the dump and its content shows that the
kernel was compiled from it.
"""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, takewhile
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import read_text

# A source line that the compiler has copied into an `.asm` or a `.g4`.
_QUOTE = regex(r"^([ \t]*// Line (\d{1,9})):(.*)$", re.MULTILINE)
_DEFINITION = regex(
    r"\b(?:__kernel|kernel|_GENX_MAIN_|task)\b[^;{}]{0,400}?\bvoid\b"  # OpenCL C, CM, ISPC
    r"(?:\s*__attribute__\s*\(\([^;{}]{0,200}?\)\))*\s*(\w+)\s*\("
    r"|@triton\.jit\b[^\n]*\s+def\s+(\w+)"
    r"|\b(?:parallel_for|single_task)\s*<\s*(?:class\s+)?(\w+)"  # SYCL
)
_INCLUDE = regex(r'^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?([^">/\n]+)', re.MULTILINE)
_HEADERS = {".h", ".hh", ".hpp", ".hxx", ".clh", ".cuh", ".isph", ".inc", ".inl", ".ipp", ".tcc"}
_PROGRAMS = {
    ".cl",
    ".ocl",
    ".c",
    ".cc",
    ".cpp",
    ".cxx",
    ".cu",
    ".hip",
    ".cm",
    ".ispc",
    ".py",
    ".f90",
}
_FEWEST_STATEMENTS = 3
_MOST_CHANGED = 0.1
"""The share of the quoted lines that may differ before a file counts as another version."""
_MOST_FOLDERS = 20_000

Lines = Mapping[int, str]


class FoundSource(Struct, frozen=True):
    lines: Lines
    real_path: str = ""
    """Given where the dumps have a made-up name for it."""
    local: Path | None = None
    """The user's own file. A copy among the dumps is none."""


class SourceFolders(Struct, frozen=True, dict=True):
    """The folders that the user named. The kernels that are opened together share one search."""

    folders: tuple[Path, ...] = ()
    most_folders: int = _MOST_FOLDERS
    """How many are read below each of them."""

    @cached_property
    def by_name(self) -> Mapping[str, list[Path]]:
        """The source files below them, but for hidden ones and for links that lead outside."""
        files = defaultdict(list)
        for folder in self.folders:
            for parent, inner, names in islice(os.walk(folder), self.most_folders):
                inner[:] = sorted(each for each in inner if not each.startswith("."))
                for name in (each for each in names if is_source(each)):
                    file = Path(parent, name)
                    if not file.is_symlink() or _leads_into(file, folder):
                        files[name].append(file)
        return dict(files)


NO_FOLDERS = SourceFolders()


class SourceSearch(Struct, frozen=True, dict=True):
    """Where a kernel's sources may be."""

    kernel: str
    beside: Path
    """The folder of the dump."""
    given: frozenset[Path] = frozenset()
    """The source files that the user named."""
    folders: SourceFolders = NO_FOLDERS
    copy: Path | None = None
    """The driver's copy of the text that it compiled."""
    copy_name: str = ""
    """What the command called that text."""
    compiled_in: Path | None = None
    """Our temporary folder, if we compiled the user's source. The dumps' paths then hold here."""

    def find(self, quoted: Mapping[str, Lines]) -> dict[str, FoundSource]:
        """`quoted` has each path that the dumps name, with the lines that they quote from it."""
        found: dict[str, FoundSource] = {}
        unproven: dict[str, FoundSource] = {}
        for path, quotes in quoted.items():
            for file, is_trusted in self._candidates(PurePosixPath(path)):
                if (lines := _read(file)) is None or _has_changed(lines, quotes):
                    continue
                local = None if file == kept_copy(self.beside, path) else file
                source = FoundSource(_as_compiled(lines, quotes), local=local)
                if is_trusted or _defines(lines, self.kernel) or _is_quoted(lines, quotes):
                    found[path] = source
                    break
                if is_source(file.name):
                    unproven.setdefault(path, source)
        found |= self._copy(quoted, found)
        # A file that may be shown vouches for those that it includes.
        waiting = [each.lines for each in found.values()]
        while waiting and unproven:
            included = set(_INCLUDE.findall("\n".join(waiting.pop().values())))
            for path in [each for each in unproven if PurePosixPath(each).name in included]:
                waiting.append(unproven[path].lines)
                found.setdefault(path, unproven.pop(path))
        return found

    def _candidates(self, path: PurePosixPath) -> Iterator[tuple[Path, bool]]:
        """Yield the files of that name, each with whether the user's word is enough to show it."""

        def closest_first(files: Iterable[Path]) -> list[Path]:
            return sorted(files, key=lambda at: (-shared_ending(at.as_posix(), str(path)), at))

        if self._is_made_up(path):
            return
        for file in closest_first(each for each in self.given if each.name == path.name):
            yield file, True
        for file in closest_first(self.folders.by_name.get(path.name, ())):
            yield file, True
        if self.compiled_in and path.is_absolute():
            yield Path(path), False
        with suppress(OSError, RuntimeError, ValueError):
            if (kept := kept_copy(self.beside, str(path))) and _leads_into(kept, self.beside):
                yield kept, False
            if stays_in_its_folder(self.beside / path.name):
                yield self.beside / path.name, False

    def _copy(
        self, quoted: Mapping[str, Lines], found: Mapping[str, FoundSource]
    ) -> dict[str, FoundSource]:
        """Tell which file the driver's copy stands for. It wins over one that was edited since."""
        lines = _read(self.copy) if self.copy and stays_in_its_folder(self.copy) else None
        if lines is None or any(not _differing(each.lines, lines) for each in found.values()):
            return {}
        text = "\n".join(lines.values())
        included = _INCLUDE.findall(text)

        def evidence(path: str) -> tuple[bool, ...]:
            name = PurePosixPath(path)
            is_header = name.suffix.lower() in _HEADERS or name.name in included
            if is_header or _has_changed(lines, quoted[path]):
                return ()
            is_named = name.name == PurePosixPath(self.copy_name).name
            return self._is_made_up(name), is_named, bool(quoted[path]), self.kernel in text

        path = max(quoted, key=evidence, default=None)
        if path is None or not any(evidence(path)):
            return {}
        real_path = self._name_of_copy() if self._is_made_up(PurePosixPath(path)) else ""
        local = found[path].local if path in found else self._original
        return {path: FoundSource(_as_compiled(lines, quoted[path]), real_path, local)}

    def _is_made_up(self, path: PurePosixPath) -> bool:
        """The front end gives a number to a text that it was handed without a name."""
        is_ours = self.compiled_in is not None and Path(path).parent == self.compiled_in
        return is_ours or not path.name or path.name.isdecimal()

    def _name_of_copy(self) -> str:
        """Return its real path if that is known, and else its name in the dump folder."""
        assert self.copy
        return self.copy_name or (self._original or Path(self.copy.name)).as_posix()

    @cached_property
    def _original(self) -> Path | None:
        """The name of the copy counts only if we compiled it, since a dump can state any."""
        assert self.copy
        if self.compiled_in:
            return Path(self.copy_name) if os.path.isfile(self.copy_name) else None  # noqa: PTH113
        return original_of(self.copy, chain(sorted(self.given), *self.folders.by_name.values()))


def kept_copy(build: Path, path: str) -> Path | None:
    """Return where `capture` keeps its copy of the header that has this absolute path."""
    root, *parts = PurePosixPath(path).parts or ("",)
    return build.joinpath("headers", *parts) if root == "/" and ".." not in parts else None


def original_of(copy: Path, files: Iterable[Path]) -> Path | None:
    """Return the file that the driver's copy was made from. The driver may add a last byte."""
    with suppress(OSError):
        size = copy.stat().st_size
        for file in files:
            with suppress(OSError):
                if size - 1 <= file.stat().st_size <= size and _read(file) == _read(copy):
                    return file
    return None


def shared_ending(one: str, other: str) -> int:
    """Count the parts at the end of two paths that are the same."""
    pairs = zip(reversed(one.split("/")), reversed(other.split("/")), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def stays_in_its_folder(path: Path) -> bool:
    """False for a symbolic link to elsewhere, which can arrive together with the dumps."""
    return path.resolve().parent == path.parent.resolve()


def drop_quotes(folder: Path) -> None:
    """Leave only the line numbers in dumps that we had made from a `.visaasm` or SPIR-V.

    The compiler quotes whichever local file such an input names.
    """
    for dump in (*folder.glob("*.asm"), *folder.glob("*.g4")):
        text, count = _QUOTE.subn(r"\1", dump.read_bytes().decode("latin-1"))
        if count:
            written = dump.stat()
            dump.write_bytes(text.encode("latin-1"))
            os.utime(dump, ns=(written.st_atime_ns, written.st_mtime_ns))


def _read(file: Path) -> Lines | None:
    with suppress(InputError, OSError, ValueError):
        if file.is_file():
            return dict(enumerate(read_text(file).rstrip("\0\n").split("\n"), 1))
    return None


def is_source(name: str) -> bool:
    return not name.startswith(".") and PurePosixPath(name).suffix.lower() in _HEADERS | _PROGRAMS


def _leads_into(link: Path, folder: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(os.path.realpath(folder))


def _differing(lines: Lines, quotes: Lines) -> dict[int, str]:
    return {n: text for n, text in quotes.items() if lines.get(n, "").split() != text.split()}


def _has_changed(lines: Lines, quotes: Lines) -> bool:
    return len(_differing(lines, quotes)) > _MOST_CHANGED * len(quotes)


def _as_compiled(lines: Lines, quotes: Lines) -> Lines:
    return {**lines, **_differing(lines, quotes)}


def _defines(lines: Lines, kernel: str) -> bool:
    found = _DEFINITION.finditer("\n".join(lines.values()))
    names = (match[1] or match[2] or match[3] for match in found)
    is_mangled = kernel.startswith("_Z")
    return any(each == kernel or (is_mangled and f"{len(each)}{each}" in kernel) for each in names)


def _is_quoted(lines: Lines, quotes: Lines) -> bool:
    """Only statements count: blank lines, braces and licence headers can be guessed."""
    differing = _differing(lines, quotes)
    matching = {text.strip() for number, text in quotes.items() if number not in differing}
    return sum(text.endswith(";") for text in matching) >= _FEWEST_STATEMENTS
