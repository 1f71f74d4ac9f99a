"""Rank the spilled values of a run, each with its spill code, its source line and the reason."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Run, SpillMessage
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Fate, Origin, Value


@dataclass(frozen=True)
class Spill:
    value: Value
    spills: int
    fills: int
    loop_depth: int
    """Of its deepest spill or fill."""
    source_text: str
    reason: str
    reason_origin: Origin
    """A recorded spill gets its reason from the model's replay."""

    @property
    def place(self) -> str:
        return self.value.location.with_calls if self.value.location else ""


class SpillCode(NamedTuple):
    value: Value
    messages: list[Decision]
    """Its spills and fills."""

    @property
    def loop_depth(self) -> int:
        return max((each.loop_depth for each in self.messages), default=0)


def spills_by_cost(run: Run) -> list[SpillCode]:
    """Rank the spilled GRF values: the costliest, then the others by loop depth and by cost."""
    values = [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is File.GRF]
    # A vector value that shares a spilled register is listed under the register's own name.
    named = set(run.outcome.spilled or ())
    values = [each for each in values if each.parent is None or each.name in named]
    messages: dict[int | None, list[Decision]] = defaultdict(list)
    for each in run.decisions:
        is_message = each.verdict in (Verdict.SPILL, Verdict.FILL) and each.pass_name == "grf-spill"
        if is_message and each.origin is run.origin and each.value is not None:
            messages[each.value].append(each)
    # A split temporary shares the spill code of the value that it was split from.
    found = [SpillCode(value, messages[value.id] or messages[value.parent]) for value in values]
    costs = spill_costs((v.id, v.size, each.loop_depth) for v, own in found for each in own)

    def rank(code: SpillCode) -> tuple[bool, int, int]:
        return code.value.id == run.costliest_spill, code.loop_depth, costs[code.value.id]

    return sorted(found, key=rank, reverse=True)


def spills_of(run: Run) -> list[Spill]:
    """The costliest GRF spill first; flag and address spills last."""
    values = [value for value, _ in spills_by_cost(run)]
    values += [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is not File.GRF]
    spills = [_spill(run, value) for value in values]
    spills[1:] = sorted(spills[1:], key=lambda s: (s.value.file is not File.GRF, -s.loop_depth))
    return spills


def _spill(run: Run, value: Value) -> Spill:
    explanation = run.explain(value.id)
    messages = explanation.messages
    if messages is None:
        messages = tuple(
            SpillMessage(each.verdict is Verdict.FILL, each.loop_depth)
            for each in explanation.decisions
            if each.verdict in (Verdict.SPILL, Verdict.FILL) and each.origin is explanation.origin
        )
    fills = sum(each.is_fill for each in messages)
    # The record tells only that a value was spilled. A replay that agrees tells why.
    causes = [each for each in explanation.decisions if each.verdict is Verdict.SPILLED]
    cause = min(causes, key=lambda each: each.origin is Origin.RECORDED, default=None)
    parent = None if value.parent is None else run.values.get(value.parent)
    shared = f"It stands in for {parent.name}, whose spill code it shares. " if parent else ""
    return Spill(
        value,
        len(messages) - fills,
        fills,
        max((each.loop_depth for each in messages), default=0),
        " ".join(explanation.source_text.split()),
        f"{shared}{cause.text if cause else ''}".strip(),
        cause.origin if cause else explanation.origin,
    )
