"""How many work-groups fit into the shared local memory of an Xe-core."""

from __future__ import annotations

import re

from msgspec import Struct

from grfscope.support.patterns import regex
from grfscope.target.platforms import Platform

_KB = 1024
_SLM_SIZES = tuple(_KB * size for size in (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128))
_ACM_G11 = regex(r"(acm|dg2).?g11|ats.?m75|12\.56", re.IGNORECASE)
_BATTLEMAGE = regex(r"bmg|xe2.?hpg|20\.[12]\b", re.IGNORECASE)


class Core(Struct, frozen=True):
    """An Xe-core or subslice: the EUs that a work-group runs on, and the memory that they share."""

    eus: int
    slm_bytes: int
    slm_sizes: tuple[int, ...]
    """The driver rounds a work-group's shared local memory up to one of these."""

    def work_groups(self, slm_bytes: int) -> int:
        """Return how many work-groups with this much shared local memory fit at once, or 0."""
        return next((self.slm_bytes // size for size in self.slm_sizes if size >= slm_bytes), 0)


def core_of(platform: Platform, device: str) -> Core | None:
    """Return None from Xe3P on. The sizes are the most that the driver asks an Xe-core for."""
    if platform.version >= 35:
        return None
    if platform.version >= 30:
        return Core(8, 192 * _KB, _SLM_SIZES)
    if platform.grf_bytes == 64:
        return Core(8, (160 if _BATTLEMAGE.match(device) else 128) * _KB, _SLM_SIZES)
    # On these a work-group gets at most 64 KB.
    powers_of_two = tuple(size for size in _SLM_SIZES if size.bit_count() == 1)[:-1]
    if platform.version >= 12:
        is_small = platform.name == "MTL" or _ACM_G11.match(device)
        return Core(16, (96 if is_small else 128) * _KB, powers_of_two)
    return Core(8, 64 * _KB, powers_of_two)
