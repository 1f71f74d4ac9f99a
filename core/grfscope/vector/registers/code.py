"""The allocator's view of a group: the values that need a register, and their readers."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.constants import undefined
from grfscope.vector.editor import Context
from grfscope.vector.group import SAMPLER_KIND, SURFACE_KIND, Group
from grfscope.vector.ir import Function, Instruction, Local, Operand, is_undefined, plain
from grfscope.vector.llvm.metadata import PRIVATE_BASE, Metadata
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.passes.cleanup import accessed_global
from grfscope.vector.passes.operands import state_operands
from grfscope.vector.passes.unbaling import cut_separated
from grfscope.vector.types import I64, LABEL, Type
from grfscope.views.decisions import Verdict

PREDEFINED = (ops.READ_PREDEFINED, ops.WRITE_PREDEFINED, ops.PREDEFINED_SURFACE)


class Category(StrEnum):
    GENERAL = "general"
    PREDICATE = "predicate"
    ADDRESS = "address"
    SURFACE = "surface"
    SAMPLER = "sampler"


class Code:
    def __init__(self, group: Group, context: Context, metadata: Metadata) -> None:
        self.group, self._context = group, context
        self.balings = {each: Baling(each, context.target, True) for each in group.functions}
        self.baling_of: dict[Instruction, Baling] = {}
        self.bales: dict[Instruction, Bale] = {}
        """The bales by their heads, in program order."""
        self.definitions: dict[Local, Instruction] = {}
        self.uses: dict[Local, list[tuple[Instruction, int]]] = {}
        self.globals: dict[str, Local] = {}
        """The volatile globals, which live in registers."""
        self.accesses: dict[Instruction, Local] = {}
        """The volatile global that each load or store accesses."""
        self.results = {f: self._value(f"{f.title}.result", f.result) for f in group.functions[1:]}
        """Where each subroutine leaves its result."""
        self.inputs = list(group.head.arguments)
        self._parts: dict[Operand, tuple[Operand, ...]] = {}
        entry = group.entry
        if entry.is_kernel and context.module.is_from_front_end and PRIVATE_BASE not in entry.kinds:
            self.inputs.append(self._value("impl.arg.private.base", I64))
        for function, baling in self.balings.items():
            self._take(function, baling, metadata)
        self._unplaced = self._execution_masks() | self._unset_members()

    def _value(
        self, name: str, type_: Type, parent: Local | None = None, sigil: str = "%"
    ) -> Local:
        return Local(next(self._context.ids), sigil + name, type_, parent)

    def _take(self, function: Function, baling: Baling, metadata: Metadata) -> None:
        for part, (_, taker, vector) in dict(cut_separated(function, baling)).items():
            text = (
                f"{part.result} gets a register of its own, so that {taker.result} can overwrite "
                f"{vector} without copying it."
            )
            self._context.decide(NAME, "unbaled", Verdict.ALLOCATED, text, part.result, part)
        self.baling_of |= dict.fromkeys(function.instructions(), baling)
        self.uses |= baling.index.uses
        for each in function.instructions():
            if baling.is_head(each):
                self.bales[each] = baling.bale(each)
            if each.result is not None:
                self.definitions |= dict.fromkeys([each.result, *self.locals(each.result)], each)
            name = accessed_global(each, baling.index.definitions)
            if name is not None and metadata.is_volatile(name):
                type_ = self._context.module.globals[name][0]
                moved = (each.result or each.operands[0]).type
                if type_.has_lanes and moved.has_lanes and moved.size == type_.size:
                    if name not in self.globals:
                        self.globals[name] = self._value(name[1:], type_, sigil="@")
                    self.accesses[each] = self.globals[name]

    def parts(self, value: Operand) -> tuple[Operand, ...]:
        """Return the members of a structure, which take a register each, or else the value."""
        if not value.type.members:
            return (value,) * len(value.type.leaves)
        if value not in self._parts:
            self._parts[value] = tuple(
                self._value(f"{plain(value.name)}.{at}", leaf, value.origin)
                if isinstance(value, Local)
                else undefined(leaf)
                for at, leaf in enumerate(value.type.leaves)
            )
        return self._parts[value]

    def locals(self, value: Operand | None) -> list[Local]:
        return [each for each in self.parts(value) if isinstance(each, Local)] if value else []

    def copies(self, each: Instruction) -> list[tuple[Local, Operand]]:
        """Return the destinations and sources of an instruction that changes no bit."""
        if each in self.accesses:
            stored = self.accesses[each]
            return [(each.result, stored) if each.result else (stored, each.operands[0])]
        if ops.is_copy(each):
            sources = list(each.operands)
        elif each.op in ("extractvalue", "insertvalue"):
            type_, first = each.operands[0].type, 0
            for at in each.indices:
                first += sum(len(member.leaves) for member in type_.members[:at])
                type_ = type_.members[at]
            sources = list(self.parts(each.operands[0]))
            place = slice(first, first + len(type_.leaves))
            if each.op == "extractvalue":
                sources = sources[place]
            else:
                sources[place] = self.parts(each.operands[1])
        else:
            return []
        return list(zip(self.locals(each.result), sources, strict=True))

    def pairs(self, target: Local, source: Operand) -> list[tuple[Local, Operand]]:
        return list(zip(self.locals(target), self.parts(source), strict=True))

    def reads(self, head: Instruction) -> list[Local]:
        """Return the values that a bale takes from registers."""
        if copies := self.copies(head):
            return [source for _, source in copies if isinstance(source, Local)]
        operands = (user.operands[at] for user, at in self.bales[head].inputs())
        return [part for each in operands if each.type is not LABEL for part in self.locals(each)]

    def values(self) -> Iterator[tuple[Local, Function]]:
        """Yield the values that need a register, in the order in which registers are numbered."""
        for each in self.globals.values():
            yield each, self.group.head
        for function in self.group.functions:
            is_head = function is self.group.head
            defined = [*self.inputs] if is_head else [*function.arguments, self.results[function]]
            defined += [
                each.result
                for each in function.instructions()
                if each.result and each in self.bales and each.op not in PREDEFINED
            ]
            for value in defined:
                yield from (
                    (part, function) for part in self.locals(value) if part not in self._unplaced
                )

    def category(self, value: Local) -> Category:
        definition = self.definitions.get(value)
        if value.type.is_predicate:
            return Category.PREDICATE
        if definition is None and value in self.inputs:
            kinds = {SAMPLER_KIND: Category.SAMPLER, SURFACE_KIND: Category.SURFACE}
            return kinds.get(self.group.kind_of(value), Category.GENERAL)
        if definition and definition.op in (ops.TO_ADDRESS, ops.ADD_ADDRESS):
            return Category.ADDRESS
        if definition is None or definition.op in (ops.CONVERT, ops.CONSTANT):
            wanted = {state_operands(user).get(at) for user, at in self.uses.get(value, ())}
            if len(wanted) == 1 and (name := wanted.pop()):
                return Category(name)
        return Category.GENERAL

    def _unset_members(self) -> set[Local]:
        """A structure that is still being built has no register for the members that it lacks."""
        unset: set[Local] = set()
        for each in self.bales:
            pairs = self.copies(each) if each.op == "insertvalue" else []
            unset.update(new for new, old in pairs if is_undefined(old) or old in unset)
        return unset

    def _execution_masks(self) -> set[Local]:
        """The hardware keeps the masks of divergent control flow, so they need no register."""
        branches = (each for each in self.bales if each.op in (ops.GOTO, ops.JOIN))
        masks = {part for each in branches for part in self.locals(each.result)[:-1]}
        is_growing = bool(masks)
        while is_growing:
            size = len(masks)
            for each in self.bales:
                masks.update(target for target, source in self.copies(each) if source in masks)
                passes_on = each.op in ("phi", "shufflevector", ops.READ_PREDICATE)
                if each.result and passes_on and not masks.isdisjoint(each.operands):
                    masks.add(each.result)
            is_growing = len(masks) > size
        return masks
