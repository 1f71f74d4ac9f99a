"""A command as a capture records it, and how it ended."""

from __future__ import annotations

import json
from itertools import chain, pairwise
from pathlib import Path

from msgspec import Struct

from grfscope.support.source_files import SourceFolders, original_of

RECORD_NAME = "capture.json"
_MOST_FOLDERS = 200  # The program waits while they are read.


class Command(Struct, frozen=True):
    words: tuple[str, ...]
    directory: Path

    @property
    def source(self) -> str | None:
        """The file that an ocloc command compiles, as it names it. The dumps give only a hash."""
        if not self.words or not Path(self.words[0]).name.startswith("ocloc"):
            return None
        return next((value for flag, value in pairwise(self.words) if flag == "-file"), None)

    def write(self, folder: Path) -> None:
        self._write(folder, self.source, "x")

    def name_source(self, folder: Path, copy: Path) -> None:
        """A program hands the driver a nameless text. Record the file that has the same text."""
        if self.source is None:
            nearby = SourceFolders((self.directory,), _MOST_FOLDERS).by_name.values()
            files = chain((self.directory / word for word in self.words), *nearby)
            others = (each for each in files if each.name != copy.name)
            if original := original_of(copy, others):
                self._write(folder, str(original), "w")

    def _write(self, folder: Path, source: str | None, mode: str) -> None:
        record = {"command": self.words, "directory": str(self.directory), "source": source}
        with (folder / RECORD_NAME).open(mode, encoding="ascii") as file:
            file.write(json.dumps(record, indent=2) + "\n")


class Ending(Struct, frozen=True):
    status: int
    """The program's exit status, or minus the signal that ended it."""
    shortfall: str | None = None
    """What the capture could not keep, and why."""
