"""A function group: a kernel with the subroutines that share its registers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grfscope.vector.ir import Function, Instruction, Local, Module
from grfscope.vector.llvm.metadata import Entry, Metadata

_DEEPEST_CALL = 64
SAMPLER_KIND, SURFACE_KIND = 1, 2


class Group(Struct, frozen=True, eq=False, dict=True):
    entry: Entry
    functions: tuple[Function, ...]
    """The kernel first."""
    subroutine_calls: frozenset[int]
    """The ids of the calls that stay in the group. Any other call goes through the stack."""
    needs_return_address: bool = False
    """Whether it is a callable kernel, or calls one. Those pass the address in `RetIP`."""

    @property
    def head(self) -> Function:
        return self.functions[0]

    @cached_property
    def _by_name(self) -> dict[str, Function]:
        return {function.name: function for function in self.functions}

    def callee(self, instruction: Instruction) -> Function | None:
        return self._by_name[instruction.head] if instruction.id in self.subroutine_calls else None

    def mapped(self, change: Callable[[Function], Function]) -> Group:
        return replace(self, functions=tuple(map(change, self.functions)))

    def instructions(self) -> Iterator[Instruction]:
        for function in self.functions:
            yield from function.instructions()

    def kind_of(self, argument: Local) -> int:
        """Return the category in the kernel's metadata: 0 for a general argument."""
        kinds = dict(zip(self.head.arguments, self.entry.kinds, strict=False))
        return kinds.get(argument, 0) & 7


def group_of(entry: Entry, module: Module, metadata: Metadata) -> Group:
    found: dict[Function, None] = {}
    calls = set()
    joined = {entry.function} if metadata.is_callable(entry.function) else set()

    def visit(function: Function, callers: tuple[Function, ...]) -> None:
        found[function] = None
        for each in function.instructions():
            callee = module.functions.get(each.head) if each.op == "call" else None
            if callee is not None and metadata.is_callable(callee):
                joined.add(callee)
                continue
            if callee is None or callee in callers or len(callers) > _DEEPEST_CALL:
                continue
            fits = module.declared[callee.name] == (each.type, *(o.type for o in each.operands))
            if fits and "StackCall" not in metadata.attributes(callee.header):
                calls.add(each.id)
                if callee not in found:
                    visit(callee, (*callers, callee))

    visit(entry.function, (entry.function,))
    return Group(entry, tuple(found), frozenset(calls), bool(joined))
