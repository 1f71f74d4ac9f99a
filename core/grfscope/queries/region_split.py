"""How the vector compiler splits a move from or into one region, for the pane and the command."""

from __future__ import annotations

from pathlib import PurePath

from msgspec import Struct

from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError
from grfscope.support.patterns import regex
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES
from grfscope.target.vector import Target
from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.editor import Context
from grfscope.vector.llvm.reader import read_module
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.passes.moves import reshape_moves
from grfscope.vector.passes.plan import plan_of
from grfscope.vector.regions.access import RegionAccess
from grfscope.vector.regions.legal import is_power

TYPES = ("ub", "b", "uw", "w", "hf", "bf", "ud", "d", "f", "uq", "q", "df")
MOST_ELEMENTS = 16384
MOST_OFFSET = 32767

_NUMBER = r"\s*(\d{1,5})\s*"
_REGION = regex(rf"<?(?:{_NUMBER};|\s*;)?{_NUMBER}(?:,{_NUMBER})?>?\s*(?::\s*(\w+))?")
_LLVM_FLOATS = {2: "half", 4: "float", 8: "double"}
_LLVM_NAMES = {"i8": "b", "i16": "w", "i32": "d", "i64": "q", "half": "hf", "bfloat": "bf",
               "float": "f", "double": "df"}  # fmt: skip


class Query(Struct, frozen=True):
    vertical: int
    width: int
    stride: int
    type: str
    elements: int
    vector_elements: int | None = None
    """If it is None, the vector is just long enough to hold the region."""
    offset: int = 0
    index_align: int | None = None
    """For a variable index: the bytes that it is known to be a multiple of."""
    parent_width: int = 0
    writes: bool = False
    per_row: bool = False
    """Whether each row has an address of its own."""
    row_starts: tuple[int, ...] = ()
    """Those addresses, where they are constant."""

    def __str__(self) -> str:
        rows = "" if self.per_row else f"{self.vertical};"
        return f"<{rows}{self.width},{self.stride}>:{self.type}"

    @property
    def element_bytes(self) -> int:
        return TYPE_SIZES[self.type]

    @property
    def is_direct(self) -> bool:
        return self.index_align is None and not self.per_row

    def starts(self) -> list[int]:
        """Return each lane's first byte. A variable index counts as 0; such rows as adjacent."""
        if self.row_starts:
            steps = [self.element_bytes * self.stride * column for column in range(self.width)]
            return [start + step for start in self.row_starts for step in steps]
        vertical = (self.width - 1) * self.stride + 1 if self.per_row else self.vertical
        access = RegionAccess(self.elements, vertical, self.width, self.stride, self.element_bytes)
        return [self.offset + self.element_bytes * each for each in access.elements()]


class Part(Struct, frozen=True):
    start: int
    lanes: int
    rule: str
    """The rule that ends the piece. It is empty for the piece that takes the remaining lanes."""
    reason: str


def element_type(name: str) -> str | None:
    name = _LLVM_NAMES.get(name.lower(), name.lower())
    return name if name in TYPES else None


def parse_query(text: str, elements: int | None) -> Query:
    """Read `<vertical;width,stride>:type`, `<stride>:type` or, with an address per row, `<w,s>`."""
    match = _REGION.fullmatch(text.strip())
    if match is None or (match[1] and not match[3]):
        raise GrfscopeError(f'a region looks like "<16;4,1>:d", not {text!r}')
    type_ = element_type(match[4] or "d")
    if type_ is None:
        raise GrfscopeError(f"unknown element type {match[4]!r}; the types are {', '.join(TYPES)}")
    if match[3] is None:
        if elements is None:
            raise GrfscopeError("a region that is only a stride needs --elements")
        return Query(0, elements, int(match[2]), type_, elements)
    vertical, width, stride = (int(each or 0) for each in match.groups()[:3])
    count = width if elements is None else elements
    return Query(vertical, width, stride, type_, count, per_row=match[1] is None)


def vector_size(query: Query) -> int:
    if query.vector_elements is not None:
        return query.vector_elements
    needed = max(query.starts()) // query.element_bytes + 1
    return needed if query.is_direct else max(needed, MOST_ELEMENTS // 16)


def split(query: Query, target: Target) -> list[Part]:
    """Run the legalizer on that one move. Raise GrfscopeError for a region that makes no sense."""
    _check(query)
    module = read_module(_function(query), PurePath("region"))
    context = Context(module, target, Options())
    function = without_dead(reshape_moves(module.functions["@move"], context))
    baling = Baling(function, target, for_code=False)
    *_, move = (each for each in function.instructions() if each.op in (ops.READ, ops.WRITE))
    plan = plan_of(baling.bale(move), baling)
    assert plan is not None
    size, parts = move.type.element_bytes, []
    moved_as = f" (moved as {move.type.scalar})" * (size != query.element_bytes)
    for piece in plan.pieces:
        start, lanes = (n * size // query.element_bytes for n in piece[:2])
        rule, reason = piece.limit[1:] if piece.limit else ("", "all that is left fits")
        if len(plan.pieces) == 1:
            reason = "it fits one instruction"
        if piece.limit and piece.side is not None and not plan.owners[piece.side]:
            reason = f"in the {'value that is written' if query.writes else 'new vector'}, {reason}"
        if piece.gathered and not piece.limit:
            rule, reason = "multi-indirect", "it fits once each lane has an address of its own"
        if lanes:  # The halves of a qword may each be a piece.
            parts.append(Part(start, lanes, rule, reason + moved_as))
    return parts


def _check(query: Query) -> None:
    size = query.element_bytes
    if query.width < 1:
        raise GrfscopeError("the width of a region must be at least 1")
    if not 1 <= query.elements <= MOST_ELEMENTS:
        raise GrfscopeError(f"a region has 1 to {MOST_ELEMENTS:,} elements, not {query.elements}")
    if not 0 <= query.offset <= MOST_OFFSET or query.offset % size:
        raise GrfscopeError(f"the offset must be a multiple of {size} from 0 to {MOST_OFFSET:,}")
    if query.index_align is not None and not is_power(query.index_align):
        raise GrfscopeError(f"the alignment must be a power of two, not {query.index_align}")
    if not 0 <= query.parent_width <= MOST_ELEMENTS:
        raise GrfscopeError(f"the parent width must be from 0 to {MOST_ELEMENTS:,}")
    if query.per_row and query.elements % query.width:
        raise GrfscopeError(f"{query.elements} elements are no whole rows of {query.width}")
    vector, last = vector_size(query), max(query.starts()) // size
    if not 1 <= vector <= MOST_ELEMENTS:
        raise GrfscopeError(f"a vector has 1 to {MOST_ELEMENTS:,} elements, not {vector:,}")
    if last >= vector and query.is_direct:
        raise GrfscopeError(f"the region reaches element {last}, outside a vector of {vector}")


def _function(query: Query) -> str:
    size = query.element_bytes
    scalar = _LLVM_FLOATS[size] if query.type in FLOAT_TYPES else f"i{8 * size}"
    vector, part = (f"<{count} x {scalar}>" for count in (vector_size(query), query.elements))
    rows = f"<{query.elements // query.width} x i16>"
    shift = min((query.index_align or 1).bit_length() - 1, 15)
    index = (
        f"{rows} %rows"
        if query.per_row
        else f"i16 {query.offset}"
        if query.is_direct
        else "i16 %at"
    )
    shape = f"i32 {query.vertical}, i32 {query.width}, i32 {query.stride}"
    shape += f", {index}, i32 {query.parent_width}"
    result = vector if query.writes else part
    call = (
        f"wrregioni({vector} %old, {part} %new, {shape}, i1 true)"
        if query.writes
        else f"rdregioni({vector} %old, {shape})"
    )
    arguments = f"{vector} %old, {part} %new, i16 %any" + f", {rows} %rows" * query.per_row
    return f"""define {result} @move({arguments}) {{
      %aligned = shl i16 %any, {shift}
      %at = add i16 %aligned, {query.offset}
      %moved = call {result} @llvm.genx.{call}
      ret {result} %moved
    }}"""
