"""The compiler's run, as far as its final code records it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.annotations import PASSES, find_decisions
from grfscope.gen.asm.arf import spilled_of
from grfscope.gen.asm.reader import read_listing
from grfscope.gen.asm.stage import STAGE, build_view
from grfscope.gen.asm.why import explain
from grfscope.gen.present.effects import describe_effects
from grfscope.gen.present.source import SourceInputs
from grfscope.support.errors import GrfscopeError
from grfscope.support.grouping import grouped
from grfscope.support.pasted import read_dump
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Explanation, FileSpills, Outcome, Progress, Run, Stage, no_progress
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Origin, Role, StageView, Value


def asm_run(
    asm: Path,
    machine: Machine,
    sources: SourceInputs | None = None,
    progress: Progress = no_progress,
    spill_bytes: int | None = None,
) -> Run:
    """`spill_bytes` is the attempt's size, where that is more exact than the header's."""
    progress(f"Reading {asm.name}")
    listing = read_listing(read_dump(asm), asm, machine, progress)
    return AsmRun(Analysis(listing, sources or SourceInputs(None, None), progress), spill_bytes)


class AsmRun:
    """A run with one stage. Its outcome is computed without webs or the `.visaasm`."""

    origin = Origin.RECORDED
    stages = (Stage(STAGE, "allocate"),)
    main_stage = final_stage = STAGE

    def __init__(self, analysis: Analysis, spill_bytes: int | None) -> None:
        self._analysis, self._spill_bytes = analysis, spill_bytes

    @cached_property
    def outcome(self) -> Outcome:
        analysis = self._analysis
        listing, header, moves = analysis.listing, analysis.listing.header, analysis.traffic.moves
        after = zip(listing.ops, analysis.liveness.registers, strict=True)
        pressure = tuple(registers for op, registers in after if not op.is_label)
        fills = [move for move in moves if not move.transfer.is_store]
        roles = Counter(move.role for move in analysis.address_moves)
        return Outcome(
            pressure=pressure,
            peak=max(pressure),
            spill_bytes=self._spill_bytes or header.spill_bytes + self._undeclared_bytes,
            spilled=self._spilled(File.GRF),
            spills=len(moves) - len(fills),
            fills=len(fills),
            fills_in_loops=sum(move.depth > 0 for move in fills),
            flag_spill=FileSpills(self._spilled(File.FLAG), header.flag_loads, header.flag_stores),
            address_spill=FileSpills(
                self._spilled(File.ADDRESS), roles[Role.ADDRESS_FILL], roles[Role.ADDRESS_SPILL]
            ),
            notes=self._notes(),
        )

    @cached_property
    def effects(self) -> Mapping[str, str]:
        return describe_effects(self.outcome, (), (), self._analysis.flow.outline)

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        return find_decisions(self._analysis)

    @cached_property
    def values(self) -> Mapping[int, Value]:
        return {id_: asm_value.value for id_, asm_value in self._analysis.values.asm_values.items()}

    @cached_property
    def costliest_spill(self) -> int | None:
        row = self._analysis.listing.machine.grf_bytes
        costs = spill_costs(
            (each.value, max(self.values[each.value].size, row), each.loop_depth)
            for each in self.decisions
            if each.verdict in (Verdict.SPILL, Verdict.FILL)
            if each.value is not None and each.pass_name == PASSES[File.GRF]
        )
        return max(costs, key=costs.__getitem__, default=None)

    def view(self, stage: str) -> StageView:
        self._check(stage)
        return self._view

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        asm_value = self._analysis.values.asm_values[value]
        return explain(self._analysis, asm_value, self._decisions_of.get(value, ()))

    def text(self, stage: str) -> str:
        self._check(stage)
        return self._analysis.listing.text

    @cached_property
    def _view(self) -> StageView:
        return build_view(self._analysis)

    @cached_property
    def _decisions_of(self) -> dict[int | None, list[Decision]]:
        return grouped((each.value, each) for each in self.decisions)

    @property
    def _undeclared_bytes(self) -> int:
        """The spills of callees, where the file shows their messages and not their slots."""
        analysis = self._analysis
        return 0 if analysis.listing.header.declares_callees else analysis.traffic.callee_bytes

    def _check(self, stage: str) -> None:
        if stage not in (STAGE, self.stages[0].pass_name):
            raise GrfscopeError(
                f"an .asm holds only the final code, the stage {STAGE!r}, and no {stage!r}; "
                "`grfscope capture -- COMMAND` gathers the earlier stages"
            )

    def _spilled(self, file: File) -> tuple[str, ...]:
        listing = self._analysis.listing
        return tuple(map(listing.label, spilled_of(listing, file)))

    def _notes(self) -> tuple[str, ...]:
        analysis = self._analysis
        notes = [*analysis.listing.notes]
        if self._undeclared_bytes:
            notes.append(
                f"{self._undeclared_bytes:,} B of the spills are in the frames of callees, "
                "measured from their messages. The file does not name those values."
            )
        if analysis.address_moves:
            notes.append(
                "Address spills are counted in the final code, after redundant loads were removed."
            )
        return tuple(notes)
