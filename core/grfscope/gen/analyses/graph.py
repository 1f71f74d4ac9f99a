"""An undirected graph as rows of one numpy array.

A large kernel has tens of millions of edges, so the work is done in place or in parts.
"""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]
_Keys = NDArray[np.unsignedinteger[Any]]

_PART = 1 << 16  # edges
_REPEATS_LIMIT = 1 << 26


class Graph:
    def __init__(self, bounds: NDArray[np.intp], columns: Indices) -> None:
        self._columns = columns
        """Compressed sparse rows: the sorted neighbours of each node in turn."""
        self._bounds, self._bound_list = bounds, bounds.tolist()
        self.has_edges = len(columns) > 0

    def neighbours(self, node: int) -> Indices:
        return self._columns[self._bound_list[node] : self._bound_list[node + 1]]

    def sums(self, kinds: NDArray[np.intp], table: NDArray[np.int64]) -> NDArray[np.int64]:
        """Add up `table[kinds[node], kinds[neighbour]]` over the neighbours of each node."""
        bounds, sums = self._bounds, np.zeros(len(kinds), np.int64)
        for first, end in self._parts() if self.has_edges else ():
            rows = bounds[first : end + 1] - bounds[first]
            cells = np.repeat(kinds[first:end] * len(table), np.diff(rows))
            cells += kinds.take(self._columns[bounds[first] : bounds[end]])
            sums[first:end] = np.diff(np.concatenate([[0], table.take(cells).cumsum()])[rows])
        return sums

    def _parts(self) -> Iterator[tuple[int, int]]:
        cuts = np.searchsorted(self._bounds, np.arange(0, len(self._columns), _PART)).tolist()
        return pairwise([*cuts, len(self._bounds) - 1])


class Edges:
    """Collects edges. Duplicates and self-edges are dropped later."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._type: type[np.unsignedinteger[Any]] = np.uint32 if size < 1 << 16 else np.uint64
        self._shift = self._type(16 if size < 1 << 16 else 32)
        self._low_half = self._type((1 << int(self._shift)) - 1)
        self._nodes, self._counts, self._others = array("I"), array("I"), array("I")
        self._keys: list[_Keys] = []
        """Each edge is one integer: its lower node in the high bits, the other in the low bits."""
        self._unsorted = 0
        """How many keys were added since duplicates were last dropped."""

    def add(self, node: int, others: Collection[int]) -> None:
        self._nodes.append(node)
        self._counts.append(len(others))
        self._others.fromlist(list(others))
        if len(self._others) > _PART:
            self._flush()

    def add_all(self, nodes: Collection[int], others: NDArray[np.intp]) -> None:
        """Join each of `nodes` with each of `others`."""
        if nodes and len(others):
            column = np.fromiter(nodes, self._type, len(nodes))[:, None]
            self._store(column, others.astype(self._type))

    def add_pairs(self, pairs: Sequence[tuple[int, int]]) -> None:
        ends = np.fromiter(chain.from_iterable(pairs), self._type, 2 * len(pairs))
        self._store(ends[::2], ends[1::2])

    def copy(self) -> Edges:
        self._flush()
        other = Edges(self._size)
        other._keys, other._unsorted = [*self._keys], self._unsorted
        return other

    def drop_within_owners(self, owners: Sequence[int], first_part: int) -> None:
        """Drop edges between two pieces (nodes from `first_part` on), or a piece and its owner."""
        self._flush()
        keys = np.concatenate(self._keys)
        at = ((keys & self._low_half) >= first_part).nonzero()[0]
        low, high = keys[at] >> self._shift, keys[at] & self._low_half
        is_void = (low >= first_part) | (low == np.array(owners, self._type)[high])
        keys[at[is_void]] = 0  # A self-edge, which is dropped later.
        self._keys, self._unsorted = [keys], len(keys)

    def drop(self, other: Edges) -> None:
        """Take out the edges that `other` has too."""
        keys = self._distinct()
        if len(keys) and len(known := other._distinct()):
            self._keys = [keys[known.take(np.searchsorted(known, keys), mode="clip") != keys]]

    def graph(self) -> Graph:
        keys, shift = self._distinct(), self._shift
        both = np.concatenate([keys, keys])
        turned = both[len(keys) :]
        turned <<= shift
        turned |= keys >> shift
        both.sort()
        bounds = np.searchsorted(both, np.arange(self._size + 1, dtype=self._type) << shift)
        both &= self._low_half
        return Graph(bounds, both.view(np.int32) if shift == 16 else both.astype(np.int32))

    def _flush(self) -> None:
        nodes = np.repeat(np.array(self._nodes, self._type), np.array(self._counts, np.intp))
        others = np.array(self._others, self._type)
        self._nodes, self._counts, self._others = array("I"), array("I"), array("I")
        self._store(nodes, others)

    def _store(self, nodes: _Keys, others: _Keys) -> None:
        keys = np.minimum(nodes, others)
        keys <<= self._shift
        keys |= np.maximum(nodes, others)
        self._keys.append(keys.ravel())
        self._unsorted += keys.size
        if self._unsorted > _REPEATS_LIMIT + len(self._keys[0]):
            self._distinct()

    def _distinct(self) -> _Keys:
        """Sort the keys, and drop duplicates and self-edges."""
        if len(self._keys) == 1 and not self._unsorted and not self._nodes:
            return self._keys[0]
        self._unsorted = 0
        self._flush()
        keys = np.concatenate(self._keys)
        self._keys = []
        keys.sort()
        is_kept = np.ones(len(keys), np.bool_)
        np.not_equal(keys[1:], keys[:-1], out=is_kept[1:])
        if len(keys):
            nodes = np.arange(self._size, dtype=self._type)
            loops = nodes << self._shift | nodes
            at = np.searchsorted(keys, loops)
            is_kept[at[keys.take(at, mode="clip") == loops]] = False
        self._keys, self._unsorted = [keys[is_kept]], 0
        return self._keys[0]
