"""Split local send operands, so that neighbours need to avoid only the pieces still live."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from grfscope.gen.analyses.arrays import Booleans, Integers, integers, marked, runs
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions


class Piece(NamedTuple):
    node: int
    """Its node in the interference graph. Pieces are numbered after the variables."""
    start: int
    end: int


def find_pieces(liveness: Liveness) -> dict[int, list[Piece]]:
    """Return the pieces of each variable that is accessed piecewise, by the variable's index."""
    references, variables = liveness.references, liveness.variables
    half = liveness.program.machine.grf_bytes // 2
    is_candidate = references.is_in_send & references.is_local & references.columns.is_movable
    is_candidate &= references.columns.size > half
    found = liveness.mentions.where(is_candidate[liveness.mentions.node])
    # A write that no later read follows does not split the variable.
    last_read = np.full(len(variables), -1)
    np.maximum.at(last_read, found.node[~found.is_write], found.operand[~found.is_write])
    found = found.where(found.operand <= last_read[found.node])
    shapes = liveness.table.shapes_of(found.operand)
    nodes, ends = np.tile(found.node, 2), np.append(shapes.start, shapes.start + shapes.length)
    is_cut = (ends > 0) & (ends != references.columns.size[nodes])
    cuts: dict[int, set[int]] = defaultdict(set)
    for index, byte in zip(nodes[is_cut].tolist(), ends[is_cut].tolist(), strict=True):
        cuts[index].add(byte)
    pieces = {}
    node = len(variables)
    for index in sorted(cuts):
        size = variables[index].size
        bounds = sorted({0, size, *cuts[index]})
        count = len(bounds) - 1
        if count > 1 and (size - 1) // count >= half and not any(b % half for b in bounds):
            pieces[index] = [Piece(node + n, *pair) for n, pair in enumerate(pairwise(bounds))]
            node += count
    return pieces


def owners(liveness: Liveness, pieces: dict[int, list[Piece]]) -> Integers:
    """Return, for each node, the variable that it is or is a piece of."""
    of_pieces = np.repeat(integers(pieces), integers(map(len, pieces.values())))
    return np.append(np.arange(len(liveness.variables)), of_pieces)


def with_each_piece(nodes: Integers, owner: Integers, variables: int) -> tuple[Integers, Integers]:
    """Pair the index of each of `nodes` with each of its pieces. `owner` comes from `owners`."""
    first = np.searchsorted(owner[variables:], nodes)
    counts = np.searchsorted(owner[variables:], nodes, "right") - first
    return np.repeat(np.arange(len(nodes)), counts), variables + runs(first, counts)


def piece_mentions(liveness: Liveness, pieces: dict[int, list[Piece]]) -> tuple[Mentions, Booleans]:
    """Repeat each direct access for all pieces of its variable, and say which it touches."""
    variables = len(liveness.variables)
    split = liveness.direct.where(marked(pieces.keys(), variables)[liveness.direct.node])
    which, node = with_each_piece(split.node, owners(liveness, pieces), variables)
    found = split.where(which)._replace(node=node)
    low = integers(piece.start for each in pieces.values() for piece in each)[node - variables]
    high = integers(piece.end for each in pieces.values() for piece in each)[node - variables]
    shapes = liveness.table.shapes_of(found.operand)
    return found, (low < shapes.start + shapes.length) & (shapes.start < high)
