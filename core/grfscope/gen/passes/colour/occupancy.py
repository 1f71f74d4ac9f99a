"""What the neighbours of each node occupy, kept up to date as select places them."""

from __future__ import annotations

from functools import lru_cache, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.graph import Graph, Indices
from grfscope.target.machine import Machine
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

_Parts = list[tuple[int, NDArray[np.uint64]]]
"""A footprint's parts of 64 bits that are not empty, each after its number."""


class Occupancy:
    """A footprint is a bit set: the registers filled, those partly used, and the words of these.

    Each of the two sets of registers takes `width` bits.
    """

    def __init__(self, graph: Graph, nodes: int, machine: Machine, file: File) -> None:
        self._neighbours = graph.neighbours
        self._unit, self._count = machine.unit(file), machine.size(file)
        rows = -(-self._count // 64)
        self.width = 64 * rows
        words = rows * self._unit // WORD if file is File.GRF else 0
        blocked = np.zeros((2 * rows + words, nodes), np.uint64)
        self._rows, self._columns = list(blocked), blocked.T
        """Down each node's column: the union of its neighbours' footprints."""
        self._register_columns = blocked[: 2 * rows].T
        self._footprints = [0] * nodes

    def around(self, node: int) -> int:
        """Return the union of the neighbours' footprints."""
        return int.from_bytes(self._columns[node].tobytes(), "little")

    def registers_around(self, node: int) -> int:
        """Return the same without the words."""
        return int.from_bytes(self._register_columns[node].tobytes(), "little")

    def of(self, nodes: Indices) -> int:
        """Return the union of these nodes' footprints."""
        return reduce(or_, map(self._footprints.__getitem__, nodes.tolist()), 0)

    def mark(self, node: int, place: int, size: int) -> None:
        """Give a node `size` bytes from `place` on."""
        self._footprints[node], parts = _footprint(place, size, self._unit, self._count, self.width)
        neighbours = self._neighbours(node)
        for row, part in parts:
            self._rows[row][neighbours] |= part


@lru_cache(1 << 14)
def _footprint(place: int, size: int, unit: int, count: int, width: int) -> tuple[int, _Parts]:
    first, last = place // unit, (place + size - 1) // unit
    footprint = span(last - first + 1) << first & span(count)
    # A variable that reaches the last word of a register blocks all of it.
    end_word = -(-(place + size) // WORD)
    if footprint and first == last and end_word * WORD % unit:
        words = span(end_word - place // WORD) << place // WORD
        footprint = footprint << width | words << 2 * width
    parts, rest = [], footprint
    while rest:
        row = (rest.bit_length() - 1) // 64
        parts.append((row, np.array(rest >> 64 * row, np.uint64)))
        rest &= span(64 * row)
    return footprint, parts
