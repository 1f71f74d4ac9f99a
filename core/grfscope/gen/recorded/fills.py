"""The fills that the clean-up of spill code removed, some of which it replaced with moves."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Variable
from grfscope.gen.present.traffic import slot_of
from grfscope.gen.recorded.pairing import Pairing
from grfscope.gen.recorded.webs import DumpWebs


class RemovedFills:
    def __init__(self, removed: Iterable[Instruction], webs: DumpWebs, row: int) -> None:
        self._webs, self._row = webs, row
        self._by_visa: dict[int | None, list[Instruction]] = defaultdict(list)
        self.targets: set[Variable | None] = set()
        for each in removed:
            if each.opcode == opcodes.FILL and each.dst:
                self._by_visa[each.visa].append(each)
                self.targets.add(each.dst.var)
        self._last: tuple[int | None, int, int] | None = None
        """The last move's `$` number, the end of what it wrote, and its base."""

    def base_of(self, move: Pairing) -> int | None:
        """Return the row of scratch memory at which a new move's destination starts."""
        now, target = move.now, move.now.dst
        assert target is not None
        if self._last and self._last[:2] == (now.visa, target.start):
            base = self._last[2]  # A wide fill takes several moves.
        else:
            shift = target.start // self._row - now.srcs[0].start // self._row
            choices = self._choices(move)
            held = (each for each in choices if self._webs.computed(each[1] + shift, now.srcs[0]))
            if (choice := next(held, choices[0] if choices else None)) is None:
                return None
            fill, base = choice
            self._by_visa[now.visa].remove(fill)
        self._last = now.visa, target.end, base
        return base

    def _choices(self, move: Pairing) -> list[tuple[Instruction, int]]:
        """A fill may first have been merged with others. Its reader then shows where it lies."""
        accesses = move.next.accesses() if move.next else ()
        shifts = {was.var: now.start - was.start for now, was, _ in accesses if was}
        choices = [
            (fill, (slot.start - fill.dst.start - shifts.get(fill.dst.var, 0)) // self._row)
            for fill in self._by_visa[move.now.visa]
            if fill.dst and (slot := slot_of(fill))
        ]
        return sorted(choices, key=lambda each: not each[0].dst or each[0].dst.var not in shifts)
