"""What the compiler's run and the model's have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grfscope.gen.ir import Program, Variable
from grfscope.gen.passes.context import CannotAllocateError
from grfscope.gen.present.effects import describe_effects
from grfscope.gen.present.facts import ValueFacts
from grfscope.gen.present.source import Source
from grfscope.gen.present.stage import StageCode, ViewBuilder
from grfscope.gen.present.traffic import Transfer, as_shipped, find_transfers
from grfscope.gen.present.values import describe_values
from grfscope.gen.present.why import DISAGREEMENT, explain
from grfscope.options.settings import Options
from grfscope.support.grouping import grouped
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Explanation, Outcome, Stage
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Fate, Origin, StageView, Value

if TYPE_CHECKING:
    from grfscope.gen.replay import FirstColouring

COLOUR, ALLOCATE = "colour", "allocate"
_REPLAY_SPILLS = (
    "A replay disagrees: it spills this value, so the model cannot say why it was kept."
)


class GenRun(ABC):
    """Implements `runs.Run`, given the programs of the stages and the decisions."""

    def __init__(self, origin: Origin, stages: Sequence[Stage], main: str, source: Source) -> None:
        self.origin, self.stages, self.main_stage = origin, stages, main
        self._source = source
        self._builder = ViewBuilder(origin, source)
        self._views: dict[str, StageView] = {}

    @property
    @abstractmethod
    def outcome(self) -> Outcome: ...

    @property
    def final_stage(self) -> str:
        names = [stage.name for stage in self.stages]
        return ALLOCATE if ALLOCATE in names else names[-1]

    @property
    def decisions(self) -> Sequence[Decision]:
        return self._shipped

    @cached_property
    def effects(self) -> Mapping[str, str]:
        return describe_effects(self.outcome, self.stages, self._own_decisions, self._programs[-1])

    @cached_property
    def values(self) -> Mapping[int, Value]:
        fates = {
            decision.value: Fate.REMATERIALIZED
            for decision in self._own_decisions
            if decision.verdict is Verdict.REMATERIALIZED and decision.value is not None
        }
        fates |= {variable.id: Fate.SPILLED for variable in self._spilled}
        return describe_values(self._programs, fates, self._source, self._names)

    @cached_property
    def costliest_spill(self) -> int | None:
        # If a flag's GRF slot was spilled too, the main stage shows the slot, not the flag.
        general = sorted(self._spilled, key=lambda v: (v.file is not File.GRF, v is not v.origin))
        shown = {variable.origin.id: variable.id for variable in reversed(general)}
        row = self._programs[-1].machine.grf_bytes
        # A scratch message costs far more than the move that reloads a flag.
        costs = spill_costs(
            (value, max(self.values[value].size, row) if each.uses_scratch else 1, each.loop_depth)
            for each in self._transfers
            for value in shown.keys() & each.values
        )
        return shown[max((v.origin.id for v in general), key=costs.__getitem__)] if shown else None

    def view(self, stage: str) -> StageView:
        if stage not in self._views:
            code = self._code(stage)
            programs = [code.program, *filter(None, [code.analysed])]
            others = (each for each in programs if each not in self._programs)
            if any(each.id not in self.values for p in others for each in p.variables):
                # A stage outside allocation has values that allocation never saw.
                self.values = {**describe_values(programs, {}, self._source), **self.values}
            self._views[stage] = self._builder.build(stage, code, self.values)
        return self._views[stage]

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        view = self.view(stage or self.main_stage)
        variable = self._variables.get(value)
        origin = value if variable is None else variable.origin.id
        facts = ValueFacts(
            value=self.values[value],
            values=self.values,
            variable=variable,
            split_temps=self._split_temps[value],
            view=view,
            range_view=self._stage_with(value, view),
            program=self._programs[-1],
            slots=self._slots,
            decisions=[*self._decisions_about(origin), *self._standing(variable)],
            transfers=[each for each in self._transfers if origin in each.values],
        )
        return explain(facts)

    @abstractmethod
    def text(self, stage: str) -> str: ...

    @abstractmethod
    def _code(self, stage: str) -> StageCode: ...

    @property
    @abstractmethod
    def _programs(self) -> Sequence[Program]:
        """The stages from the allocator's input to its result."""

    @property
    @abstractmethod
    def _own_decisions(self) -> Sequence[Decision]:
        """Return the decisions of this run itself, without those of a replay."""

    @property
    @abstractmethod
    def _spilled(self) -> Collection[Variable]:
        """Return the spilled variables of all register files and rounds."""

    @property
    def _names(self) -> Mapping[int, str]:
        """The names of the values whose label would mislead."""
        return {}

    def _decisions_about(self, value: int) -> list[Decision]:
        return [*self._by_value[value], *self._by_value[None]]

    @property
    def _first_to_spill(self) -> tuple[Program, Options] | None:
        """Return the program that entered the first failed colouring, if it is known."""
        return None

    def _standing(self, variable: Variable | None) -> list[Decision]:
        """Explain how a value that kept its register ranked against the spilled ones."""
        if variable is None or variable.parent is not None or variable.file is not File.GRF:
            return []
        if self.values[variable.id].fate is not Fate.REGISTER or self._first_colouring is None:
            return []
        disagreeing = partial(replace, rule=DISAGREEMENT, verdict=Verdict.SKIPPED)
        return [
            disagreeing(d, text=f"{_REPLAY_SPILLS} {d.text}") if d.verdict is Verdict.SPILLED else d
            for d in self._first_colouring.of(variable)
        ]

    @cached_property
    def _first_colouring(self) -> FirstColouring | None:
        from grfscope.gen.replay import FirstColouring

        try:
            return None if self._first_to_spill is None else FirstColouring(*self._first_to_spill)
        except CannotAllocateError:
            return None

    def _stage_with(self, value: int, shown: StageView) -> StageView:
        """Return the shown stage, or if that lacks the value's range, the nearest that has it."""
        variable, names = self._variables.get(value), [stage.name for stage in self.stages]
        if shown.find_range(value) or variable is None:
            return shown
        at = names.index(shown.name) if shown.name in names else len(names)
        earlier, later = names[:at][::-1], names[at + 1 :]
        for name in (*earlier, *later) if variable.parent is None else (*later, *earlier):
            code = self._code(name).program.instructions()
            if any(operand.var is variable for each in code for operand in each.operands()):
                return self.view(name)
        return shown

    @cached_property
    def _shipped(self) -> list[Decision]:
        return as_shipped(self._own_decisions, self._transfers, self._programs[-1], self.origin)

    @cached_property
    def _by_value(self) -> dict[int | None, list[Decision]]:
        return grouped((decision.value, decision) for decision in self._shipped)

    @cached_property
    def _variables(self) -> dict[int, Variable]:
        return {each.id: each for program in self._programs for each in program.variables}

    @cached_property
    def _split_temps(self) -> dict[int, list[Variable]]:
        return grouped((each.parent.id, each) for each in self._variables.values() if each.parent)

    @cached_property
    def _slots(self) -> dict[Variable, int]:
        slots = (item for program in self._programs for item in program.slots.items())
        return {variable: slot for variable, slot in slots if slot is not None}

    @cached_property
    def _transfers(self) -> list[Transfer]:
        flow = self._builder.flows.of(self._programs[-1])
        return find_transfers(self._programs, flow, self._slots, self._own_decisions)
