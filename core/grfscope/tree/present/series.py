"""A log's stages. Each is read on first use, and gets its ids from its neighbour's."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from msgspec.structs import replace
from rapidfuzz.distance import Levenshtein

from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.lets import PASS, let_id
from grfscope.tree.expressions import Expr
from grfscope.tree.ir import Body, Statement, StmtKind
from grfscope.tree.logs import CSE_PASS
from grfscope.tree.present.cse_input import CseInput
from grfscope.tree.present.stage import TreeListing
from grfscope.tree.reader import Reading

_FIRST_FRESH_ID = 1 << 30


def stage_names(passes: Iterable[str]) -> list[str]:
    """A pass that runs again is numbered."""
    seen: Counter[str] = Counter()
    names = []
    for name in (PASS if each == CSE_PASS else each for each in passes):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names


class LoggedSeries:
    def __init__(
        self, names: Sequence[str], read: Callable[[int], Reading], cse_input: CseInput
    ) -> None:
        self.names, self._read, self._cse_input = names, read, cse_input
        self._input = names.index(cse_input.name)
        self._listings = {self._input: cse_input.listing}
        self._fresh = itertools.count(_FIRST_FRESH_ID)

    @cached_property
    def held(self) -> Mapping[Expr, CseCandidate]:
        """The expression of each temporary that oneDNN made."""
        cse_input = self._cse_input
        if PASS not in self.names or cse_input.name == PASS:
            return {}
        lets = [
            each
            for each in self._read(self.names.index(PASS)).body.statements
            if each.kind is StmtKind.LET and str(each.variable) not in cse_input.reading.names
        ]
        numbering = cse_input.sharing.numbering.seeing_through(lets)
        candidates = cse_input.sharing.candidates
        variables = (each.variable for each in lets if each.variable)
        return {v: candidates[numbering.of(v)] for v in variables if numbering.of(v) in candidates}

    def listing(self, name: str) -> TreeListing:
        wanted = self.names.index(name)
        step = 1 if wanted > self._input else -1
        for index in range(self._input + step, wanted + step, step):
            if index not in self._listings:
                self._listings[index] = self._follow(self._listings[index - step], index)
        return self._listings[wanted]

    def _follow(self, known: TreeListing, index: int) -> TreeListing:
        reading = self._read(index)
        pairs = list(_pairs(known.body, reading.body))
        ids = {new: known.ids[old] for old, new in pairs}
        added, lines = known.added, {}
        if self.names[index] == PASS:
            lets = {
                position: self.held[statement.variable]
                for position, statement in enumerate(reading.body.statements)
                if statement.variable is not None and statement.variable in self.held
            }
            ids |= {position: let_id(each.number) for position, each in lets.items()}
            added = {ids[position] for position in lets}
            lines = {at: known.body.statements[each.positions[0]].line for at, each in lets.items()}
        whole = [ids[at] if at in ids else next(self._fresh) for at in range(len(reading.lines))]
        lines |= {new: known.body.statements[old].line for old, new in pairs}
        # A statement keeps the line that it has in the pass's input, as in the model's run.
        statements = [
            replace(statement, line=lines.get(position, statement.line))
            for position, statement in enumerate(reading.body.statements)
        ]
        body = replace(reading.body, statements=statements)
        return TreeListing(body, whole, reading.free, added, {**known.source, **reading.source})


def _pairs(old: Body, new: Body) -> Iterable[tuple[int, int]]:
    """Pair the statements that do the same to the same variable, whatever their operands."""
    codes: dict[tuple[object, ...], int] = {}
    a, b = (
        [codes.setdefault(_signature(each), len(codes)) for each in body.statements]
        for body in (old, new)
    )
    for block in Levenshtein.editops(a, b).as_matching_blocks():
        yield from ((block.a + step, block.b + step) for step in range(block.size))


def _signature(statement: Statement) -> tuple[object, ...]:
    is_write = statement.kind in (StmtKind.STORE, StmtKind.ASSIGN)
    target = statement.operands[0].base if is_write else statement.variable
    return statement.kind, statement.name, str(target)
