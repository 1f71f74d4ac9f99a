"""The rows of the live ranges, in which the values of a source variable fold into one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from grfscope.views.stage import Fate, LiveRange, Value
from grfscope.views.variables import SourceVariable
from grfscope_qt.viewdata.segments import Floats, Ints


def row_name(value: Value) -> str:
    return str(value.variable or value.name)


class RangeRows:
    """A variable with several listed ranges gets a heading, where the first of them would be."""

    def __init__(
        self, ranges: Sequence[LiveRange], listed: Ints, unfolded: Collection[SourceVariable]
    ) -> None:
        self._ranges, self._unfolded = ranges, unfolded
        self.members: dict[SourceVariable, list[int]] = defaultdict(list)
        """The listed ranges of each variable, in the order of the elements."""
        self.headings: dict[int, SourceVariable] = {}
        """By row."""
        self.row_of: Ints = np.full(len(ranges), -1, np.intp)
        """The row that draws each range, or -1. That of a folded range is its heading."""
        self.band: Floats = np.tile([0.0, 1.0], (len(ranges), 1))
        """The part of its bar's height that each range takes. Folded ones share it by fate."""
        entries: list[int | SourceVariable] = []
        for index in listed.tolist():
            if (part := ranges[index].value.variable) is None:
                entries.append(index)
            else:
                own = self.members[part.variable]
                entries += [part.variable] * (not own)
                own.append(index)
        self._rows: list[int] = []
        for entry in entries:
            self._add([entry] if isinstance(entry, int) else self._under_heading(entry))

    def __len__(self) -> int:
        return len(self._rows)

    def range_in(self, row: int) -> LiveRange | None:
        """Return None for a heading."""
        return None if row in self.headings else self._ranges[self._rows[row]]

    def ranges_under(self, row: int) -> list[LiveRange]:
        return [self._ranges[index] for index in self.members[self.headings[row]]]

    def name(self, row: int) -> str:
        if variable := self.headings.get(row):
            return f"{variable.declared} {'▾' if variable in self._unfolded else '▸'}"
        value = self._ranges[self._rows[row]].value
        # Under its heading, only its own name tells a scalar's values apart.
        part = value.variable
        is_one_of_many = part and not part.path and len(self.members[part.variable]) > 1
        return value.name if is_one_of_many else row_name(value)

    def _under_heading(self, variable: SourceVariable) -> list[int]:
        """Add the heading, if there is one, and return the ranges that get rows of their own."""
        own = self.members[variable]
        if len(own) == 1:
            return own
        own.sort(key=self._element_order)
        self.headings[len(self._rows)] = variable
        self.row_of[own] = len(self._rows)
        self._rows.append(own[0])
        if variable in self._unfolded:
            return own
        values, top = [self._ranges[index].value for index in own], 0.0
        for fate in Fate:
            share = sum(v.size for v in values if v.fate is fate) / sum(v.size for v in values)
            alike = [index for index, v in zip(own, values, strict=True) if v.fate is fate]
            self.band[alike], top = (top, top + share), top + share
        return []

    def _add(self, indices: list[int]) -> None:
        for index in indices:
            self.row_of[index] = len(self._rows)
            self._rows.append(index)

    def _element_order(self, index: int) -> tuple[int, int]:
        live = self._ranges[index]
        return live.value.parts[0].offset, live.segments[0][0]
