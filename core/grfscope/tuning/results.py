"""The results of the experiments. They can be displayed without importing the model."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from grfscope.loading.toolchain.patches import Patch
from grfscope.options.settings import Options, Setting
from grfscope.queries.advice import Advice
from grfscope.queries.resources import Resources
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures
from grfscope.tuning.spelling import Spelling
from grfscope.views.locations import Location, Sources
from grfscope.views.runs import Kernel, Overrides

MORE_FROM_SOURCE = "Tuning the source also tries the earlier steps, narrower widths and unrolling."


class Group(StrEnum):
    TODAY = "What you can do today"
    COSTLY = "What costs threads or lanes"
    LATER = "What needs a compiler change"
    REFUTED = "What the model expected to help, and the compiler refutes"


class Doubt(Struct, frozen=True):
    """The model's spill size for a kernel is far from the compiler's."""

    recorded_bytes: int
    model_bytes: int | None
    """None if the model cannot allocate the kernel."""
    spilled: frozenset[str]
    """The values that the compiler spilled, as far as the model calls them by the same names."""


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    UNLIKE = "helps, but not as predicted"
    COMPILED = "compiled"
    """It helps, and the model has made no prediction."""
    NO_EFFECT = "no effect"
    WORSE = "worse"


class Confirmation(Struct, frozen=True):
    """The real compiler's figures, without the change and with it."""

    compiler: str
    before: Figures
    after: Figures
    verdict: Verdict

    @property
    def helps(self) -> bool:
        return self.verdict not in (Verdict.NO_EFFECT, Verdict.WORSE)

    @property
    def cut(self) -> float:
        """The share of the traffic that goes."""
        return 1 - self.after.traffic / self.before.traffic if self.before.traffic else 0


class Prediction(Struct, frozen=True):
    """The model's figures for a change, and the run that gives them."""

    figures: Figures
    kernel: Kernel
    """The kernel for the changed target, or the same one."""


class Suggestion(Struct, frozen=True):
    """It has a prediction, a confirmation, or both."""

    change: Change
    costs_occupancy: bool
    """Whether it takes more registers or leaves fewer lanes."""
    prediction: Prediction | None
    confirmation: Confirmation | None
    target: Overrides
    options: Options
    words: tuple[str, ...]
    """What a command needs beside the target and the options to show it."""
    spelling: Spelling
    price: tuple[str, ...]
    resources: Resources | None = None
    """Those of the compile with the change."""
    patch: Patch | None = None
    alike: tuple[str, ...] = ()
    """The titles of other changes that gain about as much."""

    @property
    def group(self) -> Group:
        if self.is_refuted:
            return Group.REFUTED
        if not self.change.possible_today:
            return Group.LATER
        return Group.COSTLY if self.costs_occupancy else Group.TODAY

    @property
    def figures(self) -> Figures:
        """The prediction, or without one the compiler's figures."""
        return self.prediction.figures if self.prediction else self.expected

    @property
    def expected(self) -> Figures:
        """The compiler's figures, or without them the prediction."""
        return self.confirmation.after if self.confirmation else self.figures

    @property
    def is_refuted(self) -> bool:
        return self.confirmation is not None and not self.confirmation.helps


class Tuning(Struct, frozen=True):
    base: Figures | None
    """The model's figures for the kernel as it stands."""
    failure: str | None
    """Why the model cannot allocate it. Without this and `base`, the model has not run."""
    suggestions: tuple[Suggestion, ...]
    """Sorted by the traffic to expect, with those that the compiler refutes last."""
    runs: int
    notes: tuple[str, ...]
    doubt: Doubt | None = None
    spills: bool = True
    """Whether there is something to gain."""
    compiled: tuple[str, Figures] | None = None
    """The real compiler, and its figures for the kernel as it stands."""
    compiles: int = 0

    @property
    def lists(self) -> dict[Group, list[Suggestion]]:
        """The first list is there even if it is empty, since that is worth knowing."""
        lists = {group: [s for s in self.suggestions if s.group is group] for group in Group}
        return {group: each for group, each in lists.items() if each or group is Group.TODAY}


class PressureRegion(Struct, frozen=True):
    """A stretch of code that needs more registers than there are."""

    instruction: int
    """The id of the input instruction at which its pressure is highest."""
    position: int
    """That instruction's position in the stage that enters the first colouring."""
    length: int
    missing: int
    loop_depth: int
    location: Location | None


class Distance(Struct, frozen=True):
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


class Sweep(Struct, frozen=True):
    key: str
    values: tuple[Setting, ...]
    figures: dict[Setting, Figures | None]
    """The figures for each option value run so far. None where allocation fails."""
