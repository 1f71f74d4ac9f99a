"""The transfer function: propagate claims backwards over the steps of a block."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from grfscope.gen.checker.bits import (
    extent,
    lowest,
    pair_lanes,
    pitch,
    slide,
    spell,
)
from grfscope.gen.checker.claims import TIMELESS, Claim, Found, Guard, Ledger, Reason
from grfscope.gen.checker.source import InputProgram
from grfscope.gen.checker.steps import BitAccess, Move, Original, Repeat, Step, Store
from grfscope.gen.checker.wording import name, part
from grfscope.gen.ir import Instruction, Variable

MAX_PROBLEMS = 8
DROPPED = "a definition that was dropped"
_MAX_NESTED_REPEATS = 8


class EnoughProblemsError(Exception):
    """Further problems would mostly follow from those already found."""


class Mode(Enum):
    READ = auto()  # the block's own reads make claims
    CARRY = auto()  # only the claims given are followed
    WAIT = auto()  # likewise, for lanes that are switched off during the block


class TransferFunction:
    def __init__(self, source: InputProgram) -> None:
        self.problems: dict[Variable, str] = {}
        self.unproven: set[Instruction] = set()
        """Masked writes of unknown lane layout, which are assumed to preserve inactive lanes."""
        self.ledger = Ledger()
        self._source = source
        self._is_waiting = self._is_divergent = False

    def run(self, steps: Sequence[Step], mode: Mode, is_divergent: bool) -> None:
        """Turn the ledger's claims about the end of the steps into claims about their start."""
        # Looking an enum's member up is slow, so it is done once for the block.
        self._is_waiting, self._is_divergent = mode is Mode.WAIT, is_divergent
        ledger, makes_claims, is_waiting = self.ledger, mode is Mode.READ, self._is_waiting
        state, awaiting = ledger.state, ledger.awaiting
        for step in reversed(steps):
            is_original = type(step) is Original
            if is_original:
                if step.spends:
                    self._forget(step.spends)
                for write in step.writes:
                    if write.variable in state and not (is_waiting and write.lanes):
                        self._define(step, write)
            elif type(step) is Move:
                self._move(step)
                continue
            for store in step.stores:
                if found := ledger.at(store.start, store.touched, step.serves):
                    self._overwrite(step, store, found)
            if is_original:
                if step.instruction.id in awaiting:
                    self._arrive(step.instruction.id)
                if makes_claims and step.reads:
                    self._read(step, ())
                if step.kills and not state.keys().isdisjoint(step.kills):
                    self._forget(step.kills)

    def report(self, claim: Claim, mask: int, reason: Reason, origin: str, at: int | None) -> None:
        """Say that a claim fails: `origin` gives the bits their value, and leaves it `at`."""
        size = self._source.program.machine.grf_bytes
        first = lowest(mask)
        text = f"{name(reason.reader)} needs {part(claim.variable, mask)} from {origin}, but "
        if claim.base is not None:
            text += f"takes it from {spell(claim.base + first, size)}, and "
            text += "it is never written" if at is None else f"it is in {spell(at + first, size)}"
        else:
            assert reason.culprit is not None
            seen = "sees" if claim.maker is None else "sees the recomputation by"
            if reason.is_masked_move:
                seen = "sees only some of its lanes, moved by"
            text += f"in {spell(reason.location, size)} {seen} {name(reason.culprit)}"
        if reason.is_waiting:
            text += ", in lanes that were switched off meanwhile"
        self.problems.setdefault(claim.variable, text)
        if len(self.problems) >= MAX_PROBLEMS:
            raise EnoughProblemsError

    def _forget(self, variables: Sequence[Variable]) -> None:
        for variable in variables:
            if variable in self.ledger.state and not self._is_waiting:
                self.ledger.take(variable, lambda claim: not claim.before)

    def _define(self, step: Step, write: BitAccess) -> None:
        """Settle the claims to the bits that an original instruction writes."""
        instruction, is_waiting = step.instruction, self._is_waiting
        for claim, (mask, reason) in self.ledger.state[write.variable].items():
            mask &= write.mask
            if not mask or claim.before:
                continue
            is_partial = write.is_partial
            if claim.guard and _decides(step, claim.guard, write):
                if not claim.guard.taken:
                    continue
                is_partial = False
            is_in_place = claim.base is not None and claim.base == write.base
            if is_in_place and is_partial:
                continue
            self.ledger.remove(claim, mask)
            if is_in_place or is_waiting:
                continue
            original = step.original or instruction
            is_dropped = write.base is None and claim.base is not None
            if claim.maker is not None and claim.maker == self._source.maker(original):
                if is_partial:
                    self._lose(claim, mask, reason)
            elif is_dropped and _is_copy(original):
                self._substitute(original, claim, mask, reason)
            elif is_dropped and (maker := self._source.constant(original)) is not None:
                self.ledger.add(
                    Claim(claim.variable, claim.base, TIMELESS, None, maker), mask, reason
                )
            else:
                self.report(claim, mask, reason, name(original), write.base)

    def _substitute(self, copy: Instruction, claim: Claim, mask: int, reason: Reason) -> None:
        """A copy has been dropped, which is right if its source is in the place already."""
        assert copy.dst and copy.srcs[0].var and claim.base is not None
        source = copy.srcs[0]
        target, origin = extent(copy.dst)[0], extent(source)[0]
        for bits, more in pair_lanes(copy.dst.region, source.region, source.type_size, copy.lanes):
            if hit := mask & bits << target:
                distance = origin + more - target
                moved = Claim(copy.srcs[0].var, claim.base - distance)
                self.ledger.add(moved, slide(hit, distance), reason)

    def _arrive(self, id_: int) -> None:
        """Turn claims about values before this instruction into claims about current ones."""

        def refers(claim: Claim) -> bool:
            return claim.before[:1] == (id_,) or bool(
                claim.guard and claim.guard.instruction == id_
            )

        for variable in sorted(self.ledger.awaiting.pop(id_), key=lambda variable: variable.id):
            for claim, mask, reason in self.ledger.take(variable, refers):
                if claim.before[:1] == (id_,):
                    claim = replace(claim, before=claim.before[1:])
                else:
                    claim = replace(claim, guard=None)
                self.ledger.add(claim, mask, reason)

    def _overwrite(self, step: Step, store: Store, there: Found) -> None:
        """Mark the claims that a step overwrites as lost, unless it writes the claimed value."""
        for claim, mask, reason in self._hit(step, store, there):
            if type(step) is Original and not claim.before and _keeps(step, claim):
                continue
            self.ledger.remove(claim, mask)
            reason = _blame(reason, step, claim, mask)
            self._lose(claim, mask & ~self._recompute(step, claim, mask, reason), reason)

    def _recompute(self, step: Step, claim: Claim, mask: int, reason: Reason) -> int:
        """Satisfy a claim if the step recomputes its definition, and return the satisfied bits."""
        made = 0
        for write in step.writes:
            if write.variable is claim.variable and write.base == claim.base:
                made |= mask & write.mask
        if not made or step.original is None or len(claim.before) >= _MAX_NESTED_REPEATS:
            return 0
        is_constant = self._source.constant(step.original) is not None
        maker = self._source.maker(step.original)
        if claim.maker not in (None, maker) or not (is_constant or type(step) is Repeat):
            return 0
        if claim.maker is None:
            self.ledger.add(Claim(claim.variable, None, claim.before, None, maker), made, reason)
        self._read(step, () if is_constant else (*claim.before, step.original.id))
        return made

    def _read(self, step: Step, before: tuple[int, ...]) -> None:
        reason = Reason(step.instruction)
        for claim, mask in step.reads:
            self.ledger.add(replace(claim, before=before) if before else claim, mask, reason)

    def _hit(self, step: Step, store: Store, there: Found) -> Found:
        """Of the claims in a write's place, one of the same layout spares the inactive lanes."""
        if not self._is_waiting or store.lanes is None:
            return there
        return [each for each in there if not self._has_lanes(step, store, each[0], each[1])]

    def _lose(self, claim: Claim, mask: int, reason: Reason) -> None:
        lost = Claim(claim.variable, None, claim.before, claim.guard)
        mask &= self._source.written(claim.variable).bits
        if mask and claim.before == TIMELESS:
            self.report(lost, mask, reason, DROPPED, None)
        elif mask:
            self.ledger.add(lost, mask, reason)

    def _move(self, step: Step) -> None:
        ledger = self.ledger
        found = [
            (store, *each)
            for store in step.stores
            for each in self._hit(step, store, ledger.at(store.start, store.touched))
        ]
        for _, claim, mask, _ in found:
            ledger.remove(claim, mask)
        for store, claim, mask, reason in found:
            assert claim.base is not None
            if store.lanes and self._is_divergent and not self._fits_mask(step, store, claim, mask):
                blamed = _blame(reason, step, claim, mask)
                self._lose(claim, mask, replace(blamed, is_masked_move=True))
                continue
            guard = claim.guard
            if step.original and step.instruction.dst:
                start, stride = store.start - claim.base, pitch(step.instruction.dst)
                taken = Guard(step.original.id, start, stride, True)
                if guard != taken:
                    ledger.add(replace(claim, guard=replace(taken, taken=False)), mask, reason)
                if guard == replace(taken, taken=False):
                    continue
                guard = taken
            moved = Claim(
                claim.variable, claim.base + store.distance, claim.before, guard, claim.maker
            )
            ledger.add(moved, mask, reason)
        if found and step.original and not self._is_waiting:
            self._read(step, (step.original.id,))

    def _fits_mask(self, step: Step, store: Store, claim: Claim, mask: int) -> bool:
        """Return whether moving the active lanes is enough: the bits must belong to those lanes."""
        served = self._source.instructions.get(step.instruction.anchor)
        if served and served.no_mask and served.dst and served.dst.var is claim.variable:
            return False
        return self._has_lanes(step, store, claim, mask)

    def _has_lanes(self, step: Step, store: Store, claim: Claim, mask: int) -> bool:
        assert store.lanes and claim.base is not None
        answer = self._source.has_lanes(claim.variable, mask, store.lanes.shifted(-claim.base))
        if answer is None:
            self.unproven.add(step.instruction)
        return answer is not False


def _blame(reason: Reason, step: Step, claim: Claim, mask: int) -> Reason:
    return replace(reason, culprit=step.instruction, location=(claim.base or 0) + lowest(mask))


def _keeps(step: Step, claim: Claim) -> bool:
    return any(_shares_place(claim, write) for write in step.writes)


def _shares_place(claim: Claim, write: BitAccess) -> bool:
    """Precoloured variables may overlap, since they did so before allocation too."""
    if claim.variable is write.variable:
        return claim.base == write.base
    claimed, written = claim.variable.precoloured, write.variable.precoloured
    if claimed is None or written is None or write.base is None:
        return False
    return claim.base == write.base + 8 * (claimed - written)


def _decides(step: Step, guard: Guard, write: BitAccess) -> bool:
    """Return whether a guard is about this write, and gives each bit to the same lane."""
    dst = step.original.dst if step.original else None
    if guard.instruction != step.instruction.id or dst is None or dst.direct is not write.variable:
        return False
    return (guard.start, guard.pitch) == (extent(dst)[0], pitch(dst))


def _is_copy(instruction: Instruction) -> bool:
    return bool(
        instruction.is_plain_move and instruction.srcs[0].direct and not instruction.predicate
    )
