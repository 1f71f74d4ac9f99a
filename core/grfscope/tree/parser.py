"""Read the expressions of one line at a time."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import count, islice
from pathlib import PurePath
from typing import NoReturn

from grfscope.support.errors import InputError
from grfscope.tree import types
from grfscope.tree.expressions import (
    CALLED,
    IN_BYTES,
    IN_UNITS,
    Expr,
    Op,
    derived_type,
    integer_type,
)
from grfscope.tree.types import Type, parse_type

MAX_DEPTH = 500

_TOKEN = re.compile(
    rf"\.{types.PATTERN}|{types.PATTERN}(?:\.sat)?(?=\()|[A-Za-z_]\w*"
    r"|\d+(?:\.\d*)?(?:e[-+]?\d+)?|\(nil\)|<<|>>|[<>=!+]=|&&|\|\||\S",
    re.ASCII,
)
_TYPE = re.compile(rf"({types.PATTERN})(\.sat)?", re.ASCII)
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_BROADCAST = re.compile(r"bcast([1-9]\d{0,3})", re.ASCII)
_INFIX = (
    frozenset({"+", "-", "*", "/", "%", "<<", ">>", "prelu"}) | types.COMPARISONS | types.BITWISE
)
_TERNARY = frozenset({"add3", "mad", "idiv", "imod"})
_DIGITS = frozenset("0123456789")
_NOT_FINITE = ("inf", "nan")
_LITERALS = (Op.CONSTANT, Op.BROADCAST, Op.SHUFFLE)
_MOST_DIGITS = 20


class Parser:
    def __init__(self, path: PurePath, lookup: Callable[[str], Expr]) -> None:
        self._path, self._lookup = path, lookup
        self._made: dict[tuple[object, ...], Expr] = {}
        self.start(0, "", 0)

    def start(self, number: int, line: str, column: int) -> None:
        """Go to a line of the file, and in it to a column that counts from 0."""
        self._number, self._line, self._column = number, line, column
        self._tokens: list[str] = [*_TOKEN.findall(line, column), "", "", ""]
        self._index = 0

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[self._index + ahead]

    def brackets_opened(self) -> int:
        """Count the opening brackets that come next."""
        return next(ahead for ahead in count() if self.peek(ahead) != "(")

    def skip(self, token: str) -> bool:
        found = self._tokens[self._index] == token
        self._index += found
        return found

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self.skip(token):
                self.lacks(f"`{token}`" if token else "the end of the line")

    def lacks(self, wanted: str) -> NoReturn:
        found = f"`{self.peek()[:40]}`" if self.peek() else "the end of the line"
        raise self.error(f"expected {wanted}, found {found}")

    def error(self, cause: str) -> InputError:
        token = next(islice(_TOKEN.finditer(self._line, self._column), self._index, None), None)
        column = token.start() if token else len(self._line.rstrip())
        return InputError(self._path, self._number, f"column {column + 1}: {cause}")

    def name(self) -> str:
        if not _NAME.fullmatch(self.peek()):
            self.lacks("a name")
        return self._next()

    def whole(self) -> int:
        if not _is_count(self.peek()):
            self.lacks("a whole number")
        return int(self._next())

    def type(self) -> Type:
        """Read a type with the dot before it."""
        if self.peek() == ".":
            self._index += 1
        if self.peek()[:1] != ".":
            self.lacks("a type such as .s32 or .f32x16")
        return parse_type(self._next()[1:])

    def expression(self, depth: int = 0) -> Expr:
        """Parse an expression. Only this function recurses, which keeps Python's stack shallow."""
        token = self._tokens[self._index]
        if depth > MAX_DEPTH:
            raise self.error(f"the expression is nested deeper than the limit of {MAX_DEPTH}")
        if token[:1] in _DIGITS or (token == "-" and self.peek(1)[:1] in _DIGITS):
            return self._literal()
        depth += 1
        if self.skip("-"):
            return self._derive(Op.NEGATE, "", [self.expression(depth)])
        if self.skip("("):
            args = [self.expression(depth)]
            if self.peek() in _INFIX:
                op, name = Op.BINARY, self._next()
                args.append(self.expression(depth))
            elif self.skip("?"):
                op, name = Op.SELECT, ""
                args.append(self.expression(depth))
                self.expect(":")
                args.append(self.expression(depth))
            elif self.peek() in (")", "["):
                return self._alone(args[0])
            else:
                op, name = Op.SHUFFLE, ""
                if self.peek() != ",":
                    self.lacks("an operator, `,` or `)`")
                while self.skip(","):
                    args.append(self.expression(depth))
            self.expect(")")
            return self._derive(op, name, args)
        if not _NAME.match(token):
            self.lacks("an expression")
        if self.peek(1) == "(":
            named = self._index
            self._index += 2
            args = [self.expression(depth)]
            while self.skip(","):
                args.append(self.expression(depth))
            self.expect(")")
            return self._call(named, args)
        self._index += 1
        if token in ("true", "false", *_NOT_FINITE):
            return self._make(Op.CONSTANT, token, types.F32 if token in _NOT_FINITE else types.BOOL)
        base = self._lookup(token)
        if self.skip("["):
            index = self.expression(depth)
            base = self._indexed(base, index)
            if self.peek()[:1] == "." and self.peek(1) == "<":
                return self._strided(base.args[0], index)
        if self.peek()[:1] == "." and self.peek(1) != "=":
            loaded = self.type()
            self.expect("(")
            offset = self.expression(depth)
            self.expect(")")
            return self._load(loaded, base, offset)
        return base

    def as_float(self, expr: Expr, like: Type) -> Expr:
        """2.0 is printed as 2, so whole literals take the type of the floats around them."""
        if not like.is_float or expr.op not in _LITERALS or not expr.type.is_integer:
            return expr
        lane = Type(like.base)
        if expr.op is Op.CONSTANT:
            return self._make(expr.op, expr.name, lane)
        if any(arg.op is not Op.CONSTANT for arg in expr.args):
            return expr
        args = tuple(self._make(arg.op, arg.name, lane) for arg in expr.args)
        return self._make(expr.op, expr.name, lane.with_lanes(expr.type.lanes), args)

    def _next(self) -> str:
        self._index += 1
        return self._tokens[self._index - 1]

    def _make(self, op: Op, name: str, type: Type, args: tuple[Expr, ...] = ()) -> Expr:
        key = op, name, type, args
        if (made := self._made.get(key)) is None:
            made = self._made[key] = Expr(op, name, type, args)
        return made

    def _derive(self, op: Op, name: str, args: list[Expr]) -> Expr:
        key = op, name, *args
        if (made := self._made.get(key)) is None:
            like = next((arg.type for arg in args if arg.type.is_float), types.S32)
            typed = tuple([self.as_float(arg, like) for arg in args])
            made = self._made[key] = Expr(op, name, derived_type(op, name, typed), typed)
        return made

    def _literal(self) -> Expr:
        sign = "-" * self.skip("-")
        if not self.peek().isdecimal():
            return self._make(Op.CONSTANT, sign + self._next(), types.F32)
        if not _is_count(self.peek()):
            raise self.error("the number does not fit 64 bits")
        text = sign + self._next()
        return self._make(Op.CONSTANT, text, integer_type(int(text)))

    def _alone(self, inner: Expr) -> Expr:
        """Finish brackets around one operand: a lane of a SIMD value, or mere grouping."""
        if self.skip("["):
            inner = self._make(Op.LANE, str(self.whole()), Type(inner.type.base), (inner,))
            self.expect("]")
        elif inner.op is Op.SLICE and inner.type.is_simd and inner.name.isdecimal():
            inner = self._make(Op.LANE, inner.name, Type(inner.type.base), inner.args)
        self.expect(")")
        return inner

    def _call(self, named: int, args: list[Expr]) -> Expr:
        name = self._tokens[named]
        if len(args) == 2 and name in CALLED:
            return self._derive(Op.BINARY, name, args)
        if len(args) == 3 and name in _TERNARY:
            return self._derive(Op.TERNARY, name, args)
        if (lanes := _BROADCAST.fullmatch(name)) and len(args) == 1:
            return self._make(Op.BROADCAST, "", args[0].type.with_lanes(int(lanes[1])), (args[0],))
        if (to := _TYPE.fullmatch(name)) and len(args) == 1:
            return self._make(Op.CAST, to[2] or "", parse_type(to[1]), (args[0],))
        self._index = named
        if lanes or to or name in CALLED or name in _TERNARY:
            raise self.error(f"the number of operands of `{name}` cannot be {len(args)}")
        raise self.error(f"`{name[:40]}` is no operator and no type")

    def _indexed(self, base: Expr, index: Expr) -> Expr:
        is_lane = index.op is Op.CONSTANT and _is_count(index.name)
        if is_lane and self.skip(":"):
            end = self.whole()
            if not 0 < end - int(index.name) <= types.MOST_LANES:
                self._index -= 1
                raise self.error("the slice is empty or too long")
            name, lanes = f"{index.name}:{end}", end - int(index.name)
        else:
            name, lanes = index.name, 1
        self.expect("]")
        if ":" in name or (is_lane and not base.type.is_pointer):
            lane = types.S32 if base.type.is_pointer else base.type
            return self._make(Op.SLICE, name, lane.with_lanes(lanes), (base,))
        return self._make(Op.POINTER, "", types.POINTER, (base, index))

    def _strided(self, base: Expr, offset: Expr) -> Expr:
        loaded = self.type()
        self.expect("<")
        stride = self.whole()
        self.expect(">")
        return self._make(Op.LOAD, str(stride), loaded, (base, offset))

    def _load(self, loaded: Type, base: Expr, offset: Expr) -> Expr:
        """The printer divides a byte offset by the type's size. That is no part of the tree."""
        if offset.op is Op.BINARY and offset.name == "/":
            dividend, divisor = offset.args
            if divisor.text == str(loaded.size):
                return self._make(Op.LOAD, IN_BYTES, loaded, (base, dividend))
        return self._make(Op.LOAD, IN_UNITS, loaded, (base, offset))


def _is_count(token: str) -> bool:
    return token[:1] in _DIGITS and token.isdecimal() and len(token) <= _MOST_DIGITS
