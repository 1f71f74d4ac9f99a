"""The vector compiler's targets, as far as their rules for regions differ."""

from __future__ import annotations

from msgspec import Struct

from grfscope.target.compilers import CompilerRules, DumpSyntax, identify
from grfscope.target.platforms import Platform, find_platform

# The names that only recent compilers know, with the platform of each. They bring newer rules.
_FAMILIES = {
    "xelp": "TGLLP", "xehpg": "DG2", "xelpg": "MTL", "xelpgplus": "ARL", "xehpc": "PVCXT",
    "xehpcvg": "PVCXT", "xe3plpg": "NVL",
}  # fmt: skip
_OLD = {"pvcxta0": "PVCXT"}


class Target(Struct, frozen=True):
    name: str
    platform: Platform
    rules: CompilerRules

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
        wide = 32 if self.platform.version >= 35 else 16
        return wide if self.rules.wide_indirect_regions else 8

    def indirect_registers(self, element_bytes: int) -> int:
        """Return how many registers an operand with a variable index may span."""
        return 1 if self.platform.version < 9 or element_bytes == 1 else 2


def find_target(name: str) -> Target:
    """Accept the compiler's `-mcpu` names of any version, and every name of a platform."""
    key = name.strip().lower().replace("_", "")
    platform = find_platform(_FAMILIES.get(key) or _OLD.get(key) or name)
    rules = identify(key in _FAMILIES or platform.version > 12.7)
    return Target(name if key in _FAMILIES else platform.name, platform, rules)


def target_name(platform: Platform, syntax: DumpSyntax) -> str:
    """Return the name under which a compiler with this syntax knows the platform."""
    names = (name for name, each in _FAMILIES.items() if each == platform.name)
    return next(names, platform.name) if syntax.names_cpus_by_family else platform.name
