"""Each compile of the source, with what was edited and what that did to the spills."""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QItemSelectionModel
from PySide6.QtGui import QColor

from grfscope.support import numbers
from grfscope.views.runs import Kernel
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.history import Compile
from grfscope_qt.viewdata.edits import threads_per_eu
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Label, framed_button, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.table import Column, Rows, Table

_MOST_ERROR_LINES = 12
_HINT = "Saving the source or a header compiles it again. Ctrl+click chooses two to compare."


class _Row(Struct, frozen=True):
    entry: Compile
    kernel: Kernel | None
    before: int | None
    """The spill size in the compile before."""
    changes: str
    is_shown: bool

    def figure(self, of: Callable[[Kernel], float | None]) -> float | None:
        return of(self.kernel) if self.kernel else None

    @property
    def spill_bytes(self) -> int | None:
        return self.kernel.summary.spill_bytes if self.kernel else None

    @property
    def growth(self) -> int:
        size = self.spill_bytes
        return 0 if size is None or self.before is None else size - self.before

    @property
    def size(self) -> str:
        if self.kernel is None:
            return "failed" if self.entry.error else "absent"
        return _figure(self.spill_bytes)


def _figure(number: float | None) -> str:
    return "" if number is None else numbers.figure(number)


def _changes(entry: Compile, former: Compile | None) -> str:
    settings = entry.request.settings_text
    if former is None:
        return settings or "as opened"
    other = [settings or "default settings"] * (settings != former.request.settings_text)
    return ", ".join([*map(str, entry.edits), *other]) or "nothing"


def _tip(each: _Row) -> str:
    entry = each.entry
    edits = (line for edit in entry.edits for line in (str(edit), *edit.lines))
    errors = entry.error.split("\n")[:_MOST_ERROR_LINES]
    return tip(entry.request.settings_text, *edits, *errors, title=f"Compile {entry.number}")


class HistoryPane(Pane):
    name, title = "history", "History"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._history = self.workspace.history
        self.rows = Rows(self._columns(), _tip)
        self.table = Table(self.rows)
        self.table.setSelectionMode(Table.SelectionMode.ExtendedSelection)
        self.show_button = framed_button("Show", small=True)
        self.show_button.setToolTip(tip("Show the selected compile in all panes."))
        self.compare_button = framed_button("Compare", small=True)
        self.compare_button.setToolTip(
            tip("Compare the two selected compiles, or else one with the compile before it.")
        )
        self.tools = [self.show_button, self.compare_button]
        hint = Label(_HINT, "muted", small=True)
        hint.setMinimumWidth(1)
        self.lay_out(self.table, row(hint, margin=3), main=self.table)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.entered_row.connect(self._show)
        self.show_button.clicked.connect(self._show)
        self.compare_button.clicked.connect(lambda: self._history.compare_wanted.emit(*self._pair))
        self._history.changed.connect(self.invalidate)

    def applies(self, data: StageData) -> bool:
        return self._history.owner(self.workspace.opened) is not None

    def show_stage(self, data: StageData) -> None:
        compiles, chosen = self._history.compiles, self._chosen
        shown = self._history.owner(self.workspace.opened)
        self.caption.setText(f"{data.kernel.facts.short_name}, Recorded")
        rows, size = [], None
        for former, entry in zip([None, *compiles], compiles, strict=False):
            kernel = entry.counterpart(data.kernel)
            rows.append(_Row(entry, kernel, size, _changes(entry, former), entry is shown))
            size = kernel.summary.spill_bytes if kernel else size
        self.rows.set_rows(rows[::-1])
        flags = QItemSelectionModel.SelectionFlag
        for at in (at for at, each in enumerate(self.rows.rows) if each.entry in chosen):
            self.table.selectionModel().select(self.rows.index(at, 0), flags.Select | flags.Rows)
        self._enable()
        self.say("" if rows else "There is a history only for source that is compiled here.")

    def _columns(self) -> list[Column[_Row]]:
        def figure(title: str, of: Callable[[Kernel], float | None]) -> Column[_Row]:
            return Column(
                title, "88", lambda each: _figure(each.figure(of)),
                lambda each: each.figure(of) or 0,
            )  # fmt: skip

        return [
            Column(
                "#", "▸ 888", lambda each: f"{'▸ ' * each.is_shown}{each.entry.number}",
                lambda each: each.entry.number,
            ),
            Column(
                "Spill B", "888,888", lambda each: each.size,
                lambda each: each.spill_bytes or 0,
                lambda each: self.theme.bad if each.entry.error else None,
            ),
            Column(
                "Change", "+888,888",
                lambda each: f"{each.growth:+,}".replace("-", "−") * bool(each.growth),
                lambda each: each.growth, self._trend,
            ),
            figure("Private B", lambda kernel: kernel.summary.private_bytes),
            Column("Edit", "n" * 22, lambda each: each.changes),
            figure("SIMD", lambda kernel: kernel.facts.simd),
            figure("Threads/EU", threads_per_eu),
            figure("Instructions", lambda kernel: kernel.summary.instructions),
            Column("Time", "88:88:88", lambda each: f"{each.entry.time:%H:%M:%S}"),
        ]  # fmt: skip

    def _trend(self, each: _Row) -> QColor:
        return self.theme.bad if each.growth > 0 else self.theme.good

    @property
    def _chosen(self) -> list[Compile]:
        rows = (self.rows.rows[each.row()] for each in self.table.selectionModel().selectedRows())
        return sorted((each.entry for each in rows), key=lambda each: each.number)

    @property
    def _pair(self) -> list[Compile]:
        """The earlier first. With nothing selected, they are the last two that were built."""
        built = [each for each in self._history.compiles if each.opened.kernels]
        if len(chosen := self._chosen or built[-1:]) == 1:
            chosen = [*[each for each in built if each.number < chosen[0].number][-1:], *chosen]
        return chosen if len(chosen) == 2 and all(each in built for each in chosen) else []

    def _enable(self) -> None:
        chosen = self._chosen
        self.show_button.setEnabled(len(chosen) == 1 and bool(chosen[0].opened.kernels))
        self.compare_button.setEnabled(bool(self._pair))

    def _show(self) -> None:
        if self.show_button.isEnabled():
            self._history.show_wanted.emit(self._chosen[0])
