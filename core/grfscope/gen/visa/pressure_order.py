"""Order a block for low pressure: bottom-up, by Sethi-Ullman numbers."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import count

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction
from grfscope.gen.visa.dependences import DependenceKind, Dependences

_RUN_SIZES = range(3, 9)
_CLUSTER_SIZES = range(3, 6)
_MOST_SHARED_USES = 8
_LEAST_SHARED_BYTES = 4
_MOST_CLUSTER_HEIGHT = 20


def order_by_need(graph: Dependences, sizes: Sequence[int], clustered: bool) -> list[int]:
    """`sizes` holds the bytes that each instruction's result takes within the block."""
    numbers: list[int] = []
    for at, size in enumerate(sizes):
        inputs = sorted(_inputs(graph, at, flow_only=False), key=numbers.__getitem__)
        need = numbers[inputs[0]] if inputs else 0
        for other in inputs[1:]:
            need = max(need + sizes[other], numbers[other])
        numbers.append(need + size if inputs else max(size, 1))
    queue = _Queue(graph, numbers)
    for at in queue.last:
        queue.push(at)
    source = _Runs(graph, queue) if clustered else queue
    while (best := source.pop()) is not None:
        for ready in queue.place(best):
            source.push(ready)
    return queue.order[::-1]


def order_by_net_need(graph: Dependences, sizes: Sequence[int], clustered: bool) -> list[int]:
    """An instruction that frees at least as much as it needs is placed as soon as it is ready."""
    needs: list[int] = []
    for at in range(len(sizes)):
        need = 0
        inputs = _inputs(graph, at, flow_only=True)
        for other in sorted(inputs, key=lambda other: needs[other] - sizes[other]):
            need = max(needs[other], need + sizes[other])
        needs.append(need)
    queue = _Queue(graph, [need - size for need, size in zip(needs, sizes, strict=True)])
    clusters = _Clusters(graph, sizes, queue)
    live: set[int] = set()
    working: list[int] = []

    def release(ready: Iterable[int]) -> None:
        for at in ready:
            needed = sum(sizes[each] for each in _flow(graph.preds[at]) if each not in live)
            if sizes[at] * (at in live) >= needed and at not in queue.group_of:
                working.append(at)
            else:
                queue.push(at)

    release(queue.last)
    while working or queue.ready:
        if not working and (seed := queue.pop()) is not None:
            working += clusters.around(seed) if clustered else [seed]
        at = working.pop()
        live.update(_flow(graph.preds[at]))
        release(queue.place(at))
    return queue.order[::-1]


def _flow(edges: dict[int, DependenceKind]) -> list[int]:
    return [other for other, edge in edges.items() if edge is DependenceKind.FLOW]


def _inputs(graph: Dependences, at: int, flow_only: bool) -> list[int]:
    edges, order = graph.preds[at], DependenceKind.ORDER
    counted = _flow(edges) if flow_only else [n for n, edge in edges.items() if edge is not order]
    return [other for other in counted if graph.code[other].opcode != opcodes.KILL]


class _Queue:
    """The ready instructions, lowest number first. The sends of one SIMD32 access stay together."""

    def __init__(self, graph: Dependences, numbers: Sequence[int]) -> None:
        self._graph, self._numbers = graph, numbers
        self.order: list[int] = []
        self.placed: set[int] = set()
        self.waits_for = [len(succs) for succs in graph.succs]
        self.last = [at for at in reversed(range(len(numbers))) if not self.waits_for[at]]
        """The instructions that nothing depends on, from the end of the block."""
        self.ready: dict[int, int] = {}
        """Each with its place in the finalizer's list, whose order a cluster inherits."""
        self._listed: list[int] = []
        self.group_of = _send_groups(graph.code)
        self._heap: list[tuple[bool, int, int]] = []
        self._open_group: set[int] = set()
        self._held: list[int] = []

    def push(self, at: int) -> None:
        if at not in self.ready:
            self.ready[at] = len(self._listed)
            self._listed.append(at)
        heappush(self._heap, (self._graph.code[at].opcode != opcodes.KILL, self._numbers[at], -at))

    def take(self, at: int) -> None:
        """Remove a ready instruction. The last one in the list takes its place."""
        place, last = self.ready.pop(at), self._listed.pop()
        if last != at:
            self._listed[place], self.ready[last] = last, place

    def take_in_order(self, at: int) -> None:
        """Remove a ready instruction. Those after it in the list move up."""
        place = self.ready.pop(at)
        del self._listed[place]
        self.ready.update(zip(self._listed[place:], count(place), strict=False))

    def pop(self) -> int | None:
        while self._heap or self._held:
            if not self._heap:
                self._close_group()
                continue
            at = -heappop(self._heap)[2]
            if at in self.ready and self.allows(at):
                self.take(at)
                return at
            if at in self.ready:
                self._held.append(at)
        return None

    def allows(self, at: int) -> bool:
        return not self._open_group or at in self._open_group or not self._graph.code[at].is_send

    def place(self, at: int) -> list[int]:
        """Return the instructions that this makes ready."""
        self.order.append(at)
        self.placed.add(at)
        if at in self.group_of:
            self._open_group = (self._open_group or self.group_of[at]) - self.placed
            if not self._open_group:
                self._close_group()
        for pred in self._graph.preds[at]:
            self.waits_for[pred] -= 1
        return [pred for pred in self._graph.preds[at] if not self.waits_for[pred]]

    def _close_group(self) -> None:
        self._open_group = set()
        while self._held:
            if (at := self._held.pop()) in self.ready:
                self.push(at)


def _send_groups(code: Sequence[Instruction]) -> dict[int, set[int]]:
    """Find the runs of sends that cover 32 lanes between them, as long as none interleave."""
    group_of: dict[int, set[int]] = {}
    group: set[int] = set()
    for at in reversed(range(len(code))):
        send = code[at]
        if not send.is_send:
            continue
        is_part = send.lanes in (8, 16)
        is_last = is_part and send.first_lane + send.lanes == 32
        if group and (is_last or not is_part):
            break
        if group or is_last:
            group.add(at)
            group_of[at] = group
            group = group if send.first_lane else set()
    return group_of


class _Runs:
    """Clusters as IGC 1.0.12504 does: once one reader of a value is placed, the others follow."""

    def __init__(self, graph: Dependences, queue: _Queue) -> None:
        self._graph, self._queue = graph, queue
        self._unseen = deque(sorted(queue.ready, reverse=True))
        self._seen_values: set[int] = set()
        self._lead = -1
        self._run: list[int] = []
        """The readers that wait for the lead, in program order."""

    def push(self, at: int) -> None:
        if at not in self._run:
            self._queue.push(at)
            self._unseen.append(at)

    def pop(self) -> int | None:
        queue = self._queue
        if not self._run:
            self._find_run()
        elif self._lead in queue.placed:
            if not queue.waits_for[self._run[-1]]:
                return self._run.pop()
            for blocker in self._graph.succs[self._run[-1]]:
                if blocker in queue.ready and queue.allows(blocker):
                    queue.take(blocker)
                    return blocker
        return queue.pop()

    def _find_run(self) -> None:
        graph, queue = self._graph, self._queue
        while self._unseen:
            at = self._unseen[0]
            for value, edge in graph.preds[at].items() if at in queue.ready else ():
                if edge is DependenceKind.ORDER or value in self._seen_values:
                    continue
                self._seen_values.add(value)
                left = {s: e for s, e in graph.succs[value].items() if s not in queue.placed}
                has_send = any(graph.code[succ].is_send for succ in left)
                if (
                    len(left) in _RUN_SIZES
                    and not has_send
                    and DependenceKind.ORDER not in left.values()
                ):
                    *self._run, self._lead = sorted(left)
                    for reader in self._run:
                        if reader in queue.ready:
                            queue.take(reader)
                    return
            self._unseen.popleft()


class _Clusters:
    """Clusters as IGC 2.x does: it works towards the other readers of an instruction's sources."""

    def __init__(self, graph: Dependences, sizes: Sequence[int], queue: _Queue) -> None:
        self._graph, self._sizes, self._queue = graph, sizes, queue
        heights = self._heights = [0] * len(sizes)
        for at in reversed(range(len(sizes))):
            heights[at] = 1 + max((heights[succ] for succ in graph.succs[at]), default=0)
        self._succs = [sorted(each, key=lambda at: (-heights[at], at)) for each in graph.succs]
        self._readers = [
            [succ for succ in succs if kinds[succ] is DependenceKind.FLOW]
            for succs, kinds in zip(self._succs, graph.succs, strict=True)
        ]

    def around(self, seed: int) -> list[int]:
        """Return what to place next, in place of `seed` or with it, and take it off the queue."""
        graph, queue = self._graph, self._queue
        if graph.code[seed].is_send:
            return [seed]
        cluster = {seed: None} | {
            reader: None
            for value in _flow(graph.preds[seed])
            if self._sizes[value] >= _LEAST_SHARED_BYTES
            and len(self._readers[value]) <= _MOST_SHARED_USES
            for reader in self._readers[value]
            if reader not in queue.placed
        }
        waiting = [at for at in cluster if queue.waits_for[at]]
        if not waiting or len(cluster) not in _CLUSTER_SIZES:
            joined, ready = [seed], {at for at in cluster if at in queue.ready and queue.allows(at)}
            while ready:
                joined.append(min(ready, key=queue.ready.__getitem__))
                ready.remove(joined[-1])
                queue.take(joined[-1])
            return joined
        top = max(waiting, key=self._heights.__getitem__)
        if self._heights[top] - self._heights[seed] > _MOST_CLUSTER_HEIGHT:
            return [seed]
        blocker = self._ready_below(top)
        if blocker is None or blocker == seed:
            return [seed]
        queue.take_in_order(blocker)
        queue.push(seed)
        return [blocker]

    def _ready_below(self, at: int) -> int | None:
        """Follow the longest chain of what keeps `at` waiting down to a ready instruction."""
        queue, found = self._queue, at
        while queue.waits_for[found]:
            below = (succ for succ in self._succs[found] if succ not in queue.placed)
            following = next((e for e in below if queue.waits_for[e] or queue.allows(e)), None)
            if following is None:
                return None
            found = following
        return found
