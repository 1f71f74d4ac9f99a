"""The few operations on arrays and bit sets that the analyses share."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]

_FEW_BITS = 24


def integers(values: Iterable[int]) -> Integers:
    return np.fromiter(values, np.int64)


def booleans(values: Iterable[object]) -> Booleans:
    return np.fromiter(values, np.bool_)


def marked(indices: Integers | Collection[int], count: int) -> Booleans:
    """Return `count` booleans, of which those at `indices` are true."""
    marks = np.zeros(count, np.bool_)
    marks[indices if isinstance(indices, np.ndarray) else integers(indices)] = True
    return marks


def runs(first: Integers, lengths: Integers) -> Integers:
    """Return `lengths[i]` consecutive numbers from each `first[i]`, one run after the other."""
    numbers = np.repeat(first - lengths.cumsum() + lengths, lengths)
    numbers += np.arange(len(numbers))
    return numbers


def stable_order(keys: Integers) -> Integers:
    """Return what a stable argsort does, several times faster. The keys must fit 32 bits."""
    packed = keys << 32 | np.arange(len(keys))
    packed.sort()
    return packed & 0xFFFFFFFF


def starts_group(*keys: NDArray[np.integer[Any]]) -> Booleans:
    """Return which entries differ in some key from the entry before them. The first one does."""
    starts = np.zeros(len(keys[0]), np.bool_)
    starts[:1] = True
    for key in keys:
        starts[1:] |= key[1:] != key[:-1]
    return starts


def is_among(values: Integers, others: Integers) -> Booleans:
    """Return what `np.isin` does, without its cost for large values."""
    if not len(others):
        return np.zeros(len(values), np.bool_)
    others = np.sort(others)
    found: Booleans = others.take(np.searchsorted(others, values), mode="clip") == values
    return found


def members(bits: int) -> list[int]:
    """List a bit set in ascending order."""
    found: list[int] = []
    if bits.bit_count() > _FEW_BITS:
        as_bytes = np.frombuffer(bits.to_bytes(-(-bits.bit_length() // 8), "little"), np.uint8)
        found += np.unpackbits(as_bytes, bitorder="little").view(np.bool_).nonzero()[0].tolist()
        return found
    while bits:
        found.append(top := bits.bit_length() - 1)
        bits ^= 1 << top
    return found[::-1]


def bit_set(marks: Booleans) -> int:
    return int.from_bytes(np.packbits(marks, bitorder="little").tobytes(), "little")
