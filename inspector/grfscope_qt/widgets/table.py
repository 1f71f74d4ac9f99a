"""A sortable table over a plain list. Cells are worked out only when they are drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QFontMetricsF,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QStaticText,
)
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

from grfscope_qt.theme import small_font
from grfscope_qt.widgets.strokes import LEFT, RIGHT

_Row = TypeVar("_Row")
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY = int(Qt.ItemDataRole.DisplayRole)
_ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_TIP = int(Qt.ItemDataRole.ToolTipRole)
_MARGIN = 4


class Column(Struct, Generic[_Row], frozen=True):
    title: str
    sample: str
    """A text as wide as the column should be."""
    text: Callable[[_Row], str]
    number: Callable[[_Row], float] | None = None
    """Given for figures: they sort by it, and align right."""
    ink: Callable[[_Row], QColor | None] | None = None
    bar: Callable[[_Row], tuple[float, QColor]] | None = None
    """Given for a column of bars: the share of the cell to fill, and the colour."""


class Rows(QAbstractTableModel, Generic[_Row]):
    def __init__(self, columns: Sequence[Column[_Row]], tip: Callable[[_Row], str]) -> None:
        super().__init__()
        self.columns, self._tip = columns, tip
        self.rows: list[_Row] = []
        self._given: Sequence[_Row] = ()
        self._sorting = (-1, Qt.SortOrder.AscendingOrder)

    def set_rows(self, rows: Sequence[_Row]) -> None:
        self._given = rows
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order)
        self.beginResetModel()
        self.rows = list(self._given)
        if column >= 0:
            key: Callable[[_Row], Any] = self.columns[column].number or self.columns[column].text
            self.rows.sort(key=key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == Qt.ItemDataRole.InitialSortOrderRole and column.number:
            return Qt.SortOrder.DescendingOrder.value
        return {_DISPLAY: column.title, _ALIGNMENT: RIGHT if column.number else LEFT}.get(role)

    def data(self, index: _Index, role: int = _DISPLAY) -> object:
        if role == _DISPLAY:
            return self.columns[index.column()].text(self.rows[index.row()])
        return self._tip(self.rows[index.row()]) if role == _TIP else None


class Table(QTableView):
    picked = Signal(int)
    """The user went to this row, by mouse or key."""
    entered_row = Signal()
    """A double click, or Enter."""

    def __init__(self, rows: Rows[Any], *, roomy: bool = False) -> None:
        super().__init__()
        rows.setParent(self)
        self.setModel(rows)
        self._rows, self._padding = rows, 20 if roomy else 12
        self.setFont(QApplication.font() if roomy else small_font())
        self._fitted = lru_cache(maxsize=1024)(partial(_fitted, self.font()))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMinimumSize(100, 50)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        metrics, side, header = self.fontMetrics(), self.verticalHeader(), self.horizontalHeader()
        side.hide()
        side.setMinimumSectionSize(1)
        side.setDefaultSectionSize(metrics.height() + (9 if roomy else 5))
        side.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setFont(self.font())
        header.setHighlightSections(False)
        header.setStretchLastSection(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        for index, column in enumerate(rows.columns):
            self.fit_column(index, column.title, column.sample)
        # Being opaque lets a scroll move what is painted, so that only the new rows are.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.pressed.connect(self._pick)
        self.doubleClicked.connect(self.entered_row)

    def fit_column(self, index: int, title: str, sample: str) -> int:
        # Under a style sheet, the titles are drawn in the application's font.
        titles = map(QFontMetrics(QApplication.font()).horizontalAdvance, title.split("\n"))
        widest = max(*titles, self.fontMetrics().horizontalAdvance(sample))
        self.setColumnWidth(index, widest + self._padding)
        return widest + self._padding

    def mark(self, row: int | None) -> None:
        """Show a row as selected without reporting it as picked."""
        if row is None:
            self.clearSelection()
        else:
            across = self.horizontalScrollBar().value()
            lowest = self.viewport().height() - self.rowHeight(row)
            if not 0 <= self.rowViewportPosition(row) <= lowest:
                self.scrollTo(self.model().index(row, 0), self.ScrollHint.PositionAtCenter)
            self.setCurrentIndex(self.model().index(row, 0))
            self.horizontalScrollBar().setValue(across)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model and the style sheet many times for each cell."""
        area, palette, height = (
            event.rect(),
            self.palette(),
            self.verticalHeader().defaultSectionSize(),
        )
        selected = {index.row() for index in self.selectionModel().selectedRows()}
        spans = [
            (column, self.columnViewportPosition(index), self.columnWidth(index))
            for index, column in enumerate(self._rows.columns)
        ]
        spans = [(c, x, width) for c, x, width in spans if width and -width < x <= area.right()]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, palette.base())
            painter.setFont(self.font())
            first = self.rowAt(area.top())
            for index in range(first, len(self._rows.rows)) if first >= 0 else ():
                if (top := self.rowViewportPosition(index)) > area.bottom():
                    break
                if index in selected or index % 2:
                    ground = palette.highlight() if index in selected else palette.alternateBase()
                    painter.fillRect(area.left(), top, area.width(), self.rowHeight(index), ground)
                for column, left, width in spans:
                    cell = QRectF(left + _MARGIN, top, width - 2 * _MARGIN, height)
                    self._paint_cell(painter, cell, column, self._rows.rows[index])
                self.paint_below(painter, index, top)

    def paint_below(self, painter: QPainter, row: int, top: int) -> None:
        """Paint what a row has below its cells, if it is taller than they are."""

    def _paint_cell(self, painter: QPainter, cell: QRectF, column: Column[_Row], row: _Row) -> None:
        if text := column.text(row):
            fitted, width, height = self._fitted(text, cell.width())
            painter.setPen((column.ink and column.ink(row)) or self.palette().text().color())
            left = cell.right() - width if column.number else cell.left()
            painter.drawStaticText(round(left), math.ceil(cell.center().y() - height / 2), fitted)
        if column.bar:
            share, colour = column.bar(row)
            bar = cell.adjusted(0, 7, 0, -7)
            bar.setWidth(math.ceil(bar.width() * share))
            painter.fillRect(bar, colour)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered_row.emit()
        row = self.currentIndex().row()
        super().keyPressEvent(event)
        if self.currentIndex().row() != row:
            self._pick(self.currentIndex())

    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(index.row())


def _fitted(font: QFont, text: str, width: float) -> tuple[QStaticText, float, float]:
    """Return a text that is cut to fit and laid out, with its width and height."""
    line = text.replace("\n", " ")
    fitted = QStaticText(QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, width))
    fitted.setTextFormat(Qt.TextFormat.PlainText)
    fitted.prepare(font=font)
    return fitted, fitted.size().width(), fitted.size().height()
