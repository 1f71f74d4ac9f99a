"""The rows of a stage's listing: its lines, under their blocks and source lines."""

from __future__ import annotations

from enum import Enum, auto

from grfscope.views.stage import Line, StageView

_ALIKE_COLUMNS = 24


class RowKind(Enum):
    BLOCK = auto()
    SOURCE = auto()
    LINE = auto()


class Outline:
    def __init__(self, view: StageView, *, with_source: bool) -> None:
        self.rows: list[tuple[RowKind, int]] = []
        """Each with the position that it shows, or stands before."""
        self.row_of: list[int] = []
        """By position."""
        self.columns = max(len(line.text) for line in view.lines)
        block = source = None
        for position, line in enumerate(view.lines):
            if line.block != block:
                block, source = line.block, None
                self.rows.append((RowKind.BLOCK, position))
            place = line.location and line.location.own_line
            if with_source and place not in (None, source) and line.id == line.anchor:
                source = place
                if not _repeats(view, line):
                    self.rows.append((RowKind.SOURCE, position))
            self.row_of.append(len(self.rows))
            self.rows.append((RowKind.LINE, position))


def _repeats(view: StageView, line: Line) -> bool:
    """Where the IR is its own source, the source line would only say the same again."""
    text = view.sources.text(line.location).strip()
    return bool(text) and line.text.strip().startswith(text[:_ALIKE_COLUMNS])
