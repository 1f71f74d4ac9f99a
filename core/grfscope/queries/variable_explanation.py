"""Explain a source variable: what became of its values, and then one of them in full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grfscope.queries.unspilled import variables_at_peak
from grfscope.queries.values import part_named
from grfscope.support.numbers import count, figure
from grfscope.views.runs import Explanation, Run, Section, Span
from grfscope.views.spans import Paragraph, listed, paragraph
from grfscope.views.stage import Fate, Value
from grfscope.views.variables import VariablePart

_FATES = {
    Fate.SPILLED: "Spilled",
    Fate.REMATERIALIZED: "Rematerialized",
    Fate.REGISTER: "Kept in registers",
}


def explain_name(run: Run, name: str, values: Sequence[Value]) -> Explanation:
    """`values` are those that `find_values` gives for the name."""
    explanation = run.explain(values[0].id)
    parts = [(part, value) for value in values if (part := part_named(value, name))]
    if not parts:
        return explanation
    paragraphs = (*_declarations(run, parts), *_fates(parts))
    if len(values) > 1:
        paragraphs += (paragraph("What follows is about ", _link(*parts[0]), "."),)
    section = Section(f"The variable {name}", paragraphs, run.origin)
    return replace(explanation, sections=(section, *explanation.sections))


def _declarations(run: Run, parts: Sequence[tuple[VariablePart, Value]]) -> Iterator[Paragraph]:
    """Several functions can each have a variable of that name."""
    view = run.view(run.main_stage)
    at_peak = {each.source: each for each in variables_at_peak(view)}
    for variable in dict.fromkeys(part.variable for part, _ in parts):
        where = f" at {variable.location}" * bool(variable.location)
        text = f"{variable.declared} is declared{where}"
        text += f" in {variable.function}." if variable.function else "."
        if live := at_peak.get(variable):
            text += f" At the peak it takes {count(round(live.registers, 2), 'register')}"
            if live.in_memory:
                text += f", {figure(round(live.in_memory, 2))} of them in scratch"
            text += f" (computed). There it is {live.kind.phrase}."
        yield paragraph(text)


def _fates(parts: Sequence[tuple[VariablePart, Value]]) -> Iterator[Paragraph]:
    for fate, words in _FATES.items():
        own = sorted((each for each in parts if each[1].fate is fate), key=lambda e: e[0].offset)
        if own:
            size = sum(value.size for _, value in own)
            links = listed([_link(*each) for each in own])
            yield paragraph(f"{words}: {count(len(own), 'value')}, {size:,} B: ", links, ".")


def _link(part: VariablePart, value: Value) -> Span:
    return Span(f"{part} ({value.name})", value=value.id)
