"""The selected operand on its register rows, coloured by legal piece. Every field can be edited."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QScrollArea, QSpinBox, QWidget

from grfscope.queries.region_finder import Operand, operands_of, regions_of
from grfscope.queries.region_split import MOST_ELEMENTS, MOST_OFFSET, TYPES, Part, Query, split
from grfscope.support.errors import GrfscopeError
from grfscope.target.platforms import PLATFORMS
from grfscope.target.vector import find_target
from grfscope.views.stage import Line, StageView
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import Dropdown, Label, column
from grfscope_qt.widgets.lanes import LaneGrid, piece_colour
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.rich_text import inked

# The label, the least and the most of each number, and what the least stands for.
_NUMBERS = {
    "vertical": ("Vert. stride", 0, MOST_ELEMENTS, ""),
    "width": ("Width", 0, MOST_ELEMENTS, ""),
    "stride": ("Stride", 0, MOST_ELEMENTS, ""),
    "elements": ("Lanes", 1, MOST_ELEMENTS, ""),
    "offset": ("Offset, B", 0, MOST_OFFSET, ""),
    "vector_elements": ("Vector size", 0, MOST_ELEMENTS, "any"),
    "parent_width": ("Parent width", 0, MOST_ELEMENTS, "none"),
}
_ALIGNMENTS = (1, 2, 4, 8, 16, 32, 64)
_STARTS = ("constant", "per row", "variable", *(f"{each}n" for each in _ALIGNMENTS[1:]))
_FIELDS_PER_ROW = 4
_MOST_REASONS = 12
_MOST_PARTS = 16
_EXAMPLE = Query(16, 4, 1, "d", 16)


class RegionPane(Pane):
    name, title = "region", "Region"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.parts: Sequence[Part] = ()
        self._value: int | None = None
        self._chosen_at: int | None = None
        """The cursor when the value was selected. Once it moves, the pane follows the cursor."""
        self._operands: list[Operand] = []
        self._register: int | None = None
        self._row_starts: tuple[int, ...] = ()
        self.operand = Dropdown("Operand of the selected instruction")
        self.operand.setMaximumWidth(170)
        self.operand.setPlaceholderText("no operand")
        self.tools = [self.operand]
        self.numbers = {key: _spin_box(*spec) for key, spec in _NUMBERS.items()}
        self.type = Dropdown("Element type", TYPES)
        self.start = Dropdown("How the start is given; 32n is a multiple of 32 bytes", _STARTS)
        self.direction = Dropdown("Whether the region is read or written", ("read", "write"))
        self.target = Dropdown("Whose rules apply", tuple(each.name for each in PLATFORMS))
        self.grid = LaneGrid(self.theme)
        self.reasons = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText, margin=6)
        self.reasons.setFont(small_font())
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._content, self._scroller = QWidget(), QScrollArea(widgetResizable=True)
        column(self._content, self._form(), self.grid, self.reasons, stretch=self.reasons)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(self._content)
        column(self, self._scroller, stretch=self._scroller)
        self.operand.activated.connect(self._take_operand)
        for box in self.numbers.values():
            box.valueChanged.connect(self._edited)
        for choice in (self.type, self.start, self.direction, self.target):
            choice.activated.connect(self._edited)
        self._fill(_EXAMPLE)

    def _form(self) -> QWidget:
        fields: list[tuple[str, QWidget]] = [
            (_NUMBERS[key][0], box) for key, box in self.numbers.items()
        ]
        fields.insert(3, ("Type", self.type))
        fields += [("Start", self.start), ("Move", self.direction), ("Target", self.target)]
        form = QWidget()
        layout = QGridLayout(form)
        layout.setContentsMargins(6, 4, 6, 6)
        layout.setHorizontalSpacing(5)
        layout.setVerticalSpacing(1)
        for at, (title, field) in enumerate(fields):
            line, place = divmod(at, _FIELDS_PER_ROW)
            label = Label(title, "muted", small=True)
            layout.addWidget(label, 2 * line, place)
            layout.addWidget(field, 2 * line + 1, place)
            layout.setColumnStretch(place, 1)
        return form

    def applies(self, data: StageData) -> bool:
        is_dump_alone = data.kernel.facts.level.is_lowered and len(data.run.stages) == 1
        return data.allocates and not is_dump_alone

    def missing_height(self) -> int:
        return (
            self._content.heightForWidth(self._content.width()) - self._scroller.viewport().height()
        )

    def show_stage(self, data: StageData) -> None:
        names = [data.kernel.facts.platform, *(each.name for each in PLATFORMS)]
        self.target.set_entries(list(dict.fromkeys(filter(None, names))), 0)
        self.reasons.setStyleSheet(f"background: {self.theme.base.name()}")

    def show_selection(self, data: StageData) -> None:
        view, grf_bytes = data.view, find_target(self.target.itemText(0)).grf_bytes
        position = self.selection.position(view)
        if self.selection.value != self._value:
            self._value, self._chosen_at = self.selection.value, position
        is_new = position == self._chosen_at
        line = self._line(view, is_new)
        self._operands = operands_of(line.text, grf_bytes, _parts(view, line)) if line else []
        chosen = self._selected(line)
        if is_new and (original := self._in_file(data, line)):
            self._operands, chosen = [original, *self._operands], 0
        self.operand.set_entries([each.name for each in self._operands], chosen)
        self._take_operand()

    def _line(self, view: StageView, is_new: bool) -> Line | None:
        """Return the cursor's line, or that of a newly selected value that has no live range."""
        position, value = self.selection.position(view), self.selection.value
        line = None if position is None else view.lines[position]
        if is_new and value is not None and value not in view.range_of:
            return next((each for each in view.lines if _result(each) == value), line)
        return line

    def _in_file(self, data: StageData, line: Line | None) -> Operand | None:
        """Return the region of the selected value as the file has it, before it was split."""
        value = None if self._value is None else data.run.values.get(self._value)
        text = data.view.sources.text(value.location).strip() if value else ""
        if not value or not text.startswith(f"{value.name} = ") or (line and text in line.text):
            return None
        # The alignment of a variable index is in the comment on the region's first piece.
        pieces = (each.text for each in data.view.lines if each.location == value.location)
        text += next((f"  ;{each.rpartition(';')[2]}" for each in pieces if "index = " in each), "")
        found = next(regions_of(text), None)
        return found and replace(found, name=f"{value.name} in the file")

    def _selected(self, line: Line | None) -> int:
        mentions = line.mentions if line else ()
        columns = [m.start for m in mentions if m.value == self.selection.value]
        spans = enumerate(range(each.start, each.end) for each in self._operands)
        found = (at for at, span in spans if any(start in span for start in columns))
        return next(found, 0 if self._operands else -1)

    def _take_operand(self) -> None:
        """A line without a region leaves the fields as they are."""
        if self._operands:
            operand = self._operands[self.operand.currentIndex()]
            self._register, self._row_starts = operand.first_register, operand.query.row_starts
            self._fill(operand.query)
        self._draw()

    def _fill(self, query: Query) -> None:
        for key, box in self.numbers.items():
            with QSignalBlocker(box):
                box.setValue(getattr(query, key) or 0)
        self.type.setCurrentText(query.type)
        self.direction.setCurrentIndex(query.writes)
        align = query.index_align
        self.start.setCurrentIndex(
            2 + _ALIGNMENTS.index(align) if align in _ALIGNMENTS else int(query.per_row)
        )

    def query(self) -> Query:
        numbers: dict[str, Any] = {key: box.value() for key, box in self.numbers.items()}
        numbers["vector_elements"] = numbers["vector_elements"] or None
        start = self.start.currentIndex()
        return Query(
            **numbers,
            type=self.type.currentText(),
            index_align=_ALIGNMENTS[start - 2] if start > 1 else None,
            writes=bool(self.direction.currentIndex()),
            per_row=start == 1,
            row_starts=self._row_starts,
        )

    def _edited(self) -> None:
        self._row_starts = ()
        self.operand.setCurrentIndex(-1)
        self.operand.setPlaceholderText("edited")
        self._draw()

    def _draw(self) -> None:
        query, target = self.query(), find_target(self.target.currentText())
        self.numbers["offset"].setSingleStep(query.element_bytes)
        self.numbers["vertical"].setEnabled(not query.per_row)
        self.numbers["parent_width"].setEnabled(query.index_align is not None)
        if not self._operands:
            self.operand.setPlaceholderText("no operand")
        try:
            self.parts = split(query, target)
        except GrfscopeError as error:
            self.parts = ()
            self.caption.setText(str(query))
            self.reasons.setText(inked(f"No such region: {error}.", self.theme.bad))
        else:
            count = len(self.parts)
            self.caption.setText(f"{query} · {f'{count} pieces' if count > 1 else 'legal'}")
            self.reasons.setText(self._explained(query))
        self.grid.setVisible(bool(self.parts))
        if self.parts:
            self.grid.show_region(query, self.parts, target.grf_bytes, self._register, self.theme)

    def _explained(self, query: Query) -> str:
        alike = groupby(enumerate(self.parts), lambda each: (each[1].lanes, each[1].reason))
        runs = [list(run) for _, run in alike]
        rows = []
        for run in runs[:_MOST_REASONS]:
            first, last = run[0][1], run[-1][1]
            swatches = "".join(inked("■", piece_colour(self.theme, n)) for n, _ in run[:4])
            size = f"{len(run)}×{first.lanes}" if len(run) > 1 else str(first.lanes)
            reason = escape(first.reason[:1].upper() + first.reason[1:])
            lanes = "–".join(map(str, sorted({first.start, last.start + last.lanes - 1})))
            rows.append(f"{swatches} <b>{size}</b> (lane{'s' * ('–' in lanes)} {lanes}). {reason}.")
        if len(runs) > _MOST_REASONS:
            rows.append(f"…and {sum(map(len, runs[_MOST_REASONS:]))} more pieces.")
        if not query.is_direct and not query.row_starts:
            rows.append(
                "The rows are drawn one after the other."
                if query.per_row
                else "Drawn with the index at 0."
            )
        return "".join(f'<p style="margin: 0 0 4px 0">{row}</p>' for row in rows)


def _result(line: Line) -> int | None:
    return next((each.value for each in line.mentions if each.writes), None)


def _parts(view: StageView, line: Line) -> list[str]:
    """Return the lines just before this one that it uses, and that have no register."""
    position, parts = view.locate(line.id) or 0, []
    wanted = {each.value for each in line.mentions if each.value not in view.range_of}
    for before in reversed(view.lines[max(position - _MOST_PARTS, 0) : position]):
        if _result(before) in wanted:
            wanted |= {each.value for each in before.mentions if each.value not in view.range_of}
            parts.append(before.text)
    return parts[::-1]


def _spin_box(title: str, least: int, most: int, special: str) -> QSpinBox:
    box = QSpinBox(minimum=least, maximum=most)
    box.setSpecialValueText(special)
    box.setKeyboardTracking(False)
    box.setAccessibleName(title)
    box.setFont(small_font())
    box.setMinimumWidth(44)
    return box
