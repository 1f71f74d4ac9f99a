"""Cut values' live ranges down to the instructions that mention them."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from grfscope.gen import opcodes
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.builder import DISPLAY_IDS, Builder, immediate
from grfscope.gen.ir import Instruction, Kind, Operand, Program, Variable, region_operand
from grfscope.target.types import File
from grfscope.views.stage import Role

_FIRST_ID = 2 * DISPLAY_IDS
_ZERO = immediate(0, "uw")


def shortenable(program: Program) -> dict[int, Variable]:
    """Return the candidates: all but precoloured values and arrays indexed at run time."""
    addressed = PointsTo(program).addressed
    return {
        each.id: each
        for each in program.variables
        if each.file is File.GRF
        and each.kind is Kind.ORDINARY
        and each.precoloured is None
        and not (each.is_input or each.is_output or each in addressed)
    }


def shortened(program: Program, values: Collection[Variable]) -> Program:
    """Replace each use by a temporary defined just before it. The result is not executable."""
    builder, chosen = Builder(program, _FIRST_ID), frozenset(values)
    row = program.machine.grf_bytes
    added: list[Variable] = []

    def temporary(code: list[Instruction], near: Instruction, operand: Operand) -> Operand:
        variable = operand.direct
        if variable is None or variable not in chosen:
            return operand
        start = operand.start // row * row
        size = min(program.machine.rows(operand.end) * row, variable.size) - start
        temporary = builder.variable(Kind.ORDINARY, None, size, variable.type, variable.align)
        added.append(temporary)
        code.append(builder.kill(temporary, near, lasting=True))
        if operand is not near.dst:
            target = region_operand(temporary, 0, "ub", "1", 1)
            code.append(builder.instruction(near, Role.CODE, "mov", 1, target, (_ZERO,)))
        return operand.moved(temporary, operand.start - start)

    blocks = []
    for block in program.blocks:
        code: list[Instruction] = []
        for each in block.instructions:
            if not (each.opcode == opcodes.KILL and each.dst and each.dst.direct in chosen):
                code.append(each.mapped(partial(temporary, code, each)))
        blocks.append(code)
    return program.with_code(blocks, added)
