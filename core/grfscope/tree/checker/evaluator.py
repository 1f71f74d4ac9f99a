"""Run a body on made-up inputs, and tell what it does."""

from __future__ import annotations

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from grfscope.tree.arithmetic import BINARY, converter, whole
from grfscope.tree.expressions import IN_BYTES, IN_UNITS, Expr, Op, bottom_up
from grfscope.tree.ir import LOOPS, NIL, Body, Kind, Statement
from grfscope.tree.types import Type

Lanes = tuple[float, ...]

_MOST_TRIPS = 8
_MOST_REPEATS = 20_000
"""Effects after which no loop goes round again."""
_INPUT_RANGES = (2**16, 13, 61, 7, 251)
_converter = cache(converter)


class Effect(NamedTuple):
    """A store, an assignment, a call or a branch, with the values of its operands."""

    line: int
    values: tuple[Lanes, ...]


def effects(body: Body, seed: int, *, everywhere: bool = False) -> Iterator[Effect]:
    """With `everywhere`, take both sides of each branch, and go twice round each loop."""
    return _Machine(seed).run(body, everywhere)


class _Machine:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._variables: dict[Expr, Lanes] = {}
        self._memory: dict[Expr, dict[int, float]] = defaultdict(dict)
        self._calls: Counter[Expr] = Counter()
        self._constants: dict[Expr, Lanes] = {NIL: ()}

    def run(self, body: Body, everywhere: bool) -> Iterator[Effect]:
        statements, ends = body.statements, body.ends
        headers = {ends[at]: at for at, each in enumerate(statements) if each.kind in LOOPS}
        trips: Counter[int] = Counter()
        position, repeats = 0, _MOST_REPEATS
        while position < len(statements):
            statement, following = statements[position], position + 1
            kind = statement.kind
            if kind is Kind.LET and statement.variable and statement.operands[0] is not NIL:
                value = self._value(statement.operands[0])
                self._variables[statement.variable] = _fit(value, statement.variable.type)
            elif kind in (Kind.STORE, Kind.ASSIGN, Kind.CALL):
                repeats -= 1
                yield Effect(statement.line, self._act(statement))
            elif kind is Kind.IF or kind in LOOPS:
                repeats -= 1
                values, holds = self._test(statement, trips[position])
                yield Effect(statement.line, values)
                if kind in LOOPS:
                    most = 1 if repeats < 0 else 2 if everywhere else _MOST_TRIPS
                    holds = (holds or everywhere) and trips[position] < most
                    trips[position] = trips[position] + 1 if holds else 0
                if not (holds or (everywhere and kind is Kind.IF)):
                    following = ends[position] + 1
            elif kind is Kind.ELSE and not everywhere:
                following = ends[position]
            position = headers.get(position, following)

    def _test(self, statement: Statement, trip: int) -> tuple[tuple[Lanes, ...], bool]:
        values = tuple(map(self._value, statement.operands))
        if statement.variable is None:
            return values, bool(values[0][0])
        start, bound, step = (lanes[0] for lanes in values)
        counter = _fit((start + trip * step,), statement.variable.type)
        self._variables[statement.variable] = counter
        return values, counter[0] < bound

    def _act(self, statement: Statement) -> tuple[Lanes, ...]:
        if statement.kind is Kind.CALL:
            values = tuple(map(self._value, statement.operands))
            for operand in statement.operands:  # A call may write any buffer that it is given.
                buffer = operand.base
                self._calls[buffer] += 1
                self._memory.pop(buffer, None)
                if buffer.type.is_mutable:
                    self._variables.pop(buffer, None)
            return values
        target, *rest = statement.operands
        value, *masks = map(self._value, rest)
        value, base = _fit(value, target.type), target.base
        if target.op is Op.LOAD:
            offsets = _offsets(target, self._value(target.args[1]))
            mask = _spread(masks[0] if masks else (True,), len(value))
            for offset, lane, enabled in zip(offsets, value, mask, strict=True):
                if enabled or statement.suffix:
                    self._memory[base][offset] = lane if enabled else 0
            return tuple(offsets), value, *masks
        first = int(target.name.partition(":")[0]) if target.op is Op.SLICE else 0
        old = self._value(base)
        self._variables[base] = (*old[:first], *value, *old[first + len(value) :])[: len(old)]
        return (value,)

    def _value(self, root: Expr) -> Lanes:
        if (constant := self._constants.get(root)) is not None:
            return constant
        known: dict[Expr, Lanes] = {}
        for expr in bottom_up(root, known):
            known[expr] = self._compute(expr, [known[arg] for arg in expr.args])
        return known[root]

    def _compute(self, expr: Expr, args: Sequence[Lanes]) -> Lanes:
        op, type = expr.op, expr.type
        if op is Op.VARIABLE:
            if expr not in self._variables:
                self._variables[expr] = self._unknown(expr, range(type.lanes), type)
            return self._variables[expr]
        if op is Op.CONSTANT:
            if expr not in self._constants:
                self._constants[expr] = (expr.value,)
            return self._constants[expr]
        if op is Op.CAST:
            return _cast(args[0], expr)
        if op is Op.BROADCAST:
            return args[0][:1] * type.lanes
        if op is Op.SHUFFLE:
            return _fit([lanes[0] for lanes in args], type)
        if op in (Op.SLICE, Op.LANE):
            first = int(expr.name.partition(":")[0])
            return _fit(args[0][first : first + type.lanes] or (0,), type)
        if op is Op.POINTER:
            return (args[0][0] + args[1][0],)
        if op is Op.LOAD:
            base, offsets = expr.base, _offsets(expr, args[1])
            unwritten = zip(offsets, self._unknown(base, offsets, type), strict=True)
            return _fit([self._memory[base].get(*each) for each in unwritten], type)
        return _fit(_operate(expr, [_spread(lanes, type.lanes) for lanes in args]), type)

    def _unknown(self, variable: Expr, places: Sequence[int], type: Type) -> Lanes:
        """An input, or memory that no store has written: the same in both versions."""
        about = f"{self._seed} {variable.name} {self._calls[variable]}"
        span = _INPUT_RANGES[self._seed % len(_INPUT_RANGES)]
        numbers = [zlib.crc32(f"{place} {about}".encode()) % span - span // 8 for place in places]
        return _fit([number % 2 for number in numbers] if type.is_bool else numbers, type)


def _operate(expr: Expr, args: Sequence[Lanes]) -> list[float]:
    if expr.op is Op.NEGATE:
        return [not lane if expr.type.is_bool else -lane for lane in args[0]]
    if expr.op is Op.SELECT:
        return [a if condition else b for condition, a, b in zip(*args, strict=True)]
    if expr.name == "add3":
        return [a + b + c for a, b, c in zip(*args, strict=True)]
    if expr.name == "mad":
        return [a + b * c for a, b, c in zip(*args, strict=True)]
    return list(map(BINARY[expr.name], args[0], args[1]))


def _cast(lanes: Lanes, expr: Expr) -> Lanes:
    to, source = expr.type, expr.args[0].type
    if source.is_bool and to.lanes == 1:
        lanes = (sum(bool(lane) << index for index, lane in enumerate(lanes[:64])),)
    elif to.is_bool and to.lanes > source.lanes:
        lanes = tuple(whole(lanes[0]) >> index & 1 for index in range(to.lanes))
    return tuple(map(_converter(to, saturate=bool(expr.name)), _spread(lanes, to.lanes)))


def _offsets(load: Expr, offset: Lanes) -> range:
    type = load.type
    start = whole(offset[0]) * (type.size if load.name == IN_UNITS else 1)
    stride = type.bits // 8 if load.name in (IN_UNITS, IN_BYTES) else int(load.name)
    return range(start, start + max(stride, 1) * type.lanes, max(stride, 1))


def _spread(lanes: Sequence[float], count: int) -> Lanes:
    return tuple(lanes) if len(lanes) == count else (tuple(lanes) * count)[:count]


def _fit(lanes: Sequence[float], type: Type) -> Lanes:
    return tuple(map(_converter(type), _spread(lanes, type.lanes)))
