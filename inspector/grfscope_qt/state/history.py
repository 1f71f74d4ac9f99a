"""The compiles of the source that is open, from one save to the next."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct, field
from PySide6.QtCore import QObject, Signal

from grfscope import loading
from grfscope.views.runs import Kernel, Opened
from grfscope_qt.state.request import OpenRequest
from grfscope_qt.viewdata.edits import FileEdit

MOST_COMPILES = 50


class Compile(Struct, eq=False):
    request: OpenRequest
    time: datetime = field(default_factory=lambda: datetime.now().astimezone())
    number: int = 0
    texts: dict[Path, str] = field(default_factory=dict)
    """The source and what it includes."""
    edits: Sequence[FileEdit] = ()
    """What has changed in those since the compile before."""
    opened: Opened = field(default_factory=lambda: Opened(()))
    """First the plain compile's kernels, which have the figures, and then those with all stages."""
    error: str = ""

    @property
    def title(self) -> str:
        return f"{self.request.paths[0].name}, compile {self.number}"

    def counterpart(self, kernel: Kernel | None) -> Kernel | None:
        """Return the shipped attempt of that kernel, on its device if possible, or of the worst."""
        shipped = [attempts[0] for attempts in loading.attempts_by_kernel(self.opened.kernels)]
        if kernel is None:
            return next(iter(shipped), None)
        kind = kernel.facts.name, kernel.facts.level
        named = [each for each in shipped if (each.facts.name, each.facts.level) == kind]
        return min(named, key=lambda k: k.summary.device != kernel.summary.device, default=None)


class History(QObject):
    changed = Signal()
    show_wanted = Signal(object)
    """The user wants this compile in the panes."""
    compare_wanted = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        self.compiles: list[Compile] = []
        """The earliest first."""
        self.awaited: Compile | None = None
        """Its figures are known, and the panes will show it next."""

    def record(self, entry: Compile, *, is_awaited: bool = False) -> None:
        """Add a compile, or tell of news about it. One of other files starts a new history."""
        if entry not in self.compiles:
            if not self.is_of(entry.request):
                self.compiles = []
            entry.number = self.compiles[-1].number + 1 if self.compiles else 1
            self.compiles = [*self.compiles, entry][-MOST_COMPILES:]
        self.awaited = entry if is_awaited else None
        self.changed.emit()

    def clear(self) -> None:
        self.compiles, self.awaited = [], None
        self.changed.emit()

    def stop_waiting(self) -> None:
        if self.awaited:
            self.awaited = None
            self.changed.emit()

    def is_of(self, request: OpenRequest) -> bool:
        return bool(self.compiles) and self.compiles[-1].request.paths == request.paths

    def owner(self, opened: Opened) -> Compile | None:
        kernels = set(opened.kernels)
        return next((e for e in self.compiles if not kernels.isdisjoint(e.opened.kernels)), None)

    @property
    def latest_built(self) -> Compile | None:
        return next((each for each in reversed(self.compiles) if each.opened.kernels), None)

    def before(self, kernel: Kernel) -> Kernel | None:
        """Return a shipped attempt's counterpart in the last compile before its own."""
        entry = self.owner(Opened((kernel,)))
        if entry is None or entry.counterpart(kernel) is not kernel:
            return None
        earlier = (e.counterpart(kernel) for e in self.compiles[::-1] if e.number < entry.number)
        return next(filter(None, earlier), None)
