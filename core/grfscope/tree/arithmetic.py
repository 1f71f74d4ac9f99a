"""What the binary operators do to one lane. Each is total: x / 0 is 0."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from grfscope.tree.types import Type

_SHIFT_MASK = 63


def _divide(a: float, b: float) -> float:
    if b == 0:
        return 0
    return a // b if isinstance(a, int) and isinstance(b, int) else a / b


def _remainder(a: float, b: float) -> float:
    return a % b if b else 0


def whole(value: float) -> int:
    return int(value) if math.isfinite(value) else 0


BINARY: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
    "idiv": _divide,
    "imod": _remainder,
    "div_up": lambda a, b: -_divide(-a, b),
    "<<": lambda a, b: whole(a) << (whole(b) & _SHIFT_MASK),
    ">>": lambda a, b: whole(a) >> (whole(b) & _SHIFT_MASK),
    "&&": lambda a, b: whole(a) & whole(b),
    "||": lambda a, b: whole(a) | whole(b),
    "^": lambda a, b: whole(a) ^ whole(b),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "min": min,
    "max": max,
    "prelu": lambda a, b: a if a > 0 else a * b,
}


def converter(type: Type, *, saturate: bool = False) -> Callable[[float], float]:
    """Return what makes a number a lane of this type. Floats keep Python's precision."""
    if type.is_bool:
        return bool
    if type.is_float:
        # As NaN equals nothing, it would hide whether two results are the same.
        return lambda value: 0.0 if math.isnan(value) else float(value)
    low = -(1 << type.bits - 1) if type.is_signed else 0
    mask = (1 << type.bits) - 1
    if saturate:
        return lambda value: min(max(whole(value), low), low + mask)
    return lambda value: ((value if isinstance(value, int) else whole(value)) - low & mask) + low
