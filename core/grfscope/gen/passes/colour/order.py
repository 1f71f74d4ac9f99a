"""The order in which variables choose their registers."""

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
    """Those that were sure of a register from the start."""


def choose_order(
    nodes: Nodes, interference: Interference, free: Sequence[int], usable: Sequence[int]
) -> Order:
    """Take out whatever is sure of a place, else the cheapest. The last one out chooses first.

    `free` are the nodes that lack a place, and `usable` is how many places each may choose from.
    """
    graphs = [graph for graph in (interference.graph, interference.weak) if graph.has_edges]
    shapes = nodes.shape.tolist()
    # By the shape of a node that is taken out: what each of its neighbours gains.
    relief = [denied.take(nodes.shape) for denied in nodes.denied.T]
    candidates = np.array(free, np.intp)
    by_cost = candidates[np.argsort(nodes.cost[candidates], kind="stable")]
    # A node is sure of a place once its excess is 0 or less. One that is out never gets there.
    out = np.iinfo(np.int64).max // 2
    excess = np.full(len(nodes.size), out)
    excess[candidates] = (nodes.degree + nodes.size)[candidates] - np.array(usable, np.int64)
    easy = by_cost[excess[by_cost] <= 0]
    excess[easy] = out
    sure, cheapest = deque(easy.tolist()), iter(by_cost.tolist())
    taken_out: list[int] = []
    waiting = len(free) - len(sure)
    while waiting:
        if sure:
            node = sure.popleft()
        else:
            node = next(node for node in cheapest if excess[node] < out // 2)
            excess[node] = out
            waiting -= 1
        taken_out.append(node)
        for graph in graphs:
            neighbours = graph.neighbours(node).astype(np.intp)
            left = excess[neighbours] - relief[shapes[node]][neighbours]
            excess[neighbours] = left
            relieved = neighbours[left <= 0]
            if len(relieved):
                excess[relieved] = out
                sure.extend(relieved.tolist())
                waiting -= len(relieved)
    return Order([*taken_out, *sure][::-1], set(easy.tolist()))
