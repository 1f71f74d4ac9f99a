"""Explain a value. The reasons are the passes' own sentences; no rule is applied here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grfscope.gen.present.facts import ValueFacts
from grfscope.gen.present.fate import spill_code, what_happened
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Explanation, Section
from grfscope.views.spans import Paragraph, offer, paragraph
from grfscope.views.stage import Fate, Origin

DISAGREEMENT = "replay-disagrees"
"""The rule of a decision which says that a replay cannot explain the record."""

_MOST_OF_A_RULE = 3
_CHOICE, _REMAT, _NO_REMAT = "Why this one", "Why remat", "Why not remat"
_KEPT = "Why it stays"
_TITLES = {
    "split-loops": "Splitting around loops",
    "split-scalars": "Splitting of scalars",
    "spill-cleanup": "Clean-up",
}


def explain(facts: ValueFacts) -> Explanation:
    value, view = facts.value, facts.view
    decisions = [each for each in facts.decisions if _matters(each, facts)]
    if value.parent is not None:
        decisions = _of_temporary(facts, decisions)
    reasons: dict[str, list[Decision]] = {_CHOICE: [], _REMAT: [], _NO_REMAT: []}
    for each in decisions:
        is_counted = each.verdict in (Verdict.SPILL, Verdict.FILL) or each.rule == "slot"
        if each.origin is Origin.MODEL and not is_counted:
            reasons.setdefault(_title(each, facts), []).append(each)
    sections = [Section("What happened", tuple(what_happened(facts)), view.origin)]
    sections += [
        Section(title, tuple(_paragraphs(facts, group)), Origin.MODEL)
        for title, group in reasons.items()
    ]
    if value.parent is None or (value.fate is Fate.SPILLED and not facts.is_second_spill):
        sections.insert(4, Section("Spill code", tuple(spill_code(facts)), view.origin))
    return Explanation(
        value,
        view.origin,
        _heading(facts),
        view.sources.text(value.location),
        tuple(section for section in sections if section.paragraphs),
        tuple(decisions),
    )


def _matters(decision: Decision, facts: ValueFacts) -> bool:
    """Return whether a decision is relevant. Of the kernel-wide ones, only skipped remat is."""
    if decision.value is not None:
        is_general = decision.pass_name not in ("flag-spill", "address-spill")
        return is_general or facts.value.file is not File.GRF
    is_spilled = facts.value.fate is Fate.SPILLED and facts.value.file is File.GRF
    return is_spilled and decision.pass_name == "remat" and decision.verdict is Verdict.SKIPPED


def _of_temporary(facts: ValueFacts, decisions: Sequence[Decision]) -> list[Decision]:
    """Of the decisions about a temporary's parent, keep those that spilled the temporary."""
    if facts.value.fate is not Fate.SPILLED:
        return []
    choices = [each for each in decisions if _title(each, facts) == _CHOICE]
    return [
        each
        for origin in Origin
        for each in [choice for choice in choices if choice.origin is origin][
            facts.is_second_spill :
        ]
    ]


def _heading(facts: ValueFacts) -> str:
    value = facts.value
    if value.file is File.GRF:
        size = f"{value.size:,} B, {count(round(value.registers, 2), 'register')}"
    else:
        size = count(value.registers, f"{value.file} word")
    place = value.location.with_calls if value.location else ""
    meaning = value.meaning.removesuffix(f" at {place}")
    return " · ".join(filter(None, (meaning, size, place)))


def _title(decision: Decision, facts: ValueFacts) -> str:
    if decision.pass_name == "remat":
        if decision.rule == DISAGREEMENT:
            return _REMAT if facts.own(Verdict.REMATERIALIZED) else _NO_REMAT
        return _NO_REMAT if decision.verdict in (Verdict.REFUSED, Verdict.SKIPPED) else _REMAT
    if (
        decision.pass_name == "colour"
        and facts.value.fate is Fate.REGISTER
        and (decision.rule in ("kept", DISAGREEMENT) and not facts.own(Verdict.SPILLED))
    ):
        return _KEPT
    if decision.verdict is Verdict.SPILLED or decision.rule == DISAGREEMENT:
        return _CHOICE
    if decision.verdict is Verdict.REMATERIALIZED:
        return _REMAT
    return _TITLES.get(decision.pass_name, _TITLES["spill-cleanup"])


def _paragraphs(facts: ValueFacts, decisions: Sequence[Decision]) -> Iterator[Paragraph]:
    """Say each sentence once, and only a few of one rule."""
    rules: dict[str, dict[str, list[Decision]]] = defaultdict(lambda: defaultdict(list))
    for each in decisions:
        rules[each.rule][each.text].append(each)
    for sentences in rules.values():
        groups = list(sentences.values())
        for group in groups[:_MOST_OF_A_RULE]:
            yield _sentence(facts, group)
        rest = [each for group in groups[_MOST_OF_A_RULE:] for each in group]
        if rest:
            links = _links(facts, rest)
            where = links or count(len(rest), "more place")
            yield paragraph("The same rule, with other numbers, at ", where, ".")


def _sentence(facts: ValueFacts, group: Sequence[Decision]) -> Paragraph:
    first, links = group[0], _links(facts, group)
    text = facts.linked(first.text)
    if first.verdict is Verdict.SPILLED or _title(first, facts) == _KEPT:
        point = paragraph(" That point is ", links, ".") if links else ()
        return paragraph(_subject(facts, first), text, point, _other_peak(facts, first))
    return paragraph(paragraph("At ", links, ": ") if links else "", text, offer(first))


def _other_peak(facts: ValueFacts, spill: Decision) -> str:
    """The sentence counts the code that one colouring saw, and the plot counts the shown stage."""
    numbers, view = dict(spill.numbers), facts.view
    position = view.locate(spill.instruction, spill.anchor)
    if spill.pass_name != "colour" or "pressure" not in numbers or position is None:
        return ""
    shown = round(view.pressure[File.GRF][position])
    if abs(shown - numbers["pressure"]) <= 1:
        return ""
    earlier = "remat" if numbers["round"] <= 1 else "remat and the earlier rounds' spills"
    return f" The stage {view.name} shows {shown} there; this round counts after any {earlier}."


def _subject(facts: ValueFacts, spill: Decision) -> str:
    """Return a prefix for a decision that names the value but concerns its temporary or slot."""
    if facts.value.parent is not None or (spill.pass_name, spill.verdict) != (
        "colour",
        Verdict.SPILLED,
    ):
        return ""
    if facts.value.file is not File.GRF:
        return "Its slot: "
    first = next(
        d for d in facts.decisions if (d.verdict, d.origin) == (spill.verdict, spill.origin)
    )
    return "" if spill is first and facts.value.fate is Fate.SPILLED else "Its temporary: "


def _links(facts: ValueFacts, decisions: Sequence[Decision]) -> Paragraph:
    found = (facts.view.locate(each.instruction, each.anchor) for each in decisions)
    return tuple(facts.positions(found))
