"""A large CFG when zoomed out: a band per stretch of blocks, with its peak and its spill code."""

from __future__ import annotations

from collections import Counter

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from grfscope.target.types import File
from grfscope_qt.theme import Theme, blended, small_font
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.widgets.graph_scene import GraphScene
from grfscope_qt.widgets.legend import draw_tallies
from grfscope_qt.widgets.strokes import LEFT, RIGHT

_BAND_EMS, _LABEL_EMS, _TALLY_EMS = 1.7, 12, 9


class Overview:
    """A band is as high as a line of text at any scale. Heights here are the layout's."""

    def __init__(self, graph: GraphScene, em: float) -> None:
        self._graph, self._em = graph, em
        self._order = np.argsort(graph.block_bounds[:, 1], kind="stable")
        self._tops = graph.block_bounds[self._order, 1]
        self._peaks = graph.stage_data.pressure[File.GRF][graph.peaks]
        kinds = tuple(MarkKind)
        self._badges = np.zeros((len(graph.badges), len(kinds)), np.intp)
        for node, badges in enumerate(graph.badges):
            for kind, number in badges.items():
                self._badges[node, kinds.index(kind)] = number

    def peak_at(self, y: float, scale: float) -> int | None:
        """Return the box with the highest pressure in the band at this height."""
        height = _BAND_EMS * self._em / scale
        first, last = np.searchsorted(self._tops, (y // height + np.arange(2)) * height)
        nodes = self._order[first:last]
        return int(nodes[self._peaks[nodes].argmax()]) if len(nodes) else None

    def draw(
        self, painter: QPainter, theme: Theme, area: QRectF, top: float, scale: float, current: int
    ) -> None:
        """`top` is the pixel at which the graph starts."""
        height, graph = _BAND_EMS * self._em, self._graph
        view, highest = graph.stage_data.view, max(float(self._peaks.max()), 1)
        bands = np.arange(max(int(-top // height), 0), int((area.bottom() - top) // height) + 2)
        edges = np.searchsorted(self._tops, bands * height / scale)
        filled = np.flatnonzero(np.diff(edges))
        nodes, firsts = self._order[: edges[-1]], edges[filled]
        columns = (
            bands[filled],
            np.maximum.reduceat(self._peaks[nodes], firsts),
            np.minimum.reduceat(nodes, firsts),
            np.maximum.reduceat(nodes, firsts),
            np.logical_or.reduceat(nodes == current, firsts),
            np.add.reduceat(self._badges[nodes], firsts),
        )
        tallies, ground = [], blended(theme.faint, theme.base, 0.1)
        painter.setFont(small_font())
        painter.setPen(theme.text)
        for band, peak, first, last, has_cursor, counts in zip(
            *(each.tolist() for each in columns), strict=True
        ):
            box = QRectF(area.left(), round(top + band * height), area.width(), height - 2)
            painter.fillRect(box, ground)
            bar = box.adjusted(0, 0, box.width() * (peak / highest - 1), 0)
            painter.fillRect(bar, theme.heat(peak / view.budget[File.GRF]))
            ends = view.blocks[graph.nodes[first][0]], view.blocks[graph.nodes[last][-1]]
            line = box.adjusted(5, 0, -5, 0)
            painter.drawText(line, LEFT, "–".join(dict.fromkeys(each.name for each in ends)))
            painter.drawText(line, RIGHT, f"{peak:.0f}")
            if line.width() > (_LABEL_EMS + _TALLY_EMS) * self._em:
                place = line.adjusted((_LABEL_EMS - 2) * self._em, 3, 0, -3)
                tallies.append((place, Counter(dict(zip(MarkKind, counts, strict=True)))))
            if has_cursor:
                painter.setPen(theme.accent)
                painter.drawRect(box)
                painter.setPen(theme.text)
        draw_tallies(painter, theme, tallies)
