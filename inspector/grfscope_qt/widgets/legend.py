"""Legends, and the badges and symbols that they explain."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from grfscope_qt.theme import Theme, faded, small_font
from grfscope_qt.viewdata.marks import ARF_KINDS, MarkKind
from grfscope_qt.viewdata.wording import tip

_SWATCH, _GAP = 15, 9
_KINDS, _CENTRE = tuple(MarkKind), int(Qt.AlignmentFlag.AlignCenter)


class Shape(Enum):
    BOX = auto()
    LINE = auto()
    DASH = auto()
    DOWN = auto()
    UP = auto()
    HOLLOW_DOWN = auto()
    HOLLOW_UP = auto()
    DIAMOND = auto()
    TICK = auto()
    DOT = auto()


SHAPE_OF_KIND = {
    MarkKind.SPILL: Shape.DOWN,
    MarkKind.FILL: Shape.UP,
    MarkKind.REMAT: Shape.DIAMOND,
    MarkKind.FLAG_SPILL: Shape.HOLLOW_DOWN,
    MarkKind.FLAG_FILL: Shape.HOLLOW_UP,
    MarkKind.ADDRESS_SPILL: Shape.HOLLOW_DOWN,
    MarkKind.ADDRESS_FILL: Shape.HOLLOW_UP,
    MarkKind.LET: Shape.UP,
    MarkKind.SKIP: Shape.DIAMOND,
}
_HOLLOW = {Shape.HOLLOW_DOWN: Shape.DOWN, Shape.HOLLOW_UP: Shape.UP}
_CORNERS = {
    Shape.DOWN: ((-3.5, -3), (3.5, -3), (0, 3.5)),
    Shape.UP: ((-3.5, 3), (3.5, 3), (0, -3.5)),
    Shape.DIAMOND: ((-3.5, 0), (0, -3.5), (3.5, 0), (0, 3.5)),
    Shape.BOX: ((-5, -4), (5, -4), (5, 4), (-5, 4)),
    Shape.TICK: ((-1, -5), (1, -5), (1, 5), (-1, 5)),
    Shape.DOT: ((-1.5, -1.5), (1.5, -1.5), (1.5, 1.5), (-1.5, 1.5)),
}


class LegendKey(Struct, frozen=True):
    shape: Shape
    colour: QColor
    text: str


def colour_of_kind(theme: Theme, kind: MarkKind) -> QColor:
    colours = {MarkKind.SPILL: theme.spill, MarkKind.FILL: theme.fill, MarkKind.LET: theme.fill}
    return theme.flag if kind in ARF_KINDS else colours.get(kind, theme.remat)


def kind_entries(theme: Theme) -> list[LegendKey]:
    return [LegendKey(SHAPE_OF_KIND[kind], colour_of_kind(theme, kind), kind) for kind in MarkKind]


def boxes(colours: Mapping[str, QColor]) -> list[LegendKey]:
    return [LegendKey(Shape.BOX, colour, text) for text, colour in colours.items()]


def draw_symbol(painter: QPainter, shape: Shape, colour: QColor, x: float, y: float) -> None:
    if corners := _CORNERS.get(_HOLLOW.get(shape, shape)):
        painter.setPen(QPen(colour) if shape in _HOLLOW else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(faded(colour, 0.15) if shape in _HOLLOW else colour)
        painter.drawPolygon(QPolygonF([QPointF(x + dx, y + dy) for dx, dy in corners]))
    else:
        style = Qt.PenStyle.DotLine if shape is Shape.DASH else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, 2, style, Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(x - 6, y, x + 6, y))


def draw_badge(
    painter: QPainter, theme: Theme, area: QRectF, text: str, colour: QColor, *, solid: bool
) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(small_font(bold=True))
    painter.setPen(colour)
    painter.setBrush(colour if solid else faded(colour, 0.12))
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
    painter.setPen(theme.on_colour if solid else colour)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def tally(counts: Counter[MarkKind]) -> list[tuple[MarkKind, str, int]]:
    """Return the badges that count spills, fills and remats, with their texts and widths."""
    texts = ((kind, f"{kind.letter}{counts[kind]}") for kind in _KINDS if counts.get(kind))
    return [(kind, text, _badge_width(text)) for kind, text in texts]


@lru_cache(maxsize=1024)
def _badge_width(text: str) -> int:
    return QFontMetrics(small_font(bold=True)).horizontalAdvance(text) + 6


def draw_tallies(
    painter: QPainter, theme: Theme, tallies: Iterable[tuple[QRectF, Counter[MarkKind]]]
) -> None:
    """Draw each tally from the left of its area. Badges of a kind share a brush, for speed."""
    badges: dict[MarkKind, list[tuple[QRectF, str]]] = defaultdict(list)
    for area, counts in tallies:
        left, top, height = area.left(), area.top(), area.height()
        for kind, text, width in tally(counts):
            badges[kind].append((QRectF(left, top, width, height), text))
            left += width + 2
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(small_font(bold=True))
    for kind, each in badges.items():
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour_of_kind(theme, kind))
        for box, _ in each:
            painter.drawRoundedRect(box, 3, 3)
        painter.setPen(theme.on_colour)
        for box, text in each:
            painter.drawText(box, _CENTRE, text)
    painter.restore()


class Legend(QWidget):
    """One row of entries. Those that do not fit are left to its tooltip."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: Sequence[LegendKey] = ()
        self.setFont(small_font())
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def set_entries(self, entries: Sequence[LegendKey]) -> None:
        self.entries = entries
        self.setToolTip(tip(*(entry.text for entry in entries)))
        self.updateGeometry()
        self.update()

    def _width(self, entry: LegendKey) -> int:
        return _SWATCH + self.fontMetrics().horizontalAdvance(entry.text) + _GAP

    def sizeHint(self) -> QSize:
        return QSize(sum(map(self._width, self.entries)), self.fontMetrics().height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            x = 0
            for entry in self.entries:
                width = self._width(entry)
                if x + width - _GAP > self.width():
                    break
                draw_symbol(painter, entry.shape, entry.colour, x + 6, self.height() / 2)
                painter.setPen(self.palette().windowText().color())
                area = QRectF(x + _SWATCH, 0, width, self.height())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, entry.text)
                x += width
