"""Register pressure along the kernel, with the budget, the loops, and what was inserted."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QCheckBox

from grfscope.queries.curves import Curve
from grfscope.support.numbers import count, figure
from grfscope.target.types import File
from grfscope.views.stage import Origin, StageView
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded, small_font
from grfscope_qt.viewdata.live_by_source import LiveBySource
from grfscope_qt.viewdata.live_by_variable import LiveByVariable
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.samples import SampleCurves
from grfscope_qt.viewdata.segments import Floats, Ints
from grfscope_qt.viewdata.stage_data import StageData, demand, opening_stage
from grfscope_qt.viewdata.wording import line_tip, source_line, tip, variable_name
from grfscope_qt.widgets.bars import draw_bars
from grfscope_qt.widgets.controls import IconButton
from grfscope_qt.widgets.legend import (
    SHAPE_OF_KIND,
    Legend,
    LegendKey,
    Shape,
    colour_of_kind,
    draw_symbol,
    kind_entries,
)
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.plot import Plot
from grfscope_qt.widgets.strokes import RIGHT, Frame, draw_cursor, draw_levels, draw_steps

_TRACK_OF = {File.GRF: 0, File.FLAG: 2, File.ADDRESS: 3}
_MARKS_TRACK, _SAMPLES_TRACK = 1, 4
_SAMPLES_HEIGHT = 40
_MARK_ROW, _STRIP_HEIGHT = 8, 20
_MOST_SYMBOLS = 60
"""More marks of a kind than this become ticks, which show where they crowd."""


class PressurePane(Pane):
    name, title = "pressure", "Pressure"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self._ceiling: dict[File, float] = {}
        self._figures: dict[File, Floats] = {}
        self._before_spills: dict[File, Floats] = {}
        self._marks: dict[MarkKind, Ints] = {}
        self._loops: Ints = np.zeros((0, 3), np.intp)
        self.plot = Plot(
            context.axis, under=self._draw_under, over=self._draw_over, tip_at=self._tip, tracks=5
        )
        self.legend = Legend()
        fit = IconButton(context.themes, "fit", "Show the whole kernel", context.axis.fit)
        self.by_variable, self.stacked = QCheckBox("By variable"), QCheckBox("By source line")
        self.by_variable.setToolTip("Stack the live values by source variable or by what they are")
        self.stacked.setToolTip("Stack the live values by the source line that defines them")
        for box, other in ((self.by_variable, self.stacked), (self.stacked, self.by_variable)):
            box.setFont(small_font())
            box.toggled.connect(partial(self._choose_layers, other))
        self.tools = [self.legend, self.by_variable, self.stacked, fit]
        self.plot.clicked.connect(self._click)
        self.plot.stepped.connect(self.step_cursor)
        self.lay_out(self.plot, main=self.plot)

    def show_stage(self, data: StageData) -> None:
        self._data, view, theme = data, data.view, self.theme
        self.plot.set_theme(theme)
        places: dict[MarkKind, set[int]] = {kind: set() for kind in MarkKind}
        for position, marks in data.marks.items():
            for mark in marks:
                places[mark.kind].add(position)
        self._marks = {kind: np.array(sorted(each)) for kind, each in places.items() if each}
        self._loops = np.array(
            [(b.start, b.end, b.loop_depth) for b in view.blocks if b.loop_depth], np.intp
        ).reshape(-1, 3)
        self.plot.tracks[_MARKS_TRACK].setFixedHeight(_MARK_ROW * max(len(self._marks), 1) + 2)
        self.plot.tracks[_SAMPLES_TRACK].setFixedHeight(_SAMPLES_HEIGHT * bool(data.samples))
        self._show_figures({})
        # Not `compute`: the plot is of use meanwhile, so nothing should cover it.
        self.workspace.worker.submit(
            self.name, lambda _: demand(data), self._show_figures, self.say
        )

    def _show_figures(self, before_spills: dict[File, Floats]) -> None:
        assert self._data
        data = self._data
        self._before_spills, self._figures = before_spills, {**data.pressure, **before_spills}
        self._ceiling = {file: _ceiling(data, file, each) for file, each in self._figures.items()}
        for file in (File.FLAG, File.ADDRESS):
            self.plot.tracks[_TRACK_OF[file]].setFixedHeight(
                _STRIP_HEIGHT * (file in data.pressure)
            )
        self.stacked.setEnabled(bool(data.by_source.leading))
        self.by_variable.setEnabled(bool(data.by_variable.leading))
        self.caption.setText(data.provenance)
        self.caption.setMinimumWidth(self.caption.sizeHint().width())  # The legend gives way.
        (self._describe_layers if self._layers(data) else self._describe)(data)
        self.plot.redraw()

    def show_selection(self, data: StageData) -> None:
        self.plot.redraw()

    def _choose_layers(self, other: QCheckBox, is_checked: bool) -> None:
        if is_checked:
            other.setChecked(False)
        self.invalidate()

    def _layers(self, data: StageData) -> LiveBySource | LiveByVariable | None:
        """Return what the plot is stacked by, if it is."""
        if self.by_variable.isChecked() and data.by_variable.leading:
            return data.by_variable
        return data.by_source if self.stacked.isChecked() and data.by_source.leading else None

    def _layer_names(self, data: StageData) -> list[str]:
        if self._layers(data) is data.by_variable:
            return [variable_name(each) for each in data.by_variable.leading]
        return [each.brief for each in data.by_source.leading]

    def _describe_layers(self, data: StageData) -> None:
        theme = self.theme
        self.caption.setToolTip(tip("The layers are computed by grfscope from the live ranges."))
        entries = [
            LegendKey(Shape.BOX, theme.of_rank(rank), name)
            for rank, name in enumerate(self._layer_names(data))
        ]
        self.legend.set_entries([*entries, LegendKey(Shape.BOX, theme.of_rank(None), "others")])

    def _describe(self, data: StageData) -> None:
        view, theme = data.view, self.theme
        entries = [LegendKey(Shape.BOX, faded(theme.pressure, 0.6), _moment(data, view))]
        about = [f"{view.name}: {_provenance(view)}"]
        if other := data.other:
            entries.append(LegendKey(Shape.LINE, theme.text, _moment(data, other)))
            about.append(f"{other.name}: {_provenance(other)}")
        entries += [entry for entry in kind_entries(theme) if entry.text in self._marks]
        if len(self._loops):
            entries.append(LegendKey(Shape.BOX, faded(theme.loop, 0.25), "loop"))
        if data.samples and data.samples.spill_cost.any():
            entries.append(LegendKey(Shape.BOX, theme.spill, "samples that spills cost"))
        self.legend.set_entries(entries)
        self.caption.setToolTip(tip(*about, "Flag and address figures are always computed."))

    def _frame(self, file: File) -> Frame:
        return self.plot.frame(self._ceiling[file], 0, _TRACK_OF[file])

    def _draw_under(self, painter: QPainter) -> None:
        if self._data is None:
            return
        frame, theme = self._frame(File.GRF), self.theme
        area, budget = frame.area, self._data.view.budget[File.GRF]
        draw_levels(painter, frame, theme, [budget])
        painter.setClipRect(area)
        for depth in sorted(set(self._loops[:, 2].tolist())):
            bands = self._loops[self._loops[:, 2] == depth]
            top, bottom = np.full(len(bands), area.top()), np.full(len(bands), area.bottom())
            colour = faded(theme.loop, min(0.04 + 0.07 * depth, 0.4))
            draw_bars(painter, colour, frame.xs(bands[:, 0]), frame.xs(bands[:, 1]), top, bottom)
        self._draw_curves(painter, self._data)

    def _draw_curves(self, painter: QPainter, data: StageData) -> None:
        theme, layers = self.theme, self._layers(data)
        for file, figures in self._figures.items():
            draw = partial(draw_steps, painter, self._frame(file))
            if file is File.GRF and layers:
                for rank, layer in reversed(list(enumerate(layers.stack))):
                    draw(layer, fill=theme.of_rank(rank if rank < len(layers.leading) else None))
                draw(figures, line=theme.text)
                continue
            draw(figures, line=theme.pressure, fill=faded(theme.pressure, 0.25))
            draw(figures, fill=faded(theme.spill, 0.55), floor=data.view.budget[file])
            if file is File.GRF and data.other:
                draw(data.other.figures, line=theme.text)

    def _draw_over(self, painter: QPainter) -> None:
        if self._data is None:
            return
        view, theme = self._data.view, self.theme
        position = self.selection.position(view)
        for file in self._ceiling:
            frame, budget = self._frame(file), view.budget[file]
            area, y = frame.area, int(frame.y(budget))
            painter.setPen(QPen(theme.bad, 1, Qt.PenStyle.DashLine))
            if budget <= frame.top:
                painter.drawLine(QLineF(area.left(), y, area.right(), y))
            if budget > frame.top:
                painter.drawText(area.adjusted(4, 0, 0, 0), f"↑ GRF {budget}")
            elif file is File.GRF:
                painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), RIGHT, f"GRF {budget}")
            else:
                peak = float(self._figures[file].max())
                painter.setPen(theme.bad if peak > budget else theme.muted)
                label = QRectF(0, area.top(), area.left() - 6, area.height())
                painter.drawText(label, RIGHT, f"{file[:4]} {math.ceil(peak)}/{budget}")
            draw_cursor(painter, frame, position, theme.accent)
        frame = self.plot.frame(0, 1, _MARKS_TRACK)
        draw_cursor(painter, frame, position, theme.accent)
        self._draw_marks(painter, frame)
        if samples := self._data.samples:
            self._draw_samples(painter, samples, position)
        if position is not None:
            self._draw_readout(painter, view, position)

    def _draw_samples(self, painter: QPainter, samples: SampleCurves, position: int | None) -> None:
        highest = max(float(samples.sampled.max()), float(samples.spill_cost.max()), 1)
        frame, theme = self.plot.frame(highest * 1.1, 0, _SAMPLES_TRACK), self.theme
        draw_steps(painter, frame, samples.sampled, line=theme.muted, fill=theme.muted)
        places = np.flatnonzero(samples.spill_cost)
        places = places[(places + 1 > frame.start) & (places < frame.end)]
        tops, bottoms = frame.ys(samples.spill_cost[places]), frame.ys(np.zeros(len(places)))
        draw_bars(painter, theme.spill, frame.xs(places), frame.xs(places + 1), tops, bottoms)
        draw_cursor(painter, frame, position, theme.accent)
        area = frame.area
        painter.setPen(theme.muted)
        painter.drawText(QRectF(0, area.top(), area.left() - 6, area.height()), RIGHT, "samples")

    def _draw_marks(self, painter: QPainter, frame: Frame) -> None:
        for index, (kind, places) in enumerate(self._marks.items()):
            xs = frame.xs(places[(places + 0.5 >= frame.start) & (places + 0.5 <= frame.end)] + 0.5)
            y = int(frame.area.top() + (index + 0.5) * _MARK_ROW) + 2
            colour, apart = colour_of_kind(self.theme, kind), np.diff(xs // 4, prepend=-1) > 0
            is_crowded = np.count_nonzero(apart) > _MOST_SYMBOLS
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_crowded)
            if is_crowded:
                top = np.full(len(xs), y - 3.0)
                draw_bars(painter, colour, xs, xs, top, top + 6)
            else:
                for x in xs[apart].tolist():
                    draw_symbol(painter, SHAPE_OF_KIND[kind], colour, x, y)

    def _draw_readout(self, painter: QPainter, view: StageView, position: int) -> None:
        frame = self._frame(File.GRF)
        x, text = frame.x(position + 0.5), f"#{position}: {view.pressure[File.GRF][position]:.0f}"
        if frame.area.left() <= x <= frame.area.right():
            width = painter.fontMetrics().horizontalAdvance(text) + 8
            left = x + 3 if x + 3 + width < frame.area.right() else x - 3 - width
            height = painter.fontMetrics().height() + 1
            box = QRectF(int(left), frame.area.bottom() - height - 2, width, height)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.theme.accent)
            painter.drawRoundedRect(box, 3, 3)
            painter.setPen(self.theme.on_colour)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _hit(self, point: QPointF) -> tuple[int, MarkKind | None]:
        """Return the position at a point, snapped to the mark there if there is one."""
        frame, position = self.plot.frame(0, 1, _MARKS_TRACK), self.plot.position_at(point)
        index = int((point.y() - frame.area.top() - 2) // _MARK_ROW)
        if 0 <= index < len(self._marks):
            kind, places = list(self._marks.items())[index]
            gaps = np.abs(frame.xs(places + 0.5) - point.x())
            if gaps.min() <= 5:
                return int(places[gaps.argmin()]), kind
        return position, None

    def _click(self, point: QPointF) -> None:
        if data := self._data:
            position, kind = self._hit(point)
            value = next((m.value for m in data.marks.get(position, ()) if m.kind is kind), None)
            self.select(self.selection.at(data.view.lines[position], value))

    def _tip(self, point: QPointF) -> str:
        if (data := self._data) is None:
            return ""
        position, other = self._hit(point)[0], ""
        if layers := self._layers(data):
            other = self._layer_tip(
                data, layers.stack[:, position], self._frame(File.GRF).level(point.y())
            )
        elif data.other:
            other = f"In {data.other.name}: GRF {figure(data.other.figures[position])}"
        wanted = [
            f"Before {file} spills: {figure(figures[position])}"
            for file, figures in self._before_spills.items()
        ]
        return line_tip(data, position, other, *wanted)

    def _layer_tip(self, data: StageData, tops: Floats, level: float) -> str:
        names = self._layer_names(data)
        index = int(np.searchsorted(tops, level))
        if level <= 0 or index >= len(names):
            return ""
        held = count(tops[index] - (tops[index - 1] if index else 0), "register")
        if self._layers(data) is data.by_variable:
            return f"{held} held by {names[index]}"
        return f"{held} held by {source_line(data.view, data.by_source.leading[index])}"


def _ceiling(data: StageData, file: File, figures: Floats) -> float:
    """The budget is in sight, unless it would flatten the GRF curve of a small kernel."""
    highest, budget = float(figures.max()), data.view.budget[file]
    if file is not File.GRF:
        return max(highest, budget) * 1.25
    if data.other:
        highest = max(highest, float(data.other.figures.max()))
    return max(highest, 1) * 1.3 if highest < budget / 3 else max(highest, budget) * 1.08


def _moment(data: StageData, view: StageView | Curve) -> str:
    """In a recorded run, say which curves are not the compiler's own."""
    is_opening = data.allocates and data.view.name == opening_stage(data.run)
    first = data.view.name if is_opening else data.run.main_stage
    before = view.name == first and data.other is not None
    name = "before" if before else "after" if view is data.other else view.name
    return f"{name} (computed)" if view.pressure_origin is not view.origin else name


def _provenance(view: StageView | Curve) -> str:
    recorded = view.pressure_origin is Origin.RECORDED
    return "the compiler's figures" if recorded else "figures computed by grfscope"
