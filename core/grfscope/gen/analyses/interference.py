"""The interference graph, with IGC's augmentation for inactive lanes in divergent code."""

from __future__ import annotations

import heapq
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from grfscope.gen import opcodes
from grfscope.gen.analyses.augmentation import (
    Demands,
    LaneLayout,
    align_regular_variables,
    find_layouts,
    lanes_matter,
    needs_row_match,
)
from grfscope.gen.analyses.cfg import Function
from grfscope.gen.analyses.graph import Edges, Graph
from grfscope.gen.analyses.intervals import Intervals, compute_intervals
from grfscope.gen.analyses.liveness import Liveness, members
from grfscope.gen.analyses.overlap import OverlapRules
from grfscope.gen.analyses.pieces import Piece, touched_pieces
from grfscope.gen.ir import Form, Kind
from grfscope.target.types import File

_SPILL_TEMPORARIES = (Kind.TRANSIENT, Kind.STAGING, Kind.COALESCED)
_SHORT_LIVED = -1


@dataclass(frozen=True, eq=False)
class Interference:
    graph: Graph
    """Its nodes are the variables, by their index in the liveness, and then their pieces."""
    weak: Graph
    """Weak edges join wide variables that may overlap only if they start at the same register."""
    pieces: dict[int, list[Piece]]
    intervals: Intervals | None
    """None if the graph needs no augmentation."""
    live_edges: Edges
    """The edges that liveness alone causes, before augmentation."""


def build_interference(
    liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands
) -> Interference:
    """Build the graph, and record in `demands` the lane layouts and the alignments they need."""
    builder = _Builder(liveness, pieces, demands)
    live_edges = builder.add_live_edges()
    intervals = None
    file = liveness.references.file
    if lanes_matter(liveness.program, file):
        find_layouts(liveness, demands)
        intervals = compute_intervals(liveness, pieces)
        builder.add_augmentation_edges(intervals)
        if file is File.GRF:
            align_regular_variables(liveness, demands)
    graph, weak = builder.finish()
    return Interference(graph, weak, pieces, intervals, live_edges)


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
        if self._pieces:
            self._edges.drop_within_owners(self._owner, len(self._variables))
        self._weak.drop(self._edges)
        return self._edges.graph(), self._weak.graph()

    def add_live_edges(self) -> Edges:
        """Return a copy of the edges so far."""
        liveness, edges, pieces = self._liveness, self._edges, self._pieces
        is_grf = liveness.references.file is File.GRF
        outputs = [index for index, variable in enumerate(self._variables) if variable.is_output]
        for group in (outputs, members(liveness.live_in[0])):
            edges.add_all(group, np.array(group, np.intp))
        is_through = bytearray(len(self._owner))
        as_flags = np.frombuffer(is_through, np.bool_)
        for steps, leaving in zip(liveness.steps, liveness.leaving, strict=True):
            # A variable that is live throughout the block interferes with every write in it.
            as_flags[leaving] = True
            live = {i for step in steps for i, _, whole in step.writes if whole and is_through[i]}
            if steps and steps[-1].instruction.opcode == opcodes.STACK_CALL:
                live = set(leaving.tolist())
            as_flags[[*live]] = False
            written: set[int] = set()
            for step in reversed(steps):
                instruction = step.instruction
                for index in step.may_write:
                    edges.add(index, live)
                    written.add(index)
                for index, operand, _ in step.writes if instruction.opcode != opcodes.KILL else ():
                    edges.add(index, live)
                    written.add(index)
                    for piece in touched_pieces(pieces[index], operand) if index in pieces else ():
                        edges.add(piece, live)
                        written.add(piece)
                for index, _, whole in step.writes:
                    if whole:
                        live.discard(index)
                        if index in pieces:
                            live.difference_update(piece.node for piece in pieces[index])
                if is_grf and instruction.opcode == opcodes.STACK_CALL:
                    self._pass_arguments(live)
                for index, operand in step.reads:
                    if operand is instruction.dst:
                        edges.add(index, live)
                        written.add(index)
                    if not is_through[index]:
                        live.add(index)
                        if index in pieces:
                            live.update(touched_pieces(pieces[index], operand))
                if step.may_read:
                    live.update(step.may_read)
            edges.add_all(written, leaving[as_flags[leaving]])
            as_flags[leaving] = False
        if is_grf:
            self._separate_operands()
        return edges.copy()

    def _pass_arguments(self, live: set[int]) -> None:
        for index, variable in enumerate(self._variables):
            if variable.kind is Kind.CALL_ARGUMENTS:
                self._edges.add(index, live)
                (live.add if variable.name == "%arg" else live.discard)(index)

    def _separate_operands(self) -> None:
        """Add edges between all pieces of the operands that the hardware forbids to overlap."""
        rules, pieces = OverlapRules(self._liveness, self._demands), self._pieces
        pairs = []
        for step in self._liveness.mentions.steps:
            if len(step.reads) > 1 and step.instruction.opcode in opcodes.SPLIT_SENDS:
                pairs.append((step.reads[0][0], step.reads[1][0]))
            for source in rules.sources_to_avoid(step):
                pairs.append((step.writes[0][0], source))
        pairs += [
            (one, piece.node)
            for pair in pairs
            if pair[0] in pieces or pair[1] in pieces
            for one, other in (pair, pair[::-1])
            for piece in pieces.get(other, ())
        ]
        self._edges.add_pairs(pairs)

    def add_augmentation_edges(self, intervals: Intervals) -> None:
        """Add edges between overlapping lexical intervals, unless their lane layouts match."""
        is_grf = self._liveness.references.file is File.GRF
        wide = {
            layout
            for layout in LaneLayout
            if is_grf and needs_row_match(layout, self._machine, self._demands)
        }
        crossing = 0
        for live_out in self._liveness.live_out:
            crossing |= live_out
        # Block-local spill temporaries cannot overwrite each other's inactive lanes.
        short_lived = {
            index
            for index, variable in enumerate(self._variables)
            if variable.kind in _SPILL_TEMPORARIES and not crossing >> index & 1
        }
        # Nodes of one group need no edges: a group is a regular layout, or those temporaries.
        count = len(self._variables)
        layouts = [self._demands.layouts[variable].value for variable in self._variables]
        groups = [layouts[owner] for owner in self._owner]
        irregular, wide_groups = LaneLayout.IRREGULAR.value, {layout.value for layout in wide}
        for node in short_lived:
            if groups[node] == irregular:
                groups[node] = _SHORT_LIVED
        active: dict[int, set[int]] = defaultdict(set)
        ends: list[tuple[int, int]] = []
        at_calls: dict[int, set[int]] = defaultdict(set)
        calls = ((position, -1, position) for position in intervals.calls)
        for start, node, end in sorted([*intervals.spans(), *calls]):
            while ends and ends[0][0] <= start:
                ended = heapq.heappop(ends)[1]
                active[groups[ended]].discard(ended)
            if node < 0:
                at_calls[self._liveness.flow.calls[intervals.calls[start]]].update(*active.values())
                continue
            group = groups[node]
            for other, nodes in active.items():
                if nodes and (other != group or group == irregular):
                    self._edges.add(node, nodes)
                elif group in wide_groups and node < count:
                    self._weak.add(node, [n for n in nodes if n < count])
            active[group].add(node)
            heapq.heappush(ends, (end, node))
        for entry, waiting in at_calls.items():
            self._add_callee_edges(self._liveness.flow.function_of[entry], waiting, wide)

    def _layout(self, node: int) -> LaneLayout:
        return self._demands.layouts[self._variables[self._owner[node]]]

    def _add_callee_edges(self, callee: Function, waiting: set[int], wide: set[LaneLayout]) -> None:
        """Keep a subroutine's writes off the inactive lanes of variables that span its call."""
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
            alike = [n for n in spanning if self._layout(n) is layout is not LaneLayout.IRREGULAR]
            unlike = set(spanning).difference(alike)
            for node in (index, *(piece.node for piece in self._pieces.get(index, ()))):
                self._edges.add(node, unlike)
            if layout in wide:
                self._weak.add(index, alike)
