"""The `// File:` and `// Line` comments that `.g4` and `.asm` files put between instructions."""

from __future__ import annotations

import re

from msgspec import Struct, field

from grfscope.views.locations import Location, located, normal_path

FILE_COMMENT = "// File:"
_LINE = re.compile(r"// Line (\d{1,9}):?\s*(.*)", re.ASCII)


def named_file(comment: str) -> str:
    return normal_path(comment.removeprefix(FILE_COMMENT).strip())


def named_files(dump: str) -> list[str]:
    return [*map(named_file, re.findall(f"{FILE_COMMENT}.*", dump))]


class Quotes(Struct):
    """The compiler prints each comment only when it changes, so a new file may keep the line."""

    files: dict[str, dict[int, str]] = field(default_factory=dict)
    """The quoted text by path and line. The compiler quotes only files that it could open."""
    path: str = ""
    line: int = 0

    @property
    def location(self) -> Location | None:
        """What the comments so far state."""
        return located(self.path, self.line)

    def take(self, comment: str) -> bool:
        """Return whether the comment is one of these."""
        if match := _LINE.match(comment):
            self.line = int(match[1])
            lines = self.files.setdefault(self.path, {})
            if self.line and match[2]:
                lines.setdefault(self.line, match[2])
        elif comment.startswith(FILE_COMMENT):
            self.path = named_file(comment)
            self.files.setdefault(self.path, {})
        else:
            return False
        return True

    def name_first_file(self, path: str) -> None:
        """Move the lines that came before any file's name to that file."""
        if "" in self.files:
            self.files = {path: self.files.pop("") | self.files.pop(path, {})} | self.files
