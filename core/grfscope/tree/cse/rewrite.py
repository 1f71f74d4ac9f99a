"""One attempt: replace the repeated expressions, and put a let for each in its place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grfscope.options.tree import CseOptions
from grfscope.tree.cse.costs import boolean_costs, cost_of
from grfscope.tree.cse.counting import CseCandidate, Place, is_left_alone
from grfscope.tree.cse.folding import Folder
from grfscope.tree.cse.numbering import Numbering
from grfscope.tree.expressions import Expr, Op, bottom_up, cast, post_order, variables_in
from grfscope.tree.ir import Body, Statement, StmtKind
from grfscope.tree.types import packed

_SHUFFLES = (Op.SHUFFLE, Op.BROADCAST, Op.LANE)


class Temporary(Struct, frozen=True, eq=False):
    candidate: CseCandidate
    variable: Expr
    value: Expr
    """With the temporaries of its parts, and before a boolean is packed."""


class CseAttempt(Struct, frozen=True):
    body: Body
    origins: Sequence[int | None]
    """Each statement's position in the input. A new let has none."""
    temporaries: Mapping[Expr, Temporary]
    """By variable."""
    cheap_booleans: Mapping[CseCandidate, int]
    """The booleans that are cheaper to recompute than to share, with their cost."""


class Rewriter:
    def __init__(
        self,
        candidates: Mapping[int, CseCandidate],
        numbering: Numbering,
        options: CseOptions,
        names: Iterator[str],
        skipped: Container[CseCandidate] = (),
    ) -> None:
        self._candidates, self._numbering, self._options = candidates, numbering, options
        self._names, self._skipped = names, skipped
        self._folder = Folder()
        self._rewritten: dict[Expr, Expr] = {}
        self._replacements: dict[CseCandidate, Expr | None] = {}
        self._temporaries: dict[Expr, Temporary] = {}
        self._cheap: dict[CseCandidate, int] = {}

    def rewrite(self, body: Body) -> CseAttempt:
        statements = self._replace_all(body)
        lets: dict[int, list[tuple[Place, list[Temporary]]]] = defaultdict(list)
        for place, temporaries in sorted(self._by_place().items()):
            lets[place.start].append((place, _in_order(temporaries)))
        result: list[Statement] = []
        origins: list[int | None] = []
        spans = []
        moved = []
        for position, statement in enumerate(statements):
            for place, temporaries in lets.get(position, ()):
                result += [self._let(each, statements) for each in temporaries]
                origins += [None] * len(temporaries)
                spans += [(place.end, len(result), False)] * len(temporaries)
            moved.append(len(result))
            result.append(statement)
            origins.append(position)
            is_braced = body.after(position) != body.ends[position]
            spans.append((body.ends[position], len(result), is_braced))
        ends = [
            moved[end] if braced else max(moved[end - 1] + 1, least) for end, least, braced in spans
        ]
        return CseAttempt(Body(result, ends), origins, self._temporaries, self._cheap)

    def _replace_all(self, body: Body) -> list[Statement]:
        statements = list(body.statements)
        loops: dict[int, int] = {}
        last_change = -1
        for position, statement in enumerate(statements):
            if is_left_alone(statement, self._options):
                continue
            old = statement.operands
            if statement.kind is StmtKind.FOR:
                loops[body.ends[position]] = position
                operands = (*map(self._replace, old[:2]), *old[2:])
            else:
                operands = tuple(map(self._replace, old))
            if operands != old:
                statements[position], last_change = replace(statement, operands=operands), position
            if (header := loops.get(position)) is not None:
                # The step comes after the body, and is taken over only if something else changed.
                start, bound, step = statements[header].operands
                step = self._replace(step)
                if last_change >= header:
                    statements[header] = replace(statements[header], operands=(start, bound, step))
        return statements

    def _replace(self, root: Expr) -> Expr:
        done = self._rewritten
        self._numbering.of(root)
        for expr in bottom_up(root, done):
            new = expr.with_args(tuple([done[arg] for arg in expr.args]))
            candidate = self._candidates.get(self._numbering.known[expr])
            if candidate and not candidate.exclusion:
                if candidate not in self._replacements:
                    value = candidate.expr if new is expr else new
                    self._replacements[candidate] = self._share(candidate, value)
                new = self._replacements[candidate] or new
            done[expr] = self._folder.fold(new) if expr.op in _SHUFFLES else new
        return done[root]

    def _share(self, candidate: CseCandidate, value: Expr) -> Expr | None:
        options, type = self._options, value.type
        if candidate.uses < options.min_uses:
            return None
        if type.is_bool:
            cost = cost_of(value, options).own
            shared, repeated = boolean_costs(cost, candidate.uses, options)
            if shared >= repeated:
                self._cheap[candidate] = cost
                return None
        if candidate in self._skipped:
            return None
        stored = packed(type.lanes, options.bool_bits) if type.is_bool else type
        variable = Expr(Op.VARIABLE, next(self._names), stored, number=1)
        self._temporaries[variable] = Temporary(candidate, variable, value)
        return cast(variable, type)

    def _by_place(self) -> dict[Place, list[Temporary]]:
        places = defaultdict(list)
        for temporary in self._temporaries.values():
            places[temporary.candidate.place].append(temporary)
        return places

    def _let(self, temporary: Temporary, statements: Sequence[Statement]) -> Statement:
        value, variable = temporary.value, temporary.variable
        if value.type.is_bool:
            value = self._folder.fold(cast(value, variable.type))
        line = statements[temporary.candidate.positions[0]].line
        return Statement(StmtKind.LET, line, (value,), variable)


def _in_order(temporaries: list[Temporary]) -> list[Temporary]:
    """Order the lets of one place by name as text, each after those that it reads."""
    here = {each.variable: each for each in temporaries}

    def needs(temporary: Temporary) -> list[Temporary]:
        return [here[each] for each in variables_in(temporary.value) if each in here]

    ordered: dict[Temporary, None] = {}
    for temporary in sorted(temporaries, key=lambda each: each.variable.name):
        for each in post_order(temporary, needs, ordered):
            ordered[each] = None
    return list(ordered)
