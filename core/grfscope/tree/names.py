"""Bind names to variables, and find the types that the text leaves out."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from grfscope.tree import types
from grfscope.tree.expressions import Expr, Op
from grfscope.tree.types import Type, parse_type

_ALLOC = re.compile(r"\s*alloc\s+(\w+)\[(\d{1,12})\]", re.ASCII)
_BINDING = re.compile(rf"\s*(\w+)(\[[\d:]+\])?\.({types.PATTERN}) = ", re.ASCII)
_BUFFER = re.compile(rf"\b(\w+)(?:\[|\.{types.PATTERN}\()", re.ASCII)
_COPY = re.compile(rf"\.({types.PATTERN})(?:\(\d+\))? = ([A-Za-z_]\w*)[ \t]*$", re.ASCII | re.M)
_LOCAL_IDS = ("local_id0", "local_id1", "local_id2")


class Names:
    def __init__(self, lines: Sequence[tuple[int, str]]) -> None:
        self.free: dict[str, Expr] = {}
        """The variables that nothing declares."""
        self._lines = lines
        self._bound: dict[str, list[Expr]] = defaultdict(list)
        self._blocks: list[list[str]] = [[]]
        self._declared: Counter[str] = Counter()
        self._alloc_types = _assigned_allocs(lines)
        self._allocs: set[Expr] = set()
        self._hints: dict[str, Type] | None = None

    def find(self, name: str) -> Expr:
        if bound := self._bound.get(name):
            return bound[-1]
        if name not in self.free:
            self.free[name] = Expr(Op.VARIABLE, name, self._assumed_type(name))
        return self.free[name]

    def declare(self, name: str, type: Type) -> Expr:
        self._declared[name] += 1
        variable = Expr(Op.VARIABLE, name, type, number=self._declared[name])
        self._bound[name].append(variable)
        self._blocks[-1].append(name)
        return variable

    def allocate(self, name: str, line: int) -> Expr:
        variable = self.declare(name, self._alloc_types.get(line, types.POINTER))
        self._allocs.add(variable)
        return variable

    def is_assignment(self, name: str, type: Type) -> bool:
        """A let and an assignment are printed alike."""
        bound = self._bound.get(name)
        known = bound[-1] if bound else self.free.get(name)
        return (
            known is not None and known.type == type and (type.is_mutable or known in self._allocs)
        )

    def enter(self) -> None:
        self._blocks.append([])

    def leave(self) -> None:
        for name in self._blocks.pop():
            self._bound[name].pop()

    def _assumed_type(self, name: str) -> Type:
        if self._hints is None:
            text = "\n".join(line for _, line in self._lines)
            self._hints = dict.fromkeys(_BUFFER.findall(text), types.POINTER)
            self._hints |= {name: parse_type(type) for type, name in _COPY.findall(text)}
            for _, line in self._lines:
                if (match := _BINDING.match(line)) and ".mut" in match[3] and not match[2]:
                    self._hints[match[1]] = parse_type(match[3])
        return self._hints.get(name, types.U16 if name in _LOCAL_IDS else types.S32)


def _assigned_allocs(lines: Sequence[tuple[int, str]]) -> dict[int, Type]:
    """An alloc shows no type. If it makes a variable, the first assignment to that tells."""
    untyped: dict[str, tuple[int, int]] = {}
    found = {}
    for number, line in lines:
        if alloc := _ALLOC.match(line):
            untyped[alloc[1]] = number, int(alloc[2])
        elif (binding := _BINDING.match(line)) and binding[1] in untyped:
            (where, size), type = untyped.pop(binding[1]), parse_type(binding[3])
            if binding[2]:
                found[where] = type.with_lanes(min(max(size * 8 // type.bits, 1), types.MOST_LANES))
            elif type.is_mutable or type.size == size:
                found[where] = type
    return found
