"""Make a graph through a matrix of bits, which the compiled loops do faster than numpy sorts."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grfscope.gen.analyses import compiled
from grfscope.gen.analyses.arrays import Integers
from grfscope.gen.analyses.compiled import BitMatrix
from grfscope.gen.analyses.graph import Edges, Graph

_MOST_NODES = 1 << 15
_MOST_PAIRS_PER_EDGE = 128


def make_graphs(
    edges: Edges, weak: Sequence[Edges], owners: Integers, variables: int
) -> list[Graph]:
    """Return what `Edges.graphs` does. That serves where the matrix would be large or empty."""
    loops, size = compiled.loops, len(owners)
    pairs = size * size * (1 + sum(1 for each in weak if each.runs))
    if not loops or size > _MOST_NODES or pairs >= _MOST_PAIRS_PER_EDGE * edges.listed:
        return edges.graphs(weak, owners, variables)
    nodes, strong = np.arange(size), loops.matrix(edges.runs, size)
    _clear(strong, nodes, owners)
    _clear(strong, owners, nodes)
    strong[variables:] &= np.packbits(np.arange(8 * strong.shape[1]) < variables, bitorder="little")
    graphs = [loops.graph(strong)]
    for each in weak:
        if each.runs:
            matrix = loops.matrix(each.runs, size) & ~strong
            _clear(matrix, nodes, nodes)
            graphs.append(loops.graph(matrix))
        else:
            graphs.append(Graph.without_edges(size))
    return graphs


def _clear(matrix: BitMatrix, rows: Integers, columns: Integers) -> None:
    np.bitwise_and.at(matrix, (rows, columns >> 3), ~(1 << (columns & 7)).astype(np.uint8))
