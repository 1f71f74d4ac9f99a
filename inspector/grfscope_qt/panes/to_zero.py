"""How many registers are missing, where, and which values to shorten. Names are links."""

from __future__ import annotations

from functools import partial
from html import escape

from grfscope.options.settings import Options
from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.report.tuning import wording
from grfscope.tuning.results import Distance, PressureRegion
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.widgets.experiment_pane import Experiment, ExperimentPage
from grfscope_qt.widgets.rich_text import bar, inked, paragraph


class DistancePane(ExperimentPage[Distance | None]):
    name, title = "distance", "To zero"

    def experiment(self, kernel: Kernel, options: Options) -> Experiment[Distance | None]:
        from grfscope.tuning.experiments import distance

        return lambda progress, _: distance(kernel, options, progress)

    def owns(self, kernel: Kernel) -> bool:
        return not self.is_outdated

    def draw(self) -> None:
        page, distance, ground = self.page, self.result, self.theme.window
        if distance is None:
            waiting = "Running the model with more registers and shorter values…" * self.running
            page.write([page.muted(wording.NO_SPILLS if self.complete else waiting)])
            return
        origin = f"<small>{inked(Origin.MODEL, self.theme.model)}</small>"
        parts = [
            bar(f"<b>{escape(wording.shortfall(distance))}</b>", origin, 0),
            paragraph(escape(wording.pressure(distance))),
            *([bar("<b>Where</b>", "", 9, ground)] if distance.places else []),
            *(self._place(distance, each) for each in distance.places),
            bar("<b>What to shorten</b>", "", 9, ground),
            paragraph(escape(wording.remedy(distance)), 4),
            *(self._holder(distance, each) for each in distance.holders),
            *([page.muted(wording.SHORTENED, 12)] if distance.holders else []),
        ]
        page.write(parts)

    def _place(self, distance: Distance, place: PressureRegion) -> str:
        data = self.workspace.stage_data
        position = (data and data.view.locate(place.instruction)) or place.position
        link = self.page.link(f"#{position}", partial(self._go_to, place.instruction))
        source = inked(wording.source_place(place), self.theme.muted)
        return paragraph(f"{link} {source} {escape(wording.place_text(place))}", 4)

    def _holder(self, distance: Distance, holder: SourceGroup) -> str:
        page = self.page
        size = inked(wording.holder_size(holder), self.theme.muted)
        links = (
            page.link(each.name, partial(self.select_value, each.id)) for each in holder.values
        )
        text = wording.source_text(distance, holder)
        return (
            bar(escape(holder.place), size, 7)
            + (paragraph(page.code(text), 0) if text else "")
            + paragraph(" ".join(links))
        )

    def _go_to(self, instruction: int) -> None:
        self.select(Selection(instruction, instruction, self.selection.value))
