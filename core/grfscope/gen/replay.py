"""Run one pass again from a recorded stage, to learn the reasons for what the compiler did."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec.structs import replace

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import REPLAY_IDS, Builder, without_inserted_kills
from grfscope.gen.ir import Program, Variable
from grfscope.gen.model import run_model
from grfscope.gen.passes.arf.spill_code import PASS_NAMES
from grfscope.gen.passes.colour.causes import crowded_out, record_kept, record_spills
from grfscope.gen.passes.colour.colouring import (
    Colouring,
    colour,
    demand_basic_alignments,
    find_conflicts,
)
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.local import allocate_locally
from grfscope.gen.passes.prepare import prepare
from grfscope.gen.passes.remat import rewrite as remat
from grfscope.gen.passes.remat.def_use import DefUse
from grfscope.gen.passes.spill.fail_safe import Reserve, is_fail_safe
from grfscope.gen.passes.spill.messages import SpillSends
from grfscope.options.settings import Options
from grfscope.target.types import File
from grfscope.views.decisions import Decision

_GUIDED = (
    "This follows the compiler's choice of the values to keep; left to itself, the replay keeps "
    "this one."
)


def replay_colouring(
    program: Program,
    options: Options,
    earlier_spills: Sequence[int] = (),
    file: File = File.GRF,
    table: CodeTable | None = None,
) -> list[Decision]:
    """Colour one file once. `earlier_spills` counts the values that each round before spilled."""
    colouring, context = _colour(program, options, earlier_spills, file, table=table)
    record_spills(colouring, context, PASS_NAMES.get(file, "colour"), len(earlier_spills) + 1)
    return context.decisions


def replay_choice(
    program: Program, spilled: Collection[Variable], earlier_spills: Sequence[int], file: File
) -> list[Decision]:
    """Give registers to the values that the compiler kept, and say what keeps out those it spilled.

    This serves where a near tie makes a free replay choose otherwise. A value for which there is
    room even so gets no decision.
    """
    colouring, context = _colour(program, Options(), earlier_spills, file, set(spilled))
    known = [variable for variable in spilled if variable in colouring.liveness.index]
    colouring = replace(colouring, spilled=crowded_out(colouring, known))
    record_spills(colouring, context, PASS_NAMES.get(file, "colour"), len(earlier_spills) + 1)
    return [replace(each, text=f"{each.text} {_GUIDED}") for each in context.decisions]


def replay_allocation(program: Program) -> list[Decision]:
    """Run all passes from the input. Later rounds then inherit the alignments of earlier ones."""
    machine = program.machine.varied(program.machine.grf_count, None)
    return run_model(replace(program, machine=machine), Options()).decisions


class FirstColouring:
    """Replays the first colouring that spilled, to explain why a value kept its register."""

    def __init__(self, program: Program, options: Options) -> None:
        self._colouring, self._context = _colour(program, options, (), File.GRF)

    def of(self, variable: Variable) -> list[Decision]:
        """Return a variable's decisions. SPILLED means that the replay, unlike IGC, spills it."""
        colouring, context = self._colouring, replace(self._context, decisions=[])
        if variable in colouring.spilled:
            record_spills(colouring, context, "colour", 1)
        elif variable in colouring.liveness.index and variable.precoloured is None:
            record_kept(colouring, context, variable, 1)
        return [each for each in context.decisions if each.value == variable.id]


class RematReplay:
    """Replays remat only as far as the last use of the values that are asked about."""

    def __init__(
        self,
        program: Program,
        spilled: Collection[Variable],
        options: Options,
        table: CodeTable | None = None,
    ) -> None:
        """`program` entered the colouring that failed, and `spilled` is that colouring's choice."""
        liveness, context, _ = _analyse(program, options, (), File.GRF, table)
        self._pending = context.decisions
        self._by_value: dict[int | None, list[Decision]] = {}
        self._last_uses: dict[int | None, int] = {}
        self._positions: Iterator[int] = iter(())
        self._reached = -1
        if remat.applies(context):
            known = [variable for variable in spilled if variable in liveness.index]
            def_use = DefUse(find_conflicts(liveness, context), known, context)
            self._positions = remat.examine_uses(def_use)
            for variable, usage in def_use.usage.items():
                value = variable.origin.id
                self._last_uses[value] = max(usage.last_use, self._last_uses.get(value, 0))

    def about(self, value: int | None) -> list[Decision]:
        """Return the decisions about a value, or with None those about the whole kernel."""
        return self._up_to(self._last_uses.get(value, -1)).get(value, [])

    def whole(self) -> Mapping[int | None, list[Decision]]:
        return self._up_to(sys.maxsize)

    def _up_to(self, position: int) -> Mapping[int | None, list[Decision]]:
        while self._reached < position:
            self._reached = next(self._positions, sys.maxsize)
        for each in self._pending:
            if each.pass_name == "remat":
                self._by_value.setdefault(each.value, []).append(each)
        self._pending.clear()
        return self._by_value


def _colour(
    program: Program,
    options: Options,
    earlier_spills: Sequence[int],
    file: File,
    left_out: Collection[Variable] = (),
    table: CodeTable | None = None,
) -> tuple[Colouring, Context]:
    liveness, context, for_spills = _analyse(program, options, earlier_spills, file, table)
    colouring = colour(liveness, context, None, for_spills, not earlier_spills, left_out=left_out)
    return colouring, context


def _analyse(
    program: Program,
    options: Options,
    earlier_spills: Sequence[int],
    file: File,
    table: CodeTable | None,
) -> tuple[Liveness, Context, int]:
    """Do what precedes a colouring. Also return the registers that it must keep for spills."""
    builder = Builder(program, REPLAY_IDS)
    program = without_inserted_kills(prepare(program, builder))
    context = Context(options, program.machine, builder, ControlFlow(program), table=table)
    demand_basic_alignments(program, context)
    is_last = file is File.GRF and is_fail_safe(program, earlier_spills, context)
    if is_last or (file is File.GRF and earlier_spills):
        program = SpillSends(program, context).set_up(program, fail_safe=is_last)
    for_spills = Reserve(program, context).size if is_last else 0
    liveness = context.liveness(program, file)
    if file is File.GRF:
        allocate_locally(liveness, context)  # For the alignments that it leaves behind.
        context.decisions.clear()
    return liveness, context, for_spills
