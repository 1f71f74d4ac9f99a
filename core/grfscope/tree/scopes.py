"""Recover where lets and allocs end, and which allocs take registers, from `mem_usage`."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from grfscope.tree.expressions import Expr, variables_in
from grfscope.tree.ir import MEM_USAGE, OPENERS, SCOPES, Body

_SEARCH_STEPS = 200
"""The search steps allowed for one alloc, besides those added for each new scope."""
_STEPS_PER_SCOPE = 8

_Closed = tuple[int, int, "_Closed"] | None
"""A linked list of scopes with their ends."""


class Scopes:
    """The text bounds each scope's end from both sides. `wide` and `narrow` are the extremes."""

    def __init__(self, printed: Body, stated: Mapping[int, int]) -> None:
        """In `printed`, every scope lasts to the end of its block."""
        self.closed: set[int] = set()
        """The positions of the scopes that a later figure shows to have ended."""
        self.unexplained: list[int] = []
        """The lines whose figure no choice of scopes gives."""
        self._statements, self._ends = list(printed.statements), list(printed.ends)
        self._sizes = [MEM_USAGE.of(each) for each in printed.statements]
        self._last_use = _last_uses(printed)
        self._memory = {each.operands[0] for each in printed.statements if each.is_send}
        self._stated = list(stated)
        self._open: list[int] = []
        self._pinned = -1
        """The last alloc with a figure. What was open there lasts at least that far."""
        self._steps = 0
        self._recover(stated)
        self.wide = Body(self._statements, self._ends)

    @cached_property
    def narrow(self) -> Body:
        ends = list(self._ends)
        body = Body(self._statements, ends)
        for position in reversed(range(len(ends))):
            if self._sizes[position]:
                counted = bisect_left(self._stated, ends[position])
                reach = max(self._last_use[position], self._stated[counted - 1] if counted else 0)
                end = position + 1
                while end <= reach and end < ends[position]:
                    end = body.after(end)
                ends[position] = end
        return body

    @cached_property
    def undetermined(self) -> list[int]:
        """The positions of the scopes that could end earlier than in `wide`."""
        pairs = enumerate(zip(self.narrow.ends, self._ends, strict=True))
        return [position for position, (early, late) in pairs if early != late]

    def _recover(self, stated: Mapping[int, int]) -> None:
        total = 0
        for position, statement in enumerate(self._statements):
            while self._open and self._ends[self._open[-1]] <= position:
                total -= self._sizes[self._open.pop()]
            if position in stated:
                self._settle(position, total - stated[position])
                total, self._pinned = stated[position], position
            else:
                total += self._sizes[position]
            if statement.kind in SCOPES or statement.kind in OPENERS:
                self._open.append(position)
                self._steps += _STEPS_PER_SCOPE

    def _settle(self, position: int, excess: int) -> None:
        """Close scopes to match an alloc's printed usage. The open ones hold `excess` more."""
        alloc, size = self._statements[position], self._sizes[position]
        for own in (0, size) if alloc.variable in self._memory else (size, 0):
            if self._close(position, excess + own):
                self._sizes[position] = own
                self._statements[position] = replace(alloc, in_grf=own > 0)
                return
        self.unexplained.append(alloc.line)

    def _close(self, position: int, excess: int) -> bool:
        """End open scopes that hold this many bytes, the innermost if there is a choice."""
        self._steps += _SEARCH_STEPS
        # A scope that ends does so before `bound`: the next one that stays, or the alloc.
        choices: list[tuple[int, int, int, _Closed]] = [(len(self._open), excess, position, None)]
        tried = set()
        while choices and self._steps > 0:
            self._steps -= 1
            depth, left, bound, closed = choices.pop()
            if left == 0:
                self._end(depth, closed)
                return True
            if left < 0 or depth == 0 or bound <= self._pinned or (depth, left, bound) in tried:
                continue
            tried.add((depth, left, bound))
            scope = self._open[depth - 1]
            size = self._sizes[scope]
            options = [(depth - 1, left, scope, closed)]
            if self._statements[scope].kind in SCOPES and self._last_use[scope] < bound:
                ending = (depth - 1, left - size, bound, (scope, bound, closed))
                options.insert(1 if size else 0, ending)
            choices += options
        return False

    def _end(self, depth: int, closed: _Closed) -> None:
        while closed:
            scope, end, closed = closed
            self._ends[scope] = end
            self.closed.add(scope)
        self._open[depth:] = [scope for scope in self._open[depth:] if scope not in self.closed]


def _last_uses(body: Body) -> list[int]:
    """A scope holds at least the statement that follows it."""
    last: dict[Expr | None, int] = {}
    seen: set[Expr] = set()
    for position in reversed(range(len(body.statements))):
        for operand in body.statements[position].operands:
            last.update(dict.fromkeys(variables_in(operand, seen), position))
    return [last.get(each.variable, position + 1) for position, each in enumerate(body.statements)]
