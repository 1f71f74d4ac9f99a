"""Which source lines hold the registers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from grfscope.views.locations import Location
from grfscope.views.stage import Value


class SourceGroup(Struct, frozen=True):
    """The values that one source line defines, and the registers that they take together."""

    location: Location | None
    """The file and line alone."""
    values: Sequence[Value]
    registers: float

    @property
    def guessed(self) -> int:
        """For how many of the values the location is a guess."""
        return sum(bool(each.location and each.location.guessed) for each in self.values)

    @property
    def place(self) -> str:
        """The location in words. It says for how many of the values it is a guess."""
        if self.location is None:
            return "no source line"
        if (guessed := self.guessed) == len(self.values):
            return str(self.location.as_guess())
        return f"{self.location}{f' ({guessed} of {len(self.values)} guessed)' * bool(guessed)}"


def group_by_source(
    values: Iterable[Value], line_of: Callable[[Location], Location | None] = lambda at: at.own_line
) -> list[SourceGroup]:
    """Return the largest group first. Within a group, the values keep their order."""
    by_line: dict[Location | None, list[Value]] = defaultdict(list)
    for value in values:
        by_line[value.location and line_of(value.location)].append(value)
    groups = [
        SourceGroup(line, own, sum(each.registers for each in own)) for line, own in by_line.items()
    ]
    return sorted(groups, key=lambda each: (-each.registers, each.location or Location("", 0)))
