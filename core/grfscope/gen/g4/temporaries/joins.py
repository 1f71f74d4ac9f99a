"""Find the variables that are written in more than one block."""

from __future__ import annotations

from collections import defaultdict

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.temporaries.accesses import TempAccess, merge


def join_across_blocks(accesses: list[TempAccess], flow: ControlFlow) -> None:
    """Join webs where a write has no reader, or where a read's write may not reach it."""
    writes = [access for access in accesses if access.writes and access.file is None]
    partial = [w for w in writes if any(not flow.dominates(w.block, r.block) for r in w.readers)]
    unread = [w for w in writes if all(each.writes for each in w.web)]
    alike = defaultdict(list)
    for write in writes if partial or unread else ():
        alike[_shape(write)].append(write)
    open_ = set(partial)
    for write in unread:
        others = (w for w in alike[_shape(write)] if w in open_ and w.block != write.block)
        if (
            len(_blocks(write)) == 1
            and (other := next(others, None))
            and not flow.loops_of[write.block]
        ):
            open_.remove(other)
            merge(write, other)
    for write in (*unread, *partial):
        if len(_blocks(write)) == 1 and (start := _value_before(write, alike[_shape(write)], flow)):
            merge(write, start)


def _shape(write: TempAccess) -> tuple[int, int]:
    return write.instruction.first_lane, -(-write.operand.end // 8)


def _blocks(write: TempAccess) -> set[int]:
    return {each.block for each in write.web if each.writes}


def _value_before(
    write: TempAccess, alike: list[TempAccess], flow: ControlFlow
) -> TempAccess | None:
    """Return the write, ahead of the loop, of the value that this one replaces each time round."""
    if not flow.loops_of[write.block]:
        return None
    loop = flow.loops_of[write.block][0].blocks
    best, nearest = None, None
    for other in alike:
        if other.position < write.position and loop.isdisjoint(_blocks(other)):
            inside = [each.position for each in other.web if each.block in loop]
            if inside:
                distance = max(inside) > write.position, abs(write.position - max(inside))
                if nearest is None or distance < nearest:
                    best, nearest = other, distance
    return best
