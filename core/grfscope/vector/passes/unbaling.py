"""Read the old parts of a vector before it is overwritten, so that it need not be copied."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.flow import Index
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.schedule import Schedule

_MOVE_BYTES, _MOVE_LANES = 64, 32


class Overwrite(NamedTuple):
    point: Instruction
    """The instruction from which the register holds the new value."""
    taker: Instruction
    vector: Local


def _overwrites(function: Function) -> Iterator[Overwrite]:
    ends = {block.label: block.instructions[-1] for block in function.blocks}
    for each in function.instructions():
        pairs: list[tuple[Instruction, Operand]] = []
        if each.op == "phi":
            pairs = [(ends[label], value) for value, label in each.incoming()]
        elif (at := ops.merged_operand(each)) is not None:
            pairs = [(each, each.operands[at])]
        for point, vector in pairs:
            if isinstance(vector, Local) and vector.type.count > 1 and not vector.type.is_predicate:
                yield Overwrite(point, each, vector)


def _uses(vector: Operand, index: Index) -> Iterator[tuple[Instruction, int]]:
    """Yield the uses of the same bits under any type, the last ones first."""
    while cast := index.made_by(vector, "bitcast"):
        vector = cast.operands[0]
    pending = [vector]
    while pending:
        value = pending.pop()
        for user, at in reversed(index.uses.get(value, [])) if isinstance(value, Local) else ():
            if user.op == "bitcast" and user.result:
                pending.append(user.result)
            yield user, at


def unbale(schedule: Schedule) -> None:
    found = sorted(_overwrites(schedule.function), key=lambda each: schedule.place[each.point])
    for each in reversed(found):
        _make_room(schedule, each)
    for each in found:
        if each.taker.op == ops.WRITE and schedule.index.made_by(each.vector, ops.WRITE):
            _hoist_small_reads(schedule, each)


def _make_room(schedule: Schedule, overwrite: Overwrite) -> None:
    """Unbale the later reads, unless that costs more moves than copying the vector."""
    point, taker, vector = overwrite
    baling, place = schedule.baling, schedule.place
    parts: dict[Instruction, list[tuple[Instruction, int]]] = {}
    for user, at in _uses(vector, schedule.index):
        if user.op == "bitcast":
            # A cast is no instruction, so it may as well be out of the way.
            if schedule.dominates(point, user) and _can_precede(schedule, user, point):
                schedule.move(user, point)
            continue
        for head in baling.heads_of(user):
            if head is taker or place[head] <= place[point]:
                continue
            is_small = user.type.size <= _MOVE_BYTES and user.type.count <= _MOVE_LANES
            if user.op != ops.READ or at or not is_small or not schedule.dominates(point, head):
                return
            choices = (_whole_operation(schedule, head, user), user)
            part = next((c for c in choices if c and _can_precede(schedule, c, point)), None)
            if part is None:
                return
            parts.setdefault(part, []).extend(
                (member.instruction, slot)
                for member in baling.bale(head).members()
                for slot, inner in member.parts.items()
                if inner.instruction is part
            )
    moves, rest = divmod(vector.type.size, _MOVE_BYTES)
    if parts and sum(map(bool, parts.values())) <= moves + rest.bit_count():
        for each in sorted(parts, key=place.__getitem__):
            _take_out(schedule, each, parts[each], point)


def _whole_operation(
    schedule: Schedule, head: Instruction, read: Instruction
) -> Instruction | None:
    """Return what a write computes, if that reads the vector twice: one result is cheaper."""
    main = schedule.baling.bale(head).parts.get(1) if head.op == ops.WRITE else None
    members = [each.instruction for each in main.members()] if main else []
    reads = [e for e in members if e.op == ops.READ and e.operands[0] is read.operands[0]]
    return members[-1] if len(reads) > 1 and members[-1].op in ops.PURE else None


def _can_precede(schedule: Schedule, part: Instruction, point: Instruction) -> bool:
    return all(schedule.dominates(e, point) for e in schedule.inputs(schedule.baling.bale(part)))


def _take_out(
    schedule: Schedule, part: Instruction, uses: list[tuple[Instruction, int]], point: Instruction
) -> None:
    for use in uses:
        schedule.baling.cut(*use)
    for member in schedule.baling.bale(part).members():
        if not schedule.dominates(member.instruction, point):
            schedule.move(member.instruction, point)


def _hoist_small_reads(schedule: Schedule, overwrite: Overwrite) -> None:
    """Hoist the reads, however many, if together they are smaller than the vector."""
    point, _, vector = overwrite
    later = []
    for user, _ in reversed(schedule.index.uses[vector]):
        if schedule.place[user] > schedule.place[point]:
            is_near = schedule.block_of[user] == schedule.block_of[point]
            if user.op != ops.READ or not is_near or not _can_precede(schedule, user, point):
                return
            later.append(user)
    if sum(each.type.count for each in later) < vector.type.count:
        for each in reversed(later):
            _take_out(schedule, each, schedule.index.users(each), point)


def cut_separated(function: Function, baling: Baling) -> Iterator[tuple[Instruction, Overwrite]]:
    """Unbale each instruction that an overwrite separates from its user."""
    index, position = baling.index, baling.index.position
    done: set[tuple[Local, int]] = set()
    for overwrite in _overwrites(function):
        point, taker, vector = overwrite
        block = index.block_of[point]
        if (vector, block) in done:
            continue
        done.add((vector, block))
        reads = (user for user, at in _uses(vector, index) if user.op == ops.READ and not at)
        pending = [each for each in reads if position[each] < position[point]]
        while pending:
            part = pending.pop()
            for user, at in index.users(part):
                if user is taker or not baling.taken(user, at):
                    continue
                if index.block_of[user] == block and position[user] < position[point]:
                    pending.append(user)
                elif block in (index.block_of[part], index.block_of[user]):
                    baling.cut(user, at)
                    yield part, overwrite
