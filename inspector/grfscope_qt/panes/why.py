"""The explanation of the selected value's fate. Names and positions are links."""

from __future__ import annotations

from functools import partial
from html import escape
from itertools import chain

from grfscope.support.errors import GrfscopeError
from grfscope.views.asking import RunElsewhere
from grfscope.views.lazy_decisions import known_decisions
from grfscope.views.runs import Explanation, Span
from grfscope.views.stage import Fate, Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.value_table import root_of
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.rich_text import RichText, bar, inked, paragraph
from grfscope_qt.widgets.what_if import WhatIfBar


class WhyPane(Pane):
    name, title = "why", "Why"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.explanation: Explanation | None = None
        self.page = RichText(context.themes)
        self.what_if = WhatIfBar(self.workspace)
        self.lay_out(self.page, self.what_if, main=self.page)

    def show_stage(self, data: StageData) -> None:
        self.explanation, self.what_if.decisions = None, ()

    def show_selection(self, data: StageData) -> None:
        value = self.selection.value
        self.workspace.worker.cancel(self.name)
        self.caption.setText(data.name_of(value))
        if data.is_preview:
            self.say("What became of each value is not known yet.")
        elif value is None or value not in data.run.values:
            self._write(None)
        elif self.explanation and self.explanation.value.id == value:
            self.say("")
        else:
            work = partial(_explain, data, value)
            self.compute(work, self._take, only_waits=isinstance(data.run, RunElsewhere))

    def _take(self, found: tuple[Explanation, Explanation]) -> None:
        explanation, of_root = found
        self.what_if.decisions = of_root.decisions
        self._write(explanation)

    def _write(self, explanation: Explanation | None) -> None:
        self.say("")
        if explanation and not self.workspace.use_model:
            explanation = explanation.without_model()
        self.explanation = explanation
        hint = self.page.muted("Click a value in any pane to read what became of it.", 0)
        self.page.write(self._parts(explanation) if explanation else [hint])
        self.page.verticalScrollBar().setValue(0)

    def _parts(self, explanation: Explanation) -> list[str]:
        theme, value = self.theme, explanation.value
        ink = theme.muted if value.fate is Fate.REGISTER else theme.of_fate(value.fate)
        fate = value.standing or ("in a register" if value.fate is Fate.REGISTER else value.fate)
        name = f"<big><b>{escape(str(value.variable or value.name))}</b></big>"
        name += f" {escape(value.name)}" if value.variable else ""
        title = f"{name} &nbsp;<b>{inked(fate, ink)}</b>"
        heading = explanation.heading.removeprefix(f"{value.variable} · ")
        parts = [
            self._heading(title, explanation.origin, 0),
            self.page.muted(heading, 0),
        ]
        if explanation.source_text:
            parts.append(paragraph(self.page.code(explanation.source_text.strip()), 0))
        for section in explanation.sections:
            origin = None if section.is_advice else section.origin
            parts.append(self._heading(f"<b>{escape(section.title)}</b>", origin, 9))
            parts += [paragraph("".join(map(self._span, each))) for each in section.paragraphs]
        return parts

    def _heading(self, title: str, origin: Origin | None, space: int) -> str:
        label = f"<small>{inked(origin, self.theme.of_origin(origin))}</small>" if origin else ""
        return bar(title, label, space)

    def _span(self, span: Span) -> str:
        follow = partial(self._follow, span)
        if span.setting:
            can_try = not self.workspace.lacks(Origin.MODEL)
            return self.page.link(span.text.strip(" []"), follow, button=True) if can_try else ""
        is_link = span.value is not None or span.instruction is not None
        return self.page.link(span.text, follow) if is_link else escape(span.text)

    def _follow(self, span: Span) -> None:
        data = self.workspace.stage_data
        if data is None:
            return
        if span.setting:
            try:
                self.workspace.set_options(self.workspace.options.with_value(*span.setting))
            except GrfscopeError as error:
                self.workspace.failed.emit(str(error))
        elif span.instruction is not None:
            self.select(self._at_instruction(span, data))
        elif span.value is not None:
            self.select_value(span.value)

    def _at_instruction(self, span: Span, data: StageData) -> Selection:
        told = self.explanation.decisions if self.explanation else ()
        decisions = chain(known_decisions(data.run), told)
        anchors = (d.anchor for d in decisions if d.instruction == span.instruction)
        position = data.view.locate(span.instruction)
        if position is None:
            position = data.view.locate(*anchors)
        if position is None:
            return self.selection
        return self.selection.at(data.view.lines[position], span.value)


def _explain(data: StageData, value: int) -> tuple[Explanation, Explanation]:
    """Also explain the value that it was split from, which is the one that what-ifs apply to."""
    own, root = data.run.explain(value, data.view.name), root_of(data.run, value)
    return own, own if root == value or root not in data.run.values else data.run.explain(root)
