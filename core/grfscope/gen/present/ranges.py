"""Lay the live variables of one register file out along the positions of a stage."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from grfscope.gen import opcodes
from grfscope.gen.analyses.liveness import Liveness, members
from grfscope.gen.ir import Program, Variable
from grfscope.views.stage import LiveRange, Value


def live_ranges(
    liveness: Liveness, positions: Mapping[int, int], values: Mapping[int, Value]
) -> Iterator[LiveRange]:
    """Inserted pseudo-kills have no position, so their ranges start at the next line."""
    segments: list[list[tuple[int, int]]] = [[] for _ in liveness.variables]
    defs: list[list[int]] = [[] for _ in liveness.variables]
    uses: list[list[int]] = [[] for _ in liveness.variables]
    ends: dict[int, int] = {}

    def add(index: int, start: int, end: int) -> None:
        later = segments[index]
        if later and later[-1][0] <= end:
            later[-1] = start, max(end, later[-1][1])
        elif start < end:
            later.append((start, end))

    position = len(positions)
    for steps, live_out in zip(liveness.steps[::-1], liveness.live_out[::-1], strict=True):
        live = set(members(live_out))
        for index in ends.keys() - live:
            add(index, position, ends.pop(index))
        ends |= dict.fromkeys(live - ends.keys(), position)
        for step in reversed(steps):
            position = positions.get(step.instruction.id, position)
            is_kill = step.instruction.opcode == opcodes.KILL
            for index, _, whole in step.writes:
                if not is_kill:
                    defs[index].append(position)
                    # A result that nobody reads still takes its register for a moment.
                    ends.setdefault(index, position + 1)
                if whole and index in ends:
                    add(index, position, ends.pop(index))
            for index in step.may_write:
                defs[index].append(position)
                ends.setdefault(index, position + 1)
            for index in (*(index for index, _ in step.reads), *step.may_read):
                uses[index].append(position)
                ends.setdefault(index, position)
    for index, end in ends.items():
        add(index, 0, end)
    for index, variable in enumerate(liveness.variables):
        touched = sorted(set(defs[index])), sorted(set(uses[index]))
        runs = segments[index][::-1] or [(first, first + 1) for first in touched[1][:1]]
        if runs:
            yield LiveRange(
                values[variable.id],
                tuple(runs),
                tuple(touched[0]),
                tuple(touched[1]),
                _place(variable, liveness.program),
            )


def _place(variable: Variable, program: Program) -> tuple[float, float] | None:
    start, unit = program.place(variable), program.machine.unit(variable.file)
    return None if start is None else (start / unit, (start + variable.size) / unit)
