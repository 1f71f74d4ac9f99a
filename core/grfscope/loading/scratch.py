"""A temporary folder that messages call by the name of what it was filled from."""

from __future__ import annotations

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grfscope.support.errors import InputError

_FOLDERS: set[Path] = set()


class Scratch:
    """It is removed when the last kernel that reads from it goes."""

    def __init__(self, label: Path, *, names_members: bool = True) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="grfscope-")).resolve()
        self.label = label
        self._names_members = names_members
        self.origins: dict[Path, Path] = {}
        """The user's files that some of its own stand for."""
        self.made_from: Scratch | None = None
        """Another temporary folder that must last as long as this one."""
        _FOLDERS.add(self.folder)
        weakref.finalize(self, _remove, self.folder)

    def shown(self, path: Path) -> Path:
        if path in self.origins:
            return self.origins[path]
        if not path.is_relative_to(self.folder):
            return path
        return self.label / path.relative_to(self.folder) if self._names_members else self.label


def remove_all() -> None:
    """Remove the folders of this process, which is about to end without running finalizers."""
    for folder in _FOLDERS.copy():
        _remove(folder)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    _FOLDERS.discard(folder)


def shown(path: Path, scratch: Scratch | None) -> Path:
    return scratch.shown(path) if scratch else path


def renamed(error: InputError, scratch: Scratch | None) -> InputError:
    return type(error)(shown(Path(error.path), scratch), error.line, error.cause)


@contextmanager
def renaming_errors(scratch: Scratch | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise renamed(error, scratch) from None
