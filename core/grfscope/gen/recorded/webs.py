"""Gather the operands that mean one new temporary, and give it a variable."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from grfscope.gen.g4.operands import bind
from grfscope.gen.ir import Kind, Operand, Variable
from grfscope.gen.recorded.pool import Pool
from grfscope.view import File

_RECENT = 8


@dataclass(eq=False)
class Web:
    base: Hashable
    """What it holds: a row of scratch memory as an int, or a variable and an offset."""
    kind: Kind
    file: File = File.GRF
    parent: Variable | None = None
    operands: list[Operand] = field(default_factory=list)
    before: set[Variable] = field(default_factory=set)
    """The variables that its operands had in the stage before."""
    written: int = 0
    is_read: bool = False
    is_stored: bool = False

    def add(self, operand: Operand, before: Variable | None, writes: bool) -> None:
        self.operands.append(operand)
        if before is not None:
            self.before.add(before)
            self.parent = self.parent or before
        if writes:
            self.written |= operand.touched << operand.start
        else:
            self.is_read = True

    def takes_write(self, operand: Operand) -> bool:
        """Tell whether a write completes this temporary, rather than starts the next one."""
        if self.kind in (Kind.SPLIT, Kind.SLOT, Kind.RETURN_ADDRESS):
            return True
        overwrites = self.written & operand.touched << operand.start
        return not self.is_stored and not (self.is_read and overwrites)

    @property
    def size(self) -> int:
        if self.file is not File.GRF and self.parent is not None:
            return self.parent.size
        return max(operand.end for operand in self.operands)


class Webs:
    def __init__(self) -> None:
        self.all: list[Web] = []
        self.latest: dict[Hashable, Web] = {}
        self.lasting: dict[Hashable, Web] = {}
        """The latest stand-in of each base that may live beyond its block."""

    def start(
        self, base: Hashable, kind: Kind, file: File = File.GRF, parent: Variable | None = None
    ) -> Web:
        web = self.latest[base] = Web(base, kind, file, parent)
        if kind is Kind.SPLIT:
            self.lasting[base] = web
        self.all.append(web)
        return web

    def reading(self, base: Hashable, kind: Kind, file: File = File.GRF) -> Web:
        return self.latest.get(base) or self.start(base, kind, file)

    def writing(self, base: Hashable, operand: Operand, kind: Kind, file: File = File.GRF) -> Web:
        web = self.latest.get(base)
        return web if web and web.takes_write(operand) else self.start(base, kind, file)

    def unread(self, besides: Web | None = None) -> Web | None:
        """Return the temporary that was written last and is still waiting for a reader."""
        waiting = (web for web in reversed(self.all[-_RECENT:]) if not web.is_read)
        return next((web for web in waiting if web is not besides and web.written), None)

    def declare(self, pool: Pool, scratch_rows: dict[Variable, int]) -> None:
        for web in self.all:
            if not web.operands:
                continue
            variable = next(iter(web.before)) if len(web.before) == 1 else None
            is_same = variable is not None and scratch_rows.get(variable) == web.base
            if not (
                variable and is_same and variable.kind is web.kind and variable.size >= web.size
            ):
                name = web.operands[0].text.partition("(")[0].lstrip("-~")
                name = name if name.partition("_")[0].isalpha() else ""
                variable = pool.take(web.file, web.size, name, web.kind is Kind.SCRATCH_SETUP)
                is_merged = len({each.origin for each in web.before}) > 1
                variable.kind = Kind.COALESCED if is_merged else web.kind
                variable.parent = web.parent and stood_for(web.parent, web.kind)
            if isinstance(web.base, int):
                scratch_rows[variable] = web.base
            for operand in web.operands:
                bind(operand, variable)


def stood_for(variable: Variable, kind: Kind) -> Variable:
    """A temporary that replaces the carrier of a fill stands for what that one stood for."""
    is_carrier = variable.kind in (Kind.TRANSIENT, Kind.STAGING, Kind.COALESCED)
    return variable.parent or variable if is_carrier and kind is not Kind.REMAT else variable
