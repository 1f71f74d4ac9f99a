"""The model: the compiler's passes, in its order, from the allocator's input alone."""

from __future__ import annotations

from dataclasses import replace

from grfscope.decisions import Verdict
from grfscope.errors import GrfscopeError
from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.builder import MODEL_IDS, Builder, without_inserted_kills
from grfscope.gen.history import INPUT, History, Snapshot
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.gen.passes.arf.allocation import allocate_file
from grfscope.gen.passes.arf.spill_code import PASS_NAMES
from grfscope.gen.passes.cleanup.run import clean_up_spills
from grfscope.gen.passes.colour.causes import record_spills
from grfscope.gen.passes.colour.colouring import Colouring, colour, demand_basic_alignments
from grfscope.gen.passes.context import CannotAllocateError, Context, plural
from grfscope.gen.passes.local import allocate_locally
from grfscope.gen.passes.prepare import prepare
from grfscope.gen.passes.remat import rewrite as remat
from grfscope.gen.passes.spill.code import Spiller
from grfscope.gen.passes.spill.fail_safe import Reserve
from grfscope.gen.passes.split_loops import split_around_loops
from grfscope.gen.passes.split_scalars import split_scalars
from grfscope.options import Options, passes_of
from grfscope.runs import Progress, no_progress
from grfscope.view import File

_NEEDED_IN_REGISTERS = (
    Kind.TRANSIENT, Kind.STAGING, Kind.SCRATCH_SETUP, Kind.THREAD_HEADER, Kind.RETURN_ADDRESS,
)  # fmt: skip


def run_model(program: Program, options: Options, progress: Progress = no_progress) -> History:
    builder = Builder(program, MODEL_IDS)
    prepared = prepare(program, builder)
    context = Context(options, program.machine, builder, ControlFlow(prepared))
    history = History(prepared, [Snapshot(INPUT, None, program)], context.decisions)
    try:
        _Allocation(history, context, progress).run()
    except CannotAllocateError as error:
        history.failure = history.failure or str(error)
    return history


def stage_after(history: History, name: str) -> Snapshot:
    """Return a stage by its name, or the code at the point of a pass that changed nothing."""
    for stage in history.stages:
        if stage.name == name:
            return stage
    order = [spec.name for spec in passes_of("gen")]
    if name not in order:
        known = dict.fromkeys([INPUT, *order, *(stage.name for stage in history.stages)])
        raise GrfscopeError(f"there is no stage {name!r}; the stages are {', '.join(known)}")
    if name == order[-1]:
        return history.stages[-1]
    earlier = {INPUT, *order[: order.index(name)]}
    return [stage for stage in history.stages if stage.name in earlier][-1]


class _Allocation:
    def __init__(self, history: History, context: Context, progress: Progress) -> None:
        self._history, self._context, self._progress = history, context, progress
        self._program = history.prepared
        self._spiller = Spiller(self._program, context)

    def run(self) -> None:
        history, context = self._history, self._context
        demand_basic_alignments(self._program, context)
        self._allocate_special_files()
        self._progress("Finding live ranges")
        liveness = self._liveness()
        places = allocate_locally(liveness, context) if context.options.enabled("colour") else None
        history.pressure = compute_pressure(liveness, context.demands.aligns)
        self._keep("colour", liveness.program)
        if context.switched_off("colour"):
            raise CannotAllocateError("No registers are chosen, because colour is off.")
        if places is None:
            places = self._colour_and_spill(liveness)
        if history.failure is None and not context.switched_off("allocate"):
            program = without_inserted_kills(self._program)
            self._keep("allocate", replace(program, places={**program.places, **places}))

    def _allocate_special_files(self) -> None:
        history = self._history
        for file, name in PASS_NAMES.items():
            self._progress(f"Allocating {file} registers")
            done = allocate_file(self._program, file, self._context)
            self._program = done.program
            history.failure = history.failure or done.failure
            if file is File.FLAG:
                history.flag_spill = done.spills
            else:
                history.address_spill = done.spills
            if done.spills.variables:
                self._keep(name, done.program)

    def _colour_and_spill(self, liveness: Liveness) -> dict[Variable, int]:
        context, machine = self._context, self._context.machine
        rounds = context.options.colour.max_rounds + 2 * machine.is_cm
        fail_safe_round = self._fail_safe_round(liveness, rounds)
        for round_ in range(1, rounds + 1):
            self._progress(f"Colouring, round {round_}")
            reserve = None
            if fail_safe_round is not None and round_ in (fail_safe_round, rounds):
                self._program = self._spiller.messages.set_up(self._program, fail_safe=True)
                reserve = self._reserve(round_)
            if round_ > 1 or reserve is not None:
                liveness = self._liveness()
            colouring = colour(liveness, context, None, reserve.size if reserve else 0, round_ == 1)
            if colouring.spilled and round_ == 1:
                colouring = self._avoid_spills(colouring, reserve)
            if not colouring.spilled:
                text = f"In round {round_}, {colouring.method} colouring finds room for everything."
                context.decide("colour", colouring.method, Verdict.ALLOCATED, text, round=round_)
                return colouring.places
            self._spill(colouring, round_, reserve)
            if reserve is not None:
                return colouring.places | reserve.places
            is_last_chance = (
                round_ + 1 == fail_safe_round == context.options.grf_spill.fail_safe_round
            )
            if is_last_chance and len(colouring.spilled) < 2:
                fail_safe_round = round_ + 2
        raise CannotAllocateError(
            f"It still spills after {plural(rounds, 'round')} (colour.max_rounds): the last wanted "
            f"{colouring.pressure.peak} registers, and {colouring.usable} are free to use."
        )

    def _fail_safe_round(self, liveness: Liveness, rounds: int) -> int | None:
        machine, options = self._context.machine, self._context.options.grf_spill
        is_on = options.fail_safe and not machine.has("-nofailsafera")
        if not is_on or machine.is_cm or self._program.uses_stack:
            return None
        if liveness.references.points_to.addressed:
            return rounds
        has_dpas = any(each.opcode in opcodes.DPAS for each in self._program.instructions())
        return options.fail_safe_round + 2 * (machine.is_current and has_dpas)

    def _reserve(self, round_: int) -> Reserve:
        reserve = Reserve(self._program, self._context)
        self._context.decide(
            "grf-spill", "fail-safe", Verdict.ALLOCATED,
            f"Round {round_} is the fail-safe one: it keeps {plural(reserve.size, 'register')} for "
            "spill code, so that it is sure to be the last.",
            option="grf-spill.fail_safe_round", round=round_, registers=reserve.size,
        )  # fmt: skip
        return reserve

    def _avoid_spills(self, failed: Colouring, reserve: Reserve | None) -> Colouring:
        """Try remat and scalar splitting, and colour again if either changed something."""
        history, context = self._history, self._context
        program = before = failed.liveness.program
        if remat.applies(context):
            self._progress("Rematerializing")
            done = remat.rematerialize(failed, failed.spilled, context)
            history.remat_added, history.remat_removed = done.added, done.removed
            if done.added or done.removed:
                program = self._keep("remat", done.program)
        if (split := split_scalars(program, failed, context)) is not None:
            program = self._keep("split-scalars", split)
        if program is before:
            return failed
        self._progress("Colouring again")
        self._program = program
        return colour(self._liveness(), context, None, reserve.size if reserve else 0)

    def _spill(self, colouring: Colouring, round_: int, reserve: Reserve | None) -> None:
        history, context, spiller = self._history, self._context, self._spiller
        record_spills(colouring, context, "colour", round_)
        _refuse_hopeless(colouring, round_, reserve is not None)
        history.spilled += colouring.spilled
        if context.switched_off("grf-spill"):
            count = plural(len(colouring.spilled), "value")
            raise CannotAllocateError(f"No register is left for {count}, and grf-spill is off.")
        self._progress(f"Spilling, round {round_}")
        program = colouring.liveness.program
        if round_ == 1 and reserve is None:
            program, stand_ins = split_around_loops(program, colouring, context)
            spiller.stand_ins.update(stand_ins)
            if stand_ins:
                self._keep("split-loops", program)
        program = self._keep("grf-spill", spiller.insert(program, colouring, reserve), round_)
        machine, size = context.machine, spiller.slots.size
        history.spill_bytes = machine.rows(size) * machine.grf_bytes if machine.is_current else size
        cleaned = None if reserve else clean_up_spills(program, spiller, colouring.pressure)
        self._program = self._keep("spill-cleanup", cleaned, round_) if cleaned else program

    def _liveness(self) -> Liveness:
        program, context = without_inserted_kills(self._program), self._context
        return compute_liveness(program, File.GRF, context.flow, context.builder)

    def _keep(self, pass_name: str, program: Program, round_: int = 1) -> Program:
        name = pass_name if round_ == 1 else f"{pass_name}.{round_}"
        aligns = dict(self._context.demands.aligns)
        self._history.stages.append(Snapshot(name, pass_name, program, aligns))
        return program


def _refuse_hopeless(colouring: Colouring, round_: int, is_fail_safe: bool) -> None:
    """Spilling what spill code itself needs would go on for ever."""
    for variable in colouring.spilled:
        can_wait = is_fail_safe and variable.kind in (Kind.TRANSIENT, Kind.STAGING)
        is_mirror = variable in colouring.liveness.references.points_to.addressed
        if variable.kind in _NEEDED_IN_REGISTERS and (is_mirror or not can_wait):
            owner = f" for {variable.origin.label}" if variable.parent else ""
            raise CannotAllocateError(
                f"In round {round_} no register is left for a {variable.size}-byte value{owner} "
                f"that cannot be spilled; {colouring.usable} registers are free to use."
            )
