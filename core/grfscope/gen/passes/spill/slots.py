"""Spill slots: where in scratch memory each spilled variable lies."""

from __future__ import annotations

import numpy as np

from grfscope.gen.analyses.arrays import Booleans, booleans, integers, marked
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
        self.unshared: set[Variable] = set()
        """A copy out of a split loop stores these while dead, for which the graph has no edges."""
        self._row = context.machine.grf_bytes
        self.offsets: dict[Variable, int] = {}
        self.size = 0
        self._shares: bool | None = None
        self._shared: _SharedArea | None = None

    def begin_round(self, colouring: Colouring) -> None:
        if self._shares is None:
            self._shares = self._should_share(colouring)
        if self._shares:
            base = self._rounded(self.size)
            self._shared = _SharedArea(colouring, self._context, self.unshared, base)

    def of(self, variable: Variable) -> int:
        if variable not in self.offsets:
            if variable in self._split_temps:
                assert variable.parent is not None
                offset, text = (
                    self.of(variable.parent),
                    "Its split temporary goes back to the same slot.",
                )
            else:
                offset = self._shared.place(variable) if self._shared else self._rounded(self.size)
                reused = ", shared with values that are never live with it" * (offset < self.size)
                text = f"Its slot is scratch {offset:,}–{offset + variable.size - 1:,}{reused}."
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

    def _rounded(self, size: int) -> int:
        return -(-size // self._row) * self._row


class _SharedArea:
    """The slots of one round, where values that are never live together may lie on each other."""

    def __init__(
        self, colouring: Colouring, context: Context, unshared: set[Variable], base: int
    ) -> None:
        self._base, self._row = base, context.machine.grf_bytes
        self._liveness = liveness = colouring.liveness
        self._interference = colouring.interference
        self._layouts = context.demands.layouts_of(liveness.variables)
        self._shares_nothing = liveness.references.is_addressed.copy()
        if unshared:
            self._shares_nothing |= booleans(map(unshared.__contains__, liveness.variables))
        self._nodes = self._starts = integers(())
        """Of the values placed so far."""

    def place(self, variable: Variable) -> int:
        """Return the lowest offset at which it fits."""
        node, sizes = self._liveness.index[variable], self._liveness.references.columns.size
        clashes = self._clashes(node)
        starts = self._starts[clashes]
        ends = -(-(starts + sizes[self._nodes[clashes]]) // self._row) * self._row
        order = np.argsort(starts, kind="stable")
        # The gap before each slot begins where all the lower ones have ended.
        gaps = np.maximum.accumulate(np.append(self._base, ends[order]))
        fits = np.append(gaps[:-1] + variable.size <= starts[order], True)
        offset = int(gaps[fits.argmax()])
        self._nodes, self._starts = np.append(self._nodes, node), np.append(self._starts, offset)
        return offset

    def _clashes(self, node: int) -> Booleans:
        """Return which of the values placed so far it must not lie on."""
        nodes, layouts, intervals = self._nodes, self._layouts, self._interference.intervals
        neighbours = self._interference.graph.neighbours(node).astype(np.int64)
        count = len(layouts)  # The nodes after these are pieces of variables.
        clashes: Booleans = marked(neighbours[neighbours < count], count)[nodes]
        clashes |= self._shares_nothing[nodes] | self._shares_nothing[node]
        # The graph has no edge between values of one lane layout, which a whole slot would mix.
        if intervals is not None and layouts[node] != LaneLayout.IRREGULAR:
            clashes |= (layouts[nodes] == layouts[node]) & intervals.overlap(node, nodes)
        return clashes
