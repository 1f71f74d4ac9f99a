"""The compare window: two paths, the ranked pairs, and the chosen pair below."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QColor, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from grfscope.compare.detail import Detail, examine
from grfscope.compare.pairs import Comparison, Pair, Trend, read_pairs
from grfscope.report.comparison import wording
from grfscope.report.comparison.differences import ABSENT
from grfscope.report.comparison.formats import write_comparison
from grfscope.views.runs import Opened, Progress
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.history import Compile
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import IconButton, Label, column, framed_button, row
from grfscope_qt.widgets.table import Rows, Table
from grfscope_qt.windows.compare import sources
from grfscope_qt.windows.compare.pair import Cells, PairView, cell_columns, split, titled
from grfscope_qt.windows.compare.sources import PathBox, Source
from grfscope_qt.windows.exporting import Exporter, ExportFormat
from grfscope_qt.windows.header import Notice
from grfscope_qt.windows.opening import Opener

_Result = TypeVar("_Result")
_CHANNEL = "compare"
_SIZE = QSize(1500, 920)
_SAMPLES = (
    "n" * 30, "PVCXT SIMD32 256 GRF → XE2 SIMD32 256 GRF", "only in A", "888,888 → 888,888",
    "+888,888", "8,888 → 8,888", "8,888 → 8,888", "Recorded → Model",
)  # fmt: skip
_TREND = 2
_FORMATS = (
    ExportFormat("html", "&HTML page", "html"),
    ExportFormat("json", "&JSON", "json"),
    ExportFormat("text", "&Text", "txt"),
)
_INVITATION = (
    "Choose two dump folders or files. Kernels are paired by name, the worst change first."
)


class _PairRow(list[str]):
    """A row of the table, and its pair if the kernel is on both sides."""

    pair: Pair | None = None


class CompareWindow(QMainWindow):
    def __init__(self, parent: QWidget, context: PaneContext, opener: Opener) -> None:
        super().__init__(parent)
        self._context, self._opener, self._worker = context, opener, context.workspace.worker
        self.comparison: Comparison | None = None
        self.setWindowTitle("Compare – grfscope")
        self.paths = (
            PathBox("A", "The earlier build: a folder or a file"),
            PathBox("B", "The later build"),
        )
        self.start = framed_button("Compare")
        self.swap = IconButton(context.themes, "compare", "Swap A and B", self._swap)
        self.error = Notice(context, severe=True, closable=True)
        self.left_out = Notice(context, severe=False, closable=False)
        titles = zip(wording.PAIR_COLUMNS, _SAMPLES, strict=True)
        columns = cell_columns(*((t, s, side) for (t, side), s in titles), ("File", "", "<"))
        columns[-1] = replace(columns[-1], text=lambda cells: Path(cells[-1]).name)
        columns[_TREND] = replace(columns[_TREND], ink=self._ink)
        self.rows = Rows(columns, lambda cells: tip(cells[-1], title=cells[0]))
        self.table, self.tally = Table(self.rows), Label(_INVITATION, "muted")
        self.view = PairView(context)
        self.step, self.cancel = Label(tone="changed"), framed_button("Cancel")
        for widget in (self.step, self.cancel):
            self.statusBar().addPermanentWidget(widget)
        self.exporter = Exporter(self, self._worker, self.error, lambda: "comparison", self._inputs)
        self.export = framed_button("Export", self._export_menu())
        top = row(self.paths[0], self.swap, self.paths[1], self.start, self.export, margin=2)
        self._pairs = titled("Kernels", self.table, self.tally)
        self._parts = split(Qt.Orientation.Vertical, (self._pairs, 25), (self.view, 75))
        body = QWidget()
        parts = top, self.error, self.left_out, self._parts
        column(body, *parts, stretch=self._parts, margin=(4, 4, 4, 0), gap=3)
        self.setCentralWidget(body)
        self.resize(_SIZE.boundedTo(parent.size()))
        for box in self.paths:
            box.chosen.connect(partial(self.compare_paths, insist=False))
        self.start.clicked.connect(lambda: self.compare_paths())
        self.cancel.clicked.connect(self.stop)
        self.table.picked.connect(self._pick)
        self.rows.modelReset.connect(self._mark_shown)
        for side, button in enumerate(self.view.inspect):
            button.clicked.connect(partial(self._inspect, side))
        context.workspace.stopped.connect(self.stop)
        self._worker.progressed.connect(self._show_step)
        QShortcut(QKeySequence("Esc"), self, self.stop)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self._requests: list[OpenRequest] = []
        self._show_step("")
        self._show(None)

    def ask_paths(self) -> None:
        """Offer what the main window has open as A."""
        first, second = self.paths
        if first.path is None and (request := self._opener.request) and len(request.paths) == 1:
            first.edit.setText(str(request.paths[0]))
        self._bring_up()
        (second if first.path else first).edit.setFocus()

    def compare_paths(self, *, insist: bool = True) -> None:
        a, b = (box.path for box in self.paths)
        if a is None or b is None:
            self.paths[a is not None].edit.setFocus()
            if insist:
                self.error.say([f"Choose a folder or a file for {'A' if a is None else 'B'}."])
            return
        like = self._opener.request or OpenRequest(())
        source = sources.of_paths(a, b, like, use_model=self._context.workspace.use_model)
        self._compare(source, [replace(like, paths=(path,)) for path in (a, b)])

    def compare_options(self) -> None:
        workspace = self._context.workspace
        if workspace.kernel:
            self._bring_up()
            source = sources.of_options(workspace.kernel, workspace.options)
            self._compare(source, [], "The model with {}")

    def compare_requests(self, sides: Mapping[str, OpenRequest], kernel: str | None) -> None:
        self._bring_up()
        source = sources.of_requests(sides, kernel, use_model=self._context.workspace.use_model)
        self._compare(source, list(sides.values()), "{}")

    def compare_compiles(self, *compiles: Compile) -> None:
        self._bring_up()
        source = sources.of_compiles(compiles, use_model=self._context.workspace.use_model)
        self._compare(source, [each.request for each in compiles], "{}")

    def stop(self) -> None:
        self._worker.cancel(_CHANNEL)
        self.exporter.stop()
        self._show_step("")
        self._mark_shown()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.stop()

    def _inputs(self) -> list[Path]:
        return [*self._opener.paths(), *(path for each in self._requests for path in each.paths)]

    def _bring_up(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()

    def _swap(self) -> None:
        texts = [box.edit.text() for box in self.paths]
        for box, text in zip(self.paths, reversed(texts), strict=True):
            box.edit.setText(text)
        self.compare_paths(insist=False)

    def _submit(
        self, work: Callable[[Progress], _Result], finish: Callable[[_Result], None]
    ) -> None:
        def fail(message: str) -> None:
            self.error.say([message])
            self._mark_shown()

        self.error.hide()
        self._worker.submit(_CHANNEL, work, finish, fail, label="Comparing")

    def _compare(self, source: Source, requests: list[OpenRequest], caption: str = "") -> None:
        """A `caption` is filled with each side's title, and stands in the place of its path."""

        def finish(comparison: Comparison) -> None:
            self._requests = requests
            for button in self.view.inspect:
                button.setVisible(bool(requests))
            for box, title in zip(self.paths, comparison.titles, strict=True):
                box.edit.setPlaceholderText(caption.format(title) or box.hint)
                if caption:
                    box.edit.clear()
            self._show(comparison)

        self._submit(lambda progress: read_pairs(source(progress), progress), finish)

    def _show(self, comparison: Comparison | None) -> None:
        self.comparison, self.view.pair = comparison, None
        self.view.hide()
        self.export.setEnabled(comparison is not None)
        if comparison is None:
            return
        self.rows.set_rows(entries := _entries(comparison))
        self.tally.setText(wording.tally(comparison))
        self.left_out.say([f"Left out: {problem}" for problem in comparison.problems])
        for index in (0, 1):
            longest = max((entry[index] for entry in entries), key=len)
            self.table.fit_column(index, wording.PAIR_COLUMNS[index][0], f"{longest}nn")
        if comparison.pairs:
            self._examine(comparison.pairs[0])

    def _pick(self, index: int) -> None:
        entry = self.rows.rows[index]
        if isinstance(entry, _PairRow) and entry.pair:
            self._examine(entry.pair)
        else:
            self.statusBar().showMessage(f"{entry[0]} is {entry[_TREND]}: there is no pair.", 6000)

    def _examine(self, pair: Pair) -> None:
        shown = self.view.pair

        def work(progress: Progress) -> tuple[Pair, Detail | None]:
            if shown and shown.b.kernel is not pair.b.kernel:
                shown.released()
            read = pair.read(progress)
            return read, examine(read, progress)

        def finish(result: tuple[Pair, Detail | None]) -> None:
            if self.view.isHidden():
                self.view.show()
                rows = min(len(self.rows.rows), 8) + 2.8
                height = round(rows * self.table.verticalHeader().defaultSectionSize())
                self._parts.setSizes([height, self._parts.height() - height])
            self.view.show_pair(*result)
            self._mark_shown()

        self._submit(work, finish)

    def _mark_shown(self) -> None:
        shown = self.view.pair
        pairs = (entry.pair if isinstance(entry, _PairRow) else None for entry in self.rows.rows)
        found = (at for at, p in enumerate(pairs) if p and shown and p.b.kernel is shown.b.kernel)
        self.table.mark(next(found, None))

    def _inspect(self, side: int) -> None:
        if self.view.pair and (main := self.parentWidget()):
            chosen = self.view.pair.sides[side]
            self._opener.load(self._requests[side], None, lambda _: Opened((chosen.kernel,)))
            main.raise_()
            main.activateWindow()

    def _ink(self, cells: Cells) -> QColor:
        theme = self._context.themes.current
        inks: dict[str, QColor] = {Trend.WORSE: theme.bad, Trend.BETTER: theme.good}
        return inks.get(cells[_TREND], theme.muted)

    def _show_step(self, step: str) -> None:
        busy = bool(step) and (self._worker.has(_CHANNEL) or self.exporter.is_busy)
        self.step.setText(f"{step}…" * busy)
        self.cancel.setVisible(busy)

    def _export_menu(self) -> QMenu:
        def writer(kind: str) -> Callable[[Progress], str]:
            comparison = self.comparison
            assert comparison
            return lambda progress: write_comparison(comparison, kind, progress)[1]

        menu = QMenu(self)
        pictures = {name: lambda pane=pane: pane for name, pane in self.view.panes.items()}
        self.exporter.fill(menu, _FORMATS, writer, pictures)
        return menu


def _entries(comparison: Comparison) -> list[_PairRow]:
    entries = []
    for pair in comparison.pairs:
        entries.append(_PairRow([*wording.pair_cells(pair), str(pair.b.kernel.facts.path)]))
        entries[-1].pair = pair
    for side, lone in (("A", comparison.only_a), ("B", comparison.only_b)):
        for each in lone:
            name, target, _, path = wording.lone_cells(each)
            size = wording.known(each.outcome.spill_bytes)
            entries.append(
                _PairRow([name, target, f"only in {side}", size, *[ABSENT] * 3, each.origin, path])
            )
    return entries
