"""Remove a move by letting the instruction that feeds it write to its destination."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form, Instruction, Operand
from grfscope.gen.visa.immediates import INTEGERS, SIGNED
from grfscope.gen.visa.operands import source_of
from grfscope.gen.visa.optimizer.block import FARTHEST_SEARCH, OpenBlock
from grfscope.gen.visa.optimizer.dataflow import PREDICATE
from grfscope.gen.visa.traits import (
    COMPUTATIONS,
    SHIFTS,
    bytes_of,
    execution_type,
    is_flag,
    is_general,
    is_private,
    stride_of,
)
from grfscope.target.types import FLOAT_TYPES

_HOISTING_DISTANCE = 160
_RENAMING_DISTANCE = 250
_RENAMING_GROWTH = 2
_HOISTABLE = COMPUTATIONS - {"fcvt", "srnd", "lfsr", "dnscl", "sad2", "sada2"}
_KEEP_THEIR_TYPE = ("cbit", "dp4a", "addc", "subb", "bfrev", "fbl", "lzd", "bfe", "bfi1", "bfi2")
_NEVER_NARROWED = ("mad", "math", "mulh", "madw", "fbh", "rol", "ror")
_MIX_FLOATS = ("mov", "mul", "mad", "add", "sel")


def rename_copies(block: OpenBlock) -> None:
    """Where only moves read a value, let the later ones read the first copy, so it can hoist."""
    flow = block.flow
    seen: set[Instruction] = set()
    for move in block:
        if move.opcode != "mov" or move in seen or not move.is_plain_move or move.predicate:
            continue
        definition, dst, source = _feeder(block, move), move.dst, move.srcs[0]
        if definition is None or definition in seen or len(flow.uses(definition)) == 1:
            continue
        if dst is None or dst.direct is None or not is_general(dst) or dst.var in flow.addressed:
            continue
        assert source.var is not None
        reaches_far = dst.direct.size // source.var.size <= _RENAMING_GROWTH
        others = [
            user
            for user, _ in flow.uses(definition)
            if user is not move
            and (reaches_far or block.distance(move, user) <= _RENAMING_DISTANCE)
        ]
        seen.update(user for user, _ in flow.uses(definition))
        if not others or not all(_copies_alike(block, definition, move, each) for each in others):
            continue
        if block.keeps([dst], move, max(others, key=block.at.__getitem__)):
            for other in others:
                flow.set_defs(other, 0, [move])
                other.srcs = (replace(source_of(dst, move.lanes), type=other.srcs[0].type),)


def _copies_alike(
    block: OpenBlock, definition: Instruction, move: Instruction, other: Instruction
) -> bool:
    return (
        block.distance(move, other) > 0
        and other.is_plain_move
        and other.predicate is None
        and other.lanes == move.lanes
        and other.srcs[0].region == move.srcs[0].region
        and bytes_of(other.srcs[0]) == bytes_of(move.srcs[0])
        and block.flow.single_def(other, 0) is definition
        and (move.no_mask or (other.no_mask, other.first_lane) == (False, move.first_lane))
        and (move.no_mask or block.all_active or definition.lanes == move.lanes)
    )


def hoist_definitions(block: OpenBlock) -> None:
    flow = block.flow
    for move in reversed(block):
        definition = _feeder(block, move) if move.opcode == "mov" else None
        if definition is None or flow.is_global(move.srcs[0]) or len(flow.uses(definition)) != 1:
            continue
        dst = _hoisted_destination(block, definition, move)
        if dst is None or not _bring_together(block, definition, move):
            continue
        definition.dst = dst
        if move.predicate is not None:
            definition.predicate = move.predicate
            flow.set_defs(definition, PREDICATE, flow.defs(move, PREDICATE))
        flow.transfer_uses(move, definition)
        block.remove(move)


def _feeder(block: OpenBlock, move: Instruction) -> Instruction | None:
    """Return the one instruction that writes just what the move reads, each element once."""
    source = move.srcs[0]
    definition = block.flow.single_def(move, 0)
    if definition is None or definition.dst is None or move.condition or source.modifier:
        return None
    is_whole = definition.dst.var is source.var and bytes_of(definition.dst) == bytes_of(source)
    reads_once = move.lanes == 1 or stride_of(source, move.lanes)
    is_plain = is_general(source) and is_private(source) and source.var not in block.flow.addressed
    return definition if is_whole and reads_once and is_plain else None


def _hoisted_destination(
    block: OpenBlock, definition: Instruction, move: Instruction
) -> Operand | None:
    """Return the move's destination as the definition would write it, or None if it cannot."""
    dst, result, source = move.dst, definition.dst, move.srcs[0]
    assert dst is not None and result is not None
    opcode, first = definition.opcode, definition.srcs[0]
    same_mask = (definition.no_mask, definition.first_lane) == (move.no_mask, move.first_lane)
    if (
        opcode not in _HOISTABLE
        or dst.var is None
        or is_flag(dst)
        or (dst.direct and not is_general(dst) and (dst.var.precoloured is not None))
        or (not is_general(dst) and (len(definition.srcs) == 3 or opcode == "math"))
        or (dst.type_size == 1 and block.machine.grf_bytes == 64)
        or (opcode in SHIFTS and result.type_size == 8 > max(dst.type_size, first.type_size))
        or (opcode == "mov" and is_flag(first))
        or not (same_mask or (block.all_active and not move.predicate))
        or (move.predicate and (definition.predicate or definition.condition or opcode == "madw"))
        or (dst.modifier and not (dst.type in FLOAT_TYPES and dst.type == result.type))
    ):
        return None
    modifier = dst.modifier or result.modifier
    changes_sign = dst.type != source.type and {dst.type, source.type} <= INTEGERS
    if dst.type == source.type or (changes_sign and dst.type_size == source.type_size):
        if changes_sign and not block.machine.rules.lowering.hoists_over_sign_changes:
            return None
        if changes_sign and (opcode in _KEEP_THEIR_TYPE or modifier):
            return None
        if result.type_size == dst.type_size and opcode != "madw":
            return replace(dst, type=result.type, modifier=modifier)
        is_packed = dst.is_contiguous and result.is_contiguous and dst.direct is not None
        fits = is_packed and dst.start % result.type_size == 0 and not move.predicate
        fits = fits and (opcode not in SHIFTS or block.all_active)
        return replace(dst, type=result.type, modifier=modifier) if fits else None
    return dst if result.type == source.type and _may_narrow(block, definition, dst) else None


def _may_narrow(block: OpenBlock, definition: Instruction, dst: Operand) -> bool:
    """Return whether the definition can itself do the conversion that the move did."""
    result, opcode = definition.dst, definition.opcode
    assert result is not None
    if dst.type_size >= result.type_size or result.modifier or definition.uses_accumulator:
        return False
    if result.type == "f":
        version, first = block.machine.platform.version, definition.srcs[0]
        if version >= 12.5:
            return dst.type == "bf" and opcode == "mov" and first.type == "f" and not first.modifier
        is_float = execution_type(definition) in FLOAT_TYPES
        return dst.type == "hf" and version not in (8, 11) and opcode in _MIX_FLOATS and is_float
    if not {dst.type, result.type} <= INTEGERS or execution_type(definition) in FLOAT_TYPES:
        return False
    is_included = dst.type in ("ub", "uw") or (dst.type in SIGNED) == (result.type in SIGNED)
    has_no_bytes = opcode in ("bfn", "add3") and dst.type_size == 1
    is_refused = opcode in _KEEP_THEIR_TYPE or opcode in _NEVER_NARROWED
    return is_included and not (has_no_bytes or is_refused)


def _bring_together(block: OpenBlock, definition: Instruction, move: Instruction) -> bool:
    """Return whether nothing between them touches the destination, after sinking the definition."""
    assert move.dst is not None
    if block.distance(definition, move) > FARTHEST_SEARCH:
        return False
    between = block.between(definition, move)
    if move.predicate and any(block.clobbers(each, [move.predicate]) for each in between):
        return False
    dst, is_indirect = (
        move.dst,
        move.dst.form is Form.INDIRECT or move.dst.var in block.flow.addressed,
    )
    for distance, other in enumerate(reversed(between)):
        if distance > _HOISTING_DISTANCE:
            return False
        for operand in other.operands():
            if (operand.var is dst.var or is_indirect) and block.overlap(dst, operand):
                passed = between[: len(between) - distance]
                if any(block.depend(definition, each) for each in passed):
                    return False
                block.move(definition, block.at[other])
                return True
    return len(between) <= _HOISTING_DISTANCE
