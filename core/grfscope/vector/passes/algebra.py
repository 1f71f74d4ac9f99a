"""Simplify arithmetic by algebraic identities."""

from __future__ import annotations

import operator
from collections.abc import Callable
from itertools import product

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant, float_bits, splat
from grfscope.vector.editor import Context, Editor
from grfscope.vector.ir import Function, Instruction, Local, Operand, number_of
from grfscope.vector.passes.cleanup import without_dead, without_repeats
from grfscope.vector.regions.legal import is_power
from grfscope.vector.types import Type, TypeKind
from grfscope.views.decisions import Verdict

NAME = "simplify-regions"
ASSOCIATIVE: dict[str, Callable[[int, int], int]] = {
    "add": operator.add, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
    "xor": operator.xor,
}  # fmt: skip
Term = tuple[Operand, int]
"""A value with its sign."""

_MOST_ROUNDS = 4
_FOLDED = ASSOCIATIVE | {
    "sub": operator.sub, "shl": operator.lshift, "lshr": operator.rshift, "ashr": operator.rshift,
}  # fmt: skip
_NEUTRAL_FLOATS = {"fadd": -0.0, "fsub": 0.0, "fmul": 1.0}
_NEUTRAL_INTEGERS = {"mul": 1, "and": -1} | dict.fromkeys(
    ("add", "sub", "or", "xor", *ops.SHIFTS), 0
)


def neutral(op: str, type_: Type) -> Constant | None:
    """Return the operation's right identity, such as 0 for a sum."""
    if op in _NEUTRAL_FLOATS:
        return splat(type_, float_bits(type_.scalar, _NEUTRAL_FLOATS[op]))
    return splat(type_, _NEUTRAL_INTEGERS[op]) if op in _NEUTRAL_INTEGERS else None


def folded(op: str, first: Operand, second: Operand) -> Constant | None:
    if op not in _FOLDED or isinstance(first, Local) or isinstance(second, Local):
        return None
    left, right = first.numbers, second.numbers
    if not left or not right:
        return None
    if op in ops.SHIFTS and not 0 <= min(right) <= max(right) < first.type.bits:
        return None
    unsigned = (each % (1 << first.type.bits) for each in left)
    return constant(first.type, map(_FOLDED[op], left if op == "ashr" else unsigned, right))


def is_integer(instruction: Instruction) -> bool:
    type_ = instruction.type
    return (
        instruction.op in ops.BINARY and type_.kind is TypeKind.INTEGER and not type_.is_predicate
    )


def terms_of(operation: Instruction, sign: int) -> list[Term]:
    first, second = operation.operands
    return [(first, sign), (second, -sign if operation.op == "sub" else sign)]


def combine(function: Function, context: Context) -> Function:
    for _ in range(_MOST_ROUNDS):
        said = len(context.decisions)
        editor = Editor(context, function)
        combined = editor.rewrite(_Combiner(editor).step)
        if len(context.decisions) == said:
            break
        function = without_repeats(without_dead(combined), context, NAME)
    return function


class _Combiner:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def step(self, each: Instruction) -> Instruction | Operand:
        found = None
        if each.result and each.op == "select":
            found = self._select(each, each.result)
        elif each.result and is_integer(each):
            found = self._constant(each, each.result) or self._cancelled(each, each.result)
            found = found or self._one_difference(each, each.result)
            found = found or self._factored(each, each.result)
        return found or each

    def _equals(self, value: Operand) -> Operand:
        name = value.text if isinstance(value, Local) else "a constant"
        self._editor.say(NAME, "algebra", f"always equals {name}", Verdict.REMOVED)
        return value

    def _becomes(self, result: Local, op: str, first: Operand, second: Operand) -> Local:
        names = (each.text if isinstance(each, Local) else "a constant" for each in (first, second))
        self._editor.say(NAME, "algebra", f"becomes the {op} of {' and '.join(names)}")
        return self._editor.operation(result, op, first, second)

    def _constant(self, each: Instruction, result: Local) -> Operand | None:
        op, (first, second) = each.op, each.operands
        if value := folded(op, first, second):
            return self._equals(value)
        if op in ASSOCIATIVE and isinstance(first, Constant):
            first, second = second, first
        if second == neutral(op, result.type) or (first is second and op in ("and", "or")):
            return self._equals(first)
        if op == "add" and first is second:
            return self._becomes(result, "shl", first, splat(result.type, 1))
        number = number_of(second)
        if number == 0 and op in ("mul", "and"):
            return self._equals(second)
        inner = self._editor.made_by(first, op)
        if inner and op in ASSOCIATIVE and (value := folded(op, inner.operands[1], second)):
            return self._becomes(result, op, inner.operands[0], value)
        earlier = number_of(inner.operands[1]) if inner and op in ops.SHIFTS else None
        if inner and earlier and number and 0 < earlier < earlier + number < result.type.bits:
            total = splat(result.type, earlier + number)
            return self._becomes(result, op, inner.operands[0], total)
        if op == "mul" and number and is_power(number):
            return self._becomes(result, "shl", first, splat(result.type, number.bit_length() - 1))
        if op == "sub" and number:
            return self._becomes(result, "add", first, splat(result.type, -number))
        return None

    def _terms(self, value: Operand, sign: int, family: tuple[str, ...]) -> list[list[Term]]:
        """Return the ways to write a value: as it is, and as the sum that made it."""
        ways = [[(value, sign)]]
        if made := self._editor.made_by(value, *family):
            ways.append(terms_of(made, sign))
        return ways

    def _cancelled(self, each: Instruction, result: Local) -> Operand | None:
        if each.op not in ("add", "sub", "xor"):
            return None
        is_xor, zero = each.op == "xor", splat(result.type, 0)
        family = ("xor",) if is_xor else ("add", "sub")
        lefts = self._terms(each.operands[0], 1, family)
        rights = self._terms(each.operands[1], -1 if each.op == "sub" else 1, family)
        for left, right in product(lefts, rights):
            for value, sign in left:
                opposite = value, sign if is_xor else -sign
                if isinstance(value, Local) and opposite in right:
                    rest = [*left, *right]
                    rest.remove((value, sign))
                    rest.remove(opposite)
                    rest.sort(key=lambda term: -term[1])
                    if len(rest) < 2 and all(term[1] > 0 for term in rest):
                        return self._equals(rest[0][0] if rest else zero)
                    (first, leading), (second, trailing) = [(zero, 1), *rest][-2:]
                    if leading > 0:
                        op = "xor" if is_xor else "add" if trailing > 0 else "sub"
                        return self._becomes(result, op, first, second)
        return None

    def _one_difference(self, each: Instruction, result: Local) -> Local | None:
        """`a - b - c` is `a - (b + c)`."""
        editor = self._editor
        inner = editor.only_input(each.operands[0], "sub") if each.op == "sub" else None
        if inner is None:
            return None
        taken = editor.fresh(result.type, "group")
        editor.operation(taken, "add", inner.operands[1], each.operands[1])
        return self._becomes(result, "sub", inner.operands[0], taken)

    def _factored(self, each: Instruction, result: Local) -> Local | None:
        """`a * c + b * c` is `(a + b) * c`."""
        editor = self._editor
        left, right = (editor.only_input(operand, "mul", "shl") for operand in each.operands)
        if each.op not in ("add", "sub") or not left or not right or left.op != right.op:
            return None
        if left.operands[1] != right.operands[1]:
            return None
        total = editor.fresh(result.type, "group")
        editor.operation(total, each.op, left.operands[0], right.operands[0])
        return self._becomes(result, left.op, total, left.operands[1])

    def _select(self, select: Instruction, result: Local) -> Operand | None:
        """`c ? a + b : a` is `a + (c ? b : 0)`."""
        editor, (mask, *choices) = self._editor, select.operands
        if choices[0] is choices[1]:
            return self._equals(choices[0])
        for at, (new, kept) in enumerate((choices, choices[::-1])):
            value = editor.only_input(new, *ops.BINARY)
            nothing = value and neutral(value.op, result.type)
            if not value or not nothing:
                continue
            first, other = value.operands
            if other is kept and value.op in ops.COMMUTATIVE:
                first, other = other, first
            if first is kept and isinstance(kept, Local) and isinstance(other, Local):
                pair = (nothing, other) if at else (other, nothing)
                chosen = editor.operation(
                    editor.fresh(result.type, "chosen"), "select", mask, *pair
                )
                text = f"selects the operand {other} of its {value.op}, not the result"
                editor.say(NAME, "select-operand", text)
                return editor.operation(result, value.head, kept, chosen)
        return None
