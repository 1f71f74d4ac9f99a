"""Two stages against each other, as the rows of a listing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from grfscope.queries.diff import Change, Fold, Row, fold
from grfscope.views.runs import Run
from grfscope.views.stage import StageView
from grfscope_qt.viewdata.gutter import gutter_of
from grfscope_qt.viewdata.stage_data import indexed


class StageDiff:
    """The slow work is done once, here, so that folding and unfolding rows is quick."""

    def __init__(
        self, runs: tuple[Run, Run], views: tuple[StageView, StageView], rows: list[Row]
    ) -> None:
        self.runs, self.views, self.rows = runs, (indexed(views[0]), indexed(views[1])), rows
        self.gutters = [gutter_of(view, with_pressure=False) for view in views]
        self.counts = Counter(row.change for row in rows)
        self.renamed = sum(row.is_renamed for row in rows)
        self.columns = max(len(line.text) for view in views for line in view.lines)
        self.folds = {each.start: each for each in fold(rows) if isinstance(each, Fold)}
        self.is_changed = np.array([row.change is Change.CHANGED for row in rows], np.bool_)
        sides = [row.before for row in rows], [row.after for row in rows]
        self._reached = [
            np.maximum.accumulate(np.array([-1 if at is None else at for at in side], np.intp))
            for side in sides
        ]

    def index_of(self, side: int, position: int) -> int | None:
        """Return the row of a line, or of the last one before it that is compared."""
        reached = self._reached[side]
        if not len(reached) or reached[-1] < 0:
            return None
        last = reached[max(int(np.searchsorted(reached, position, "right")) - 1, 0)]
        return int(np.searchsorted(reached, max(last, 0)))


class Entries:
    """What each row of the listing shows, and from which side when they are not side by side."""

    def __init__(self, diff: StageDiff, opened: Collection[Fold], *, split: bool) -> None:
        self._diff = diff
        self._folds = {at: each for at, each in diff.folds.items() if each not in opened}
        heights = 1 + (diff.is_changed & (not split))
        for each in self._folds.values():
            heights[each.start + 1 : each.end] = 0
        self._ends = np.cumsum(heights)

    def __len__(self) -> int:
        return int(self._ends[-1]) if len(self._ends) else 0

    def __getitem__(self, row: int) -> tuple[Row | Fold, int]:
        index = int(self._ends.searchsorted(row, "right"))
        entry = self._diff.rows[index]
        is_last = row == self._ends[index] - 1
        return self._folds.get(index, entry), int(is_last and entry.after is not None)

    def __iter__(self) -> Iterator[tuple[Row | Fold, int]]:
        return map(self.__getitem__, range(len(self)))

    def row_of(self, index: int) -> int:
        """Return the row that shows a row of the comparison, or the fold that hides it."""
        return int(self._ends[index]) - 1
