"""A scrolling list of code rows that paints only what is visible."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QStaticText,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from grfscope.views.runs import Run
from grfscope.views.stage import Fate, Line, Mention, Role
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import Theme, code_font, faded
from grfscope_qt.viewdata.gutter import Figures, Gutter
from grfscope_qt.viewdata.value_table import root_of
from grfscope_qt.widgets.controls import answer_tooltip

_OPCODE = re.compile(r"\s*(?:\([^)]*\)\s*)*([A-Za-z_][\w.]*)")
_TOKEN = re.compile(
    r"(?P<faint>//.*|\(\d+,\d+\)|<[\d;,]+>|:\w+|\{[^}]*\})"
    r"|(?P<number>(?<![\w.(])-?(?:0x[\da-fA-F]+|\d[\d.]*(?:e[-+]?\d+)?))"
    r"|[\w%.]+"
)
_INK_OF = {Fate.SPILLED: "spill", Fate.REMATERIALIZED: "remat", Fate.REGISTER: "text"}
_KEY_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_KEY_PAGES: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}
_KEY_ENDS: dict[int, int] = {Qt.Key.Key_Home: -1, Qt.Key.Key_End: 1}
Piece = tuple[int, str, str]
"""A run of one colour: its column, its text, and the name of the colour in the theme."""


class ListingView(QAbstractScrollArea):
    """Subclasses paint a row, and say what a click, a step and a tooltip on it mean."""

    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self.context = context
        self.gutter = Gutter()
        self.row_count = 0
        self.current_row: int | None = None
        self._columns = 0
        self.code_font = code_font()
        self._measure()
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        context.search.changed.connect(self.viewport().update)
        context.spelling.changed.connect(self.viewport().update)

    def paint_row(self, painter: QPainter, row: int, area: QRectF) -> None:
        raise NotImplementedError

    def activate(self, row: int, x: float | None) -> bool:
        """Select a row, by a click at `x` or by a key. False if a key should pass over it."""
        raise NotImplementedError

    def is_link(self, row: int, x: float) -> bool:
        raise NotImplementedError

    def tip(self, row: int, x: float) -> str:
        raise NotImplementedError

    def row_text(self, row: int) -> str:
        raise NotImplementedError

    def text_width(self) -> float:
        """Return the pixels that a row has for its code."""
        raise NotImplementedError

    @property
    def theme(self) -> Theme:
        return self.context.themes.current

    def set_extent(self, rows: int, columns: int) -> None:
        self.row_count, self._columns = rows, columns
        self._set_ranges()
        self.viewport().update()

    def set_current(self, row: int | None) -> None:
        """Highlight a row, and bring it to the middle if it is out of sight."""
        self.current_row = row
        bar = self.verticalScrollBar()
        if row is not None and not bar.value() <= row < bar.value() + bar.pageStep():
            if row == bar.value() - 1 or row == bar.value() + bar.pageStep():
                bar.setValue(bar.value() + (1 if row > bar.value() else -1))
            else:
                bar.setValue(row - bar.pageStep() // 2)
        self.viewport().update()

    def row_area(self, row: int) -> QRectF:
        top = (row - self.verticalScrollBar().value()) * self.row_height
        return QRectF(0, top, self.viewport().width(), self.row_height)

    def column_x(self, left: float, column: float) -> float:
        """Return where a character lies, in code whose area starts at `left`."""
        return left + (column - self.horizontalScrollBar().value()) * self.char_width

    def mention_at(self, line: Line, left: float, x: float) -> Mention | None:
        column = (x - self.column_x(left, 0)) / self.char_width
        mentions = self.context.spelling.of(line).mentions
        return next((m for m in mentions if x >= left and m.start <= column < m.end), None)

    def draw_text(self, painter: QPainter, x: float, area: QRectF, text: str, ink: QColor) -> None:
        painter.setPen(ink)
        painter.drawText(QPointF(x, area.top() + self._baseline), text)

    def draw_pieces(self, painter: QPainter, area: QRectF, pieces: Iterable[Piece]) -> None:
        left, right, y = self.column_x(area.left(), 0), area.right(), area.top() + self._text_top
        theme, size = self.theme, self.code_font.pointSizeF()
        for start, text, ink in pieces:
            if (x := left + start * self.char_width) > right:
                break
            painter.setPen(getattr(theme, ink))
            painter.drawStaticText(QPointF(x, y), _shaped(text, size))

    def gutter_edges(self, gutter: Gutter) -> list[float]:
        """Return where each column of figures starts, and last where the gutter ends."""
        widths = ((each.digits + 1.5) * self.char_width + 3 for each in gutter.columns)
        first = (len(str(gutter.last_number)) + 1.4) * self.char_width
        return list(accumulate(widths, initial=first))

    def draw_gutter(
        self, painter: QPainter, area: QRectF, gutter: Gutter, number: int, figures: Figures
    ) -> None:
        """Draw a row's number, and each of its figures on a bar."""
        theme, label = self.theme, str(number).rjust(len(str(gutter.last_number)))
        self.draw_text(painter, area.left() + 0.8 * self.char_width, area, label, theme.faint)
        spans = pairwise(area.left() + edge for edge in self.gutter_edges(gutter))
        for column, figure, (left, right) in zip(gutter.columns, figures, spans, strict=True):
            if figure is not None:
                length = (right - left - 3) * figure / column.highest
                ink = (
                    theme.heat(figure / column.budget)
                    if column.budget
                    else faded(theme.accent, 0.3)
                )
                painter.fillRect(QRectF(left, area.top() + 1, length, area.height() - 2), ink)
                self.draw_text(painter, left + 2, area, f"{figure:{column.digits}.0f}", theme.text)

    def shade(self, painter: QPainter, area: QRectF, span: tuple[int, int], colour: QColor) -> None:
        left, right = (self.column_x(area.left(), column) for column in span)
        box = QRectF(left - 1, area.top() + 1, right - left + 2, area.height() - 2)
        painter.fillRect(box.intersected(area), colour)

    def shade_matches(self, painter: QPainter, area: QRectF, text: str) -> None:
        if words := self.context.search.text.split():
            for match in re.finditer(r"\s+".join(map(re.escape, words)), text, re.IGNORECASE):
                self.shade(painter, area, match.span(), self.theme.match)

    def draw_code(
        self,
        painter: QPainter,
        area: QRectF,
        line: Line,
        run: Run,
        value: int | None,
        *,
        fates: bool = True,
    ) -> None:
        """Draw a highlighted line, with the mentions of `value` marked."""
        line = self.context.spelling.of(line)
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        for mention in line.mentions:
            if value is not None and value in (mention.value, root_of(run, mention.value)):
                self._mark(painter, area, mention)
        self.shade_matches(painter, area, line.text)
        self.draw_pieces(painter, area, _pieces(line, run if fates else None))
        painter.restore()

    def _mark(self, painter: QPainter, area: QRectF, mention: Mention) -> None:
        """Frame a name, more strongly where it is written. A deep fill would drown its colour."""
        left, right = (self.column_x(area.left(), edge) for edge in (mention.start, mention.end))
        painter.setPen(faded(self.theme.accent, 1.0 if mention.writes else 0.45))
        painter.setBrush(faded(self.theme.accent, 0.12))
        painter.drawRect(
            QRectF(round(left) - 1, area.top(), round(right - left) + 1, area.height() - 1)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), self.theme.base)
            first = self.verticalScrollBar().value()
            top, bottom = (
                y // self.row_height for y in (event.rect().top(), event.rect().bottom())
            )
            for row in range(first + top, min(first + bottom + 1, self.row_count)):
                painter.setFont(self.code_font)
                self.paint_row(painter, row, self.row_area(row))

    def scrollContentsBy(self, across: int, down: int) -> None:
        """Move what is painted, so that only the new rows are."""
        if across:
            self.viewport().update()
        else:
            self.viewport().scroll(0, down * self.row_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar, row = self.verticalScrollBar(), self.current_row
        in_sight = row is not None and bar.value() <= row < bar.value() + bar.pageStep()
        self._set_ranges()
        if in_sight:
            self.set_current(row)

    def viewportEvent(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self.tip_at) or super().viewportEvent(event)

    def tip_at(self, point: QPointF) -> str:
        row = self._row_at(point)
        return "" if row is None else self.tip(row, point.x())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif row is not None:
            self.activate(row, event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position())
        link = row is not None and self.is_link(row, event.position().x())
        shapes = Qt.CursorShape
        self.viewport().setCursor(shapes.PointingHandCursor if link else shapes.ArrowCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self.current_row or 0
        distance = (
            _KEY_STEPS.get(key, 0)
            + _KEY_PAGES.get(key, 0) * self._page()
            + _KEY_ENDS.get(key, 0) * self.row_count
        )
        if distance and self.row_count:
            target = min(max(row + distance, 0), self.row_count - 1)
            onwards = range(target, self.row_count) if distance > 0 else range(target, -1, -1)
            back = range(target, row, -1 if distance > 0 else 1)
            if not any(self.activate(each, None) for each in onwards):
                any(self.activate(each, None) for each in back)
        elif event.matches(QKeySequence.StandardKey.Copy) and self.current_row is not None:
            QApplication.clipboard().setText(self.row_text(row))
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            size = self.code_font.pointSizeF() + event.angleDelta().y() / 240
            self.code_font.setPointSizeF(min(max(size, 5.0), 24.0))
            self._measure()
            self.set_extent(self.row_count, self._columns)
        else:
            super().wheelEvent(event)

    def _measure(self) -> None:
        metrics = QFontMetricsF(self.code_font)
        self.char_width = metrics.horizontalAdvance("0" * 100) / 100
        self.row_height = round(metrics.height()) + 3
        self._baseline = round(metrics.ascent()) + 1
        self._text_top = self._baseline - metrics.ascent()

    def _page(self) -> int:
        return max(self.viewport().height() // self.row_height, 1)

    def _row_at(self, point: QPointF) -> int | None:
        row = self.verticalScrollBar().value() + int(point.y() // self.row_height)
        return row if 0 <= row < self.row_count else None

    def _set_ranges(self) -> None:
        columns = max(int(self.text_width() / self.char_width), 1)
        for bar, total, page in (
            (self.verticalScrollBar(), self.row_count, self._page()),
            (self.horizontalScrollBar(), self._columns, columns),
        ):
            bar.setRange(0, max(total - page, 0))
            bar.setPageStep(page)


def pieces_of(text: str, inks: Sequence[str]) -> Iterator[Piece]:
    """Split a text into runs, given the colour of each character. Blank runs are left out."""
    start = 0
    for ink, run in groupby(inks):
        end = start + len(list(run))
        if not text[start:end].isspace():
            yield start, text[start:end], ink
        start = end


def _pieces(line: Line, run: Run | None) -> Sequence[Piece]:
    """Given a run, evicted values stand out."""
    values = (run.values.get(root_of(run, each.value)) if run else None for each in line.mentions)
    names = zip(line.mentions, values, strict=True)
    inks = ((m.start, m.end, _INK_OF[value.fate] if value else "text") for m, value in names)
    return _highlighted(line.text, line.role, tuple(inks))


@lru_cache(maxsize=4096)
def _shaped(text: str, _size: float) -> QStaticText:
    """Code repeats its words, and laying one out takes longer than drawing it."""
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped


@lru_cache(maxsize=1024)
def _highlighted(text: str, role: Role, names: Iterable[tuple[int, int, str]]) -> Sequence[Piece]:
    inks = ["faint" if role is Role.MARKER else "muted"] * len(text)
    if role not in (Role.MARKER, Role.LABEL):
        spans = [(*t.span(), t.lastgroup) for t in _TOKEN.finditer(text) if t.lastgroup]
        if opcode := _OPCODE.match(text):
            spans.append((*opcode.span(1), "opcode"))
        for start, end, ink in (*spans, *names):
            inks[start:end] = [ink] * (end - start)
    return list(pieces_of(text, inks))
