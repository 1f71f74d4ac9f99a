"""Merge fills, and spills, that lie close together in the code and in scratch memory."""

from __future__ import annotations

from collections.abc import Callable, Collection

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.passes.cleanup.block import Draft, overlap
from grfscope.gen.passes.spill.messages import value_of
from grfscope.support.numbers import count

_MOST_ROWS = 4


def merge_fills(draft: Draft, sent: Collection[Variable]) -> None:
    """Merge nearby fills, except those of `sent`, the variables that messages write."""
    spills: list[Instruction] = []
    machine = draft.context.machine
    threshold = machine.scaled(draft.options.fill_pressure)
    if machine.rules.fill_threshold_overflows and draft.options.fill_pressure > 128:
        threshold = 0  # IGC 1.0.12504 overflows as it scales the threshold to the file.

    def visit(position: int, group: list[int]) -> bool:
        instruction = draft[position]
        if instruction.opcode == opcodes.SPILL:
            spills.append(instruction)
        elif instruction.opcode == opcodes.FILL and draft.carrier(position) not in sent:
            if not group:
                spills.clear()
            if not any(overlap(instruction, spill) for spill in spills):
                group.append(position)
        return False

    def is_tight(position: int, group: list[int]) -> bool:
        return draft.is_above(draft[position], threshold)

    _slide(draft, visit, is_tight, lambda group: _merge_fill_group(draft, group))


def merge_spills(draft: Draft, sent: Collection[Variable]) -> None:
    threshold = draft.context.machine.scaled(draft.options.spill_pressure)

    def visit(position: int, group: list[int]) -> bool:
        instruction = draft[position]
        if instruction.opcode == opcodes.SPILL:
            # A spill cannot be delayed past a later one that overlaps it.
            if any(overlap(instruction, draft[other]) for other in group):
                return True
            group.append(position)
        elif instruction.opcode == opcodes.FILL:
            return any(overlap(instruction, draft[other]) for other in group)
        return False

    def is_tight(position: int, group: list[int]) -> bool:
        is_mixed = len({draft.carrier(other) for other in group}) > 1
        return is_mixed and draft.is_above(draft[position], threshold)

    _slide(draft, visit, is_tight, lambda group: _merge_spill_group(draft, group, sent))


def _slide(
    draft: Draft,
    visit: Callable[[int, list[int]], bool],
    is_tight: Callable[[int, list[int]], bool],
    merge: Callable[[list[int]], list[int]],
) -> None:
    """Slide a window over the spills or fills, restarting at the first one left unmerged.

    `visit` may add a position to the group, or close the window. `merge` returns what it merged.
    """
    window, last = draft.options.window, len(draft.code) - 1
    group: list[int] = []
    position = age = 0
    while position <= last:
        instruction = draft.code[position]
        is_seen = (
            instruction is not None
            and instruction.is_real
            and instruction.id not in draft.protected
        )
        closes = is_seen and visit(position, group)
        if group and is_seen and is_tight(position, group):
            age = max(age, window - draft.options.tight_window)
        if group and is_seen and age >= window:
            rows = sum(len(draft.rows(each)) for each in group)
            closes |= age >= draft.reach(window, draft[position], rows)
        if group and (closes or position == last):
            merged = merge(group) if len(group) > 1 else []
            left = [each for each in group[1:] if each not in merged]
            revisit = len(group) == 1 and position != group[0]
            position = left[0] if left else position + (not revisit)
            group, age = [], 0
        else:
            age += is_seen and bool(group)
            position += 1
    draft.settle()


def _padded(rows: int) -> int:
    return 4 if rows == 3 else rows


def _merge_fill_group(draft: Draft, group: list[int]) -> list[int]:
    even, area = draft.context.demands.even, draft.context.machine.rows(draft.spiller.slots.size)
    members, low, high = [group[0]], draft.rows(group[0]).start, draft.rows(group[0]).stop
    for position in group[1:]:
        rows = draft.rows(position)
        start, stop = min(low, rows.start), max(high, rows.stop)
        fits = stop - start <= _MOST_ROWS and (stop - start != 3 or stop < area)
        if fits and draft.carrier(position) not in even:
            members, low, high = [*members, position], start, stop
    if len(members) < 2 or not all(_is_whole(draft, position) for position in members):
        return []
    lead, size = draft[members[0]], _padded(high - low)
    is_even = draft.carrier(members[0]) in even
    made = draft.combine(members, low, size)
    if is_even:
        even.add(made)
    for position in members[1:]:
        text = f"A fill is merged into an earlier one, which now brings {count(size, 'register')}."
        draft.record("merge-fills", text, draft[position])
        draft.code[position] = None
    merged = draft.spiller.messages.fill(lead, (made, 0), low * draft.row, size)
    merged.id = lead.id
    draft.code[members[0]] = merged
    return members


def _is_whole(draft: Draft, position: int) -> bool:
    """Return whether a spill or fill carries all of a temporary that can be renamed."""
    carrier = draft.carrier(position)
    is_temporary = carrier.kind in (Kind.TRANSIENT, Kind.COALESCED)
    return is_temporary and len(draft.rows(position)) * draft.row == carrier.size


def _merge_spill_group(draft: Draft, group: list[int], sent: Collection[Variable]) -> list[int]:
    if not all(draft[position].no_mask for position in group):
        return []

    def is_movable(position: int) -> bool:
        carrier = draft.carrier(position)
        return carrier.kind is Kind.TRANSIENT and carrier not in sent and _is_whole(draft, position)

    lead = group[0]
    low, base = draft.rows(lead).start, value_of(draft[lead]).start

    def continues(position: int, stop: int) -> bool:
        rows = draft.rows(position)
        if rows.start != stop or rows.stop - low > _MOST_ROWS:
            return False
        if is_movable(lead):
            return is_movable(position) and draft.carrier(position) is not draft.carrier(lead)
        in_step = value_of(draft[position]).start - base == (rows.start - low) * draft.row
        return draft.carrier(position) is draft.carrier(lead) and in_step

    members = [lead]
    while following := [each for each in group if continues(each, draft.rows(members[-1]).stop)]:
        members.append(following[0])
    while len(members) > 1 and draft.rows(members[-1]).stop - low not in (2, _MOST_ROWS):
        members.pop()
    last = max(members)
    if len(members) < 2 or any(_is_rewritten(draft, position, last) for position in members):
        return []
    size, final = draft.rows(members[-1]).stop - low, draft[last]
    value = (
        (draft.combine(members, low, size), 0) if is_movable(lead) else (draft.carrier(lead), base)
    )
    for position in members:
        if position != last:
            text = (
                f"A spill is merged into a later one, which now stores {count(size, 'register')}."
            )
            draft.record("merge-spills", text, draft[position])
        draft.code[position] = None
    merged = draft.spiller.messages.spill(final, value, low * draft.row, size)
    merged.id = final.id
    draft.code[last] = merged
    return members


def _is_rewritten(draft: Draft, spill: int, until: int) -> bool:
    value = value_of(draft[spill])
    return any(each and each.dst and each.dst.overlaps(value) for each in draft.code[spill:until])
