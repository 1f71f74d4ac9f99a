"""Every decision of the run: remats, refusals, spills and fills."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QColor

from grfscope.support.numbers import count
from grfscope.views.decisions import Verdict
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.annotation_rows import (
    Annotation,
    Annotations,
    RowIndex,
    annotate_run,
    fold,
)
from grfscope_qt.viewdata.marks import arf_kind
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.value_table import root_of
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Dropdown, Footer, filter_box, row
from grfscope_qt.widgets.noted_table import NotedTable
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.table import Column, Rows

_IN_LOOPS = "Spill code in loops"
GROUPS: dict[str, frozenset[Verdict]] = {
    "All": frozenset(Verdict),
    "Spilled values": frozenset({Verdict.SPILLED}),
    "Spills and fills": frozenset({Verdict.SPILL, Verdict.FILL}),
    _IN_LOOPS: frozenset({Verdict.SPILL, Verdict.FILL}),
    "Remats": frozenset({Verdict.REMATERIALIZED, Verdict.REUSED}),
    "Refusals": frozenset({Verdict.REFUSED, Verdict.SKIPPED}),
}
_VALUE_COLUMN, _ORIGIN_COLUMN, _RULE_COLUMN = 2, 4, 5
_WIDEST_TEXT, _SAMPLED_ROWS = 22, 300
_SHARING_GROUPS = {"All": GROUPS["All"]} | {
    each.title(): frozenset({each}) for each in (Verdict.SHARED, Verdict.SKIPPED, Verdict.EXCLUDED)
}


class AnnotationsPane(Pane):
    name, title = "annotations", "Annotations"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._data: StageData | None = None
        self._all = Annotations()
        self._groups = GROUPS
        self._unfolded: set[Hashable] = set()
        self._index = self._all.index
        self.rows = Rows[Annotation](
            [
                Column("#", "", _position_text, lambda a: a.place),
                Column("Verdict", "allocated", _verdict, ink=self._ink),
                Column("Value", "", lambda a: a.name),
                Column("Loop", "", lambda a: str(_depth(a) or ""), _depth),
                Column("Origin", "Recorded", lambda a: a.decision.origin, ink=self._origin_ink),
                Column("Rule or pass", "", _cause),
                Column("Reason", "n" * 40, self._reason),
            ],
            _tip,
        )
        self.table = NotedTable(self.rows, name_column=_VALUE_COLUMN)
        self.group, self.filter = Dropdown("Which decisions", tuple(GROUPS)), filter_box()
        self.group.activated.connect(self._apply_filter)
        self.filter.textChanged.connect(self._apply_filter)
        self.rows.modelReset.connect(self._index_rows)
        self.table.narrowed.connect(self._choose_columns)
        self.table.picked.connect(self._pick)
        self.table.entered_row.connect(self._toggle)
        self.table.clicked.connect(self._click)
        controls = row(self.group, self.filter, stretch=self.filter, margin=3)
        self.reason = Footer(lines=3)
        self.lay_out(controls, self.table, self.reason, main=self.table)

    def show_stage(self, data: StageData) -> None:
        if (groups := GROUPS if data.allocates else _SHARING_GROUPS) is not self._groups:
            self._groups = groups
            self.group.set_entries(list(groups), 0)
        annotate = partial(annotate_run, data, self.workspace.use_model)
        self.compute(annotate, partial(self._show_annotations, data))

    def _show_annotations(self, data: StageData, annotations: Annotations) -> None:
        self._data, self._all, every = data, annotations, annotations.every
        some = [*every[:: len(every) // _SAMPLED_ROWS + 1], *every[-1:]]
        some += [each for each in annotations.folded if each.is_heading][:_SAMPLED_ROWS]
        for index, each in enumerate(self.rows.columns[:-1]):
            texts = {text[:_WIDEST_TEXT] for text in (each.sample, *map(each.text, some))}
            widest = max(texts, key=self.table.fontMetrics().horizontalAdvance)
            self.table.fit_column(index, each.title, widest)
        self._choose_columns()
        self._apply_filter()
        if data.is_preview:
            self.say("The decisions are not known yet.")
        elif not every:
            self.say("This run spilled nothing and rematerialized nothing.")

    def _choose_columns(self) -> None:
        """In a narrow pane each row has its whole reason below it, which names the origin."""
        is_narrow = self.table.is_narrow
        self.table.setColumnHidden(_ORIGIN_COLUMN, is_narrow or not self._all.is_mixed)
        self.table.setColumnHidden(_RULE_COLUMN, is_narrow)
        self.reason.setVisible(not is_narrow)

    def _reason(self, annotation: Annotation) -> str:
        decision = annotation.decision
        is_labelled = self._all.is_mixed and self.table.is_narrow
        return f"{decision.origin}: {decision.text}" if is_labelled else decision.text

    def show_selection(self, data: StageData) -> None:
        """Go to the value's decision that is nearest to the cursor, or to the line's."""
        if data is not self._data:
            return
        position, value = self.selection.position(data.view), self.selection.value
        if value is not None and value not in self._index.by_value:
            value = root_of(data.run, value)
        rows, current = self.rows.rows, self.table.currentIndex().row()
        if current >= 0 and self._selection_of(rows[current], data) == self.selection:
            self.table.mark(current)
        elif value is not None and value in self._index.by_value:

            def distance(index: int) -> float:
                there = rows[index].position
                return float("inf") if there is None else abs(there - (position or 0))

            self.table.mark(min(self._index.by_value[value], key=distance))
        else:
            self.table.mark(None if position is None else self._index.by_position.get(position))
        marked = self.table.selectionModel().selectedRows()
        self._explain(rows[marked[0].row()] if marked else None)

    def _explain(self, annotation: Annotation | None) -> None:
        self.reason.label.setText(annotation.decision.text if annotation else "")
        self.reason.setToolTip(_tip(annotation) if annotation else "")

    def _apply_filter(self) -> None:
        group, kept = self.group.currentText(), self._all.every
        if (verdicts := self._groups[group]) is not GROUPS["All"]:
            kept = [each for each in kept if each.decision.verdict in verdicts]
        if group == _IN_LOOPS:
            kept = [each for each in kept if each.decision.loop_depth]
        for word in self.filter.text().lower().split():
            kept = [each for each in kept if word in each.words]
        part = "" if len(kept) == len(self._all.every) else f"{len(kept):,} of "
        origin = "" if self._all.is_mixed or not self._data else f"{self._data.provenance} · "
        self.caption.setText(origin + part + count(len(self._all.every), "decision"))
        is_ready = kept is self._all.every and not self._unfolded
        self.rows.set_rows(self._all.folded if is_ready else fold(kept, self._unfolded))

    def _index_rows(self) -> None:
        rows = self.rows.rows
        self._index = self._all.index if rows == self._all.folded else RowIndex(rows)
        if data := self.workspace.stage_data:
            self.show_selection(data)

    def _selection_of(self, annotation: Annotation, data: StageData) -> Selection:
        value = annotation.decision.value
        if annotation.position is not None:
            return self.selection.at(data.view.lines[annotation.position], value)
        return self.selection if value is None else self.selection.of_value(value, data.view)

    def _pick(self, index: int) -> None:
        if (data := self.workspace.stage_data) and data is self._data:
            self.select(self._selection_of(self.rows.rows[index], data))
            self._explain(self.rows.rows[index])

    def _click(self, index: QModelIndex) -> None:
        if index.column() == _VALUE_COLUMN:
            self._toggle()

    def _toggle(self) -> None:
        """Unfold the current row into the decisions that it stands for, or fold them again."""
        index, bar = self.table.currentIndex().row(), self.table.verticalScrollBar()
        if index >= 0 and self.rows.rows[index].is_heading:
            scrolled = bar.value()
            self._unfolded ^= {self.rows.rows[index].group}
            self._apply_filter()
            self.table.mark(index)
            bar.setValue(scrolled)

    def _origin_ink(self, annotation: Annotation) -> QColor:
        return self.theme.of_origin(annotation.decision.origin)

    def _ink(self, annotation: Annotation) -> QColor:
        theme = self.theme
        if arf_kind(annotation.decision):
            return theme.flag
        return {
            Verdict.SPILLED: theme.spill,
            Verdict.SPILL: theme.spill,
            Verdict.FILL: theme.fill,
            Verdict.REMATERIALIZED: theme.remat,
            Verdict.REUSED: theme.remat,
            Verdict.SHARED: theme.fill,
        }.get(annotation.decision.verdict, theme.muted)


def _verdict(annotation: Annotation) -> str:
    verdict = annotation.decision.verdict
    word = "remat" if verdict is Verdict.REMATERIALIZED else verdict.value
    return arf_kind(annotation.decision) or word


def _cause(annotation: Annotation) -> str:
    """The compiler's dumps show which pass acted, but not by which rule."""
    decision = annotation.decision
    return decision.pass_name if decision.origin is Origin.RECORDED else decision.rule


def _depth(annotation: Annotation) -> int:
    return annotation.decision.loop_depth


def _position_text(annotation: Annotation) -> str:
    return "" if annotation.position is None else str(annotation.position)


def _tip(annotation: Annotation) -> str:
    decision = annotation.decision
    return tip(
        annotation.description,
        decision.text,
        f"{decision.origin} · {decision.pass_name} · rule {decision.rule}",
        f"Threshold: {decision.option}" if decision.option else "",
        title=f"{annotation.name} {decision.verdict}".strip(),
    )
