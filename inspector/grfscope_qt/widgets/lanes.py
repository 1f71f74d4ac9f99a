"""A region drawn on register rows: each element shows its lanes, in the colour of their piece."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from grfscope.queries.region_split import Part, Query
from grfscope_qt.theme import Theme, small_font
from grfscope_qt.widgets.controls import answer_tooltip
from grfscope_qt.widgets.strokes import RIGHT

_MARGIN = 6
_MOST_ROWS = 256
_WIDEST_CELL = 56


def piece_colour(theme: Theme, piece: int) -> QColor:
    return theme.series[piece % len(theme.series)]


class LaneGrid(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("The region on its registers")
        self.setFont(small_font())
        self.cells: dict[int, list[tuple[int, int]]] = {}
        """The lanes that touch each element, with their pieces, by the element's first byte."""
        self.rows: list[int | None] = []
        """The registers that are drawn. None stands for several that are left out."""
        self._theme, self._size, self._grf_bytes = theme, 4, 32
        self._first_register: int | None = None
        self._parts: Sequence[Part] = ()

    def show_region(
        self,
        query: Query,
        parts: Sequence[Part],
        grf_bytes: int,
        first_register: int | None,
        theme: Theme,
    ) -> None:
        self._theme, self._size, self._grf_bytes = theme, query.element_bytes, grf_bytes
        self._first_register, self._parts = first_register, parts
        self.cells = defaultdict(list)
        pieces = (number for number, part in enumerate(parts) for _ in range(part.lanes))
        for lane, (start, piece) in enumerate(zip(query.starts(), pieces, strict=False)):
            self.cells[start].append((lane, piece))
        touched = sorted({start // grf_bytes for start in self.cells})
        self.rows = []
        for before, register in zip([None, *touched], touched[:_MOST_ROWS], strict=False):
            gap = 0 if before is None else register - before - 1
            self.rows += [*([None] if gap > 1 else [register - 1] * gap), register]
        self.rows += [None] * (len(touched) > _MOST_ROWS)
        self.setMinimumHeight(round(self._cell(len(self.rows), 0).top()) + _MARGIN)
        self.update()

    def _cell(self, row: int, column: int) -> QRectF:
        metrics = self.fontMetrics()
        left, height = metrics.horizontalAdvance("+0000") + _MARGIN, metrics.height() + 7
        width = min((self.width() - left - _MARGIN) * self._size / self._grf_bytes, _WIDEST_CELL)
        return QRectF(left + column * width, metrics.height() + 4 + row * height, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, columns = self._theme, self._grf_bytes // self._size
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.base)
            painter.setPen(theme.muted)
            step = max(columns // 8, 1)
            for column in range(0, columns if self.rows else 0, step):
                place = self._cell(0, column).topLeft() + QPointF(1, -4)
                painter.drawText(place, f"{column * self._size}{' B' * (not column)}")
            cell_font = self.font()
            squeeze = self._cell(0, 0).width() / (self.fontMetrics().horizontalAdvance("00") + 2)
            cell_font.setPointSizeF(cell_font.pointSizeF() * min(max(squeeze, 0.6), 1))
            for row, register in enumerate(self.rows):
                first = self._cell(row, 0)
                if first.bottom() >= event.rect().top() and first.top() <= event.rect().bottom():
                    painter.setPen(theme.muted)
                    painter.setFont(self.font())
                    label = QRectF(0, first.top(), first.left() - _MARGIN, first.height())
                    painter.drawText(label, RIGHT, self._name(register))
                    painter.setFont(cell_font)
                    for column in range(0 if register is None else columns):
                        self._draw_cell(painter, row, column)

    def _name(self, register: int | None) -> str:
        if register is None:
            return "⋮"
        first = self._first_register
        return f"+{register}" if first is None else f"r{first + register}"

    def _byte(self, row: int, column: int) -> int:
        return (self.rows[row] or 0) * self._grf_bytes + column * self._size

    def _draw_cell(self, painter: QPainter, row: int, column: int) -> None:
        theme, box = self._theme, self._cell(row, column).adjusted(0, 0, -1, -2)
        lanes = self.cells.get(self._byte(row, column), [])
        pieces = list(dict.fromkeys(piece for _, piece in lanes))[:4]
        painter.fillRect(box, theme.window)
        for at, piece in enumerate(pieces):
            share = box.width() / len(pieces)
            stripe = QRectF(box.left() + at * share, box.top(), share, box.height())
            painter.fillRect(stripe, piece_colour(theme, piece))
        if lanes:
            first = str(lanes[0][0])
            texts = [",".join(str(lane) for lane, _ in lanes)] if len(lanes) <= 8 else []
            texts += [f"{first}…", first] if len(lanes) > 1 else []
            width = painter.fontMetrics().horizontalAdvance
            fitting = (each for each in texts if width(each) <= box.width() + 1)
            painter.setPen(QColor(Qt.GlobalColor.black))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, next(fitting, ""))

    def tip_at(self, point: QPointF) -> str:
        first = self._cell(0, 0)
        row = int((point.y() - first.top()) // first.height())
        column = int((point.x() - first.left()) // first.width())
        is_inside = 0 <= row < len(self.rows) and 0 <= column < self._grf_bytes // self._size
        if not is_inside or self.rows[row] is None:
            return ""
        byte = self._byte(row, column)
        lanes = ", ".join(
            f"lane {lane} (piece {piece + 1})" for lane, piece in self.cells.get(byte, [])[:8]
        )
        return f"Element {byte // self._size}, byte {byte}: {lanes or 'not touched'}"

    def event(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self.tip_at) or super().event(event)
