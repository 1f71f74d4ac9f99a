"""A `.regalloc` dump as the compiler's run. It has live ranges, but no code."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from grfscope.support.errors import GrfscopeError
from grfscope.support.numbers import count
from grfscope.support.source_files import SourceSearch
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.vector.pipeline import REGISTERS
from grfscope.vector.present.dump_stage import FIRST_ID, dump_view
from grfscope.vector.present.stage import FILES
from grfscope.vector.registers.dump import PHI_COPY, WEAK, DumpedRange, RegisterDump
from grfscope.vector.source_lines import named_sources
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.locations import Location, located
from grfscope.views.runs import Explanation, Outcome, Section, Span, Stage, VectorFigures
from grfscope.views.stage import (
    Fate,
    Origin,
    StageView,
    Value,
)

_MOST_SEGMENTS = 12
_NOTE = "The dump has no code, so each line is an instruction number at which a live range changes."
_MARKS = {
    WEAK: "A segment marked w is a subroutine that runs while the register is in use.",
    PHI_COPY: "A segment marked ph starts at the copy for a phi.",
}


class VectorRecordedRun:
    """Implements `runs.Run`."""

    origin = Origin.RECORDED
    stages = (Stage(REGISTERS, REGISTERS),)
    main_stage = final_stage = REGISTERS
    costliest_spill = None

    def __init__(
        self,
        dump: RegisterDump,
        search: SourceSearch,
        machine: Machine,
        names: Mapping[str, tuple[str, ...]],
    ) -> None:
        """`names` gives the values of the `.ll` file that a register is known to hold."""
        self._dump, self._search, self._machine, self._names = dump, search, machine, names
        self._ranges = dict(enumerate(dump.ranges, FIRST_ID))
        self.outcome = Outcome(notes=(_NOTE,), vector=VectorFigures(dump.peak_bytes, dump.counts))
        self.effects = {REGISTERS: f"{dump.peak_bytes:,} B"}

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        return [
            Decision(
                REGISTERS, each.category.value, Verdict.ALLOCATED, _lifetime(each), id_,
                FIRST_ID + each.segments[0].start if each.segments else None, origin=self.origin,
            )
            for id_, each in self._ranges.items()
        ]  # fmt: skip

    @cached_property
    def values(self) -> Mapping[int, Value]:
        values = {}
        for id_, each in self._ranges.items():
            file, place = FILES[each.category], _place(each)
            size = max(each.size, 2 * (file is File.FLAG))
            argument = [f"%{each.label}"] if each.label and not place else []
            aliases = dict.fromkeys([each.name.upper(), *argument, *self._names.get(each.name, ())])
            registers = size / self._machine.unit(file)
            values[id_] = Value(
                id_, each.name, file, size, registers, Fate.REGISTER, place, None, tuple(aliases)
            )
        return values

    def view(self, stage: str) -> StageView:
        return self._view

    @cached_property
    def _view(self) -> StageView:
        values = {each.name: self.values[id_] for id_, each in self._ranges.items()}
        source = named_sources(map(_place, self._dump.ranges), self._search)
        return dump_view(REGISTERS, self.origin, self._dump, values, self._machine, source.files)

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        live, shown = self._ranges[value], self.values[value]
        decision = self.decisions[value - FIRST_ID]
        sentences = [
            decision.text,
            *(text for mark, text in _MARKS.items() if any(s.mark == mark for s in live.segments)),
        ]
        if names := self._names.get(live.name):
            sentences.append(
                f"The model has the same range, and it holds {', '.join(names[:_MOST_SEGMENTS])}."
            )
        else:
            sentences.append(
                "The dump does not say which values it holds. The model of the .ll file does."
            )
        heading = " · ".join(filter(None, [f"{live.category}, {live.size:,} B", live.label]))
        section = Section("What happened", tuple((Span(each),) for each in sentences), self.origin)
        text = self._view.sources.text(shown.location)
        return Explanation(shown, self.origin, heading, text, (section,), (decision,))

    def text(self, stage: str) -> str:
        raise GrfscopeError("a .regalloc dump has no code to print; open the .ll file")


def _place(live: DumpedRange) -> Location | None:
    file, _, line = live.label.rpartition(":")
    return located(file, int(line)) if file and line.isdecimal() and len(line) < 10 else None


def _lifetime(live: DumpedRange) -> str:
    if not live.segments:
        return f"{live.name} has no segments: it was split off for the accumulator."
    segments = " ".join(f"[{mark}{a},{b})" for a, b, mark in live.segments[:_MOST_SEGMENTS])
    segments += " …" * (len(live.segments) > _MOST_SEGMENTS)
    return f"{live.name} is live for {count(live.length, 'instruction number')}: {segments}."
