"""Explain why each spilled variable got no register, and why it was chosen over others."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct

from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    integers,
    marked,
)
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.table import selected
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.colour.search import starts
from grfscope.gen.passes.context import Context
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Verdict


class _Peak(Struct, frozen=True, eq=False):
    """The point of highest pressure in a variable's live range."""

    instruction: Instruction
    block: int
    pressure: int
    live: Integers
    """The nodes that are live there. There are none for a variable that is never live."""
    movable: Integers
    """Those of them that are not precoloured."""


def crowded_out(colouring: Colouring, variables: Sequence[Variable]) -> list[Variable]:
    """Of some variables without a register, return those that pressure or the others keep out."""
    index = colouring.liveness.index
    peaks = _peaks(colouring, variables)
    return [
        variable
        for variable in variables
        if peaks[node := index[variable]].pressure > colouring.usable
        or colouring.assigner.find(node) is None
    ]


def record_spills(colouring: Colouring, context: Context, pass_name: str, round_: int) -> None:
    liveness, nodes = colouring.liveness, colouring.nodes
    peaks = _peaks(colouring, colouring.spilled)
    is_kept = ~marked(peaks.keys(), len(liveness.variables))
    diagnosis = _Diagnosis(colouring, context)
    for variable in colouring.spilled:
        node = liveness.index[variable]
        peak, cost = peaks[node], nodes.cost.item(node)
        candidates, cheaper, neighbours, standing = _rank(colouring, node, peak)
        rank, kept = 1 + len(cheaper), int(np.count_nonzero(is_kept[cheaper]))
        rule, cause = "pressure", ""
        if node in colouring.assigner.forced:
            rule, cause = "forced", "It is spilled because you asked for that. "
        elif peak.pressure <= colouring.usable:
            rule, cause = diagnosis.explain(variable, peak)
        text = f"{_demand(colouring, peak, round_)} {cause}{standing}"
        if kept and rule != "forced":
            text += (
                f" {count(kept, 'cheaper value')} still got a register, by fitting into a gap "
                "that this one could not use."
            )
        context.decide(
            pass_name, rule, Verdict.SPILLED, text, variable, peak.instruction, peak.block,
            round=round_, pressure=peak.pressure, usable=colouring.usable, rank=rank,
            live=candidates, cost=cost, references=int(nodes.references[node]),
            neighbours=neighbours,
        )  # fmt: skip


def record_kept(colouring: Colouring, context: Context, variable: Variable, round_: int) -> None:
    """Record how a variable that kept its register compares with those that were spilled."""
    liveness = colouring.liveness
    node = liveness.index[variable]
    peak = _peaks(colouring, [variable])[node]
    _, cheaper, _, standing = _rank(colouring, node, peak)
    spilled = {liveness.index[each] for each in colouring.spilled}.intersection(peak.live.tolist())
    dearer = len(spilled.difference(cheaper.tolist()))
    fate = f"{len(spilled):,} of them {'is' if len(spilled) == 1 else 'are'} spilled instead"
    fate += f", {dearer:,} no cheaper than it." if dearer else ", at less cost."
    text = f"{_demand(colouring, peak, round_)} "
    text += f"{standing} {fate}" if spilled else "Nothing that is live there is spilled."
    context.decide(
        "colour", "kept", Verdict.ALLOCATED, text, variable, peak.instruction, peak.block
    )


def _demand(colouring: Colouring, peak: _Peak, round_: int) -> str:
    file = colouring.nodes.file
    wanted = count(peak.pressure, "register" if file is File.GRF else f"{file} word")
    verb = "is" if peak.pressure == 1 else "are"
    return (
        f"At its fullest point in round {round_}, {wanted} {verb} "
        f"wanted and {colouring.usable} are free to use."
    )


def _rank(colouring: Colouring, node: int, peak: _Peak) -> tuple[int, Integers, int, str]:
    """Return the count of spill candidates, the cheaper ones, the degree, and a sentence."""
    costs, movable = colouring.nodes.cost, peak.movable
    cost, candidates = costs.item(node), 1 + int(np.count_nonzero(movable != node))
    cheaper = movable[costs[movable] < cost]
    # The neighbours are sorted, and the pieces come after the variables.
    neighbours = int(colouring.interference.graph.neighbours(node).searchsorted(len(costs)))
    price = "not meant to be spilled" if math.isinf(cost) else f"cost {_round(cost)}"
    text = (
        f"Of the {count(candidates, 'movable value')} live there it is the "
        f"{_ordinal(1 + len(cheaper))}cheapest to spill ({price}: "
        f"{count(int(colouring.nodes.references[node]), 'loop-weighted reference')}, "
        f"{count(neighbours, 'neighbour')})."
    )
    return candidates, cheaper, neighbours, text


def _round(cost: float) -> str:
    return f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"


def _ordinal(rank: int) -> str:
    if rank == 1:
        return ""
    suffix = "th" if 10 < rank % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix} "


def _peaks(colouring: Colouring, variables: Sequence[Variable]) -> dict[int, _Peak]:
    """Of equally full points, the last one in the first block counts."""
    liveness, after = colouring.liveness, colouring.pressure.by_position
    table, is_movable = liveness.table, liveness.references.columns.is_movable
    nodes = [liveness.index[variable] for variable in variables]

    @cache
    def peak_at(at: int) -> _Peak:
        if at < 0:
            return _Peak(table.code[0], 0, 0, integers(()), integers(()))
        live = liveness.segments.live_at(at)
        block = table.block.item(at)
        return _Peak(table.code[at], block, after.item(at), live, live[is_movable[live]])

    positions = _fullest_positions(liveness, after, marked(nodes, len(liveness.variables)))
    return {node: peak_at(positions.item(node)) for node in nodes}


def _fullest_positions(liveness: Liveness, after: Integers, is_asked: Booleans) -> Integers:
    """Return, by node, the fullest position at which it is live or written, or else -1."""
    table, live = liveness.table, selected(liveness.segments, is_asked[liveness.segments.node])
    writes = liveness.direct.where(liveness.direct.is_write & is_asked[liveness.direct.node])
    blocks, length = len(table.starts), len(after)
    rank = (after * blocks + blocks - 1 - table.block) * length + np.arange(length)
    # Every second maximum is that of the gap between two segments.
    bounds = np.column_stack([live.first, live.end]).ravel()
    highest = np.full(len(is_asked), -1)
    np.maximum.at(highest, live.node, np.maximum.reduceat(np.append(rank, 0), bounds)[::2])
    np.maximum.at(highest, writes.node, rank[writes.position])
    return np.where(highest < 0, -1, highest % length)


class _Diagnosis:
    """Finds what kept a variable out although the pressure is within the budget."""

    def __init__(self, colouring: Colouring, context: Context) -> None:
        self._colouring, self._context = colouring, context

    def explain(self, variable: Variable, peak: _Peak) -> tuple[str, str]:
        colouring, machine = self._colouring, self._context.machine
        liveness, assigner = colouring.liveness, colouring.assigner
        node = liveness.index[variable]
        neighbours = colouring.interference.graph.neighbours(node)
        size = int(colouring.nodes.size[node])
        truly_live = colouring.interference.live_edges.neighbours([node])
        variables = neighbours[neighbours < len(liveness.variables)]
        by_lanes = len(variables) - int((truly_live < len(liveness.variables)).sum())
        free = assigner.free(node)
        if by_lanes and assigner.find(node, truly_live) is not None:
            return "lanes", (
                f"It would fit, but divergence keeps it apart from {count(by_lanes, 'value')} "
                "never live with it: with another lane layout or a NoMask write, sharing a "
                "register would overwrite its inactive lanes. "
            )
        if starts(free, size) and colouring.nodes.step[node] == 4:
            return "alignment", (
                f"It needs {count(size, 'register')} starting at a multiple of four, and the gaps "
                "that are long enough start elsewhere. "
            )
        if starts(free, size) and colouring.nodes.step[node] > 1:
            return "alignment", (
                f"It needs {count(size, 'register')} starting at an even number, and the gaps "
                "that are long enough start at odd numbers. "
            )
        if starts(free, size):
            return "lanes", (
                "The free registers partly overlap values with its own lane layout. It may share "
                "registers with such a value only if both start at the same register. "
            )
        if free.bit_count() >= size:
            return "fragmentation", (
                f"The file is fragmented: {free.bit_count()} stay free throughout its range, but "
                f"not {size} in a row. "
            )
        padded = [
            each
            for each in map(liveness.variables.__getitem__, peak.live.tolist())
            if each.file is File.GRF
            and each.size < machine.grf_bytes <= self._context.demands.align(each)
            and each.kind is not Kind.CALL_CLOBBER
        ]
        waste = sum(1 - 2 * each.size / machine.grf_bytes for each in padded)
        if padded and peak.pressure + waste > colouring.usable:
            return "alignment", (
                f"Alignment wastes the spare registers: {count(len(padded), 'small value')} "
                "there must each start a register, which pressure does not count. "
            )
        stay = "stays" if free.bit_count() == 1 else "stay"
        return "fragmentation", (
            "The file is fragmented: there is room at each point of its range, but in different "
            f"registers. It needs {size}, and {free.bit_count()} {stay} free throughout. "
        )
