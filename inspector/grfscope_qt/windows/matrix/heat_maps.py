"""A kernel's spills beside its occupancy, with a cell for each variant."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from grfscope.matrix.compiling import Result
from grfscope.matrix.grid import Grid
from grfscope.report.matrix.wording import HEAT_MAPS, HeatMap, describe
from grfscope_qt.theme import Themes, blended, small_font
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import answer_tooltip
from grfscope_qt.widgets.strokes import LEFT, RIGHT

_CENTRE = Qt.AlignmentFlag.AlignCenter
_MARGIN, _GAP, _PADDING = 10, 28, 14
_WIDEST_TITLE, _WIDEST_CELL = 320, 130
_DARKEST = 0.62  # Text must stay readable on it.


class HeatMaps(QWidget):
    clicked = Signal(object)
    """A plain click, on this result."""
    toggled = Signal(object)
    """A click with Ctrl or Shift."""

    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes, self._grid = themes, Grid((), (), (), 0)
        self._chosen: Collection[Result] = ()
        self._left = self._top = self._width = self._height = 1
        self.setFont(small_font())
        self.setAccessibleName("Heat maps of spills and threads per EU")
        self.setMouseTracking(True)
        themes.changed.connect(self.update)

    def show_grid(self, grid: Grid) -> None:
        self._grid, metrics = grid, self.fontMetrics()
        advance, line = metrics.horizontalAdvance, metrics.height()
        words = ["888,888", *(word for title in grid.columns for word in title)]
        titles = max(advance(each.title) for each in HEAT_MAPS) // max(len(grid.columns), 1)
        self._left = _MARGIN + min(max(map(advance, grid.rows), default=0), _WIDEST_TITLE) + 8
        self._top = _MARGIN + line * (max(map(len, grid.columns), default=0) + 1) + 8
        self._width = min(max(*map(advance, words), titles) + _PADDING, _WIDEST_CELL)
        self._height = line + 12
        corner = self.cell_area(len(HEAT_MAPS) - 1, len(grid.rows), len(grid.columns))
        self.setMinimumSize(int(corner.left()) + _MARGIN, int(corner.top()) + _MARGIN)
        self.update()

    def mark(self, chosen: Collection[Result]) -> None:
        self._chosen = chosen
        self.update()

    def cell_area(self, side: int, row: int, column: int) -> QRectF:
        start = self._left + side * (len(self._grid.columns) * self._width + _GAP)
        left, top = start + column * self._width, self._top + row * self._height
        return QRectF(left, top, self._width - 2, self._height - 2)

    def _cells(self, within: QRectF) -> Iterator[tuple[HeatMap, QRectF, Result | None]]:
        for row in self._rows(within):
            for side, heat_map in enumerate(HEAT_MAPS):
                for column, result in enumerate(self._grid.cells[row]):
                    if (area := self.cell_area(side, row, column)).intersects(within):
                        yield heat_map, area, result

    def _rows(self, within: QRectF) -> range:
        first, last = (int(y - self._top) // self._height for y in (within.top(), within.bottom()))
        return range(max(first, 0), min(last + 1, len(self._grid.rows)))

    def _result_at(self, point: QPointF) -> Result | None:
        return next((each for _, _, each in self._cells(QRectF(point.x(), point.y(), 1, 1))), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, seen = self._themes.current, QRectF(event.rect())
        with QPainter(self) as painter:
            painter.fillRect(seen, theme.base)
            self._paint_titles(painter, seen)
            for heat_map, area, result in self._cells(seen):
                heat = heat_map.heat(self._grid, result) if result else 0
                colour = blended(getattr(theme, heat_map.colour), theme.raised, heat * _DARKEST)
                painter.fillRect(area, colour)
                ink = theme.faint if result is None else theme.bad if result.error else theme.text
                painter.setPen(ink)
                painter.drawText(area, _CENTRE, heat_map.text(result) if result else "·")
                if any(result is each for each in self._chosen):
                    painter.setPen(QPen(theme.text, 2))
                    painter.drawRect(area.adjusted(1, 1, -1, -1))

    def _paint_titles(self, painter: QPainter, seen: QRectF) -> None:
        theme, grid, line = self._themes.current, self._grid, self.fontMetrics().height()

        def write(area: QRectF, side: Qt.AlignmentFlag, text: str) -> None:
            room = int(area.width()) + 1
            cut = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room)
            painter.drawText(area, side, cut)

        painter.setPen(theme.muted)
        for row in self._rows(seen):
            top = self.cell_area(0, row, 0).top()
            write(QRectF(2, top, self._left - 10, self._height - 2), RIGHT, grid.rows[row])
        for side in range(len(HEAT_MAPS)):
            for column, words in enumerate(grid.columns):
                left = self.cell_area(side, 0, column).left()
                for at, word in enumerate(words, 1):
                    top = _MARGIN + 4 + at * line
                    write(QRectF(left, top, self._width - 2, line), _CENTRE, word)
        painter.setPen(theme.text)
        painter.setFont(small_font(bold=True))
        for side, heat_map in enumerate(HEAT_MAPS) if grid.rows else ():
            left = self.cell_area(side, 0, 0).left()
            width = len(grid.columns) * self._width + _GAP
            write(QRectF(left, _MARGIN, width, line), LEFT, heat_map.title)
        painter.setFont(self.font())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shapes = Qt.CursorShape
        is_cell = self._result_at(event.position()) is not None
        self.setCursor(shapes.PointingHandCursor if is_cell else shapes.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        result = self._result_at(event.position())
        if result and event.button() == Qt.MouseButton.LeftButton:
            (self.toggled if event.modifiers() else self.clicked).emit(result)

    def event(self, event: QEvent) -> bool:
        def tip_at(point: QPointF) -> str:
            result = self._result_at(point)
            return tip(describe(result), title=str(result.variant)) if result else ""

        return answer_tooltip(self, event, tip_at) or super().event(event)
