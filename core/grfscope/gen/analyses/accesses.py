"""The reads and writes of chosen variables, and which write starts a variable's life."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from msgspec import Struct

from grfscope.gen.analyses.arrays import booleans
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.target.machine import Machine
from grfscope.target.types import File


class VariableAccess(Struct, frozen=True):
    block: int
    position: int
    """It counts through all blocks."""
    instruction: Instruction
    operand: Operand


def find_accesses(
    program: Program, variables: Collection[Variable], table: CodeTable | None
) -> list[VariableAccess]:
    """List the operands that name any of the variables, in kills too, in the order of the code.

    `table` only saves time: it is that of a program with mostly the same instructions.
    """
    bystanders: set[Instruction] = set()
    if table is not None:
        is_asked = booleans(map(variables.__contains__, table.variables.variable.tolist()))
        users = table.at(table.position[is_asked[table.operands.variable]])
        bystanders = set(table.code).difference(users)
    return [
        VariableAccess(block, position, instruction, operand)
        for block, position, instruction in located(program, bystanders)
        for operand in instruction.operands()
        if operand.var in variables
    ]


def located(program: Program, skipped: set[Instruction]) -> Iterator[tuple[int, int, Instruction]]:
    """Yield the instructions, each after its block and its position."""
    start = 0
    for at, block in enumerate(program.blocks):
        if not skipped.issuperset(block.instructions):
            for position, each in enumerate(block.instructions, start):
                if each not in skipped:
                    yield at, position, each
        start += len(block.instructions)


class Accesses:
    def __init__(
        self,
        program: Program,
        variables: Collection[Variable],
        flow: ControlFlow,
        table: CodeTable | None = None,
    ) -> None:
        self._flow, self._row = flow, program.machine.grf_bytes
        self.reads: dict[Variable | None, list[VariableAccess]] = defaultdict(list)
        self.writes: dict[Variable | None, list[VariableAccess]] = defaultdict(list)
        accesses = find_accesses(program, variables, table)
        self.users = list(dict.fromkeys((a.block, a.position, a.instruction) for a in accesses))
        """The instructions that name any of the variables, as `located` gives them."""
        for access in accesses:
            each, operand = access.instruction, access.operand
            if operand is not each.dst and operand is not each.condition:
                self.reads[operand.var].append(access)
            elif each.is_real:
                self.writes[operand.var].append(access)

    def starts_life(self, written: Operand) -> bool:
        """Return whether this write is the first definition of the registers it touches."""
        flow, row = self._flow, self._row
        if not flow.is_reducible:
            return False
        writes = self.writes[written.var]
        is_general = written.var is not None and written.var.file is File.GRF
        overlapping = (write for write in writes if write.operand.overlaps(written))
        if is_general and any(islice(overlapping, 1, None)):  # One of them is this write.
            return False
        this = next(write for write in writes if write.operand is written)

        def follows(other: VariableAccess) -> bool:
            if other.block == this.block:
                return other.position > this.position
            # To the compiler, any caller of a subroutine leads to the code after each call.
            return flow.without_functions.dominates(this.block, other.block)

        others = [write for write in writes if write is not this]
        if is_general:
            low, high = written.start // row * row, -(-written.end // row) * row
            others = [
                each for each in others if each.operand.start < high and low < each.operand.end
            ]
        loop = next(iter(flow.loops_of[this.block]), None)
        return all(map(follows, others)) and all(
            follows(read) and (loop is None or read.block in loop.blocks)
            for read in self.reads[written.var]
        )


def constant_move(
    variable: Variable, definitions: Sequence[Instruction], machine: Machine
) -> Instruction | None:
    """Return the one move that sets a scalar to a constant, if the compiler would repeat it."""
    if not machine.rules.recomputes_spilled_constants or machine.has("-nofillconstopt"):
        return None
    if not variable.elements == len(definitions) == 1:
        return None
    move = definitions[0]
    is_plain = move.mnemonic == "mov" and move.no_mask and not (move.predicate or move.condition)
    return move if is_plain and move.lanes == 1 and move.srcs[0].form is Form.IMMEDIATE else None
