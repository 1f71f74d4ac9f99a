"""All that is told about one pair, once its code has been read."""

from __future__ import annotations

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from grfscope.compare.align import ListingAlignment, align
from grfscope.compare.holders import SourceGrowth, growth_by_source
from grfscope.compare.inputs import InputVerdict, judge_input
from grfscope.compare.pairs import Pair
from grfscope.support.numbers import count
from grfscope.views.runs import Progress, Run


class Moment(StrEnum):
    BEFORE = "before"
    AFTER = "after"


class Detail(Struct, frozen=True):
    runs: tuple[Run, Run]
    verdict: InputVerdict
    alignments: dict[Moment, ListingAlignment]
    """The earliest first. Final code alone has no BEFORE."""
    growth: list[SourceGrowth]
    held_at: Moment
    """The earliest moment at whose peak the live values by source differ."""
    step: str
    """What the moments lie around."""

    def when(self, moment: Moment) -> str:
        return f"{moment} {self.step}"

    @property
    def telling(self) -> Moment:
        """Where the difference starts: in the input, or else in the result."""
        return next(iter(self.alignments)) if self.verdict.changed else Moment.AFTER


def examine(pair: Pair, progress: Progress) -> Detail | None:
    """None if a side has figures and no code."""
    is_final = pair.a.is_allocated or pair.b.is_allocated
    a, b = (side.assembly(progress) if is_final else side.run for side in pair.sides)
    if a is None or b is None:
        return None
    progress(f"Aligning {pair.title}")
    alignments = {}
    if not is_final:
        alignments[Moment.BEFORE] = align(a.view(a.main_stage), b.view(b.main_stage))
        progress(f"Aligning the final code of {pair.title}")
    alignments[Moment.AFTER] = align(a.view(a.final_stage), b.view(b.final_stage))
    earliest, verdict = next(iter(alignments.values())), judge_input(pair.a, pair.b)
    is_alike = not is_final or all(side.has_assembly for side in pair.sides)
    if earliest.moved and is_alike and verdict.changed is not False:
        moved = f" The order differs in {count(earliest.moved, 'line')}."
        verdict = replace(verdict, text=verdict.text + moved)
    held = {moment: growth_by_source(*each.views) for moment, each in alignments.items()}
    held_at = next((moment for moment in held if held[moment]), Moment.AFTER)
    return Detail(
        (a, b), verdict, alignments, held[held_at], held_at, pair.b.kernel.facts.level.step
    )
