"""Show a folder as it was before some of its files were compressed.

A kernel's dumps are read together, so `k.g4.gz` has to lie beside `k.asm` again. The user's folder
is left alone: a temporary one holds the unpacked files, and links to all the others.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from grfscope.loading.archives.unpack import Unpacker
from grfscope.loading.scratch import Scratch
from grfscope.support.errors import InputError
from grfscope.views.runs import Progress

_SOURCES = (".cl", ".h", ".hpp", ".inl", ".c", ".cc", ".cpp", ".cxx", ".py")


def plain_view(
    folder: Path, compressed: Sequence[Path], progress: Progress, problems: list[InputError]
) -> Scratch:
    """The files lie in the folder or below it. The result's `origins` names the plain ones."""
    view = Scratch(folder)
    skipped = {path.relative_to(folder) for path in compressed}
    parents = {parent for path in skipped for parent in path.parents}
    above = (folder.resolve(), *folder.resolve().parents)
    try:
        for parent in sorted(parents):
            (view.folder / parent).mkdir(exist_ok=True)
            for path in (folder / parent).iterdir():
                name = parent / path.name
                if name not in skipped and name not in parents and _real(path) not in above:
                    _stand_in(path, view.folder / name)
    except OSError as error:
        problems.append(InputError(folder, None, error.strerror or str(error)))
        return view
    unpacker = Unpacker(progress)
    for index, path in enumerate(compressed):
        if index % 100 == 0:
            progress(f"Unpacking file {index + 1:,} of {len(compressed):,}")
        try:
            made = unpacker.unpack(path, view.folder / path.parent.relative_to(folder), path.name)
        except InputError as error:
            problems.append(error)
        else:
            view.origins |= dict.fromkeys(made, path)
    return view


def _stand_in(path: Path, link: Path) -> None:
    """Source is copied, because its text is never shown through a link that leaves the folder."""
    is_source = path.suffix in _SOURCES and path.is_file() and not path.is_symlink()
    if is_source and os.access(path, os.R_OK):
        shutil.copy2(path, link)
    else:
        link.symlink_to(path.absolute())


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.
