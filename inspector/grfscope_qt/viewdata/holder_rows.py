"""The rows of the Holders pane, by variable or by source line."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from grfscope.queries.pressure_by_source import SourceGroup
from grfscope.queries.variables import LiveVariable
from grfscope.support.grouping import grouped
from grfscope.views.stage import Value
from grfscope_qt.viewdata.live_by_source import OTHERS
from grfscope_qt.viewdata.stage_data import StageData

_MOST_ROWS = 40
_LINE_NAMES = {None: "No source line", OTHERS: "All other lines"}


class Holder(NamedTuple):
    key: Hashable
    """The same at every position, so that an unfolded row stays unfolded."""
    name: str
    values: Sequence[Value]
    rank: int | None
    """That of its layer in the stacked plot."""
    kind: str = ""
    about: tuple[str, ...] = ()
    """More lines for its tooltip."""

    @property
    def registers(self) -> float:
        return sum(each.registers for each in self.values)


def holders_by_line(data: StageData, position: int) -> list[Holder]:
    return [
        Holder(
            group.location,
            _LINE_NAMES.get(group.location)
            or f"{_brief_place(group)}  {data.view.sources.text(group.location).strip()}",
            group.values,
            data.by_source.rank(group.location),
        )
        for group in data.by_source.at(position, _MOST_ROWS)
    ]


def holders_by_variable(data: StageData, position: int) -> list[Holder]:
    variables, rest = data.by_variable.at(position, _MOST_ROWS)
    others = [Holder("others", "All other values", rest, None)] if rest else []
    # Unnamed values of one kind can belong to different loops, which the rows do not show.
    alike = grouped((each.key, each) for each in (_holder(data, v) for v in variables))
    merged = (own[0]._replace(values=[v for h in own for v in h.values]) for own in alike.values())
    return [*sorted(merged, key=lambda each: -each.registers), *others]


def _brief_place(group: SourceGroup) -> str:
    location = group.location
    return group.place.replace(str(location), location.brief) if location else group.place


def _holder(data: StageData, variable: LiveVariable) -> Holder:
    place = data.view.sources.describe(variable.location)
    verb = "Declared" if variable.source else "Computed"
    about = f"{verb} at {place}" * bool(place), f"Here it is {variable.kind.phrase}."
    key = variable.source or (variable.key, variable.kind)
    rank = data.by_variable.rank(variable.key)
    name, line = variable.label, None if variable.source else variable.location
    if line:
        name = f"{line.line}: {name} in {line.file}"  # In a narrow pane, the line tells most.
        name += " (guessed)" * line.guessed
    return Holder(key, name, variable.values, rank, variable.kind, about)
