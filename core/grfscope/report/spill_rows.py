"""The table of spilled values that the text, Markdown and HTML reports share."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from msgspec import Struct

from grfscope.queries.spills import SpillCode, count_messages
from grfscope.support.grouping import grouped
from grfscope.support.numbers import count
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Value

_LEAST_FOLDED = 3


class SpillRow(Struct, frozen=True):
    """One spilled value, or several that would repeat each other's row."""

    members: Sequence[SpillCode]

    @property
    def first(self) -> Value:
        """The costliest."""
        return self.members[0].value

    @property
    def names(self) -> str:
        return self.first.name + f" +{len(self.members) - 1:,}" * (len(self.members) > 1)

    @property
    def meaning(self) -> str:
        """Such as `acc[3]`, `31 values of acc[32]` or `24 addresses`."""
        value, number = self.first, len(self.members)
        if number == 1:
            return value.meaning.removesuffix(f" at {value.location}")
        if value.variable:
            return f"{count(number, 'value')} of {value.variable.variable.declared}"
        return f"{number:,} {value.description.group}"

    @property
    def figures(self) -> list[str]:
        """Bytes, spills, fills and loop depth. A message that moves several values counts once."""
        messages = [each for member in self.members for each in member.messages]
        numbers = (*count_messages(messages), self.members[0].loop_depth)
        size = sum(member.value.size for member in self.members)
        return [f"{size:,}", *(f"{number:,}" if messages else "-" for number in numbers)]


def folded(spilled: Sequence[SpillCode]) -> list[SpillRow]:
    """Fold the values of one variable, or of one kind and line, that share a loop depth."""
    groups = grouped((_likeness(each), each) for each in spilled)
    rows = []
    for each in spilled:
        group = groups[_likeness(each)]
        if len(group) < _LEAST_FOLDED:
            rows.append(SpillRow([each]))
        elif each is group[0]:
            rows.append(SpillRow(group))
    # The costliest value stays first, as it is the one that the window opens on.
    return rows[:1] + sorted(rows[1:], key=_cost, reverse=True)


def values_in(rows: Sequence[SpillRow]) -> int:
    return sum(len(row.members) for row in rows)


def _cost(row: SpillRow) -> tuple[int, float]:
    moves = ((0, code.value.size, m.loop_depth) for code in row.members for m in code.messages)
    return row.members[0].loop_depth, spill_costs(moves)[0]


def _likeness(code: SpillCode) -> Hashable:
    value = code.value
    unnamed = value.description.group, value.location and value.location.own_line
    return value.variable.variable if value.variable else unnamed, value.file, code.loop_depth
