"""Draws tens of thousands of rectangles quickly, for the live ranges and the register map."""

from __future__ import annotations

import math
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter
from shiboken6 import wrapInstance

from grfscope_qt.viewdata.segments import Floats, Ints
from grfscope_qt.widgets.strokes import Frame

_FEW = 1500
_GAP_FROM = 4
"""The size in pixels from which a bar is set off from its neighbour."""
_KEPT_SCALES = 16


def draw_bars(
    painter: QPainter, colour: QColor, left: Floats, right: Floats, top: Floats, bottom: Floats
) -> None:
    """Draw bars on whole pixels, each at least one pixel in size, and touching ones as one."""
    if len(left):
        _fill(painter, colour, _merged(_cells(np.array((left, top, right, bottom)))))


class Bars:
    """Bars in a plot's own units. From afar, those too thin to tell apart are merged beforehand."""

    def __init__(
        self, left: Ints | Floats, right: Ints | Floats, top: Ints | Floats, bottom: Ints | Floats
    ) -> None:
        self._edges: Floats = np.array(
            (left, top, right, bottom, np.arange(len(left)) % 2), np.float64
        )
        """A column per bar. The last row tells which have the second shade."""
        self._by_scale: dict[tuple[int, int], Floats] = {}

    def draw(
        self, painter: QPainter, frame: Frame, colour: QColor, second: QColor | None = None
    ) -> None:
        """With a second colour, neighbours are kept apart by shade and by a gap."""
        edges, seen = self._edges, _in_sight(self._edges, frame)
        if np.count_nonzero(seen) > _FEW:
            edges = self._coarse(frame)
            seen = _in_sight(edges, frame)
        left, top, right, bottom, odd = edges.compress(seen, axis=1)
        cells = _cells(np.array((frame.xs(left), frame.ys(top), frame.xs(right), frame.ys(bottom))))
        if second is None:
            _fill(painter, colour, cells)
            return
        cells[2:] -= cells[2:] - cells[:2] >= _GAP_FROM
        _fill(painter, colour, cells.compress(odd == 0, axis=1))
        _fill(painter, second, cells.compress(odd == 1, axis=1))

    def _coarse(self, frame: Frame) -> Floats:
        """Merge on a grid whose cells are about a pixel in size."""
        scale = round(math.log2(frame.step)), round(math.log2(frame.rise))
        if scale not in self._by_scale:
            if len(self._by_scale) >= _KEPT_SCALES:
                self._by_scale.clear()
            per_unit = np.exp2(scale * 2).reshape(4, 1)
            edges = self._edges
            thin = (edges[2] - edges[0]) * per_unit[0] < _GAP_FROM
            slivers = _merged(_cells(edges[:4].compress(thin, axis=1) * per_unit)) / per_unit
            unshaded = np.vstack((slivers, np.zeros(slivers.shape[1])))
            self._by_scale[scale] = np.hstack((edges.compress(~thin, axis=1), unshaded))
        return self._by_scale[scale]


def _in_sight(edges: Floats, frame: Frame) -> NDArray[np.bool_]:
    across = (edges[2] >= frame.start) & (edges[0] < frame.end)
    return np.asarray(across & (edges[3] > frame.top) & (edges[1] < frame.bottom))


def _cells(edges: Floats) -> Ints:
    """Snap the rows left, top, right and bottom to a grid, on which no bar vanishes."""
    cells = np.floor(edges).astype(np.intp)
    np.maximum(cells[2:], cells[:2] + 1, out=cells[2:])
    return cells


def _merged(cells: Ints) -> Ints:
    """Merge bars that touch and have the same top and bottom, by a union of intervals."""
    if not cells.size:
        return cells
    left, top, right, bottom = cells
    height = bottom - top
    stretch = (top * (height.max() + 1) + height) * (right.max() - left.min() + 1)
    order = np.argsort(stretch + left)
    starts, reach = (stretch + left)[order], np.maximum.accumulate((stretch + right)[order])
    firsts = np.flatnonzero(np.append(True, starts[1:] > reach[:-1]))
    merged = cells.take(order[firsts], axis=1)
    merged[2] = merged[0] + reach[np.append(firsts[1:], len(order)) - 1] - starts[firsts]
    return merged


def _fill(painter: QPainter, colour: QColor, cells: Ints) -> None:
    if cells.size:
        # Qt reads the array in place: a QRect is four ints, with its last column and row.
        rects = np.ascontiguousarray(cells.T, np.int32)
        rects[:, 2:] -= 1
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawRects(cast(QRect, wrapInstance(rects.ctypes.data, QRect)), len(rects))
