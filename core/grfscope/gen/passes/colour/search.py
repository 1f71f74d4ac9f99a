"""Find free places in a register file. Sets of registers, and of words, are bit sets."""

from __future__ import annotations

from functools import cache


@cache
def multiples(step: int, count: int) -> int:
    return sum(1 << at for at in range(0, count, step))


def starts(free: int, length: int) -> int:
    """Return where `length` free places in a row begin."""
    covered = 1
    while 2 * covered < length:
        free &= free >> covered
        covered *= 2
    return free & free >> length - covered if length > 1 else free


def lowest(places: int, preferred_from: int = 0) -> int | None:
    """Return the first place from `preferred_from` on, going round to 0 if there is none."""
    if preferred_from:
        places = places >> preferred_from << preferred_from or places
    return (places & -places).bit_length() - 1 if places else None
