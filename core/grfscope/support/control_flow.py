"""Dominators and natural loops of a control-flow graph whose blocks are numbered from 0."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import takewhile

from msgspec import Struct

Successors = Sequence[Sequence[int]]

_CACHED_GRAPHS = 4  # The stages of a kernel have the same graph, or one of a few.


class NaturalLoop(Struct, frozen=True, eq=False):
    """The loop of one back edge. A header with two back edges has two."""

    header: int
    latch: int
    blocks: frozenset[int]


def predecessors(succs: Successors) -> list[list[int]]:
    preds: list[list[int]] = [[] for _ in succs]
    for at, targets in enumerate(succs):
        for target in targets:
            preds[target].append(at)
    return preds


def postorder(succs: Successors, starts: Iterable[int]) -> list[int]:
    """Walk depth first from each start in turn, and list a block when the walk leaves it."""
    order: list[int] = []
    seen: set[int] = set()
    stack = [(-1, iter(starts))]
    while stack:
        for at in stack[-1][1]:
            if at not in seen:
                seen.add(at)
                stack.append((at, iter(succs[at])))
                break
        else:
            order.append(stack.pop()[0])
    return order[:-1]


def reverse_postorder(succs: Successors) -> list[int]:
    """Return the blocks that block 0 reaches, each after those that dominate it."""
    return postorder(succs, [0])[::-1]


def strong_components(succs: Successors) -> list[list[int]]:
    """Group the blocks that reach each other, by Kosaraju's two walks."""
    starts = postorder(succs, range(len(succs)))[::-1]
    finished, placed = iter(postorder(predecessors(succs), starts)), set[int]()
    components: list[list[int]] = []
    for start in starts:
        if start not in placed:
            components.append([*takewhile(start.__ne__, finished), start])
            placed.update(components[-1])
    return components


def _immediate_dominators(succs: Successors, root: int) -> dict[int, int]:
    """Follow Cooper, Harvey and Kennedy. Importing networkx for this would delay every command."""
    order, preds = postorder(succs, [root]), predecessors(succs)
    number, parent = {at: n for n, at in enumerate(order)}, {root: root}

    def meet(one: int, other: int) -> int:
        while one != other:
            if number[one] < number[other]:
                one = parent[one]
            else:
                other = parent[other]
        return one

    changed = True
    while changed:
        changed = False
        for at in order[-2::-1]:
            # With the last predecessor first, thousands of early exits take linear time.
            found = reduce(meet, [pred for pred in reversed(preds[at]) if pred in parent])
            changed |= parent.get(at) != found
            parent[at] = found
    return parent


@lru_cache(_CACHED_GRAPHS)
def _dominators(
    succs: tuple[tuple[int, ...], ...], entries: tuple[int, ...]
) -> tuple[list[int], list[int], Mapping[int, int]]:
    """Number the dominator tree depth first, so that a block's range covers all that it dominates.

    Return where each block's range starts and ends, and the entry of each block.
    """
    starts, entry_of = [*entries, *range(len(succs))], dict[int, int]()
    finished = iter(postorder(succs, starts))
    for entry in starts:
        while entry not in entry_of:
            entry_of[next(finished)] = entry
    root, children = len(succs), dict[int, list[int]]()
    rooted = [*succs, tuple(dict.fromkeys(entry_of.values()))]
    for at, parent in _immediate_dominators(rooted, root).items():
        if at != root:
            children.setdefault(parent, []).append(at)
    enter, leave = [0] * len(succs), [0] * len(succs)
    clock = 0
    stack = [(at, False) for at in children[root]]
    while stack:
        at, done = stack.pop()
        if done:
            leave[at] = clock
        else:
            enter[at] = clock
            clock += 1
            stack += [(at, True), *((child, False) for child in children.get(at, ()))]
    return enter, leave, entry_of


class FlowGraph:
    def __init__(self, succs: Successors, entries: Iterable[int] = (0,)) -> None:
        self.succs, self.preds = succs, predecessors(succs)
        self._enter, self._leave, entry_of = _dominators(tuple(map(tuple, succs)), tuple(entries))
        self.entry_of = entry_of
        """The first entry that reaches each block. A block that none reaches becomes an entry."""

    def dominates(self, first: int, second: int) -> bool:
        return self._enter[first] <= self._enter[second] < self._leave[first]

    @cached_property
    def loops(self) -> list[NaturalLoop]:
        return [
            NaturalLoop(header, latch, frozenset(self._walk_loop(header, latch)))
            for latch, succs in enumerate(self.succs)
            for header in succs
            if self.dominates(header, latch)
        ]

    @cached_property
    def bodies(self) -> dict[int, frozenset[int]]:
        """The blocks of each loop, by header. Loops that share a header are merged."""
        bodies: dict[int, frozenset[int]] = {}
        for loop in self.loops:
            bodies[loop.header] = bodies.get(loop.header, frozenset()) | loop.blocks
        return bodies

    @cached_property
    def depth(self) -> list[int]:
        """The number of loops around each block."""
        return self._count_blocks(self.bodies.values())

    def _count_blocks(self, groups: Iterable[Iterable[int]]) -> list[int]:
        counts = [0] * len(self.succs)
        for group in groups:
            for at in group:
                counts[at] += 1
        return counts

    def _walk_loop(self, header: int, latch: int) -> list[int]:
        """Walk back from the latch as IGC does. A block that is pushed twice is visited twice.

        If the cycle has another entry than `header`, the walk goes on through that.
        """
        top = header if self.dominates(header, latch) else self.entry_of[latch]
        visits, seen, stack = [], set(), [latch]
        while stack:
            at = stack.pop()
            visits.append(at)
            seen.add(at)
            if at != header:
                inside = (pred for pred in self._walk_order(at) if self.dominates(top, pred))
                stack += [pred for pred in inside if pred not in seen]
        return visits

    def _walk_order(self, at: int) -> Sequence[int]:
        """Return a block's predecessors in the order in which a loop's walk pushes them."""
        return self.preds[at]
