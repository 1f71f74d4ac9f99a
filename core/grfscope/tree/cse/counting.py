"""Count the uses of every expression, and find the innermost statement that holds them all."""

from __future__ import annotations

from bisect import bisect_right
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field

from grfscope.options.tree import CseOptions
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.expressions import HAS_LOAD, HAS_MUTABLE, HAS_TERNARY, Expr, Op
from grfscope.tree.ir import Body, Statement, StmtKind

_OPERATIONS = (Op.BINARY, Op.NEGATE, Op.SHUFFLE, Op.LANE, Op.BROADCAST)


class Exclusion(StrEnum):
    LOAD = "load"
    MUTABLE = "mutable"
    BROADCAST = "broadcast"
    FORM = "not-an-operation"


class Place(NamedTuple):
    """A node of oneDNN's tree. The lets that go there cover positions `start` to `end`."""

    order: int
    """Outer nodes come first."""
    start: int
    end: int


class CseCandidate(Struct, eq=False):
    number: int
    expr: Expr
    """The expression as it is written at its first use."""
    exclusion: Exclusion | None
    place: Place
    uses: int = 1
    """The number of uses, not counting those inside repeats of a larger expression."""
    positions: list[int] = field(default_factory=list)
    """The position of every occurrence."""
    inside: CseCandidate | None = None
    """A larger expression that is repeated with this one in it."""


def is_left_alone(statement: Statement, options: CseOptions) -> bool:
    """Return whether this is a store whose expressions are counted but never replaced."""
    if statement.kind is not StmtKind.STORE or options.ternary_stores:
        return False
    return any(operand.holds & HAS_TERNARY for operand in statement.operands)


def count(body: Body, numbering: Numbering, options: CseOptions) -> dict[int, CseCandidate]:
    """Return the candidates by number, in the order of their first use."""
    counter = _Counter(body, numbering, options)
    for position, statement in enumerate(body.statements):
        counter.visit(position, statement)
    return counter.candidates


class _Counter:
    def __init__(self, body: Body, numbering: Numbering, options: CseOptions) -> None:
        self.candidates: dict[int, CseCandidate] = {}
        self._body, self._numbering, self._options = body, numbering, options
        self._path: list[Place] = []
        self._nodes = 0
        self._enter(0, len(body.statements))
        self._enter_sequence(0, len(body.statements))

    def visit(self, position: int, statement: Statement) -> None:
        while self._path[-1].end <= position:
            self._path.pop()
        kind, operands, end = statement.kind, statement.operands, self._body.ends[position]
        if kind in (StmtKind.STORE, StmtKind.ASSIGN, StmtKind.CALL):
            self._enter(position, end)
            self._use(
                position, operands[0].args + operands[1:] if kind is StmtKind.STORE else operands
            )
            return
        if kind is StmtKind.IF or (kind is StmtKind.WHILE and self._options.before_while):
            self._enter(position, self._body.after(position))
            self._use(position, operands)
        elif kind in (StmtKind.LET, StmtKind.FOR):
            self._use(position, operands[:2])  # A loop's step is not counted.
        if kind not in (StmtKind.IF, StmtKind.ELSE, StmtKind.END):
            self._enter(position + 1, end)
        if kind is StmtKind.WHILE and not self._options.before_while:
            self._use(position, operands)
        self._enter_sequence(position + 1, end)

    def _enter(self, start: int, end: int) -> None:
        self._path.append(Place(self._nodes, start, end))
        self._nodes += 1

    def _enter_sequence(self, start: int, end: int) -> None:
        """A body of one statement has no node for its sequence."""
        if start < end and self._body.after(start) < end:
            self._enter(start, end)

    def _use(self, position: int, roots: tuple[Expr, ...]) -> None:
        path, numbers = self._path, self._numbering.known
        for root in roots:
            self._numbering.of(root)
        stack: list[tuple[Expr, CseCandidate | None]] = [(root, None) for root in reversed(roots)]
        while stack:
            expr, repeat = stack.pop()
            if not expr.args:
                continue
            number = numbers[expr]
            if (candidate := self.candidates.get(number)) is None:
                candidate = CseCandidate(number, expr, self._exclusion(expr), path[-1])
                self.candidates[number] = candidate
            else:
                candidate.place = path[bisect_right(path, candidate.place) - 1]
                if repeat:
                    candidate.inside = candidate.inside or repeat
                else:
                    candidate.uses += 1
                    repeat = None if candidate.exclusion else candidate
            candidate.positions.append(position)
            # A shuffle holds each different element once.
            args = tuple(dict.fromkeys(expr.args)) if expr.op is Op.SHUFFLE else expr.args
            stack += [(arg, repeat) for arg in reversed(args)]

    def _exclusion(self, expr: Expr) -> Exclusion | None:
        if expr.holds & HAS_LOAD:
            return Exclusion.LOAD
        if expr.op not in _OPERATIONS:
            return Exclusion.FORM
        if expr.holds & HAS_MUTABLE:
            return Exclusion.MUTABLE
        is_shareable = self._options.broadcasts and expr.args[0].op is not Op.CONSTANT
        return Exclusion.BROADCAST if expr.op is Op.BROADCAST and not is_shareable else None
