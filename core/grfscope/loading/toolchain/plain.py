"""Compile for the figures alone: no pass is dumped and no `-g` is added, as in a user's build.

Both jobs can be sent to a worker process.
"""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct

from grfscope.loading.kernels import choose_kernel
from grfscope.loading.recipes import PLAIN, Recipe
from grfscope.loading.toolchain.finalizer import finalize
from grfscope.loading.toolchain.ocloc import compile_source
from grfscope.target.machine import Machine
from grfscope.views.runs import Kernel, Progress


class PlainCompile(Struct, frozen=True):
    recipe: Recipe
    kernel: str | None = None
    """The name that `run` looks for. Without one, it takes the kernel that spills most."""
    visa_options: str | None = None
    """They take the place of the environment's IGC_VISAOptions."""

    def kernels(self, progress: Progress) -> list[Kernel]:
        """Return every attempt of every kernel, or raise the compiler's error."""
        return compile_source(
            *self.recipe, progress, wanted=PLAIN, visa_options=self.visa_options
        ).kernels

    def run(self, progress: Progress) -> Kernel:
        """Return the attempt that ships."""
        return choose_kernel(self.kernels(progress), self.kernel)


class PlainReplay(Struct, frozen=True):
    visaasm: Path
    label: Path
    machine: Machine

    def run(self, progress: Progress) -> Kernel:
        findings, _ = finalize(self.visaasm, self.label, self.machine, progress, dumps=False)
        if not findings.kernels:
            raise findings.problems[0]
        return findings.kernels[0]
