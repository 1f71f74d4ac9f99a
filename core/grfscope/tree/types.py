"""Types, and the type that each operator gives."""

from __future__ import annotations

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from grfscope.support.patterns import regex

_FLOAT_BITS = {
    "f4_e2m1": 4, "f4_e3m0": 4, "bf8": 8, "hf8": 8, "f16": 16, "bf16": 16, "f32": 32, "tf32": 32,
    "f64": 64,
}  # fmt: skip
_INTEGER_BITS = {f"{sign}{bits}": bits for sign in "us" for bits in (4, 8, 16, 32, 64)}
_RAW_BITS = {"bool": 1, "byte": 8, "dword": 32, "qword": 64, "oword": 128, "hword": 256}
_BITS = _FLOAT_BITS | _INTEGER_BITS | _RAW_BITS
MOST_LANES = 65536

PATTERN = rf"(?:{'|'.join(_BITS)})(?:x\d{{1,5}})?\b(?:\*(?=[.( ])|\.(?:ptr|simd|mut|slm)\b)*"
_PARTS = regex(r"(\w+?)(?:x(\d+))?([.*].*)?")

COMPARISONS = frozenset({"<", "<=", ">", ">=", "==", "!="})
BITWISE = frozenset({"&&", "||", "^"})


class Type(Struct, frozen=True):
    base: str
    lanes: int = 1
    marks: str = ""
    """As printed: `.ptr` (`*` up to oneDNN 3.9), `.simd`, `.mut`, `.slm`."""

    def __str__(self) -> str:
        return f"{self.base}{f'x{self.lanes}' if self.lanes > 1 else ''}{self.marks}"

    @property
    def bits(self) -> int:
        """Of one lane."""
        return 64 if self.is_pointer else _BITS[self.base]

    @property
    def size(self) -> int:
        return -(-self.bits * self.lanes // 8)

    @property
    def is_pointer(self) -> bool:
        return ".ptr" in self.marks or "*" in self.marks

    @property
    def is_mutable(self) -> bool:
        return ".mut" in self.marks

    @property
    def is_simd(self) -> bool:
        return ".simd" in self.marks

    @property
    def is_bool(self) -> bool:
        return self.base == "bool"

    @property
    def is_float(self) -> bool:
        return self.base in _FLOAT_BITS and not self.is_pointer

    @property
    def is_integer(self) -> bool:
        return self.base in _INTEGER_BITS

    @property
    def is_signed(self) -> bool:
        return self.base[0] == "s" and not self.is_pointer

    def with_lanes(self, lanes: int) -> Type:
        return Type(self.base, lanes, self.marks)


BOOL, U16, S32, U32, S64, F32 = map(Type, ("bool", "u16", "s32", "u32", "s64", "f32"))
POINTER = Type("byte", 1, ".ptr")


@cache
def parse_type(text: str) -> Type:
    """Read text that matches PATTERN."""
    parts = _PARTS.fullmatch(text)
    assert parts
    return Type(parts[1], min(max(int(parts[2] or 1), 1), MOST_LANES), parts[3] or "")


def packed(lanes: int, fewest_bits: int) -> Type:
    """Return the unsigned integer that holds a boolean's lanes."""
    bits = max(lanes, fewest_bits)
    return Type(f"u{next((each for each in (8, 16, 32) if each >= bits), 64)}")


def negated(operand: Type) -> Type:
    return replace(operand, base="s32") if operand.is_integer and operand.size < 4 else operand


@cache
def common(a: Type, b: Type) -> Type:
    if a.is_float or b.is_float:
        base = a.base if not b.is_float or (a.is_float and a.size > b.size) else b.base
    elif a.is_bool and b.is_bool:
        base = a.base
    else:
        # oneDNN widens by the size of the whole vector, so u16x2 and longer stay as they are.
        wide = [each if each.is_integer and each.size >= 4 else S32 for each in (a, b)]
        base = max(wide, key=lambda each: (each.bits, not each.is_signed)).base
    return _joined(base, a, b)


@cache
def of_binary(symbol: str, a: Type, b: Type, a_is_constant: bool, b_is_constant: bool) -> Type:
    if symbol in COMPARISONS:
        return _joined("bool", a, b)
    if symbol in ("<<", ">>"):
        return _joined(a.base, a, b)
    if symbol in BITWISE:
        return b if a_is_constant or (not b_is_constant and a.size < b.size) else a
    if symbol in ("/", "%") and a.is_integer and b.is_integer:
        return _joined("s32" if a.is_signed else "u32", a, b)
    return common(a, b)


def of_ternary(name: str, a: Type, b: Type, c: Type) -> Type:
    if name in ("idiv", "imod"):
        return S32 if a.is_signed else U32
    return common(a, common(b, c))


def _joined(base: str, a: Type, b: Type) -> Type:
    return Type(base, max(a.lanes, b.lanes), ".simd" if a.is_simd or b.is_simd else "")
