"""The kernel under study, and its input for the allocator under each change."""

from __future__ import annotations

from grfscope import loading
from grfscope.errors import InputError
from grfscope.gen.ir import Program
from grfscope.gen.present.source import Source
from grfscope.loading.kernels import DumpedKernel
from grfscope.options import Options
from grfscope.runs import Kernel, Overrides, Progress
from grfscope.tuning.changes import Change
from grfscope.tuning.trials import Bench
from grfscope.vector.kernel import VectorKernel

NEEDS_INPUT = (
    "this needs the model, and that needs the register allocator's input: a .g4, .visaasm or .ll "
    "file, or source"
)


class Subject:
    def __init__(self, kernel: Kernel, options: Options, progress: Progress) -> None:
        self.kernel, self.options = kernel, options
        self._kernels = {Overrides(): kernel}
        self._benches: dict[Program, Bench] = {}
        self.bench = self._bench(kernel, options, progress)
        self.machine = self.bench.program.machine

    def kernel_for(self, change: Change, progress: Progress) -> Kernel:
        target = change.target(self.machine)
        if target not in self._kernels:
            self._kernels[target] = loading.retargeted(self.kernel, target, progress)
        return self._kernels[target]

    def bench_for(self, change: Change, progress: Progress) -> Bench:
        kernel = self.kernel_for(change, progress)
        return self._bench(kernel, change.options(self.options), progress)

    def _bench(self, kernel: Kernel, options: Options, progress: Progress) -> Bench:
        found = _allocator_input(kernel, options, progress)
        if found is None:
            raise InputError(kernel.facts.path, None, NEEDS_INPUT)
        program, source = found
        return self._benches.setdefault(program, Bench(program, source))


def _allocator_input(
    kernel: Kernel, options: Options, progress: Progress
) -> tuple[Program, Source] | None:
    if isinstance(kernel, DumpedKernel) and (found := kernel.allocator_input(options, progress)):
        return found[0].program, found[1]
    return kernel.allocator_input(options, progress) if isinstance(kernel, VectorKernel) else None
