"""The pass dumps of a kernel that we compiled, which are made when its stages are first needed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from grfscope.views.runs import Progress

NOT_REPEATED = (
    "The compiler did not repeat this build when it was asked to dump its passes, so only the "
    "final code is Recorded."
)

Meanwhile = Callable[[tuple[Path, ...], Path | None], None]
"""It is called while a program dumps the passes, with the dumps and the trace so far.

They may yet be rejected.
"""


class PassDumps(Struct, frozen=True):
    """The allocator's dumps, with the input and the final code of the compile that they show."""

    g4: tuple[Path, ...]
    trace: Path | None
    visaasm: Path | None
    asm: Path | None


class PassDumper(Protocol):
    def dump(self, progress: Progress, meanwhile: Meanwhile) -> PassDumps | None:
        """Return None if no program repeats the compile."""
