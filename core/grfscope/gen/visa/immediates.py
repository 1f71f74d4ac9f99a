"""Integer immediates, with the types that the finalizer gives them."""

from __future__ import annotations

from grfscope.gen.builder import immediate
from grfscope.gen.ir import Form, Operand
from grfscope.target.types import TYPE_SIZES

SIGNED = frozenset({"b", "w", "d", "q"})
UNSIGNED = frozenset({"ub", "uw", "ud", "uq"})
INTEGERS = SIGNED | UNSIGNED
DWORDS = ("d", "ud")
PACKED = ("v", "uv", "vf")


def bits_of(operand: Operand) -> int | None:
    """Return the bits of an immediate that is written as a whole number."""
    if operand.form is not Form.IMMEDIATE:
        return None
    try:
        return int(operand.text.partition(":")[0], 0)
    except ValueError:
        return None


def integer_of(operand: Operand) -> int | None:
    """Return the value of an integer immediate, with its sign."""
    bits = bits_of(operand) if operand.type in INTEGERS else None
    return None if bits is None else wrapped(bits, operand.type)


def wrapped(value: int, type_: str) -> int:
    """Return what is left of a value in an integer type."""
    modulus = 1 << 8 * TYPE_SIZES[type_]
    lowest = -modulus // 2 if type_ in SIGNED else 0
    return (value - lowest) % modulus + lowest


def typed(value: int, type_: str) -> Operand:
    return immediate(value % (1 << 8 * TYPE_SIZES[type_]), type_)


def narrowest(value: int, type_: str) -> Operand:
    """Return the immediate in the smallest type of its sign that holds it, a word at least."""
    types = ("w", "d", "q") if type_ in SIGNED else ("uw", "ud", "uq")
    value = wrapped(value, type_)
    return typed(value, next(each for each in types if wrapped(value, each) == value))
