"""The JSON of `compare`. Keys may be added, and never changed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict

from grfscope.compare.detail import Detail, Moment
from grfscope.compare.pairs import Comparison, Pair
from grfscope.compare.sides import Side
from grfscope.queries.diff import Change
from grfscope.report.as_json import outcome_entry
from grfscope.report.comparison.differences import differences
from grfscope.report.document import document
from grfscope.report.resources import resources_json
from grfscope.report.samples import samples_json
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin

_Json = dict[str, Any]


def comparison_json(comparison: Comparison, details: Mapping[Kernel, _Json]) -> str:
    return document(
        pairs=[_pair(each) | details.get(each.b.kernel, {}) for each in comparison.pairs],
        only_a=[side.kernel.facts.name for side in comparison.only_a],
        only_b=[side.kernel.facts.name for side in comparison.only_b],
        problems=list(comparison.problems),
    )


def detail_entry(pair: Pair, detail: Detail | None) -> _Json:
    if detail is None:
        return {}
    alignment = detail.alignments[detail.telling]
    return {
        "input_changed": detail.verdict.changed,
        "input": detail.verdict.text,
        "holders": [asdict(each) for each in detail.growth],
        "holders_after_allocation": detail.held_at is Moment.AFTER,
        "diff": {
            "stages": [view.name for view in alignment.views],
            **{change.value: alignment.count(change) for change in Change},
        },
    }


def _pair(pair: Pair) -> _Json:
    return {
        "name": pair.name,
        "trend": pair.trend,
        "a": outcome_entry(pair.a.outcome, pair.a.run),
        "b": outcome_entry(pair.b.outcome, pair.b.run),
        "kernel_a": _kernel(pair.a),
        "kernel_b": _kernel(pair.b),
        "differences": [asdict(each) for each in differences(pair)],
        **dict.fromkeys(("input_changed", "input", "holders", "holders_after_allocation", "diff")),
    }


def _kernel(side: Side) -> _Json:
    facts = side.kernel.facts
    return {
        "name": facts.name,
        "origin": side.origin.lower(),
        "platform": facts.platform or None,
        "simd": facts.simd or None,
        "grf_count": facts.budget(side.origin, side.outcome) or None,
        "resources": resources_json(side.resources),
        "samples": samples_json(side.kernel, side.run if side.origin is Origin.RECORDED else None),
        "shipped": facts.shipped,
        "path": str(facts.path),
    }
