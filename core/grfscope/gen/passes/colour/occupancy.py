"""What the neighbours of each node occupy, kept up to date as select places them."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grfscope.gen.analyses import compiled
from grfscope.gen.analyses.arrays import Integers, bit_set, integers
from grfscope.gen.analyses.graph import Graph, Indices
from grfscope.gen.passes.colour.search import lowest, multiples, starts
from grfscope.target.machine import Machine
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

_PADDING = 8
"""Rows whose length is a power of two would compete for the same lines of the cache.
The compiled loops also read and write this far past a cell."""
_WORTH_A_CALL = 12  # nodes


class Needs(Struct, frozen=True):
    """What each node asks of its place, where that does not depend on the places of others."""

    among: list[int]
    """The registers in which it may start."""
    size: Integers
    """In bytes."""
    align: Integers
    """In words, for a variable that may share its register. Otherwise 0."""


class _Footprint(NamedTuple):
    offset: int
    """Of its first cell, in bytes."""
    cells: NDArray[Any]
    """All of its cells, as one element."""
    is_whole: bool
    """Otherwise it shares its one cell with other variables."""
    bits: int
    """The row that holds nothing else, as a number."""


class Occupancy:
    """Each node has a row with a cell for each register: the words that its neighbours take there.

    Free registers are thus runs of zero bytes. In the flag and address files a cell is one word.
    """

    def __init__(self, graph: Graph, nodes: int, machine: Machine, file: File) -> None:
        self._graph, self._nodes = graph, nodes
        self._unit, self._count = machine.unit(file), machine.size(file)
        self._words = self._unit // WORD
        self._cell = _cell_bytes(self._unit)
        self._width = self._count * self._cell
        self._stride = self._width + -self._width % _PADDING + _PADDING
        self._rows = bytearray(max(nodes, 1) * self._stride)
        self._columns: dict[tuple[int, int], tuple[NDArray[Any], _Footprint]] = {}
        """For a place and a size: the cells that it takes in all rows."""
        self._places, self._sizes = np.zeros((2, nodes), np.int64)
        """What each node was given. The size is 0 until then."""

    def clear(self) -> None:
        if self._sizes.any():
            self._sizes.fill(0)
            np.frombuffer(self._rows, np.uint8).fill(0)

    def mark(self, node: int, place: int, size: int) -> None:
        """Give a node `size` bytes from `place` on."""
        column, footprint = self._columns.get((place, size)) or self._add_column(place, size)
        self._places[node], self._sizes[node] = place, size
        if footprint.is_whole:
            column[self._graph.neighbours(node)] = footprint.cells
        else:
            column[self._graph.neighbours(node)] |= footprint.cells

    def fill(self, nodes: list[int], needs: Needs, gives_up: bool) -> list[int]:
        """Give each node in turn the first place that is free. Return these, with -1 for none.

        With `gives_up`, the nodes after the first that finds none are not tried.
        """
        if compiled.loops and len(nodes) >= _WORTH_A_CALL:
            return self._fill_compiled(compiled.loops, nodes, needs, gives_up)
        places = []
        for node in nodes:
            row, among, size = self.around(node), needs.among[node], needs.size.item(node)
            if align := needs.align.item(node):
                place = self.first_free_words(row, among, -(-size // WORD), align)
            else:
                place = self.first_free(row, among, -(-size // self._unit), 0)
            places.append(-1 if place is None else place)
            if place is not None:
                self.mark(node, place, size)
            elif gives_up:
                break
        return places

    def _fill_compiled(
        self, loops: compiled.CompiledLoops, nodes: list[int], needs: Needs, gives_up: bool
    ) -> list[int]:
        cells = np.frombuffer(self._rows, np.uint8).ctypes.data
        rows = compiled.Rows(cells, self._stride, self._count, self._unit, self._cell)
        tried, among = integers(nodes), [needs.among[node] for node in nodes]
        places = loops.fill(rows, self._graph, tried, among, needs.size, needs.align, gives_up)
        placed = tried[: len(places)][places >= 0]
        self._places[placed], self._sizes[placed] = places[places >= 0], needs.size[placed]
        found: list[int] = places.tolist()
        return found

    def around(self, node: int) -> bytearray:
        """Return the node's row."""
        start = node * self._stride
        return self._rows[start : start + self._width]

    def of(self, nodes: Indices) -> bytearray:
        """Return the row of a node that has only these neighbours."""
        taken = 0
        given = zip(self._places[nodes].tolist(), self._sizes[nodes].tolist(), strict=True)
        for place, size in set(given):
            taken |= _footprint(place, size, self._unit, self._count).bits if size else 0
        return bytearray(taken.to_bytes(self._stride, "little")[: self._width])

    def free(self, row: bytearray) -> int:
        """Return the registers of which no word is taken."""
        return bit_set(np.frombuffer(row, f"u{self._cell}") == 0)

    def first_free(self, row: bytearray, among: int, length: int, cursor: int) -> int | None:
        """Return the first byte of `length` free registers that start at one of those in `among`.

        The search begins at the register `cursor`, and goes round the file.
        """
        cell, first = self._cell, cursor
        gap = bytes(length * cell)
        while later := among >> first:
            first += (later & -later).bit_length() - 1
            if (at := row.find(gap, first * cell)) < 0:
                break
            first = -(-at // cell)
            if first * cell == at and among >> first & 1:
                return first * self._unit
        return self.first_free(row, among, length, 0) if cursor else None

    def first_free_words(self, row: bytearray, among: int, length: int, align: int) -> int | None:
        """Return the first byte of `length` free words within one of the registers in `among`.

        A register that is partly taken comes before an empty one.
        """
        words, taken = self._words, int.from_bytes(row, "little")
        beginnings, last, others = _word_sets(among, length, align, words, self._count)
        fitting = starts(taken ^ (last | others), length) & beginnings
        # The sum carries into the last word of each register that has another one taken.
        shared = (taken & others) + others & last
        word = lowest(fitting & (shared << 1) - (shared >> words - 1) or fitting)
        return None if word is None else word * WORD

    def _add_column(self, place: int, size: int) -> tuple[NDArray[Any], _Footprint]:
        footprint = _footprint(place, size, self._unit, self._count)
        column: NDArray[Any] = np.ndarray(
            self._nodes, footprint.cells.dtype, self._rows, footprint.offset, (self._stride,)
        )
        self._columns[place, size] = column, footprint
        return column, footprint


def _cell_bytes(unit: int) -> int:
    return -(-unit // WORD // 8)


@lru_cache(1 << 14)
def _footprint(place: int, size: int, unit: int, count: int) -> _Footprint:
    """What lies beyond the file goes into the padding of the rows."""
    cell, first, last = _cell_bytes(unit), place // unit, (place + size - 1) // unit
    start, end = place % unit // WORD, -(-(place % unit + size) // WORD)
    offset = min(first, count) * cell
    # A variable that reaches the last word of a register blocks all of it.
    if first == last and end * WORD < unit:
        words = span(end) & ~span(start)
        return _Footprint(offset, np.array(words, f"<u{cell}"), False, words << 8 * offset)
    length = max(min(last + 1, count) - first, 1) * cell
    type_ = f"u{length}" if length in (1, 2, 4, 8) else f"V{length}"
    cells: NDArray[Any] = np.ndarray((), type_, b"\xff" * length)
    return _Footprint(offset, cells, True, span(8 * length) << 8 * offset)


@lru_cache(1 << 12)
def _word_sets(among: int, length: int, align: int, words: int, count: int) -> tuple[int, int, int]:
    """Return where a small variable may begin, the last words of all registers, and the others."""
    firsts = sum(1 << register * words for register in range(count) if among >> register & 1)
    last = multiples(words, count * words) << words - 1
    return firsts * multiples(align, words - length + 1), last, last ^ span(count * words)
