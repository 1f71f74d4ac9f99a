"""The GPUs, as far as register allocation can tell them apart."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.support.errors import GrfscopeError


@dataclass(frozen=True)
class Platform:
    name: str
    """As the compiler's dump headers spell it."""
    version: float
    """The graphics IP version. Most hardware rules start or end at one."""
    grf_bytes: int
    grf_counts: tuple[int, ...]
    """The sizes that the register file can have, the usual one first."""
    driver_options: str
    """What the OpenCL driver passes to the finalizer, of the options that affect allocation."""
    other_names: tuple[str, ...] = ()

    address_words = 16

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
_ANY_COUNT = (128, 32, 64, 96, 160, 192, 256)

PLATFORMS = (
    Platform("BDW", 8, 32, (128,), _PREEMPT, ("gen8", "chv")),
    Platform("SKL", 9, 32, (128,), _PREEMPT, ("gen9", "kbl", "cfl", "cml", "whl", "aml")),
    Platform("BXT", 9, 32, (128,), _PREEMPT, ("apl", "glk")),
    Platform("ICLLP", 11, 32, (128,), _PREEMPT, ("gen11", "icl", "lkf", "ehl", "jsl")),
    Platform(
        "TGLLP", 12, 32, (128,), _PREEMPT,
        ("gen12lp", "xelp", "tgl", "dg1", "rkl", "adl", "adls", "adlp", "adln", "rpls", "rplp"),
    ),
    Platform("XeHP_SDV", 12.5, 32, (128, 256), _PREEMPT, ("xehp", "ats")),
    Platform(
        "DG2", 12.55, 32, (128, 256), _PREEMPT,
        ("xehpg", "acm", "acmg10", "acmg11", "acmg12", "dg2g10", "dg2g11", "dg2g12",
         "atsm75", "atsm150"),
    ),
    Platform(
        "MTL", 12.7, 32, (128, 256), _PREEMPT, ("xelpg", "mtlh", "mtlu", "mtlm", "mtlp", "mtls"),
    ),
    Platform("ARL", 12.74, 32, (128, 256), _PREEMPT, ("xelpgplus", "arlh", "arlu", "arls")),
    Platform("PVCXT", 12.6, 64, (128, 256), "-preserver0", ("pvc", "xehpc", "pvcvg", "pvcxl")),
    Platform(
        "XE2", 20, 64, (128, 256), _PREEMPT_R0,
        ("xe2hpg", "xe2lpg", "bmg", "bmgg21", "bmgg31", "lnl", "lnlm"),
    ),
    Platform(
        "XE3", 30, 64, _ANY_COUNT, _PREEMPT_R0, ("xe3lpg", "ptl", "ptlh", "ptlu", "wcl", "nvls"),
    ),
    Platform("XE3P_CRI", 35, 64, (*_ANY_COUNT, 512), _PREEMPT_R0, ("xe3p", "cri")),
    Platform("NVL", 35, 64, (*_ANY_COUNT, 320, 448, 512), _PREEMPT_R0, ("nvlp",)),
)  # fmt: skip


def _plain(name: str) -> str:
    return name.strip().lower().replace("-", "").replace("_", "")


_BY_NAME = {_plain(name): each for each in PLATFORMS for name in (each.name, *each.other_names)}


def find_platform(name: str) -> Platform:
    """Accept the names of dump headers and of ocloc's devices, in any case."""
    if _plain(name) not in _BY_NAME:
        known = ", ".join(each.name for each in PLATFORMS)
        raise GrfscopeError(f"unknown platform {name!r}; the platforms are {known}")
    return _BY_NAME[_plain(name)]
