"""Every decision of the run: remats, refusals, spills and fills."""

from __future__ import annotations

from dataclasses import dataclass

from PySide6.QtGui import QColor

from grfscope.decisions import Decision, Verdict
from grfscope.view import Origin
from grfscope.wording import count
from grfscope_qt.context import Context
from grfscope_qt.selection import Selection
from grfscope_qt.shown import Shown
from grfscope_qt.widgets.controls import Choice, Footer, column, filter_box, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.table import Column, Rows, Table
from grfscope_qt.wording import tip

GROUPS: dict[str, frozenset[Verdict]] = {
    "All": frozenset(Verdict),
    "Spilled values": frozenset({Verdict.SPILLED}),
    "Spills and fills": frozenset({Verdict.SPILL, Verdict.FILL}),
    "Remats": frozenset({Verdict.REMATERIALIZED, Verdict.REUSED}),
    "Refusals": frozenset({Verdict.REFUSED, Verdict.SKIPPED}),
}
_VALUE_COLUMN = 2
_SHARING_GROUPS = {"All": GROUPS["All"]} | {
    each.title(): frozenset({each}) for each in (Verdict.SHARED, Verdict.SKIPPED, Verdict.EXCLUDED)
}


@dataclass(frozen=True, slots=True)
class Annotation:
    decision: Decision
    position: int | None
    name: str

    @property
    def words(self) -> str:
        d = self.decision
        return f"{self.name} {d.verdict} {d.pass_name} {d.rule} {d.origin} {d.text}".lower()


class AnnotationsPane(Pane):
    name, title = "annotations", "Annotations"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._all: list[Annotation] = []
        self._groups = GROUPS
        self._by_value: dict[int | None, list[int]] = {}
        self._by_position: dict[int | None, int] = {}
        self.rows = Rows[Annotation](
            [
                Column(
                    "#", "0000", _position_text, lambda a: -1 if a.position is None else a.position
                ),
                Column("Verdict", "allocated", _verdict, ink=self._ink),
                Column("Value", "V00000", lambda a: a.name),
                Column(
                    "Loop",
                    "",
                    lambda a: str(a.decision.loop_depth or ""),
                    lambda a: a.decision.loop_depth,
                ),
                Column(
                    "Origin",
                    "Recorded",
                    lambda a: a.decision.origin.value,
                    ink=lambda a: self.theme.of_origin(a.decision.origin),
                ),
                Column("Rule or pass", "n" * 20, _cause),
                Column("Reason", "n" * 90, lambda a: a.decision.text),
            ],
            _tip,
        )
        self.table = Table(self.rows)
        self.setFocusProxy(self.table)
        self.group, self.filter = Choice("Which decisions", tuple(GROUPS)), filter_box()
        self.group.activated.connect(self._apply_filter)
        self.filter.textChanged.connect(self._apply_filter)
        self.rows.modelReset.connect(self._index_rows)
        self.table.picked.connect(self._pick)
        controls = row(self.group, self.filter, stretch=self.filter, margin=3)
        self.reason = Footer(lines=3)
        column(self, controls, self.table, self.reason, stretch=self.table)

    def show_stage(self, shown: Shown) -> None:
        if (groups := GROUPS if shown.allocates else _SHARING_GROUPS) is not self._groups:
            self._groups = groups
            self.group.set_entries(list(groups), 0)
            width = self.table.columnWidth(_VALUE_COLUMN)  # An expression is longer than a name.
            self.table.setColumnWidth(_VALUE_COLUMN, width // 3 if shown.allocates else width * 3)
        self._all = [
            Annotation(d, shown.view.locate(d.instruction, d.anchor), shown.name_of(d.value))
            for d in shown.run.decisions
            if self.workspace.use_model or d.origin is shown.run.origin
        ]
        self._all.sort(key=lambda a: -1 if a.position is None else a.position)
        self._apply_filter()
        if shown.is_preview:
            self.say("The decisions are not known yet.")
        elif not self._all:
            self.say("This run spilled nothing and rematerialized nothing.")

    def show_selection(self, shown: Shown) -> None:
        """Go to the value's decision that is nearest to the cursor, or to the line's."""
        position, value = self.selection.position(shown.view), self.selection.value
        rows, current = self.rows.rows, self.table.currentIndex().row()
        if current >= 0 and self._selection_of(rows[current], shown) == self.selection:
            self.table.mark(current)
        elif value is not None and value in self._by_value:

            def distance(index: int) -> float:
                there = rows[index].position
                return float("inf") if there is None else abs(there - (position or 0))

            self.table.mark(min(self._by_value[value], key=distance))
        else:
            self.table.mark(None if position is None else self._by_position.get(position))
        marked = self.table.selectionModel().selectedRows()
        self._explain(rows[marked[0].row()] if marked else None)

    def _explain(self, annotation: Annotation | None) -> None:
        self.reason.label.setText(annotation.decision.text if annotation else "")
        self.reason.setToolTip(_tip(annotation) if annotation else "")

    def _apply_filter(self) -> None:
        verdicts, words = self._groups[self.group.currentText()], self.filter.text().lower().split()
        kept = [
            annotation
            for annotation in self._all
            if annotation.decision.verdict in verdicts
            and all(word in annotation.words for word in words)
        ]
        part = "" if len(kept) == len(self._all) else f"{len(kept):,} of "
        self.caption.setText(part + count(len(self._all), "decision"))
        self.rows.set_rows(kept)

    def _index_rows(self) -> None:
        self._by_value, self._by_position = {}, {}
        for index, annotation in enumerate(self.rows.rows):
            self._by_value.setdefault(annotation.decision.value, []).append(index)
            self._by_position.setdefault(annotation.position, index)

    def _selection_of(self, annotation: Annotation, shown: Shown) -> Selection:
        value = annotation.decision.value
        if annotation.position is not None:
            return self.selection.at(shown.view.lines[annotation.position], value)
        return self.selection if value is None else self.selection.of_value(value, shown.view)

    def _pick(self, index: int) -> None:
        if shown := self.workspace.shown:
            self.select(self._selection_of(self.rows.rows[index], shown))
            self._explain(self.rows.rows[index])

    def _ink(self, annotation: Annotation) -> QColor:
        theme = self.theme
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
    return "remat" if verdict is Verdict.REMATERIALIZED else verdict.value


def _cause(annotation: Annotation) -> str:
    """The compiler's dumps tell which pass acted, but not by which rule."""
    decision = annotation.decision
    return decision.pass_name if decision.origin is Origin.RECORDED else decision.rule


def _position_text(annotation: Annotation) -> str:
    return "" if annotation.position is None else str(annotation.position)


def _tip(annotation: Annotation) -> str:
    decision = annotation.decision
    return tip(
        decision.text,
        f"{decision.origin} · {decision.pass_name} · rule {decision.rule}",
        f"Threshold: {decision.option}" if decision.option else "",
        title=f"{annotation.name} {decision.verdict}".strip(),
    )
