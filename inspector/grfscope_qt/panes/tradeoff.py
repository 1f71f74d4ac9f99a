"""Operations saved against registers used, as the limit of oneDNN's pass moves."""

from __future__ import annotations

import math
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from grfscope.support.numbers import count
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope.views.tradeoff import Point, TradeOff
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import Theme, small_font
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import ARROW_STEPS, answer_tooltip
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape
from grfscope_qt.widgets.pane import Pane


class _Chart(pg.PlotWidget):  # type: ignore[misc]
    chosen = Signal(int)
    """The limit on registers at the point that was clicked."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self._current: Point | None = None
        super().__init__(enableMenu=False)
        self.setMinimumSize(180, 80)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.plotItem.setContentsMargins(2, 6, 12, 0)
        self._curve = self.plot(stepMode="right")
        self._dots, self._ring = pg.ScatterPlotItem(size=7), pg.ScatterPlotItem(size=15)
        self.addItem(self._dots)
        self.addItem(self._ring)

    def draw(self, curve: TradeOff, theme: Theme) -> None:
        """Limits with the same result make one point, which stands for the lowest of them."""
        results = {(each.registers, each.operations_saved): each for each in reversed(curve.points)}
        self.points, self._current = sorted(results.values(), key=lambda p: p.limit), curve.current
        xs, ys = zip(*sorted(results), strict=True)
        self.setBackground(theme.base)
        for side, title in (("bottom", "registers at the peak"), ("left", "operations saved")):
            axis = self.getAxis(side)
            axis.setPen(theme.faint)
            axis.setTextPen(theme.muted)
            axis.setStyle(tickFont=small_font(), maxTickLevel=0)
            axis.setTickDensity(1.5)
            axis.enableAutoSIPrefix(False)
            axis.setLabel(title)
            axis.label.setFont(small_font())
        self.showGrid(x=True, y=True, alpha=0.2)
        self._curve.setData(list(xs), list(ys), pen=pg.mkPen(theme.pressure, width=1))
        self._dots.setData(xs, ys, pen=None, brush=theme.pressure)
        here = [curve.current.registers], [curve.current.operations_saved]
        self._ring.setData(*here, pen=pg.mkPen(theme.model, width=2), brush=None)
        self.setRange(xRange=(xs[0], max(xs[-1], xs[0] + 1)), padding=0.05)
        self.setRange(yRange=(min(0, *ys), max(1, *ys)), padding=0.12)

    def place_of(self, point: Point) -> QPointF:
        view = QPointF(point.registers, point.operations_saved)
        return QPointF(self.mapFromScene(self.getViewBox().mapViewToScene(view)))

    def _nearest(self, place: QPointF) -> Point | None:
        def distance(point: Point) -> float:
            gap = self.place_of(point) - place
            return math.hypot(gap.x(), gap.y())

        return min(self.points, key=distance, default=None)

    def _tip(self, place: QPointF) -> str:
        if (point := self._nearest(place)) is None:
            return ""
        return tip(
            f"{count(point.operations_saved, 'operation')} saved, "
            f"{count(point.registers, 'register')} at the peak",
            f"{point.shared:,} shared, {point.skipped:,} skipped",
            "Click to set this limit.",
            title=f"Limit {point.limit:,} B (Model)",
        )

    def viewportEvent(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self._tip) or super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif point := self._nearest(event.position()):
            self.chosen.emit(point.limit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROW_STEPS.get(event.key())
        if step is None or self._current is None:
            event.ignore()
            return
        below = sum(point.limit <= self._current.limit for point in self.points) - 1
        if 0 <= below + step < len(self.points):
            self.chosen.emit(self.points[below + step].limit)


class TradeOffPane(Pane):
    name, title = "tradeoff", "Trade-off"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.curve: TradeOff | None = None
        self._kernel: Kernel | None = None
        self.chart, self.legend = _Chart(), Legend()
        self.chart.chosen.connect(self._set_limit)
        self.tools = [self.legend]
        self.lay_out(self.chart, main=self.chart)

    def applies(self, data: StageData) -> bool:
        return not data.allocates and not self.workspace.lacks(Origin.MODEL)

    def show_stage(self, data: StageData) -> None:
        kernel, options = data.kernel, self.workspace.options
        if kernel.facts.level.allocates:
            self.say("Only oneDNN's IR has a limit that trades operations for registers.")
        elif reason := self.workspace.lacks(Origin.MODEL):
            self.say(reason)
        else:
            if data.kernel is not self._kernel:
                self._kernel = data.kernel
                self.say("Working…")
            self.workspace.worker.submit(
                self.name, partial(kernel.trade_off, options), self._draw, self.say,
                label="Trying limits", patient=True,
            )  # fmt: skip

    def _draw(self, curve: TradeOff | None) -> None:
        self.curve = curve
        if curve is None:
            self.say("The model needs the pass's input, and the log does not hold it.")
            return
        self.say("")
        self.chart.draw(curve, self.theme)
        self.caption.setText("Model · a click sets the limit")
        self.legend.set_entries(
            [LegendKey(Shape.BOX, self.theme.model, f"{curve.current.limit:,} B")]
        )

    def _set_limit(self, limit: int) -> None:
        if self.curve:
            option = self.curve.option
            options = self.workspace.options.with_pass(option.partition(".")[0], enabled=True)
            self.workspace.set_options(options.with_value(option, limit))
