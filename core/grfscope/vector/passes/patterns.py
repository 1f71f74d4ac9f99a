"""Give operations the form in which they become one instruction."""

from __future__ import annotations

from dataclasses import replace

from grfscope.decisions import Verdict
from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.constants import Constant, float_bits, splat, undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.cleanup import without_dead
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import whole
from grfscope.vector.types import Kind

_SELECT_LANES = 16
_NEUTRAL = {"fadd": -0.0, "fsub": 0.0, "fmul": 1.0}
_EXTREMES = {"slt": "smin", "sgt": "smax", "ult": "umin", "ugt": "umax"}


def match_patterns(function: Function, context: Context) -> Function:
    if any(each.op == "select" for each in function.instructions()):
        function = without_dead(_Matcher(function, context).sink_selects())
    return _Matcher(function, context).run()


class _Matcher:
    def __init__(self, function: Function, context: Context) -> None:
        self._editor = Editor(context, function)
        self._baling = Baling(function, context.target, for_code=False)
        self._index = self._baling.index

    def sink_selects(self) -> Function:
        """For floats, a choice between `a + b` and `a` is `a` plus `b` or nothing."""

        def step(each: Instruction) -> Instruction | Operand:
            for at in (1, 2) if each.op == "select" and each.result else ():
                value, kept = (
                    self._index.made_by(each.operands[at], *_NEUTRAL),
                    each.operands[3 - at],
                )
                if value and len(self._index.users(value)) == 1 and isinstance(kept, Local):
                    first, second = value.operands
                    other = (
                        second
                        if first is kept
                        else first
                        if second is kept and value.op in ops.COMMUTATIVE
                        else None
                    )
                    if isinstance(other, Local):
                        return self._sunk(each, value, at, other)
            return each

        return self._editor.rewrite(step)

    def _sunk(self, select: Instruction, value: Instruction, at: int, other: Local) -> Local:
        editor, type_, neutral = self._editor, select.type, _NEUTRAL[value.op]
        assert select.result is not None
        bits = float_bits(type_.scalar, neutral)
        choices = (other, splat(type_, bits)) if at == 1 else (splat(type_, bits), other)
        chosen = editor.operation(
            editor.fresh(type_, "chosen"), "select", select.operands[0], *choices
        )
        self._say(
            "select-operand", f"selects the operand {other} of its {value.op}, not the result"
        )
        return editor.operation(select.result, value.head, select.operands[3 - at], chosen)

    def run(self) -> Function:
        def step(each: Instruction) -> Instruction | Operand:
            result = each.result
            found: Operand | None = None
            if result and each.op in ("fadd", "fsub"):
                found = self._multiply_add(each, result)
            elif result and each.op == "select" and result.type.bits in (8, 16, 32, 64):
                found = self._extreme(each, result) or self._halved(each, result)
                found = found or self._predicated_write(each, result)
            return found or each

        return self._editor.rewrite(step)

    def _say(self, rule: str, predicate: str) -> None:
        near = self._editor.near
        self._editor.context.decide(
            NAME, rule, Verdict.REWRITTEN, f"{near.result} {predicate}.", near.result, near
        )

    def _multiply_add(self, sum_: Instruction, result: Local) -> Local | None:
        editor = self._editor
        for at, value in enumerate(sum_.operands):
            product, addend = self._index.made_by(value, "fmul"), sum_.operands[1 - at]
            if product is None or (isinstance(addend, Constant) and addend.splat == 0):
                continue
            operands = [*product.operands, addend]
            if sum_.op == "fsub":
                place = 0 if at else 2
                operands[place] = editor.operation(
                    editor.fresh(result.type, "negated"), "fneg", operands[place]
                )
            self._say("multiply-add", f"takes in the product {value.text}, as one multiply-add")
            return editor.typed_call(result, ops.FMA, *operands)
        return None

    def _extreme(self, select: Instruction, result: Local) -> Local | None:
        compare = self._index.made_by(select.operands[0], "icmp")
        name = compare and _EXTREMES.get(compare.head[-3:])
        if compare is None or not name or compare.operands != select.operands[1:]:
            return None
        if result.type.kind is not Kind.INTEGER:
            return None
        self._say("extreme", f"is a {name}, which needs no predicate")
        return self._editor.typed_call(
            result, f"genx.{name}", *compare.operands, types=[result.type]
        )

    def _halved(self, select: Instruction, result: Local) -> Operand | None:
        """A comparison that only steers a wide select goes with it, 16 lanes at a time."""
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
            parts = [
                editor.slice(each, start, _SELECT_LANES)
                for each in (*compare.operands, *select.operands[1:])
            ]
            mask = editor.fresh(compare.type.times(_SELECT_LANES), f"split{start}", compare.result)
            piece = editor.fresh(type_.times(_SELECT_LANES), f"split{start}")
            editor.like(select, piece, editor.like(compare, mask, *parts[:2]), *parts[2:])
            into = (
                result
                if start + _SELECT_LANES == type_.count
                else editor.fresh(type_, f"join{start}")
            )
            joined = editor.write(into, joined, piece, whole(type_).piece(start, _SELECT_LANES))
        self._say(
            "select-width", f"compares and selects {_SELECT_LANES} lanes at a time, to spare flags"
        )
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
                if at:
                    inverse = editor.fresh(mask.type, "not")
                    mask = editor.operation(inverse, "xor", mask, splat(mask.type, 1))
                old = choices[1 - at]
                self._say(
                    "predicated-write",
                    f"computes {new.text} under its predicate, on top of {old.text}",
                )
                return editor.write(result, old, new, replace(whole(result.type), mask=mask))
        return None
