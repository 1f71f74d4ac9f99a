"""Trivial, local (linear scan) and hybrid allocation. They precede colouring and never spill."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Iterable
from functools import cached_property
from heapq import heappop, heappush

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import (
    is_among,
)
from grfscope.gen.analyses.augmentation import LaneLayout, align_regular_variables, lanes_matter
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.overlap import sources_to_avoid
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.ir import Variable
from grfscope.gen.passes.colour.assign import allowed_places, word_alignment
from grfscope.gen.passes.colour.colouring import colour
from grfscope.gen.passes.colour.search import lowest, multiples, starts
from grfscope.gen.passes.context import Context
from grfscope.target.regions import span
from grfscope.target.types import WORD, File
from grfscope.views.decisions import Verdict

_TERNARY_SHARE = 0.04


def allocate_locally(liveness: Liveness, context: Context) -> dict[Variable, int] | None:
    """Return registers for all variables, or None. The alignments that it raises stay raised."""
    program, machine = liveness.program, context.machine
    is_on = context.options.colour.local_first and not machine.has("-nolocalra")
    is_on = is_on and not context.options.overrides.spill
    if not is_on or context.flow.calls or program.uses_stack:
        return None
    file = _File(liveness, context)
    movable = [variable for variable in liveness.variables if variable.precoloured is None]
    columns = liveness.references.columns
    sizes = -(-columns.size // machine.grf_bytes) * columns.is_movable
    rows = int(sizes.sum())
    if rows < machine.grf_count and (places := file.place_apart(movable, 0)) is not None:
        _record(context, "trivial", f"All values together need {rows} registers: each has its own.")
        return places
    _align_masked_variables(liveness, context)
    # The first scan leaves the top registers to the global variables, if those need few.
    is_global = columns.is_movable & ~liveness.references.is_local
    others = int(sizes[is_global].sum())
    keeps_room = 0 < others <= context.options.colour.local_spare
    spares = (others, 0) if keeps_room and not _avoids_bank_conflicts(liveness) else (0,)
    # No scan can succeed if the global variables alone are larger than the file.
    may_fit = columns.size[is_global].sum() <= machine.grf_count * machine.grf_bytes
    for spare in spares if may_fit else ():
        local, used = file.scan_blocks(spare)
        rest = file.place_apart([variable for variable in movable if variable not in local], used)
        if rest is not None:
            text = "A scan of each block placed its values, and left room for the rest."
            _record(context, "local", text)
            return local | rest
    return _colour_the_rest(liveness, file, context)


def _avoids_bank_conflicts(liveness: Liveness) -> bool:
    """Return whether the first scan avoids bank conflicts, as with many three-source operations."""
    is_send = liveness.table.has_opcode(*opcodes.SENDS)
    ternary = int(((liveness.table.instructions.sources == 3) & ~is_send).sum())
    return ternary >= max(_TERNARY_SHARE * len(is_send), int(is_send.sum()))


def _record(context: Context, rule: str, text: str) -> None:
    context.decide("colour", rule, Verdict.ALLOCATED, text)


def _align_masked_variables(liveness: Liveness, context: Context) -> None:
    """Align every variable without a NoMask write, since lane layouts are not known yet."""
    if not lanes_matter(liveness.program, File.GRF):
        return
    demands = context.demands
    mentions, references = liveness.mentions, liveness.references
    is_unmasked = mentions.is_write & liveness.table.instructions.no_mask[mentions.position]
    layouts = demands.layouts_of(liveness.variables)
    nodes = mentions.node[is_unmasked & ~references.is_addressed[mentions.node]]
    layouts[nodes] = LaneLayout.IRREGULAR
    align_regular_variables(liveness, layouts, demands)
    demands.layouts.clear()


def _colour_the_rest(
    liveness: Liveness, file: _File, context: Context
) -> dict[Variable, int] | None:
    machine, margin = context.machine, context.options.colour.hybrid_margin
    pressure = compute_pressure(liveness, context.demands.aligns).highest
    if not machine.is_cm and pressure >= machine.grf_count - margin:
        context.decide(
            "colour", "hybrid", Verdict.SKIPPED,
            f"Hybrid allocation is not tried: the pressure of {pressure} is within {margin} of the "
            f"{machine.grf_count} registers.",
            option="colour.hybrid_margin", pressure=pressure, margin=margin,
        )  # fmt: skip
        is_forgotten = machine.rules.forgets_local_alignment and machine.platform.version < 11
        if is_forgotten or machine.is_native_simd32:
            context.demands.keep_declared_steps()
        return None
    colouring = colour(liveness, context, fixed=file.scan_blocks(0)[0])
    if colouring.spilled:
        context.demands.keep_declared_steps()
        context.decide(
            "colour", "hybrid", Verdict.REFUSED, "Hybrid allocation found too little room."
        )
        return None
    _record(context, "hybrid", "A scan of each block placed its values, and colouring the rest.")
    return colouring.places


class _File:
    """The general registers, as a bit set of words."""

    def __init__(self, liveness: Liveness, context: Context) -> None:
        self._liveness, self._context = liveness, context
        self._per_register = context.machine.grf_bytes // WORD
        self._words = context.machine.grf_count * self._per_register
        references = liveness.references
        self._in_sends = set(references.columns.variable[references.is_in_send].tolist())
        self._scans: dict[int, tuple[dict[Variable, int], int]] = {}
        as_words: dict[int, int] = {}
        self._allowed = {}
        for variable, allowed in zip(liveness.variables, allowed_places(liveness), strict=True):
            if allowed not in as_words:
                as_words[allowed] = sum(
                    span(self._per_register) << register * self._per_register
                    for register in range(context.machine.grf_count)
                    if allowed >> register & 1
                )
            self._allowed[variable] = as_words[allowed]
        self._fixed = {
            index: self._extent(variable, variable.precoloured)
            for index, variable in enumerate(liveness.variables)
            if variable.precoloured is not None
        }

    def place_apart(self, variables: Iterable[Variable], used: int) -> dict[Variable, int] | None:
        """Give each variable words of its own, which no other variable reuses."""
        for extent in self._fixed.values():
            used |= extent
        places = {}
        ends_thread = self._liveness.references.end_of_thread
        for variable in sorted(variables, key=lambda variable: variable not in ends_thread):
            if (place := self._find(variable, used)) is None:
                return None
            places[variable] = place
            used |= self._extent(variable, place)
        return places

    def scan_blocks(self, spare: int) -> tuple[dict[Variable, int], int]:
        """Place the block-local variables that fit, and return also the registers used."""
        if spare not in self._scans:
            self._scans[spare] = self._scan_all(spare)
        return self._scans[spare]

    def _scan_all(self, spare: int) -> tuple[dict[Variable, int], int]:
        intervals, inputs = self._intervals
        top = span(self._words) & ~span(max(self._words - spare * self._per_register, 0))
        inputs = [*inputs, (sys.maxsize, top)]
        places: dict[Variable, int] = {}
        for block in intervals:
            places |= self._scan(block, inputs)
        used = 0
        for variable, place in places.items():
            used |= self._registers(variable, place)
        return places, used

    def _scan(
        self, block: dict[int, list[int]], inputs: list[tuple[int, int]]
    ) -> dict[Variable, int]:
        """Run a linear scan that avoids recently freed registers, and evicts longer intervals."""
        rest = 2 * self._context.options.colour.local_rest
        places: dict[Variable, int] = {}
        ends: dict[Variable, int] = {}
        """The interval ends of the placed variables that are active. They occupy `taken`."""
        ending: list[tuple[int, int]] = []
        freed: deque[tuple[int, int]] = deque()
        taken, variables = 0, self._liveness.variables
        for index, (first, last) in block.items():
            while ending and ending[0][0] <= first:
                end, node = heappop(ending)
                if ends.pop(ended := variables[node], None) is not None:
                    taken &= ~self._extent(ended, places[ended])
                    freed.append((end, self._registers(ended, places[ended])))
            while freed and freed[0][0] + rest <= first:
                freed.popleft()
            variable, busy, resting = variables[index], taken, 0
            for until, extent in inputs:
                busy |= extent * (until > first)
            for _, registers in freed:
                resting |= registers
            place = self._find(variable, busy | resting)
            place = self._find(variable, busy) if place is None else place
            if place is None:
                longer = [v for v, end in ends.items() if end > last and v.size >= variable.size]
                if longer:
                    evicted = max(longer, key=ends.__getitem__)
                    del ends[evicted]
                    others = ~self._extent(evicted, places.pop(evicted))
                    place, taken = self._find(variable, busy & others), taken & others
            if place is not None:
                places[variable], ends[variable] = place, last
                taken |= self._extent(variable, place)
                heappush(ending, (last, index))
        return places

    @cached_property
    def _intervals(self) -> tuple[list[dict[int, list[int]]], list[tuple[int, int]]]:
        """Return each block's local intervals, and until when the fixed variables hold their words.

        An instruction takes two positions: a source that the destination must avoid needs both.
        """
        liveness = self._liveness
        references, variables, mentions = liveness.references, liveness.variables, liveness.mentions
        _, apart = sources_to_avoid(liveness, self._context.demands)
        keys = (each.position * len(variables) + each.node for each in (mentions, apart))
        positions = 2 * liveness.table.ordinal[mentions.position] + 2
        ends = positions + (mentions.is_write | is_among(*keys))
        is_local = (references.is_local & references.columns.is_movable).tolist()
        last_use = dict.fromkeys(self._fixed, 0)
        blocks: list[dict[int, list[int]]] = [{} for _ in liveness.live_out]
        columns = (mentions.node, mentions.block, mentions.is_write, positions, ends)
        for index, at, is_write, position, end in zip(*(c.tolist() for c in columns), strict=True):
            if index in last_use:
                last_use[index] = end
            elif index in blocks[at]:
                blocks[at][index][1] = end
            elif is_write and is_local[index]:
                blocks[at][index] = [position, end]
            else:
                is_local[index] = False
        forever = 2 * int((~liveness.table.is_kill).sum()) + 2
        held: dict[int, int] = {}
        for index, extent in self._fixed.items():
            variable = variables[index]
            stays = self._context.flow.jumps_back or variable.is_output
            until = (
                forever if stays or variable in references.points_to.addressed else last_use[index]
            )
            held[until] = held.get(until, 0) | extent
        return blocks, list(held.items())

    def _extent(self, variable: Variable, place: int) -> int:
        return span(self._length(variable)) << place // WORD

    def _registers(self, variable: Variable, place: int) -> int:
        machine = self._context.machine
        first = place // machine.grf_bytes * self._per_register
        return span(machine.rows(variable.size) * self._per_register) << first

    def _length(self, variable: Variable) -> int:
        """A send writes whole registers, whatever the size of its variable."""
        words = -(-variable.size // WORD)
        if variable.precoloured is None and variable in self._in_sends:
            return -(-words // self._per_register) * self._per_register
        return words

    def _find(self, variable: Variable, used: int) -> int | None:
        length, per_register = self._length(variable), self._per_register
        if (step := self._context.demands.step(variable)) > 1:
            beginnings = multiples(step * per_register, self._words)
        elif length >= per_register:
            beginnings = multiples(per_register, self._words)
        else:
            align = min(word_alignment(variable, self._context), per_register)
            inside = multiples(align, per_register - length + 1)
            beginnings = inside * multiples(per_register, self._words)
        word = lowest(starts(self._allowed[variable] & ~used, length) & beginnings)
        return None if word is None else word * WORD
