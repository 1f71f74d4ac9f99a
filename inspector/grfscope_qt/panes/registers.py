"""The register file of the allocated code, stretched onto the axis of the shown stage."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from grfscope.queries.curves import stretched
from grfscope.target.types import File
from grfscope.views.stage import Fate, LiveRange, StageView
from grfscope_qt.state.context import AxisModel, PaneContext
from grfscope_qt.theme import blended
from grfscope_qt.viewdata.segments import Floats, Ints, Segments
from grfscope_qt.viewdata.stage_data import StageData, indexed
from grfscope_qt.viewdata.value_table import root_of
from grfscope_qt.viewdata.wording import tip, value_tip
from grfscope_qt.widgets.bars import Bars
from grfscope_qt.widgets.controls import Dropdown, IconButton
from grfscope_qt.widgets.legend import Legend, boxes
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.plot import Plot
from grfscope_qt.widgets.strokes import Frame, draw_cursor

_KINDS = (Fate.REGISTER, Fate.REMATERIALIZED, Fate.SPILLED)


class RegisterMap(Struct, frozen=True, dict=True):
    """The placed ranges of one file. The arrays have one entry per segment."""

    view: StageView
    file: File
    segments: Segments
    low: Floats
    high: Floats
    value: Ints
    root: Ints
    """The input value that a temporary was split from, or the value itself."""
    kind: Ints
    """The root's fate, as an index into `_KINDS`."""
    axis: Floats
    """Where each line of the allocated code lies on the axis."""

    def position(self, x: float) -> float:
        """Return the position in the allocated code that lies at `x`."""
        return float(np.interp(x, self.axis, np.arange(len(self.axis))))

    def bars(self, wanted: Ints) -> Bars:
        start, end = self.segments.start[wanted], self.segments.end[wanted]
        return Bars(self.axis[start], self.axis[end], self.low[wanted], self.high[wanted])

    @cached_property
    def by_fate(self) -> dict[Fate, Bars]:
        return {fate: self.bars(np.flatnonzero(self.kind == at)) for at, fate in enumerate(_KINDS)}


def _build(data: StageData, file: File) -> RegisterMap:
    run = data.run
    view = indexed(run.view(run.final_stage))
    placed = [live for live in view.ranges if live.place and live.value.file is file]
    roots = [run.values.get(root_of(run, live.value.id), live.value) for live in placed]
    segments = Segments(placed)
    places = np.array([live.place for live in placed], np.float64).reshape(-1, 2)[segments.owner]
    return RegisterMap(
        view,
        file,
        segments,
        places[:, 0],
        places[:, 1],
        np.array([live.value.id for live in placed], np.intp)[segments.owner],
        np.array([root.id for root in roots], np.intp)[segments.owner],
        np.array([_KINDS.index(root.fate) for root in roots], np.intp)[segments.owner],
        stretched(view, data.view) + 0.5,
    )


class RegistersPane(Pane):
    name, title = "registers", "Registers"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.map: RegisterMap | None = None
        self._rows = AxisModel()
        self.plot = Plot(
            context.axis, under=self._draw_map, over=self._draw_cursor, tip_at=self._tip
        )
        self._files = [File.GRF]
        self.file = Dropdown("Register file", tuple(self._files))
        self.legend = Legend()
        fit = IconButton(context.themes, "fit", "Show all (Shift+wheel zooms registers)", self._fit)
        self.tools = [self.legend, self.file, fit]
        self.file.activated.connect(self.invalidate)
        self._rows.changed.connect(self.plot.redraw)
        self.plot.clicked.connect(self._click)
        self.plot.stepped.connect(self._step)
        self.plot.wheeled.connect(self._zoom_rows)
        self.plot.dragged_vertically.connect(self._pan_rows)
        self.lay_out(self.plot, main=self.plot)

    def applies(self, data: StageData) -> bool:
        return data.allocates

    def show_stage(self, data: StageData) -> None:
        self.map = None
        if not data.allocates:
            self.say("oneDNN chooses registers after this IR, so there is no map of them.")
            return
        theme, file = self.theme, self._files[self.file.currentIndex()]
        self._files = [each for each in File if each in data.view.pressure]
        file = file if file in self._files else File.GRF
        self.file.set_entries(list(self._files), self._files.index(file))
        self.plot.set_theme(theme)
        fates = {"value": theme.register, "spilled, in transit": theme.spill, "remat": theme.remat}
        self.legend.set_entries(boxes({**fates, "selected": theme.accent}))
        if data.run.outcome.failure:
            self.say("Allocation failed, so there are no registers to show.")
        else:
            self.compute(lambda: _build(data, file), self._show_map)

    def show_selection(self, data: StageData) -> None:
        self.plot.redraw()

    def frame(self) -> Frame:
        return self.plot.frame(self._rows.start, self._rows.end)

    def _show_map(self, built: RegisterMap) -> None:
        self.map, view = built, built.view
        self.caption.setText(f"{view.origin} · {view.name}")
        self._rows.set_length(view.budget.get(built.file, 1))
        self.plot.redraw()
        if not len(built.value):
            self.say(f"The {view.origin} run does not give its values {built.file} registers.")

    def _fit(self) -> None:
        self.context.axis.fit()
        self._rows.fit()

    def _zoom_rows(self, notches: float) -> None:
        self._rows.zoom(1.3**notches, (self._rows.start + self._rows.end) / 2)

    def _pan_rows(self, pixels: float) -> None:
        shift = pixels / self.frame().rise
        self._rows.show(self._rows.start - shift, self._rows.end - shift)

    def _draw_map(self, painter: QPainter) -> None:
        if (built := self.map) is None:
            return
        frame, theme = self.frame(), self.theme
        self._draw_scale(painter, frame, built.file)
        painter.setClipRect(frame.area)
        for fate, bars in built.by_fate.items():
            colour = theme.of_fate(fate)
            second = blended(colour, theme.base, 0.65) if fate is Fate.REGISTER else colour
            bars.draw(painter, frame, colour, second)
        if (value := self.selection.value) is not None:
            selected = np.flatnonzero((built.value == value) | (built.root == value))
            built.bars(selected).draw(painter, frame, theme.accent, theme.accent)

    def _draw_scale(self, painter: QPainter, frame: Frame, file: File) -> None:
        spacing, area = 1, frame.area
        while spacing * frame.rise < 16:
            spacing *= 2
        for register in range(0, self._rows.length, spacing):
            y = int(frame.y(register))
            if area.top() - 1 <= y < area.bottom():
                painter.fillRect(QRectF(area.left() - 4, y, area.width() + 4, 1), self.theme.border)
                painter.setPen(self.theme.muted)
                label = f"r{register}" if file is File.GRF else f"{file} {register}"
                box = QRectF(0, y - 2, area.left() - 7, 16)
                painter.drawText(box, Qt.AlignmentFlag.AlignRight, label)

    def _draw_cursor(self, painter: QPainter) -> None:
        if self.map and (position := self.selection.position(self.map.view)) is not None:
            draw_cursor(painter, self.frame(), self.map.axis[position] - 0.5, self.theme.text)

    def _position_at(self, built: RegisterMap, point: QPointF) -> int:
        position = round(built.position(self.frame().position(point.x())))
        return min(position, len(built.view.lines) - 1)

    def _range_at(self, point: QPointF) -> LiveRange | None:
        if (built := self.map) is None:
            return None
        frame, segments = self.frame(), built.segments
        position, register = built.position(frame.position(point.x())), frame.level(point.y())
        hit = (segments.start <= position) & (position < segments.end)
        owners = segments.owner[hit & (built.low <= register) & (register < built.high)]
        return segments.ranges[int(owners[0])] if len(owners) else None

    def _click(self, point: QPointF) -> None:
        if self.map:
            live = self._range_at(point)
            line = self.map.view.lines[self._position_at(self.map, point)]
            self.select(self.selection.at(line, live.value.id if live else None))

    def _step(self, step: int) -> None:
        if self.map:
            self.select(self.selection.moved(step, self.map.view), remember=False)

    def _tip(self, point: QPointF) -> str:
        frame = self.frame()
        if self.map is None or not frame.area.contains(point):
            return ""
        if live := self._range_at(point):
            return value_tip(self.map.view, live.value)
        register = f"{self.map.file} register {int(frame.level(point.y()))}"
        return tip(f"No value is live in {register} here.")
