"""Join operations that one instruction can do together."""

from __future__ import annotations

from grfscope.vector import operations as ops
from grfscope.vector.constants import Constant, constant, splat
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand, number_of
from grfscope.vector.passes.algebra import ASSOCIATIVE, Term, is_integer, terms_of
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import access_of
from grfscope.vector.types import TypeKind, integer

_TRUTH_COLUMNS = (0xAA, 0xCC, 0xF0)
_WORD_BITS = 16


def join_operations(function: Function, context: Context) -> Function:
    editor = Editor(context, function)
    return editor.rewrite(_Joiner(editor).step)


class _Joiner:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._index = editor, index_of(editor.function)
        self._joins_integers = editor.context.module.has_kernels
        self._has_add3 = editor.context.target.platform.version >= 12.5

    def step(self, each: Instruction) -> Instruction | Operand:
        result, found = each.result, None
        if result and each.op in ("fadd", "fsub"):
            found = self._multiply_add(each, result, "fmul")
        elif result and self._joins_integers and is_integer(each) and result.type.bits <= 32:
            is_sum = each.op in ("add", "sub")
            found = self._multiply_add(each, result, "mul", "shl") if is_sum else None
            found = found or self._rotation(each, result)
            if not found and self._has_add3 and result.type.bits >= _WORD_BITS:
                found = self._sum(each, result) if is_sum else self._logic(each, result)
        return found or each

    def _signed(self, term: Term) -> Operand:
        editor, (value, sign), type_ = self._editor, term, term[0].type
        if sign > 0:
            return value
        if type_.kind is TypeKind.FLOAT:
            return editor.operation(editor.fresh(type_, "negated"), "fneg", value)
        if isinstance(value, Constant) and value.numbers:
            return constant(type_, (-each for each in value.numbers))
        return editor.operation(editor.fresh(type_, "negated"), "sub", splat(type_, 0), value)

    def _source(self, value: Operand) -> Operand:
        while cast := self._editor.made_by(value, "zext", "sext", "bitcast"):
            value = cast.operands[0]
        return value

    def _is_indirect(self, region: Instruction | None) -> bool:
        access = region and access_of(region)
        return bool(access and access.index)

    def _pays(self, sum_: Instruction, operands: list[Operand]) -> bool:
        """Three-source instructions take no indirect operand, and multiply only words."""
        sources, users = [self._source(each) for each in operands], self._index.users(sum_)
        indirect = [self._is_indirect(self._editor.made_by(each, ops.READ)) for each in sources]
        indirect.append(
            len(users) == 1 and users[0][0].op == ops.WRITE and self._is_indirect(users[0][0])
        )
        addend = operands[2]
        if sum_.type.kind is TypeKind.FLOAT:
            return sum(indirect) <= 1 and not (isinstance(addend, Constant) and addend.splat == 0)
        are_words = all(isinstance(s, Constant) or s.type.bits <= _WORD_BITS for s in sources[:2])
        is_direct = not any(indirect[2:]) and not all(indirect[:2])
        return are_words and is_direct and isinstance(addend, Local)

    def _multiply_add(self, sum_: Instruction, result: Local, *products: str) -> Local | None:
        editor = self._editor
        for at, value in enumerate(sum_.operands):
            product = editor.made_by(value, *products)
            if product is None:
                continue
            operands = [*product.operands, sum_.operands[1 - at]]
            if product.op == "shl":
                shift = number_of(operands[1])
                if shift is None or not 0 <= shift < min(_WORD_BITS, result.type.bits):
                    continue
                operands[1] = splat(result.type, 1 << shift)
            if not self._pays(sum_, operands):
                continue
            if sum_.op.endswith("sub"):
                operands[2 - at] = self._signed((operands[2 - at], -1))
            editor.say(
                NAME, "multiply-add", f"takes in the product {value.text}, as one multiply-add"
            )
            if product.op == "fmul":
                return editor.typed_call(result, ops.FMA, *operands)
            return editor.typed_call(result, ops.INTEGER_MAD, *operands, types=[result.type])
        return None

    def _rotation(self, each: Instruction, result: Local) -> Local | None:
        editor, bits = self._editor, result.type.bits
        if each.op != "or" or bits < _WORD_BITS or editor.context.target.platform.version < 11:
            return None
        for first, second in (each.operands, each.operands[::-1]):
            left, right = editor.made_by(first, "shl"), editor.made_by(second, "lshr")
            if left and right and left.operands[0] is right.operands[0]:
                by = number_of(left.operands[1]) or 0
                if 0 < by < bits and number_of(right.operands[1]) == bits - by:
                    editor.say(NAME, "rotation", f"is a rotation of {left.operands[0].text}")
                    return editor.typed_call(
                        result, ops.ROTATE, *left.operands, types=[result.type]
                    )
        return None

    def _sum(self, outer: Instruction, result: Local) -> Local | None:
        for at, value in enumerate(outer.operands):
            if inner := self._editor.only_input(value, "add", "sub"):
                terms = terms_of(outer, 1)
                terms[at : at + 1] = terms_of(inner, terms[at][1])
                if self._fit_add3([each for each, _ in terms]):
                    self._editor.say(NAME, "add3", f"takes in the sum {value.text}, as one add3")
                    operands = [self._signed(term) for term in terms]
                    return self._editor.typed_call(result, ops.ADD3, *operands, types=[result.type])
        return None

    def _fit_add3(self, operands: list[Operand]) -> bool:
        known = [each.splat or 0 for each in operands if isinstance(each, Constant)]
        casts = (self._editor.made_by(each, "zext", "sext") for each in operands)
        has_bytes = any(cast and cast.operands[0].type.bits < _WORD_BITS for cast in casts)
        return len(known) <= 1 and sum(known) < 1 << _WORD_BITS and not has_bytes

    def _logic(self, outer: Instruction, result: Local) -> Local | None:
        for at, value in enumerate(outer.operands if outer.op in ops.LOGIC else ()):
            if inner := self._editor.only_input(value, *ops.LOGIC):
                first, second, third = _TRUTH_COLUMNS
                table = ASSOCIATIVE[outer.op](ASSOCIATIVE[inner.op](first, second), third)
                operands = *inner.operands, outer.operands[1 - at], splat(integer(8), table)
                self._editor.say(NAME, "bfn", f"takes in {value.text}, as one Boolean function")
                return self._editor.typed_call(result, ops.BFN, *operands, types=[result.type])
        return None
