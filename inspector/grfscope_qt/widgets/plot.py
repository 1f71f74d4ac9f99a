"""Plots against instruction positions. All have the same margins, so their x axes line up."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsItem

from grfscope_qt.state.context import AxisModel
from grfscope_qt.theme import Theme, small_font
from grfscope_qt.widgets.controls import ARROW_STEPS, answer_tooltip
from grfscope_qt.widgets.strokes import Frame

_LEAST_MARGIN, _RIGHT_MARGIN = 76, 14
_WHEEL_ZOOM = 1.3
_KEY_ZOOMS: dict[int, float] = {Qt.Key.Key_Plus: 2, Qt.Key.Key_Equal: 2, Qt.Key.Key_Minus: 0.5}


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
        self.ci.setSpacing(0)
        self.tracks = [pg.ViewBox(enableMouse=False, enableMenu=False) for _ in range(tracks)]
        for index, track in enumerate(self.tracks):
            track.disableAutoRange()
            track.setMinimumHeight(0)
            track.sigResized.connect(self.redraw)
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
        axis.relabelled.connect(self._set_margins)
        self._set_margins()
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
        self._ruler.setRange(self.axis.start - 0.5, self.axis.end - 0.5)
        self.redraw()

    def _set_margins(self) -> None:
        wanted = QFontMetrics(small_font()).horizontalAdvance(self.axis.label) + 12
        left = max(min(wanted, self.width() // 4), _LEAST_MARGIN)
        self.ci.setContentsMargins(left, 3, _RIGHT_MARGIN, 0)

    def resizeEvent(self, event: QEvent | None) -> None:
        super().resizeEvent(event)
        if self._layers:
            self._set_margins()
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
        elif event.key() in ARROW_STEPS:
            self.stepped.emit(ARROW_STEPS[event.key()])
        else:
            event.ignore()
