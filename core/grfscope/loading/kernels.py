"""The kernels that loading hands out. Their code is parsed on first use."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, TypeVar

from grfscope.loading import vector
from grfscope.loading.builds import is_of_platform
from grfscope.loading.figures import Summary
from grfscope.loading.formats import Format
from grfscope.loading.labels import LABEL_WIDTH, find_names, labels
from grfscope.loading.scratch import Scratch, renamed
from grfscope.loading.toolchain.recipes import Recipe
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.pasted import read_dump
from grfscope.support.source_files import source_beside, stays_in_its_folder
from grfscope.target.machine import Machine
from grfscope.views.runs import Facts, Kernel, Progress, Run, no_progress

if TYPE_CHECKING:
    from grfscope.gen.g4.reader import Reading
    from grfscope.gen.kernel import GenKernel
    from grfscope.gen.present.source import Source
    from grfscope.options.settings import Options
    from grfscope.workers.proxy import RemoteKernel

_SOURCE_NAME = re.compile(r'^[ \t]*(?:FILE "([^"\n]+)"|// File: ([^\n]*\S))', re.MULTILINE)
_MOST_NAMED = 12
_LARGE_BYTES = 600_000  # about 3,000 instructions
_Made = TypeVar("_Made")


@dataclass(eq=False)
class ListedKernel:
    """A kernel that a `.zeinfo` or a log names. It has figures and no code."""

    facts: Facts
    summary: Summary

    def recorded(self, progress: Progress = no_progress) -> None:
        return None

    def model(self, options: Options, progress: Progress = no_progress) -> None:
        return None


@dataclass(eq=False)
class DumpedKernel:
    """A compile attempt's files. A broken one is left out as long as others remain."""

    facts: Facts
    summary: Summary
    machine: Machine
    """That of the record."""
    g4: tuple[Path, ...]
    asm: Path | None
    visaasm: Path | None
    trace: Path | None
    listing: Path | None
    source: Path | None
    """The driver's copy of the source."""
    named: frozenset[Path]
    """The files that the user asked for by name. These are never left out."""
    scratch: Scratch | None
    has_model: bool
    left_out: list[str] = field(default_factory=list)
    recipe: Recipe | None = None
    """What we compiled it from, if we did."""
    given_sources: frozenset[Path] = frozenset()
    """The source files that the user named."""
    is_apart: bool = False
    """Its runs are made in a worker process."""
    _parsed: GenKernel | None = None
    _remote: RemoteKernel | None = field(default=None, init=False)

    @property
    def model_machine(self) -> Machine:
        target = self.facts.model_target
        return self.machine.varied(target.grf_count, target.finalizer_options)

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        return self._run(lambda kernel: self._runner(kernel).recorded(progress))

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        if not self.has_model:
            return None
        return self._run(lambda kernel: self._runner(kernel).model(options, progress))

    def preview(self, progress: Progress) -> Run | None:
        return self._run(lambda k: self._runner(k).preview(progress)) if self.has_model else None

    def allocator_input(
        self, options: Options, progress: Progress
    ) -> tuple[Reading, Source] | None:
        return self._run(lambda k: k.allocator_input(options, progress)) if self.has_model else None

    def _runner(self, kernel: GenKernel) -> GenKernel | RemoteKernel:
        if not self.is_apart:
            return kernel
        from grfscope.workers.proxy import RemoteKernel

        remote = self._remote = self._remote or RemoteKernel(kernel)
        return remote

    def _gen_kernel(self) -> GenKernel:
        from grfscope.gen.kernel import GenFiles, GenKernel

        if (parsed := self._parsed) is None:
            files = GenFiles(
                g4=self.g4, trace=self.trace, listing=self.listing, asm=self.asm,
                visaasm=self.visaasm, source=self.source_file(),
                spill_bytes=self.summary.spill_bytes,
            )  # fmt: skip
            parsed = self._parsed = GenKernel(self.facts, self.machine, files)
        return parsed

    def forget(self) -> None:
        """Free the parsed code. It is read again if it is needed."""
        self._parsed = self._remote = None

    def _run(self, make: Callable[[GenKernel], _Made]) -> _Made:
        while True:
            try:
                return make(self._gen_kernel())
            except InputError as error:
                problem = renamed(error, self.scratch)
                if not self._leave_out(Path(error.path)):
                    raise problem from None
                self.left_out.append(str(problem))
                self.facts = replace(
                    self.facts, assumed=(*self.facts.assumed, f"Left out: {problem}")
                )

    def _leave_out(self, path: Path) -> bool:
        code = {*self.g4, self.asm, self.visaasm} - {None}
        known = path in code or path in (self.trace, self.listing, self.source)
        if not known or path in self.named or code == {path}:
            return False
        self.g4 = tuple(each for each in self.g4 if each != path)
        self.asm, self.visaasm, self.trace, self.listing, self.source = (
            None if each == path else each
            for each in (self.asm, self.visaasm, self.trace, self.listing, self.source)
        )
        self.forget()
        return True

    def source_file(self) -> Path | None:
        """Prefer the source that the dumps name to the driver's copy, if it may be shown."""
        copy = self.source if self.source and stays_in_its_folder(self.source) else None
        dumps = [each for each in (self.visaasm, self.asm, *self.g4[:1]) if each]
        for dump in dumps:
            with suppress(InputError, OSError):
                if match := _SOURCE_NAME.search(read_dump(dump)):
                    name = PureWindowsPath(match[1] or match[2]).name
                    if given := sorted(each for each in self.given_sources if each.name == name):
                        return given[0]
                    opened = self.recipe[1] if self.recipe else dump
                    return (
                        source_beside(opened, name, self.facts.name, map(read_dump, dumps)) or copy
                    )
        return copy


def set_apart(kernel: Kernel) -> None:
    """From now on make a large kernel's runs in a worker process."""
    if isinstance(kernel, DumpedKernel):
        for path in filter(None, (*kernel.g4[:1], kernel.asm, kernel.visaasm)):
            with suppress(OSError):  # Reading it will tell.
                kernel.is_apart |= path.stat().st_size >= _LARGE_BYTES


def preview(kernel: Kernel, progress: Progress) -> Run | None:
    """Return the allocator's input alone, for a kernel whose runs take long."""
    if isinstance(kernel, DumpedKernel) and kernel.is_apart:
        return kernel.preview(progress)
    return None


def forget(kernel: Kernel) -> None:
    if isinstance(kernel, DumpedKernel):
        kernel.forget()


def summary(kernel: Kernel) -> Summary:
    if isinstance(kernel, DumpedKernel | ListedKernel):
        return kernel.summary
    remarks = tuple(f"Warning: {each}" for each in warnings(kernel))
    about = Summary(kernel.facts.name, (Format.ONEDNN,), can_open=True, remarks=remarks)
    return about if kernel.facts.level == "tree" else vector.described(kernel, about)


def has_model(kernel: Kernel) -> bool:
    """False where the model is known, without reading the code, to have nothing to run on."""
    return bool(getattr(kernel, "has_model", summary(kernel).can_open))


def warnings(kernel: Kernel) -> tuple[str, ...]:
    """Return what is wrong with a file that opens all the same."""
    return tuple(getattr(kernel, "warnings", ()))


def _preference(kernel: Kernel) -> tuple[bool | int, ...]:
    """A record of spills comes first, and the vector compiler's before an estimate from vISA.

    Of two attempts that may both have shipped, the worse one stands for the kernel.
    """
    about, shipped = summary(kernel), kernel.facts.shipped
    lacks = (each not in about.contents for each in (Format.ASM, Format.G4, Format.REGALLOC))
    worst_shipped = -about.spill_rank if shipped else 0
    return shipped is False, not shipped, worst_shipped, *lacks, -about.retry, -about.spill_rank


def other_level(kernel: Kernel, kernels: Iterable[Kernel]) -> Kernel | None:
    """Return the finalizer's side of a vector compile, or the vector side of a Gen kernel."""
    facts, program = kernel.facts, summary(kernel).program
    others = (k for k in kernels if k.facts.name == facts.name and k.facts.level != facts.level)
    twins = (k for k in others if summary(k).program == program and summary(k).can_open)
    return next(twins, None) if program else None


def attempts_by_kernel(kernels: Iterable[Kernel]) -> list[list[Kernel]]:
    """Group by name and build. Put the worst spill first, and in a group what shipped."""
    ordered = [(each, summary(each)) for each in sorted(kernels, key=_preference)]
    # Vector IR states no build. It goes with the Gen code of its program.
    builds = {(k.facts.name, s.program): s.build for k, s in reversed(ordered) if s.build}
    groups = defaultdict(list)
    for kernel, about in ordered:
        name = kernel.facts.name
        build = about.build or builds.get((name, about.program)) or about.program
        groups[name, build or id(kernel)].append(kernel)
    return sorted(groups.values(), key=_interest)


def _interest(attempts: Sequence[Kernel]) -> tuple[int, bool, int, bool, str]:
    """Of kernels that shipped alike, one that had to be compiled again or has code comes first."""
    about = [summary(each) for each in attempts]
    worst = max(each.spill_rank for each in about)
    # What may spill comes before what does not, but a reserved stack is no sign of a spill.
    is_known = not about[0].why_unknown or bool(about[0].stack_bytes)
    return -about[0].spill_rank, is_known, -worst, not about[0].can_open, attempts[0].facts.name


def ranked(kernels: Iterable[Kernel]) -> list[Kernel]:
    return [kernel for attempts in attempts_by_kernel(kernels) for kernel in attempts]


def in_stored_order(kernels: Iterable[Kernel]) -> list[Kernel]:
    """Order them as a workspace counts them: a size from `.g4` files alone does not rank."""

    def is_series(kernel: Kernel) -> bool:
        return isinstance(kernel, DumpedKernel) and kernel.asm is None

    def place(attempts: list[Kernel]) -> tuple[object, ...]:
        first = attempts[0]
        sizes = [0 if is_series(each) else summary(each).spill_rank for each in attempts]
        path = first.facts.path.parts if is_series(first) else ()
        return -sizes[0], -max(sizes), is_series(first), not first.facts.shipped, path

    listed = list(kernels)
    if not any(is_series(each) and summary(each).spill_rank for each in listed):
        return listed
    ordered = (each for group in sorted(attempts_by_kernel(listed), key=place) for each in group)
    return sorted(ordered, key=lambda each: not summary(each).can_open)


def kernel_labels(kernels: Iterable[Kernel], width: int = LABEL_WIDTH) -> list[str]:
    """Return a short name for each kernel. Two are equal only where the whole names are."""
    names = [summary(each).display_name for each in kernels]
    return list(map(labels(names, width).__getitem__, names))


def named_kernels(kernels: Sequence[Kernel], name: str) -> list[Kernel]:
    """Match a whole name, mangled or not, a label, or else a part of a name.

    `NAME@dg2,256` chooses among builds: by device, platform, register count, `simd16` or path.
    """
    if "@" in name and all(name != each.facts.name for each in kernels):
        name, _, wanted = name.partition("@")
        return _of_builds(named_kernels(kernels, name), wanted)
    spellings = [(each, (each.facts.name, summary(each).display_name)) for each in kernels]
    found = find_names(name, {names for _, names in spellings})
    matches = [each for each, names in spellings if names in found]
    if not matches:
        known = list(dict.fromkeys(kernel_labels(kernels)))
        more = f" and {len(known) - _MOST_NAMED:,} more" if len(known) > _MOST_NAMED else ""
        raise GrfscopeError(
            f"there is no kernel {name!r}; the files hold {', '.join(known[:_MOST_NAMED])}{more}"
        )
    return matches


def _of_builds(kernels: list[Kernel], wanted: str) -> list[Kernel]:
    chosen = kernels
    for word in filter(None, map(str.strip, wanted.split(","))):
        chosen = (
            [each for each in chosen if word.lower() in _target_words(each)]
            or [each for each in chosen if is_of_platform(word, each.facts.platform)]
            or [each for each in chosen if word in each.facts.path.parts]
            or [each for each in chosen if word in str(each.facts.path) and not word.isdigit()]
        )
    if not chosen:
        known = list(dict.fromkeys(",".join(_target_words(each)) for each in kernels))
        raise GrfscopeError(
            f"no build of that kernel is {wanted!r}; there are {'; '.join(known[:_MOST_NAMED])}"
        )
    return chosen


def _target_words(kernel: Kernel) -> list[str]:
    facts = kernel.facts
    words = (
        summary(kernel).device or facts.platform,
        facts.grf_count,
        facts.simd and f"simd{facts.simd}",
    )
    return [str(each).lower() for each in words if each]


def choose_kernel(kernels: Sequence[Kernel], name: str | None) -> Kernel:
    """Return the worst spilling kernel of that name that has code, in its shipped attempt."""
    matches = ranked(kernels if name is None else named_kernels(kernels, name))
    return next((each for each in matches if summary(each).can_open), matches[0])
