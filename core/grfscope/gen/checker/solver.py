"""Propagate claims backwards over all paths, to the writes that satisfy them or to the entry."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from grfscope.gen.checker.bits import base, whole
from grfscope.gen.checker.claims import (
    TIMELESS,
    Claim,
    Found,
    Reason,
    State,
    changed,
    join,
    listed,
    state_of,
)
from grfscope.gen.checker.flow import CheckerFlow, Wait
from grfscope.gen.checker.source import InputProgram
from grfscope.gen.checker.steps import Original, StepMatcher
from grfscope.gen.checker.transfer import DROPPED, Mode, TransferFunction
from grfscope.gen.checker.wording import first_of
from grfscope.gen.ir import Program, Variable
from grfscope.support.numbers import count
from grfscope.target.types import File

# Nested waits each walk the same blocks again. These limits keep the time linear.
_WAIT_STEPS_PER_INSTRUCTION = 8
_WAIT_STEPS_AT_LEAST = 50_000


class Solver:
    def __init__(
        self,
        source: InputProgram,
        after: Program,
        places: Mapping[Variable, int],
        transfer: TransferFunction,
    ) -> None:
        self._source, self._after, self._transfer = source, after, transfer
        self._flow = flow = CheckerFlow(after)
        pairing = StepMatcher(source, after, places)
        self._steps = [pairing.steps(at) for at in range(len(after.blocks))]
        self._at_join: dict[int, State] = {wait.join: {} for wait in flow.waits}
        self._through: dict[tuple[int, frozenset[tuple[Claim, int]]], State] = {}
        self._effects: dict[int, tuple[set[Variable], dict[int, int], set[int]]] = {}
        self._unplaced: list[tuple[int, int, Variable]] = []
        """A heap of variables, with the one whose first write comes latest on top."""
        self._first_subroutine = min(flow.bodies.keys() - {0}, default=len(after.blocks))
        self._addresses = {v for v in source.program.variables if v.file is File.ADDRESS}
        """The compiler does not protect their inactive lanes, so the checker skips them."""
        self._waiting_addresses: set[Variable] = set()
        self._unwalked = 0
        """The joins that the budget did not reach."""
        self._budget = _WAIT_STEPS_AT_LEAST
        self._budget += _WAIT_STEPS_PER_INSTRUCTION * sum(map(len, self._steps))

    def solve(self) -> None:
        start = self._solve_all(self._outputs(), Mode.READ)
        self._check_start(start)
        if not self._after.machine.is_cm:
            self._check_start(self._solve_all(self._displaced_by_waiting(), Mode.CARRY))

    def skipped(self) -> Iterator[str]:
        """Say what `solve` has left unproven."""
        lanes = "the values of switched-off lanes"
        if self._after.machine.is_cm and self._flow.waits:
            yield f"{lanes}, because the vector compiler's variables have no lane layout"
        if self._unwalked:
            joins = f"{self._unwalked:,} of {count(len(self._flow.waits), 'join')}"
            yield f"{lanes} at {joins}, because the branches are nested too deeply"
        if self._waiting_addresses:
            names = ", ".join(sorted(each.label for each in self._waiting_addresses))
            yield f"{lanes} in the address registers of {names}"
        if self._transfer.unproven:
            yield f"{lanes} under {first_of(self._transfer.unproven)}: a lane layout is not known"

    def _outputs(self) -> dict[int, State]:
        places = {v: base(self._after, v) for v in self._source.program.variables if v.is_output}
        return {
            at: state_of(
                (Claim(variable, first), whole(variable), Reason(block.instructions[-1]))
                for variable, first in places.items()
                if first is not None
            )
            for at, block in enumerate(self._after.blocks)
            if not block.succs and block.instructions and block.last_opcode != "return"
        }

    def _solve_all(self, given: Mapping[int, State], mode: Mode) -> State:
        """Return what must hold at the start, given claims at the ends of some blocks."""
        entries: dict[int, State] = {}
        calls = self._flow.calls
        for entry, body in self._flow.bodies.items():
            seeds = {at: join(given.get(at, {}), entries.get(calls.get(at, -1), {})) for at in body}
            entries[entry] = self._solve(entry, seeds, mode)
        return entries[0]

    def _solve(self, entry: int, seeds: Mapping[int, State], mode: Mode) -> State:
        flow, transfer = self._flow, self._transfer
        ends = {at: seed for at, seed in seeds.items() if seed or mode is Mode.READ}
        starts: dict[int, State] = {}
        queued = set(ends)
        # A nest of loops is finished before the blocks above it start. Within the nest, one sweep
        # over its blocks propagates all the claims of a header.
        queue = [(-flow.horizon[at], 0, -at) for at in sorted(queued, reverse=True)]
        body = set(flow.bodies[entry])
        visited: list[int] = []
        while queue:
            _, sweep, at = heapq.heappop(queue)
            at = -at
            queued.remove(at)
            while visited and visited[-1] > flow.horizon[at]:  # No claim gets back to those.
                done = visited.pop()
                del starts[done], ends[done]
            if at not in starts and at != entry:
                visited.append(at)
            block_mode = Mode.CARRY if at in starts else mode
            transfer.ledger.open(ends[at])
            transfer.run(self._steps[at], block_mode, flow.divergent[at])
            if entry == 0:
                self._forget_undefined(at)
            state = join(starts.get(at, {}), transfer.ledger.state)
            if state is starts.get(at):
                continue
            starts[at] = state
            if at in self._at_join:
                self._at_join[at] = join(self._at_join[at], state)
            for pred in flow.preds[at]:
                arriving = self._over_call(flow.calls[pred], state) if pred in flow.calls else state
                merged = join(ends.get(pred, {}), arriving)
                if merged is not ends.get(pred) and pred in body:
                    ends[pred] = merged
                    if pred not in queued:
                        queued.add(pred)
                        heapq.heappush(queue, (-flow.horizon[pred], sweep + (pred >= at), -pred))
        return starts.get(entry, {})

    def _forget_undefined(self, at: int) -> None:
        """Drop the overwritten claims about variables that no earlier block can have defined."""
        ledger, source, heap = self._transfer.ledger, self._source, self._unplaced
        while ledger.unplaced:
            variable = ledger.unplaced.pop()
            _, first, last = source.written(variable)
            if last is not None and last < self._first_subroutine:
                heapq.heappush(heap, (-first, variable.id, variable))
        while heap and -heap[0][0] > self._flow.horizon[at]:
            ledger.take(heapq.heappop(heap)[2], lambda claim: claim.base is None)

    def _over_call(self, callee: int, state: State) -> State:
        """Propagate through a subroutine only the claims that it can affect. This is cached."""
        written, stores, ids = self._effects_of(callee)
        ledger = self._transfer.ledger
        ledger.open(state)
        affected = written.union(
            (claim.variable for store in stores.items() for claim, _, _ in ledger.at(*store)),
            *(ledger.awaiting[id_] for id_ in ids.intersection(ledger.awaiting)),
        )
        inside = {v: claims for v, claims in state.items() if v in affected}
        key = callee, frozenset((claim, mask) for claim, mask, _ in listed(inside))
        if key not in self._through:
            exits = {at: inside for at in self._flow.bodies[callee] if not self._flow.succs[at]}
            self._through[key] = self._solve(callee, exits, Mode.CARRY)
        return join({v: c for v, c in state.items() if v not in affected}, self._through[key])

    def _effects_of(self, callee: int) -> tuple[set[Variable], dict[int, int], set[int]]:
        """Return the variables and the places that a subroutine writes, and its instructions."""
        if callee not in self._effects:
            written: set[Variable] = set()
            stores: dict[int, int] = defaultdict(int)
            ids = set()
            for at in self._with_callees(self._flow.bodies[callee]):
                for step in self._steps[at]:
                    if type(step) is Original:
                        written.update(
                            step.kills, step.spends, (write.variable for write in step.writes)
                        )
                        ids.add(step.instruction.id)
                    for store in step.stores:
                        stores[store.start] |= store.touched
            self._effects[callee] = written, stores, ids
        return self._effects[callee]

    def _with_callees(self, blocks: list[int] | range) -> Iterator[int]:
        """List blocks from the last to the first, with each subroutine once, where it is called."""
        pending, seen = list(blocks), set()
        while pending:
            at = pending.pop()
            callee = self._flow.calls.get(at)
            if callee is None or callee in seen:
                yield at
            else:
                seen.add(callee)
                pending += [at, *self._flow.bodies[callee]]

    def _displaced_by_waiting(self) -> dict[int, State]:
        """Return the extra claims at each branch that protect the lanes waiting at its join."""
        seeds: dict[int, State] = {}
        affordable = []
        for wait in sorted(self._flow.waits, key=lambda wait: len(wait.blocks)):
            if self._budget > 0:
                affordable.append(wait)
                blocks = self._with_callees(wait.blocks)
                self._budget -= sum(len(self._steps[at]) + 1 for at in blocks)
        self._unwalked = len(self._flow.waits) - len(affordable)
        # Neighbouring joins have mostly the same claims, which then stay in the ledger's indexes.
        for wait in sorted(affordable, key=lambda wait: wait.join):
            for at, found in self._walk_waiting(wait):
                seeds[at] = join(seeds.get(at, {}), state_of(found))
        return seeds

    def _walk_waiting(self, wait: Wait) -> Iterator[tuple[int, Found]]:
        needed, ledger = self._at_join[wait.join], self._transfer.ledger
        ledger.open(needed)
        state = ledger.state
        for variable in self._addresses & needed.keys():
            self._waiting_addresses.add(variable)
            del state[variable]

        def displaced() -> Found:
            if state == needed:
                return []
            moved = {variable: state[variable] for variable in changed(state, needed)}
            return [
                (claim, mask, replace(reason, is_waiting=True))
                for claim, mask, reason in listed(moved)
                if claim not in needed.get(claim.variable, ())
            ]

        for at in self._with_callees(wait.blocks):
            self._transfer.run(self._steps[at], Mode.WAIT, True)
            if at in wait.branches and (found := displaced()):
                yield from ((branch, found) for branch in wait.branches[at])

    def _check_start(self, state: State) -> None:
        for claim, mask, reason in listed(state):
            if claim.before == TIMELESS:
                self._transfer.report(claim, mask, reason, DROPPED, None)
        given = [each for each in listed(state) if self._source.is_given(each[0].variable)]
        ledger = self._transfer.ledger
        ledger.open(state_of(given))
        for claim, mask, reason in given:
            variable = claim.variable
            first = base(self._after, variable)
            if claim.before:
                continue
            if claim.base is None or claim.base != first:
                self._transfer.report(claim, mask, reason, "the kernel's inputs", first)
            elif variable.precoloured is None:
                for other, _, _ in ledger.at(first, mask):
                    if other.variable is not variable:
                        self._transfer.problems.setdefault(
                            variable, f"the inputs {variable} and {other.variable} share a register"
                        )
