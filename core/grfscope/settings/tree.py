"""oneDNN's pass."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.settings.declare import PassSpec

PASSES: tuple[PassSpec, ...] = ()


@dataclass(frozen=True)
class Groups:
    """One field per option group."""
