"""What a search has found."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.options import Options
from grfscope.runs import Kernel, Overrides
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures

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


@dataclass(frozen=True)
class Tuning:
    base: Figures | None
    failure: str | None
    """Why the kernel cannot be allocated as it stands."""
    suggestions: tuple[Suggestion, ...]
    """Best first."""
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
