"""The figures of agreement and their targets.

Each figure scores one result as (hits, trials); the table shows the share of hits over a set.
A kernel that a figure does not cover scores (0, 0), and a failure of grfscope scores no hits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from measure.cases import Case, Outcome
from measure.product import Result

Score = tuple[int, int]
Scorer = Callable[[Result], Score]

NO_TRIAL: Score = (0, 0)


class Figure(Struct, frozen=True):
    key: str  # names a miss in the list of cases
    title: str
    unit: str
    target: int | None  # per cent; None for a figure that only informs
    covers: Callable[[Case], bool]
    scorer: Scorer

    def score(self, result: Result) -> Score:
        return self.scorer(result) if self.covers(result.case) else NO_TRIAL

    def total(self, results: Iterable[Result]) -> Score:
        scores = [self.score(result) for result in results]
        return sum(hits for hits, _ in scores), sum(trials for _, trials in scores)


def is_met(score: Score, target: int | None) -> bool:
    hits, trials = score
    return target is None or 100 * hits >= target * trials


def is_near(ours: int | None, theirs: int | None, percent: int, slack: int = 0) -> bool:
    if ours is None or theirs is None:
        return False
    return abs(ours - theirs) <= slack or 100 * abs(ours - theirs) <= percent * theirs


def pressure_hits(ours: Sequence[int], theirs: Sequence[int], slack: int) -> Score:
    """Compare by position.  An instruction that only one side has is a miss."""
    hits = sum(abs(a - b) <= slack for a, b in zip(ours, theirs, strict=False))
    return hits, max(len(ours), len(theirs))


def pressure_score(ours: Outcome | None, truth: Outcome, slack: int) -> Score:
    if not truth.pressure:
        return NO_TRIAL
    return pressure_hits(ours.pressure if ours else (), truth.pressure, slack)


def _one(hit: object) -> Score:
    return int(bool(hit)), 1


def _recorded(field: str) -> Scorer:
    get = attrgetter(field)
    return lambda r: _one(r.recorded and get(r.recorded) == get(r.case.truth))


def _model(agrees: Callable[[Outcome, Outcome], bool]) -> Scorer:
    return lambda r: _one(r.model and agrees(r.model, r.case.truth))


def _pressure(slack: int) -> Scorer:
    return lambda r: pressure_score(r.model, r.case.truth, slack)


def _bytes(percent: int, slack: int) -> Scorer:
    return _model(lambda ours, truth: is_near(ours.spill_bytes, truth.spill_bytes, percent, slack))


def _noremat_bytes(r: Result) -> Score:
    if r.case.noremat_bytes is None:
        return NO_TRIAL
    return _one(r.noremat and is_near(r.noremat.spill_bytes, r.case.noremat_bytes, 10, 64))


def _precision(r: Result) -> Score:
    ours = r.model.spilled if r.model else frozenset()
    return len(ours & r.case.truth.spilled), len(ours)


def _recall(r: Result) -> Score:
    return _precision(r)[0], len(r.case.truth.spilled)


def _traffic(field: str) -> Scorer:
    """Score the kernels where either side spills this register file."""
    get = attrgetter(f"{field}.loads", f"{field}.stores")

    def scorer(r: Result) -> Score:
        theirs, ours = get(r.case.truth), get(r.model) if r.model else (0, 0)
        if not any((*theirs, *ours)):
            return NO_TRIAL
        return _one(all(is_near(a, b, 10) for a, b in zip(ours, theirs, strict=True)))

    return scorer


def _checker(r: Result) -> Score:
    asked = [r.model] if r.case.noremat_bytes is None else [r.model, r.noremat]
    return sum(bool(outcome and outcome.verified) for outcome in asked), len(asked)


def _with_visa(figure: Figure) -> Figure:
    """Score the run that also had the `.visaasm`. The targets are set for the dump alone."""

    def scorer(r: Result) -> Score:
        return figure.scorer(replace(r, model=r.with_visa))

    return replace(figure, key="", target=None, scorer=scorer)


def _any(_: Case) -> bool:
    return True


def _old(case: Case) -> bool:
    return not case.is_igc2


def _old_plain(case: Case) -> bool:
    return _old(case) and case.is_plain


_plain = attrgetter("is_plain")
_current = attrgetter("is_igc2")
_peak = _model(lambda ours, truth: ours.peak == truth.peak)
_copies = _model(lambda ours, truth: is_near(ours.remat_copies, truth.remat_copies, 5))
_spills = _model(
    lambda ours, truth: (
        ours.spill_bytes is not None and bool(ours.spill_bytes) == bool(truth.spill_bytes)
    )
)

SECTIONS: dict[str, tuple[Figure, ...]] = {
    "Recorded, without stack calls and flag or address spills": (
        Figure("recorded-pressure", "Pressure equal throughout", "kernels", 100,
               lambda c: c.is_plain and bool(c.truth.pressure), _recorded("pressure")),
        Figure("recorded-spilled", "Spilled set equal", "kernels", 100,
               _plain, _recorded("spilled")),
        Figure("recorded-bytes", "Spill bytes equal", "kernels", 100,
               _plain, _recorded("spill_bytes")),
        Figure("recorded-remat", "Remat copies equal", "kernels", 100,
               _plain, _recorded("remat_copies")),
    ),
    "Model, 2022 compiler, without stack calls and flag or address spills": (
        Figure("pressure", "Pressure equal", "instructions", 95, _old_plain, _pressure(0)),
        Figure("pressure±2", "Pressure within 2", "instructions", 97, _old_plain, _pressure(2)),
        Figure("peak", "Peak exact", "kernels", 90,
               lambda c: _old_plain(c) and c.truth.peak is not None, _peak),
        Figure("remat", "Remat copies within 5%", "kernels", 90, _old_plain, _copies),
        Figure("", "… where the compiler made copies", "kernels", None,
               lambda c: _old_plain(c) and c.truth.remat_copies > 0, _copies),
    ),
    "Model, 2022 compiler": (
        Figure("spills", "Spills or not", "kernels", 95, _old, _spills),
        Figure("precision", "Named spilled variables: precision", "variables", 95,
               _old, _precision),
        Figure("recall", "Named spilled variables: recall", "variables", 95, _old, _recall),
        Figure("bytes", "Spill bytes within 10% or 64 B", "kernels", 85, _old, _bytes(10, 64)),
        Figure("", "… where the compiler spilled", "kernels", None,
               lambda c: _old(c) and bool(c.truth.spill_bytes), _bytes(10, 64)),
        Figure("noremat", "The same without remat", "kernels", 80, _old, _noremat_bytes),
        Figure("", "… where remat changed the size", "kernels", None,
               lambda c: c.noremat_bytes != c.truth.spill_bytes, _noremat_bytes),
        Figure("flags", "Flag loads and stores within 10%", "kernels", 100,
               _old, _traffic("flag")),
        Figure("addresses", "Address loads and stores within 10%", "kernels", 100,
               _old, _traffic("address")),
    ),
    "Model, current compiler": (
        Figure("pressure±2", "Pressure within 2", "instructions", 95, _current, _pressure(2)),
        Figure("bytes", "Spill bytes within 15% or 128 B", "kernels", 75,
               _current, _bytes(15, 128)),
        Figure("", "Spills or not", "kernels", None, _current, _spills),
        Figure("", "Named spilled variables: precision", "variables", None, _current, _precision),
        Figure("", "Named spilled variables: recall", "variables", None, _current, _recall),
        Figure("", "Flag loads and stores within 10%", "kernels", None,
               _current, _traffic("flag")),
    ),
}  # fmt: skip
SECTIONS["Model, 2022 compiler, with the .visaasm beside the dump"] = tuple(
    _with_visa(figure)
    for title, figures in SECTIONS.items()
    for figure in figures
    if title.startswith("Model, 2022")
    if figure.key in ("pressure", "pressure±2", "peak", "precision", "recall", "bytes")
)
SECTIONS["Every result"] = (
    Figure("checker", "Checker passes", "results", 100, _any, _checker),
    Figure(
        "failed", "grfscope gives an answer", "kernels", 100, _any, lambda r: _one(not r.failures)
    ),
)

FIGURES = [figure for section in SECTIONS.values() for figure in section]
