"""The simplify phase of Chaitin-Briggs colouring, which orders the nodes for assignment."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from grfscope.gen.analyses.interference import Interference
from grfscope.gen.passes.colour.nodes import Nodes


class Order(NamedTuple):
    nodes: list[int]
    easy: set[int]
    """The nodes that were trivially colourable from the start."""


def choose_order(
    nodes: Nodes, interference: Interference, free: Sequence[int], usable: Sequence[int]
) -> Order:
    """Remove the trivially colourable nodes, and when none is left, the cheapest to spill.

    The last node removed is coloured first. Each of the `free` nodes has `usable` choices.
    """
    graphs = [graph for graph in (interference.graph, interference.weak) if graph.has_edges]
    shapes = nodes.shape.tolist()
    # For each shape of a removed node, how much the degree of each neighbour falls.
    reduction = [denied.take(nodes.shape) for denied in nodes.denied.T]
    candidates = np.array(free, np.intp)
    by_cost = candidates[np.argsort(nodes.cost[candidates], kind="stable")]
    # A node is trivially colourable at an excess of 0 or less. A removed one never gets there.
    out = np.iinfo(np.int64).max // 2
    excess = np.full(len(nodes.size), out)
    excess[candidates] = (nodes.degree + nodes.size)[candidates] - np.array(usable, np.int64)
    easy = by_cost[excess[by_cost] <= 0]
    excess[easy] = out
    colourable, cheapest = deque(easy.tolist()), iter(by_cost.tolist())
    taken_out: list[int] = []
    waiting = len(free) - len(colourable)
    while waiting:
        if colourable:
            node = colourable.popleft()
        else:
            node = next(node for node in cheapest if excess[node] < out // 2)
            excess[node] = out
            waiting -= 1
        taken_out.append(node)
        for graph in graphs:
            neighbours = graph.neighbours(node).astype(np.intp)
            left = excess[neighbours] - reduction[shapes[node]][neighbours]
            excess[neighbours] = left
            unblocked = neighbours[left <= 0]
            if len(unblocked):
                excess[unblocked] = out
                colourable.extend(unblocked.tolist())
                waiting -= len(unblocked)
    return Order([*taken_out, *colourable][::-1], set(easy.tolist()))
