"""Where the lanes of a result and of its sources must lie in their registers."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form, Operand, region_operand
from grfscope.gen.visa.conformity.rewrite import Rewrite
from grfscope.gen.visa.conformity.splitting import halve
from grfscope.gen.visa.immediates import INTEGERS, SIGNED, integer_of, typed
from grfscope.gen.visa.operands import SCALAR_REGION, null, source_of
from grfscope.gen.visa.traits import (
    HALF_FLOATS,
    bytes_of,
    execution_type,
    is_contiguous,
    is_general,
    is_immediate,
    is_mixed_float,
    is_scalar,
    is_uniform,
    pitch_of,
    stride_of,
)
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES, UNSIGNED_OF_SIZE


def spread_result(rewrite: Rewrite) -> None:
    """A narrow result must lie where the lanes of the type that it is computed in do."""
    each, dst = rewrite.instruction, rewrite.dst
    if each.is_plain_move or each.opcode in ("fcvt", "srnd") or not is_general(dst):
        return
    computed = execution_type(each)
    size = TYPE_SIZES[computed]
    if dst.type_size >= size or (computed == "f" and dst.type == "bf"):
        return
    if dst.type_size == 1 and (size == 8 or each.opcode == "mul"):
        rewrite.copy_result("w")
        return
    slack = 0 if dst.type_size > 1 else 3 if size == 4 and rewrite.row == 64 else 1
    rewrite.align(dst, size)
    is_mixed = is_mixed_float(each) and rewrite.machine.platform.version not in (8, 11)
    is_spread = each.lanes == 1 or pitch_of(dst, each.lanes) >= size
    if is_mixed or (is_spread and dst.start % size <= slack):
        return
    source, ratio = each.srcs[0], size // dst.type_size
    is_packing = each.opcode == "mov" and {dst.type, source.type} <= INTEGERS and not is_spread
    if is_packing and not (dst.modifier or source.modifier or each.condition):
        if (value := integer_of(source)) is not None and dst.type_size == 1 and each.no_mask:
            each.srcs = (typed(value, dst.type),)
            return
        is_plain = is_scalar(source) or (is_contiguous(source, each.lanes) and ratio <= 4)
        if source.direct is not None and is_plain and dst.start % size == 0:
            each.srcs = (_low_parts(source, dst.type, each.lanes),)
            return
    rewrite.copy_result()


def align_with_accumulator(rewrite: Rewrite) -> None:
    """The lanes of a result must lie where those of the accumulator do, if it is used."""
    each, dst = rewrite.instruction, rewrite.dst
    is_used = each.opcode in ("addc", "subb") or each.reads_accumulator
    if is_used and dst.var and not (rewrite.align(dst, rewrite.row) and dst.region == "1"):
        rewrite.copy_result(align=rewrite.row, stride=1)


def _low_parts(source: Operand, type_: str, lanes: int, skipped: int = 0) -> Operand:
    """Return the source that reads a narrower part of each element in place."""
    assert source.var is not None
    stride = pitch_of(source, lanes) // TYPE_SIZES[type_]
    region = SCALAR_REGION if is_scalar(source) else f"{stride};1,0"
    part = region_operand(source.var, source.start + skipped, type_, region, lanes)
    return replace(part, alias=source.alias)


def _uses_float_pipe(rewrite: Rewrite) -> bool:
    dst = rewrite.dst
    return dst.type in FLOAT_TYPES or dst.type_size == 8 or any(
        source.type in ("q", "uq") or (source.type in FLOAT_TYPES and not is_uniform(source))
        for source in rewrite.instruction.srcs
    )  # fmt: skip


def line_up_lanes(rewrite: Rewrite) -> None:
    """From Xe-HP on, float and 64-bit operations cannot move data from one lane to another."""
    each, dst, row = rewrite.instruction, rewrite.dst, rewrite.row
    if (
        not 12.5 <= rewrite.machine.platform.version < 35
        or each.lanes == 1
        or not _uses_float_pipe(rewrite)
    ):
        return
    if each.opcode in ("fcvt", "srnd") or each.mnemonic in ("math.invm", "math.rsqtm"):
        return
    computed, lanes = execution_type(each), each.lanes
    width = max(TYPE_SIZES[computed], dst.type_size)
    vectors = [s for s in each.srcs if s.direct and not is_scalar(s)]
    if each.is_plain_move:
        _move_as_integers(rewrite, vectors)
        return
    offsets = {op.start % row for op in (dst, *vectors) if op.var}
    is_alike = all(s.type == dst.type and is_contiguous(s, lanes) for s in vectors)
    if len(offsets) == 1 and 0 not in offsets and dst.is_contiguous and is_alike:
        return
    if (
        lanes == 2
        and len(each.srcs) < 3
        and each.no_mask
        and not (each.predicate or each.condition)
    ):
        halve(rewrite)
        return
    is_packed_half = dst.type in HALF_FLOATS and computed == "f" and dst.is_contiguous
    if is_packed_half and (dst.type == "bf" or each.opcode == "mov"):
        is_placed = rewrite.align(dst, row // 2)
    else:
        is_placed = rewrite.align(dst, row) and pitch_of(dst, lanes) == width
    if not is_placed:
        rewrite.copy_result(align=row)
    for index, source in enumerate(each.srcs):
        is_one_address = source.form is Form.INDIRECT and source.layout is not None
        if source.direct is None and not is_one_address:
            continue
        is_half = source.type in HALF_FLOATS and width == 4 and dst.type in FLOAT_TYPES
        if is_scalar(source):
            if source.type_size == 1:
                rewrite.copy_source(index, "d" if dst.type_size == 4 else "w")
        elif pitch_of(source, lanes) != (2 if is_half else width) or not rewrite.align(
            source, row // 2 if is_half else row
        ):
            _spread_source(rewrite, index, 1 if is_half else width // source.type_size)


def _move_as_integers(rewrite: Rewrite, vectors: list[Operand]) -> None:
    """The integer pipe takes any region, so it does the plain moves that shift lanes."""
    each, dst, row = rewrite.instruction, rewrite.dst, rewrite.row
    if not vectors or dst.direct is None:
        return
    source = vectors[0]
    is_in_step = pitch_of(source, each.lanes) == pitch_of(dst, each.lanes)
    if is_in_step and rewrite.align(source, row) and rewrite.align(dst, row):
        return
    if dst.type_size == 8:
        _move_by_halves(rewrite)
    else:
        type_ = UNSIGNED_OF_SIZE[dst.type_size]
        each.dst, each.srcs = replace(dst, type=type_), (replace(source, type=type_),)


def _spread_source(rewrite: Rewrite, index: int, stride: int) -> None:
    each, source = rewrite.instruction, rewrite.instruction.srcs[index]
    moved = type_ = UNSIGNED_OF_SIZE[source.type_size]
    result = source.type
    if source.type_size == 1 and (stride == 8 or (rewrite.row == 64 and stride > 1)):
        moved, stride = source.type, stride // 2
        type_ = result = "w" if source.type in SIGNED else "uw"
    copy = rewrite.temporary(type_, each.lanes, stride, rewrite.row)
    plain = replace(source, type=moved, modifier="")
    rewrite.before.append(rewrite.out.like(each, "mov", copy, plain))
    spread = replace(source_of(copy, each.lanes), type=result, modifier=source.modifier)
    rewrite.set_source(index, spread)


def emulate_long_moves(rewrite: Rewrite) -> None:
    each = rewrite.instruction
    if each.opcode == "mov" and not rewrite.machine.platform.has_int64:
        types = {rewrite.dst.type, each.srcs[0].type}
        if types <= INTEGERS and not types.isdisjoint(("q", "uq")):
            _move_by_halves(rewrite)


def _move_by_halves(rewrite: Rewrite) -> None:
    """Move the low dwords of 64-bit integers, and then the high ones."""
    each, dst, source = rewrite.instruction, rewrite.dst, rewrite.instruction.srcs[0]
    has_stride = is_uniform(source) or stride_of(source, each.lanes)
    if dst.direct is None or source.modifier or dst.modifier or each.condition or not has_stride:
        return
    if not (is_general(source) or is_immediate(source)) or source.var is dst.var:
        return
    is_long = source.type_size == 8 and source.var is not None
    low = _low_parts(source, "ud", each.lanes) if is_long else source
    if dst.type_size < 8:
        each.srcs = (low,)
        return
    stride = str(2 * int(dst.region)) if each.lanes > 1 else "1"
    halves = [region_operand(dst.direct, dst.start + at, "ud", stride, each.lanes) for at in (0, 4)]
    rewrite.before.append(rewrite.out.like(each, "mov", replace(halves[0], alias=dst.alias), low))
    rewrite.before[-1].predicate = each.predicate
    each.dst = replace(halves[1], alias=dst.alias)
    if is_long:
        each.srcs = (_low_parts(source, "ud", each.lanes, skipped=4),)
    elif source.var is not None and source.type in SIGNED:
        each.opcode = each.mnemonic = "asr"
        each.srcs = (source, typed(31, "w"))
    else:
        each.srcs = (typed((integer_of(source) or 0) >> 32, "ud"),)


def limit_packing(rewrite: Rewrite) -> None:
    """From Xe-HPC on, bytes and words are packed only between matching places of two registers."""
    each, dst, row = rewrite.instruction, rewrite.dst, rewrite.row
    if row < 64 or each.lanes == 1 or each.opcode in ("fcvt", "srnd") or _uses_float_pipe(rewrite):
        return
    if dst.form is Form.NULL and dst.type_size <= 2:
        each.dst = null("w" if dst.type in SIGNED else "uw", "2")
    if any(source.direct for source in each.srcs[:2]):
        rewrite.align(dst, 4)
    pitch = pitch_of(dst, each.lanes)
    if pitch > 2 or dst.direct is None:
        return
    if all(_packs_in_place(rewrite, source, pitch) for source in each.srcs[:2]):
        return
    if each.lanes == 2 and not (each.predicate or each.condition):
        halve(rewrite)
        return
    is_aligned = dst.direct.align == row
    if not is_aligned:
        rewrite.copy_result(align=row, stride=int(dst.region))
    rewrite.copy_result(align=row, stride=4 // dst.type_size)
    assert rewrite.dst.var is not None
    rewrite.dst.var.size = max(rewrite.dst.var.size, row * is_aligned)


def _packs_in_place(rewrite: Rewrite, source: Operand, pitch: int) -> bool:
    dst, row = rewrite.dst, rewrite.row
    ratio = pitch_of(source, rewrite.instruction.lanes) // pitch
    if source.direct is None or source.type_size > 2 or ratio < 2:
        return True
    assert dst.var is not None
    is_aligned = source.direct.align == dst.var.align == row
    unit = min(dst.type_size, source.type_size)
    is_level = dst.start % (row // ratio) // unit == source.start % row // ratio // unit
    return is_aligned and is_level and ratio <= 4 // source.type_size


def separate_result(rewrite: Rewrite) -> None:
    """From Gen11 on, a result's first register must not hold what its second is computed from."""
    each, dst, row = rewrite.instruction, rewrite.dst, rewrite.row
    if not rewrite.machine.platform.separates_operands or dst.var not in [s.var for s in each.srcs]:
        return
    boundary = dst.start - dst.start % row + row
    if not is_general(dst) or dst.end <= boundary or each.uses_accumulator:
        return
    first_lanes = -(-(boundary - dst.start) // max(pitch_of(dst, each.lanes), 1))
    for source in each.srcs:
        layout = source.layout
        if source.form is Form.DIRECT and source.var is dst.var and layout is not None:
            rest = source.start + layout.element(first_lanes) * source.type_size
            if rest < boundary and source.end > dst.start and bytes_of(source) != bytes_of(dst):
                rewrite.copy_result()
                return
