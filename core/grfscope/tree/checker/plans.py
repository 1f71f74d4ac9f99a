"""Expressions as flat lists of steps, worked out once for all the runs of a check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial

from msgspec import Struct

from grfscope.tree.arithmetic import BINARY, converter, whole
from grfscope.tree.expressions import Expr, Op, bottom_up
from grfscope.tree.ir import NIL
from grfscope.tree.types import Type

Lanes = tuple[float, ...]
_Operation = Callable[..., Lanes]

_converter = cache(converter)
_OF_THREE: dict[str, Callable[[float, float, float], float]] = {
    "": lambda condition, a, b: a if condition else b,
    "add3": lambda a, b, c: a + b + c,
    "mad": lambda a, b, c: a + b * c,
    "idiv": lambda a, b, _: BINARY["idiv"](a, b),
    "imod": lambda a, b, _: BINARY["imod"](a, b),
}


class Plan(Struct, frozen=True):
    variables: list[Expr]
    steps: list[tuple[Expr, _Operation | None]]
    """Operands first, and without what is constant. A load has no operation."""


class Plans(dict[Expr, Plan]):
    def __init__(self) -> None:
        self.constants: dict[Expr, Lanes] = {NIL: ()}

    def __missing__(self, root: Expr) -> Plan:
        plan, constants, seen = Plan([], []), self.constants, set[Expr]()
        for expr in bottom_up(root, seen):
            seen.add(expr)
            if expr in constants:
                continue
            if expr.op is Op.VARIABLE:
                plan.variables.append(expr)
            elif not expr.args:
                constants[expr] = (expr.value,)
            elif expr.op is Op.LOAD:
                plan.steps.append((expr, None))
            else:
                operation = _operation(expr.op, expr.name, expr.type, expr.args[0].type)
                if all(map(constants.__contains__, expr.args)):
                    constants[expr] = operation(*map(constants.__getitem__, expr.args))
                else:
                    plan.steps.append((expr, operation))
        self[root] = plan
        return plan


def spread(lanes: Sequence[float], count: int) -> Sequence[float]:
    return lanes if len(lanes) == count else (tuple(lanes) * count)[:count]


def fit(lanes: Sequence[float], type: Type) -> Lanes:
    return tuple(map(_converter(type), spread(lanes, type.lanes)))


@cache
def _operation(op: Op, name: str, type: Type, operand: Type) -> _Operation:
    match op:
        case Op.CAST:
            return partial(_cast, operand, type, bool(name))
        case Op.BROADCAST:
            return lambda lanes: lanes[:1] * type.lanes
        case Op.SHUFFLE:
            return lambda *args: fit([lanes[0] for lanes in args], type)
        case Op.SLICE | Op.LANE:
            first = int(name.partition(":")[0])
            return lambda lanes: fit(lanes[first : first + type.lanes] or (0,), type)
        case Op.POINTER:
            return lambda base, offset: (base[0] + offset[0],)
        case Op.NEGATE:
            return _by_lane((lambda a: not a) if type.is_bool else (lambda a: -a), type)
    return _by_lane(BINARY[name] if op is Op.BINARY else _OF_THREE[name], type)


def _by_lane(compute: Callable[..., float], type: Type) -> _Operation:
    convert, count = _converter(type), type.lanes

    def operate(*args: Lanes) -> Lanes:
        even: Iterable[Sequence[float]] = args
        for lanes in args:
            if len(lanes) != count:
                even = [spread(each, count) for each in args]
        return tuple(map(convert, map(compute, *even)))

    return operate


def _cast(source: Type, to: Type, saturate: bool, lanes: Lanes) -> Lanes:
    if source.is_bool and to.lanes == 1:
        lanes = (sum(bool(lane) << index for index, lane in enumerate(lanes[:64])),)
    elif to.is_bool and to.lanes > source.lanes:
        lanes = tuple(whole(lanes[0]) >> index & 1 for index in range(to.lanes))
    return tuple(map(_converter(to, saturate=saturate), spread(lanes, to.lanes)))
