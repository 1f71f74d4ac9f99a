"""The loops of `compiled.c`. Installation builds them if it finds a C compiler."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from ctypes import CDLL, Structure, c_bool, c_int64, c_void_p
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from grfscope.gen.analyses.arrays import Integers, integers
from grfscope.gen.analyses.graph import Graph, Runs

SOURCE = Path(__file__).with_suffix(".c")

BitMatrix = NDArray[np.uint8]


class _Graph(Structure):
    _fields_ = (("bounds", c_void_p), ("columns", c_void_p), ("column_bytes", c_int64))


class Rows(Structure):
    """Where the rows of an `Occupancy` lie, and their dimensions."""

    _fields_ = (
        ("cells", c_void_p),
        *((name, c_int64) for name in ("stride", "registers", "unit", "cell_bytes")),
    )


class CompiledLoops:
    def __init__(self, library: Path) -> None:
        loaded, count = CDLL(str(library)), c_int64
        array = np.ctypeslib.ndpointer(np.int64, flags="C_CONTIGUOUS")
        self._simplify, self._fill = loaded.simplify, loaded.fill
        self._simplify.argtypes = (
            c_void_p, count, array, array, count, array, array, count, array, count,
        )  # fmt: skip
        self._fill.argtypes = (
            Rows, _Graph, array, count, c_void_p, array, array, array, c_bool, array,
        )  # fmt: skip
        self._fill.restype = count
        self._join, self._list_rows = loaded.join, loaded.list_rows
        matrix = np.ctypeslib.ndpointer(np.uint8, flags="C_CONTIGUOUS")
        self._join.argtypes = matrix, count, array, array, array, array, count
        self._list_rows.argtypes = matrix, count, count, array, c_void_p

    def matrix(self, edges: Sequence[Runs], size: int) -> BitMatrix:
        """Return a row of bits for each node. Its length is a multiple of eight bytes."""
        matrix = np.zeros((size, -(-size // 64) * 8), np.uint8)
        for runs in edges:
            columns = (np.ascontiguousarray(each, np.int64) for each in runs)
            self._join(matrix, matrix.shape[1], *columns, len(runs.nodes))
        return matrix

    def graph(self, matrix: BitMatrix) -> Graph:
        """It must have fewer than 2**16 rows."""
        size, width = matrix.shape
        bounds = np.zeros(size + 1, np.int64)
        self._list_rows(matrix, width, size, bounds[1:], None)
        columns = np.empty(bounds[-1], np.uint16)
        self._list_rows(matrix, width, size, bounds[1:], columns.ctypes.data)
        return Graph(bounds, columns)

    def simplify(
        self,
        graphs: Sequence[Graph],
        shape: Integers,
        denied: Integers,
        excess: Integers,
        easy: Integers,
        blocked: Integers,
    ) -> list[int]:
        """Return the nodes in the order of their removal."""
        removed = np.append(easy, blocked)
        self._simplify(
            (_Graph * len(graphs))(*map(_graph, graphs)), len(graphs), shape, denied.T.copy(),
            len(denied), excess, blocked, len(blocked), removed, len(easy),
        )  # fmt: skip
        order: list[int] = removed.tolist()
        return order

    def fill(
        self,
        rows: Rows,
        graph: Graph,
        nodes: Integers,
        among: Sequence[int],
        sizes: Integers,
        aligns: Integers,
        gives_up: bool,
    ) -> Integers:
        """Return the place of each node that was tried, or -1."""
        numbers = {each: number for number, each in enumerate(set(among))}
        sets = b"".join(each.to_bytes(-(-rows.registers // 8), "little") for each in numbers)
        places = np.empty_like(nodes)
        tried = self._fill(
            rows, _graph(graph), nodes, len(nodes), sets, integers(map(numbers.__getitem__, among)),
            sizes, aligns, gives_up, places,
        )  # fmt: skip
        return places[:tried]


def _graph(graph: Graph) -> _Graph:
    return _Graph(graph.bounds.ctypes.data, graph.columns.ctypes.data, graph.columns.itemsize)


def _installed() -> CompiledLoops | None:
    """The library's name has a checksum of its source, so that an outdated one is never used."""
    try:
        return CompiledLoops(SOURCE.with_name(f"compiled-{zlib.crc32(SOURCE.read_bytes()):08x}.so"))
    except OSError:
        return None


loops = _installed()
