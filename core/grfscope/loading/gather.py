"""Look through folders for the files that belong to kernels."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grfscope.loading.archives.kinds import packing_of, read_start
from grfscope.loading.formats import Format, Found, claims_to_be_dump, identify
from grfscope.loading.logs import is_log
from grfscope.loading.names import BY_PRODUCTS, file_name, is_of_use
from grfscope.support.errors import InputError, UnrelatedFileError
from grfscope.support.grouping import grouped
from grfscope.support.patterns import regex
from grfscope.support.text import NOT_TEXT, TOO_LARGE, read_bytes
from grfscope.views.runs import Progress

_BINARY_DATA = regex(rb"[\x01-\x06]")
_MACHINE_CODE = (".dat", ".kernbin")
_PACKED = (".zip", ".tar", ".gz", ".tgz", ".xz", ".txz", ".progbin", ".zebin")
_RESULTS = (Format.G4, Format.ASM, Format.VISAASM, Format.ZEINFO, Format.BINARY, Format.ZIP)


def in_folder(folder: Path, progress: Progress, problems: list[InputError]) -> list[Found]:
    """Return what is in a folder and below it. What may hide a kernel is added to `problems`."""
    found = []
    paths = list(_files(folder, problems, below=True))
    for index, path in enumerate(paths):
        if index % 200 == 0:
            progress(f"Looking at file {index + 1:,} of {len(paths):,}")
        try:
            file = identify(path, start_only=path.name.endswith(BY_PRODUCTS))
        except InputError as error:
            if not isinstance(problem := weighed(error, path), UnrelatedFileError):
                problems.append(problem)
        else:
            if file.format in _RESULTS or not path.name.endswith(BY_PRODUCTS):
                found.append(file)
    return found


def archives_in(folder: Path) -> list[Path]:
    """Return the archives in a folder and below it. `in_folder` reports what cannot be read."""
    found = []
    for path in _files(folder, [], below=True):
        with suppress(InputError):
            found += [path] * bool(packing_of(read_start(path)))
    return found


def weighed(error: InputError, path: Path) -> InputError:
    """Decide whether a file that is none of the formats may hide a kernel.

    It may if its name promises one: a dump that is cut short enough looks like any other text.
    """
    is_other_data = path.suffix != ".log" and (
        error.cause == TOO_LARGE or (error.cause == NOT_TEXT and not _is_text_on_spills(path))
    )
    is_unrelated = isinstance(error, UnrelatedFileError) or is_other_data
    kind = UnrelatedFileError if is_unrelated and not _promises_kernels(path) else InputError
    return kind(error.path, error.line, error.cause)


def _is_text_on_spills(path: Path) -> bool:
    """A log gets NUL bytes from a program's output, or when a shell appends to it in UTF-16."""
    with suppress(InputError):
        if not _BINARY_DATA.search(read_start(path)):
            text = read_bytes(path).replace(b"\0", b"").decode("latin-1")
            return is_log(text) or ".kernel " in text
    return False


def _promises_kernels(path: Path) -> bool:
    return claims_to_be_dump(path) or path.suffix in _PACKED


def beside(files: Sequence[Found]) -> list[Found]:
    """Return the files next to these that may tell what they were compiled for."""
    given = {each.path for each in files}
    found = []
    by_folder = grouped((each.path.parent, each.name.module) for each in files)
    for folder in dict.fromkeys(path.parent for path in sorted(given)):
        modules = tuple(set(by_folder[folder]))
        for path in _files(folder, [], below=False):
            related = path.name.startswith(modules) or path.suffix in (".cl", ".bin")
            if related and path not in given and not path.name.endswith((".g4", *BY_PRODUCTS)):
                with suppress(InputError):
                    found.append(identify(path, start_only=True))
    return [each for each in found if each.format not in (Format.G4, Format.LOG)]


def _files(folder: Path, problems: list[InputError], *, below: bool) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        problems.append(InputError(error.filename, None, error.strerror or str(error)))

    for parent, names in _walk(folder, refused, below=below):
        for name in sorted(names):
            path = Path(parent, name)
            if not is_of_use(name) or (name.endswith(_MACHINE_CODE) and file_name(path).module):
                continue
            if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises where access is denied.
                yield path
            elif _promises_kernels(path):
                problems.append(InputError(path, None, "this is not a file that can be read"))
            elif not path.suffix and not os.path.exists(path):  # noqa: PTH110
                problems.append(InputError(path, None, "this link leads nowhere"))


def _walk(
    top: Path, refused: Callable[[OSError], None], *, below: bool
) -> Iterator[tuple[str, list[str]]]:
    """Visit each folder once, by its own name rather than a link's. No link leads upwards."""
    seen, pending = set(top.resolve().parents), deque([top])
    while pending:
        for parent, folders, names in os.walk(pending.popleft(), onerror=refused):
            real = Path(parent).resolve()
            if real in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if below and not name.startswith("."))
            pending += filter(os.path.islink, (Path(parent, name) for name in folders))
            yield parent, names
