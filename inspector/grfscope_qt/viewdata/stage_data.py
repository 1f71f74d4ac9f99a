"""Everything that the panes draw for one stage of one run. The worker builds it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grfscope.options import vector
from grfscope.queries.curves import Curve, arf_curves, curve_of
from grfscope.queries.results import provenance, result_stage
from grfscope.target.types import File
from grfscope.views.locations import Charge
from grfscope.views.runs import Kernel, Run
from grfscope.views.stage import Origin, StageView
from grfscope_qt.viewdata.gutter import Gutter, gutter_of
from grfscope_qt.viewdata.live_by_source import LiveBySource
from grfscope_qt.viewdata.live_by_variable import LiveByVariable
from grfscope_qt.viewdata.marks import Mark, find_marks
from grfscope_qt.viewdata.outline import Outline
from grfscope_qt.viewdata.samples import SampleCurves, sample_curves
from grfscope_qt.viewdata.segments import Floats, Segments
from grfscope_qt.viewdata.value_table import ValueTable

_VECTOR_STAGES = {"input", *(each.name for each in vector.PASSES)}


class StageData(Struct, frozen=True, eq=False):
    kernel: Kernel
    run: Run
    view: StageView
    marks: Mapping[int, Sequence[Mark]]
    segments: Segments
    value_table: ValueTable
    outline: Outline
    gutter: Gutter
    samples: SampleCurves | None
    by_source: LiveBySource
    by_variable: LiveByVariable
    pressure: Mapping[File, Floats]
    other: Curve | None
    """Of the stage to compare with: the result when the input is shown, else the input."""
    is_preview: bool = False
    """The run holds only the allocator's input, and the real one is yet to come."""

    @property
    def other_is_later(self) -> bool:
        return self.view.name == self.run.main_stage

    @property
    def allocates(self) -> bool:
        return self.kernel.facts.level.allocates

    @property
    def provenance(self) -> str:
        if self.is_preview:
            return "Input (computed)"
        lowered = self.kernel.facts.level.is_lowered and self.view.name not in _VECTOR_STAGES
        estimate = lowered and self.run.origin is Origin.MODEL
        return f"{self.run.origin} estimate" if estimate else provenance(self.kernel, self.run)

    def charged(self, charge: Charge) -> StageData:
        """Return the same stage, with inlined code counted under its own line or its call site."""
        if charge is self.by_source.charge:
            return self
        return replace(self, by_source=LiveBySource(self.view, self.segments, charge))

    def value_named(self, name: str) -> int | None:
        return next((each.id for each in self.run.values.values() if each.name == name), None)

    def name_of(self, value: int | None) -> str:
        known = None if value is None else self.run.values.get(value)
        return known.name if known else ""


def prepare(kernel: Kernel, run: Run, stage: str) -> StageData:
    view = indexed(run.view(stage))
    run.values.values()  # This describes them all now, and not during a click.
    other_name = result_stage(run) if stage == run.main_stage else run.main_stage
    other = curve_of(run, other_name, stage) if other_name != stage else None
    segments = Segments(view.ranges)
    return StageData(
        kernel,
        run,
        view,
        find_marks(run, view),
        segments,
        ValueTable(run, segments),
        Outline(view, with_source=kernel.facts.level.allocates),
        gutter_of(view),
        sample_curves(view),
        LiveBySource(view, segments),
        LiveByVariable(view, segments),
        {file: np.asarray(figures, np.float64) for file, figures in view.pressure.items()},
        other,
    )


def indexed(view: StageView) -> StageView:
    """Build a view's look-up tables now, so that the first click does not wait for them."""
    view.locate(0)
    view.range_of.get(0)
    view.pressure.values()
    view.block_at(0)
    len(view.loops)
    return view


def opening_stage(run: Run) -> str:
    """Return the stage to show first: the allocator's input, or the result of oneDNN's CSE."""
    outcome = run.outcome
    if outcome.cse:
        return run.final_stage
    # Spilled flags and addresses are gone from the code that enters the colouring.
    has_grf_spills = outcome.spill_bytes or outcome.spilled
    return (not has_grf_spills and _before_arf_spills(run)) or run.main_stage


def _before_arf_spills(run: Run) -> str | None:
    """Return the last stage before the flag and address registers (the ARF) are spilled."""
    is_arf = (each.pass_name in ("address-spill", "flag-spill") for each in run.stages[1:])
    return next((each.name for each in compress(run.stages, is_arf)), None)


def demand(data: StageData) -> dict[File, Floats]:
    """Return the flag and address pressure that made those files spill, before they did."""
    view, stage = data.view, _before_arf_spills(data.run)
    if stage is None or view.name != data.run.main_stage:
        return {}
    return arf_curves(data.run, stage, view.name)
