"""Find free places in a register file. Sets of registers, and of words, are bit sets."""

from __future__ import annotations

from functools import cache

from grfscope.target.regions import span


@cache
def multiples(step: int, count: int) -> int:
    return sum(1 << at for at in range(0, count, step))


def starts(free: int, length: int) -> int:
    """Return where `length` free places in a row begin."""
    covered = 1
    while covered < length and free:
        shift = min(covered, length - covered)
        free &= free >> shift
        covered += shift
    return free


def lowest(places: int, preferred_from: int = 0) -> int | None:
    """Return the first place from `preferred_from` on, going round to 0 if there is none."""
    places = places >> preferred_from << preferred_from or places
    return (places & -places).bit_length() - 1 if places else None


def find_words(
    used: int, partly: int, empty: int, length: int, align: int, per_register: int
) -> int | None:
    """Return the first word of a place in a register: a partly used one if any has room."""
    register_words = span(per_register)
    allowed = multiples(min(align, per_register), per_register)
    while partly:
        register = (partly & -partly).bit_length() - 1
        partly &= partly - 1
        free = ~(used >> register * per_register) & register_words
        if (word := lowest(starts(free, length) & allowed)) is not None:
            return register * per_register + word
    first_empty = lowest(empty)
    return None if first_empty is None else first_empty * per_register
