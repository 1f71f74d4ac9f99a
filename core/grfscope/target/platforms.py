"""The GPUs, as far as register allocation can tell them apart."""

from __future__ import annotations

from msgspec import Struct

from grfscope.support.errors import GrfscopeError
from grfscope.support.patterns import regex

USUAL_GRF_COUNT = 128


class Platform(Struct, frozen=True):
    name: str
    """As the compiler's dump headers spell it."""
    version: float
    """The graphics IP version. Most hardware rules start or end at one."""
    grf_bytes: int
    grf_modes: tuple[tuple[int, int], ...]
    """The sizes that the register file can have, in rising order, each with its threads per EU."""
    driver_options: str
    """What the OpenCL driver passes to the finalizer, of the options that affect allocation."""
    other_names: tuple[str, ...] = ()

    @property
    def grf_counts(self) -> tuple[int, ...]:
        return tuple(count for count, _ in self.grf_modes)

    def threads_per_eu(self, grf_count: int) -> int | None:
        """Return None for a size that the register file cannot have."""
        return dict(self.grf_modes).get(grf_count)

    @property
    def chooses_grf_count(self) -> bool:
        """Whether the driver leaves the register count to the finalizer by default."""
        return self.version >= 30

    @property
    def flag_words(self) -> int:
        return 8 if self.grf_bytes == 64 else 4

    @property
    def separates_operands(self) -> bool:
        """Whether a wide destination may not partly overlap a source."""
        return self.version >= 11

    @property
    def reserves_last_register_from_sends(self) -> bool:
        return self.version < 10

    @property
    def ends_thread_from_top(self) -> bool:
        """Whether the end-of-thread payload must lie in the last 16 registers."""
        return self.version < 30

    @property
    def has_split_sends(self) -> bool:
        return self.version >= 9

    @property
    def has_scratch_surface(self) -> bool:
        return self.version >= 12.5

    @property
    def has_lsc(self) -> bool:
        return self.version >= 12.55

    @property
    def masks_scratch_writes(self) -> bool:
        """Whether a spill of dwords can leave the inactive lanes of its slot alone."""
        return self.grf_bytes == 32

    @property
    def has_sampler_feedback(self) -> bool:
        return self.version >= 20

    @property
    def has_int64(self) -> bool:
        return self.version < 11 or self.grf_bytes == 64 or self.version == 12.5


_PREEMPT = "-enablePreemption"
_PREEMPT_R0 = "-enablePreemptionR0Only"
_ONE_SIZE = ((128, 7),)
_TWO_SIZES = ((128, 8), (256, 4))
_SMALL_SIZES = ((32, 10), (64, 10), (96, 10))
_MIDDLE_SIZES = ((128, 8), (160, 6), (192, 5), (256, 4))

PLATFORMS = (
    Platform("BDW", 8, 32, _ONE_SIZE, _PREEMPT, ("gen8", "chv")),
    Platform("SKL", 9, 32, _ONE_SIZE, _PREEMPT, ("gen9", "kbl", "cfl", "cml", "whl", "aml")),
    Platform("BXT", 9, 32, _ONE_SIZE, _PREEMPT, ("apl", "glk")),
    Platform("ICLLP", 11, 32, _ONE_SIZE, _PREEMPT, ("gen11", "icl", "lkf", "ehl", "jsl")),
    Platform(
        "TGLLP", 12, 32, _ONE_SIZE, _PREEMPT,
        ("gen12lp", "xelp", "tgl", "dg1", "rkl", "adl", "adls", "adlp", "adln", "rpls", "rplp"),
    ),
    Platform("XeHP_SDV", 12.5, 32, _TWO_SIZES, _PREEMPT, ("xehp", "ats")),
    Platform(
        "DG2", 12.55, 32, _TWO_SIZES, _PREEMPT,
        ("xehpg", "acm", "acmg10", "acmg11", "acmg12", "dg2g10", "dg2g11", "dg2g12",
         "atsm75", "atsm150"),
    ),
    # Arrow Lake U and S have the graphics of Meteor Lake, and ocloc compiles for them as such.
    Platform(
        "MTL", 12.7, 32, _TWO_SIZES, _PREEMPT,
        ("xelpg", "mtlh", "mtlu", "mtlm", "mtlp", "mtls", "arlu", "arls"),
    ),
    Platform("ARL", 12.74, 32, _TWO_SIZES, _PREEMPT, ("xelpgplus", "arlh")),
    Platform(
        "PVCXT", 12.6, 64, _TWO_SIZES, "-preserver0",
        ("pvc", "xehpc", "xehpcvg", "pvcvg", "pvcxl", "pvcsdv"),
    ),
    Platform(
        "XE2", 20, 64, _TWO_SIZES, _PREEMPT_R0,
        ("xe2hpg", "xe2lpg", "bmg", "bmgg21", "bmgg31", "lnl", "lnlm"),
    ),
    Platform(
        "XE3", 30, 64, (*_SMALL_SIZES, *_MIDDLE_SIZES), _PREEMPT_R0,
        ("xe3lpg", "ptl", "ptlh", "ptlu", "wcl", "nvls", "nvlhx", "nvlul", "nvlu", "nvlh"),
    ),
    Platform(
        "XE3P_CRI", 35, 64, ((32, 8), (64, 8), (96, 8), *_MIDDLE_SIZES, (512, 4)), _PREEMPT_R0,
        ("xe3p", "xe3pxpc", "cri"),
    ),
    Platform(
        "NVL", 35, 64, (*_SMALL_SIZES, *_MIDDLE_SIZES, (320, 3), (448, 2), (512, 2)), _PREEMPT_R0,
        ("nvlp", "xe3plpg"),
    ),
)  # fmt: skip

# The architecture, and the first and last release, of a graphics IP version such as 12.55.8.
_BY_IP_VERSION = {
    (8, 0, 9): "BDW", (9, 0, 2): "SKL", (9, 3, 4): "BXT", (9, 5, 7): "SKL", (11, 0, 9): "ICLLP",
    (12, 0, 10): "TGLLP", (12, 50, 50): "XeHP_SDV", (12, 55, 57): "DG2", (12, 60, 61): "PVCXT",
    (12, 70, 71): "MTL", (12, 74, 74): "ARL", (20, 0, 9): "XE2", (30, 0, 9): "XE3",
    (35, 10, 10): "NVL", (35, 11, 11): "XE3P_CRI",
}  # fmt: skip
_IP_VERSION = regex(r"([0-9]{1,4})\.([0-9]{1,4})(?:\.[0-9]{1,4})?")
# What may follow a device's name: a stepping, as in pvc-xl-a0p, or the suffix of xe_hpg_core.
_SUFFIX = regex(r"[-_](?:[a-c][0-9]p?(?:[-_]vg)?|core)$")


def _plain(name: str) -> str:
    return _SUFFIX.sub("", name.strip().lower()).replace("-", "").replace("_", "")


_BY_NAME = {_plain(name): each for each in PLATFORMS for name in (each.name, *each.other_names)}


def find_platform(name: str) -> Platform:
    """Accept the names of dump headers, and ocloc's device names and IP versions, in any case."""
    key = _plain(name)
    if version := _IP_VERSION.fullmatch(key):
        for (architecture, first, last), known in _BY_IP_VERSION.items():
            if int(version[1]) == architecture and first <= int(version[2]) <= last:
                key = _plain(known)
    if key not in _BY_NAME:
        fault = "'xe' covers several platforms" if key == "xe" else f"unknown platform {name!r}"
        known = ", ".join(each.name for each in PLATFORMS)
        raise GrfscopeError(f"{fault}; the platforms are {known}")
    return _BY_NAME[key]
