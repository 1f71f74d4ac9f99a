"""Rank the spilled values of a run, each with its spill code and its reason."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.lazy_values import with_fate
from grfscope.views.runs import Explanation, Run
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Fate, Origin, Value

_TRAFFIC = (Verdict.SPILL, Verdict.FILL)


class Reason(Struct, frozen=True):
    text: str
    origin: Origin
    """A recorded spill gets its reason from the model's replay."""


class SpillCode(NamedTuple):
    value: Value
    messages: list[Decision]
    """Its spills and fills."""

    @property
    def loop_depth(self) -> int:
        return max((each.loop_depth for each in self.messages), default=0)


def spills_by_cost(run: Run) -> list[SpillCode]:
    """Rank the spilled GRF values: the costliest, then the others by loop depth and by cost."""
    values = [each for each in with_fate(run.values, Fate.SPILLED) if each.file is File.GRF]
    # A vector value that shares a spilled register is listed under the register's own name.
    named = set(run.outcome.spilled or ())
    values = [each for each in values if each.parent is None or each.name in named]
    messages = _messages(run, in_scratch=True)
    # A split temporary shares the spill code of the value that it was split from.
    found = [SpillCode(value, messages[value.id] or messages[value.parent]) for value in values]
    costs = spill_costs((v.id, v.size, each.loop_depth) for v, own in found for each in own)

    def rank(code: SpillCode) -> tuple[bool, int, int]:
        return code.value.id == run.costliest_spill, code.loop_depth, costs[code.value.id]

    return sorted(found, key=rank, reverse=True)


def arf_spills(run: Run) -> list[SpillCode]:
    """Return the spilled flags and addresses, with their moves to and from general registers."""
    values = (each for each in with_fate(run.values, Fate.SPILLED) if each.file is not File.GRF)
    moves = _messages(run, in_scratch=False)
    return sorted((SpillCode(v, moves[v.id]) for v in values), key=lambda each: -each.loop_depth)


def count_messages(messages: Iterable[Decision]) -> tuple[int, int]:
    """Return how many instructions spill and how many fill. One may serve several values."""
    verdicts = Counter(verdict for verdict, _ in {(d.verdict, d.instruction) for d in messages})
    return verdicts[Verdict.SPILL], verdicts[Verdict.FILL]


def explanation_of(run: Run, value: int, *, may_replay: bool) -> Explanation:
    explanation = run.explain(value)
    return explanation if may_replay else explanation.without_model()


def reason_for(run: Run, value: Value, *, may_replay: bool) -> Reason:
    explanation = explanation_of(run, value.id, may_replay=may_replay)
    # The record tells only that a value was spilled. A replay that agrees tells why.
    causes = [each for each in explanation.decisions if each.verdict is Verdict.SPILLED]
    cause = min(causes, key=lambda each: each.origin is Origin.RECORDED, default=None)
    parent = None if value.parent is None else run.values.get(value.parent)
    shared = f"It stands in for {parent.name}, whose spill code it shares. " if parent else ""
    text = f"{shared}{cause.text if cause else ''}".strip()
    return Reason(text, cause.origin if cause else explanation.origin)


def _messages(run: Run, *, in_scratch: bool) -> dict[int | None, list[Decision]]:
    messages: dict[int | None, list[Decision]] = defaultdict(list)
    for each in own_decisions(run):
        is_wanted = each.verdict in _TRAFFIC and (each.pass_name == "grf-spill") == in_scratch
        if is_wanted and each.value is not None:
            messages[each.value].append(each)
    return messages
