"""Private arrays that the compiler keeps in memory. They cost like spills, and no warning tells."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.views.locations import Location


@dataclass(frozen=True, slots=True)
class TouchingLoop:
    """The innermost loop around some accesses to a private array."""

    location: Location | None
    label: str
    """The name of its first block in the LLVM code, for a build without line numbers."""
    loads: int
    stores: int


@dataclass(frozen=True, slots=True)
class PrivateArray:
    name: str | None
    """None for memory that the files do not tie to one variable. It may hold several."""
    size: int
    """Bytes for each work item."""
    location: Location | None = None
    """Of the declaration."""
    loops: tuple[TouchingLoop, ...] | None = None
    """None where the files do not tell which code touches it."""
