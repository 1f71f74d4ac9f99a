"""Compiles the open source, again after each save, and enters each compile in the history."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from grfscope import loading
from grfscope.loading.toolchain.includes import InputFiles, read_inputs
from grfscope.views.runs import Kernel, Opened, Progress
from grfscope.workers.proxy import expect_large_kernel
from grfscope_qt.state.history import Compile
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.state.watcher import SourceWatcher
from grfscope_qt.state.workspace import COMPILE, Workspace
from grfscope_qt.viewdata.edits import edits_between


class EditLoop(QObject):
    """A compile is a job of its own, so the panes of the one before stay in use meanwhile."""

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace, self._history = workspace, workspace.history
        self.watcher = SourceWatcher(self)
        self.watches = True
        self._request: OpenRequest | None = None
        """The source that is open."""
        self._inputs: InputFiles | None = None
        """As the latest compile found them."""

    def follow(self, request: OpenRequest | None) -> None:
        """Watch the source that has just been opened, or nothing."""
        self._request = request
        if request is None:
            self._history.clear()
        elif self._history.owner(self._workspace.opened) is None:  # As from a saved workspace.
            self._inputs = read_inputs(request.paths, request.build.build_options)
            texts = dict(self._inputs.texts)
            self._history.record(Compile(request, texts=texts, opened=self._workspace.opened))
        self.watch()

    def compile(
        self,
        request: OpenRequest,
        show: Callable[[Compile], None],
        built: Callable[[], None] | None = None,
        fail: Callable[[str], None] | None = None,
    ) -> None:
        """`built` is called once there are figures, and `show` once there are all the stages."""
        worker, history, entry = self._workspace.worker, self._history, Compile(request)
        former = history.compiles[-1] if history.is_of(request) else None
        was_large = former is not None and worker.holds_much
        shown = self._workspace.kernel if former else None
        first_read = partial(loading.choose_kernel, name=shown.facts.name if shown else None)

        def work(progress: Progress) -> Opened:
            inputs = read_inputs(request.paths, request.build.build_options)
            entry.texts = dict(inputs.texts)
            entry.edits = edits_between(former.texts, inputs.texts) if former else ()
            worker.hand_over(COMPILE, progress, partial(self._take_inputs, inputs))

            def tell(kernels: Sequence[Kernel]) -> None:
                worker.hand_over(COMPILE, progress, partial(take_figures, tuple(kernels)))
                if was_large:  # The plain compile has just left a core free.
                    expect_large_kernel()

            return request.load(progress, loading.Wanted(on_figures=tell, first_read=first_read))

        def take_figures(kernels: Sequence[Kernel]) -> None:
            entry.opened = Opened(tuple(loading.ranked((*entry.opened.kernels, *kernels))))
            history.record(entry, is_awaited=True)
            if built:
                built()

        def finish(opened: Opened) -> None:
            entry.opened = opened
            history.record(entry, is_awaited=True)
            show(entry)

        def give_up(message: str) -> None:
            entry.error = message
            if history.is_of(request):
                history.record(entry)
            if fail and not entry.opened.kernels:
                self.watcher.watch(self._inputs)  # Mending the error should be enough to go on.
                fail(message)
            else:
                self._workspace.failed.emit(message)

        worker.submit(COMPILE, work, finish, give_up, label="Compiling", patient=True)

    def _take_inputs(self, inputs: InputFiles) -> None:
        self._inputs = inputs
        if self._request and self._request.paths == inputs.sources:
            self.watch()

    def watch(self) -> None:
        """Watch the source that is open, as its latest compile found it."""
        request, inputs = self._request, self._inputs
        if request and (inputs is None or inputs.sources != request.paths):
            inputs = self._inputs = read_inputs(request.paths, request.build.build_options)
        self.watcher.watch(inputs if request and self.watches else None)
