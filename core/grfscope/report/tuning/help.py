"""Tune's compiled suggestions, as rows of the author's view."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from grfscope.report.authors_view import CAUSE, HELP, Part, Row
from grfscope.report.tuning.wording import gain
from grfscope.tuning.changes import REGISTERS, SIMD
from grfscope.tuning.results import Confirmation, Suggestion, Tuning
from grfscope.views.spans import paragraph

_MOST_PER_GROUP = 2
_NOTE = "The rows that name a compiler were compiled by Tune, which has their flags and patches."


def with_compiled_changes(parts: Sequence[Part], tuning: Tuning | None) -> list[Part]:
    """Put what the real compiler has shown to help at the top of "What would help"."""
    rows = []
    for suggestions in tuning.lists.values() if tuning else ():
        shown = ((each, each.confirmation) for each in suggestions)
        rows += [_row(each, real) for each, real in shown if real and real.helps][:_MOST_PER_GROUP]
    titles = [each.title for each in parts]
    if not rows or CAUSE not in titles:
        return list(parts)
    at = titles.index(CAUSE) + 1
    old = next((each for each in parts if each.title == HELP), Part(HELP, None, ()))
    note = old.note.replace("These are counted", "The others are counted")
    # A compiled register count takes the place of the estimated one, the only row that adds any.
    has_count = any(each.name[0].text.endswith(" registers") for each in rows)
    estimates = (each for each in old.rows if not (has_count and each.amount.startswith("+")))
    merged = replace(old, rows=[*rows, *estimates], note=f"{_NOTE} {note}".strip())
    return [*parts[:at], merged, *(each for each in parts[at:] if each is not old)]


def _row(suggestion: Suggestion, real: Confirmation) -> Row:
    title, after = suggestion.change.title, real.after
    about = [gain(real)] * after.has_spills + ["a patch"] * bool(suggestion.patch)
    if suggestion.costs_occupancy:
        about.append("fewer lanes" if suggestion.change.value(SIMD) else "costs threads or lanes")
        if suggestion.change.value(REGISTERS) and suggestion.resources:
            threads = suggestion.resources.resident_threads
            about[-1] = f"{f'{threads:.3g}' if threads else 'fewer'} threads per EU"
    return Row(
        f"{after.spill_bytes:,} B" if after.has_spills else "no spills",
        paragraph(title[0].upper() + title[1:]),
        about=paragraph("; ".join([*about, real.compiler.split()[0]])),
    )
