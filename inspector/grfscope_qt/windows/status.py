"""The status bar: the selection, and the progress of work with its Cancel button."""

from __future__ import annotations

from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from grfscope_qt.state.workspace import Workspace
from grfscope_qt.viewdata.wording import pressure_at
from grfscope_qt.widgets.controls import Label


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setSizeGripEnabled(False)
        self.setContentsMargins(4, 0, 4, 0)
        self.place, self.step = Label(tone="muted"), Label(tone="changed")
        self.place.setContentsMargins(4, 0, 4, 0)
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._bar.setFixedWidth(110)
        self.cancel = QToolButton()
        self.cancel.setText("Cancel")
        self.cancel.setToolTip("Stop, and keep what is shown (Esc)")
        self.cancel.setProperty("small", True)
        self.cancel.clicked.connect(workspace.stop)
        for widget in (self.step, self._bar, self.cancel, self.place):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.fontMetrics().height() + 11)
        workspace.worker.progressed.connect(self._show_step)
        workspace.stage_changed.connect(self._show_place)
        workspace.selection.changed.connect(self._show_place)
        self._show_step("")

    def _show_step(self, step: str) -> None:
        self.step.setText(f"{step}…")
        for widget in (self.step, self._bar, self.cancel):
            widget.setVisible(bool(step))

    def _show_place(self) -> None:
        if (data := self._workspace.stage_data) is None:
            self.place.clear()
            return
        view, selection = data.view, self._workspace.selection.current
        parts = [data.name_of(selection.value)]
        if (position := selection.position(view)) is not None:
            line = view.lines[position]
            parts += [
                f"#{position} in {view.blocks[line.block].name}",
                str(line.location or ""),
                pressure_at(view, position),
            ]
        self.place.setText("   ·   ".join(filter(None, parts)))
