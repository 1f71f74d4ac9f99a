"""One compile of a Gen kernel, from whichever of its files are at hand.

The model and the other readers are imported on first use: a report of recorded figures needs none.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from grfscope.collector import collector_paused
from grfscope.gen.asm.header import header_of
from grfscope.gen.g4.reader import Reading, read_input
from grfscope.gen.ir import Program
from grfscope.gen.present.source import Source, read_source
from grfscope.gen.recorded.figures import completed, recorded_outcome
from grfscope.gen.recorded.run import RecordedRun
from grfscope.gen.recorded.series import DumpFiles, sort_dumps
from grfscope.gen.recorded.trace import Log, read_log
from grfscope.options import Options
from grfscope.runs import Facts, Progress, Run, no_progress
from grfscope.target.machine import Machine, Profile
from grfscope.text import read_text

if TYPE_CHECKING:
    from grfscope.gen.model import Model


@dataclass(frozen=True)
class GenFiles:
    g4: tuple[Path, ...] = ()
    trace: Path | None = None
    """The log of `-ratrace`. It may hold the pressure listing too."""
    listing: Path | None = None
    asm: Path | None = None
    visaasm: Path | None = None
    source: Path | None = None


class GenKernel:
    """Implements `runs.Kernel`. Each file is parsed once."""

    def __init__(self, facts: Facts, machine: Machine, files: GenFiles) -> None:
        self.facts, self.machine, self.files = facts, machine, files
        self._recorded: list[Run | None] = []
        self._readings: dict[Profile, Reading] = {}
        self._models: dict[Program, Model] = {}

    @collector_paused()
    def recorded(self, progress: Progress = no_progress) -> Run | None:
        if not self._recorded:
            self._recorded.append(self._read_record(progress))
        return self._recorded[0]

    @collector_paused()
    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        from grfscope.gen.model import Model, unmodelled_options
        from grfscope.gen.present.model_run import ModelRun

        if (found := self.allocator_input(options, progress)) is None:
            return None
        reading, source = found
        if reading.program not in self._models:
            self._models[reading.program] = Model(reading.program)
        history = self._models[reading.program].run(options, progress)
        notes = (*reading.notes, *unmodelled_options(self.machine))
        return ModelRun(history, notes, source, progress)

    def preview(self, progress: Progress = no_progress) -> Run | None:
        from grfscope.gen.present.preview import PreviewRun

        found = self.allocator_input(Options(), progress)
        return None if found is None else PreviewRun(found[0].program, found[1])

    @collector_paused()
    def allocator_input(
        self, options: Options, progress: Progress
    ) -> tuple[Reading, Source] | None:
        progress("Reading the allocator's input")
        if self._input is None:
            return None
        chosen, (reading, source) = options.compiler.profile, self._input
        profile = self.machine.profile if chosen == "auto" else Profile(chosen)
        if profile is not self.machine.profile and profile not in self._readings:
            self._readings[profile] = self._under(replace(self.machine, profile=profile), reading)
        return self._readings.get(profile, reading), source

    def _under(self, machine: Machine, reading: Reading) -> Reading:
        """A dump is what it is, but another compiler would lower a .visaasm in its own way."""
        if self._dumps is not None and self._dumps.series.input is not None:
            return Reading(replace(reading.program, machine=machine), reading.notes)
        lowered = self._lower(machine)
        return reading if lowered is None else lowered[0]

    def _read_record(self, progress: Progress) -> Run | None:
        dumps, files = self._dumps, self.files
        if dumps is None:
            return self._read_asm(progress)
        progress("Reading the dumps")
        series = dumps.series
        early = series.before_colouring
        first = dumps.dump(early[-1] if early else series.allocation[0])
        log = read_log(files.trace, files.listing, first)
        has_only_input = series.input is not None and len(series.allocation) == 1
        if has_only_input and log.listing is None and files.asm is not None:
            return self._read_asm(progress)
        if has_only_input and log == Log() and not series.before:
            return None
        reading = self._input[0] if series.input and self._input else None
        source = self._source(Source(first.source_name, first.source))
        header = header_of(files.asm) if files.asm else None
        notes = reading.notes if reading else ()
        outcome = recorded_outcome(dumps, log, header, self.machine, notes)
        if outcome.spills is None and (final := self._read_asm(progress)) is not None:
            outcome = completed(outcome, final.outcome)
        start = reading.program if reading else None
        return RecordedRun(dumps, start, log.listing, outcome, self.machine, source)

    def _read_asm(self, progress: Progress) -> Run | None:
        from grfscope.gen.asm.run import asm_run

        files = self.files
        if files.asm is None:
            return None
        return asm_run(files.asm, self.machine, files.visaasm, files.source, progress)

    @cached_property
    def _dumps(self) -> DumpFiles | None:
        return DumpFiles(sort_dumps(self.files.g4)) if self.files.g4 else None

    @cached_property
    def _input(self) -> tuple[Reading, Source] | None:
        dumps = self._dumps
        if dumps is not None and dumps.series.input is not None:
            dump = dumps.dump(dumps.series.input)
            return read_input(dump, self.machine), self._source(
                Source(dump.source_name, dump.source)
            )
        return self._lower(self.machine)

    def _lower(self, machine: Machine) -> tuple[Reading, Source] | None:
        visaasm = self.files.visaasm
        if visaasm is None:
            return None
        from grfscope.gen.visa.lower import lower

        lowered = lower(read_text(visaasm), visaasm, machine)
        source = self._source(Source(lowered.source_name, lowered.source))
        return Reading(lowered.program, lowered.notes), source

    def _source(self, quoted: Source) -> Source:
        return read_source(self.files.source, quoted)
