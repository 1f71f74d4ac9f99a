"""From Xe2 on, short-lived values go to the accumulators before allocation, by a linear scan."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from grfscope.gen.ir import Form, Instruction, Operand
from grfscope.gen.visa.immediates import DWORDS, INTEGERS
from grfscope.gen.visa.operands import PACKED_REGION, architecture
from grfscope.gen.visa.optimizer.block import OpenBlock
from grfscope.gen.visa.traits import (
    bytes_of,
    is_contiguous,
    is_general,
    is_mixed_float,
    is_private,
    is_scalar,
    is_sign_sensitive,
    pitch_of,
    writes_accumulator,
)
from grfscope.target.machine import Machine
from grfscope.target.types import FLOAT_TYPES

_BOTH_WAYS = {
    "add", "and", "asr", "avg", "frc", "lzd", "mul", "not", "or", "rndd", "rnde", "rndu", "rndz",
    "shr", "xor", "rol", "ror", "sel", "mov", "mad", "csel", "dp4a", "bfn", "add3",
}  # fmt: skip
_READERS = _BOTH_WAYS | {"cmp", "shl"}
_CONVERTIBLE = ({"d", "ud", "w", "uw"}, {"f", "hf"})
_SWAPPABLE = ("mad", "add3")


class _Interval(Struct, eq=False):
    definition: Instruction
    start: int
    end: int
    width: int
    """The number of accumulators that it takes."""
    cost: float | None
    """What is lost if it gets none. None for the code's own uses of acc0, which must keep it."""
    first: int | None = None


def substitute_accumulators(grf_count: int, block: OpenBlock) -> None:
    intervals = list(_intervals(block))
    refused = _swap_sources(block, [each.definition for each in intervals if each.cost])
    intervals = [each for each in intervals if each.definition not in refused]
    count = 8 if grf_count >= 256 else 4
    failed, evicted = _scan(intervals, count)
    # An evicted interval leaves a gap, which those that found no place may fit into.
    for gap, first in evicted:
        free_from = gap.start
        for each in failed:
            is_inside = free_from <= each.start and each.end <= gap.end
            if is_inside and each.first is None and each.width <= gap.width:
                each.first, free_from = first, each.end
    for each in intervals:
        if each.cost is not None and each.first is not None:
            _substitute(block, each.definition, each.first)


def may_read_accumulator(user: Instruction, slot: int, machine: Machine) -> bool:
    source, dst, opcode = user.srcs[slot], user.dst, user.opcode
    if opcode not in _READERS or slot > 1 or dst is None or not _has_right_size(user, machine):
        return False
    is_float = source.type in FLOAT_TYPES
    if (
        not source.touched
        or not is_contiguous(source, user.lanes)
        or is_float != (dst.type in FLOAT_TYPES)
        or (dst.type in DWORDS and is_sign_sensitive(user, slot))
        or (source.modifier and not is_float and (slot == 1 or opcode in ("and", "or", "xor")))
        or (is_mixed_float(user) and source.type != "f")
        or (opcode == "mul" and not is_float)
        or (opcode == "mad" and slot == 1 and not is_float)
        or (opcode == "dp4a" and slot == 1)
        or (opcode == "mov" and not _is_allowed_conversion(user))
    ):
        return False
    is_aligned = dst.var is None or (is_general(dst) and dst.start % machine.grf_bytes == 0)
    return is_aligned and pitch_of(dst, user.lanes) <= source.type_size


def _has_right_size(instruction: Instruction, machine: Machine) -> bool:
    """An accumulator holds one register's worth of integers. Floats may take two."""
    dst = instruction.dst
    assert dst is not None
    registers = instruction.lanes * dst.type_size / machine.grf_bytes
    return dst.type in ("f", "hf", "d", "ud", "w", "uw") and registers in (1, 1 + (dst.type == "f"))


def _is_allowed_conversion(move: Instruction) -> bool:
    dst, source = move.dst, move.srcs[0]
    assert dst is not None
    if not any({dst.type, source.type} <= each for each in _CONVERTIBLE):
        return False
    is_plain = dst.type in INTEGERS or dst.type == source.type == "f" or not source.touched
    return is_plain or pitch_of(dst, move.lanes) == pitch_of(source, move.lanes)


def _intervals(block: OpenBlock) -> Iterator[_Interval]:
    code, row = block.code, block.machine.grf_bytes
    next_access = len(code) - 1
    found = []
    for at in reversed(range(len(code))):
        each, dst = code[at], code[at].dst
        if dst is None:
            continue
        width = 2 if dst.type in INTEGERS or each.lanes * dst.type_size > row else 1
        if writes_accumulator(each) or each.opcode == "madw":
            found.append(_Interval(each, at, next_access, width, None))
        elif _is_candidate(block, each):
            uses = block.flow.uses(each)
            end = block.at[block.last_user(uses)]
            found.append(_Interval(each, at, end, width, 2 + len(uses) ** 3 / (end - at)))
        if each.uses_accumulator:
            next_access = at
    return reversed(found)


def _is_candidate(block: OpenBlock, each: Instruction) -> bool:
    flow, dst, opcode = block.flow, each.dst, each.opcode
    assert dst is not None
    if opcode not in _BOTH_WAYS or not flow.uses(each) or not _has_right_size(each, block.machine):
        return False
    is_float = dst.type in FLOAT_TYPES
    if (
        not (is_general(dst) and is_private(dst) and dst.is_contiguous)
        or flow.is_global(dst)
        or (dst.modifier and not is_float)
        or (each.condition and not (opcode == "sel" and is_float))
        or (opcode == "mov" and not _is_allowed_conversion(each))
        or any(source.form is Form.INDIRECT for source in each.srcs)
    ):
        return False
    for user, slot in flow.uses(each):
        use = user.srcs[slot]
        if flow.single_def(user, slot) is not each or use.type != dst.type:
            return False
        if bytes_of(use) != bytes_of(dst) or user.dst is None:
            return False
        if slot == 2 and not (is_float and _can_swap(block, user, each)):
            return False
        if not may_read_accumulator(user, min(slot, 1), block.machine):
            return False
        block.out.symbols.try_to_align(user.dst, block.machine.grf_bytes)
    return True


def _can_swap(block: OpenBlock, user: Instruction, definition: Instruction) -> bool:
    """The third source cannot be an accumulator, so the second must be able to take its place."""
    second, dst = user.srcs[1], user.dst
    assert dst is not None
    return (
        user.opcode in _SWAPPABLE
        and block.flow.single_def(user, 1) is not definition
        and is_general(second)
        and not is_scalar(second)
        and second.start % block.machine.grf_bytes == 0
        and pitch_of(second, user.lanes) == pitch_of(dst, user.lanes)
    )


def _swap_sources(block: OpenBlock, candidates: list[Instruction]) -> set[Instruction]:
    """Make each candidate a second source. Return those that lose that place to another."""
    flow, is_candidate = block.flow, set(candidates)
    rivals: dict[Instruction, set[Instruction]] = defaultdict(set)
    for each in candidates:
        for user, slot in flow.uses(each):
            if slot == 2 and (other := flow.single_def(user, 1)) in is_candidate and other:
                rivals[each].add(other)
                rivals[other].add(each)
    refused = set()
    for group in _connected(rivals, block):
        while any(rivals[each] for each in group):
            worst = max(
                group, key=lambda e: (len(rivals[e]), -sum(len(rivals[o]) for o in rivals[e]))
            )
            for other in rivals.pop(worst):
                rivals[other].discard(worst)
            refused.add(worst)
    for each in candidates:
        for user, slot in list(flow.uses(each)) if each not in refused else ():
            if slot == 2:
                flow.set_sources(user, [(user, 0), (user, 2), (user, 1)])
    return refused


def _connected(
    rivals: dict[Instruction, set[Instruction]], block: OpenBlock
) -> list[list[Instruction]]:
    if not any(rivals.values()):
        return []
    import networkx as nx  # It is slow to import, and most kernels never get here.

    graph = nx.Graph((each, other) for each, others in rivals.items() for other in others)
    return [sorted(each, key=block.at.__getitem__) for each in nx.connected_components(graph)]


def _scan(
    intervals: list[_Interval], count: int
) -> tuple[list[_Interval], list[tuple[_Interval, int]]]:
    """Return the intervals that got no accumulator, and those that lost theirs with its number."""
    active: list[_Interval] = []
    failed: list[_Interval] = []
    evicted = []
    for each in intervals:
        active = [other for other in active if other.end > each.start]
        if each.cost is None:
            for other in [o for o in active if o.first is not None and o.first < each.width]:
                other.first = None
                active.remove(other)
        each.first = _first_free(each, active, count)
        if each.first is None and each.cost is not None:
            cheapest = min(active, key=lambda other: other.cost or float("inf"))
            if cheapest.cost is not None and cheapest.cost < each.cost:
                each.first = _first_free(each, [o for o in active if o is not cheapest], count)
            if each.first is not None and cheapest.first is not None:
                evicted.append((cheapest, cheapest.first))
                cheapest.first, cheapest.end = None, each.start
                active.remove(cheapest)
        (failed if each.first is None else active).append(each)
    return failed, evicted


def _first_free(interval: _Interval, active: list[_Interval], count: int) -> int | None:
    taken = {(each.first or 0) + part for each in active for part in range(each.width)}
    firsts = range(0, count, interval.width)
    return next((at for at in firsts if taken.isdisjoint(range(at, at + interval.width))), None)


def _substitute(block: OpenBlock, definition: Instruction, number: int) -> None:
    def accumulator(operand: Operand, region: str, lanes: int) -> Operand:
        return architecture(f"acc{number}", 0, operand.type, region, lanes, operand.modifier)

    uses = block.flow.uses(definition)
    products = (user for user, _ in uses if user.opcode == "mul")
    # A product may read only one accumulator.
    if any(e.reads_accumulator or block.overlap(*e.srcs) for e in products):
        return
    for user, slot in uses:
        source = accumulator(user.srcs[slot], PACKED_REGION, user.lanes)
        user.srcs = (*user.srcs[:slot], source, *user.srcs[slot + 1 :])
    assert definition.dst is not None
    definition.dst = accumulator(definition.dst, "1", definition.lanes)
