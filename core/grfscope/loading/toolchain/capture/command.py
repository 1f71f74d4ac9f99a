"""A command as a capture records it, and how it ended."""

from __future__ import annotations

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

RECORD_NAME = "capture.json"


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    directory: Path

    @property
    def source(self) -> str | None:
        """The file that an ocloc command compiles, as it names it. The dumps give only a hash."""
        if not self.words or not Path(self.words[0]).name.startswith("ocloc"):
            return None
        return next((value for flag, value in pairwise(self.words) if flag == "-file"), None)

    def write(self, folder: Path) -> None:
        record = {"command": self.words, "directory": str(self.directory), "source": self.source}
        with (folder / RECORD_NAME).open("x", encoding="ascii") as file:
            file.write(json.dumps(record, indent=2) + "\n")


@dataclass(frozen=True)
class Ending:
    status: int
    """The program's exit status, or minus the signal that ended it."""
    shortfall: str | None = None
    """What the capture could not keep, and why."""
