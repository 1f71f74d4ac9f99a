"""Live ranges within and across blocks, as runs of time in the order of the listing.

This is the usual backward walk over each block, done for all variables at once: a read makes its
variable live before it, and a whole write makes it dead. Each instruction takes several ticks, so
that an analysis can look between its reads and its writes.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from grfscope.gen.analyses.arrays import Booleans, Integers, stable_order, starts_group
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.table import CodeTable, selected

_TIME_BITS = 32


class Tick(IntEnum):
    """The moments of one instruction. What is live is asked at one, and changes at another."""

    START = 0
    READ_ADDRESS = 1  # that of an indirect destination, and the arrays of indirect sources
    AFTER_ADDRESS = 2
    READ = 3
    CALL = 4
    AFTER_CALL = 5
    WRITE = 6
    END = 7


TICKS = len(Tick)


class Segments(NamedTuple):
    """Each node is live from `first` up to, but not at, `end`. They are sorted and never touch."""

    node: Integers
    first: Integers
    end: Integers

    @staticmethod
    def between(node: Integers, time: Integers) -> Segments:
        """Pair the times at which nodes turn live or dead. Two turns at one time cancel."""
        keys = np.sort(node << _TIME_BITS | time)
        firsts = np.append(starts_group(keys).nonzero()[0], len(keys))
        is_odd = (firsts[1:] - firsts[:-1]) & 1
        keys = keys.take(firsts.compress(is_odd))
        times = keys & (1 << _TIME_BITS) - 1
        return Segments(keys[::2] >> _TIME_BITS, times[::2], times[1::2])

    def in_positions(self) -> Segments:
        """Keep only what is live after each instruction."""
        return Segments.between(np.tile(self.node, 2), np.append(self.first, self.end) // TICKS)

    def cover(self, node: Integers, time: Integers) -> Booleans:
        """Return whether each node is live at its time."""
        turns = self.node[:, None] << _TIME_BITS | np.column_stack([self.first, self.end])
        passed = np.searchsorted(turns.ravel(), node << _TIME_BITS | time, "right")
        is_inside: Booleans = passed & 1 == 1
        return is_inside

    def live_at(self, time: int) -> Integers:
        return self.node[(self.first <= time) & (time < self.end)]


class Events(NamedTuple):
    node: Integers
    time: Integers
    is_read: Booleans
    """Otherwise it is a whole write."""

    @staticmethod
    def of(mentions: Mentions, tick: Tick | Integers) -> Events:
        """The writes among the mentions must be whole."""
        return Events(mentions.node, mentions.position * TICKS + tick, ~mentions.is_write)

    @staticmethod
    def joined(parts: Iterable[Events]) -> Events:
        return Events(*map(np.concatenate, zip(*parts, strict=True)))


def use_events(direct: Mentions, indirect: Mentions) -> Events:
    """Return the reads and the whole writes. A partial write changes nothing."""
    direct = direct.where(direct.is_whole | ~direct.is_write)
    return Events.joined(
        [
            Events.of(direct, np.where(direct.is_write, Tick.WRITE, Tick.READ)),
            Events.of(indirect.where(~indirect.is_write), Tick.READ_ADDRESS),
        ]
    )


class Changes(Struct, frozen=True, eq=False):
    events: Events
    """Those that change what is live, as the backward walk meets them."""
    block: Integers
    table: CodeTable
    exits: Segments

    def segments(self) -> Segments:
        """A change holds from the start of its block, unless an earlier one undoes it."""
        node, exits, starts = self.events.node, self.exits, self.table.starts * TICKS
        times = [self.events.time, starts[self.block], starts[exits.first], starts[exits.end]]
        nodes = [node, node, exits.node, exits.node]
        return Segments.between(np.concatenate(nodes), np.concatenate(times))


def find_changes(events: Events, table: CodeTable, exits: Segments) -> Changes:
    """`exits` says, by block, what is live at the end."""
    events = selected(events, stable_order(-events.time))
    block = table.block[events.time // TICKS]
    order = stable_order(events.node)
    nodes, blocks, is_read = events.node[order], block[order], events.is_read[order]
    was_live, is_last = np.roll(is_read, 1), starts_group(nodes, blocks)
    was_live[is_last] = exits.cover(nodes[is_last], blocks[is_last])
    changes = np.zeros(len(order), np.bool_)
    changes[order] = is_read != was_live
    return Changes(selected(events, changes), block[changes], table, exits)
