"""The `.visaasm` beside other dumps: the instruction behind each `$` id, and its location."""

from __future__ import annotations

from msgspec import Struct, field

from grfscope.support.patterns import regex
from grfscope.views.locations import Location, located, normal_path

_NAME = regex(r"(?<![\w.:%])[A-Za-z_]\w*")
_NUMBERED = regex(r"([A-Z])0+(?=\d)")
_EXECUTION = regex(r"\(M\d(?:_NM)?, *\d+\)")
_ID = regex(r" *\$([0-9]{1,9})\b")
_WIDELY_ALIGNED = regex(r"\.decl (\S+) [^\n]{0,200}?align=(2GRF|GRFx2|wordx32|wordx64)\b")
_LOCATION = regex(r"LOC ([0-9]{1,9})")


class VisaLine(Struct, frozen=True, gc=False):
    text: str
    location: Location | None

    @property
    def names(self) -> list[str]:
        """The variables that it names, its destination first and its predicate last."""
        parts = _EXECUTION.split(self.text, maxsplit=1)
        predicate = parts[0].partition(")")[0] if self.text.startswith("(") else ""
        return [*_NAME.findall(parts[-1]), *_NAME.findall(predicate)]


class Sibling(Struct):
    lines: dict[int, VisaLine] = field(default_factory=dict)
    paths: dict[str, None] = field(default_factory=dict)
    """The source files, in the order of their first mention."""
    alignments: dict[str, str] = field(default_factory=dict)
    """Those that can ask for an even register, by variable. A `.g4` dump does not show them."""
    labels: dict[int, str] = field(default_factory=dict)
    """A label prints no id. Each is listed under the one after that of the last instruction."""

    def is_even(self, name: str, grf_bytes: int) -> bool:
        alignment = self.alignments.get(name)
        return alignment is not None and (alignment != "wordx32" or grf_bytes < 64)


def plain(name: str) -> str:
    """The same flag is `P01` in one file and `P1` in the other."""
    return _NUMBERED.sub(r"\1", name, count=1) if len(name) < 5 else name


def read_sibling(text: str) -> Sibling:
    """Read only the lines that have a `$` id, which works for any version of the syntax."""
    sibling = Sibling(alignments=dict(_WIDELY_ALIGNED.findall(text)))
    path, number, last = "", 0, -1
    for line in map(str.strip, text.split("\n")):
        if line.startswith("LOC ") and (location := _LOCATION.match(line)):
            number = int(location[1])
            continue
        code, _, comment = line.partition("///")
        if line.startswith("FILE "):
            path = normal_path(code[5:].strip().strip('"'))
            sibling.paths[path] = None
        elif code and comment and (id_ := _ID.match(comment)):
            found = VisaLine(" ".join(code.split()), located(path, number))
            sibling.lines.setdefault(last := int(id_[1]), found)
        elif line.endswith(":") and " " not in line:
            sibling.labels[last + 1] = line
    return sibling
