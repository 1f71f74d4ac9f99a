"""Split the variables that the code only accesses by halves."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Operand, Program, Variable
from grfscope.gen.visa.emitter import Emitter

_HALVED_VARIABLE = 4  # registers


def halve_variables(program: Program, out: Emitter) -> Program:
    """Replace each variable of four registers that is only accessed by halves with two of two."""
    machine = program.machine
    if machine.is_cm or machine.simd == 8:
        return program
    half = _HALVED_VARIABLE // 2 * machine.grf_bytes
    whole = {root for alias, root in program.aliases if alias.offset}
    whole.update(PointsTo(program).addressed)
    found: set[Variable] = set()
    for instruction in program.instructions():
        for operand in instruction.operands():
            if operand.var is not None and operand.var.size == 2 * half:
                found.add(operand.var)
                if instruction.is_send or operand.start < half < operand.end:
                    whole.add(operand.var)
    halves = {
        each: [out.symbols.temporary(half, each.type, each.name + part) for part in ("Lo", "Hi")]
        for each in program.variables
        if each in found and each not in whole and each.precoloured is None and not each.is_output
    }

    if not halves:
        return program

    def change(operand: Operand) -> Operand:
        if operand.var not in halves:
            return operand
        return operand.moved(halves[operand.var][operand.start // half], operand.start % half)

    program = program.with_code(
        [each.mapped(change) if each.names_any(halves) else each for each in block.instructions]
        for block in program.blocks
    )
    added = (part for parts in halves.values() for part in parts)
    variables = [each for each in (*program.variables, *added) if each not in halves]
    aliases = [(alias, root) for alias, root in program.aliases if root not in halves]
    return replace(program, variables=variables, aliases=aliases)
