"""Explain a value, as far as the final code allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.annotations import describe_spilled
from grfscope.gen.asm.traffic import LoopTraffic
from grfscope.gen.asm.values import FIRST_ID, AsmValue
from grfscope.gen.asm.webs import Web
from grfscope.gen.asm.wording import joined, loop_counts, messages
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision
from grfscope.views.runs import Explanation, Section, Span
from grfscope.views.spans import Paragraph, listed, paragraph
from grfscope.views.stage import Fate, Origin, Value

_MOST_LOOPS = 4
_ADVICE = "To learn more"
_CAPTURE = "“grfscope capture -- COMMAND”"


def explain(analysis: Analysis, asm_value: AsmValue, decisions: Sequence[Decision]) -> Explanation:
    value, why = asm_value.value, _Explainer(analysis, asm_value)
    if value.fate is Fate.SPILLED:
        sections = [
            ("Spilled", why.spilled()),
            ("In loops", why.loops()),
            ("Why this one", why.cause()),
        ]
    else:
        sections = [
            ("In a register", why.kept()),
            ("Which value", why.identity()),
        ]
    sections.append((_ADVICE, why.more()))
    return Explanation(
        value,
        Origin.RECORDED,
        why.heading(),
        analysis.source.files.text(value.location).strip(),
        tuple(
            Section(title, paragraphs, Origin.RECORDED, is_advice=title == _ADVICE)
            for title, each in sections
            if (paragraphs := tuple(each))
        ),
        tuple(decisions),
    )


def _at(position: int) -> Span:
    return Span(f"#{position}", instruction=FIRST_ID + position)


def _link(value: Value) -> Span:
    return Span(value.name, value=value.id)


def _series(opening: str, links: Sequence[Span]) -> Paragraph:
    return paragraph(opening, listed(links), ".")


class _Explainer:
    def __init__(self, analysis: Analysis, asm_value: AsmValue) -> None:
        self._analysis, self._listing, self._values = analysis, analysis.listing, analysis.values
        self._value, self._declared, self._web = asm_value.value, asm_value.declared, asm_value.web

    def heading(self) -> str:
        value, machine = self._value, self._listing.machine
        size = f"{value.size:,} B"
        if value.file is not File.GRF:
            size += f", {value.file} register"
        elif value.size >= machine.grf_bytes:
            size += f", {count(machine.rows(value.size), 'register')}"
        place = value.location.with_calls if value.location else ""
        return " · ".join(filter(None, (value.meaning, size, place)))

    def spilled(self) -> Iterator[Paragraph]:
        variable, web = self._declared, self._web
        assert variable is not None
        yield paragraph(describe_spilled(self._analysis, variable))
        if web is None:
            return
        for title, positions in (("Spills: ", web.defs), ("Fills: ", web.uses)):
            if positions:
                yield _series(title, [*map(_at, positions)])
        if variable in self._values.uncertain:
            ties = (tie for tie in self._analysis.ties if variable in tie.possible)
            others = sorted({each for tie in ties for each in tie.possible} - {variable})
            links = [_link(self._values.of_spilled[each]) for each in others]
            yield _series("Its slot is shared, so some of these may belong to ", links)
        if variable.file is File.GRF and not variable.name and self._holds_a_flag():
            yield paragraph("It is the slot of a spilled flag, which was then spilled in its turn.")
        children = self._values.children.get(self._value.id, [])
        yield from self._definition([at for each in children if each.web for at in each.web.defs])

    def loops(self) -> Iterator[Paragraph]:
        if self._web is None:
            return
        loops = self._analysis.loops
        spills, fills = (
            Counter(self._innermost(at) for at in positions)
            for positions in (self._web.defs, self._web.uses)
        )
        busy = sorted(filter(None, spills | fills), key=lambda e: (-e.loop.depth, -fills[e]))
        for each in busy[:_MOST_LOOPS]:
            start = FIRST_ID + self._listing.blocks[each.loop.header].start
            total = f" That loop has {loop_counts(each)}." * (self._value.file is File.GRF)
            yield paragraph(
                f"{messages(spills[each], fills[each])} in ",
                Span(each.name, instruction=start),
                f", at depth {each.loop.depth}.{total}",
            )
        if len(busy) > _MOST_LOOPS:
            yield paragraph(f"It also moves in {count(len(busy) - _MOST_LOOPS, 'other loop')}.")
        if loops and not busy:
            yield paragraph("None of its spills and fills is in a loop.")

    def cause(self) -> Iterator[Paragraph]:
        pressure = self._analysis.liveness.registers
        if self._web and self._value.file is File.GRF:
            peak = max(range(*self._web.segments[0]), key=pressure.__getitem__)
            used = f"{pressure[peak]} of {self._listing.machine.grf_count} registers are in use"
            yield paragraph(f"While it is in memory, up to {used} (at ", _at(peak), ").")
        yield paragraph(
            "Final code does not show how many registers were needed, what the value cost, "
            "or why it was not recomputed."
        )

    def kept(self) -> Iterator[Paragraph]:
        web, space = self._web, self._listing.space
        assert web is not None
        place = space.name(web.start, web.element)
        if web.file is File.GRF and self._value.registers > 1:
            place += f"–r{int(space.place(web.end - 1, File.GRF))}"
        end = min(web.segments[-1][1], len(self._listing.ops) - 1)
        yield paragraph(
            f"In {place}, from ",
            _at(web.segments[0][0]),
            " to ",
            _at(end),
            f": {count(len(web.defs), 'write')}, {count(len(web.uses), 'read')}.",
        )
        if web.uses:
            yield _series("Read at ", [*map(_at, web.uses)])
        pressure = self._analysis.liveness.registers
        peak = pressure.index(max(pressure))
        if web.file is File.GRF and any(start <= peak < end for start, end in web.segments):
            yield paragraph(
                f"It is live at the peak of {pressure[peak]} registers, ", _at(peak), "."
            )

    def identity(self) -> Iterator[Paragraph]:
        web, declared = self._web, self._declared
        assert web is not None
        if self._value.parent is not None:
            parent = self._values.asm_values[self._value.parent].value
            yield paragraph("A temporary that holds the spilled ", _link(parent), ".")
        elif web.input_name:
            yield paragraph("An input of the kernel.")
        elif self._analysis.namer.is_foreign(web.segments[0][0]):
            yield paragraph("It belongs to a callee, whose variables the file does not declare.")
        elif declared is None:
            yield paragraph(self._candidates(web))
        elif not declared.name:
            yield paragraph(f"A temporary of the compiler, declared as number {declared.number}.")
        elif not self._analysis.sibling.lines:
            yield paragraph("No other variable is declared in these registers.")
        if not web.input_name:
            yield from self._definition(web.defs)

    def more(self) -> Iterator[Paragraph]:
        gains = "the allocator's own dumps, which show the choice"
        if not self._analysis.sibling.lines:
            gains = f"the .visaasm, which names the values, and {gains}"
        lines = "" if self._analysis.source.files.files else " Build with -g for source lines."
        yield paragraph(f"Run the program under {_CAPTURE} to gather {gains}.{lines}")

    def _innermost(self, position: int) -> LoopTraffic | None:
        block = self._listing.block_at(position)
        around = (
            e for e in self._analysis.loops if block in e.loop.blocks or block in e.loop.called
        )
        return max(around, key=lambda each: each.loop.depth, default=None)

    def _definition(self, positions: list[int]) -> Iterator[Paragraph]:
        for at in sorted(positions):
            line = None if self._listing.ops[at].transfer else self._analysis.namer.line(at)
            if line:
                yield paragraph("Written at ", _at(at), f" for: {line.text}")
                return

    def _candidates(self, web: Web) -> str:
        names = [self._listing.label(each) for each in self._analysis.namer.candidates(web)]
        if not names:
            return "No variable is declared in these registers."
        return (
            f"{count(len(names), 'variable')} had these registers at different times "
            f"({joined(names)}). The file does not say which one this is."
        )

    def _holds_a_flag(self) -> bool:
        slots = {self._values.of_web.get(move.slot) for move in self._analysis.small_moves}
        return any(each.value in slots for each in self._values.children.get(self._value.id, []))
