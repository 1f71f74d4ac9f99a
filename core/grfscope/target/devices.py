"""Tell the platform from the ways in which ocloc and its binaries name a device."""

from __future__ import annotations

import re
from contextlib import suppress

from grfscope.support.errors import GrfscopeError
from grfscope.target.platforms import Platform, find_platform

# The architecture, and the first and last release, of a graphics IP version such as 12.55.8.
_BY_IP_VERSION = {
    (8, 0, 9): "BDW", (9, 0, 2): "SKL", (9, 3, 4): "BXT", (9, 5, 7): "SKL", (11, 0, 9): "ICLLP",
    (12, 0, 10): "TGLLP", (12, 50, 50): "XeHP_SDV", (12, 55, 57): "DG2", (12, 60, 61): "PVCXT",
    (12, 70, 71): "MTL", (12, 74, 74): "ARL", (20, 0, 9): "XE2", (30, 0, 9): "XE3",
    (35, 10, 10): "NVL", (35, 11, 11): "XE3P_CRI",
}  # fmt: skip
# The driver's PRODUCT_FAMILY. Arrow Lake's is left out, because it covers two platforms.
_BY_PRODUCT = {
    16: "BDW", 18: "SKL", 19: "SKL", 20: "SKL", 22: "BXT", 23: "BXT", 26: "ICLLP", 27: "ICLLP",
    28: "ICLLP", 29: "TGLLP", 30: "TGLLP", 31: "TGLLP", 32: "TGLLP", 33: "TGLLP", 1210: "TGLLP",
    1250: "XeHP_SDV", 1270: "DG2", 1271: "PVCXT", 1272: "MTL", 1274: "XE2", 1275: "XE2",
    1300: "XE3", 1340: "XE3", 1360: "NVL", 1380: "XE3P_CRI",
}  # fmt: skip
# The driver's GFXCORE_FAMILY. Only the compilers of the years before Meteor Lake depend on it.
_BY_CORE = {
    11: "BDW", 12: "SKL", 15: "ICLLP", 16: "ICLLP", 18: "TGLLP", 0xC05: "XeHP_SDV", 0xC07: "DG2",
    0xC08: "PVCXT",
}  # fmt: skip


def platform_of_device(device: str) -> Platform | None:
    """Accept a name such as `bmg-g21` or `dg2-g10-c0`, or an IP version such as `20.1.0`."""
    if version := re.fullmatch(r"([0-9]{1,4})\.([0-9]{1,4})(?:\.[0-9]{1,4})?", device):
        for (architecture, first, last), name in _BY_IP_VERSION.items():
            if int(version[1]) == architecture and first <= int(version[2]) <= last:
                return find_platform(name)
    for name in (device, device.rpartition("-")[0], device.partition(".")[0]):
        with suppress(GrfscopeError):
            return find_platform(name)
    return None


def platform_of_product(family: int) -> Platform | None:
    return find_platform(_BY_PRODUCT[family]) if family in _BY_PRODUCT else None


def platform_of_core(family: int) -> Platform | None:
    return find_platform(_BY_CORE[family]) if family in _BY_CORE else None
