"""Constants. Every lane is a bit pattern, whatever its type."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from grfscope.vector.types import I1, Type, TypeKind

Lane = int | None
"""None is undefined."""


@dataclass(frozen=True, slots=True)
class Constant:
    type: Type
    text: str
    lanes: tuple[Lane, ...] | None = field(default=None, compare=False)
    """None for a global, an aggregate or a constant expression."""

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def is_undefined(self) -> bool:
        return self.text in ("undef", "poison")

    @property
    def splat(self) -> int | None:
        """The value that all defined lanes share, if there is one."""
        values = set(self.lanes or ()) - {None}
        return values.pop() if len(values) == 1 else None

    @property
    def is_all_ones(self) -> bool:
        return self.lanes is not None and set(self.lanes) == {(1 << self.type.bits) - 1}

    @property
    def numbers(self) -> list[int] | None:
        """The lanes as signed integers, if all are defined."""
        known = [signed(lane, self.type.bits) for lane in self.lanes or () if lane is not None]
        return (
            known if len(known) == self.type.count and self.type.kind is TypeKind.INTEGER else None
        )


def signed(lane: int, bits: int) -> int:
    return lane - (1 << bits) if lane >> (bits - 1) else lane


def constant(type_: Type, lanes: Iterable[Lane]) -> Constant:
    return _constant(type_, type_.bits, tuple(lanes))


@lru_cache(maxsize=4096)
def _constant(type_: Type, bits: int, lanes: tuple[Lane, ...]) -> Constant:
    mask = (1 << bits) - 1
    values = tuple(None if lane is None else lane & mask for lane in lanes)
    if not type_.is_vector:
        text = _spell(type_, values[0])
    elif set(values) in ({None}, {0}):
        text = "undef" if values[0] is None else "zeroinitializer"
    else:
        text = f"<{', '.join(f'{type_.scalar} {_spell(type_.scalar, v)}' for v in values)}>"
    return Constant(type_, text, values)


def splat(type_: Type, lane: Lane) -> Constant:
    return constant(type_, [lane] * type_.count)


def undefined(type_: Type) -> Constant:
    return Constant(type_, "undef", (None,) * type_.count if type_.has_lanes else None)


def linear(numbers: list[int]) -> tuple[int, int] | None:
    """Return the start and step of numbers that rise or fall evenly."""
    steps = {second - first for first, second in pairwise(numbers)}
    return (numbers[0], next(iter(steps), 0)) if len(steps) <= 1 else None


def reinterpreted(value: Constant, type_: Type) -> Constant | None:
    """Return the same bits as another type. An undefined part of a defined lane becomes zero."""
    if value.lanes is None or TypeKind.POINTER in (type_.kind, value.type.kind):
        return None
    unit = math.gcd(value.type.bits, type_.bits)
    units = [
        None if lane is None else lane >> shift & (1 << unit) - 1
        for lane in value.lanes
        for shift in range(0, value.type.bits, unit)
    ]
    step = type_.bits // unit
    groups = (units[at : at + step] for at in range(0, len(units), step))
    return constant(
        type_,
        (
            None if set(group) == {None} else sum((u or 0) << unit * k for k, u in enumerate(group))
            for group in groups
        ),
    )


def float_bits(type_: Type, value: float) -> int:
    """Raise OverflowError if the type cannot hold the value."""
    code = {"half": "<e", "double": "<d"}.get(type_.text, "<f")
    bits = int.from_bytes(struct.pack(code, value), "little")
    return bits >> 16 if type_.text == "bfloat" else bits


def _spell(type_: Type, lane: Lane) -> str:
    if lane is None:
        return "undef"
    if type_.kind is TypeKind.POINTER:
        return "null"
    if type_.kind is TypeKind.INTEGER:
        return str(bool(lane)).lower() if type_.bits == 1 else str(signed(lane, type_.bits))
    if type_.bits == 16:
        return f"0x{'H' if type_.text == 'half' else 'R'}{lane:04X}"
    code = "<f" if type_.bits == 32 else "<d"
    (value,) = struct.unpack(code, lane.to_bytes(type_.element_bytes, "little"))
    if math.isfinite(value) and float(f"{value:e}") == value:
        return f"{value:e}"
    return f"0x{int.from_bytes(struct.pack('<d', value), 'little'):016X}"


TRUE = constant(I1, [1])
