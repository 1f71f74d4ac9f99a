"""The code listing: position, pressure, badges and highlighted code, under its source lines."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from grfscope.support.numbers import count
from grfscope.views.stage import Mention, StageView
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded, small_font
from grfscope_qt.viewdata.marks import ARF_KINDS, Mark, MarkKind
from grfscope_qt.viewdata.outline import RowKind
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import line_tip, tip, value_tip
from grfscope_qt.widgets.legend import colour_of_kind, draw_badge
from grfscope_qt.widgets.listing import ListingView
from grfscope_qt.widgets.pane import Pane

_BADGE_COLUMNS = 1.8
_BADGE_ORDER = (
    MarkKind.FILL, MarkKind.REMAT, MarkKind.SPILL, *ARF_KINDS, MarkKind.LET, MarkKind.SKIP,
)  # fmt: skip


class CodeListing(ListingView):
    def __init__(self, context: PaneContext) -> None:
        self._slots = 1
        super().__init__(context)
        self._data: StageData | None = None
        self._rows: list[tuple[RowKind, int]] = []
        self.row_of: list[int] = []
        """By position."""

    def set_stage(self, data: StageData) -> None:
        self._data, self.gutter = data, data.gutter
        self._rows, self.row_of = data.outline.rows, data.outline.row_of
        self._slots = max((len({m.kind for m in each}) for each in data.marks.values()), default=0)
        self.set_extent(len(self._rows), data.outline.columns + 1)

    @property
    def _badge_left(self) -> float:
        return self.gutter_edges(self.gutter)[-1]

    @property
    def code_left(self) -> float:
        return self._badge_left + self._slots * _BADGE_COLUMNS * self.char_width + 3

    def text_width(self) -> float:
        return self.viewport().width() - self.code_left

    def row_text(self, row: int) -> str:
        assert self._data
        kind, position = self._rows[row]
        view = self._data.view
        line = view.lines[position]
        if kind is RowKind.BLOCK:
            return _block_heading(view, line.block)
        if kind is RowKind.SOURCE:
            return view.sources.describe(line.location)
        return line.text

    def paint_row(self, painter: QPainter, row: int, area: QRectF) -> None:
        data, theme = self._data, self.theme
        assert data
        kind, position = self._rows[row]
        code = area.adjusted(self.code_left, 0, 0, 0)
        if kind is RowKind.BLOCK:
            painter.fillRect(area, theme.raised)
            painter.fillRect(QRectF(0, area.top(), area.width(), 1), theme.border)
            painter.setFont(small_font(bold=True))
            self.draw_text(painter, 8, area.translated(0, 1), self.row_text(row), theme.muted)
        elif kind is RowKind.SOURCE:
            text = self.row_text(row)
            painter.save()
            painter.setClipRect(code)
            self.shade_matches(painter, code, text)
            font = painter.font()
            font.setItalic(True)
            painter.setFont(font)
            self.draw_text(painter, self.column_x(code.left(), 0), area, text, theme.source)
            painter.restore()
        else:
            if row == self.current_row:
                painter.fillRect(area, theme.selection)
            self.draw_gutter(painter, area, self.gutter, position, self.gutter.at(position))
            value = self.context.workspace.selection.current.value
            self.draw_code(painter, code, data.view.lines[position], data.run, value)
            self._paint_badges(painter, data, position, area)
        if depth := data.view.blocks[data.view.lines[position].block].loop_depth:
            stripe = QRectF(0, area.top(), 3, area.height())
            painter.fillRect(stripe, faded(theme.loop, min(0.2 + 0.25 * depth, 1.0)))

    def _paint_badges(
        self, painter: QPainter, data: StageData, position: int, area: QRectF
    ) -> None:
        width = _BADGE_COLUMNS * self.char_width
        for slot, mark in enumerate(_badges(data, position)):
            left = round(self._badge_left + slot * width)
            box = QRectF(left, area.top() + 1, round(width), area.height() - 2)
            colour = colour_of_kind(self.theme, mark.kind)
            draw_badge(painter, self.theme, box, mark.kind.letter, colour, solid=mark.inserted)

    def _mention(self, row: int, x: float) -> Mention | None:
        assert self._data
        kind, position = self._rows[row]
        line = self._data.view.lines[position]
        return self.mention_at(line, self.code_left, x) if kind is RowKind.LINE else None

    def _value_at(self, row: int, x: float) -> int | None:
        """Return the value that is named at `x`, or that the badge there is about."""
        assert self._data
        if mention := self._mention(row, x):
            return mention.value
        kind, position = self._rows[row]
        slot = int((x - self._badge_left) // (_BADGE_COLUMNS * self.char_width))
        marks = _badges(self._data, position) if kind is RowKind.LINE else []
        return marks[slot].value if 0 <= slot < len(marks) else None

    def is_link(self, row: int, x: float) -> bool:
        return self._value_at(row, x) is not None

    def activate(self, row: int, x: float | None) -> bool:
        assert self._data
        kind, position = self._rows[row]
        if x is None and kind is not RowKind.LINE:
            return False
        model = self.context.workspace.selection
        value = None if x is None else self._value_at(row, x)
        line = self._data.view.lines[position]
        model.select(model.current.at(line, value), remember=x is not None)
        return True

    def tip(self, row: int, x: float) -> str:
        assert self._data
        kind, position = self._rows[row]
        values = self._data.run.values
        if (mention := self._mention(row, x)) and mention.value in values:
            return value_tip(self._data.view, values[mention.value])
        return line_tip(self._data, position) if kind is RowKind.LINE else tip(self.row_text(row))


class CodePane(Pane):
    name, title = "code", "Code"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.listing = CodeListing(context)
        self.caption.setToolTip(
            tip(
                "Columns: position, GRF pressure, badges, code.",
                "F fill, R remat, S spill. A solid badge is the inserted instruction;",
                "a hollow one is where a later pass inserts it.",
                "In oneDNN's IR: L the let of a shared expression, S a skipped one.",
            )
        )
        self.lay_out(self.listing, main=self.listing)

    def show_stage(self, data: StageData) -> None:
        view = data.view
        self.caption.setText(f"{data.provenance} · {view.name} · {count(len(view.lines), 'line')}")
        self.listing.set_stage(data)

    def show_selection(self, data: StageData) -> None:
        position = self.selection.position(data.view)
        self.listing.set_current(None if position is None else self.listing.row_of[position])


def _badges(data: StageData, position: int) -> list[Mark]:
    """Return a line's first mark of each kind, in the order in which they would execute."""
    first = {mark.kind: mark for mark in reversed(data.marks.get(position, ()))}
    return [first[kind] for kind in _BADGE_ORDER if kind in first]


def _block_heading(view: StageView, index: int) -> str:
    block = view.blocks[index]
    parts = [block.name]
    if block.successors:
        parts[0] += " → " + ", ".join(view.blocks[target].name for target in block.successors)
    if block.loop_depth:
        parts.append(f"loop depth {block.loop_depth}")
    if block.divergent:
        parts.append("divergent")
    return "  ·  ".join(parts)
