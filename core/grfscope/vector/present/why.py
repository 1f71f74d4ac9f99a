"""Explain what the vector passes did to a value, from the decisions that they recorded."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from grfscope.support.numbers import count
from grfscope.vector import operations as ops
from grfscope.vector.ir import Local
from grfscope.vector.llvm.syntax import NAME
from grfscope.vector.lowering.kernel import Lowering
from grfscope.vector.regions.sequences import sequence_of
from grfscope.vector.registers.allocation import Register, VirtualAllocation
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Section, Span
from grfscope.views.spans import Paragraph, paragraph
from grfscope.views.stage import Origin, StageView

_TITLES = {
    "simplify-regions": "Simplification",
    "legalize-regions": "Legalization",
    "virtual-registers": "Coalescing",
    "extra-coalescing": "Extra coalescing",
    "acc-split": "Accumulator",
}
_NAMES = re.compile(rf"([%@]{NAME}(?<!\.))")
_MOST_OF_A_RULE, _MOST_NAMED = 3, 8


class VectorExplainer:
    def __init__(self, ids: Mapping[str, int], view: StageView) -> None:
        self._ids, self._view = ids, view

    def linked(self, text: str) -> Paragraph:
        return tuple(Span(part, self._ids.get(part)) for part in _NAMES.split(text) if part)

    def registers(
        self,
        value: Local,
        registers: Sequence[Register],
        allocation: VirtualAllocation,
        lowering: Lowering | None,
    ) -> Section:
        sentences = list(_register_sentences(value, registers, allocation))
        own = allocation.register_of.get(value)
        if own and lowering and own in lowering.alignments:
            sentences.append(f"{own.name} starts at a multiple of {lowering.alignments[own]} B.")
        if own and lowering and (names := lowering.aliases.get(own)):
            sentences.append(
                f"For other types and signs, {own.name} is also used as {_listed(names)}."
            )
        return Section("Virtual register", tuple(map(self.linked, sentences)), Origin.MODEL)

    def reasons(self, decisions: Iterable[Decision]) -> Iterator[Section]:
        groups: dict[str, dict[str, dict[str, Decision]]] = {
            name: defaultdict(dict) for name in _TITLES
        }
        for each in decisions:
            groups[each.pass_name][f"{each.rule} {each.verdict}"].setdefault(each.text, each)
        for name, rules in groups.items():
            paragraphs = [p for alike in rules.values() for p in self._alike(list(alike.values()))]
            if paragraphs:
                yield Section(_TITLES[name], tuple(paragraphs), Origin.MODEL)

    def _alike(self, decisions: list[Decision]) -> Iterator[Paragraph]:
        for each in decisions[:_MOST_OF_A_RULE]:
            position = self._view.locate(each.instruction, each.anchor)
            at: Paragraph = ()
            if position is not None:
                link = Span(f"#{position}", each.value, self._view.lines[position].id)
                at = paragraph("At ", link, ": ")
            offer: Paragraph = ()
            if each.option and each.flip and each.verdict is Verdict.REFUSED:
                offer = Span(" "), Span(f"Try {each.flip:g}", setting=(each.option, each.flip))
            yield (*at, *self.linked(each.text), *offer)
        if rest := len(decisions[_MOST_OF_A_RULE:]):
            yield (Span(f"The same rule decides at {count(rest, 'more place')}."),)

    def renumbered(self, section: Section) -> Section:
        """Translate the positions that a Gen pass quotes into those of this stage."""

        def moved(span: Span) -> Span:
            position = self._view.locate(span.instruction) if span.text[:1] == "#" else None
            return span if position is None else replace(span, text=f"#{position}")

        return replace(section, paragraphs=tuple(tuple(map(moved, p)) for p in section.paragraphs))


def _listed(names: Sequence[object]) -> str:
    shown = [str(each) for each in names[:_MOST_NAMED]]
    shown += [f"{len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def _register_sentences(
    value: Local, registers: Sequence[Register], allocation: VirtualAllocation
) -> Iterator[str]:
    code, own = allocation.code, allocation.register_of.get(value)
    definition = code.definitions.get(value)
    if own is not None:
        others = [each for each in own.range.values if each.origin is not value.origin]
        others = sorted({each.origin: None for each in others}, key=lambda each: each.id)
        shared = f"with {_listed(others)}" if others else "by itself"
        yield f"{value} lives in the {own.category} register {own.name} ({own.type}), {shared}."
    elif definition is not None and definition not in code.bales:
        users = [user.result or user.op for user, _ in code.uses.get(value, ())]
        yield f"{value} needs no register: it is part of the instruction for {_listed(users)}."
    elif not registers:
        yield f"{value} has no register: nothing is left of it when registers are chosen."
    if parts := [f"{each.name} ({each.leader})" for each in registers if each is not own]:
        yield f"Its parts, and what was made for it, live in {_listed(parts)}."
    if definition is not None and definition.op in ops.WRITES:
        found = sequence_of(definition, code.baling_of[definition].index)
        if found and len(found.writes) > 1:
            is_value = isinstance(found.source, Local)
            what = f"{found.read} of {found.source}" if is_value else "one constant"
            yield f"It is built by {len(found.writes)} moves, which together copy {what}."
