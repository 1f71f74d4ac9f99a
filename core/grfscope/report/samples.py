"""Measured time, in words and as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.queries.variables import VariableKey, variable_key, variable_label
from grfscope.report.authors_view import Part, Row
from grfscope.support.grouping import grouped
from grfscope.support.numbers import count, percent
from grfscope.views.locations import location_json
from grfscope.views.runs import Kernel, Run, Span
from grfscope.views.samples import SampledTime
from grfscope.views.spans import paragraph
from grfscope.views.stage import Origin, Value

TIME = "Measured time"
_MOST_VARIABLES = 8


def samples_json(kernel: Kernel, recorded: Run | None) -> dict[str, object] | None:
    """A kernel that was only listed is read now, if it has samples."""
    run = kernel.samples and (recorded or kernel.recorded())
    if not run or (time := run.outcome.samples) is None:
        return None
    return {
        "total": time.total,
        "on_spill_code": time.on_spill_code,
        "waiting_for_fills": time.waiting_for_fills,
        "by_column": dict(time.by_column),
        "variables": [
            {
                "name": key.name,
                "location": location_json(key.location),
                "values": [each.name for each in values],
                "samples": round(cost, 2),
            }
            for key, values, cost in _by_variable(run, time)
        ],
    }


def time_parts(kernel: Kernel, run: Run) -> Iterator[Part]:
    if kernel.samples is None:
        return
    if (time := run.outcome.samples) is None:
        yield Part(TIME, None, paragraph("The samples are of the compiler's code: see Recorded."))
        return
    total = max(time.total, 1)
    lead = (
        f"Spills cost {percent(time.on_spill_code / total)} of the {count(time.total, 'sample')} "
        f"in {kernel.samples.path.name}: {time.at_spill_code:,} are at spills and fills, and "
        f"{time.waiting_for_fills:,} wait for a fill."
    )
    variables = _by_variable(run, time)
    rows = []
    for key, values, cost in variables[:_MOST_VARIABLES]:
        about = paragraph(count(round(cost), "sample"))
        link = Span(variable_label(key), value=values[0].id)
        rows.append(
            Row(percent(cost / total), (link,), paragraph(str(key.location or "")), about, values)
        )
    if rest := variables[_MOST_VARIABLES:]:
        others = [value for _, values, _ in rest for value in values]
        share = percent(sum(cost for *_, cost in rest) / total)
        rows.append(Row(share, paragraph(count(len(others), "more value")), values=others))
    columns = sorted(time.by_column.items(), key=lambda each: -each[1])
    shares = ", ".join(f"{name} {percent(events / total)}" for name, events in columns)
    yield Part(TIME, Origin.RECORDED, paragraph(lead), rows, shares and f"All samples: {shares}.")


def _by_variable(run: Run, time: SampledTime) -> list[tuple[VariableKey, list[Value], float]]:
    """Return each variable with its values and its cost, the costliest first."""
    costliest = sorted(time.by_value, key=lambda id_: -time.by_value[id_])
    values = (run.values[id_] for id_ in costliest)
    groups = grouped((variable_key(each), each) for each in values)
    costs = [
        (owner, own, sum(time.by_value[each.id] for each in own)) for owner, own in groups.items()
    ]
    return sorted(costs, key=lambda each: -each[2])
