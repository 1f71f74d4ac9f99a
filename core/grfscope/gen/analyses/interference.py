"""Which variables may not share a register."""

from __future__ import annotations

import heapq
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import Function
from grfscope.gen.analyses.graph import Edges, Graph
from grfscope.gen.analyses.intervals import Intervals, compute_intervals
from grfscope.gen.analyses.lanes import (
    Demands,
    Layout,
    align_regular_variables,
    find_layouts,
    lanes_matter,
    needs_row_match,
)
from grfscope.gen.analyses.liveness import Liveness, members
from grfscope.gen.analyses.pieces import Piece, touched_pieces
from grfscope.gen.analyses.references import Step
from grfscope.gen.ir import Form, Kind, Operand
from grfscope.view import File

_SPILL_TEMPORARIES = (Kind.TRANSIENT, Kind.STAGING, Kind.COALESCED)


@dataclass(frozen=True, eq=False)
class Interference:
    graph: Graph
    """Over the variables, by their index in the liveness, and then their pieces."""
    weak: Graph
    """Wide variables of one layout. They may overlap only if they start at the same register."""
    pieces: dict[int, list[Piece]]
    intervals: Intervals | None
    """None where lanes play no part."""


def build_interference(
    liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands
) -> Interference:
    """Also records in `demands` the layouts that it finds, and the alignments that they need."""
    builder = _Builder(liveness, pieces, demands)
    builder.add_live_edges()
    intervals = None
    file = liveness.references.file
    if lanes_matter(liveness.program, file):
        find_layouts(liveness, demands.layouts)
        intervals = compute_intervals(liveness, pieces)
        builder.add_lane_edges(intervals)
        if file is File.GRF:
            align_regular_variables(liveness, demands)
    graph, weak = builder.finish()
    return Interference(graph, weak, pieces, intervals)


def live_graph(liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands) -> Graph:
    """Return the graph without the edges that only lanes cause."""
    builder = _Builder(liveness, pieces, demands)
    builder.add_live_edges()
    return builder.finish()[0]


def operands_to_separate(step: Step, liveness: Liveness, demands: Demands) -> list[int]:
    """Return the sources that the destination may not overlap, even if they end here."""
    instruction, reads, machine = step.instruction, step.reads, liveness.program.machine
    if not step.writes:
        return []
    if instruction.opcode in opcodes.DPAS:
        return [index for index, source in reads if source is instruction.srcs[1]]
    if instruction.loads and machine.separates_send_operands:
        return [index for index, _ in reads]
    if not machine.platform.separates_operands:
        return []
    # A wide instruction runs in two passes, and the first may ruin the second's input.
    dst, row = step.writes[0][1], machine.platform.grf_bytes
    from_row = row if machine.is_current else 1
    is_wide = dst.touched.bit_length() + dst.start % from_row > row
    parity = _parity(dst, row, demands) if is_wide else None
    unsafe = []
    for index, source in reads:
        if source.touched.bit_length() + source.start % from_row <= row:
            is_safe = not is_wide
        else:
            is_safe = parity is not None and parity == _parity(source, row, demands)
        if not is_safe:
            unsafe.append(index)
    return [*unsafe, *step.may_read]


def _parity(operand: Operand, row: int, demands: Demands) -> int | None:
    """Return 1 for an odd first register and 0 for an even one, if alignment decides it."""
    variable = operand.var
    home = None if variable is None else variable.home
    is_even = variable in demands.even if home is None else home // row % 2 == 0
    return operand.start // row % 2 if is_even else None


class _Builder:
    def __init__(
        self, liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands
    ) -> None:
        self._liveness, self._pieces, self._demands = liveness, pieces, demands
        self._variables = liveness.variables
        self._machine = liveness.program.machine
        self._owner = list(range(len(self._variables)))
        for index, found in pieces.items():
            self._owner += [index] * len(found)
        self._edges, self._weak = Edges(len(self._owner)), Edges(len(self._owner))

    def finish(self) -> tuple[Graph, Graph]:
        graph, weak = self._edges.graph(), self._weak.graph()
        if self._pieces:
            owner, count = np.array(self._owner, np.int32), len(self._variables)
            are_pieces = (graph.rows >= count) & (graph.columns >= count)
            graph = graph.where((owner[graph.rows] != owner[graph.columns]) & ~are_pieces)
        if len(weak.rows):
            weak = weak.where(~np.isin(weak.keys(), graph.keys()))
        return graph, weak

    def add_live_edges(self) -> None:
        liveness, edges, pieces = self._liveness, self._edges, self._pieces
        is_grf = liveness.references.file is File.GRF
        outputs = [index for index, variable in enumerate(self._variables) if variable.is_output]
        for group in (outputs, members(liveness.live_in[0])):
            edges.add_all(group, group)
        for steps, leaving in zip(liveness.steps, liveness.leaving, strict=True):
            # What is live all through the block meets each of its writes: those go in at once.
            through = set(leaving.tolist())
            live = through & {i for step in steps for i, _, whole in step.writes if whole}
            if steps and steps[-1].instruction.opcode == opcodes.STACK_CALL:
                live = set(through)
            through -= live
            written: set[int] = set()
            for step in reversed(steps):
                instruction = step.instruction
                changed = list(step.may_write)
                for index, operand, _ in step.writes if instruction.opcode != opcodes.KILL else ():
                    changed.append(index)
                    if index in pieces:
                        changed += touched_pieces(pieces[index], operand)
                for index in changed:
                    edges.add(index, live)
                written.update(changed)
                for index, _, whole in step.writes:
                    if whole:
                        live.discard(index)
                        if index in pieces:
                            live.difference_update(piece.node for piece in pieces[index])
                if is_grf and (step.reads or step.may_read):
                    self._separate_operands(step)
                if instruction.opcode == opcodes.STACK_CALL and is_grf:
                    self._pass_arguments(live)
                for index, operand in step.reads:
                    if operand is instruction.dst:
                        edges.add(index, live)
                        written.add(index)
                    if index not in through:
                        live.add(index)
                        if index in pieces:
                            live.update(touched_pieces(pieces[index], operand))
                live.update(step.may_read)
            edges.add_all(written, through)

    def _pass_arguments(self, live: set[int]) -> None:
        for index, variable in enumerate(self._variables):
            if variable.kind is Kind.CALL_ARGUMENTS:
                self._edges.add(index, live)
                (live.add if variable.name == "%arg" else live.discard)(index)

    def _separate(self, first: int, second: int) -> None:
        """Keep two variables apart in all their pieces."""
        self._edges.add(first, (second,))
        for one, other in ((first, second), (second, first)):
            if other in self._pieces:
                self._edges.add(one, [piece.node for piece in self._pieces[other]])

    def _separate_operands(self, step: Step) -> None:
        instruction, reads = step.instruction, step.reads
        if instruction.opcode in opcodes.SPLIT_SENDS and len(reads) > 1:
            self._separate(reads[0][0], reads[1][0])
        for index in operands_to_separate(step, self._liveness, self._demands):
            self._separate(step.writes[0][0], index)

    def add_lane_edges(self, intervals: Intervals) -> None:
        """Sweep over the intervals: those that overlap interfere, unless their lanes match."""
        program = self._liveness.program
        is_grf = self._liveness.references.file is File.GRF
        wide = {layout for layout in Layout if is_grf and needs_row_match(layout, program)}
        crossing = 0
        for live_out in self._liveness.live_out:
            crossing |= live_out
        # Spill temporaries that stay in their block need no protection from each other.
        fleeting = {
            index
            for index, variable in enumerate(self._variables)
            if variable.kind in _SPILL_TEMPORARIES and not crossing >> index & 1
        }
        active: dict[tuple[Layout, bool], set[int]] = defaultdict(set)
        ends: list[tuple[int, int]] = []
        at_calls: dict[int, set[int]] = defaultdict(set)
        events = [(start, node) for node, start in intervals.first.items()]

        def group_of(node: int) -> tuple[Layout, bool]:
            layout = self._layout(node)
            return layout, layout is Layout.IRREGULAR and node in fleeting

        for start, node in sorted([*events, *((position, -1) for position in intervals.calls)]):
            while ends and ends[0][0] <= start:
                ended = heapq.heappop(ends)[1]
                active[group_of(ended)].remove(ended)
            if node < 0:
                at_calls[self._liveness.flow.calls[intervals.calls[start]]].update(*active.values())
                continue
            group = layout, is_fleeting = group_of(node)
            for other, nodes in active.items():
                if other != group or (layout is Layout.IRREGULAR and not is_fleeting):
                    self._edges.add(node, nodes)
                elif layout in wide and node < len(self._variables):
                    self._weak.add(node, [n for n in nodes if n < len(self._variables)])
            active[group].add(node)
            heapq.heappush(ends, (intervals.last[node], node))
        for entry, waiting in at_calls.items():
            self._add_callee_edges(self._liveness.flow.function_of[entry], waiting, wide)

    def _layout(self, node: int) -> Layout:
        return self._demands.layouts[self._variables[self._owner[node]]]

    def _add_callee_edges(self, callee: Function, waiting: set[int], wide: set[Layout]) -> None:
        """What a subroutine writes may hit the switched-off lanes of what spans its call."""
        liveness = self._liveness
        functions = [callee]
        written: set[int] = set()
        for function in functions:
            functions += [each for each in liveness.flow.callees(function) if each not in functions]
            for step in (step for at in function.blocks for step in liveness.steps[at]):
                written.update(index for index, _, _ in step.writes)
                if step.instruction.opcode == "return":
                    written.update(index for index, op in step.reads if op.form is Form.DIRECT)
        is_local = liveness.references.is_local
        spanning = [
            n for n in waiting if n < len(self._variables) and not is_local(self._variables[n])
        ]
        for index in written:
            layout = self._layout(index)
            alike = [n for n in spanning if self._layout(n) is layout is not Layout.IRREGULAR]
            unlike = set(spanning).difference(alike)
            for node in (index, *(piece.node for piece in self._pieces.get(index, ()))):
                self._edges.add(node, unlike)
            if layout in wide:
                self._weak.add(index, alike)
