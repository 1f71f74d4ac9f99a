"""Every kernel and compile attempt that is open, from the headers alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from os.path import commonprefix
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QPlainTextEdit, QPushButton

from grfscope import loading
from grfscope.queries.resources import resources_of
from grfscope.report.listing import is_free_of_spills, remarks_on, spill_cell, tally
from grfscope.support.numbers import count, figure
from grfscope.views.labels import abbreviate
from grfscope.views.runs import Kernel, Opened
from grfscope.views.summary import Summary
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.wording import NO_CODE, tip
from grfscope_qt.widgets.controls import Label, column, filter_box, panel, row
from grfscope_qt.widgets.table import Column, Rows, Table

_NAME_WIDTH, _FOLDER_WIDTH = 140, 24
_NARROWEST_NAMES, _SCROLL_BAR = 200, 16
_OFFER = (
    "This binary holds the kernel's SPIR-V and options. Recompiling them with ocloc fills all "
    "panes, and tells whether the machine code equals the shipped code."
)
_WELCOME = (
    "Open a dump folder, an archive, a binary, an .asm, .g4, .cl or .spv file, or drop one here."
    "\nPaste a build log with Ctrl+V. File › Samples has kernels to try."
)


class KernelRow(Struct, frozen=True):
    kernel: Kernel
    label: str
    about: Summary
    folder: str
    """Set where the kernels come from several folders."""
    file: str
    """Given where the folder holds several builds of the kernel for one target."""

    @property
    def threads_per_eu(self) -> float | None:
        return resources_of(self.kernel).resident_threads


class KernelTable(QFrame):
    chosen = Signal(object)
    recompile_wanted = Signal(object)

    def __init__(self, context: PaneContext) -> None:
        super().__init__()
        self._context, self._opened = context, Opened(())
        self._entries: list[KernelRow] = []
        self._worst = 1
        self._widths: list[int] = []
        self.rows = Rows[KernelRow](self._columns(), lambda entry: tip(entry.about.display_name))
        self.table = Table(self.rows, roomy=True)
        self.setFocusProxy(self.table)
        self.caption, self.welcome = Label(tone="muted"), Label(_WELCOME, wrap=True)
        self.welcome.setObjectName("veil")
        self.welcome.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.filter = filter_box("Name or device")
        self.spilling, self.shipped = QCheckBox("Spilling only"), QCheckBox("Hide unshipped")
        self.details, self.problems = _text_box(5), _text_box(5)
        self.open_button = QPushButton("Open the kernel")
        self._problems_title = Label(tone="bad")
        title = Label("Kernels", "title")
        controls = (title, self.caption, self.spilling, self.shipped, self.filter)
        line = partial(row, margin=5, gap=10)
        bar = panel("titleBar", line(*controls, stretch=self.caption))
        self._footer = panel("footer", line(self.details, self.open_button))
        self._left_out = panel("footer", line(self._problems_title, self.problems))
        self._problems_title.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._problems_title.setContentsMargins(4, 4, 0, 0)
        body = panel("pane")
        column(body, self.welcome, self.table, self._footer, self._left_out, stretch=self.table)
        column(self, bar, body, stretch=body)
        self.filter.textChanged.connect(self._apply_filter)
        self.spilling.toggled.connect(self._apply_filter)
        self.shipped.toggled.connect(self._apply_filter)
        self.table.picked.connect(self._describe)
        self.table.entered_row.connect(self._open)
        self.filter.returnPressed.connect(self._open)
        self.open_button.clicked.connect(self._open)
        self._current: KernelRow | None = None
        self.rows.modelReset.connect(self._restore_current, Qt.ConnectionType.QueuedConnection)
        context.workspace.stage_changed.connect(self._refresh)
        context.workspace.worker.progressed.connect(self._show_step)
        self._list()

    def _show_step(self, step: str) -> None:
        self.welcome.setText(f"{step}…" if step else _WELCOME)

    def _columns(self) -> list[Column[KernelRow]]:
        def amount(title: str, read: Callable[[KernelRow], float | None]) -> Column[KernelRow]:
            def text(entry: KernelRow) -> str:
                return "" if (number := read(entry)) is None else figure(number)

            return Column(title, "", text, lambda entry: read(entry) or 0)

        def attempt(entry: KernelRow) -> str:
            return entry.about.attempt if entry.about.can_open or entry.about.retry else ""

        def shipped(entry: KernelRow) -> str:
            return {True: "yes", False: "no", None: ""}[entry.kernel.facts.shipped]

        return [
            Column("Kernel", "", lambda each: each.label, ink=self._name_ink),
            Column("Folder", "", lambda each: each.folder),
            Column("File", "", lambda each: each.file),
            Column("Device", "", lambda each: each.about.device),
            Column("Platform", "", lambda each: each.kernel.facts.platform),
            Column("Attempt", "", attempt),
            Column("Shipped", "", shipped),
            amount("SIMD", lambda each: each.kernel.facts.simd or None),
            amount("GRF\ncount", lambda each: each.kernel.facts.grf_count or None),
            Column("Spill\nbytes", "", lambda e: spill_cell(e.about), lambda e: e.about.spill_rank),
            amount("Spill\nregisters", lambda each: each.about.spill_registers),
            Column("", "n" * 8, lambda _: "", lambda each: each.about.spill_rank, bar=self._bar),
            amount("Dwords\nper lane", lambda each: each.about.dwords_per_lane),
            amount("Private\nbytes", lambda each: each.about.private_bytes or None),
            amount("Stack\nbytes", lambda each: each.about.stack_bytes or None),
            amount("Threads\nper EU", lambda each: each.threads_per_eu),
            amount("SLM\nbytes", lambda each: each.about.slm_bytes or None),
            amount("Bank\nconflicts", lambda each: each.about.bank_conflicts),
            Column("   From", "", lambda each: "   " + " ".join(each.about.contents)),
        ]

    def _name_ink(self, entry: KernelRow) -> QColor | None:
        theme = self._context.themes.current
        return theme.accent if entry.about.can_open or entry.kernel.can_recompile else theme.muted

    def _bar(self, entry: KernelRow) -> tuple[float, QColor]:
        theme = self._context.themes.current
        colour = theme.register if entry.kernel.facts.shipped is False else theme.spill
        return min(entry.about.spill_rank / self._worst, 1), colour

    def _refresh(self) -> None:
        workspace = self._context.workspace
        if workspace.opened is not self._opened:
            self._opened = workspace.opened
            self._list()
        if data := workspace.stage_data:
            self._current = next(e for e in self._entries if e.kernel is data.kernel)
            self._restore_current()

    def _list(self) -> None:
        kernels, problems = self._opened.kernels, self._opened.problems
        folders, files = _folders(kernels), _files(kernels)
        labels = loading.kernel_labels(kernels, _NAME_WIDTH)
        self._entries = [
            KernelRow(k, label, k.summary, folders[k.facts.path.parent], files.get(k, ""))
            for k, label in zip(kernels, labels, strict=True)
        ]
        self._entries.sort(key=lambda entry: not entry.about.failure)
        built = (entry.about for entry in self._entries if not entry.about.failure)
        self._worst = max((about.spill_rank for about in built), default=0) or 1
        self._widths = []
        for index, each in enumerate(self.rows.columns):
            longest = each.sample or max(map(each.text, self._entries), key=len, default="")
            self.table.setColumnHidden(index, not longest)
            width = self.table.fit_column(index, each.title, longest)
            self._widths.append(width if longest else 0)
        self._fit_names()
        for part in (self.table, self._footer, self.filter, self.spilling, self.shipped):
            part.setVisible(bool(kernels))
        self.welcome.setVisible(not kernels)
        self._left_out.setVisible(bool(problems))
        self._problems_title.setText(f"{count(len(problems), 'file')} left out")
        self.problems.setPlainText("\n".join(problems))
        self.filter.clear()
        self._apply_filter()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_names()

    def _fit_names(self) -> None:
        """Long names get the room that the figures leave, and short ones stay beside them."""
        room = self.width() - sum(self._widths[1:]) - _SCROLL_BAR
        self.table.setColumnWidth(0, max(min(self._widths[0], room), _NARROWEST_NAMES))

    def _apply_filter(self) -> None:
        words = self.filter.text().lower().split()

        def wanted(entry: KernelRow) -> bool:
            about, platform = entry.about, entry.kernel.facts.platform
            names = f"{about.display_name} {about.name} {about.device} {platform}".lower()
            return (
                all(word in names for word in words)
                and not (self.spilling.isChecked() and is_free_of_spills(entry.about))
                and not (self.shipped.isChecked() and entry.kernel.facts.shipped is False)
            )

        kept = list(filter(wanted, self._entries))
        part = "" if len(kept) == len(self._entries) else f"  {count(len(kept), 'row')} shown."
        self.caption.setText(tally(self._opened.kernels) + part if self._entries else "")
        self.rows.set_rows(kept)
        self._restore_current()

    def _restore_current(self) -> None:
        rows = self.rows.rows
        index = next((i for i, entry in enumerate(rows) if entry is self._current), 0)
        self.table.mark(index if rows else None)
        self._describe(index if rows else None)

    def _describe(self, index: int | None) -> None:
        entry = self._current = None if index is None else self.rows.rows[index]
        is_offered = entry is not None and entry.kernel.can_recompile
        self.open_button.setEnabled(is_offered or (entry is not None and entry.about.can_open))
        self.open_button.setText("Recompile and open" if is_offered else "Open the kernel")
        lines = []
        if entry:
            about, facts = entry.about, entry.kernel.facts
            place = "  ·  ".join(filter(None, [str(facts.path), about.compiler]))
            lines = [place, *[_OFFER] * is_offered, *remarks_on(about)]
            lines += [NO_CODE] * (not about.can_open and not is_offered)
            lines.append(about.display_name)
        self.details.setPlainText("\n".join(lines))

    def _open(self) -> None:
        if self._current and self._current.about.can_open:
            self.chosen.emit(self._current.kernel)
        elif self._current and self._current.kernel.can_recompile:
            self.recompile_wanted.emit(self._current.kernel)


def _folders(kernels: Sequence[Kernel]) -> dict[Path, str]:
    """Name each folder by the end of what tells it from the others."""
    folders = {kernel.facts.path.parent for kernel in kernels}
    shared = len(commonprefix([each.parts for each in folders]))  # noqa: RUF071 (whole parts)
    names = {folder: "/".join(folder.parts[shared:]) for folder in folders}
    return {
        folder: name if len(name) <= _FOLDER_WIDTH else f"…{name[1 - _FOLDER_WIDTH :]}"
        for folder, name in names.items()
    }


def _files(kernels: Sequence[Kernel]) -> dict[Kernel, str]:
    """Name the files of builds that no other column tells apart."""
    alike = defaultdict(list)
    for attempts in loading.attempts_by_kernel(kernels):
        facts, device = attempts[0].facts, attempts[0].summary.device
        alike[facts.name, facts.path.parent, device, facts.platform, facts.grf_count].append(
            attempts
        )
    return {
        kernel: abbreviate(kernel.facts.path.name, _FOLDER_WIDTH)
        for builds in alike.values()
        if len({attempts[0].facts.path for attempts in builds}) > 1
        for attempts in builds
        for kernel in attempts
    }


def _text_box(lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True)
    box.setFont(small_font())
    box.setFixedHeight(lines * box.fontMetrics().lineSpacing() + 10)
    return box
