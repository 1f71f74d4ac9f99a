"""An undirected graph as rows of one numpy array."""

from __future__ import annotations

from array import array
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

Nodes = NDArray[np.intp]

_DENSE_UP_TO = 3000  # nodes; beyond, a matrix would take more memory than sorting the edges
_PENDING_LIMIT = 1 << 24


class Graph:
    def __init__(self, size: int, rows: Nodes, columns: Nodes) -> None:
        self.rows, self.columns = rows, columns
        """Both ends of every edge, once in each direction, sorted."""
        self._bounds: list[int] = np.searchsorted(rows, np.arange(size + 1)).tolist()

    def row(self, node: int) -> slice:
        return slice(self._bounds[node], self._bounds[node + 1])

    def neighbours(self, node: int) -> Nodes:
        return self.columns[self._bounds[node] : self._bounds[node + 1]]

    def where(self, keep: NDArray[np.bool_]) -> Graph:
        return Graph(len(self._bounds) - 1, self.rows[keep], self.columns[keep])

    def keys(self) -> Nodes:
        """Return a number for each directed edge, to compare two graphs by."""
        return self.rows * len(self._bounds) + self.columns


class Edges:
    """Collects edges, repeats and loops included."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._nodes, self._counts, self._others = array("i"), array("i"), array("i")
        self._keys: Nodes = np.empty(0, np.intp)

    def add(self, node: int, others: Collection[int]) -> None:
        self._nodes.append(node)
        self._counts.append(len(others))
        self._others.fromlist(list(others))
        if len(self._others) > _PENDING_LIMIT and self._size > _DENSE_UP_TO:
            self._compact()

    def graph(self) -> Graph:
        size = self._size
        if size <= _DENSE_UP_TO:
            matrix = np.zeros((size, size), np.bool_)
            nodes, others = self._pending()
            matrix[nodes, others] = matrix[others, nodes] = True
            np.fill_diagonal(matrix, False)
            keys = np.flatnonzero(matrix)
        else:
            self._compact()
            low, high = np.divmod(self._keys, size)
            keys = np.sort(np.concatenate([self._keys, high * size + low]))
        return Graph(size, *np.divmod(keys, max(size, 1)))

    def _pending(self) -> tuple[Nodes, Nodes]:
        nodes = np.repeat(np.array(self._nodes, np.intp), np.array(self._counts, np.intp))
        return nodes, np.array(self._others, np.intp)

    def _compact(self) -> None:
        nodes, others = self._pending()
        keys = (np.minimum(nodes, others) * self._size + np.maximum(nodes, others))[nodes != others]
        keys = np.sort(np.concatenate([self._keys, keys]))
        self._keys = keys[np.diff(keys, prepend=-1) != 0]
        self._nodes, self._counts, self._others = array("i"), array("i"), array("i")
