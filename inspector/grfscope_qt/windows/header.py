"""Above the panes: the run in one sentence, the checker's verdict, and what limits the figures."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from grfscope import loading
from grfscope.queries.resources import threads_in
from grfscope.queries.results import is_edited
from grfscope.report.wording import first_headline, headline
from grfscope.support.numbers import count
from grfscope.views.runs import Kernel, Run
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.theme import code_font, small_font
from grfscope_qt.viewdata.edits import losses
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.viewdata.wording import tip
from grfscope_qt.widgets.controls import IconButton, Label, column, framed_button, panel, row

_MOST_LISTED = 20
_MOST_ROWS = 10
_SHORTEST_NAME = 80


class Notice(QFrame):
    """Shows the start of what it has to say, and the whole on request."""

    def __init__(self, context: PaneContext, *, severe: bool, closable: bool) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.setProperty("severe", severe)
        self.text = ""
        self._label = Label(small=not severe)
        self._label.setMinimumWidth(1)
        self._whole = QPlainTextEdit(readOnly=True)
        self._whole.setFont(code_font() if severe else small_font())
        self.more = framed_button("Details", small=True)
        self.more.setCheckable(True)
        self.more.toggled.connect(self._whole.setVisible)
        line = row(self._label, self.more, stretch=self._label)
        if closable:
            line.addWidget(IconButton(context.themes, "close", "Dismiss", self.hide))
        column(self, line, self._whole, margin=(8, 2, 3, 2))
        self._whole.hide()
        self.hide()

    def say(self, sentences: list[str]) -> None:
        self.text = "\n".join(sentences)
        start = f"{count(len(sentences), 'note')}:  " if len(sentences) > 1 else ""
        firsts = (each.partition("\n")[0] for each in sentences[:_MOST_LISTED])
        self._label.setText(start + "  ".join(firsts))
        self._whole.setPlainText(self.text)
        rows = min(self.text.count("\n") + 2, _MOST_ROWS)
        self._whole.setFixedHeight(rows * self._whole.fontMetrics().lineSpacing() + 10)
        self.setVisible(bool(sentences))
        self._offer_more()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_more()

    def _offer_more(self) -> None:
        fits = self._label.sizeHint().width() < self.width() - 50
        self.more.setVisible("\n" in self.text or not fits)
        if self.more.isHidden():
            self.more.setChecked(False)


class _Headline(Label):
    def cut(self, text: str, width: int) -> str:
        """Shorten the kernel's name first, so that the figures stay readable."""
        name, gap, figures = text.partition("  ")
        room = max(width - self.fontMetrics().horizontalAdvance(gap + figures), _SHORTEST_NAME)
        return super().cut(super().cut(name, room - 1) + gap + figures, width)


def _other_peak(data: StageData) -> str:
    """The plot has a second curve, and may show another stage than the headline's peak is of."""
    view = data.other if data.other_is_later else data.view
    if view is None or data.run.outcome.peak is None or not data.kernel.facts.level.records_spills:
        return ""
    peak = round(view.peak)
    if peak == data.run.outcome.peak:
        return ""
    when = "after them" if data.other_is_later else f"in the stage {view.name}"
    computed = " (computed)" * (view.pressure_origin is not view.origin)
    return f" before remat and spills, {peak} {when}{computed}"


class RunHeader(QWidget):
    def __init__(self, context: PaneContext, replay: QAction) -> None:
        super().__init__()
        self._context = context
        self.origin, self.checker, self.shipped = Label(), Label(), Label()
        for chip in (self.origin, self.checker, self.shipped):
            chip.setFont(small_font(bold=True))
            chip.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            chip.hide()
        self.headline = _Headline()
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.headline.setMinimumWidth(1)
        self.replay, self.level = framed_button("", small=True), framed_button("", small=True)
        self.replay.setDefaultAction(replay)
        self.level.setToolTip(tip("The files hold this compile at both levels."))
        self.level.clicked.connect(self._switch_level)
        self.latest = framed_button("Show the latest", small=True)
        self.latest.clicked.connect(self._show_latest)
        self.gap, self.price, self.age = Label(), Label(tone="bad"), Label(tone="changed")
        for label in (self.gap, self.price, self.age):
            label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        parts: tuple[QWidget, ...] = (self.origin, self.headline, self.gap, self.price, self.age)
        parts += (self.latest, self.level, self.replay, self.shipped, self.checker)
        self._summary = panel("summary", row(*parts, stretch=self.headline, margin=4, gap=8))
        self._summary.hide()
        self.error = Notice(context, severe=True, closable=True)
        self.failure = Notice(context, severe=True, closable=False)
        self.notes = Notice(context, severe=False, closable=False)
        notices = self.error, self.failure, self.notes
        column(self, self._summary, *notices, margin=(0, 0, 0, 4), gap=2)
        context.workspace.stage_changed.connect(self.error.hide)
        context.workspace.stage_changed.connect(self._refresh)
        context.workspace.history.changed.connect(self._follow_history)
        context.workspace.runs_changed.connect(self._show_gap)
        context.workspace.failed.connect(self.show_error)
        context.themes.changed.connect(self._refresh)

    def show_error(self, message: str) -> None:
        self.error.say([message])
        self.error.more.setChecked(not self.error.more.isHidden())

    def _follow_history(self) -> None:
        if self._context.workspace.history.awaited:
            self.error.hide()
        self._refresh()

    def _refresh(self) -> None:
        self._show_run()
        self._show_age()
        self._show_first_figures()

    def _show_age(self) -> None:
        """Say so whenever the panes are not those of the source as it was last saved."""
        workspace = self._context.workspace
        history = workspace.history
        shown, last = history.owner(workspace.opened), next(reversed(history.compiles), None)
        self.age.clear()
        if shown and last and shown is not last:
            failed = "; the last one failed" * bool(last.error)
            self.age.setText(f"The panes show compile {shown.number} of {last.number}{failed}")
        self.latest.setVisible(shown not in (None, history.latest_built) and not history.awaited)

    def _show_latest(self) -> None:
        history = self._context.workspace.history
        history.show_wanted.emit(history.latest_built)

    def _show_first_figures(self) -> None:
        """A compile's spill size is known well before the panes can show it."""
        workspace = self._context.workspace
        entry = workspace.history.awaited
        if entry is None or entry is workspace.history.owner(workspace.opened):
            return
        if kernel := entry.counterpart(workspace.kernel) or entry.counterpart(None):
            colour = self._context.themes.current.of_origin(Origin.RECORDED)
            self._set_chip(self.origin, Origin.RECORDED, colour)
            was = self._size_before(kernel)
            self.headline.setText(first_headline(kernel.facts, kernel.summary.spill_bytes, was))
            self._show_price(kernel)
            self.headline.setToolTip("")
            self.gap.clear()
            for widget in (self.level, self.replay, self.shipped, self.checker):
                widget.hide()
            self._summary.show()

    def _size_before(self, kernel: Kernel) -> int | None:
        former = self._context.workspace.history.before(kernel)
        return former.summary.spill_bytes if former else None

    def _show_price(self, kernel: Kernel) -> None:
        former = self._context.workspace.history.before(kernel)
        self.price.setText(", ".join(losses(former, kernel)) if former else "")

    def _show_run(self) -> None:
        workspace = self._context.workspace
        self._summary.setVisible(workspace.stage_data is not None)
        if (data := workspace.stage_data) is None:
            self.failure.hide()
            self.notes.hide()
            return
        facts, run, about = data.kernel.facts, data.run, data.kernel.summary
        colour = self._context.themes.current.of_origin(run.origin)
        self._set_chip(self.origin, data.provenance, colour)
        self.replay.setVisible(loading.can_replay(data.kernel) and ".g4" not in about.contents)
        other = self._other_level()
        self.level.setVisible(other is not None)
        self.level.setText(f"Show the {other.facts.level.label}" if other else "")
        was = self._size_before(data.kernel) if run.origin is Origin.RECORDED else None
        threads = threads_in(data.kernel, run)
        self.headline.setText(headline(facts, run, was, threads) + _other_peak(data))
        self.headline.setToolTip(
            tip(self.headline.text(), str(facts.path), f"Compiler profile: {facts.profile}")
        )
        self._show_price(data.kernel)
        self._show_gap()
        self._show_verdict(run)
        self._show_equality(about.equals_shipped)
        if data.is_preview:
            self.checker.hide()
        wrong = [f"Allocation failed: {run.outcome.failure}"] if run.outcome.failure else []
        check = run.outcome.check
        self.failure.say(wrong + (check.failure_notes(3) if check else []))
        left_out = [f"Left out: {problem}" for problem in workspace.opened.problems]
        self.notes.say([*run.outcome.notes, *facts.assumed, *about.remarks, *left_out])

    def _other_level(self) -> Kernel | None:
        workspace = self._context.workspace
        data = workspace.stage_data
        return loading.other_level(data.kernel, workspace.opened.kernels) if data else None

    def _switch_level(self) -> None:
        if other := self._other_level():
            self._context.workspace.show_kernel(other)

    def _show_gap(self) -> None:
        """Beside a model's spill size, give the compiler's."""
        workspace = self._context.workspace
        if (data := workspace.stage_data) is None or data.run is not workspace.run(Origin.MODEL):
            self.gap.clear()
            return
        recorded = workspace.run(Origin.RECORDED)
        theirs = (recorded.outcome if recorded else data.kernel.summary).spill_bytes
        ours = None if data.run.outcome.failure else data.run.outcome.spill_bytes
        if theirs is None or ours is None:
            self.gap.clear()
        elif ours == theirs:
            self.gap.setText("Spill size as Recorded")
            self.gap.set_tone("muted")
        else:
            way = "more" if ours > theirs else "less"
            self.gap.setText(f"{abs(ours - theirs):,} B {way} than Recorded")
            # Without an edit, the gap is the model's error and no gain or loss.
            edited = is_edited(data.kernel, workspace.shown_options)
            self.gap.set_tone(("bad" if ours > theirs else "good") if edited else "muted")

    def _show_verdict(self, run: Run) -> None:
        theme, check = self._context.themes.current, run.outcome.check
        if check is None:
            text, colour, about = "Not checked", theme.muted, ["The checker has not seen this run."]
        elif check.failures:
            text, colour = "✗ Checker failed", theme.bad
            about = [*check.failure_notes(_MOST_LISTED), *check.unchecked_notes()]
        else:
            text, colour = f"✓ Checker {check.verdict}", theme.good
            about = ["An independent check found no read that sees another value than before."]
            about += check.unchecked_notes()
        self._set_chip(self.checker, text, colour)
        self.checker.setToolTip(tip(*about))
        self.checker.setVisible(run.origin is Origin.MODEL)

    def _show_equality(self, is_equal: bool | None) -> None:
        theme = self._context.themes.current
        text = "✓ Equals the shipped code" if is_equal else "✗ Differs from the shipped code"
        self._set_chip(self.shipped, text, theme.good if is_equal else theme.bad)
        self.shipped.setToolTip(tip("The recompiled machine code, compared with the binary's."))
        self.shipped.setVisible(is_equal is not None)

    def _set_chip(self, chip: Label, text: str, colour: QColor) -> None:
        ink = self._context.themes.current.on_colour.name()
        chip.setText(text)
        chip.setStyleSheet(
            f"Label {{ background: {colour.name()}; color: {ink}; border-radius: 3px;"
            " padding: 2px 5px; }"
        )
        chip.show()
