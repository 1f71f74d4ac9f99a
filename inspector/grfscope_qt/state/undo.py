"""Undo and redo for options, overrides and applied suggestions."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from grfscope.options.settings import Options
from grfscope.views.runs import Kernel
from grfscope_qt.state.workspace import Workspace

_LENGTH = 200


class Edits(QObject):
    """An edit is recorded once its result is shown, so failed and cancelled ones are not."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._history: list[tuple[Kernel, Options]] = []
        self._data = self._aim = 0
        """The entry on screen, and the one that undo or redo is on its way to."""
        workspace.requested.connect(self._follow_request)
        workspace.stage_changed.connect(self._record)

    def can_step(self, step: int) -> bool:
        return self._goal(step) is not None

    def step(self, step: int) -> None:
        """Undo (-1) or redo (+1)."""
        if (goal := self._goal(step)) is not None:
            self._aim = goal
            self._workspace.apply(*self._history[goal])

    @property
    def _is_editing(self) -> bool:
        wanted = self._workspace.kernel, self._workspace.options
        return bool(self._history) and wanted != self._history[self._aim]

    def _goal(self, step: int) -> int | None:
        if self._is_editing:
            return self._aim if step < 0 else None
        return self._aim + step if 0 <= self._aim + step < len(self._history) else None

    def _follow_request(self) -> None:
        if self._is_editing:
            self._aim = self._data
        self.changed.emit()

    def _record(self) -> None:
        workspace, kernel = self._workspace, self._workspace.kernel
        first = self._history[0][0] if self._history else None
        if kernel is None:
            self._history, self._aim = [], 0
        elif not (first in workspace.opened.kernels and first.facts.name == kernel.facts.name):
            self._history, self._aim = [(kernel, workspace.options)], 0
        elif self._is_editing:
            kept = self._history[: self._aim + 1][-_LENGTH:]
            self._history, self._aim = [*kept, (kernel, workspace.options)], len(kept)
        self._data = self._aim
        self.changed.emit()
