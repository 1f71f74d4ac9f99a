"""The figures of agreement on production kernels, their targets, and their table."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from measure import table, trials
from measure.figures import Score, is_near, pressure_hits
from measure.trials import Trial

# A row's scores on one compile, in the order of its goals, and the figures behind them.
Marks = tuple[list[Score], str]


class Goal(Struct, frozen=True):
    title: str
    unit: str
    target: int | None  # per cent; None for a figure that only informs


class Row(Struct, frozen=True):
    """Goals that are scored from the same reports."""

    score: Callable[[Trial], Marks | None]  # None for a compile that the row does not cover
    goals: tuple[Goal, ...]


class Scored(Struct, frozen=True):
    name: str
    compiler: str
    marks: dict[str, Marks]
    failures: list[str]


def _each(*hits: bool) -> list[Score]:
    return [(int(hit), 1) for hit in hits]


def _pressure(trial: Trial) -> Marks | None:
    if not trial.case or not (theirs := trial.case.truth.pressure):
        return None
    ours = trial.from_dump.pressure
    scores = [pressure_hits(ours, theirs, slack) for slack in (0, 2)]
    words = " ".join(table.percent(*score) for score in scores)
    return scores, words + (f" length {len(ours)}/{len(theirs)}" * (len(ours) != len(theirs)))


def _bytes(trial: Trial) -> Marks | None:
    if not trial.case or not trial.spill_bytes or trial.chooses_grf_count:
        return None
    ours, theirs = trial.from_dump.spill_bytes, trial.spill_bytes
    return _each(is_near(ours, theirs, 10, 64), ours == theirs), f"{ours}/{theirs}"


def _variant(flag: str) -> Callable[[Trial], Marks | None]:
    def score(trial: Trial) -> Marks | None:
        theirs = trial.case.spill_bytes_with.get(flag) if trial.case else None
        # The header rounds the size up, which is no change.
        if theirs in (None, trial.spill_bytes, trial.header_bytes):
            return None
        ours = trial.with_flag(flag).spill_bytes
        return _each(is_near(ours, theirs, 10, 64)), f"{ours}/{theirs}"

    return score


def _visaasm(trial: Trial) -> Marks:
    ours, theirs = trial.from_visaasm.spill_bytes, trial.spill_bytes
    spills_or_not = ours is not None and bool(ours) == bool(theirs)
    return _each(spills_or_not, is_near(ours, theirs, 25, 128)), f"{ours}/{theirs}"


def _grf_count(trial: Trial) -> Marks | None:
    if not trial.case or not trial.chooses_grf_count:
        return None
    ours = trial.from_dump
    count = ours.grf_count == trial.grf_count
    size = is_near(ours.spill_bytes, trial.spill_bytes, 10, 64)
    words = f"{ours.grf_count}/{trial.grf_count} registers {ours.spill_bytes}/{trial.spill_bytes}"
    return _each(count and size, count), words


def _reasons(trial: Trial) -> Marks | None:
    if not trial.case or not trial.spill_bytes:
        return None
    explained, spilled = trial.explained_spills()
    return [(explained, spilled)], f"{explained}/{spilled}"


ROWS = {
    "pressure": Row(_pressure, (
        Goal("Pressure equal", "instructions", 95),
        Goal("Pressure within 2", "instructions", 98),
    )),
    "bytes": Row(_bytes, (
        Goal("Spill bytes within 10% or 64 B", "kernels that spill", 95),
        Goal("Spill bytes exact", "kernels that spill", 70),
    )),
    "noremat": Row(_variant("-noremat"), (
        Goal("With `-noremat`, within 10% or 64 B", "sizes that change", 85),
    )),
    "newspillcost": Row(_variant("-newspillcost"), (
        Goal("With `-newspillcost`, within 10% or 64 B", "sizes that change", 85),
    )),
    "driver": Row(lambda trial: None if trial.case else _visaasm(trial), (
        Goal("A driver's `.visaasm` alone: spills or not", "kernels", 100),
        Goal("A driver's `.visaasm` alone: within 25% or 128 B", "kernels", 83),
    )),
    "visaasm": Row(lambda trial: _visaasm(trial) if trial.case else None, (
        Goal("A case's `.visaasm` alone: spills or not", "kernels", None),
        Goal("A case's `.visaasm` alone: within 25% or 128 B", "kernels", None),
    )),
    "xe3": Row(_grf_count, (
        Goal("Chosen register count right, and size within 10% or 64 B", "kernels", 85),
        Goal("Chosen register count right", "kernels", None),
    )),
    "reasons": Row(_reasons, (Goal("A recorded spill has a reason", "values", 99),)),
}  # fmt: skip


def score(trial: Trial, rows: Collection[str]) -> Scored:
    marks = {key: mark for key, row in ROWS.items() if key in rows and (mark := row.score(trial))}
    return Scored(
        trial.name, trial.case.compiler if trial.case else "driver", marks, trial.failures
    )


def measure(rows: Collection[str], path: Path) -> Scored:
    return score(trials.load(path), rows)


def _columns(sets: Mapping[str, Sequence[Scored]]) -> dict[str, list[Scored]]:
    columns: dict[str, list[Scored]] = {}
    for name, results in sets.items():
        for result in results:
            title = name if name == result.compiler else f"{name}, {result.compiler}"
            columns.setdefault(title, []).append(result)
    return columns


def _total(results: Sequence[Scored], key: str, index: int) -> Score:
    scores = [result.marks[key][0][index] for result in results if key in result.marks]
    return sum(hits for hits, _ in scores), sum(count for _, count in scores)


def figures(sets: Mapping[str, Sequence[Scored]]) -> list[str]:
    """Return the table: a row per goal that has a sample, a column per set and compiler."""
    columns = _columns(sets)
    lines = table.heading({name: len(results) for name, results in columns.items()})
    for key, row in ROWS.items():
        for index, goal in enumerate(row.goals):
            totals = [_total(results, key, index) for results in columns.values()]
            if any(count for _, count in totals):
                lines.append(table.figure_row(goal.title, goal.unit, goal.target, totals))
    return lines


def failures(sets: Mapping[str, Sequence[Scored]]) -> list[str]:
    return [
        f"- {name}/{result.name}, {failure}"
        for name, results in sets.items()
        for result in results
        for failure in result.failures
    ]


def cases(sets: Mapping[str, Sequence[Scored]]) -> list[str]:
    """Return a line per compile."""
    lines = ["Model/compiler. A row with a * has a miss.", "", "```"]
    for name, results in sets.items():
        for result in results:
            words = [
                f"{key}{'*' * any(hits < count for hits, count in scores)} {text}"
                for key, (scores, text) in result.marks.items()
            ]
            if words:
                lines.append("  ".join([f"{name}/{result.name}".ljust(42), *words]))
    return [*lines, "```"]
