"""The vector compiler's targets, as far as their rules for regions differ."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.target.platforms import Platform, find_platform

# The names that only recent compilers know, with the platform of each. They bring newer rules.
_CURRENT = {
    "xelp": "TGLLP", "xehpg": "DG2", "xelpg": "MTL", "xelpgplus": "ARL", "xehpc": "PVCXT",
    "xehpcvg": "PVCXT", "xe3plpg": "NVL",
}  # fmt: skip
_OLD = {"pvcxta0": "PVCXT"}


@dataclass(frozen=True)
class Target:
    name: str
    platform: Platform
    is_current: bool

    @property
    def grf_bytes(self) -> int:
        return self.platform.grf_bytes

    @property
    def gathers_bytes(self) -> bool:
        """Whether a region with an address per row may have byte elements."""
        return self.grf_bytes == 32

    @property
    def addresses(self) -> int:
        """The most lanes of a region with an address per row."""
        return 8 if not self.is_current else 32 if self.platform.version >= 35 else 16

    def indirect_registers(self, element_bytes: int) -> int:
        """Return how many registers an operand with a variable index may span."""
        return 1 if self.platform.version < 9 or element_bytes == 1 else 2


def find_target(name: str) -> Target:
    """Accept the compiler's `-mcpu` names of any version, and every name of a platform."""
    key = name.strip().lower().replace("_", "")
    platform = find_platform(_CURRENT.get(key) or _OLD.get(key) or name)
    is_current = key in _CURRENT or platform.version > 12.7
    return Target(name if key in _CURRENT else platform.name, platform, is_current)


def target_name(platform: Platform, is_current: bool) -> str:
    """Return the name under which a compiler of that age knows the platform."""
    names = (name for name, each in _CURRENT.items() if is_current and each == platform.name)
    return next(names, platform.name)
