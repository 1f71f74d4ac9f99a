"""The results of a matrix: heat maps above a sortable table, with one selection for both."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QScrollArea, QWidget

from grfscope.matrix.compiling import Matrix, Result
from grfscope.matrix.grid import grid_of
from grfscope.report.matrix import wording
from grfscope_qt.theme import Themes, code_font
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, Label, column, framed_button
from grfscope_qt.widgets.table import Column, Rows, Table
from grfscope_qt.windows.compare.pair import split, titled
from grfscope_qt.windows.matrix.heat_maps import HeatMaps

_HINT = "A click opens a variant. Ctrl+click chooses two to compare."
_ERROR_LINES = 7
_AROUND_MAPS = 50  # The title bar and a scroll bar.
_LONGEST_CELL = 60


class MatrixResults(QWidget):
    open_wanted = Signal(object)
    compare_wanted = Signal(object, object)

    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self._matrix: Matrix | None = None
        self._names: list[str] = []
        self._kernel: str | None = None
        """The kernel that the user chose. Until then, the worst one is shown."""
        self.chosen: list[Result] = []
        """In the order of choosing, which makes the first one A."""
        self.maps, self.kernel = HeatMaps(themes), Dropdown("The kernel that is shown")
        self.rows = Rows[Result]([], lambda e: tip(wording.describe(e), title=str(e.variant)))
        self.table, self.tally = Table(self.rows), Label(tone="muted")
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.table.horizontalHeader().setStretchLastSection(False)
        self.open_button = framed_button("Open", small=True)
        self.compare_button = framed_button("Compare the two", small=True)
        self.message = QPlainTextEdit(readOnly=True)
        self.message.setFont(code_font())
        self.message.setFixedHeight(_ERROR_LINES * self.message.fontMetrics().lineSpacing() + 10)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setWidget(self.maps)
        parts = self._parts = split(
            Qt.Orientation.Vertical,
            (titled("Spills and occupancy", scroll, Label(_HINT, "muted"), self.kernel), 50),
            (titled("Variants", self.table, self.tally, self.open_button, self.compare_button), 50),
        )
        column(self, parts, self.message, stretch=parts, gap=3)
        self.kernel.activated.connect(self._choose_kernel)
        self.maps.clicked.connect(self._click)
        self.maps.toggled.connect(self._toggle)
        self.rows.modelReset.connect(self._show_selection)
        self.table.selectionModel().selectionChanged.connect(self._follow_table)
        self.table.entered_row.connect(self._open)
        self.open_button.clicked.connect(self._open)
        self.compare_button.clicked.connect(lambda: self.compare_wanted.emit(*self.chosen))
        self.kernel.hide()
        self._show_selection()

    def show_matrix(self, matrix: Matrix) -> None:
        """It may be the one that is shown, with more results."""
        if is_new := matrix is not self._matrix:
            self._matrix, self.chosen = matrix, []
            self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        labels = wording.kernel_labels(matrix)
        self._names = list(labels)
        kernel = self._kernel if self._kernel in labels else next(iter(labels), None)
        self.kernel.set_entries(list(labels.values()), self._names.index(kernel) if kernel else -1)
        self.kernel.setVisible(len(labels) > 1)
        self.tally.setText(f"{wording.tally(matrix)} {wording.compiler(matrix)}")
        self.maps.show_grid(grid_of(matrix, kernel))
        if is_new:
            height = min(self.maps.minimumHeight() + _AROUND_MAPS, self.height() * 3 // 5)
            self._parts.setSizes([height, self.height() - height])
        results = [each for each in matrix.results if each.kernel in (kernel, None)]
        self.chosen = [each for each in self.chosen if each.kernel in (kernel, None)]
        self.rows.columns = [self._column(each) for each in wording.columns(matrix)]
        scrolled = self.table.verticalScrollBar().value()
        self.rows.set_rows(results)
        self.table.verticalScrollBar().setValue(scrolled)
        for index, each in enumerate(self.rows.columns):
            longest = max(map(each.text, results), key=len, default="")[:_LONGEST_CELL]
            self.table.fit_column(index, f"{each.title}nn", f"{longest}n")

    def _column(self, given: wording.MatrixColumn) -> Column[Result]:
        def number(result: Result) -> float:
            """A figure that is not known must not sort as the best."""
            known = given.number(result) if given.number else None
            return inf if known is None else known

        def ink(result: Result) -> QColor | None:
            is_bad = result.error or (given is wording.SPILL and result.spill_bytes)
            return self._themes.current.bad if is_bad else None

        return Column(given.title, "", given.text, number if given.number else None, ink)

    def _choose_kernel(self, index: int) -> None:
        self._kernel = self._names[index]
        if self._matrix:
            self.show_matrix(self._matrix)

    def _click(self, result: Result) -> None:
        self._select([result])
        self._open()

    def _toggle(self, result: Result) -> None:
        others = [each for each in self.chosen if each is not result]
        self._select([*others[-1:], result] if len(others) == len(self.chosen) else others)

    def _select(self, chosen: list[Result]) -> None:
        self.chosen = chosen
        self._show_selection()
        for at in self._places(chosen[-1:]):
            self.table.scrollTo(self.rows.index(at, 0))

    def _places(self, results: Sequence[Result]) -> list[int]:
        wanted = set(map(id, results))
        return [at for at, each in enumerate(self.rows.rows) if id(each) in wanted]

    def _follow_table(self) -> None:
        rows = (self.rows.rows[each.row()] for each in self.table.selectionModel().selectedRows())
        now = {id(each): each for each in rows}
        kept = [now.pop(id(each)) for each in self.chosen if id(each) in now]
        self.chosen = [*kept, *now.values()]
        self._describe()

    def _show_selection(self) -> None:
        selection, flags = QItemSelection(), QItemSelectionModel.SelectionFlag
        for at in self._places(self.chosen):
            selection.select(self.rows.index(at, 0), self.rows.index(at, 0))
        self.table.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        self._describe()

    def _describe(self) -> None:
        built = [each for each in self.chosen if each.built]
        self.maps.mark(self.chosen)
        self.open_button.setEnabled(len(built) == len(self.chosen) == 1)
        self.compare_button.setEnabled(len(built) == len(self.chosen) == 2)
        failed = next((each for each in reversed(self.chosen) if each.error), None)
        text = f"{failed.variant} failed.\n{failed.error}" if failed else ""
        if text != self.message.toPlainText():
            self.message.setPlainText(text)
        self.message.setVisible(failed is not None)

    def _open(self) -> None:
        if self.open_button.isEnabled():
            self.open_wanted.emit(self.chosen[0])
