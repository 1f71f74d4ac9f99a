"""The same kernel for another target, and what the real compiler makes of it under other flags."""

from __future__ import annotations

import os
from collections.abc import Sequence

from grfscope.loading.kernels import DumpedKernel, choose_kernel
from grfscope.loading.recipes import Recipe
from grfscope.loading.scratch import shown
from grfscope.loading.toolchain.finalizer import PROGRAM, can_replay
from grfscope.loading.toolchain.ocloc import compile_source
from grfscope.loading.toolchain.plain import PlainCompile, PlainReplay
from grfscope.loading.toolchain.programs import VISA_OPTIONS
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Kernel, Overrides, Progress


def retargeted(kernel: Kernel, target: Overrides, progress: Progress) -> Kernel:
    """Return the kernel as if it had been opened with these overrides too."""
    if kernel.is_compiled and any(
        (target.simd, target.grf_count, *target.switches, *target.unroll)
    ):
        other = _compile(kernel, target, progress)
    else:
        other = kernel.with_model_target(target)
    other.changed_target = kernel.changed_target | target
    return other


def compiler_for(kernel: Kernel) -> str:
    """Name the program that `plain_job` runs, or say why there is none."""
    if kernel.is_compiled:
        return kernel.summary.compiler
    if not can_replay(kernel):
        raise GrfscopeError(
            f"that needs the source, or a {PROGRAM} that knows the platform and the .visaasm of a "
            "kernel without stack calls"
        )
    return PROGRAM


def plain_job(
    kernel: Kernel, target: Overrides, flags: Sequence[str]
) -> PlainCompile | PlainReplay:
    """Return the job that compiles the kernel for its figures, under more finalizer options."""
    assert isinstance(kernel, DumpedKernel)
    if kernel.recipe:
        words = os.environ.get(VISA_OPTIONS, "").split()
        if target.finalizer_options is not None:
            words = [each for each in words if each in target.finalizer_options.split()]
        recipe = _recipe_for(kernel, target)
        return PlainCompile(recipe, kernel.facts.name, " ".join([*words, *flags]))
    assert kernel.visaasm
    given = kernel.facts.model_target | target
    machine = kernel.machine.varied(given.grf_count, given.finalizer_options)
    machine = machine.varied(None, " ".join([machine.finalizer_options, *flags]))
    return PlainReplay(kernel.visaasm, shown(kernel.visaasm, kernel.scratch), machine)


def _recipe_for(kernel: DumpedKernel, target: Overrides) -> Recipe:
    assert kernel.recipe
    return kernel.recipe._replace(overrides=kernel.recipe.overrides | target)


def _compile(kernel: Kernel, target: Overrides, progress: Progress) -> Kernel:
    assert isinstance(kernel, DumpedKernel)
    findings = compile_source(*_recipe_for(kernel, target), progress)
    other = choose_kernel(findings.kernels, kernel.facts.name)
    other.source_folders = kernel.source_folders
    if target.simd not in (None, other.facts.simd):
        raise GrfscopeError(f"the compiler stays at SIMD{other.facts.simd}")
    return other
