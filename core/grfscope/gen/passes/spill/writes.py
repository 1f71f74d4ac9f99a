"""What a write to a spilled variable needs: whether the slot must be read before it is stored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from grfscope.gen.ir import Instruction, Operand, Program, Variable
from grfscope.gen.passes.context import Context


def why_preload(
    instruction: Instruction, block: int, uses_stack: bool, context: Context
) -> str | None:
    """Return why storing the written registers would destroy bytes that the write leaves alone."""
    dst, machine = instruction.dst, context.machine
    assert dst is not None and dst.var is not None
    row = machine.grf_bytes
    if instruction.writes_some_lanes:
        return "the write is predicated"
    if instruction.writes_block:
        if dst.start % row or (dst.end % row and dst.end < dst.var.size):
            return "it writes a part of a register"
    elif instruction.lanes == 1 and dst.type_size == dst.var.size and not instruction.predicate:
        return None
    elif not dst.is_contiguous:
        return "the write is strided"
    elif dst.start % row or dst.end % row:
        return "it writes a part of a register"
    if instruction.no_mask or context.all_lanes_on(block):
        return None
    can_mask = machine.platform.masks_scratch_writes and dst.type_size == 4 and not uses_stack
    if machine.is_current:
        can_mask &= not instruction.writes_block and not instruction.first_lane
    elif instruction.writes_block:
        can_mask &= not context.flow.divergent[block]
    return None if can_mask else "this store cannot leave out the switched-off lanes"


class _Access(NamedTuple):
    block: int
    position: int
    operand: Operand


class Accesses:
    """The reads and writes of the spilled variables."""

    def __init__(self, program: Program, spilled: Collection[Variable], context: Context) -> None:
        self._flow, self._row = context.flow, context.machine.grf_bytes
        self._reads: dict[Variable | None, list[_Access]] = defaultdict(list)
        self._writes: dict[Variable | None, list[_Access]] = defaultdict(list)
        self.definitions: dict[Variable | None, list[Instruction]] = defaultdict(list)
        for at, block in enumerate(program.blocks):
            for position, instruction in enumerate(block.instructions):
                for source in instruction.srcs:
                    if source.var in spilled:
                        self._reads[source.var].append(_Access(at, position, source))
                dst = instruction.dst
                if dst is not None and dst.var in spilled and instruction.is_real:
                    self._writes[dst.var].append(_Access(at, position, dst))
                    self.definitions[dst.var].append(instruction)

    def is_first_definition(self, dst: Operand) -> bool:
        """Tell whether nothing that matters can be in the slot's registers before this write."""
        flow, row = self._flow, self._row
        writes = self._writes[dst.var]
        this = next(write for write in writes if write.operand is dst)

        def follows(other: _Access) -> bool:
            if other.block == this.block:
                return other.position > this.position
            return flow.dominates(this.block, other.block)

        low, high = dst.start // row * row, -(-dst.end // row) * row
        for other in writes:
            if other is not this and other.operand.start < high and low < other.operand.end:
                if other.operand.overlaps(dst) or not follows(other):
                    return False
        loop = next(iter(flow.loops_of[this.block]), None)
        return all(
            follows(read) and (loop is None or read.block in loop.blocks)
            for read in self._reads[dst.var]
        )
