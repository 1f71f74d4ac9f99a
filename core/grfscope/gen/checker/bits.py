"""One address space, counted in bits, for flags, addresses, registers and scratch memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from grfscope.gen.ir import Form, Operand, Program, Variable
from grfscope.target.regions import CONTIGUOUS, Region, parse_region, span
from grfscope.target.types import TYPE_SIZES, File

_FILE_BITS = 1 << 26
_BASES = {File.FLAG: _FILE_BITS, File.ADDRESS: 2 * _FILE_BITS, File.GRF: 3 * _FILE_BITS}
_SCRATCH = 4 * _FILE_BITS
_FLAG = File.FLAG  # Looking an enum's member up is slow.


class Lanes(Struct, frozen=True):
    """Which lane owns which bits: lane 0 those from `origin`, and each the next `pitch`."""

    origin: int
    pitch: int
    period: int
    """The number of bits after which the pattern starts again with lane 0."""

    def shifted(self, by: int) -> Lanes:
        if not by % self.period:
            return self
        return Lanes((self.origin + by) % self.period, self.pitch, self.period)


UNKNOWN_LANES = Lanes(0, 0, 1)
"""The lanes of a masked instruction whose layout is unknown, such as an indirect write."""


@lru_cache(maxsize=1024)
def lanes_at(start: int, step: int, first_lane: int, simd: int) -> Lanes:
    return Lanes(0, step, step * simd).shifted(start - start % step - first_lane * step)


def slide(mask: int, by: int) -> int:
    return mask << by if by >= 0 else mask >> -by


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def whole(variable: Variable) -> int:
    return span(variable.bits or variable.size * 8)


def base(program: Program, variable: Variable) -> int | None:
    """Return where a variable's first bit lies."""
    place = program.place(variable)
    return None if place is None else _BASES[variable.file] + place * 8


def bases(places: Mapping[Variable, int]) -> dict[Variable, int]:
    return {variable: _BASES[variable.file] + place * 8 for variable, place in places.items()}


def extent(operand: Operand) -> tuple[int, int]:
    """Return an operand's first bit in its variable, and the bits that it touches from there."""
    if operand.var is not None and operand.var.file is _FLAG:
        return operand.start, operand.touched
    return operand.start * 8, _spread(operand.touched)


def bits_of(operand: Operand) -> int:
    """Return the bits of its variable that an operand touches."""
    if operand.var is not None and operand.var.file is _FLAG:
        return operand.touched << operand.start
    return _spread(operand.touched, operand.start)


def first_bit(operand: Operand) -> int:
    return operand.start if operand.var and operand.var.file is _FLAG else operand.start * 8


def pitch(operand: Operand) -> int:
    """Return the bits from one lane's element to the next lane's."""
    return _pitch(operand.region, operand.type)


def masked_write(
    start: int, byte_set: int, region: str, type_: str, first_lane: int | None, simd: int
) -> tuple[int, int, Lanes | None]:
    """Return what a destination outside the flags touches: from its start, and of its variable.

    The lanes are those that own these bits. Under NoMask, `first_lane` is None.
    """
    step, lanes = _pitch(region, type_), None
    if step and first_lane is not None:
        lanes = lanes_at(start * 8, step, first_lane, simd)
    return _spread(byte_set), _spread(byte_set, start), lanes


def locate(bases: Mapping[Variable, int], operand: Operand) -> tuple[int, int]:
    """Return the extent of an operand of allocated code in the address space."""
    start, touched = extent(operand)
    if operand.var is None:
        return start + (_SCRATCH if operand.form is Form.SCRATCH else _BASES[File.GRF]), touched
    return bases[operand.var] + start, touched


def spell(location: int, grf_bytes: int) -> str:
    if location >= _SCRATCH:
        return f"scratch byte {(location - _SCRATCH) // 8}"
    byte = location % _FILE_BITS // 8
    if location >= _BASES[File.GRF]:
        register, byte = divmod(byte, grf_bytes)
        return f"r{register}" + (f" (byte {byte})" if byte else "")
    return (
        f"a0.{byte // 2}" if location >= _BASES[File.ADDRESS] else f"f{byte // 4}.{byte % 4 // 2}"
    )


@lru_cache(maxsize=1024)
def pair_lanes(first: str, second: str, size: int, lanes: int) -> tuple[tuple[int, int], ...]:
    """Pair two regions lane by lane. Yield bits of the first, with their offset in the second."""
    one, other = _layout(first), _layout(second)
    groups: dict[int, int] = defaultdict(int)
    for lane in range(lanes):
        at = one.element(lane) * size * 8
        groups[other.element(lane) * size * 8 - at] |= span(size * 8) << at
    return tuple((mask, distance) for distance, mask in groups.items())


@lru_cache(maxsize=1024)
def _pitch(region: str, type_: str) -> int:
    return _layout(region).element(1) * TYPE_SIZES.get(type_, 4) * 8


def _layout(region: str) -> Region:
    return parse_region(region or "1") or CONTIGUOUS


@lru_cache(maxsize=4096)
def _spread(byte_set: int, start: int = 0) -> int:
    return int(f"{byte_set:b}".replace("0", "0" * 8).replace("1", "1" * 8), 2) << start * 8
