"""Split local send operands, so that neighbours need to avoid only the pieces still live."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Operand


class Piece(NamedTuple):
    node: int
    """Its node in the interference graph. Pieces are numbered after the variables."""
    start: int
    end: int


def find_pieces(liveness: Liveness) -> dict[int, list[Piece]]:
    """Return the pieces of each variable that is accessed piecewise, by the variable's index."""
    references, variables = liveness.references, liveness.variables
    half = liveness.program.machine.grf_bytes // 2
    cuts: dict[int, set[int]] = {
        index: set()
        for index, variable in enumerate(variables)
        if variable in references.in_sends
        and variable.size > half
        and variable.precoloured is None
        and references.is_local(variable)
    }
    for _, index, operand, is_write in reversed([*liveness.mentions.of(cuts)]):
        # A write that no later access follows does not split the variable.
        if cuts[index] or not is_write:
            cuts[index] |= {operand.start, operand.end}
    pieces = {}
    node = len(variables)
    for index, found in cuts.items():
        size = variables[index].size
        bounds = sorted({0, size, *found})
        count = len(bounds) - 1
        if count > 1 and (size - 1) // count >= half and not any(b % half for b in bounds):
            pieces[index] = [Piece(node + n, *pair) for n, pair in enumerate(pairwise(bounds))]
            node += count
    return pieces


def touched_pieces(pieces: list[Piece], operand: Operand) -> list[int]:
    start, end = operand.start, operand.end
    return [piece.node for piece in pieces if piece.start < end and start < piece.end]
