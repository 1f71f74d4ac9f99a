"""Split instructions that run on more lanes than their operands allow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from grfscope.gen.ir import Form, Instruction, Operand
from grfscope.gen.visa.conformity.rewrite import Rewrite, apply_rules
from grfscope.gen.visa.emitter import Emitter
from grfscope.gen.visa.immediates import PACKED
from grfscope.gen.visa.traits import (
    bytes_of,
    is_contiguous,
    is_mixed_float,
    is_scalar,
    pitch_of,
)
from grfscope.target.regions import footprint, span
from grfscope.target.types import WORD, File

_WIDEST_OPERAND = 2  # registers
_NATIVE_LANES = 32


def split_wide(rewrite: Rewrite) -> None:
    """No operand may span over two registers, except in Xe3P's native SIMD32 mode."""
    each = rewrite.instruction
    if rewrite.out.machine.is_native_simd32 and _may_span_four(each, rewrite.row):
        return
    if _is_too_wide(each, rewrite.row) and can_halve(each):
        halve(rewrite)
        rewrite.before = apply_rules(rewrite.before, rewrite.out, split_wide)
        split_wide(rewrite)


def _may_span_four(each: Instruction, row: int) -> bool:
    """That takes 32 consecutive 64-bit lanes, and only a double result may come from others."""
    if each.lanes != _NATIVE_LANES or each.dst is None:
        return False
    vectors = [o for o in each.operands() if o.direct and o.direct.file is File.GRF]
    vectors = [o for o in vectors if o is each.dst or not is_scalar(o)]
    wide = [o for o in vectors if o.start % row + o.touched.bit_length() > _WIDEST_OPERAND * row]
    if each.dst in wide and each.dst.type != "df":
        wide = vectors
    return bool(wide) and all(
        o.type_size == 8 and o.touched == span(8 * _NATIVE_LANES) and not o.start % row
        for o in wide
    )


def _is_too_wide(each: Instruction, row: int) -> bool:
    if each.lanes == 1 or each.opcode in ("madw", "addc", "subb"):
        return False
    for operand in each.operands():
        if operand.form is Form.DIRECT:
            extent = operand.start % row + operand.touched.bit_length()
        else:
            extent = each.lanes * pitch_of(operand, each.lanes)
        if extent > _WIDEST_OPERAND * row:
            return not each.reads_accumulator
    return False


def split_mixed_floats(rewrite: Rewrite) -> None:
    """An instruction that mixes float widths runs on no more lanes than a register has floats."""
    each, dst = rewrite.instruction, rewrite.dst
    is_half_math = each.opcode == "math" and dst.type == "hf"
    is_mixed, source = is_mixed_float(each), each.srcs[0]
    if rewrite.machine.platform.version >= 12.5 and "hf" in (dst.type, source.type):
        # From Xe-HP on, half floats only convert, and the limit holds only for packed ones.
        is_mixed &= is_contiguous(dst if dst.type == "hf" else source, each.lanes)
    if each.lanes > rewrite.native_lanes and (is_half_math or is_mixed):
        halve(rewrite)


def split_carries(code: Sequence[Instruction], out: Emitter) -> list[Instruction]:
    """The accumulator holds one register of carries, so each part's are read right after it."""
    result: list[Instruction] = []
    for each in code:
        follows_carry = result and result[-1].opcode in ("addc", "subb") and each.reads_accumulator
        if follows_carry:
            result += in_native_parts([result.pop(), each], out)
        else:
            result.append(each)
    return result


def in_native_parts(sequence: list[Instruction], out: Emitter) -> list[Instruction]:
    """Repeat a sequence that uses the accumulator for each register's worth of its lanes."""
    if sequence[0].lanes * 4 <= out.machine.grf_bytes or not all(map(can_halve, sequence)):
        return sequence
    lower = [_cut_off_lower_half(each, out) for each in sequence]
    return in_native_parts(lower, out) + in_native_parts(sequence, out)


def halve(rewrite: Rewrite) -> None:
    """Leave the upper lanes to the instruction. Sources that the lower ones overwrite are saved."""
    each, dst = rewrite.instruction, rewrite.dst
    if not can_halve(each):
        return
    for index, source in enumerate(each.srcs):
        is_in_step = bytes_of(source) == bytes_of(dst) and source.type_size == dst.type_size
        overlaps = dst.direct and source.direct is dst.var and bytes_of(source) & bytes_of(dst)
        if overlaps and not is_in_step:
            rewrite.copy_source(index)
    rewrite.before.append(_cut_off_lower_half(each, rewrite.out))


def can_halve(instruction: Instruction) -> bool:
    """Return whether each operand has an upper half inside its variable."""
    if instruction.lanes < 2 or any(each.type in PACKED for each in instruction.srcs):
        return False
    lanes = instruction.lanes // 2
    return _fit(_part(each, lanes, lanes) for each in instruction.operands())


def _fit(operands: Iterable[Operand]) -> bool:
    return all(each.end <= (each.var.bits or each.var.size) for each in operands if each.var)


def _cut_off_lower_half(instruction: Instruction, out: Emitter) -> Instruction:
    lanes = instruction.lanes // 2
    lower = replace(instruction.mapped(lambda each: _part(each, 0, lanes)), id=next(out.ids))
    upper = instruction.mapped(lambda each: _part(each, lanes, lanes))
    instruction.dst, instruction.srcs = upper.dst, upper.srcs
    instruction.predicate, instruction.condition = upper.predicate, upper.condition
    lower.lanes = instruction.lanes = lanes
    if not instruction.no_mask or instruction.predicate or instruction.condition:
        instruction.first_lane += lanes
    return lower


def _part(operand: Operand, skipped: int, lanes: int) -> Operand:
    """Return what some of the lanes access."""
    if operand.var is None or operand.form is Form.ADDRESS:
        return operand
    if operand.var.file is File.FLAG:
        part = replace(operand, start=operand.start + skipped, touched=span(lanes))
        return operand if operand.region else part
    layout = operand.layout
    if layout is None:
        width = max(int(operand.region.partition(",")[0]), 1)
        start, size = operand.start + skipped // width * WORD, max(lanes // width, 1) * WORD
        return replace(operand, start=start, touched=span(size))
    offset = layout.element(skipped) * operand.type_size
    if operand.form is Form.INDIRECT:
        return replace(operand, displacement=operand.displacement + offset)
    if is_scalar(operand):
        return operand
    touched = footprint(layout, lanes, operand.type_size)
    return replace(operand, start=operand.start + offset, touched=touched)
