"""Keep track of which variables the compiler spilled, and to where."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.ir import Kind, Operand, Program, Variable
from grfscope.gen.present.traffic import SCRATCH, slot_of
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.target.types import File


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
        self,
        marks: Mapping[Variable, int | None],
        blocks: Iterable[Sequence[Pairing]],
        unset: Iterable[Variable] = (),
    ) -> list[Variable]:
        """Take a dump's marks, and return the variables that are newly spilled.

        Which nameless variable a declaration means was a guess. The spill code settles it.
        A constant has none, but is among the variables that are `unset`: its move is gone.
        """
        stored = {each: row for block in blocks for each, row in self._stored(block)}
        self.displaced = list(stored)
        self.scratch_rows |= stored
        unclaimed = defaultdict(list)
        for variable, row in stored.items():
            if variable not in self.slots:
                unclaimed[row].append(variable)
        for variable, row in self.scratch_rows.items():
            # A loop's split temporary reuses its parent's slot, so it needs no spill.
            if (
                variable.kind is Kind.SPLIT
                and variable not in self.slots
                and variable not in stored
            ):
                unclaimed[row].append(variable)
        numbers = {variable: number for number, variable in self.known.items()}
        new = {
            numbers[v]: slot for v, slot in marks.items() if v not in self.slots and v in numbers
        }
        for number, slot in new.items():
            marked = self.known[number]
            if slot is not None and is_anonymous(marked) and unclaimed[slot // self._row]:
                found = unclaimed[slot // self._row]
                meant = min(found, key=lambda each: (each.size != marked.size, each is not marked))
                found.remove(meant)
                self._renumber(meant, number, numbers)
        slotless = [n for n, slot in new.items() if slot is None and is_anonymous(self.known[n])]
        self._renumber_constants(slotless, unset, numbers)
        for number, slot in new.items():
            self._add(self.known[number], slot)
        return [self.known[number] for number in new]

    def name_carriers(self, block: Sequence[Pairing]) -> None:
        """Find the parent of each spill or fill temporary that has none yet, by its slot."""
        for pairing in block:
            operand = payload(pairing.now) if pairing.now.role in SCRATCH else None
            carrier = operand.var if operand else None
            if carrier is None or carrier.parent is not None or carrier.id < RECORDED_IDS:
                continue
            if (slot := slot_of(pairing.now)) and (owners := self._owners[slot.start // self._row]):
                neighbours = filter(None, (pairing.previous, pairing.next))
                near = {op.var for each in neighbours if each.was for op in each.was.operands()}
                owner = next((each for each in owners if each in near), owners[-1])
                carrier.parent = None if owner.origin is carrier else owner

    def name_split_scalars(
        self, spilled: Iterable[Variable], blocks: Iterable[Sequence[Pairing]]
    ) -> list[Variable]:
        """Return the spilled copies of split scalars, after finding what each was split from.

        IGC 1.0.12504 has no dump after that pass. A copy first appears as spilled, and its fill
        has replaced the original in the next instruction, or its spill follows the definition.
        """
        new = {self.slots[v]: v for v in spilled if v.id >= RECORDED_IDS and v.parent is None}
        found = []
        added = [each for block in (blocks if new else ()) for each in block if each.is_new]
        for transfer in sorted(added, key=lambda each: each.now.opcode != opcodes.FILL):
            slot = slot_of(transfer.now) if transfer.now.role in SCRATCH else None
            copy = new.get(slot.start) if slot else None
            if copy is None or copy.parent:
                continue
            for old in _replaced_by(transfer):
                if old.elements == 1 and old.size == copy.size and old not in self.slots:
                    copy.parent, copy.kind = old, Kind.SPLIT
                    self.scratch_rows[old] = self.scratch_rows[copy]
                    self.displaced.append(old)
                    found.append(copy)
        return found

    def _add(self, variable: Variable, slot: int | None) -> None:
        self.slots[variable] = slot
        if slot is not None and variable.file is File.GRF:
            self.scratch_rows.setdefault(variable, slot // self._row)
            for byte in range(slot, slot + variable.size, self._row):
                self._owners[byte // self._row].append(variable)

    def _stored(self, block: Sequence[Pairing]) -> Iterator[tuple[Variable, int]]:
        """Yield the nameless variables whose definition a new spill follows, with their rows."""
        first_spills: dict[Pairing | None, Operand | None] = {}
        for pairing in block:
            if pairing.now.opcode == opcodes.SPILL and pairing.follows_definition:
                first_spills.setdefault(pairing.previous, slot_of(pairing.now))
        for definition, slot in first_spills.items():
            now = definition and definition.now.dst
            was = definition and definition.was and definition.was.dst
            if slot and now and was and was.direct and is_anonymous(was.direct):
                shift = now.start // self._row - was.start // self._row
                yield was.direct, slot.start // self._row + shift

    def _renumber_constants(
        self, marked: Sequence[int], unset: Iterable[Variable], numbers: dict[Variable, int]
    ) -> None:
        constants = {each: None for each in unset if is_anonymous(each) and each not in self.slots}
        unmarked = [each for each in constants if numbers.get(each) not in marked]
        for number in marked:
            guessed = self.known[number]
            alike = (each for each in unmarked if each.size == guessed.size)
            if guessed not in constants and (meant := next(alike, None)):
                unmarked.remove(meant)
                self._renumber(meant, number, numbers)

    def _renumber(self, variable: Variable, number: int, numbers: dict[Variable, int]) -> None:
        """Swap the numbers of a variable and of the one that we took `number` to mean."""
        other, its_number = self.known[number], numbers.get(variable)
        if other is variable:
            return
        self.known[number], numbers[variable] = variable, number
        if its_number is None:
            del numbers[other]
        else:
            self.known[its_number], numbers[other] = other, its_number
        self.names[other.id] = self.names.get(variable.id, variable.label)
        self.names[variable.id] = f"%{number}"


def _replaced_by(transfer: Pairing) -> Iterator[Variable]:
    """Yield the variables that the reader of a fill, or the writer before a spill, has lost."""
    now = transfer.now
    if now.opcode == opcodes.FILL:
        name = now.dst.text.partition("(")[0] if now.dst else ""
        for operand, was, _ in transfer.next.accesses() if transfer.next and name else ():
            if was and was.direct and f"{name}(" in operand.text:
                yield was.direct
    elif transfer.previous and transfer.follows_definition:
        for operand, was, writes in transfer.previous.accesses():
            if writes and was and was.direct and operand.var is not was.direct:
                yield was.direct
