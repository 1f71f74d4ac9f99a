"""The select phase of Chaitin-Briggs colouring: assign registers in the order from simplify."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby

import numpy as np
from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import integers
from grfscope.gen.analyses.graph import Indices
from grfscope.gen.analyses.interference import Interference
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Kind, Variable
from grfscope.gen.passes.colour.banks import Banks
from grfscope.gen.passes.colour.nodes import Nodes
from grfscope.gen.passes.colour.occupancy import Needs, Occupancy
from grfscope.gen.passes.colour.order import Order
from grfscope.gen.passes.colour.search import lowest, multiples, starts
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.prepare import first_callee_saved
from grfscope.target.machine import END_OF_THREAD_REGISTERS
from grfscope.target.regions import span
from grfscope.target.types import WORD, File


def allowed_places(liveness: Liveness, for_spills: int = 0) -> list[int]:
    """Return, for each variable, the registers (or words) that it may occupy."""
    program, references = liveness.program, liveness.references
    machine, platform = program.machine, program.machine.platform
    count = machine.size(references.file)
    if references.file is not File.GRF:
        return [span(count)] * len(liveness.variables)
    reserved = machine.reserved_registers(program.uses_stack, for_spills)
    usable = span(count) & ~sum(1 << register for register in reserved)
    allowed = [usable] * len(liveness.variables)
    if platform.ends_thread_from_top:
        for variable in references.end_of_thread & references.index.keys():
            allowed[references.index[variable]] &= ~span(max(count - END_OF_THREAD_REGISTERS, 0))
    if platform.reserves_last_register_from_sends:
        mentions, loads = liveness.mentions, liveness.table.has_opcode(*opcodes.SENDS, opcodes.FILL)
        for index in mentions.node[mentions.is_write & loads[mentions.position]].tolist():
            allowed[index] &= span(count - 1)
    return allowed


def word_alignment(variable: Variable, context: Context) -> int:
    align = context.demands.align(variable) // WORD
    return max(align, 2 if variable.size > WORD else 1)


@lru_cache(1 << 10)
def _possible_starts(allowed: int, size: int, step: int) -> int:
    return starts(allowed, size) & multiples(step, allowed.bit_length())


class Attempt(Struct, frozen=True):
    """One way of assigning registers. By default it is plain first-fit."""

    round_robin: bool = False
    banks: bool = False
    bundles: bool = False
    """Whether it keeps the sources of an instruction in different banks, and bundles."""


class Assignment(Struct):
    places: dict[int, int] = field(default_factory=dict)
    """The first byte that each node was given."""
    failed: list[int] = field(default_factory=list)
    """The nodes that found no register, in the order in which they were tried."""


class Assigner:
    def __init__(
        self,
        liveness: Liveness,
        interference: Interference,
        nodes: Nodes,
        allowed: list[int],
        banks: Banks,
        context: Context,
    ) -> None:
        machine, references = context.machine, liveness.references
        self._variables, self._pieces = liveness.variables, interference.pieces
        self._weak = interference.weak
        self._allowed, self._banks, self._context = allowed, banks, context
        self._size, self._step = nodes.size.tolist(), nodes.step.tolist()
        self._unit, self._count = machine.unit(nodes.file), machine.size(nodes.file)
        self._bytes, self._even = references.columns.size, multiples(2, self._count)
        self._anywhere = max(allowed, default=0)
        self._starts = list(map(_possible_starts, allowed, self._size, self._step))
        self._across_calls: set[int] = set()
        for node in references.columns.is_kind(Kind.CALL_CLOBBER).nonzero()[0].tolist():
            self._across_calls.update(interference.graph.neighbours(node).tolist())
        is_small = (references.columns.size <= self._unit - WORD) & (nodes.file is File.GRF)
        self._word_aligns = {
            node: word_alignment(self._variables[node], context)
            for node in is_small.nonzero()[0].tolist()
        }
        """Of the small nodes, which may share a register."""
        forced = context.options.overrides.spill
        self.forced = {
            n for n, v in enumerate(self._variables if forced else ()) if v.label in forced
        }
        self._ends_thread = set(map(references.index.get, references.end_of_thread))
        self._uses_stack = liveness.program.uses_stack
        self._occupancy = Occupancy(interference.graph, len(nodes.size), machine, nodes.file)
        self._begin(Attempt())

    def assign(
        self, order: Order, fixed: Mapping[int, int], attempt: Attempt, spread_easy: bool = False
    ) -> Assignment:
        """Assign registers. An attempt with round-robin or banks stops at the first failure.

        With `spread_easy`, first-fit too takes the trivially colourable nodes round the file.
        """
        self._begin(attempt)
        self._occupy_fixed(fixed)
        if not (attempt.round_robin or spread_easy):
            return self._assign_first_fit(order.nodes)
        around, cursor, round_robin = self._occupancy.around, 0, attempt.round_robin
        easy = order.easy if spread_easy else ()
        for node in order.nodes:
            is_easy = node in easy
            rotates = (is_easy or node not in self._word_aligns) and node not in self._ends_thread
            if not (round_robin or is_easy):
                cursor = 0
            elif node in order.unused:
                cursor = self._pass_over(order.unused[node], cursor)
            found = self._choose(node, around(node), cursor if rotates else 0, is_easy)
            if found is None or node in self.forced:
                self._result.failed.append(node)
                if round_robin or attempt.banks:
                    break
                continue
            self._occupy(node, found)
            if rotates:
                cursor = (found // self._unit + self._size[node]) % self._count
        return self._result

    def _assign_first_fit(self, nodes: list[int]) -> Assignment:
        """Without a cursor, most nodes simply take the lowest free place that suits them."""
        result, needs, gives_up = self._result, self._needs(), self._attempt.banks
        for is_special, group in groupby(nodes, self._special().__contains__):
            if is_special:
                self._assign_special(group, gives_up)
            else:
                plain = list(group)
                places = self._occupancy.fill(plain, needs, gives_up)
                for node, place in zip(plain, places, strict=False):
                    if place < 0:
                        result.failed.append(node)
                    else:
                        result.places[node] = place
            if result.failed and gives_up:
                break
        return result

    def _special(self) -> set[int]:
        """Return the nodes to which more applies than their `Needs`."""
        special = {*self._across_calls, *self._partners, *self._pieces, *self.forced}
        for graph in self._weak:
            special.update(np.diff(graph.bounds).nonzero()[0].tolist())
        return special.union(self._word_aligns if self._uses_stack else ())

    def _assign_special(self, nodes: Iterable[int], gives_up: bool) -> None:
        for node in nodes:
            found = self._choose(node, self._occupancy.around(node), 0, False)
            if found is None or node in self.forced:
                self._result.failed.append(node)
                if gives_up:
                    return
            else:
                self._occupy(node, found)

    def _needs(self) -> Needs:
        among, align = self._starts.copy(), np.zeros_like(self._bytes)
        for node in self._parity:
            among[node] = self._in_bank(node, among[node])
        for node in self._word_aligns:
            among[node] = self._registers_for_words(node, 0)
        align[integers(self._word_aligns)] = integers(self._word_aligns.values())
        return Needs(among, self._bytes, align)

    def _pass_over(self, unused: list[Variable], cursor: int) -> int:
        """Return where round-robin stands after it has placed variables without neighbours."""
        for variable in unused:
            size, step = -(-variable.size // self._unit), self._context.demands.step(variable)
            first = lowest(_possible_starts(self._anywhere, size, step), cursor)
            cursor = cursor if first is None else (first + size) % self._count
        return cursor

    def find(self, node: int, neighbours: Indices | None = None) -> int | None:
        """Return the first byte of a free place, given these of the neighbours or else all."""
        occupancy = self._occupancy
        around = occupancy.around(node) if neighbours is None else occupancy.of(neighbours)
        return self._choose(node, around, 0, False)

    def free(self, node: int) -> int:
        return self._allowed[node] & self._occupancy.free(self._occupancy.around(node))

    def _begin(self, attempt: Attempt) -> None:
        self._attempt, self._result = attempt, Assignment()
        self._occupancy.clear()
        self._parity = self._banks.parity if attempt.banks else {}
        self._partners = self._banks.partners if attempt.bundles else {}

    def _choose(self, node: int, around: bytearray, cursor: int, is_easy: bool) -> int | None:
        """Return the first byte of a place that is free in the row `around`."""
        if node in self._across_calls:
            cursor = first_callee_saved(self._count)
        if node in self._word_aligns:
            return self._choose_word(node, around, cursor)
        possible, size = self._starts[node], self._size[node]
        if self._weak:
            possible &= ~self._out_of_step(node)
        if node not in self._parity and node not in self._partners:
            return self._occupancy.first_free(around, possible, size, cursor)
        for among in self._by_banks(node, possible, is_easy):
            if (found := self._occupancy.first_free(around, among, size, cursor)) is not None:
                return found
        return None

    def _by_banks(self, node: int, possible: int, is_easy: bool) -> tuple[int, ...]:
        """Return the sets of starts to try in turn. Only an easy node may leave its bank."""
        in_bank, apart = self._in_bank(node, possible), -1
        if node in self._partners:
            apart = ~self._banks.blocked_starts(node, self._result.places)
        if is_easy and not self._attempt.round_robin:
            return in_bank & apart, possible & apart, in_bank
        return in_bank & apart, in_bank

    def _in_bank(self, node: int, possible: int) -> int:
        has_bank = node in self._parity and self._step[node] == 1
        return possible & self._even << self._parity[node] if has_bank else possible

    def _registers_for_words(self, node: int, cursor: int) -> int:
        if self._step[node] == 2 or self._parity.get(node) == 0:
            # IGC visits every other register from the cursor on, even if that is an odd one.
            return self._allowed[node] & self._even << cursor % 2
        return self._allowed[node]

    def _choose_word(self, node: int, around: bytearray, cursor: int) -> int | None:
        """Place a small variable, from the cursor on or in caller-saved registers if it can be."""
        among, find = self._registers_for_words(node, cursor), self._occupancy.first_free_words
        length, align = -(-self._bytes.item(node) // WORD), self._word_aligns[node]
        if cursor or self._uses_stack:
            preferred = ~span(cursor) if cursor else span(first_callee_saved(self._count))
            if (found := find(around, among & preferred, length, align)) is not None:
                return found
        return find(around, among, length, align)

    def _out_of_step(self, node: int) -> int:
        """Return the starts at which the node would partly overlap a weak neighbour."""
        shifted = 0
        for other in (each for graph in self._weak for each in graph.neighbours(node).tolist()):
            if other in self._result.places:
                first = self._result.places[other] // self._unit
                low = max(first - self._size[node] + 1, 0)
                shifted |= span(first + self._size[other]) & ~span(low) & ~(1 << first)
        return shifted

    def _occupy_fixed(self, fixed: Mapping[int, int]) -> None:
        for node, place in fixed.items():
            self._occupy(node, place)
            variable = self._variables[node]
            is_local = variable.precoloured is None and variable.kind is not Kind.SCRATCH_SETUP
            if is_local and node in self._word_aligns:
                # Of local allocation's results, colouring sees only which registers they use.
                self._occupancy.mark(node, place - place % self._unit, self._unit)

    def _occupy(self, node: int, place: int) -> None:
        self._result.places[node] = place
        if node in self._pieces:
            for piece in self._pieces[node]:
                self._occupancy.mark(piece.node, place + piece.start, piece.end - piece.start)
        else:
            self._occupancy.mark(node, place, self._bytes.item(node))
