"""Spill bytes against one option. A click on a bar sets that value."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from grfscope.options.settings import OPTIONS, Options, Setting, options_of
from grfscope.report.tuning import wording
from grfscope.tuning.results import Sweep
from grfscope.views.runs import Kernel
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import Themes, faded, small_font
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.controls import ARROW_STEPS, Dropdown, Footer, answer_tooltip
from grfscope_qt.widgets.experiment_pane import Experiment, ExperimentPane

_FIRST_OPTION = "remat.max_uses"
_LEFT, _RIGHT, _WIDEST_SLOT = 76, 14, 140


class SweepChart(QWidget):
    """One slot per value, evenly spaced. Under each bar stand its value and its traffic."""

    picked = Signal(int)

    def __init__(self, themes: Themes) -> None:
        super().__init__()
        self._themes = themes
        self.sweep: Sweep | None = None
        self.current: Setting | None = None
        self.setMinimumSize(200, 60)
        self.setFont(small_font())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def slot(self, index: int) -> QRectF:
        count = len(self.sweep.values) if self.sweep else 1
        width = min((self.width() - _LEFT - _RIGHT) / count, _WIDEST_SLOT)
        return QRectF(_LEFT + index * width, 0, width, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if (sweep := self.sweep) is None:
            return
        theme, line = self._themes.current, self.fontMetrics().height() + 2
        floor = self.height() - 2 * line - 3
        most = max((each.spill_bytes for each in sweep.figures.values() if each), default=0)
        with QPainter(self) as painter:

            def write(slot: QRectF, top: float, text: str, ink: QColor) -> None:
                painter.setPen(ink)
                area = QRectF(slot.left() - 8, top, slot.width() + 16, line)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)

            margin = QRectF(0, 0, _LEFT, 0)
            write(margin, floor - line, "Spill bytes", theme.spill)
            write(margin, floor + 1, "Value", theme.text)
            write(margin, floor + line, "Traffic", theme.muted)
            for index, value in enumerate(sweep.values):
                slot, figures = self.slot(index), sweep.figures.get(value)
                if value == self.current:
                    painter.fillRect(slot, theme.selection)
                painter.fillRect(QRectF(slot.left(), floor, slot.width(), 1), theme.faint)
                is_default = value == OPTIONS[sweep.key].default
                write(slot, floor + 1, _spelled(value) + "*" * is_default, theme.text)
                if figures is None:
                    write(slot, floor - line, "fails" * (value in sweep.figures), theme.bad)
                    continue
                height = (floor - line - 3) * figures.spill_bytes / (most or 1)
                inset = slot.width() * 0.2
                box = QRectF(slot.left() + inset, floor - height, slot.width() - 2 * inset, height)
                painter.fillRect(box, faded(theme.spill, 0.8))
                ink = theme.text if figures.spill_bytes else theme.good
                write(slot, box.top() - line, f"{figures.spill_bytes:,}", ink)
                write(slot, floor + line, f"{figures.traffic:,}", theme.muted)

    def event(self, event: QEvent) -> bool:
        return answer_tooltip(self, event, self._tip_at) or super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and index is not None:
            self.picked.emit(index)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        values = self.sweep.values if self.sweep else ()
        if event.key() not in ARROW_STEPS or self.current not in values:
            event.ignore()
        elif 0 <= (index := values.index(self.current) + ARROW_STEPS[event.key()]) < len(values):
            self.picked.emit(index)

    def _index_at(self, point: QPointF) -> int | None:
        count = len(self.sweep.values) if self.sweep else 0
        return next((at for at in range(count) if self.slot(at).contains(point)), None)

    def _tip_at(self, point: QPointF) -> str:
        if self.sweep is None or (index := self._index_at(point)) is None:
            return ""
        value = self.sweep.values[index]
        figures = self.sweep.figures.get(value)
        return f"{self.sweep.key} = {_spelled(value)}: {wording.brief(figures)}" if figures else ""


class SweepPane(ExperimentPane[Sweep]):
    name, title = "sweep", "Sweep"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.key = _FIRST_OPTION
        self.option = Dropdown("The option to sweep")
        self.option.textActivated.connect(self._choose)
        self.tools.insert(0, self.option)
        self.bars, self.footer = SweepChart(context.themes), Footer(lines=1)
        self.bars.picked.connect(self._apply)
        self.lay_out(self.bars, self.footer, main=self.bars)

    def show_stage(self, data: StageData) -> None:
        keys = [spec.key for spec in options_of(data.kernel.facts.level)]
        if self.applies(data):
            self.key = self.key if self.key in keys else _FIRST_OPTION
            self.option.set_entries(keys, keys.index(self.key))
        super().show_stage(data)

    def experiment(self, kernel: Kernel, options: Options) -> Experiment[Sweep]:
        from grfscope.tuning.experiments import sweep

        return partial(sweep, kernel, options, self.key)

    def owns(self, kernel: Kernel) -> bool:
        """An edit of any other option starts the sweep anew."""
        if self.inputs is None or kernel is not self.inputs[0]:
            return False
        then = self.inputs[1]
        return self.workspace.options.with_value(self.key, then.value(self.key)) == then

    def draw(self) -> None:
        self.bars.sweep, self.bars.current = self.result, self.workspace.options.value(self.key)
        self.bars.update()
        help_ = OPTIONS[self.key].help
        self.footer.label.setText(f"Model. {help_} A click sets the value; * is the default.")

    def _choose(self, key: str) -> None:
        self.key = key
        self.start()

    def _apply(self, index: int) -> None:
        if self.result:
            options = self.workspace.options
            self.workspace.set_options(options.with_value(self.key, self.result.values[index]))


def _spelled(value: Setting) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value).lower()
