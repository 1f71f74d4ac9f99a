"""What a kernel takes of the GPU, and what limits its occupancy. No code is parsed for this."""

from __future__ import annotations

from contextlib import suppress
from enum import StrEnum

from msgspec import Struct

from grfscope.support.errors import GrfscopeError
from grfscope.target.occupancy import core_of
from grfscope.target.platforms import Platform, find_platform
from grfscope.views.runs import Kernel, Run
from grfscope.views.stage import Origin


class Limit(StrEnum):
    """What keeps an EU from running more threads."""

    HARDWARE = "hardware"
    REGISTERS = "registers"
    SLM = "shared local memory"


class SlmOccupancy(Struct, frozen=True):
    """How far shared local memory lets work-groups fill one Xe-core."""

    work_groups: int
    """How many fit at once. With none, the kernel cannot be launched."""
    filling_size: int
    """The smallest work-group with which those use every thread that the registers allow."""
    threads_per_eu: float | None
    """With the work-group size that the kernel requires, if it requires one."""


class Resources(Struct, frozen=True):
    """A figure that no file gives is None."""

    grf_count: int | None
    threads_per_eu: int | None
    """As many as the register file holds."""
    most_threads_per_eu: int | None
    """With the platform's smallest register count."""
    slm_bytes: int | None
    """Per work-group, without what the host passes as `local` arguments."""
    slm: SlmOccupancy | None
    work_group_size: int | None
    private_bytes: int | None
    """Per thread."""
    instructions: int | None
    bank_conflicts: int | None

    @property
    def resident_threads(self) -> float | None:
        """The threads per EU that both the registers and shared local memory allow."""
        by_slm = self.slm.threads_per_eu if self.slm else None
        return self.threads_per_eu if by_slm is None else by_slm

    @property
    def limit(self) -> Limit | None:
        threads, most = self.threads_per_eu, self.most_threads_per_eu
        if threads is None or most is None:
            return None
        by_slm = self.slm.threads_per_eu if self.slm else None
        if by_slm is not None and by_slm < threads:
            return Limit.SLM
        return Limit.REGISTERS if threads < most else Limit.HARDWARE


def resources_of(
    kernel: Kernel, origin: Origin = Origin.RECORDED, grf_count: int | None = None
) -> Resources:
    """`grf_count` is the count that a run chose. The model writes no final code to count in."""
    facts, about = kernel.facts, kernel.summary
    grf_count, platform = grf_count or facts.budget(origin), _platform(kernel)
    threads = about.threads_per_eu if grf_count == facts.grf_count else None
    if threads is None and platform:
        threads = platform.threads_per_eu(grf_count)
    is_recorded = origin is Origin.RECORDED
    return Resources(
        grf_count=grf_count or None,
        threads_per_eu=threads,
        most_threads_per_eu=platform.threads_per_eu(min(platform.grf_counts)) if platform else None,
        slm_bytes=about.slm_bytes,
        slm=_slm_occupancy(kernel, platform, threads) if platform and threads else None,
        work_group_size=about.work_group_size,
        private_bytes=about.private_bytes,
        instructions=about.instructions if is_recorded else None,
        bank_conflicts=about.bank_conflicts if is_recorded else None,
    )


def threads_in(kernel: Kernel, run: Run) -> float | None:
    """Return the threads per EU with the register count that this run ends with."""
    return resources_of(kernel, run.origin, run.outcome.grf_count).resident_threads


def _platform(kernel: Kernel) -> Platform | None:
    with suppress(GrfscopeError):
        return find_platform(kernel.facts.platform)
    return None


def _slm_occupancy(kernel: Kernel, platform: Platform, threads: int) -> SlmOccupancy | None:
    about, simd = kernel.summary, kernel.facts.simd
    core = core_of(platform, about.device)
    if not (core and simd and about.slm_bytes):
        return None
    if not (groups := core.work_groups(about.slm_bytes)):
        return SlmOccupancy(0, 0, 0)
    size = about.work_group_size
    resident = min(groups * -(-size // simd) / core.eus, threads) if size else None
    return SlmOccupancy(groups, -(-threads * core.eus // groups) * simd, resident)
