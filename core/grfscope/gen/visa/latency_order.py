"""Order a block to hide latency: top-down, loads first, within groups that bound the pressure."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import groupby

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction
from grfscope.gen.visa.dependences import DependenceKind, Dependences
from grfscope.gen.visa.lsc import CACHED
from grfscope.gen.visa.messages import LOCAL
from grfscope.target.platforms import Platform
from grfscope.target.types import File

_FIRST_XE = 12


def order_for_latency(
    graph: Dependences, pressure: Sequence[int], limit: int, platform: Platform, waits: bool
) -> list[int]:
    """`pressure` is that after each instruction. With `waits`, operands get time to arrive."""
    code = graph.code
    groups = _groups(pressure, limit)
    latencies = [_latency(instruction, platform) for instruction in code]

    def delay(at: int, edge: DependenceKind) -> int:
        return latencies[at] * (edge in (DependenceKind.FLOW, DependenceKind.MEMORY))

    heights = [1] * len(code)
    for at in reversed(range(len(code))):
        below = (heights[succ] + delay(at, edge) for succ, edge in graph.succs[at].items())
        heights[at] = max(below, default=1)
    waits_for = [len(preds) for preds in graph.preds]
    ready_at = [0] * len(code)
    held = [(groups[at], 0, at) for at, count in enumerate(waits_for) if not count]
    ready: list[tuple[int, bool, int, bool, int]] = []
    order: list[int] = []
    cycle = group = 0
    while held or ready:
        if not ready:
            group, cycle = max(group, held[0][0]), max(cycle, held[0][1])
        while held and (not waits or (held[0][0] <= group and held[0][1] <= cycle)):
            at = heappop(held)[2]
            message = code[at].message
            frees = message is not None and not message.dst
            heappush(ready, (groups[at], not frees, -heights[at], message is None, at))
        placing = [heappop(ready)[-1]]
        for at in placing:
            order.append(at)
            for succ, edge in graph.succs[at].items():
                ready_at[succ] = max(ready_at[succ], cycle + delay(at, edge))
                waits_for[succ] -= 1
                if not waits_for[succ] and code[succ].opcode == opcodes.KILL:
                    placing.append(succ)
                elif not waits_for[succ]:
                    heappush(held, (groups[succ], ready_at[succ], succ))
        cycle += _occupancy(code[placing[0]], platform)
    return _with_late_kills(graph, order)


def _groups(pressure: Sequence[int], limit: int) -> list[int]:
    """Cut the block at pressure minima, and merge parts until their peaks add up to `limit`."""
    levels, position = [], -1
    for level, run in groupby(pressure):
        position += len(list(run))
        levels.append((level, position))
    turns = list(zip(levels, levels[1:], levels[2:], strict=False))
    valleys = [at for (before, _), (level, at), (after, _) in turns if before > level < after]
    hills = sum(before < level > after for (before, _), (level, _), (after, _) in turns)
    groups = [0] * len(pressure)
    if len(valleys) <= 1 or hills <= 1:
        return groups
    high, group = max(pressure[: valleys[0]]), 0
    for valley, end in zip(valleys, [*valleys[1:], len(pressure) - 1], strict=True):
        hill = max(pressure[valley : end + 1])
        high += hill - pressure[valley]
        if high > limit:
            high, group = hill, group + 1
        groups[valley + 1 : end + 1] = [group] * (end - valley)
    return groups


def _with_late_kills(graph: Dependences, order: list[int]) -> list[int]:
    """Put each kill right before the first instruction that needs it."""
    place = {at: 2.0 * index for index, at in enumerate(order)}
    for at in reversed(order):
        if graph.code[at].opcode == opcodes.KILL and graph.succs[at]:
            place[at] = min(place[succ] for succ in graph.succs[at]) - 1 / len(order)
    return sorted(order, key=place.__getitem__)


def _latency(instruction: Instruction, platform: Platform) -> int:
    """Return the cycles that the scheduler expects until the result is there."""
    message, opcode, dst = instruction.message, instruction.opcode, instruction.dst
    if opcode == opcodes.KILL:
        return 0
    if platform.version < _FIRST_XE:
        return 300 if instruction.is_sampler else 400 if message else 22 if opcode == "math" else 14
    if message is not None:
        if message.description.startswith(LOCAL):
            return 28
        if message.description.startswith("lsc"):
            return 45 if message.description.endswith(CACHED) else 200
        return 214 if instruction.is_sampler else 146
    passes = max(instruction.lanes // 8 - 1, 0)
    if opcode == "math":
        return 17 + 4 * passes
    if instruction.condition is not None or (dst and dst.var and dst.var.file is File.FLAG):
        return 16
    return 10 + passes * (opcode in opcodes.ARITHMETIC)


def _occupancy(instruction: Instruction, platform: Platform) -> int:
    cycles = max(instruction.lanes // 8, 1) * (2 if platform.version < _FIRST_XE else 1)
    if instruction.opcode == "math":
        return cycles * (2 if platform.version < _FIRST_XE else 4)
    return cycles
