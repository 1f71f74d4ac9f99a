"""One allocation in progress: the compiler's passes in its order, in phases that can be resumed."""

from __future__ import annotations

from copy import copy
from typing import Self

from msgspec.structs import replace

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pressure import Pressure, compute_pressure
from grfscope.gen.builder import MODEL_IDS, Builder, without_inserted_kills
from grfscope.gen.history import INPUT, History, Snapshot
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.gen.passes import grf_count, propagation
from grfscope.gen.passes.allowance import tally_round
from grfscope.gen.passes.arf.allocation import allocate_file
from grfscope.gen.passes.arf.spill_code import PASS_NAMES
from grfscope.gen.passes.cleanup.run import clean_up_spills
from grfscope.gen.passes.colour.causes import record_spills
from grfscope.gen.passes.colour.colouring import Colouring, colour, demand_basic_alignments
from grfscope.gen.passes.context import CannotAllocateError, Context
from grfscope.gen.passes.local import allocate_locally
from grfscope.gen.passes.prepare import prepare
from grfscope.gen.passes.remat import rewrite as remat
from grfscope.gen.passes.spill.code import Spiller
from grfscope.gen.passes.spill.fail_safe import Reserve, is_fail_safe, last_round
from grfscope.gen.passes.split_loops import split_around_loops
from grfscope.gen.passes.split_scalars import split_scalars
from grfscope.options.settings import Options
from grfscope.support.numbers import count
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.decisions import Verdict
from grfscope.views.runs import Progress, no_progress

_NEEDED_IN_REGISTERS = (
    Kind.TRANSIENT, Kind.STAGING, Kind.SCRATCH_SETUP, Kind.THREAD_HEADER, Kind.RETURN_ADDRESS,
)  # fmt: skip


class Allocation:
    """Call `enter`, `rematerialize`, `colour_again` and `finish`, each on a fork if need be."""

    def __init__(self, program: Program) -> None:
        builder = Builder(program, MODEL_IDS)
        self.program = prepare(program, builder)
        self.context = Context(Options(), program.machine, builder, ControlFlow(self.program))
        self.history = History(self.program, stages=[Snapshot(INPUT, None, program)])
        self.progress: Progress = no_progress
        self._places: dict[Variable, int] = {}
        self._failed: Colouring | None = None
        """The colouring of round 1, while it leaves something to spill."""
        self._sizing: grf_count.Sizing | None = None
        """None if the register count is fixed."""

    def fork(self, options: Options, progress: Progress) -> Self:
        """Return a copy that goes on under other options. It starts with no decisions."""
        other, context, history = copy(self), self.context, self.history
        other.context = Context(
            options,
            context.machine,
            copy(context.builder),
            context.flow,
            context.demands.copy(),
            table=context.table,
        )
        other.history = replace(history, stages=[*history.stages], spilled=[*history.spilled])
        other.progress = progress
        return other

    def enter(self) -> None:
        """Allocate the flag and address registers, and try the first colouring."""
        history, context = self.history, self.context
        if context.machine.chooses_grf_count:
            self._resize(grf_count.first_choice(self.program, context))
        demand_basic_alignments(self.program, context)
        self._allocate_special_files()
        self.progress("Finding live ranges")
        liveness = self._liveness()
        is_on = not context.switched_off("colour")
        places = allocate_locally(liveness, context) if is_on else None
        self._list(liveness)
        self.program = liveness.program
        if not is_on:
            history.failure = history.failure or "No registers are chosen, because colour is off."
        elif places is None:
            self.progress("Colouring")
            early = not context.machine.rules.grows_file_before_remat
            self._settle(
                self._grown(colour(liveness, context, pressure=history.pressure), early), 1
            )
        else:
            self._places = places

    def rematerialize(self) -> None:
        if self._failed is not None and remat.applies(self.context):
            self.progress("Rematerializing")
            done = remat.rematerialize(self._failed, self._failed.spilled, self.context)
            self.history.remat_added, self.history.remat_removed = done.added, done.removed
            if done.added or done.removed:
                self.program = self._keep("remat", done.program)

    def colour_again(self) -> None:
        """Split scalars, and repeat round 1 if that or remat has changed the code."""
        failed = self._failed
        if failed is None:
            return
        is_listed = self.program is failed.liveness.program and _lists_again(self.context.machine)
        if (split := split_scalars(self.program, failed, self.context)) is not None:
            self.program = self._keep("split-scalars", split)
        if self.program is not failed.liveness.program:
            self.progress("Colouring again")
            liveness = self._liveness()
            pressure = self._list(liveness) if is_listed else None
            self._settle(self._grown(colour(liveness, self.context, pressure=pressure)), 1)
        elif not self.context.machine.rules.grows_file_before_remat:
            self._settle(self._grown(failed), 1)

    def finish(self) -> None:
        history = self.history
        try:
            if self._failed is not None:
                self._spill_until_it_fits(self._failed)
        except CannotAllocateError as error:
            history.failure = history.failure or str(error)
        self._failed, history.table = None, self.context.table
        if history.failure is None and not self.context.switched_off("allocate"):
            program = without_inserted_kills(self.program)
            program = replace(program, places={**program.places, **self._places})
            self._keep("allocate", self._propagate_fills(program))

    def _propagate_fills(self, program: Program) -> Program:
        history, machine = self.history, self.context.machine
        done = propagation.propagate_fills(program, self.context) if history.spill_bytes else None
        if done is None:
            return program
        if not program.uses_stack:
            # The compiler compares an offset that counts private memory with one that does not.
            end = done.end and done.end + machine.private_bytes
            history.spill_bytes = min(history.spill_bytes, machine.spill_size(end))
        return program if done.program is program else self._keep(propagation.NAME, done.program)

    def _grown(self, colouring: Colouring, early: bool = False, round_: int = 1) -> Colouring:
        """Colour again in a larger file for as long as the finalizer would enlarge it."""
        context = self.context
        while colouring.spilled and self._sizing:
            before = self._sizing.grf_count
            self._resize(grf_count.after_failure(self._sizing, colouring, context, early))
            if self._sizing.grf_count == before:
                break
            self.progress(f"Colouring with {self._sizing.grf_count} registers")
            colouring = colour(self._liveness(), context, is_first_round=round_ == 1)
            self.program = colouring.liveness.program
        return colouring

    def _resize(self, sizing: grf_count.Sizing) -> None:
        """Earlier stages take the new count too, so that all are shown against one budget."""
        history, context, self._sizing = self.history, self.context, sizing
        if sizing.grf_count != context.machine.grf_count:
            context.machine = machine = replace(context.machine, grf_count=sizing.grf_count)
            self.program = replace(self.program, machine=machine)
            history.prepared = replace(history.prepared, machine=machine)
            history.stages = [
                replace(each, program=replace(each.program, machine=machine))
                for each in history.stages
            ]
        history.grf_reason = sizing.explanation(context.machine.threads_per_eu)

    def _settle(self, colouring: Colouring, round_: int) -> None:
        self._failed = colouring if colouring.spilled else None
        if not colouring.spilled:
            self._places = colouring.places
            text = f"In round {round_}, {colouring.method} colouring finds room for everything."
            self.context.decide("colour", colouring.method, Verdict.ALLOCATED, text, round=round_)

    def _allocate_special_files(self) -> None:
        history = self.history
        for file, name in PASS_NAMES.items():
            self.progress(f"Allocating {file} registers")
            done = allocate_file(self.program, file, self.context)
            self.program = done.program
            history.failure = history.failure or done.failure
            if file is File.FLAG:
                history.flag_spill = done.spills
            else:
                history.address_spill = done.spills
            if done.spills.variables:
                self._keep(name, done.program)

    def _spill_until_it_fits(self, colouring: Colouring) -> None:
        context, spiller = self.context, Spiller(self.program, self.context)
        rounds, counts = last_round(context), list[int]()
        for round_ in range(1, rounds + 1):
            reserve = None
            if is_fail_safe(self.program, counts, context):
                self.program = spiller.messages.set_up(self.program, fail_safe=True)
                reserve = self._reserve(round_)
            if round_ > 1 or reserve is not None:
                self.progress(f"Colouring, round {round_}")
                reserved = reserve.size if reserve else 0
                self._failed = None
                del colouring  # The next one then needs no fresh memory.
                colouring = colour(self._liveness(), context, None, reserved, round_ == 1)
                colouring = colouring if reserve else self._grown(colouring, round_=round_)
                self._settle(colouring, round_)
            if not colouring.spilled:
                return
            self._spill(spiller, colouring, round_, reserve)
            if reserve is not None:
                self._places = colouring.places | reserve.places
                return
            counts.append(len(colouring.spilled))
        raise CannotAllocateError(
            f"It still spills after {count(rounds, 'round')} (colour.max_rounds): the last wanted "
            f"{colouring.pressure.peak} registers, and {colouring.usable} are free to use."
        )

    def _reserve(self, round_: int) -> Reserve:
        reserve = Reserve(self.program, self.context)
        self.context.decide(
            "grf-spill", "fail-safe", Verdict.ALLOCATED,
            f"Round {round_} is the fail-safe one: it keeps {count(reserve.size, 'register')} for "
            "spill code, so that it is sure to be the last.",
            option="grf-spill.fail_safe_round", round=round_, registers=reserve.size,
        )  # fmt: skip
        return reserve

    def _spill(
        self, spiller: Spiller, colouring: Colouring, round_: int, reserve: Reserve | None
    ) -> None:
        history, context = self.history, self.context
        record_spills(colouring, context, "colour", round_)
        _refuse_hopeless(colouring, round_, reserve is not None)
        history.spilled += colouring.spilled
        history.tally = tally_round(history.tally, colouring, context, round_)
        if context.switched_off("grf-spill"):
            left = count(len(colouring.spilled), "value")
            raise CannotAllocateError(f"No register is left for {left}, and grf-spill is off.")
        self.progress(f"Spilling, round {round_}")
        program = colouring.liveness.program
        if round_ == 1 and reserve is None:
            splits = split_around_loops(colouring, context)
            program, split_temps, spiller.loop_constants, spiller.confined, copied_dead = splits
            spiller.slots.unshared = copied_dead
            spiller.split_temps.update(split_temps)
            if split_temps or spiller.loop_constants:
                self._keep("split-loops", program)
        program = self._keep("grf-spill", spiller.insert(program, colouring, reserve), round_)
        history.spill_bytes = context.machine.spill_size(spiller.slots.size)
        cleaned = None if reserve else clean_up_spills(program, spiller, colouring.pressure)
        self.program = self._keep("spill-cleanup", cleaned, round_) if cleaned else program

    def _liveness(self) -> Liveness:
        return self.context.liveness(without_inserted_kills(self.program))

    def _list(self, liveness: Liveness) -> Pressure:
        """Make this code the stage `colour`, in place of any earlier one."""
        history, pressure = self.history, compute_pressure(liveness, self.context.demands.aligns)
        history.liveness, history.pressure = liveness, pressure
        history.stages = [each for each in history.stages if each.name != "colour"]
        self._keep("colour", liveness.program)
        return pressure

    def _keep(self, pass_name: str, program: Program, round_: int = 1) -> Program:
        name = pass_name if round_ == 1 else f"{pass_name}.{round_}"
        aligns = dict(self.context.demands.aligns)
        self.history.stages.append(Snapshot(name, pass_name, program, aligns))
        return program


def _lists_again(machine: Machine) -> bool:
    """Return whether the compiler's pressure listing is of the colouring after scalars are split.

    It lists each colouring of round 1 until remat has run, and IGC 2.x keeps only the last listing.
    """
    is_narrow = machine.simd < machine.grf_bytes or machine.is_cm or machine.has("-forceremat")
    return machine.rules.overwrites_listing and (machine.has("-noremat") or not is_narrow)


def _refuse_hopeless(colouring: Colouring, round_: int, is_fail_safe: bool) -> None:
    """Fail if a value that spill code itself needs is spilled, since that would never end."""
    for variable in colouring.spilled:
        can_wait = is_fail_safe and variable.kind in (Kind.TRANSIENT, Kind.STAGING)
        is_mirror = variable in colouring.liveness.references.points_to.addressed
        if variable.kind in _NEEDED_IN_REGISTERS and (is_mirror or not can_wait):
            owner = f" for {variable.origin.label}" if variable.parent else ""
            raise CannotAllocateError(
                f"In round {round_} no register is left for a {variable.size}-byte value{owner} "
                f"that cannot be spilled; {colouring.usable} registers are free to use."
            )
