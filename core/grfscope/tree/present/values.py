"""The values of a run: variables, buffers, and every expression of the pass's input."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from grfscope.target.types import File
from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.lets import abridged
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.cse.run import Sharing
from grfscope.tree.expressions import Expr, bottom_up
from grfscope.tree.ir import NIL, Body, Sizes, Statement, StmtKind, round_up
from grfscope.tree.types import packed
from grfscope.views.locations import located
from grfscope.views.stage import Fate, Value

_LONGEST_NAME = 40


def variable_values(
    body: Body, free: Iterable[Expr], numbering: Numbering, sizes: Sizes, path: str
) -> dict[int, Value]:
    """The second variable of a name is `name#2`."""
    values = {}
    declared = [(each.variable, each) for each in body.statements if each.variable]
    for variable, statement in (*declared, *((each, None) for each in free)):
        number = numbering.of(variable)
        name = variable.name + f"#{variable.number}" * (variable.number > 1)
        is_alloc = statement is not None and statement.kind is StmtKind.ALLOC
        values[number] = Value(
            number,
            name,
            File.GRF,
            statement.size if statement and is_alloc else variable.type.size,
            sizes.of(statement) / sizes.alloc if statement else 0,
            Fate.REGISTER,
            located(path, statement.line) if statement else None,
            standing=_standing(statement),
        )
    return values


def expression_values(
    sharing: Sharing, held: Mapping[Expr, CseCandidate], skipped: Container[int | None], path: str
) -> dict[int, Value]:
    """A shared expression is named after its temporary, and any other by its text."""
    body, numbering, sizes = sharing.body, sharing.numbering, sharing.sizes
    spellings = defaultdict(list)
    seen: set[Expr] = set()
    for operand in body.operands():
        for expr in bottom_up(operand, seen):
            seen.add(expr)
            spellings[numbering.of(expr)].append(expr.text)
    temporaries = {candidate.number: variable for variable, candidate in held.items()}
    values = {}
    for number, candidate in sharing.candidates.items():
        variable, type = temporaries.get(number), candidate.expr.type
        size = (variable.type if variable else packed(type.lanes, 0) if type.is_bool else type).size
        is_skipped = number in skipped
        values[number] = Value(
            number,
            variable.name if variable else abridged(candidate.expr.text, _LONGEST_NAME),
            File.GRF,
            size,
            round_up(size, sizes.let) / sizes.alloc,
            Fate.REMATERIALIZED if is_skipped else Fate.REGISTER,
            located(path, body.statements[candidate.positions[0]].line),
            aliases=_typed_forms(spellings[number]),
            standing="shared" if variable else "skipped" if is_skipped else "not shared",
        )
    return values


def _typed_forms(texts: list[str]) -> tuple[str, ...]:
    """On a command line, the outer brackets may be left out."""
    return *texts, *(text[1:-1] for text in texts if text[0] == "(")


def _standing(statement: Statement | None) -> str:
    if statement is None or statement.operands == (NIL,):
        return "external"
    if statement.kind is StmtKind.ALLOC:
        return "buffer" if statement.in_grf else "memory"
    return "loop variable" if statement.kind is StmtKind.FOR else "let"
