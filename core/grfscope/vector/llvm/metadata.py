"""What metadata and attributes say: the kernels, their arguments, source lines and the target."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec import Struct

from grfscope.vector.ir import Function, Module, plain
from grfscope.vector.llvm.syntax import NAME

PRIVATE_BASE = 96
"""The kind of the implicit argument that the driver adds to every kernel."""

_KERNEL = re.compile(rf'(@{NAME})\s*,\s*!"([^"]*)"\s*,\s*(!\d+|!\{{[^}}]*\}}|null)')
_REFERENCE = re.compile(r"!\d+")
_NUMBER = re.compile(r"i32 (\d{1,9})")
_CPU = re.compile(r'"target-cpu"="([^"]+)"')
_RUN_CPU = re.compile(r"^\s*;\s*RUN:.*?-mcpu=(\w+)")
_MOST_SCOPES = 1000


class Entry(Struct, frozen=True):
    """A function at which a group of functions starts."""

    function: Function
    name: str
    kinds: tuple[int, ...] = ()
    is_kernel: bool = True


class Metadata:
    def __init__(self, module: Module) -> None:
        self._module, self._nodes = module, module.nodes
        self._places: dict[str, tuple[str, int] | None] = {}

    @cached_property
    def kernels(self) -> list[Entry]:
        found = {}
        for node in _REFERENCE.findall(self._nodes.get("!genx.kernels", "")):
            match = _KERNEL.search(self._nodes.get(node, ""))
            if match and (function := self._module.functions.get(match[1])):
                kinds = tuple(map(int, _NUMBER.findall(self._nodes.get(match[3], match[3]))))
                found[function] = Entry(function, match[2] or function.title, kinds)
        for function in self._module.functions.values():
            words = self.attributes(function.header)
            if function not in found and ('"CMGenxMain"' in words or " spir_kernel " in words):
                found[function] = Entry(function, function.title)
        return list(found.values())

    def attributes(self, text: str) -> str:
        """Return a definition with its attribute groups written out."""
        return re.sub(r"#\d+", lambda match: self._nodes.get(match[0], ""), text)

    def is_callable(self, function: Function) -> bool:
        """Return whether it is a kernel that is compiled apart, and that others may call."""
        words = self.attributes(function.header)
        return '"CMCallable"' in words or '"VCCallable"' in words

    def is_volatile(self, name: str) -> bool:
        definition = self._module.globals.get(name)
        words = self.attributes(definition[1]) if definition else ""
        return '"genx_volatile"' in words or '"VCVolatile"' in words

    def targets(self, function: Function | None) -> list[str]:
        """Return the function's own target, or else those of the file's RUN lines."""
        if function and (match := _CPU.search(self.attributes(function.header))):
            return [match[1]]
        return self._run_targets

    @cached_property
    def _run_targets(self) -> list[str]:
        matches = (_RUN_CPU.match(line) for line in self._module.lines if "-mcpu=" in line)
        return list(dict.fromkeys(match[1] for match in matches if match))

    def place(self, location: str) -> tuple[str, int] | None:
        """Return the file and line of a debug location."""
        if location not in self._places:
            line = self._field(location, "line", r"\d{1,9}")
            self._places[location] = (self.file_of(location), int(line)) if line else None
        return self._places[location]

    def inlined_at(self, location: str) -> str:
        return self._field(location, "inlinedAt")

    def file_of(self, scope: str) -> str:
        for _ in range(_MOST_SCOPES):
            if name := self._field(scope, "filename", r'"[^"]*"'):
                return plain(f"!{name}")
            if not (scope := self._field(scope, "file") or self._field(scope, "scope")):
                break
        return ""

    def _field(self, node: str, name: str, value: str = r"!\d+") -> str:
        match = re.search(rf"\b{name}:\s*({value})", self._nodes.get(node, ""))
        return match[1] if match else ""
