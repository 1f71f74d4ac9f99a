"""Registers that the finalizer sets aside for a hardware workaround."""

from __future__ import annotations

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Program, region_operand
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.operands import source_of

_FLAG_BYTES = 8


def reserve_for_no_mask(program: Program, out: Emitter) -> Program:
    """On fused EUs, NoMask code in a nested divergent block is predicated after allocation.

    That needs room to save a flag register, and to hold the result of a selection.
    """
    nested = _nested_blocks(program)
    if not nested:
        return program
    needs = (_bytes_needed(each) for at in nested for each in program.blocks[at].instructions)
    label, *rest = program.blocks[0].instructions
    variables, uses = [], []
    for size in filter(None, (_FLAG_BYTES, max(needs))):
        variable = out.symbols.temporary(-(-size // 4) * 4, "ud", prefix="WATemp")
        variable.is_input = variable.is_output = variable.no_spill = True
        whole = region_operand(variable, 0, "ud", "1", variable.elements)
        use = out.like(label, opcodes.FLAG_RESERVE, whole, source_of(whole, variable.elements))
        use.dst, use.lanes = None, variable.elements
        variables.append(variable)
        uses.append(use)
    code = [[label, *uses, *rest], *(block.instructions for block in program.blocks[1:])]
    return program.with_code(code, variables)


def _bytes_needed(instruction: Instruction) -> int:
    dst = instruction.dst
    if not instruction.no_mask or dst is None or instruction.ends_thread:
        return 0
    if instruction.opcode in ("sel", "csel") and dst.var is not None:
        return instruction.lanes * int(dst.region) * dst.type_size
    return 4 * bool(instruction.predicate or instruction.condition)


def _nested_blocks(program: Program) -> set[int]:
    """Return the blocks after a divergent branch within another, until all lanes have joined."""
    blocks = program.blocks
    nested: set[int] = set()
    has_else = program.machine.platform.version < 12.5
    divergent_until, is_nested = -1, False
    for at, block in enumerate(blocks):
        latches = (
            pred for pred in block.preds if pred >= at and blocks[pred].last_opcode == "goto"
        )
        is_nested &= at < divergent_until
        divergent_until = max([divergent_until, *(latch + 1 for latch in latches)])
        if is_nested:
            # A loop that ends in nested code starts its next round there too.
            first = min([at, *block.succs]) if block.last_opcode in ("goto", "jmpi") else at
            nested.update(range(first, at + 1))
        if block.last_opcode == "goto" and block.succs and min(block.succs) > at:
            # Before Xe-HP, the jump over the other arm of an `if` becomes an `else`.
            is_else = (
                has_else and at + 1 == divergent_until and not block.instructions[-1].predicate
            )
            is_nested |= at < divergent_until and not is_else
            divergent_until = max(divergent_until, *block.succs)
    return nested
