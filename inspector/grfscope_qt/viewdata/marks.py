"""Where a stage has spills, fills and remat copies, or is about to get those that ship."""

from __future__ import annotations

from collections import defaultdict
from enum import StrEnum
from itertools import takewhile

from msgspec import Struct

from grfscope.views.decisions import Decision, Verdict
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.runs import Run
from grfscope.views.stage import Role, StageView


class MarkKind(StrEnum):
    SPILL = "spill"
    FILL = "fill"
    REMAT = "remat"
    FLAG_SPILL = "flag spill"
    FLAG_FILL = "flag fill"
    ADDRESS_SPILL = "address spill"
    ADDRESS_FILL = "address fill"
    LET = "let"
    SKIP = "skip"

    @property
    def letter(self) -> str:
        """Spills of flags and addresses only move to a general register, so they get small ones."""
        return self.split()[-1][0] if self in ARF_KINDS else self[0].upper()


ARF_KINDS = (MarkKind.FLAG_SPILL, MarkKind.FLAG_FILL, MarkKind.ADDRESS_SPILL, MarkKind.ADDRESS_FILL)
ALLOCATOR_KINDS = (MarkKind.SPILL, MarkKind.FILL, MarkKind.REMAT, *ARF_KINDS)
KIND_OF_ROLE = {Role(kind): kind for kind in (*ALLOCATOR_KINDS, MarkKind.LET)}
_KIND_OF_PASS = {
    ("flag-spill", Verdict.SPILL): MarkKind.FLAG_SPILL,
    ("flag-spill", Verdict.FILL): MarkKind.FLAG_FILL,
    ("address-spill", Verdict.SPILL): MarkKind.ADDRESS_SPILL,
    ("address-spill", Verdict.FILL): MarkKind.ADDRESS_FILL,
}
KIND_OF_VERDICT = {
    Verdict.SPILL: MarkKind.SPILL,
    Verdict.FILL: MarkKind.FILL,
    Verdict.REMATERIALIZED: MarkKind.REMAT,
}


class Mark(Struct, frozen=True):
    kind: MarkKind
    inserted: bool
    """The line is the spill, fill or copy. Otherwise a later pass inserts one for this line."""
    value: int | None
    text: str


def arf_kind(decision: Decision) -> MarkKind | None:
    """Return the mark of a decision that spills or fills a flag or an address."""
    return _KIND_OF_PASS.get((decision.pass_name, decision.verdict))


def find_marks(run: Run, view: StageView) -> dict[int, list[Mark]]:
    """Return the marks by position, in order."""
    kinds = {Verdict.SHARED: MarkKind.LET} if run.outcome.cse else KIND_OF_VERDICT
    decisions = [d for d in own_decisions(run) if d.verdict in kinds]
    # A merged message has a decision for each of its values, and one mark.
    decision_of = {decision.instruction: decision for decision in reversed(decisions)}
    messages = (Verdict.SPILL, Verdict.FILL)
    decisions = [
        d for d in decisions if d.verdict not in messages or decision_of[d.instruction] is d
    ]
    marks: dict[int, list[Mark]] = defaultdict(list)
    ahead = takewhile(lambda stage: stage.name != view.name, reversed(run.stages))
    passes_done = {each.pass_name for each in run.stages[: len(run.stages) - len([*ahead])]}
    for position, line in enumerate(view.lines):
        if kind := KIND_OF_ROLE.get(line.role):
            if decision := decision_of.get(line.id):
                passes_done.add(decision.pass_name)
                marks[position].append(Mark(kind, True, decision.value, decision.text))
            else:
                values = (run.values.get(each.value) for each in line.mentions)
                served = next((v.parent for v in values if v and v.parent is not None), None)
                marks[position].append(Mark(kind, True, served, f"An inserted {line.role}."))
    if view.name != run.final_stage:
        for decision in decisions:
            anchor = view.locate(decision.anchor, decision.instruction)
            if decision.pass_name not in passes_done and anchor is not None:
                kind = arf_kind(decision) or kinds[decision.verdict]
                marks[anchor].append(Mark(kind, False, decision.value, decision.text))
    for decision in run.decisions if run.outcome.cse else ():
        is_skip = decision.verdict is Verdict.SKIPPED and decision.origin is run.origin
        if is_skip and (place := view.locate(decision.instruction)) is not None:
            marks[place].append(Mark(MarkKind.SKIP, False, decision.value, decision.text))
    return dict(sorted(marks.items()))
