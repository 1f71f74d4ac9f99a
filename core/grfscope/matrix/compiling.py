"""Compile the variants of a matrix on every core, as the user's own build would."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct, field

from grfscope import loading
from grfscope.loading.formats import Format, identify
from grfscope.loading.recipes import CompileSettings, Recipe
from grfscope.loading.toolchain.ocloc import choose_compiler
from grfscope.loading.toolchain.plain import PlainCompile
from grfscope.matrix.variants import Axes, Variant
from grfscope.queries.resources import Resources, resources_of
from grfscope.support.errors import GrfscopeError, InputError
from grfscope.views.runs import Kernel, Overrides, Progress
from grfscope.views.summary import Summary
from grfscope.workers.pool import Pool, core_count


class Plan(Struct, frozen=True):
    source: Path
    axes: Axes = field(default_factory=Axes)
    settings: CompileSettings = field(default_factory=CompileSettings)
    """The compiler, and the build options that all variants share."""
    overrides: Overrides = field(default_factory=Overrides)
    kernel: str | None = None


class Built(Struct, frozen=True):
    """The attempt that ships, of one kernel in one variant."""

    summary: Summary
    simd: int
    resources: Resources


class Result(Struct, frozen=True):
    variant: Variant
    built: Built | None
    error: str | None = None

    @property
    def kernel(self) -> str | None:
        return self.built.summary.name if self.built else None

    @property
    def spill_bytes(self) -> int | None:
        return self.built.summary.spill_bytes if self.built else None


class Matrix(Struct, frozen=True):
    plan: Plan
    done: dict[Variant, tuple[Result, ...]] = field(default_factory=dict)
    """A variant has a result for each kernel, or one that holds its error."""

    @property
    def results(self) -> list[Result]:
        """In the order of the axes, whichever compile ended first."""
        return [each for at in self.plan.axes.variants() for each in self.done.get(at, ())]

    @property
    def kernels(self) -> list[str]:
        """Their names, that of the worst spill first."""
        worst_first = sorted(self.results, key=lambda each: -(each.spill_bytes or 0))
        return list(dict.fromkeys(each.kernel for each in worst_first if each.kernel))


def compile_matrix(
    plan: Plan,
    progress: Progress,
    finished: Callable[[Variant, tuple[Result, ...]], None] = lambda _, __: None,
    jobs: int | None = None,
) -> Matrix:
    """Raise GrfscopeError only for what no variant can get past. `finished` is told of each."""
    file = identify(plan.source) if plan.source.is_file() else None
    if not loading.needs_compiler(plan.source) or file is None:
        cause = "a matrix compiles one file of OpenCL C or SPIR-V"
        cause = cause if plan.source.exists() else "No such file or directory"
        raise InputError(plan.source, None, cause)
    if plan.axes.defines and file.format is Format.SPIRV:
        raise InputError(plan.source, None, "SPIR-V is past the preprocessor: defines do nothing")
    choose_compiler(plan.settings.compiler)
    recipe = Recipe(file, plan.source, plan.settings, plan.overrides)
    matrix, size = Matrix(plan), plan.axes.size

    def keep(results: tuple[Result, ...]) -> None:
        matrix.done[results[0].variant] = results
        finished(results[0].variant, results)

    def report(_: str) -> None:
        progress(f"Compiling {plan.source.name}: {len(matrix.done):,} of {size:,} variants done")

    with Pool(report, min(jobs or core_count(), size)) as pool:
        for variant in plan.axes.variants():
            pool.submit(recipe, partial(_compile, variant, plan.kernel), keep)
        pool.finish()
    return matrix


def _compile(
    variant: Variant, name: str | None, base: Recipe, progress: Progress
) -> tuple[Result, ...]:
    try:
        recipe = base._replace(
            settings=variant.settings(base.settings), overrides=variant.overrides(base.overrides)
        )
        kernels = PlainCompile(recipe).kernels(progress)
        chosen = kernels if name is None else loading.named_kernels(kernels, name)
        return tuple(Result(variant, each) for each in _shipped(chosen))
    except GrfscopeError as error:
        return (Result(variant, None, str(error)),)


def _shipped(kernels: list[Kernel]) -> Iterator[Built]:
    firsts = (attempts[0] for attempts in loading.attempts_by_kernel(kernels))
    for kernel in sorted(firsts, key=lambda each: each.facts.name):
        yield Built(kernel.summary, kernel.facts.simd, resources_of(kernel))
