"""Each spilled value with its traffic, its source line and the reason, for every format."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.report.traffic import spills_by_cost
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.runs import Message, Run
from grfscope.views.stage import Fate, Origin, StageView, Value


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
    values = [value for value, _ in spills_by_cost(run)]
    values += [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is not File.GRF]
    view = run.view(run.main_stage)
    spills = [_spill(run, value, view) for value in values]
    spills[1:] = sorted(spills[1:], key=lambda s: (s.value.file is not File.GRF, -s.loop_depth))
    return spills


def _spill(run: Run, value: Value, view: StageView) -> Spill:
    story = run.explain(value.id)
    messages = story.messages
    if messages is None:
        messages = tuple(
            Message(each.verdict is Verdict.FILL, each.loop_depth)
            for each in story.decisions
            if each.verdict in (Verdict.SPILL, Verdict.FILL) and each.origin is story.origin
        )
    fills = sum(each.is_fill for each in messages)
    # The record tells only that a value was spilled. A replay that agrees tells why.
    causes = [each for each in story.decisions if each.verdict is Verdict.SPILLED]
    cause = min(causes, key=lambda each: each.origin is Origin.RECORDED, default=None)
    parent = None if value.parent is None else run.values.get(value.parent)
    shared = f"It stands in for {parent.name}, whose spill code it shares. " if parent else ""
    return Spill(
        value,
        len(messages) - fills,
        fills,
        max((each.loop_depth for each in messages), default=0),
        view.source_name,
        " ".join(story.source_text.split()),
        f"{shared}{cause.text if cause else ''}".strip(),
        cause.origin if cause else story.origin,
    )
