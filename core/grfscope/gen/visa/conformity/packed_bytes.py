"""Give each byte of a local vector a word of its own, which saves a move after each result."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Operand, Program, Variable, region_operand
from grfscope.gen.visa.optimizer.dataflow import Dataflow
from grfscope.gen.visa.traits import execution_type, is_contiguous, is_general, is_private
from grfscope.target.types import TYPE_SIZES


def widen_byte_vectors(program: Program, flow: Dataflow) -> Program:
    if not any(each.dst and each.dst.type_size == 1 for each in program.instructions()):
        return program
    row = program.machine.grf_bytes
    computed: set[Variable] = set()
    refused: set[Variable] = set()
    for each in program.instructions():
        for operand in each.operands():
            variable = operand.var
            if variable is None or variable in refused:
                continue
            is_packed = operand.type_size == 1 and is_contiguous(operand, each.lanes)
            if not (is_packed and is_general(operand) and is_private(operand)) or (
                each.writes_block
                or variable.precoloured is not None
                or flow.is_global(operand)
                or (operand.end - 1) * 2 // row - operand.start * 2 // row > 1
            ):
                refused.add(variable)
            elif operand is each.dst:
                is_in_words = not each.is_plain_move and TYPE_SIZES[execution_type(each)] == 2
                (computed if is_in_words else refused).add(variable)
    widened = computed - refused
    if not widened:
        return program
    for variable in widened:
        variable.size *= 2
        variable.align = row if variable.size >= row else variable.align

    def change(operand: Operand) -> Operand:
        if operand.var is None or operand.var not in widened:
            return operand
        lanes = operand.touched.bit_length()
        region = operand.region if lanes == 1 else "2;1,0" if ";" in operand.region else "2"
        wide = region_operand(operand.var, 2 * operand.start, operand.type, region, lanes)
        return replace(wide, modifier=operand.modifier)

    code = ([each.mapped(change) for each in block.instructions] for block in program.blocks)
    aliases = [(alias, root) for alias, root in program.aliases if root not in widened]
    return replace(program.with_code(code), aliases=aliases)
