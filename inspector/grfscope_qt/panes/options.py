"""An editor for every option, generated from its declaration."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QDoubleSpinBox,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from grfscope.options.settings import OPTIONS, Options, OptionSpec, Setting, options_of
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import Themes, small_font
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import (
    Dropdown,
    Footer,
    IconButton,
    Label,
    column,
    filter_box,
    row,
)
from grfscope_qt.widgets.pane import Pane

_EDITOR_WIDTH = 62
_UNFOLDED = ("remat", "cse")
_INTRODUCTION = "An edit reruns the model. Point at an option to read about it."
_Editor = QCheckBox | Dropdown | QSpinBox | QDoubleSpinBox


class OptionRow(QWidget):
    def __init__(
        self, spec: OptionSpec, context: PaneContext, describe: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.spec, self._workspace, self._describe = spec, context.workspace, describe
        default = str(spec.default).lower()
        self.about = f"{spec.help} Default {default}; {spec.allowed}."
        self.label = Label(spec.key.partition(".")[2].replace("_", " "), small=True)
        self.label.setMinimumWidth(1)
        self.editor = self._editor()
        self.editor.setAccessibleName(spec.key)
        self.editor.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.editor.setFixedSize(_EDITOR_WIDTH, self.fontMetrics().height() + 5)
        self.editor.installEventFilter(self)
        self.reset = IconButton(
            context.themes, "reset", f"Reset to {default}", lambda: self._set(spec.default)
        )
        self.setToolTip(tip(self.about, title=spec.key))
        parts = self.label, self.reset, self.editor
        self.setLayout(row(*parts, stretch=self.label, margin=(5, 0, 0, 0), gap=1))

    def _editor(self) -> _Editor:
        spec = self.spec
        if isinstance(spec.default, bool):
            switch = QCheckBox()
            switch.clicked.connect(self._set)
            return switch
        if spec.choices:
            choice = Dropdown("", spec.choices)
            choice.textActivated.connect(self._set)
            return choice
        assert spec.low is not None and spec.high is not None
        box: QSpinBox | QDoubleSpinBox
        if isinstance(spec.default, int):
            box = QSpinBox(minimum=int(spec.low), maximum=int(min(spec.high, 2**31 - 1)))
            if spec.default == spec.low == -1:
                box.setSpecialValueText("auto")
        else:
            box = QDoubleSpinBox(decimals=2, minimum=spec.low, maximum=spec.high)
            box.setSingleStep(0.05 if float(spec.default) <= 2 else 1)
        box.setKeyboardTracking(False)
        box.setFont(small_font())
        box.valueChanged.connect(self._set)
        return box

    def _set(self, value: Setting) -> None:
        self._workspace.set_options(self._workspace.options.with_value(self.spec.key, value))

    def show_value(self, value: Setting) -> None:
        editor, changed = self.editor, value != self.spec.default
        with QSignalBlocker(editor):
            if isinstance(editor, QCheckBox):
                editor.setChecked(bool(value))
            elif isinstance(editor, Dropdown):
                editor.setCurrentText(str(value))
            elif editor.value() != value:  # Leave alone what is being typed.
                editor.setProperty("value", value)
        self.label.set_tone("changed" if changed else "")
        self.reset.setVisible(changed)

    def enterEvent(self, event: QEvent) -> None:
        self._describe(self.about)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._describe(self.about)
        elif event.type() == QEvent.Type.Wheel and not self.editor.hasFocus():
            event.ignore()  # Scrolling the list must not edit what passes under the pointer.
            return True
        return False


class _Heading(QToolButton):
    """Folds and unfolds a group of options."""

    def __init__(self, group: str, themes: Themes) -> None:
        super().__init__()
        self._group, self._themes = group, themes
        self.setProperty("heading", True)
        self.setFont(small_font())
        self.setCheckable(True)
        self.setChecked(group in _UNFOLDED)
        self.setIconSize(QSize(12, 12))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.toggled.connect(self._restyle)
        themes.changed.connect(self._restyle)
        self._restyle()

    def show_changes(self, changed: int) -> None:
        self.setText(f"{self._group} · {changed} changed" if changed else self._group)

    def _restyle(self) -> None:
        self.setIcon(self._themes.current.icon("down" if self.isChecked() else "right"))


class OptionsPane(Pane):
    name, title = "options", "Options"
    narrow = True

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        footer = Footer(_INTRODUCTION, lines=4)
        self.help = footer.label
        self.rows: dict[str, OptionRow] = {}
        self.headings: dict[str, _Heading] = {}
        self._sheet = QWidget()
        self._sheet.setObjectName("sheet")
        lines = column(self._sheet, margin=(3, 0, 4, 5), gap=1)
        self._groups: dict[str, QVBoxLayout] = {}
        for group in dict.fromkeys(spec.group for spec in OPTIONS.values()):
            self.headings[group] = _Heading(group, context.themes)
            self.headings[group].toggled.connect(self._apply_filter)
            self._groups[group] = QVBoxLayout()
            self._groups[group].setSpacing(2)
            lines.addWidget(self.headings[group])
            lines.addLayout(self._groups[group])
        lines.addStretch()
        area = QScrollArea(widgetResizable=True)
        area.setWidget(self._sheet)
        self.filter = filter_box()
        self.filter.textChanged.connect(self._apply_filter)
        themes = context.themes
        self.copy = IconButton(themes, "copy", "Copy as command-line arguments", self._copy)
        self.reset = IconButton(themes, "reset", "Reset every option and pass", self._reset)
        self.tools = [self.copy, self.reset]
        column(self, row(self.filter, margin=3), area, footer, stretch=area)
        self.workspace.requested.connect(self._show_options)
        self.workspace.runs_changed.connect(self._show_options)
        self._show_options()

    def applies(self, data: StageData) -> bool:
        return not self.workspace.lacks(Origin.MODEL)

    def _show_options(self) -> None:
        options, reason = self.workspace.options, self.workspace.lacks(Origin.MODEL)
        for key, line in self.rows.items():
            line.show_value(options.value(key))
        edits = Counter(s.group for s in OPTIONS.values() if options.value(s.key) != s.default)
        for group, heading in self.headings.items():
            heading.show_changes(edits[group])
        changed = len(options.arguments()) // 2
        self.caption.setText(f"{changed} changed" if changed else "defaults")
        self.caption.setToolTip(tip(shlex.join(options.arguments())) if changed else "")
        self.copy.setEnabled(changed > 0)
        self.reset.setEnabled(changed > 0 and not reason)
        if reason or not self._sheet.isEnabled():
            self.help.setText(reason or _INTRODUCTION)
        self._sheet.setEnabled(not reason)
        self._apply_filter()

    def _apply_filter(self) -> None:
        """A filter shows what it finds, folded or not."""
        words = self.filter.text().lower().split()
        found = [
            spec
            for spec in options_of(self.workspace.level)
            if all(word in f"{spec.key} {spec.help}".lower() for word in words)
        ]
        groups = {spec.group for spec in found}
        for group, heading in self.headings.items():
            heading.setVisible(group in groups)
            if group in groups and (words or heading.isChecked()):
                self._fill(group)
        for line in self.rows.values():
            unfolded = bool(words) or self.headings[line.spec.group].isChecked()
            line.setVisible(unfolded and line.spec in found)

    def _fill(self, group: str) -> None:
        """Editors are slow to make, so a group gets them when it first shows."""
        for key, spec in OPTIONS.items():
            if spec.group == group and key not in self.rows:
                self.rows[key] = OptionRow(spec, self.context, self.help.setText)
                self.rows[key].show_value(self.workspace.options.value(key))
                self._groups[group].addWidget(self.rows[key])

    def _copy(self) -> None:
        QApplication.clipboard().setText(shlex.join(self.workspace.options.arguments()))

    def _reset(self) -> None:
        self.workspace.set_options(Options())
