"""What stall samples add to the explanation of a value."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.support.numbers import count, percent
from grfscope.views.runs import Explanation, Section, Span
from grfscope.views.samples import SampledTime
from grfscope.views.stage import Origin


def with_time(explanation: Explanation, time: SampledTime | None) -> Explanation:
    """Add what a spilled value costs, where there are samples."""
    if time is None or not (cost := time.by_value.get(explanation.value.id)):
        return explanation
    text = (
        f"Its spills and fills, with the waits for those fills, cost {count(round(cost), 'sample')}"
        f": {percent(cost / time.total)} of the kernel's."
    )
    section = Section("Measured time", ((Span(text),),), Origin.RECORDED)
    return replace(explanation, sections=(*explanation.sections, section))
