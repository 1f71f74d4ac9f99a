"""The geometry of the report's pictures. The templates turn it into SVG, and escape the text."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct, field
from numpy.typing import ArrayLike

from grfscope.compare.align import ListingAlignment
from grfscope.queries.diff import Change
from grfscope.queries.layout import Box, Layout, lay_out
from grfscope.report.wording import curve_name
from grfscope.target.types import File
from grfscope.views.stage import Fate, LiveRange, Role, StageView, Value

WIDTH, LEFT, RIGHT = 920, 84, 908
MOST_BLOCKS = 600

_TOP, _BOTTOM = 10, 150
_MOST_RANGES = 60
_HEADROOM = 4
_MARKED = {
    Role.SPILL: ("S", "spill"),
    Role.FILL: ("F", "fill"),
    Role.REMAT: ("R", "remat"),
    Role.FLAG_SPILL: ("s", "flag"),
    Role.FLAG_FILL: ("f", "flag"),
    Role.ADDRESS_SPILL: ("s", "flag"),
    Role.ADDRESS_FILL: ("f", "flag"),
    Role.SHARED: ("L", "fill"),
}
"""The letter and the colour of each kind of inserted line."""
_COLUMN_HEIGHT = 620
_LETTER, _LABEL_HEIGHT = 5.9, 11
_LONGEST_NAME = 18

_Run = tuple[float, float]
"""An x and a width."""


class Axis(Struct, frozen=True):
    length: int

    def x(self, position: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * position / max(self.length, 1), 1)

    @property
    def ticks(self) -> list[tuple[float, int]]:
        return [(self.x(at), at) for at in range(0, self.length, _round_step(self.length / 10))]

    def runs(self, spans: Iterable[tuple[int, int]]) -> list[_Run]:
        """Merge the spans, given in order, that touch on paper. Each is at least 1 px wide."""
        merged: list[list[float]] = []
        for start, end in spans:
            left = self.x(start)
            right = max(self.x(end), left + 1)
            if merged and left <= merged[-1][1]:
                merged[-1][1] = max(right, merged[-1][1])
            else:
                merged.append([left, right])
        return [(left, round(right - left, 1)) for left, right in merged]


class Chart(Struct):
    axis: Axis
    ceiling: float
    budgets: list[tuple[int, str]]
    curves: list[tuple[str, str, str]] = field(default_factory=list)
    """Name, colour and path. The first is filled."""
    loops: list[_Run] = field(default_factory=list)
    strips: list[tuple[str, str, list[_Run]]] = field(default_factory=list)
    """Rows of marks under the plot: name, colour and places."""
    top: int = _TOP
    bottom: int = _BOTTOM

    def y(self, level: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * level / self.ceiling, 1)

    @property
    def levels(self) -> list[int]:
        """Those of the grid, but for any whose label would touch a budget's."""
        step = 2 ** max(math.ceil(math.log2(self.ceiling / 6)), 0)
        return [
            level
            for level in range(0, int(self.ceiling) + 1, step)
            if all(abs(self.y(level) - self.y(each)) > _LABEL_HEIGHT for each, _ in self.budgets)
        ]

    def add_curve(self, name: str, colour: str, figures: ArrayLike) -> None:
        """Take at most a step per pixel, each as high as the highest figure in it."""
        heights = np.asarray(figures, np.float64)
        firsts = np.arange(0, len(heights), max(math.ceil(len(heights) / (RIGHT - LEFT)), 1))
        path, last = [f"M{LEFT} {_BOTTOM}"], None
        for first, peak in zip(firsts, np.maximum.reduceat(heights, firsts), strict=True):
            if (y := self.y(float(peak))) != last:
                path.append(f"H{self.axis.x(int(first)):g}V{y:g}")
                last = y
        self.curves.append((name, colour, f"{''.join(path)}H{RIGHT}V{_BOTTOM}"))


def pressure_chart(view: StageView, ceiling: float) -> Chart:
    axis = Axis(len(view.lines))
    chart = Chart(axis, ceiling * 1.06, [(view.budget[File.GRF], "")])
    chart.add_curve("registers in use", "pressure", view.pressure[File.GRF])
    for depth in range(max(block.loop_depth for block in view.blocks)):
        chart.loops += axis.runs((b.start, b.end) for b in view.blocks if b.loop_depth > depth)
    for role, (_, colour) in _MARKED.items():
        places = [(at, at + 1) for at, line in enumerate(view.outlines) if line.role is role]
        if places:
            chart.strips.append((role, colour, axis.runs(places)))
    return chart


def highest(*views: StageView) -> float:
    """A budget far above the curves would flatten them, and stays out of the picture."""
    peak = max(max(*view.pressure[File.GRF], 1) for view in views)
    budgets = (view.budget[File.GRF] for view in views)
    return max([peak, *(each for each in budgets if each <= _HEADROOM * peak)])


def overlay_chart(alignment: ListingAlignment) -> Chart:
    axis = Axis(len(alignment.rows))
    a, b = (view.budget[File.GRF] for view in alignment.views)
    budgets = [(a, "")] if a == b else [(a, "A "), (b, "B ")]
    chart = Chart(axis, highest(*alignment.views) * 1.06, budgets)
    for side, colour in enumerate(("pressure", "spill")):
        chart.add_curve(curve_name(alignment, side), colour, alignment.pressure(side))
    strips = {Change.REMOVED: "only in A", Change.ADDED: "only in B", Change.CHANGED: "changed"}
    for (change, name), colour in zip(strips.items(), ("pressure", "spill", "muted"), strict=True):
        places = [(at, at + 1) for at, row in enumerate(alignment.rows) if row.change is change]
        if places:
            chart.strips.append((name, colour, axis.runs(places)))
    return chart


class RangeRow(Struct, frozen=True):
    """One value, or those of a source variable that have the same fate."""

    name: str
    values: Sequence[Value]
    bars: list[_Run]
    references: list[_Run]


class RangeChart(Struct, frozen=True):
    axis: Axis
    rows: list[RangeRow]
    total: int
    """The values that would be shown if there were room."""
    peak: float

    @property
    def shown(self) -> int:
        return sum(len(row.values) for row in self.rows)


def range_chart(view: StageView) -> RangeChart:
    """Show what was spilled or shared, and then the largest that is live at the peak."""
    axis, peak = Axis(len(view.lines)), view.peak_position
    wanted = [
        live
        for live in view.ranges
        if live.value.file is File.GRF
        if live.value.fate is Fate.SPILLED or live.value.standing == "shared" or live.covers(peak)
    ]
    folded: dict[object, list[LiveRange]] = defaultdict(list)
    for live in wanted:
        part = live.value.variable
        folded[(part.variable, live.value.fate) if part else live.value.id].append(live)
    fates = tuple(Fate)
    groups = sorted(
        folded.values(),
        key=lambda own: (fates.index(own[0].value.fate), -sum(e.value.registers for e in own)),
    )
    in_order = sorted(groups[:_MOST_RANGES], key=lambda own: min(e.segments[0] for e in own))
    rows = [_range_row(axis, own) for own in in_order]
    return RangeChart(axis, rows, len(wanted), axis.x(peak + 0.5))


def _range_row(axis: Axis, ranges: Sequence[LiveRange]) -> RangeRow:
    first = ranges[0].value
    name = str(first.variable or first.name)
    if first.variable and len(ranges) > 1:
        name = f"{first.variable.variable.declared} ×{len(ranges)}"
    segments = sorted(segment for live in ranges for segment in live.segments)
    references = sorted(at for live in ranges for at in (*live.defs, *live.uses))
    values = [live.value for live in ranges]
    return RangeRow(name, values, axis.runs(segments), axis.runs((at, at) for at in references))


class CfgPlot(Struct, frozen=True):
    layout: Layout
    labels: Sequence[tuple[str, str, str]]
    """Each block's two lines, and its colour."""
    columns: Sequence[Box]
    """The picture in pieces that fit a page."""


def flow_graph(view: StageView, final: StageView) -> CfgPlot | None:
    """Colour the blocks by `view`'s pressure, and count in them what `final` has inserted."""
    if not 1 < len(view.blocks) <= MOST_BLOCKS:
        return None
    roles = Counter((final.blocks[line.block].name, line.role) for line in final.lines)
    labels = []
    for block in view.blocks:
        peak = max(view.pressure[File.GRF][block.start : block.end], default=0)
        counts: Counter[str] = Counter()
        for role, (letter, _) in _MARKED.items():
            counts[letter] += roles[block.name, role]
        marks = " ".join(f"{letter}{number}" for letter, number in counts.items() if number)
        heat = _heat(peak / max(view.budget[File.GRF], 1))
        labels.append((f"{block.name[:_LONGEST_NAME]} · {peak:.0f}", marks, heat))
    sizes = [(max(len(a), len(b)) * _LETTER + 14, 29.0 if b else 17.0) for a, b, _ in labels]
    layout = lay_out([block.successors for block in view.blocks], sizes, view.loops)
    bounds, cuts = layout.bounds, [0.0]
    wanted = bounds.bottom / math.ceil(bounds.bottom / _COLUMN_HEIGHT / 4) / 4
    for top in sorted({box.top for box in layout.blocks}):
        if top - cuts[-1] >= max(wanted, _COLUMN_HEIGHT / 2):
            cuts.append(top - 7)
    columns = [
        Box(bounds.left - 4, top, bounds.right + 4, bottom)
        for top, bottom in zip(cuts, [*cuts[1:], bounds.bottom], strict=True)
    ]
    return CfgPlot(layout, labels, columns)


def _heat(share: float) -> str:
    steps = ((1.0, "heat_over"), (0.8, "heat_high"), (0.5, "heat_mid"))
    return next((colour for floor, colour in steps if share > floor), "heat_low")


def _round_step(rough: float) -> int:
    power = 10 ** max(math.floor(math.log10(max(rough, 1))), 0)
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough))
