"""Tell a value's story. The reasons are the passes' own sentences: no rule is applied here."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grfscope.gen.present.fate import spill_code, what_happened
from grfscope.gen.present.story import Story
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Explanation, Message, Section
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


def explain(story: Story) -> Explanation:
    value, view = story.value, story.view
    decisions = [each for each in story.decisions if _matters(each, story)]
    if value.parent is not None:
        decisions = _of_temporary(story, decisions)
    reasons: dict[str, list[Decision]] = {_CHOICE: [], _REMAT: [], _NO_REMAT: []}
    for each in decisions:
        is_counted = each.verdict in (Verdict.SPILL, Verdict.FILL) or each.rule == "slot"
        if each.origin is Origin.MODEL and not is_counted:
            reasons.setdefault(_title(each, story), []).append(each)
    sections = [Section("What happened", tuple(what_happened(story)), view.origin)]
    sections += [
        Section(title, tuple(_paragraphs(story, group)), Origin.MODEL)
        for title, group in reasons.items()
    ]
    if value.parent is None or (value.fate is Fate.SPILLED and not story.is_second_spill):
        sections.insert(4, Section("Spill code", tuple(spill_code(story)), view.origin))
    return Explanation(
        value,
        view.origin,
        _heading(story),
        view.source.get(value.source_line or 0, ""),
        tuple(section for section in sections if section.paragraphs),
        tuple(decisions),
        tuple(Message(each.is_load, each.loop_depth) for each in story.transfers),
    )


def _matters(decision: Decision, story: Story) -> bool:
    """Of what concerns the whole kernel, only that remat did not run bears on a spill."""
    if decision.value is not None:
        is_general = decision.pass_name not in ("flag-spill", "address-spill")
        return is_general or story.value.file is not File.GRF
    is_spilled = story.value.fate is Fate.SPILLED and story.value.file is File.GRF
    return is_spilled and decision.pass_name == "remat" and decision.verdict is Verdict.SKIPPED


def _of_temporary(story: Story, decisions: Sequence[Decision]) -> list[Decision]:
    """Keep, of the decisions about what a temporary stands in for, those about its own spill."""
    if story.value.fate is not Fate.SPILLED:
        return []
    choices = [each for each in decisions if _title(each, story) == _CHOICE]
    return [
        each
        for origin in Origin
        for each in [choice for choice in choices if choice.origin is origin][
            story.is_second_spill :
        ]
    ]


def _heading(story: Story) -> str:
    value = story.value
    if value.file is File.GRF:
        size = f"{value.size:,} B, {count(round(value.registers, 2), 'register')}"
    else:
        size = count(value.registers, f"{value.file} word")
    if not value.source_line:
        return size
    name = story.view.source_name
    return f"{size} · {f'{name}:' if name else 'line '}{value.source_line}"


def _title(decision: Decision, story: Story) -> str:
    if decision.pass_name == "remat":
        if decision.rule == DISAGREEMENT:
            return _REMAT if story.own(Verdict.REMATERIALIZED) else _NO_REMAT
        return _NO_REMAT if decision.verdict in (Verdict.REFUSED, Verdict.SKIPPED) else _REMAT
    if (
        decision.pass_name == "colour"
        and story.value.fate is Fate.REGISTER
        and (decision.rule in ("kept", DISAGREEMENT) and not story.own(Verdict.SPILLED))
    ):
        return _KEPT
    if decision.verdict is Verdict.SPILLED or decision.rule == DISAGREEMENT:
        return _CHOICE
    if decision.verdict is Verdict.REMATERIALIZED:
        return _REMAT
    return _TITLES.get(decision.pass_name, _TITLES["spill-cleanup"])


def _paragraphs(story: Story, decisions: Sequence[Decision]) -> Iterator[Paragraph]:
    """Say each sentence once, and only a few of one rule."""
    rules: dict[str, dict[str, list[Decision]]] = defaultdict(lambda: defaultdict(list))
    for each in decisions:
        rules[each.rule][each.text].append(each)
    for sentences in rules.values():
        groups = list(sentences.values())
        for group in groups[:_MOST_OF_A_RULE]:
            yield _sentence(story, group)
        rest = [each for group in groups[_MOST_OF_A_RULE:] for each in group]
        if rest:
            links = _links(story, rest)
            where = links or count(len(rest), "more place")
            yield paragraph("The same rule, with other numbers, at ", where, ".")


def _sentence(story: Story, group: Sequence[Decision]) -> Paragraph:
    first, links = group[0], _links(story, group)
    text = story.linked(first.text)
    if first.verdict is Verdict.SPILLED or _title(first, story) == _KEPT:
        point = paragraph(" That point is ", links, ".") if links else ()
        return paragraph(_subject(story, first), text, point)
    return paragraph(paragraph("At ", links, ": ") if links else "", text, offer(first))


def _subject(story: Story, spill: Decision) -> str:
    """A decision names a value even where it concerns a temporary that stands in for that."""
    if story.value.parent is not None or (spill.pass_name, spill.verdict) != (
        "colour",
        Verdict.SPILLED,
    ):
        return ""
    if story.value.file is not File.GRF:
        return "Its slot: "
    first = next(
        d for d in story.decisions if (d.verdict, d.origin) == (spill.verdict, spill.origin)
    )
    return "" if spill is first and story.value.fate is Fate.SPILLED else "Its stand-in: "


def _links(story: Story, decisions: Sequence[Decision]) -> Paragraph:
    found = (story.view.locate(each.instruction, each.anchor) for each in decisions)
    return tuple(story.positions(found))
