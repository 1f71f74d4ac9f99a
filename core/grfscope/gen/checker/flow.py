"""Subroutines, and the stretches of code during which some lanes wait."""

from __future__ import annotations

import heapq
from bisect import bisect_left
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate

from msgspec import Struct

from grfscope.gen.ir import Block, Program

_LANE_BRANCHES = ("goto", "if", "else", "while", "break", "cont")


class RecursiveCallError(Exception):
    """A subroutine calls itself, so its calls cannot be followed one by one."""


class Wait(Struct, frozen=True):
    """Lanes that have branched to block `join` wait there while earlier blocks run."""

    join: int
    branches: dict[int, list[int]]
    """The blocks that branch here, keyed by the first block or loop head to run without them."""

    @property
    def blocks(self) -> range:
        return range(min(self.branches), self.join)


class CheckerFlow:
    def __init__(self, program: Program) -> None:
        blocks = program.blocks
        self.calls = {
            at: block.succs[0]
            for at, block in enumerate(blocks[:-1])
            if block.last_opcode == "call" and block.succs
        }
        """The callee of each block that calls. It returns to the next block."""
        self.succs = [
            (at + 1,) if at in self.calls else () if block.last_opcode == "return" else block.succs
            for at, block in enumerate(blocks)
        ]
        self.preds: list[list[int]] = [[] for _ in blocks]
        for at, succs in enumerate(self.succs):
            for succ in succs:
                self.preds[succ].append(at)
        self.bodies = self._find_bodies()
        """The blocks of each function by its entry, callees before their callers."""
        self.horizon = self._find_horizons()
        """For each block, the last block in layout order from which it may be reached."""
        self._latches = [at for at, to in enumerate(self.succs) if to and min(to) <= at]
        self.waits = self._find_waits(program)
        self.divergent = self._find_divergent()

    def _find_bodies(self) -> dict[int, list[int]]:
        bodies = {}
        for entry in {0, *self.calls.values()}:
            reached, pending = {entry}, [entry]
            while pending:
                fresh = set(self.succs[pending.pop()]) - reached
                reached |= fresh
                pending += fresh
            bodies[entry] = sorted(reached)
        callees = {
            entry: [self.calls[at] for at in body if at in self.calls]
            for entry, body in bodies.items()
        }
        try:
            return {entry: bodies[entry] for entry in TopologicalSorter(callees).static_order()}
        except CycleError:
            raise RecursiveCallError from None

    def _find_horizons(self) -> list[int]:
        latches = (max([at, *preds]) for at, preds in enumerate(self.preds))
        horizon = list(accumulate(latches, max))
        for at in reversed(range(len(horizon))):
            horizon[at] = horizon[horizon[at]]
        return horizon

    def _find_waits(self, program: Program) -> list[Wait]:
        """Hardware runs blocks in their order, and stops at each join that lanes wait for."""
        waits: dict[int, Wait] = {}
        pending: list[int] = []
        for at, block in enumerate(program.blocks):
            if pending and pending[0] == at:
                heapq.heappop(pending)
            if block.last_opcode not in _LANE_BRANCHES or not block.succs:
                continue
            join = max(block.succs)
            if _parts_lanes(block):
                first = min(at + 1, *block.succs)
            else:
                first = pending[0] if pending else join
            if join > max(at, first):
                if join not in waits:
                    waits[join] = Wait(join, defaultdict(list))
                    heapq.heappush(pending, join)
                for start in {first, self._with_loops(first, join)}:
                    waits[join].branches[start].append(at)
        return list(waits.values())

    def _with_loops(self, first: int, join: int) -> int:
        """Move `first` up to the head of any loop that the active lanes repeat before the join."""
        index = bisect_left(self._latches, join) - 1
        while index >= 0 and first <= self._latches[index] and self.horizon[first - 1] >= first:
            first = min(first, *self.succs[self._latches[index]])
            index -= 1
        return first

    def _find_divergent(self) -> list[bool]:
        changes = [0] * (len(self.succs) + 1)
        for wait in self.waits:
            changes[wait.blocks.start] += 1
            changes[wait.join] -= 1
        divergent = [waiting > 0 for waiting in accumulate(changes)]
        for body in reversed(self.bodies.values()):
            for callee in {self.calls[at] for at in body if at in self.calls and divergent[at]}:
                for at in self.bodies[callee]:
                    divergent[at] = True
        return divergent


def _parts_lanes(block: Block) -> bool:
    branch = block.instructions[-1]
    return branch.predicate is not None and branch.lanes > 1 and not branch.predicate.region
