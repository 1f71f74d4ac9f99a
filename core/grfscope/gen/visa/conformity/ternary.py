"""Instructions with three sources, which take fewer regions and immediates than the others."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form
from grfscope.gen.visa.conformity.rewrite import Rewrite
from grfscope.gen.visa.immediates import DWORDS, INTEGERS, SIGNED
from grfscope.gen.visa.operands import source_of
from grfscope.gen.visa.traits import (
    HALF_FLOATS,
    execution_type,
    is_contiguous,
    is_immediate,
    is_mixed_float,
    is_scalar,
    is_uniform,
    pitch_of,
    stride_of,
)
from grfscope.target.types import FLOAT_TYPES, TYPE_SIZES

_FIRST_ALIGN1 = 11  # Before this platform version, they use the Align16 encoding.


def conform_mad(rewrite: Rewrite) -> None:
    """A float mad gets the moves that it needs. An integer one becomes a product and a sum."""
    each = rewrite.instruction
    if each.opcode != "mad":
        return
    is_float = rewrite.dst.type in FLOAT_TYPES
    if rewrite.machine.platform.version < _FIRST_ALIGN1:
        _conform_align16(rewrite) if is_float else _expand_mad(rewrite)
        return
    _, second, third = each.srcs
    if (
        (third.type in DWORDS and third.var and second.type not in DWORDS)
        or (is_immediate(second) and second.type_size == 2)
        or (is_scalar(second) and not is_uniform(third) and _may_be_third(rewrite))
        or (third.type in HALF_FLOATS and second.type == "f")
    ):
        rewrite.swap(1, 2)
    if not is_float and (rewrite.dst.type_size in (1, 8) or not _has_good_destination(rewrite)):
        _expand_mad(rewrite)
        return
    if not _has_good_destination(rewrite):
        rewrite.copy_result(align=rewrite.row)
    may_be_immediate = True
    for index in range(3):
        source = each.srcs[index]
        if _is_good_source(rewrite, index, may_be_immediate):
            may_be_immediate &= not is_immediate(source)
        elif is_float:
            _copy_third(rewrite) if index == 2 else rewrite.copy_source(index)
        elif index == 2 and source.type_size == 1 != each.srcs[1].type_size:
            word = "w" if source.type in SIGNED else "uw"
            rewrite.copy_source(2, word, pitch_of(rewrite.dst, each.lanes) // 2, rewrite.row)
        else:
            _expand_mad(rewrite)
            return


def _may_be_third(rewrite: Rewrite) -> bool:
    _, second, third = rewrite.instruction.srcs
    minds_dwords = rewrite.machine.rules.lowering.reworks_ternary_sources
    return not minds_dwords or third.type in DWORDS or second.type not in DWORDS


def make_bfn_unsigned(rewrite: Rewrite) -> None:
    """`bfn` takes no signed types, so a signed word is extended first."""
    each = rewrite.instruction
    if each.opcode != "bfn" or not rewrite.machine.rules.lowering.reworks_ternary_sources:
        return
    for index, source in enumerate(each.srcs):
        if source.type == "w" and rewrite.dst.type in DWORDS:
            rewrite.copy_source(index, "d")
    each.dst, *srcs = (
        replace(operand, type=f"u{operand.type}")
        if operand.var and operand.type in SIGNED
        else operand
        for operand in (rewrite.dst, *each.srcs)
    )
    each.srcs = tuple(srcs)


def conform_ternary(rewrite: Rewrite) -> None:
    each = rewrite.instruction
    if len(each.srcs) != 3 or each.opcode in ("mad", "madw"):
        return
    if rewrite.machine.platform.version < _FIRST_ALIGN1:
        _conform_align16(rewrite)
        return
    is_reworked = rewrite.machine.rules.lowering.reworks_ternary_sources
    if not _has_good_destination(rewrite):
        rewrite.copy_result(align=rewrite.row)
    may_be_immediate = True
    for index in range(3):
        if _is_good_source(rewrite, index, may_be_immediate):
            may_be_immediate &= is_reworked or not is_immediate(each.srcs[index])
        elif index < 2:
            rewrite.copy_source(index)
        elif not (is_reworked and _swap_last_two(rewrite)):
            _copy_third(rewrite)


def _swap_last_two(rewrite: Rewrite) -> bool:
    """Swap the second and third source, if the operation allows it and both then conform."""
    each = rewrite.instruction
    if each.opcode == "bfn":
        table = int(each.mnemonic.partition(".")[2] or "0", 16)
        if table >> 2 & 3 != table >> 4 & 3:
            return False
    elif each.opcode != "add3":
        return False
    rewrite.swap(1, 2)
    if _is_good_source(rewrite, 1, True) and _is_good_source(rewrite, 2, True):
        return True
    rewrite.swap(1, 2)
    return False


def _has_good_destination(rewrite: Rewrite) -> bool:
    each, dst = rewrite.instruction, rewrite.dst
    boundary = max(dst.type_size, 8 if rewrite.machine.platform.version < 12.5 else 2)
    if not rewrite.align(dst, boundary if is_uniform(each.srcs[2]) else rewrite.row):
        return False
    spread = TYPE_SIZES[execution_type(each)] // dst.type_size if dst.type in INTEGERS else 1
    return int(dst.region or 1) * max(spread, 1) <= 2


def _is_good_source(rewrite: Rewrite, index: int, may_be_immediate: bool) -> bool:
    each, source = rewrite.instruction, rewrite.instruction.srcs[index]
    if source.type in ("q", "uq") or source.form is Form.INDIRECT:
        return False
    is_bad_factor = (index == 2 and source.type_size != 2) or (index == 1 and source.modifier)
    if each.opcode == "mad" and source.type in INTEGERS and is_bad_factor:
        return False
    if is_immediate(source):
        return may_be_immediate and index != 1 and source.type_size <= 2
    layout = source.layout
    if layout is None or is_scalar(source):
        return True
    stride = stride_of(source, each.lanes)
    if index < 2:
        repeats = layout.vertical == layout.width in (4, 8) and not layout.horizontal
        return repeats if stride is None else stride <= 4
    is_in_step = pitch_of(source, each.lanes) == pitch_of(rewrite.dst, each.lanes)
    return rewrite.align(source, rewrite.row) and (is_in_step or is_mixed_float(each))


def _copy_third(rewrite: Rewrite) -> None:
    """The third source has no region of its own: its lanes must lie where the result's do."""
    type_ = rewrite.instruction.srcs[2].type
    pitch = pitch_of(rewrite.dst, rewrite.instruction.lanes) or rewrite.dst.type_size
    if pitch >= 4 and type_ in INTEGERS:
        type_ = "d" if type_ in SIGNED else "ud"
    rewrite.copy_source(2, type_, align=rewrite.row)
    if pitch != TYPE_SIZES[type_]:
        rewrite.copy_result(align=rewrite.row)


def _conform_align16(rewrite: Rewrite) -> None:
    """Operands are contiguous and aligned, or scalars of 32 bits. None is an immediate."""
    each, dst = rewrite.instruction, rewrite.dst
    boundary = min(max(each.lanes * dst.type_size, 16), 32)
    if not dst.is_contiguous or not rewrite.align(dst, boundary):
        rewrite.copy_result(align=16)
    for index, source in enumerate(each.srcs):
        if is_uniform(source) and source.type == "df" and each.lanes > 1:
            copy = rewrite.temporary("df", each.lanes)
            rewrite.before.append(rewrite.out.like(each, "mov", copy, source))
            rewrite.set_source(index, source_of(copy, each.lanes))
        elif source.direct is None or not (
            is_scalar(source) or (is_contiguous(source, each.lanes) and rewrite.align(source, 16))
        ):
            rewrite.copy_source(index)


def _expand_mad(rewrite: Rewrite) -> None:
    each = rewrite.instruction
    addend, second, first = each.srcs
    type_ = max(execution_type(each), rewrite.dst.type, key=TYPE_SIZES.__getitem__)
    product = rewrite.temporary(type_, each.lanes)
    rewrite.before.append(rewrite.out.like(each, "mul", product, first, second))
    each.opcode = each.mnemonic = "add"
    each.srcs = (source_of(product, each.lanes), addend)
