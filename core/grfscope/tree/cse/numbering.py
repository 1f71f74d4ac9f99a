"""Value numbering: give equal expressions the same number."""

from __future__ import annotations

from collections.abc import Iterable

from grfscope.tree.expressions import Expr, Op, bottom_up
from grfscope.tree.ir import Statement

_COMMUTATIVE = frozenset({"+", "*", "min", "max", "==", "!=", "&&", "||", "^"})
_TYPED = (Op.CONSTANT, Op.CAST, Op.BROADCAST, Op.LOAD)


class Numbering:
    """Variables are identified by name and occurrence, so numbers hold across a log's stages."""

    def __init__(self) -> None:
        self.known: dict[Expr, int] = {}
        self._shapes: dict[tuple[object, ...], int] = {}
        self._aliases: dict[int, int] = {}
        self._booleans: set[int] = set()

    def of(self, root: Expr) -> int:
        known = self.known
        if root in known:
            return known[root]
        for expr in bottom_up(root, known):
            args = [known[arg] for arg in expr.args]
            if expr.op is Op.BINARY and expr.name in _COMMUTATIVE:
                args.sort()
            shape = expr.op, expr.name, expr.number, expr.type if expr.op in _TYPED else None, *args
            number = self._shapes.setdefault(shape, len(self._shapes))
            is_unpacking = expr.op is Op.CAST and expr.type.is_bool and args[0] in self._booleans
            known[expr] = args[0] if is_unpacking else self._aliases.get(number, number)
        return known[root]

    def seeing_through(self, lets: Iterable[Statement]) -> Numbering:
        """Return a numbering in which these temporaries are the expressions that they hold."""
        seeing = Numbering()
        seeing._shapes = self._shapes
        for let in lets:
            assert let.variable
            value = let.operands[0]
            if value.op is Op.CAST and value.args[0].type.is_bool:
                value = value.args[0]
                seeing._booleans.add(seeing.of(value))
            number, own = seeing.of(value), seeing.of(let.variable)
            seeing._aliases[own] = seeing.known[let.variable] = number
        return seeing
