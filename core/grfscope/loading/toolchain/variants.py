"""The same kernel for another target, and what the real compiler makes of it under other flags."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace

from grfscope.loading.kernels import DumpedKernel, choose_kernel
from grfscope.loading.toolchain.finalizer import PROGRAM, can_replay, replay
from grfscope.loading.toolchain.ocloc import compile_source
from grfscope.loading.toolchain.programs import VISA_OPTIONS
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Kernel, Overrides, Progress, Run
from grfscope.views.stage import Origin


def retargeted(kernel: Kernel, target: Overrides, progress: Progress) -> Kernel:
    """Return the kernel as if it had been opened with these overrides too."""
    if kernel.is_compiled and (target.simd or target.grf_count):
        other = _compile(kernel, target, None, progress)
    else:
        other = kernel.with_model_target(target)
    other.changed_target = kernel.changed_target | target
    return other


def compiler_for(kernel: Kernel) -> str:
    """Name the program that `compile_again` runs, or say why there is none."""
    if kernel.is_compiled:
        return kernel.summary.compiler
    if not can_replay(kernel):
        raise GrfscopeError(
            f"that needs the source, or a {PROGRAM} that knows the platform and the .visaasm of a "
            "kernel without stack calls"
        )
    return PROGRAM


def compile_again(
    kernel: Kernel, target: Overrides, flags: Sequence[str], progress: Progress
) -> Run | None:
    """Return the final code under more finalizer options. No pass is dumped, as that is slow."""
    if kernel.is_compiled:
        words = os.environ.get(VISA_OPTIONS, "").split()
        if target.finalizer_options is not None:
            words = [each for each in words if each in target.finalizer_options.split()]
        result = _compile(kernel, target, " ".join([*words, *flags]), progress)
        if target.grf_count not in (None, result.facts.grf_count):
            return None
    else:
        options = target.finalizer_options
        options = kernel.finalizer_options(Origin.MODEL) if options is None else options
        target = replace(target, finalizer_options=" ".join([options, *flags]))
        result = replay(retargeted(kernel, target, progress), progress, dumps=False).kernels[0]
    return result.recorded(progress)


def _compile(
    kernel: Kernel, target: Overrides, visa_options: str | None, progress: Progress
) -> Kernel:
    assert isinstance(kernel, DumpedKernel) and kernel.recipe
    file, label, build, given = kernel.recipe
    findings = compile_source(file, label, build, given | target, progress, visa_options)
    other = choose_kernel(findings.kernels, kernel.facts.name)
    other.source_folders = kernel.source_folders
    if target.simd not in (None, other.facts.simd):
        raise GrfscopeError(f"the compiler stays at SIMD{other.facts.simd}")
    return other
