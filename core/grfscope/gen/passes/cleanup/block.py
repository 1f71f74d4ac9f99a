"""A block under clean-up. Instructions keep their positions; a dropped one leaves a gap."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from grfscope.gen import opcodes
from grfscope.gen.analyses.pressure import Pressure
from grfscope.gen.ir import Instruction, Kind, Operand, Variable
from grfscope.gen.passes.spill.code import Spiller
from grfscope.gen.passes.spill.messages import slot_of, value_of
from grfscope.views.decisions import Verdict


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
        self.protected = protected
        """The ids of the copies around split loops. Merging them would prevent undoing a split."""
        self.is_uniform = not spiller.context.flow.divergent[at]
        self.added: list[Variable] = []
        self.pressure = pressure.after
        """By id: the pressure before this round. The round's own spill code has none."""
        machine = self.context.machine
        widens = machine.rules.widens_cleanup_window
        self.calm_below = machine.scaled(self.options.calm_pressure) if widens else 0
        """IGC 2.x lets a window grow while the pressure, with the rows at stake, is below this."""
        self._moved: dict[Variable | None, tuple[Variable, int]] = {}
        self.restart(instructions)

    def restart(self, instructions: Sequence[Instruction]) -> None:
        """Go on with this code, which has no gaps."""
        self.code: list[Instruction | None] = list(instructions)
        self.rows: dict[int, range] = {}
        """By the position of a spill or fill, in their order: its rows of scratch."""
        self._carriers: dict[int, Variable] = {}
        self.spills: list[int] = []
        self.fills: list[int] = []
        self._has_gaps = False
        for position, each in enumerate(instructions):
            if each.opcode in opcodes.TRANSFERS:
                self.put(position, each)
                (self.spills if each.opcode == opcodes.SPILL else self.fills).append(position)

    def put(self, position: int, transfer: Instruction) -> None:
        """Replace a spill by a spill, or a fill by a fill."""
        slot, carrier = slot_of(transfer), value_of(transfer).var
        assert carrier is not None
        self.code[position], self._carriers[position] = transfer, carrier
        self.rows[position] = range(slot.start // self.row, slot.end // self.row)

    def drop(self, position: int) -> None:
        self.code[position], self._has_gaps = None, True

    def drop_overwritten(self, position: int) -> None:
        text = "A spill is dropped: another overwrites it unread."
        self.record("overwritten", text, self[position])
        self.drop(position)

    def __getitem__(self, position: int) -> Instruction:
        instruction = self.code[position]
        assert instruction is not None
        return instruction

    def carrier(self, position: int) -> Variable:
        return self._carriers[position]

    def combine(self, members: Sequence[int], first_row: int, rows: int) -> Variable:
        """Make one variable for the registers of several spills or fills."""
        parents = {self.carrier(position).origin for position in members}
        parent = self.carrier(members[0]).parent if len(parents) == 1 else None
        made = self.context.builder.variable(
            Kind.COALESCED, parent, rows * self.row, "ud", self.row
        )
        self.added.append(made)
        for position in members:
            offset = (self.rows[position].start - first_row) * self.row
            offset -= value_of(self[position]).start
            self._moved[self.carrier(position)] = made, offset
        return made

    def settle(self) -> None:
        """Close the gaps, and point operands at the variables that `combine` made."""
        if not self._has_gaps:
            return
        moved = self._moved

        def change(operand: Operand) -> Operand:
            while operand.var in moved:
                variable, offset = moved[operand.var]
                operand = operand.moved(variable, operand.start + offset)
            return operand

        kept = [each for each in self.code if each is not None]
        if moved:
            kept = [
                each.mapped(change) if each.names_any(moved) else each
                for each in kept
                if not (each.opcode == opcodes.KILL and each.dst and each.dst.var in moved)
            ]
        self._moved = {}
        self.restart(kept)

    def record(self, rule: str, text: str, transfer: Instruction) -> None:
        variable = value_of(transfer).var
        self.context.decide(
            "spill-cleanup", rule, Verdict.REMOVED, text, variable, transfer, self.at
        )
