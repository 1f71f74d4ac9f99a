"""Where the model's run differs from the compiler's, figure by figure and value by value."""

from __future__ import annotations

from collections import Counter

from msgspec import Struct

from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.runs import Outcome, Run
from grfscope.views.stage import Fate, Value

PRESSURE_TOLERANCE = 2
_CLOSE_SHARE, _CLOSE_BYTES = 0.1, 64


class Figure(Struct, frozen=True):
    name: str
    recorded: int | None
    model: int | None

    @property
    def difference(self) -> int | None:
        """The model's figure less the compiler's. None where either is unknown."""
        return None if self.recorded is None or self.model is None else self.model - self.recorded


class Treatment(Struct, frozen=True):
    """What one run did to a value, and the instructions that it inserted for it."""

    fate: Fate
    spills: int
    fills: int
    copies: int


class ValueAgreement(Struct, frozen=True):
    value: Value
    recorded: Treatment
    model: Treatment

    @property
    def same_fate(self) -> bool:
        return self.recorded.fate is self.model.fate


class PressureAgreement(Struct, frozen=True):
    instructions: int
    equal: int
    close: int
    """Within `PRESSURE_TOLERANCE` registers, the equal ones included."""


class Agreement(Struct, frozen=True):
    figures: tuple[Figure, ...]
    values: tuple[ValueAgreement, ...]
    """The input values that either run spilled or rematerialized; differing fates come first."""
    pressure: PressureAgreement | None
    """None unless both runs give a figure for the same number of instructions."""
    unmatched: int
    """Spilled GRF values that the other run does not name, and that `values` therefore lacks."""

    def spilled_by(self, *, recorded: bool, model: bool) -> int:
        """Count the GRF values that just these runs spilled."""
        return sum(
            (row.recorded.fate is Fate.SPILLED, row.model.fate is Fate.SPILLED) == (recorded, model)
            for row in self.values
            if row.value.file is File.GRF
        )


def agreement(recorded: Run, model: Run) -> Agreement:
    ours = _figures(model.outcome)
    figures = tuple(
        Figure(name, theirs, ours[name])
        for name, theirs in _figures(recorded.outcome).items()
        if theirs is not None or ours[name] is not None
    )
    by_compiler, by_model = _treatments(recorded), _treatments(model)
    rows = [
        ValueAgreement(value, done, by_model[name][1])
        for name, (value, done) in by_compiler.items()
        if name in by_model and {done.fate, by_model[name][1].fate} != {Fate.REGISTER}
    ]
    rows.sort(key=lambda row: (row.same_fate, row.recorded == row.model, row.value.id))
    unmatched = sum(
        value.fate is Fate.SPILLED and value.file is File.GRF
        for name, (value, _) in (by_compiler | by_model).items()
        if name not in by_compiler or name not in by_model
    )
    return Agreement(figures, tuple(rows), _pressure(recorded.outcome, model.outcome), unmatched)


def is_far(recorded_bytes: int, model_bytes: int) -> bool:
    """Whether two spill sizes differ by over 10% and 64 B, or only one of them is 0."""
    is_apart = abs(model_bytes - recorded_bytes) > max(_CLOSE_SHARE * recorded_bytes, _CLOSE_BYTES)
    return is_apart or bool(model_bytes) != bool(recorded_bytes)


def share_ids(one: Run, other: Run) -> bool:
    """Whether two runs start from the same input. An .asm and an estimate from vISA do not."""
    common = [(v, other.values[i]) for i, v in one.values.items() if i in other.values]
    inputs = [a.name == b.name for a, b in common if a.parent is None and b.parent is None]
    return 2 * sum(inputs) > len(inputs)


def _figures(outcome: Outcome) -> dict[str, int | None]:
    flag, address = outcome.flag_spill, outcome.address_spill
    return {
        "Spill bytes": outcome.spill_bytes,
        "Peak pressure": outcome.peak,
        "Spilled values": None if outcome.spilled is None else len(outcome.spilled),
        "Spills": outcome.spills,
        "Fills": outcome.fills,
        "Fills in loops": outcome.fills_in_loops,
        "Remat added": outcome.remat_added,
        "Remat removed": outcome.remat_removed,
        "Flag loads": flag.loads if flag else None,
        "Flag stores": flag.stores if flag else None,
        "Address loads": address.loads if address else None,
        "Address stores": address.stores if address else None,
    }


def _treatments(run: Run) -> dict[str, tuple[Value, Treatment]]:
    """Temporaries are left out: each run makes its own. So are the decisions of a replay."""
    counts = Counter((d.value, d.verdict) for d in own_decisions(run))
    inserted = (Verdict.SPILL, Verdict.FILL, Verdict.REMATERIALIZED)
    return {
        value.name: (value, Treatment(value.fate, *(counts[value.id, each] for each in inserted)))
        for value in run.values.values()
        if value.parent is None
    }


def _pressure(recorded: Outcome, model: Outcome) -> PressureAgreement | None:
    if not recorded.pressure or not model.pressure or len(recorded.pressure) != len(model.pressure):
        return None
    gaps = [abs(a - b) for a, b in zip(recorded.pressure, model.pressure, strict=True)]
    return PressureAgreement(
        len(gaps), gaps.count(0), sum(gap <= PRESSURE_TOLERANCE for gap in gaps)
    )
