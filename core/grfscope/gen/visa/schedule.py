"""The finalizer's scheduling before allocation: for pressure where it is high, else for latency."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.pressure import Pressure, carried_in_other_files, compute_pressure
from grfscope.gen.builder import MODEL_IDS, Builder, without_inserted_kills
from grfscope.gen.ir import Instruction, Program
from grfscope.gen.visa.dependences import Dependences, is_store
from grfscope.gen.visa.latency_order import order_for_latency
from grfscope.gen.visa.pressure_order import order_by_need, order_by_net_need
from grfscope.target.grf_choice import choose_by_pressure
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
    scheduler = _Scheduler(program, flow)
    if _chooses_count(program):
        # The count follows the pressure, and the order for latency then follows the count.
        scheduler.lower_pressure(machine.grf_count)
        scheduler.hide_latency(chosen_count(scheduler.result()))
        scheduled = scheduler.result()
        count = chosen_count(scheduled)
        if count <= machine.grf_count or machine.platform.name == "NVL":
            return scheduled
        scheduler.lower_pressure(count)
        scheduler.hide_latency(count)
        return replace(scheduler.result(), scheduled_peak=scheduled.scheduled_peak)
    scheduler.lower_pressure(machine.grf_count)
    scheduler.hide_latency(machine.grf_count)
    return scheduler.result()


def chosen_count(program: Program) -> int:
    """Return the size of the register file when allocation starts."""
    machine, peak = program.machine, program.scheduled_peak
    if peak is None:
        return machine.grf_count
    return choose_by_pressure(machine, peak, program.input_registers).grf_count


def _chooses_count(program: Program) -> bool:
    return program.machine.chooses_grf_count and not program.uses_stack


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


def _scaled(limit: int, grf_count: int, fixed: int) -> int:
    """Scale a limit for 128 registers, of which `fixed` do not grow with the file."""
    return limit * (max(grf_count, 128) - fixed) // (128 - fixed)


class _Block:
    """One order of a block's instructions, with the kills that liveness put in."""

    def __init__(
        self, files: Mapping[File, Liveness], at: int, code: Sequence[Instruction]
    ) -> None:
        self._files = files
        self.at, self.code = at, list(code)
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
            if variable is None or self._files[variable.file].is_live_out(self.at, variable)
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

    def __init__(self, program: Program, flow: ControlFlow) -> None:
        self._machine = machine = program.machine
        builder = Builder(program, MODEL_IDS)
        self._files: dict[File, Liveness] = {}
        table = None
        for file in (File.FLAG, File.ADDRESS, File.GRF):
            # Each file's liveness adds its kills, and all of them are scheduled.
            if file is File.GRF or any(each.file is file for each in program.variables):
                liveness = self._files[file] = compute_liveness(program, file, flow, builder, table)
                program, table = liveness.program, liveness.table
        *others, self._liveness = self._files.values()
        self._carried = carried_in_other_files(others)
        self._blocks = [
            _Block(self._files, at, each.instructions) for at, each in enumerate(program.blocks)
        ]
        self._measure(self._blocks)
        self._control = _control(machine)
        self._is_sliced = machine.simd == 32 and machine.grf_bytes == 32

    def result(self) -> Program:
        program = self._liveness.program.with_code(block.code for block in self._blocks)
        if _chooses_count(program):
            program = replace(program, scheduled_peak=self._pressure(self._blocks).highest)
        return without_inserted_kills(program)

    def lower_pressure(self, grf_count: int) -> None:
        """Reorder the crowded blocks."""
        machine, control = self._machine, self._control
        if not control & _FOR_PRESSURE:
            return
        high = (_HIGH_SLICED_PRESSURE if self._is_sliced else _HIGH_PRESSURE) * grf_count // 128
        high += not (control & _FOR_LATENCY or machine.chooses_grf_count)
        pending = [block for block in self._candidates() if block.peak >= high]
        if machine.rules.schedule_skips_edge_peaks:
            # No order lowers a peak at either end, which consists of live-in or live-out values.
            pending = [b for b in pending if b.peak not in (b.pressure[0], b.pressure[-1])]
        departs = control & _OTHER_CLUSTERING
        if machine.rules.schedule_clusters_first:
            tries = [False] if departs else [True, False]
        else:
            tries = [False] if self._is_sliced else [True] if departs else [False, True]
        for clustered in tries:
            order = partial(self._order_for_pressure, clustered)
            pending = self._attempt(pending, order, partial(self._gains, grf_count))

    def hide_latency(self, grf_count: int) -> None:
        limit, control = self._latency_limit(grf_count), self._control
        if not control & _FOR_LATENCY:
            return
        pending = [block for block in self._candidates() if block.peak < limit and block.loads >= 2]
        group_limits = [_scaled(each, grf_count, 48) for each in _GROUP_LIMITS]
        if self._machine.platform.version >= 20 and limit <= group_limits[-1]:
            group_limits.append(limit)
        for group_limit in [limit] if control & _ONE_TRY else group_limits:
            order = partial(self._order_for_latency, group_limit, not control & _NO_WAITING)
            pending = self._attempt(pending, order, lambda _, after: after <= limit)

    def _latency_limit(self, grf_count: int) -> int:
        limit = self._machine.number("-presched-rp") or _DRIVER_LATENCY_LIMIT
        return _scaled(limit, grf_count, self._machine.rules.schedule_unscaled_registers)

    def _order_for_pressure(self, clustered: bool, block: _Block) -> list[int]:
        by_net_need = self._machine.rules.schedules_by_net_need
        order = order_by_net_need if by_net_need else order_by_need
        return order(block.graph, block.result_sizes, clustered)

    def _order_for_latency(self, limit: int, waits: bool, block: _Block) -> list[int]:
        return order_for_latency(block.graph, block.pressure, limit, self._machine, waits)

    def _candidates(self) -> Iterable[_Block]:
        return (block for block in self._blocks if len(block.code) in _BLOCK_SIZES)

    def _gains(self, grf_count: int, before: int, after: int) -> bool:
        must_fit = self._is_sliced and self._machine.has("-abortonspill")
        if must_fit and after >= self._latency_limit(grf_count):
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
        trials = [_Block(self._files, b.at, [b.code[at] for at in order(b)]) for b in blocks]
        self._measure(trials)
        unchanged = []
        for block, trial in zip(blocks, trials, strict=True):
            if trial.code == block.code or not is_better(block.peak, trial.peak):
                unchanged.append(block)
            else:
                self._blocks[block.at] = trial
        return unchanged

    def _pressure(self, blocks: list[_Block]) -> Pressure:
        part = self._liveness.reordered({block.at: block.code for block in blocks})
        return compute_pressure(part, {}, carried=self._carried)

    def _measure(self, blocks: list[_Block]) -> None:
        after = self._pressure(blocks).after if blocks else {}
        for block in blocks:
            for each in block.code:
                is_kill = each.opcode == opcodes.KILL
                block.pressure.append(block.pressure[-1] if is_kill else after[each.id])
