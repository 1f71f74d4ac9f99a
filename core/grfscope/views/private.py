"""Private arrays that the compiler keeps in memory. They cost like spills, and no warning tells."""

from __future__ import annotations

from msgspec import Struct

from grfscope.views.locations import Location


class TouchingLoop(Struct, frozen=True):
    """The innermost loop around some accesses to a private array."""

    location: Location | None
    label: str
    """The name of its first block in the LLVM code, for a build without line numbers."""
    loads: int
    stores: int


class PrivateArray(Struct, frozen=True):
    name: str | None
    """None for memory that the files do not tie to one variable. It may hold several."""
    size: int
    """Bytes for each work item."""
    location: Location | None = None
    """Of the declaration."""
    loops: tuple[TouchingLoop, ...] | None = None
    """None where the files do not tell which code touches it."""
