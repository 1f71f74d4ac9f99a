"""Which source lines hold the registers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from grfscope.views.stage import Value


class SourceGroup(NamedTuple):
    """The values that one source line defines, and the registers that they take together."""

    source_line: int | None
    values: Sequence[Value]
    registers: float


def group_by_source(
    values: Iterable[Value], line_of: Callable[[Value], int | None] = lambda each: each.source_line
) -> list[SourceGroup]:
    """Return the largest group first. Within a group, the values keep their order."""
    by_line: dict[int, list[Value]] = defaultdict(list)
    for value in values:
        by_line[line_of(value) or 0].append(value)
    groups = [
        SourceGroup(line or None, own, sum(each.registers for each in own))
        for line, own in sorted(by_line.items())
    ]
    return sorted(groups, key=lambda group: -group.registers)
