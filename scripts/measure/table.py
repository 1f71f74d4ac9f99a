"""Print the results as Markdown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import attrgetter

from measure.figures import FIGURES, SECTIONS, Figure, pressure_score
from measure.product import Result

Sets = Mapping[str, Sequence[Result]]


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _percent(hits: int, trials: int) -> str:
    """Round down, so that a near miss never reads as its target."""
    return f"{1000 * hits // trials / 10:g}%"


def _cell(figure: Figure, results: Sequence[Result]) -> str:
    hits, trials = score = figure.total(results)
    if not trials:
        return "–"
    verdict = "" if figure.target is None else ", met" if figure.is_met(score) else ", **missed**"
    return f"{_percent(hits, trials)} of {trials:,}{verdict}"


def figures(sets: Sets) -> list[str]:
    """Return the table: a row per figure that has a sample, a column per set."""
    titles = ["Figure", "Share of", "Target", *(f"{n} ({len(rs)})" for n, rs in sets.items())]
    lines = [_row(titles), "|---" * len(titles) + "|"]
    everything = [result for results in sets.values() for result in results]
    for section, members in SECTIONS.items():
        sampled = [figure for figure in members if figure.total(everything)[1]]
        if sampled:
            lines.append(_row([f"**{section}**", *[""] * (len(titles) - 1)]))
        for figure in sampled:
            target = "" if figure.target is None else f"{figure.target}%"
            cells = [_cell(figure, results) for results in sets.values()]
            lines.append(_row([figure.title, figure.unit, target, *cells]))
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
        words += [f"peak {pair('peak')}", f"pressure {_percent(*pressure_score(ours, truth, 0))}"]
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
            if missed := [f.key for f in FIGURES if not f.is_met(f.score(result))]:
                words.append(f"MISSED {' '.join(missed)}")
            lines.append("  ".join(words))
    return [*lines, "```"]
