"""Open whatever the user names."""

from __future__ import annotations

import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grfscope.errors import GrfscopeError, InputError, UnrelatedFileError
from grfscope.loading.archive import unpack
from grfscope.loading.dumps import Findings, open_dumps
from grfscope.loading.formats import Format, Found, identify
from grfscope.loading.gather import archives_in, weighed
from grfscope.loading.kernels import DumpedKernel, ranked, summary
from grfscope.loading.ocloc import compile_source
from grfscope.loading.recipes import CompileSettings
from grfscope.loading.scratch import Scratch, renaming_errors
from grfscope.loading.target import check_overrides
from grfscope.runs import Opened, Overrides, Progress, no_progress
from grfscope.text import MAX_FILE_BYTES, TOO_LARGE

STANDARD_INPUT = Path("-")

_COMPILED = (Format.SOURCE, Format.SPIRV)
_DUMPS = (Format.G4, Format.ASM, Format.VISAASM)
_MOST_PROBLEMS = 10
_NOTHING_GIVEN, _DEFAULT_BUILD = Overrides(), CompileSettings()


def load(
    paths: Sequence[Path],
    overrides: Overrides = _NOTHING_GIVEN,
    progress: Progress = no_progress,
    build: CompileSettings = _DEFAULT_BUILD,
) -> Opened:
    """List the kernels, the worst spill first. Raise GrfscopeError if there is none."""
    check_overrides(overrides)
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
                parts.append(_open_data(*_read_stream(path), overrides, progress, build))
        except InputError as error:
            parts[0].problems.append(error)
    # Beside dumps, a source file is there to be shown and not to be compiled.
    apart = (Format.ZIP,) if any(f.format in _DUMPS for f in files) else (Format.ZIP, *_COMPILED)
    for file in files:
        if file.format in apart:
            try:
                parts.append(_open_file(file, overrides, progress, build))
            except InputError as error:
                parts[0].problems.append(error)
    sources = frozenset(each.path for each in files if each.format is Format.SOURCE)
    files = [each for each in files if each.format not in (Format.ZIP, *_COMPILED)]
    parts.append(open_dumps(files, folders, overrides, progress))
    for folder in folders:
        packed = [_open_met(each, overrides, progress) for each in archives_in(folder)]
        if any(part.kernels for part in packed):
            parts = [_not_called_empty(folder, part) for part in parts]
        parts += packed
    for kernel in (kernel for part in parts for kernel in part.kernels):
        if isinstance(kernel, DumpedKernel) and kernel.recipe is None:
            kernel.given_sources = sources
    return as_opened(parts)


def _open_met(archive: Found, overrides: Overrides, progress: Progress) -> Findings:
    """Open an archive that lies in a folder. Unlike a named one, it may be unrelated."""
    try:
        findings = _open_file(archive, overrides, progress, _DEFAULT_BUILD)
    except InputError as error:
        return Findings([], [error])
    return _not_called_empty(archive.path, findings)


def _not_called_empty(path: Path, findings: Findings) -> Findings:
    """Drop the complaint that a folder or an archive holds no kernel."""
    kept = [
        each
        for each in findings.problems
        if Path(each.path) != path or not each.cause.startswith("there is no kernel dump")
    ]
    return replace(findings, problems=kept)


def load_text(
    text: str, overrides: Overrides = _NOTHING_GIVEN, progress: Progress = no_progress
) -> Opened:
    """Open a pasted log or dump."""
    check_overrides(overrides)
    data = text.encode("utf-8", "replace")
    return as_opened(
        [_open_data(data, Path("pasted text"), overrides, progress, CompileSettings())]
    )


def needs_compiler(path: Path) -> bool:
    with suppress(InputError, OSError):
        return path.is_file() and identify(path).format in _COMPILED
    return False


def as_opened(parts: Sequence[Findings]) -> Opened:
    kernels = ranked(kernel for part in parts for kernel in part.kernels)
    problems = [problem for part in parts for problem in part.problems]
    if not kernels:
        if len(problems) == 1:
            raise problems[0]
        rest = len(problems) - _MOST_PROBLEMS
        lines = [*map(str, problems[:_MOST_PROBLEMS]), *[f"and {rest:,} more"] * (rest > 0)]
        raise GrfscopeError("\n".join(lines) or "there is nothing to open")
    kernels.sort(key=lambda kernel: not summary(kernel).can_open)
    harmless = frozenset(str(each) for each in problems if isinstance(each, UnrelatedFileError))
    return Opened(tuple(kernels), tuple(dict.fromkeys(map(str, problems))), harmless)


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
    data: bytes, label: Path, overrides: Overrides, progress: Progress, build: CompileSettings
) -> Findings:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(label, None, TOO_LARGE)
    scratch = Scratch(label, names_members=False)
    copy = scratch.folder / "input"
    copy.write_bytes(data)
    with renaming_errors(scratch):
        file = identify(copy)
        if file.format in (Format.ZIP, *_COMPILED):
            return _open_file(file, overrides, progress, build, label)
        return open_dumps([file], [], overrides, progress, scratch)


def _open_file(
    file: Found,
    overrides: Overrides,
    progress: Progress,
    build: CompileSettings,
    label: Path | None = None,
) -> Findings:
    label = label or file.path
    if file.format in _COMPILED:
        return compile_source(file, label, build, overrides, progress)
    scratch = Scratch(label)
    refused = [
        InputError(f"{label}/{member}", None, cause)
        for member, cause in unpack(file.path, scratch.folder, progress)
    ]
    findings = open_dumps([], [scratch.folder], overrides, progress, scratch)
    others = [each for each in findings.problems if not refused or Path(each.path) != label]
    return Findings(findings.kernels, refused + others)
