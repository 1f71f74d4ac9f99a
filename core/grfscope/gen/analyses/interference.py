"""The interference graph, with IGC's augmentation for inactive lanes in divergent code."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    is_among,
    marked,
    runs,
    stable_order,
    starts_group,
)
from grfscope.gen.analyses.augmentation import (
    Demands,
    LaneLayout,
    align_regular_variables,
    find_layouts,
    lanes_matter,
    needs_row_match,
)
from grfscope.gen.analyses.cfg import Function
from grfscope.gen.analyses.dataflow import call_mentions
from grfscope.gen.analyses.dense_graph import make_graphs
from grfscope.gen.analyses.graph import Edges, Graph
from grfscope.gen.analyses.intervals import Intervals, compute_intervals
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.overlap import sources_to_avoid
from grfscope.gen.analyses.pieces import Piece, owners, piece_mentions, with_each_piece
from grfscope.gen.analyses.segments import TICKS, Events, Segments, Tick, find_changes, use_events
from grfscope.gen.analyses.table import DESTINATION, selected
from grfscope.gen.ir import Form, Kind
from grfscope.target.types import File

_SPILL_TEMPORARIES = (Kind.TRANSIENT, Kind.STAGING, Kind.COALESCED)
_SHORT_LIVED = -1
_FEW_SEGMENTS = 24


class Interference(Struct, frozen=True, eq=False, dict=True):
    """The graphs are made on first use. Remat needs only the neighbours of a few nodes."""

    edges: Edges
    make_graphs: Callable[[], list[Graph]]
    pieces: dict[int, list[Piece]]
    intervals: Intervals | None
    """None if the graph needs no augmentation."""
    live_edges: Edges
    """The edges that liveness alone causes, before augmentation."""
    loops: Integers
    """Each node's weak edges to itself: a callee writes it, and its interval spans the call."""

    @property
    def graph(self) -> Graph:
        """Its nodes are the variables, by their index in the liveness, and then their pieces."""
        return self._graphs[0]

    @property
    def weak(self) -> list[Graph]:
        """Weak edges join wide variables that may overlap only if they start at one register.

        An edge that is in several of these graphs counts for each in a degree.
        """
        return [each for each in self._graphs[1:] if each.has_edges]

    @cached_property
    def _graphs(self) -> list[Graph]:
        return self.make_graphs()


def build_interference(
    liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands
) -> Interference:
    """Build the graph, and record in `demands` the lane layouts and the alignments they need."""
    builder = _Builder(liveness, pieces, demands)
    during = builder.add_live_edges()
    live_edges, intervals = builder.edges.copy(), None
    during.add_to(live_edges)
    file = liveness.references.file
    if lanes_matter(liveness.program, file):
        layouts = find_layouts(liveness, demands)
        intervals = compute_intervals(liveness, pieces)
        during = builder.add_augmentation_edges(intervals, layouts, during)
        if file is File.GRF:
            align_regular_variables(liveness, layouts, demands)
    during.add_to(builder.edges)
    return Interference(builder.edges, builder.finish, pieces, intervals, live_edges, builder.loops)


class _WritesDuring(NamedTuple):
    """Each of `live` is live during the `written` nodes' writes from `first` up to `end`."""

    live: Integers
    written: Integers
    first: Integers
    end: Integers
    position: Integers
    """Of each write."""

    def add_to(self, edges: Edges) -> None:
        edges.add_runs(self.live, self.written, self.first, self.end)

    def where(self, is_live: Booleans, is_written: Booleans | None = None) -> _WritesDuring:
        live, first, end = self.live[is_live], self.first[is_live], self.end[is_live]
        if is_written is None:
            return self._replace(live=live, first=first, end=end)
        kept = np.append(0, is_written.cumsum())
        return _WritesDuring(
            live, self.written[is_written], kept[first], kept[end], self.position[is_written]
        )


class _Builder:
    def __init__(
        self, liveness: Liveness, pieces: dict[int, list[Piece]], demands: Demands
    ) -> None:
        self._liveness, self._pieces, self._demands = liveness, pieces, demands
        self._count = len(liveness.variables)
        self._is_grf = liveness.references.file is File.GRF
        self._owner = owners(liveness, pieces)
        self.edges, self._weak = Edges(len(self._owner)), [Edges(len(self._owner))]
        self.loops = np.zeros(len(self._owner), np.int64)

    def finish(self) -> list[Graph]:
        return make_graphs(self.edges, self._weak, self._owner, self._count)

    def add_live_edges(self) -> _WritesDuring:
        """Join what is written with all that is live just after. Return the bulk, not yet added."""
        liveness, table = self._liveness, self._liveness.table
        outputs = liveness.references.columns.is_output.nonzero()[0]
        for group in (outputs, liveness.nodes(liveness.live_in[0])):
            self.edges.add_runs(group, group, np.zeros_like(group), np.arange(len(group)))
        of_pieces, touches = piece_mentions(liveness, self._pieces)
        calls = call_mentions(table, liveness.references)
        direct = liveness.mentions.followed_by(of_pieces.where(touches))
        written = direct.followed_by(liveness.indirect)
        written = written.where(written.is_write & ~table.is_kill[written.position])
        # The address of an indirect destination is treated as if it were written too.
        addresses = direct.where(self._is_address(direct))
        node = np.concatenate([written.node, addresses.node, calls.node])
        time = np.concatenate(
            [
                written.position * TICKS + Tick.END,
                addresses.position * TICKS + Tick.AFTER_ADDRESS,
                calls.position * TICKS + Tick.AFTER_CALL,
            ]
        )
        order = stable_order(time)
        live = self._segments(of_pieces.where(touches | of_pieces.is_whole), calls, addresses)
        if self._is_grf:
            self._separate_operands()
        return self._join(live, node[order], time[order])

    def _join(self, live: Segments, node: Integers, time: Integers) -> _WritesDuring:
        """Join each node with what is live at its time. The times are in ascending order.

        A variable is often written in parts. A later write adds only what has turned live since
        the one before, so where that is little, it is listed alone.
        """
        live = selected(live, stable_order(live.first))
        begun, order = np.searchsorted(live.first, time, "right"), stable_order(node)
        before = np.zeros_like(begun)
        before[order] = np.where(starts_group(node[order]), 0, np.roll(begun[order], 1))
        is_repeat = begun - before <= _FEW_SEGMENTS
        counts = (begun - before)[is_repeat]
        fresh = selected(live, runs(before[is_repeat], counts))
        lasts = fresh.end > np.repeat(time[is_repeat], counts)
        self.edges.add_pairs(np.repeat(node[is_repeat], counts)[lasts], fresh.node[lasts])
        node, time = node[~is_repeat], time[~is_repeat]
        first, end = np.searchsorted(time, live.first), np.searchsorted(time, live.end)
        return _WritesDuring(live.node, node, first, end, time // TICKS).where(first < end)

    def _is_address(self, mentions: Mentions) -> Booleans:
        is_dst: Booleans = self._liveness.table.operands.slot[mentions.operand] == DESTINATION
        return is_dst & ~mentions.is_write

    def _segments(self, of_pieces: Mentions, calls: Mentions, addresses: Mentions) -> Segments:
        """Return the live ranges in ticks, with the pieces' and with what calls pass."""
        liveness = self._liveness
        if not (self._pieces or len(calls.node) or len(addresses.node)):
            return liveness.changes.segments()
        direct = liveness.direct.followed_by(of_pieces)
        events = [
            use_events(direct.where(~self._is_address(direct)), liveness.indirect),
            Events.of(addresses, Tick.READ_ADDRESS),
            Events.of(calls, Tick.CALL),
        ]
        return find_changes(Events.joined(events), liveness.table, liveness.exits).segments()

    def _separate_operands(self) -> None:
        """Add edges between all pieces of the operands that the hardware forbids to overlap."""
        liveness, mentions = self._liveness, self._liveness.mentions
        in_send = liveness.table.has_opcode(*opcodes.SPLIT_SENDS)[mentions.position]
        reads = mentions.where(in_send & ~mentions.is_write)
        is_first = starts_group(reads.position)
        payloads = (is_first[:-1] & ~is_first[1:]).nonzero()[0]
        written, sources = sources_to_avoid(liveness, self._demands)
        ones = np.append(reads.node[payloads], written)
        others = np.append(reads.node[payloads + 1], sources.node)
        self.edges.add_pairs(ones, others)
        for one, other in ((ones, others), (others, ones)) if self._pieces else ():
            which, pieces = with_each_piece(other, self._owner, self._count)
            self.edges.add_pairs(one[which], pieces)

    def add_augmentation_edges(
        self, intervals: Intervals, layouts: Integers, during: _WritesDuring
    ) -> _WritesDuring:
        """Add edges between overlapping lexical intervals, unless their lane layouts match.

        Most of the edges in `during` are among these, and listing them twice would be slow. This
        adds the others of the nodes that are live only within their intervals. It returns the rest.
        """
        liveness, machine = self._liveness, self._liveness.program.machine
        wide = {
            layout
            for layout in LaneLayout
            if self._is_grf and needs_row_match(layout, machine, self._demands)
        }
        # Block-local spill temporaries cannot overwrite each other's inactive lanes.
        is_short_lived = liveness.references.columns.is_kind(*_SPILL_TEMPORARIES)
        is_short_lived &= layouts == LaneLayout.IRREGULAR
        is_short_lived[liveness.exits.node] = False
        # Nodes of one group need no edges: a group is a regular layout, or those temporaries.
        groups = layouts[self._owner]
        groups[is_short_lived.nonzero()[0]] = _SHORT_LIVED
        first, node, last = intervals.spans()

        def join(edges: Edges, is_earlier: Booleans, is_later: Booleans) -> None:
            """Join each earlier interval with the later ones that start before it ends."""
            earlier, later = is_earlier.nonzero()[0], is_later.nonzero()[0]
            end = np.searchsorted(first[later], last[earlier])
            edges.add_runs(node[earlier], node[later], is_later.cumsum()[earlier], end)

        is_inside = intervals.outlast(
            during.live, during.position[during.first], during.position[during.end - 1]
        )
        is_stray = ~intervals.outlast(during.written, during.position, during.position)
        for group in set(groups.tolist()):
            is_member, is_irregular = groups[node] == group, group == LaneLayout.IRREGULAR
            join(self.edges, ~is_member | is_irregular, is_member)
            is_missed = is_stray if is_irregular else is_stray | (groups[during.written] == group)
            during.where(is_inside & (groups[during.live] == group), is_missed).add_to(self.edges)
            if group in wide:
                is_member &= node < self._count
                join(self._weak[0], is_member, is_member)
        spanning: dict[int, Booleans] = {}
        for position, at in intervals.calls.items():
            # Since IGC 2.x, that includes the call's own result, whose interval starts here.
            has_begun = first < position + machine.rules.intervals_have_holes
            is_active = marked(node[has_begun & (position < last)], len(self._owner))
            entry = liveness.flow.calls[at]
            spanning[entry] = spanning.get(entry, False) | is_active[: self._count]
        for entry, spans_call in spanning.items():
            waiting = (spans_call & ~liveness.references.is_local).nonzero()[0]
            self._add_callee_edges(liveness.flow.function_of[entry], waiting, layouts, wide)
        return during.where(~is_inside)

    def _add_callee_edges(
        self, callee: Function, waiting: Integers, layouts: Integers, wide: set[LaneLayout]
    ) -> None:
        """Keep a subroutine's writes off the inactive lanes of variables that span its call."""
        liveness, table, found = self._liveness, self._liveness.table, self._liveness.mentions
        functions = [callee]
        for function in functions:
            functions += [each for each in liveness.flow.callees(function) if each not in functions]
        is_inside = marked([at for each in functions for at in each.blocks], len(table.starts))
        is_returned = table.has_opcode("return")[found.position]
        is_returned &= table.has_form(Form.DIRECT)[found.operand]
        written = found.node[is_inside[found.block] & (found.is_write | is_returned)]
        written = marked(written, self._count).nonzero()[0]
        for layout in set(layouts[written].tolist()):
            nodes = written[layouts[written] == layout]
            is_alike = (layouts[waiting] == layout) & (layout != LaneLayout.IRREGULAR)
            _, pieces = with_each_piece(nodes, self._owner, self._count)
            self.edges.add_all(np.append(nodes, pieces), waiting[~is_alike])
            if layout in wide:
                self._add_weak_callee_edges(nodes, waiting[is_alike])

    def _add_weak_callee_edges(self, written: Integers, waiting: Integers) -> None:
        both = written[is_among(written, waiting)]
        if self._liveness.program.machine.rules.repeats_weak_edges:
            self._weak.append(Edges(len(self._owner)))
            self.loops[both] += 2
        else:
            self.loops[both] = 1
        self._weak[-1].add_all(written, waiting)
