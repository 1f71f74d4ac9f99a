"""The finalizer's scheduling before allocation: for pressure where it is high, else for latency."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.analyses.references import Step
from grfscope.gen.builder import MODEL_IDS, Builder, without_inserted_kills
from grfscope.gen.ir import Program
from grfscope.gen.visa.dependences import Dependences, is_store
from grfscope.gen.visa.latency_order import order_for_latency
from grfscope.gen.visa.pressure_order import order_by_need, order_by_net_need
from grfscope.target.machine import Machine
from grfscope.target.types import File

_BLOCK_SIZES = range(10, 20_001)
_LEAST_GAIN = 5  # In registers or in per cent, as the compiler rules say.
_HIGH_PRESSURE, _HIGH_SLICED_PRESSURE = 110, 120
_DRIVER_LATENCY_LIMIT = 100
_GROUP_LIMITS = (144, 128, 112, 104, 96)
# The bits of -presched-ctrl.
_FOR_LATENCY, _FOR_PRESSURE, _OTHER_CLUSTERING, _NO_WAITING, _ONE_TRY = 2, 4, 8, 16, 32


def schedule(program: Program, flow: ControlFlow) -> Program:
    machine = program.machine
    if machine.has("-nopresched") or (machine.is_cm and not machine.has("-presched")):
        return program
    liveness = compute_liveness(program, File.GRF, flow, Builder(program, MODEL_IDS))
    scheduler = _Scheduler(liveness)
    control = _control(machine)
    if control & _FOR_PRESSURE:
        scheduler.lower_pressure(bool(control & _OTHER_CLUSTERING))
    if control & _FOR_LATENCY:
        scheduler.hide_latency(waits=not control & _NO_WAITING, once=bool(control & _ONE_TRY))
    return without_inserted_kills(program.with_code(block.code for block in scheduler.blocks))


def _control(machine: Machine) -> int:
    """Where no driver's options are known, assume what the OpenCL driver usually passes."""
    stated = machine.number("-presched-ctrl")
    if stated is not None:
        return stated
    if machine.has("-presched-rp"):
        # Every driver passes this option, so the finalizer's own default was in force.
        return _FOR_PRESSURE
    control = _FOR_LATENCY | _FOR_PRESSURE
    if machine.grf_bytes == 64:
        return control
    return control | _NO_WAITING | (0 if machine.platform.has_lsc else _ONE_TRY)


class _Block:
    """One order of a block's instructions, with the kills that liveness put in."""

    def __init__(self, liveness: Liveness, at: int, steps: Sequence[Step]) -> None:
        self._liveness = liveness
        self.at, self.steps = at, list(steps)
        self.code = [step.instruction for step in steps]
        self.pressure: list[int] = []
        """After each instruction. A kill repeats the figure before it."""

    @property
    def peak(self) -> int:
        return max(self.pressure)

    @cached_property
    def graph(self) -> Dependences:
        return Dependences(self.code)

    @cached_property
    def result_sizes(self) -> list[int]:
        """A result that outlives the block costs the same wherever it is computed."""
        results = (each.dst.var if each.dst else None for each in self.code)
        return [
            0
            if variable is None or self._liveness.is_live_out(self.at, variable)
            else max(min(2 * variable.size, variable.align), variable.size)
            for variable in results
        ]

    @property
    def loads(self) -> int:
        return sum(
            each.is_send and not is_store(each) and not each.ends_thread for each in self.code
        )


class _Scheduler:
    """Tries one strategy on all blocks at a time, so that one pressure analysis judges them all."""

    def __init__(self, liveness: Liveness) -> None:
        self._liveness = liveness
        self._machine = machine = liveness.program.machine
        self.blocks = [_Block(liveness, at, steps) for at, steps in enumerate(liveness.steps)]
        self._measure(self.blocks)
        self._is_sliced = machine.simd == 32 and machine.grf_bytes == 32
        limit = machine.number("-presched-rp") or _DRIVER_LATENCY_LIMIT
        self._latency_limit = self._scaled(limit, machine.rules.schedule_unscaled_registers)

    def lower_pressure(self, other_clustering: bool) -> None:
        """Reorder the crowded blocks. `other_clustering` departs from the default clustering."""
        machine = self._machine
        high = machine.scaled(_HIGH_SLICED_PRESSURE if self._is_sliced else _HIGH_PRESSURE)
        high += not _control(machine) & _FOR_LATENCY
        pending = [block for block in self._candidates() if block.peak >= high]
        if machine.rules.schedule_skips_edge_peaks:
            # No order lowers a peak at either end, which consists of live-in or live-out values.
            pending = [b for b in pending if b.peak not in (b.pressure[0], b.pressure[-1])]
        if machine.rules.schedule_clusters_first:
            tries = [False] if other_clustering else [True, False]
        else:
            tries = [False] if self._is_sliced else [True] if other_clustering else [False, True]
        for clustered in tries:
            order = partial(self._order_for_pressure, clustered)
            pending = self._attempt(pending, order, self._gains)

    def hide_latency(self, waits: bool, once: bool) -> None:
        limit = self._latency_limit
        pending = [block for block in self._candidates() if block.peak < limit and block.loads >= 2]
        group_limits = [self._scaled(each, 48) for each in _GROUP_LIMITS]
        if self._machine.platform.version >= 20 and limit <= group_limits[-1]:
            group_limits.append(limit)
        for group_limit in [limit] if once else group_limits:
            order = partial(self._order_for_latency, group_limit, waits)
            pending = self._attempt(pending, order, lambda _, after: after <= limit)

    def _order_for_pressure(self, clustered: bool, block: _Block) -> list[int]:
        by_net_need = self._machine.rules.schedules_by_net_need
        order = order_by_net_need if by_net_need else order_by_need
        return order(block.graph, block.result_sizes, clustered)

    def _order_for_latency(self, limit: int, waits: bool, block: _Block) -> list[int]:
        return order_for_latency(block.graph, block.pressure, limit, self._machine, waits)

    def _candidates(self) -> Iterable[_Block]:
        return (block for block in self.blocks if len(block.code) in _BLOCK_SIZES)

    def _scaled(self, limit: int, fixed: int) -> int:
        """Scale a limit for 128 registers, of which `fixed` do not grow with the file."""
        return limit * (max(self._machine.grf_count, 128) - fixed) // (128 - fixed)

    def _gains(self, before: int, after: int) -> bool:
        if self._is_sliced and self._machine.has("-abortonspill") and after >= self._latency_limit:
            return False
        if self._machine.rules.schedule_gain_in_percent:
            return (before - after) * 100 >= _LEAST_GAIN * before
        return before - after >= _LEAST_GAIN

    def _attempt(
        self,
        blocks: list[_Block],
        order: Callable[[_Block], list[int]],
        is_better: Callable[[int, int], bool],
    ) -> list[_Block]:
        """Keep the new order where its peak is good enough. Return the other blocks."""
        trials = [_Block(self._liveness, b.at, [b.steps[at] for at in order(b)]) for b in blocks]
        self._measure(trials)
        unchanged = []
        for block, trial in zip(blocks, trials, strict=True):
            if trial.code != block.code and is_better(block.peak, trial.peak):
                self.blocks[block.at] = trial
            else:
                unchanged.append(block)
        return unchanged

    def _measure(self, blocks: list[_Block]) -> None:
        if not blocks:
            return
        live_out = [self._liveness.live_out[block.at] for block in blocks]
        part = replace(self._liveness, steps=[block.steps for block in blocks], live_out=live_out)
        after = compute_pressure(part, {}).after
        for block in blocks:
            for each in block.code:
                is_kill = each.opcode == opcodes.KILL
                block.pressure.append(block.pressure[-1] if is_kill else after[each.id])
