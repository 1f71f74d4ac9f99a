"""Join the accesses that are plainly pieces of one operand, before reads are matched."""

from __future__ import annotations

from collections.abc import Mapping

from grfscope.gen.g4.temporaries.accesses import NEAR, TempAccess, merge
from grfscope.gen.g4.temporaries.matching import are_scalar_pieces
from grfscope.gen.g4.temporaries.numbers import PRODUCT_ENDS, starts_product
from grfscope.gen.ir import Instruction


def repeated_reads(accesses: list[TempAccess]) -> dict[TempAccess, TempAccess]:
    """Pair each read that only repeats another with that other one.

    A `mul` into the accumulator reads what the `mach` after it reads, and the pieces of an
    instruction that was cut by lanes all read the same scalar.
    """
    pairs, factors = {}, {}
    scalars: dict[tuple[int, str, int, str], TempAccess] = {}
    for access in accesses:
        instruction = access.instruction
        if access.operand not in instruction.srcs:
            continue
        at = instruction.srcs.index(access.operand)
        if starts_product(instruction):
            factors[access.visa, at] = access
            continue
        original = access
        if access.file is None and (access.is_broadcast or _is_wide_scalar(instruction)):
            key = access.visa, instruction.mnemonic, at, access.operand.text
            first = scalars.setdefault(key, access)
            is_other_half = first.instruction.first_lane != instruction.first_lane
            if is_other_half or (
                first is not access and are_scalar_pieces(first.instruction, instruction)
            ):
                original = pairs[access] = first
        if instruction.opcode in PRODUCT_ENDS and (access.visa, at) in factors:
            pairs[factors.pop((access.visa, at))] = original
    return pairs


def _is_wide_scalar(instruction: Instruction) -> bool:
    """Merged 64-bit scalars are computed one by one."""
    return instruction.lanes == 1 and instruction.dst is not None and instruction.dst.type_size == 8


def join_pieces(writes: list[TempAccess], by_visa: Mapping[int, list[TempAccess]]) -> None:
    for later in writes:
        if later.operand.start and later.file is None and not later.is_named:
            near = range(later.visa, later.visa - 2 * NEAR - 1, -1)
            for first in (each for visa in near for each in by_visa[visa]):
                if _is_low_half(first, later):
                    first.pair_size = later.pair_size = 2 * later.operand.type_size
                elif not _is_piece_before(first, later):
                    continue
                merge(first, later)
                break


def _is_low_half(low: TempAccess, high: TempAccess) -> bool:
    """A 64-bit vector is often written as its low dwords and, just after, its high ones."""
    operand = high.operand
    return (
        operand.region == "2"
        and operand.start == operand.type_size
        and len(low.web) == len(high.web) == 1
        and low.instruction.first_lane == high.instruction.first_lane
        and low.bytes << operand.start == high.bytes
    )


def _is_piece_before(first: TempAccess, later: TempAccess) -> bool:
    """An instruction may have been cut into one per element, or one per register."""
    if first.instruction.opcode != later.instruction.opcode or first.readers:
        return False
    if later.instruction.lanes == 1 and first.visa != later.visa:
        return False
    is_free = not any(each.writes and each.bytes & later.bytes for each in first.web)
    return is_free and first.operand.end == later.operand.start and later.visa - first.visa <= NEAR
