"""Give the nameless operands of a later dump their variables.

An operand keeps the variable that it had in the stage before, unless the pass took that away. Then
it is a temporary that stands in for it, and the instructions that the pass added nearby say which.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Sequence

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.g4.scratch import HEADER_NOTE, MESSAGE_NOTE
from grfscope.gen.g4.temporaries import SCRATCH_OFFSET_MASK
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Variable
from grfscope.gen.present.traffic import slot_of
from grfscope.gen.recorded.arf import ArfSpills
from grfscope.gen.recorded.constants import Constant, ConstantCopies
from grfscope.gen.recorded.fills import RemovedFills
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.gen.recorded.series import CLEANUP, GRF_SPILL, REMAT
from grfscope.gen.recorded.webs import CARRIERS, DumpWeb, DumpWebs, stood_for
from grfscope.target.types import File

_NO_NAME = re.compile(r"(?<![\w%$])\(\d")


class Lineage:
    def __init__(
        self,
        step: str | None,
        header: Variable,
        row: int,
        scratch_rows: dict[Variable, int],
        spilled: Collection[Variable],
        removed: Iterable[Instruction],
        constants: dict[Variable, Constant],
    ) -> None:
        """`spilled` lost their registers in this step. `scratch_rows` is kept up to date."""
        self.webs = DumpWebs()
        self._step, self._header, self._row = step, header, row
        self._rows, self._spilled = scratch_rows, spilled
        self._small = ArfSpills(self.webs, step)
        self._constants = ConstantCopies(self.webs, constants)
        self._copied: set[Variable] = set()
        self._filled: list[DumpWeb] = []
        """The destinations of the fills inserted since the last original instruction."""
        self._called: set[str] = set()
        self._function = ""
        self._removed = RemovedFills(removed, self.webs, row)
        self._begun = set(self._removed.targets)
        """The temporaries of the stage before that have had a fill or another write."""

    def follow(self, block: Sequence[Pairing]) -> None:
        self._copied.clear()
        self.webs.first_copies.clear()
        block = self._without_headers(block)
        for at, pairing in enumerate(block):
            now = pairing.now
            if not now.is_real:
                continue
            if now is pairing.was:
                if now.opcode not in (opcodes.SPILL, opcodes.FILL):
                    self._filled.clear()
            elif now.opcode in (opcodes.SPILL, opcodes.FILL):
                self._transfer(pairing)
            elif pairing.was is not None:
                self._inherit(pairing)
                self._filled.clear()
            elif now.opcode == "mov" and now.dst is not None and len(now.srcs) == 1:
                if not (self._constants.take_move(now) or self._small.take_move(pairing)):
                    self._move(pairing, block[at + 1 : at + 3])
            else:
                self._other(now)

    def enter(self, code: Sequence[Instruction]) -> None:
        """Come to the next block, whether or not it has operands to identify."""
        self._filled.clear()
        self._constants.enter_block()
        if code and code[0].opcode == opcodes.LABEL and code[0].mnemonic in self._called:
            self._function = code[0].mnemonic

    def _without_headers(self, block: Sequence[Pairing]) -> list[Pairing]:
        """Identify the headers that oword block messages have to themselves. Return the rest."""
        rest: list[Pairing] = []
        moves: list[Instruction] = []
        by_slot: dict[int, DumpWeb] = {}
        latest: DumpWeb | None = None
        for pairing in block:
            now = pairing.now
            if pairing.is_new and now.note == HEADER_NOTE:
                moves.append(now)
                continue
            rest.append(pairing)
            if not (pairing.is_new and now.note == MESSAGE_NOTE and (slot := slot_of(now))):
                continue
            if is_unresolved(now.srcs[0]):
                web = by_slot.get(slot.start, latest) if len(moves) < 2 else None
                latest = by_slot[slot.start] = web or self.webs.start(None, Kind.STAGING)
                for target in filter(None, (move.dst for move in moves)):
                    latest.add(target, None, True)
                latest.add(now.srcs[0], None, False)
            for source in filter(is_unresolved, (move.srcs[0] for move in moves)):
                bind(source, self._header)
            moves = []
        return rest

    def _inherit(self, pairing: Pairing) -> None:
        for operand in pairing.now.operands():
            if operand.var is not None or is_unresolved(operand):
                break
        else:
            return  # It has only registers and constants.
        spare = self._spare_fills(pairing)
        for operand, was, writes in pairing.accesses():
            before = was.var if was is not None else None
            if not is_unresolved(operand):
                if operand.var is not None and before is not None:
                    _adopt(operand.var, before)
            elif was is None or before is None:
                self._unknown(pairing.now, operand, writes)
            elif before.file is not File.GRF:
                self._small.take_operand(pairing, operand, was, writes)
            elif pairing.is_new and writes:
                self._copied.add(before)
                web = self.webs.writing((before, was.start - operand.start), operand, Kind.REMAT)
                web.add(operand, before, writes)
            elif not writes and self._constants.take_read(operand, before):
                continue
            elif spare and not writes and self._may_be_mistaken(operand, was, before):
                spare.pop(0).add(operand, None, writes)
            elif (base := self._base(operand, was, before)) is None:
                bind(operand, before)
            else:
                web = self._web(base, operand, before, writes)
                web.add(operand, before, writes)
                web.is_result |= writes and pairing.now.opcode != opcodes.FILL
                if writes:
                    self._begun.add(before)

    def _web(
        self, base: Hashable, operand: Operand, before: Variable | None, writes: bool
    ) -> DumpWeb:
        kind = Kind.TRANSIENT if isinstance(base, int) else Kind.STAGING
        # A partial write goes into the temporary that was filled for it.
        if self._step == CLEANUP and (not writes or before in self._begun):
            return self.webs.holding(base, operand, before)
        if writes:
            return self.webs.writing(base, operand, kind)
        # Two sources that read one variable in different ways each have a fill.
        unread = (web for web in reversed(self._filled) if web.base == base and not web.is_read)
        return next(unread, None) or self.webs.reading(base, kind)

    def _base(self, operand: Operand, was: Operand, before: Variable) -> Hashable:
        """Return what the operand's new temporary holds, or None if it has its old variable."""
        is_merged = self._step == CLEANUP and before.kind in CARRIERS
        if before in self._rows and (before in self._spilled or is_merged):
            return self._rows[before] + was.start // self._row - operand.start // self._row
        is_replaced = self._step == REMAT and before in self._copied
        was_nameless = is_anonymous(before) or _NO_NAME.search(was.text)  # by a nameless alias
        if was_nameless and not is_replaced:
            return None
        return before, was.start - operand.start

    def _bases(self, user: Pairing | None, with_writes: bool) -> list[Hashable]:
        bases = (
            self._base(operand, was, was.var)
            for operand, was, writes in (user.accesses() if user else ())
            if is_unresolved(operand) and was and was.var and (with_writes or not writes)
        )
        return [base for base in bases if base is not None]

    def _spare_fills(self, user: Pairing) -> list[DumpWeb]:
        """Return the fills for an instruction that none of its operands seems to want."""
        if self._step != GRF_SPILL or not self._filled:
            return []
        wanted = self._bases(user, with_writes=True)
        return [web for web in self._filled if not web.is_read and web.base not in wanted]

    def _may_be_mistaken(self, operand: Operand, was: Operand, before: Variable) -> bool:
        """Return whether the guessed variable of a nameless operand should yield to a fill."""
        is_served = self._base(operand, was, before) in (web.base for web in self._filled)
        return is_anonymous(before) and before is not self._header and not is_served

    def _transfer(self, pairing: Pairing) -> None:
        now, header = pairing.now, pairing.now.srcs[0]
        operand, slot = payload(now), slot_of(now)
        if operand is None or slot is None:
            return
        if now.note == MESSAGE_NOTE:
            if is_unresolved(header) and pairing.was and (own := pairing.was.srcs[0].var):
                bind(header, own)
        elif "_MSG_" in header.text:
            # With stack calls, the header is only written once the message is expanded.
            header.form, header.var = Form.ARCHITECTURE, None
        elif is_unresolved(header):
            bind(header, (pairing.was and pairing.was.srcs[0].var) or self._header)
        base = (slot.start - operand.start) // self._row
        was = payload(pairing.was) if pairing.was else None
        before = was.var if was else None
        if not is_unresolved(operand):
            if operand.var is not None and pairing.is_new:
                self._rows[operand.var] = base
        elif before is not None and self._step != CLEANUP and is_anonymous(before):
            self._inherit(pairing)
        elif now.opcode == opcodes.FILL:
            last = self.webs.latest.get(base)
            if not (last and operand.start and not last.is_read):
                last = self.webs.start(base, Kind.TRANSIENT)
                self._filled.append(last)
            last.add(operand, before, True)
        else:
            waiting = [] if base in self.webs.latest else self.webs.unread()
            web = waiting[0] if waiting else self._web(base, operand, before, writes=False)
            web.add(operand, before, False)
            web.is_stored = True

    def _move(self, pairing: Pairing, following: Sequence[Pairing]) -> None:
        """A new move completes a partial write, splits a range, or replaces a fill."""
        target, source = pairing.now.dst, pairing.now.srcs[0]
        assert target is not None
        after = next((each for each in following if each.now.is_real), None)
        is_spilled = after is not None and after.is_new and after.now.opcode == opcodes.SPILL
        slot = slot_of(after.now) if after and is_spilled else None
        base = slot.start // self._row if slot else self._held(source, target)
        if base is None and self._step == CLEANUP:
            base = self._removed.base_of(pairing)
        waiting = self.webs.unread()
        into = None
        if is_spilled and is_unresolved(target):
            into = next((web for web in reversed(self._filled) if web.base == base), None)
        parent = source.direct
        if is_unresolved(source):
            origin = self._moved(pairing, base, [web for web in waiting if web is not into])
            origin.add(source, None, False)
            origin.kind = Kind.STAGING if into is not None else origin.kind
            base, parent = origin.base if base is None else base, origin.parent
        if not is_unresolved(target):
            if target.var is not None and parent is not None:
                _adopt(target.var, parent)
            return
        if self._step == CLEANUP:
            into = self.webs.latest.get(base) if target.start else None
            into = into or self.webs.start(base, Kind.TRANSIENT)
        elif not is_spilled and target.start:
            into = self.webs.lasting.get(base)
        # A split scalar is copied out again for each use.
        is_brief = is_spilled or (base in self.webs.lasting and pairing.now.visa is not None)
        into = into or self.webs.start(base, Kind.TRANSIENT if is_brief else Kind.SPLIT)
        into.parent = into.parent or parent
        into.add(target, None, True)

    def _moved(self, move: Pairing, base: Hashable, waiting: Sequence[DumpWeb]) -> DumpWeb:
        """Return the temporary that a new move reads. `base` is that of its destination."""
        target, source, webs = move.now.dst, move.now.srcs[0], self.webs
        assert target is not None
        if self._step == CLEANUP and isinstance(base, int):
            base += target.start // self._row - source.start // self._row
            return webs.computed(base, source) or webs.holding(base, source, None)
        if waiting:
            return waiting[0]
        if target.direct is not None:
            base = self._held(target, source)
        elif base is None:
            base = next(iter(self._bases(move.next, with_writes=False)), None)
        return webs.lasting.get(base) or webs.reading(base, Kind.TRANSIENT)

    def _held(self, known: Operand, other: Operand) -> Hashable:
        """Return what one operand of a move holds, given the variable of the other operand."""
        if known.direct is None:
            return None
        if known.direct in self._rows:
            return self._rows[known.direct] + (known.start - other.start) // self._row
        return known.direct, known.start - other.start

    def _other(self, now: Instruction) -> None:
        for operand in now.srcs:
            if is_unresolved(operand):
                self._unknown(now, operand, False)
        if now.dst is not None and is_unresolved(now.dst):
            self._unknown(now, now.dst, True)

    def _unknown(self, now: Instruction, operand: Operand, writes: bool) -> None:
        """Identify an operand that the stage before did not have."""
        webs = self.webs
        if now.opcode in ("call", "return"):
            function = now.srcs[-1].text if writes and now.srcs else self._function
            self._called.add(function)
            webs.reading(("return", function), Kind.RETURN_ADDRESS).add(operand, None, writes)
        elif now.opcode in opcodes.SAVES or operand.form is not Form.DIRECT or not operand.type:
            operand.form = Form.ARCHITECTURE
        elif writes:
            is_setup = now.srcs and now.srcs[-1].text == SCRATCH_OFFSET_MASK
            webs.start(None, Kind.SCRATCH_SETUP if is_setup else Kind.STAGING).add(
                operand, None, True
            )
        elif now.srcs[-1].text != SCRATCH_OFFSET_MASK and (waiting := webs.unread()):
            waiting[0].add(operand, None, False)
        else:
            bind(operand, self._header)


def _adopt(variable: Variable, before: Variable) -> None:
    """A temporary with a name needs only its parent."""
    is_fresh = variable.id >= RECORDED_IDS and variable.parent is None
    if is_fresh and variable is not before.origin:
        variable.parent = stood_for(before, variable.kind)
