"""The models through which panes meet."""

from __future__ import annotations

from msgspec import Struct, field
from PySide6.QtCore import QObject, Signal

from grfscope.tuning.results import Tuning
from grfscope.views.runs import Kernel
from grfscope.views.stage import Line
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import Themes
from grfscope_qt.viewdata.short_code import shorten, shortened

NARROWEST_SPAN = 8.0


class AxisModel(QObject):
    """The positions that a group of plots shows. Position `p` covers `p` to `p + 1`."""

    changed = Signal()
    relabelled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.length = 1
        self.start, self.end = 0.0, 1.0
        self.label = ""
        """A text for which every plot leaves room on its left."""

    def set_label(self, label: str) -> None:
        self.label = label
        self.relabelled.emit()

    def show(self, start: float, end: float) -> None:
        width = min(max(end - start, NARROWEST_SPAN), self.length)
        start = min(max(start, 0.0), self.length - width)
        if (start, start + width) != (self.start, self.end):
            self.start, self.end = start, start + width
            self.changed.emit()

    def fit(self) -> None:
        self.show(0, self.length)

    def set_length(self, length: int) -> None:
        """Keep showing about the same part of the kernel in a longer or shorter stage."""
        scale, self.length = length / self.length, length
        self.show(self.start * scale, self.end * scale)

    def zoom(self, factor: float, around: float) -> None:
        factor = min(factor, (self.end - self.start) / NARROWEST_SPAN)
        self.show(around - (around - self.start) / factor, around + (self.end - around) / factor)

    def reveal(self, position: int) -> None:
        if not self.start - 1 < position < self.end:
            half = (self.end - self.start) / 2
            self.show(position - half, position + half)


class SearchModel(QObject):
    """The text to highlight, in lower case."""

    changed = Signal()
    text = ""

    def set_text(self, text: str) -> None:
        self.text = " ".join(text.lower().split())
        self.changed.emit()


class SpellingModel(QObject):
    """Whether the listings shorten their operands."""

    changed = Signal()
    short = True

    def toggle(self) -> None:
        self.short = not self.short
        self.changed.emit()

    def of(self, line: Line) -> Line:
        return shortened(line) if self.short else line

    def text_of(self, line: Line) -> str:
        return shorten(line.text)[0] if self.short else line.text


class TuningModel(QObject):
    """What Tune has found so far, for the kernel as it was opened."""

    changed = Signal()
    kernel: Kernel | None = None
    tuning: Tuning | None = None

    def set_result(self, kernel: Kernel | None, tuning: Tuning | None) -> None:
        if kernel is not self.kernel or tuning is not self.tuning:
            self.kernel, self.tuning = kernel, tuning
            self.changed.emit()


class PaneContext(Struct, frozen=True):
    workspace: Workspace
    themes: Themes
    axis: AxisModel = field(default_factory=AxisModel)
    search: SearchModel = field(default_factory=SearchModel)
    spelling: SpellingModel = field(default_factory=SpellingModel)
    tuned: TuningModel = field(default_factory=TuningModel)
