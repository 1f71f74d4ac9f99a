"""The control flow of a run's stages. Few passes change it, so most stages share one analysis."""

from __future__ import annotations

from collections.abc import Hashable

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.ir import Block, Program


class SharedFlows:
    def __init__(self) -> None:
        self._known: dict[Hashable, ControlFlow] = {}

    def add(self, program: Program, flow: ControlFlow) -> None:
        self._known[_shape(program)] = flow

    def of(self, program: Program) -> ControlFlow:
        if (shape := _shape(program)) not in self._known:
            self._known[shape] = ControlFlow(program)
        return self._known[shape]


def _shape(program: Program) -> Hashable:
    return tuple((block.preds, block.succs, _branch(block)) for block in program.blocks)


def _branch(block: Block) -> Hashable:
    return block.instructions[-1] if block.last_opcode in opcodes.FLOW else None
