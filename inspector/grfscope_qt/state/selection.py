"""What is selected. It is kept by id, so it outlives a change of stage, options or run."""

from __future__ import annotations

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from grfscope.views.runs import Run
from grfscope.views.stage import Line, StageView
from grfscope_qt.viewdata.stage_data import Shown
from grfscope_qt.viewdata.value_table import root_of

HISTORY_LENGTH = 200


@dataclass(frozen=True)
class Selection:
    instruction: int | None = None
    anchor: int | None = None
    """The input instruction that stands for `instruction` in stages that lack it."""
    value: int | None = None

    def position(self, view: StageView) -> int | None:
        return view.locate(self.instruction, self.anchor)

    def at(self, line: Line, value: int | None = None) -> Selection:
        """Move to a line. The value stays selected unless another is given."""
        return Selection(line.id, line.anchor, self.value if value is None else value)

    def moved(self, step: int, view: StageView) -> Selection:
        position = (self.position(view) or 0) + step
        return self.at(view.lines[min(max(position, 0), len(view.lines) - 1)])

    def of_value(self, value: int, view: StageView) -> Selection:
        """Select a value. The cursor stays if the value is live there, else goes to its start."""
        live, position = view.range_of.get(value), self.position(view)
        if live is None:  # An expression that is not shared has uses and no range.
            here = [] if position is None else [view.lines[position]]
            for line in (*here, *view.lines):
                if any(mention.value == value for mention in line.mentions):
                    return self.at(line, value)
        if live is None or (position is not None and live.covers(position)):
            return replace(self, value=value)
        return self.at(view.lines[live.defs[0] if live.defs else live.segments[0][0]], value)

    def outside(self, run: Run) -> Selection:
        """Trade the ids that only `run` knows for those of the allocator's input."""
        value = None if self.value is None else root_of(run, self.value)
        return Selection(self.anchor, self.anchor, value)

    def carried(self, old: Shown, new: Shown) -> Selection:
        """Like `outside`, but keep an inserted line or a temporary that both runs made alike."""
        kept = self.outside(old.run)
        before, after = self.position(old.view), new.view.locate(self.instruction)
        if before is not None and after is not None:
            was, now = old.view.lines[before], new.view.lines[after]
            if (was.anchor, was.text) == (now.anchor, now.text):
                kept = replace(kept, instruction=self.instruction)
        peak = new.view.lines[new.view.peak_position]
        if before == old.view.peak_position and peak.anchor == self.anchor:
            kept = replace(kept, instruction=peak.id)  # Each run numbers its own markers.
        same_name = old.name_of(self.value) == new.name_of(self.value)
        if same_name and self.outside(new.run).value == kept.value:
            kept = replace(kept, value=self.value)
        return kept


class SelectionModel(QObject):
    """Setting an equal selection does nothing, so echoes between panes stop by themselves."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._history = [Selection()]
        self._index = 0

    @property
    def current(self) -> Selection:
        return self._history[self._index]

    def select(self, selection: Selection, *, remember: bool = True) -> None:
        """`remember=False` is for small steps, which Back should not have to retrace."""
        if selection != self.current:
            kept = self._history[: self._index + remember]
            self._history = [*kept[-HISTORY_LENGTH:], selection]
            self._index = len(self._history) - 1
            self.changed.emit()

    def can_step(self, step: int) -> bool:
        return 0 <= self._index + step < len(self._history)

    def step(self, step: int) -> None:
        """Go back (-1) or forward (+1)."""
        if self.can_step(step):
            self._index += step
            self.changed.emit()

    def restart(self, selection: Selection) -> None:
        """Forget the history. Silent: it comes with a new stage, which redraws every pane."""
        self._history, self._index = [selection], 0

    def carry(self, old: Shown, new: Shown) -> None:
        """Make the history valid in another run of the kernel. Silent, like `restart`."""
        self._history = [selection.carried(old, new) for selection in self._history]
