"""Values at run time. Undefined contents are tracked byte by byte."""

from __future__ import annotations

from random import Random

from grfscope.vector.types import Type, TypeKind

Lane = int | tuple[int | None, ...] | None
"""A number, the bytes of a partly defined one, or nothing defined."""
Lanes = list[Lane]
Value = list[Lanes]
"""The lanes of each member of a structure; otherwise, a single list of lanes."""

_SMALL_STEP, _SMALL_COUNT = 8, 4


def arbitrary(type_: Type, seed: str, is_small: bool) -> Value:
    """Small integers make loops end and variable indices hit their vectors."""
    random = Random(seed)

    def lanes(leaf: Type) -> Lanes:
        if not leaf.has_lanes:
            return [random.getrandbits(64)]
        if is_small and leaf.kind is TypeKind.INTEGER and leaf.bits >= 16:
            return [_SMALL_STEP * random.randrange(_SMALL_COUNT) for _ in range(leaf.count)]
        return [random.getrandbits(leaf.bits) for _ in range(leaf.count)]

    return [lanes(leaf) for leaf in type_.leaves]


def _units(lane: Lane, bits: int, unit: int) -> tuple[int | None, ...]:
    if isinstance(lane, int):
        return tuple(lane >> shift & (1 << unit) - 1 for shift in range(0, bits, unit))
    if lane is None:
        return (None,) * (bits // unit)
    return tuple(part for byte in lane for part in _units(byte, 8, unit))


def recast(lanes: Lanes, source: Type, result: Type) -> Lanes:
    if source.bits == result.bits:
        return lanes
    unit = 1 if source.bits % 8 or result.bits % 8 else 8
    units = [part for lane in lanes for part in _units(lane, source.bits, unit)]
    step = result.bits // unit
    found: Lanes = []
    for group in (units[at : at + step] for at in range(0, len(units), step)):
        if None not in group:
            found.append(sum((part or 0) << unit * at for at, part in enumerate(group)))
        else:
            found.append(tuple(group) if unit == 8 and set(group) != {None} else None)
    return found


def lanes_refine(wanted: Lanes, given: Lanes) -> bool:
    """Return whether every byte that is defined in `wanted` is the same in `given`."""
    if wanted == given:
        return True
    for old, new in zip(wanted, given, strict=False):
        if isinstance(old, tuple):
            pairs = zip(old, _units(new, 8 * len(old), 8), strict=False)
            if any(first is not None and first != second for first, second in pairs):
                return False
        elif old is not None and old != new:
            return False
    return len(wanted) == len(given)


def refines(wanted: Value, given: Value) -> bool:
    return len(wanted) == len(given) and all(map(lanes_refine, wanted, given))
