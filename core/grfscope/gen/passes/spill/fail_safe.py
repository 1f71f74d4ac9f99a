"""The fail-safe round, which reserves the top registers for spill code and so is the last."""

from __future__ import annotations

from collections.abc import Sequence

from grfscope.gen import opcodes
from grfscope.gen.analyses.points_to import PointsTo
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.gen.passes.context import CannotAllocateError, Context
from grfscope.gen.passes.spill.messages import value_of
from grfscope.gen.passes.spill.writes import why_preload
from grfscope.target.machine import END_OF_THREAD_REGISTERS
from grfscope.target.types import File

_WITHOUT_SPILL_CODE = {opcodes.LABEL, opcodes.KILL, opcodes.STACK_CALL, opcodes.STACK_RETURN}
_TOO_FEW_REGISTERS = 32


def last_round(context: Context) -> int:
    return context.options.colour.max_rounds + 2 * context.machine.is_cm


def is_fail_safe(program: Program, earlier_spills: Sequence[int], context: Context) -> bool:
    """Return whether the next round is the fail-safe one, from each earlier round's spill count."""
    machine, options = context.machine, context.options.grf_spill
    is_on = options.fail_safe and not machine.has("-nofailsafera")
    if not is_on or machine.is_cm or program.uses_stack or machine.grf_count <= _TOO_FEW_REGISTERS:
        return False
    round_, due = len(earlier_spills) + 1, options.fail_safe_round
    if round_ == last_round(context):
        return True
    if round_ < due or PointsTo(program).addressed:
        return False
    delays = machine.rules.dpas_delays_fail_safe
    has_dpas = delays and any(each.opcode in opcodes.DPAS for each in program.instructions())
    nearly_fits = due > 1 and earlier_spills[due - 2] < 2
    return round_ == due + nearly_fits + 2 * has_dpas


class Reserve:
    """The reserved registers: enough for any one instruction's operands and indirect arrays."""

    def __init__(self, program: Program, context: Context) -> None:
        self._context, self._machine = context, context.machine
        points_to = PointsTo(program)
        direct = 0
        groups: list[list[Variable]] = []
        for at, block in enumerate(program.blocks):
            for each in block.instructions:
                if each.opcode in _WITHOUT_SPILL_CODE:
                    continue
                direct = self._most_registers(each, at, direct)
                if points_to.addressed:
                    indirect = (op for op in each.operands() if op.form is Form.INDIRECT)
                    if pointees := [v for operand in indirect for v in points_to.of(operand)]:
                        groups.append(list(dict.fromkeys(pointees)))
        self._mirror_rows = self._arrange(groups)
        rows = self._machine.rows
        arrays = max((at + rows(each.size) for each, at in self._mirror_rows.items()), default=0)
        self.size = direct + arrays
        self._first = self._next = self._machine.grf_count - self.size
        self._arrays_from = self._first + direct
        self.places: dict[Variable, int] = {}
        if self._first < len(self._machine.reserved_registers(for_spills=1)):
            raise CannotAllocateError(
                f"The spill code of one instruction needs {self.size} registers, which leaves no "
                f"room in a file of {self._machine.grf_count}."
            )

    def restart(self) -> None:
        """Let the next temporaries reuse the registers of those so far."""
        self._next = self._first

    def place(self, temporary: Variable, user: Instruction) -> None:
        machine = self._machine
        if user.ends_thread and machine.platform.ends_thread_from_top:
            self._next = max(self._next, machine.grf_count - END_OF_THREAD_REGISTERS)
        self.places[temporary] = self._next * machine.grf_bytes
        self._next += machine.rows(temporary.size)
        if self._next > (machine.grf_count if user.ends_thread else self._arrays_from):
            raise CannotAllocateError(
                f"The {self.size} registers that the last round reserves are too few for the spill "
                f"code of {user.mnemonic}."
            )

    def place_mirror(self, mirror: Variable, array: Variable) -> None:
        row = self._arrays_from + self._mirror_rows.get(array, 0)
        self.places[mirror] = row * self._machine.grf_bytes

    def _arrange(self, groups: list[list[Variable]]) -> dict[Variable, int]:
        """Place the arrays so that those which one instruction may access do not overlap."""
        rows: dict[Variable, int] = {}
        for array in dict.fromkeys(each for group in groups for each in group):
            beside = {
                other for group in groups if array in group for other in group if other in rows
            }
            rows[array] = max((rows[v] + self._machine.rows(v.size) for v in beside), default=0)
        return rows

    def _most_registers(self, instruction: Instruction, block: int, so_far: int) -> int:
        """Most instructions are dismissed by a bound: three copies of the result, and the rest."""
        row, dst = self._machine.grf_bytes, instruction.dst
        bound = 3 * -(-(dst.start % row + dst.touched.bit_length()) // row) if dst else 0
        for source in instruction.srcs:
            bound += -(-(source.start % row + source.touched.bit_length()) // row)
        if (
            bound <= so_far
            and instruction.message is None
            and instruction.opcode not in opcodes.DPAS
        ):
            return so_far
        return max(so_far, self._registers_for(instruction, block))

    def _registers_for(self, instruction: Instruction, block: int) -> int:
        machine = self._machine

        def rows(operand: Operand | None) -> int:
            if operand is None or operand.direct is None or operand.direct.file is not File.GRF:
                return 0
            if _names_an_input(operand):
                return 0
            if instruction.opcode in opcodes.DPAS:
                return machine.rows(operand.alias.size if operand.alias else 0) or machine.rows(
                    operand.end - operand.start
                )
            return machine.rows(operand.end) - operand.start // machine.grf_bytes

        written, read = rows(instruction.dst), sum(map(rows, instruction.srcs))
        if instruction.opcode in (opcodes.SPILL, opcodes.FILL):
            return rows(value_of(instruction))
        if instruction.message is not None:
            return max(instruction.message.registers, written + read)
        if instruction.writes_block or not written:
            return written + read
        written *= 3 if why_preload(instruction, block, False, self._context) else 2
        return written + read if machine.platform.separates_operands else max(written, read)


def _names_an_input(operand: Operand) -> bool:
    """An input is never spilled, but IGC does not see that through an alias.

    A dump prints such an alias with a row and a column, and the input itself as a register.
    """
    variable, place = operand.direct, operand.text.partition("<")[0]
    is_input = variable is not None and variable.is_input and variable.precoloured is not None
    return is_input and operand.alias is None and "," not in place
