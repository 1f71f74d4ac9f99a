"""Every way to open something: dialogs, drops, pasted text, compiles, reloads and replays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from grfscope import loading
from grfscope.saved.workspace import is_workspace
from grfscope.views.runs import Kernel, Opened, Overrides, Progress
from grfscope_qt.state.edit_loop import EditLoop
from grfscope_qt.state.history import Compile
from grfscope_qt.state.request import OpenRequest, with_samples
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.windows.compile_dialog import CompileDialog

_FILE_KINDS = (
    "Dumps, archives, binaries, sources, logs and workspaces "
    "(*.g4 *.asm *.visaasm *.isaasm *.zeinfo *.ll *.regalloc *.zip *.tar *.gz *.tgz *.xz *.txz "
    "*.bin *.zebin *.progbin *.ar *.a *.o *.so *.so.* *.exe *.dll *.cl *.spv *.log *.txt "
    "*.grfscope);;Programs and all other files (*)"
)


class Opener(QObject):
    changed = Signal()
    """`request` or `compiled` has changed."""
    workspace_wanted = Signal(Path)

    def __init__(self, window: QWidget, workspace: Workspace, first: OpenRequest) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._overrides, self._build = first.overrides, replace(first.build, recompile=())
        self.source_dirs = first.source_dirs
        """They hold for whatever else is opened in this window."""
        self.request: OpenRequest | None = None
        """What is open, unless it was pasted."""
        self.compiled = False
        self.dialog: CompileDialog | None = None
        self.loop = EditLoop(self, workspace)
        self.loop.watcher.saved.connect(self._follow_save)
        workspace.history.show_wanted.connect(self._show_compile)
        workspace.sources_wanted.connect(self.ask_sources)

    def paths(self) -> Sequence[Path]:
        return self.request.paths if self.request else ()

    def open(self, paths: Sequence[Path]) -> None:
        samples = next(filter(loading.is_samples, paths), None)
        code = tuple(each for each in paths if each != samples)
        request = OpenRequest(code, self._overrides, self._build, self.source_dirs, samples)
        if samples and not code:
            self.add_samples(samples)
        elif is_workspace(paths):
            self.workspace_wanted.emit(paths[0])
        elif request.compiles:
            self.ask_build(request)
        else:
            self.load(request)

    def load(
        self,
        request: OpenRequest,
        kernel: str | None = None,
        load: Callable[[Progress], Opened] | None = None,
    ) -> None:
        is_again = request is self.request
        options = self._workspace.options if is_again else None
        done = partial(self.remember, request)
        if load is None and (self.compiled if is_again else request.compiles):
            self.loop.compile(request, partial(self._show_compile, kernel=kernel))
        else:
            self._workspace.open(load or request.load, kernel, done, options=options)

    def _show_compile(self, entry: Compile, kernel: str | None = None) -> None:
        """Another compile of the open source keeps the kernel and the options that are chosen."""
        is_again = entry.request.paths == self.paths()
        self._workspace.open(
            lambda _: entry.opened,
            kernel or (self._kernel_name() if is_again else None),
            partial(self.remember, entry.request),
            options=self._workspace.options if entry.request == self.request else None,
        )

    def open_data(self, data: QMimeData) -> None:
        """Open what was dropped or pasted: files, or the text of a log or a dump."""
        if paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.open(paths)
        elif text := data.text().strip():
            load = partial(loading.load_text, text + "\n", self._overrides)
            self._workspace.open(load, None, partial(self.remember, None))
        else:
            self._workspace.failed.emit("There is no text to paste. Copy a build log first.")

    def _follow_save(self) -> None:
        if not (self.dialog and self.dialog.isVisible()):
            self.reload()
        elif self.dialog.watch.isChecked() and self.dialog.was_started:
            self.dialog.compile()

    def reload(self) -> None:
        if self.request:
            # The user may choose another kernel while the source is being compiled.
            self.load(self.request, None if self.compiled else self._kernel_name())

    def recompile(self, kernel: Kernel) -> None:
        """Open the files again, with the module of this kernel compiled from its SPIR-V."""
        if request := self.request:
            names = (*request.build.recompile, kernel.facts.name)
            self.load(replace(request, build=replace(request.build, recompile=names)), names[-1])

    def replay(self) -> None:
        if kernel := self._workspace.kernel:
            self._workspace.add(partial(loading.replay, kernel))

    def ask_folder(self) -> None:
        title = "Open a dump folder"
        if folder := QFileDialog.getExistingDirectory(self._window, title, self._folder()):
            self.open([Path(folder)])

    def ask_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self._window, "Open", self._folder(), _FILE_KINDS)
        if names:
            self.open([Path(name) for name in names])

    def ask_samples(self) -> None:
        title, kinds = "Open unitrace's stall samples", "Tables (*.csv *.txt);;All files (*)"
        if name := QFileDialog.getOpenFileName(self._window, title, self._folder(), kinds)[0]:
            self.add_samples(Path(name))

    def add_samples(self, samples: Path) -> None:
        """Show them in the kernels that are open. Ones that do not fit change nothing."""
        opened = self._workspace.opened
        if not opened.kernels:
            self._workspace.failed.emit("Open the kernel's dumps first, and then its samples.")
            return
        done = partial(self.remember, self.request and replace(self.request, samples=samples))
        self._workspace.open(lambda _: with_samples(opened, samples), self._kernel_name(), done)

    def ask_sources(self) -> None:
        if self.request is None:
            self._workspace.failed.emit("Sources can be added to opened files, not to pasted text.")
            return
        title = "Choose a folder that holds the kernel's source files"
        if folder := QFileDialog.getExistingDirectory(self._window, title, self._folder()):
            self.source_dirs = tuple(dict.fromkeys((Path(folder), *self.request.source_dirs)))
            self.request = replace(self.request, source_dirs=self.source_dirs)
            self.reload()

    def ask_build(self, request: OpenRequest, kernel: str | None = None) -> CompileDialog:
        """The dialog stays until the source has compiled, so that it can show what went wrong."""
        if self.dialog:
            self.dialog.close()
            self.dialog.deleteLater()
        dialog = self.dialog = CompileDialog(
            self._window, self._workspace, request.paths, request.build, request.overrides
        )
        dialog.watch.setChecked(self.loop.watches)

        def start(build: loading.CompileSettings, overrides: Overrides) -> None:
            wanted = replace(request, build=build, overrides=overrides)

            def built() -> None:
                self._build, self.loop.watches = build, dialog.watch.isChecked()
                dialog.accept()

            show = partial(self._show_compile, kernel=kernel)
            self.loop.compile(wanted, show, built, dialog.show_failure)

        dialog.started.connect(start)
        dialog.rejected.connect(self.loop.watch)
        dialog.open()
        return dialog

    def change_build(self) -> None:
        if self.request and self.compiled:
            self.ask_build(self.request, self._kernel_name())

    def _kernel_name(self) -> str | None:
        return self._workspace.kernel.facts.name if self._workspace.kernel else None

    def _folder(self) -> str:
        sample = self.request and self.request.paths[0] in loading.samples().values()
        return str(self.request.paths[0].parent) if self.request and not sample else ""

    def remember(self, request: OpenRequest | None) -> None:
        self.request, self.compiled = request, request is not None and request.compiles
        self.loop.follow(request if self.compiled else None)
        self.changed.emit()
