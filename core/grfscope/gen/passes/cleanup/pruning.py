"""Remove moves, fills and spills that another instruction makes needless."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from grfscope.gen import opcodes
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.passes.cleanup.block import Draft
from grfscope.gen.passes.spill.messages import value_of
from grfscope.support.numbers import count
from grfscope.views.stage import Role

_LARGE_FILL_ROWS = 8


def spill_loads_directly(draft: Draft) -> None:
    """Where a move only carries a loaded value to its spill, spill it from where it was loaded."""
    code = [each for each in draft.code if each is not None]
    loaded = {each.dst.var for each in code if each.is_send and each.dst and each.dst.direct}
    reads = Counter(source.var for each in code for source in each.srcs) if loaded else Counter()
    for position, spill in enumerate(code if loaded else ()):
        move = code[position - 1]
        if spill.opcode != opcodes.SPILL or not move.is_plain_move or move.predicate:
            continue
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
        ):
            assert source.var is not None
            if move.id not in draft.protected and (
                spill.no_mask <= move.no_mask or draft.is_uniform
            ):
                draft.record(
                    "spill-from-load",
                    "It is spilled from where it was loaded, without a move.",
                    spill,
                )
                direct = value.moved(source.var, source.start)
                draft.code[position] = spill.with_operands(spill.dst, (spill.srcs[0], direct))
                draft.code[position - 1] = None
    draft.settle()


def forward_spills(draft: Draft) -> None:
    """Replace a fill by moves if what it would load was stored just before."""
    threshold = draft.context.machine.scaled(draft.options.forward_pressure)
    code: list[Instruction] = []
    pressure = 0
    for position in range(len(draft.code)):
        instruction = draft[position]
        pressure = draft.pressure(instruction) or pressure
        moves = None
        if instruction.opcode == opcodes.FILL and instruction.id not in draft.protected:
            is_large = draft.carrier(position).size >= _LARGE_FILL_ROWS * draft.row
            if not (is_large and pressure > threshold):
                window = _forward_window(draft, code, pressure, len(draft.rows(position)))
                moves = _forward(draft, position, code[len(code) - window :])
        code += moves or [instruction]
    draft.code = list(code)


def _forward_window(draft: Draft, code: Sequence[Instruction], pressure: int, rows: int) -> int:
    """Return how many of the last instructions are searched for the spills that a fill reads."""
    options, machine = draft.options, draft.context.machine
    window = min(options.forward_window, machine.scaled(options.forward_window))
    for length, each in enumerate(reversed(code), 1):
        pressure = draft.pressure(each) or pressure
        if length >= window and (
            length >= options.calm_window or not draft.is_calm(pressure, rows)
        ):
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
    rows, fill = draft.rows(position), draft[position]
    if not all(row in stored for row in rows):
        return None
    carrier = draft.carrier(position)
    # After a masked spill the register lacks the inactive lanes, which a preload must read.
    lacks_lanes = not (draft.is_uniform or all(stored[row][2].no_mask for row in rows))
    spills = (each for each in draft.code[position:] if each and each.opcode == opcodes.SPILL)
    if lacks_lanes and any(value_of(each).var is carrier for each in spills):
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


def drop_dead_spills(draft: Draft, filled_rows: Collection[int]) -> None:
    covered: dict[int, tuple[int, int] | None] = {}
    """For each row that is stored further down: under which lanes, or None for all."""
    for position in reversed(range(len(draft.code))):
        instruction = draft[position]
        if instruction.opcode == opcodes.FILL:
            for row in draft.rows(position):
                covered.pop(row, None)
        elif instruction.opcode == opcodes.SPILL:
            rows = draft.rows(position)
            lanes = None if instruction.no_mask else (instruction.first_lane, instruction.lanes)
            if all(row in covered and covered[row] in (None, lanes) for row in rows):
                draft.record(
                    "overwritten", "A spill is dropped: another overwrites it unread.", instruction
                )
                draft.code[position] = None
            elif not any(row in filled_rows for row in rows):
                draft.record(
                    "never-filled", "A spill is dropped: no fill reads its slot.", instruction
                )
                draft.code[position] = None
            elif instruction.id not in draft.protected:
                for row in rows:
                    covered.setdefault(row, lanes)
    draft.settle()


def drop_undefined_fills(draft: Draft, stored_rows: Collection[int]) -> None:
    """Drop the fills of slots that no spill writes: the kernel reads a value that it never sets."""
    for position in range(len(draft.code)):
        fill = draft[position]
        if fill.opcode == opcodes.FILL and not any(r in stored_rows for r in draft.rows(position)):
            draft.record("never-spilled", "A fill is dropped: no spill writes its slot.", fill)
            draft.code[position] = None
    draft.settle()
