"""Describe the lets of a result, be it oneDNN's or the model's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from grfscope.support.numbers import count
from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.expressions import Expr
from grfscope.tree.ir import OPENERS, Body, Statement, StmtKind
from grfscope.views.decisions import Decision, Verdict

PASS = "cse"

_FIRST_LET_ID = 1 << 24


def let_id(number: int) -> int:
    """Return the id of an expression's let, which is the same in all runs."""
    return _FIRST_LET_ID + number


def abridged(text: str, width: int = 60) -> str:
    half = width // 2
    return text if len(text) <= width else f"{text[:half]}…{text[1 - half :]}"


def shared_decisions(
    body: Body, origins: Sequence[int | None], held: Mapping[Expr, CseCandidate]
) -> dict[CseCandidate, Decision]:
    """`origins` has each statement's id in the input, and `held` each temporary's expression."""
    uses, depths = _uses(body, held), body.loop_depths()
    decisions = {}
    blocks: list[Statement] = []
    waiting: list[tuple[int, Expr]] = []
    for position, (statement, origin) in enumerate(zip(body.statements, origins, strict=True)):
        if statement.variable is not None and statement.variable in held:
            waiting.append((position, statement.variable))
            continue
        for place, variable in waiting:
            candidate, used = held[variable], uses[variable]
            saved = (used - 1) * candidate.expr.operations
            stored = ""
            if candidate.expr.type.is_bool:
                saved -= used + 1
                stored = f", a {candidate.expr.type} kept in {variable.type}"
            text = (
                f"Shared as {variable} ({variable.type.size:,} B{stored}): {count(used, 'use')}, "
                f"{count(saved, 'operation')} saved. Its let stands {_where(blocks)}, before "
                f"line {statement.line} of the file."
            )
            decisions[candidate] = Decision(
                PASS, "shared", Verdict.SHARED, text, candidate.number, let_id(candidate.number),
                origin, (("uses", used), ("operations_saved", saved)), loop_depth=depths[place],
            )  # fmt: skip
        waiting = []
        if statement.kind in (StmtKind.ELSE, StmtKind.END):
            blocks.pop()
        if statement.kind in OPENERS:
            blocks.append(statement)
    return decisions


def _where(blocks: Sequence[Statement]) -> str:
    if not blocks:
        return "outside all loops and branches"
    block = blocks[-1]
    return {
        StmtKind.FOR: f"in the loop over {block.variable}",
        StmtKind.WHILE: "in a while loop",
        StmtKind.IF: "in the first branch of an if",
        StmtKind.ELSE: "in an else branch",
    }.get(block.kind, f"in {block.name}")


def _uses(body: Body, held: Mapping[Expr, CseCandidate]) -> Counter[Expr]:
    uses: Counter[Expr] = Counter()
    stack = list(body.operands())
    while stack:
        expr = stack.pop()
        stack += expr.args
        if expr in held:
            uses[expr] += 1
    return uses
