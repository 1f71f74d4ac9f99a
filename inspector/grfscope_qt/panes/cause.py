"""Why the kernel spills, and what would help. Names and places are links, and variables unfold."""

from __future__ import annotations

from functools import partial
from html import escape

from grfscope.report.authors_view import CAUSE, Part, Row, authors_view, no_cause
from grfscope.report.tuning.help import with_compiled_changes
from grfscope.views.runs import Span
from grfscope.views.spans import Paragraph
from grfscope.views.stage import Fate, Value
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.rich_text import RichText, bar, inked, paragraph

_MOST_UNFOLDED = 200


class CausePane(Pane):
    name, title = "cause", "Cause"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.parts: list[Part] = []
        self._shown: StageData | None = None
        self._unfolded: set[int] = set()
        """The numbers of the rows that show their values."""
        self.page = RichText(context.themes)
        self.lay_out(self.page, main=self.page)
        self._tuned = context.tuned
        self._tuned.changed.connect(self._show_tuning)

    def applies(self, data: StageData) -> bool:
        return data.allocates

    def show_stage(self, data: StageData) -> None:
        if data.is_preview:
            self.say("Whether the kernel spills is not known yet.")
        elif self._shown is not None and self._shown.run is data.run:
            self._draw(data)
        else:
            work = partial(authors_view, data.kernel, data.run, may_replay=self.workspace.use_model)
            self.compute(work, partial(self._take, data))

    def _take(self, data: StageData, parts: list[Part]) -> None:
        self.parts, self._shown, self._unfolded = parts, data, set()
        self._draw(data)

    def _show_tuning(self) -> None:
        if self._shown is not None:
            self._draw(self._shown)

    def _draw(self, data: StageData) -> None:
        html = []
        if not any(part.title == CAUSE for part in self.parts):
            html.append(paragraph(escape(no_cause(data.run)), 0))
        tuning = self._tuned.tuning if self._tuned.kernel is data.kernel else None
        for part in with_compiled_changes(self.parts, tuning):
            origin = part.origin and inked(part.origin, self.theme.of_origin(part.origin))
            heading = f"<b>{escape(part.title)}</b>"
            html.append(
                bar(heading, f"<small>{origin or ''}</small>", 9 * bool(html), self.theme.window)
            )
            html += [paragraph(self._linked(part.lead), 4)] * bool(part.lead)
            rows = "".join(self._row(data, at, row) for at, row in enumerate(part.rows))
            html.append(
                f"<table cellspacing='0' cellpadding='2' style='margin-top: 3px'>{rows}</table>"
            )
            html += [self.page.muted(part.note, 3)] * bool(part.note)
        self.page.write(html)

    def _row(self, data: StageData, number: int, row: Row) -> str:
        text = self._linked(row.name)
        if row.place or row.about:
            text = f"<b>{text}</b> &nbsp;{self._linked(row.place)}"
        if row.about:
            ink = self.theme.muted.name()
            text += f" &nbsp;<span style='color: {ink}'>{self._linked(row.about)}</span>"
        if row.values:
            is_open = number in self._unfolded
            toggle = self.page.link("▾" if is_open else "▸", partial(self._toggle, data, number))
            shown = row.values[:_MOST_UNFOLDED] if is_open else ()
            values = ", ".join(map(self._value, shown)) + ", …" * (len(shown) == _MOST_UNFOLDED)
            text = f"{toggle} {text}{f'<br>{values}' * is_open}"
        amount = escape(row.amount).replace(" ", "&nbsp;")
        return f"<tr><td align='right'><b>{amount}</b>&nbsp;</td><td>{text}</td></tr>"

    def _value(self, value: Value) -> str:
        link = self._span(Span(str(value.variable or value.name), value=value.id))
        spilled = inked(Fate.SPILLED, self.theme.of_fate(Fate.SPILLED))
        return f"{link}&nbsp;{spilled}" if value.fate is Fate.SPILLED else link

    def _toggle(self, data: StageData, number: int) -> None:
        self._unfolded ^= {number}
        self._draw(data)

    def _linked(self, spans: Paragraph) -> str:
        return "".join(map(self._span, spans))

    def _span(self, span: Span) -> str:
        if span.value is None and span.instruction is None:
            return escape(span.text)
        return self.page.link(span.text, partial(self._follow, span))

    def _follow(self, span: Span) -> None:
        if span.instruction is not None:
            self.select(Selection(span.instruction, span.instruction, self.selection.value))
        elif span.value is not None:
            self.select_value(span.value)
