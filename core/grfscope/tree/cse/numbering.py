"""Give equal expressions one number."""

from __future__ import annotations

from grfscope.tree.expressions import Expr, Op, bottom_up

_COMMUTATIVE = frozenset({"+", "*", "min", "max", "==", "!=", "&&", "||", "^"})
_TYPED = (Op.CONSTANT, Op.CAST, Op.BROADCAST, Op.LOAD)


class Numbering:
    """A variable goes by its name and rank, so the numbers also hold across a log's stages."""

    def __init__(self) -> None:
        self.known: dict[Expr, int] = {}
        self._shapes: dict[tuple[object, ...], int] = {}

    def of(self, root: Expr) -> int:
        known = self.known
        for expr in bottom_up(root, known):
            args = [known[arg] for arg in expr.args]
            if expr.op is Op.BINARY and expr.name in _COMMUTATIVE:
                args.sort()
            shape = expr.op, expr.name, expr.number, expr.type if expr.op in _TYPED else None, *args
            known[expr] = self._shapes.setdefault(shape, len(self._shapes))
        return known[root]
