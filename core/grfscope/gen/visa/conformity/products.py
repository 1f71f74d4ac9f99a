"""Products of dwords, which the hardware computes in two steps through the accumulator."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.gen.ir import Form, Instruction, Operand, region_operand
from grfscope.gen.visa.conformity.rewrite import Rewrite
from grfscope.gen.visa.conformity.splitting import in_native_parts
from grfscope.gen.visa.immediates import DWORDS, bits_of, integer_of, typed
from grfscope.gen.visa.operands import PACKED_REGION, SCALAR_REGION, architecture, source_of
from grfscope.gen.visa.traits import is_dword_product, is_general, is_scalar, stride_of
from grfscope.target.regions import span


def multiply_dwords(rewrite: Rewrite) -> None:
    """Remat never repeats an instruction that uses the accumulator."""
    each, version = rewrite.instruction, rewrite.machine.platform.version
    if each.opcode not in ("mul", "mulh", "madw") or rewrite.dst.form is Form.ARCHITECTURE:
        return
    is_wide = rewrite.dst.type_size == 8
    if each.opcode == "mul" and not (is_dword_product(each) or is_wide):
        if version >= 12 and any(source.type in DWORDS for source in each.srcs):
            _drop_modifiers(rewrite)
        return
    if each.opcode == "mul" and (version < 11 or version >= 35 or rewrite.dst.type == "df"):
        return
    if each.opcode == "mul" and is_wide and (version == 12.5 or not is_general(rewrite.dst)):
        return
    _drop_modifiers(rewrite)
    if each.opcode == "madw":
        sequence = _wide_multiply_add(rewrite)
    elif is_wide:
        sequence = _wide_product(rewrite)
    else:
        dst = rewrite.dst
        is_plain = dst.type in DWORDS and dst.is_contiguous
        if not is_plain or not rewrite.align(dst, rewrite.row):
            rewrite.copy_result("d", rewrite.row)
        sequence = [_low_product(rewrite), each]
        each.options = "AccWrEn" * (each.opcode == "mulh")
        each.opcode = each.mnemonic = "mach"
    _replace_by(rewrite, in_native_parts(sequence, rewrite.out))


def _drop_modifiers(rewrite: Rewrite) -> None:
    for index, source in enumerate(rewrite.instruction.srcs[:2]):
        if source.modifier and (index == 1 or rewrite.machine.platform.version >= 12):
            rewrite.copy_source(index, source.type if source.type in DWORDS else "d")


def _replace_by(rewrite: Rewrite, sequence: list[Instruction]) -> None:
    at = sequence.index(rewrite.instruction)
    rewrite.before += sequence[:at]
    rewrite.after[:0] = sequence[at + 1 :]


def _accumulator(lanes: int, writes: bool = False) -> Operand:
    region = "1" if writes else PACKED_REGION if lanes > 1 else SCALAR_REGION
    return architecture("acc0", 0, "d", region, lanes)


def _low_product(rewrite: Rewrite) -> Instruction:
    """Return the first step, which multiplies by the low word of the second factor."""
    each = rewrite.instruction
    first, second = each.srcs[:2]
    stride = stride_of(second, each.lanes)
    if (bits := bits_of(second)) is not None:
        second = typed(bits, "uw")
    elif second.direct is not None and second.type in DWORDS and stride is not None:
        region = SCALAR_REGION if is_scalar(second) else f"{2 * stride};1,0"
        low = region_operand(second.direct, second.start, "uw", region, each.lanes)
        second = replace(low, alias=second.alias)
    step = rewrite.out.like(each, "mul", _accumulator(each.lanes, writes=True), first, second)
    step.no_mask |= each.opcode != "madw"
    return step


def _high_product(rewrite: Rewrite, dst: Operand) -> list[Instruction]:
    each, low = rewrite.instruction, _low_product(rewrite)
    each.dst, each.srcs = dst, each.srcs[:2]
    each.opcode = each.mnemonic = "mach"
    each.options = "AccWrEn"
    return [low, each]


def _wide_product(rewrite: Rewrite) -> list[Instruction]:
    """The halves of a 64-bit product are computed apart, and then interleaved."""
    each, dst, like = rewrite.instruction, rewrite.dst, rewrite.out.like
    assert dst.var is not None
    predicate, each.predicate = each.predicate, None
    high, low = (rewrite.temporary("d", each.lanes) for _ in range(2))
    sequence = [*_high_product(rewrite, high), like(each, "mov", low, _accumulator(each.lanes))]
    for offset, half in ((0, low), (4, high)):
        part = region_operand(
            dst.var, dst.start + offset, "d", str(2 * int(dst.region)), each.lanes
        )
        sequence.append(like(each, "mov", part, source_of(half, each.lanes)))
        sequence[-1].predicate = predicate
    return sequence


def _wide_multiply_add(rewrite: Rewrite) -> list[Instruction]:
    """The low halves of the results fill whole registers, and the high halves follow."""
    each, dst, like = rewrite.instruction, rewrite.dst, rewrite.out.like
    size = rewrite.machine.rows(4 * each.lanes) * rewrite.row
    if dst.direct is None or dst.start + size + 4 * each.lanes > dst.direct.size:
        return [each]
    rewrite.align(dst, rewrite.row)
    low = replace(dst, touched=span(4 * each.lanes), region="1")
    high, addend = replace(low, start=low.start + size), each.srcs[2]
    sequence, carry = _high_product(rewrite, high), _accumulator(each.lanes)
    if integer_of(addend) == 0:
        sequence.append(like(each, "mov", low, carry))
    else:
        sequence.append(like(each, "addc", low, carry, addend))
        sequence[-1].options = "AccWrEn"
        sequence.append(like(each, "add", high, carry, source_of(high, each.lanes)))
    for step in sequence:
        step.predicate = each.predicate
    return sequence
