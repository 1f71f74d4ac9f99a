"""Lay the live variables of one register file out along the positions of a stage."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from itertools import repeat
from operator import attrgetter

import numpy as np

from grfscope.gen.analyses.arrays import Integers, integers, stable_order, starts_group
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.segments import TICKS, Events, Segments, Tick, find_changes, use_events
from grfscope.gen.ir import Program, Variable
from grfscope.target.types import File
from grfscope.views.stage import LazyRanges, LiveRange, Value


class FileRanges:
    """The ranges are found together in arrays, and each becomes an object when it is asked for."""

    def __init__(
        self, liveness: Liveness, positions: Mapping[int, int], values: Mapping[int, Value]
    ) -> None:
        """Inserted pseudo-kills have no position, so their ranges start at the next line."""
        self._variables, self._program, self._values = liveness.variables, liveness.program, values
        ids = map(attrgetter("id"), liveness.table.code)
        found = np.append(integers(map(positions.get, ids, repeat(-1))), len(positions))
        shown = (found >= 0).nonzero()[0]
        line = found[shown[np.searchsorted(shown, np.arange(len(found)))]]
        mentions = liveness.mentions.followed_by(liveness.indirect)
        writes, reads = mentions.where(mentions.is_write), mentions.where(~mentions.is_write)
        defs, uses = _lines(writes, line), _lines(reads, line)
        self._segments = segments = _with_bare_reads(_segments(liveness, writes, line), *uses)
        self._defs, self._uses, self._firsts, self._ends = (
            _ByNode(*pair, len(self._variables))
            for pair in (defs, uses, (segments.node, segments.first), (segments.node, segments.end))
        )
        self._made: dict[int, LiveRange] = {}

    def all(self) -> list[LiveRange]:
        return [*map(self._range, self._nodes.values())]

    def of(self, value: int) -> LiveRange | None:
        return self._range(self._nodes[value]) if value in self._nodes else None

    def covering(self, position: int) -> list[LiveRange]:
        return [*map(self._range, self._segments.live_at(position).tolist())]

    @cached_property
    def _nodes(self) -> dict[int, int]:
        """By the id of each value that has a range."""
        return {self._variables[node].id: node for node in self._segments.node.tolist()}

    def _range(self, node: int) -> LiveRange:
        if node not in self._made:
            variable = self._variables[node]
            self._made[node] = LiveRange(
                self._values[variable.id],
                tuple(zip(self._firsts[node], self._ends[node], strict=True)),
                self._defs[node],
                self._uses[node],
                _place(variable, self._program),
            )
        return self._made[node]


class StageRanges(LazyRanges):
    """Those of all register files, in the order in which they start."""

    def __init__(self, files: Mapping[File, FileRanges], values: Mapping[int, Value]) -> None:
        super().__init__(lambda: _in_order([r for each in files.values() for r in each.all()]))
        self._files, self._values = files, values

    def of(self, value: int) -> LiveRange | None:
        own = self._of_file(self._values[value].file) if value in self._values else None
        return own.of(value) if own else None

    def covering(self, position: int, file: File) -> list[LiveRange]:
        own = self._of_file(file)
        return _in_order(own.covering(position)) if own else []

    def _of_file(self, file: File) -> FileRanges | None:
        """To tell whether another file than the general one is in use takes a scan of the code."""
        return self._files[file] if file is File.GRF else self._files.get(file)


class _ByNode:
    """Groups numbers that are sorted by their nodes."""

    def __init__(self, node: Integers, numbers: Integers, count: int) -> None:
        self._bounds: list[int] = np.searchsorted(node, np.arange(count + 1)).tolist()
        self._numbers: tuple[int, ...] = tuple(numbers.tolist())

    def __getitem__(self, node: int) -> tuple[int, ...]:
        return self._numbers[self._bounds[node] : self._bounds[node + 1]]


def _in_order(ranges: list[LiveRange]) -> list[LiveRange]:
    return sorted(ranges, key=lambda live: live.segments[0])


def _segments(liveness: Liveness, writes: Mentions, line: Integers) -> Segments:
    # A result that nobody reads still takes its register for a moment.
    results = Events(writes.node, writes.position * TICKS + Tick.END, writes.is_write)
    events = Events.joined([use_events(liveness.direct, liveness.indirect), results])
    node, first, end = find_changes(events, liveness.table, liveness.exits).segments()
    first, end = line[first // TICKS], line[end // TICKS] + (end % TICKS == Tick.END)
    node, first, end = (each[first < end] for each in (node, first, end))
    starts = starts_group(node) | (np.roll(end, 1) < first)
    return Segments(node[starts], first[starts], end[np.roll(starts, -1)])


def _with_bare_reads(segments: Segments, node: Integers, read_at: Integers) -> Segments:
    """Give a variable that is read, and yet is live after no line, the line of its first read."""
    is_bare = starts_group(node) & ~np.isin(node, segments.node, kind="table")
    added = node[is_bare], read_at[is_bare], read_at[is_bare] + 1
    node, first, end = map(np.append, (segments.node, segments.first, segments.end), added)
    order = stable_order(node)
    return Segments(node[order], first[order], end[order])


def _lines(mentions: Mentions, line: Integers) -> tuple[Integers, Integers]:
    """Return each pair of a node and a line once, sorted."""
    node, at = np.divmod(np.sort(mentions.node << 32 | line[mentions.position]), 1 << 32)
    is_new = starts_group(node, at)
    return node[is_new], at[is_new]


def _place(variable: Variable, program: Program) -> tuple[float, float] | None:
    start, unit = program.place(variable), program.machine.unit(variable.file)
    return None if start is None else (start / unit, (start + variable.size) / unit)
