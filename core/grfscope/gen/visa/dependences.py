"""The order that a block's instructions must keep, as the finalizer's scheduler sees it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.gen.visa.messages import FENCE, GATEWAY, LOCAL

_ACCUMULATOR = "acc"
_STATE_REGISTERS = ("cr0", "sr0", "tm0")


class DependenceKind(Enum):
    FLOW = auto()  # The later instruction reads or overwrites the earlier one's result.
    ANTI = auto()  # It overwrites what the earlier one reads, in a register or in memory.
    MEMORY = auto()  # It reads what the earlier one stores.
    ORDER = auto()


_Access = tuple[Variable | str, int]
"""A variable or the name of an architecture register, and the bytes touched."""


class Dependences:
    """Nodes are positions in the block."""

    def __init__(self, code: Sequence[Instruction]) -> None:
        self.code = code
        self.succs: list[dict[int, DependenceKind]] = [{} for _ in code]
        self.preds: list[dict[int, DependenceKind]] = [{} for _ in code]
        # What the instructions below the current one access, up to the next barrier.
        self._reads: dict[Variable | str, dict[int, list[int]]] = defaultdict(dict)
        self._writes: dict[Variable | str, dict[int, list[int]]] = defaultdict(dict)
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
        written = list(_accesses(instruction.dst, instruction.condition))
        read = list(_accesses(*instruction.srcs, instruction.predicate))
        if "AccWrEn" in instruction.options:
            written.append((_ACCUMULATOR, -1))
        elif instruction.opcode in opcodes.IMPLICIT_ACCUMULATOR:
            read.append((_ACCUMULATOR, -1))
        for place, touched in written:
            for below in (self._reads[place], self._writes[place]):
                for bytes_ in [bytes_ for bytes_ in below if bytes_ & touched]:
                    nodes = below.pop(bytes_)
                    for later in nodes:
                        self._connect(at, later, DependenceKind.FLOW)
                    if rest := bytes_ & ~touched:
                        below.setdefault(rest, []).extend(nodes)
        for place, touched in read:
            for bytes_, nodes in self._writes[place].items():
                for later in nodes if bytes_ & touched else ():
                    self._connect(at, later, DependenceKind.ANTI)
        for accesses, below_all in ((written, self._writes), (read, self._reads)):
            for place, touched in accesses:
                below_all[place].setdefault(touched, []).append(at)

    def _prune(self) -> None:
        """Drop each edge that a path of two edges implies."""
        for at in reversed(range(len(self.code))):
            succs = self.succs[at]
            implied = [far for near in succs for far in succs.keys() & self.succs[near].keys()]
            for far in set(implied):
                del succs[far], self.preds[far][at]


def is_store(instruction: Instruction) -> bool:
    message = instruction.message
    return message is not None and (
        "write" in message.description or "store" in message.description
    )


def _accesses(*operands: Operand | None) -> Iterator[_Access]:
    for operand in operands:
        if operand is None:
            continue
        if operand.direct is not None:
            yield operand.direct, operand.touched << operand.start
        elif operand.form is Form.ARCHITECTURE and _ACCUMULATOR in operand.text:
            yield _ACCUMULATOR, -1


def _is_barrier(instruction: Instruction) -> bool:
    opcode, message = instruction.opcode, instruction.message
    if message is not None:
        return message.description in (FENCE, GATEWAY) or instruction.ends_thread
    return (
        opcode in (opcodes.LABEL, "madm")
        or opcode in opcodes.WITHOUT_DESTINATION
        or opcode in opcodes.DPAS
        or opcode not in opcodes.KNOWN
        or any(
            operand.form is Form.INDIRECT or operand.text.startswith(_STATE_REGISTERS)
            for operand in instruction.operands()
        )
    )
