"""Expressions. They never change, and each knows its printed form."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from enum import IntEnum, auto
from operator import attrgetter
from typing import TypeVar

from grfscope.tree import types
from grfscope.tree.types import Type

_Node = TypeVar("_Node")

CALLED = frozenset({"min", "max", "div_up", "idiv", "imod"})
"""The binary operators that are printed as calls."""
IN_UNITS, IN_BYTES = "", "/"
"""Names of a load without a stride. The second is printed as its offset over the type's size."""

HAS_LOAD, HAS_MUTABLE, HAS_TERNARY = 1, 2, 4
_ARGS = attrgetter("args")


class Op(IntEnum):
    """The operators. They are integers, which hash several times faster."""

    VARIABLE = auto()
    CONSTANT = auto()
    NEGATE = auto()
    BINARY = auto()
    TERNARY = auto()
    SELECT = auto()
    CAST = auto()
    BROADCAST = auto()
    SHUFFLE = auto()
    LANE = auto()  # a shuffle that takes one lane of a SIMD value
    POINTER = auto()
    SLICE = auto()
    LOAD = auto()


class Expr:
    """An expression, compared by identity. The reader interns those that are spelled alike."""

    __slots__ = ("args", "holds", "name", "number", "op", "operations", "text", "type")

    def __init__(
        self, op: Op, name: str, type: Type, args: tuple[Expr, ...] = (), number: int = 0
    ) -> None:
        self.op, self.type, self.args = op, type, args
        self.name = name
        """A variable's name, a literal, an operator, `.sat`, an index or a stride."""
        self.number = number
        """Tells the variables of one name apart."""
        holds, operations = 0, 0
        for arg in args:
            holds |= arg.holds
            operations += arg.operations
        if op is Op.VARIABLE:
            holds = HAS_MUTABLE if type.is_mutable else 0
        elif op is Op.SLICE:
            holds = 0  # oneDNN's visitors do not look inside a slice.
        elif op is Op.LOAD:
            holds |= HAS_LOAD
        elif op is Op.TERNARY:
            holds |= HAS_TERNARY
        self.holds: int = holds
        self.operations: int = operations + self._own_operations()
        """One per operator, lane of a shuffle, and move to or from a flag."""
        self.text: str = text_of(self.pieces()) if args else name

    def __repr__(self) -> str:
        return self.text

    def _own_operations(self) -> int:
        if self.op is Op.CAST:
            return self.type.is_bool != self.args[0].type.is_bool
        return self.type.lanes if self.op is Op.SHUFFLE else self.op in _OPERATORS

    def pieces(self) -> tuple[str | Expr, ...]:
        op, name, args = self.op, self.name, self.args
        if op is Op.BINARY and name not in CALLED:
            return "(", args[0], f" {name} ", args[1], ")"
        match op:
            case Op.BINARY | Op.TERNARY | Op.SHUFFLE:
                return f"{name}(", *separated(args), ")"
            case Op.NEGATE:
                return "-", args[0]
            case Op.SELECT:
                return "(", args[0], " ? ", args[1], " : ", args[2], ")"
            case Op.CAST:
                return f"{self.type}{name}(", args[0], ")"
            case Op.BROADCAST:
                return f"bcast{self.type.lanes}(", args[0], ")"
            case Op.LANE:
                return "(", args[0], f"[{name}])"
            case Op.POINTER:
                return args[0], "[", args[1], "]"
            case Op.SLICE:
                return args[0], f"[{name}]"
            case Op.LOAD if name == IN_UNITS:
                return args[0], f".{self.type}(", args[1], ")"
            case Op.LOAD if name == IN_BYTES:
                return args[0], f".{self.type}((", args[1], f" / {self.type.size}))"
            case Op.LOAD:
                return args[0], "[", args[1], f"].{self.type}<{name}>"
        return (name,)

    def with_args(self, args: tuple[Expr, ...]) -> Expr:
        if args == self.args:
            return self
        if self.op is Op.CAST:
            return cast(args[0], self.type, self.name)
        if self.op in DERIVED:
            return Expr(self.op, self.name, derived_type(self.op, self.name, args), args)
        if self.op is Op.BROADCAST:
            return Expr(self.op, self.name, args[0].type.with_lanes(self.type.lanes), args)
        return Expr(self.op, self.name, self.type, args)

    @property
    def base(self) -> Expr:
        """The variable of a load, a pointer or a slice."""
        expr = self
        while expr.op in (Op.LOAD, Op.POINTER, Op.SLICE):
            expr = expr.args[0]
        return expr

    @property
    def value(self) -> float:
        """Return the value of a constant."""
        if self.type.is_bool:
            return self.name == "true"
        return float(self.name) if self.type.is_float else int(self.name)


_OPERATORS = (Op.BINARY, Op.NEGATE, Op.TERNARY, Op.SELECT, Op.LANE)
DERIVED = (Op.BINARY, Op.NEGATE, Op.TERNARY, Op.SELECT, Op.SHUFFLE)
"""The operators whose type follows from their operands."""


def derived_type(op: Op, name: str, args: tuple[Expr, ...]) -> Type:
    if op is Op.BINARY:
        a, b = args
        return types.of_binary(name, a.type, b.type, a.op is Op.CONSTANT, b.op is Op.CONSTANT)
    if op is Op.NEGATE:
        return types.negated(args[0].type)
    if op is Op.SELECT:
        return types.common(args[1].type, args[2].type)
    if op is Op.TERNARY:
        return types.of_ternary(name, args[0].type, args[1].type, args[2].type)
    lane = args[0].type
    for arg in args:
        lane = types.common(lane, arg.type)
    return lane.with_lanes(len(args))


def cast(operand: Expr, to: Type, saturation: str = "") -> Expr:
    """A cast to the operand's own type vanishes, and so does one that undoes another."""
    if operand.type == to:
        return operand
    if operand.op is Op.CAST and not (saturation or operand.name) and operand.args[0].type == to:
        return operand.args[0]
    return Expr(Op.CAST, saturation, to, (operand,))


def integer_type(value: int) -> Type:
    return types.S32 if -(2**31) <= value < 2**31 else types.S64


def text_of(pieces: Iterable[str | Expr]) -> str:
    return "".join([piece if isinstance(piece, str) else piece.text for piece in pieces])


def separated(items: Iterable[str | Expr]) -> list[str | Expr]:
    return [piece for item in items for piece in (", ", item)][1:]


def post_order(
    root: _Node, children: Callable[[_Node], Iterable[_Node]], done: Container[_Node]
) -> Iterator[_Node]:
    """Yield children first, from left to right. The caller adds each node to `done`."""
    stack = [] if root in done else [(root, iter(children(root)))]
    while stack:
        node, rest = stack[-1]
        for child in rest:
            if child not in done:
                stack.append((child, iter(children(child))))
                break
        else:
            stack.pop()
            yield node


def bottom_up(root: Expr, done: Container[Expr]) -> Iterator[Expr]:
    return post_order(root, _ARGS, done)


def variables_in(root: Expr, seen: set[Expr] | None = None) -> Iterator[Expr]:
    """Yield each variable once, from left to right, leaving out the parts in `seen`."""
    seen = set() if seen is None else seen
    for expr in bottom_up(root, seen):
        seen.add(expr)
        if expr.op is Op.VARIABLE:
            yield expr
