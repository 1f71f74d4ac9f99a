"""What the kernel takes of the GPU, what its loops consist of, and where its time goes."""

from __future__ import annotations

from grfscope.report.authors_view import Part
from grfscope.report.resources import resource_parts
from grfscope.views.runs import FINAL_CODE, Span
from grfscope_qt.viewdata.stage_data import StageData
from grfscope_qt.widgets.parts_pane import PartsPane


class ResourcesPane(PartsPane):
    name, title = "resources", "Resources"

    def applies(self, data: StageData) -> bool:
        return data.kernel.facts.level.records_spills

    def find_parts(self, data: StageData) -> list[Part]:
        return resource_parts(data.kernel, data.run)

    def preface(self, data: StageData) -> str:
        lack = "Bank conflicts and the instruction mix need the kernel's .asm."
        return "" if data.kernel.asm else lack

    def follow(self, span: Span) -> None:
        """A loop is one of the final code, so that stage is shown."""
        if span.instruction is not None and self.workspace.stage != FINAL_CODE:
            self.workspace.show_stage(FINAL_CODE)
        super().follow(span)
