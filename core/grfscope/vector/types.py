"""LLVM types. Two are equal if they are spelled alike."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

_POINTER_SUFFIX = re.compile(r"(?: addrspace\(\d+\))?\*$")
_CODE_SPACE = "ptr addrspace(9)"


class TypeKind(Enum):
    INTEGER = auto()
    FLOAT = auto()
    POINTER = auto()
    AGGREGATE = auto()
    OTHER = auto()  # void, labels, metadata and functions


@dataclass(frozen=True, slots=True, eq=False)
class Type:
    text: str
    kind: TypeKind
    """A vector has the kind of its elements."""
    bits: int = 0
    """The width of a scalar, or of one element of a vector."""
    count: int = 1
    element: Type | None = None
    """The element type of a vector."""
    members: tuple[Type, ...] = ()
    """The member types of a structure."""

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Type) and self.text == other.text)

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def scalar(self) -> Type:
        return self.element or self

    @property
    def is_vector(self) -> bool:
        return self.element is not None

    @property
    def is_predicate(self) -> bool:
        return self.bits == 1 and self.kind is TypeKind.INTEGER

    @property
    def is_function_pointer(self) -> bool:
        pointee, is_typed = _POINTER_SUFFIX.subn("", self.scalar.text)
        return pointee.endswith(")") if is_typed else pointee == _CODE_SPACE

    @property
    def has_lanes(self) -> bool:
        return self.kind not in (TypeKind.AGGREGATE, TypeKind.OTHER)

    @property
    def element_bytes(self) -> int:
        return self.bits // 8

    @property
    def size(self) -> int:
        """Whole bytes, as the compiler counts them: a single i1 has none."""
        return self.bits * self.count // 8 + sum(member.size for member in self.members)

    @property
    def leaves(self) -> tuple[Type, ...]:
        """The members of a structure at any depth, each of which takes a register."""
        if self.members:
            return tuple(leaf for member in self.members for leaf in member.leaves)
        return () if self.kind is TypeKind.OTHER else (self,)

    @property
    def suffix(self) -> str:
        """The type as it is spelled in the name of an intrinsic."""
        if self.element is not None:
            return f"v{self.count}{self.element.suffix}"
        letter = {TypeKind.FLOAT: "f", TypeKind.POINTER: "p"}.get(self.kind, "i")
        return "bf16" if self.text == "bfloat" else f"{letter}{self.bits}"

    def times(self, count: int) -> Type:
        """Return the vector of so many of these elements."""
        scalar = self.scalar
        return _vector(scalar, scalar.bits, count)


@cache
def _vector(scalar: Type, bits: int, count: int) -> Type:
    """`bits` is part of the key because one pointer type differs between data layouts."""
    return Type(f"<{count} x {scalar}>", scalar.kind, bits, count, scalar)


@cache
def integer(bits: int) -> Type:
    return Type(f"i{bits}", TypeKind.INTEGER, bits)


I1, I16, I32, I64 = map(integer, (1, 16, 32, 64))
VOID, LABEL, METADATA = (Type(text, TypeKind.OTHER) for text in ("void", "label", "metadata"))
FLOATS = {
    text: Type(text, TypeKind.FLOAT, bits)
    for text, bits in (("half", 16), ("bfloat", 16), ("float", 32), ("double", 64))
}
