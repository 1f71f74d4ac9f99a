"""Run the kernels that a report is about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from grfscope.errors import GrfscopeError
from grfscope.loading import summary
from grfscope.loading.formats import Format
from grfscope.loading.kernels import DumpedKernel
from grfscope.options import Options
from grfscope.runs import Kernel, Progress, Run


@dataclass(frozen=True)
class Result:
    """A kernel with its runs. It has none if it was only listed."""

    kernel: Kernel
    recorded: Run | None = None
    model: Run | None = None

    @property
    def runs(self) -> list[Run]:
        return [run for run in (self.recorded, self.model) if run]

    def main(self, options: Options) -> Run:
        """Return the run to tell of: Recorded where there is one, Model once an option is set."""
        return self.model if self.model and options != Options() else self.runs[0]

    @property
    def is_stated(self) -> bool:
        """Whether the compiler's figures are known without a recorded run."""
        return bool({Format.ASM, Format.LOG} & set(summary(self.kernel).contents))


def run_kernels(
    kernels: Sequence[Kernel], options: Options | None, progress: Progress, problems: list[str]
) -> Iterator[Result]:
    """Run the model too, if there are options. A kernel that gives no run at all is left out.

    Only one kernel's code is held at a time, so that a folder of any size fits in memory.
    """
    for kernel in kernels:
        errors: list[str] = []
        recorded = _attempt(partial(kernel.recorded, progress), errors)
        model = _attempt(partial(kernel.model, options, progress), errors) if options else None
        problems += dict.fromkeys([*left_out(kernel), *errors])
        if recorded or model or not errors:
            yield Result(kernel, recorded, model)
        if isinstance(kernel, DumpedKernel):
            kernel.forget()


def result_stage(run: Run) -> str:
    """Return the last stage that holds spill code or copies and still names its values."""
    names = [stage.name for stage in run.stages]
    between = run.stages[names.index(run.main_stage) + 1 : names.index(run.final_stage)]
    return between[-1].name if between else run.final_stage


def left_out(kernel: Kernel) -> list[str]:
    return kernel.left_out if isinstance(kernel, DumpedKernel) else []


def _attempt(make: Callable[[], Run | None], errors: list[str]) -> Run | None:
    try:
        return make()
    except GrfscopeError as error:
        errors.append(str(error))
        return None
