"""The symbol table of one function."""

from __future__ import annotations

import re
from collections.abc import Iterator

from grfscope.vector.ir import Local
from grfscope.vector.llvm.syntax import TextError
from grfscope.vector.types import Type, TypeKind

_PLAIN_NAME = re.compile(r'%"([-a-zA-Z$._][-\w$.]*)"', re.ASCII)


class Scope:
    """A value may be used before it is defined."""

    def __init__(self, ids: Iterator[int]) -> None:
        self.ids = ids
        self._locals: dict[str, Local] = {}
        self.awaited: dict[str, int] = {}
        """The line of the first use of each name that has no definition yet."""
        self.guessed: dict[Local, Type] = {}
        """The pointers whose exact type only their first use will tell."""
        self.line = 0
        self._next_number = 0

    def use(self, name: str, type_: Type) -> Local:
        name = _PLAIN_NAME.sub(r"%\1", name) if '"' in name else name
        local = self._locals.get(name)
        if local is None:
            local = self._locals[name] = Local(next(self.ids), name, type_)
            self.awaited[name] = self.line
        elif local.type is self.guessed.get(local) and type_.kind is TypeKind.POINTER:
            local.type = type_
        elif local.type != type_:
            raise TextError(f"{name} is {local.type} in one place and {type_} in another")
        return local

    def define(self, name: str | None, type_: Type) -> Local:
        name = name or f"%{self._next_number}"
        if name[1:].isdecimal() and len(name) < 12:
            self._next_number = int(name[1:]) + 1
        local = self.use(name, type_)
        if self.awaited.pop(local.name, None) is None:
            raise TextError(f"{name} is defined twice")
        return local

    def expected_type(self, name: str | None) -> Type | None:
        return self._locals[name].type if name in self._locals else None
