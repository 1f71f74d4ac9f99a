"""The size and alignment of an LLVM type in memory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from msgspec import Struct

from grfscope.support.patterns import regex

_TOKEN = regex(r'addrspace\(\d+\)|%"[^"]*"|[%\w.$-]+|<\{|\}>|\S')
_SCALAR_BYTES = {"half": 2, "bfloat": 2, "float": 4, "double": 8, "ptr": 8}
_INTEGER = regex(r"i(\d{1,4})")


class Shape(Struct, frozen=True):
    size: int
    align: int


_POINTER = Shape(8, 8)


def rounded_up(size: int, align: int) -> int:
    return -(-size // align) * align


class Layout:
    def __init__(self, definitions: Mapping[str, str]) -> None:
        """`definitions` has the text of each named type."""
        self._definitions = definitions
        self._named: dict[str, Shape] = {}

    def shape(self, text: str) -> Shape | None:
        """Return the shape of the type that the text starts with, or None if it is malformed."""
        try:
            return self._type([*reversed(_TOKEN.findall(text))])
        except (LookupError, ValueError, RecursionError):
            return None

    def _type(self, tokens: list[str]) -> Shape:
        """Take one type from the end of the list, which holds the tokens in reverse."""
        shape = self._without_stars(tokens)
        while tokens and (tokens[-1] == "*" or tokens[-1].startswith("addrspace(")):
            tokens.pop()
            shape = _POINTER
        return shape

    def _without_stars(self, tokens: list[str]) -> Shape:
        token = tokens.pop()
        if token in ("[", "<"):
            length, _ = int(tokens.pop()), tokens.pop()
            element = self._type(tokens)
            tokens.pop()
            if token == "[":
                return Shape(length * element.size, element.align)
            size = element.size << (length - 1).bit_length()
            return Shape(size, max(size, 1))
        if token in ("{", "<{"):
            size, align = 0, 1
            for member in self._members(tokens):
                own = member.align if token == "{" else 1
                size, align = rounded_up(size, own) + member.size, max(align, own)
            return Shape(rounded_up(size, align), align)
        if token.startswith("%"):
            if token not in self._named:
                self._named[token] = Shape(0, 1)  # A struct can hold a pointer to itself.
                self._named[token] = self.shape(self._definitions[token]) or Shape(0, 1)
            return self._named[token]
        bits = _INTEGER.fullmatch(token)
        size = max(int(bits[1]) // 8, 1) if bits else _SCALAR_BYTES[token]
        return Shape(size, size)

    def _members(self, tokens: list[str]) -> Iterator[Shape]:
        while tokens[-1] not in ("}", "}>"):
            yield self._type(tokens)
            if tokens[-1] == ",":
                tokens.pop()
        tokens.pop()
