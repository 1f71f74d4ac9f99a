"""The fields that describe a matrix."""

from __future__ import annotations

import re
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QPushButton, QWidget

from grfscope.loading.toolchain.ocloc import DEFAULT_DEVICE
from grfscope.matrix.compiling import Plan
from grfscope.matrix.variants import parse_axes
from grfscope.support.errors import GrfscopeError
from grfscope.support.numbers import count
from grfscope_qt.viewdata.wording import sentence
from grfscope_qt.widgets.controls import Label, framed_button, row

_NEXT_DEFINE = re.compile(r"[\s;]+(?=(?:-D)?[A-Za-z_]\w*=(?!=))")


class MatrixForm(QWidget):
    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._base = Plan(Path())
        self.source = QLineEdit(placeholderText="A .cl or .spv file")
        self.options = QLineEdit(placeholderText="For all variants, such as -cl-mad-enable")
        self.defines = QLineEdit(placeholderText="TILE=4,8,16  UNROLL=1,4")
        self.devices = QLineEdit(placeholderText=f"{DEFAULT_DEVICE}, or such as tgllp,pvc")
        self.widths = QLineEdit(placeholderText="auto, or such as 8,16,32")
        self.counts = QLineEdit(placeholderText="auto, or such as 128,256")
        self.size_label, self.start = Label(tone="muted"), QPushButton("&Compile")
        browse = framed_button("Browse…")
        browse.clicked.connect(self._browse)
        self.start.clicked.connect(self.submitted)
        grid = QGridLayout(self)
        grid.setContentsMargins(4, 4, 4, 4)
        for title, field, line, place, span in (
            ("Source", self.source, 0, 0, 1),
            ("Build options", self.options, 0, 2, 3),
            ("Defines", self.defines, 1, 0, 5),
            ("Devices", self.devices, 2, 0, 1),
            ("SIMD widths", self.widths, 2, 2, 1),
            ("Registers", self.counts, 2, 4, 1),
        ):
            field.setAccessibleName(title)
            field.textChanged.connect(self._count)
            field.returnPressed.connect(self.submitted)
            grid.addWidget(Label(title), line, place)
            parts = (field, browse) if field is self.source else (field,)
            grid.addLayout(row(*parts, stretch=field), line, place + 1, 1, span)
        for place, share in ((1, 2), (3, 1), (5, 1)):
            grid.setColumnStretch(place, share)
        grid.addLayout(row(self.size_label, self.start, stretch=self.size_label), 3, 0, 1, 6)
        self._count()

    def fill(self, plan: Plan) -> None:
        """What has no field, such as the compiler, holds for the plans that follow."""
        self._base, axes = plan, plan.axes
        self.source.setText(str(plan.source))
        self.options.setText(plan.settings.build_options)
        self.defines.setText("  ".join(f"{name}={','.join(each)}" for name, each in axes.defines))
        self.devices.setText(",".join(axes.devices))
        for field, numbers in ((self.widths, axes.widths), (self.counts, axes.grf_counts)):
            field.setText(",".join(str(each or "auto") for each in numbers) * any(numbers))

    def plan(self) -> Plan:
        """Raise GrfscopeError if the fields describe none."""
        axes = parse_axes(
            filter(None, _NEXT_DEFINE.split(self.defines.text().strip())),
            *(each.text().split() for each in (self.devices, self.widths, self.counts)),
        )
        if not (name := self.source.text().strip()):
            raise GrfscopeError("choose the source file to compile")
        source = Path(name).expanduser() if name.startswith("~/") else Path(name)
        settings = replace(self._base.settings, build_options=self.options.text())
        kernel = self._base.kernel if source == self._base.source else None
        return replace(self._base, source=source, axes=axes, settings=settings, kernel=kernel)

    def _count(self) -> None:
        try:
            text, is_valid = count(self.plan().axes.size, "variant"), True
        except GrfscopeError as error:
            text, is_valid = sentence(str(error)), False
        self.size_label.setText(text)
        self.size_label.set_tone("muted" if is_valid or not self.source.text() else "bad")
        self.start.setEnabled(is_valid)

    def _browse(self) -> None:
        kinds = "OpenCL C and SPIR-V (*.cl *.spv);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "The source", self.source.text(), kinds)[0]:
            self.source.setText(name)
