"""Whether a write to a spilled variable needs a read-modify-write of its slot (a preload)."""

from __future__ import annotations

from grfscope.gen.ir import Instruction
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
    if machine.rules.masks_spills_by_first_lane:
        can_mask &= not (instruction.writes_block or instruction.first_lane)
        can_mask &= not machine.spills_through_lsc
    elif instruction.is_send:
        can_mask &= not context.flow.divergent[block]
    return None if can_mask else "this store cannot leave out the inactive lanes"
