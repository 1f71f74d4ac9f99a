"""Cut the lanes of one operation into pieces that suit all of its operands."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grfscope.target.vector import Target
from grfscope.vector.constants import undefined
from grfscope.vector.regions.access import RegionAccess
from grfscope.vector.regions.alignment import Residue
from grfscope.vector.regions.legal import Limit, floor_power, legal_size
from grfscope.vector.types import I16

MOST_LANES = 32
_FEWEST_GATHERED, _MOST_GATHERED = 4, 8


class Side(Struct, frozen=True):
    """A source or the destination."""

    access: RegionAccess
    is_source: bool
    vector: int
    known: Residue
    """Of a variable index."""
    is_plain: bool = False
    """A whole vector, which has no region until the operation is split."""


class Piece(NamedTuple):
    start: int
    lanes: int
    limit: Limit | None
    """The rule that ends the piece. It is None if the piece takes all the remaining lanes."""
    side: int | None = None
    """The operand that the limit comes from."""
    gathered: frozenset[int] = frozenset()
    """The sources that take an address per lane, as one address would allow a single lane only."""


@lru_cache(maxsize=4096)
def cut(
    target: Target,
    lanes: int,
    sides: tuple[Side, ...],
    own: Limit,
    predicates: tuple[int, ...] = (),
) -> tuple[Piece, ...]:
    """`own` is the operation's limit, and `predicates` the bit at which each predicate starts."""
    return tuple(_cut(target, lanes, sides, own, predicates, is_first=True))


def _cut(
    target: Target,
    lanes: int,
    sides: tuple[Side, ...],
    own: Limit,
    predicates: tuple[int, ...],
    is_first: bool,
) -> Iterator[Piece]:
    start = 0
    while start < lanes:
        piece = _next(target, start, lanes - start, sides, own, predicates, is_first)
        if piece.lanes == lanes and not piece.gathered:
            yield piece
            return
        # The compiler looks at each piece again, as an instruction with regions of its own.
        parts = tuple(_part(side, piece, at in piece.gathered) for at, side in enumerate(sides))
        moved = tuple(first + start for first in predicates)
        for part in _cut(target, piece.lanes, parts, own, moved, is_first=False):
            cause = part if part.limit else piece
            yield Piece(start + part.start, part.lanes, *cause[2:4], part.gathered | piece.gathered)
        start += piece.lanes


def _part(side: Side, piece: Piece, is_gathered: bool) -> Side:
    access = side.access.piece(piece.start, piece.lanes)
    if is_gathered:
        access = replace(access, width=1, stride=0, index=undefined(I16.times(piece.lanes)))
    return Side(access.canonical(), side.is_source, side.vector, side.known)


def _next(
    target: Target,
    start: int,
    left: int,
    sides: tuple[Side, ...],
    own: Limit,
    predicates: tuple[int, ...],
    is_first: bool,
) -> Piece:
    uneven = f"{left} lanes are left, and an instruction takes a power of two"
    limits: list[tuple[Limit, int | None]] = [
        (Limit(floor_power(left), "power-of-two", uneven), None)
    ]
    limits.append((own, None))
    gathered = set()
    for at, side in enumerate(sides):
        is_new_vector = side.is_plain and not side.is_source
        if side.access.index is not None and not side.access.is_multi and not is_first:
            continue  # What was known of the index held for the whole region.
        if left > 1 and (not side.is_plain or (is_new_vector and (start or not is_first))):
            access = side.access
            limit = legal_size(target, access, start, side.is_source, side.vector, side.known)
            if limit.lanes == 1 and (row := _gatherable(target, side, start)):
                gathered.add(at)
                reason = f"{limit.reason}; with an address per lane, {row} of one row fit"
                limit = Limit(row, "multi-indirect", reason)
            limits.append((limit, at))
    for first in predicates:
        if bit := (first + start) % MOST_LANES:
            reason = f"a predicate that starts at bit {bit} can have only {bit & -bit} lanes"
            limits.append((Limit(bit & -bit, "predicate-offset", reason), None))
    limit, cause = min(limits, key=lambda each: each[0].lanes)
    ends = None if limit.lanes == left else limit
    return Piece(start, limit.lanes, ends, cause, frozenset(gathered if limit.lanes > 1 else ()))


def _gatherable(target: Target, side: Side, start: int) -> int:
    access = side.access
    if not side.is_source or access.index is None or access.is_multi:
        return 0
    row = floor_power(access.width - start % access.width)
    is_possible = access.element_bytes > 1 or target.gathers_bytes
    return min(row, _MOST_GATHERED) if is_possible and row >= _FEWEST_GATHERED else 0
