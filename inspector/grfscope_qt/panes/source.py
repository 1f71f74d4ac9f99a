"""The kernel's source, with each line's pressure, spill code, and the registers that it holds."""

from __future__ import annotations

import re
from functools import lru_cache, partial

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QTabBar, QWidget

from grfscope.queries.pressure_by_source import SourceGroup, group_by_source
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.locations import Charge, Location
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import faded, small_font
from grfscope_qt.viewdata.marks import MarkKind
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.source_rows import SourceRow, SourceTab, shown_path, source_tabs
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, Label, framed_button, row
from grfscope_qt.widgets.legend import Legend, LegendKey, Shape, colour_of_kind, draw_tallies, tally
from grfscope_qt.widgets.listing import ListingView, Piece, pieces_of
from grfscope_qt.widgets.pane import Pane

_HELD_COLUMNS = 4.9
_BADGE_COLUMNS = 12
_MISSING = (
    "This file is not beside the dumps or in a folder that you chose, or it has changed since it "
    "was compiled. Only the lines that the dumps quote are shown."
)
_TOKEN = re.compile(
    r"(?P<faint>(?:^|(?<=[;{}),]))\s*//.*|/\*.*?(?:\*/|$)|^\s*#\s*\w+)"
    r"|(?P<opcode>\b(?:(?:__)?(?:kernel|global|local|constant|private)|if|else|for|while|do|return"
    r"|break|continue|switch|case|default|const|static|inline|struct|typedef|void|unsigned|size_t"
    r"|(?:u?(?:char|short|int|long)|half|float|double|bool)\d*)\b)"
    r"|(?P<number>(?<![\w.])\d[\w.]*)"
    r"|(?P<text>\w+|.)"
)


@lru_cache(maxsize=1024)
def _pieces(text: str) -> list[Piece]:
    inks = [str(token.lastgroup) for token in _TOKEN.finditer(text) for _ in token[0]]
    return list(pieces_of(text, inks))


class SourceListing(ListingView):
    """One file of the source."""

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self.path: str | None = None
        self.rows: list[SourceRow] = []
        self._row_of: dict[int | None, int] = {}
        self._held: dict[int, SourceGroup] = {}
        self._defining: Location | None = None

    def set_tab(self, data: StageData, tab: SourceTab) -> None:
        self._data, self.path, self.rows, self._held = data, tab.path, tab.rows, {}
        self._row_of = {row.number: index for index, row in enumerate(tab.rows)}
        self.gutter = tab.gutter
        widest = max((len(row.text) for row in tab.rows), default=0)
        self.set_extent(len(tab.rows), widest + _BADGE_COLUMNS)
        self.follow()

    def follow(self) -> None:
        if (data := self._data) is None or data is not self.context.workspace.stage_data:
            return
        selection = self.context.workspace.selection.current
        position = selection.position(data.view)
        value = None if selection.value is None else data.run.values.get(selection.value)
        self._defining = value.location if value else None
        live = [] if position is None else data.by_source.at(position)
        groups = group_by_source((v for each in live for v in each.values), self._charged)
        self._held = {each.location.line: each for each in groups if each.location}
        location = None if position is None else data.view.lines[position].location
        self.set_current(self._row_of.get(self._number(location)))

    def _charged(self, location: Location) -> Location | None:
        return location.charged(self.context.workspace.charge, self.path)

    def _number(self, location: Location | None) -> int | None:
        """Return the line of this file that a location is charged to."""
        charged = location and self._charged(location)
        return charged.line if charged else None

    @property
    def _held_left(self) -> float:
        return self.gutter_edges(self.gutter)[-1]

    @property
    def _text_left(self) -> float:
        return self._held_left + _HELD_COLUMNS * self.char_width + 3

    def text_width(self) -> float:
        return self.viewport().width() - self._text_left

    def row_text(self, row: int) -> str:
        return self.rows[row].text

    def paint_row(self, painter: QPainter, row: int, area: QRectF) -> None:
        assert self._data
        theme, line = self.theme, self.rows[row]
        if row == self.current_row:
            painter.fillRect(area, theme.selection)
        if row and self.rows[row - 1].number != line.number - 1:
            painter.fillRect(QRectF(0, area.top(), area.width(), 1), theme.border)
        if self._defining and line.number == self._number(self._defining):
            ink = faded(theme.accent, 0.4) if self._defining.guessed else theme.accent
            painter.fillRect(QRectF(0, area.top(), 3, area.height()), ink)
        self.draw_gutter(painter, area, self.gutter, line.number, line.figures)
        if (group := self._held.get(line.number)) and (held := group.registers) >= 0.5:
            colour = theme.of_rank(self._data.by_source.rank(group.location))
            box = QRectF(self._held_left, area.top() + 1, 4, area.height() - 2)
            painter.fillRect(box, colour)
            box.setWidth(_HELD_COLUMNS * self.char_width)
            painter.fillRect(box, faded(colour, 0.3))
            figure = f"{'~' * bool(group.guessed)}{held:.0f}".rjust(4)
            self.draw_text(painter, box.left() + 4, area, figure, theme.text)
        badges = sum(width + 2 for _, _, width in tally(line.marks))
        self._paint_text(painter, line, area.adjusted(self._text_left, 0, -badges - 2, 0))
        if badges:
            place = area.adjusted(area.width() - badges, 1, 0, -1)
            draw_tallies(painter, theme, [(place, line.marks)])

    def _paint_text(self, painter: QPainter, line: SourceRow, area: QRectF) -> None:
        painter.save()
        painter.setClipRect(area)
        self.shade_matches(painter, area, line.text)
        self.draw_pieces(painter, area, _pieces(line.text))
        painter.restore()

    def _holder_at(self, row: int, x: float | None) -> SourceGroup | None:
        inside = x is not None and self._held_left <= x < self._text_left
        return self._held.get(self.rows[row].number) if inside else None

    def is_link(self, row: int, x: float) -> bool:
        return self._holder_at(row, x) is not None

    def activate(self, row: int, x: float | None) -> bool:
        assert self._data
        model, view, peak = self.context.workspace.selection, self._data.view, self.rows[row].peak
        if holder := self._holder_at(row, x):
            model.select(model.current.of_value(holder.values[0].id, view))
        elif peak is not None:
            model.select(model.current.at(view.lines[peak]), remember=x is not None)
        return peak is not None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif (row := self._row_at(event.position())) is not None:
            place = Location(self.path or "", self.rows[row].number)
            self.context.workspace.editor_wanted.emit(place)

    def tip(self, row: int, x: float) -> str:
        assert self._data
        view, line = self._data.view, self.rows[row]
        notes = [line.text.strip()]
        if line.peak is not None:
            peak = f"{view.pressure[File.GRF][line.peak]:.0f} at #{line.peak}"
            notes.append(f"{count(len(line.positions), 'instruction')}; highest pressure {peak}")
        if line.guessed:
            notes.append(f"For {line.guessed:,} of them the line is guessed from a neighbour's")
        notes += self.gutter.describe(line.figures)
        notes.append(", ".join(count(number, kind) for kind, number in line.marks.items()))
        if holder := self._held.get(line.number):
            held = f"{count(holder.registers, 'register')} in {count(len(holder.values), 'value')}"
            notes.append(f"Holds {held} at the cursor: {holder.place}")
        if self._defining and line.number == self._number(self._defining):
            notes.append(f"Defines the selected value: {self._defining.with_calls}")
        return tip(*notes, title=str(Location(self.path or "", line.number)))


class SourcePane(Pane):
    name, title = "source", "Source"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self._files: list[SourceTab] = []
        self._followed = Selection()
        self.listing = SourceListing(context)
        self.legend = Legend()
        self.tabs = QTabBar(expanding=False, drawBase=False, usesScrollButtons=True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideNone)
        self.tabs.setFont(small_font())
        self.tabs.setAccessibleName("Source files")
        self.tabs.currentChanged.connect(self._show_file)
        self.charge = Dropdown(
            "Count inlined code under its own line, or under the call that it was inlined at",
            tuple(each.capitalize() for each in Charge),
        )
        self.charge.activated.connect(lambda at: self.workspace.set_charge(list(Charge)[at]))
        self.edit_button = framed_button("Edit", small=True)
        self.edit_button.setToolTip(
            tip("Open the current line in your editor (E). A double click opens any line.")
        )
        self.edit_button.clicked.connect(self._edit)
        self.tools = [self.charge, self.edit_button]
        self.find_button = framed_button("Find sources…", small=True)
        self.find_button.clicked.connect(self.workspace.sources_wanted)
        absence = Label("The full text is not at hand.", "muted", small=True)
        absence.setToolTip(tip(_MISSING))
        self.missing = QWidget()
        self.missing.setLayout(row(absence, self.find_button, stretch=absence, margin=3))
        legend = row(self.legend, margin=3)
        self.lay_out(self.tabs, self.missing, self.listing, legend, main=self.listing)

    def applies(self, data: StageData) -> bool:
        return any(line.location for line in data.view.lines)

    def show_stage(self, data: StageData) -> None:
        self.caption.setText(data.provenance)
        self.charge.setCurrentIndex(list(Charge).index(self.workspace.charge))
        self.charge.setVisible(
            any(at.location and at.location.inlined_at for at in data.view.lines)
        )
        self.caption.setToolTip(
            tip(
                "Columns: line; highest pressure among its instructions; registers that the values"
                " it defines hold at the cursor, with ~ if the line of some is guessed; the"
                " count of each kind of mark."
            )
        )
        theme = self.theme
        entries = [
            LegendKey(Shape.BOX, theme.heat_over, "peak"),
            LegendKey(Shape.TICK, theme.of_rank(0), "held here"),
        ]
        present = {mark.kind for marks in data.marks.values() for mark in marks}
        kinds = (kind for kind in MarkKind if kind in present)
        entries += [LegendKey(Shape.BOX, colour_of_kind(theme, kind), kind) for kind in kinds]
        self.legend.set_entries(entries)
        self.compute(partial(source_tabs, data), partial(self._set_files, data))

    def show_selection(self, data: StageData) -> None:
        if data is not self._data:
            return
        # Turn to the file of what was chosen last: a new value's definition, or else the cursor.
        before, self._followed = self._followed, self.selection
        position, value = self.selection.position(data.view), self.selection.value
        location = None if position is None else data.view.lines[position].location
        if value not in (None, before.value) and position == before.position(data.view):
            chosen = None if value is None else data.run.values.get(value)
            location = chosen.location if chosen else None
        if location:
            self._turn_to(shown_path(location, self.workspace.charge, self.listing.path))
        self.listing.follow()

    def _set_files(self, data: StageData, files: list[SourceTab]) -> None:
        self._data, self._files, self._followed = data, files, self.selection
        with QSignalBlocker(self.tabs):
            while self.tabs.count():
                self.tabs.removeTab(0)
            for each in files:
                marks = each.marks
                spills = f" · {count(marks[MarkKind.SPILL], 'spill')}" * (MarkKind.SPILL in marks)
                index = self.tabs.addTab(each.title.replace("&", "&&") + spills)
                counts = ", ".join(count(number, kind) for kind, number in marks.items())
                self.tabs.setTabToolTip(index, tip(each.path, counts))
            self._turn_to(self.listing.path)
        if files:
            self._show_file(self.tabs.currentIndex())
            self.show_selection(data)
        else:
            self.say("These files name no source lines. Compile with -g to get them.")

    def _edit(self) -> None:
        if rows := self.listing.rows:
            number = rows[self.listing.current_row or 0].number
            self.workspace.editor_wanted.emit(Location(self.listing.path or "", number))

    def _turn_to(self, path: str | None) -> None:
        for index, each in enumerate(self._files):
            if each.path == path:
                self.tabs.setCurrentIndex(index)

    def _show_file(self, index: int) -> None:
        assert self._data
        self.missing.setVisible(not self._files[index].is_whole)
        self.listing.set_tab(self._data, self._files[index])
