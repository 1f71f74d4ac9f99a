"""A short summary for a bug tracker."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grfscope import __version__
from grfscope.loading.toolchain.reproduction import reproduction
from grfscope.options.settings import Options
from grfscope.queries.results import Result, model_arguments, provenance
from grfscope.queries.spills import reason_for, spills_by_cost
from grfscope.report.as_text import (
    built_for,
    checker_notes,
    figure_rows,
    join,
    notes_on,
    paragraph_text,
)
from grfscope.report.authors_view import Part, authors_view
from grfscope.report.expressions import ALIGN, expression_tables
from grfscope.report.listing import listing_rows, tally
from grfscope.report.resources import resources_sentence
from grfscope.report.samples import time_parts
from grfscope.report.spill_rows import folded, values_in
from grfscope.report.traffic import peak_place
from grfscope.report.wording import verdict
from grfscope.support.numbers import count
from grfscope.support.patterns import regex
from grfscope.views.runs import Kernel, Run

_MOST_SPILLS, _MOST_LISTED, _MOST_TOLD, _MOST_NOTES = 5, 20, 3, 5
_MARKUP = regex(r"(?P<link>(?<![\w`])[#@]\w+)|[\\`*_\[\]|~$!#@]|(?<=\w):(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown(kernels: Sequence[Kernel], sections: Mapping[Kernel, str]) -> str:
    told = [sections[kernel] for kernel in kernels if sections.get(kernel)][:_MOST_TOLD]
    if len(kernels) > 1 or not told:
        (heads, *rows), align = listing_rows(kernels)
        named = [[_code(name), *map(_text, rest)] for name, *rest in rows[:_MOST_LISTED]]
        more = _rest(len(rows) - _MOST_LISTED, "attempt")
        told.insert(0, join([[_text(tally(kernels))], _table([heads, *named], align), more]))
    return "\n".join([*told, f"Made with grfscope {__version__}.\n"])


def kernel_section(result: Result, run: Run, options: Options) -> str:
    name = result.kernel.facts.short_name
    arguments = model_arguments(result.kernel, options) if result.model else ""
    said = _text(verdict(result.kernel.facts, run))
    peak, *source = peak_place(run)
    figures = [[_text(cell) for cell in row] for row in figure_rows(result)]
    parts = authors_view(result.kernel, run, may_replay=bool(result.model))
    times = time_parts(result.kernel, run)
    checked = checker_notes(result)
    notes = [*dict.fromkeys([*checked, *result.kernel.facts.assumed, *notes_on(result)])]
    del notes[len(checked) + _MOST_NOTES :]
    return join(
        [
            [f"### {_code(name, cell=False)}: {said} ({provenance(result.kernel, run)})"],
            [f"{_text(built_for(result.kernel))}."],
            [_text(resources_sentence(result.kernel, run))],
            [f"Model options: {_code(arguments, cell=False)}"] * bool(arguments),
            *(lines for part in parts for lines in _part(part)),
            *([_lead(part)] for part in times if part.lead),
            _table(figures, "<" + ">" * len(result.runs)),
            [" ".join([_text(peak), *(_code(line, cell=False) for line in source)])],
            *_spills(run, may_replay=bool(result.model)),
            *_expressions(run),
            *_reproduce(result.kernel),
            [f"- {_text(note)}" for note in notes],
        ]
    )


def _lead(part: Part) -> str:
    origin = f" ({part.origin})" if part.origin else ""
    return f"**{part.title}**{origin}: {_text(paragraph_text(part.lead))}".rstrip()


def _part(part: Part) -> Iterator[list[str]]:
    yield [_lead(part)]
    lines = []
    for row in part.rows:
        said = (_text(paragraph_text(each)) for each in (row.name, row.place, row.about))
        lines.append(f"- **{_text(row.amount)}** {' · '.join(filter(None, said))}")
    yield lines


def _spills(run: Run, *, may_replay: bool) -> Iterator[list[str]]:
    if not (spilled := folded(spills_by_cost(run))):
        return
    sources = run.view(run.main_stage).sources
    rows = [
        [f"Spilled ({run.origin})", "Holds", "Bytes", "Spills", "Fills", "Loop depth", "Source"]
    ]
    for row in spilled[:_MOST_SPILLS]:
        at = row.first.location
        source = f"{at.with_calls} {sources.text(at)}" if at else ""
        rows.append([_code(row.names), _text(row.meaning), *row.figures, _code(source)])
    yield _table(rows, "<<>>>><")
    yield _rest(values_in(spilled[_MOST_SPILLS:]), "spilled value")
    costliest = spilled[0].first
    if (reason := reason_for(run, costliest, may_replay=may_replay)).text:
        yield [f"Why {_code(costliest.name, cell=False)} ({reason.origin}): {_text(reason.text)}"]


def _reproduce(kernel: Kernel) -> Iterator[list[str]]:
    if found := reproduction(kernel):
        yield [f"**To reproduce**: {_text(found.about)}"]
        yield [_code(found.command, cell=False)]


def _expressions(run: Run) -> Iterator[list[str]]:
    for title, (heads, *rows) in expression_tables(run):
        shown = [[*figures, _code(text)] for *figures, text in rows[:_MOST_SPILLS]]
        yield _table([[*heads[:-1], f"{title} ({run.origin})"], *shown], ALIGN)
        yield _rest(len(rows) - _MOST_SPILLS, "expression")


def _rest(number: int, noun: str) -> list[str]:
    return [f"And {count(number, f'more {noun}')}."] * (number > 0)


def _table(rows: Sequence[Iterable[str]], align: str) -> list[str]:
    rule = [":--" if side == "<" else "--:" for side in align]
    return [f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:])]


def _text(text: str) -> str:
    """Trackers also take `#12` for a ticket and `@name` for a person, unless they are code."""
    plain = " ".join(text.split()).translate(_ENTITIES)
    return _MARKUP.sub(lambda found: f"`{found[0]}`" if found["link"] else f"\\{found[0]}", plain)


def _code(text: str, *, cell: bool = True) -> str:
    """Nothing counts inside a code span, but a longer run of backticks or, in a table, a bar."""
    text = " ".join(text.split())
    if cell and "\\|" in text:  # Renderers disagree on which of these ends the cell.
        return _text(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    inner = text.replace("|", "\\|") if cell else text
    padding = " " * ("`" in text)
    return f"{fence}{padding}{inner}{padding}{fence}" if text else ""
