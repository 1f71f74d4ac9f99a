"""Tell what became of a variable or an expression, in the pass's own sentences."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct

from grfscope.support.numbers import count
from grfscope.tree.cse.counting import CseCandidate
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Explanation, Section, Span
from grfscope.views.spans import Paragraph, listed, offer, paragraph
from grfscope.views.stage import Origin, StageView, Value

_TITLES = {Verdict.SHARED: "Why it is shared", Verdict.SKIPPED: "Why it is skipped"}
_HOLDS_NOTHING = {
    "external": "It is set outside the body, and the pass counts no register for it.",
    "memory": "It lies in shared local or global memory, and takes no register.",
    "loop variable": "The pass counts no register for the variable of a loop.",
}


class TreeFacts(Struct, frozen=True):
    value: Value
    view: StageView
    """The stage whose positions are quoted."""

    def of_variable(self) -> Explanation:
        value, view = self.value, self.view
        live = view.range_of.get(value.id)
        if live is None:
            text = _HOLDS_NOTHING.get(value.standing, f"The stage {view.name} does not have it.")
            return self._explanation(view.sources.text(value.location), [paragraph(text)])
        start, end = live.segments[0]
        held = f"It takes {count(value.registers, 'register')} from "
        paragraphs = [
            paragraph(
                held, self._at(start), " to ", self._at(end - 1),
                ". The pass counts a whole scope, wherever the last use is, and never gives up "
                "a let or a buffer of its input.",
            )
        ]  # fmt: skip
        if live.uses:
            paragraphs.append(paragraph("It is used at ", self._places(live.uses), "."))
        return self._explanation(view.lines[start].text, paragraphs)

    def of_expression(
        self, candidate: CseCandidate, decisions: Sequence[Decision], sections: Sequence[Section]
    ) -> Explanation:
        times = count(len(candidate.positions), "time")
        operations = count(candidate.expr.operations, "operation")
        places = self._places(map(self.view.locate, candidate.positions))
        text = f"The input computes it {times}, with {operations} each"
        occurrences = paragraph(text, paragraph(", at ", places) if places else "", ".")
        whole = "" if candidate.expr.text == self.value.name else candidate.expr.text
        return self._explanation(whole, [occurrences], sections, decisions)

    def sections(self, decisions: Sequence[Decision]) -> list[Section]:
        def heading(decision: Decision) -> tuple[str, Origin]:
            is_partial = decision.rule == "three-operand-store"
            other = "Where it is not replaced" if is_partial else "Why it is not shared"
            if decision.verdict is Verdict.REFUSED:
                other = "Replay"
            return _TITLES.get(decision.verdict, other), decision.origin

        return [
            Section(title, (self._sentence(list(group)),), origin)
            for (title, origin), group in groupby(decisions, heading)
        ]

    def remark(self, title: str, text: str) -> Section:
        return Section(title, (paragraph(text),), self.view.origin)

    def _sentence(self, group: Sequence[Decision]) -> Paragraph:
        first = group[0]
        places = self._places(self.view.locate(each.instruction, each.anchor) for each in group)
        if places and first.verdict is Verdict.SHARED:
            scope = ", in the innermost scope that holds every use."
            return paragraph(first.text, " That is at ", places, scope)
        if places and first.rule == "three-operand-store":
            return paragraph("At ", places, ": ", first.text, offer(first))
        return paragraph(first.text, offer(first))

    def _explanation(
        self,
        text: str,
        facts: Sequence[Paragraph],
        sections: Sequence[Section] = (),
        decisions: Sequence[Decision] = (),
    ) -> Explanation:
        value, view = self.value, self.view
        place = f" · {value.location}" if value.location else ""
        first = Section("Where it is", tuple(facts), view.origin)
        heading = f"{value.size:,} B{place}"
        return Explanation(value, view.origin, heading, text, (*sections, first), tuple(decisions))

    def _at(self, position: int) -> Span:
        return Span(f"#{position}", self.value.id, self.view.lines[position].id)

    def _places(self, positions: Iterable[int | None]) -> Paragraph:
        known = sorted({each for each in positions if each is not None})
        return tuple(listed([self._at(each) for each in known]))
