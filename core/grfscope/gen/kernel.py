"""One compile of a Gen kernel, from whichever of its files are at hand.

The model and the other readers are imported on first use: a report of recorded figures needs none.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.asm.header import has_machine_code, header_of
from grfscope.gen.debug.reader import DebugFiles
from grfscope.gen.g4.dump import Dump, DumpMemo
from grfscope.gen.g4.quotes import Quotes
from grfscope.gen.g4.reader import Reading, read_input, unknown_opcodes
from grfscope.gen.ir import Program
from grfscope.gen.present.operations import VariableDescriptions
from grfscope.gen.present.source import Source, SourceInputs
from grfscope.gen.recorded.series import GRF_SPILL, REMAT, DumpFiles, sort_dumps
from grfscope.gen.recorded.trace import AllocatorLog, RpeListing, placed, read_log
from grfscope.options.settings import Options
from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError
from grfscope.support.pasted import read_dump
from grfscope.support.source_files import SourceSearch
from grfscope.target.compilers import COMPILERS
from grfscope.target.machine import Machine
from grfscope.target.platforms import USUAL_GRF_COUNT
from grfscope.views.mix import CodeMix
from grfscope.views.runs import Facts, Progress, Run, Runner, no_progress
from grfscope.views.samples import StallSamples
from grfscope.views.stage import Origin

if TYPE_CHECKING:
    from grfscope.gen.asm.run import AsmRun
    from grfscope.gen.model import Model
    from grfscope.gen.recorded.chain import Chain

_ADDED_BY_ALLOCATION = ("SP_LOC_", "RET__loc", "VCE_SAVE", "VCA_SAVE")
"""The slots of flags, return addresses, and what stands for the registers that a call saves."""
_READ_BACK = "`grfscope dump` wrote this file. To change options, open the files that it came from."
_LATE_LISTING = (
    "The pressure listing is of the colouring after scalars were split: where remat does not run, "
    "the compiler writes it again."
)


class GenFiles(Struct, frozen=True):
    g4: tuple[Path, ...] = ()
    trace: Path | None = None
    """The log of `-ratrace`. It may hold the pressure listing too."""
    listing: Path | None = None
    asm: Path | None = None
    visaasm: Path | None = None
    search: SourceSearch | None = None
    debug: DebugFiles | None = None
    visaasm_beside: Path | None = None
    """One that was not opened. It gives locations and names, and changes no figure."""
    spill_bytes: int | None = None
    """The size that listing found for the attempt, with its callees."""
    samples: StallSamples | None = None


class GenKernel(Runner):
    """Each file is parsed once."""

    def __init__(self, facts: Facts, machine: Machine, files: GenFiles) -> None:
        self.facts, self.machine, self.files = facts, machine, files
        visaasm = files.visaasm or files.visaasm_beside
        self._source_inputs = SourceInputs(visaasm, files.search, files.debug, files.asm)
        self._memo = DumpMemo()
        self._series: DumpFiles | None = None
        self._early_listing: RpeListing | None = None
        self._records: list[Run | None] = []
        self._final: AsmRun | None = None
        self._inputs: dict[Machine, tuple[Reading, Source] | None] = {}
        self._models: dict[Program, Model] = {}

    @collector_paused()
    def recorded(self, progress: Progress = no_progress) -> Run | None:
        run = self._record(progress)
        return run if run and run.origin is Origin.RECORDED else None

    @collector_paused()
    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        from grfscope.gen.model import unmodelled_options
        from grfscope.gen.present.model_run import GenModelRun

        if (found := self.allocator_input(options, progress)) is None:
            # A late stage that the model printed is shown as it is.
            run = self._record(progress) if self.files.g4 and options == Options() else None
            return run if run and run.origin is Origin.MODEL else None
        reading, source = found
        history = self._model_of(reading.program).run(options, progress)
        notes = (*reading.notes, *unmodelled_options(reading.program.machine))
        return GenModelRun(history, notes, source, progress)

    def preview(self, progress: Progress = no_progress) -> Run | None:
        from grfscope.gen.present.preview import PreviewRun

        found = self.allocator_input(Options(), progress)
        return None if found is None else PreviewRun(found[0].program, found[1])

    @collector_paused()
    def work_ahead(self, progress: Progress, options: Options | None = None) -> None:
        with suppress(GrfscopeError):  # A run will report it.
            self._source_inputs.read_ahead()
            self.code_mix()
            self._start_runs(progress, options)

    @collector_paused()
    def work_ahead_for_panes(self, progress: Progress, options: Options | None = None) -> None:
        """They describe every value, and open without the final code."""
        with suppress(GrfscopeError):
            self._source_inputs.read_ahead(all_names=True)
            if found := self.files.g4 and self.allocator_input(Options(), progress):
                VariableDescriptions.of_code(found[0].program, found[1]).describe_all()
            self._start_runs(progress, options)

    def add_passes(self, g4: tuple[Path, ...], trace: Path | None) -> None:
        """Give it dumps that were made later than its other files, but before any run."""
        if self._series and g4 != self.files.g4:
            self._series.series = sort_dumps(g4)
        self.files = replace(self.files, g4=g4, trace=trace)

    @collector_paused()
    def allocator_input(
        self, options: Options, progress: Progress
    ) -> tuple[Reading, Source] | None:
        progress("Reading the allocator's input")
        target, chosen = self.facts.model_target, options.compiler.profile
        machine = self.machine.varied(target.grf_count, target.finalizer_options)
        return self._input(replace(machine, rules=COMPILERS.get(chosen, machine.rules)))

    @collector_paused()
    def code_mix(self) -> CodeMix | None:
        return self._final_code().mix if self.files.asm else None

    def _start_runs(self, progress: Progress, options: Options | None) -> None:
        found = self.files.g4 and self.allocator_input(options or Options(), progress)
        if found and options:
            self._model_of(found[0].program).run(options, progress)
        if dumps := self._dumps:
            for each in dumps.series.allocation:
                dumps.dump(each)
            self._link_ahead(dumps)

    def _model_of(self, program: Program) -> Model:
        from grfscope.gen.model import Model

        if program not in self._models:
            self._models[program] = Model(program)
        return self._models[program]

    def _record(self, progress: Progress) -> Run | None:
        if not self._records:
            self._records.append(self._read_record(progress))
        return self._records[0]

    def _read_record(self, progress: Progress) -> Run | None:
        dumps, files = self._dumps, self.files
        if dumps is None:
            return self._read_asm(progress)
        progress("Reading the dumps")
        series, (first, log) = dumps.series, self._read_log(dumps)
        has_only_input = series.input is not None and len(series.allocation) == 1
        if has_only_input and log.listing is None and files.asm is not None:
            return self._read_asm(progress)
        if has_only_input and log == AllocatorLog() and not series.before:
            return None
        return self._recorded_run(dumps, first, log, progress)

    def _read_log(self, dumps: DumpFiles) -> tuple[Dump, AllocatorLog]:
        """Return the last dump before the listing too."""
        series = dumps.series
        early = series.before_colouring
        first = dumps.dump(early[-1] if early else series.allocation[0])
        log = read_log(self.files.trace, self.files.listing, first)
        if log.listing and (split := series.before_late_colouring):
            log = placed(log, first, dumps.dump(split[-1]))
        return first, log

    def _link_ahead(self, dumps: DumpFiles) -> None:
        """Link the stages that are written so far. The listing is one, so they wait for it."""
        if self._early_listing is None and dumps.series.of(REMAT, GRF_SPILL):
            first, log = self._read_log(dumps)
            self._early_listing = _listed_stage(first, log)
        if self._early_listing:
            self._chain.link(self._early_listing)

    def _recorded_run(
        self, dumps: DumpFiles, first: Dump, log: AllocatorLog, progress: Progress
    ) -> Run:
        from grfscope.gen.final.run import RunWithFinalCode
        from grfscope.gen.recorded.chain import Chain
        from grfscope.gen.recorded.figures import completed, recorded_outcome, with_size
        from grfscope.gen.recorded.run import GenRecordedRun

        files, source = self.files, self._source_inputs.source(first.quotes)
        header = header_of(files.asm) if files.asm else None
        if first.is_modelled:
            outcome = recorded_outcome(dumps, AllocatorLog(), None, self.machine, [_READ_BACK])
            alone = Chain(dumps, lambda: None, self.machine)
            return GenRecordedRun(alone, None, outcome, source, Origin.MODEL)
        notes = [
            *unknown_opcodes(first),
            *[_LATE_LISTING] * bool(log.listing and log.listing.is_late),
        ]
        outcome = recorded_outcome(dumps, log, header, self.machine, notes)
        if files.spill_bytes is not None:
            outcome = with_size(outcome, files.spill_bytes, header)
        has_callees = header is not None and header.spill_bytes > header.own_spill_bytes
        if (outcome.spills is None or has_callees) and (
            final := self._read_asm(progress)
        ) is not None:
            outcome = completed(outcome, final.outcome)
        listing = _listed_stage(first, log)
        if files.asm is None or not has_machine_code(files.asm):
            run = GenRecordedRun(self._chain, listing, outcome, source)
        else:
            run = RunWithFinalCode(self._chain, listing, outcome, source)
            run.add_final_code(self._final_code, has_samples=files.samples is not None)
        run.read_allocation()
        return run

    @cached_property
    def _chain(self) -> Chain:
        from grfscope.gen.recorded.chain import Chain

        assert self._dumps is not None
        return Chain(self._dumps, self._start, self.machine)

    def _start(self) -> Program | None:
        found = self._input(self.machine) if self._dumps and self._dumps.series.input else None
        return found[0].program if found else None

    def _read_asm(self, progress: Progress) -> Run | None:
        if self.files.asm is None:
            return None
        run = self._final_code(progress)
        run.analysis.compute_liveness(progress)
        return run

    def _final_code(self, progress: Progress = no_progress) -> AsmRun:
        from grfscope.gen.asm.run import asm_run

        files = self.files
        assert files.asm is not None
        self._final = self._final or asm_run(
            files.asm, self.machine, self._source_inputs, progress, files.spill_bytes,
            files.samples, self._memo,
        )  # fmt: skip
        return self._final

    @property
    def _dumps(self) -> DumpFiles | None:
        """That there are none is not remembered, since `add_passes` may yet bring them."""
        if self._series is None and self.files.g4:
            self._series = DumpFiles(sort_dumps(self.files.g4), self._memo)
        return self._series

    def _input(self, machine: Machine) -> tuple[Reading, Source] | None:
        if machine not in self._inputs:
            self._inputs[machine] = self._read_input(machine)
        return self._inputs[machine]

    def _read_input(self, machine: Machine) -> tuple[Reading, Source] | None:
        """A dump is what it is, but another compiler would lower a .visaasm in its own way."""
        dumps = self._dumps
        if dumps is None or dumps.series.input is None:
            return self._lower(machine)
        dump = dumps.dump(dumps.series.input)
        visa_lines = self._numbered_lines if self.files.visaasm else None
        reading = read_input(dump, replace(machine, rules=self.machine.rules), visa_lines)
        for each in reading.program.variables if visa_lines else ():
            each.is_even = self._source_inputs.sibling.is_even(each.name, machine.grf_bytes)
        if machine.rules != self.machine.rules:
            reading = replace(reading, program=replace(reading.program, machine=machine))
        return reading, self._source_inputs.source(dump.quotes)

    def _lower(self, machine: Machine) -> tuple[Reading, Source] | None:
        visaasm = self.files.visaasm
        if visaasm is None:
            return None
        from grfscope.gen.visa.lower import lower

        if machine.chooses_grf_count:  # The count that the compiler ended with is no input.
            machine = replace(machine, grf_count=USUAL_GRF_COUNT)
        lowered = lower(read_dump(visaasm), visaasm, machine)
        source = self._source_inputs.source(Quotes())
        return Reading(lowered.program, lowered.notes), source

    def _numbered_lines(self) -> dict[int, str]:
        sibling = self._source_inputs.sibling
        return sibling.labels | {number: line.text for number, line in sibling.lines.items()}


def _listed_stage(dump: Dump, log: AllocatorLog) -> RpeListing | None:
    return log.listing if log.listing and _declares_all(dump, log.listing) else None


def _declares_all(dump: Dump, listing: RpeListing) -> bool:
    """A listing declares nothing, so it is no stage if it names what no earlier dump declares."""
    return all(
        any(each.name.startswith(prefix) for _, each in dump.declarations)
        or prefix not in read_dump(listing.dump.path)
        for prefix in _ADDED_BY_ALLOCATION
    )
