"""The kernel that is being tuned, and its input for the allocator under each change."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope import loading
from grfscope.gen.ir import Program
from grfscope.options.settings import Options
from grfscope.queries.agreement import is_far
from grfscope.queries.results import is_edited
from grfscope.support.errors import InputError
from grfscope.target.switches import NO_RETRY
from grfscope.tuning.changes import Change
from grfscope.tuning.figures import Figures
from grfscope.tuning.results import Doubt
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
    def __init__(
        self,
        kernel: Kernel,
        options: Options,
        progress: Progress,
        first_attempt: Kernel | None = None,
    ) -> None:
        """`first_attempt` stands for the compile without a retry, where there are only dumps."""
        if not kernel.facts.level.allocates:
            raise InputError(kernel.facts.path, None, NO_ALLOCATOR)
        self.kernel, self.options, self._first_attempt = kernel, options, first_attempt
        self._kernels = {Overrides(): kernel}
        self._benches: dict[Program, Bench] = {}
        self.bench = self._bench(kernel, options, progress)
        self.machine = self.bench.program.machine
        if self.machine.chooses_grf_count:
            self.machine = self.bench.model.run(options, progress).prepared.machine

    def doubt(self, start: Figures | None, progress: Progress) -> Doubt | None:
        """Return how far the model's figures for the unchanged kernel are off, if that is far."""
        kernel, ours = self.kernel, start.spill_bytes if start else None
        if not self.is_comparable:
            return None
        stated = kernel.summary.spill_bytes
        if stated is not None and ours is not None and not is_far(stated, ours):
            return None
        recorded = kernel.recorded(progress)
        theirs = recorded.outcome.spill_bytes if stated is None and recorded else stated
        if theirs is None or (ours is not None and not is_far(theirs, ours)):
            return None
        names = (recorded.outcome.spilled if recorded and theirs else None) or ()
        # Our lowering of vISA numbers its nameless temporaries in its own way.
        shared = (each for each in names if not (kernel.is_estimate and each.startswith("%")))
        return Doubt(theirs, ours, frozenset(shared))

    @property
    def is_comparable(self) -> bool:
        """Whether the files may record the very compile that the model is asked about."""
        return self.kernel.facts.level.records_spills and not is_edited(self.kernel, self.options)

    def notes(self, start: Figures | None) -> Iterator[str]:
        """Yield the lesser warnings about the model's figures for the unchanged kernel."""
        kernel = self.kernel
        if kernel.is_estimate:
            yield "Without a .g4 dump, the model's figures are an estimate from the .visaasm."
        stated = kernel.summary.spill_bytes
        if start is None or stated is None or not self.is_comparable:
            return
        # A header rounds its figure up to whole registers.
        differs = self.machine.rows(stated) != self.machine.rows(start.spill_bytes)
        if differs and not is_far(stated, start.spill_bytes):
            yield f"The compiler spilled {stated:,} B, where the model has {start.spill_bytes:,} B."

    def kernel_for(self, change: Change, progress: Progress) -> Kernel:
        kernel = self.kernel
        if self._first_attempt and NO_RETRY in change.early:
            return self._first_attempt
        target = change.target(self.machine, is_compiled=kernel.is_compiled)
        if target not in self._kernels:
            other = loading.retargeted(kernel, target, progress)
            if change.early and not kernel.is_compiled:
                other = loading.replay(other, progress).kernels[0]
                other.changed_target = kernel.changed_target | target
            self._kernels[target] = other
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
