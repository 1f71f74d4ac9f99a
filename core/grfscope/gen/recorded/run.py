"""The compiler's run."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace

from grfscope.gen.g4.printer import print_program
from grfscope.gen.ir import Program, Variable
from grfscope.gen.present.physical import by_register
from grfscope.gen.present.run import ALLOCATE, COLOUR, GenRun
from grfscope.gen.present.source import Source
from grfscope.gen.present.stage import StageCode
from grfscope.gen.recorded.chain import Chain, allocation_steps
from grfscope.gen.recorded.events import Events
from grfscope.gen.recorded.link import Linked, Linker
from grfscope.gen.recorded.reasons import Choice, RecordedReasons
from grfscope.gen.recorded.series import (
    ADDRESS_SPILL,
    FLAG_SPILL,
    GRF_SPILL,
    PROPAGATION,
    REMAT,
    PassDump,
)
from grfscope.gen.recorded.trace import RpeListing
from grfscope.options.settings import PASSES, Options
from grfscope.support.errors import GrfscopeError
from grfscope.support.pasted import read_dump
from grfscope.target.types import File
from grfscope.views.decisions import Decision
from grfscope.views.lazy_decisions import WithReplay
from grfscope.views.runs import Outcome, Stage
from grfscope.views.stage import Origin, Role

_SPILLED_FILES = {ADDRESS_SPILL: File.ADDRESS, FLAG_SPILL: File.FLAG, GRF_SPILL: File.GRF}


class GenRecordedRun(GenRun):
    """The stages of allocation are read together; others singly, when they are asked for."""

    def __init__(
        self,
        chain: Chain,
        listing: RpeListing | None,
        outcome: Outcome,
        source: Source,
        origin: Origin = Origin.RECORDED,
    ) -> None:
        series = chain.files.series
        self._chain, self._files = chain, chain.files
        self._listing, self._outcome = listing, outcome
        self._steps, main = allocation_steps(series, listing)
        self._dumps = [*series.before, *self._steps, *series.after]
        passes = {spec.name for spec in PASSES}
        stages = [
            Stage(each.name, each.step if each.step in passes else None) for each in self._dumps
        ]
        super().__init__(origin, stages, main.name, source)

    @cached_property
    def outcome(self) -> Outcome:
        if self._steps[0].step != ALLOCATE:
            return self._outcome
        # All that is left to count is the live registers, as in an `.asm`.
        view = self.view(self.main_stage)
        figures = zip(view.lines, view.pressure[File.GRF], strict=True)
        live = tuple(int(n) for line, n in figures if line.role not in (Role.LABEL, Role.MARKER))
        return replace(self._outcome, pressure=live, peak=max(live, default=0))

    @property
    def final_stage(self) -> str:
        return self._steps[-1].name

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        return WithReplay(self._shipped, lambda: map(self._renamed, self._reasons.refusals))

    def read_allocation(self) -> None:
        """Read its stages now, so that a damaged one is reported at once and not by some pane."""
        self._linked(self._index(self._steps[-1].name))

    def text(self, stage: str) -> str:
        dump = self._dumps[self._index(stage)]
        return print_program(self._code(stage).program) if stage == COLOUR else read_dump(dump.path)

    def _code(self, stage: str) -> StageCode:
        program = self._linked(self._index(stage)).program
        if stage == COLOUR and self._listing is not None:
            ids = (each.id for each in program.instructions())
            return StageCode(program, pressure=dict(zip(ids, self._listing.pressure, strict=True)))
        is_bare = self._steps[0].step in (PROPAGATION, ALLOCATE)
        return StageCode(program, analysed=by_register(program) if is_bare else None)

    def _index(self, stage: str) -> int:
        names = [each.name for each in self._dumps]
        if stage not in names:
            raise GrfscopeError(f"there is no stage {stage!r}; the stages are {', '.join(names)}")
        return names.index(stage)

    def _linked(self, index: int) -> Linked:
        """Link the dumps before or after allocation, one by one, until this stage is reached."""
        stages, linker = self._allocation
        while index not in stages:
            if index < min(stages):
                at = min(stages) - 1
                stages[at] = linker.precede(stages[at + 1], self._files.dump(self._dumps[at]))
            else:
                at = max(stages) + 1
                stages[at] = linker.follow(stages[at - 1], self._files.dump(self._dumps[at]), None)
        return stages[index]

    @cached_property
    def _allocation(self) -> tuple[dict[int, Linked], Linker]:
        stages, linker = self._chain.link(self._listing)
        return dict(enumerate(stages, len(self._files.series.before))), linker

    @cached_property
    def _stages(self) -> list[tuple[PassDump, Linked]]:
        return [(each, self._linked(self._index(each.name))) for each in self._steps]

    @cached_property
    def _programs(self) -> Sequence[Program]:
        return [stage.program for _, stage in self._stages]

    @cached_property
    def _own_decisions(self) -> Sequence[Decision]:
        return [
            decision if decision.origin is self.origin else replace(decision, origin=self.origin)
            for at, (_, stage) in enumerate(self._stages)
            if stage.added or stage.removed or stage.spilled
            for decision in self._events(at)
        ]

    def _events(self, at: int) -> Events:
        each, stage = self._stages[at]
        flow = self._builder.flows.of(stage.program)
        return Events(stage, flow, each.step, each.round if self._is_direct(at) else None)

    @cached_property
    def _spilled(self) -> Collection[Variable]:
        return [*self._programs[-1].slots, *self._spilled_later]

    @cached_property
    def _spilled_later(self) -> list[Variable]:
        """Return the spilled values that only the `.asm` reports, as the dumps end earlier."""
        last, labels = self._programs[-1], set(self._outcome.spilled or ())
        if any(each.file is File.GRF for each in last.slots):
            return []
        return [each for each in last.variables if each.label in labels]

    @property
    def _names(self) -> Mapping[int, str]:
        return self._allocation[1].book.names

    @property
    def _first_to_spill(self) -> tuple[Program, Options] | None:
        firsts = (at for at, e in enumerate(self._steps) if (e.step, e.round) == (GRF_SPILL, 1))
        program = next(map(self._entered, firsts), None)
        return None if program is None else (program, Options())

    def _decisions_about(self, value: int) -> list[Decision]:
        return [*self._by_value[value], *map(self._renamed, self._reasons.about(value))]

    def _renamed(self, replayed: Decision) -> Decision:
        """Update the labels in a decision where the spill code has since corrected them."""
        if not self._names or "%" not in replayed.text:
            return replayed
        text = re.sub(r"%\w+", lambda name: self._labels.get(name[0], name[0]), replayed.text)
        return replace(replayed, text=text)

    @cached_property
    def _labels(self) -> dict[str, str]:
        variables = self._variables
        return {variables[id_].label: name for id_, name in self._names.items() if id_ in variables}

    def _is_direct(self, at: int) -> bool:
        """Return whether a stage spills, and no earlier round of that is missing."""
        each = self._steps[at]
        rounds = sum(other.step == each.step for other in self._steps[: at + 1])
        return each.step in _SPILLED_FILES and rounds == each.round

    def _entered(self, at: int) -> Program | None:
        """Return the code that the pass of a stage started from, if no dump is missing between."""
        numbers = [each.number for each in self._steps[: at + 1] if each.step != COLOUR]
        if at and self._steps[at - 1].step == COLOUR and self._steps[at].step == REMAT:
            return self._programs[at - 1]
        if len(numbers) < 2 or (numbers[-1] or 1) - (numbers[-2] or 0) != 1:
            return None
        return self._programs[at - 1]

    @cached_property
    def _reasons(self) -> RecordedReasons:
        choices, failed = [], None
        for at, (each, stage) in enumerate(self._stages):
            if each.step == REMAT:
                failed = Choice(self._entered(at), File.GRF, 1, stage.spilled)
                continue
            for file in dict.fromkeys(variable.file for variable in stage.spilled):
                is_own = _SPILLED_FILES.get(each.step or "") is file
                spilled = [variable for variable in stage.spilled if variable.file is file]
                choices.append(
                    Choice(self._entered(at) if is_own else None, file, each.round, spilled)
                )
        if self._spilled_later:
            choices.append(Choice(None, File.GRF, 1, self._spilled_later))
        if failed is None and self._outcome.remat_added == 0:
            # The replay then finds why remat did not run.
            failed = next((each for each in choices if each.file is File.GRF), None)
        return RecordedReasons(
            choices, failed, self._own_decisions, self._chain.start, lambda: self._builder.table
        )
