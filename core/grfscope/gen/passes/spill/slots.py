"""Spill slots: where in scratch memory each spilled variable lies."""

from __future__ import annotations

import numpy as np

from grfscope.gen.analyses.arrays import (
    booleans,
    integers,
    is_among,
)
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
        liveness, intervals = colouring.liveness, colouring.interference.intervals
        node, others = liveness.index[variable], self._this_round
        nodes = integers(map(liveness.index.__getitem__, others))
        clashes = is_among(nodes, colouring.interference.graph.neighbours(node).astype(np.int64))
        if not self._context.machine.rules.splits_only_live_values:
            # The copy out of a split loop may store a dead value, for which the graph has no edges.
            split = {temporary.parent for temporary in self._split_temps}
            clashes |= booleans(map(split.__contains__, others)) | (variable in split)
        clashes |= liveness.references.is_addressed[nodes] | liveness.references.is_addressed[node]
        # The graph has no edge between values of one lane layout, which a whole slot would mix.
        demands = self._context.demands
        if intervals is not None and (layout := demands.layouts[variable]) != LaneLayout.IRREGULAR:
            clashes |= (demands.layouts_of(others) == layout) & intervals.overlap(node, nodes)
        starts = integers(map(self.offsets.__getitem__, others))[clashes]
        ends = -(-(starts + liveness.references.columns.size[nodes[clashes]]) // self._row)
        order = np.argsort(starts, kind="stable")
        # The gap before each slot begins where all the lower ones have ended.
        gaps = np.maximum.accumulate(np.append(self._base, ends[order] * self._row))
        fits = np.append(gaps[:-1] + variable.size <= starts[order], True)
        return int(gaps[fits.argmax()])

    def _rounded(self, size: int) -> int:
        return -(-size // self._row) * self._row
