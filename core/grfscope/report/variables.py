"""Source names and descriptions in JSON."""

from __future__ import annotations

from itertools import chain
from typing import Any

from grfscope.queries.unspilled import variables_at_peak
from grfscope.views.locations import location_json
from grfscope.views.runs import Run
from grfscope.views.stage import Value


def variables_json(run: Run) -> list[dict[str, Any]] | None:
    """Return what is live at the peak. Only the values of Gen code have names or descriptions."""
    if run.outcome.tree:
        return None
    view = run.view(run.main_stage)
    ranges = chain(view.live_after(view.peak_position), view.ranges)
    if not any(live.value.meaning for live in ranges):
        return None
    return [
        {
            "name": each.name,
            "is_source_variable": each.source is not None,
            "registers": _plain(each.registers),
            "registers_in_memory": _plain(each.in_memory),
            "kind": each.kind.value,
            "location": location_json(each.location),
            "values": [value.name for value in each.values],
        }
        for each in variables_at_peak(view)
    ]


def meaning_json(value: Value | None) -> dict[str, Any]:
    return {
        "variable": str(value.variable) if value and value.variable else None,
        "other_variables": [*dict.fromkeys(map(str, value.other_variables if value else ()))],
        "description": (value.description.text or None) if value else None,
    }


def _plain(registers: float) -> float:
    return int(registers) if registers == int(registers) else round(registers, 3)
