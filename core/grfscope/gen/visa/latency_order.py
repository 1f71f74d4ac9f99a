"""Order a block to hide latency: top-down, loads first, within groups that bound the pressure."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from heapq import heappop, heappush

from grfscope.gen import opcodes
from grfscope.gen.ir import Variable
from grfscope.gen.visa.dependences import DependenceKind, Dependences
from grfscope.gen.visa.latencies import latency, occupancy
from grfscope.target.machine import Machine
from grfscope.target.types import WORD, File

_Rank = tuple[bool, int, bool, int, bool, int]
"""What orders the ready instructions, lowest first. It ends in the instruction's position."""


def order_for_latency(
    graph: Dependences, pressure: Sequence[int], limit: int, machine: Machine, waits: bool
) -> list[int]:
    """`pressure` is that after each instruction. With `waits`, operands get time to arrive."""
    code, is_current = graph.code, machine.rules.lowering.schedule_minds_flags
    groups = _groups(pressure, limit)
    delays = [_delays(graph, at, machine) for at in range(len(code))]
    heights = [1] * len(code)
    for at in reversed(range(len(code))):
        heights[at] = max((heights[succ] + delay for succ, delay in delays[at]), default=1)
    waits_for = [len(preds) for preds in graph.preds]
    ready_at = [0] * len(code)
    held = [(groups[at], 0, at) for at, count in enumerate(waits_for) if not count]
    ready = _Ready(graph, machine.platform.flag_words if is_current else None)

    def release(at: int) -> None:
        message, is_kill = code[at].message, code[at].opcode == opcodes.KILL
        frees = message is not None and not message.dst
        ready.push((not is_kill, groups[at], not frees, -heights[at], message is None, at))

    order: list[int] = []
    cycle = group = 0
    while held or ready.ranks:
        # IGC 1.0.12504 keeps the kills apart, so it moves on in time even while one is ready.
        is_idle = not ready.ranks or (not is_current and len(ready.ranks) == ready.kills)
        if held and is_idle and waits:
            group, cycle = max(group, held[0][0]), max(cycle, held[0][1])
        while held and (not waits or (held[0][0] <= group and held[0][1] <= cycle)):
            release(heappop(held)[2])
        at = ready.pop()
        order.append(at)
        for succ, delay in delays[at]:
            ready_at[succ] = max(ready_at[succ], cycle + delay)
            waits_for[succ] -= 1
            if not waits_for[succ] and code[succ].opcode == opcodes.KILL:
                release(succ)
            elif not waits_for[succ]:
                heappush(held, (groups[succ], ready_at[succ], succ))
        cycle = max(cycle, ready_at[at] * is_current) + occupancy(code[at], machine)
    return _with_late_kills(graph, order)


def _delays(graph: Dependences, at: int, machine: Machine) -> list[tuple[int, int]]:
    """Return each successor with the cycles that it must wait. A descriptor takes none."""
    dst, cycles = graph.code[at].dst, latency(graph.code[at], machine)
    is_address = dst is not None and dst.direct is not None and dst.direct.file is File.ADDRESS
    return [
        (succ, cycles * (edge in (DependenceKind.FLOW, DependenceKind.MEMORY)))
        if not (is_address and graph.code[succ].is_send)
        else (succ, 0)
        for succ, edge in graph.succs[at].items()
    ]


class _Ready:
    """The instructions that may go next. Given `flag_words`, it avoids needing more flags."""

    def __init__(self, graph: Dependences, flag_words: int | None) -> None:
        self._graph, self._flag_words = graph, flag_words
        self.ranks: dict[int, _Rank] = {}
        self.kills = 0
        self._all: list[_Rank] = []
        self._without_flags: list[_Rank] = []
        self._with_flags: set[int] = set()
        self._live: dict[Variable, set[int]] = {}
        """The flags that comparisons have set, each with the readers that are still to come."""

    def push(self, rank: _Rank) -> None:
        at, each = rank[-1], self._graph.code[rank[-1]]
        self.ranks[at] = rank
        self.kills += each.opcode == opcodes.KILL
        heappush(self._all, rank)
        if self._flag_words and (each.predicate or (each.condition and each.condition.var)):
            self._with_flags.add(at)
        elif self._flag_words:
            heappush(self._without_flags, rank)

    def pop(self) -> int:
        best, words = self._first(self._all), self._flag_words
        used = sum(flag.size // WORD for flag in self._live)
        if words and not self.kills and used + 2 > words and self._with_flags:
            best = [*self._first(self._without_flags), *(self.ranks[at] for at in self._with_flags)]
            best.sort(key=lambda rank: (max(used + self._added(rank[-1]), words), rank))
        at = best[0][-1]
        del self.ranks[at]
        self.kills -= self._graph.code[at].opcode == opcodes.KILL
        if at in self._with_flags:
            self._with_flags.remove(at)
            self._track(at)
        return at

    def _first(self, heap: list[_Rank]) -> list[_Rank]:
        while heap and heap[0][-1] not in self.ranks:
            heappop(heap)
        return heap[:1]

    def _added(self, at: int) -> int:
        """Return the flag words that it starts to use, less those that it reads."""
        each = self._graph.code[at]
        read, set_ = (operand and operand.var for operand in (each.predicate, each.condition))
        added = set_.size if set_ and set_ not in self._live else 0
        return (
            added - (read.size if read and read is not set_ and read in self._live else 0)
        ) // WORD

    def _track(self, at: int) -> None:
        code = self._graph.code
        for readers in self._live.values():
            readers.discard(at)
        self._live = {flag: readers for flag, readers in self._live.items() if readers}
        if (condition := code[at].condition) and (flag := condition.var):
            predicates = ((succ, code[succ].predicate) for succ in self._graph.succs[at])
            self._live[flag] = {succ for succ, each in predicates if each and each.var is flag}


def _groups(pressure: Sequence[int], limit: int) -> list[int]:
    """Cut the block at pressure minima, and merge parts until their peaks add up to `limit`."""
    peaks: list[int] = []
    valleys: list[int] = []
    is_rising = True
    for at, (before, level, after) in enumerate(
        zip(pressure, pressure[1:], pressure[2:], strict=False), 1
    ):
        is_rising = is_rising if level == before else level > before
        if level != after and is_rising == (level > after):
            (peaks if is_rising else valleys).append(at)
    if len(valleys) <= 1 or len(peaks) <= 1:
        return [0] * len(pressure)
    # Each valley but the last is paired with the peak after it.
    starts_falling = valleys[0] < peaks[0]
    high = pressure[0 if starts_falling else peaks[0]]
    count = min(len(peaks), len(valleys))
    pairs = list(zip(valleys[: count - 1], peaks[not starts_falling :], strict=False))
    low_before_last = pressure[valleys[count - 1]]
    cuts = []
    for valley, peak in pairs:
        high += pressure[peak] - pressure[valley]
        if high > limit:
            high = pressure[peak]
            cuts.append(valley)
    if high + pressure[-1 if valleys[-1] > peaks[-1] else peaks[-1]] - low_before_last > limit:
        cuts.append(valleys[-1])
    return [bisect_left(cuts, at) for at in range(len(pressure))]


def _with_late_kills(graph: Dependences, order: list[int]) -> list[int]:
    """Put each kill right before the first instruction that needs it."""
    place = {at: 2.0 * index for index, at in enumerate(order)}
    for at in reversed(order):
        if graph.code[at].opcode == opcodes.KILL and graph.succs[at]:
            place[at] = min(place[succ] for succ in graph.succs[at]) - 1 / len(order)
    return sorted(order, key=place.__getitem__)
