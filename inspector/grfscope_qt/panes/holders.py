"""The values that are live at the cursor, under the source lines that define them."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from grfscope.runs import Kernel
from grfscope.view import Fate, StageView, Value
from grfscope.wording import count, figure
from grfscope_qt.context import Context
from grfscope_qt.holdings import Holder
from grfscope_qt.shown import Shown
from grfscope_qt.theme import small_font
from grfscope_qt.widgets.controls import Label, column, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.wording import source_line, tip, value_tip

_KEY = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_NAME, _SPILLED, _REGISTERS = range(3)
_MOST_LINES = 40
_OTHERS = -1
"""Stands for the lines beyond the largest ones, of which a huge kernel has hundreds."""


class HoldersPane(Pane):
    name, title = "holders", "Holders"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._position: int | None = None
        self._unfolded: set[int | None] = set()
        self._kernel: Kernel | None = None
        self.items: dict[int, QTreeWidgetItem] = {}
        """By value. They are made when their line is unfolded."""
        self._holders: dict[int | None, Holder] = {}
        self.summary = Label(tone="muted")
        self.summary.setFont(small_font())
        self.tree = tree = QTreeWidget()
        tree.setFont(small_font())
        tree.setHeaderLabels(["Defining line", "Spilled", "Registers"])
        tree.setIndentation(12)
        tree.setUniformRowHeights(True)
        tree.setExpandsOnDoubleClick(False)
        tree.setMinimumSize(100, 50)
        for each in (_SPILLED, _REGISTERS):
            tree.headerItem().setTextAlignment(each, _RIGHT)
        header = tree.header()
        header.setFont(small_font())
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        tree.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        tree.itemExpanded.connect(self._unfold)
        tree.itemCollapsed.connect(lambda item: self._unfolded.discard(item.data(_NAME, _KEY)))
        tree.currentItemChanged.connect(self._pick)
        self.setFocusProxy(tree)
        self.caption.setText("Who holds the registers here")
        column(self, row(self.summary, margin=4), tree, stretch=tree)

    def show_stage(self, shown: Shown) -> None:
        self._position = None
        self.tree.setColumnHidden(_SPILLED, not shown.allocates)
        if shown.kernel is not self._kernel:
            self._kernel, self._unfolded = shown.kernel, set()

    def show_selection(self, shown: Shown) -> None:
        position, value = self.selection.position(shown.view), self.selection.value
        if position is None:
            self.say("The selected instruction is not in this stage.")
            return
        self.say("")
        if position != self._position:
            self._position = position
            self._list(shown, position)
        item = None if value is None else self.items.get(value)
        if item and (line := item.parent()) and line.isExpanded():
            self.tree.setCurrentItem(item)
        else:
            self.tree.clearSelection()

    def _list(self, shown: Shown, position: int) -> None:
        holders = shown.holdings.at(position)
        values = count(sum(len(holder.values) for holder in holders), "value")
        held = count(round(sum(holder.registers for holder in holders)), "register")
        self.summary.setText(f"After #{position}: {held} in {values} (computed)")
        self.items = {}
        self.tree.setCurrentItem(None)  # type: ignore[call-overload]
        self.tree.clear()
        if len(holders) > _MOST_LINES + 1:
            rest = tuple(value for holder in holders[_MOST_LINES:] for value in holder.values)
            holders[_MOST_LINES:] = [Holder(_OTHERS, rest)]
        self._holders = {holder.line: holder for holder in holders}
        for holder in holders:
            line = self._line_item(shown, holder)
            line.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            if holder.line in self._unfolded or len(holders) == 1:
                self._unfold(line)
                line.setExpanded(True)

    def _unfold(self, line: QTreeWidgetItem) -> None:
        if line.parent():
            return
        holder = self._holders[line.data(_NAME, _KEY)]
        self._unfolded.add(holder.line)
        if (shown := self.workspace.shown) and not line.childCount():
            for value in holder.values:
                self.items[value.id] = self._value_item(shown.view, value, line)

    def _line_item(self, shown: Shown, holder: Holder) -> QTreeWidgetItem:
        view = shown.view
        text = view.source.get(holder.line or 0, "").strip()
        names = {None: "No source line", _OTHERS: "All other lines"}
        name = names.get(holder.line) or f"{holder.line}  {text}"
        spilled = sum(value.fate is Fate.SPILLED for value in holder.values)
        item = QTreeWidgetItem(self.tree, [name, str(spilled or ""), f"{holder.registers:.1f}"])
        item.setData(_NAME, _KEY, holder.line)
        item.setIcon(_NAME, _swatch(self.theme.of_rank(shown.holdings.rank(holder.line))))
        about = f"{count(len(holder.values), 'value')} live here"
        about += f", {spilled} of them spilled" * shown.allocates
        item.setToolTip(_NAME, tip(names.get(holder.line) or source_line(view, holder.line), about))
        self._style(item, self.theme.spill)
        return item

    def _value_item(self, view: StageView, value: Value, line: QTreeWidgetItem) -> QTreeWidgetItem:
        fate = {Fate.SPILLED: "spilled", Fate.REMATERIALIZED: "remat"}.get(value.fate, "")
        segments = view.range_of[value.id].segments
        name = f"{value.name}   #{segments[0][0]}–{segments[-1][1]}"
        item = QTreeWidgetItem(line, [name, fate, figure(value.registers)])
        item.setData(_NAME, _KEY, value.id)
        item.setToolTip(_NAME, value_tip(view, value))
        item.setForeground(_REGISTERS, self.theme.muted)
        self._style(item, self.theme.of_fate(value.fate))
        return item

    def _style(self, item: QTreeWidgetItem, ink: QColor) -> None:
        item.setForeground(_SPILLED, ink)
        for each in (_SPILLED, _REGISTERS):
            item.setTextAlignment(each, _RIGHT)

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item and item.parent() and (shown := self.workspace.shown):
            self.select(self.selection.of_value(item.data(_NAME, _KEY), shown.view))


def _swatch(colour: QColor) -> QPixmap:
    pixmap = QPixmap(10, 10)
    pixmap.fill(colour)
    return pixmap
