"""What is read off a function again and again: control flow, definitions and uses."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from weakref import WeakKeyDictionary

import networkx as nx

from grfscope.gen import ir as gen
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.target.machine import Machine
from grfscope.target.platforms import PLATFORMS
from grfscope.vector.ir import Function, Instruction, Local, Operand


class Flow:
    """Blocks are known by their index."""

    def __init__(self, function: Function) -> None:
        self.index = {block.label: at for at, block in enumerate(function.blocks)}
        self.succs = [
            tuple(dict.fromkeys(self.index[label] for label in block.instructions[-1].labels))
            for block in function.blocks
        ]
        self.preds: list[list[int]] = [[] for _ in self.succs]
        for at, succs in enumerate(self.succs):
            for succ in succs:
                self.preds[succ].append(at)
        self.order, self.structure = _analysed(tuple(self.succs))
        """The reachable blocks, each after those that dominate it; and dominance and loops."""


@lru_cache(maxsize=8)
def _analysed(edges: tuple[tuple[int, ...], ...]) -> tuple[list[int], ControlFlow]:
    """Few passes change an edge, and the Gen analysis needs no more than those."""
    graph: nx.DiGraph[int] = nx.DiGraph()
    graph.add_nodes_from(range(len(edges)))
    graph.add_edges_from((at, succ) for at, succs in enumerate(edges) for succ in succs)
    order = list(nx.dfs_postorder_nodes(graph, 0))[::-1]
    reached = set(order)
    blocks = [
        gen.Block(at, (), tuple(p for p in graph.pred[at] if p in reached), succs * (at in reached))
        for at, succs in enumerate(edges)
    ]
    return order, ControlFlow(gen.Program("", Machine(PLATFORMS[0], 1, 128), (), blocks))


class Index:
    """Debug information is no use of a value."""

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
