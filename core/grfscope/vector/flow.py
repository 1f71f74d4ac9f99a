"""The control flow of a function, and the definition and uses of each of its values."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from weakref import WeakKeyDictionary

from grfscope.support.control_flow import FlowGraph, predecessors, reverse_postorder
from grfscope.vector.ir import Function, Instruction, Local, Operand


class Flow:
    """The control-flow graph of a function. Blocks are identified by their index."""

    def __init__(self, function: Function) -> None:
        self.index = {block.label: at for at, block in enumerate(function.blocks)}
        self.succs = [
            tuple(dict.fromkeys(self.index[label] for label in block.instructions[-1].labels))
            for block in function.blocks
        ]
        self.preds = predecessors(self.succs)
        self.order, self.structure = _analysed(tuple(self.succs))
        """The reachable blocks in reverse postorder, and their dominators and loops."""


@lru_cache(maxsize=8)
def _analysed(edges: tuple[tuple[int, ...], ...]) -> tuple[list[int], FlowGraph]:
    """Unreachable blocks lose their edges. The result is cached, as few passes change an edge."""
    order = reverse_postorder(edges)
    reached = set(order)
    return order, FlowGraph([succs if at in reached else () for at, succs in enumerate(edges)])


class Index:
    """Def-use information. A mention in debug information does not count as a use."""

    def __init__(self, function: Function) -> None:
        self.definitions: dict[Operand, Instruction] = {}
        self.uses: dict[Local, list[tuple[Instruction, int]]] = defaultdict(list)
        self.block_of: dict[Instruction, int] = {}
        self.position: dict[Instruction, int] = {}
        for at, block in enumerate(function.blocks):
            for instruction in block.instructions:
                self.block_of[instruction] = at
                self.position[instruction] = len(self.position)
                if instruction.result is not None:
                    self.definitions[instruction.result] = instruction
                if not instruction.is_debug:
                    for index, operand in enumerate(instruction.operands):
                        if isinstance(operand, Local):
                            self.uses[operand].append((instruction, index))

    def users(self, instruction: Instruction) -> list[tuple[Instruction, int]]:
        return self.uses.get(instruction.result, []) if instruction.result else []

    def made_by(self, operand: Operand, *ops: str) -> Instruction | None:
        definition = self.definitions.get(operand)
        return definition if definition and definition.op in ops else None


_INDEXES: WeakKeyDictionary[Function, Index] = WeakKeyDictionary()


def index_of(function: Function) -> Index:
    if function not in _INDEXES:
        _INDEXES[function] = Index(function)
    return _INDEXES[function]
