"""What is known of a kernel without reading its code."""

from __future__ import annotations

import sys
from pathlib import Path

from msgspec import Struct

from grfscope.views.labels import demangle

_DWORD = 4


class Build(Struct, frozen=True):
    """What tells one compile from another. A fact that no file gives is empty, or 0."""

    module: Path
    """The folder, and in it the driver's `OCL_asm<hash>`. For another file, its own path."""
    platform: str = ""
    options: str = ""
    """The finalizer options that the user added. The driver's own change with the attempt."""
    grf_count: int = 0
    """As requested. Under automatic selection, the attempts of one build end with several."""
    copy: int = 0
    """Tells builds apart that differ in something which the headers do not state."""

    def __str__(self) -> str:
        registers = f"{self.grf_count} registers" if self.grf_count else ""
        return ", ".join(filter(None, (self.platform, registers))) or "target unknown"


class Summary(Struct, frozen=True):
    """The compiler's own figures, from headers. One that they do not give is None."""

    name: str
    contents: tuple[str, ...]
    """What the entry was made from: `.g4`, `.asm`, `.visaasm`, `.zeinfo` or `log`."""
    can_open: bool
    """False where the files hold figures but no code."""
    program: Path | None = None
    """The folder, and in it the driver's `OCL_asm<hash>`. Both levels of a kernel share it."""
    build: Build | None = None
    """A kernel's attempts share it."""
    device: str = ""
    """As the log, archive or command names it."""
    retry: int = 0
    """0 for the first attempt."""
    spill_bytes: int | None = None
    """Per thread, with that of the callees. Neither private memory nor the stack is in it."""
    spill_registers: int | None = None
    dwords_per_lane: float | None = None
    private_bytes: int | None = None
    stack_bytes: int | None = None
    """Reserved for stack calls."""
    flag_stores: int | None = None
    flag_loads: int | None = None
    instructions: int | None = None
    bank_conflicts: int | None = None
    slm_bytes: int | None = None
    """Shared local memory, per work-group."""
    work_group_size: int | None = None
    """Where the kernel requires one."""
    threads_per_eu: int | None = None
    is_abandoned: bool = False
    """The compiler gave up on this SIMD width, as it would have spilled."""
    abandoned_widths: tuple[int, ...] = ()
    """The wider attempts that it gave up on before this one."""
    compiler: str = ""
    equals_shipped: bool | None = None
    """For a kernel that was recompiled from a binary: whether the machine code is the same."""
    remarks: tuple[str, ...] = ()
    """Sentences to show with the figures, the compiler's diagnostics among them."""
    why_unknown: str = ""
    """Why the files cannot tell the spill size. No model stands in for such a record."""
    failure: str = ""
    """Why the compiler gave up on the kernel, such as scratch space over the hardware's limit."""

    @property
    def display_name(self) -> str:
        return demangle(self.name)

    @property
    def attempt(self) -> str:
        return f"retry {self.retry}" if self.retry else "first"

    @property
    def spill_rank(self) -> int:
        """Larger for a worse spill, also by a log's register count. A failed build is worst."""
        if self.failure:
            return sys.maxsize
        return self.spill_bytes or 32 * (self.spill_registers or 0)


def in_registers(spill_bytes: int | None, grf_bytes: int | None) -> int | None:
    if spill_bytes == 0:
        return 0
    return -(-spill_bytes // grf_bytes) if spill_bytes and grf_bytes else None


def per_lane(spill_bytes: int | None, simd: int) -> float | None:
    return spill_bytes / (simd * _DWORD) if spill_bytes is not None and simd else None
