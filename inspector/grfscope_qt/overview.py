"""A large graph from afar: a band per stretch of blocks, with its peak and its spill code."""

from __future__ import annotations

from collections import Counter

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from grfscope.view import File
from grfscope_qt.graph import Graph
from grfscope_qt.marks import Kind
from grfscope_qt.segments import Ints
from grfscope_qt.theme import Theme, faded, small_font
from grfscope_qt.widgets.legend import draw_tally

_BAND_EMS, _LABEL_EMS, _TALLY_EMS = 1.7, 12, 9
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Overview:
    """A band is as high as a line of text at any scale. Heights here are the layout's."""

    def __init__(self, graph: Graph, em: float) -> None:
        self._graph, self._em = graph, em
        self._order = np.argsort(graph.block_bounds[:, 1], kind="stable")
        self._tops = graph.block_bounds[self._order, 1]
        self._peaks = graph.shown.pressure[File.GRF][graph.peaks]
        self._badges = np.array([[each[kind] for kind in Kind] for each in graph.badges])

    def peak_at(self, y: float, scale: float) -> int | None:
        """Return the box with the highest pressure in the band at this height."""
        nodes = self._nodes(int(y * scale // (_BAND_EMS * self._em)), scale)
        return int(nodes[self._peaks[nodes].argmax()]) if len(nodes) else None

    def draw(
        self, painter: QPainter, theme: Theme, area: QRectF, top: float, scale: float, current: int
    ) -> None:
        """`top` is the pixel at which the graph starts."""
        height = _BAND_EMS * self._em
        for band in range(max(int(-top // height), 0), int((area.bottom() - top) // height) + 1):
            if len(nodes := self._nodes(band, scale)):
                box = QRectF(area.left(), round(top + band * height), area.width(), height - 2)
                self._draw_band(painter, theme, box, nodes)
                if current in nodes:
                    painter.setPen(theme.accent)
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(box)

    def _nodes(self, band: int, scale: float) -> Ints:
        height = _BAND_EMS * self._em / scale
        first, last = np.searchsorted(self._tops, (band * height, (band + 1) * height))
        return self._order[first:last]

    def _draw_band(self, painter: QPainter, theme: Theme, box: QRectF, nodes: Ints) -> None:
        graph, view = self._graph, self._graph.shown.view
        peak = float(self._peaks[nodes].max())
        share = peak / max(float(self._peaks.max()), 1)
        painter.fillRect(box, faded(theme.faint, 0.1))
        bar = QRectF(box.left(), box.top(), box.width() * share, box.height())
        painter.fillRect(bar, theme.heat(peak / view.budget[File.GRF]))
        ends = graph.nodes[nodes.min()][0], graph.nodes[nodes.max()][-1]
        names = "–".join(dict.fromkeys(view.blocks[each].name for each in ends))
        line = box.adjusted(5, 0, -5, 0)
        painter.setFont(small_font())
        painter.setPen(theme.text)
        painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignLeft, names)
        painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, f"{peak:.0f}")
        if line.width() > (_LABEL_EMS + _TALLY_EMS) * self._em:
            counts = Counter(dict(zip(Kind, self._badges[nodes].sum(axis=0).tolist(), strict=True)))
            place = line.adjusted((_LABEL_EMS - 2) * self._em, 3, 0, -3)
            draw_tally(painter, theme, place, counts)
