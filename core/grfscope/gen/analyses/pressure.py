"""Register pressure as IGC's estimator (RPE) counts it, including its overestimates."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Kind, Variable
from grfscope.target.machine import STACK_CALL_REGISTERS, Machine
from grfscope.target.types import WORD, File

_SMALL_EVENTS = 10
_ALIGNED_SHARE = 0.99


@dataclass(frozen=True)
class Pressure:
    after: dict[int, int]
    """Registers (words, in the flag and address files) after each instruction, by its id."""
    peak: int
    highest: int
    """Also counts the moments between instructions. The allocator's own thresholds use it."""


def weight(variable: Variable, align: int, machine: Machine) -> float:
    if variable.file is not File.GRF:
        return variable.size / WORD
    if variable.size >= machine.grf_bytes:
        return machine.rows(variable.size)
    size = min(2 * variable.size, align) if variable.size < align else variable.size
    return size / machine.grf_bytes


def compute_pressure(
    liveness: Liveness,
    aligns: Mapping[Variable, int],
    without: Collection[Variable] = (),
    carried: Sequence[float] = (),
) -> Pressure:
    """`aligns` holds the alignments that allocation has raised so far.

    `carried` adds registers to all of each block, as `carried_in_other_files` gives them.
    """
    machine, variables = liveness.program.machine, liveness.variables
    counts_padding = machine.rules.pressure_counts_padding
    frame_registers = (machine.grf_count - STACK_CALL_REGISTERS) * machine.grf_bytes
    row, is_grf = machine.grf_bytes, liveness.references.file is File.GRF
    # With stack calls, the copy of r0 lies among the frame's registers.
    is_header_in_frame = liveness.program.uses_stack and not machine.has("-preserver0")
    weightless = (Kind.CALL_CLOBBER, Kind.THREAD_HEADER)[: 1 + is_header_in_frame]
    weights, at_exit, padded = [], [], {}
    shapes: dict[tuple[int, int, str], tuple[float, float]] = {}
    for index, variable in enumerate(variables):
        align = aligns.get(variable, variable.align)
        shape = variable.size, align, variable.type
        if shape not in shapes:
            # IGC adds a small live-out vector as a whole register, but subtracts only its size.
            inside, is_vector = weight(variable, align, machine), is_grf and variable.elements > 1
            shapes[shape] = inside, machine.rows(variable.size) if is_vector else inside
        counts = variable not in without and variable.kind not in weightless
        counts = counts and (variable.precoloured is None or variable.precoloured < frame_registers)
        weights.append(shapes[shape][0] * counts)
        at_exit.append(shapes[shape][1] * counts)
        if counts_padding and variable.size < min(align, row) and is_grf and counts:
            padded[index] = align == row
    after: dict[int, int] = {}
    highest = 0.0
    exit_weights = np.array(at_exit)
    live = bytearray(len(variables))
    as_flags, is_scalar = np.frombuffer(live, np.bool_), np.zeros(len(variables), np.bool_)
    is_scalar[[index for index in padded if variables[index].elements == 1]] = True
    for at, (steps, leaving) in enumerate(zip(liveness.steps, liveness.leaving, strict=True)):
        tally = _PaddedTally(padded, weights)
        as_flags.fill(False)
        as_flags[leaving] = True
        pressure = float(exit_weights[leaving].sum()) + (carried[at] if carried else 0)
        for index in leaving[is_scalar[leaving]].tolist() if padded else ():
            pressure += tally.weigh(index) - at_exit[index]
        for step in reversed(steps):
            after[step.instruction.id] = int(pressure)
            for index, _, whole in step.writes:
                if whole and live[index]:
                    live[index] = False
                    change = tally.weigh(index) if index in padded else weights[index]
                    pressure = pressure - change if pressure > change else 0.0
            for index, _ in step.reads:
                if not live[index]:
                    live[index] = True
                    pressure += tally.weigh(index) if index in padded else weights[index]
            for index in step.may_read:
                if not live[index]:
                    live[index] = True
                    pressure += tally.weigh(index) if index in padded else weights[index]
            if pressure > highest:
                highest = pressure
    return Pressure(after, max(after.values(), default=0), int(highest))


def carried_in_other_files(others: Iterable[Liveness]) -> list[float]:
    """Return what the scheduler's estimate adds for the flags and addresses that leave each block.

    It counts each of several words as a whole register, and never sees one end inside the block.
    """

    def registers(liveness: Liveness, at: int) -> float:
        sizes = (liveness.variables[index].size for index in liveness.leaving[at].tolist())
        return sum(
            1 if size > WORD else size / liveness.program.machine.grf_bytes for size in sizes
        )

    files = ([registers(each, at) for at in range(len(each.steps))] for each in others)
    return [sum(block) for block in zip(*files, strict=True)]


class _PaddedTally:
    """Weighs a small variable as a whole register once nearly all are register-aligned."""

    def __init__(self, padded: dict[int, bool], weights: list[float]) -> None:
        self._padded, self._weights = padded, weights
        self._events = self._aligned = 0

    def weigh(self, index: int) -> float:
        self._events += 1
        self._aligned += self._padded[index]
        if self._events > _SMALL_EVENTS and self._aligned / self._events > _ALIGNED_SHARE:
            return 1
        return self._weights[index]
