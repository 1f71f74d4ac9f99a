"""What the readers of logs find."""

from __future__ import annotations

from dataclasses import dataclass, field

from msgspec import Struct

UNNAMED = "(unnamed)"


@dataclass(frozen=True)
class Mention:
    """All that a log says about one attempt to compile a kernel. An unknown width or count is 0."""

    name: str
    line: int = field(compare=False)
    device: str = ""
    simd: int = 0
    grf_count: int = 0
    spill_registers: int | None = None
    spill_bytes: int | None = None
    private_bytes: int | None = None
    retry: int = 0
    shipped: bool | None = None
    failure: str = ""
    why_unknown: str = ""
    remarks: tuple[str, ...] = ()


Attempts = tuple[Mention, ...]
"""The attempts of one build of a kernel, the one that counts first."""


class Log(Struct, frozen=True):
    kernels: list[Attempts]
    unread: list[tuple[int, str]]
    """The number of each line that may hide a spill, and the cause."""
