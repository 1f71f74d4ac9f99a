"""The search's two lists. A click applies an entry, or copies its flag."""

from __future__ import annotations

from functools import partial
from html import escape

from PySide6.QtWidgets import QApplication

from grfscope.options.settings import Options
from grfscope.report.tuning import wording
from grfscope.tuning.figures import TRAFFIC
from grfscope.tuning.results import Suggestion, Tuning
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.widgets.experiment_pane import Experiment, ExperimentPage
from grfscope_qt.widgets.rich_text import bar, inked, paragraph


class TunePane(ExperimentPage[Tuning]):
    name, title = "tune", "Tune"
    again = "Search again"

    def experiment(self, kernel: Kernel, options: Options) -> Experiment[Tuning]:
        from grfscope.tuning.experiments import tune

        return partial(tune, kernel, options)

    def owns(self, kernel: Kernel) -> bool:
        offered = self.result.suggestions if self.result else ()
        return super().owns(kernel) or any(each.kernel is kernel for each in offered)

    def draw(self) -> None:
        page, tuning = self.page, self.result
        if tuning is None or self.inputs is None:
            page.write([page.muted("Running the model as the kernel stands…" * self.running)])
            return
        back = partial(self.workspace.apply, *self.inputs)
        start = escape(wording.starting_point(tuning))
        parts = [bar(start, page.link("Go back", back, button=True) if self.is_outdated else "", 0)]
        if tuning.doubt:
            parts.insert(
                0, paragraph(f"<b>{inked(wording.warning(tuning.doubt), self.theme.bad)}</b>", 0)
            )
        if tuning.spills:
            for title, suggestions in tuning.lists.items():
                parts.append(bar(f"<b>{title}</b>", "", 9, self.theme.window))
                parts += map(self._entry, suggestions)
                if not suggestions:
                    parts.append(
                        page.muted(wording.NOTHING_FOUND if self.complete else "None yet.")
                    )
        page.write([*parts, page.muted(" ".join([TRAFFIC] * tuning.spills + [*tuning.notes]), 12)])

    def _entry(self, suggestion: Suggestion) -> str:
        page, theme, workspace = self.page, self.theme, self.workspace
        wanted = suggestion.kernel, suggestion.options
        if wanted == (workspace.kernel, workspace.options):
            action = f"<b>{inked('Applied', theme.good)}</b>"
        else:
            action = page.link("Apply", partial(workspace.apply, *wanted), button=True)
        parts = [
            bar(f"<b>{escape(suggestion.change.title)}</b>", action, 7),
            self._figure(Origin.MODEL, Origin.MODEL, wording.brief(suggestion.figures)),
        ]
        if real := suggestion.confirmation:
            verdict = inked(real.verdict, theme.good if real.agrees else theme.bad)
            text = f"{wording.brief(real.after)} (was {wording.brief(real.before)})"
            parts.append(self._figure(real.compiler, Origin.RECORDED, text, f" <b>{verdict}</b>"))
        for where, text in suggestion.recipe:
            copy = page.link("copy", partial(QApplication.clipboard().setText, text))
            parts.append(paragraph(f"{inked(where, theme.muted)} {page.code(text)} {copy}"))
        price = " ".join(suggestion.price)
        return "".join([*parts, page.muted(f"Price: {price}") if price else ""])

    def _figure(self, label: str, origin: Origin, text: str, end: str = "") -> str:
        return paragraph(f"{inked(label, self.theme.of_origin(origin))}&nbsp; {escape(text)}{end}")
