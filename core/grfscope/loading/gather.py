"""Look through folders for the files that belong to kernels."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from grfscope.errors import InputError
from grfscope.loading.formats import Format, Found, claims_to_be_dump, identify
from grfscope.runs import Progress

# The bulk of a driver's dump folder. No kernel is in these, so they are not even opened.
_USELESS = (
    ".ll", ".bc", ".spvasm", ".cos", ".dbg", ".elf", ".isa", ".dot", ".json", ".ra_metadata",
    "_options.txt", "_cmd.txt", "-dyn-perf.txt",
)  # fmt: skip
_MACHINE_CODE = (".dat", ".kernbin")


def is_of_use(name: str) -> bool:
    return not name.startswith(".") and not name.endswith(_USELESS)


def in_folder(folder: Path, progress: Progress, problems: list[InputError]) -> list[Found]:
    """Return what is in a folder and below it. Broken dumps are added to `problems`."""
    found = []
    paths = list(_files(folder, problems, below=True))
    for index, path in enumerate(paths):
        if index % 200 == 0:
            progress(f"Looking at file {index + 1:,} of {len(paths):,}")
        try:
            found.append(identify(path))
        except InputError as error:
            if claims_to_be_dump(path):
                problems.append(error)
    return found


def beside(files: Sequence[Found]) -> list[Found]:
    """Return the files next to these that may tell what they were compiled for."""
    given = {each.path for each in files}
    found = []
    for folder in dict.fromkeys(path.parent for path in sorted(given)):
        modules = tuple({each.name.module for each in files if each.path.parent == folder})
        for path in _files(folder, [], below=False):
            related = path.name.startswith(modules) or path.suffix in (".cl", ".bin")
            if related and path not in given and path.suffix != ".g4":
                with suppress(InputError):
                    found.append(identify(path, start_only=True))
    return [each for each in found if each.format not in (Format.G4, Format.LOG)]


def _files(folder: Path, problems: list[InputError], *, below: bool) -> Iterator[Path]:
    def refused(error: OSError) -> None:
        problems.append(InputError(error.filename, None, error.strerror or str(error)))

    for parent, folders, names in os.walk(folder, onerror=refused):
        folders[:] = sorted(name for name in folders if below and not name.startswith("."))
        for name in sorted(names):
            path = Path(parent, name)
            if not is_of_use(name) or name.endswith(_MACHINE_CODE):
                continue
            if os.path.isfile(path):  # noqa: PTH113  Path.is_file raises where access is denied.
                yield path
            elif claims_to_be_dump(path):
                problems.append(InputError(path, None, "this is not a file that can be read"))
