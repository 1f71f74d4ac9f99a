"""Walk the first attempt, and inline the cheapest temporaries wherever it exceeds the limit."""

from __future__ import annotations

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct, field

from grfscope.options.tree import CseOptions
from grfscope.tree.cse.costs import cost_of
from grfscope.tree.cse.counting import CseCandidate
from grfscope.tree.cse.rewrite import CseAttempt, Temporary
from grfscope.tree.cse.ties import first_sorted, sorted_order
from grfscope.tree.expressions import Expr, post_order
from grfscope.tree.ir import SCOPES, Sizes
from grfscope.views.runs import Progress, no_progress

_MOST_COST = 2**53
_REPORT_EVERY = 1000
_RATIO = attrgetter("ratio")


class Skip(Struct, frozen=True):
    temporary: Temporary
    cost: int
    size: int
    position: int
    """The let or alloc of the first attempt that did not fit."""
    usage: int
    rivals: int
    """How many temporaries were there to choose from."""


class _Entry(Struct, eq=False):
    temporary: Temporary
    size: int
    own_cost: int
    parts: list[_Entry]
    users: list[_Entry] = field(default_factory=list)
    kept: bool = True
    cost: int = 0
    ratio: float = 0.0

    def price(self) -> None:
        once = self.own_cost + sum(part.cost for part in self.parts if not part.kept)
        self.cost = min(once * self.temporary.candidate.uses, _MOST_COST)
        self.ratio = self.cost / self.size


class Skipper:
    def __init__(self, attempt: CseAttempt, sizes: Sizes, options: CseOptions) -> None:
        self._temporaries, body = attempt.temporaries, attempt.body
        self._scopes = [
            (position, body.ends[position], sizes.of(statement), statement.variable)
            for position, statement in enumerate(body.statements)
            if statement.kind in SCOPES
        ]
        self._costs = {
            name: cost_of(each.value, options) for name, each in self._temporaries.items()
        }

    def __len__(self) -> int:
        return len(self._scopes)

    def skips(self, limit: int, progress: Progress = no_progress) -> dict[CseCandidate, Skip]:
        skips: dict[CseCandidate, Skip] = {}
        entries: dict[Expr, _Entry] = {}
        kept: dict[_Entry, None] = {}  # Outermost first.
        stack: list[tuple[int, int, _Entry | None]] = []
        usage = 0
        for index, (position, end, size, variable) in enumerate(self._scopes, 1):
            if index % _REPORT_EVERY == 0:
                progress(f"Fitting {limit:,} B: scope {index:,} of {len(self):,}")
            while stack and stack[-1][0] <= position:
                _, held, entry = stack.pop()
                usage -= held if entry is None or entry.kept else 0
                if entry:
                    kept.pop(entry, None)
            entry = None
            if variable is not None and variable in self._temporaries:
                entry = entries[variable] = self._entry(variable, size, entries)
                kept[entry] = None
            stack.append((end, size, entry))
            usage += size
            if usage > limit:
                for victim in _victims(list(kept), usage - limit):
                    skip = Skip(
                        victim.temporary, victim.cost, victim.size, position, usage, len(kept)
                    )
                    skips[victim.temporary.candidate] = skip
                    usage -= victim.size
                    del kept[victim]
                    _give_up(victim)
        return skips

    def _entry(self, variable: Expr, size: int, entries: dict[Expr, _Entry]) -> _Entry:
        own, read = self._costs[variable]
        parts = [entries[each] for each in read if each in entries]
        entry = _Entry(self._temporaries[variable], size, own, parts)
        for part in parts:
            part.users.append(entry)
        entry.price()
        return entry


def _victims(rivals: list[_Entry], excess: int) -> Iterator[_Entry]:
    """Yield the cheapest per byte until the excess is gone. oneDNN re-sorts after each."""
    while rivals:
        keys = tuple(map(_RATIO, rivals))
        victim = rivals[first_sorted(keys)]
        yield victim
        excess -= victim.size
        if excess <= 0:
            return
        rivals = [rivals[index] for index in sorted_order(keys)[1:]]


def _give_up(victim: _Entry) -> None:
    """Inline a temporary, and update the cost of every expression that reads it."""
    victim.kept = False
    affected: dict[_Entry, None] = {}
    for entry in post_order(victim, lambda each: () if each.kept else each.users, affected):
        affected[entry] = None
    for entry in reversed(affected):
        entry.price()
