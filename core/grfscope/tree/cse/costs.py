"""The pass's cost model for expressions."""

from __future__ import annotations

from typing import NamedTuple

from grfscope.options.tree import CseOptions
from grfscope.tree.expressions import Expr, Op


class Cost(NamedTuple):
    own: int
    variables: list[Expr]
    """One entry per variable read. An inlined temporary adds its own cost each time."""


def cost_of(root: Expr, options: CseOptions) -> Cost:
    """Return an expression's cost. The insides of casts, shuffles and other forms are free."""
    own, variables, stack = 0, [], [root]
    while stack:
        expr = stack.pop()
        if expr.op in (Op.BINARY, Op.NEGATE):
            own += options.operation_cost
            stack += expr.args
        elif expr.op is Op.VARIABLE:
            variables.append(expr)
        elif expr.op in (Op.SHUFFLE, Op.LANE):
            own += options.lane_cost * expr.type.lanes
        elif expr.op is Op.CAST and expr.type.is_bool:
            own += options.flag_load_cost
    return Cost(own, variables)


def boolean_costs(cost: int, uses: int, options: CseOptions) -> tuple[int, int]:
    """Return the cost of a boolean that is kept in an integer, and of one computed at each use."""
    return cost + options.flag_save_cost + uses * options.flag_load_cost, cost * uses
