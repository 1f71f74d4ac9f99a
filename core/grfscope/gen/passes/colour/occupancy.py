"""What the neighbours of each node occupy, kept up to date as select places them."""

from __future__ import annotations

from functools import reduce
from itertools import repeat
from operator import or_

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.graph import Graph, Indices
from grfscope.target.machine import Machine
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

_Parts = list[tuple[NDArray[np.uint64], NDArray[np.uint64]]]
"""A footprint in parts of 64 bits, each after the row that it belongs in. None is empty."""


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
        self._rows = np.zeros((2 * rows + words, nodes), np.uint64)
        """Down each node's column: the union of its neighbours' footprints."""
        self._columns, self._register_columns = self._rows.T, self._rows[: 2 * rows].T
        self._footprints: dict[int, int] = {}
        """Of each node that has a place."""
        self._known: dict[tuple[int, int], tuple[int, _Parts]] = {}
        """The footprints described so far, by first byte and size."""

    def around(self, node: int) -> int:
        """Return the union of the neighbours' footprints."""
        return int.from_bytes(self._columns[node].tobytes(), "little")

    def registers_around(self, node: int) -> int:
        """Return the same without the words."""
        return int.from_bytes(self._register_columns[node].tobytes(), "little")

    def of(self, nodes: Indices) -> int:
        """Return the union of these nodes' footprints."""
        return reduce(or_, map(self._footprints.get, nodes.tolist(), repeat(0)), 0)

    def mark(self, node: int, place: int, size: int) -> None:
        """Give a node `size` bytes from `place` on."""
        self._footprints[node], parts = self._known.get((place, size)) or self._describe(
            place, size
        )
        neighbours = self._neighbours(node)
        for row, part in parts:
            row[neighbours] |= part

    def _describe(self, place: int, size: int) -> tuple[int, _Parts]:
        first, last = place // self._unit, (place + size - 1) // self._unit
        footprint = span(last - first + 1) << first & span(self._count)
        # A variable that reaches the last word of a register blocks all of it.
        end_word = -(-(place + size) // WORD)
        if footprint and first == last and end_word * WORD % self._unit:
            words = span(end_word - place // WORD) << place // WORD
            footprint = footprint << self.width | words << 2 * self.width
        values = np.frombuffer(footprint.to_bytes(8 * len(self._rows), "little"), np.uint64)
        parts = [(self._rows[at], values[at, ...]) for at in values.nonzero()[0].tolist()]
        self._known[place, size] = footprint, parts
        return footprint, parts
