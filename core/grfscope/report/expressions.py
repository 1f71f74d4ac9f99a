"""The expressions that oneDNN's pass shared, and those that it gave up."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.report.traffic import MOST_ROWS, more_rows
from grfscope.report.wording import table
from grfscope.support.numbers import figure
from grfscope.tree.cse.lets import abridged
from grfscope.views.decisions import Verdict
from grfscope.views.runs import Run

ALIGN = ">>>><"

_TABLES = (
    (Verdict.SHARED, "Shared expressions", {"operations_saved": "Saved", "uses": "Uses"}),
    (Verdict.SKIPPED, "Given up to fit the limit", {"cost": "Cost", "cost_per_byte": "Per byte"}),
)


def expressions(run: Run) -> Iterator[list[str]]:
    for title, rows in expression_tables(run):
        rest = more_rows(len(rows) - 1, "expression")
        yield [f"{title} ({run.origin})", *table(rows[: MOST_ROWS + 1], ALIGN, "  "), *rest]


def expression_tables(run: Run, width: int = 60) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each title with a row of headings and a row per expression, the weightiest first."""
    if run.outcome.cse is None:
        return
    for verdict, title, columns in _TABLES:
        found = [
            ([dict(each.numbers)[key] for key in columns], run.values[each.value])
            for each in run.decisions
            if each.verdict is verdict and each.origin is run.origin and each.value is not None
        ]
        found.sort(key=lambda each: each[0], reverse=True)
        rows = [["Line", "Bytes", *columns.values(), "Expression"]]
        for numbers, value in found:
            name = f"{value.name} = " * (verdict is Verdict.SHARED)
            cells = str(value.source_line), *map(figure, (value.size, *numbers))
            rows.append([*cells, name + abridged(value.aliases[0], width)])
        if found:
            yield title, rows
