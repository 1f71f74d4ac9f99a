"""The form of a remat rule."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from msgspec import Struct

from grfscope.gen.ir import Operand, Variable
from grfscope.gen.passes.remat.def_use import DefUse, Site, Usage

Checked = TypeVar("Checked")


class Objection(Struct, frozen=True):
    text: str
    option: str | None = None
    flip: float | None = None
    numbers: tuple[tuple[str, float], ...] = ()


class Refusal(Struct, frozen=True):
    rule: str
    objection: Objection


class Rules(Generic[Checked]):
    """A decorator that lists rules in the order they are checked, under their function's name."""

    def __init__(self) -> None:
        self.checks: dict[str, Callable[[Checked], Objection | str | None]] = {}

    def __call__(
        self, check: Callable[[Checked], Objection | str | None]
    ) -> Callable[[Checked], Objection | str | None]:
        self.checks[check.__name__.replace("_", "-")] = check
        return check

    def refusal(self, checked: Checked, waived: Collection[str]) -> Refusal | None:
        for name, check in self.checks.items():
            if (found := check(checked)) and name not in waived:
                return Refusal(name, Objection(found) if isinstance(found, str) else found)
        return None


class Use(Struct):
    """A source that might be recomputed."""

    def_use: DefUse
    site: Site
    operand: Operand
    variable: Variable
    definition: Site | None
    """The one write that it sees, if there is only one."""


class Candidate(Struct):
    """A use, and the one definition that it sees."""

    def_use: DefUse
    site: Site
    variable: Variable
    usage: Usage
    definition: Site
    distance: int

    @property
    def is_spilled(self) -> bool:
        return self.variable in self.def_use.spilled

    @property
    def in_same_loops(self) -> bool:
        return self.def_use.loops[self.definition.block] == self.def_use.loops[self.site.block]

    @property
    def defined_in_loop(self) -> bool:
        return bool(self.def_use.loops[self.definition.block])

    @property
    def enters_loop(self) -> bool:
        loops = self.def_use.loops
        return bool(loops[self.site.block]) and not loops[self.definition.block]

    @property
    def enters_loop_unspilled(self) -> bool:
        """Whether a value that has a register would be computed in every iteration."""
        return self.enters_loop and not self.is_spilled

    @property
    def pressure(self) -> int:
        return int(self.def_use.pressure.by_position[self.site.position])


class Input(Struct):
    """One source of a candidate's definition."""

    candidate: Candidate
    operand: Operand
    variable: Variable
