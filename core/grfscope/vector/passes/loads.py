"""Load into registers the constants that cannot be immediates."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from math import gcd
from typing import TypeGuard

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant, reinterpreted, splat, undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.regions.access import RegionAccess, whole
from grfscope.vector.types import I32, TypeKind

_TAKE_ANY = frozenset({"phi", "shufflevector", ops.CONSTANT, ops.WRITE_CONSTANT})
_LATE_PHI_BYTES = 32
_PACKED_LANES, _PACKED_SPAN, _PACKED_LEAST = 8, 15, -8
_PACKED_FLOATS, _PACKED_EXPONENTS, _UNPACKED_FRACTION = 4, range(124, 132), (1 << 19) - 1


def is_loadable(operand: Operand) -> TypeGuard[Constant]:
    return isinstance(operand, Constant) and operand.lanes is not None and not operand.is_undefined


def load_constants(function: Function, context: Context) -> Function:
    """Load constants early, so that later passes can share the loads and hoist them from loops."""
    editor = Editor(context, function)

    def step(each: Instruction) -> Instruction:
        if each.op in ops.PURE and each.op not in _TAKE_ANY:
            return each.with_operands(
                load(editor, operand, each.result)
                if is_loadable(operand) and (each.op == ops.FMA or not is_immediate(operand, each))
                else operand
                for operand in each.operands
            )
        return each

    def is_early(phi: Instruction) -> bool:
        return phi.type.size > _LATE_PHI_BYTES and phi.result is not None and not phi.result.parent

    return load_for_phis(editor.rewrite(step), context, is_early, {})


def load_for_phis(
    function: Function,
    context: Context,
    is_chosen: Callable[[Instruction], bool],
    known: Mapping[Operand, Constant],
) -> Function:
    """Load the constant operands of the chosen phis at the end of their incoming blocks."""
    editor = Editor(context, function)
    code = {block.label: list(block.instructions) for block in function.blocks}
    for block in function.blocks:
        for at, phi in enumerate(block.phis):
            operands: list[Operand] = []
            for original, label in phi.incoming():
                value, editor.code = known.get(original, original), []
                if is_loadable(value) and is_chosen(phi):
                    editor.near = code[label][-1]
                    value = load(editor, value, phi.result)
                    code[label][-1:-1] = editor.code
                operands += value, label
            code[block.label][at] = phi.with_operands(operands)
    return function.with_code(code.values())


def is_immediate(value: Constant, user: Instruction) -> bool:
    """Return whether a constant can be an immediate: a splat, or up to eight small numbers."""
    if value.splat is not None or value.type.is_predicate:
        return True
    takes_packed = value.type.bits == 16 or user.op in ops.WRITES
    return (
        value.type.count <= _PACKED_LANES
        and _is_packed(value)
        and (value.type.kind is TypeKind.FLOAT or (takes_packed and user.op not in ops.LOGIC))
    )


def _is_packed(value: Constant) -> bool:
    if value.type.text.endswith("float>") and value.type.bits == 32:
        return value.type.count <= _PACKED_FLOATS and all(
            not lane or (lane >> 23 & 0xFF in _PACKED_EXPONENTS and not lane & _UNPACKED_FRACTION)
            for lane in value.lanes or ()
        )
    return _scaling(value) == (1, 0)


def _scaling(value: Constant) -> tuple[int, int] | None:
    """Return the scale and offset that produce these integers from four-bit ones."""
    numbers = value.numbers
    if not numbers:
        return None
    low, high = min(numbers), max(numbers)
    scale = 1 if high - low <= _PACKED_SPAN else gcd(*(each - low for each in numbers))
    if high - low > scale * _PACKED_SPAN:
        return None
    least = 0 if low >= 0 else _PACKED_LEAST
    fits = not low % scale and least <= low // scale and high // scale <= least + _PACKED_SPAN
    return scale, 0 if fits else low


def load(editor: Editor, value: Constant, like: Local | None) -> Operand:
    type_ = value.type

    def fresh(suffix: str = "constant") -> Local:
        return editor.fresh(type_, suffix, like)

    if type_.is_predicate:
        return editor.typed_call(fresh(), ops.CONSTANT_PREDICATE, value)
    if shifted := _shifted(editor, value, like):
        return shifted
    is_one_move = type_.count > 1 and type_.size <= 2 * editor.context.target.grf_bytes
    if value.splat is not None and is_one_move and type_.bits in (16, 32, 64):
        one = load(editor, constant(type_.times(1), [value.splat]), like)
        return editor.read(
            fresh("splat"), one, RegionAccess(type_.count, 0, 1, 0, type_.element_bytes)
        )
    if value.splat is not None or not is_one_move or type_.bits not in (8, 16, 32, 64):
        return editor.typed_call(fresh(), ops.CONSTANT, value)
    if (scaling := _scaling(value)) and value.numbers:
        narrow = constant(I32.times(type_.count), value.numbers)
        if type_.bits == 64 and narrow.numbers == value.numbers:
            return editor.operation(fresh(), "sext", load(editor, narrow, like))
        scale, addend = scaling
        small = constant(type_, ((each - addend) // scale for each in value.numbers))
        total = editor.typed_call(fresh(), ops.CONSTANT, small)
        for op, number, nothing in (("mul", scale, 1), ("add", addend, 0)):
            if number != nothing:
                total = editor.operation(fresh(), op, total, splat(type_, number))
        return total
    if _is_packed(value):
        return editor.typed_call(fresh(), ops.CONSTANT, value)
    words = (
        type_.bits < 32 and not type_.size % 4 and reinterpreted(value, I32.times(type_.size // 4))
    )
    if words:
        return editor.cast(load(editor, words, like), type_)
    return _patched(editor, value, like)


def _shifted(editor: Editor, value: Constant, like: Local | None) -> Operand | None:
    """Load the first eight integers, if each further eight are those plus one number."""
    type_, numbers, width = value.type, value.numbers, _PACKED_LANES
    if not numbers or type_.count % width or type_.count == width or value.splat is not None:
        return None
    starts = range(0, type_.count, width)
    if any(
        numbers[s + k] - numbers[s] != numbers[k] - numbers[0] for s in starts for k in range(width)
    ):
        return None
    row = type_.times(width)
    total: Operand = undefined(type_)
    first = load(editor, constant(row, numbers[:width]), like)
    for start in starts:
        step, place = numbers[start] - numbers[0], whole(type_).piece(start, width)
        part = first
        if step:
            part = editor.operation(
                editor.fresh(row, "constant", like), "add", first, splat(row, step)
            )
        total = editor.write(editor.fresh(type_, "constant", like), total, part, place)
        if not start and type_.count == 2 * width:
            first = editor.read(editor.fresh(row, "constant", like), total, place)
    return total


def _patched(editor: Editor, value: Constant, like: Local | None) -> Operand:
    """Splat the most common element, and write the others one by one."""
    type_, lanes = value.type, value.lanes or ()
    common = Counter(lane for lane in lanes if lane is not None).most_common(1)
    total = load(editor, splat(type_, common[0][0]), like) if common else undefined(type_)
    for at, lane in enumerate(lanes):
        if lane is not None and lane != common[0][0]:
            into, one = editor.fresh(type_, "constant", like), constant(type_.times(1), [lane])
            total = editor.write(into, total, one, whole(type_).piece(at, 1))
    return total
