"""A bar per value or variable on the pressure plot's axis, coloured by fate."""

from __future__ import annotations

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QScrollBar

from grfscope.support.numbers import count
from grfscope.views.stage import Fate, LiveRange
from grfscope.views.variables import SourceVariable
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded
from grfscope_qt.viewdata.range_rows import RangeRows
from grfscope_qt.viewdata.segments import Ints
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.value_table import ALL, FILTERS, LIVE, ORDERS, SHARED
from grfscope_qt.viewdata.wording import tip, value_tip
from grfscope_qt.widgets.bars import Bars, draw_bars
from grfscope_qt.widgets.controls import Dropdown, IconButton
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape, boxes
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.plot import Plot
from grfscope_qt.widgets.strokes import RIGHT, Frame, draw_cursor

_TICKED_HEIGHT = 7


class RangesPane(Pane):
    name, title = "ranges", "Live ranges"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self._sorted: Ints = np.zeros(0, np.intp)
        self._listed = self._sorted
        self._unfolded: set[SourceVariable] = set()
        self.rows = RangeRows((), self._sorted, self._unfolded)
        self._keys: list[LegendKey] = []
        self._bars: list[Bars] = []
        """The bars of each entry of the legend."""
        self._followed: int | None = None
        self._named_height = self._row_height = float(self.caption.fontMetrics().height())
        self._scrolled = 0.0
        self.plot = Plot(
            context.axis,
            under=self._draw_bars,
            over=self._draw_cursor,
            tip_at=self._tip,
            wheel_zooms=False,
        )
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical, self.plot)
        self.filter, self.order = Dropdown("Which values", FILTERS), Dropdown("Their order", ORDERS)
        self.legend = Legend()
        about = "Fit every row, or return to named rows (Shift+wheel)"
        self.fit_rows = IconButton(context.themes, "fit", about, self._toggle_fit)
        self.tools = [self.legend, self.filter, self.order, self.fit_rows]
        self.filter.activated.connect(self.invalidate)
        self.order.activated.connect(self.invalidate)
        self.scroll_bar.valueChanged.connect(self.plot.redraw)
        self.plot.clicked.connect(self._click)
        self.plot.stepped.connect(self.step_cursor)
        self.plot.wheeled.connect(self._wheel)
        self.plot.dragged_vertically.connect(self._scroll_by)
        self.plot.tracks[0].sigResized.connect(self._set_scroll_range)
        self.lay_out(self.plot, main=self.plot)

    def show_stage(self, data: StageData) -> None:
        self._data, self._followed, theme = data, None, self.theme
        self.plot.set_theme(theme)
        ticks = [LegendKey(Shape.TICK, theme.text, "def"), LegendKey(Shape.DOT, theme.text, "use")]
        fates = {fate.value: theme.of_fate(fate) for fate in Fate}
        lets = {"shared": theme.fill, "let": theme.register, "buffer": faded(theme.register, 0.5)}
        self._keys = boxes(fates if data.allocates else lets)
        self.legend.set_entries(ticks if data.is_preview else self._keys + ticks)
        filters = list(FILTERS if data.allocates else (ALL, LIVE, SHARED))
        if self.filter.count() != len(filters):
            self.filter.set_entries(filters, 0)
        self._sorted = data.value_table.listed(self.filter.currentText(), self.order.currentText())
        self._list(data, self._sorted)

    def show_selection(self, data: StageData) -> None:
        if self.filter.currentText() == LIVE:
            live = data.segments.owners_at(self.selection.position(data.view) or 0)
            self._list(data, self._sorted[np.isin(self._sorted, live)])
            self._followed = None
        if self.selection.value != self._followed:
            self._followed = self.selection.value
            self._reveal()
        self.plot.redraw()

    def row_of(self, value: int | None) -> int | None:
        index_of = self._data.value_table.index_of if self._data else {}
        row = int(self.rows.row_of[index_of[value]]) if value in index_of else -1
        return row if row >= 0 else None

    def frame(self) -> Frame:
        first = self.scroll_bar.value()
        return self.plot.frame(first, first + max(self._height(), 1) / self._row_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = self.scroll_bar.sizeHint().width()
        self.scroll_bar.setGeometry(self.plot.width() - width, 0, width, self.plot.height())

    def _height(self) -> float:
        return float(self.plot.tracks[0].geometry().height())

    def _list(self, data: StageData, listed: Ints) -> None:
        total = len(data.view.ranges)
        self._listed = listed
        self.rows = data.value_table.rows(listed, self._unfolded)
        segments, self._bars = data.segments, []
        rows = self.rows.row_of[segments.owner]
        seen = np.flatnonzero(rows >= 0)
        labels = data.value_table.labels[segments.owner[seen]]
        for key in self._keys:
            pick = seen[labels == str(key.text)]
            start, end, row = segments.start[pick], segments.end[pick], rows[pick]
            top, bottom = 0.2 + 0.6 * self.rows.band[segments.owner[pick]].T
            self._bars.append(Bars(start + 0.5, end + 0.5, row + top, row + bottom))
        part = "" if len(listed) == total else f"{len(listed):,} of "
        self.caption.setText(f"{data.provenance} · {part}{count(total, 'value')}")
        self._set_scroll_range()

    def _set_scroll_range(self) -> None:
        page = max(int(self._height() / self._row_height), 1)
        self.scroll_bar.setRange(0, max(len(self.rows) - page, 0))
        self.scroll_bar.setPageStep(page)
        self.scroll_bar.setVisible(len(self.rows) > page)
        self.plot.redraw()

    def _reveal(self) -> None:
        row, bar = self.row_of(self.selection.value), self.scroll_bar
        if row is not None and not bar.value() <= row < bar.value() + bar.pageStep():
            bar.setValue(row - bar.pageStep() // 2)

    def _set_row_height(self, height: float) -> None:
        fitting = min(self._height() / max(len(self.rows), 1), self._named_height)
        self._row_height = min(max(height, fitting, 1e-3), 2 * self._named_height)
        self._set_scroll_range()
        self._reveal()

    def _toggle_fit(self) -> None:
        self._set_row_height(self._named_height if self._row_height < self._named_height else 0)

    def _wheel(self, notches: float, shift: bool) -> None:
        if shift:
            self._set_row_height(self._row_height * 1.3**notches)
        else:
            self._scroll_by(notches * 3 * self._named_height)

    def _scroll_by(self, pixels: float) -> None:
        self._scrolled, rows = math.modf(self._scrolled - pixels / self._row_height)
        self.scroll_bar.setValue(self.scroll_bar.value() + int(rows))

    def _draw_bars(self, painter: QPainter) -> None:
        if self._data is None:
            return
        frame, theme, height = self.frame(), self.theme, self._row_height
        area = frame.area
        painter.setClipRect(QRectF(0, area.top(), area.right(), area.height()))
        if (selected := self.row_of(self.selection.value)) is not None:
            band = QRectF(0, frame.y(selected), area.right(), max(height, 3))
            painter.fillRect(band, theme.selection)
        rows = range(int(frame.top), min(math.ceil(frame.bottom), len(self.rows)))
        if height >= self._named_height - 2:
            self._draw_names(painter, frame, rows)
        painter.setClipRect(area)
        for key, bars in reversed(list(zip(self._keys, self._bars, strict=True))):
            bars.draw(painter, frame, key.colour)
        if height >= _TICKED_HEIGHT:
            self._draw_ticks(painter, frame, rows)

    def _draw_names(self, painter: QPainter, frame: Frame, rows: range) -> None:
        width, metrics = int(frame.area.left()) - 9, painter.fontMetrics()
        selected = self.row_of(self.selection.value)
        for row in rows:
            name = metrics.elidedText(self.rows.name(row), Qt.TextElideMode.ElideMiddle, width)
            stands_out = row == selected or row in self.rows.headings
            painter.setPen(self.theme.text if stands_out else self.theme.muted)
            box = QRectF(3, frame.y(row), width, self._row_height)
            painter.drawText(box, RIGHT, name)

    def _draw_ticks(self, painter: QPainter, frame: Frame, rows: range) -> None:
        ranges = [(row, live) for row in rows if (live := self.rows.range_in(row))]
        defs = [(row, position) for row, live in ranges for position in live.defs]
        uses = [(row, position) for row, live in ranges for position in live.uses]
        for places, width, height in ((defs, 2, self._row_height - 2), (uses, 3, 3)):
            table = np.array(places, np.intp).reshape(-1, 2)
            x = frame.xs(table[:, 1] + 0.5) - 1
            y = frame.ys(table[:, 0] + 0.5) - height / 2
            draw_bars(painter, self.theme.text, x, x + width, y, y + height)

    def _draw_cursor(self, painter: QPainter) -> None:
        if self._data:
            position = self.selection.position(self._data.view)
            draw_cursor(painter, self.frame(), position, self.theme.accent)

    def _row_at(self, point: QPointF) -> int | None:
        frame = self.frame()
        row = math.floor(frame.level(point.y()))
        return row if 0 <= row < len(self.rows) and point.y() < frame.area.bottom() else None

    def _range_at(self, point: QPointF) -> LiveRange | None:
        """In a folded row, return a value that is live there, and a spilled one if there is one."""
        row = self._row_at(point)
        if row is None or row not in self.rows.headings:
            return None if row is None else self.rows.range_in(row)
        position = self.plot.position_at(point)
        live = (each for each in self.rows.ranges_under(row) if each.covers(position))
        return min(live, key=lambda each: each.value.fate is not Fate.SPILLED, default=None)

    def _heading_at(self, point: QPointF) -> int | None:
        row = self._row_at(point)
        return row if row in self.rows.headings and point.x() < self.frame().area.left() else None

    def toggle(self, variable: SourceVariable) -> None:
        """Unfold a variable into its values, or fold it again."""
        self._unfolded ^= {variable}
        if self._data:
            self._list(self._data, self._listed)

    def _click(self, point: QPointF) -> None:
        if self._data is None:
            return
        if (row := self._heading_at(point)) is not None:
            self.toggle(self.rows.headings[row])
            return
        view, live, frame = self._data.view, self._range_at(point), self.frame()
        position = self.plot.position_at(point)
        if live is None:
            self.select(self.selection.at(view.lines[position]))
        elif point.x() < frame.area.left():
            self.select(self.selection.of_value(live.value.id, view))
        else:
            near = [p for p in live.defs + live.uses if abs(frame.x(p + 0.5) - point.x()) <= 4]
            position = min(near, key=lambda tick: abs(tick - position), default=position)
            self.select(self.selection.at(view.lines[position], live.value.id))

    def _tip(self, point: QPointF) -> str:
        if (row := self._heading_at(point)) is not None:
            variable, ranges = self.rows.headings[row], self.rows.ranges_under(row)
            spilled = sum(each.value.fate is Fate.SPILLED for each in ranges)
            about = f"{count(len(ranges), 'value')}, {spilled:,} of them spilled"
            declared = f"Declared at {variable.location}" * bool(variable.location)
            return tip(declared, about, "Click to fold or unfold.", title=variable.declared)
        live = self._range_at(point)
        return value_tip(self._data.view, live.value) if self._data and live else ""
