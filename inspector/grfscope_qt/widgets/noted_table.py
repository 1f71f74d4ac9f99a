"""A table whose last column is a sentence, which goes below its row where there is no room."""

from __future__ import annotations

from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView

from grfscope_qt.theme import faded
from grfscope_qt.widgets.table import Rows, Table

_ROOMY_CHARACTERS = 150
_INDENT, _MARGIN = 10, 3
_WRAPPED = int(Qt.TextFlag.TextWordWrap)


class NotedTable(Table):
    """Only the rows in sight are measured, so that a long list opens and scrolls at once."""

    narrowed = Signal()
    """`is_narrow` has changed."""

    def __init__(self, rows: Rows[Any], *, name_column: int) -> None:
        super().__init__(rows)
        self.is_narrow = False
        self._name_column, self._name_width = name_column, 0
        self._line_height = self.verticalHeader().defaultSectionSize()
        rows.modelReset.connect(self._fit_rows)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)

    def fit_column(self, index: int, title: str, sample: str) -> int:
        width = super().fit_column(index, title, sample)
        if index == getattr(self, "_name_column", None):
            self._name_width = width
        return width

    def note_of(self, row: int) -> str:
        return self._rows.columns[-1].text(self._rows.rows[row])

    def mark(self, row: int | None) -> None:
        if row is not None and self.is_narrow:
            lowest = self.viewport().height() - self.rowHeight(row)
            if not 0 <= self.rowViewportPosition(row) <= lowest:
                self._fit_row(row)
                self.scrollTo(self.model().index(row, 0), self.ScrollHint.PositionAtTop)
        super().mark(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        is_narrow = self.width() < _ROOMY_CHARACTERS * self.fontMetrics().averageCharWidth()
        if is_narrow != self.is_narrow:
            self.is_narrow, header, modes = (
                is_narrow,
                self.horizontalHeader(),
                QHeaderView.ResizeMode,
            )
            self.setColumnHidden(len(self._rows.columns) - 1, is_narrow)
            header.setStretchLastSection(not is_narrow)
            header.setSectionResizeMode(
                self._name_column, modes.Stretch if is_narrow else modes.Interactive
            )
            self.setColumnWidth(self._name_column, self._name_width)
            self.verticalHeader().setDefaultSectionSize(self._line_height)
            self.narrowed.emit()
        self._fit_rows()

    def _fit_rows(self) -> None:
        row = self.rowAt(0) if self.is_narrow else -1
        while 0 <= row < len(self._rows.rows) and self.rowViewportPosition(row) < self.height():
            self._fit_row(row)
            row += 1

    def _fit_row(self, row: int) -> None:
        needed = self.fontMetrics().boundingRect(self._note_area(0), _WRAPPED, self.note_of(row))
        self.setRowHeight(row, self._line_height + needed.height() + _MARGIN)

    def _note_area(self, top: int) -> QRect:
        width = self.viewport().width() - _INDENT - _MARGIN
        return QRect(_INDENT, top + self._line_height - 2, width, self.viewport().height())

    def paint_below(self, painter: QPainter, row: int, top: int) -> None:
        if self.is_narrow:
            painter.setPen(faded(self.palette().text().color(), 0.8))
            painter.drawText(self._note_area(top), _WRAPPED, self.note_of(row))
