"""The passes, with a switch and the effect of each, and the stage to show."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QScrollArea, QWidget

from grfscope.options.declare import PassSpec
from grfscope.options.settings import PASSES, passes_of
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, IconButton, Label, column, row
from grfscope_qt.widgets.pane import Pane


class _Effect(Label):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(small=True)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setMinimumWidth(1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class PipelinePane(Pane):
    name, title = "pipeline", "Pipeline"
    narrow = True

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.switches: dict[str, QCheckBox] = {}
        self.effects: dict[str, _Effect] = {}
        self._rows: dict[str, QWidget] = {}
        self._stage_of: dict[str | None, str] = {}
        self._sheet = QWidget()
        self._sheet.setObjectName("sheet")
        lines = column(self._sheet, *map(self._row, PASSES), margin=(7, 2, 7, 4), gap=2)
        lines.addStretch()
        passes = QScrollArea(widgetResizable=True)
        passes.setWidget(self._sheet)
        self.stage = Dropdown("The stage that the panes show")
        self.stage.textActivated.connect(self.workspace.show_stage)
        step = self.workspace.step_stage
        self.earlier = IconButton(context.themes, "up", "Previous stage ([)", lambda: step(-1))
        self.later = IconButton(context.themes, "down", "Next stage (])", lambda: step(1))
        label = Label(" Stage", "muted")
        label.setFixedWidth(label.sizeHint().width())
        chooser = row(label, self.stage, self.earlier, self.later, stretch=self.stage, margin=3)
        column(self, chooser, passes, stretch=passes)
        self.workspace.requested.connect(self._show_controls)
        self.workspace.runs_changed.connect(self._show_controls)
        self._show_controls()

    def sizeHint(self) -> QSize:
        return self._sheet.sizeHint() + QSize(0, self.stage.sizeHint().height() + 18)

    def applies(self, data: StageData) -> bool:
        return len(data.run.stages) > 1 or not self.workspace.lacks(Origin.MODEL)

    def _row(self, spec: PassSpec) -> QWidget:
        def toggle(enabled: bool) -> None:
            self.workspace.set_options(self.workspace.options.with_pass(spec.name, enabled))

        def visit() -> None:
            if spec.name in self._stage_of:
                self.workspace.show_stage(self._stage_of[spec.name])

        switch = self.switches[spec.name] = QCheckBox(spec.name)
        switch.setToolTip(tip(spec.help, "The switch acts on the model.", title=spec.name))
        switch.clicked.connect(toggle)
        effect = self.effects[spec.name] = _Effect()
        effect.clicked.connect(visit)
        line = self._rows[spec.name] = QWidget()
        line.setLayout(row(switch, effect, stretch=effect))
        return line

    def show_stage(self, data: StageData) -> None:
        run, shapes = data.run, Qt.CursorShape
        self.caption.setText(data.provenance)
        self._stage_of = {stage.pass_name: stage.name for stage in reversed(run.stages)}
        for name, label in self.effects.items():
            linked = name in self._stage_of
            label.setText(run.effects.get(name, ""))
            label.set_tone("link" if linked else "muted")
            label.setCursor(shapes.PointingHandCursor if linked else shapes.ArrowCursor)
            hint = "Click to show its stage." if linked else ""
            label.setToolTip(tip(label.text(), hint, title=f"{name} ({run.origin})"))

    def _show_controls(self) -> None:
        used = {spec.name for spec in passes_of(self.workspace.level)}
        for name, switch in self.switches.items():
            switch.setChecked(self.workspace.options.enabled(name))
            switch.setEnabled(not self.workspace.lacks(Origin.MODEL))
            self._rows[name].setVisible(name in used)
        if data := self.workspace.stage_data:
            names = [stage.name for stage in data.run.stages]
            wanted = self.workspace.stage
            index = names.index(wanted if wanted in names else data.view.name)
            self.stage.set_entries(names, index)
            self.earlier.setEnabled(index > 0)
            self.later.setEnabled(index < len(names) - 1)
