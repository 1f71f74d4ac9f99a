"""Kernels, and their runs through the allocator: what the window and the commands work with."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct
from msgspec.structs import asdict, replace

from grfscope.support.numbers import count
from grfscope.support.source_files import NO_FOLDERS, SourceFolders
from grfscope.views.checking import CheckResult
from grfscope.views.decisions import Decision
from grfscope.views.labels import abbreviate, demangle
from grfscope.views.mix import CodeMix
from grfscope.views.private import PrivateArray
from grfscope.views.samples import SampledTime, StallSamples
from grfscope.views.stage import Origin, StageView, Value

if TYPE_CHECKING:
    from grfscope.options.settings import Options
    from grfscope.target.machine import Machine
    from grfscope.views.summary import Summary
    from grfscope.views.tradeoff import TradeOff

FINAL_CODE = "asm"
"""The name of the stage that the `.asm` holds."""

Progress = Callable[[str], None]
"""Told what is starting. It cancels the work by raising CancelledError."""


def no_progress(step: str) -> None:
    """The progress callback of work that nobody watches."""


class Overrides(Struct, frozen=True):
    """Target facts that the user gave. They never change what a record says of itself."""

    platform: str | None = None
    simd: int | None = None
    grf_count: int | None = None
    finalizer_options: str | None = None
    switches: tuple[str, ...] = ()
    """For compiling source: IGC's variables, such as `allowLICM=0`."""
    unroll: tuple[str, ...] = ()
    """For compiling source: hints to put on a copy of it, such as `blur.cl:40=1`."""

    def __or__(self, other: Overrides) -> Overrides:
        """As with dictionaries, what the right side gives wins. Switches and hints add up."""
        return replace(
            replace(self, **{k: v for k, v in asdict(other).items() if v is not None}),
            switches=tuple(dict.fromkeys(self.switches + other.switches)),
            unroll=tuple(dict.fromkeys(self.unroll + other.unroll)),
        )

    def arguments(self) -> list[str]:
        named = {"--platform": self.platform, "--simd": self.simd, "--grf": self.grf_count}
        words = [word for flag, value in named.items() if value for word in (flag, str(value))]
        if self.finalizer_options is not None:
            words.append(f"--finalizer-options={self.finalizer_options}")
        words += [f"--igc={each}" for each in self.switches]
        return words + [f"--unroll={each}" for each in self.unroll]


class Level(StrEnum):
    """The IR that a kernel starts from. Callers ask for a trait, and do not compare levels."""

    GEN = "gen", "Gen code", "The allocator's input", "allocation"
    VECTOR = "vector", "vector IR", "The LLVM input", "allocation"
    TREE = "tree", "oneDNN IR", "CSE's input", "CSE"

    label: str
    input_label: str
    step: str
    """The last step of its pipeline, which code comes before or after."""

    def __new__(cls, value: str, *labels: str) -> Level:
        level = str.__new__(cls, value)
        level._value_ = value
        level.label, level.input_label, level.step = labels
        return level

    @property
    def allocates(self) -> bool:
        """Whether its pipeline goes on to registers, regions and spills."""
        return self is not Level.TREE

    @property
    def is_lowered(self) -> bool:
        """Whether its Gen code is only the model's estimate, and its record holds no code."""
        return self is Level.VECTOR

    @property
    def records_spills(self) -> bool:
        return self is Level.GEN


class Facts(Struct, frozen=True):
    name: str
    level: Level
    platform: str
    simd: int
    grf_count: int
    shipped: bool | None
    profile: str
    """The compiler that wrote the files: `2022` or `current`."""
    path: Path
    assumed: tuple[str, ...] = ()
    """A sentence for each fact that no file gave."""
    model_target: Overrides = Overrides()
    """The register count and finalizer options of the model, where they are not the record's."""
    label: str = ""
    """What tells it from the kernels that were opened with it."""

    @property
    def short_name(self) -> str:
        """The name for headings and for suggested commands. `--kernel` takes it."""
        return self.label or abbreviate(demangle(self.name))

    @property
    def is_what_if(self) -> bool:
        return self.model_target != Overrides()

    def budget(self, origin: Origin, outcome: Outcome | None = None) -> int:
        """Return the number of general registers that a run has, or 0 if it has yet to choose."""
        chosen = outcome.grf_count if outcome else None
        return chosen or (origin is Origin.MODEL and self.model_target.grf_count) or self.grf_count


class FileSpills(Struct, frozen=True):
    """Spills of the flag or address file."""

    variables: tuple[str, ...]
    loads: int
    stores: int

    @property
    def traffic(self) -> str:
        """Such as `2 stores, 3 loads`. Empty if there are none."""
        text = f"{count(self.stores, 'store')}, {count(self.loads, 'load')}"
        return text if self.stores or self.loads else ""


class CseFigures(Struct, frozen=True):
    """What the elimination of common subexpressions did."""

    shared: int
    skipped: int
    operations_saved: int
    limit_bytes: int


class TreeFigures(Struct, frozen=True):
    """Of oneDNN's IR at its last stage."""

    peak_bytes: int
    operations: int
    excess_bytes: int
    """How far the peak is over the limit."""
    cse: CseFigures | None
    """None if the pass did not run."""


class VectorFigures(Struct, frozen=True):
    """Of the vector compiler's virtual registers."""

    peak_bytes: int
    virtual_registers: Mapping[str, int]
    """How many there are of each category."""


class Outcome(Struct, frozen=True):
    """A run's figures. One that the files do not give is None.

    Those of register allocation come first. What only one IR has is in that IR's record.
    """

    pressure: tuple[int, ...] | None = None
    peak: int | None = None
    spill_bytes: int | None = None
    spilled: tuple[str, ...] | None = None
    spills: int | None = None
    fills: int | None = None
    fills_in_loops: int | None = None
    remat_added: int | None = None
    remat_removed: int | None = None
    flag_spill: FileSpills | None = None
    address_spill: FileSpills | None = None
    grf_count: int | None = None
    """The register count that the model ended with."""
    grf_reason: str | None = None
    """Why it is that count, where the finalizer chooses."""
    grf_usable: int | None = None
    """The registers that were free to use in the model's first colouring that spilled."""
    over_allowance: str | None = None
    """How the model's spills exceed what -abortOnSpill allows, which ends a wider attempt."""
    vector: VectorFigures | None = None
    tree: TreeFigures | None = None
    samples: SampledTime | None = None
    check: CheckResult | None = None
    """None for a result that the checker never saw."""
    failure: str | None = None
    """Why the kernel cannot be allocated under these options."""
    notes: tuple[str, ...] = ()
    """What makes the figures approximate: unknown opcodes, ambiguous temporaries."""

    @property
    def peak_bytes(self) -> int | None:
        figures = self.vector or self.tree
        return figures.peak_bytes if figures else None

    @property
    def cse(self) -> CseFigures | None:
        return self.tree.cse if self.tree else None

    @property
    def verified(self) -> bool | None:
        return None if self.check is None else not self.check.failures

    @property
    def unchecked(self) -> tuple[str, ...]:
        return () if self.check is None else self.check.unchecked


class Stage(Struct, frozen=True):
    name: str
    """Unique in its run."""
    pass_name: str | None
    """The pass that produced it, by its name in the options."""


class Span(Struct, frozen=True):
    """A piece of an explanation. It links to whatever is set."""

    text: str
    value: int | None = None
    instruction: int | None = None
    setting: tuple[str, float] | None = None
    """An option and a value to try."""


class Section(Struct, frozen=True):
    title: str
    paragraphs: tuple[tuple[Span, ...], ...]
    origin: Origin
    is_advice: bool = False


class Explanation(Struct, frozen=True):
    value: Value
    origin: Origin
    heading: str
    """Meaning, size and place in the source: `sum[3] · 64 B, 2 registers · blur.cl:18`."""
    source_text: str
    sections: tuple[Section, ...]
    decisions: tuple[Decision, ...]

    def without_model(self) -> Explanation:
        """Leave out what a replay has added to the record."""
        return replace(
            self,
            sections=tuple(each for each in self.sections if each.origin is Origin.RECORDED),
            decisions=tuple(each for each in self.decisions if each.origin is Origin.RECORDED),
        )


class Run(Protocol):
    """The compiler's run or the model's. Views are built on first use and then kept."""

    @property
    def origin(self) -> Origin: ...

    @property
    def outcome(self) -> Outcome: ...

    @property
    def stages(self) -> Sequence[Stage]: ...

    @property
    def main_stage(self) -> str:
        """The stage to open on: the one that enters the first colouring."""

    @property
    def final_stage(self) -> str:
        """The stage with the registers, or the last one if allocation did not finish."""

    @property
    def effects(self) -> Mapping[str, str]:
        """A few words per pass name, such as `+12 −9` or `32 values, 2,048 B`."""

    @property
    def decisions(self) -> Sequence[Decision]: ...

    @property
    def values(self) -> Mapping[int, Value]:
        """Every value of the run, by id."""

    @property
    def costliest_spill(self) -> int | None:
        """The spilled value with the most loop-weighted traffic."""

    def view(self, stage: str) -> StageView: ...

    def explain(self, value: int, stage: str | None = None) -> Explanation:
        """Explain what became of a value, with positions numbered as in `stage` (the main one)."""

    def text(self, stage: str) -> str:
        """Print the code after a stage or a pass, in the syntax that it was read in."""


class Runner:
    """Makes a kernel's runs. Files are parsed on first use, so every method is slow."""

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        """None if the files hold only the allocator's input."""
        return None

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        """None if the files lack the allocator's input."""
        return None

    def preview(self, progress: Progress = no_progress) -> Run | None:
        """Return the allocator's input alone, for a kernel whose runs take long."""
        return None

    def work_ahead(self, progress: Progress, options: Options | None = None) -> None:
        """Start on the runs while the pass dumps are being made. `options` are the model's."""


class Kernel(Runner):
    """One compile attempt of any IR. The defaults are those of a kernel that has no code."""

    facts: Facts
    summary: Summary
    has_model: bool = False
    """False where the model is known, without reading the code, to have nothing to run on."""
    warnings: tuple[str, ...] = ()
    """What is wrong with a file that opens all the same."""
    left_out: Sequence[str] = ()
    """The files that proved to be broken when they were parsed, and why."""
    changed_target: Overrides = Overrides()
    """How `loading.retargeted` made it differ from the kernel that was opened."""
    machine: Machine | None = None
    """The target of the finalizer's dumps. These follow, as far as the kernel has them."""
    g4: tuple[Path, ...] = ()
    asm: Path | None = None
    visaasm: Path | None = None
    trace: Path | None = None
    source_folders: SourceFolders = NO_FOLDERS
    samples: StallSamples | None = None

    @property
    def is_estimate(self) -> bool:
        """Whether the finalizer's dumps lack a `.g4`, so that the model must lower vISA itself."""
        return self.machine is not None and not self.g4

    @property
    def is_compiled(self) -> bool:
        """Whether we compiled it from source, and so can do that again."""
        return False

    @property
    def can_recompile(self) -> bool:
        """Whether it is listed from a binary that holds its SPIR-V."""
        return False

    @property
    def is_in_place(self) -> bool:
        """Whether `facts.path` is a dump that the user can open alone."""
        return False

    def finalizer_options(self, origin: Origin) -> str:
        changed = self.facts.model_target.finalizer_options if origin is Origin.MODEL else None
        return self.machine.varied(None, changed).finalizer_options if self.machine else ""

    def private_arrays(self) -> tuple[PrivateArray, ...] | None:
        """Return the arrays that lie in memory, the largest first. None if no file tells."""
        size, simd = self.summary.private_bytes, self.facts.simd
        if size == 0:
            return ()
        return (PrivateArray(None, -(-size // simd)),) if size and simd else None

    def code_mix(self) -> CodeMix | None:
        """Return what the final code consists of, if its `.asm` is at hand."""
        return None

    def assembly(self, progress: Progress) -> Run | None:
        """Return the run of the `.asm` alone, without the dumps before it."""
        return None

    def allocator_input(self, options: Options, progress: Progress) -> tuple[Any, Any] | None:
        """Return the Gen `Program` and its `Source`, which this layer cannot name."""
        return None

    def trade_off(self, options: Options, progress: Progress = no_progress) -> TradeOff | None:
        """Run the model under a range of limits on registers, where its pass has such a limit."""
        return None

    def with_model_target(self, target: Overrides) -> Kernel:
        """Return a copy whose model has another register count or other finalizer options."""
        return self

    def set_apart(self, make_runner: Callable[[Any], Runner]) -> None:
        """If the kernel is large, hand its runner to `make_runner`, and use the result instead."""

    def forget(self) -> None:
        """Free the parsed code. It is read again if it is needed."""


class Opened(Struct, frozen=True):
    kernels: tuple[Kernel, ...]
    problems: tuple[str, ...] = ()
    """Files that were left out, and why."""
    harmless: frozenset[str] = frozenset()
    """The problems of files that hold no result of a compile."""

    @property
    def unread(self) -> tuple[str, ...]:
        """The problems that may hide a spill."""
        return tuple(each for each in self.problems if each not in self.harmless)
