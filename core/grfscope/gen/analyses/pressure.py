"""Register pressure, counted as the compiler counts it, surpluses and all."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from grfscope.gen.analyses.liveness import Liveness, members
from grfscope.gen.ir import Kind, Variable
from grfscope.target.machine import STACK_CALL_REGISTERS, Machine
from grfscope.target.types import WORD
from grfscope.view import File

_WEIGHTLESS = (Kind.CALL_CLOBBER, Kind.CALL_ARGUMENTS)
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
    liveness: Liveness, aligns: Mapping[Variable, int], without: Collection[Variable] = ()
) -> Pressure:
    """`aligns` holds the alignments that allocation has raised so far."""
    machine, variables = liveness.program.machine, liveness.variables
    frame_registers = (machine.grf_count - STACK_CALL_REGISTERS) * machine.grf_bytes
    weights, at_exit, padded = [], [], {}
    for index, variable in enumerate(variables):
        align = aligns.get(variable, variable.align)
        counts = variable not in without and variable.kind not in _WEIGHTLESS
        counts = counts and (variable.home is None or variable.home < frame_registers)
        weights.append(weight(variable, align, machine) * counts)
        # At a block's exit a small vector counts as a register. The surplus stays for the block.
        is_vector = variable.file is File.GRF and variable.elements > 1
        at_exit.append(machine.rows(variable.size) * counts if is_vector else weights[-1])
        is_padded = variable.file is File.GRF and variable.size < min(align, machine.grf_bytes)
        if machine.is_current and counts and is_padded:
            padded[index] = align == machine.grf_bytes
    after: dict[int, int] = {}
    highest = 0.0
    for steps, live_out in zip(liveness.steps, liveness.live_out, strict=True):
        tally = _PaddedTally(padded, weights)
        live = set(members(live_out))
        pressure = 0.0
        for index in sorted(live) if padded else live:
            is_scalar = index in padded and variables[index].elements == 1
            pressure += tally.weigh(index) if is_scalar else at_exit[index]
        for step in reversed(steps):
            after[step.instruction.id] = int(pressure)
            for index, _, whole in step.writes:
                if whole and index in live:
                    live.remove(index)
                    change = tally.weigh(index) if index in padded else weights[index]
                    pressure = max(pressure - change, 0.0)
            read = [index for index, _ in step.reads]
            for index in (*read, *step.may_read) if step.may_read else read:
                if index not in live:
                    live.add(index)
                    pressure += tally.weigh(index) if index in padded else weights[index]
            if pressure > highest:
                highest = pressure
    return Pressure(after, max(after.values(), default=0), int(highest))


class _PaddedTally:
    """Today's compiler counts a whole register once nearly all small variables are aligned so."""

    def __init__(self, padded: dict[int, bool], weights: list[float]) -> None:
        self._padded, self._weights = padded, weights
        self._events = self._aligned = 0

    def weigh(self, index: int) -> float:
        self._events += 1
        self._aligned += self._padded[index]
        if self._events > _SMALL_EVENTS and self._aligned / self._events > _ALIGNED_SHARE:
            return 1
        return self._weights[index]
