"""The model's run."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress

from grfscope.gen.checker import check
from grfscope.gen.g4.dump import MODEL_MARK
from grfscope.gen.g4.printer import print_program
from grfscope.gen.history import History
from grfscope.gen.ir import Program, Variable
from grfscope.gen.model import stage_after
from grfscope.gen.present.run import ALLOCATE, COLOUR, GenRun
from grfscope.gen.present.source import Source
from grfscope.gen.present.stage import StageCode
from grfscope.gen.present.traffic import count_scratch
from grfscope.options.settings import Options
from grfscope.target.types import File
from grfscope.views.checking import CheckResult
from grfscope.views.decisions import Decision
from grfscope.views.runs import Outcome, Progress, Stage
from grfscope.views.stage import Origin


class GenModelRun(GenRun):
    def __init__(
        self, history: History, notes: Sequence[str], source: Source, progress: Progress
    ) -> None:
        stages = [Stage(each.name, each.pass_name) for each in history.stages]
        main = COLOUR if any(each.name == COLOUR for each in stages) else stages[0].name
        super().__init__(Origin.MODEL, stages, main, source)
        self._history, self._notes = history, tuple(notes)
        self._builder.table = history.table
        if history.liveness is not None:
            self._builder.flows.add(history.liveness.program, history.liveness.flow)
        self._check: CheckResult | None = None
        if self.final_stage == ALLOCATE:
            progress("Checking the allocation")
            self._check = check(history.prepared, self._programs[-1])

    @cached_property
    def outcome(self) -> Outcome:
        history = self._history
        pressure = None
        if history.pressure is not None:
            is_real = [each.is_real for each in history.pressure.code]
            pressure = tuple(compress(history.pressure.by_position.tolist(), is_real))
        fits = history.failure is None
        last = self._programs[-1]
        counts = count_scratch(last, self._builder.flows.of(last)) if fits else (None, None, None)
        spills, fills, in_loops = counts
        colourings = (dict(d.numbers) for d in history.decisions if d.pass_name == COLOUR)
        usable = next(filter(None, (numbers.get("usable") for numbers in colourings)), None)
        return Outcome(
            pressure=pressure,
            peak=history.pressure.peak if history.pressure else None,
            spill_bytes=history.spill_bytes if fits else None,
            spilled=tuple(dict.fromkeys(variable.label for variable in history.spilled)),
            spills=spills,
            fills=fills,
            fills_in_loops=in_loops,
            remat_added=history.remat_added,
            remat_removed=history.remat_removed,
            flag_spill=history.flag_spill,
            address_spill=history.address_spill,
            grf_count=history.prepared.machine.grf_count,
            grf_reason=history.grf_reason,
            grf_usable=None if usable is None else int(usable),
            over_allowance=history.tally.excess,
            check=self._check,
            failure=history.failure,
            notes=self._notes,
        )

    def text(self, stage: str) -> str:
        program = stage_after(self._history, stage).program
        # Any earlier stage reads back as an input of the model.
        has_spills = any(slot is not None for slot in program.slots.values())
        is_late = has_spills or (self.final_stage == ALLOCATE and program is self._programs[-1])
        return print_program(program, [MODEL_MARK] * is_late)

    def _code(self, stage: str) -> StageCode:
        history, snapshot = self._history, stage_after(self._history, stage)
        if history.liveness is not None and history.liveness.program is snapshot.program:
            return StageCode(
                snapshot.program, snapshot.aligns, liveness=history.liveness, count=history.pressure
            )
        return StageCode(snapshot.program, snapshot.aligns)

    @cached_property
    def _programs(self) -> Sequence[Program]:
        return [each.program for each in self._history.stages]

    @property
    def _own_decisions(self) -> Sequence[Decision]:
        return self._history.decisions

    @property
    def _first_to_spill(self) -> tuple[Program, Options] | None:
        history = self._history
        later = (each.pass_name in ("split-loops", "grf-spill") for each in history.stages[1:])
        entered = (each.program for each in compress(history.stages, later))
        return next(((program, history.options) for program in entered), None)

    @cached_property
    def _spilled(self) -> Collection[Variable]:
        others = [each for each in self._programs[-1].slots if each.file is not File.GRF]
        return [*self._history.spilled, *others]
