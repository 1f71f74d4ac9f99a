"""The kernel that is being tuned, and its input for the allocator under each change."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope import loading
from grfscope.gen.ir import Program
from grfscope.options.settings import Options
from grfscope.queries.results import is_edited
from grfscope.support.errors import InputError
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures
from grfscope.tuning.trials import Bench
from grfscope.views.runs import Kernel, Overrides, Progress

NEEDS_INPUT = (
    "this needs the model, and that needs the register allocator's input: a .g4, .visaasm or .ll "
    "file, or source"
)
NO_ALLOCATOR = (
    "oneDNN's IR ends at CSE, so there are no spills to tune; the Trade-off pane shows what "
    "cse.limit_bytes costs"
)


class TunedKernel:
    def __init__(self, kernel: Kernel, options: Options, progress: Progress) -> None:
        if not kernel.facts.level.allocates:
            raise InputError(kernel.facts.path, None, NO_ALLOCATOR)
        self.kernel, self.options = kernel, options
        self._kernels = {Overrides(): kernel}
        self._benches: dict[Program, Bench] = {}
        self.bench = self._bench(kernel, options, progress)
        self.machine = self.bench.program.machine

    def doubts(self, start: Figures | None) -> Iterator[str]:
        """Yield warnings where the model's figures for the unchanged kernel may be wrong."""
        kernel = self.kernel
        if kernel.is_estimate:
            yield "Without a .g4 dump, the model's figures are an estimate from the .visaasm."
        stated = kernel.summary.spill_bytes
        if start is None or stated is None or is_edited(kernel, self.options):
            return
        # A header rounds its figure up to whole registers.
        if self.machine.rows(stated) != self.machine.rows(start.spill_bytes):
            yield f"The compiler spilled {stated:,} B, where the model has {start.spill_bytes:,} B."

    def kernel_for(self, change: Change, progress: Progress) -> Kernel:
        target = change.target(self.machine)
        if target not in self._kernels:
            self._kernels[target] = loading.retargeted(self.kernel, target, progress)
        return self._kernels[target]

    def bench_for(self, change: Change, progress: Progress) -> Bench:
        kernel = self.kernel_for(change, progress)
        return self._bench(kernel, change.options(self.options), progress)

    def _bench(self, kernel: Kernel, options: Options, progress: Progress) -> Bench:
        found = kernel.allocator_input(options, progress)
        if found is None:
            raise InputError(kernel.facts.path, None, NEEDS_INPUT)
        program, source = found
        return self._benches.setdefault(program, Bench(program, source))
