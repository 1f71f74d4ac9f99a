"""The kernels of an `.ll` file and of a `.regalloc` dump.

The model is imported on first use: listing kernels does not need it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from grfscope.options import vector as settings
from grfscope.options.settings import Options, groups_in
from grfscope.support.collector import collector_paused
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.support.source_files import SourceSearch
from grfscope.target.compilers import COMPILERS
from grfscope.target.machine import Machine
from grfscope.target.platforms import USUAL_GRF_COUNT
from grfscope.target.vector import Target, find_target
from grfscope.vector import operations as ops
from grfscope.vector.editor import Context
from grfscope.vector.group import Group, group_of
from grfscope.vector.ir import Module
from grfscope.vector.llvm.metadata import Entry, Metadata
from grfscope.vector.llvm.reader import read_module
from grfscope.vector.regions.access import problem_of
from grfscope.vector.registers.dump import RegisterDump, read_dumps
from grfscope.views.runs import Facts, Kernel, Level, Overrides, Progress, Run, no_progress
from grfscope.views.summary import Summary

if TYPE_CHECKING:
    from grfscope.gen.ir import Program
    from grfscope.gen.present.source import Source
    from grfscope.vector.compilation import Compilation

_DEFAULT_TARGET = "TGLLP"
_DISPATCH_WIDTH = 16
"""A CM thread has no SIMD width of its own. The finalizer works with this one."""
_MOST_WARNINGS = 10


@collector_paused()
def read_ll(text: str, path: Path, overrides: Overrides) -> list[VectorKernel]:
    module = read_module(text, path)
    metadata = Metadata(module)
    warnings = list(_warnings(module))
    entries = metadata.kernels
    if not entries:
        functions = module.functions.values()
        called = {each.head for f in functions for each in f.instructions() if each.head != f.name}
        roots = [each for each in functions if each.name not in called] or functions
        entries = [Entry(each, each.title, is_kernel=False) for each in roots]
        opened = "each function that no other calls is opened as one"
        opened = opened if entries else "it defines no function either"
        warnings.append((None, f"the module has no kernels; {opened}"))
    kernels = []
    for entry in entries:
        group = group_of(entry, module, metadata)
        target, assumed = _target(overrides, metadata.targets(entry.function), group)
        kernel = VectorKernel(entry.name, path, target, overrides, assumed)
        kernel.code, kernel.has_model = _Code(group, module, metadata), True
        kernels.append(kernel)
    if not kernels:
        target, assumed = _target(overrides, metadata.targets(None), None)
        kernels.append(VectorKernel(path.stem, path, target, overrides, assumed))
    for kernel in kernels:
        kernel.warnings = tuple(str(InputError(path, *each)) for each in warnings)
    return kernels


def read_regalloc(text: str, path: Path, overrides: Overrides) -> list[VectorKernel]:
    kernels = []
    for dump in read_dumps(text, path):
        target, assumed = _target(overrides, [], None)
        kernels.append(VectorKernel(dump.name, path, target, overrides, assumed))
        kernels[-1].dump = dump, path
    return kernels


def _warnings(module: Module) -> Iterator[tuple[int | None, str]]:
    found = [
        (each.line, f"the region of {each.result or 'this call'} {problem}")
        for function in module.functions.values()
        for each in function.instructions()
        if (problem := problem_of(each))
    ]
    yield from found[:_MOST_WARNINGS]
    if len(found) > _MOST_WARNINGS:
        yield None, f"{len(found) - _MOST_WARNINGS:,} more regions make no sense"


def _target(
    overrides: Overrides, named: list[str], group: Group | None
) -> tuple[Target, list[str]]:
    if overrides.platform:
        return find_target(overrides.platform), []
    for name in named:
        others = [each for each in named if each != name]
        note = f"Assumed {name}; the RUN lines also name {', '.join(others)}. --platform chooses."
        with suppress(GrfscopeError):
            return find_target(name), [note] * bool(others)
    used = {each.op for each in group.instructions()} if group else set()
    name, reason = _DEFAULT_TARGET, ""
    if any("2d" in op and "lsc" in op for op in used):
        name, reason = "PVC", ", the first with its 2D block messages"
    elif used & ops.DPAS or any(".lsc." in op for op in used):
        name, reason = "DG2", ", the first with its LSC messages or dpas"
    said = f"names the unknown target {named[0]}" if named else "names no target"
    return find_target(name), [
        f"The file {said}, so {name} is assumed{reason}; --platform sets it."
    ]


class _Code(Struct, frozen=True):
    group: Group
    module: Module
    metadata: Metadata


class VectorKernel(Kernel):
    """It has code, or the compiler's dump, or both."""

    def __init__(
        self, name: str, path: Path, target: Target, overrides: Overrides, assumed: list[str]
    ) -> None:
        platform = target.platform
        grf_count = overrides.grf_count or USUAL_GRF_COUNT
        self._target = target
        simd, rules = overrides.simd or _DISPATCH_WIDTH, target.rules
        default = Machine(platform, simd, grf_count, platform.driver_options, rules, is_cm=True)
        self._machine = default.varied(None, overrides.finalizer_options)
        self.facts = Facts(
            name, Level.VECTOR, target.name, overrides.simd or 0, grf_count, None, rules.family,
            path, tuple(assumed),
        )  # fmt: skip
        self.summary = Summary(name, (), can_open=True)
        self.code: _Code | None = None
        self.dump: tuple[RegisterDump, Path] | None = None
        self._last: tuple[object, Compilation] | None = None
        self._recorded: Run | None = None

    def recorded(self, progress: Progress = no_progress) -> Run | None:
        from grfscope.vector.present.recorded_run import VectorRecordedRun

        if self.dump and self._recorded is None:
            dump, path = self.dump
            self._recorded = VectorRecordedRun(
                dump, self._search(path), self._machine, self._names(dump, progress)
            )
        return self._recorded

    def model(self, options: Options, progress: Progress = no_progress) -> Run | None:
        from grfscope.vector.present.model_run import VectorRun

        if self.code is None:
            return None
        compilation = copy(self._compiled(self.code, options, progress))
        compilation.allocate(options, progress)
        return VectorRun(compilation, self.warnings)

    def allocator_input(
        self, options: Options, progress: Progress
    ) -> tuple[Program, Source] | None:
        done = self._compiled(self.code, options, progress) if self.code else None
        return (done.lowering.program, done.origins.source) if done and done.lowering else None

    def with_model_target(self, target: Overrides) -> VectorKernel:
        other = copy(self)
        other._machine = self._machine.varied(target.grf_count, target.finalizer_options)
        other._last = None
        other.facts = replace(self.facts, grf_count=other._machine.grf_count)
        return other

    @collector_paused()
    def _compiled(self, code: _Code, options: Options, progress: Progress) -> Compilation:
        """Run the vector passes, or reuse their result if only Gen options have changed."""
        from grfscope.vector.compilation import Compilation

        groups = groups_in(settings)
        key = options = options.only("compiler", *groups, *(each.name for each in settings.PASSES))
        if (last := self._last) is None or last[0] != key:
            rules = COMPILERS.get(options.compiler.profile, self._target.rules)
            machine = replace(self._machine, rules=rules)
            target = replace(self._target, rules=rules)
            context = Context(code.module, target, options)
            search = self._search(Path(code.module.path))
            last = self._last = (
                key,
                Compilation(code.group, context, code.metadata, machine, search, progress),
            )
        return last[1]

    def _search(self, path: Path) -> SourceSearch:
        return SourceSearch(self.facts.name, path.parent, folders=self.source_folders)

    def _names(self, dump: RegisterDump, progress: Progress) -> dict[str, tuple[str, ...]]:
        """Name each recorded register after the model's register that has the same live range."""
        done = self.code and self._compiled(self.code, Options(), progress)
        if not done or done.dump is None or done.compiled.allocation is None:
            return {}
        values = {r.name: r.range.values for r in done.compiled.allocation.registers}
        modelled = {(r.category, r.segments, r.label): values[r.name] for r in done.dump.ranges}
        return {
            each.name: tuple(value.name for value in found)
            for each in dump.ranges
            if (found := modelled.get((each.category, each.segments, each.label)))
        }
