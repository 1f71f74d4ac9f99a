"""The order that a block's instructions must keep, as the finalizer's scheduler sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.gen.visa.messages import FENCE, GATEWAY, LOCAL
from grfscope.gen.visa.traits import is_optimization_barrier

_ACCUMULATOR = "acc"
_MOST_IMPLIED_EDGES = 16


class DependenceKind(Enum):
    FLOW = auto()  # The later instruction reads or overwrites the earlier one's result.
    ANTI = auto()  # It overwrites what the earlier one reads, in a register or in memory.
    MEMORY = auto()  # It reads what the earlier one stores.
    ORDER = auto()


_Access = tuple[Variable | str, int]
"""A variable or the name of an architecture register, and the bytes touched."""
_Accesses = dict[tuple[int, int], list[int]]
"""Nodes by the bytes that they touch, and by those among them that no write has covered yet."""


class Dependences:
    """Nodes are positions in the block. The order of a node's predecessors breaks ties."""

    def __init__(self, code: Sequence[Instruction]) -> None:
        self.code = code
        self.succs: list[dict[int, DependenceKind]] = [{} for _ in code]
        self.preds: list[dict[int, DependenceKind]] = [{} for _ in code]
        # What the instructions below the current one access, up to the next barrier.
        self._reads: dict[Variable | str, _Accesses] = defaultdict(dict)
        self._writes: dict[Variable | str, _Accesses] = defaultdict(dict)
        self._loads: dict[str, list[int]] = defaultdict(list)
        self._stores: dict[str, int] = {}
        self._atomic: int | None = None
        barrier = len(code)
        for at in reversed(range(len(code))):
            if _is_barrier(code[at]):
                self._add_barrier(at, barrier)
                barrier = at
            self._add_message(at)
            self._add_operands(at)
            if not self.succs[at] and at < barrier < len(code):
                self._connect(at, barrier, DependenceKind.ORDER)
        self._prune()

    def _connect(self, first: int, second: int, edge: DependenceKind) -> None:
        if second not in self.succs[first]:
            self.succs[first][second] = self.preds[second][first] = edge

    def _add_barrier(self, at: int, following: int) -> None:
        for later in range(at + 1, min(following + 1, len(self.code))):
            if not self.preds[later]:
                self._connect(at, later, DependenceKind.ORDER)
        for accesses in (self._reads, self._writes, self._loads, self._stores):
            accesses.clear()
        self._atomic = None

    def _add_message(self, at: int) -> None:
        """Stores keep their place among the accesses to one memory, and atomics among all."""
        instruction = self.code[at]
        if instruction.message is None:
            return
        description = instruction.message.description
        memory = description if instruction.is_sampler else LOCAL * description.startswith(LOCAL)
        if self._atomic is not None:
            self._connect(at, self._atomic, DependenceKind.ORDER)
        if "atomic" in description or description == "raw":
            loads = (load for each in self._loads.values() for load in each)
            for later in (*loads, *self._stores.values()):
                self._connect(at, later, DependenceKind.ORDER)
            self._loads.clear()
            self._stores.clear()
            self._atomic = at
        elif is_store(instruction):
            for later in self._loads.pop(memory, ()):
                self._connect(at, later, DependenceKind.MEMORY)
            if memory in self._stores:
                self._connect(at, self._stores[memory], DependenceKind.ANTI)
            self._stores[memory] = at
        else:
            if memory in self._stores:
                self._connect(at, self._stores[memory], DependenceKind.ANTI)
            self._loads[memory].append(at)

    def _add_operands(self, at: int) -> None:
        instruction = self.code[at]
        written = _accesses(instruction.dst, instruction.condition)
        read = _accesses(*instruction.srcs, instruction.predicate)
        if "AccWrEn" in instruction.options:
            written.append((_ACCUMULATOR, -1))
        elif instruction.opcode in opcodes.IMPLICIT_ACCUMULATOR:
            read.append((_ACCUMULATOR, -1))
        for place, touched in written:
            for below in filter(None, (self._reads.get(place), self._writes.get(place))):
                for key in [key for key in below if key[0] & touched]:
                    (whole, uncovered), nodes = key, below.pop(key)
                    # The finalizer keeps an access until one write covers it all. The edges that
                    # this adds are implied by others, so the nearest few stand for the rest.
                    for later in nodes if uncovered & touched else nodes[-_MOST_IMPLIED_EDGES:]:
                        self._connect(at, later, DependenceKind.FLOW)
                    if whole & ~touched:
                        kept = below.setdefault((whole, uncovered & ~touched), nodes)
                        if kept is not nodes:
                            kept.extend(nodes)
        for place, touched in read:
            for (whole, uncovered), nodes in self._writes[place].items():
                if whole & touched:
                    for later in nodes if uncovered & touched else nodes[-_MOST_IMPLIED_EDGES:]:
                        self._connect(at, later, DependenceKind.ANTI)
        for accesses, below_all in ((written, self._writes), (read, self._reads)):
            for place, touched in accesses:
                below_all[place].setdefault((touched, touched), []).append(at)

    def _prune(self) -> None:
        """Drop each edge that a path of two edges implies."""
        dropped: dict[int, list[int]] = defaultdict(list)
        for at in reversed(range(len(self.code))):
            succs = self.succs[at]
            for far in {far for near in succs for far in succs.keys() & self.succs[near].keys()}:
                del succs[far]
                dropped[far].append(at)
        for at, gone in dropped.items():
            # The last predecessor takes the place of each one that is dropped.
            preds = self.preds[at]
            order, place = list(preds), {pred: index for index, pred in enumerate(preds)}
            for pred in gone:
                last = order.pop()
                if last != pred:
                    order[place[pred]], place[last] = last, place[pred]
            self.preds[at] = {pred: preds[pred] for pred in order}


def is_store(instruction: Instruction) -> bool:
    message = instruction.message
    return message is not None and (
        "write" in message.description or "store" in message.description
    )


def _accesses(*operands: Operand | None) -> list[_Access]:
    found: list[_Access] = []
    for operand in filter(None, operands):
        if variable := operand.direct:
            found.append((variable, operand.touched << operand.start))
        elif operand.is_accumulator:
            found.append((_ACCUMULATOR, -1))
    return found


def _is_barrier(instruction: Instruction) -> bool:
    opcode, message = instruction.opcode, instruction.message
    if message is not None:
        return message.description in (FENCE, GATEWAY) or instruction.ends_thread
    return (
        opcode == opcodes.LABEL
        or opcode in opcodes.WITHOUT_DESTINATION
        or opcode in opcodes.DPAS
        or is_optimization_barrier(instruction)
        or Form.INDIRECT in [operand.form for operand in instruction.operands()]
    )
