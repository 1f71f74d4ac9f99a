"""The tool bar: the kernel, Recorded or Model, jumps, search and the layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QWidget,
)

from grfscope import loading
from grfscope.report.wording import target
from grfscope.saved.workspace import Layout
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, row

_ABOUT = {
    Origin.RECORDED: "What the compiler did, read from its dumps (Ctrl+R switches)",
    Origin.MODEL: "What grfscope's passes do under the options (Ctrl+R switches)",
}
_ABOUT_LAYOUT = {
    Layout.ALLOCATOR: "Put the code, the passes and their decisions first (Ctrl+L switches)",
    Layout.SOURCE: "Put the cause, the source, the variables and pressure first (Ctrl+L switches)",
}


class ToolBar(QToolBar):
    layout_chosen = Signal(object)

    def __init__(
        self, context: PaneContext, actions: Mapping[str, QAction], opening: QMenu, exporting: QMenu
    ) -> None:
        super().__init__("Tools")
        self._context, self._workspace = context, context.workspace
        self.setMovable(False)
        self.setIconSize(QSize(16, 16))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.kernels = Dropdown("The kernel and compile attempt")
        self.kernels.setFont(QApplication.font())
        self.kernels.setPlaceholderText("No kernel chosen")
        self._listed: Sequence[Kernel] = ()
        self.kernels.setMinimumWidth(170)
        self.kernels.setMaximumWidth(340)
        self.kernels.activated.connect(self._choose_kernel)
        self.origins = {origin: self._origin_button(origin) for origin in Origin}
        switch = QWidget()
        switch.setLayout(row(*self.origins.values(), margin=(4, 0, 0, 0), gap=0))
        self.layouts = {layout: self._layout_button(layout) for layout in Layout}
        layouts = QWidget()
        layouts.setLayout(row(*self.layouts.values(), margin=(4, 0, 4, 0), gap=0))
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setToolTip("A variable, a value, #position or text (Ctrl+F)")
        self.search.setAccessibleName("Search")
        self.search.setMinimumWidth(120)
        self.search.setMaximumWidth(280)
        self.search.textChanged.connect(context.search.set_text)
        self.search.returnPressed.connect(actions["find_next"].trigger)
        self._lens = QAction(self)
        self.search.addAction(self._lens, QLineEdit.ActionPosition.LeadingPosition)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

        self._open = self._add_menu("Open", opening)
        self._add(actions["kernels"], "Kernels")
        self.addWidget(self.kernels)
        self.addWidget(switch)
        self.addSeparator()
        self._add(actions["back"])
        self._add(actions["forward"])
        self.addSeparator()
        self._add(actions["peak"], "Peak")
        self._add(actions["previous_spill"])
        self._next = actions["next_spill"]
        self._add(self._next, "Next spill")
        self.addSeparator()
        self.addWidget(self.search)
        self.addWidget(gap)
        self.addWidget(layouts)
        self._add(actions["theme"])
        self._add(actions["compare"], "Compare")
        self.export = self._add_menu("Export", exporting)
        self._workspace.requested.connect(self._refresh)
        self._workspace.runs_changed.connect(self._refresh)
        context.themes.changed.connect(self._restyle)
        self._refresh()
        self._restyle()

    def _add(self, action: QAction, label: str = "") -> None:
        self.addAction(action)
        button = self.widgetForAction(action)
        if label and isinstance(button, QToolButton):
            action.setIconText(label)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)

    def _add_menu(self, label: str, menu: QMenu) -> QToolButton:
        button = QToolButton()
        button.setText(label)
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.addWidget(button)
        return button

    def _origin_button(self, origin: Origin) -> QToolButton:
        def choose() -> None:
            self._workspace.show_origin(origin)
            self._refresh()

        button = QToolButton()
        button.setText(origin)
        button.setProperty("origin", origin.value)
        button.setCheckable(True)
        button.clicked.connect(choose)
        return button

    def _layout_button(self, layout: Layout) -> QToolButton:
        button = QToolButton()
        button.setText(layout.title())
        button.setToolTip(tip(_ABOUT_LAYOUT[layout]))
        button.setProperty("panes", layout.value)
        button.setCheckable(True)
        button.setAutoExclusive(True)
        button.clicked.connect(lambda: self.layout_chosen.emit(layout))
        return button

    def show_layout(self, layout: Layout) -> None:
        self.layouts[layout].setChecked(True)

    def _choose_kernel(self, index: int) -> None:
        kernel = self._workspace.opened.kernels[index]
        if kernel is not self._workspace.kernel:
            self._workspace.show_kernel(kernel)

    def _refresh(self) -> None:
        workspace = self._workspace
        kernels = workspace.opened.kernels
        current = next((i for i, kernel in enumerate(kernels) if kernel is workspace.kernel), -1)
        if kernels is not self._listed:
            self._listed = kernels
            self.kernels.set_entries(_labels(kernels), current)
        self.kernels.setCurrentIndex(current)
        self._next.setIconText("Next spill" if workspace.level.allocates else "Next skip")
        for origin, button in self.origins.items():
            reason = workspace.lacks(origin)
            button.setChecked(current >= 0 and origin is workspace.origin)
            button.setEnabled(current >= 0 and not reason)
            button.setToolTip(tip(reason or _ABOUT[origin]))

    def _restyle(self) -> None:
        self._lens.setIcon(self._context.themes.current.icon("search"))
        self.export.setIcon(self._context.themes.current.icon("export"))
        self._open.setIcon(self._context.themes.current.icon("open"))


def _labels(kernels: Sequence[Kernel]) -> list[str]:
    """Name the level, the attempt and the compiler only where they tell entries apart."""
    attempts = Counter((kernel.facts.name, kernel.facts.level) for kernel in kernels)
    compilers = {kernel.summary.compiler for kernel in kernels}
    labels = []
    for kernel, name in zip(kernels, loading.kernel_labels(kernels), strict=True):
        facts, about = kernel.facts, kernel.summary
        parts = [name, target(facts)]
        if (facts.name, "gen") in attempts and (facts.name, "vector") in attempts:
            parts.append(facts.level.label)
        parts += [*kernel.changed_target.switches, *kernel.changed_target.unroll]
        if count := kernel.changed_target.grf_count:
            parts.append(f"{count} registers")
        elif attempts[facts.name, facts.level] > 1:
            parts += [about.attempt, about.compiler * (len(compilers) > 1)]
            parts.append("shipped" if facts.shipped else "")
        parts.append("not shipped" if facts.shipped is False else "")
        labels.append(" · ".join(filter(None, parts)))
    return labels
