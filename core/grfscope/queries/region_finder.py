"""Find the regions in a line of code, whether it is LLVM text or Gen assembly."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from grfscope.queries.region_split import Query, element_type
from grfscope.support.patterns import regex
from grfscope.target.regions import parse_region
from grfscope.target.types import TYPE_SIZES

_TYPE = r"(?:<(\d{1,5}) x )?([^<>,%@]+?)>?"
_VALUE = r'(?:<[^<>]*>|[%@]?"[^"]*"|[^\s,<>]+)'
_SHAPE = (
    rf"i32 (\d{{1,5}}), i32 (\d{{1,5}}), i32 (\d{{1,5}}), (<\d+ x )?i16>? ({_VALUE}), i32 (\w+)"
)
_READ = regex(
    rf"(?:call|fast|nnan) {_TYPE} @llvm\.genx\.rdregion[^(]*\({_TYPE} ({_VALUE}), {_SHAPE}"
)
_WRITE = regex(
    rf"@llvm\.genx\.wr(?:const)?region[^(]*\({_TYPE} ({_VALUE}), {_TYPE} {_VALUE}, {_SHAPE}"
)
_KNOWN_INDEX = regex(r"; .*index = (\d+)n(?:\+(\d+))?")
_WHOLE = regex(r"<(\d{1,5}) x (\w+)>")
_LANES = regex(r"\((\d{1,2})(?:\|M\d+)?\)\s")
_GEN = regex(
    r"(?:r\[[^\]]*\]|(?P<name>[^\s()~-][^\s()]*)\((?P<row>\d+),(?P<column>\d+)\)|r(?P<register>\d+)\.(?P<sub>\d+))"
    r"<(?P<region>;?\d{1,2}(?:;\d{1,2})?(?:,\d{1,2})?)>:(?P<type>\w+)"
)


class Operand(Struct, frozen=True):
    name: str
    query: Query
    start: int
    end: int
    """The characters of the line that it covers."""
    first_register: int | None = None
    """The physical register that its offset counts from."""


def operands_of(text: str, grf_bytes: int, parts: Iterable[str] = ()) -> list[Operand]:
    """`parts` are the lines of LLVM text that become one instruction with this one."""
    if "@llvm" not in text and " x " not in text:
        return list(_gen(text, grf_bytes))
    return [region for each in (text, *parts) for region in regions_of(each)] or list(_whole(text))


def _whole(text: str) -> Iterator[Operand]:
    whole = next((each for each in _WHOLE.finditer(text) if element_type(each[2])), None)
    if whole and (type_ := element_type(whole[2])):
        lanes = int(whole[1])
        query = Query(0, lanes, 1, type_, lanes, lanes)
        yield Operand(f"{whole[0]} as a whole", query, 0, len(text))


def regions_of(text: str) -> Iterator[Operand]:
    """Yield the region of a line of LLVM text, if it reads or writes one."""
    if match := _READ.search(text):
        count, scalar, vector, _, name, *shape = match.groups()
    elif match := _WRITE.search(text):
        vector, scalar, name, count, _, *shape = match.groups()
    else:
        return
    vertical, width, stride, per_row, index, parent = shape
    query = Query(
        int(vertical), int(width), int(stride), element_type(scalar) or "uq", int(count or 1),
        int(vector or 1), writes=match.re.pattern == _WRITE.pattern, per_row=bool(per_row),
    )  # fmt: skip
    if index.isdecimal():
        query = replace(query, offset=int(index))
    elif per_row:
        starts = tuple(map(int, re.findall(r"i16 (\d{1,5})\b", index)))
        is_drawable = not any(each % query.element_bytes for each in starts)
        if is_drawable and len(starts) * query.width == query.elements:
            query = replace(query, row_starts=starts)
    else:
        known = _KNOWN_INDEX.search(text)
        align, offset = (int(each or 0) for each in known.groups()) if known else (1, 0)
        parent_width = int(parent) if parent.isdecimal() else 0
        query = replace(query, index_align=align, offset=offset, parent_width=parent_width)
    yield Operand(f"{'write to' if query.writes else 'read of'} {name[:40]}", query, 0, len(text))


def _gen(text: str, grf_bytes: int) -> Iterator[Operand]:
    code = text.partition("//")[0]
    size = _LANES.search(code)
    lanes = int(size[1]) if size else 0
    for at, match in enumerate(_GEN.finditer(code)):
        type_, written = element_type(match["type"]), match["region"]
        if type_ is None or not lanes:
            continue
        region = parse_region(written)
        writes = not at and written.isdecimal()
        if region is None:
            width, _, stride = written.lstrip(";").partition(",")
            query = Query(0, int(width), int(stride or 0), type_, lanes, per_row=True)
        else:
            query = Query(
                *((0, lanes, region.vertical) if writes else region), type_, lanes, writes=writes
            )
        element = TYPE_SIZES[type_]
        if match["name"]:
            query = replace(
                query, offset=int(match["row"]) * grf_bytes + int(match["column"]) * element
            )
        elif match["register"]:
            query = replace(query, offset=int(match["sub"]) * element)
        elif not query.per_row:
            query = replace(query, index_align=1)
        register = int(match["register"]) if match["register"] else None
        yield Operand(match[0], query, *match.span(), register)
