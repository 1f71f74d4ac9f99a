"""Number the variables of one register file, and list what each instruction does to them."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.gen import opcodes
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.builder import is_inserted_kill
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.target.types import File
from grfscope.views.stage import Role

_MANY = -1
_ALWAYS_WHOLE = (Kind.CALL_CLOBBER, Kind.RETURN_ADDRESS)


@dataclass(slots=True)
class Step:
    """One instruction's effect on one file. Variables are given by their index."""

    instruction: Instruction
    writes: list[tuple[int, Operand, bool]]
    """The flag says whether the write kills the variable's earlier value."""
    reads: list[tuple[int, Operand]]
    may_read: tuple[int, ...] = ()
    may_write: tuple[int, ...] = ()
    """The variables that it may access indirectly, through an address register."""


class References:
    """The variables are in the compiler's order, which breaks ties."""

    def __init__(self, program: Program, file: File, points_to: PointsTo) -> None:
        self.program, self.file, self.points_to = program, file, points_to
        self.in_sends: set[Variable] = set()
        self.end_of_thread: set[Variable] = set()
        self.unmasked: set[Variable | None] = set()
        """The variables that only a NoMask write can kill, because another one writes them."""
        self._block: dict[Variable, int] = {}
        self._scan()
        machine = program.machine
        if machine.rules.only_no_mask_kills_no_mask and not machine.is_cm:
            # A marker from the source counts as such a write too. A flag's count only as results.
            code = (e for e in program.instructions() if e.no_mask and not is_inserted_kill(e))
            written = (e.condition if file is File.FLAG else e.dst for e in code)
            self.unmasked = {op.direct for op in written if op and file is not File.ADDRESS}
        used = [v for v in program.variables if v.file is file and v in self._block]
        if file is File.GRF and machine.rules.numbers_globals_first and not program.uses_stack:
            used.sort(key=self.is_local)
        self.variables = used
        self.index = {variable: at for at, variable in enumerate(used)}

    def in_one_block(self, variable: Variable) -> bool:
        return self._block[variable] != _MANY and not (variable.is_input or variable.is_output)

    def is_local(self, variable: Variable) -> bool:
        """Return whether the variable's whole live range lies inside one block."""
        return (
            self.in_one_block(variable)
            and variable not in self.points_to.addressed
            and variable not in self.end_of_thread
            and variable.kind is not Kind.CALL_ARGUMENTS
        )

    def steps(self, at: int, all_lanes_on: bool) -> list[Step]:
        """Describe block `at`. Unless all lanes are on, only a NoMask write can be a kill."""
        index, file, size = self.index, self.file, self.program.machine.grf_bytes
        # Looking an enum's member up is slow, and this is the hottest loop of all.
        address, indirect, copy, is_flags = (
            Form.ADDRESS,
            Form.INDIRECT,
            Role.COPY,
            file is File.FLAG,
        )
        steps = []
        for instruction in self.program.blocks[at].instructions:
            step = Step(instruction, [], [])
            steps.append(step)
            for source in instruction.srcs:
                variable = source.var
                if variable in index:
                    if source.form is not address:
                        step.reads.append((index[variable], source))
                elif source.form is indirect and file is File.GRF:
                    step.may_read += self._pointees(source)
            covers = (all_lanes_on or instruction.no_mask) and instruction.opcode in opcodes.KNOWN
            covers = covers and not (instruction.role is copy and instruction.merges_lanes)
            dst = instruction.dst
            if dst is not None and dst.form is indirect:
                if dst.var in index:
                    step.reads.append((index[dst.var], dst))
                elif file is File.GRF:
                    step.may_write = self._pointees(dst)
            elif dst is not None and dst.var in index:
                whole = instruction.opcode == opcodes.KILL or (
                    covers
                    and (instruction.no_mask or dst.var not in self.unmasked)
                    and _writes_whole(instruction, dst, dst.var, size)
                )
                step.writes.append((index[dst.var], dst, whole))
            if is_flags:
                predicate, condition = instruction.predicate, instruction.condition
                if predicate is not None and predicate.var in index:
                    step.reads.append((index[predicate.var], predicate))
                if condition is not None and condition.var in index:
                    whole = covers and predicate is None and instruction.lanes == condition.var.bits
                    step.writes.append((index[condition.var], condition, whole))
        return steps

    def _pointees(self, operand: Operand) -> tuple[int, ...]:
        return tuple(self.index[v] for v in self.points_to.of(operand) if v in self.index)

    def _scan(self) -> None:
        block_of = self._block
        for variable in self.program.variables:
            if variable.is_output and variable.kind in (Kind.THREAD_HEADER, Kind.SCRATCH_SETUP):
                block_of[variable] = _MANY
        indirect = Form.INDIRECT
        for at, block in enumerate(self.program.blocks):
            seen: set[Variable | None] = set()
            for instruction in block.instructions:
                others = instruction.dst, instruction.predicate, instruction.condition
                for operand in others + instruction.srcs:
                    if operand is not None:
                        seen.add(operand.var)
                        if operand.form is indirect:
                            seen.update(self.points_to.of(operand))
                if instruction.message is not None:
                    self.in_sends.update(op.var for op in instruction.operands() if op.var)
                    if instruction.ends_thread:
                        self.end_of_thread.update(op.var for op in instruction.srcs if op.var)
            for used in seen:
                if used is not None:
                    block_of[used] = _MANY if used in block_of else at


def _writes_whole(instruction: Instruction, dst: Operand, variable: Variable, row: int) -> bool:
    """Return whether a write is a kill. IGC goes by lanes and type, so most loads are none."""
    if dst.start or instruction.predicate is not None or instruction.opcode == "smov":
        return False
    if variable.bits:
        return dst.end == variable.bits
    if variable.kind in _ALWAYS_WHOLE:
        return True
    size = variable.size if variable.size <= row else -(-variable.size // row) * row
    return dst.type_size * instruction.lanes == size and dst.is_contiguous
