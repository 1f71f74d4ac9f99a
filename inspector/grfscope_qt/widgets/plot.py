"""Plots against instruction positions. All have the same margins, so their x axes line up."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem

from grfscope_qt.context import AxisModel
from grfscope_qt.segments import Floats, Ints
from grfscope_qt.theme import Theme, faded, small_font
from grfscope_qt.widgets.controls import answer_tooltip

LEFT_MARGIN, RIGHT_MARGIN = 76, 14
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MOST_STEPS = 700
_STRETCH = 65536.0  # more pixels than any plot has
_WHEEL_ZOOM = 1.3
_KEY_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 2, Qt.Key.Key_Equal: 2, Qt.Key.Key_Minus: 0.5}
_KEY_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


@dataclass(frozen=True)
class Frame:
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


def draw_bars(
    painter: QPainter, colour: QColor, left: Floats, right: Floats, top: Floats, bottom: Floats
) -> None:
    """Draw bars on whole pixels, each at least one pixel in size, and touching ones as one."""
    if not len(left):
        return
    x, y = np.floor(left), np.floor(top)
    end, height = np.maximum(np.floor(right), x + 1), np.maximum(np.floor(bottom) - y, 1)
    # Bars of one y and height share a stretch of a number line, on which they are merged.
    stretch = (y * _STRETCH + height) * _STRETCH
    order = np.argsort(stretch + x)
    starts, reach = (stretch + x)[order], np.maximum.accumulate((stretch + end)[order])
    firsts = np.flatnonzero(np.append(True, starts[1:] > reach[:-1]))
    widths = reach[np.append(firsts[1:], len(order)) - 1] - starts[firsts]
    kept = order[firsts]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    columns = (each.tolist() for each in (x[kept], y[kept], widths, height[kept]))
    painter.drawRects(list(map(QRectF, *columns)))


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


def peak_steps(figures: Floats, start: int, end: int) -> tuple[Floats, Floats]:
    """Return the edges and heights of a bounded number of steps that lose no peak."""
    part = figures[start:end]
    firsts = np.arange(0, len(part), max(math.ceil(len(part) / _MOST_STEPS), 1))
    heights = np.maximum.reduceat(part, firsts) if len(part) else part
    changes = np.diff(heights, prepend=-1) != 0
    return np.append(firsts[changes], len(part)) + float(start), heights[changes]


class _Layer(pg.GraphicsWidget):  # type: ignore[misc]
    """Paints over the whole plot in pixels, so one item draws any number of bars."""

    def __init__(self, draw: Callable[[QPainter], None], depth: int) -> None:
        super().__init__()
        self._draw = draw
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIsFocusable, False)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setFont(small_font())
        self._draw(painter)


class Plot(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """Tracks above one position axis. Drag pans, the wheel zooms, a double click shows all."""

    clicked = Signal(QPointF)
    stepped = Signal(int)
    dragged_vertically = Signal(float)
    wheeled = Signal(float, bool)
    """Notches, and whether Shift is held; only for a wheel turn that does not zoom."""

    def __init__(
        self,
        axis: AxisModel,
        *,
        under: Callable[[QPainter], None],
        over: Callable[[QPainter], None],
        tip_at: Callable[[QPointF], str],
        tracks: int = 1,
        wheel_zooms: bool = True,
    ) -> None:
        self.tip_at = tip_at
        self._layers: Iterable[_Layer] = ()
        super().__init__()
        self.axis = axis
        self._wheel_zooms = wheel_zooms
        self._press: QPointF | None = None
        self._dragging = False
        self.setMinimumSize(200, 60)
        self.ci.setContentsMargins(LEFT_MARGIN, 3, RIGHT_MARGIN, 0)
        self.ci.setSpacing(0)
        self.tracks = [pg.ViewBox(enableMouse=False, enableMenu=False) for _ in range(tracks)]
        for index, track in enumerate(self.tracks):
            track.disableAutoRange()
            track.setMinimumHeight(0)
            self.ci.addItem(track, index, 0)
        self._ruler = pg.AxisItem("bottom", maxTickLength=3)
        self._ruler.setStyle(tickFont=small_font(), tickTextOffset=1, maxTickLevel=0)
        self._ruler.setHeight(self.fontMetrics().height() + 4)
        self._ruler.setTickDensity(1.6)
        self._ruler.tickStrings = lambda ticks, *_: [
            f"{tick:.0f}" if tick == int(tick) else "" for tick in ticks
        ]
        self.ci.addItem(self._ruler, tracks, 0)
        self._layers = (_Layer(under, -1000), _Layer(over, 1000))
        for layer in self._layers:
            self.scene().addItem(layer)
        axis.changed.connect(self._follow_axis)
        self._follow_axis()

    def set_theme(self, theme: Theme) -> None:
        self.setBackground(theme.base)
        self._ruler.setPen(theme.faint)
        self._ruler.setTextPen(theme.muted)

    def frame(self, top: float, bottom: float, track: int = 0) -> Frame:
        return Frame(self.tracks[track].geometry(), self.axis.start, self.axis.end, top, bottom)

    def position_at(self, point: QPointF) -> int:
        return min(max(int(self.frame(0, 1).position(point.x())), 0), self.axis.length - 1)

    def redraw(self) -> None:
        self.viewport().update()

    def _follow_axis(self) -> None:
        for track in self.tracks:
            track.setXRange(self.axis.start, self.axis.end, padding=0)
        self._ruler.setRange(self.axis.start - 0.5, self.axis.end - 0.5)
        self.redraw()

    def resizeEvent(self, event: QEvent | None) -> None:
        super().resizeEvent(event)
        for layer in self._layers:
            layer.setGeometry(QRectF(self.rect()))

    def viewportEvent(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self.tip_at) or super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._dragging = event.position(), False
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        moved = event.position() - self._press
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._press, self._dragging = event.position(), True
            shift = moved.x() / self.frame(0, 1).step
            self.axis.show(self.axis.start - shift, self.axis.end - shift)
            self.dragged_vertically.emit(moved.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and not self._dragging:
            self.clicked.emit(event.position())
        self._press = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.axis.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, keys = event.angleDelta(), Qt.KeyboardModifier
        shift = bool(event.modifiers() & keys.ShiftModifier)
        if abs(turn.x()) > abs(turn.y()) and not shift:
            move = turn.x() / 1200 * (self.axis.end - self.axis.start)
            self.axis.show(self.axis.start - move, self.axis.end - move)
        elif event.modifiers() & keys.ControlModifier or (self._wheel_zooms and not shift):
            around = self.frame(0, 1).position(event.position().x())
            self.axis.zoom(_WHEEL_ZOOM ** (turn.y() / 120), around)
        else:
            self.wheeled.emit((turn.y() or turn.x()) / 120, shift)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_ZOOMS:
            self.axis.zoom(_KEY_ZOOMS[event.key()], (self.axis.start + self.axis.end) / 2)
        elif event.key() in _KEY_STEPS:
            self.stepped.emit(_KEY_STEPS[event.key()])
        else:
            event.ignore()
