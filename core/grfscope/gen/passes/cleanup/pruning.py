"""Remove moves, fills and spills that another instruction makes needless."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.passes.cleanup.block import Draft
from grfscope.gen.passes.spill.messages import value_of
from grfscope.support.numbers import count
from grfscope.views.stage import Role

_LARGE_FILL_ROWS = 8


def spill_loads_directly(draft: Draft) -> None:
    """Where a move only carries a loaded value to its spill, spill it from where it was loaded."""
    carried = [
        (position, move, draft[position])
        for position in draft.spills
        if (move := draft[position - 1]).is_plain_move and not move.predicate
    ]
    code = list(filter(None, draft.code)) if carried else []
    loaded = {each.dst.var for each in code if each.is_send and each.dst and each.dst.direct}
    if not any(move.srcs[0].direct in loaded for _, move, _ in carried):
        return
    reads = Counter([source.var for each in code for source in each.srcs])
    for position, move, spill in carried:
        assert move.dst is not None
        value, source = value_of(spill), move.srcs[0]
        is_same = (move.dst.var, move.dst.start, move.dst.touched) == (
            value.var,
            value.start,
            value.touched,
        )
        is_in_order = source.layout and all(
            source.layout.element(n) == n for n in range(move.lanes)
        )
        is_carrier = (
            value.var is not None and value.var.kind is Kind.TRANSIENT and reads[value.var] == 1
        )
        if (
            is_same
            and is_in_order
            and is_carrier
            and source.direct in loaded
            and not source.start % draft.row
            and move.id not in draft.protected
        ):
            assert source.var is not None
            text = "It is spilled from where it was loaded, without a move."
            draft.record("spill-from-load", text, spill)
            direct = value.moved(source.var, source.start)
            draft.put(position, spill.with_operands(spill.dst, (spill.srcs[0], direct)))
            draft.drop(position - 1)
    draft.settle()


def forward_spills(draft: Draft) -> None:
    """Replace a fill by moves if what it would load was stored just before."""
    if not draft.spills or not draft.fills:
        return
    options = draft.options
    threshold = draft.context.machine.scaled(options.forward_pressure)
    reach = max(options.forward_window, options.calm_window)
    code: list[Instruction] = []
    reached_until: dict[int, int] = {}
    """For each row: up to which length of `code` a window may hold a spill to it."""
    pressure, has_changed = 0, False
    for position, instruction in enumerate(filter(None, draft.code)):
        pressure = draft.pressure.get(instruction.id) or pressure
        if instruction.opcode == opcodes.SPILL:
            for row in draft.rows[position]:
                reached_until[row] = len(code) + reach
        elif instruction.opcode == opcodes.FILL and instruction.id not in draft.protected:
            rows = draft.rows[position]
            if len(code) <= reached_until.get(rows.start, -1) and (
                pressure <= threshold or draft.carrier(position).size < _LARGE_FILL_ROWS * draft.row
            ):
                window = _forward_window(draft, code, pressure, len(rows))
                if moves := _forward(draft, position, code[len(code) - window :]):
                    code += moves
                    has_changed = True
                    continue
        code.append(instruction)
    if has_changed:
        draft.restart(code)


def _forward_window(draft: Draft, code: Sequence[Instruction], pressure: int, rows: int) -> int:
    """Return how many of the last instructions are searched for the spills that a fill reads."""
    options, machine = draft.options, draft.context.machine
    window = min(options.forward_window, machine.scaled(options.forward_window))
    for length, each in enumerate(reversed(code), 1):
        pressure = draft.pressure.get(each.id) or pressure
        is_calm = pressure + rows < draft.calm_below
        if length >= window and (length >= options.calm_window or not is_calm):
            return length if window else 0
    return len(code)


def _forward(
    draft: Draft, position: int, recent: Sequence[Instruction]
) -> list[Instruction] | None:
    stored: dict[int, tuple[Variable, int, Instruction]] = {}
    written = set()
    for each in reversed(recent):
        if each.opcode == opcodes.SPILL:
            assert each.dst is not None
            value = value_of(each)
            if value.var is None or value.var in written or each.id in draft.protected:
                break
            for byte in range(0, each.dst.end - each.dst.start, draft.row):
                stored.setdefault(
                    (each.dst.start + byte) // draft.row, (value.var, value.start + byte, each)
                )
        elif each.dst is not None:
            written.add(each.dst.var)
    rows, fill = draft.rows[position], draft[position]
    if not all(row in stored for row in rows):
        return None
    carrier = draft.carrier(position)
    # After a masked spill the register lacks the inactive lanes, which a preload must read.
    lacking = {row for row in rows if not (draft.is_uniform or stored[row][2].no_mask)}
    later = (at for at in draft.spills if at > position and draft.carrier(at) is carrier)
    if lacking and not all(lacking.isdisjoint(draft.rows[at]) for at in later):
        return None
    moves, row = [], rows.start
    type_ = "uq" if draft.row == 64 else "ud"
    while row < rows.stop:
        variable, start, spill = stored[row]
        size = (
            2
            if row + 1 in rows and stored[row + 1][2] is spill and draft.context.machine.simd > 8
            else 1
        )
        target = carrier, value_of(fill).start + (row - rows.start) * draft.row
        moves.append(
            draft.context.builder.move(fill, Role.COPY, target, (variable, start), type_, 8 * size)
        )
        row += size
    text = f"A fill becomes {count(len(moves), 'move')}: the value was spilled just before."
    draft.record("forward", text, fill)
    return moves


def drop_dead_spills(draft: Draft, filled_rows: set[int]) -> None:
    covered: dict[int, tuple[int, int] | None] = {}
    """For each row that is stored further down: from which lane and row on. None is NoMask."""
    for position, rows in reversed(draft.rows.items()) if draft.spills else ():
        transfer = draft[position]
        if transfer.opcode == opcodes.FILL:
            for row in rows:
                covered.pop(row, None)
            continue
        lanes = None if transfer.no_mask else (transfer.first_lane, rows.start)
        if rows.start in covered and all(covered.get(row, ()) in (None, lanes) for row in rows):
            draft.drop_overwritten(position)
        elif filled_rows.isdisjoint(rows):
            draft.record("never-filled", "A spill is dropped: no fill reads its slot.", transfer)
            draft.drop(position)
        elif transfer.id not in draft.protected:
            for row in rows:
                covered.setdefault(row, lanes)
    draft.settle()


def drop_undefined_fills(draft: Draft, stored_rows: set[int]) -> None:
    """Drop the fills of slots that no spill writes: the kernel reads a value that it never sets."""
    for position in draft.fills:
        if stored_rows.isdisjoint(draft.rows[position]):
            text = "A fill is dropped: no spill writes its slot."
            draft.record("never-spilled", text, draft[position])
            draft.drop(position)
    draft.settle()
