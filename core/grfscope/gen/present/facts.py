"""All that a run knows about one value, and the means to link to it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from grfscope.gen.ir import Program, Variable
from grfscope.gen.present.traffic import Transfer
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.lazy_values import value_outlines
from grfscope.views.runs import Span
from grfscope.views.spans import listed
from grfscope.views.stage import StageView, Value

_NAME = re.compile(r"((?<![\w%])(?:%\w+|[A-Za-z_]\w*\d\w*))")


class ValueFacts(Struct, frozen=True, dict=True):
    value: Value
    values: Mapping[int, Value]
    variable: Variable | None
    """None for a value that only a stage outside allocation has."""
    split_temps: Sequence[Variable]
    view: StageView
    """The stage whose positions are quoted."""
    range_view: StageView
    """The stage that shows its live range: `view`, or another if the value is not live there."""
    program: Program
    """The program of the final stage."""
    slots: Mapping[Variable, int]
    decisions: Sequence[Decision]
    """The decisions about the value or its parent, and those about the whole kernel."""
    transfers: Sequence[Transfer]

    def own(self, *verdicts: Verdict) -> list[Decision]:
        """Return what this run did to the value, without the decisions of a replay."""
        return [
            each
            for each in self.decisions
            if each.verdict in verdicts
            and each.value is not None
            and each.origin is self.view.origin
        ]

    @property
    def is_second_spill(self) -> bool:
        """Whether this is a temporary whose parent was already spilled in an earlier round."""
        variable = self.variable
        return (
            variable is not None
            and variable.origin is not variable
            and variable.origin in self.slots
        )

    def name(self, value: int) -> Span:
        return Span(self.values[value].name, value=value)

    def at(self, position: int) -> Span:
        return Span(
            f"#{position}", value=self.value.id, instruction=self.view.outlines[position].id
        )

    def positions(self, positions: Iterable[int | None]) -> Iterator[Span]:
        return listed([self.at(each) for each in sorted({p for p in positions if p is not None})])

    def linked(self, text: str) -> Iterator[Span]:
        """Turn the names of values in a sentence into links."""
        for part in filter(None, _NAME.split(text)):
            yield Span(part, value=self._ids.get(part))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {value.name: value.id for value in value_outlines(self.values)}
