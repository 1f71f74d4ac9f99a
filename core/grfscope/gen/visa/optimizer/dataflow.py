"""Def-use chains inside blocks, and which operands carry a value from one block to another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from functools import cache

from grfscope.gen import opcodes
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.gen.visa.traits import (
    bytes_of,
    is_optimization_barrier,
    is_scalar,
    writes_accumulator,
)
from grfscope.target.regions import Region, span
from grfscope.target.types import File

PREDICATE = -1
_ADDRESS_OF_RESULT = -2
_MOST_PENDING_WRITES = 128

Use = tuple[Instruction, int]
"""A reader, and the index of the source that it reads with, or `PREDICATE`."""
_Write = tuple[Instruction, Operand, int]


class Dataflow:
    """The passes keep the chains up to date. As in the finalizer, what is global stays so."""

    def __init__(
        self,
        blocks: Iterable[Sequence[Instruction]],
        all_active: Sequence[bool],
        addressed: Collection[Variable],
        ignored: Container[Variable | None] = (),
    ) -> None:
        """The `ignored` general variables get no chains, for passes that never ask about them."""
        self.addressed, self._ignored = addressed, ignored
        self._uses: dict[Instruction, dict[Use, None]] = defaultdict(dict)
        self._defs: dict[Use, list[Instruction]] = {}
        self._global: dict[Variable, int] = defaultdict(int)
        for code, is_active in zip(blocks, all_active, strict=True):
            self._analyse(code, is_active)

    def is_global(self, operand: Operand) -> bool:
        """Return whether some read of these bytes may see a value from another block."""
        variable = operand.var
        if variable is None:
            return False
        extent = span(operand.end - operand.start) << operand.start
        return variable in self.addressed or bool(self._global.get(variable, 0) & extent)

    def make_global(self, operand: Operand) -> None:
        if operand.var is not None:
            self._global[operand.var] |= span(operand.end - operand.start) << operand.start

    def uses(self, definition: Instruction) -> Collection[Use]:
        return self._uses.get(definition, ())

    def defs(self, user: Instruction, slot: int) -> Sequence[Instruction]:
        return self._defs.get((user, slot), ())

    def single_def(self, user: Instruction, slot: int) -> Instruction | None:
        found = self.defs(user, slot)
        return found[0] if len(found) == 1 else None

    def set_defs(self, user: Instruction, slot: int, definitions: Iterable[Instruction]) -> None:
        use, definitions = (user, slot), list(dict.fromkeys(definitions))
        for earlier in self._defs.pop(use, ()):
            del self._uses[earlier][use]
        self._defs[use] = definitions
        for definition in definitions:
            self._uses[definition][use] = None

    def transfer_uses(self, old: Instruction, new: Instruction) -> None:
        for use in list(self.uses(old)):
            self.set_defs(*use, [new if each is old else each for each in self.defs(*use)])

    def set_sources(self, user: Instruction, sources: Sequence[Operand | Use]) -> None:
        """Give it new sources. A `Use` stands for the operand there, with its definitions."""
        found = [
            (each, ()) if isinstance(each, Operand) else (each[0].srcs[each[1]], self.defs(*each))
            for each in sources
        ]
        for slot in range(len(found), len(user.srcs)):
            self.set_defs(user, slot, ())
        for slot, (_, definitions) in enumerate(found):
            self.set_defs(user, slot, definitions)
        user.srcs = tuple(operand for operand, _ in found)

    def forget(self, instruction: Instruction) -> None:
        for slot in range(_ADDRESS_OF_RESULT, len(instruction.srcs)):
            if (instruction, slot) in self._defs:
                self.set_defs(instruction, slot, ())
        for use in self._uses.pop(instruction, ()):
            self._defs[use].remove(instruction)

    def _analyse(self, code: Sequence[Instruction], all_active: bool) -> None:
        pending: dict[Variable, list[_Write]] = defaultdict(list)
        accumulator: Instruction | None = None
        ignored = self._ignored
        for each in code:
            dst = each.dst
            for slot, source in enumerate(each.srcs):
                if source.var is None:
                    if accumulator and source.is_accumulator:
                        self.set_defs(each, slot, [accumulator])
                elif source.var not in ignored and source.form is not Form.ADDRESS:
                    self._read((each, slot), source, pending, all_active)
            if each.predicate is not None:
                self._read((each, PREDICATE), each.predicate, pending, all_active)
            if dst is not None and dst.form is Form.INDIRECT:
                self._read((each, _ADDRESS_OF_RESULT), dst, pending, all_active)
            if writes_accumulator(each):
                accumulator = each
            if is_optimization_barrier(each):
                pending.clear()
            elif each.opcode != opcodes.KILL:
                for result in (dst, each.condition):
                    if result and (variable := result.direct) and variable not in ignored:
                        self._write(each, result, pending[variable])

    def _read(
        self, use: Use, operand: Operand, pending: dict[Variable, list[_Write]], all_active: bool
    ) -> None:
        assert operand.var is not None
        user, found = use[0], []
        wanted = missing = bytes_of(operand)
        for definition, result, provided in reversed(pending.get(operand.var, ())):
            if provided & wanted:
                found.append(definition)
                if self._shares_predicate(definition, user) and (
                    all_active or _lanes_cover(definition, result, user, operand)
                ):
                    missing &= ~provided
                    if not missing:
                        break
        if len(found) == 1:
            self._defs[use], self._uses[found[0]][use] = found, None
        elif found:
            self.set_defs(*use, reversed(found))
        if missing:
            self.make_global(operand)

    def _write(self, definition: Instruction, result: Operand, writes: list[_Write]) -> None:
        provided = bytes_of(result)
        if writes and not definition.writes_some_lanes:
            writes[:] = [
                (earlier, operand, bytes_)
                for earlier, operand, bytes_ in writes
                if bytes_ & ~provided
                # The finalizer never lets a condition hide a destination, nor the other way round.
                or (operand is earlier.dst) != (result is definition.dst)
                or (
                    not definition.no_mask
                    and (earlier.no_mask or earlier.first_lane != definition.first_lane)
                )
            ]
        writes.append((definition, result, provided))
        if len(writes) > _MOST_PENDING_WRITES:
            self.make_global(writes.pop(0)[1])

    def _shares_predicate(self, definition: Instruction, user: Instruction) -> bool:
        """Return whether no predicate keeps the definition from a lane that the user runs on."""
        if not definition.writes_some_lanes:
            return True
        first, second = definition.predicate, user.predicate
        return (
            first is not None
            and second is not None
            and (first.var, first.modifier) == (second.var, second.modifier)
            and not self.defs(definition, PREDICATE)
        )


def _lanes_cover(
    definition: Instruction, result: Operand, user: Instruction, operand: Operand
) -> bool:
    """Return whether each element that an active lane reads was written by that same lane."""
    assert operand.var is not None
    if definition.no_mask:
        return True
    if operand.var.file is File.FLAG:
        is_aligned = result.start - definition.first_lane == operand.start - user.first_lane
        return is_aligned and not user.no_mask
    if operand.form is Form.INDIRECT:
        return operand.layout is None and not user.no_mask
    if user.no_mask or (is_scalar(operand) and not user.is_send):
        return False
    layout = operand.layout
    if layout is None or definition.writes_block or user.writes_block:
        return True
    return _same_lanes(
        layout, user.lanes, operand.type_size, operand.start - result.start,
        int(result.region) * result.type_size, definition.lanes,
        user.first_lane - definition.first_lane,
    )  # fmt: skip


@cache
def _same_lanes(
    layout: Region, lanes: int, size: int, offset: int, pitch: int, written: int, shift: int
) -> bool:
    """The source starts `offset` bytes after the result, and its lanes `shift` lanes after."""
    for lane in range(lanes):
        first = offset + layout.element(lane) * size
        for byte in (first, first + size - 1):
            if 0 <= byte < pitch * written and byte // pitch != lane + shift:
                return False
    return True
