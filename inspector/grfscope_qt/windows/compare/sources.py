"""Where the two sides of a comparison come from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMenu, QWidget

from grfscope.compare.pairs import ComparedBuild, Comparison, pair_up
from grfscope.compare.sides import Basis
from grfscope.options.settings import Options
from grfscope.views.runs import Kernel, Progress
from grfscope_qt.state.history import Compile
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.widgets.controls import Label, accept_as_copy, framed_button, row

Source = Callable[[Progress], Comparison]
"""Pairs the kernels from their headers. It runs in the worker."""


def of_paths(a: Path, b: Path, like: OpenRequest, *, use_model: bool) -> Source:
    def pair(progress: Progress) -> Comparison:
        opened = [replace(like, paths=(path,)).load(progress) for path in (a, b)]
        basis = Basis(allows_model=use_model)
        return pair_up(
            ComparedBuild(str(a), opened[0].kernels, basis),
            ComparedBuild(str(b), opened[1].kernels, basis),
            across_names=not (a.is_dir() or b.is_dir()),
            problems=[problem for each in opened for problem in each.problems],
        )

    return pair


def of_requests(sides: Mapping[str, OpenRequest], kernel: str | None, *, use_model: bool) -> Source:
    """Pair one kernel of two builds, which are given with their titles."""

    def pair(progress: Progress) -> Comparison:
        builds = []
        for title, request in sides.items():
            kernels = request.load(progress).kernels
            named = [each for each in kernels if kernel in (None, each.facts.name)]
            builds.append(ComparedBuild(title, named, Basis(allows_model=use_model)))
        return pair_up(*builds, across_names=True)

    return pair


def of_compiles(compiles: Sequence[Compile], *, use_model: bool) -> Source:
    builds = [
        ComparedBuild(each.title, each.opened.kernels, Basis(allows_model=use_model))
        for each in compiles
    ]
    return lambda _: pair_up(*builds, across_names=True)


def of_options(kernel: Kernel, options: Options) -> Source:
    defaults = ComparedBuild("the default options", [kernel], Basis(needs_model=True))
    edited = ComparedBuild(
        " ".join(options.arguments()), [kernel], Basis(options, needs_model=True)
    )
    return lambda _: pair_up(defaults, edited)


class PathBox(QWidget):
    """A file or folder that is typed, dropped or browsed for."""

    chosen = Signal()

    def __init__(self, side: str, hint: str) -> None:
        super().__init__()
        self.hint = hint
        self.edit = QLineEdit(placeholderText=hint)
        self.edit.setAccessibleName(f"Build {side}")
        self.edit.setAcceptDrops(False)
        self.edit.returnPressed.connect(self.chosen)
        self.setAcceptDrops(True)
        self.menu = QMenu(self)
        self.menu.addAction("A &folder…", self._ask_folder)
        self.menu.addAction("A f&ile…", self._ask_file)
        browse = framed_button("Browse", self.menu)
        self.setLayout(row(Label(side, "title"), self.edit, browse, stretch=self.edit))

    @property
    def path(self) -> Path | None:
        text = self.edit.text().strip()
        return Path(text).expanduser() if text.startswith("~/") else Path(text) if text else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self._choose(next(u.toLocalFile() for u in event.mimeData().urls() if u.isLocalFile()))
        accept_as_copy(event)

    def _ask_folder(self) -> None:
        self._choose(QFileDialog.getExistingDirectory(self, "A dump folder", self.edit.text()))

    def _ask_file(self) -> None:
        self._choose(
            QFileDialog.getOpenFileName(self, "A dump, log or source", self.edit.text())[0]
        )

    def _choose(self, name: str) -> None:
        if name:
            self.edit.setText(name)
            self.chosen.emit()
