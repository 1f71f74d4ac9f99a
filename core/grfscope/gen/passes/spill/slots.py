"""Spill slots: where in scratch memory each spilled variable lies."""

from __future__ import annotations

from grfscope.gen.analyses.augmentation import LaneLayout
from grfscope.gen.ir import Variable
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.split_loops import SplitTemporaries
from grfscope.views.decisions import Verdict


class Slots:
    """A variable gets its slot when the spill code first needs it."""

    def __init__(self, context: Context, split_temps: SplitTemporaries) -> None:
        self._context, self._split_temps = context, split_temps
        self._row = context.machine.grf_bytes
        self.offsets: dict[Variable, int] = {}
        self.size = 0
        self._shares: bool | None = None
        self._colouring: Colouring | None = None
        self._base = 0
        self._this_round: list[Variable] = []

    def begin_round(self, colouring: Colouring) -> None:
        self._colouring, self._base, self._this_round = colouring, self._rounded(self.size), []
        if self._shares is None:
            self._shares = self._should_share(colouring)

    def of(self, variable: Variable) -> int:
        if variable not in self.offsets:
            if variable in self._split_temps:
                assert variable.parent is not None
                offset, text = (
                    self.of(variable.parent),
                    "Its split temporary goes back to the same slot.",
                )
            else:
                offset = self._first_fit(variable) if self._shares else self._rounded(self.size)
                reused = ", shared with values that are never live with it" * (offset < self.size)
                text = f"Its slot is scratch {offset:,}–{offset + variable.size - 1:,}{reused}."
                self._this_round.append(variable)
            self.offsets[variable] = offset
            self.size = max(self.size, offset + variable.size)
            self._context.decide(
                "grf-spill", "slot", Verdict.ALLOCATED, text, variable, offset=offset,
                bytes=variable.size,
            )  # fmt: skip
        return self.offsets[variable]

    def _should_share(self, colouring: Colouring) -> bool:
        machine, choice = self._context.machine, self._context.options.grf_spill.share_slots
        if choice != "auto" or machine.has("-nospillcompression"):
            return choice == "always"
        margin, limit = machine.rules.slot_sharing_margin, machine.rules.slot_sharing_bytes
        is_large = (
            sum(each.size for each in colouring.spilled) * margin >= limit - machine.private_bytes
        )
        return is_large or machine.is_cm or colouring.liveness.program.uses_stack

    def _first_fit(self, variable: Variable) -> int:
        colouring = self._colouring
        assert colouring is not None
        index, intervals = colouring.liveness.index, colouring.interference.intervals
        neighbours = colouring.neighbours([variable])
        # The graph has no edge between values of one lane layout, which a whole slot would mix.
        layouts = self._context.demands.layouts
        # Splitting added references to these variables that the interference graph lacks.
        split = {temporary.parent for temporary in self._split_temps}
        addressed = colouring.liveness.references.points_to.addressed
        candidates = [
            other
            for other in self._this_round
            if other in neighbours
            or any(each in split or each in addressed for each in (variable, other))
            or (
                intervals is not None
                and layouts[variable] is layouts[other] is not LaneLayout.IRREGULAR
                and intervals.overlap(index[variable], index[other])
            )
        ]
        offset = self._base
        for other in sorted(candidates, key=self.offsets.__getitem__):
            if offset + variable.size <= self.offsets[other]:
                break
            offset = max(offset, self._rounded(self.offsets[other] + other.size))
        return offset

    def _rounded(self, size: int) -> int:
        return -(-size // self._row) * self._row
