"""The select phase of Chaitin-Briggs colouring: assign registers in the order from simplify."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from itertools import repeat
from operator import or_

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from grfscope.gen import opcodes
from grfscope.gen.analyses.graph import Indices
from grfscope.gen.analyses.interference import Interference
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Kind, Variable
from grfscope.gen.passes.colour.banks import Banks
from grfscope.gen.passes.colour.nodes import Nodes
from grfscope.gen.passes.colour.order import Order
from grfscope.gen.passes.colour.search import find_words, lowest, multiples, starts
from grfscope.gen.passes.context import Context
from grfscope.gen.passes.prepare import first_callee_saved
from grfscope.target.machine import END_OF_THREAD_REGISTERS
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

_Parts = list[tuple[NDArray[np.uint64], NDArray[np.uint64]]]
"""A bit set in parts of 64 bits, each after the row that it belongs in. None is empty."""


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
        self._variables, self._interference = liveness.variables, interference
        self._allowed, self._banks, self._context = allowed, banks, context
        self._attempt = Attempt()
        self._size, self._step = nodes.size.tolist(), nodes.step.tolist()
        self._is_grf = nodes.file is File.GRF
        self._unit = context.machine.unit(nodes.file)
        self._count = context.machine.size(nodes.file)
        self._across_calls: set[int] = set()
        columns = liveness.references.columns
        for node in columns.is_kind(Kind.CALL_CLOBBER).nonzero()[0].tolist():
            self._across_calls.update(interference.graph.neighbours(node).tolist())
        self._is_small: list[bool] = ((columns.size <= self._unit - WORD) & self._is_grf).tolist()
        forced = context.options.overrides.spill
        self.forced = {
            n for n, v in enumerate(self._variables if forced else ()) if v.label in forced
        }
        self._ends_thread = liveness.references.end_of_thread
        self._uses_stack = liveness.program.uses_stack
        self._blocked = np.zeros((0, 0), np.uint64)
        """What each node's neighbours occupy, as a bit set down the node's column.

        The set has the registers that are filled, then those partly used, then the words of these.
        """
        self._rows = -(-self._count // 64)
        """Those of a set of registers."""
        self._occupied: dict[int, int] = {}
        """Such a set for each node that has a place."""
        self._marks: dict[tuple[int, int], tuple[int, _Parts]] = {}
        """A cache of these sets, by first byte and size."""
        self._result = Assignment()

    def assign(
        self, order: Order, fixed: Mapping[int, int], attempt: Attempt, spread_easy: bool = False
    ) -> Assignment:
        """Assign registers. An attempt with round-robin or banks stops at the first failure.

        With `spread_easy`, first-fit too takes the trivially colourable nodes round the file.
        """
        self._attempt = attempt
        words = self._rows * self._unit // WORD if self._is_grf else 0
        self._blocked = np.zeros((2 * self._rows + words, len(self._size)), np.uint64)
        self._occupied, self._marks = {}, {}
        result = self._result = Assignment()
        for node, place in fixed.items():
            self._occupy(node, place)
            variable = self._variables[node]
            is_local = variable.precoloured is None and variable.kind is not Kind.SCRATCH_SETUP
            if is_local and self._is_small[node]:
                # Of local allocation's results, colouring sees only which registers they use.
                self._mark(node, place - place % self._unit, self._unit)
        cursor, round_robin = 0, attempt.round_robin
        easy = order.easy if spread_easy else ()
        for node in order.nodes:
            is_easy, is_small = node in easy, self._is_small[node]
            rotates = (is_easy or not is_small) and self._variables[node] not in self._ends_thread
            if not (round_robin or is_easy):
                cursor = 0
            found = (
                None if node in self.forced else self.find(node, None, cursor * rotates, is_easy)
            )
            if found is None:
                result.failed.append(node)
                if round_robin or attempt.banks:
                    break
                continue
            self._occupy(node, found)
            if rotates:
                cursor = (found // self._unit + self._size[node]) % self._count
        return result

    def find(
        self, node: int, neighbours: Indices | None = None, cursor: int = 0, is_easy: bool = False
    ) -> int | None:
        """Return the first byte of a free place, given these of the neighbours or else all."""
        attempt, step = self._attempt, self._step[node]
        if node in self._across_calls:
            cursor = first_callee_saved(self._count)
        parity = self._banks.parity.get(node) if attempt.banks else None
        if self._is_small[node]:
            return self._find_small(node, neighbours, cursor, 2 if parity == 0 else step)
        fitting = starts(self.free(node, neighbours), self._size[node])
        fitting &= multiples(step, self._count)
        if self._interference.weak.has_edges:
            fitting &= ~self._out_of_step(node)
        choice = in_bank = fitting
        if parity is not None and step == 1:
            choice = in_bank = fitting & multiples(2, self._count) << parity
        apart = -1
        if attempt.bundles and node in self._banks.partners:
            apart = ~self._banks.blocked_starts(node, self._result.places)
            choice &= apart
        if not choice and is_easy and not attempt.round_robin:
            choice = fitting & apart
        first = lowest(choice or in_bank, cursor)
        return None if first is None else first * self._unit

    def free(self, node: int, neighbours: Indices | None = None) -> int:
        around = self._around(node, neighbours, 2 * self._rows)
        return self._allowed[node] & ~(around | around >> 64 * self._rows)

    def _around(self, node: int, neighbours: Indices | None, rows: int | None = None) -> int:
        """Return what the neighbours occupy. The first `rows` of that may be enough."""
        if neighbours is None:
            return int.from_bytes(self._blocked[:rows, node].tobytes(), "little")
        return reduce(or_, map(self._occupied.get, neighbours.tolist(), repeat(0)), 0)

    def _find_small(
        self, node: int, neighbours: Indices | None, preferred_from: int, step: int
    ) -> int | None:
        variable, count = self._variables[node], self._count
        filled, width = self._around(node, neighbours), 64 * self._rows
        partly, words = filled >> width, filled >> 2 * width
        allowed = self._allowed[node] & multiples(step, count)
        preferred = ~span(preferred_from) if preferred_from else span(first_callee_saved(count))
        for part in (
            (preferred & allowed, allowed) if self._uses_stack or preferred_from else (allowed,)
        ):
            word = find_words(
                words, partly & ~filled & part, ~(partly | filled) & part,
                -(-variable.size // WORD), word_alignment(variable, self._context),
                self._unit // WORD,
            )  # fmt: skip
            if word is not None:
                return word * WORD
        return None

    def _out_of_step(self, node: int) -> int:
        """Return the starts at which the node would partly overlap a weak neighbour."""
        shifted = 0
        for other in self._interference.weak.neighbours(node).tolist():
            if other in self._result.places:
                first = self._result.places[other] // self._unit
                low = max(first - self._size[node] + 1, 0)
                shifted |= span(first + self._size[other]) & ~span(low) & ~(1 << first)
        return shifted

    def _occupy(self, node: int, place: int) -> None:
        self._result.places[node] = place
        pieces = self._interference.pieces.get(node)
        if pieces is None:
            self._mark(node, place, self._variables[node].size)
        for piece in pieces or ():
            self._mark(piece.node, place + piece.start, piece.end - piece.start)

    def _mark(self, node: int, place: int, size: int) -> None:
        if (place, size) not in self._marks:
            self._marks[place, size] = self._describe(place, size)
        self._occupied[node], parts = self._marks[place, size]
        neighbours = self._interference.graph.neighbours(node).astype(np.intp)
        for row, part in parts:
            row[neighbours] |= part

    def _describe(self, place: int, size: int) -> tuple[int, _Parts]:
        first, last = place // self._unit, (place + size - 1) // self._unit
        occupied = span(last - first + 1) << first & span(self._count)
        # A variable that reaches the last word of a register blocks all of it.
        end_word, width = -(-(place + size) // WORD), 64 * self._rows
        if occupied and first == last and end_word * WORD % self._unit:
            words = span(end_word - place // WORD) << place // WORD
            occupied = occupied << width | words << 2 * width
        parts = np.frombuffer(occupied.to_bytes(8 * len(self._blocked), "little"), np.uint64)
        return occupied, [(self._blocked[at], parts[at, ...]) for at in parts.nonzero()[0]]
