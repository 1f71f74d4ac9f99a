"""What spill code costs when it runs. The allocator's estimate, made before it spills, differs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from grfscope.views.stage import LOOP_WEIGHT


def spill_costs(messages: Iterable[tuple[int, int, int]]) -> Counter[int]:
    """Add up each value's loop-weighted bytes. A message is (value id, bytes, loop depth)."""
    costs: Counter[int] = Counter()
    for value, size, loop_depth in messages:
        costs[value] += size * LOOP_WEIGHT**loop_depth
    return costs
