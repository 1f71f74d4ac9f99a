"""Kernels, and their runs through the allocator: what the window and the commands work with."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from grfscope.views.checking import CheckResult
from grfscope.views.decisions import Decision
from grfscope.views.stage import Origin, StageView, Value

if TYPE_CHECKING:
    from grfscope.options.settings import Options

Progress = Callable[[str], None]
"""Told what is starting. It cancels the work by raising CancelledError."""


def no_progress(step: str) -> None:
    """The progress callback of work that nobody watches."""


@dataclass(frozen=True)
class Overrides:
    """Target facts that the user gave. They never change what a record says of itself."""

    platform: str | None = None
    simd: int | None = None
    grf_count: int | None = None
    finalizer_options: str | None = None

    def arguments(self) -> list[str]:
        named = {"--platform": self.platform, "--simd": self.simd, "--grf": self.grf_count}
        words = [word for flag, value in named.items() if value for word in (flag, str(value))]
        if self.finalizer_options is not None:
            words.append(f"--finalizer-options={self.finalizer_options}")
        return words


@dataclass(frozen=True)
class Facts:
    name: str
    level: str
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

    @property
    def is_what_if(self) -> bool:
        return self.model_target != Overrides()

    def budget(self, origin: Origin) -> int:
        """Return the number of general registers that a run has."""
        return (origin is Origin.MODEL and self.model_target.grf_count) or self.grf_count


@dataclass(frozen=True)
class FileSpills:
    """Spills of the flag or address file."""

    variables: tuple[str, ...]
    loads: int
    stores: int


@dataclass(frozen=True)
class SharingFigures:
    """What the elimination of common subexpressions did."""

    shared: int
    skipped: int
    operations_saved: int
    limit_bytes: int


@dataclass(frozen=True)
class Outcome:
    """A run's figures. One that the files do not give is None."""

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
    peak_bytes: int | None = None
    sharing: SharingFigures | None = None
    operations: int | None = None
    excess_bytes: int | None = None
    """Of the tree level: the result's operations as written, and its bytes over the limit."""
    virtual_registers: Mapping[str, int] | None = None
    """Of the vector level: how many there are of each category."""
    check: CheckResult | None = None
    """None for a result that the checker never saw."""
    failure: str | None = None
    """Why the kernel cannot be allocated under these options."""
    notes: tuple[str, ...] = ()
    """What makes the figures approximate: unknown opcodes, ambiguous temporaries."""

    @property
    def verified(self) -> bool | None:
        return None if self.check is None else not self.check.failures

    @property
    def unchecked(self) -> tuple[str, ...]:
        return () if self.check is None else self.check.unchecked


@dataclass(frozen=True)
class Stage:
    name: str
    """Unique in its run."""
    pass_name: str | None
    """The pass that produced it, by its name in the options."""


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of an explanation. It links to whatever is set."""

    text: str
    value: int | None = None
    instruction: int | None = None
    setting: tuple[str, float] | None = None
    """An option and a value to try."""


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: tuple[tuple[Span, ...], ...]
    origin: Origin
    is_advice: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    """A spill or fill of the final code."""

    is_fill: bool
    loop_depth: int


@dataclass(frozen=True)
class Explanation:
    value: Value
    origin: Origin
    heading: str
    """Size and place in the source, such as `64 B, 2 registers · blur.cl:18`."""
    source_text: str
    sections: tuple[Section, ...]
    decisions: tuple[Decision, ...]
    messages: tuple[Message, ...] | None = None
    """Given where clean-up can drop or merge those that the decisions inserted."""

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
        """Tell a value's story, with positions numbered as in `stage` (the main one)."""

    def text(self, stage: str) -> str:
        """Print the code after a stage or a pass, in the syntax that it was read in."""


class Kernel(Protocol):
    """One compile attempt. Its files are parsed on first use, so both methods are slow."""

    @property
    def facts(self) -> Facts: ...

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        """None if the files hold only the allocator's input."""

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        """None if the files lack the allocator's input."""


@dataclass(frozen=True)
class Opened:
    kernels: tuple[Kernel, ...]
    problems: tuple[str, ...] = ()
    """Files that were left out, and why."""
    harmless: frozenset[str] = frozenset()
    """The problems of files that hold no result of a compile."""

    @property
    def unread(self) -> tuple[str, ...]:
        """The problems that may hide a spill."""
        return tuple(each for each in self.problems if each not in self.harmless)
