"""The compiler's run from its `.g4` dumps, with the `.asm` as one more stage."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grfscope.gen.present.measured import with_time
from grfscope.gen.present.stage import StageCode
from grfscope.gen.recorded.run import GenRecordedRun
from grfscope.views.runs import FINAL_CODE, Explanation, Outcome, Span, Stage
from grfscope.views.stage import Metric, StageView

if TYPE_CHECKING:
    from grfscope.gen.asm.run import AsmRun
    from grfscope.gen.final.links import Links


class RunWithFinalCode(GenRecordedRun):
    """The `.asm` is read when its stage is asked for, or at once where it has samples."""

    def add_final_code(self, read: Callable[[], AsmRun], *, has_samples: bool) -> None:
        self._read_final, self._has_samples = read, has_samples
        self.stages = [*self.stages, Stage(FINAL_CODE, None)]
        self._shown: dict[str, StageView] = {}

    @cached_property
    def outcome(self) -> Outcome:
        outcome = super().outcome
        if not self._has_samples or (time := self._read_final().outcome.samples) is None:
            return outcome
        by_value: dict[int, float] = defaultdict(float)
        for value, cost in time.by_value.items():
            by_value[self._links.values[value].id] += cost
        return replace(outcome, samples=replace(time, by_value=dict(by_value)))

    def view(self, stage: str) -> StageView:
        if stage not in self._shown:
            if stage == FINAL_CODE:
                self._shown[stage] = self._links.view()
            elif self._has_samples:
                self._shown[stage] = _with_metrics(super().view(stage), self.view(FINAL_CODE))
            else:
                return super().view(stage)
        return self._shown[stage]

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        own = self._read_final().values if FINAL_CODE in self._shown else {}
        if value not in own:
            return with_time(super().explain(value, stage), self.outcome.samples)
        told = self._read_final().explain(value)
        sections = tuple(
            replace(each, paragraphs=tuple(tuple(map(self._relinked, p)) for p in each.paragraphs))
            for each in told.sections
        )
        return replace(told, value=self.values[value], sections=sections)

    def text(self, stage: str) -> str:
        return self._read_final().text(stage) if stage == FINAL_CODE else super().text(stage)

    def _code(self, stage: str) -> StageCode:
        return super()._code(self.final_stage if stage == FINAL_CODE else stage)

    def _relinked(self, span: Span) -> Span:
        value = None if span.value is None else self._links.values[span.value].id
        instruction = None if span.instruction is None else self._links.line_id(span.instruction)
        return replace(span, value=value, instruction=instruction)

    @cached_property
    def _links(self) -> Links:
        from grfscope.gen.final.links import Links

        allocated, final = super().view(self.final_stage), self._read_final()
        program = self._code(self.final_stage).program
        links = Links(allocated, program, self.values, final.view(FINAL_CODE), final.analysis)
        self.values = {**self.values, **{each.id: each for each in links.values.values()}}
        return links


def _with_metrics(view: StageView, final: StageView) -> StageView:
    """A line that the stage does not have counts for the instruction that it serves."""
    metrics = {}
    for name, metric in final.metrics.items():
        figures: dict[int, float] = defaultdict(float)
        position = 0
        for line in final.lines:
            found = view.locate(line.id, line.anchor)
            position = position if found is None else found
            if line.id in metric.figures:
                figures[view.lines[position].id] += metric.figures[line.id]
        metrics[name] = Metric(dict(figures), metric.origin)
    return replace(view, metrics={**view.metrics, **metrics})
