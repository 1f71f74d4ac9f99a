"""Buttons that pin the selected value or force its spill, and the list of such overrides."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QMenu, QToolButton

from grfscope.options.gen import HEURISTICS
from grfscope.options.overrides import KINDS, ValueOverrides
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.stage import Origin, Value
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.viewdata.value_table import root_of
from grfscope_qt.widgets.controls import Label, framed_button, row


class WhatIfBar(QFrame):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("footer")
        self._workspace = workspace
        self._name = ""
        self.decisions: Sequence[Decision] = ()
        """Those about `_value`. The run's whole list may need a replay."""
        self.label = Label("What if", "muted", small=True)
        refusals, given = QMenu(self), QMenu(self)
        refusals.aboutToShow.connect(partial(self._list_refusals, refusals))
        given.aboutToShow.connect(partial(self._list_overrides, given))
        self.keep = _button("Keep", "Keep it in a register, and spill something else")
        self.spill = _button("Spill", "Spill it, whatever that costs")
        self.waive = _button("Waive", "Set aside a heuristic that refused its remat", refusals)
        self.overrides = _button("", "Take an override back", given)
        for kind, button in (("keep", self.keep), ("spill", self.spill)):
            button.setCheckable(True)
            button.clicked.connect(partial(self._toggle_fate, kind))
        buttons = self.keep, self.spill, self.waive, self.overrides
        self.setLayout(row(self.label, *buttons, stretch=self.label, margin=4))
        for signal in (workspace.requested, workspace.stage_changed, workspace.selection.changed):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _value(self) -> Value | None:
        """The value of the input that the selected one was split from."""
        data, selected = self._workspace.stage_data, self._workspace.selection.current.value
        if data is None or selected is None or selected not in data.run.values:
            return None
        value = data.run.values.get(root_of(data.run, selected))
        return value if value and value.file is File.GRF else None

    def _refresh(self) -> None:
        workspace, value = self._workspace, self._value
        overrides = workspace.options.overrides
        self.setVisible(workspace.level.allocates and not workspace.lacks(Origin.MODEL))
        self._name = value.name if value else ""
        for button, names in ((self.keep, overrides.keep), (self.spill, overrides.spill)):
            button.setChecked(self._name in names)
        for button in (self.keep, self.spill, self.waive):
            button.setEnabled(value is not None)
        total = len(overrides.arguments()) // 2
        self.overrides.setText(count(total, "override"))
        self.overrides.setVisible(total > 0)

    def _toggle_fate(self, kind: str, *_: object) -> None:
        self._toggle(kind, self._name)

    def _toggle(self, kind: str, override: str, *_: object) -> None:
        overrides = self._workspace.options.overrides
        if override in (given := getattr(overrides, kind)):
            self._set(replace(overrides, **{kind: given - {override}}))
        else:
            self._set(overrides.with_override(kind, override))

    def _set(self, overrides: ValueOverrides, *_: object) -> None:
        self._workspace.set_options(self._workspace.options.with_overrides(overrides))

    def _list_refusals(self, menu: QMenu) -> None:
        menu.clear()
        if (value := self._value) is None:
            return
        overrides = self._workspace.options.overrides
        refused = {
            each.rule
            for each in self.decisions
            if (each.value, each.pass_name, each.verdict) == (value.id, "remat", Verdict.REFUSED)
        }
        waived = {rule for rule in HEURISTICS if f"{value.name}:{rule}" in overrides.waive}
        offers = {rule: f"{value.name}:{rule}" for rule in sorted(refused | waived)}
        for text, override in {**offers, "every heuristic": value.name}.items():
            can_waive = text in HEURISTICS or override == value.name
            action = menu.addAction(text if can_waive else f"{text} (guards correctness)")
            action.setEnabled(can_waive)
            action.setCheckable(True)
            action.setChecked(override in overrides.waive)
            action.triggered.connect(partial(self._toggle, "waive", override))

    def _list_overrides(self, menu: QMenu) -> None:
        menu.clear()
        for kind in KINDS:
            for override in sorted(getattr(self._workspace.options.overrides, kind)):
                action = menu.addAction(f"Take back: {kind} {override}".replace("&", "&&"))
                action.triggered.connect(partial(self._toggle, kind, override))
        menu.addAction("Take back all").triggered.connect(partial(self._set, ValueOverrides()))


def _button(text: str, about: str, menu: QMenu | None = None) -> QToolButton:
    button = framed_button(text, menu, small=True)
    button.setToolTip(about)
    button.setStyleSheet("padding: 1px 2px")
    return button
