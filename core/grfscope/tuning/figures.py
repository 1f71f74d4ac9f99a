"""How much a run spills, counted alike for the model and for the compiler."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from grfscope.queries.agreement import is_far
from grfscope.views.stage import LOOP_WEIGHT, Role

_NEAR_SHARE, _NEAR_TRAFFIC = 0.15, 4
_CUT_FOR_MORE_BYTES = 0.25
TRAFFIC = f"Traffic counts each spill and fill, times {LOOP_WEIGHT} for each loop around it."


class Figures(Struct, frozen=True, order=True):
    """The spill figures of one run. They compare in order, and smaller is better."""

    traffic: int
    spill_bytes: int
    spills: int
    fills: int

    @property
    def has_spills(self) -> bool:
        return bool(self.traffic or self.spill_bytes)

    def is_affordable(self, base: Figures) -> bool:
        """Whether it spills no more bytes than `base`, or pays for them with far less traffic."""
        is_far_less = self.traffic <= (1 - _CUT_FOR_MORE_BYTES) * base.traffic
        return self.spill_bytes <= base.spill_bytes or is_far_less

    def is_near(self, other: Figures) -> bool:
        """Whether a prediction has come true. Either both spill or neither does."""
        slack = max(_NEAR_SHARE * self.traffic, _NEAR_TRAFFIC)
        is_apart = abs(self.traffic - other.traffic) > slack
        return not (is_apart or is_far(self.spill_bytes, other.spill_bytes))


def count_figures(code: Iterable[tuple[Role, int]], spill_bytes: int, passes: int = 1) -> Figures:
    """Count from each instruction's role and loop depth, scaled for `passes` narrower threads."""
    moves = [(role, depth) for role, depth in code if role in (Role.SPILL, Role.FILL)]
    fills = sum(role is Role.FILL for role, _ in moves)
    traffic = passes * sum(LOOP_WEIGHT**depth for _, depth in moves)
    return Figures(traffic, spill_bytes, len(moves) - fills, fills)
