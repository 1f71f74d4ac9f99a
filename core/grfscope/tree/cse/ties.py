"""The order in which libstdc++'s `std::sort` leaves equal keys.

oneDNN gives up the first expression of a list sorted by cost per byte. Ties are common, and beyond
16 elements that sort is not stable, so its moves are repeated here.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

_SMALL = 16


@lru_cache(maxsize=64)
def sorted_order(keys: tuple[float, ...]) -> Sequence[int]:
    """Return the indices of the keys, in the order that sorting gives them."""
    rows = _Rows(keys)
    pending = [(0, len(keys), rows.depth_limit)]
    while pending:
        start, end, depth = pending.pop()
        if end - start > _SMALL and depth == 0:
            rows.heap_sort(start, end)
        elif end - start > _SMALL:
            cut = rows.partition(start, end)
            pending += [(start, cut, depth - 1), (cut, end, depth - 1)]
    return sorted(rows.indices, key=keys.__getitem__)  # The closing insertion sort is stable.


@lru_cache(maxsize=64)
def first_sorted(keys: tuple[float, ...]) -> int:
    """Return `sorted_order(keys)[0]` in linear time."""
    least = min(keys)
    if keys.count(least) == 1:
        return keys.index(least)
    rows = _Rows(keys)
    end, depth = len(keys), rows.depth_limit
    while end > _SMALL and depth:
        end, depth = rows.partition(0, end), depth - 1
    if end > _SMALL:
        rows.heap_sort(0, end)
    return rows.indices[rows.keys.index(least)]


class _Rows:
    def __init__(self, keys: Sequence[float]) -> None:
        self.keys, self.indices = list(keys), list(range(len(keys)))
        self.depth_limit = 2 * (len(keys).bit_length() - 1)

    def partition(self, start: int, end: int) -> int:
        """Split around the median of three, which moves to the front."""
        keys, indices = self.keys, self.indices
        a, b, c = start + 1, start + (end - start) // 2, end - 1
        if keys[a] < keys[b]:
            median = b if keys[b] < keys[c] else c if keys[a] < keys[c] else a
        else:
            median = a if keys[a] < keys[c] else c if keys[b] < keys[c] else b
        self._swap(start, median)
        pivot, low, high = keys[start], start + 1, end - 1
        if keys[low] == keys[high] and keys[low:end].count(pivot) == end - low:
            indices[low:end] = indices[high:start:-1]  # What the loop below would do, but quicker.
            return (low + end) // 2
        while True:
            while keys[low] < pivot:
                low += 1
            while pivot < keys[high]:
                high -= 1
            if low >= high:
                return low
            keys[low], keys[high] = keys[high], keys[low]
            indices[low], indices[high] = indices[high], indices[low]
            low, high = low + 1, high - 1

    def heap_sort(self, start: int, end: int) -> None:
        for parent in reversed(range((end - start) // 2)):
            self._sift(start, parent, end - start)
        for size in reversed(range(1, end - start)):
            self._swap(start, start + size)
            self._sift(start, 0, size)

    def _sift(self, start: int, top: int, size: int) -> None:
        """Sink the top of a heap all the way, then let it rise to where it belongs."""
        keys, hole = self.keys, top
        while (child := 2 * hole + 1) < size:
            if child + 1 < size and not keys[start + child + 1] < keys[start + child]:
                child += 1
            self._swap(start + hole, start + child)
            hole = child
        while hole > top and keys[start + (parent := (hole - 1) // 2)] < keys[start + hole]:
            self._swap(start + hole, start + parent)
            hole = parent

    def _swap(self, a: int, b: int) -> None:
        self.keys[a], self.keys[b] = self.keys[b], self.keys[a]
        self.indices[a], self.indices[b] = self.indices[b], self.indices[a]
