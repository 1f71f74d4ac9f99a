"""Find where an expensive test turns true, with few trials."""

from __future__ import annotations

from collections.abc import Callable


def least(holds: Callable[[int], bool], guess: int, most: int) -> int | None:
    """Search from `guess` for an n ≤ `most` where `holds` turns true. It is false for 0."""
    low, high, step = 0, min(max(guess, 1), most), 2
    if most < 1:
        return None
    while not holds(high):
        if high == most:
            return None
        low, high, step = high, min(high + step, most), 3 * step
    if low == 0:
        step = 1
        while high - step > 0 and holds(high - step):
            high, step = high - step, 3 * step
        low = max(high - step, 0)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
