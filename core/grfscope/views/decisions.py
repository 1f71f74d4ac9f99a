"""What a pass did or refused to do, with its evidence."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct

from grfscope.views.stage import Origin


class Verdict(StrEnum):
    SPILLED = "spilled"  # a value lost its register
    SPILL = "spill"  # one store
    FILL = "fill"  # one load
    REMATERIALIZED = "rematerialized"
    REUSED = "reused"  # a use shares an earlier copy
    REMOVED = "removed"
    SPLIT = "split"
    REWRITTEN = "rewritten"  # an instruction took another form
    SHARED = "shared"  # two values use one register, or an expression got a let
    REFUSED = "refused"
    SKIPPED = "skipped"  # the pass or phase did not apply
    ALLOCATED = "allocated"
    EXCLUDED = "excluded"  # a rule keeps an expression from being shared


class Decision(Struct, frozen=True):
    pass_name: str
    rule: str
    verdict: Verdict
    text: str
    """One plain sentence with the numbers that were compared."""
    value: int | None = None
    instruction: int | None = None
    anchor: int | None = None
    """The input instruction at which to show the decision in stages that lack `instruction`."""
    numbers: tuple[tuple[str, float], ...] = ()
    option: str | None = None
    """The option that holds the threshold."""
    flip: float | None = None
    """The value of that option at which the rule would have answered otherwise."""
    loop_depth: int = 0
    origin: Origin = Origin.MODEL
    """A recorded run holds model decisions too: those of a replayed pass."""
