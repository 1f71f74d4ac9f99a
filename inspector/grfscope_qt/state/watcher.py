"""Notices when a source file, or a file that it includes, is saved."""

from __future__ import annotations

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from grfscope.loading.toolchain.includes import InputFiles

_SETTLE_MS = 50
_POLL_MS = 1000


class SourceWatcher(QObject):
    """The system's notices only say when to look. The files' stamps decide."""

    saved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._inputs: InputFiles | None = None
        self._watcher = QFileSystemWatcher(self)
        # Editors save in several steps, some of which replace the file.
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._look)
        self._watcher.fileChanged.connect(lambda: self._settled.start())
        # A network drive sends no notices, and neither does a file that is yet to be made.
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._settled.start)

    def watch(self, inputs: InputFiles | None) -> None:
        """`saved` is emitted once the files differ from `inputs`, and at each later change."""
        self._inputs = inputs
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        self._poll.stop()
        if inputs:
            if present := [str(path) for path, stamp in inputs.stamps.items() if stamp]:
                self._watcher.addPaths(present)
            self._poll.start()
            self._settled.start()

    def _look(self) -> None:
        if self._inputs and (now := self._inputs.restamped()) != self._inputs:
            self.watch(now)
            self.saved.emit()
