"""What may be a source: immediates come last, and some types need a conversion first."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form
from grfscope.gen.visa.conformity.rewrite import Rewrite
from grfscope.gen.visa.immediates import DWORDS, INTEGERS, PACKED, SIGNED
from grfscope.gen.visa.traits import (
    COMMUTATIVE,
    HALF_FLOATS,
    SHIFTS,
    execution_type,
    is_contiguous,
    is_immediate,
    is_scalar,
    is_uniform,
    pitch_of,
)
from grfscope.target.types import FLOAT_TYPES


def unpack_immediates(rewrite: Rewrite) -> None:
    """A vector immediate works only as the last source, among words or floats."""
    each = rewrite.instruction
    for index, source in enumerate(each.srcs):
        if source.type not in PACKED:
            continue
        kinds = ("f",) if source.type == "vf" else ("w", "uw")
        is_alike = all(other.type in kinds for other in each.srcs[:index]) and rewrite.row == 32
        size, pitch = 4 if source.type == "vf" else 2, pitch_of(rewrite.dst, each.lanes)
        fits = rewrite.align(rewrite.dst, 16) and (pitch == size or (pitch == 4 and each.lanes < 8))
        if not fits or (each.opcode != "mov" and not (is_alike and index == len(each.srcs) - 1)):
            rewrite.copy_source(index, align=16)


def place_immediates(rewrite: Rewrite) -> None:
    each = rewrite.instruction
    if len(each.srcs) == 3 and is_immediate(each.srcs[1]) and each.opcode != "madw":
        rewrite.copy_source(1)
    if len(each.srcs) != 2 or each.opcode == "math":
        return
    first, second = each.srcs
    if each.opcode == "mul" and second.type in DWORDS and first.type_size < 4:
        rewrite.swap(0, 1)
        first, second = each.srcs
    if not is_immediate(first):
        return
    is_wider_factor = each.opcode == "mul" and first.type in DWORDS and second.type not in DWORDS
    if is_immediate(second) or is_wider_factor:
        rewrite.copy_source(0)
    elif each.opcode in COMMUTATIVE:
        rewrite.swap(0, 1)
    elif each.opcode == "sel":
        rewrite.swap(0, 1)
        if each.predicate is not None:
            each.predicate = replace(each.predicate, modifier="!" * (not each.predicate.modifier))
    else:
        rewrite.copy_source(0, "ud" if each.opcode == "subb" else "")


def convert_in_steps(rewrite: Rewrite) -> None:
    """No move converts between bytes or half floats and 64 bits."""
    each, dst = rewrite.instruction, rewrite.dst
    if each.opcode != "mov":
        return
    source = each.srcs[0]
    types, sizes = {dst.type, source.type}, {dst.type_size, source.type_size}
    is_scalar_byte = source.type_size == 1 and is_scalar(source) and dst.type in ("f", "hf")
    if sizes == {1, 8} or (is_scalar_byte and rewrite.machine.platform.version >= 12.5):
        rewrite.copy_result("w")
    elif 8 in sizes and not types.isdisjoint(HALF_FLOATS):
        rewrite.copy_result("f")


def widen_sources(rewrite: Rewrite) -> None:
    """From Gen11 on the second source cannot be a byte. Only a move takes 64-bit immediates."""
    each, version = rewrite.instruction, rewrite.machine.platform.version
    srcs = each.srcs
    if len(srcs) > 1 and srcs[1].type_size == 1 and srcs[1].var and version >= 11:
        keeps_dword_first = each.opcode == "mul" and srcs[0].type in DWORDS
        if srcs[0].type_size > 1 and each.opcode in COMMUTATIVE and not keeps_dword_first:
            rewrite.swap(0, 1)
        else:
            rewrite.copy_source(1, "w" if srcs[1].type in SIGNED or srcs[1].modifier else "uw")
    for index, source in enumerate(each.srcs if each.opcode != "mov" else ()):
        if is_immediate(source) and source.type_size == 8:
            rewrite.copy_source(index)
    is_narrow_shift = each.opcode in SHIFTS and max(rewrite.dst.type_size, srcs[0].type_size) < 8
    if is_narrow_shift and version == 12.6 and each.srcs[1].type_size == 8:
        rewrite.copy_source(0, "q" if each.srcs[0].type in SIGNED else "uq")


def conform_math(rewrite: Rewrite) -> None:
    """The math unit takes contiguous operands of one type, at one offset in their registers."""
    each = rewrite.instruction
    if each.opcode != "math" or each.mnemonic in ("math.invm", "math.rsqtm"):
        return
    srcs = [source for source in each.srcs if source.form is not Form.NULL]
    vectors = [operand for operand in (rewrite.dst, *srcs) if not is_uniform(operand)]
    is_level = all(v.var and v.var.align == rewrite.row for v in vectors) and (
        len({operand.start % rewrite.row for operand in vectors}) <= 1
    )
    divides = srcs[0].type in INTEGERS
    widest = max(source.type_size for source in srcs)
    quotient = "d" if all(s.type in SIGNED for s in srcs if s.type_size == widest) else "ud"
    for index, source in enumerate(srcs):
        type_ = quotient if divides else source.type
        if is_immediate(source):
            is_good = index == 1 or len(srcs) == 1
        else:
            is_placed = is_scalar(source) or (
                is_contiguous(source, each.lanes)
                and (is_level or rewrite.align(source, rewrite.row))
            )
            is_plain = source.direct is not None and not (divides and source.modifier)
            is_good = is_placed and is_plain and type_ == source.type
        if not is_good:
            rewrite.copy_source(index, type_, align=rewrite.row * (not is_uniform(source)))
    dst, computed = rewrite.dst, execution_type(each)
    is_placed = each.lanes == 1 or is_level or rewrite.align(dst, rewrite.row)
    is_same_kind = (dst.type in FLOAT_TYPES) != divides and dst.type_size == each.srcs[0].type_size
    if not (is_placed and dst.is_contiguous and (is_same_kind or (divides and dst.type in DWORDS))):
        rewrite.copy_result(quotient if divides else computed, rewrite.row * (each.lanes > 1))
