"""Merge fills, and spills, that lie close together in the code and in scratch memory."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection

from grfscope.gen import opcodes
from grfscope.gen.builder import is_inserted_kill
from grfscope.gen.ir import Kind, Variable
from grfscope.gen.passes.cleanup.block import Draft
from grfscope.gen.passes.spill.messages import overlap, value_of
from grfscope.support.numbers import count

_MOST_ROWS = 4
_HWORD = 32
_TEMPORARIES = (Kind.TRANSIENT, Kind.COALESCED)


def merge_fills(draft: Draft, sent: Collection[Variable]) -> None:
    """`sent` has the variables that messages write."""
    if len(draft.fills) < 2:
        return
    spilled: list[range] = []
    machine = draft.context.machine
    threshold = machine.scaled(draft.options.fill_pressure)
    if machine.rules.fill_threshold_overflows and draft.options.fill_pressure > 128:
        threshold = 0  # IGC 1.0.12504 overflows as it scales the threshold to the file.

    def visit(position: int, is_spill: bool, group: list[int]) -> bool:
        rows = draft.rows[position]
        if is_spill:
            spilled.append(rows)
        elif not group:
            spilled.clear()
            group.append(position)
        elif not any(overlap(rows, each) for each in spilled):
            group.append(position)
        return False

    _slide(draft, visit, lambda _: threshold, lambda group: _merge_fill_group(draft, group, sent))


def merge_spills(draft: Draft, sent: Collection[Variable]) -> None:
    """`sent` has the variables that messages write, and those of earlier merges."""
    if len(draft.spills) < 2:
        return
    threshold = draft.context.machine.scaled(draft.options.spill_pressure)

    def visit(position: int, is_spill: bool, group: list[int]) -> bool:
        rows = draft.rows[position]
        apart = [each for each in group if not overlap(rows, draft.rows[each])]
        if not is_spill:
            return len(apart) < len(group)
        if draft.carrier(position).kind is Kind.STAGING:
            return True
        # A spill cannot be delayed past a later one that overlaps it, and may be needless.
        for each in group if len(apart) < len(group) else ():
            if _overwrites(draft, position, each):
                draft.drop_overwritten(each)
        group[:] = *apart, position
        return False

    def limit(group: list[int]) -> float:
        """The spills of one message's result keep the wide window: they lengthen no range."""
        first = draft.carrier(group[0])
        is_result = first in sent and all(draft.carrier(each) is first for each in group)
        return math.inf if is_result else threshold

    _slide(draft, visit, limit, lambda group: _merge_spill_group(draft, group, sent))


def _overwrites(draft: Draft, later: int, earlier: int) -> bool:
    """Return whether a later spill leaves nothing of use of an earlier one."""
    new, old, rows = draft[later], draft[earlier], draft.rows[later]
    carrier, before = draft.carrier(earlier), draft.code[earlier - 1]
    if carrier.kind is Kind.TRANSIENT and before and before.dst and before.dst.var is carrier:
        old = before  # A spill changes only the lanes that its write has set, whatever its mask.
    kinds = {carrier.kind, draft.carrier(later).kind}
    is_dead = kinds == {Kind.TRANSIENT} and carrier.origin is not draft.carrier(later).origin
    skipped_lanes = (draft.rows[earlier].start - rows.start) * draft.row // 4
    has_same_lanes = not old.no_mask and old.first_lane == new.first_lane + skipped_lanes
    covers = all(row in rows for row in draft.rows[earlier])
    return covers and (new.no_mask or has_same_lanes or is_dead)


def _slide(
    draft: Draft,
    visit: Callable[[int, bool, list[int]], bool],
    limit: Callable[[list[int]], float],
    merge: Callable[[list[int]], list[int]],
) -> None:
    """Slide a window over the spills or fills, restarting at the first one left unmerged.

    `visit` sees each spill and fill. It may add it to the group, or close the window. The window is
    tight where the pressure exceeds the group's `limit`. `merge` returns what it merged.
    """
    options, rules, code = draft.options, draft.context.machine.rules, draft.code
    window, longest, last = options.window, max(options.window, options.calm_window), len(code) - 1
    group: list[int] = []
    position = age = length = pressure = 0
    tight_above = 0.0
    while position <= last:
        each = code[position]
        if each is None or each.opcode in opcodes.UNCOUNTED or each.id in draft.protected:
            position += 1
            continue
        pressure = draft.pressure.get(each.id) or pressure * rules.spill_code_has_pressure
        is_cut = position in draft.rows and visit(position, each.opcode == opcodes.SPILL, group)
        if not group:
            position += 1
            continue
        if group[-1] == position:
            tight_above = limit(group)
        if pressure > tight_above and age < window - options.tight_window:
            age = window - options.tight_window
        if age >= window and pressure < draft.calm_below:
            age -= pressure + sum(len(draft.rows[member]) for member in group) < draft.calm_below
        if not (is_cut or age >= window or length >= longest or position == last):
            position, age, length = position + 1, age + 1, length + 1
            continue
        if len(group) > 1:
            merged = merge(group)
            left = [member for member in group[1:] if member not in merged]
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
    members, low, high = [group[0]], draft.rows[group[0]].start, draft.rows[group[0]].stop
    for position in group[1:]:
        rows = draft.rows[position]
        start, stop = min(low, rows.start), max(high, rows.stop)
        if rows.start <= low:
            fits = is_in_area(rows.start, high - 1)
        else:
            fits = rows.stop <= high or (rows.start >= high - 1 and is_in_area(low, rows.start))
        if fits and stop - start <= _MOST_ROWS and draft.carrier(position) not in even:
            members, low, high = [*members, position], start, stop
    if len(members) < 2 or not _carry_whole_temporaries(draft, members):
        return []
    # A message must not overwrite the registers of another fill, which it may be reading.
    loaded = [each for each in members if draft.carrier(each) in sent]
    if any(a != b and overlap(draft.rows[a], draft.rows[b]) for a in loaded for b in members):
        return []
    lead, size = draft[members[0]], _padded(high - low)
    is_even = draft.carrier(members[0]) in even
    made = draft.combine(members, low, size)
    if is_even:
        even.add(made)
    for position in members[1:]:
        text = f"A fill is merged into an earlier one, which now brings {count(size, 'register')}."
        draft.record("merge-fills", text, draft[position])
        draft.drop(position)
    merged = draft.spiller.messages.fill(lead, (made, 0), low * draft.row, size)
    merged.id, merged.srcs = lead.id, (lead.srcs[0], *merged.srcs[1:])  # It keeps the header.
    draft.put(members[0], merged)
    return members


def _carry_whole_temporaries(draft: Draft, fills: list[int]) -> bool:
    """A temporary may also be filled in several parts, if they lie in it as they do in scratch."""
    parts: dict[Variable, list[int]] = defaultdict(list)
    for position in fills:
        if not _is_whole(draft, position):
            parts[draft.carrier(position)].append(position)
    for carrier, positions in parts.items():
        shifts = {draft.rows[at].start * draft.row - value_of(draft[at]).start for at in positions}
        filled = len({row for at in positions for row in draft.rows[at]}) * draft.row
        if carrier.kind not in _TEMPORARIES or len(shifts) > 1 or filled != carrier.size:
            return False
    return True


def _is_whole(draft: Draft, position: int) -> bool:
    """Return whether a spill or fill carries all of a temporary that can be renamed."""
    carrier = draft.carrier(position)
    is_temporary = carrier.kind in _TEMPORARIES
    return is_temporary and len(draft.rows[position]) * draft.row == carrier.size


def _merge_spill_group(draft: Draft, group: list[int], sent: Collection[Variable]) -> list[int]:
    if not all(draft[position].no_mask for position in group):
        return []

    def is_movable(position: int) -> bool:
        return draft.carrier(position) not in sent and _is_whole(draft, position)

    lead = group[0]
    low, base = draft.rows[lead].start, value_of(draft[lead]).start

    def continues(position: int, stop: int) -> bool:
        rows = draft.rows[position]
        if rows.start != stop or rows.stop - low > _MOST_ROWS:
            return False
        if is_movable(lead):
            return is_movable(position) and draft.carrier(position) is not draft.carrier(lead)
        in_step = value_of(draft[position]).start - base == (rows.start - low) * draft.row
        return draft.carrier(position) is draft.carrier(lead) and in_step

    members = [lead]
    while following := [each for each in group if continues(each, draft.rows[members[-1]].stop)]:
        members.append(following[0])
    while len(members) > 1 and draft.rows[members[-1]].stop - low not in (2, _MOST_ROWS):
        members.pop()
    last = max(members)
    if len(members) < 2 or any(_is_rewritten(draft, position, last) for position in members):
        return []
    header = draft[lead].srcs[0]
    size, final = draft.rows[members[-1]].stop - low, draft[last]
    value = (
        (draft.combine(members, low, size), 0) if is_movable(lead) else (draft.carrier(lead), base)
    )
    for position in members:
        if position != last:
            text = (
                f"A spill is merged into a later one, which now stores {count(size, 'register')}."
            )
            draft.record("merge-spills", text, draft[position])
        draft.drop(position)
    merged = draft.spiller.messages.spill(final, value, low * draft.row, size)
    merged.id, merged.srcs = final.id, (header, *merged.srcs[1:])
    draft.put(last, merged)
    return members


def _is_rewritten(draft: Draft, spill: int, until: int) -> bool:
    value = value_of(draft[spill])
    writers = (e for e in draft.code[spill:until] if e and e.dst and e.dst.overlaps(value))
    return not all(map(is_inserted_kill, writers))
