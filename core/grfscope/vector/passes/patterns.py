"""Match the patterns of operations that the hardware does in one instruction."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.constants import Constant, splat, undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.ir import Function, Instruction, Local, Operand, is_undefined
from grfscope.vector.passes.algebra import neutral
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.passes.extracts import vectorize_extracts
from grfscope.vector.passes.joining import join_operations
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import MASK_OPERAND, access_of, whole
from grfscope.vector.types import TypeKind

_SELECT_LANES = 16
_EXTREMES = {("icmp", "s"): "s", ("icmp", "u"): "u", ("fcmp", "o"): "f"}
"""The first letter of a minimum or maximum, by that of the comparison."""


def match_patterns(function: Function, context: Context) -> Function:
    if context.module.has_kernels:
        function = vectorize_extracts(function, context)
    function = without_dead(join_operations(function, context))
    if any(each.op == "select" or _is_merge(each) for each in function.instructions()):
        for rules in (_Matcher.plain_select, _Matcher.outer_select, _Matcher.cheapest_select):
            function = without_dead(_Matcher(function, context).run(rules))
    return function


def predicate_pieces(function: Function, context: Context) -> Function:
    """Once its operands are values of their own, a piece of a select may become a write too."""
    if not any(each.op == "select" for each in function.instructions()):
        return function
    return _Matcher(function, context).run(_Matcher.cheapest_select)


def _is_merge(each: Instruction) -> bool:
    """Return whether a write takes, lane by lane, one of two whole vectors."""
    access = access_of(each) if each.op == ops.WRITE else None
    if access is None or access.mask is None or is_undefined(each.operands[0]):
        return False
    return access.mask.type.is_vector and replace(access, mask=None).is_whole(each.type)


class _Matcher:
    def __init__(self, function: Function, context: Context) -> None:
        self._editor = Editor(context, function)
        self._baling = Baling(function, context.target, for_code=False)
        self._index = self._baling.index

    def run(self, rules: Callable[[_Matcher, Instruction, Local], Operand | None]) -> Function:
        def step(each: Instruction) -> Instruction | Operand:
            result = each.result if each.type.bits in (8, 16, 32, 64) else None
            return (result and rules(self, each, result)) or each

        return self._editor.rewrite(step)

    def plain_select(self, each: Instruction, result: Local) -> Operand | None:
        editor = self._editor
        if each.op == "select":
            mask, first, second = each.operands
        elif editor.context.module.has_kernels and _is_merge(each):
            second, first, mask = *each.operands[:2], each.operands[MASK_OPERAND]
        else:
            return None
        if extreme := self._extreme(result, mask, first, second):
            return extreme
        both = self._index.made_by(mask, "and")
        if both and len(self._index.users(both)) == 1 and 1 < mask.type.count <= _SELECT_LANES:
            editor.say(NAME, "two-selects", f"applies the two predicates of {mask.text} in turn")
            inner = editor.fresh(result.type, "chosen")
            first = editor.operation(inner, "select", both.operands[0], first, second)
            mask = both.operands[1]
        elif each.op == "select":
            return None
        return editor.operation(result, "select", mask, first, second)

    def outer_select(self, each: Instruction, result: Local) -> Operand | None:
        """Apply a predicate as late as possible: to the result, or to the write of it."""
        editor = self._editor
        if each.op == ops.WRITE:
            return self._masked_write(each, result)
        nothing = neutral(each.op, result.type)
        for at in () if not nothing else (0, 1) if each.op in ops.COMMUTATIVE else (1,):
            select, kept = editor.only_input(each.operands[at], "select"), each.operands[1 - at]
            if not select:
                continue
            mask, *choices = select.operands
            if mask.type.is_vector and nothing in choices:
                slot = choices[0] == nothing
                operands = (kept, choices[slot]) if at else (choices[slot], kept)
                new = editor.like(each, editor.fresh(result.type, "new"), *operands)
                editor.say(NAME, "select-result", f"selects between its {each.op} and {kept.text}")
                return editor.operation(
                    result, "select", mask, *((kept, new) if slot else (new, kept))
                )
        return None

    def cheapest_select(self, each: Instruction, result: Local) -> Operand | None:
        if each.op != "select":
            return None
        return self._halved(each, result) or self._predicated_write(each, result)

    def _inverse(self, mask: Operand) -> Local:
        inverse = self._editor.fresh(mask.type, "not")
        return self._editor.operation(inverse, "xor", mask, splat(mask.type, 1))

    def _masked_write(self, write: Instruction, result: Local) -> Local | None:
        editor, access = self._editor, access_of(write)
        if not access or access.mask or access.repeats:
            return None
        old, select = write.operands[0], editor.only_input(write.operands[1], "select")
        if not select:
            return None
        mask, *choices = select.operands
        for at, kept in enumerate(choices):
            read = editor.made_by(kept, ops.READ) if mask.type.is_vector else None
            if read and read.operands[0] is old and access_of(read) == access:
                editor.say(NAME, "predicated-write", "leaves alone the lanes that would not change")
                masked = replace(access, mask=mask if at else self._inverse(mask))
                return editor.write(result, old, choices[1 - at], masked)
        return None

    def _extreme(self, result: Local, mask: Operand, *choices: Operand) -> Local | None:
        compare = self._editor.made_by(mask, *ops.COMPARES)
        if compare is None or compare.operands not in (choices, choices[::-1]):
            return None
        letter, order = _EXTREMES.get((compare.op, compare.head[-3])), compare.head[-2]
        if not letter or order not in "lg" or result.type.kind is TypeKind.POINTER:
            return None
        name = letter + ("min" if (order == "l") == (compare.operands == choices) else "max")
        self._editor.say(NAME, "extreme", f"becomes {name}, which needs no predicate")
        return self._editor.typed_call(result, f"genx.{name}", *choices, types=[result.type])

    def _halved(self, select: Instruction, result: Local) -> Operand | None:
        """Split a wide select, with the comparison that only it uses, into pieces of 16 lanes."""
        editor, type_ = self._editor, result.type
        compare = self._index.made_by(select.operands[0], *ops.COMPARES)
        if compare is None or compare.type.count <= _SELECT_LANES or type_.count % _SELECT_LANES:
            return None
        is_near = self._index.block_of[compare] == editor.block
        if type_.bits < 32 or not is_near or len(self._index.users(compare)) > 1:
            return None
        if compare.operands[0].type.bits not in (8, 16, 32, 64):
            return None
        joined: Operand = undefined(type_)
        for start in range(0, type_.count, _SELECT_LANES):
            operands = *compare.operands, *select.operands[1:]
            parts = [editor.slice(each, start, _SELECT_LANES) for each in operands]
            mask = editor.fresh(compare.type.times(_SELECT_LANES), f"split{start}", compare.result)
            piece = editor.fresh(type_.times(_SELECT_LANES), f"split{start}")
            editor.like(select, piece, editor.like(compare, mask, *parts[:2]), *parts[2:])
            is_last = start + _SELECT_LANES == type_.count
            into = result if is_last else editor.fresh(type_, f"join{start}")
            joined = editor.write(into, joined, piece, whole(type_).piece(start, _SELECT_LANES))
        text = f"compares and selects {_SELECT_LANES} lanes at a time, to spare flags"
        editor.say(NAME, "select-width", text)
        return joined

    def _predicated_write(self, select: Instruction, result: Local) -> Local | None:
        """An operation whose result is only selected can run under the predicate instead."""
        editor, baling = self._editor, self._baling
        mask, *choices = select.operands
        if not mask.type.is_vector or any(isinstance(each, Constant) for each in choices):
            return None
        if baling.bale(select).parts.keys() - {0}:
            return None
        for at, new in enumerate(choices):
            value = self._index.definitions.get(new)
            if value is None or value.op not in ops.LANEWISE or len(self._index.users(value)) != 1:
                continue
            if baling.may_be_written(value, select, mask):
                mask = self._inverse(mask) if at else mask
                old = choices[1 - at]
                text = f"computes {new.text} under its predicate, on top of {old.text}"
                editor.say(NAME, "predicated-write", text)
                return editor.write(result, old, new, replace(whole(result.type), mask=mask))
        return None
