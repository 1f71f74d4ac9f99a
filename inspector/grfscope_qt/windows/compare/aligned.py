"""The two sides' code, lined up."""

from __future__ import annotations

from PySide6.QtCore import Signal

from grfscope.compare.align import ListingAlignment
from grfscope.options.settings import Options
from grfscope.queries.diff import Fold, Row
from grfscope.views.runs import Run
from grfscope_qt.panes.diff import DiffListing
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.viewdata.diff_rows import StageDiff


class AlignedListing(DiffListing):
    """It has an empty workspace: the inspector's selection means nothing in another build."""

    picked = Signal(int)
    """A row of the alignment."""

    def __init__(self, context: PaneContext) -> None:
        super().__init__(
            PaneContext(Workspace(Options()), context.themes, spelling=context.spelling)
        )
        self._indices: dict[Row, int] = {}
        self._row: Row | None = None
        context.themes.changed.connect(self.viewport().update)

    def set_alignment(self, runs: tuple[Run, Run], alignment: ListingAlignment) -> None:
        self._indices, self._row = {row: at for at, row in enumerate(alignment.rows)}, None
        self.set_diff(StageDiff(runs, alignment.views, alignment.rows))
        self.verticalScrollBar().setValue(0)

    def mark(self, index: int) -> None:
        """Go to a row, unfolding it if need be."""
        assert self.diff
        folds = (entry for entry, _ in self.entries if isinstance(entry, Fold))
        if hidden := next((each for each in folds if each.start <= index < each.end), None):
            self._opened.add(hidden)
            self._arrange()
        self._row = self.diff.rows[index]
        self.follow()

    def follow(self) -> None:
        at = self.current_row
        if at is None or self.entries[at][0] is not self._row:
            at = next((n for n, (entry, _) in enumerate(self.entries) if entry is self._row), None)
        self.set_current(at)

    def activate(self, row: int, x: float | None) -> bool:
        entry = self.entries[row][0]
        if isinstance(entry, Fold):
            return super().activate(row, x)
        self.set_current(row)
        self.picked.emit(self._indices[entry])
        return True
