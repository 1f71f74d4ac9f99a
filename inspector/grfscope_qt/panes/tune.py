"""The search's lists. A click shows an entry in all panes, or copies its flag or its patch."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from grfscope.loading.toolchain.patches import Patch
from grfscope.options.settings import Options
from grfscope.report.tuning import wording
from grfscope.support.errors import GrfscopeError
from grfscope.support.files import write_file
from grfscope.tuning.figures import TRAFFIC
from grfscope.tuning.results import Confirmation, Suggestion, Tuning, Verdict
from grfscope.tuning.spelling import Tool
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.state.context import PaneContext
from grfscope_qt.widgets.experiment_pane import Experiment, ExperimentPage
from grfscope_qt.widgets.rich_text import bar, inked, paragraph

_SUFFIX = ".patch"
_HUNK = re.compile(r"@@ -(\d+)")


class TunePane(ExperimentPage[Tuning]):
    name, title = "tune", "Tune"
    again = "Search again"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._tuned = context.tuned
        self._tool = Tool.OCLOC

    def experiment(self, kernel: Kernel, options: Options) -> Experiment[Tuning]:
        from grfscope.tuning.experiments import tune

        return partial(tune, kernel, options, attempts=self.workspace.opened.kernels)

    def owns(self, kernel: Kernel) -> bool:
        offered = (each.prediction for each in (self.result.suggestions if self.result else ()))
        return super().owns(kernel) or any(each and each.kernel is kernel for each in offered)

    def draw(self) -> None:
        page, tuning = self.page, self.result
        self._tuned.set_result(self.inputs[0] if self.inputs else None, tuning)
        if tuning is None or self.inputs is None:
            page.write([page.muted("Trying the kernel as it stands…" * self.running)])
            return
        back = partial(self.workspace.apply, *self.inputs)
        start = escape(wording.starting_point(tuning))
        parts = [bar(start, page.link("Go back", back, button=True) if self.is_outdated else "", 0)]
        if tuning.doubt:
            parts.insert(
                0, paragraph(f"<b>{inked(wording.warning(tuning.doubt), self.theme.bad)}</b>", 0)
            )
        if any(each.spelling.by_tool for each in tuning.suggestions):
            parts.append(self._tools())
        for title, suggestions in tuning.lists.items() if tuning.spills else ():
            parts.append(bar(f"<b>{title}</b>", "", 9, self.theme.window))
            parts += [line for each in suggestions for line in self._entry(each)]
            if not suggestions:
                parts.append(page.muted(wording.NOTHING_FOUND if self.complete else "None yet."))
        page.write([*parts, page.muted(" ".join([TRAFFIC] * tuning.spills + [*tuning.notes]), 12)])

    def _tools(self) -> str:
        names = (
            f"<b>{tool}</b>"
            if tool is self._tool
            else self.page.link(tool, partial(self._use, tool))
            for tool in Tool
        )
        return paragraph(f"{inked('I build with', self.theme.muted)} {' · '.join(names)}", 5)

    def _use(self, tool: Tool) -> None:
        self._tool = tool
        self.draw()

    def _entry(self, suggestion: Suggestion) -> Iterator[str]:
        page, title = self.page, suggestion.change.title
        yield bar(f"<b>{escape(title)}</b>", self._action(suggestion), 7)
        if suggestion.confirmation:
            yield self._compiled(suggestion.confirmation)
        if suggestion.prediction:
            yield self._figure(Origin.MODEL, Origin.MODEL, wording.brief(suggestion.figures))
        if suggestion.is_refuted:
            return
        for text in suggestion.spelling.by_tool.get(self._tool, ()):
            yield paragraph(f"{page.code(text)} {self._copy('copy', text)}")
        if suggestion.patch:
            yield from self._patch(suggestion.patch)
        if suggestion.price:
            yield page.muted(f"Price: {' '.join(suggestion.price)}")
        if suggestion.alike:
            yield page.muted(f"About as good: {'; '.join(wording.alike(suggestion))}.")

    def _action(self, suggestion: Suggestion) -> str:
        if suggestion.prediction is None:
            return ""
        workspace, wanted = self.workspace, (suggestion.prediction.kernel, suggestion.options)
        # A patch is only ever compiled on a copy, and "Apply" would suggest otherwise.
        action, done = ("Preview", "Shown") if suggestion.patch else ("Apply", "Applied")
        if wanted == (workspace.kernel, workspace.options):
            return f"<b>{inked(done, self.theme.good)}</b>"
        return self.page.link(action, partial(workspace.apply, *wanted), button=True)

    def _compiled(self, real: Confirmation) -> str:
        theme = self.theme
        ink = theme.muted if real.verdict is Verdict.UNLIKE else theme.good
        end = f" <b>{inked(wording.gain(real), theme.good)}</b>," * real.helps
        end += f" <b>{inked(real.verdict, ink if real.helps else theme.bad)}</b>"
        return self._figure(real.compiler, Origin.RECORDED, wording.brief(real.after), f" ·{end}")

    def _figure(self, label: str, origin: Origin, text: str, end: str = "") -> str:
        return paragraph(f"{inked(label, self.theme.of_origin(origin))}&nbsp; {escape(text)}{end}")

    def _copy(self, label: str, text: str) -> str:
        return self.page.link(label, partial(QApplication.clipboard().setText, text))

    def _patch(self, patch: Patch) -> Iterator[str]:
        page, theme = self.page, self.theme
        inks, file = {"+": theme.good, "-": theme.bad}, ""
        for line in patch.text.splitlines():
            if line.startswith("+++ b/"):
                file = line.removeprefix("+++ b/").strip()
            elif hunk := _HUNK.match(line):
                yield page.muted(f"{file}, from line {hunk[1]}", 4)
            elif not line.startswith("--- a/"):
                shown = page.code(line.expandtabs(4).rstrip(), inks.get(line[:1], theme.muted))
                yield f"<p style='margin: 0; white-space: pre-wrap'>{shown}</p>"
        save = page.link("save it…", partial(self._save, patch))
        place = inked(wording.patch_place(patch), theme.muted)
        yield paragraph(f"{self._copy('Copy the patch', patch.text)} or {save} {place}")

    def _save(self, patch: Patch) -> None:
        first = str(patch.folder / f"unroll{_SUFFIX}")
        name, _ = QFileDialog.getSaveFileName(self, "Save the patch", first, f"Patch (*{_SUFFIX})")
        if not name:
            return
        try:
            if not name.endswith(_SUFFIX):  # So a slip cannot replace a source file.
                raise GrfscopeError(f"the name of a patch must end in {_SUFFIX}")
            write_file(Path(name), patch.text.encode())
        except GrfscopeError as error:
            self.workspace.failed.emit(str(error))
