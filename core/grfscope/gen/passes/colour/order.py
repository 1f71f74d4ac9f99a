"""The simplify phase of Chaitin-Briggs colouring, which orders the nodes for assignment."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from grfscope.gen.analyses import compiled
from grfscope.gen.analyses.arrays import (
    Integers,
    integers,
    stable_order,
    starts_group,
)
from grfscope.gen.analyses.graph import Graph
from grfscope.gen.analyses.interference import Interference
from grfscope.gen.ir import Variable
from grfscope.gen.passes.colour.nodes import Nodes

_REMOVED = 1 << 62  # an excess that never falls to 0
_MANY = 24  # nodes


class Order(Struct, frozen=True):
    nodes: list[int]
    easy: set[int]
    """The nodes that were trivially colourable from the start."""
    unused: dict[int, list[Variable]] = {}
    """The variables without references that take their turn just before a node."""


def choose_order(
    nodes: Nodes, interference: Interference, free: Integers, usable: Integers
) -> Order:
    """Remove the trivially colourable nodes, and when none is left, the cheapest to spill.

    The last node removed is coloured first. Each of the `free` nodes has `usable` choices.
    """
    by_cost = free[np.argsort(nodes.cost[free], kind="stable")]
    excess = np.full(len(nodes.size), _REMOVED)
    excess[free] = (nodes.degree + nodes.size)[free] - usable
    is_easy = excess[by_cost] <= 0
    easy, blocked = by_cost[is_easy], by_cost[~is_easy]
    excess[easy] = _REMOVED
    graphs = [each for each in (interference.graph, *interference.weak) if each.has_edges]
    if compiled.loops:
        removed = compiled.loops.simplify(graphs, nodes.shape, nodes.denied, excess, easy, blocked)
    else:
        removed = _Simplifier(nodes, graphs, excess).simplify(easy, blocked)
    return Order(removed[::-1], set(easy.tolist()))


class _Simplifier:
    def __init__(self, nodes: Nodes, graphs: list[Graph], excess: Integers) -> None:
        self._graphs = graphs
        self._shape, self._denied = nodes.shape, nodes.denied
        self._excess = excess
        """By how much each node's degree is too high. At 0 or less it is trivially colourable."""
        by_shape = [denied.take(nodes.shape) for denied in nodes.denied.T]
        self._reduction = [by_shape[shape] for shape in nodes.shape.tolist()]
        """For each node, by how much its removal would lower the degree of any neighbour."""
        self._removed: list[int] = []

    def simplify(self, easy: Integers, blocked: Integers) -> list[int]:
        """Return the nodes in the order of their removal. The cheapest of `blocked` comes first."""
        self._remove(easy.tolist())
        for node in blocked.tolist():
            if self._excess[node] < _REMOVED // 2:
                self._excess[node] = _REMOVED
                self._remove([node])
        return self._removed

    def _remove(self, nodes: list[int]) -> None:
        """Remove nodes in turn, and then those that become colourable, in the order they do."""
        while nodes:
            self._removed += nodes
            if len(nodes) >= _MANY and len(self._graphs) == 1:
                parts = self._graphs[0].in_parts(integers(nodes))
                nodes = [node for part in parts for node in self._remove_many(part)]
            else:
                nodes = self._remove_few(nodes)

    def _remove_few(self, nodes: list[int]) -> list[int]:
        excess, unblocked = self._excess, []
        for node in nodes:
            for graph in self._graphs:
                neighbours = graph.neighbours(node)
                left = excess[neighbours]
                left -= self._reduction[node][neighbours]
                excess[neighbours] = left
                # `argmin` takes a fraction of the time of `min` or `any`.
                if len(left) and left.item(left.argmin()) <= 0:
                    found = neighbours[left <= 0]
                    excess[found] = _REMOVED
                    unblocked += found.tolist()
        return unblocked

    def _remove_many(self, nodes: Integers) -> list[int]:
        """Subtract all edges at once, and then find the edge that unblocked each node."""
        excess = self._excess
        counts, others = self._graphs[0].all_neighbours(nodes)
        edges = (excess.take(others) < _REMOVED // 2).nonzero()[0]
        others, shapes = others[edges], np.repeat(self._shape[nodes], counts)[edges]
        falls = self._denied.take(self._shape.take(others) * len(self._denied) + shapes)
        np.subtract.at(excess, others, falls)
        edges = (excess.take(others) <= 0).nonzero()[0]
        edges = edges[stable_order(others[edges])]
        others, falls = others[edges], falls[edges]
        sums, is_first = falls.cumsum(), starts_group(others)
        still_to_fall = sums[np.roll(is_first, -1)][is_first.cumsum() - 1] - sums
        left = excess.take(others) + still_to_fall
        unblocks = (left <= 0) & (left + falls > 0)
        unblocked = others[unblocks][np.argsort(edges[unblocks])]
        excess[unblocked] = _REMOVED
        found: list[int] = unblocked.tolist()
        return found
