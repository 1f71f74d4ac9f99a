"""The values that are live at the cursor, under the source lines that define them."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QObject, QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.support.numbers import count, figure
from grfscope.views.locations import Location
from grfscope.views.runs import Kernel
from grfscope.views.stage import Fate, StageView, Value
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.live_by_source import MOST_LAYERS, OTHERS
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip, value_tip
from grfscope_qt.widgets.controls import Label, answer_tooltip, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.strokes import RIGHT

_KEY = Qt.ItemDataRole.UserRole
_NAME, _SPILLED, _REGISTERS = range(3)
_MOST_LINES = 40
_NAMES = {None: "No source line", OTHERS: "All other lines"}


class HoldersPane(Pane):
    name, title = "holders", "Holders"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._position: int | None = None
        self._unfolded: set[Location | None] = set()
        self._kernel: Kernel | None = None
        self.items: dict[int, QTreeWidgetItem] = {}
        """The row of each value, made when its source line is unfolded."""
        self._holders: list[SourceGroup] = []
        self._swatches: dict[int | None, QIcon] = {}
        self.summary = Label(tone="muted", small=True)
        self.tree = tree = QTreeWidget()
        tree.setFont(small_font())
        tree.setHeaderLabels(["Defining line", "Spilled", "Registers"])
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
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        tree.itemClicked.connect(lambda item: item.setExpanded(not item.isExpanded()))
        tree.itemExpanded.connect(self._unfold)
        tree.itemCollapsed.connect(self._fold)
        tree.currentItemChanged.connect(self._pick)
        tree.viewport().installEventFilter(self)
        self.caption.setText("Who holds the registers here")
        self.lay_out(row(self.summary, margin=4), tree, main=tree)

    def show_stage(self, data: StageData) -> None:
        self._position, self.items = None, {}
        self.tree.clear()
        ranks = (None, *range(MOST_LAYERS))
        self._swatches = {rank: _swatch(self.theme.of_rank(rank)) for rank in ranks}
        self.tree.setColumnHidden(_SPILLED, not data.allocates)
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

    def _list(self, data: StageData, position: int) -> None:
        holders = data.by_source.at(position, _MOST_LINES)
        values = count(sum(len(holder.values) for holder in holders), "value")
        held = count(round(sum(holder.registers for holder in holders)), "register")
        self.summary.setText(f"After #{position}: {held} in {values} (computed)")
        self.items, self._holders, tree = {}, holders, self.tree
        tree.setCurrentItem(None)  # type: ignore[call-overload]
        while tree.topLevelItemCount() > len(holders):
            tree.takeTopLevelItem(len(holders))
        # Reuse the rows and notify the view once, because rebuilding the tree is slow.
        lines = [tree.topLevelItem(index) or self._new_line() for index in range(len(holders))]
        with QSignalBlocker(tree.model()):
            for line, holder in zip(lines, holders, strict=True):
                self._fill(line, data, holder)
        tree.viewport().update()
        for line, holder in zip(lines, holders, strict=True):
            is_open = holder.location in self._unfolded or len(holders) == 1
            if line.childCount():
                with QSignalBlocker(tree):
                    line.setExpanded(False)
                    line.takeChildren()
            if is_open:
                self._unfold(line)
                line.setExpanded(True)

    def _holder_of(self, line: QTreeWidgetItem) -> SourceGroup:
        return self._holders[self.tree.indexOfTopLevelItem(line)]

    def _fold(self, line: QTreeWidgetItem) -> None:
        self._unfolded.discard(self._holder_of(line).location)

    def _unfold(self, line: QTreeWidgetItem) -> None:
        holder = self._holder_of(line)
        self._unfolded.add(holder.location)
        if (data := self.workspace.stage_data) and not line.childCount():
            for value in holder.values:
                self.items[value.id] = self._value_item(data.view, value, line)

    def _new_line(self) -> QTreeWidgetItem:
        line = QTreeWidgetItem(self.tree)
        line.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self._style(line, self.theme.spill)
        return line

    def _fill(self, line: QTreeWidgetItem, data: StageData, holder: SourceGroup) -> None:
        text = data.view.sources.text(holder.location).strip()
        line.setText(_NAME, _NAMES.get(holder.location) or f"{holder.place}  {text}")
        line.setText(_SPILLED, str(_spilled(holder) or ""))
        line.setText(_REGISTERS, f"{holder.registers:.1f}")
        line.setIcon(_NAME, self._swatches[data.by_source.rank(holder.location)])

    def tip_at(self, point: QPointF) -> str:
        item, data = self.tree.itemAt(point.toPoint()), self.workspace.stage_data
        if item is None or data is None:
            return ""
        if item.parent():
            return value_tip(data.view, data.view.range_of[item.data(_NAME, _KEY)].value)
        holder = self._holder_of(item)
        about = f"{count(len(holder.values), 'value')} live here"
        about += f", {_spilled(holder)} of them spilled" * data.allocates
        place = _NAMES.get(holder.location) or item.text(_NAME)
        return tip(place, about)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return answer_tooltip(self.tree, event, self.tip_at)

    def _value_item(self, view: StageView, value: Value, line: QTreeWidgetItem) -> QTreeWidgetItem:
        fate = {Fate.SPILLED: "spilled", Fate.REMATERIALIZED: "remat"}.get(value.fate, "")
        segments = view.range_of[value.id].segments
        name = f"{value.name}   #{segments[0][0]}–{segments[-1][1]}"
        item = QTreeWidgetItem(line, [name, fate, figure(value.registers)])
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


def _spilled(holder: SourceGroup) -> int:
    return [value.fate for value in holder.values].count(Fate.SPILLED)


def _swatch(colour: QColor) -> QIcon:
    pixmap = QPixmap(10, 10)
    pixmap.fill(colour)
    return QIcon(pixmap)
