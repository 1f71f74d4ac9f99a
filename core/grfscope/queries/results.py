"""Run the kernels that a report is about."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from grfscope.loading.formats import Format
from grfscope.options.settings import Options
from grfscope.support.errors import GrfscopeError
from grfscope.views.runs import Kernel, Outcome, Progress, Run
from grfscope.views.stage import Origin

_UNREAD = "These figures are the header's or the log's. No code was read."


class Result(Struct, frozen=True):
    """A kernel with its runs. It has none if it was only listed."""

    kernel: Kernel
    recorded: Run | None = None
    model: Run | None = None

    @property
    def runs(self) -> list[Run]:
        return [run for run in (self.recorded, self.model) if run]

    def main(self, options: Options) -> Run:
        """Return the run to tell of: Recorded where there is one, Model once an option is set."""
        return self.model if self.model and is_edited(self.kernel, options) else self.runs[0]

    @property
    def is_stated(self) -> bool:
        """Whether the compiler's figures are known without a recorded run."""
        return bool({Format.ASM, Format.LOG} & set(self.kernel.summary.contents))


def is_edited(kernel: Kernel, options: Options) -> bool:
    """Whether the model is asked about something other than the compile that the files record."""
    return options != Options() or kernel.facts.is_what_if


def model_arguments(kernel: Kernel, options: Options) -> str:
    return shlex.join([*kernel.facts.model_target.arguments(), *options.arguments()])


def provenance(kernel: Kernel, run: Run) -> str:
    """A model that had to lower vISA itself, for want of the allocator's input, says so."""
    contents = kernel.summary.contents
    is_lowered = Format.VISAASM in contents and Format.G4 not in contents
    return f"{run.origin} estimate" if is_lowered and run.origin is Origin.MODEL else run.origin


def run_kernels(
    kernels: Sequence[Kernel], options: Options | None, progress: Progress, problems: list[str]
) -> Iterator[Result]:
    """Run the model too, if there are options. A kernel that gives no run at all is left out.

    Only one kernel's code is held at a time, so that a folder of any size fits in memory.
    """
    for kernel in kernels:
        errors: list[str] = []
        _attempt(partial(kernel.work_ahead, progress, options), errors)
        recorded = _attempt(partial(kernel.recorded, progress), errors)
        model = _attempt(partial(kernel.model, options, progress), errors) if options else None
        problems += dict.fromkeys([*kernel.left_out, *errors])
        if recorded or model or not errors:
            yield Result(kernel, recorded, model)
        kernel.forget()


def result_stage(run: Run) -> str:
    """Return the last stage that holds spill code or copies and still names its values."""
    names = [stage.name for stage in run.stages]
    between = run.stages[names.index(run.main_stage) + 1 : names.index(run.final_stage)]
    return between[-1].name if between else run.final_stage


def stated_outcome(kernel: Kernel) -> Outcome:
    about = kernel.summary
    notes = (_UNREAD, *filter(None, [about.why_unknown]))
    return Outcome(spill_bytes=about.spill_bytes, failure=about.failure or None, notes=notes)


def _attempt(make: Callable[[], Run | None], errors: list[str]) -> Run | None:
    try:
        return make()
    except GrfscopeError as error:
        errors.append(str(error))
        return None
