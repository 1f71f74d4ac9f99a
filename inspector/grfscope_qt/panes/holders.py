"""The values that are live at the cursor, under their variables or their source lines."""

from __future__ import annotations

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QObject, QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from grfscope.support.numbers import count, figure
from grfscope.target.types import File
from grfscope.views.runs import FINAL_CODE, Kernel
from grfscope.views.stage import Fate, Origin, StageView, Value
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.holder_rows import Holder, holders_by_line, holders_by_variable
from grfscope_qt.viewdata.layers import MOST_LAYERS
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip, value_tip
from grfscope_qt.widgets.controls import Dropdown, Label, answer_tooltip, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.strokes import RIGHT

_KEY = Qt.ItemDataRole.UserRole
_NAME, _KIND, _SPILLED, _REGISTERS = range(4)
GROUPINGS = BY_VARIABLE, BY_LINE = "By variable", "By source line"


class HoldersPane(Pane):
    name, title = "holders", "Holders"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._position: int | None = None
        self._unfolded: set[Hashable] = set()
        self._kernel: Kernel | None = None
        self.items: dict[int, QTreeWidgetItem] = {}
        """The row of each value, made when its holder is unfolded."""
        self._holders: list[Holder] = []
        self._swatches: dict[int | None, QIcon] = {}
        self.summary = Label(tone="muted", wrap=True, small=True)
        self.tree = tree = QTreeWidget()
        tree.setFont(small_font())
        tree.setHeaderLabels(["Variable", "Kind", "Spilled", "GRFs"])
        tree.setIndentation(12)
        tree.setUniformRowHeights(True)
        tree.setExpandsOnDoubleClick(False)
        tree.setMinimumSize(100, 50)
        header = tree.header()
        header.setFont(small_font())
        header.setStretchLastSection(False)
        for each in (_SPILLED, _REGISTERS):
            tree.headerItem().setTextAlignment(each, RIGHT)
            tree.resizeColumnToContents(each)
        tree.setColumnWidth(_KIND, tree.fontMetrics().horizontalAdvance("loop-carried") + 10)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        tree.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        tree.itemExpanded.connect(self._unfold)
        tree.itemCollapsed.connect(self._fold)
        tree.currentItemChanged.connect(self._pick)
        tree.viewport().installEventFilter(self)
        self.grouping = Dropdown("What the values are folded by", GROUPINGS)
        self.grouping.activated.connect(self.invalidate)
        self.tools = [self.grouping]
        self.lay_out(row(self.summary, margin=4), tree, main=tree)

    def show_stage(self, data: StageData) -> None:
        self._position, self.items = None, {}
        self.tree.clear()
        ranks = (None, *range(MOST_LAYERS))
        self._swatches = {rank: _swatch(self.theme.of_rank(rank)) for rank in ranks}
        self.tree.setColumnHidden(_SPILLED, not data.allocates)
        self.grouping.setEnabled(bool(data.by_variable.leading))
        self.tree.setColumnHidden(_KIND, not self._is_by_variable(data))
        title = "Variable" if self._is_by_variable(data) else "Defining line"
        self.tree.headerItem().setText(_NAME, title)
        if data.kernel is not self._kernel:
            self._kernel, self._unfolded = data.kernel, set()

    def show_selection(self, data: StageData) -> None:
        position, value = self.selection.position(data.view), self.selection.value
        if position is None:
            self.say("The selected instruction is not in this stage.")
            return
        self.say("")
        if position != self._position:
            self._position = position
            self._list(data, position)
        item = None if value is None else self.items.get(value)
        if item and (line := item.parent()) and line.isExpanded():
            self.tree.setCurrentItem(item)
        else:
            self.tree.clearSelection()

    def _is_by_variable(self, data: StageData) -> bool:
        return self.grouping.currentText() == BY_VARIABLE and bool(data.by_variable.leading)

    def _list(self, data: StageData, position: int) -> None:
        holders = (holders_by_variable if self._is_by_variable(data) else holders_by_line)(
            data, position
        )
        values = count(sum(len(holder.values) for holder in holders), "value")
        total = round(sum(holder.registers for holder in holders))
        text = f"After #{position}: {count(total, 'register')} in {values} (computed)"
        if (plotted := round(data.view.pressure[File.GRF][position])) != total:
            text += f"; {_counter(data.view)} {plotted}"
        self.summary.setText(text)
        self.items, self._holders, tree = {}, holders, self.tree
        tree.setCurrentItem(None)  # type: ignore[call-overload]
        while tree.topLevelItemCount() > len(holders):
            tree.takeTopLevelItem(len(holders))
        # Reuse the rows and notify the view once, because rebuilding the tree is slow.
        lines = [tree.topLevelItem(index) or self._new_line() for index in range(len(holders))]
        with QSignalBlocker(tree.model()):
            for line, holder in zip(lines, holders, strict=True):
                self._fill(line, holder)
        tree.viewport().update()
        for line, holder in zip(lines, holders, strict=True):
            is_open = holder.key in self._unfolded or len(holders) == 1
            if line.childCount():
                with QSignalBlocker(tree):
                    line.setExpanded(False)
                    line.takeChildren()
            if is_open:
                self._unfold(line)
                line.setExpanded(True)

    def _holder_of(self, line: QTreeWidgetItem) -> Holder:
        return self._holders[self.tree.indexOfTopLevelItem(line)]

    def _fold(self, line: QTreeWidgetItem) -> None:
        self._unfolded.discard(self._holder_of(line).key)

    def _unfold(self, line: QTreeWidgetItem) -> None:
        holder = self._holder_of(line)
        self._unfolded.add(holder.key)
        if (data := self.workspace.stage_data) and not line.childCount():
            for value in holder.values:
                self.items[value.id] = self._value_item(data.view, value, line)

    def _new_line(self) -> QTreeWidgetItem:
        line = QTreeWidgetItem(self.tree)
        line.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        line.setForeground(_KIND, self.theme.muted)
        self._style(line, self.theme.spill)
        return line

    def _fill(self, line: QTreeWidgetItem, holder: Holder) -> None:
        line.setText(_NAME, holder.name)
        line.setText(_KIND, holder.kind)
        line.setText(_SPILLED, str(_spilled(holder) or ""))
        line.setText(_REGISTERS, f"{holder.registers:.1f}")
        line.setIcon(_NAME, self._swatches[holder.rank])

    def tip_at(self, point: QPointF) -> str:
        item, data = self.tree.itemAt(point.toPoint()), self.workspace.stage_data
        if item is None or data is None:
            return ""
        if item.parent():
            return value_tip(data.view, data.view.range_of[item.data(_NAME, _KEY)].value)
        holder = self._holder_of(item)
        about = f"{count(len(holder.values), 'value')} live here"
        about += f", {_spilled(holder)} of them spilled" * data.allocates
        return tip(holder.name, *holder.about, about)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return answer_tooltip(self.tree, event, self.tip_at)

    def _value_item(self, view: StageView, value: Value, line: QTreeWidgetItem) -> QTreeWidgetItem:
        fate = {Fate.SPILLED: "spilled", Fate.REMATERIALIZED: "remat"}.get(value.fate, "")
        segments = view.range_of[value.id].segments
        span = f"#{segments[0][0]}–{segments[-1][1]}"
        name, aside = (str(value.variable), value.name) if value.variable else (value.name, span)
        if self.tree.isColumnHidden(_KIND):
            name = f"{name}   {aside}"
        item = QTreeWidgetItem(line, [name, aside, fate, figure(value.registers)])
        item.setForeground(_KIND, self.theme.muted)
        item.setData(_NAME, _KEY, value.id)
        item.setForeground(_REGISTERS, self.theme.muted)
        self._style(item, self.theme.of_fate(value.fate))
        return item

    def _style(self, item: QTreeWidgetItem, ink: QColor) -> None:
        item.setForeground(_SPILLED, ink)
        for each in (_SPILLED, _REGISTERS):
            item.setTextAlignment(each, RIGHT)

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        if item and item.parent():
            self.select_value(item.data(_NAME, _KEY))


def _spilled(holder: Holder) -> int:
    return [value.fate for value in holder.values].count(Fate.SPILLED)


def _swatch(colour: QColor) -> QIcon:
    pixmap = QPixmap(10, 10)
    pixmap.fill(colour)
    return QIcon(pixmap)


def _counter(view: StageView) -> str:
    """Say whose figure the plot shows, since that is not the sum of the live values' sizes."""
    if view.name == FINAL_CODE:
        return "the plot counts the busy registers:"
    return f"the {'compiler' if view.pressure_origin is Origin.RECORDED else 'model'} estimates"
