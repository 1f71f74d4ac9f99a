"""Webs: the connected def-use chains of physical registers, each of which is one value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct, field

from grfscope.gen.asm.code import Listing, Reach, RegAccess
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.liveness import AsmLiveness
from grfscope.gen.asm.space import file_at, lowest
from grfscope.target.types import File

_Owners = dict[int, tuple[tuple[int, int], ...]]
"""For each unit, by its first bit: parts of it, and the node that each holds."""


class Web(Struct, eq=False):
    start: int
    end: int
    """The bits that it spans."""
    element: int
    input_name: str = ""
    defs: list[int] = field(default_factory=list)
    uses: list[int] = field(default_factory=list)
    segments: list[tuple[int, int]] = field(default_factory=list)

    @property
    def file(self) -> File:
        return file_at(self.start)

    def absorb(self, other: Web) -> None:
        self.start, self.end = min(self.start, other.start), max(self.end, other.end)
        self.input_name = self.input_name or other.input_name
        self.defs += other.defs
        self.uses += other.uses
        self.segments += other.segments

    def tidy(self) -> None:
        """Sort the positions, and join segments that touch."""
        self.defs, self.uses = sorted(set(self.defs)), sorted(set(self.uses))
        joined: list[tuple[int, int]] = []
        for start, end in sorted(self.segments):
            if joined and start <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            else:
                joined.append((start, end))
        self.segments = joined


class Touch(Struct, frozen=True):
    text: str
    web: Web
    writes: bool


class Webs(Struct, frozen=True):
    all: list[Web]
    touches: list[list[Touch]]
    """The operands of each line."""

    def of(self, position: int, writes: bool, file: File = File.GRF) -> Iterator[Touch]:
        return (t for t in self.touches[position] if t.writes == writes and t.web.file is file)


def find_webs(listing: Listing, flow: AsmFlow, liveness: AsmLiveness) -> Webs:
    return _Finder(listing, flow, liveness).find()


class _Finder:
    """Builds webs by union-find: the writes that reach the same read are joined."""

    def __init__(self, listing: Listing, flow: AsmFlow, liveness: AsmLiveness) -> None:
        self._listing, self._flow, self._liveness = listing, flow, liveness
        self._units = cache(lambda bits: tuple(listing.space.units(bits)))
        self._nodes: list[Web] = []
        self._parent: list[int] = []
        self._touches: list[list[tuple[str, int, bool]]] = []
        self._open: dict[int, int] = {}
        """The live nodes, each with the position at which its current segment began."""

    def find(self) -> Webs:
        edges = self._edges()
        entries: list[_Owners] = []
        exits: list[_Owners] = []
        for at in range(len(self._listing.blocks)):
            entries.append(self._enter(at, [edge for edge in edges[at] if edge[0] < at], exits))
            exits.append(self._walk(at, dict(entries[at])))
        self._close(set(), {}, len(self._listing.ops))
        for at, entry in enumerate(entries):
            for pred, bits in edges[at]:
                self._connect(exits[pred], entry, bits)
        webs = []
        for node, web in enumerate(self._nodes):
            if (root := self._root(node)) == node:
                webs.append(web)
            else:
                self._nodes[root].absorb(web)
        for web in webs:
            web.tidy()
        touches = [
            [Touch(text, self._nodes[self._root(node)], writes) for text, node, writes in line]
            for line in self._touches
        ]
        return Webs([web for web in webs if web.segments], touches)

    def _edges(self) -> dict[int, list[tuple[int, int]]]:
        """For each block: the blocks that values come from, and in which bits."""
        control, live_in = self._flow.control, self._liveness.live_in
        edges = defaultdict(list)
        for at, succs in enumerate(control.succs):
            if at in control.calls:
                callee = control.calls[at]
                used, kept = self._liveness.callees[callee]
                edges[callee].append((at, used))
                edges[at + 1].append((at, kept & live_in[at + 1]))
                for exit_ in control.function_of[callee].exits:
                    edges[at + 1].append((exit_, ~kept & live_in[at + 1]))
            else:
                for succ in succs:
                    edges[succ].append((at, live_in[succ]))
        return edges

    def _enter(self, at: int, earlier: list[tuple[int, int]], exits: list[_Owners]) -> _Owners:
        owners: _Owners = {}
        missing = self._liveness.live_in[at]
        for pred, bits in earlier:
            held = self._liveness.live_out[pred]
            if taken := held & bits & missing:
                added = dict(exits[pred])
                self._drop(added, held ^ taken)
                owners = added | {unit: added.get(unit, ()) + old for unit, old in owners.items()}
                missing ^= taken
        if at == 0 and not self._listing.blocks[0].is_prologue:
            missing = self._own_inputs(owners, missing, None)
        for unit, part in self._units(missing):
            self._own(owners, part << unit, self._new(part << unit, 4))
        return owners

    def _walk(self, at: int, owners: _Owners) -> _Owners:
        block = self._listing.blocks[at]
        entering = _nodes_of(owners)
        self._close(entering, {}, block.start)
        self._open |= dict.fromkeys(entering - self._open.keys(), block.start)
        held = self._liveness.live_in[at]
        last: dict[int, int] = {}
        for position in range(block.start, block.end):
            op = self._listing.ops[position]
            touches = []
            for read in op.reads:
                nodes = self._holders(owners, read.bits)
                for node in nodes:
                    last[node] = position
                    self._nodes[node].uses.append(position)
                if nodes and read.text:
                    if len(nodes) > 1:
                        self._join(nodes)
                    touches.append((read.text, nodes[0], False))
            for write in op.writes:
                made = len(self._nodes)
                held |= write.bits
                if write.reach is Reach.SOME_LANES:
                    kept = self._holders(owners, write.bits)
                    last |= dict.fromkeys(kept, position)
                    self._define(owners, write, position, is_input=False)
                    self._join([made, *kept])
                else:
                    self._define(owners, write, position, block.is_prologue)
                for node in range(made, len(self._nodes)):
                    self._open[node], last[node] = position, position + 1
                if write.text and made < len(self._nodes):
                    touches.append((write.text, made, True))
            self._touches.append(touches)
        self._drop(owners, held & ~self._liveness.live_out[at])
        self._close(_nodes_of(owners), last, block.start)
        return owners

    def _close(self, live: set[int], last: dict[int, int], otherwise: int) -> None:
        """End the segments of all other nodes, at their last reads where they have one."""
        for node in self._open.keys() - live:
            start, end = self._open.pop(node), last.get(node, otherwise)
            if start < end:
                self._nodes[node].segments.append((start, end))

    def _define(self, owners: _Owners, write: RegAccess, position: int, is_input: bool) -> None:
        bits = self._own_inputs(owners, write.bits, position) if is_input else write.bits
        if bits == write.bits != 0:
            node = self._new(bits, write.element)
            self._nodes[node].defs.append(position)
            self._own(owners, bits, node)
        else:
            self._drop(owners, bits)

    def _drop(self, owners: _Owners, bits: int) -> None:
        for unit, part in self._listing.space.units(bits):
            if rest := tuple((p & ~part, n) for p, n in owners.pop(unit, ()) if p & ~part):
                owners[unit] = rest

    def _own_inputs(self, owners: _Owners, bits: int, position: int | None) -> int:
        """Make a node of each input among the bits, and return the other bits."""
        for name, place in self._listing.inputs:
            if place & bits:
                node = self._new(place, 4)
                self._nodes[node].input_name = name
                self._nodes[node].defs += [] if position is None else [position]
                self._own(owners, place & bits, node)
                bits &= ~place
        return bits

    def _new(self, bits: int, element: int) -> int:
        self._nodes.append(Web(lowest(bits), bits.bit_length(), element))
        self._parent.append(len(self._parent))
        return self._parent[-1]

    def _own(self, owners: _Owners, bits: int, node: int) -> None:
        for unit, part in self._units(bits):
            others = ((p & ~part, n) for p, n in owners.get(unit, ()) if p & ~part)
            owners[unit] = (*others, (part, node))

    def _holders(self, owners: _Owners, bits: int) -> list[int]:
        units = self._units(bits)
        return [node for unit, part in units for p, node in owners.get(unit, ()) if p & part]

    def _connect(self, exit_: _Owners, entry: _Owners, bits: int) -> None:
        for unit, pieces in entry.items() - exit_.items():
            part = bits >> unit
            for piece, node in pieces:
                for other_piece, other in exit_.get(unit, ()):
                    if other != node and piece & other_piece & part:
                        self._join((node, other))

    def _root(self, node: int) -> int:
        parent = self._parent
        while parent[node] != node:
            parent[node] = parent[parent[node]]
            node = parent[node]
        return node

    def _join(self, nodes: Iterable[int]) -> None:
        roots = set(map(self._root, nodes))
        oldest = min(roots)
        for root in roots:
            self._parent[root] = oldest


def _nodes_of(owners: _Owners) -> set[int]:
    return {node for pieces in owners.values() for _, node in pieces}
