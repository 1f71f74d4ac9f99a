"""Lay the live variables of one register file out along the positions of a stage."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

import numpy as np

from grfscope.gen.analyses.arrays import (
    Integers,
    integers,
    starts_group,
)
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.segments import TICKS, Events, Tick, find_changes, use_events
from grfscope.gen.ir import Program, Variable
from grfscope.views.stage import LiveRange, Value

_Item = TypeVar("_Item")


def live_ranges(
    liveness: Liveness, positions: Mapping[int, int], values: Mapping[int, Value]
) -> Iterator[LiveRange]:
    """Inserted pseudo-kills have no position, so their ranges start at the next line."""
    table, count = liveness.table, len(liveness.variables)
    found = integers(positions.get(each.id, -1) for each in table.code)
    found = np.append(found, len(positions))
    shown = (found >= 0).nonzero()[0]
    line = found[shown[np.searchsorted(shown, np.arange(len(found)))]]
    mentions = liveness.mentions.followed_by(liveness.indirect)
    writes, reads = mentions.where(mentions.is_write), mentions.where(~mentions.is_write)
    defs, uses = (_lines_by_node(each, line, count) for each in (writes, reads))
    segments = _segments_by_node(liveness, writes, line)
    for variable, runs, written, read in zip(liveness.variables, segments, defs, uses, strict=True):
        if runs := runs or tuple((first, first + 1) for first in read[:1]):
            place = _place(variable, liveness.program)
            yield LiveRange(values[variable.id], runs, written, read, place)


def _segments_by_node(
    liveness: Liveness, writes: Mentions, line: Integers
) -> list[tuple[tuple[int, int], ...]]:
    # A result that nobody reads still takes its register for a moment.
    results = Events(writes.node, writes.position * TICKS + Tick.END, writes.is_write)
    events = Events.joined([use_events(liveness.direct, liveness.indirect), results])
    node, first, end = find_changes(events, liveness.table, liveness.exits).segments()
    first, end = line[first // TICKS], line[end // TICKS] + (end % TICKS == Tick.END)
    node, first, end = (each[first < end] for each in (node, first, end))
    starts = starts_group(node) | (np.roll(end, 1) < first)
    runs = zip(first[starts].tolist(), end[np.roll(starts, -1)].tolist(), strict=True)
    return _by_node(node[starts], tuple(runs), len(liveness.variables))


def _lines_by_node(mentions: Mentions, line: Integers, count: int) -> list[tuple[int, ...]]:
    node, at = np.divmod(np.sort(mentions.node << 32 | line[mentions.position]), 1 << 32)
    is_new = starts_group(node, at)
    return _by_node(node[is_new], tuple(at[is_new].tolist()), count)


def _by_node(node: Integers, items: tuple[_Item, ...], count: int) -> list[tuple[_Item, ...]]:
    """Group items that are sorted by their nodes."""
    bounds = np.searchsorted(node, np.arange(count + 1)).tolist()
    return [items[low:high] for low, high in pairwise(bounds)]


def _place(variable: Variable, program: Program) -> tuple[float, float] | None:
    start, unit = program.place(variable), program.machine.unit(variable.file)
    return None if start is None else (start / unit, (start + variable.size) / unit)
