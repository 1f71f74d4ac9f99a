"""The kernel's source, with each line's pressure, spill code, and the registers that it holds."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded
from grfscope_qt.viewdata.gutter import Figures, Gutter
from grfscope_qt.viewdata.marks import ALLOCATOR_KINDS, SHARING_KINDS, MarkKind
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import source_place, tip
from grfscope_qt.widgets.controls import row
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape, colour_of_kind, draw_tallies, tally
from grfscope_qt.widgets.listing import ListingView, Piece, pieces_of
from grfscope_qt.widgets.pane import Pane

_HELD_COLUMNS = 4.2
_BADGE_COLUMNS = 12
_TOKEN = re.compile(
    r"(?P<faint>(?:^|(?<=[;{}),]))\s*//.*|/\*.*?(?:\*/|$)|^\s*#\s*\w+)"
    r"|(?P<opcode>\b(?:(?:__)?(?:kernel|global|local|constant|private)|if|else|for|while|do|return"
    r"|break|continue|switch|case|default|const|static|inline|struct|typedef|void|unsigned|size_t"
    r"|(?:u?(?:char|short|int|long)|half|float|double|bool)\d*)\b)"
    r"|(?P<number>(?<![\w.])\d[\w.]*)"
    r"|(?P<text>\w+|.)"
)


@dataclass
class SourceRow:
    number: int
    text: str
    peak: int | None = None
    """The position of its instruction with the highest pressure."""
    positions: list[int] = field(default_factory=list)
    figures: Figures = ()
    marks: Counter[MarkKind] = field(default_factory=Counter)


@lru_cache(maxsize=1024)
def _pieces(text: str) -> list[Piece]:
    inks = [str(token.lastgroup) for token in _TOKEN.finditer(text) for _ in token[0]]
    return list(pieces_of(text, inks))


def _narrowed(text: str) -> str:
    """Halve the indentation, to leave room for the code in a narrow pane."""
    text = text.expandtabs(4).rstrip()
    return text[(len(text) - len(text.lstrip())) // 2 :]


def _rows(data: StageData) -> list[SourceRow]:
    view, pressure = data.view, data.view.pressure[File.GRF]
    rows = {number: SourceRow(number, _narrowed(text)) for number, text in view.source.items()}
    for position, line in enumerate(view.lines):
        if line.source_line is not None:
            if line.source_line not in rows:
                rows[line.source_line] = SourceRow(line.source_line, "")
            row = rows[line.source_line]
            row.positions.append(position)
            row.marks.update(mark.kind for mark in data.marks.get(position, ()))
    for row in rows.values():
        row.peak = max(row.positions, key=pressure.__getitem__, default=None)
        row.figures = [column.over(row.positions) for column in data.gutter.columns]
    return [rows[number] for number in sorted(rows)]


def _gutter(data: StageData, rows: list[SourceRow]) -> Gutter:
    """A source line's sum can exceed the figure of any one instruction, so scale the bars anew."""
    columns = [
        replace(column, highest=max([column.highest, *(row.figures[at] or 0 for row in rows)]))
        for at, column in enumerate(data.gutter.columns)
    ]
    return Gutter(rows[-1].number if rows else 0, columns)


class SourceListing(ListingView):
    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self.rows: list[SourceRow] = []
        self._row_of: dict[int | None, int] = {}
        self._held: dict[int | None, SourceGroup] = {}
        self._defining: int | None = None

    def set_rows(self, data: StageData, rows: list[SourceRow]) -> None:
        self._data, self.rows, self._held = data, rows, {}
        self._row_of = {row.number: index for index, row in enumerate(rows)}
        self.gutter = _gutter(data, rows)
        self.set_extent(len(rows), max((len(row.text) for row in rows), default=0) + _BADGE_COLUMNS)
        self.follow()

    def follow(self) -> None:
        if (data := self._data) is None or data is not self.context.workspace.stage_data:
            return
        selection = self.context.workspace.selection.current
        position = selection.position(data.view)
        value = None if selection.value is None else data.run.values.get(selection.value)
        self._defining = value.source_line if value else None
        groups = [] if position is None else data.by_source.at(position)
        self._held = {each.source_line: each for each in groups}
        line = None if position is None else data.view.lines[position].source_line
        self.set_current(self._row_of.get(line))

    @property
    def _held_left(self) -> float:
        return self.gutter_edges(self.gutter)[-1]

    @property
    def _text_left(self) -> float:
        return self._held_left + _HELD_COLUMNS * self.char_width + 3

    def text_width(self) -> float:
        return self.viewport().width() - self._text_left

    def row_text(self, row: int) -> str:
        return self.rows[row].text

    def paint_row(self, painter: QPainter, row: int, area: QRectF) -> None:
        assert self._data
        theme, line = self.theme, self.rows[row]
        if row == self.current_row:
            painter.fillRect(area, theme.selection)
        if row and self.rows[row - 1].number != line.number - 1:
            painter.fillRect(QRectF(0, area.top(), area.width(), 1), theme.border)
        if line.number == self._defining:
            painter.fillRect(QRectF(0, area.top(), 3, area.height()), theme.accent)
        self.draw_gutter(painter, area, self.gutter, line.number, line.figures)
        if (group := self._held.get(line.number)) and (held := group.registers) >= 0.5:
            colour = theme.of_rank(self._data.by_source.rank(line.number))
            box = QRectF(self._held_left, area.top() + 1, 4, area.height() - 2)
            painter.fillRect(box, colour)
            box.setWidth(_HELD_COLUMNS * self.char_width)
            painter.fillRect(box, faded(colour, 0.3))
            self.draw_text(painter, box.left() + 5, area, f"{held:3.0f}", theme.text)
        badges = sum(width + 2 for _, _, width in tally(line.marks))
        self._paint_text(painter, line, area.adjusted(self._text_left, 0, -badges - 2, 0))
        if badges:
            place = area.adjusted(area.width() - badges, 1, 0, -1)
            draw_tallies(painter, theme, [(place, line.marks)])

    def _paint_text(self, painter: QPainter, line: SourceRow, area: QRectF) -> None:
        painter.save()
        painter.setClipRect(area)
        self.shade_matches(painter, area, line.text)
        self.draw_pieces(painter, area, _pieces(line.text))
        painter.restore()

    def _holder_at(self, row: int, x: float | None) -> SourceGroup | None:
        inside = x is not None and self._held_left <= x < self._text_left
        return self._held.get(self.rows[row].number) if inside else None

    def is_link(self, row: int, x: float) -> bool:
        return self._holder_at(row, x) is not None

    def activate(self, row: int, x: float | None) -> bool:
        assert self._data
        model, view, peak = self.context.workspace.selection, self._data.view, self.rows[row].peak
        if holder := self._holder_at(row, x):
            model.select(model.current.of_value(holder.values[0].id, view))
        elif peak is not None:
            model.select(model.current.at(view.lines[peak]), remember=x is not None)
        return peak is not None

    def tip(self, row: int, x: float) -> str:
        assert self._data
        view, line = self._data.view, self.rows[row]
        notes = [line.text.strip()]
        if line.peak is not None:
            peak = f"{view.pressure[File.GRF][line.peak]:.0f} at #{line.peak}"
            notes.append(f"{count(len(line.positions), 'instruction')}; highest pressure {peak}")
        notes += self.gutter.describe(line.figures)
        notes.append(", ".join(count(number, kind) for kind, number in line.marks.items()))
        if holder := self._held.get(line.number):
            held = f"{count(holder.registers, 'register')} in {count(len(holder.values), 'value')}"
            notes.append(f"Holds {held} at the cursor")
        if line.number == self._defining:
            notes.append("Defines the selected value")
        return tip(*notes, title=source_place(view, line.number))


class SourcePane(Pane):
    name, title = "source", "Source"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.listing = SourceListing(context)
        self.legend = Legend()
        self.lay_out(self.listing, row(self.legend, margin=3), main=self.listing)

    def applies(self, data: StageData) -> bool:
        return any(line.source_line for line in data.view.lines)

    def show_stage(self, data: StageData) -> None:
        def finish(rows: list[SourceRow]) -> None:
            self.listing.set_rows(data, rows)
            if not rows:
                self.say("These files name no source lines. Compile with -g to get them.")

        self.caption.setText(" · ".join(filter(None, (data.provenance, data.view.source_name))))
        self.caption.setToolTip(
            tip(
                "Columns: line; highest pressure among its instructions; registers that the values"
                " it defines hold at the cursor; the count of each kind of mark."
            )
        )
        theme = self.theme
        entries = [
            LegendKey(Shape.BOX, theme.heat_over, "peak"),
            LegendKey(Shape.TICK, theme.of_rank(0), "held here"),
        ]
        kinds = ALLOCATOR_KINDS if data.allocates else SHARING_KINDS
        entries += [LegendKey(Shape.BOX, colour_of_kind(theme, kind), kind) for kind in kinds]
        self.legend.set_entries(entries)
        self.compute(lambda: _rows(data), finish)

    def show_selection(self, data: StageData) -> None:
        self.listing.follow()
