"""Fold constants. oneDNN does so in passing, in shuffles and in the booleans that it shares."""

from __future__ import annotations

from grfscope.tree import types
from grfscope.tree.arithmetic import BINARY, converter
from grfscope.tree.expressions import Expr, Op, bottom_up, derived_type, integer_type

_LANE_TYPES = ("bool", "f32", "f64", "s16", "s32", "s64", "u16", "u32", "u64")


class Folder:
    def __init__(self) -> None:
        self._folded: dict[Expr, Expr] = {}

    def fold(self, root: Expr) -> Expr:
        folded = self._folded
        for expr in bottom_up(root, folded):
            folded[expr] = _fold(expr.with_args(tuple([folded[arg] for arg in expr.args])))
        return folded[root]


def _fold(expr: Expr) -> Expr:
    lanes = [_constants(arg) for arg in expr.args]
    if expr.op is Op.SELECT and expr.args[0].op is Op.CONSTANT:
        return expr.args[1 if expr.args[0].value else 2]
    if not all(lanes) or len({len(each) for each in lanes}) != 1:
        return expr
    if expr.op is Op.CAST and not expr.name and str(expr.type) in _LANE_TYPES:
        is_scalar = expr.args[0].op is Op.CONSTANT
        return _constant(converter(expr.type)(lanes[0][0]), expr.type) if is_scalar else expr
    if expr.op is Op.NEGATE:
        values = [not value if expr.type.is_bool else -value for value in lanes[0]]
    elif expr.op is Op.BINARY:
        values = list(map(BINARY[expr.name], *lanes))
    else:
        return expr
    args = tuple(_constant(value, expr.type) for value in values)
    if len(args) == 1:
        return args[0]
    if len({arg.text for arg in args}) == 1:
        return Expr(Op.BROADCAST, "", args[0].type.with_lanes(len(args)), args[:1])
    return Expr(Op.SHUFFLE, "", derived_type(Op.SHUFFLE, "", args), args)


def _constants(expr: Expr) -> list[float]:
    """Return the lanes, or nothing unless all are constant."""
    parts = expr.args if expr.op in (Op.SHUFFLE, Op.BROADCAST) else (expr,)
    if any(part.op is not Op.CONSTANT for part in parts):
        return []
    return [part.value for part in parts] * (expr.type.lanes if expr.op is Op.BROADCAST else 1)


def _constant(value: float, type: types.Type) -> Expr:
    if type.is_bool:
        return Expr(Op.CONSTANT, "true" if value else "false", types.BOOL)
    if type.is_float:
        return Expr(Op.CONSTANT, f"{value:g}", types.Type(type.base))
    number = int(converter(types.S64)(value))
    return Expr(Op.CONSTANT, str(number), integer_type(number))
