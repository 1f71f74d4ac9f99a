"""Print the results as Markdown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import attrgetter

from measure.figures import FIGURES, SECTIONS, Score, is_met, pressure_score
from measure.product import Result

Sets = Mapping[str, Sequence[Result]]


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def percent(hits: int, trials: int) -> str:
    """Round down, so that a near miss never reads as its target."""
    return f"{1000 * hits // trials / 10:g}%"


def _cell(score: Score, target: int | None) -> str:
    hits, trials = score
    if not trials:
        return "–"
    verdict = "" if target is None else ", met" if is_met(score, target) else ", **missed**"
    return f"{percent(hits, trials)} of {trials:,}{verdict}"


def heading(sizes: Mapping[str, int]) -> list[str]:
    titles = ["Figure", "Share of", "Target", *(f"{name} ({n})" for name, n in sizes.items())]
    return [_row(titles), "|---" * len(titles) + "|"]


def figure_row(title: str, unit: str, target: int | None, scores: Sequence[Score]) -> str:
    cells = [_cell(score, target) for score in scores]
    return _row([title, unit, "" if target is None else f"{target}%", *cells])


def figures(sets: Sets) -> list[str]:
    """Return the table: a row per figure that has a sample, a column per set."""
    lines = heading({name: len(results) for name, results in sets.items()})
    everything = [result for results in sets.values() for result in results]
    for section, members in SECTIONS.items():
        sampled = [figure for figure in members if figure.total(everything)[1]]
        if sampled:
            lines.append(_row([f"**{section}**", *[""] * (len(sets) + 2)]))
        for figure in sampled:
            totals = [figure.total(results) for results in sets.values()]
            lines.append(figure_row(figure.title, figure.unit, figure.target, totals))
    return lines


def failures(sets: Sets) -> list[str]:
    return [
        f"- {name}/{result.case.folder.name}, {failure}"
        for name, results in sets.items()
        for result in results
        for failure in result.failures
    ]


def _comparison(result: Result) -> list[str]:
    case, ours, truth = result.case, result.model, result.case.truth
    if ours is None:
        return []

    def pair(field: str) -> str:
        get = attrgetter(field)
        return f"{get(ours)}/{get(truth)}"

    words = [f"bytes {pair('spill_bytes')}"]
    if result.noremat:
        words.append(f"noremat {result.noremat.spill_bytes}/{case.noremat_bytes}")
    extra, lacking = ours.spilled - truth.spilled, truth.spilled - ours.spilled
    words.append(f"named {len(ours.spilled & truth.spilled)}+{len(extra)}-{len(lacking)}")
    words.append(f"remat {pair('remat_copies')}")
    if truth.pressure:
        words += [f"peak {pair('peak')}", f"pressure {percent(*pressure_score(ours, truth, 0))}"]
        if len(ours.pressure) != len(truth.pressure):
            words.append(f"length {len(ours.pressure)}/{len(truth.pressure)}")
    for file, both in (
        ("flag", (ours.flag, truth.flag)),
        ("address", (ours.address, truth.address)),
    ):
        if any(side.loads or side.stores for side in both):
            words.append(f"{file} loads {pair(f'{file}.loads')} stores {pair(f'{file}.stores')}")
    return words


def cases(sets: Sets) -> list[str]:
    """Return a line per kernel."""
    lines = ["Model/compiler. Named spills: in common, +ours only, -theirs only.", "", "```"]
    for name, results in sets.items():
        for result in results:
            words = [f"{name}/{result.case.folder.name}".ljust(42), *_comparison(result)]
            if missed := [f.key for f in FIGURES if not is_met(f.score(result), f.target)]:
                words.append(f"MISSED {' '.join(missed)}")
            lines.append("  ".join(words))
    return [*lines, "```"]
