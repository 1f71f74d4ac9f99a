"""How many registers are missing, where, and what to do with which variable. Names are links."""

from __future__ import annotations

from functools import partial
from html import escape

from grfscope.options.settings import Options
from grfscope.queries.advice import Advice
from grfscope.report.advice import advice_sentence, saving
from grfscope.report.tuning import wording
from grfscope.tuning.results import Distance, PressureRegion
from grfscope.views.runs import Kernel
from grfscope.views.stage import Origin
from grfscope_qt.viewdata.selection import Selection
from grfscope_qt.widgets.experiment_pane import Experiment, ExperimentPage
from grfscope_qt.widgets.rich_text import bar, inked, paragraph

_MOST_LINKS = 8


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
        doubt, parts = distance.doubt, []
        if doubt:
            parts.append(paragraph(f"<b>{inked(wording.warning(doubt), self.theme.bad)}</b>", 0))
        if distance.more_registers != 0:
            origin = f"<small>{inked(Origin.MODEL, self.theme.model)}</small>"
            parts += [
                bar(f"<b>{escape(wording.shortfall(distance))}</b>", origin, 9 * bool(doubt)),
                paragraph(escape(wording.pressure(distance))),
            ]
        if not doubt or doubt.recorded_bytes:
            parts += [
                bar("<b>What to change</b>", "", 9, ground),
                paragraph(escape(wording.remedy(distance)), 4),
                *(self._edit(distance, each) for each in distance.advice),
                *([paragraph(wording.ALTERNATIVE, 9)] if distance.alternative else []),
                *(self._edit(distance, each) for each in distance.alternative),
                *([page.muted(wording.UNCOUNTED, 9)] if distance.advice else []),
            ]
        parts += [bar("<b>Where</b>", "", 9, ground)] * bool(distance.places)
        page.write([*parts, *(self._place(distance, each) for each in distance.places)])

    def _place(self, distance: Distance, place: PressureRegion) -> str:
        data = self.workspace.stage_data
        position = (data and data.view.locate(place.instruction)) or place.position
        link = self.page.link(f"#{position}", partial(self._go_to, place.instruction))
        source = inked(wording.source_place(place), self.theme.muted)
        return paragraph(f"{link} {source} {escape(wording.place_text(place))}", 4)

    def _edit(self, distance: Distance, advice: Advice) -> str:
        page = self.page
        sentence = "".join(
            escape(span.text) if span.value is None else self._value_link(span.text, span.value)
            for span in advice_sentence(advice)
        )
        text = wording.source_text(distance, advice)
        unnamed = () if advice.variable.source else advice.values
        links = [self._value_link(each.name, each.id) for each in unnamed[:_MOST_LINKS]]
        return (
            bar(sentence, inked(saving(advice), self.theme.muted), 7)
            + (paragraph(page.code(text), 0) if text else "")
            + (paragraph(" ".join(links) + " …" * (len(unnamed) > _MOST_LINKS)) if links else "")
        )

    def _value_link(self, text: str, value: int) -> str:
        return self.page.link(text, partial(self.select_value, value))

    def _go_to(self, instruction: int) -> None:
        self.select(Selection(instruction, instruction, self.selection.value))
