"""Give the nameless operands of a later dump their variables.

An operand keeps the variable that it had in the stage before, unless the pass took that away. Then
it is a temporary that stands in for it, and the instructions that the pass added nearby say which.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Iterable, Sequence

from grfscope.gen import opcodes
from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.g4.temporaries import SCRATCH_OFFSET_MASK
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Variable
from grfscope.gen.present.traffic import slot_of
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.gen.recorded.series import CLEANUP, REMAT
from grfscope.gen.recorded.small_files import SmallFiles
from grfscope.gen.recorded.webs import Web, Webs, stood_for
from grfscope.view import File, Role

_CARRIERS = (Kind.TRANSIENT, Kind.COALESCED)


class Lineage:
    def __init__(
        self,
        step: str | None,
        header: Variable,
        row: int,
        scratch_rows: dict[Variable, int],
        spilled: Collection[Variable],
        removed: Iterable[Instruction],
    ) -> None:
        """`spilled` lost their registers in this step. `scratch_rows` is kept up to date."""
        self.webs = Webs()
        self._step, self._header, self._row = step, header, row
        self._rows, self._spilled = scratch_rows, spilled
        self._small = SmallFiles(self.webs, step)
        self._copied: set[Variable] = set()
        self._called: set[str] = set()
        self._function = ""
        self._removed_fills: dict[int | None, deque[Instruction]] = defaultdict(deque)
        for each in removed:
            if each.opcode == opcodes.FILL:
                self._removed_fills[each.visa].append(each)

    def follow(self, block: Sequence[Pairing]) -> None:
        self._copied.clear()
        for at, pairing in enumerate(block):
            now = pairing.now
            if now.opcode == opcodes.LABEL and now.mnemonic in self._called:
                self._function = now.mnemonic
            if now is pairing.was or not now.is_real:
                continue
            if now.opcode in (opcodes.SPILL, opcodes.FILL):
                self._transfer(pairing)
            elif pairing.was is not None:
                self._inherit(pairing)
            elif now.opcode == "mov" and now.dst is not None and len(now.srcs) == 1:
                if not self._small.take_move(pairing):
                    self._move(pairing, block[at + 1 : at + 3])
            else:
                self._other(now)

    def _inherit(self, pairing: Pairing) -> None:
        is_copy = pairing.is_new
        for operand, was, writes in pairing.accesses():
            before = was.var if was is not None else None
            if not is_unresolved(operand):
                if operand.var is not None and before is not None:
                    self._adopt(operand.var, before)
            elif was is None or before is None:
                self._unknown(pairing.now, operand, writes)
            elif before.file is not File.GRF:
                self._small.take_operand(pairing, operand, was, writes)
            elif is_copy and writes:
                self._copied.add(before)
                web = self.webs.writing((before, was.start - operand.start), operand, Kind.REMAT)
                web.add(operand, before, writes)
            elif (base := self._base(operand, was, before)) is None:
                bind(operand, before)
            else:
                kind = Kind.TRANSIENT if isinstance(base, int) else Kind.STAGING
                if writes:
                    self.webs.writing(base, operand, kind).add(operand, before, writes)
                else:
                    self.webs.reading(base, kind).add(operand, before, writes)

    def _base(self, operand: Operand, was: Operand, before: Variable) -> Hashable:
        """Return what the operand's new temporary holds, or None if it has its old variable."""
        is_merged = self._step == CLEANUP and before.kind in _CARRIERS
        if before in self._rows and (before in self._spilled or is_merged):
            return self._rows[before] + was.start // self._row - operand.start // self._row
        is_replaced = self._step == REMAT and before in self._copied
        if is_anonymous(before) and not is_replaced:
            return None
        return before, was.start - operand.start

    def _adopt(self, variable: Variable, before: Variable) -> None:
        """A temporary with a name needs only its parent."""
        is_fresh = variable.id > before.id or variable.kind is not Kind.ORDINARY
        if variable.origin is not before.origin and variable.parent is None and is_fresh:
            variable.parent = stood_for(before, variable.kind)

    def _transfer(self, pairing: Pairing) -> None:
        now = pairing.now
        operand, slot = payload(now), slot_of(now)
        if operand is None or slot is None:
            return
        if is_unresolved(now.srcs[0]):
            was_header = pairing.was and pairing.was.srcs[0].var
            bind(now.srcs[0], was_header or self._header)
        base = (slot.start - operand.start) // self._row
        was = pairing.was and payload(pairing.was)
        before = was and was.var
        if not is_unresolved(operand):
            if operand.var is not None and pairing.is_new:
                self._rows[operand.var] = base
            return
        if before is not None and self._step != CLEANUP and is_anonymous(before):
            self._inherit(pairing)
        elif now.opcode == opcodes.FILL:
            self.webs.start(base, Kind.TRANSIENT).add(operand, before, True)
        else:
            web = self.webs.latest.get(base) or self.webs.unread()
            web = web or self.webs.start(base, Kind.TRANSIENT)
            web.add(operand, before, False)
            web.is_stored = True

    def _move(self, pairing: Pairing, following: Sequence[Pairing]) -> None:
        """A new move completes a partial write, splits a range, or replaces a fill."""
        now, webs = pairing.now, self.webs
        target, source = now.dst, now.srcs[0]
        assert target is not None
        real = next((each for each in following if each.now.is_real), None)
        is_spilled = real is not None and real.is_new and real.now.opcode == opcodes.SPILL
        slot = slot_of(real.now) if real and is_spilled else None
        base = slot.start // self._row if slot else self._held(source, target)
        if base is None and self._step == CLEANUP:
            base = self._replaced_fill(now, target)
        into: Web | None = None
        if is_unresolved(target) and base in webs.latest and is_spilled:
            into = None if webs.latest[base].is_read else webs.latest[base]
        parent = source.direct
        if is_unresolved(source):
            held = self._held(target, source) or base
            if self._step == CLEANUP and isinstance(base, int):
                held = base + target.start // self._row - source.start // self._row
            origin = webs.latest.get(held) if self._step == CLEANUP else webs.unread(besides=into)
            held = self._wanted(pairing.next) if held is None else held
            origin = origin or webs.lasting.get(held) or webs.latest.get(held)
            if origin is None or origin is into:
                origin, into = into or webs.start(held, Kind.TRANSIENT), None
            origin.add(source, None, False)
            base, parent = origin.base if base is None else base, origin.parent
        if not is_unresolved(target):
            if target.var is not None and parent is not None:
                self._adopt(target.var, parent)
        elif self._step == CLEANUP:
            webs.writing(base, target, Kind.TRANSIENT).add(target, None, True)
        else:
            is_brief = is_spilled or (base in webs.lasting and not target.start)
            kind = Kind.TRANSIENT if is_brief and pairing.now.visa is not None else Kind.SPLIT
            if target.start and not is_spilled:
                into = webs.lasting.get(base)
            into = into or webs.start(base, Kind.TRANSIENT if is_spilled else kind)
            into.parent = into.parent or parent
            into.add(target, None, True)

    def _held(self, known: Operand, other: Operand) -> Hashable:
        """Return the base that one side of a move has, given the variable of the other."""
        if known.direct is None:
            return None
        if known.direct in self._rows:
            return self._rows[known.direct] + (known.start - other.start) // self._row
        return known.direct, known.start - other.start

    def _wanted(self, user: Pairing | None) -> Hashable:
        for operand, was, writes in user.accesses() if user else ():
            if is_unresolved(operand) and was is not None and was.var is not None and not writes:
                base = self._base(operand, was, was.var)
                if base is not None:
                    return base
        return None

    def _replaced_fill(self, move: Instruction, target: Operand) -> int | None:
        fills = self._removed_fills[move.visa]
        slot = slot_of(fills[0]) if fills else None
        if slot is None:
            return None
        if target.end >= slot.end - slot.start:
            fills.popleft()
        return slot.start // self._row

    def _other(self, now: Instruction) -> None:
        for operand in now.srcs:
            if is_unresolved(operand):
                self._unknown(now, operand, False)
        if now.dst is not None and is_unresolved(now.dst):
            self._unknown(now, now.dst, True)

    def _unknown(self, now: Instruction, operand: Operand, writes: bool) -> None:
        """Place an operand that the stage before did not have."""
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
        elif now.srcs[-1].text != SCRATCH_OFFSET_MASK and (web := webs.unread()):
            web.add(operand, None, False)
        else:
            bind(operand, self._header)
