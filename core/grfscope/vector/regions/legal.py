"""How many lanes of a region one instruction can take, and which rule says so."""

from __future__ import annotations

from typing import NamedTuple

from grfscope.target.vector import Target
from grfscope.vector.regions.access import RegionAccess
from grfscope.vector.regions.alignment import Residue

_MOST_STRIDE = 4
_MOST_WIDTH = 16


class Limit(NamedTuple):
    lanes: int
    rule: str
    reason: str
    """A clause that can follow `because`."""


def floor_power(number: int) -> int:
    return 1 << max(number, 1).bit_length() - 1


def is_power(number: int) -> bool:
    return number > 0 and not number & (number - 1)


def legal_size(
    target: Target,
    access: RegionAccess,
    start: int,
    is_source: bool,
    vector: int,
    known: Residue,
) -> Limit:
    """Look at the lanes from `start` on.

    `vector` is the number of elements in the whole vector, and `known` describes a variable index.
    """
    stride = access.stride
    if stride and not is_power(stride):
        return Limit(1, "stride", f"a stride must be 0 or a power of two, and this one is {stride}")
    if stride > _MOST_STRIDE and not is_source:
        return Limit(1, "stride", f"a destination's stride is at most 4, and this one is {stride}")
    if access.is_multi:
        return _multi_indirect(target, access, start, is_source)
    room = _room(target, access, start, is_source, vector, known)
    limit = None
    if is_source and stride <= _MOST_STRIDE:
        limit = _whole_rows(access, start, room) or _two_half_rows(access, start, room)
    limit = limit or _within_row(access, start, room, is_source)
    most = 2 * target.grf_bytes // access.element_bytes
    if limit.lanes > most:
        return Limit(most, "two-registers", f"two registers hold only {most} such elements")
    return limit


def _multi_indirect(target: Target, access: RegionAccess, start: int, is_source: bool) -> Limit:
    rule, rest = "multi-indirect", access.width - start % access.width
    if access.element_bytes == 1 and not target.gathers_bytes:
        return Limit(1, rule, f"{target.name} cannot give bytes an address per row")
    if not is_source:
        lanes = 1 if access.stride else floor_power(rest)
        return Limit(lanes, rule, "a destination cannot have an address per row")
    if access.width > 1 and access.stride:
        return Limit(1, rule, "with an address per row, a row must be a single element")
    if not is_power(access.width) or rest != access.width:
        return Limit(floor_power(min(rest, target.addresses)), "row", "the row ends there")
    fitting = 2 * target.grf_bytes // access.element_bytes
    if fitting < target.addresses:
        return Limit(fitting, "two-registers", f"two registers hold only {fitting} such elements")
    return Limit(target.addresses, rule, f"an operand has at most {target.addresses} addresses")


def _room(
    target: Target, access: RegionAccess, start: int, is_source: bool, vector: int, known: Residue
) -> Limit:
    """Return the elements from this lane's up to the register boundary that it may not pass."""
    size, step = access.element_bytes, access.step(start)
    per_register = target.grf_bytes // size
    if access.index is None:
        skipped = (step + access.offset // size) % per_register
        is_narrow = size == 1 and not target.gathers_bytes
        room = per_register * (1 if is_narrow else 2) - skipped
        span = f"one register for bytes on {target.name}" if is_narrow else "two registers"
        where = f", and from byte {skipped * size} of the first" if skipped else ", and"
        return Limit(
            room, "register-span", f"an operand may span {span}{where} that is {room} elements"
        )
    if vector <= per_register:
        return Limit(per_register, "register-span", "the whole vector fits one register")
    registers = target.indirect_registers(size) if is_source or not access.is_2d else 1
    last = (access.count // access.width - 1) * access.vertical + (access.width - 1) * access.stride
    latest = vector - last - 1 + step
    room, basis = 1, "nothing is known of the index"
    if latest // per_register == step // per_register:
        room, basis = per_register * registers - latest % per_register, "the vector is this small"
    parent = access.parent_width
    if is_power(parent) and parent <= registers * per_register:
        if parent - step % parent > room:
            room, basis = parent - step % parent, f"the parent width is {parent}"
    elif known.bits:
        multiple = 1 << known.bits
        beyond = (known.remainder + access.offset + step * size) % multiple
        if multiple > size or (multiple == size and not beyond):
            period = min(multiple, target.grf_bytes)
            aligned = period // size - beyond % period // size + (registers - 1) * per_register
            if aligned > room:
                more = f"{known.remainder % period} more than " * bool(known.remainder % period)
                room, basis = aligned, f"the index is {more}a multiple of {period} bytes"
    span = "two registers" if registers == 2 else "one register"
    sure = "only 1 element is" if room == 1 else f"only {room} elements are"
    reason = f"an indirect operand may span {span}, and as {basis}, {sure} sure to fit"
    return Limit(room, "indirect-span", reason)


def _has_legal_rows(access: RegionAccess) -> bool:
    vertical, width = access.vertical, access.width
    return (not vertical or is_power(vertical)) and is_power(width) and width <= _MOST_WIDTH


def _whole_rows(access: RegionAccess, start: int, room: Limit) -> Limit | None:
    row_span = (access.width - 1) * access.stride + 1
    if not _has_legal_rows(access) or start % access.width or room.lanes < row_span:
        return None
    rows = (access.count - start) // access.width
    if access.vertical:
        rows = min(rows, (room.lanes - row_span) // access.vertical + 1)
    lanes = floor_power(rows) * access.width
    return room._replace(lanes=lanes) if rows and lanes > 1 else None


def _two_half_rows(access: RegionAccess, start: int, room: Limit) -> Limit | None:
    """The end of a row and as much of the next make a region with another vertical stride."""
    rest = access.width - start % access.width
    vertical = access.vertical + (rest - access.width) * access.stride
    is_shape = rest < access.width and is_power(rest) and rest <= _MOST_WIDTH and is_power(vertical)
    if is_shape and vertical + (rest - 1) * access.stride < room.lanes:
        return Limit(2 * rest, "row", "from inside a row, only as much of the next can be added")
    return None


def _within_row(access: RegionAccess, start: int, room: Limit, is_source: bool) -> Limit:
    rest = access.width - start % access.width
    if (rest - 1) * access.stride >= room.lanes:
        return room._replace(lanes=floor_power(-(-room.lanes // access.stride)))
    if not is_power(rest):
        reason = f"{rest} lanes are left in the row, and an instruction takes a power of two"
        return Limit(floor_power(rest), "power-of-two", reason)
    if not is_source:
        return Limit(rest, "row", "a destination is a single row")
    if access.stride > _MOST_STRIDE:
        return Limit(rest, "row", f"with a stride of {access.stride}, a source is a single row")
    if not _has_legal_rows(access):
        shape = f"vertical stride {access.vertical} and width {access.width}"
        return Limit(rest, "row", f"{shape} must be powers of two, the width at most 16")
    return room._replace(lanes=rest)
