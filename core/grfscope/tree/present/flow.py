"""The basic blocks and loops of a body."""

from __future__ import annotations

from bisect import bisect_left

from grfscope.tree.ir import LOOPS, Body, StmtKind
from grfscope.views.stage import Block, Loop


def blocks_and_loops(body: Body) -> tuple[list[Block], list[Loop]]:
    statements, length = body.statements, len(body.statements)
    jumps, titles = _jumps(body)
    leaders = {0, *(target for targets in jumps.values() for target in targets)}
    starts = sorted(start for start in leaders | {last + 1 for last in jumps} if start < length)
    index = {start: number for number, start in enumerate(starts)}
    depths = body.loop_depths()
    blocks: list[Block] = []
    for start, end in zip(starts, [*starts[1:], length], strict=True):
        successors = tuple(index[each] for each in jumps.get(end - 1, (end,)) if each < length)
        name = f"B{len(blocks)} {titles.get(start, '')}".strip()
        blocks.append(Block(name, start, end, successors, depths[start], divergent=False))
    loops = []
    for position, statement in enumerate(statements):
        if statement.kind in LOOPS:
            first, last = index[position], bisect_left(starts, body.after(position))
            loops.append(Loop(first, frozenset(range(first, last)), depths[position]))
    return blocks, loops


def _jumps(body: Body) -> tuple[dict[int, tuple[int, ...]], dict[int, str]]:
    """Return the successors of the lines that end a block, and names for the blocks' starts."""
    kinds = [*(statement.kind for statement in body.statements), None]
    jumps: dict[int, tuple[int, ...]] = {}
    titles = {}

    def onward(position: int) -> int:
        """Return where control goes next. The end of a first branch skips the else branch."""
        return body.ends[position] if kinds[position] is StmtKind.ELSE else position

    for position, statement in enumerate(body.statements):
        end = body.ends[position]
        if statement.kind in LOOPS:
            jumps[position], jumps[end] = (position + 1, onward(end + 1)), (position,)
            titles[position] = f"for {statement.variable}" if statement.variable else "while"
        elif statement.kind is StmtKind.IF:
            jumps[position] = tuple(dict.fromkeys((onward(position + 1), end)))
        elif statement.kind is StmtKind.ELSE:
            jumps.setdefault(position - 1, (end,))
            titles[position] = "else"
    return jumps, titles
