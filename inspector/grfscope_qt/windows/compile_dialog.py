"""Asks how to compile a source file, and shows the compile's progress and diagnostics."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from grfscope import loading
from grfscope.loading.toolchain.ocloc import DEFAULT_DEVICE, HOW_TO_INSTALL
from grfscope.views.runs import Overrides
from grfscope_qt.state.workspace import Workspace
from grfscope_qt.theme import code_font
from grfscope_qt.viewdata.wording import sentence
from grfscope_qt.widgets.controls import Label, row

_DEVICES = ("skl", "icllp", "tgllp", "dg2", "pvc", "mtl-h", "arl-h", "lnl", "bmg", "ptl")
_WIDTHS = {"The compiler's choice": None, "SIMD8": 8, "SIMD16": 16, "SIMD32": 32}


class CompileDialog(QDialog):
    started = Signal(object, object)
    """The Build and the Overrides to compile with."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        paths: Sequence[Path],
        build: loading.CompileSettings,
        overrides: Overrides,
    ) -> None:
        super().__init__(parent)
        self._workspace, self._overrides = workspace, overrides
        self.was_started = False
        self.setWindowTitle(f"Compile {', '.join(path.name for path in paths)}")
        self.compiler = QComboBox(placeholderText="Looking for ocloc…")
        self.compiler.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        if build.compiler:
            self._choose(build.compiler)
        browse = QPushButton("Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        self.device = QComboBox(editable=True)
        self.device.addItems(_DEVICES)
        self.device.setCurrentText(build.device or "")
        if line := self.device.lineEdit():
            line.setPlaceholderText(f"{overrides.platform or DEFAULT_DEVICE} (default)")
        self.device.setToolTip(
            "Any name that ocloc's -device takes. Newer GPUs need a newer ocloc."
        )
        self.simd = QComboBox()
        for text, width in _WIDTHS.items():
            self.simd.addItem(text, width)
        self.simd.setCurrentIndex(max(self.simd.findData(overrides.simd), 0))
        self.build_options = QLineEdit(build.build_options)
        self.build_options.setPlaceholderText("-DTILE=8 -cl-fast-relaxed-math")
        self.watch = QCheckBox("Compile again when the file or one that it includes is saved")
        self._fields = QWidget()
        form = QFormLayout(self._fields)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Compiler", row(self.compiler, browse, stretch=self.compiler))
        form.addRow("&Device", self.device)
        form.addRow("&Width", self.simd)
        form.addRow("Build &options", self.build_options)
        form.addRow("", self.watch)
        self.diagnostics = QPlainTextEdit(readOnly=True)
        self.diagnostics.setObjectName("diagnostics")
        self.diagnostics.setFont(code_font())
        self.diagnostics.setPlaceholderText("The compiler's messages appear here.")
        self.step = Label(tone="muted")
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._bar.setFixedWidth(110)
        buttons = QDialogButtonBox()
        self.start = buttons.addButton("Compile", QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.compile)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self._fields)
        layout.addWidget(self.diagnostics, 1)
        layout.addLayout(row(self._bar, self.step, buttons, stretch=self.step))
        self.resize(660, 400)
        self._set_running(False)
        workspace.worker.progressed.connect(self._show_step)
        workspace.worker.submit(
            "compilers", lambda _: loading.compilers(), self._list_compilers, self.show_failure
        )

    def compile(self) -> None:
        chosen = self.compiler.currentData()
        device = self.device.currentText().strip() or None
        build = loading.CompileSettings(
            Path(chosen) if chosen else None, device, self.build_options.text()
        )
        self.diagnostics.clear()
        self.was_started = True
        self._set_running(True)
        self.started.emit(build, replace(self._overrides, simd=self.simd.currentData()))

    def show_failure(self, message: str) -> None:
        self._set_running(False)
        self.diagnostics.setPlainText(message)

    def reject(self) -> None:
        """Stop a running compile; close only when there is none."""
        if self.running:
            self._workspace.stop()
            self.show_failure("Cancelled.")
        else:
            super().reject()

    def done(self, result: int) -> None:
        self._workspace.worker.cancel("compilers")
        self._set_running(False)
        super().done(result)

    def _set_running(self, running: bool) -> None:
        self.running = running
        self._fields.setEnabled(not running)
        self.start.setEnabled(not running)
        self.cancel.setText("Stop" if running else "Cancel")
        self._bar.setVisible(running)
        self.step.clear()

    def _show_step(self, step: str) -> None:
        self.step.setText(step if self.running else "")

    def _list_compilers(self, found: list[tuple[Path, str]]) -> None:
        for path, version in found:
            text, known = f"{path}  ·  version {version}", self.compiler.findData(str(path))
            if known < 0:
                self.compiler.addItem(text, str(path))
            else:
                self.compiler.setItemText(known, text)
        self.compiler.setCurrentIndex(max(self.compiler.currentIndex(), 0))
        if not self.compiler.count():
            self.compiler.setPlaceholderText("No ocloc was found")
            self.diagnostics.setPlainText(sentence(HOW_TO_INSTALL))

    def _choose(self, compiler: Path) -> None:
        if self.compiler.findData(str(compiler)) < 0:
            self.compiler.addItem(str(compiler), str(compiler))
        self.compiler.setCurrentIndex(self.compiler.findData(str(compiler)))

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose an ocloc")[0]:
            self._choose(Path(name))
