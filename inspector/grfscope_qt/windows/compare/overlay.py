"""Both sides' pressure along their aligned lines."""

from __future__ import annotations

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from grfscope.compare.align import ListingAlignment
from grfscope.queries.diff import Change
from grfscope.report.plots import highest
from grfscope.report.wording import curve_name
from grfscope.support.numbers import figure
from grfscope.target.types import File
from grfscope_qt.state.context import AxisModel
from grfscope_qt.theme import Themes, faded
from grfscope_qt.viewdata.segments import Floats, Ints
from grfscope_qt.viewdata.wording import source_line, tip
from grfscope_qt.widgets.bars import draw_bars
from grfscope_qt.widgets.controls import column
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape
from grfscope_qt.widgets.plot import Plot
from grfscope_qt.widgets.strokes import RIGHT, draw_cursor, draw_levels, draw_steps

_STRIP = 18


class Overlay(QWidget):
    picked = Signal(int)
    """A row of the alignment."""

    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self.alignment: ListingAlignment | None = None
        self.row: int | None = None
        self.figures: list[Floats] = []
        self._unequal: Ints = np.zeros(0, np.intp)
        self._ceiling = 1.0
        self.axis = AxisModel()
        self.plot = Plot(self.axis, under=self._under, over=self._over, tip_at=self._tip, tracks=2)
        self.plot.tracks[1].setFixedHeight(_STRIP)
        self.legend = Legend()
        self.plot.clicked.connect(lambda point: self._pick(self.plot.position_at(point)))
        self.plot.stepped.connect(lambda step: self._pick((self.row or 0) + step))
        themes.changed.connect(self._restyle)
        column(self, self.plot, stretch=self.plot)

    def set_alignment(self, alignment: ListingAlignment) -> None:
        self.alignment, self.row = alignment, None
        self.figures = [alignment.pressure(side) for side in (0, 1)]
        self._unequal = np.flatnonzero([row.change is not Change.SAME for row in alignment.rows])
        self._ceiling = 1.08 * highest(*alignment.views)
        self.axis.set_length(len(alignment.rows))
        self.axis.fit()
        self.plot.redraw()
        self._restyle()

    def mark(self, row: int) -> None:
        self.row = row
        self.axis.reveal(row)
        self.plot.redraw()

    def _pick(self, row: int) -> None:
        if self.alignment and 0 <= row < len(self.alignment.rows):
            self.picked.emit(row)

    def _restyle(self) -> None:
        theme = self._themes.current
        self.plot.set_theme(theme)
        if self.alignment:
            a = LegendKey(Shape.BOX, faded(theme.pressure, 0.6), curve_name(self.alignment, 0))
            b = LegendKey(Shape.LINE, theme.spill, curve_name(self.alignment, 1))
            self.legend.set_entries([a, b])

    def _budgets(self) -> list[int]:
        return [view.budget[File.GRF] for view in self.alignment.views] if self.alignment else []

    def _under(self, painter: QPainter) -> None:
        if budgets := self._budgets():
            frame, theme = self.plot.frame(self._ceiling, 0), self._themes.current
            draw_levels(painter, frame, theme, budgets)
            first, second = self.figures
            draw_steps(painter, frame, first, line=theme.pressure, fill=faded(theme.pressure, 0.25))
            draw_steps(painter, frame, second, line=theme.spill)

    def _over(self, painter: QPainter) -> None:
        frame, theme = self.plot.frame(self._ceiling, 0), self._themes.current
        budgets = self._budgets()
        area, strip = frame.area, self.plot.frame(0, 1, 1).area
        for side, budget in zip("AB", budgets, strict=False):
            if budget > self._ceiling:
                continue
            y, name = int(frame.y(budget)), f"{side} " * (budgets[0] != budgets[1])
            painter.setPen(QPen(theme.text, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
            painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), RIGHT, f"{name}GRF {budget}")
        draw_cursor(painter, frame, self.row, theme.accent)
        if len(rows := self._unequal):
            painter.setPen(theme.muted)
            painter.drawText(QRectF(0, strip.top() + 4, strip.left() - 6, 16), RIGHT, "differs")
            painter.setClipRect(strip)
            top, bottom = np.full(len(rows), strip.top() + 7), np.full(len(rows), strip.bottom())
            draw_bars(painter, theme.muted, frame.xs(rows), frame.xs(rows + 1), top, bottom)

    def _tip(self, point: QPointF) -> str:
        if self.alignment is None:
            return ""
        row, lines = self.alignment.rows[self.plot.position_at(point)], []
        for side, view, at in zip("AB", self.alignment.views, (row.before, row.after), strict=True):
            if at is not None:
                line, held = view.lines[at], figure(view.pressure[File.GRF][at])
                lines.append(f"{side} #{at}, {held} registers: {' '.join(line.text.split())}")
                lines.append(source_line(view, line.location))
        return tip(*lines, title=row.change.title())
