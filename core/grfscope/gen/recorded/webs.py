"""Gather the operands that mean one new temporary, and give it a variable."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import chain

from msgspec import Struct, field

from grfscope.gen.g4.operands import bind
from grfscope.gen.ir import Kind, Operand, Variable
from grfscope.gen.recorded.pairing import is_anonymous
from grfscope.gen.recorded.pool import NamelessPool
from grfscope.target.types import File

CARRIERS = (Kind.TRANSIENT, Kind.COALESCED)

_RECENT, _REACH = 16, 128


class DumpWeb(Struct, eq=False):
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
    is_result: bool = False
    """Whether an instruction of the stage before writes it, other than a fill."""

    def add(self, operand: Operand, before: Variable | None, writes: bool) -> None:
        self.operands.append(operand)
        if before is not None:
            self.before.add(before)
            self.parent = self.parent or before
        if writes:
            self.written |= operand.touched << operand.start
        else:
            self.is_read = True

    def covers(self, operand: Operand) -> bool:
        return bool(self.written & operand.touched << operand.start)

    def takes_write(self, operand: Operand) -> bool:
        """Return whether a write completes this temporary, rather than starts the next one."""
        if self.kind in (Kind.SPLIT, Kind.SLOT, Kind.RETURN_ADDRESS):
            return True
        return not self.is_stored and not (self.is_read and self.covers(operand))

    @property
    def size(self) -> int:
        if self.file is not File.GRF and self.parent is not None:
            return self.parent.size
        return max(operand.end for operand in self.operands)


class DumpWebs:
    def __init__(self) -> None:
        self.all: list[DumpWeb] = []
        self.latest: dict[Hashable, DumpWeb] = {}
        self.lasting: dict[Hashable, DumpWeb] = {}
        """The latest split temporary of each base. It may live beyond its block."""
        self.first_copies: dict[Hashable, DumpWeb] = {}
        """The first recomputation of each base in the block, which later uses may share."""

    def start(
        self, base: Hashable, kind: Kind, file: File = File.GRF, parent: Variable | None = None
    ) -> DumpWeb:
        web = self.latest[base] = DumpWeb(base, kind, file, parent)
        if kind is Kind.SPLIT:
            self.lasting[base] = web
        if kind is Kind.REMAT:
            self.first_copies.setdefault(base, web)
        self.all.append(web)
        return web

    def reading(self, base: Hashable, kind: Kind, file: File = File.GRF) -> DumpWeb:
        web = self.latest.get(base) or self.start(base, kind, file)
        return self.first_copies.get(base, web) if web.is_read else web

    def holding(self, base: Hashable, operand: Operand, before: Variable | None) -> DumpWeb:
        """Return the fill temporary that a read of scratch rows sees. Several may hold them."""
        recent = self._recent(base)
        same = (web for web in recent if before in web.before)
        covering = (web for web in recent if web.covers(operand))
        return next(chain(same, covering), None) or self.reading(base, Kind.TRANSIENT)

    def computed(self, base: Hashable, operand: Operand) -> DumpWeb | None:
        """Return the temporary in which these rows were last computed, to be spilled."""
        results = (web for web in self._recent(base) if web.is_result)
        return next((web for web in results if web.covers(operand)), None)

    def _recent(self, base: Hashable) -> list[DumpWeb]:
        return [web for web in self.all[: -_REACH - 1 : -1] if web.base == base]

    def writing(
        self, base: Hashable, operand: Operand, kind: Kind, file: File = File.GRF
    ) -> DumpWeb:
        waiting = (web for web in self.unread() if web.base == base)
        web = next(waiting, None) or self.latest.get(base)
        if web is None or not web.takes_write(operand):
            return self.start(base, kind, file)
        self.latest[base] = web
        return web

    def unread(self) -> list[DumpWeb]:
        """Return the recent temporaries that are still waiting for a reader, the last first."""
        return [web for web in self.all[: -_RECENT - 1 : -1] if web.written and not web.is_read]

    def declare(
        self, pool: NamelessPool, scratch_rows: dict[Variable, int], may_keep: bool
    ) -> None:
        """Create the variables. With `may_keep`, the pass may have kept some fill temporaries."""
        # The compiler splits ranges before it inserts any spill code, wherever the copies stand.
        in_order = sorted(self.all, key=lambda web: web.kind is not Kind.SPLIT)
        for web in reversed(in_order):
            if web.operands:
                kept = _unchanged(web, scratch_rows) if may_keep else None
                variable = kept or _new_variable(web, pool)
                if isinstance(web.base, int):
                    scratch_rows[variable] = web.base
                for operand in web.operands:
                    bind(operand, variable)


def stood_for(variable: Variable, kind: Kind) -> Variable:
    """Return a new temporary's parent. One that replaces a fill's temporary inherits it."""
    is_carrier = variable.kind in (*CARRIERS, Kind.STAGING)
    return variable.parent or variable if is_carrier and kind is not Kind.REMAT else variable


def _unchanged(web: DumpWeb, scratch_rows: dict[Variable, int]) -> Variable | None:
    if len(web.before) != 1:
        return None
    (variable,) = web.before
    fits = variable.size >= web.size and scratch_rows.get(variable) == web.base
    return variable if fits and is_anonymous(variable) else None


def _new_variable(web: DumpWeb, pool: NamelessPool) -> Variable:
    name = web.operands[0].text.partition("(")[0].lstrip("-~")
    name = name if name.partition("_")[0].isalpha() else ""
    variable = pool.take(web.file, web.size, name, web.kind is Kind.SCRATCH_SETUP)
    is_merged = len({each.origin for each in web.before}) > 1
    variable.kind = Kind.COALESCED if is_merged else web.kind
    variable.parent = web.parent and stood_for(web.parent, web.kind)
    return variable
