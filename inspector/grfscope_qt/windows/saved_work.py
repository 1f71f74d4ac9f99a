"""Saving and opening workspaces and option files, and the list of recent files."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from grfscope import loading
from grfscope.loading.overwriting import refuse_input
from grfscope.loading.toolchain.finalizer import PROGRAM
from grfscope.saved import workspace as saved
from grfscope.saved.option_file import read_options, save_options
from grfscope.saved.workspace import SavedWorkspace
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Kernel, Opened, Overrides, Progress
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.windows.docks import DockArea
from grfscope_qt.windows.exporting import file_stem
from grfscope_qt.windows.opening import Opener

_MOST_RECENT = 10
_WORKSPACES = f"Workspaces (*{saved.SUFFIX})"
_OPTION_FILES = "Option files (*.toml)"


class SavedWork(QObject):
    told = Signal(str)

    def __init__(self, window: QWidget, workspace: Workspace, opener: Opener, area: DockArea):
        super().__init__(window)
        self._window, self._workspace, self._opener, self._area = window, workspace, opener, area
        self.recent: list[list[str]] = []
        """The paths that were opened together, the latest first."""
        self._path: Path | None = None
        opener.changed.connect(self._note_request)
        opener.workspace_wanted.connect(self.open_workspace)

    def ask_save_workspace(self) -> None:
        kernel = self._workspace.kernel
        first = (
            self._path or file_stem(kernel.facts.short_name if kernel else "work") + saved.SUFFIX
        )
        self._ask_save("Save the workspace", str(first), _WORKSPACES, self.save_workspace)

    def ask_save_options(self) -> None:
        self._ask_save("Save the options", "options.toml", _OPTION_FILES, self.save_options)

    def ask_open_workspace(self) -> None:
        self._ask_open("Open a workspace", _WORKSPACES, self.open_workspace)

    def ask_load_options(self) -> None:
        self._ask_open("Load options", _OPTION_FILES, self.load_options)

    def save_options(self, path: Path) -> None:
        with self._reporting():
            refuse_input(path, self._opener.paths())
            save_options(path, self._workspace.options)
            self.told.emit(f"Saved {path}")

    def load_options(self, path: Path) -> None:
        with self._reporting():
            self._workspace.set_options(read_options(path))

    def save_workspace(self, path: Path) -> None:
        with self._reporting():
            refuse_input(path, self._opener.paths())
            saved.save_workspace(path, self._capture())
            self._note_workspace(path)
            self.told.emit(f"Saved {path}")

    def open_workspace(self, path: Path) -> None:
        with self._reporting():
            state = saved.read_workspace(path)
            sources = tuple(dict.fromkeys((*self._opener.source_dirs, *state.source_dirs)))
            request = OpenRequest(state.paths, state.overrides, state.build, sources)

            def load(progress: Progress) -> Opened:
                opened = request.load(progress)
                if state.replayed and (kernel := state.chosen(opened.kernels)):
                    replayed = loading.replay(kernel, progress).kernels
                    return Opened(replayed, opened.problems)
                return opened

            def done() -> None:
                self._opener.remember(request)
                self._note_workspace(path)
                self._restore(state)

            self._workspace.open(load, state.kernel, done, options=state.options)

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for names in self.recent:
            text = names[0] + (f" and {len(names) - 1} more" if len(names) > 1 else "")
            action = menu.addAction(text.replace("&", "&&"))
            action.triggered.connect(partial(self._open_recent, names))
        menu.addSeparator()
        clear = menu.addAction("Clear the list")
        clear.triggered.connect(lambda: self.recent.clear())
        clear.setEnabled(bool(self.recent))

    def save_settings(self, settings: QSettings) -> None:
        settings.setValue("recent", json.dumps(self.recent))

    def restore_settings(self, settings: QSettings) -> None:
        with suppress(TypeError, ValueError):
            entries = json.loads(str(settings.value("recent")))
            self.recent = [list(map(str, each)) for each in entries if each][:_MOST_RECENT]

    def _capture(self) -> SavedWorkspace:
        workspace, request = self._workspace, self._opener.request
        if request is None:
            raise GrfscopeError("A workspace names its input files, and what is open has none.")
        inputs = SavedWorkspace(
            request.paths, request.overrides, request.build, workspace.options,
            bytes(self._area.arrangement().data()), self._area.shown_layout, request.source_dirs,
        )  # fmt: skip
        if (data := workspace.stage_data) is None:
            return inputs
        kernel, selection = data.kernel, workspace.selection.current
        attempts = saved.attempts_of(workspace.opened.kernels, kernel.facts.name)
        is_replay = kernel.summary.compiler == PROGRAM
        is_derived = is_replay or kernel.changed_target != Overrides()
        return replace(
            inputs, overrides=request.overrides | kernel.changed_target,
            kernel=kernel.facts.name, replayed=is_replay,
            attempt=0 if is_derived else attempts.index(kernel), origin=data.run.origin,
            stage=data.view.name, position=selection.position(data.view),
            value=data.name_of(selection.value) or None,
        )  # fmt: skip

    def _restore(self, state: SavedWorkspace) -> None:
        """Each request takes the last one's place, so only the final state is worked out."""
        workspace = self._workspace
        self._area.restore(state.layout_name, QByteArray(state.layout))
        if (kernel := state.chosen(workspace.opened.kernels)) is None:
            return
        if kernel is not workspace.kernel:
            workspace.apply(kernel, state.options)
        workspace.show_origin(state.origin)
        workspace.show_stage(state.stage or workspace.stage or "")
        select = partial(self._select, kernel, state)
        workspace.stage_changed.connect(select, Qt.ConnectionType.SingleShotConnection)

    def _select(self, kernel: Kernel, state: SavedWorkspace) -> None:
        data, model = self._workspace.stage_data, self._workspace.selection
        if data and data.kernel is kernel and state.position in range(len(data.view.lines)):
            line = data.view.lines[state.position or 0]
            model.select(model.current.at(line, data.value_named(state.value or "")))

    def _note_request(self) -> None:
        request = self._opener.request
        if request and not set(request.paths) & {*loading.samples().values(), Path("-")}:
            self._note(request.paths)

    def _note_workspace(self, path: Path) -> None:
        self._path = path
        self._note([path])

    def _note(self, paths: Sequence[Path]) -> None:
        names = [str(each.absolute()) for each in paths]
        self.recent = [names, *(each for each in self.recent if each != names)][:_MOST_RECENT]

    def _open_recent(self, names: list[str], *_: object) -> None:
        self._opener.open([Path(each) for each in names])

    def _ask_save(self, title: str, first: str, kinds: str, save: Callable[[Path], None]) -> None:
        name, _ = QFileDialog.getSaveFileName(self._window, title, first, kinds)
        if name:
            save(Path(name if Path(name).suffix else name + Path(first).suffix))

    def _ask_open(self, title: str, kinds: str, open_: Callable[[Path], None]) -> None:
        name, _ = QFileDialog.getOpenFileName(self._window, title, "", f"{kinds};;All files (*)")
        if name:
            open_(Path(name))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except GrfscopeError as error:
            self._workspace.failed.emit(str(error))
