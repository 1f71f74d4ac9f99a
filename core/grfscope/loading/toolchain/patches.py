"""Unroll hints, put on copies of the source files. The user's own files are only read."""

from __future__ import annotations

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grfscope.loading.formats import Format
from grfscope.loading.recipes import Recipe
from grfscope.loading.toolchain.source_loops import find_loops, with_hints
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.patterns import regex
from grfscope.support.source_files import is_source
from grfscope.support.text import read_bytes, read_text

_HINT = regex(r"(.{1,255}):([0-9]{1,9})=([0-9]{1,4})")
_NO_NEWLINE = "\n\\ No newline at end of file\n"


class UnrollHint(Struct, frozen=True, order=True):
    file: str
    """The source's own name, or a header's path from the include folder that holds it."""
    line: int
    count: int
    """1 keeps the loop rolled, and 0 asks for all iterations."""

    @property
    def key(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def setting(self) -> str:
        return f"{self.key}={self.count}"

    @staticmethod
    def parse(setting: str) -> UnrollHint:
        if (match := _HINT.fullmatch(setting)) is None:
            raise GrfscopeError(
                f"--unroll takes FILE:LINE=N, such as blur.cl:40=1, not {setting!r}"
            )
        return UnrollHint(match[1], int(match[2]), int(match[3]))


class Patch(Struct, frozen=True):
    folder: Path
    """Where `patch -p1` applies it."""
    text: str


def editable_file(recipe: Recipe, name: str) -> Path | None:
    """Return the file that a hint names. It cannot lead out of the include folders."""
    if recipe.file.format is not Format.SOURCE:
        return None
    if name == recipe.label.name:
        return recipe.file.path
    folder = _folder_with(recipe, name)
    return folder / name if folder else None


def hint_name(recipe: Recipe, path: Path) -> str | None:
    """Return what a hint calls the file that the compiler has read from `path`."""
    for folder in recipe.include_folders:
        if path.resolve().is_relative_to(folder.resolve()):
            name = path.resolve().relative_to(folder.resolve()).as_posix()
            if name == recipe.label.name or _folder_with(recipe, name) == folder:
                return name
    return None


def write_copies(recipe: Recipe, source: Path, overlay: Path) -> dict[Path, Path]:
    """Edit `source`, our copy of the main file, and write the edited headers below `overlay`.

    Return the folder to search before each include folder that holds such a header.
    """
    overlays: dict[Path, Path] = {}
    hints = map(UnrollHint.parse, recipe.overrides.unroll)
    for name, path, _, text in _edited(recipe, hints):
        copy = source
        if path != recipe.file.path and (folder := _folder_with(recipe, name)):
            copy = overlays.setdefault(folder, overlay / str(len(overlays))) / name
            _copy_neighbours(path, copy.parent)
        copy.write_bytes(text.encode())
    return overlays


def patch_for(recipe: Recipe, hints: Sequence[UnrollHint]) -> Patch:
    """Return the hints as a unified diff, with the line ends that the files have."""
    import difflib

    edits = list(_edited(recipe, hints))
    shown = [(recipe.label if e[1] == recipe.file.path else e[1]).absolute() for e in edits]
    folder = Path(os.path.commonpath([each.parent for each in shown]))
    diff = []
    for place, (_, path, old, new) in zip(shown, edits, strict=True):
        name = place.relative_to(folder).as_posix()
        name += "\t" * (" " in name)  # That is how a diff tells where such a name ends.
        newline = "\r\n" if b"\r\n" in read_bytes(path) else "\n"
        sides = (re.findall(r".*\n|.+", each.replace("\n", newline)) for each in (old, new))
        lines = difflib.unified_diff(next(sides), next(sides), f"a/{name}", f"b/{name}", n=2)
        diff += [each if each.endswith("\n") else each + _NO_NEWLINE for each in lines]
    return Patch(folder, "".join(diff))


def _edited(recipe: Recipe, hints: Iterable[UnrollHint]) -> Iterator[tuple[str, Path, str, str]]:
    """Yield the name, path, old text and new text of each file."""
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for hint in hints:
        counts[hint.file][hint.line] = hint.count
    for name, by_line in counts.items():
        if (path := editable_file(recipe, name)) is None:
            cause = f"--unroll needs OpenCL C, or a header in its include folders, and not {name}"
            raise InputError(recipe.label, None, cause)
        text = read_text(path)
        if missing := by_line.keys() - {each.line for each in find_loops(text)}:
            raise InputError(path, min(missing), "--unroll finds no loop that starts on this line")
        yield name, path, text, with_hints(text, by_line)


def _folder_with(recipe: Recipe, name: str) -> Path | None:
    if Path(name).anchor or ".." in Path(name).parts or not is_source(PurePosixPath(name).name):
        return None
    return next((each for each in recipe.include_folders if (each / name).is_file()), None)


def _copy_neighbours(header: Path, folder: Path) -> None:
    """A header's `#include "…"` looks beside it first, so its neighbours must be copies too."""
    folder.mkdir(parents=True, exist_ok=True)
    for each in header.parent.iterdir():
        if is_source(each.name) and not (folder / each.name).exists():
            with suppress(OSError):  # If it is needed, the compiler will say so.
                shutil.copyfile(each, folder / each.name)
