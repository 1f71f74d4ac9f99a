"""What is read off a function again and again: control flow, definitions and uses."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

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

    @cached_property
    def order(self) -> list[int]:
        """The reachable blocks, each after those that dominate it."""
        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_node(0)
        graph.add_edges_from((at, succ) for at, succs in enumerate(self.succs) for succ in succs)
        return list(nx.dfs_postorder_nodes(graph, 0))[::-1]

    @cached_property
    def structure(self) -> ControlFlow:
        """Dominance and loops, which the Gen analysis finds from the edges alone."""
        reached = set(self.order)
        blocks = [
            gen.Block(at, (), tuple(p for p in preds if p in reached), succs * (at in reached))
            for at, (preds, succs) in enumerate(zip(self.preds, self.succs, strict=True))
        ]
        return ControlFlow(gen.Program("", Machine(PLATFORMS[0], 1, 128), (), blocks))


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
