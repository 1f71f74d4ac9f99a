"""What is selected. It is kept by id, so it outlives a change of stage, options or run."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from grfscope.views.runs import Run
from grfscope.views.stage import Line, StageView
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.value_table import root_of


class Selection(Struct, frozen=True):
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
        """Replace ids that only `run` has by those of the input, which all runs share."""
        value = None if self.value is None else root_of(run, self.value)
        return Selection(self.anchor, self.anchor, value)

    def carried(self, old: StageData, new: StageData) -> Selection:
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
