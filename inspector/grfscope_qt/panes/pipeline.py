"""The passes, with a switch and the effect of each, and the stage to show."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QWidget

from grfscope.options import PASSES, PassSpec
from grfscope.view import Origin
from grfscope_qt.context import Context
from grfscope_qt.shown import Shown
from grfscope_qt.theme import small_font
from grfscope_qt.widgets.controls import Choice, IconButton, Label, column, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.wording import tip


class PipelinePane(Pane):
    name, title = "pipeline", "Pipeline"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.switches: dict[str, QCheckBox] = {}
        self.effects: dict[str, Label] = {}
        sheet = QWidget()
        sheet.setObjectName("sheet")
        grid = QGridLayout(sheet)
        grid.setContentsMargins(7, 3, 7, 3)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for index, spec in enumerate(PASSES):
            grid.addWidget(self._switch(spec), index, 0)
            effect = self.effects[spec.name] = Label(tone="muted")
            effect.setFont(small_font())
            effect.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            effect.setMinimumWidth(1)
            grid.addWidget(effect, index, 1)
        grid.setRowStretch(len(PASSES), 1)
        passes = QScrollArea()
        passes.setWidgetResizable(True)
        passes.setWidget(sheet)
        self.stage = Choice("The stage that the panes show")
        self.stage.textActivated.connect(self.workspace.show_stage)
        step = self.workspace.step_stage
        self.earlier = IconButton(context.themes, "up", "Previous stage ([)", lambda: step(-1))
        self.later = IconButton(context.themes, "down", "Next stage (])", lambda: step(1))
        label = Label(" Stage", "muted")
        label.setFixedWidth(label.sizeHint().width())
        chooser = row(label, self.stage, self.earlier, self.later, stretch=self.stage, margin=3)
        column(self, chooser, passes, stretch=passes)
        self.wanted_height = chooser.sizeHint().height() + sheet.sizeHint().height()
        self.workspace.requested.connect(self._show_controls)
        self.workspace.runs_changed.connect(self._show_controls)
        self._show_controls()

    def _switch(self, spec: PassSpec) -> QCheckBox:
        def toggle(enabled: bool) -> None:
            self.workspace.set_options(self.workspace.options.with_pass(spec.name, enabled))

        switch = self.switches[spec.name] = QCheckBox(spec.name)
        switch.setToolTip(tip(spec.help, "The switch acts on the model.", title=spec.name))
        switch.clicked.connect(toggle)
        return switch

    def show_stage(self, shown: Shown) -> None:
        run = shown.run
        self.caption.setText(f"{run.origin} effects")
        for name, label in self.effects.items():
            label.setText(run.effects.get(name, ""))
            label.setToolTip(tip(label.text(), title=f"{name} ({run.origin})"))

    def _show_controls(self) -> None:
        for name, switch in self.switches.items():
            switch.setChecked(self.workspace.options.enabled(name))
            switch.setEnabled(not self.workspace.lacks(Origin.MODEL))
        if shown := self.workspace.shown:
            names = [stage.name for stage in shown.run.stages]
            wanted = self.workspace.stage
            index = names.index(wanted if wanted in names else shown.view.name)
            self.stage.set_entries(names, index)
            self.earlier.setEnabled(index > 0)
            self.later.setEnabled(index < len(names) - 1)
