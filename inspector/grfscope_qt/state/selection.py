"""The selection that all panes share, with its history for Back and Forward."""

from PySide6.QtCore import QObject, Signal

from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData

HISTORY_LENGTH = 200


class SelectionModel(QObject):
    """Setting an equal selection does nothing, so echoes between panes stop by themselves."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._history = [Selection()]
        self._index = 0

    @property
    def current(self) -> Selection:
        return self._history[self._index]

    def select(self, selection: Selection, *, remember: bool = True) -> None:
        """`remember=False` is for small steps, which Back should not have to retrace."""
        if selection != self.current:
            kept = self._history[: self._index + remember]
            self._history = [*kept[-HISTORY_LENGTH:], selection]
            self._index = len(self._history) - 1
            self.changed.emit()

    def can_step(self, step: int) -> bool:
        return 0 <= self._index + step < len(self._history)

    def step(self, step: int) -> None:
        """Go back (-1) or forward (+1)."""
        if self.can_step(step):
            self._index += step
            self.changed.emit()

    def restart(self, selection: Selection) -> None:
        """Forget the history. Silent: it comes with a new stage, which redraws every pane."""
        self._history, self._index = [selection], 0

    def carry(self, old: StageData, new: StageData) -> None:
        """Make the history valid in another run of the kernel. Silent, like `restart`."""
        self._history = [selection.carried(old, new) for selection in self._history]
