"""An undirected graph as rows of one numpy array.

A large kernel has tens of millions of edges, so the work is done in place or in parts.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.arrays import Integers, runs, starts_group

Indices = NDArray[np.integer[Any]]
_Keys = NDArray[np.unsignedinteger[Any]]

_INDEX = np.dtype(np.int64)
_FEW_RUNS = 4
_PART = 1 << 16  # edges
_REPEATS_LIMIT = 1 << 26  # edges that are listed before duplicates are dropped


class Graph:
    def __init__(self, bounds: NDArray[np.intp], columns: Indices) -> None:
        self.columns = columns
        """Compressed sparse rows: the sorted neighbours of each node in turn."""
        self.bounds, self._bound_list = bounds, bounds.tolist()
        self.has_edges = len(columns) > 0

    @staticmethod
    def without_edges(size: int) -> Graph:
        return Graph(np.zeros(size + 1, np.intp), np.empty(0, np.uint16))

    def neighbours(self, node: int) -> Integers:
        return self.columns[self._bound_list[node] : self._bound_list[node + 1]].astype(_INDEX)

    def all_neighbours(self, nodes: Integers) -> tuple[Integers, Integers]:
        """Return how many neighbours each node has, and those of each in turn."""
        first = self.bounds[nodes]
        counts = self.bounds[nodes + 1] - first
        return counts, self.columns.take(runs(first, counts)).astype(np.int64)

    def in_parts(self, nodes: Integers) -> list[Integers]:
        """Cut some nodes into parts whose edges fit the processor's cache."""
        edges = (self.bounds[nodes + 1] - self.bounds[nodes]).cumsum()
        return [nodes[low:high] for low, high in _cuts(edges)]

    def sums(self, kinds: Integers, table: Integers) -> Integers:
        """Add up `table[kinds[node], kinds[neighbour]]` over the neighbours of each node."""
        bounds, sums = self.bounds, np.zeros(len(kinds), np.int64)
        if not self.has_edges:
            return sums
        by_neighbour, lengths = table.take(kinds, axis=1), np.diff(bounds)
        for first, end in _cuts(bounds[1:]):
            nodes = first + lengths[first:end].nonzero()[0]
            cells = np.repeat(kinds[nodes] * len(kinds), lengths[nodes])
            cells += self.columns[bounds[first] : bounds[end]]
            sums[nodes] = np.add.reduceat(by_neighbour.take(cells), bounds[nodes] - bounds[first])
        return sums


class Runs(NamedTuple):
    """Each of `nodes` is joined with `lengths` consecutive entries of `others`, from `first`."""

    nodes: Integers
    others: Integers
    first: Integers
    lengths: Integers


class Edges:
    """Collects edges in runs, which take little room. Duplicates and self-edges go later."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._type: type[np.unsignedinteger[Any]] = np.uint32 if size < 1 << 16 else np.uint64
        self._shift = self._type(16 if size < 1 << 16 else 32)
        self.runs: list[Runs] = []

    @property
    def listed(self) -> int:
        """How many there are, with the duplicates."""
        return sum(int(each.lengths.sum()) for each in self.runs)

    def add_runs(self, nodes: Integers, others: Integers, first: Integers, end: Integers) -> None:
        """Join each `nodes[i]` with `others[first[i]:end[i]]`."""
        kept = (first < end).nonzero()[0]
        if len(kept):
            self.runs.append(Runs(nodes[kept], others, first[kept], (end - first)[kept]))

    def add_all(self, nodes: Integers, others: Integers) -> None:
        """Join each of `nodes` with each of `others`."""
        self.add_runs(nodes, others, np.zeros_like(nodes), np.full_like(nodes, len(others)))

    def add_pairs(self, nodes: Integers, others: Integers) -> None:
        self.add_runs(nodes, others, np.arange(len(nodes)), np.arange(1, len(nodes) + 1))

    def copy(self) -> Edges:
        other = Edges(self._size)
        other.runs = [*self.runs]
        return other

    def neighbours(self, nodes: Sequence[int]) -> Indices:
        """Return the other nodes that have an edge with one of these, without making a graph."""
        is_asked, is_neighbour = np.zeros((2, self._size), np.bool_)
        is_asked[np.array(nodes, np.intp)] = True
        for owners, others, first, lengths in self.runs:
            own, end = is_asked[owners], first + lengths
            if np.count_nonzero(own) <= _FEW_RUNS:
                is_neighbour[others[runs(first[own], lengths[own])]] = True
            else:
                bins = len(others) + 1
                opened, closed = (np.bincount(at[own], minlength=bins) for at in (first, end))
                is_neighbour[others[(opened - closed).cumsum()[:-1] > 0]] = True
            is_hit = is_asked[others]
            if np.count_nonzero(is_hit) <= _FEW_RUNS:
                for at in is_hit.nonzero()[0].tolist():
                    is_neighbour[owners[(first <= at) & (at < end)]] = True
            else:
                asked_before = np.append(0, is_hit.cumsum())
                is_neighbour[owners[asked_before[first] < asked_before[end]]] = True
        return (is_neighbour & ~is_asked).nonzero()[0].astype(np.int32)

    def graphs(self, weak: Sequence[Edges], owners: Integers, variables: int) -> list[Graph]:
        """Return this graph, and for each of `weak` that of the edges which this one lacks.

        The nodes from `variables` on are pieces. They get no edges with each other or their owner.
        """
        nodes = np.arange(self._size, dtype=self._type)
        loops = nodes << self._shift | nodes
        keys = self._distinct(np.append(loops, owners.astype(self._type) << self._shift | nodes))
        keys = keys[: np.searchsorted(keys, self._type(variables) << self._shift)]
        others = [each._distinct(loops) for each in weak]
        if len(keys):
            others = [e[keys.take(np.searchsorted(keys, e), mode="clip") != e] for e in others]
        return [*map(self._graph, (keys, *others))]

    def _graph(self, keys: _Keys) -> Graph:
        """A node's row is its lower neighbours, and then the higher. The keys are used up."""
        if not len(keys):
            return Graph.without_edges(self._size)
        shift = self._shift
        half: type[np.integer[Any]] = np.uint16 if shift == 16 else np.uint32
        rows = np.arange(self._size + 1, dtype=self._type) << shift
        higher, higher_nodes = np.searchsorted(keys, rows), keys.astype(half)
        for at in range(0, len(keys), _PART):
            part = keys[at : at + _PART]
            np.bitwise_or(part << shift, part >> shift, out=part)
        keys.sort()
        lower = np.searchsorted(keys, rows)
        bounds, lengths = lower + higher, np.column_stack([np.diff(lower), np.diff(higher)])
        columns: Indices = np.empty(2 * len(keys), half)
        sides = np.tile([True, False], self._size)
        for first, end in _cuts(bounds[1:]):
            is_lower = np.repeat(sides[2 * first : 2 * end], lengths[first:end].ravel())
            cells = columns[bounds[first] : bounds[end]]
            cells[is_lower] = keys[lower[first] : lower[end]].astype(half)
            cells[~is_lower] = higher_nodes[higher[first] : higher[end]]
        return Graph(bounds, columns)

    def _distinct(self, void: _Keys) -> _Keys:
        """List each edge once, as an integer with its lower node in the high bits, and sorted."""
        keys, filled, left = np.empty(0, self._type), 0, self.listed
        for part in self._parts():
            if filled + len(part) > len(keys):
                known = _sorted_set(keys[:filled], void)
                room = min(left, max(_REPEATS_LIMIT, len(known), len(part)))
                keys, filled = np.empty(len(known) + room, self._type), len(known)
                keys[:filled] = known
            keys[filled : filled + len(part)] = part
            filled, left = filled + len(part), left - len(part)
        return _sorted_set(keys[:filled], void)

    def _parts(self) -> Iterator[_Keys]:
        for nodes, others, first, lengths in self.runs:
            typed = others.astype(self._type)
            for low, high in _cuts(lengths.cumsum()):
                one = np.repeat(nodes[low:high].astype(self._type), lengths[low:high])
                other = typed.take(runs(first[low:high], lengths[low:high]))
                keys = np.minimum(one, other)
                keys <<= self._shift
                keys |= np.maximum(one, other, out=one)
                yield keys


def _cuts(ends: Integers) -> Iterator[tuple[int, int]]:
    """Cut some rows into parts of a similar number of edges. `ends` counts those up to each."""
    cuts = ends.searchsorted(np.arange(_PART, ends[-1], _PART)).tolist()
    return pairwise(dict.fromkeys([0, *cuts, len(ends)]))


def _sorted_set(keys: _Keys, void: _Keys) -> _Keys:
    """Sort the keys, and drop the repeated ones and those that are `void`."""
    keys.sort()
    found = np.searchsorted(keys, void)
    found = np.sort(found[keys.take(found, mode="clip") == void]) if len(keys) else found[:0]
    filled = 0
    for at in range(0, len(keys), _PART):
        part = keys[at : at + _PART]
        is_kept = starts_group(part)
        is_kept[0] = at == 0 or part[0] != keys[at - 1]
        low, high = found.searchsorted([at, at + _PART])
        is_kept[found[low:high] - at] = False
        part = part.compress(is_kept)
        keys[filled : filled + len(part)] = part
        filled += len(part)
    return keys[:filled]
