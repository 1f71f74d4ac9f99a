"""Interpret a function group on arbitrary inputs, and record its side effects."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec import Struct

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, undefined
from grfscope.vector.evaluator.compute import compute
from grfscope.vector.evaluator.values import Lanes, Value, arbitrary, lanes_refine, recast
from grfscope.vector.group import Group
from grfscope.vector.ir import Block, Function, Instruction, Local, Operand, global_name
from grfscope.vector.types import Type, integer

_LEAST_STEPS = 3000


class Storage(Struct, frozen=True):
    """The register assignment that is being checked."""

    registers: Mapping[Operand, Hashable]
    reads: Mapping[Instruction, Sequence[Local]]
    """The values that each bale reads from registers, by its head."""
    parts: Callable[[Operand], Sequence[Operand]]
    results: Mapping[Function, Local]
    globals: Mapping[Instruction, Local]


class Event(Struct, frozen=True):
    key: tuple[object, ...]
    """The input instruction, and the number of side effects that came before it."""
    instruction: Instruction
    operands: list[Value]


class _StopError(Exception):
    """The run has used up its steps, or cannot know where to go on."""


class Interpreter:
    def __init__(
        self,
        group: Group,
        seed: int,
        sizes: Mapping[Local, int],
        bindings: Mapping[Local, int],
        storage: Storage | None,
    ) -> None:
        """`sizes` gives the steps that each block counts for, so that both runs get equally far."""
        self.events: list[Event] = []
        self.loads: list[Event] = []
        """The messages that only read. Between two effects, equal ones give equal results."""
        self.failures: list[str] = []
        self.is_undefined = False
        """Whether it stopped at a branch on an undefined value."""
        self.is_cut_off = False
        """Whether it used up its steps. Code with fewer blocks gets further on them."""
        self.reached: set[Local] = set()
        """The labels of the blocks that it ran."""
        self._group, self._seed, self._sizes = group, seed, sizes
        self._bindings, self._storage = bindings, storage
        self._steps = _LEAST_STEPS + sum(sizes.values())
        self._values: dict[Operand, Value] = {}
        self._pointers: dict[Operand, str | None] = {}
        self._memory: dict[str, tuple[Type, Lanes]] = {}
        self._held: dict[Hashable, tuple[Type, Lanes]] = {}
        self._blocks = {block.label: block for each in group.functions for block in each.blocks}

    def run(self) -> None:
        head = self._group.head
        for each in head.arguments:
            bound = self._bindings.get(each)
            self._set(each, self._arbitrary(each.type, each.name) if bound is None else [[bound]])
        try:
            self._call(head)
        except _StopError:
            return

    def _arbitrary(self, type_: Type, name: object) -> Value:
        return arbitrary(type_, f"{self._seed} {name}", self._seed % 2 == 0)

    def _get(self, operand: Operand) -> Value:
        if isinstance(operand, Constant):
            if operand.lanes is not None:
                return [list(operand.lanes)]
            if operand.is_undefined:
                return [
                    [None] * (leaf.count if leaf.has_lanes else 1) for leaf in operand.type.leaves
                ]
            return self._arbitrary(operand.type, operand.text)
        return self._values.get(operand, [])

    def _call(self, function: Function) -> Value:
        block, previous = function.blocks[0], function.blocks[0].label
        while True:
            self._steps -= self._sizes.get(block.label, 0)
            if self._steps < 0:
                self.is_cut_off = True
                raise _StopError
            self.reached.add(block.label)
            *code, last = block.instructions[self._enter(block, previous) :]
            for each in code:
                if not each.is_debug:
                    self._execute(each)
            self._read(last)
            if last.op == "ret":
                if function is self._group.head:
                    self._event(last)
                return self._get(last.operands[0]) if last.operands else []
            block, previous = self._blocks[self._target(last)], block.label

    def _enter(self, block: Block, previous: Local) -> int:
        phis = block.phis
        sources = [next(v for v, label in phi.incoming() if label is previous) for phi in phis]
        for phi, source in zip(phis, sources, strict=True):
            self._verify(phi, self._storage.parts(source) if self._storage else ())
        for phi, value in zip(phis, [self._get(each) for each in sources], strict=True):
            assert phi.result is not None
            self._set(phi.result, value)
        return len(phis)

    def _target(self, branch: Instruction) -> Local:
        labels = branch.labels
        if len(branch.operands) == 1:
            return labels[0]
        value = self._get(branch.operands[0])[0][0] if branch.op in ("br", "switch") else None
        if not isinstance(value, int):
            self.is_undefined = True
            raise _StopError
        if branch.op == "br":
            return labels[not value]
        cases = zip(branch.operands[2::2], labels[1:], strict=True)
        return next((label for case, label in cases if self._get(case) == [[value]]), labels[0])

    def _execute(self, each: Instruction) -> None:
        self._read(each)
        operands = each.operands
        if callee := self._group.callee(each):
            for argument, value in zip(callee.arguments, [*map(self._get, operands)], strict=True):
                self._set(argument, value)
            value = self._call(callee)
            if self._storage:
                self._set(self._storage.results[callee], value)
        elif each.op in ("extractvalue", "insertvalue"):
            value = self._member(each)
        elif each.op in ops.PURE:
            inputs = [self._get(operand) for operand in operands]
            if not all(inputs):
                self.failures.append(f"The {each.op} in line {each.line} runs before its operands.")
                raise _StopError
            value = [compute(each, [value[0] for value in inputs])]
            if each.op in ("bitcast", "addrspacecast") and each.result:
                self._pointers[each.result] = self._global(operands[0])
        else:
            value = self._effect(each)
        if each.result is not None:
            self._values[each.result] = value
            if self._storage and each in self._storage.reads and not self._stays(each):
                self._set(each.result, value)

    def _member(self, each: Instruction) -> Value:
        whole, type_, first = self._get(each.operands[0]), each.operands[0].type, 0
        for index in each.indices:
            first += sum(len(member.leaves) for member in type_.members[:index])
            type_ = type_.members[index]
        last = first + len(type_.leaves)
        if each.op == "extractvalue":
            return whole[first:last]
        return [*whole[:first], *self._get(each.operands[1]), *whole[last:]]

    def _global(self, pointer: Operand) -> str | None:
        return global_name(pointer) or self._pointers.get(pointer)

    def _effect(self, each: Instruction) -> Value:
        is_access = (each.op in ops.LOADS or each.op in ops.STORES) and each.operands
        name = self._global(each.operands[-1]) if is_access else None
        stored = self._storage.globals.get(each) if self._storage else None
        if name and each.result:
            type_, lanes = self._memory.get(name, (each.type, []))
            if not each.type.has_lanes or not lanes or type_.size != each.type.size:
                return self._unwritten(each.type, name)
            if stored:
                self._values[stored] = [recast(lanes, type_, stored.type)]
                self._verify(each, [stored])
            return [recast(lanes, type_, each.type)]
        if (message := ops.message_of(each.op)) and message.only_reads:
            return self._load(each)
        key = self._event(each)
        if name and each.operands[0].type.has_lanes:
            self._memory[name] = each.operands[0].type, self._get(each.operands[0])[0]
            if stored and self._storage:
                self._held[self._storage.registers[stored]] = self._memory[name]
        return self._arbitrary(each.type, key)

    def _unwritten(self, type_: Type, name: str) -> Value:
        """A global starts with the same bytes, whichever type reads them."""
        if not type_.has_lanes or type_.bits % 8:
            return self._arbitrary(type_, name)
        bytes_ = integer(8).times(type_.size)
        return [recast(self._arbitrary(bytes_, name)[0], bytes_, type_)]

    def _event(self, each: Instruction) -> tuple[object, ...]:
        key = each.anchor, len(self.events)
        self.events.append(Event(key, each, [self._get(operand) for operand in each.operands]))
        return key

    def _load(self, each: Instruction) -> Value:
        values = [self._get(operand) for operand in each.operands]
        numbers = [
            value[0][0]
            for operand, value in zip(each.operands, values, strict=True)
            if value and not operand.type.is_vector
        ]
        if not all(isinstance(number, int) for number in numbers):
            return self._get(undefined(each.type))
        name = (each.op, each.type.text) if ops.is_block_load(each) else each.anchor
        key = name, len(self.events), *numbers
        self.loads.append(Event(key, each, values))
        return self._arbitrary(each.type, key)

    def _set(self, local: Local, value: Value) -> None:
        self._values[local] = value
        if storage := self._storage:
            for part, lanes in zip(storage.parts(local), value, strict=True):
                self._values[part] = [lanes]
                if part in storage.registers:
                    self._held[storage.registers[part]] = part.type, lanes

    def _stays(self, each: Instruction) -> bool:
        """Return whether a cast emits no code because its source and result share a register."""
        assert self._storage is not None and each.result is not None
        registers = self._storage.registers
        return ops.is_copy(each) and registers.get(each.result, 0) is registers.get(
            each.operands[0]
        )

    def _read(self, each: Instruction) -> None:
        storage = self._storage
        if (
            storage is None
            or each not in storage.reads
            or (each in storage.globals and each.result)
        ):
            return
        reads, merged = list(storage.reads[each]), ops.merged_operand(each)
        old = None if merged is None else each.operands[merged]
        if isinstance(old, Local) and old in reads and each.result in storage.registers:
            assert each.result is not None
            self._verify(each, [old])
            reads.remove(old)
            if storage.registers.get(old) is not storage.registers[each.result]:
                self._held[storage.registers[each.result]] = old.type, self._get(old)[0]
        self._verify(each, reads)

    def _verify(self, reader: Instruction, values: Sequence[Operand]) -> None:
        for value in values:
            assert self._storage is not None
            if value in self._storage.registers and (wanted := self._get(value)):
                type_, lanes = self._held.get(
                    self._storage.registers[value], (value.type, wanted[0])
                )
                if lanes is not wanted[0] and not lanes_refine(
                    wanted[0], recast(lanes, type_, value.type)
                ):
                    self.failures.append(
                        f"The register of {value.text} holds something else when the "
                        f"{reader.op} in line {reader.line} reads it."
                    )
