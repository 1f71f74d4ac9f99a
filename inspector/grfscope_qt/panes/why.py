"""The selected value's story. Names and positions are links."""

from __future__ import annotations

import math
from html import escape

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTextBrowser

from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Explanation, Span
from grfscope.views.stage import Fate, Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import code_font
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import column
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.what_if import WhatIfBar


class WhyPane(Pane):
    name, title = "why", "Why"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.explanation: Explanation | None = None
        self.links: list[Span] = []
        """What each link of the page does, by the number in its address."""
        self.browser = QTextBrowser()
        self.browser.setOpenLinks(False)
        self.browser.setMinimumSize(160, 60)
        self.browser.document().setDocumentMargin(9)
        self.browser.anchorClicked.connect(self._follow)
        self.setFocusProxy(self.browser)
        self.what_if = WhatIfBar(self.workspace)
        column(self, self.browser, self.what_if, stretch=self.browser)

    def missing_height(self) -> int:
        return math.ceil(self.browser.document().size().height()) - self.browser.viewport().height()

    def show_stage(self, data: StageData) -> None:
        self.explanation = None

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
            self.compute(lambda: data.run.explain(value, data.view.name), self._write)

    def _write(self, explanation: Explanation | None) -> None:
        self.say("")
        if explanation and not self.workspace.use_model:
            explanation = explanation.without_model()
        self.explanation, self.links = explanation, []
        if self.explanation:
            story = self._story(self.explanation)
        else:
            story = _inked("Click a value in any pane to read what became of it.", self.theme.muted)
        self.browser.setHtml(story)

    def _story(self, explanation: Explanation) -> str:
        theme, value = self.theme, explanation.value
        ink = theme.muted if value.fate is Fate.REGISTER else theme.of_fate(value.fate)
        fate = value.standing or ("in a register" if value.fate is Fate.REGISTER else value.fate)
        title = f"<big><b>{escape(value.name)}</b></big> &nbsp;<b>{_inked(fate, ink)}</b>"
        parts = [
            self._heading(title, explanation.origin, 0),
            f"<div>{_inked(explanation.heading, theme.muted)}</div>",
        ]
        if explanation.source_text:
            parts.append(f"<div>{self._source(explanation.source_text)}</div>")
        for section in explanation.sections:
            origin = None if section.is_advice else section.origin
            parts.append(self._heading(f"<b>{escape(section.title)}</b>", origin, 9))
            parts += [
                f"<p style='margin: 2px 0'>{''.join(map(self._span, paragraph))}</p>"
                for paragraph in section.paragraphs
            ]
        return "".join(parts)

    def _heading(self, title: str, origin: Origin | None, space: int) -> str:
        label = f"<small>{_inked(origin, self.theme.of_origin(origin))}</small>" if origin else ""
        return (
            f"<table width='100%' cellspacing='0' style='margin-top: {space}px'><tr>"
            f"<td>{title}</td><td align='right' valign='middle'>{label}</td></tr></table>"
        )

    def _source(self, text: str) -> str:
        font = code_font()
        style = f"font-family: '{font.family()}'; font-size: {font.pointSizeF():.1f}pt"
        return f'<span style="{style}">{_inked(text.strip(), self.theme.source)}</span>'

    def _span(self, span: Span) -> str:
        text, style = escape(span.text), f"text-decoration: none; color: {self.theme.accent.name()}"
        if span.setting:
            if self.workspace.lacks(Origin.MODEL):
                return ""
            text = f"&nbsp;{text.strip(' []').replace(' ', '&nbsp;')}&nbsp;"
            style += f"; font-weight: bold; background-color: {self.theme.selection.name()}"
        elif span.value is None and span.instruction is None:
            return text
        self.links.append(span)
        return f"<a href='link:{len(self.links) - 1}' style='{style}'>{text}</a>"

    def _follow(self, address: QUrl) -> None:
        span, data = self.links[int(address.path())], self.workspace.stage_data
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
            self.select(self.selection.of_value(span.value, data.view))

    def _at_instruction(self, span: Span, data: StageData) -> Selection:
        anchors = (d.anchor for d in data.run.decisions if d.instruction == span.instruction)
        position = data.view.locate(span.instruction)
        if position is None:
            position = data.view.locate(*anchors)
        if position is None:
            return self.selection
        return self.selection.at(data.view.lines[position], span.value)


def _inked(text: str, colour: QColor) -> str:
    return f"<span style='color: {colour.name()}'>{escape(text)}</span>"
