"""Paints a control-flow graph, and lets the user move about in it."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from grfscope.queries.layout import Box, Edge
from grfscope.support.numbers import count, percent
from grfscope.target.types import File
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded, small_font
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import answer_tooltip
from grfscope_qt.widgets.graph_scene import GraphScene, touching
from grfscope_qt.widgets.legend import draw_tallies
from grfscope_qt.widgets.overview import Overview

MARGIN = 8
_READABLE_SCALE, _TEXT_SCALE, _BLOCK_SCALE = 0.8, 0.45, 0.15


def _rect(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.right - box.left, box.bottom - box.top)


class GraphView(QWidget):
    """Drag or the wheel pans, Ctrl+wheel zooms. Detail drops as the scale does."""

    picked = Signal(int)
    toggled = Signal(int)
    """A double click on a box."""

    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self._context = context
        self.graph: GraphScene | None = None
        self._overview: Overview | None = None
        self.current: int | None = None
        self._live: set[int] = set()
        self.scale, self._offset = 1.0, QPointF()
        self._zoomed_by_user = False
        self._press: QPointF | None = None
        self._dragging = False
        self.em = QFontMetricsF(small_font()).height()
        self.setMinimumSize(120, 60)

    def set_graph(self, graph: GraphScene) -> None:
        fresh = self.graph is None or self.graph.stage_data.kernel is not graph.stage_data.kernel
        self.graph, self.current, self._overview = graph, None, Overview(graph, self.em)
        if fresh:
            self._zoomed_by_user = False
        self._settle()

    def set_current(self, block: int | None, live: set[int]) -> None:
        moved, self.current, self._live = block != self.current, block, live
        if moved:
            self._reveal()
        self.update()

    def block_area(self, block: int) -> QRectF:
        assert self.graph
        box = _rect(self.graph.layout.blocks[block])
        return QRectF(box.topLeft() * self.scale + self._offset, box.size() * self.scale)

    def toggle_fit(self) -> None:
        """Show the whole graph, or go back to a readable size."""
        whole = self._whole_scale()
        self._zoomed_by_user = abs(self.scale - whole) > 1e-6
        self.scale = whole
        self._settle()

    def zoom_to_read(self) -> None:
        self._zoomed_by_user = False
        self._settle()

    def _whole_scale(self) -> float:
        if self.graph is None:
            return 1.0
        bounds = _rect(self.graph.layout.bounds)
        across = max(self.width() - 2 * MARGIN, 1) / bounds.width()
        return min(across, max(self.height() - 2 * MARGIN, 1) / bounds.height(), 1.0)

    def _settle(self) -> None:
        if self.graph is None:
            return
        if not self._zoomed_by_user:
            across = (self.width() - 2 * MARGIN) / _rect(self.graph.layout.bounds).width()
            whole = self._whole_scale()
            readable = whole >= _READABLE_SCALE
            self.scale = whole if readable else min(max(across, _READABLE_SCALE), 1.0)
        self._move_to(self._offset)
        self._reveal()

    def _reveal(self) -> None:
        if self.graph and self.current is not None:
            area = self.block_area(self.current)
            if not QRectF(self.rect()).contains(area):
                self._move_to(self._offset + QRectF(self.rect()).center() - area.center())

    def _move_to(self, offset: QPointF) -> None:
        """Keep the graph in view, and centred along an axis on which it fits."""
        assert self.graph
        box = self.graph.layout.bounds

        def held(wanted: float, low: float, high: float, room: float) -> float:
            least, most = room - MARGIN - high * self.scale, MARGIN - low * self.scale
            return round((least + most) / 2 if least > most else min(max(wanted, least), most))

        self._offset = QPointF(
            held(offset.x(), box.left, box.right, self.width()),
            held(offset.y(), box.top, box.bottom, self.height()),
        )
        self.update()

    def _block_at(self, point: QPointF) -> int | None:
        if self.graph is None:
            return None
        if self._overview and self.scale < _BLOCK_SCALE:
            return self._overview.peak_at((point - self._offset).y() / self.scale, self.scale)
        spot = QRectF((point - self._offset) / self.scale, (point - self._offset) / self.scale)
        return next(iter(touching(self.graph.block_bounds, spot)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, graph = self._context.themes.current, self.graph
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.base)
            if graph is None:
                return
            if self._overview and self.scale < _BLOCK_SCALE:
                area = QRectF(self.rect()).adjusted(MARGIN, 0, -MARGIN, 0)
                current = -1 if self.current is None else self.current
                self._overview.draw(painter, theme, area, self._offset.y(), self.scale, current)
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.scale >= _TEXT_SCALE)
            painter.translate(self._offset)
            painter.scale(self.scale, self.scale)
            seen = QRectF(-self._offset / self.scale, QRectF(self.rect()).size() / self.scale)
            for index in touching(graph.loop_bounds, seen):
                painter.fillRect(_rect(graph.layout.loops[index]), faded(theme.loop, 0.11))
            edges = [graph.layout.edges[i] for i in touching(graph.edge_bounds, seen)]
            for edge in sorted(edges, key=lambda e: self.current in (e.source, e.target)):
                own = self.current in (edge.source, edge.target)
                colour = theme.accent if own else theme.loop if edge.backward else theme.faint
                self._draw_edge(painter, edge, colour)
            for index in touching(graph.block_bounds, seen):
                self._draw_block(painter, graph, index)

    def _draw_edge(self, painter: QPainter, edge: Edge, colour: QColor) -> None:
        style = Qt.PenStyle.DashLine if edge.backward else Qt.PenStyle.SolidLine
        detailed = self.scale >= _TEXT_SCALE
        painter.setPen(QPen(colour, 1.2, style) if detailed else QPen(colour, 0))
        painter.drawPolyline(QPolygonF([QPointF(*point) for point in edge.points]))
        if detailed:
            x, y = edge.points[-1]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon([QPointF(x, y), QPointF(x - 3, y - 5), QPointF(x + 3, y - 5)])

    def _draw_block(self, painter: QPainter, graph: GraphScene, index: int) -> None:
        theme, view, em = self._context.themes.current, graph.stage_data.view, self.em
        area, block = _rect(graph.layout.blocks[index]), view.blocks[graph.nodes[index][0]]
        peak = view.pressure[File.GRF][graph.peaks[index]]
        heat = theme.heat(peak / view.budget[File.GRF])
        if self.scale < _TEXT_SCALE:
            area.setSize(area.size().expandedTo(QRectF(0, 0, 6, 1).size() / self.scale))
            painter.fillRect(area, theme.accent if index == self.current else heat)
            return
        painter.setBrush(heat)
        painter.setPen(QPen(theme.accent, 2.5) if index == self.current else QPen(theme.faint, 1))
        painter.drawRoundedRect(area, 4, 4)
        if index in self._live:
            stripe = QRectF(area.left() + 2.5, area.top() + 4, 2.5, area.height() - 8)
            painter.fillRect(stripe, theme.accent)
        line = QRectF(area.left() + 8, area.top() + 0.2 * em, area.width() - 14, em)
        painter.setPen(theme.text)
        painter.setFont(small_font(bold=True))
        room = int(line.width() - 2 * em)
        name = painter.fontMetrics().elidedText(block.name, Qt.TextElideMode.ElideRight, room)
        painter.drawText(line, Qt.AlignmentFlag.AlignLeft, name)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight, f"{peak:.0f}")
        painter.setFont(small_font())
        last = f"–{block.end - 1}" if block.end - block.start > 1 else ""
        span = f"#{block.start}{last}" if block.end > block.start else "empty"
        if index in graph.folded:
            span = f"+ loop, {count(len(graph.nodes[index]), 'block')}"
        painter.drawText(line.translated(0, em), Qt.AlignmentFlag.AlignLeft, span)
        if share := graph.sample_share(index):
            row = QRectF(line.left(), area.bottom() - 1.25 * em, line.width(), em)
            meter = QRectF(row.left(), row.top(), max(row.width() * share, 2), em)
            painter.fillRect(meter, faded(theme.accent, 0.35))
            painter.drawText(row, Qt.AlignmentFlag.AlignLeft, f" {percent(share)} of samples")
        if badges := graph.badges[index]:
            draw_tallies(painter, theme, [(line.translated(0, 2.15 * em), badges)])

    def tip_at(self, point: QPointF) -> str:
        index = self._block_at(point)
        if self.graph is None or index is None:
            return ""
        view, position = self.graph.stage_data.view, self.graph.peaks[index]
        blocks = [view.blocks[each] for each in self.graph.nodes[index]]
        block, badges = blocks[0], self.graph.badges[index]
        lines = sum(each.end - each.start for each in blocks)
        action = "unfold" if index in self.graph.folded else "fold"
        peak = f"{view.pressure[File.GRF][position]:.0f} of {view.budget[File.GRF]}"
        return tip(
            f"{count(lines, 'line')}; peak {peak} at #{position}",
            f"Loop depth {block.loop_depth}; double-click to {action}" if block.loop_depth else "",
            "Divergent: not all lanes run it" if block.divergent else "",
            ", ".join(count(number, kind) for kind, number in badges.items()),
            "The selected value is live here" if index in self._live else "",
            title=block.name,
        )

    def event(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self.tip_at) or super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settle()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._press, self._dragging = event.position(), False
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is not None and self.graph:
            moved = event.position() - self._press
            if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self._press, self._dragging = event.position(), True
                self._move_to(self._offset + moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        block = self._block_at(event.position())
        if self._press is not None and not self._dragging and block is not None:
            self.picked.emit(block)
        self._press = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (node := self._block_at(event.position())) is None:
            return
        if self.scale < _BLOCK_SCALE:
            self.current = node
            self.zoom_to_read()
        else:
            self.toggled.emit(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.graph is None:
            return
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            spot = (event.position() - self._offset) / self.scale
            wanted = self.scale * 1.25 ** (event.angleDelta().y() / 120)
            self.scale, self._zoomed_by_user = min(max(wanted, self._whole_scale()), 3.0), True
            self._move_to(event.position() - spot * self.scale)
        else:
            self._move_to(self._offset + QPointF(event.angleDelta()) / 2)
