"""Two stages against each other: side by side where there is room, else one above the other."""

from __future__ import annotations

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from grfscope.queries.agreement import share_ids
from grfscope.queries.diff import Change, Fold, Row, changed_spans, diff_stages
from grfscope.support.numbers import count
from grfscope.views.runs import Run
from grfscope.views.stage import Line, Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded, small_font
from grfscope_qt.viewdata.diff_rows import Entries, StageDiff
from grfscope_qt.viewdata.gutter import Gutter
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, IconButton, Label, row
from grfscope_qt.widgets.listing import ListingView
from grfscope_qt.widgets.pane import Pane

_SIDE_BY_SIDE_WIDTH = 820
_Pick = tuple[Origin, str]


def _compare(before: Run, before_stage: str, after: Run, after_stage: str) -> StageDiff:
    views = before.view(before_stage), after.view(after_stage)
    return StageDiff((before, after), views, diff_stages(*views))


class DiffListing(ListingView):
    def __init__(self, context: PaneContext) -> None:
        self._split, self._gutters = False, [Gutter(), Gutter()]
        super().__init__(context)
        self.diff: StageDiff | None = None
        self.entries: Entries | tuple[tuple[Row | Fold, int], ...] = ()
        self._opened: set[Fold] = set()

    def set_diff(self, diff: StageDiff) -> None:
        self.diff, self._opened = diff, set()
        last = max(gutter.last_number for gutter in diff.gutters)
        self._gutters = [replace(gutter, last_number=last) for gutter in diff.gutters]
        self._arrange()

    def follow(self) -> None:
        """Go to the selected line, or to the fold or neighbour that stands for it."""
        data = self.context.workspace.stage_data
        if self.diff is None or data is None or not isinstance(self.entries, Entries):
            return
        selection, found = self.context.workspace.selection.current, []
        for side in (1, 0):
            view = self.diff.views[side]
            own = self.diff.runs[side] is data.run
            wanted = selection.instruction if own else selection.anchor
            position = view.locate(wanted, selection.anchor)
            index = None if position is None else self.diff.index_of(side, position)
            if position is not None and index is not None:
                found.append((view.lines[position].id == wanted, self.entries.row_of(index)))
        best = max(found, key=lambda each: each[0], default=None)
        current = self.current_row
        if best and current is not None and self.entries[current][0] is self.entries[best[1]][0]:
            self.set_current(current)
        else:
            self.set_current(best[1] if best else None)

    def step_to_change(self, step: int) -> None:
        def changed(index: int) -> bool:
            entry = self.entries[index][0]
            return isinstance(entry, Row) and entry.change is not Change.SAME

        total = len(self.entries)
        start = -1 if self.current_row is None else self.current_row
        for distance in range(1, total + 1):
            index = (start + step * distance) % total
            if changed(index) and (index == 0 or not changed(index - 1)):
                self.activate(index, 0.0)
                return

    def _arrange(self) -> None:
        assert self.diff
        self.entries = Entries(self.diff, self._opened, split=self._split)
        self.current_row = None
        self.set_extent(len(self.entries), self.diff.columns + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        split = self.width() >= _SIDE_BY_SIDE_WIDTH
        if split != self._split:
            self._split = split
            if self.diff:
                self._arrange()
                self.follow()
        super().resizeEvent(event)

    @property
    def _code_left(self) -> float:
        return max(self.gutter_edges(each)[-1] for each in self._gutters) + 1.6 * self.char_width

    def text_width(self) -> float:
        return self.viewport().width() / (1 + self._split) - self._code_left

    def _line(self, entry: Row, side: int) -> Line | None:
        assert self.diff
        position = (entry.before, entry.after)[side]
        return None if position is None else self.diff.views[side].lines[position]

    def _hit(self, row: int, x: float | None) -> tuple[int, Line | None, int | None]:
        """Return the side, line and value at a place."""
        entry, side = self.entries[row]
        if isinstance(entry, Fold):
            return side, None, None
        half, left = self.viewport().width() / 2, self._code_left
        if self._split and x is not None and self._line(entry, int(x >= half)):
            side = int(x >= half)
        if self._split:
            left += side * half
        line = self._line(entry, side)
        mention = self.mention_at(line, left, x) if line and x is not None else None
        return side, line, mention.value if mention else None

    def paint_row(self, painter: QPainter, row: int, area: QRectF) -> None:
        entry, side = self.entries[row]
        if isinstance(entry, Fold):
            painter.fillRect(area, self.theme.raised)
            painter.setFont(small_font())
            self.draw_text(painter, self._code_left, area, self.row_text(row), self.theme.muted)
        elif self._split:
            half = area.width() / 2
            self._paint_side(painter, entry, 0, area.adjusted(0, 0, -half, 0))
            self._paint_side(painter, entry, 1, area.adjusted(half, 0, 0, 0))
            painter.fillRect(QRectF(half, area.top(), 1, area.height()), self.theme.border)
        else:
            self._paint_side(painter, entry, side, area)
        if row == self.current_row:
            painter.fillRect(area, faded(self.theme.accent, 0.14))
            painter.fillRect(QRectF(0, area.top(), 3, area.height()), self.theme.accent)

    def _paint_side(self, painter: QPainter, entry: Row, side: int, area: QRectF) -> None:
        assert self.diff
        theme, line = self.theme, self._line(entry, side)
        if line is None:
            painter.fillRect(area, theme.raised)
            return
        code = area.adjusted(self._code_left, 0, 0, 0)
        if entry.change is not Change.SAME:
            colour = theme.good if side else theme.bad
            painter.fillRect(area, faded(colour, 0.07 if entry.change is Change.CHANGED else 0.15))
            self.draw_text(painter, code.left() - 1.6 * self.char_width, area, "−+"[side], colour)
            if other := self._line(entry, 1 - side):
                spelt = self.context.spelling.text_of
                for span in changed_spans(spelt(line), spelt(other)):
                    self.shade(painter, code, span, faded(colour, 0.2))
        gutter, position = self._gutters[side], (entry.before, entry.after)[side] or 0
        self.draw_gutter(painter, area, gutter, position, gutter.at(position))
        run, workspace = self.diff.runs[side], self.context.workspace
        selection = workspace.selection.current
        if workspace.stage_data and workspace.stage_data.run is not run:
            selection = selection.outside(workspace.stage_data.run)
        self.draw_code(painter, code, line, run, selection.value, fates=entry.change is Change.SAME)

    def row_text(self, row: int) -> str:
        entry, line = self.entries[row][0], self._hit(row, None)[1]
        if isinstance(entry, Fold):
            noun = "unchanged or renamed" if self.diff and self.diff.renamed else "unchanged"
            return f"⋯  {count(entry.end - entry.start, f'{noun} line')}"
        return line.text if line else ""

    def is_link(self, row: int, x: float) -> bool:
        _, line, value = self._hit(row, x)
        return line is None or value is not None

    def tip(self, row: int, x: float) -> str:
        assert self.diff
        side, line, _ = self._hit(row, x)
        view = self.diff.views[side]
        if line is None:
            return tip("Click to unfold.")
        gutter = self._gutters[side]
        figures = gutter.describe(gutter.at(view.locate(line.id) or 0))
        return tip(" ".join(line.text.split()), *figures, title=f"{view.origin} · {view.name}")

    def activate(self, row: int, x: float | None) -> bool:
        assert self.diff
        entry, workspace = self.entries[row][0], self.context.workspace
        side, line, value = self._hit(row, x)
        if isinstance(entry, Fold) and x is not None:
            top = self.verticalScrollBar().value()
            self._opened.add(entry)
            self._arrange()
            self.follow()
            self.verticalScrollBar().setValue(top)
        if line is None or workspace.stage_data is None:
            return False
        run, picked = self.diff.runs[side], Selection().at(line, value)
        if run is not workspace.stage_data.run:
            picked = picked.outside(run)
        if picked.value is None:
            picked = replace(picked, value=workspace.selection.current.value)
        self.set_current(row)
        workspace.selection.select(picked, remember=x is not None)
        self.set_current(row)
        return True


class DiffPane(Pane):
    name, title = "diff", "Diff"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.listing = DiffListing(context)
        self.before, self.after = Dropdown("The stage before"), Dropdown("The stage after")
        self._picks: list[_Pick] = []
        self._chosen: tuple[_Pick, _Pick] | None = None
        self._chosen_for: object = None
        self.before.activated.connect(self._choose)
        self.after.activated.connect(self._choose)
        self.workspace.runs_changed.connect(self._list_stages)
        step, themes = self.listing.step_to_change, context.themes
        self.next_change = IconButton(themes, "down", "Next change", lambda: step(1))
        self.tools = [IconButton(themes, "up", "Previous change", lambda: step(-1))]
        self.tools.append(self.next_change)
        arrow = Label("→", "muted")
        arrow.setFixedWidth(arrow.sizeHint().width())
        choosers = row(self.before, arrow, self.after, margin=3)
        choosers.setStretch(0, 1)
        choosers.setStretch(2, 1)
        self.lay_out(choosers, self.listing, main=self.listing)

    def applies(self, data: StageData) -> bool:
        return len(data.run.stages) > 1 or data.is_preview

    def show_stage(self, data: StageData) -> None:
        """The user's pair holds until another kernel, origin or stage is shown."""
        if data.is_preview:
            self.say("There is only one stage so far.")
            return
        stage_key = (data.kernel, data.run.origin, data.view.name)
        if stage_key != self._chosen_for:
            self._chosen, self._chosen_for = None, stage_key
        self._list_stages()
        (first, before), (second, after) = self._pair(data)
        old, new = self.workspace.run(first), self.workspace.run(second)
        assert old and new
        self.compute(lambda: _compare(old, before, new, after), self._show_diff)

    def show_selection(self, data: StageData) -> None:
        self.listing.follow()

    def _pair(self, data: StageData) -> tuple[_Pick, _Pick]:
        """By default: what the allocator did to its input, or what the shown stage's pass did."""
        if self._chosen and all(pick in self._picks for pick in self._chosen):
            return self._chosen
        origin, names = data.run.origin, [stage.name for stage in data.run.stages]
        index = names.index(data.view.name)
        # Lowering to another IR replaces every line, which tells nothing.
        if data.other and ((data.other_is_later and data.other.is_related) or index == 0):
            return (origin, data.view.name), (origin, data.other.name)
        return (origin, names[max(index - 1, 0)]), (origin, data.view.name)

    def _list_stages(self) -> None:
        data = self.workspace.stage_data
        if data is None or data.is_preview:
            return
        known = filter(None, map(self.workspace.run, Origin))
        runs = [run for run in known if run is data.run or share_ids(run, data.run)]
        self._picks = [(run.origin, stage.name) for run in runs for stage in run.stages]
        here = data.run.origin
        labels = [stage if of is here else f"{of}: {stage}" for of, stage in self._picks]
        for choice, pick in zip((self.before, self.after), self._pair(data), strict=True):
            choice.set_entries(labels, self._picks.index(pick))

    def _choose(self) -> None:
        picks = self._picks
        self._chosen = picks[self.before.currentIndex()], picks[self.after.currentIndex()]
        self.invalidate()

    def _show_diff(self, diff: StageDiff) -> None:
        counts = diff.counts
        origins = " → ".join(dict.fromkeys(view.origin for view in diff.views))
        self.caption.setText(
            f"{origins} · +{counts[Change.ADDED]:,} −{counts[Change.REMOVED]:,}"
            f" ~{counts[Change.CHANGED]:,}" + f" · {diff.renamed:,} renamed" * bool(diff.renamed)
        )
        renamed = "A line that only got its registers counts as unchanged." * bool(diff.renamed)
        self.caption.setToolTip(tip("Lines added (+), removed (−) and changed (~).", renamed))
        if diff.views[0] is diff.views[1]:
            self.caption.setText(f"{origins} · choose two stages")
        self.listing.set_diff(diff)
        self.listing.follow()
