"""One pair: the verdict, overlaid pressure, the aligned code, and tables of what changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from grfscope.compare.detail import Detail
from grfscope.compare.pairs import Pair
from grfscope.queries.diff import Change
from grfscope.report.comparison import wording
from grfscope.report.comparison.differences import ABSENT, differences
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import (
    Dropdown,
    IconButton,
    Label,
    column,
    framed_button,
    panel,
    row,
)
from grfscope_qt.widgets.table import Column, Rows, Table
from grfscope_qt.windows.compare.aligned import AlignedListing
from grfscope_qt.windows.compare.overlay import Overlay
from grfscope_qt.windows.header import Notice

Cells = Sequence[str]
_TITLE_HEIGHT, _ANY_HEIGHT, _LONGEST_NAME = 26, 100_000, 32


def cell_columns(*columns: tuple[str, str, str]) -> list[Column[Cells]]:
    """Make columns over rows of texts, from a title, a sample and `<` or `>` each."""

    def number_in(index: int) -> Callable[[Cells], float]:
        def number(cells: Cells) -> float:
            last = cells[index].split("→")[-1].split()[0].replace("−", "-").replace(",", "")
            return -np.inf if last == ABSENT else float(last)

        return number

    return [
        Column(title, sample, itemgetter(at), number_in(at) if side == ">" else None)
        for at, (title, sample, side) in enumerate(columns)
    ]


def titled(title: str, body: QWidget, caption: QWidget, *tools: QWidget) -> QWidget:
    """Frame a widget as the inspector's docks are."""
    name, frame, whole = Label(title, "title"), panel("pane"), QWidget()
    name.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    caption.setFont(small_font())
    bar = panel("titleBar", row(name, caption, *tools, stretch=caption, margin=(7, 0, 3, 0), gap=8))
    bar.setMinimumHeight(_TITLE_HEIGHT)
    column(frame, body, stretch=body)
    column(whole, bar, frame, stretch=frame)
    return whole


def split(direction: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
    splitter = QSplitter(direction, childrenCollapsible=False)
    for widget, _ in parts:
        splitter.addWidget(widget)
    splitter.setSizes([100 * share for _, share in parts])
    return splitter


class _Sheet:
    def __init__(self, title: str, *columns: tuple[str, str, str]) -> None:
        self.rows = Rows(cell_columns(*columns), lambda cells: tip(*cells[1:], title=cells[0]))
        self.table, self.caption = Table(self.rows), Label(tone="muted")
        self.widget = titled(title, self.table, self.caption)

    def fill(self, rows: Sequence[Cells], caption: str) -> None:
        """An empty table shrinks to its title, whose caption says why."""
        self.rows.set_rows(rows)
        self.caption.setText(caption)
        longest = max((cells[0] for cells in rows), key=len, default="")
        self.table.fit_column(0, "", longest[:_LONGEST_NAME])
        self.table.setVisible(bool(rows))
        self.widget.setMaximumHeight(_ANY_HEIGHT if rows else _TITLE_HEIGHT + 1)


class PairView(QWidget):
    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self.pair: Pair | None = None
        self.detail: Detail | None = None
        self.verdict, self.input = Label(tone="title"), Label(wrap=True)
        self.input.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.inspect = (framed_button("Inspect A"), framed_button("Inspect B"))
        summary = panel("summary")
        heading = row(self.verdict, *self.inspect, stretch=self.verdict)
        column(summary, heading, self.input, margin=(7, 3, 4, 5))
        self.notes = Notice(context, severe=False, closable=False)

        self.overlay, self.listing = Overlay(context.themes), AlignedListing(context)
        self.moment, self.tally = Dropdown("The code to line up"), Label(tone="muted")
        self.tally.setToolTip(tip("Lines that differ only in names count as the same."))
        step, themes = self.listing.step_to_change, context.themes
        self.next_change = IconButton(themes, "down", "Next change", lambda: step(1))
        previous = IconButton(themes, "up", "Previous change", lambda: step(-1))
        fit = IconButton(themes, "fit", "Show the whole kernel", self.overlay.axis.fit)
        self.panes = {
            "Pressure": titled("Pressure", self.overlay, self.overlay.legend, self.moment, fit),
            "Diff": titled("Diff", self.listing, self.tally, previous, self.next_change),
        }
        sides = (("A", "888,888", ">"), ("B", "888,888", ">"), ("Change", "+888,888", ">"))
        self.figures = _Sheet("Figures", ("", "", "<"), *sides, ("", "", "<"))
        self.differences = _Sheet(
            "Target and options", ("", "", "<"),
            ("A", "not shipped yet", "<"), ("B", "", "<"),
        )  # fmt: skip
        narrow = [(title, "+88.88", side) for title, _, side in sides]
        self.holders = _Sheet("Held at the peak", ("", "", "<"), *narrow, ("Source", "", "<"))
        down = Qt.Orientation.Vertical
        self._code = split(down, (self.panes["Pressure"], 34), (self.panes["Diff"], 66))
        self._sheets = (self.figures, self.differences, self.holders)
        self._tables = split(down, *((each.widget, 1) for each in self._sheets))
        body = split(Qt.Orientation.Horizontal, (self._code, 70), (self._tables, 30))
        column(self, summary, self.notes, body, stretch=body, gap=3)
        self.moment.activated.connect(self._show_moment)
        self.overlay.picked.connect(self._mark)
        self.listing.picked.connect(self._mark)

    def show_pair(self, pair: Pair, detail: Detail | None) -> None:
        self.pair, self.detail = pair, detail
        self.verdict.setToolTip(tip(wording.verdict(pair), title=pair.title))
        self.verdict.setText(f"{pair.title} · {wording.verdict(pair)}")
        self.input.setText(detail.verdict.text if detail else wording.NO_CODE)
        self.notes.say(wording.caveats(pair))
        for button, side in zip(self.inspect, pair.sides, strict=True):
            button.setEnabled(side.is_read)
            button.setToolTip(tip(str(side.kernel.facts.path), title="Open in the main window"))
        figures = [[*wording.figure_cells(each), ""] for each in pair.figures]
        self.figures.fill(figures, wording.arrow(pair.a.origin, pair.b.origin))
        settings = [[each.name, each.a, each.b] for each in differences(pair)]
        self.differences.fill(settings, "" if settings else "the files show no difference")
        self._code.setVisible(detail is not None)
        self.holders.widget.setVisible(detail is not None)
        if detail:
            held = [wording.growth_cells(each) for each in detail.growth]
            moment = detail.when(detail.held_at)
            self.holders.fill(held, f"registers, {moment}" if held else f"the same, {moment}")
            moments = list(detail.alignments)
            titles = [f"Code {detail.when(each)}" for each in moments]
            self.moment.set_entries(titles, moments.index(detail.telling))
            self._show_moment()
        self._tables.setSizes([100 * (min(len(each.rows.rows), 10) + 3) for each in self._sheets])

    def _show_moment(self) -> None:
        assert self.detail
        alignment = list(self.detail.alignments.values())[self.moment.currentIndex()]
        self.tally.setText(f"A | B · {wording.diff_tally(alignment)}")
        self.overlay.set_alignment(alignment)
        self.listing.set_alignment(self.detail.runs, alignment)
        unequal = (at for at, each in enumerate(alignment.rows) if each.change is not Change.SAME)
        self._mark(next(unequal, int(alignment.pressure(1).argmax())))

    def _mark(self, index: int) -> None:
        self.overlay.mark(index)
        self.listing.mark(index)
