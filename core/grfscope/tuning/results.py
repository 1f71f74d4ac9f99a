"""The results of the experiments. They can be displayed without importing the model."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.options.settings import Options, Setting
from grfscope.queries.advice import Advice
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures
from grfscope.views.locations import Location, Sources
from grfscope.views.runs import Kernel, Overrides

TODAY, LATER = "What you can do today", "What needs a compiler change"


@dataclass(frozen=True)
class Doubt:
    """The model's spill size for a kernel is far from the compiler's."""

    recorded_bytes: int
    model_bytes: int | None
    """None if the model cannot allocate the kernel."""
    spilled: frozenset[str]
    """The values that the compiler spilled, as far as the model calls them by the same names."""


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
    doubt: Doubt | None = None

    @property
    def spills(self) -> bool:
        """Whether there is something to gain: the model spills, and so did the compiler."""
        if self.doubt and not self.doubt.recorded_bytes:
            return False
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
    sources: Sources
    places: tuple[PressureRegion, ...] = ()
    advice: tuple[Advice, ...] = ()
    """Edits that together end the model's spills, or with a doubt, those of the compiler's."""
    alternative: tuple[Advice, ...] = ()
    """How much smaller the carried variables must be to end them without any other edit."""
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Sweep:
    key: str
    values: tuple[Setting, ...]
    figures: dict[Setting, Figures | None]
    """The figures for each option value run so far. None where allocation fails."""
