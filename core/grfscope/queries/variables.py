"""The values that are live at a position, folded into source variables, each with its kind."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from grfscope.support.grouping import grouped
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import Fate, LiveRange, Loop, StageView, Value
from grfscope.views.variables import SourceVariable, VariableKind


class Unnamed(Struct, frozen=True):
    """Stands for the values without a source name that are alike and come from one line."""

    name: str
    location: Location | None


VariableKey = SourceVariable | Unnamed
"""What values are folded by. Both have a `name` and a `location`."""


def variable_key(value: Value) -> VariableKey:
    if value.parts:
        return value.parts[0].variable
    return Unnamed(value.description.group, value.location and value.location.own_line)


def variable_label(key: VariableKey) -> str:
    """Return `acc[32]` for an array, or the words for unnamed values, such as `addresses`."""
    return key.declared if isinstance(key, SourceVariable) else key.name


class LiveVariable(Struct, frozen=True):
    """An array, a struct, a scalar or a group of unnamed values, as far as it is live."""

    key: VariableKey
    ranges: tuple[LiveRange, ...]
    """Of its live values, in the order of the elements."""
    kind: VariableKind
    loop: Loop | None
    """The loop that it is carried round, only read in, or kept through."""

    @property
    def name(self) -> str:
        return self.key.name

    @property
    def label(self) -> str:
        return variable_label(self.key)

    @property
    def source(self) -> SourceVariable | None:
        return self.key if isinstance(self.key, SourceVariable) else None

    @property
    def location(self) -> Location | None:
        """A source variable's declaration, or the line that computes the unnamed values."""
        line = self.key.location
        is_guess = all(each.location and each.location.guessed for each in self.values)
        return line.as_guess() if line and is_guess and not self.source else line

    @property
    def values(self) -> list[Value]:
        return [live.value for live in self.ranges]

    @property
    def registers(self) -> float:
        return sum(live.value.registers for live in self.ranges)

    @property
    def in_memory(self) -> float:
        """In final code, the registers that its spilled values would take besides."""
        return sum(live.value.in_memory for live in self.ranges)

    @property
    def spilled(self) -> list[Value]:
        return [each for each in self.values if each.fate is Fate.SPILLED]


class StageVariables:
    """Answers for any position of one stage. Keep it to ask about many positions."""

    def __init__(self, view: StageView) -> None:
        self._view = view
        self._carriers: dict[Loop, set[SourceVariable]] = {}
        self._extents: dict[Loop, tuple[int, int]] = {}
        self._loop_kinds: dict[tuple[int, Loop], VariableKind | None] = {}
        self._touching: dict[int, list[int]] = {}

    def at(self, position: int, file: File = File.GRF) -> list[LiveVariable]:
        """Return the variables that are live after a position, the largest first."""
        return self.fold(self._view.live_after(position, file), position)

    def fold(self, ranges: Iterable[LiveRange], position: int) -> list[LiveVariable]:
        """Fold ranges that are live after the position. The largest variable is first."""
        groups: dict[VariableKey, list[LiveRange]] = defaultdict(list)
        for live in ranges:
            groups[variable_key(live.value)].append(live)
        loops = self.loops_at(position)
        found = [
            variable
            for key, own in groups.items()
            for variable in self._variables(key, sorted(own, key=_element_order), position, loops)
        ]
        return sorted(found, key=lambda each: (-each.registers, -each.in_memory, each.name))

    def kind_of(self, live: LiveRange, position: int) -> tuple[VariableKind, Loop | None]:
        """Return the kind of one value, and the loop that the kind speaks of."""
        return self._kind(live, position, self.loops_at(position))

    def loops_at(self, position: int) -> list[Loop]:
        """Return the loops around a position, the innermost first."""
        block = self._view.block_at(position)
        around = (each for each in self._view.loops if block in each.blocks or block in each.called)
        return sorted(around, key=lambda loop: -loop.depth)

    def _variables(
        self, key: VariableKey, ranges: list[LiveRange], position: int, loops: Sequence[Loop]
    ) -> list[LiveVariable]:
        """A source variable is one entry. Unnamed values are one entry for each of their kinds."""
        kinds = [self._kind(live, position, loops) for live in ranges]
        if isinstance(key, Unnamed):
            alike = defaultdict(list)
            for live, kind in zip(ranges, kinds, strict=True):
                alike[kind].append(live)
            return [LiveVariable(key, tuple(own), *kind) for kind, own in alike.items()]
        # In the middle of a loop's body, a carried variable can be in values that are not carried.
        if carrier := next((loop for loop in loops if key in self._carried_round(loop)), None):
            return [LiveVariable(key, tuple(ranges), VariableKind.LOOP_CARRIED, carrier)]
        sizes: Counter[tuple[VariableKind, Loop | None]] = Counter()
        for live, kind in zip(ranges, kinds, strict=True):
            sizes[kind] += live.value.size
        return [LiveVariable(key, tuple(ranges), *sizes.most_common(1)[0][0])]

    def _kind(
        self, live: LiveRange, position: int, loops: Sequence[Loop]
    ) -> tuple[VariableKind, Loop | None]:
        value, about = live.value, live.value.description
        if value.file is File.FLAG or about.is_flag:
            return VariableKind.FLAG, None
        # Outside all loops, a value is judged by the next loop that it stays live for.
        judges = loops or self._loops_ahead(live, position)
        roles = [(kind, loop) for loop in judges if (kind := self._kind_in(live, loop))]
        if carried := next((each for each in roles if each[0] is VariableKind.LOOP_CARRIED), None):
            return carried
        if value.file is File.ADDRESS or about.is_address:
            return VariableKind.ADDRESS, roles[0][1] if roles else None
        if read := next((each for each in roles if each[0] is VariableKind.INVARIANT), None):
            return read
        if roles and loops:
            return roles[0]
        return VariableKind.LOAD if about.is_load else VariableKind.TEMPORARY, None

    def _loops_ahead(self, live: LiveRange, position: int) -> list[Loop]:
        """Of those that it stays live for, return the first, and any that read or write it."""
        end = next((end for start, end in live.segments if start <= position < end), position)
        starts, loops = self._by_start
        ahead = range(bisect_left(starts, position), bisect_left(starts, end))
        first = next((at for at in ahead if self._kind_in(live, loops[at])), None)
        if first is None:
            return []
        touched = (at for at in self._loops_touching(live) if first < at < ahead.stop)
        return [loops[at] for at in (first, *touched)]

    def _loops_touching(self, live: LiveRange) -> list[int]:
        """Return indices into `_by_start`, in order."""
        if live.value.id not in self._touching:
            blocks = set(map(self._view.block_at, (*live.defs, *live.uses)))
            around = {at for block in blocks for at in self._reaching[block]}
            self._touching[live.value.id] = sorted(around)
        return self._touching[live.value.id]

    @cached_property
    def _reaching(self) -> dict[int, list[int]]:
        loops = enumerate(self._by_start[1])
        return grouped((block, at) for at, loop in loops for block in loop.reach)

    @cached_property
    def _by_start(self) -> tuple[list[int], list[Loop]]:
        loops = sorted(self._view.loops, key=self._start_of)
        return [self._start_of(each) for each in loops], loops

    def _start_of(self, loop: Loop) -> int:
        return self._view.blocks[loop.header].start

    def _kind_in(self, live: LiveRange, loop: Loop) -> VariableKind | None:
        """Return None for a value that is not live from one iteration to the next."""
        key = live.value.id, loop
        if key not in self._loop_kinds:
            start, kind = self._start_of(loop), None
            if live.covers(start) and start not in live.defs:
                if self._touches(loop, live.defs):
                    kind = VariableKind.LOOP_CARRIED
                elif self._touches(loop, live.uses):
                    kind = VariableKind.INVARIANT
                else:
                    kind = VariableKind.LIVE_THROUGH
            self._loop_kinds[key] = kind
        return self._loop_kinds[key]

    def _touches(self, loop: Loop, positions: Sequence[int]) -> bool:
        """A value may have uses all over a large kernel, so only those near the loop are read."""
        first, end = self._extent_of(loop)
        near = positions[bisect_left(positions, first) : bisect_left(positions, end)]
        blocks = map(self._view.block_at, near)
        return any(block in loop.blocks or block in loop.called for block in blocks)

    def _extent_of(self, loop: Loop) -> tuple[int, int]:
        if loop not in self._extents:
            blocks = [self._view.blocks[at] for at in (*loop.blocks, *loop.called)]
            self._extents[loop] = min(b.start for b in blocks), max(b.end for b in blocks)
        return self._extents[loop]

    def _carried_round(self, loop: Loop) -> set[SourceVariable]:
        if loop not in self._carriers:
            start = self._start_of(loop)
            self._carriers[loop] = {
                live.value.parts[0].variable
                for file in File
                for live in self._view.live_after(start, file)
                if live.value.parts and self._kind_in(live, loop) is VariableKind.LOOP_CARRIED
            }
        return self._carriers[loop]


def variables_at(view: StageView, position: int, file: File = File.GRF) -> list[LiveVariable]:
    """Return the variables that are live after a position, the largest first."""
    return StageVariables(view).at(position, file)


def _element_order(live: LiveRange) -> tuple[int, int]:
    part = live.value.variable
    return part.offset if part else 0, live.segments[0][0]
