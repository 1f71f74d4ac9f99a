"""Open whatever the user names.

What unpacks archives and runs compilers is imported only where a file turns out to need it.
"""

from __future__ import annotations

import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grfscope.loading.dumps import Findings, as_opened, open_dumps
from grfscope.loading.formats import Format, Found, identify
from grfscope.loading.gather import archives_in, weighed
from grfscope.loading.kernels import kernel_labels
from grfscope.loading.recipes import EVERYTHING, CompileSettings, Wanted
from grfscope.loading.scratch import Scratch, renamed, renaming_errors, shown
from grfscope.loading.target import check_overrides
from grfscope.support.errors import InputError
from grfscope.support.source_files import SourceFolders
from grfscope.support.text import MAX_FILE_BYTES, TOO_LARGE
from grfscope.views.runs import Opened, Overrides, Progress, no_progress

STANDARD_INPUT = Path("-")

_COMPILED = (Format.SOURCE, Format.SPIRV)
_OPENED_ALONE = (Format.ZIP, *_COMPILED)
_DUMPS = (Format.G4, Format.ASM, Format.VISAASM)
_NOTHING_GIVEN, _DEFAULT_BUILD = Overrides(), CompileSettings()
_Compiler = Callable[[Found, Path], Findings]


def load(
    paths: Sequence[Path],
    overrides: Overrides = _NOTHING_GIVEN,
    progress: Progress = no_progress,
    build: CompileSettings = _DEFAULT_BUILD,
    source_dirs: Sequence[Path] = (),
    wanted: Wanted = EVERYTHING,
) -> Opened:
    """List the kernels, the worst spill first. Raise GrfscopeError if there is none."""
    check_overrides(overrides)
    for path in source_dirs:
        if not stat.S_ISDIR(_mode(path)):
            raise InputError(path, None, "--source-dir takes a folder, and this is a file")
    compiler = _compiler(build, overrides, progress, wanted)
    files: list[Found] = []
    folders: list[Path] = []
    parts = [Findings()]
    for path in dict.fromkeys(map(Path, paths)):
        try:
            mode = _mode(path)
            if stat.S_ISDIR(mode):
                folders.append(path)
            elif stat.S_ISREG(mode):
                files.append(_identify(path))
            else:
                parts.append(_open_data(*_read_stream(path), overrides, progress, compiler))
        except InputError as error:
            parts[0].problems.append(error)
    sources = frozenset(each.path for each in files if each.format is Format.SOURCE)
    compressed = [each.path for each in files if _is_compressed(each)]
    for folder in dict.fromkeys(each.parent for each in compressed):
        # The files that were named with them are opened with them.
        plain = [f.path for f in files if f.path.parent == folder and f.format is not Format.ZIP]
        own = [each for each in compressed if each.parent == folder]
        taken = {*own, *plain}
        files = [each for each in files if each.path not in taken]
        unpacked = _open_compressed(own, plain, overrides, progress, compiler)
        parts += unpacked
        if any(not kernel.recipe for part in unpacked for kernel in part.dumped):
            files = [each for each in files if each.format not in _COMPILED]
    parts += _open_named(files, folders, overrides, progress, compiler)
    if build.recompile:
        from grfscope.loading.recompiling import with_recompiled

        parts = with_recompiled(parts, build, overrides, progress)
    for kernel in (kernel for part in parts for kernel in part.dumped):
        if kernel.recipe is None:
            kernel.given_sources = sources
    opened, source_folders = as_opened(parts), SourceFolders(tuple(source_dirs))
    for each, label in zip(opened.kernels, kernel_labels(opened.kernels), strict=True):
        each.source_folders, each.facts = source_folders, replace(each.facts, label=label)
    return opened


def _compiler(
    build: CompileSettings, overrides: Overrides, progress: Progress, wanted: Wanted
) -> _Compiler:
    def compile_file(file: Found, label: Path) -> Findings:
        from grfscope.loading.toolchain.ocloc import compile_source

        return compile_source(file, label, build, overrides, progress, wanted=wanted)

    return compile_file


def _open_named(
    files: Sequence[Found],
    folders: Sequence[Path],
    overrides: Overrides,
    progress: Progress,
    compiler: _Compiler,
    view: Scratch | None = None,
) -> list[Findings]:
    # Beside dumps, a source file is there to be shown and not to be compiled.
    alone = (Format.ZIP,) if any(each.format in _DUMPS for each in files) else _OPENED_ALONE
    parts = []
    for file in (each for each in files if each.format in alone):
        try:
            parts.append(_open_file(file, overrides, progress, compiler, shown(file.path, view)))
        except InputError as error:
            parts.append(Findings([], [renamed(error, view)]))
    for kernel in (kernel for part in parts for kernel in part.dumped):
        if kernel.scratch:
            kernel.scratch.made_from = view
    dumps = [each for each in files if each.format not in _OPENED_ALONE]
    archives = {folder: archives_in(folder) for folder in folders}
    if not any(archives.values()):
        return [*parts, open_dumps(dumps, folders, overrides, progress, view)]
    from grfscope.loading.packed import open_with_archives

    return parts + open_with_archives(dumps, archives, overrides, progress, view)


def _is_compressed(file: Found) -> bool:
    if file.format is not Format.ZIP:
        return False
    from grfscope.loading.archives.unpack import is_compressed_file

    return is_compressed_file(file.path)


def _open_compressed(
    compressed: Sequence[Path],
    plain: Sequence[Path],
    overrides: Overrides,
    progress: Progress,
    compiler: _Compiler,
) -> list[Findings]:
    """Open named files of one folder as if none of them were compressed."""
    from grfscope.loading.archives.compressed import plain_view

    problems: list[InputError] = []
    view = plain_view(compressed[0].parent, compressed, progress, problems)
    files = []
    for path in (*view.origins, *(view.folder / each.name for each in plain)):
        try:
            files.append(_identify(path))
        except InputError as error:
            problems.append(renamed(error, view))
    return [Findings([], problems), *_open_named(files, [], overrides, progress, compiler, view)]


def load_text(
    text: str, overrides: Overrides = _NOTHING_GIVEN, progress: Progress = no_progress
) -> Opened:
    """Open a pasted log or dump."""
    check_overrides(overrides)
    data = text.encode("utf-8", "replace")
    compiler = _compiler(_DEFAULT_BUILD, overrides, progress, EVERYTHING)
    return as_opened([_open_data(data, Path("pasted text"), overrides, progress, compiler)])


def needs_compiler(path: Path) -> bool:
    with suppress(InputError, OSError):
        return path.is_file() and identify(path).format in _COMPILED
    return False


def _identify(path: Path) -> Found:
    """A pattern such as `dumps/*` names the compiler's by-products along with the dumps."""
    try:
        return identify(path)
    except InputError as error:
        raise weighed(error, path) from None


def _mode(path: Path) -> int:
    try:
        return stat.S_IFIFO if path == STANDARD_INPUT else path.stat().st_mode
    except (OSError, ValueError) as error:
        raise InputError(path, None, getattr(error, "strerror", None) or str(error)) from None


def _read_stream(path: Path) -> tuple[bytes, Path]:
    label = Path("standard input") if path == STANDARD_INPUT else path
    try:
        if path == STANDARD_INPUT:
            return sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b"", label
        with path.open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1), label
    except OSError as error:
        raise InputError(label, None, error.strerror or str(error)) from None


def _open_data(
    data: bytes, label: Path, overrides: Overrides, progress: Progress, compiler: _Compiler
) -> Findings:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(label, None, TOO_LARGE)
    scratch = Scratch(label, names_members=False)
    copy = scratch.folder / "input"
    copy.write_bytes(data)
    with renaming_errors(scratch):
        file = identify(copy)
        if file.format in _OPENED_ALONE:
            return _open_file(file, overrides, progress, compiler, label)
        return open_dumps([file], [], overrides, progress, scratch)


def _open_file(
    file: Found, overrides: Overrides, progress: Progress, compiler: _Compiler, label: Path
) -> Findings:
    if file.format in _COMPILED:
        return compiler(file, label)
    from grfscope.loading.packed import open_archive

    return open_archive(file.path, label, overrides, progress)
