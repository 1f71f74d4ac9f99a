"""Reassociate sums and products, so that the earliest operands are combined first."""

from __future__ import annotations

from collections import Counter
from functools import reduce

from grfscope.vector import operations as ops
from grfscope.vector.baling import INVERT, NEGATE, modifier_of
from grfscope.vector.constants import Constant, splat
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow, index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand, number_of
from grfscope.vector.passes.algebra import ASSOCIATIVE, NAME, Term, folded, is_integer, terms_of
from grfscope.vector.passes.cleanup import without_dead
from grfscope.views.decisions import Verdict

_BLOCK_RANK = 1 << 16
_MOST_FACTORED = 256


def reassociate(function: Function, context: Context) -> Function:
    editor = Editor(context, function)
    return without_dead(editor.rewrite(_Regrouper(editor).step))


class _Regrouper:
    """It works on trees of one associative operation, whose inner results have a single use."""

    def __init__(self, editor: Editor) -> None:
        function = editor.function
        self._editor, self._index = editor, index_of(function)
        self._ranks: dict[Operand, int] = {v: at for at, v in enumerate(function.arguments, 1)}
        self._bases = {at: _BLOCK_RANK * rank for rank, at in enumerate(Flow(function).order, 1)}

    def step(self, each: Instruction) -> Instruction | Operand:
        if each.result is None:
            return each
        self._ranks[each.result] = self._rank_of(each)
        if each.op in ops.COMMUTATIVE and not each.type.is_predicate:
            each = self._ordered(each)
        kind = _kind(each)
        if kind is None or self._is_inner(self._editor.near):
            return each
        return self._regrouped(each, kind) or each

    def _rank(self, value: Operand) -> int:
        return self._ranks.get(value, 0)

    def _rank_of(self, each: Instruction) -> int:
        """Rank an immovable instruction by its position, and any other just above its operands."""
        if each.op not in ops.PURE or each.op == "phi" or each.op.startswith("genx."):
            self._bases[self._editor.block] += 1
            return self._bases[self._editor.block]
        is_free = modifier_of(each) in (NEGATE, INVERT)
        return max(map(self._rank, each.operands)) + (not is_free)

    def _is_inner(self, each: Instruction) -> bool:
        users = self._index.users(each)
        return len(users) == 1 and _kind(users[0][0]) == _kind(each)

    def _ordered(self, each: Instruction) -> Instruction:
        """Order the operands by rank. That decides whose register the result takes."""

        def weight(value: Operand) -> tuple[int, bool, int]:
            made = self._editor.definitions.get(value)
            is_unary = made and (made.op in ops.CASTS or modifier_of(made) in (NEGATE, INVERT))
            form = 0 if isinstance(value, Constant) else 1 if not made else 2 if is_unary else 3
            if not is_integer(each):
                return form, False, -self._rank(value)
            return form, bool(made and self._is_inner(made)), self._rank(value)

        return each.with_operands(sorted(each.operands, key=weight, reverse=True))

    def _leaves(self, root: Instruction, kind: str) -> tuple[list[Term], list[Instruction]]:
        names = ("add", "sub") if kind == "add" else (kind,)
        terms, nodes = [], []
        pending = [(root, 1)]
        while pending:
            node, sign = pending.pop()
            nodes.append(node)
            for term in terms_of(node, sign):
                if inner := self._editor.only_input(term[0], *names):
                    pending.append((inner, term[1]))
                else:
                    terms.append(term)
        return terms, nodes

    def _regrouped(self, root: Instruction, kind: str) -> Operand | None:
        editor, result = self._editor, root.result
        assert result is not None
        found, nodes = self._leaves(root, kind)
        if len(nodes) == 1 and not (kind == "add" and self._common_factor(found)):
            return None
        terms = _merged(found, kind)
        if kind == "add":
            terms = [self._times(term, count) for term, count in Counter(terms).items()]
            terms = self._factored(terms) if len(terms) <= _MOST_FACTORED else terms
        terms.sort(key=lambda term: -self._rank(term[0]))
        if terms == sorted(found, key=lambda t: -self._rank(t[0])) and _is_chain(nodes, terms):
            return None
        editor.say(NAME, "regrouped", f"combines its {len(found)} operands in another order")
        for node in nodes[1:]:
            text = f"{node.result} is not needed once the operands of {result} are regrouped."
            editor.context.decide(NAME, "regrouped", Verdict.REMOVED, text, node.result, node)
        return self._total(terms, kind, result) if terms else splat(result.type, 0)

    def _total(self, terms: list[Term], kind: str, result: Local | None = None) -> Operand:
        """Combine the terms from the last to the first. A constant joins at the end."""
        editor, type_ = self._editor, terms[0][0].type
        (total, sign), *rest = _root_first(terms)[::-1]
        if all(each < 0 for _, each in terms):
            rest.append((splat(type_, 0), 1))
        for at, (value, other) in enumerate(rest, 1):
            pair = (total, value) if at > 1 else (value, total)
            if sign != other:
                pair = (total, value) if sign > 0 else (value, total)
            into = result if result and at == len(rest) else editor.fresh(type_, "group")
            total = editor.operation(into, kind if sign == other else "sub", *pair)
            self._ranks[total], sign = max(map(self._rank, pair)) + 1, max(sign, other)
        return total

    def _times(self, term: Term, count: int) -> Term:
        value, sign = term
        return term if count == 1 else (self._product(value, splat(value.type, count)), sign)

    def _product(self, first: Operand, second: Operand) -> Local:
        made = self._editor.operation(self._editor.fresh(first.type, "group"), "mul", first, second)
        self._ranks[made] = max(self._rank(first), self._rank(second)) + 1
        return made

    def _factors(self, value: Operand) -> dict[Operand, Operand]:
        """Return each factor of a product, with the other one."""
        made = self._editor.only_input(value, "mul", "shl")
        if made is None:
            return {}
        first, second = made.operands
        if made.op == "shl":
            shift = number_of(second)
            if shift is None or value.type.is_vector or not 0 <= shift < value.type.bits:
                return {}
            second = splat(value.type, 1 << shift)
        return {first: second, second: first}

    def _common_factor(self, terms: list[Term]) -> Operand | None:
        counts = Counter(factor for value, _ in terms for factor in self._factors(value))
        return next((factor for factor, count in counts.most_common(1) if count > 1), None)

    def _factored(self, terms: list[Term]) -> list[Term]:
        while factor := self._common_factor(terms):
            parts = [(rest, sign) for v, sign in terms if (rest := self._factors(v).get(factor))]
            parts.sort(key=lambda term: -self._rank(term[0]))
            made = self._product(self._total(parts, "add"), factor)
            terms = [(made, 1), *(term for term in terms if factor not in self._factors(term[0]))]
        return terms


def _kind(each: Instruction) -> str | None:
    op = "add" if each.op == "sub" else each.op
    return op if op in ASSOCIATIVE and is_integer(each) else None


def _merged(terms: list[Term], kind: str) -> list[Term]:
    """Drop the terms that cancel or are redundant, and fold the constants."""
    counts: Counter[Operand] = Counter()
    for value, sign in terms:
        counts[value] += sign
    merged: list[Term] = []
    for value, count in counts.items():
        times = {"xor": count % 2, "and": 1, "or": 1}.get(kind, abs(count))
        merged += [(value, -1 if count < 0 else 1)] * times
    known = [v for v, sign in merged if sign > 0 and isinstance(v, Constant) and v.numbers]
    if len(known) < 2:
        return merged
    total = reduce(lambda first, second: folded(kind, first, second) or first, known)
    return [*(term for term in merged if term[1] < 0 or term[0] not in known), (total, 1)]


def _is_chain(nodes: list[Instruction], terms: list[Term]) -> bool:
    """Return whether each operation from the root down already takes the next term."""
    pairs = zip(nodes, _root_first(terms), strict=False)
    return all(value in node.operands for node, (value, _) in pairs)


def _root_first(terms: list[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: isinstance(term[0], Local))
