"""Run a body on made-up inputs, and tell what it does."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from grfscope.tree.arithmetic import whole
from grfscope.tree.checker.plans import Lanes, Plans, fit, spread
from grfscope.tree.expressions import IN_BYTES, IN_UNITS, Expr, Op
from grfscope.tree.ir import LOOPS, NIL, Body, Statement, StmtKind
from grfscope.tree.types import Type

_MOST_TRIPS = 8
_MOST_REPEATS = 20_000
"""The number of effects after which no loop is repeated."""
_INPUT_RANGES = (2**16, 13, 61, 7, 251)


class Effect(Struct, frozen=True):
    """A store, an assignment, a call or a branch, with the values of its operands."""

    line: int
    values: tuple[Lanes, ...]


def effects(
    body: Body,
    plans: Plans,
    seed: int,
    *,
    everywhere: bool = False,
    finished: set[int] | None = None,
) -> Iterator[Effect]:
    """With `everywhere`, take both sides of each branch, and go twice round each loop.

    `finished` gets the positions of the loops that end by their own condition.
    """
    return _Machine(plans, seed).run(body, everywhere, set() if finished is None else finished)


class _Values(dict[Expr, Lanes]):
    def __init__(self, initial: Callable[[Expr], Lanes]) -> None:
        self._initial = initial

    def __missing__(self, expr: Expr) -> Lanes:
        value = self[expr] = self._initial(expr)
        return value


class _Machine:
    def __init__(self, plans: Plans, seed: int) -> None:
        self._plans, self._seed = plans, seed
        self._values = _Values(self._initial)
        """The value of each variable, and the latest value of every other expression."""
        self._memory: dict[Expr, dict[int, float]] = defaultdict(dict)
        self._calls: Counter[Expr] = Counter()

    def run(self, body: Body, everywhere: bool, finished: set[int]) -> Iterator[Effect]:
        statements, ends = body.statements, body.ends
        headers = {ends[at]: at for at, each in enumerate(statements) if each.kind in LOOPS}
        trips: Counter[int] = Counter()
        position, repeats = 0, _MOST_REPEATS
        while position < len(statements):
            statement, following = statements[position], position + 1
            kind = statement.kind
            if kind is StmtKind.LET and statement.variable and statement.operands[0] is not NIL:
                value = self._value(statement.operands[0])
                self._values[statement.variable] = fit(value, statement.variable.type)
            elif kind in (StmtKind.STORE, StmtKind.ASSIGN, StmtKind.CALL):
                repeats -= 1
                yield Effect(statement.line, self._act(statement))
            elif kind is StmtKind.IF or kind in LOOPS:
                repeats -= 1
                values, holds = self._test(statement, trips[position])
                yield Effect(statement.line, values)
                if kind in LOOPS:
                    if not holds:
                        finished.add(position)
                    most = 1 if repeats < 0 else 2 if everywhere else _MOST_TRIPS
                    holds = (holds or everywhere) and trips[position] < most
                    trips[position] = trips[position] + 1 if holds else 0
                if not (holds or (everywhere and kind is StmtKind.IF)):
                    following = ends[position] + 1
            elif kind is StmtKind.ELSE and not everywhere:
                following = ends[position]
            position = headers.get(position, following)

    def _test(self, statement: Statement, trip: int) -> tuple[tuple[Lanes, ...], bool]:
        values = tuple(map(self._value, statement.operands))
        if statement.variable is None:
            return values, bool(values[0][0])
        start, bound, step = (lanes[0] for lanes in values)
        counter = fit((start + trip * step,), statement.variable.type)
        self._values[statement.variable] = counter
        return values, counter[0] < bound

    def _act(self, statement: Statement) -> tuple[Lanes, ...]:
        if statement.kind is StmtKind.CALL:
            values = tuple(map(self._value, statement.operands))
            for operand in statement.operands:  # A call may write any buffer that it is given.
                buffer = operand.base
                self._calls[buffer] += 1
                self._memory.pop(buffer, None)
                if buffer.type.is_mutable:
                    self._values.pop(buffer, None)
            return values
        target, *rest = statement.operands
        value, *masks = map(self._value, rest)
        value, base = fit(value, target.type), target.base
        if target.op is Op.LOAD:
            offsets = _offsets(target, self._value(target.args[1]))
            mask = spread(masks[0] if masks else (True,), len(value))
            for offset, lane, enabled in zip(offsets, value, mask, strict=True):
                if enabled or statement.suffix:
                    self._memory[base][offset] = lane if enabled else 0
            return tuple(offsets), value, *masks
        first = int(target.name.partition(":")[0]) if target.op is Op.SLICE else 0
        old = self._value(base)
        self._values[base] = (*old[:first], *value, *old[first + len(value) :])[: len(old)]
        return (value,)

    def _value(self, root: Expr) -> Lanes:
        values = self._values
        known = values.__getitem__
        for expr, operation in self._plans[root].steps:
            values[expr] = operation(*map(known, expr.args)) if operation else self._load(expr)
        return values[root]

    def _initial(self, expr: Expr) -> Lanes:
        if expr.op is Op.VARIABLE:
            return self._unknown(expr, range(expr.type.lanes), expr.type)
        return self._plans.constants[expr]

    def _load(self, load: Expr) -> Lanes:
        base, offsets = load.base, _offsets(load, self._values[load.args[1]])
        unwritten = self._unknown(base, offsets, load.type)
        return fit(list(map(self._memory[base].get, offsets, unwritten)), load.type)

    def _unknown(self, variable: Expr, places: Sequence[int], type: Type) -> Lanes:
        """An input, or memory that no store has written: the same in both versions."""
        about = f"{self._seed} {variable.name} {self._calls[variable]}"
        span = _INPUT_RANGES[self._seed % len(_INPUT_RANGES)]
        numbers = [zlib.crc32(f"{place} {about}".encode()) % span - span // 8 for place in places]
        return fit([number % 2 for number in numbers] if type.is_bool else numbers, type)


def _offsets(load: Expr, offset: Lanes) -> range:
    type = load.type
    start = whole(offset[0]) * (type.size if load.name == IN_UNITS else 1)
    stride = type.bits // 8 if load.name in (IN_UNITS, IN_BYTES) else int(load.name)
    return range(start, start + max(stride, 1) * type.lanes, max(stride, 1))
