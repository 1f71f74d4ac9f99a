"""Variables that no instruction names any more, such as the temporaries of merged fills.

IGC colours them too. They have no neighbours, so all that they do is move round-robin on. That
decides which registers the trivially colourable values get, and so which fills can be propagated.
"""

from __future__ import annotations

import math
from collections import defaultdict

from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Kind, Variable
from grfscope.gen.passes.colour.nodes import NEVER_SPILLED, Nodes
from grfscope.gen.passes.colour.order import Order
from grfscope.target.types import File


def unused_before(
    liveness: Liveness, nodes: Nodes, order: Order, new_cost: bool
) -> dict[int, list[Variable]]:
    """Return, for a trivially colourable node, the unused variables whose turn is just before."""
    program, variables = liveness.program, liveness.variables
    # Those that were unused from the start are gone. A pass frees only what it makes copies of.
    made = [each for each in program.variables if each.kind is not Kind.ORDINARY]
    unused = {*made, *[each.parent or each for each in made]}.difference(variables, program.slots)
    waiting = sorted(
        (cost, each.number, each)
        for each in unused
        if each.file is File.GRF and each.precoloured is None and (cost := _cost(each, new_cost))
    )
    before: dict[int, list[Variable]] = defaultdict(list)
    for node in order.nodes[len(order.nodes) - len(order.easy) :]:
        while waiting and waiting[-1][:2] > (nodes.cost.item(node), variables[node].number):
            before[node].append(waiting.pop()[2])
    return dict(before)


def _cost(variable: Variable, new_cost: bool) -> float:
    """The cost of -newspillcost takes every variable to have one reference at least."""
    return math.inf if variable.no_spill or variable.kind in NEVER_SPILLED else float(new_cost)
