"""The left margin of a listing: a row's number, then a column per metric."""

from collections.abc import Sequence

from msgspec import Struct

from grfscope.support.numbers import figure
from grfscope.target.types import File
from grfscope.views.stage import StageView

Figures = Sequence[float | None]


class MetricColumn(Struct, frozen=True):
    title: str
    figures: Figures
    """By position."""
    highest: float
    """The figure whose bar fills the column."""
    budget: int | None = None
    """Given for the register pressure, whose bars are coloured by their share of it."""
    is_additive: bool = False

    @property
    def digits(self) -> int:
        return max(len(f"{self.highest:.0f}"), 3)

    def over(self, positions: Sequence[int]) -> float | None:
        """Return the figure of several instructions together, such as those of a source line."""
        known = [each for at in positions if (each := self.figures[at]) is not None]
        return (sum(known) if self.is_additive else max(known)) if known else None


class Gutter(Struct, frozen=True):
    last_number: int = 0
    columns: Sequence[MetricColumn] = ()

    def at(self, position: int) -> Figures:
        return [column.figures[position] for column in self.columns]

    def describe(self, figures: Figures) -> list[str]:
        """Name a row's figures for its tooltip, which words the pressure itself."""
        known = zip(self.columns, figures, strict=True)
        return [f"{c.title}: {figure(n)}" for c, n in known if n is not None and not c.budget]


def gutter_of(view: StageView, *, with_pressure: bool = True) -> Gutter:
    columns = []
    if with_pressure:
        pressure, budget = view.pressure[File.GRF], view.budget[File.GRF]
        columns.append(MetricColumn("Pressure", pressure, max(*pressure, budget), budget))
    for name, metric in view.metrics.items():
        figures = [metric.figures.get(line.id) for line in view.lines]
        title, highest = f"{name} ({metric.origin})", max(filter(None, figures), default=1)
        columns.append(MetricColumn(title, figures, highest, is_additive=metric.is_additive))
    return Gutter(len(view.lines), columns)
