"""Export menus: documents and pictures, to a file or the clipboard."""

from __future__ import annotations

import atexit
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QEventLoop, QMimeData, QObject
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMenu, QWidget
from shiboken6 import isValid

from grfscope import loading
from grfscope.loading.overwriting import refuse_input
from grfscope.queries.results import Result
from grfscope.report.formats import Report
from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file
from grfscope.views.runs import Progress
from grfscope.views.stage import Origin
from grfscope_qt.state.worker import Worker
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.widgets.picture import picture_of, save_picture
from grfscope_qt.windows.header import Notice

MESSAGE_MS = 6000
_WINDOW = "Window"
_SVG = "image/svg+xml"

Writer = Callable[[str], Callable[[Progress], str]]
"""Given a format, it captures what is shown now, and returns the job that writes it."""


class ExportFormat(Struct, frozen=True):
    kind: str
    title: str
    suffix: str


REPORTS = (
    ExportFormat("html", "&HTML report", "html"),
    ExportFormat("markdown", "&Markdown summary", "md"),
    ExportFormat("json", "&JSON", "json"),
    ExportFormat("csv", "CSV of the &kernels", "csv"),
    ExportFormat("spills-csv", "CSV of the &spilled values", "csv"),
)


def report_writer(workspace: Workspace, kind: str) -> Callable[[Progress], str]:
    """List every open kernel, and report in full on the shown one under the shown options."""
    opened, data, options = workspace.opened, workspace.stage_data, workspace.shown_options
    runs = {origin: workspace.run(origin) for origin in Origin}
    wanted = [origin for origin in Origin if not runs[origin] and not workspace.lacks(origin)]

    def write(progress: Progress) -> str:
        if not opened.kernels:
            raise GrfscopeError("There is nothing to export. Open a kernel or a folder first.")
        report = Report(kind, options)
        if data:
            if Origin.RECORDED in wanted:
                runs[Origin.RECORDED] = data.kernel.recorded(progress)
            if Origin.MODEL in wanted:
                runs[Origin.MODEL] = data.kernel.model(options, progress)
            progress("Writing the report")
            report.add(Result(data.kernel, runs[Origin.RECORDED], runs[Origin.MODEL]), data.run)
        return report.text(loading.ranked(opened.kernels), opened.problems)

    return write


def file_stem(title: str) -> str:
    return re.sub(r"[^\w-]+", "_", title).strip("_")[:80] or "grfscope"


def _copy_svg(picture: bytes) -> None:
    data = QMimeData()
    data.setData(_SVG, picture)
    data.setText(picture.decode("utf-8"))
    QApplication.clipboard().setMimeData(data)
    atexit.unregister(_release_clipboard)
    atexit.register(_release_clipboard, data)


def _release_clipboard(data: QMimeData) -> None:
    """Leave only the text: Qt would destroy Python's object after Python has ended, and crash."""
    if QApplication.instance() and isValid(data):
        QApplication.clipboard().setText(data.text())


class Exporter(QObject):
    def __init__(
        self,
        window: QMainWindow,
        worker: Worker,
        errors: Notice,
        title: Callable[[], str],
        inputs: Callable[[], Sequence[Path]],
    ) -> None:
        """`title` goes into the suggested file name. No export may overwrite one of `inputs`."""
        super().__init__(window)
        self._window, self._worker, self._errors, self._title = window, worker, errors, title
        self._inputs = inputs
        self._folder = Path()
        self._jobs: set[object] = set()
        self.actions: dict[str, QAction] = {}
        """By names such as `save html`, `copy markdown`, `save Window` and `copy Code svg`."""

    @property
    def is_busy(self) -> bool:
        return any(map(self._worker.has, self._jobs))

    def stop(self) -> None:
        while self._jobs:
            self._worker.cancel(self._jobs.pop())

    def fill(
        self,
        menu: QMenu,
        formats: Sequence[ExportFormat],
        writer: Writer,
        panes: Mapping[str, Callable[[], QWidget]],
    ) -> None:
        """`panes` bring each pane into view, and return it."""
        copying = QMenu("&Copy to the clipboard", menu)
        for each in formats:
            save = partial(self._save, each, writer)
            self._add(menu, f"save {each.kind}", f"{each.title}…", save)
            self._add(copying, f"copy {each.kind}", each.title, partial(self._copy, each, writer))
        menu.addSeparator()
        copying.addSeparator()
        widgets = {_WINDOW: lambda: self._window, **panes}
        saving = QMenu("Picture of a &pane", menu)
        kinds = {kind: copying.addMenu(f"Picture as {kind.upper()}") for kind in ("png", "svg")}
        for name, find in widgets.items():
            place, title = (menu, "Picture of the &window") if name == _WINDOW else (saving, name)
            self._add(place, f"save {name}", f"{title}…", partial(self._save_picture, name, find))
            for kind, pictures in kinds.items():
                copy = partial(self._copy_picture, name, find, kind)
                self._add(pictures, f"copy {name} {kind}", name, copy)
        menu.addMenu(saving)
        menu.addSeparator()
        menu.addMenu(copying)

    def _add(self, menu: QMenu, name: str, title: str, run: Callable[[], None]) -> None:
        self.actions[name] = menu.addAction(title)
        self.actions[name].triggered.connect(lambda: run())

    def _ask(self, part: str, suffixes: Sequence[str]) -> Path | None:
        stem = file_stem(f"{self._title()}{part}")
        filters = {f"{suffix.upper()} (*.{suffix})": suffix for suffix in suffixes}
        suggested = self._folder / f"{stem}.{suffixes[0]}"
        name, chosen = QFileDialog.getSaveFileName(
            self._window, "Export", str(suggested), ";;".join(filters)
        )
        if not name:
            return None
        path = Path(name if Path(name).suffix else f"{name}.{filters.get(chosen, suffixes[0])}")
        # The dialog has not asked whether to replace a file whose suffix was added here.
        if path != Path(name) and path.exists():
            self._errors.say([f"{path} exists. To replace it, choose it by its whole name."])
            return None
        self._folder = path.parent
        return path

    def _submit(
        self, job: object, work: Callable[[Progress], str], finish: Callable[[str], None]
    ) -> None:
        self._jobs.add(job)
        self._worker.submit(job, work, finish, self._fail, label="Exporting")

    def _save(self, kind: ExportFormat, writer: Writer) -> None:
        def finish(text: str) -> None:
            self._store(path, partial(write_file, data=text.encode("utf-8", "replace")))

        if chosen := self._ask("-spills" * (kind.kind == "spills-csv"), [kind.suffix]):
            path = chosen
            self._submit(("export", path), writer(kind.kind), finish)

    def _copy(self, kind: ExportFormat, writer: Writer) -> None:
        def finish(text: str) -> None:
            QApplication.clipboard().setText(text)
            self._say(f"Copied: {kind.title.replace('&', '')}")

        self._submit(("export", "clipboard"), writer(kind.kind), finish)

    def _save_picture(self, name: str, find: Callable[[], QWidget]) -> None:
        widget, title = find(), self._title()
        if path := self._ask(f"-{name.lower()}", ["png", "svg"]):
            self._when_drawn(lambda: self._store(path, partial(save_picture, widget, title=title)))

    def _copy_picture(self, name: str, find: Callable[[], QWidget], kind: str) -> None:
        def copy() -> None:
            picture = picture_of(widget, kind, self._title())
            if kind == "png":
                QApplication.clipboard().setImage(QImage.fromData(picture))
            else:
                _copy_svg(picture)
            self._say(f"Copied: {name}, as {kind.upper()}")

        widget = find()
        self._when_drawn(copy)

    def _when_drawn(self, take: Callable[[], None]) -> None:
        """A pane that has just come into view fills in the worker, so queue up behind it."""
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self._worker.submit(object(), lambda _: None, lambda _: take(), self._fail, patient=True)

    def _store(self, path: Path, write: Callable[[Path], None]) -> None:
        try:
            refuse_input(path, self._inputs())
            write(path)
        except GrfscopeError as error:
            self._fail(str(error))
        else:
            self._say(f"Saved {path}")

    def _say(self, message: str) -> None:
        self._window.statusBar().showMessage(message, MESSAGE_MS)

    def _fail(self, message: str) -> None:
        self._errors.say([message])
