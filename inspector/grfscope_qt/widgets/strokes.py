"""Drawing helpers for plots. Their cost depends on the pixels, not on the kernel's length."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from grfscope_qt.theme import Theme, faded
from grfscope_qt.viewdata.segments import Floats, Ints

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_STEPS = 700


class Frame(Struct, frozen=True):
    """A track's place in its plot, in pixels, and the data that it shows."""

    area: QRectF
    start: float
    end: float
    top: float
    bottom: float

    def x(self, position: float) -> float:
        return self.area.left() + (position - self.start) * self.step

    def xs(self, positions: Ints | Floats) -> Floats:
        xs = self.area.left() + (positions - self.start) * self.step
        return np.clip(xs, self.area.left() - 8, self.area.right() + 8)

    def y(self, level: float) -> float:
        return self.area.top() + (level - self.top) * self.rise

    def ys(self, levels: Ints | Floats) -> Floats:
        return np.asarray(self.area.top() + (levels - self.top) * self.rise, np.float64)

    def position(self, x: float) -> float:
        return self.start + (x - self.area.left()) / self.step

    def level(self, y: float) -> float:
        return self.top + (y - self.area.top()) / self.rise

    @property
    def step(self) -> float:
        """Pixels per position."""
        return max(self.area.width(), 1.0) / (self.end - self.start)

    @property
    def rise(self) -> float:
        """Pixels per unit of y; negative where y grows upwards."""
        return max(self.area.height(), 1.0) / (self.bottom - self.top)


def draw_cursor(painter: QPainter, frame: Frame, position: float | None, colour: QColor) -> None:
    if position is not None:
        x = int(frame.x(position + 0.5))
        if frame.area.left() <= x <= frame.area.right():
            painter.fillRect(QRectF(x, frame.area.top(), 1, frame.area.height()), colour)


def draw_levels(painter: QPainter, frame: Frame, theme: Theme, budgets: Sequence[int]) -> None:
    """Draw a grid of register counts. The budgets are left for the caller to label."""
    area = frame.area
    spacing = max(budgets[0] // 4, 1) if budgets[0] <= frame.top else 1
    while abs(spacing * frame.rise) < 18:
        spacing *= 2
    for level in range(0, int(frame.top) + 1, spacing):
        y = int(frame.y(level))
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), faded(theme.border, 0.5))
        if y > 5 and all(abs(y - frame.y(budget)) > 11 for budget in budgets):
            painter.setPen(theme.muted)
            painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), RIGHT, str(level))


def draw_steps(
    painter: QPainter,
    frame: Frame,
    figures: Floats,
    *,
    line: QColor | None = None,
    fill: QColor | None = None,
    floor: float = 0,
) -> None:
    """Draw a figure per position as steps that lose no peak, and fill them down to `floor`."""
    start, end = int(frame.start), math.ceil(frame.end)
    stride = max(math.ceil((frame.end - frame.start) / _MOST_STEPS), 1)
    start -= start % stride  # So that the steps keep their shape in a pan.
    part = figures[start:end]
    if not len(part):
        return
    firsts = np.arange(0, len(part), stride)
    ys = np.floor(frame.ys(np.maximum(np.maximum.reduceat(part, firsts), floor)))
    changes = np.diff(ys, prepend=np.inf) != 0
    xs = np.floor(frame.xs(np.append(firsts[changes], len(part)) + start)).repeat(2)
    base = math.floor(frame.y(floor))
    ys = np.concatenate(([base], ys[changes].repeat(2), [base]))
    painter.save()
    painter.setClipRect(frame.area.adjusted(0, 0, 0, 1))
    if fill:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawPolygon(_polygon(xs, ys))
    if line:
        pen = QPen(line, 1)
        pen.setCosmetic(True)
        painter.setPen(pen)
        painter.drawPolyline(_polygon(xs[1:-1], ys[1:-1]))
    painter.restore()


def _polygon(xs: Floats, ys: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(xs))
    pg.functions.ndarray_from_qpolygonf(polygon)[:] = np.column_stack((xs, ys))
    return polygon
