"""The automatic register count: a first choice by pressure, and growth after a failed colouring."""

from __future__ import annotations

import math
import re
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.analyses.pressure import carried_in_other_files, compute_pressure
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.ir import Form, Operand, Program
from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.target.grf_choice import (
    Choice,
    choose_by_pressure,
    selectable_counts,
    spill_allowance,
)
from grfscope.target.platforms import USUAL_GRF_COUNT
from grfscope.target.types import File
from grfscope.views.decisions import Verdict

RULE = "grf-count"


class Sizing(Struct, frozen=True):
    """How the register count came about so far."""

    grf_count: int
    reasons: tuple[str, ...]
    steps_left: int
    has_stayed: bool = False

    def explanation(self, threads: int | None) -> str:
        each = f" ({threads} threads per EU)" if threads else ""
        return " ".join([f"The kernel gets {self.grf_count} registers{each}.", *self.reasons])


def first_choice(program: Program, context: Context) -> Sizing:
    machine = program.machine
    steps = machine.number("-GRFBumpUpNumber")
    if program.uses_stack:
        choice, steps = Choice(USUAL_GRF_COUNT, "Stack calls rule out any other count."), 0
    elif machine.has("-nopresched") or (machine.is_cm and not machine.has("-presched")):
        reason = (
            f"The scheduler, which would pick a size, does not run: {USUAL_GRF_COUNT} is first."
        )
        choice = Choice(USUAL_GRF_COUNT, reason)
    else:
        pressure = _scheduler_pressure(program, context)
        choice = choose_by_pressure(machine, pressure, program.input_registers)
    context.decide("colour", RULE, Verdict.ALLOCATED, choice.reason, registers=choice.grf_count)
    return Sizing(choice.grf_count, (choice.reason,), 1 if steps is None else steps)


def _scheduler_pressure(program: Program, context: Context) -> int:
    if program.scheduled_peak is not None:
        return program.scheduled_peak
    builder = copy(context.builder)
    table = context.table = CodeTable(program, context.table)
    liveness, *others = (
        compute_liveness(program, file, context.flow, builder, table) for file in File
    )
    pressure = compute_pressure(liveness, {}, carried=carried_in_other_files(others))
    held = _held_in_accumulators(liveness.program)
    return max([pressure.highest, *(pressure.after[id_] + rows for id_, rows in held.items())])


def _held_in_accumulators(program: Program) -> dict[int, int]:
    """Return, by instruction, the registers' worth of values that wait in accumulators after it.

    The scheduler saw these in general registers, since accumulators replace them only later.
    An accumulator that the hardware itself needs is not named by both its writer and its reader.
    """
    held: dict[int, int] = {}
    for block in program.blocks:
        code = block.instructions
        written: dict[str, tuple[int, int]] = {}
        for at, each in enumerate(code):
            for name in {_accumulator(source) for source in each.srcs} & written.keys():
                since, rows = written[name]
                for waiting in code[since:at]:
                    held[waiting.id] = held.get(waiting.id, 0) + rows
                written[name] = at, rows
            if each.opcode in opcodes.IMPLICIT_ACCUMULATOR or "AccWrEn" in each.options:
                written.pop("acc0", None)
            if each.dst is not None and (name := _accumulator(each.dst)):
                written[name] = at, program.machine.rows(each.lanes * each.dst.type_size)
    return held


def _accumulator(operand: Operand) -> str:
    found = re.search(r"acc\d+", operand.text) if operand.form is Form.ARCHITECTURE else None
    return found[0] if found else ""


def after_failure(sizing: Sizing, colouring: Colouring, context: Context, early: bool) -> Sizing:
    """Return the next size if this colouring's spills call for it, or else the same one.

    A colouring is `early` if remat has yet to run, and the compiler waits for that before it grows.
    """
    machine, now = context.machine, sizing.grf_count
    larger = next((each for each in selectable_counts(machine) if each > now), None)
    if larger is None or not machine.rules.grows_file or colouring.liveness.program.uses_stack:
        return sizing
    size, allowed = sum(each.size for each in colouring.spilled), spill_allowance(machine, now)
    hopeless = [each for each in colouring.spilled if math.isinf(colouring.cost(each))]
    addressed = colouring.liveness.references.points_to.addressed
    is_forced = any(each.no_spill or each in addressed for each in hopeless)
    failure = f"With {now}, colouring finds no room for {size:,} B"
    if early and not is_forced:
        return sizing
    if not (sizing.steps_left or is_forced):
        return _stays(sizing, f"{failure}, but -GRFBumpUpNumber allows no more growth.", context)
    if hopeless:
        why = "including a value that cannot be spilled"
    elif machine.threads_per_eu == machine.platform.threads_per_eu(larger):
        why = "and the next size costs no threads"
    elif size >= allowed:
        why = (
            f"and spills must stay below {allowed:,} B"
            if allowed
            else "and nothing may spill at that size"
        )
    else:
        return _stays(sizing, f"{failure}, which is below {allowed:,} B, so it stays.", context)
    reason = f"{failure}, {why}, so the file grows to {larger}."
    context.decide("colour", RULE, Verdict.ALLOCATED, reason, registers=larger, bytes=size)
    return Sizing(larger, (*sizing.reasons, reason), max(sizing.steps_left - 1, 0))


def _stays(sizing: Sizing, reason: str, context: Context) -> Sizing:
    """Only the first refusal at a size is told, since each later round would repeat it."""
    if sizing.has_stayed:
        return sizing
    context.decide("colour", RULE, Verdict.REFUSED, reason, registers=sizing.grf_count)
    return replace(sizing, reasons=(*sizing.reasons, reason), has_stayed=True)
