"""Find the files that a compile of OpenCL C may read. ocloc has no option that lists them.

Conditions are not evaluated, so the list may hold more files than the compiler opens.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grfscope.loading.recipes import include_folders
from grfscope.support.errors import InputError
from grfscope.support.patterns import regex
from grfscope.support.text import read_text

Stamp = tuple[int, int, int] | None

_CONTINUED = regex(r"\\\n")
_COMMENT = regex(r'("(?:[^"\\\n]|\\.)*")|//.*|/\*[\s\S]*?(?:\*/|\Z)')
_INCLUDE = regex(r'^[ \t]*#[ \t]*include(?:_next)?[ \t]*(?:["<]([^">\n]+)|(.+))', re.MULTILINE)
_DEFINE = regex(r"^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(.+)", re.MULTILINE)
_DEFINING_OPTION = regex(r'(?<!\S)-D\s*(\w+)=((?:"[^"]*"|\S)+)')
_WORD = regex(r"\w+")
_FILE_NAME = regex(r"[\w./+-]+\.\w+")
_MOST_FILES = 2000
_MOST_EXPANSIONS = 200


class InputFiles(Struct, frozen=True):
    """The sources and all that they include, as they were at one moment."""

    sources: tuple[Path, ...]
    stamps: Mapping[Path, Stamp]
    """None for a place where the compiler looks and finds no file, as one may appear there."""
    texts: Mapping[Path, str]

    def restamped(self) -> InputFiles:
        """Return it with the present stamps. It is equal unless a file has been saved."""
        return replace(self, stamps={path: _stamp(path) for path in self.stamps})


def read_inputs(sources: Sequence[Path], build_options: str) -> InputFiles:
    scan = _Scan(build_options)
    for source in sources:
        scan.follow(source.absolute(), include_folders(source, build_options))
    return InputFiles(tuple(sources), scan.stamps, scan.texts)


class _Scan:
    def __init__(self, build_options: str) -> None:
        self.stamps: dict[Path, Stamp] = {}
        self.texts: dict[Path, str] = {}
        self._macros: dict[str, set[str]] = {}
        self._define(_DEFINING_OPTION.findall(build_options))

    def follow(self, source: Path, folders: Sequence[Path]) -> None:
        computed: list[tuple[Path, str]] = []
        waiting, seen = [source], set[str]()
        while waiting and len(seen) < _MOST_FILES:
            path = waiting.pop()
            if (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                code = _COMMENT.sub(lambda m: m[1] or " ", _CONTINUED.sub("", self._read(path)))
                self._define(_DEFINE.findall(code))
                for name, expression in _INCLUDE.findall(code):
                    waiting += self._look_for(name, [path.parent, *folders]) if name else []
                    computed += [(path.parent, expression)] * (not name)
            if not waiting:  # The macros of `#include NAME` may be defined in any of the files.
                found = (
                    each
                    for folder, expression in computed
                    for name in self._names_in(expression)
                    for each in self._look_for(name, [folder, *folders])
                )
                waiting = [each for each in found if os.path.realpath(each) not in seen]

    def _define(self, definitions: list[tuple[str, str]]) -> None:
        for name, value in definitions:
            self._macros.setdefault(name, set()).add(value.strip().strip('"\\'))

    def _names_in(self, expression: str) -> set[str]:
        """Return what looks like a file's name, with the macros in it replaced in every way."""
        texts = [expression]
        for text in texts:
            for word in _WORD.finditer(text):
                values = self._macros.get(word[0], ()) if len(texts) < _MOST_EXPANSIONS else ()
                expanded = (text[: word.start()] + each + text[word.end() :] for each in values)
                texts += [each for each in expanded if each not in texts]
        return {name for text in texts for name in _FILE_NAME.findall(text)}

    def _look_for(self, name: str, folders: Sequence[Path]) -> Iterator[Path]:
        for path in (folder / name for folder in folders):
            if self.stamps.setdefault(path, _stamp(path)):
                yield path

    def _read(self, path: Path) -> str:
        """The stamp comes first, so that a save in between counts as a change."""
        if self.stamps.setdefault(path, _stamp(path)):
            with suppress(InputError):  # It is SPIR-V, or the compiler will report it.
                self.texts[path] = read_text(path)
        return self.texts.get(path, "")


def _stamp(path: Path) -> Stamp:
    with suppress(OSError, ValueError):
        if path.is_file():
            status = path.stat()
            return status.st_mtime_ns, status.st_size, status.st_ino
    return None
