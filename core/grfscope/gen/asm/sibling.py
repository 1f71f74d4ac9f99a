"""The `.visaasm` next to an `.asm`: the instruction behind each `$` id, and its source line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from grfscope.gen.asm.code import Listing, file_name

_NAME = re.compile(r"(?<![\w.:%])[A-Za-z_]\w*")
_NUMBERED = re.compile(r"([A-Z])0+(?=\d)")
_EXECUTION = re.compile(r"\(M\d(?:_NM)?, *\d+\)")
_ID = re.compile(r" *\$([0-9]{1,9})\b")
_LOCATION = re.compile(r"LOC ([0-9]{1,9})")


class VisaLine(NamedTuple):
    text: str
    source: tuple[str, int] | None

    @property
    def names(self) -> list[str]:
        """The variables that it names, its destination first and its predicate last."""
        parts = _EXECUTION.split(self.text, maxsplit=1)
        predicate = parts[0].partition(")")[0] if self.text.startswith("(") else ""
        return [*_NAME.findall(parts[-1]), *_NAME.findall(predicate)]


@dataclass
class Sibling:
    lines: dict[int, VisaLine] = field(default_factory=dict)
    main_file: str = ""


def plain(name: str) -> str:
    """The same flag is `P01` in one file and `P1` in the other."""
    return _NUMBERED.sub(r"\1", name, count=1) if len(name) < 5 else name


def add_source_lines(listing: Listing, lines: Iterable[VisaLine | None], main_file: str) -> None:
    """Use the sibling's locations, one for each line, where the `.asm` has none."""
    if listing.source_name or any(op.source_line for op in listing.ops):
        return
    listing.source_name = file_name(main_file)
    for op, line in zip(listing.ops, lines, strict=True):
        if line and line.source and line.source[0] == main_file:
            op.source_line = line.source[1]


def read_sibling(text: str) -> Sibling:
    """Read only the lines that have a `$` id, which works for any version of the syntax."""
    sibling = Sibling()
    file, source = "", None
    for line in map(str.strip, text.split("\n")):
        code, _, comment = line.partition("///")
        if location := _LOCATION.match(line):
            source = (file, int(location[1])) if int(location[1]) else None
        elif line.startswith("FILE "):
            file = code[5:].strip().strip('"')
        elif code and (id_ := _ID.match(comment)):
            sibling.lines.setdefault(int(id_[1]), VisaLine(" ".join(code.split()), source))
    files = Counter(each.source[0] for each in sibling.lines.values() if each.source)
    sibling.main_file = max(files, key=files.__getitem__, default="")
    return sibling
