"""Where Model and Recorded differ on this kernel."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QSplitter

from grfscope.queries.agreement import (
    PRESSURE_TOLERANCE,
    Agreement,
    Figure,
    Treatment,
    ValueAgreement,
    agreement,
)
from grfscope.queries.results import is_edited
from grfscope.support.numbers import count
from grfscope.views.stage import Fate, Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import small_font
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import Label, column, row
from grfscope_qt.widgets.pane import Pane
from grfscope_qt.widgets.table import Column, Rows, Table


class AgreementPane(Pane):
    name, title = "agreement", "Agreement"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self.agreement: Agreement | None = None
        self.figures = Rows[Figure](
            [
                Column("Figure", "Address stores", lambda figure: figure.name),
                _figure_column("Recorded", lambda figure: figure.recorded),
                _figure_column("Model", lambda figure: figure.model),
                Column("Difference", "", _gap, lambda f: f.difference or 0, self._gap_ink),
            ],
            lambda figure: "",
        )
        wide = "spilled · 0 spills, 00 fills"
        self.values = Rows[ValueAgreement](
            [
                Column("Value", "V000000", lambda each: each.value.name),
                Column("Bytes", "0,000", lambda v: f"{v.value.size:,}", lambda v: v.value.size),
                Column("Verdict", "other counts", _verdict, ink=self._verdict_ink),
                Column("Recorded", wide, lambda each: _treatment(each.recorded)),
                Column("Model", "", lambda each: _treatment(each.model)),
            ],
            lambda each: tip(
                f"Recorded: {_treatment(each.recorded)}",
                f"Model: {_treatment(each.model)}",
                title=each.value.name,
            ),
        )
        self.table, figures = Table(self.values), Table(self.figures)
        self.summary = Label(wrap=True, small=True)
        self.differences_only = QCheckBox("Differences only")
        self.differences_only.setFont(small_font())
        self.tools = [self.differences_only]
        self.differences_only.toggled.connect(self._list_values)
        self.table.picked.connect(self._pick)
        self.workspace.runs_changed.connect(self.invalidate)
        self.workspace.requested.connect(self._note_interruption)
        tables = QSplitter(handleWidth=1)
        tables.addWidget(figures)
        tables.addWidget(self.table)
        figures.setMinimumWidth(sum(map(figures.columnWidth, range(3))) + 125)
        tables.setSizes([1, 600])
        tables.setStretchFactor(1, 1)
        column(self, row(self.summary, margin=4), tables, stretch=tables)

    def applies(self, data: StageData) -> bool:
        return data.allocates and not any(map(self.workspace.lacks, Origin))

    def show_stage(self, data: StageData) -> None:
        workspace, self.agreement = self.workspace, None
        recorded, model = workspace.run(Origin.RECORDED), workspace.run(Origin.MODEL)
        edited = is_edited(data.kernel, workspace.options)
        self.caption.setText(f"Recorded against Model, {'edited' if edited else 'default'} options")
        if not data.allocates:
            self.say("Nothing spills in oneDNN's IR. The Diff pane compares the two runs.")
        elif recorded and model:
            self.compute(lambda: agreement(recorded, model), self._show_agreement)
        elif reason := workspace.lacks(Origin.RECORDED) or workspace.lacks(Origin.MODEL):
            self.say(f"There is nothing to compare. {reason}")
        else:
            self.say("Waiting for the other run…")
            workspace.fetch_counterpart()

    def show_selection(self, data: StageData) -> None:
        name = data.name_of(self.selection.outside(data.run).value)
        rows = enumerate(self.values.rows)
        self.table.mark(next((index for index, each in rows if each.value.name == name), None))

    def _note_interruption(self) -> None:
        missing = [origin for origin in Origin if not self.workspace.run(origin)]
        is_idle = self.workspace.worker.idle
        if len(missing) == 1 and is_idle and not self.workspace.lacks(missing[0]):
            self.say(f"The {missing[0]} run has not finished. Choose {missing[0]} to run it.")

    def _show_agreement(self, found: Agreement) -> None:
        self.agreement = found
        sentences = [
            f"Input values spilled by both: {found.spilled_by(recorded=True, model=True)}; "
            f"by the compiler only: {found.spilled_by(recorded=True, model=False)}; "
            f"by the model only: {found.spilled_by(recorded=False, model=True)}."
        ]
        if found.unmatched:
            sentences.append(f"{found.unmatched} more are named by one run only.")
        if pressure := found.pressure:
            sentences.append(
                f"Pressure is equal on {pressure.equal:,} of {pressure.instructions:,} "
                f"instructions, and within {PRESSURE_TOLERANCE} on {pressure.close:,}."
            )
        self.summary.setText("  ".join(sentences))
        self.figures.set_rows(found.figures)
        self._list_values()

    def _list_values(self) -> None:
        if self.agreement and self.workspace.stage_data:
            every = not self.differences_only.isChecked()
            self.values.set_rows(
                [v for v in self.agreement.values if every or v.recorded != v.model]
            )
            self.show_selection(self.workspace.stage_data)

    def _pick(self, index: int) -> None:
        data = self.workspace.stage_data
        if data and (value := data.value_named(self.values.rows[index].value.name)) is not None:
            self.select(self.selection.of_value(value, data.view))

    def _gap_ink(self, figure: Figure) -> QColor:
        return self.theme.bad if figure.difference else self.theme.good

    def _verdict_ink(self, each: ValueAgreement) -> QColor:
        if not each.same_fate:
            return self.theme.bad
        return self.theme.good if each.recorded == each.model else self.theme.muted


def _figure_column(title: str, read: Callable[[Figure], int | None]) -> Column[Figure]:
    def text(figure: Figure) -> str:
        return "–" if (number := read(figure)) is None else f"{number:,}"

    return Column(title, "00,000", text, lambda figure: read(figure) or 0)


def _gap(figure: Figure) -> str:
    if not figure.difference:
        return "" if figure.difference is None else "equal"
    share = f" ({figure.difference / figure.recorded:+.0%})" if figure.recorded else ""
    return f"{figure.difference:+,}{share}".replace("-", "−")


def _verdict(each: ValueAgreement) -> str:
    if not each.same_fate:
        return "other fate"
    return "same" if each.recorded == each.model else "other counts"


def _treatment(done: Treatment) -> str:
    numbers = ((done.spills, "spill"), (done.fills, "fill"), (done.copies, "remat"))
    inserted = ", ".join(count(number, noun) for number, noun in numbers if number)
    if inserted and done.fate is Fate.REMATERIALIZED:
        return inserted
    return f"{done.fate} · {inserted}" if inserted else done.fate.value
