"""An undirected graph as rows of one numpy array."""

from __future__ import annotations

from array import array
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int32]
_Unsigned = NDArray[np.unsignedinteger[Any]]

_PENDING_LIMIT = 1 << 22


class Graph:
    def __init__(self, size: int, rows: Indices, columns: Indices) -> None:
        self.rows, self.columns = rows, columns
        """Both ends of every edge, once in each direction, sorted."""
        self._bounds: list[int] = np.searchsorted(
            rows, np.arange(size + 1, dtype=np.int32)
        ).tolist()

    def row(self, node: int) -> slice:
        return slice(self._bounds[node], self._bounds[node + 1])

    def neighbours(self, node: int) -> Indices:
        return self.columns[self._bounds[node] : self._bounds[node + 1]]

    def sums(self, weights: NDArray[np.int32]) -> NDArray[np.int64]:
        """Add up the weights of each node's edges."""
        running = np.concatenate([[0], np.cumsum(weights, dtype=np.int64)])
        return np.diff(running[self._bounds])

    def where(self, keep: NDArray[np.bool_]) -> Graph:
        return Graph(len(self._bounds) - 1, self.rows[keep], self.columns[keep])

    def keys(self) -> NDArray[np.int64]:
        """Return a number for each directed edge, to compare two graphs by."""
        return self.rows.astype(np.int64) * len(self._bounds) + self.columns


class Edges:
    """Collects edges, repeats and loops included."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._type: type[np.unsignedinteger[Any]] = np.uint32 if size < 1 << 16 else np.uint64
        self._nodes, self._counts, self._others = array("I"), array("I"), array("I")
        self._keys: list[_Unsigned] = []
        """`low * size + high` for each edge."""
        self._pending = 0

    def add(self, node: int, others: Collection[int]) -> None:
        self._nodes.append(node)
        self._counts.append(len(others))
        self._others.fromlist(list(others))
        if len(self._others) > _PENDING_LIMIT:
            self._flush()

    def add_all(self, nodes: Collection[int], others: Collection[int]) -> None:
        """Join each of `nodes` with each of `others`."""
        if nodes and others:
            column = np.fromiter(nodes, self._type, len(nodes))[:, None]
            self._store(column, np.fromiter(others, self._type, len(others)))

    def graph(self) -> Graph:
        self._flush()
        size = self._type(max(self._size, 1))
        keys = self._distinct()
        low = keys // size
        high = keys - low * size
        both = np.sort(np.concatenate([keys, high * size + low])[np.tile(low != high, 2)])
        rows = both // size
        return Graph(self._size, rows.astype(np.int32), (both - rows * size).astype(np.int32))

    def _flush(self) -> None:
        nodes = np.repeat(np.array(self._nodes, self._type), np.array(self._counts, np.intp))
        others = np.array(self._others, self._type)
        self._nodes, self._counts, self._others = array("I"), array("I"), array("I")
        self._store(nodes, others)

    def _store(self, nodes: _Unsigned, others: _Unsigned) -> None:
        keys = np.minimum(nodes, others) * self._type(self._size) + np.maximum(nodes, others)
        self._keys.append(keys.ravel())
        self._pending += keys.size
        if self._pending > _PENDING_LIMIT + len(self._keys[0]):
            self._keys, self._pending = [self._distinct()], 0

    def _distinct(self) -> _Unsigned:
        keys = np.sort(np.concatenate(self._keys))
        is_new = np.ones(len(keys), np.bool_)
        np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
        return keys[is_new]
