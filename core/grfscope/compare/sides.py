"""One kernel's figures in a comparison, from its headers or from a run."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from grfscope.loading import attempts_by_kernel, kernel_labels
from grfscope.options.settings import Options
from grfscope.queries.resources import Resources, resources_of
from grfscope.queries.results import stated_outcome
from grfscope.support.errors import InputError
from grfscope.views.runs import FileSpills, Kernel, Outcome, Progress, Run
from grfscope.views.stage import Origin


class Basis(Struct, frozen=True):
    """Which run stands for a kernel: Recorded where there is one, unless the model is asked for."""

    options: Options = field(default_factory=Options)
    needs_model: bool = False
    allows_model: bool = True


class Side(Struct, frozen=True):
    kernel: Kernel
    label: str
    """Tells the kernel from the others that are shown with it."""
    basis: Basis
    origin: Origin
    outcome: Outcome
    is_read: bool = False
    """Otherwise the figures are those that the headers state."""
    is_allocated: bool = False
    """The files hold only final code, so the pressure is what was left after spilling."""
    run: Run | None = None

    @property
    def spill_registers(self) -> int | None:
        """A log counts these, and tells their size only if the platform is known."""
        return self.kernel.summary.spill_registers if self.origin is Origin.RECORDED else None

    @property
    def resources(self) -> Resources:
        origin = Origin.MODEL if self.basis.needs_model else self.origin
        return resources_of(self.kernel, origin, self.outcome.grf_count)

    @property
    def lacks_figures(self) -> bool:
        """Whether only a run can tell what the kernel spills."""
        about = self.kernel.summary
        is_open = self.outcome.spill_bytes is None and not (about.why_unknown or about.failure)
        return (self.basis.needs_model or is_open) and not self.is_read and about.can_open

    def read(self, progress: Progress) -> Side:
        """Return the side with its run. One that has no code stays as it is."""
        kernel, basis = self.kernel, self.basis
        if self.run or not kernel.summary.can_open:
            return self
        run = None if basis.needs_model else kernel.recorded(progress)
        if run is None and basis.allows_model:
            run = kernel.model(basis.options, progress)
        if run is None:
            cause = (
                "options need the model, and that needs the allocator's input: a .g4 or .visaasm"
                if basis.needs_model
                else "it records no run, and --no-model was given"
            )
            raise InputError(kernel.facts.path, None, cause)
        allocated = run.main_stage == run.final_stage and run.outcome.spill_bytes is not None
        allocated &= run.origin is Origin.RECORDED
        return Side(kernel, self.label, basis, run.origin, run.outcome, True, allocated, run)

    @property
    def has_assembly(self) -> bool:
        return self.origin is Origin.RECORDED and self.kernel.asm is not None

    def assembly(self, progress: Progress) -> Run | None:
        """Return the run of the `.asm` alone, to line it up with a side that has no more."""
        is_wanted = self.has_assembly and not self.is_allocated
        return self.kernel.assembly(progress) if is_wanted else self.run

    def released(self) -> Side:
        """Keep the figures and free the code, so that a folder of any size fits in memory."""
        self.kernel.forget()
        return replace(self, run=None)


def stated_sides(
    kernels: Sequence[Kernel], basis: Basis, others: Sequence[Kernel] = ()
) -> list[Side]:
    """Return the attempt that counts of each kernel, labelled apart from the `others` as well."""
    chosen = [attempts[0] for attempts in attempts_by_kernel(kernels)]
    labels = kernel_labels([*chosen, *others])
    return [_stated(kernel, label, basis) for kernel, label in zip(chosen, labels, strict=False)]


def _stated(kernel: Kernel, label: str, basis: Basis) -> Side:
    if kernel.facts.is_what_if and basis.allows_model:
        basis = replace(basis, needs_model=True)
    about = kernel.summary
    flags = None
    if about.flag_loads is not None and about.flag_stores is not None:
        flags = FileSpills((), about.flag_loads, about.flag_stores)
    return Side(
        kernel, label, basis, Origin.RECORDED, replace(stated_outcome(kernel), flag_spill=flags)
    )
