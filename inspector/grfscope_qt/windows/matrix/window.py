"""The matrix window: the axes above, and the results as they arrive."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QProgressBar, QWidget

from grfscope.matrix.compiling import Matrix, Plan, Result, compile_matrix
from grfscope.matrix.variants import Axes, Variant
from grfscope.report.matrix.formats import FORMATS
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Progress
from grfscope_qt.state.context import PaneContext
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.viewdata.wording import sentence
from grfscope_qt.widgets.controls import Label, column, framed_button
from grfscope_qt.windows.compare.window import CompareWindow
from grfscope_qt.windows.exporting import Exporter, ExportFormat
from grfscope_qt.windows.header import Notice
from grfscope_qt.windows.matrix.form import MatrixForm
from grfscope_qt.windows.matrix.results import MatrixResults
from grfscope_qt.windows.opening import Opener

_CHANNEL = "matrix"
_SIZE = QSize(1180, 820)
_REDRAW_MS = 150
_FORMATS = (
    ExportFormat("html", "&HTML page", "html"),
    ExportFormat("csv", "C&SV", "csv"),
    ExportFormat("json", "&JSON", "json"),
    ExportFormat("text", "&Text", "txt"),
)


class MatrixWindow(QMainWindow):
    def __init__(
        self,
        parent: QWidget,
        context: PaneContext,
        opener: Opener,
        comparer: Callable[[], CompareWindow],
    ) -> None:
        super().__init__(parent)
        self._opener, self._comparer, self._worker = opener, comparer, context.workspace.worker
        self.matrix: Matrix | None = None
        self.setWindowTitle("Matrix – grfscope")
        self.form, self.results = MatrixForm(), MatrixResults(context.themes)
        self.error = Notice(context, severe=True, closable=True)
        self.step, self.cancel = Label(tone="changed"), framed_button("Cancel")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(160)
        self.exporter = Exporter(
            self, self._worker, self.error, lambda: "matrix",
            lambda: [*opener.paths(), *([self.matrix.plan.source] if self.matrix else [])],
        )  # fmt: skip
        menu = QMenu(self)
        self.exporter.fill(menu, _FORMATS, self._writer, {"Heat maps": lambda: self.results.maps})
        self.export = framed_button("Export", menu)
        for widget in (self.step, self._bar, self.cancel, self.export):
            self.statusBar().addPermanentWidget(widget)
        body = QWidget()
        parts = self.form, self.error, self.results
        column(body, *parts, stretch=self.results, margin=(4, 4, 4, 0), gap=3)
        self.setCentralWidget(body)
        self.resize(_SIZE.boundedTo(parent.size()))
        # A child window would stay above the main one, and hide the variant that it opens there.
        self.winId()
        self.windowHandle().setTransientParent(None)  # type: ignore[arg-type]
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._redraw.timeout.connect(self._show)
        self.form.submitted.connect(self.compile)
        self.cancel.clicked.connect(self.stop)
        self.results.open_wanted.connect(self._open)
        self.results.compare_wanted.connect(self._compare)
        QShortcut(QKeySequence("Esc"), self, self.stop)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        context.workspace.stopped.connect(self.stop)
        self._show()

    def ask(self, plan: Plan | None = None) -> None:
        """Without a plan, offer the source that the main window has open."""
        request = self._opener.request
        if plan is None and request and self._opener.compiled and not self.form.source.text():
            device = request.build.device or request.overrides.platform
            axes = Axes(devices=(device,) if device else (), widths=(request.overrides.simd,))
            axes = replace(axes, grf_counts=(request.overrides.grf_count,))
            plan = Plan(request.paths[0], axes, request.build, request.overrides)
        if plan:
            self.form.fill(plan)
        self.show()
        self.raise_()
        self.activateWindow()
        (self.form.defines if self.form.source.text() else self.form.source).setFocus()

    def compile(self) -> None:
        try:
            plan = self.form.plan()
        except GrfscopeError as error:
            self.error.say([sentence(str(error))])
            return
        matrix = self.matrix = Matrix(plan)

        def take(variant: Variant, results: tuple[Result, ...]) -> None:
            matrix.done[variant] = results
            if not self._redraw.isActive():
                self._redraw.start()

        def work(progress: Progress) -> None:
            def finished(variant: Variant, results: tuple[Result, ...]) -> None:
                self._worker.hand_over(_CHANNEL, progress, partial(take, variant, results))

            compile_matrix(plan, progress, finished)

        def fail(message: str) -> None:
            self.error.say([message])
            self._show()

        self.error.hide()
        self._worker.submit(
            _CHANNEL, work, lambda _: self._show(), fail, label="Compiling", patient=True
        )
        self._show()

    def stop(self) -> None:
        """The variants that are done stay."""
        self._worker.cancel(_CHANNEL)
        self.exporter.stop()
        self._show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.stop()

    def _show(self) -> None:
        matrix, is_busy = self.matrix, self._worker.has(_CHANNEL)
        for widget in (self.step, self._bar, self.cancel):
            widget.setVisible(is_busy)
        self.export.setEnabled(bool(matrix and matrix.done))
        if matrix:
            done, size = len(matrix.done), matrix.plan.axes.size
            self.step.setText(f"Compiling: {done:,} of {size:,} done")
            self._bar.setRange(0, size)
            self._bar.setValue(done)
            self.results.show_matrix(matrix)

    def _request(self, result: Result) -> OpenRequest:
        assert self.matrix
        plan, variant = self.matrix.plan, result.variant
        return OpenRequest(
            (plan.source,), variant.overrides(plan.overrides), variant.settings(plan.settings),
            self._opener.source_dirs,
        )  # fmt: skip

    def _open(self, result: Result) -> None:
        self._opener.load(self._request(result), result.kernel)
        if main := self.parentWidget():
            main.raise_()
            main.activateWindow()

    def _compare(self, *results: Result) -> None:
        sides = {str(each.variant): self._request(each) for each in results}
        self._comparer().compare_requests(sides, results[0].kernel)

    def _writer(self, kind: str) -> Callable[[Progress], str]:
        assert self.matrix
        so_far = Matrix(self.matrix.plan, dict(self.matrix.done))
        return lambda _: FORMATS[kind](so_far)
