"""Treat each register of allocated code as a value, where no operand tells its variable."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.builder import DISPLAY_IDS
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.target.regions import span
from grfscope.target.types import File

_REGISTER_IDS = DISPLAY_IDS - (1 << 16)
_HELPER_IDS = DISPLAY_IDS + (1 << 25)


def by_register(program: Program) -> Program:
    """Return a program with the same live registers, whose operands each lie in one of them.

    An instruction becomes a read of all its sources, then a write per register, and then itself
    without operands. Only the last has the instruction's id.
    """
    machine, ids = program.machine, count(_HELPER_IDS)
    size = machine.grf_bytes
    registers = [
        Variable(_REGISTER_IDS + at, at, f"r{at}", File.GRF, size, "ud", size, is_input=True)
        for at in range(machine.grf_count)
    ]

    def pieces(operand: Operand | None) -> Iterator[Operand]:
        if operand is not None and operand.form is Form.PHYSICAL:
            first, byte = divmod(operand.start, size)
            touched = operand.touched << byte
            for at, register in enumerate(registers[first : machine.rows(operand.end)]):
                if part := touched >> at * size & span(size):
                    yield Operand(Form.DIRECT, register, 0, part, "ub", "1")

    def expanded(each: Instruction) -> Iterator[Instruction]:
        sources = tuple(piece for source in each.srcs for piece in pieces(source))
        yield Instruction(next(ids), each.anchor, opcodes.USE, opcodes.USE, srcs=sources)
        for piece in pieces(each.dst) if each.is_real else ():
            predicate = each.predicate if each.writes_some_lanes else None
            lanes = piece.touched.bit_count()
            yield Instruction(
                next(ids), each.anchor, "mov", "mov", lanes, 0, True, piece, (), predicate
            )
        yield each.with_operands(None, [op for op in each.srcs if op.form is Form.LABEL])

    code = (
        [part for each in block.instructions for part in expanded(each)] for block in program.blocks
    )
    places = {register: register.number * size for register in registers}
    return replace(program.with_code(code), variables=registers, places=places)
