"""Keep track of which variables the compiler spilled, and to where."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.gen.present.traffic import SCRATCH, slot_of
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.view import File


class SpillBook:
    def __init__(self, root: Program, known: dict[int, Variable]) -> None:
        self.known = known
        """The variable that each declaration's number means."""
        self.names: dict[int, str] = {}
        """By id, for the nameless variables that turned out to have another number."""
        self.slots: dict[Variable, int | None] = {}
        self.scratch_rows: dict[Variable, int] = {}
        """The row of scratch memory to which a variable's first register belongs."""
        self.displaced: list[Variable] = []
        """The nameless variables that got spill code in the last step."""
        self._row = root.machine.grf_bytes
        self._owners: dict[int, list[Variable]] = defaultdict(list)
        self.add(root.slots, ())

    def add(
        self, marks: Mapping[Variable, int | None], blocks: Iterable[Sequence[Pairing]]
    ) -> list[Variable]:
        """Take a dump's marks, and return the variables that are newly spilled.

        Which nameless variable a declaration means was a guess. The spill code settles it.
        """
        stored = {each: row for block in blocks for each, row in self._stored(block)}
        self.displaced = list(stored)
        self.scratch_rows |= stored
        unclaimed = defaultdict(list)
        for variable, row in stored.items():
            unclaimed[row].append(variable)
        new = {each: slot for each, slot in marks.items() if each not in self.slots}
        numbers = {variable: number for number, variable in self.known.items()}
        renamed = []
        for marked, slot in new.items():
            variable = marked
            if slot is not None and is_anonymous(marked):
                found = unclaimed[slot // self._row]
                variable = min(
                    found, key=lambda v: (v.size != marked.size, v is not marked), default=marked
                )
                if found:
                    found.remove(variable)
            renamed.append((variable, numbers.get(marked), slot))
        spilled = []
        for variable, number, slot in renamed:
            if variable in self.slots:
                variable = self.known.get(number or 0, variable)
            if number is not None and self.known[number] is not variable:
                self._renumber(variable, number, numbers)
            spilled.append(variable)
            self.slots[variable] = slot
            if slot is not None and variable.file is File.GRF:
                self.scratch_rows.setdefault(variable, slot // self._row)
                for byte in range(slot, slot + variable.size, self._row):
                    self._owners[byte // self._row].append(variable)
        return spilled

    def name_carriers(self, block: Sequence[Pairing]) -> None:
        """Give a parent to each carrier of a spill or fill that no older operand led to."""
        for pairing in block:
            now = pairing.now
            operand, slot = payload(now) if now.role in SCRATCH else None, None
            if operand is None or operand.var is None or (slot := slot_of(now)) is None:
                continue
            carrier, owners = operand.var, self._owners[slot.start // self._row]
            is_fresh = carrier.id >= RECORDED_IDS or carrier.kind is Kind.TRANSIENT
            if carrier.parent is None and is_fresh and owners and carrier not in owners:
                neighbours = filter(None, (pairing.previous, pairing.next))
                near = {op.var for each in neighbours if each.was for op in each.was.operands()}
                owner = next((each for each in owners if each in near), owners[-1])
                carrier.parent = None if owner.origin is carrier else owner

    def _stored(self, block: Sequence[Pairing]) -> Iterator[tuple[Variable, int]]:
        """Yield the nameless variables whose definition a new spill follows, with their rows."""
        done = None
        for pairing in block:
            definition, slot = pairing.previous, None
            is_spill = pairing.now.opcode == opcodes.SPILL and pairing.follows_definition
            if not is_spill or definition is done or (slot := slot_of(pairing.now)) is None:
                continue
            done = definition
            now, was = (
                (definition.now.dst, definition.was and definition.was.dst)
                if done
                else (None, None)
            )
            if now and was and was.direct and is_anonymous(was.direct):
                yield (
                    was.direct,
                    slot.start // self._row + now.start // self._row - was.start // self._row,
                )

    def _renumber(self, variable: Variable, number: int, numbers: dict[Variable, int]) -> None:
        other, its_number = self.known[number], numbers.get(variable)
        self.known[number], numbers[variable] = variable, number
        if its_number is None:
            del numbers[other]
        else:
            self.known[its_number], numbers[other] = other, its_number
        self.names[other.id] = self.names.get(variable.id, variable.label)
        self.names[variable.id] = f"%{number}"
