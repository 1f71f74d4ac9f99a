"""Merge fills, and spills, that lie close together in the code and in scratch memory."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.passes.cleanup.block import Draft, overlap
from grfscope.gen.passes.spill.messages import value_of
from grfscope.support.numbers import count

_MOST_ROWS = 4
_HWORD = 32


def merge_fills(draft: Draft, sent: Collection[Variable]) -> None:
    """`sent` has the variables that messages write."""
    spills: list[Instruction] = []
    machine = draft.context.machine
    threshold = machine.scaled(draft.options.fill_pressure)
    if machine.rules.fill_threshold_overflows and draft.options.fill_pressure > 128:
        threshold = 0  # IGC 1.0.12504 overflows as it scales the threshold to the file.

    def visit(position: int, group: list[int]) -> bool:
        instruction = draft[position]
        if instruction.opcode == opcodes.SPILL:
            spills.append(instruction)
        elif instruction.opcode == opcodes.FILL:
            if not group:
                spills.clear()
            if not any(overlap(instruction, spill) for spill in spills):
                group.append(position)
        return False

    _slide(draft, visit, lambda _: threshold, lambda group: _merge_fill_group(draft, group, sent))


def merge_spills(draft: Draft, sent: Collection[Variable]) -> None:
    """`sent` has the variables that messages write, and those of earlier merges."""
    threshold = draft.context.machine.scaled(draft.options.spill_pressure)

    def visit(position: int, group: list[int]) -> bool:
        instruction = draft[position]
        if instruction.opcode == opcodes.SPILL and draft.carrier(position).kind is not Kind.STAGING:
            # A spill cannot be delayed past a later one that overlaps it.
            group[:] = [
                *(each for each in group if not overlap(instruction, draft[each])),
                position,
            ]
            return False
        if instruction.opcode == opcodes.SPILL:
            return True
        is_fill = instruction.opcode == opcodes.FILL
        return is_fill and any(overlap(instruction, draft[other]) for other in group)

    def limit(group: list[int]) -> float:
        """The spills of one message's result keep the wide window: they lengthen no range."""
        carriers = {draft.carrier(other) for other in group}
        return math.inf if len(carriers) == 1 and carriers.pop() in sent else threshold

    _slide(draft, visit, limit, lambda group: _merge_spill_group(draft, group, sent))


def _slide(
    draft: Draft,
    visit: Callable[[int, list[int]], bool],
    limit: Callable[[list[int]], float],
    merge: Callable[[list[int]], list[int]],
) -> None:
    """Slide a window over the spills or fills, restarting at the first one left unmerged.

    `visit` may add a position to the group, or close the window. The window is tight where the
    pressure exceeds the group's `limit`. `merge` returns what it merged.
    """
    options, rules, last = draft.options, draft.context.machine.rules, len(draft.code) - 1
    longest = max(options.window, options.calm_window)
    group: list[int] = []
    position = age = length = pressure = 0
    while position <= last:
        instruction = draft.code[position]
        if instruction is None or not instruction.is_real or instruction.id in draft.protected:
            position += 1
            continue
        pressure = draft.pressure(instruction) or pressure * rules.spill_code_has_pressure
        is_cut = visit(position, group)
        if not group:
            position += 1
            continue
        if pressure > limit(group):
            age = max(age, options.window - options.tight_window)
        if age >= options.window and draft.is_calm(pressure, sum(map(len, map(draft.rows, group)))):
            age -= 1
        if not (is_cut or age >= options.window or length >= longest or position == last):
            position, age, length = position + 1, age + 1, length + 1
            continue
        if len(group) > 1:
            merged = merge(group)
            left = [each for each in group[1:] if each not in merged]
            rescans = left and (rules.rescans_unmerged_spills or not is_cut)
            position = left[0] if rescans else position + 1
        elif position == group[0]:
            position += 1
        group, age, length = [], 0, 0
    draft.settle()


def _padded(rows: int) -> int:
    return 4 if rows == 3 else rows


def _merge_fill_group(draft: Draft, group: list[int], sent: Collection[Variable]) -> list[int]:
    def is_in_area(first_row: int, last_row: int) -> bool:
        """Three rows are filled as four, which must not pass the end of the slots.

        IGC counts the private memory on one side only, and takes every row for 32 bytes.
        """
        fourth = first_row + 3 + draft.context.machine.private_bytes // draft.row
        return last_row - first_row != 2 or fourth * _HWORD < draft.spiller.slots.size

    even = draft.context.demands.even
    members, low, high = [group[0]], draft.rows(group[0]).start, draft.rows(group[0]).stop
    for position in group[1:]:
        rows = draft.rows(position)
        start, stop = min(low, rows.start), max(high, rows.stop)
        if rows.start <= low:
            fits = is_in_area(rows.start, high - 1)
        else:
            fits = rows.stop <= high or (rows.start >= high - 1 and is_in_area(low, rows.start))
        if fits and stop - start <= _MOST_ROWS and draft.carrier(position) not in even:
            members, low, high = [*members, position], start, stop
    if len(members) < 2 or not all(_is_whole(draft, position) for position in members):
        return []
    # A message must not overwrite the registers of another fill, which it may be reading.
    loaded = [draft[each] for each in members if draft.carrier(each) in sent]
    if any(one is not draft[n] and overlap(one, draft[n]) for one in loaded for n in members):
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
        return draft.carrier(position) not in sent and _is_whole(draft, position)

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
