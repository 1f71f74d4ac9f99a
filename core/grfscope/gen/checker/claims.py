"""Claims: what must hold at a point of the allocated code for the later reads to be right.

A claim says that some bits of a variable, as the original program has them at that point, lie in
a certain place. A read makes a claim, a move hands it on to its source, and the write that
defines the bits settles it. If anything else writes the place first, the claim loses its place.
That is harmless on a path where the bits were never defined, and an error on any other.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress
from operator import is_not

from msgspec import Struct

from grfscope.gen.checker.bits import lowest, slide
from grfscope.gen.ir import Instruction, Variable

TIMELESS = (-1,)
"""The `before` of a claim about a constant, which later writes to its variable do not affect."""
_CELL = 9  # Claims are looked up by cells of 2**9 bits.


class Guard(Struct, frozen=True):
    """Limits a claim to the lanes where an original instruction's predicate is true, or false."""

    instruction: int
    start: int
    pitch: int
    """`start` is the variable's bit for the first lane, and `pitch` the bits between lanes."""
    taken: bool


class Claim(Struct, frozen=True, cache_hash=True):
    variable: Variable
    base: int | None
    """Where the variable's bit 0 would lie."""
    before: tuple[int, ...] = ()
    """For a source of a recomputation: the claim is about its value before these instructions."""
    guard: Guard | None = None
    maker: int | None = None
    """Without `base`: the bits are recomputed, so this instruction must have defined them.
    With it: this constant definition was dropped, so its result must be in the place already."""


class Reason(Struct, frozen=True):
    reader: Instruction
    culprit: Instruction | None = None
    """The instruction that overwrote the claimed bits."""
    location: int = 0
    is_masked_move: bool = False
    is_waiting: bool = False
    """Whether it is about lanes that were switched off when their value was touched."""


Claims = dict[Claim, tuple[int, Reason]]
"""Maps a claim to the bits of the variable that it covers. Immutable once it is in a state."""
State = dict[Variable, Claims]
Found = list[tuple[Claim, int, Reason]]


def changed(state: State, since: State) -> list[Variable]:
    """Return the variables whose claims in `state` are not the same objects as in `since`."""
    if state is since:
        return []
    return [*compress(state, map(is_not, state.values(), map(since.get, state)))]


def join(state: State, other: State) -> State:
    """Return the union. It is `state` itself if `other` adds nothing."""
    if not state:
        return other or state
    grown: State = {}
    for variable in changed(other, state):
        old = state.get(variable)
        if old is None:
            grown[variable] = other[variable]
            continue
        for claim, (mask, reason) in other[variable].items():
            known = old[claim][0] if claim in old else 0
            if mask & ~known:
                grown[variable] = {**grown.get(variable, old), claim: (mask | known, reason)}
    return state | grown if grown else state


def state_of(found: Iterable[tuple[Claim, int, Reason]]) -> State:
    state: State = {}
    for claim, mask, reason in found:
        claims = state.setdefault(claim.variable, {})
        claims[claim] = mask | claims.get(claim, (0,))[0], reason
    return state


def listed(state: State) -> Found:
    return [(claim, *need) for claims in state.values() for claim, need in claims.items()]


class Ledger:
    """The current claims, with indexes. Stale index entries are dropped when they are read."""

    def __init__(self) -> None:
        self.state: State = {}
        self.unplaced: set[Variable] = set()
        """Variables that got a claim without a place since this was last emptied."""
        self.awaiting: dict[int, set[Variable]] = defaultdict(set)
        """By the id of an original instruction: the variables whose claims refer to it."""
        self._occupants: dict[int, dict[Variable, None]] = defaultdict(dict)

    def open(self, state: State) -> None:
        """Start from a copy of `state`."""
        for variable in changed(state, self.state):
            for claim, (mask, _) in state[variable].items():
                self._index(claim, mask)
        self.state = state.copy()

    def add(self, claim: Claim, mask: int, reason: Reason) -> None:
        state, variable = self.state, claim.variable
        claims = state.get(variable)
        if claims is None:
            state[variable] = {claim: (mask, reason)}
        elif (known := claims.get(claim)) is None:
            state[variable] = {**claims, claim: (mask, reason)}
        elif (both := mask | known[0]) != known[0]:
            state[variable] = {**claims, claim: (both, reason)}
        else:
            return
        self._index(claim, mask)

    def remove(self, claim: Claim, mask: int) -> None:
        claims = self.state[claim.variable]
        known, reason = claims[claim]
        left = 0 if known == mask else known & ~mask
        if left or len(claims) > 1:
            self.state[claim.variable] = claims = claims.copy()
            del claims[claim]
            if left:
                claims[claim] = left, reason
        else:
            del self.state[claim.variable]

    def take(self, variable: Variable, wanted: Callable[[Claim], bool]) -> Found:
        """Remove some of a variable's claims, and return them."""
        claims = self.state.get(variable, {})
        found = [(claim, *need) for claim, need in claims.items() if wanted(claim)]
        for claim, mask, _ in found:
            self.remove(claim, mask)
        return found

    def at(self, start: int, touched: int, but: Claim | None = None) -> Found:
        """Return the parts of the claims that lie in some bits of the address space."""
        found: Found = []
        state, cell = self.state, start >> _CELL
        last = start + touched.bit_length() - 1 >> _CELL
        seen: list[Variable] = []
        while cell <= last:
            occupants = self._occupants[cell]
            for variable in (*occupants,) if occupants else ():
                if variable not in state:
                    del occupants[variable]
                    continue
                is_there = False
                for claim, (mask, reason) in state[variable].items():
                    if claim is but:
                        is_there = True
                        continue
                    if (first := claim.base) is None:
                        continue
                    length = mask.bit_length()
                    if not is_there and cell <= first + length - 1 >> _CELL:
                        is_there = (first if mask & 1 else first + lowest(mask)) >> _CELL <= cell
                    if start - first < length and (hit := mask & slide(touched, start - first)):
                        found += () if variable in seen else [(claim, hit, reason)]
                seen.append(variable)
                if not is_there:
                    del occupants[variable]
            cell += 1
        return found

    def _index(self, claim: Claim, mask: int) -> None:
        variable, base = claim.variable, claim.base
        if base is None:
            self.unplaced.add(variable)
        else:
            cell = (base if mask & 1 else base + lowest(mask)) >> _CELL
            last = base + mask.bit_length() - 1 >> _CELL
            while cell <= last:
                self._occupants[cell][variable] = None
                cell += 1
        if claim.before:
            self.awaiting[claim.before[0]].add(variable)
        if claim.guard:
            self.awaiting[claim.guard.instruction].add(variable)
