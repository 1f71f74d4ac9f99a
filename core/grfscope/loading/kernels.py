"""The kernels that loading hands out. Their code is parsed on first use."""

from __future__ import annotations

import dataclasses
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec.structs import replace

from grfscope.loading.binaries.stored import StoredBuild
from grfscope.loading.builds import captured_source, is_of_platform
from grfscope.loading.formats import Format
from grfscope.loading.pass_dumps import NOT_REPEATED, PassDumper, PassDumps
from grfscope.loading.recipes import Recipe
from grfscope.loading.scratch import Scratch, renamed
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.source_files import NO_FOLDERS, SourceFolders, SourceSearch
from grfscope.target.machine import Machine
from grfscope.views.labels import LABEL_WIDTH, find_names, labels
from grfscope.views.mix import CodeMix
from grfscope.views.private import PrivateArray
from grfscope.views.runs import Facts, Kernel, Overrides, Progress, Run, Runner, no_progress
from grfscope.views.samples import StallSamples
from grfscope.views.summary import Summary

if TYPE_CHECKING:
    from grfscope.gen.debug.reader import DebugFiles
    from grfscope.gen.ir import Program
    from grfscope.gen.kernel import GenKernel
    from grfscope.gen.present.source import Source
    from grfscope.options.settings import Options

_MOST_NAMED = 12
_LARGE_BYTES = 600_000  # about 3,000 instructions
_Made = TypeVar("_Made")


@dataclass(eq=False)
class ListedKernel(Kernel):
    """A kernel that a `.zeinfo` or a log names. It has figures and no code."""

    facts: Facts
    summary: Summary
    is_from_binary: bool = False
    stored: StoredBuild | None = None

    @property
    def can_recompile(self) -> bool:
        return self.stored is not None


@dataclass(eq=False, kw_only=True)
class DumpedKernel(Kernel):
    """A compile attempt's files. A broken one is left out as long as others remain."""

    facts: Facts
    summary: Summary
    machine: Machine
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
    visaasm_beside: Path | None = None
    """That of the same attempt, even if it was not opened."""
    source_folders: SourceFolders = NO_FOLDERS
    samples: StallSamples | None = None
    original: DumpedKernel | None = None
    """The kernel that it is a replay of, whose sources it shares."""
    make_runner: Callable[[GenKernel], Runner] | None = None
    """Set where its runs are made in a worker process."""
    dumper: PassDumper | None = None
    """Set while its `.g4` files are yet to be made."""
    _parsed: GenKernel | None = field(default=None, init=False)
    _remote: Runner | None = field(default=None, init=False)

    @property
    def is_compiled(self) -> bool:
        return self.recipe is not None

    @property
    def is_in_place(self) -> bool:
        return self.scratch is None

    @property
    def is_estimate(self) -> bool:
        return not (self.g4 or self.dumper)

    def promise_passes(self, dumper: PassDumper) -> None:
        """List it with `.g4` files, which are made when a run first needs them."""
        contents = tuple(sorted({*self.summary.contents, Format.G4.value}))
        self.dumper, self.summary = dumper, replace(self.summary, contents=contents)

    def use_passes(self, dumps: PassDumps | None) -> None:
        """Keep the promise, or take it back."""
        if self.dumper is None:
            return
        self.dumper = None
        if dumps is None or dumps.asm != self.asm:
            self.forget()  # It may have started on a replay that proved wrong.
        if dumps is None:
            contents = tuple(each for each in self.summary.contents if each != Format.G4)
            self.summary = replace(self.summary, contents=contents)
            return
        self.g4, self.trace, self.asm = dumps.g4, dumps.trace, dumps.asm
        self.visaasm = self.visaasm_beside = dumps.visaasm
        if self._parsed:
            self._parsed.add_passes(dumps.g4, dumps.trace)

    def work_ahead(self, progress: Progress, options: Options | None = None) -> None:
        def meanwhile(g4: tuple[Path, ...], trace: Path | None) -> None:
            kernel = self._gen_kernel()
            kernel.add_passes(g4, trace)
            self._runner(kernel).work_ahead(progress, options)

        if self.dumper is None:
            return
        try:
            dumps = self.dumper.dump(progress, meanwhile)
        except BaseException:
            self.forget()
            raise
        self.use_passes(dumps)
        if dumps is None:
            self.facts = replace(self.facts, assumed=(*self.facts.assumed, NOT_REPEATED))

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        self.work_ahead(progress)
        return self._lasting(self._run(lambda kernel: self._runner(kernel).recorded(progress)))

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        if not self.has_model:
            return None
        self.work_ahead(progress, options)
        return self._lasting(self._run(lambda each: self._runner(each).model(options, progress)))

    def preview(self, progress: Progress = no_progress) -> Run | None:
        if not (self.has_model and self.make_runner):
            return None
        self.work_ahead(progress)
        return self._run(lambda kernel: self._runner(kernel).preview(progress))

    def assembly(self, progress: Progress) -> Run | None:
        alone = dataclasses.replace(
            self, g4=(), trace=None, listing=None, make_runner=None, dumper=None
        )
        return alone.recorded(progress)

    def code_mix(self) -> CodeMix | None:
        with suppress(InputError):  # Showing the final code reports it.
            return self._gen_kernel().code_mix()
        return None

    def private_arrays(self) -> tuple[PrivateArray, ...] | None:
        dump = self.asm or self.visaasm
        if dump and self.summary.private_bytes != 0:
            from grfscope.loading.private.arrays import private_arrays

            if named := private_arrays(dump, self.facts.name):
                return named
        return super().private_arrays()

    def allocator_input(
        self, options: Options, progress: Progress
    ) -> tuple[Program, Source] | None:
        self.work_ahead(progress)
        found = self.has_model and self._run(lambda k: k.allocator_input(options, progress))
        return (found[0].program, found[1]) if found else None

    def with_model_target(self, target: Overrides) -> DumpedKernel:
        changed = Overrides(grf_count=target.grf_count, finalizer_options=target.finalizer_options)
        facts = replace(self.facts, model_target=self.facts.model_target | changed)
        return dataclasses.replace(self, facts=facts, left_out=[])

    def set_apart(self, make_runner: Callable[[GenKernel], Runner]) -> None:
        for path in filter(None, (*self.g4[:1], self.asm, self.visaasm)):
            with suppress(OSError):  # Reading it will tell.
                if path.stat().st_size >= _LARGE_BYTES:
                    self.make_runner = make_runner

    def _lasting(self, run: Run | None) -> Run | None:
        """A run reads files as it needs them, so it keeps the temporary folder of its kernel."""
        if run is not None and self.scratch:
            weakref.finalize(run, id, self.scratch)
        return run

    def _runner(self, kernel: GenKernel) -> Runner:
        if self.make_runner and self._remote is None:
            self._remote = self.make_runner(kernel)
        return self._remote or kernel

    def _gen_kernel(self) -> GenKernel:
        from grfscope.gen.kernel import GenFiles, GenKernel

        if (parsed := self._parsed) is None:
            files = GenFiles(
                g4=self.g4, trace=self.trace, listing=self.listing, asm=self.asm,
                visaasm=self.visaasm, search=self.source_search(), debug=self._debug_files(),
                visaasm_beside=self.visaasm_beside,
                spill_bytes=self.summary.spill_bytes, samples=self.samples,
            )  # fmt: skip
            parsed = self._parsed = GenKernel(self.facts, self.machine, files)
        return parsed

    def forget(self) -> None:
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

    def _debug_files(self) -> DebugFiles | None:
        from grfscope.loading.debug_files import debug_files

        if self.original:
            return self.original._debug_files()
        visaasm = self.visaasm or self.visaasm_beside
        return debug_files(visaasm) if visaasm else None

    def source_search(self) -> SourceSearch:
        if self.original:
            return self.original.source_search()
        folder = next(filter(None, (self.visaasm, self.asm, *self.g4))).parent
        search = SourceSearch(
            self.facts.name, folder, self.given_sources, self.source_folders, self.source
        )
        if self.recipe is None:
            return replace(search, copy_name=captured_source(folder))
        search = replace(search, beside=self.recipe.label.parent)
        if self.recipe.file.format is Format.SOURCE and self.scratch:
            name = self.recipe.label.as_posix()
            return replace(search, copy_name=name, compiled_in=self.scratch.folder)
        return search


def _preference(kernel: Kernel) -> tuple[bool | int, ...]:
    """A record of spills comes first, and the vector compiler's before an estimate from vISA.

    Of two attempts that may both have shipped, the worse one stands for the kernel.
    """
    about, shipped = kernel.summary, kernel.facts.shipped
    lacks = (each not in about.contents for each in (Format.ASM, Format.G4, Format.REGALLOC))
    worst_shipped = -about.spill_rank if shipped else 0
    return shipped is False, not shipped, worst_shipped, *lacks, -about.retry, -about.spill_rank


def other_level(kernel: Kernel, kernels: Iterable[Kernel]) -> Kernel | None:
    """Return the finalizer's side of a vector compile, or the vector side of a Gen kernel."""
    facts, program = kernel.facts, kernel.summary.program
    others = (k for k in kernels if k.facts.name == facts.name and k.facts.level != facts.level)
    twins = (k for k in others if k.summary.program == program and k.summary.can_open)
    return next(twins, None) if program else None


def attempts_by_kernel(kernels: Iterable[Kernel]) -> list[list[Kernel]]:
    """Group by name and build. Put the worst spill first, and in a group what shipped."""
    ordered = [(each, each.summary) for each in sorted(kernels, key=_preference)]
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
    about = [each.summary for each in attempts]
    worst = max(each.spill_rank for each in about)
    # What may spill comes before what does not, but a reserved stack is no sign of a spill.
    is_known = not about[0].why_unknown or bool(about[0].stack_bytes)
    return -about[0].spill_rank, is_known, -worst, not about[0].can_open, attempts[0].facts.name


def ranked(kernels: Iterable[Kernel]) -> list[Kernel]:
    return [kernel for attempts in attempts_by_kernel(kernels) for kernel in attempts]


def in_stored_order(kernels: Iterable[Kernel]) -> list[Kernel]:
    """Order them as a workspace counts them: a size from `.g4` files alone does not rank."""

    def is_series(kernel: Kernel) -> bool:
        return kernel.machine is not None and kernel.asm is None

    def place(attempts: list[Kernel]) -> tuple[object, ...]:
        first = attempts[0]
        sizes = [0 if is_series(each) else each.summary.spill_rank for each in attempts]
        path = first.facts.path.parts if is_series(first) else ()
        return -sizes[0], -max(sizes), is_series(first), not first.facts.shipped, path

    listed = list(kernels)
    if not any(is_series(each) and each.summary.spill_rank for each in listed):
        return listed
    ordered = (each for group in sorted(attempts_by_kernel(listed), key=place) for each in group)
    return sorted(ordered, key=lambda each: not each.summary.can_open)


def kernel_labels(kernels: Iterable[Kernel], width: int = LABEL_WIDTH) -> list[str]:
    """Return a short name for each kernel. Two are equal only where the whole names are."""
    names = [each.summary.display_name for each in kernels]
    return list(map(labels(names, width).__getitem__, names))


def named_kernels(kernels: Sequence[Kernel], name: str) -> list[Kernel]:
    """Match a whole name, mangled or not, a label, or else a part of a name.

    `NAME@dg2,256` chooses among builds: by device, platform, register count, `simd16` or path.
    """
    if "@" in name and all(name != each.facts.name for each in kernels):
        name, _, wanted = name.partition("@")
        return _of_builds(named_kernels(kernels, name), wanted)
    spellings = [(each, (each.facts.name, each.summary.display_name)) for each in kernels]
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
        kernel.summary.device or facts.platform,
        facts.grf_count,
        facts.simd and f"simd{facts.simd}",
    )
    return [str(each).lower() for each in words if each]


def choose_kernel(kernels: Sequence[Kernel], name: str | None) -> Kernel:
    """Return the worst spilling kernel of that name that has code, in its shipped attempt."""
    matches = ranked(kernels if name is None else named_kernels(kernels, name))
    return next((each for each in matches if each.summary.can_open), matches[0])
