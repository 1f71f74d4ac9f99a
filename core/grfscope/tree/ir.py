"""A kernel's body. The tree is kept flat, since every let nests all that follows it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate

from msgspec import Struct

from grfscope.tree.expressions import Expr, Op
from grfscope.tree.types import POINTER

NIL = Expr(Op.CONSTANT, "(nil)", POINTER)


class StmtKind(Enum):
    """The kinds of statement. The comments list their operands."""

    LET = auto()  # value
    ALLOC = auto()
    ASSIGN = auto()  # variable or slice, value
    STORE = auto()  # place as a load, value, and perhaps a mask
    CALL = auto()  # arguments
    FOR = auto()  # start, bound, step
    WHILE = auto()  # condition
    IF = auto()  # condition
    GROUP = auto()
    ELSE = auto()
    END = auto()


SCOPES = (StmtKind.LET, StmtKind.ALLOC)
LOOPS = (StmtKind.FOR, StmtKind.WHILE)
OPENERS = (*LOOPS, StmtKind.IF, StmtKind.GROUP, StmtKind.ELSE)


class Statement(Struct, frozen=True):
    """One printed line."""

    kind: StmtKind
    line: int
    """The line in the file. A new let has the line of its first use."""
    operands: tuple[Expr, ...] = ()
    variable: Expr | None = None
    """What a let, an alloc or a for declares."""
    name: str = ""
    """A function, a label, or the type that an assignment states."""
    suffix: str = ""
    """Printed after the operands: attributes, `[FILL]` or `[unroll: 4]`."""
    size: int = 0
    """Bytes of an alloc."""
    in_grf: bool = True
    old_style: bool = False
    """An alloc or an if as oneDNN printed it up to 3.7."""

    @property
    def is_send(self) -> bool:
        kind = self.name.partition(".")[0].removesuffix("_2d")
        known = kind in ("load", "store", "prefetch") or kind.startswith("atomic_")
        return self.kind is StmtKind.CALL and known and len(self.operands) > 2


class Sizes(Struct, frozen=True):
    """To how many bytes allocs and lets are rounded up."""

    alloc: int
    let: int

    def of(self, statement: Statement) -> int:
        if statement.kind is StmtKind.ALLOC and statement.in_grf:
            return round_up(statement.size, self.alloc)
        if (
            statement.kind is StmtKind.LET
            and statement.variable
            and statement.operands[0] is not NIL
        ):
            return round_up(statement.variable.type.size, self.let)
        return 0


MEM_USAGE = Sizes(alloc=1, let=4)
"""How the figure that is printed with each alloc counts."""


class Body(Struct, frozen=True, eq=False):
    statements: Sequence[Statement]
    ends: Sequence[int]
    """Where each statement's body stops: past a scope's last line, or at the closing brace."""

    def after(self, position: int) -> int:
        """Return the position that follows a statement with all that it holds."""
        end = self.ends[position]
        if self.statements[position].kind not in OPENERS:
            return end
        return (self.ends[end] if self.statements[end].kind is StmtKind.ELSE else end) + 1

    def usage(self, sizes: Sizes) -> list[int]:
        """Return the bytes that the open scopes hold at each statement."""
        steps = [0] * (len(self.statements) + 1)
        for position, statement in enumerate(self.statements):
            if size := sizes.of(statement):
                steps[position] += size
                steps[self.ends[position]] -= size
        return list(accumulate(steps[:-1]))

    def loop_depths(self) -> list[int]:
        steps = [0] * (len(self.statements) + 1)
        for position, statement in enumerate(self.statements):
            if statement.kind in LOOPS:
                steps[position] += 1
                steps[self.ends[position] + 1] -= 1
        return list(accumulate(steps[:-1]))

    def operands(self) -> Iterator[Expr]:
        return (operand for statement in self.statements for operand in statement.operands)

    @property
    def operations(self) -> int:
        """Count the operations statically, so that a loop's body counts once."""
        return sum(operand.operations for operand in self.operands())


def round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit
