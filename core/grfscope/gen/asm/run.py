"""The compiler's run, as far as its final code records it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.annotations import PASSES, find_decisions
from grfscope.gen.asm.arf import spilled_of
from grfscope.gen.asm.mix import code_mix
from grfscope.gen.asm.reader import read_listing
from grfscope.gen.asm.stage import STAGE, build_view
from grfscope.gen.asm.stalls import Stalls
from grfscope.gen.asm.why import explain
from grfscope.gen.g4.dump import DumpMemo
from grfscope.gen.present.effects import describe_effects
from grfscope.gen.present.measured import with_time
from grfscope.gen.present.source import SourceInputs
from grfscope.support.errors import GrfscopeError
from grfscope.support.grouping import grouped
from grfscope.support.pasted import read_dump
from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.mix import CodeMix
from grfscope.views.runs import Explanation, FileSpills, Outcome, Progress, Stage, no_progress
from grfscope.views.samples import StallSamples
from grfscope.views.spill_cost import spill_costs
from grfscope.views.stage import Origin, Role, StageView, Value


def asm_run(
    asm: Path,
    machine: Machine,
    sources: SourceInputs | None = None,
    progress: Progress = no_progress,
    spill_bytes: int | None = None,
    samples: StallSamples | None = None,
    memo: DumpMemo | None = None,
) -> AsmRun:
    """`spill_bytes` is the attempt's size, where that is more exact than the header's."""
    progress(f"Reading {asm.name}")
    listing = read_listing(read_dump(asm), asm, machine, progress, memo)
    analysis = Analysis(listing, sources or SourceInputs(None, None))
    return AsmRun(analysis, spill_bytes, samples)


class AsmRun:
    """A run with one stage. Its outcome is computed without webs or the `.visaasm`."""

    origin = Origin.RECORDED
    stages = (Stage(STAGE, "allocate"),)
    main_stage = final_stage = STAGE

    def __init__(
        self, analysis: Analysis, spill_bytes: int | None, samples: StallSamples | None = None
    ) -> None:
        self.analysis, self._spill_bytes = analysis, spill_bytes
        self._stalls = Stalls(analysis, samples) if samples else None

    @cached_property
    def mix(self) -> CodeMix:
        return code_mix(self.analysis)

    @cached_property
    def outcome(self) -> Outcome:
        analysis = self.analysis
        listing, header, moves = analysis.listing, analysis.listing.header, analysis.traffic.moves
        after = zip(listing.ops, analysis.liveness.registers, strict=True)
        pressure = tuple(registers for op, registers in after if not op.is_label)
        fills = [move for move in moves if not move.transfer.is_store]
        roles = Counter(move.role for move in analysis.address_moves)
        outcome = Outcome(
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
            samples=self._stalls.time() if self._stalls else None,
            notes=self._notes(),
        )
        if header.clues is None:
            return outcome
        outcome = replace(outcome, spilled=None, flag_spill=None, address_spill=None)
        if header.clues.why_unknown:
            return replace(outcome, spill_bytes=None, spills=None, fills=None, fills_in_loops=None)
        return outcome

    @cached_property
    def effects(self) -> Mapping[str, str]:
        return describe_effects(self.outcome, (), (), self.analysis.flow.outline)

    @cached_property
    def decisions(self) -> Sequence[Decision]:
        return find_decisions(self.analysis)

    @cached_property
    def values(self) -> Mapping[int, Value]:
        return {id_: asm_value.value for id_, asm_value in self.analysis.values.asm_values.items()}

    @cached_property
    def costliest_spill(self) -> int | None:
        row = self.analysis.listing.machine.grf_bytes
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
        asm_value = self.analysis.values.asm_values[value]
        told = explain(self.analysis, asm_value, self._decisions_of.get(value, ()))
        return with_time(told, self.outcome.samples)

    def text(self, stage: str) -> str:
        self._check(stage)
        return self.analysis.listing.text

    @cached_property
    def _view(self) -> StageView:
        view = build_view(self.analysis)
        return replace(view, metrics=self._stalls.metrics()) if self._stalls else view

    @cached_property
    def _decisions_of(self) -> dict[int | None, list[Decision]]:
        return grouped((each.value, each) for each in self.decisions)

    @property
    def _undeclared_bytes(self) -> int:
        """The spills of callees, where the file shows their messages and not their slots."""
        analysis = self.analysis
        return 0 if analysis.listing.header.declares_callees else analysis.traffic.callee_bytes

    def _check(self, stage: str) -> None:
        if stage not in (STAGE, self.stages[0].pass_name):
            raise GrfscopeError(
                f"an .asm holds only the final code, the stage {STAGE!r}, and no {stage!r}; "
                "`grfscope capture -- COMMAND` gathers the earlier stages"
            )

    def _spilled(self, file: File) -> tuple[str, ...]:
        listing = self.analysis.listing
        return tuple(map(listing.label, spilled_of(listing, file)))

    def _notes(self) -> tuple[str, ...]:
        analysis = self.analysis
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
