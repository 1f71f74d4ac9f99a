"""Find free places in a register file. Sets of registers, and of words, are bit sets."""

from __future__ import annotations

from functools import cache, lru_cache

from grfscope.target.regions import span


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


def find_word(used: int, registers: int, length: int, align: int, per_register: int) -> int | None:
    """Return the first word of a place in one of these registers. `used` is a set of words."""
    register_words = (1 << per_register) - 1
    while registers:
        first = ((registers & -registers).bit_length() - 1) * per_register
        word = _word_in_register(used >> first & register_words, length, align, per_register)
        if word is not None:
            return first + word
        registers &= registers - 1
    return None


@lru_cache(1 << 12)
def _word_in_register(used: int, length: int, align: int, per_register: int) -> int | None:
    beginnings = multiples(min(align, per_register), per_register)
    return lowest(starts(span(per_register) & ~used, length) & beginnings)
