"""Each spilled value with its traffic, its source line and the reason, for every format."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from grfscope.decisions import Verdict
from grfscope.report.traffic import spills_by_cost
from grfscope.runs import Run
from grfscope.view import Fate, File, Origin, Value


@dataclass(frozen=True)
class Spill:
    value: Value
    spills: int
    fills: int
    loop_depth: int
    """Of its deepest spill or fill."""
    source_name: str
    source_text: str
    reason: str
    reason_origin: Origin
    """A recorded spill gets its reason from the model's replay."""

    @property
    def place(self) -> str:
        line = self.value.source_line
        return (
            "" if not line else f"{self.source_name}:{line}" if self.source_name else f"line {line}"
        )


def spills_of(run: Run) -> list[Spill]:
    """The costliest GRF spill first; flag and address spills last."""
    own = [each for each in run.decisions if each.origin is run.origin]
    counts = Counter((each.value, each.verdict) for each in own)
    depths: Counter[int | None] = Counter()
    for each in own:
        if each.verdict in (Verdict.SPILL, Verdict.FILL):
            depths[each.value] = max(depths[each.value], each.loop_depth)
    values = [value for value, _ in spills_by_cost(run)]
    values += [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is not File.GRF]
    view = run.view(run.main_stage)
    return [
        Spill(
            value,
            counts[value.id, Verdict.SPILL],
            counts[value.id, Verdict.FILL],
            depths[value.id],
            view.source_name,
            " ".join(view.source.get(value.source_line or 0, "").split()),
            *_reason(run, value),
        )
        for value in values
    ]


def _reason(run: Run, value: Value) -> tuple[str, Origin]:
    """The record tells only that a value was spilled. A replay that agrees tells why."""
    causes = [each for each in run.explain(value.id).decisions if each.verdict is Verdict.SPILLED]
    best = min(causes, key=lambda each: each.origin is Origin.RECORDED, default=None)
    return (best.text, best.origin) if best else ("", run.origin)
