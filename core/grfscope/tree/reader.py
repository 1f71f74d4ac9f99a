"""Read the text that oneDNN prints for a kernel's body."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from grfscope.support.errors import InputError
from grfscope.tree import types
from grfscope.tree.expressions import Expr, Op
from grfscope.tree.ir import NIL, OPENERS, SCOPES, Body, Statement, StmtKind
from grfscope.tree.logs import SourceLine
from grfscope.tree.names import Names
from grfscope.tree.parser import MAX_DEPTH, Parser
from grfscope.tree.scopes import Scopes
from grfscope.views.runs import Progress, no_progress

MAX_STATEMENTS = 1_000_000

_CALL = re.compile(r"\s*(?!(?:for|if|while)\b)([A-Za-z_][\w.:*]*(?:\[(?:[^][]|\[[^][]*\])*\])?)\(")
_ATTRIBUTES = re.compile(r"\)( \{[^{}]*\})\s*$")
_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")
_REPORT_EVERY = 5000
_SIZE_DIGITS = 10


class Reading(Struct, frozen=True, dict=True):
    lines: Sequence[SourceLine]
    scopes: Scopes
    free: tuple[Expr, ...]
    mistyped: tuple[int, ...]
    """The lines whose stated type is not the one that their value was found to have."""

    @property
    def body(self) -> Body:
        return self.scopes.wide

    @cached_property
    def source(self) -> dict[int, str]:
        margin = len(self.lines[0][1]) - len(self.lines[0][1].lstrip())
        return {number: line[:margin].lstrip() + line[margin:] for number, line in self.lines}

    @cached_property
    def names(self) -> set[str]:
        declared = (each.variable for each in self.body.statements if each.variable)
        return {variable.name for variable in (*self.free, *declared)}


def read_body(
    lines: Sequence[SourceLine], path: PurePath, progress: Progress = no_progress
) -> Reading:
    if not lines:
        raise InputError(path, 1, "there is no statement")
    if len(lines) > MAX_STATEMENTS:
        cause = f"the kernel is over the limit of {MAX_STATEMENTS:,} statements"
        raise InputError(path, lines[MAX_STATEMENTS][0], cause)
    reader = _Reader(lines, path)
    for index, (number, line) in enumerate(lines):
        if index % _REPORT_EVERY == 0:
            progress(f"Reading line {number:,}")
        reader.read(number, line)
    return reader.finish(lines)


class _Reader:
    def __init__(self, lines: Sequence[SourceLine], path: PurePath) -> None:
        self._names = Names(lines)
        self._parser = Parser(path, self._names.find)
        self._statements: list[Statement] = []
        self._ends: list[int] = []
        self._openers: list[int] = []
        self._scopes: list[list[int]] = [[]]
        self._stated: dict[int, int] = {}
        self._mistyped: list[int] = []

    def read(self, number: int, line: str) -> None:
        call = _CALL.match(line)
        if call and not _EQUALS.search(line, call.end()):
            statement = self._call(number, line, call)
        else:
            self._parser.start(number, line, 0)
            statement = self._statement(number, line)
        self._parser.expect("")
        position = len(self._statements)
        self._statements.append(statement)
        self._ends.append(position + 1)
        if statement.kind in SCOPES:
            self._scopes[-1].append(position)
        elif statement.kind in OPENERS:
            self._openers.append(position)
            self._scopes.append([])

    def finish(self, lines: Sequence[SourceLine]) -> Reading:
        if self._openers:
            number, line = lines[-1]
            self._parser.start(number, line, len(line))
            opened = self._statements[self._openers[-1]].line
            raise self._parser.error(f"the text ends before the `}}` of the block at line {opened}")
        self._end_scopes()
        scopes = Scopes(Body(self._statements, self._ends), self._stated)
        return Reading(lines, scopes, tuple(self._names.free.values()), tuple(self._mistyped))

    def _statement(self, number: int, line: str) -> Statement:
        parser = self._parser
        first, second = parser.peek(), parser.peek(1)
        if first == "}":
            return self._close(number)
        if first == "alloc" and second[:1] not in ".[":
            return self._alloc(number, old_style="] (" in line)
        if first == "for" and second == "(":
            return self._for(number)
        if first in ("if", "while") and second == "(":
            parser.expect(first)
            # The brackets are the statement's own, unless they are all that an operator has.
            opening = parser.brackets_opened()
            condition = parser.expression(-1)
            own = opening > len(condition.text) - len(condition.text.lstrip("("))
            self._open()
            kind = StmtKind.IF if first == "if" else StmtKind.WHILE
            return Statement(kind, number, (condition,), old_style=not own)
        if second == "{":
            label = parser.name()
            self._open()
            return Statement(StmtKind.GROUP, number, name=label)
        if second[:1] == "." and parser.peek(2) == "=":
            return self._binding(number)
        return self._write(number)

    def _open(self) -> None:
        if len(self._openers) == MAX_DEPTH:
            raise self._parser.error(f"blocks are nested deeper than the limit of {MAX_DEPTH}")
        self._parser.expect("{")
        self._names.enter()

    def _close(self, number: int) -> Statement:
        if not self._openers:
            raise self._parser.error("this `}` closes no block")
        self._parser.expect("}")
        self._end_scopes()
        self._names.leave()
        opener = self._openers.pop()
        self._ends[opener] = len(self._statements)
        if self._statements[opener].kind is StmtKind.IF and self._parser.skip("else"):
            self._open()
            return Statement(StmtKind.ELSE, number)
        return Statement(StmtKind.END, number)

    def _end_scopes(self) -> None:
        for position in self._scopes.pop():
            self._ends[position] = len(self._statements)

    def _alloc(self, number: int, old_style: bool) -> Statement:
        parser = self._parser
        parser.expect("alloc")
        variable = self._names.allocate(parser.name(), number)
        parser.expect("[")
        if len(parser.peek()) > _SIZE_DIGITS:
            raise parser.error("the buffer is too large")
        size = parser.whole()
        parser.expect("]")
        if parser.skip("("):
            parser.expect("mem_usage", ":")
            self._stated[len(self._statements)] = parser.whole()
            parser.expect(")")
        return Statement(
            StmtKind.ALLOC,
            number,
            variable=variable,
            size=size,
            in_grf=size > 0,
            old_style=old_style,
        )

    def _for(self, number: int) -> Statement:
        parser = self._parser
        parser.expect("for", "(")
        name = parser.name()
        parser.expect("=")
        start = parser.expression()
        parser.expect(";", name, "<")
        bound = parser.expression()
        parser.expect(";", name, "+=")
        step = parser.expression()
        parser.expect(")")
        suffix = ""
        if parser.skip("["):
            parser.expect("unroll", ":")
            suffix = f" [unroll: {parser.whole()}]"
            parser.expect("]")
        self._open()
        variable = self._names.declare(name, types.S32)
        return Statement(StmtKind.FOR, number, (start, bound, step), variable, suffix=suffix)

    def _binding(self, number: int) -> Statement:
        name, type = self._parser.name(), self._parser.type()
        self._parser.expect("=")
        value = NIL if self._parser.skip(NIL.name) else self._value(number, type)
        if value is not NIL and self._names.is_assignment(name, type):
            return Statement(
                StmtKind.ASSIGN, number, (self._names.find(name), value), name=str(type)
            )
        return Statement(StmtKind.LET, number, (value,), self._names.declare(name, type))

    def _write(self, number: int) -> Statement:
        """Read a store, or an assignment to a slice."""
        parser = self._parser
        if not parser.peek()[:1].isidentifier() or parser.peek(1)[:1] not in (".", "["):
            parser.lacks("a statement")
        target = parser.expression()
        if target.op is not Op.LOAD:
            type = parser.type()
            parser.expect("=")
            value = parser.as_float(parser.expression(), type)
            return Statement(StmtKind.ASSIGN, number, (target, value), name=str(type))
        parser.expect("=")
        store = Statement(StmtKind.STORE, number, (target, self._value(number, target.type)))
        if parser.skip(","):
            parser.expect("mask", "=")
            store = replace(store, operands=(*store.operands, parser.expression()))
            if parser.skip("["):
                parser.expect("FILL", "]")
                store = replace(store, suffix=" [FILL]")
        return store

    def _value(self, number: int, stated: types.Type) -> Expr:
        value = self._parser.as_float(self._parser.expression(), stated)
        is_computed = value.op in (Op.BINARY, Op.NEGATE)
        if is_computed and (value.type.base, value.type.lanes) != (stated.base, stated.lanes):
            self._mistyped.append(number)
        return value

    def _call(self, number: int, line: str, call: re.Match[str]) -> Statement:
        parser, attributes = self._parser, _ATTRIBUTES.search(line, call.end())
        parser.start(number, line[: attributes.start(1)] if attributes else line, call.end())
        args: list[Expr] = []
        while not parser.skip(")"):
            if args and not parser.skip(","):
                parser.lacks("`,` or `)`")
            args.append(NIL if parser.skip(NIL.name) else parser.expression())
        suffix = attributes[1] if attributes else ""
        return Statement(StmtKind.CALL, number, tuple(args), name=call[1], suffix=suffix)
