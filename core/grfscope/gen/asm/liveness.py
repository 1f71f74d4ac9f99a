"""Which bytes of the physical registers are live where.

A send reads whole registers even if only a few bytes of them were prepared for it. The rest still
holds dead values of earlier variables, which must not come back to life. So such reads are first
narrowed to the bytes that can be meant for them.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from grfscope.gen.asm.code import AsmOp, Listing, Reach
from grfscope.gen.asm.flow import AsmFlow
from grfscope.support.control_flow import predecessors
from grfscope.target.regions import span
from grfscope.target.types import File
from grfscope.views.runs import Progress, no_progress

_Effect = tuple[int, int]
"""A block's dataflow effect: the bits that it generates, and those that it does not kill."""

_ALWAYS_LOADED = 2  # r0 and r1


class AsmLiveness:
    def __init__(self, listing: Listing, flow: AsmFlow, progress: Progress = no_progress) -> None:
        self._listing, self._flow = listing, flow
        self._code = [listing.ops[block.start : block.end] for block in listing.blocks]
        self._preds = predecessors(flow.succs)
        self.callees: dict[int, _Effect] = {}
        """What each subroutine reads, and what it may leave alone, by its entry."""
        for ops in self._code:
            _join_complements(ops)
        progress("Finding what each send reads")
        defined_in, defined_out = self._narrow_reads(self._find_unread())
        progress("Finding the live registers")
        live_in, live_out = self._solve()
        self.live_in = [a & b for a, b in zip(live_in, defined_in, strict=True)]
        self.live_out = [a & b for a, b in zip(live_out, defined_out, strict=True)]

    def backwards(self, block: int) -> Iterator[tuple[AsmOp, int]]:
        """Yield each instruction with what is live after it, the last one first."""
        return _backwards(self._code[block], self.live_out[block])

    def pressure(self, file: File) -> list[int]:
        """Return the units in use after each line."""
        count, figures = self._listing.space.count, []
        for at in reversed(range(len(self._code))):
            figures += [count(live, file) for _, live in self.backwards(at)]
        return figures[::-1]

    @cached_property
    def registers(self) -> list[int]:
        return self.pressure(File.GRF)

    def _find_unread(self) -> set[AsmOp]:
        """Return the instructions whose result no exact read takes."""
        _, live_out = self._solve()
        return {
            op
            for ops, out in zip(self._code, live_out, strict=True)
            for op, live in _backwards(ops, out)
            if op.writes and not op.writes[-1].bits & live
        }

    def _narrow_reads(self, unread: set[AsmOp]) -> tuple[list[int], list[int]]:
        """Make every read exact. Return what has been written before and after each block."""
        listing = self._listing
        inputs = span(listing.space.register(_ALWAYS_LOADED)) & listing.space.whole[File.GRF]
        for _, bits in listing.inputs:
            inputs |= span(bits.bit_length()) & listing.space.whole[File.GRF]
        entries = {each.entry: span(listing.space.end) for each in self._flow.stack_functions}
        entries[0] = inputs
        summaries = [_written(ops, unread) for ops in self._code]
        defined = self._forward([(each[0], -1) for each in summaries], entries)
        recent = self._forward([(each[1], ~each[3]) for each in summaries], entries)
        waiting = self._forward([(each[2], ~each[0]) for each in summaries], {})
        for ops, *state in zip(self._code, defined, recent, waiting, strict=True):
            _narrow(ops, unread, *state)
        return defined, [before | each[0] for before, each in zip(defined, summaries, strict=True)]

    def _forward(self, effects: list[_Effect], entries: dict[int, int]) -> list[int]:
        entering, leaving = [0] * len(effects), [0] * len(effects)

        def update(at: int) -> bool:
            bits = entries.get(at, 0)
            for pred in self._preds[at]:
                bits |= leaving[pred]
            entering[at], before = bits, leaving[at]
            leaving[at] = bits & effects[at][1] | effects[at][0]
            return leaving[at] != before

        _iterate(range(len(effects)), update, self._flow.succs, 1)
        return entering

    def _solve(self) -> tuple[list[int], list[int]]:
        """A value live across one call is live in the callee, but not at its other calls."""
        control = self._flow.control
        effects = [_used(ops) for ops in self._code]
        live_in, live_out = [0] * len(effects), [0] * len(effects)
        callees = self.callees

        def solve(blocks: Sequence[int], at_exit: int, reads: bool = True) -> int:
            def update(at: int) -> bool:
                live = 0 if control.succs[at] else at_exit
                for succ in control.succs[at]:
                    live |= live_in[succ]
                if at in control.calls:
                    used, kept = callees[control.calls[at]]
                    live = live & kept | (used if reads else 0)
                live_out[at], before = live, live_in[at]
                live_in[at] = live & effects[at][1] | (effects[at][0] if reads else 0)
                return live_in[at] != before

            for at in blocks:
                live_in[at] = 0
            _iterate(blocks, update, control.preds, -1)
            return live_in[control.function_of[blocks[0]].entry]

        at_exits = dict.fromkeys(control.calls.values(), 0)
        callees.update(dict.fromkeys(at_exits, (0, -1)))
        everything = span(self._listing.space.end)
        for each in reversed(control.functions):
            if each.entry in at_exits:
                callees[each.entry] = solve(each.blocks, 0), solve(each.blocks, everything, False)
        for each in control.functions:
            solve(each.blocks, at_exits.get(each.entry, 0))
            for at in each.blocks:
                if at in control.calls:
                    at_exits[control.calls[at]] |= live_in[at + 1]
        return live_in, live_out


def _iterate(
    blocks: Sequence[int], update: Callable[[int], bool], next_: Sequence[Sequence[int]], way: int
) -> None:
    """Update blocks until nothing changes, in the order of the listing or against it."""
    members, waiting = set(blocks), set(blocks)
    heap = sorted(at * way for at in blocks)
    while heap:
        at = heapq.heappop(heap) * way
        waiting.remove(at)
        if update(at):
            for other in next_[at]:
                if other in members and other not in waiting:
                    waiting.add(other)
                    heapq.heappush(heap, other * way)


def _backwards(ops: list[AsmOp], live: int) -> Iterator[tuple[AsmOp, int]]:
    exact = Reach.ALL
    for op in reversed(ops):
        yield op, live
        for write in op.writes:
            if write.reach is exact:
                live ^= live & write.bits
        for read in op.reads:
            if read.reach is exact:
                live |= read.bits


def _used(ops: list[AsmOp]) -> _Effect:
    used = killed = 0
    exact = Reach.ALL
    for op in reversed(ops):
        for write in op.writes:
            if write.reach is exact:
                used ^= used & write.bits
                killed |= write.bits
        for read in op.reads:
            if read.reach is exact:
                used |= read.bits
    return used, ~killed


def _written(ops: list[AsmOp], unread: set[AsmOp]) -> tuple[int, int, int, int]:
    """Return all that is written, each unit's last write, the unread bits, and the units."""
    written = recent = waiting = units = 0
    for op in ops:
        for write in op.writes:
            written |= write.bits
            units |= write.units
            recent = recent ^ recent & write.units | write.bits
            waiting = waiting | write.bits if op in unread else waiting ^ waiting & write.bits
    return written, recent, waiting, units


def _narrow(ops: list[AsmOp], unread: set[AsmOp], defined: int, recent: int, waiting: int) -> None:
    exact = Reach.ALL
    for op in ops:
        if any(read.reach is not exact or read.bits & defined != read.bits for read in op.reads):
            narrowed = []
            for read in op.reads:
                bits = read.bits & (defined if read.reach is exact else waiting)
                if read.reach is Reach.RECENT:
                    bits |= read.bits & recent
                if bits:
                    bits = read.bits if bits == read.bits else bits  # Equal sets share memory.
                    narrowed.append(replace(read, bits=bits, reach=exact))
            op.reads = tuple(narrowed)
        if op.writes and op.writes[-1].reach is not exact and not op.writes[-1].bits & defined:
            _make_whole(op)
        for write in op.writes:
            defined |= write.bits
            recent = recent ^ recent & write.units | write.bits
            waiting = waiting | write.bits if op in unread else waiting ^ waiting & write.bits


def _make_whole(op: AsmOp) -> None:
    op.writes = (*op.writes[:-1], replace(op.writes[-1], reach=Reach.ALL))


def _join_complements(ops: list[AsmOp]) -> None:
    """Two writes under a flag and its inverse leave nothing of the old value."""
    open_: dict[str, dict[int, AsmOp]] = {}
    for op in ops:
        if op.predicate and op.writes and op.writes[-1].reach is Reach.SOME_LANES:
            flag = op.reads[0].text
            writers = open_.setdefault(flag, {})
            first = writers.get(op.writes[-1].bits)
            if first and {first.predicate, op.predicate} == {flag, f"~{flag}"}:
                _make_whole(first)
            writers[op.writes[-1].bits] = op
        if open_ and op.writes:
            open_.pop(op.writes[0].text, None)
