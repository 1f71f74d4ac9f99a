"""A block under clean-up. Instructions keep their positions; a dropped one leaves a gap."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from grfscope.gen import opcodes
from grfscope.gen.analyses.pressure import Pressure
from grfscope.gen.ir import Instruction, Kind, Operand, Variable
from grfscope.gen.passes.spill.code import Spiller
from grfscope.gen.passes.spill.messages import slot_of, value_of
from grfscope.views.decisions import Verdict

TRANSFERS = (opcodes.SPILL, opcodes.FILL)


def overlap(first: Instruction, second: Instruction) -> bool:
    return slot_of(first).overlaps(slot_of(second))


class Draft:
    def __init__(
        self,
        at: int,
        instructions: Sequence[Instruction],
        spiller: Spiller,
        pressure: Pressure,
        protected: Collection[int],
    ) -> None:
        self.at, self.spiller, self.context = at, spiller, spiller.context
        self.options, self.row = (
            spiller.context.options.spill_cleanup,
            spiller.context.machine.grf_bytes,
        )
        self.code: list[Instruction | None] = list(instructions)
        self.protected = protected
        """The ids of the copies around split loops. Merging them would prevent undoing a split."""
        self.is_uniform = not spiller.context.flow.divergent[at]
        self.added: list[Variable] = []
        self._pressure = pressure.after
        self._moved: dict[Variable | None, tuple[Variable, int]] = {}

    def __getitem__(self, position: int) -> Instruction:
        instruction = self.code[position]
        assert instruction is not None
        return instruction

    def pressure(self, instruction: Instruction) -> int:
        """Return the pressure before this round, which is 0 for the round's own spill code."""
        return self._pressure.get(instruction.id, 0)

    def is_calm(self, pressure: int, rows: int) -> bool:
        """Return whether the pressure is so low that a window may grow, as in IGC 2.x."""
        machine = self.context.machine
        is_low = pressure + rows < machine.scaled(self.options.calm_pressure)
        return is_low and machine.rules.widens_cleanup_window

    def rows(self, position: int) -> range:
        slot = slot_of(self[position])
        return range(slot.start // self.row, slot.end // self.row)

    def carrier(self, position: int) -> Variable:
        variable = value_of(self[position]).var
        assert variable is not None
        return variable

    def combine(self, members: Sequence[int], first_row: int, rows: int) -> Variable:
        """Make one variable for the registers of several spills or fills."""
        parents = {self.carrier(position).origin for position in members}
        parent = self.carrier(members[0]).parent if len(parents) == 1 else None
        made = self.context.builder.variable(
            Kind.COALESCED, parent, rows * self.row, "ud", self.row
        )
        self.added.append(made)
        for position in members:
            offset = (self.rows(position).start - first_row) * self.row - value_of(
                self[position]
            ).start
            self._moved[self.carrier(position)] = made, offset
        return made

    def settle(self) -> None:
        """Close the gaps, and point operands at the variables that `combine` made."""
        moved = self._moved

        def change(operand: Operand) -> Operand:
            while operand.var in moved:
                variable, offset = moved[operand.var]
                operand = operand.moved(variable, operand.start + offset)
            return operand

        kept = [each for each in self.code if each is not None]
        if moved:
            kept = [
                each.mapped(change)
                for each in kept
                if not (each.opcode == opcodes.KILL and each.dst and each.dst.var in moved)
            ]
        self.code, self._moved = list(kept), {}

    def record(self, rule: str, text: str, transfer: Instruction) -> None:
        variable = value_of(transfer).var
        self.context.decide(
            "spill-cleanup", rule, Verdict.REMOVED, text, variable, transfer, self.at
        )
