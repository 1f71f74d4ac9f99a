"""How many work-groups fit into the shared local memory of an Xe-core."""

from __future__ import annotations

from dataclasses import dataclass

from grfscope.target.platforms import Platform

_KB = 1024
_SLM_SIZES = tuple(_KB * size for size in (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128))


@dataclass(frozen=True, slots=True)
class Core:
    """An Xe-core or subslice: the EUs that a work-group runs on, and the memory that they share."""

    eus: int
    slm_bytes: int
    slm_sizes: tuple[int, ...]
    """The driver rounds a work-group's shared local memory up to one of these."""

    def work_groups(self, slm_bytes: int) -> int:
        """Return how many work-groups with this much shared local memory fit at once."""
        return next((self.slm_bytes // size for size in self.slm_sizes if size >= slm_bytes), 0)


def core_of(platform: Platform) -> Core | None:
    """Return None from Xe3P on, where the size differs between the products of one platform."""
    if platform.version >= 35:
        return None
    if platform.grf_bytes == 64:
        return Core(8, 128 * _KB, _SLM_SIZES)
    powers_of_two = tuple(size for size in _SLM_SIZES if size.bit_count() == 1)
    if platform.version >= 12:
        return Core(16, 128 * _KB, powers_of_two)
    return Core(8, 64 * _KB, powers_of_two)
