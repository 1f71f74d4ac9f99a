"""The results of the experiments. They can be displayed without importing the model."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.options.settings import Options, Setting
from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures
from grfscope.views.locations import Location, Sources
from grfscope.views.runs import Kernel, Overrides
from grfscope.views.stage import Value

TODAY, LATER = "What you can do today", "What needs a compiler change"


@dataclass(frozen=True)
class Confirmation:
    """The real compiler's figures, without the change and with it."""

    compiler: str
    before: Figures
    after: Figures

    @property
    def agrees(self) -> bool:
        return self.after < self.before

    @property
    def verdict(self) -> str:
        if self.agrees:
            return "confirmed"
        return "no effect" if self.after == self.before else "worse"


@dataclass(frozen=True)
class Suggestion:
    change: Change
    figures: Figures
    """The model's prediction."""
    kernel: Kernel
    """The kernel for the changed target, or the same one."""
    target: Overrides
    options: Options
    recipe: tuple[tuple[str, str], ...]
    price: tuple[str, ...]
    confirmation: Confirmation | None = None

    @property
    def is_refuted(self) -> bool:
        return self.confirmation is not None and not self.confirmation.agrees


@dataclass(frozen=True)
class Tuning:
    base: Figures | None
    failure: str | None
    """Why the kernel cannot be allocated as it stands."""
    suggestions: tuple[Suggestion, ...]
    """Sorted by traffic, with those that the compiler refutes last. None is worse than `base`."""
    runs: int
    notes: tuple[str, ...]

    @property
    def spills(self) -> bool:
        return self.base is None or bool(self.base.traffic or self.base.spill_bytes)

    @property
    def lists(self) -> dict[str, list[Suggestion]]:
        return {
            title: [each for each in self.suggestions if each.change.possible_today is today]
            for title, today in ((TODAY, True), (LATER, False))
        }


@dataclass(frozen=True)
class PressureRegion:
    """A stretch of code that needs more registers than there are."""

    instruction: int
    """The id of the input instruction at which its pressure is highest."""
    position: int
    """That instruction's position in the stage that enters the first colouring."""
    length: int
    missing: int
    loop_depth: int
    location: Location | None


@dataclass(frozen=True)
class Distance:
    registers: int
    wanted: int
    """The highest pressure that is left after remat."""
    before_remat: int
    usable: int
    more_registers: int | None
    """The fewest extra registers found with which the model does not spill."""
    places: tuple[PressureRegion, ...]
    holders: tuple[SourceGroup, ...]
    """The values whose shortening ends the spills. Empty if no such set was found."""
    sources: Sources

    @property
    def values(self) -> list[Value]:
        return [value for holder in self.holders for value in holder.values]


@dataclass(frozen=True)
class Sweep:
    key: str
    values: tuple[Setting, ...]
    figures: dict[Setting, Figures | None]
    """The figures for each option value run so far. None where allocation fails."""
