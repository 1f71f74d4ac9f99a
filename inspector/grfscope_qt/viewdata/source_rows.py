"""The rows of the Source pane: for each file, its lines with the instructions charged to them."""

from __future__ import annotations

from collections import Counter

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.target.types import File
from grfscope.views.locations import Charge, Location, SourceFile, names_of_namesakes
from grfscope_qt.viewdata.gutter import Figures, Gutter
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.stage_data import StageData


class SourceRow(Struct):
    number: int
    text: str
    peak: int | None = None
    """The position of its instruction with the highest pressure."""
    positions: list[int] = field(default_factory=list)
    guessed: int = 0
    """How many of its instructions have no location of their own."""
    figures: Figures = ()
    marks: Counter[MarkKind] = field(default_factory=Counter)


class SourceTab(Struct, frozen=True):
    path: str
    title: str
    is_whole: bool
    rows: list[SourceRow]
    gutter: Gutter

    @property
    def marks(self) -> Counter[MarkKind]:
        return sum((row.marks for row in self.rows if row.marks), Counter())


def source_tabs(data: StageData) -> list[SourceTab]:
    """Return a tab for each file that has code or calls it, the kernel's own file first."""
    view, charge = data.view, data.by_source.charge
    positions: dict[Location, list[int]] = {}
    for position, line in enumerate(view.lines):
        if line.location:
            positions.setdefault(line.location, []).append(position)
    rows: dict[str, dict[int, SourceRow]] = {}
    for location, own in positions.items():
        for path in dict.fromkeys(each.path for each in (location, *location.inlined_at)):
            if path not in rows:
                lines = view.sources.files.get(path, SourceFile()).lines
                rows[path] = {n: SourceRow(n, _narrowed(text)) for n, text in lines.items()}
            if charged := location.charged(charge, path):
                row = rows[path].setdefault(charged.line, SourceRow(charged.line, ""))
                row.positions += own
                row.guessed += len(own) * location.guessed
    paths = [path for path in {**view.sources.files, **rows} if path in rows]
    names = names_of_namesakes([*view.sources.files, *paths])
    titles = (Location(path, 0).named(names).file or "unnamed file" for path in paths)
    return [_tab(data, path, title, rows[path]) for path, title in zip(paths, titles, strict=True)]


def shown_path(location: Location, charge: Charge, current: str | None) -> str:
    """Return the file to show a location in. The current one stays if it has a line for it."""
    if current is not None and location.charged(charge, current):
        return current
    return (location.charged(charge) or location).path


def _tab(data: StageData, path: str, title: str, by_number: dict[int, SourceRow]) -> SourceTab:
    pressure = data.view.pressure[File.GRF]
    rows = [by_number[number] for number in sorted(by_number)]
    for row in rows:
        row.positions.sort()
        row.peak = max(row.positions, key=pressure.__getitem__, default=None)
        row.figures = [column.over(row.positions) for column in data.gutter.columns]
        row.marks.update(mark.kind for at in row.positions for mark in data.marks.get(at, ()))
    # A source line's sum can exceed the figure of any one instruction, so scale the bars anew.
    columns = [
        replace(column, highest=max([column.highest, *(row.figures[at] or 0 for row in rows)]))
        for at, column in enumerate(data.gutter.columns)
    ]
    is_whole = data.view.sources.files.get(path, SourceFile()).is_whole
    return SourceTab(path, title, is_whole, rows, Gutter(rows[-1].number if rows else 0, columns))


def _narrowed(text: str) -> str:
    """Halve the indentation, to leave room for the code in a narrow pane."""
    text = text.expandtabs(4).rstrip()
    return text[(len(text) - len(text.lstrip())) // 2 :]
