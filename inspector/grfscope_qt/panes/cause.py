"""Why the kernel spills, and what would help."""

from __future__ import annotations

from grfscope.report.authors_view import CAUSE, Part, authors_view, no_cause
from grfscope.report.tuning.help import with_compiled_changes
from grfscope_qt.state.context import PaneContext
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.parts_pane import PartsPane


class CausePane(PartsPane):
    name, title = "cause", "Cause"

    def __init__(self, context: PaneContext) -> None:
        super().__init__(context)
        self._tuned = context.tuned
        self._tuned.changed.connect(self.redraw)

    def applies(self, data: StageData) -> bool:
        return data.allocates

    def find_parts(self, data: StageData) -> list[Part]:
        return authors_view(data.kernel, data.run, may_replay=self.workspace.use_model)

    def shown_parts(self, data: StageData) -> list[Part]:
        tuning = self._tuned.tuning if self._tuned.kernel is data.kernel else None
        return with_compiled_changes(self.parts, tuning)

    def preface(self, data: StageData) -> str:
        return "" if any(part.title == CAUSE for part in self.parts) else no_cause(data.run)
