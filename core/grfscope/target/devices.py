"""Tell the platform from the ways in which ocloc and its binaries name a device."""

from __future__ import annotations

from contextlib import suppress

from grfscope.support.errors import GrfscopeError
from grfscope.target.platforms import Platform, find_platform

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
# ocloc's names. Products and steppings of one platform differ in workarounds, and so in their code.
_PRODUCT_NAMES = {
    18: "skl", 19: "kbl", 20: "cfl", 22: "bxt", 23: "glk", 26: "icllp", 27: "lkf", 28: "ehl",
    29: "tgllp", 30: "rkl", 31: "adl-s", 32: "adl-p", 33: "adl-n", 1210: "dg1",
}  # fmt: skip
_DEVICE_NAMES = {
    "BDW": ("bdw",), "SKL": ("skl", "kbl", "bxt"), "ICLLP": ("icllp", "ehl"),
    "TGLLP": ("tgllp", "dg1", "adl-p", "adl-s", "rkl", "adl-n"), "XeHP_SDV": ("xe_hp_sdv",),
    "DG2": ("dg2", "acm-g10", "acm-g11"), "PVCXT": ("pvc", "pvc-sdv"), "MTL": ("mtl-h", "mtl-u"),
    "XE2": ("bmg", "lnl"), "XE3": ("ptl",), "XE3P_CRI": ("cri",), "NVL": ("nvl-p",),
}  # fmt: skip


def devices_of(platform: Platform | None) -> tuple[str, ...]:
    """Return the devices that a binary may be for, if it states no more than its platform."""
    return _DEVICE_NAMES.get(platform.name, ()) if platform else ()


def devices_of_product(family: int) -> tuple[str, ...]:
    if family in _PRODUCT_NAMES:
        return (_PRODUCT_NAMES[family],)
    return devices_of(platform_of_product(family))


def platform_of_device(device: str) -> Platform | None:
    """Accept what `find_platform` does, also with a last part that it does not know."""
    for name in (device, device.rpartition("-")[0], device.partition(".")[0]):
        with suppress(GrfscopeError):
            return find_platform(name)
    return None


def platform_of_product(family: int) -> Platform | None:
    return find_platform(_BY_PRODUCT[family]) if family in _BY_PRODUCT else None


def platform_of_core(family: int) -> Platform | None:
    return find_platform(_BY_CORE[family]) if family in _BY_CORE else None
