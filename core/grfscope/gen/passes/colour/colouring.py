"""One round of Chaitin-Briggs colouring, which ends in registers or in a choice of spills."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import (
    booleans,
    integers,
    marked,
)
from grfscope.gen.analyses.augmentation import is_sliced
from grfscope.gen.analyses.interference import Interference, build_interference
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pieces import find_pieces
from grfscope.gen.analyses.pressure import Pressure, compute_pressure
from grfscope.gen.analyses.table import DESTINATION, FILE_CODES
from grfscope.gen.ir import Form, Instruction, Kind, Program, Variable
from grfscope.gen.passes.colour.assign import Assigner, Attempt, allowed_places
from grfscope.gen.passes.colour.banks import Banks
from grfscope.gen.passes.colour.nodes import Nodes, describe_nodes, uses_new_cost
from grfscope.gen.passes.colour.order import choose_order
from grfscope.gen.passes.colour.search import lowest
from grfscope.gen.passes.colour.unused import unused_before
from grfscope.gen.passes.context import Context
from grfscope.target.machine import Machine
from grfscope.target.regions import span
from grfscope.target.types import WORD, File


class Conflicts(Struct, frozen=True, eq=False):
    """What a colouring starts from. Remat needs no more than this."""

    liveness: Liveness
    pressure: Pressure
    interference: Interference

    def neighbours(self, variables: Iterable[Variable]) -> set[Variable]:
        """Return the other variables that interfere with any of these."""
        known, index = self.liveness.variables, self.liveness.index
        nodes = self.interference.edges.neighbours([index[each] for each in variables])
        return {known[node] for node in nodes.tolist() if node < len(known)}


class Colouring(Conflicts, frozen=True, eq=False, dict=True):
    nodes: Nodes
    assigner: Assigner
    """Its final state, which the explanations ask what would have fitted."""
    usable: int
    """How many registers (or words) an ordinary variable may choose from."""
    node_places: dict[int, int]
    spilled: list[Variable]
    method: str

    @cached_property
    def places(self) -> dict[Variable, int]:
        """The first byte of each variable that got one and is not precoloured."""
        variables, places = self.liveness.variables, self.node_places.items()
        return {variables[n]: at for n, at in places if variables[n].precoloured is None}

    def cost(self, variable: Variable) -> float:
        return float(self.nodes.cost[self.liveness.index[variable]])


def demand_basic_alignments(program: Program, context: Context) -> None:
    """Raise the alignments that the hardware needs and declarations do not state."""
    machine, aligns = program.machine, context.demands.aligns
    context.demands.is_sliced = is_sliced(program)
    context.demands.even.update(each for each in program.variables if each.is_even)
    table = context.table_of(program)
    known, code, operands = table.variables, table.instructions, table.operands
    is_wide = (known.size > WORD) | (machine.simd == 32 and not machine.is_cm)
    is_wide &= known.file == FILE_CODES[File.FLAG]
    for flag in known.variable[table.declared[is_wide[table.declared]]].tolist():
        aligns[flag] = max(flag.align, 2 * WORD)
    is_narrow = code.has_message & (code.lanes > 0) & (code.lanes < machine.grf_bytes // 4)
    for send in table.at(is_narrow.nonzero()[0]):
        context.demands.even.update(_overrun_by(send, machine))
    is_general = (known.file == FILE_CODES[File.GRF]) & known.is_movable
    is_target = (operands.slot == DESTINATION) & table.has_form(Form.DIRECT)
    is_target &= is_general[operands.variable]
    rows, positions = operands.variable[is_target], table.position[is_target]
    is_loose = ((known.align <= WORD) & (known.size <= machine.grf_bytes))[rows]
    is_aligned = table.has_opcode(*opcodes.SENDS)[positions]
    is_aligned[is_loose] |= booleans(e.reads_accumulator for e in table.at(positions[is_loose]))
    aligns.update(dict.fromkeys(known.variable[rows[is_aligned]].tolist(), machine.grf_bytes))


def _overrun_by(send: Instruction, machine: Machine) -> Iterator[Variable]:
    """Yield the small operands that a narrow message accesses as two registers.

    These start at even registers, so that the registers which they overrun overlap no other.
    """
    assert send.message is not None
    address, data = (*send.srcs, None, None)[:2]
    if send.opcode not in opcodes.SPLIT_SENDS:
        data = None
    is_short = bool(address and address.direct and address.direct.size < 2 * machine.grf_bytes)
    is_mismatch = send.message.src0 == 2 and is_short
    for operand, is_even in (
        (address, is_mismatch),
        (data, is_mismatch or send.message.src1 == 2),
        (send.dst, (is_mismatch and machine.separates_send_operands) or send.message.dst == 2),
    ):
        variable = operand and operand.direct
        if is_even and variable and variable.size < 2 * machine.grf_bytes:
            yield variable


def find_conflicts(
    liveness: Liveness, context: Context, pressure: Pressure | None = None, may_split: bool = True
) -> Conflicts:
    pressure = pressure or compute_pressure(liveness, context.demands.aligns)
    splits = context.options.colour.split_sends and not context.machine.has("-noLocalSplit")
    splits = splits and may_split and liveness.references.file is File.GRF
    pieces = find_pieces(liveness) if splits else {}
    return Conflicts(liveness, pressure, build_interference(liveness, pieces, context.demands))


def colour(
    liveness: Liveness,
    context: Context,
    fixed: Mapping[Variable, int] | None = None,
    for_spills: int = 0,
    is_first_round: bool = True,
    pressure: Pressure | None = None,
    left_out: Collection[Variable] = (),
) -> Colouring:
    """Colour one file. `fixed` precolours variables, and `for_spills` reserves top registers.

    The variables that are `left_out` count in the graph and the order, but get no register.
    """
    machine = context.machine
    variables, file = liveness.variables, liveness.references.file
    conflicts = find_conflicts(liveness, context, pressure, may_split=fixed is None)
    pressure, interference = conflicts.pressure, conflicts.interference
    new_cost = uses_new_cost(liveness, pressure, is_first_round, context)
    nodes = describe_nodes(liveness, interference, context, new_cost)
    allowed = allowed_places(liveness, for_spills)
    given = _given_places(liveness, fixed or {})
    if for_spills and machine.rules.places_spill_header_first:
        _place_spill_header(liveness, interference, allowed, given)
    is_free = ~liveness.references.columns.is_kind(Kind.CALL_CLOBBER)
    free = (is_free & ~marked(given.keys(), len(variables))).nonzero()[0]
    choices = integers(map(int.bit_count, allowed))
    again = for_spills * machine.rules.counts_reserve_twice
    order = choose_order(nodes, interference, free, choices[free] - again)
    spread = machine.rules.spreads_later_rounds and file is File.GRF and not is_first_round
    if spread:
        order = replace(order, unused=unused_before(liveness, nodes, order, new_cost))
    if left_out:
        order = replace(order, nodes=[n for n in order.nodes if variables[n] not in left_out])
    banks = Banks(liveness)
    assigner = Assigner(liveness, interference, nodes, allowed, banks, context)
    for attempt in _attempts(liveness, pressure, banks, fixed is not None, context):
        assignment = assigner.assign(order, given, attempt, spread)
        if not assignment.failed:
            break
    method = "round-robin" if attempt.round_robin else "first-fit"
    usable = int(choices.max()) if variables else machine.size(file)
    return Colouring(
        liveness, pressure, interference, nodes, assigner, usable, assignment.places,
        [variables[node] for node in assignment.failed], method,
    )  # fmt: skip


def _given_places(liveness: Liveness, fixed: Mapping[Variable, int]) -> dict[int, int]:
    machine, columns = liveness.program.machine, liveness.references.columns
    places = columns.precoloured.copy()
    if liveness.program.uses_stack:
        # The calling convention keeps the copy of r0 in the top register.
        is_header = columns.is_kind(Kind.THREAD_HEADER) & columns.is_movable
        places[is_header] = (machine.grf_count - 1) * machine.grf_bytes
    for variable, place in fixed.items():
        places[liveness.index[variable]] = place
    nodes = (places >= 0).nonzero()[0]
    return dict(zip(nodes.tolist(), places[nodes].tolist(), strict=True))


def _place_spill_header(
    liveness: Liveness, interference: Interference, allowed: list[int], given: dict[int, int]
) -> None:
    """Give the header of spill messages the lowest register that no precoloured neighbour has."""
    machine, variables = liveness.program.machine, liveness.variables
    for node, variable in enumerate(variables):
        if variable.kind is Kind.SCRATCH_SETUP and variable.align == machine.grf_bytes:
            free = allowed[node]
            for other in given.keys() & interference.graph.neighbours(node).tolist():
                rows = span(machine.rows(variables[other].size))
                free &= ~(rows << given[other] // machine.grf_bytes)
            if (register := lowest(free)) is not None:
                given[node] = register * machine.grf_bytes


def _attempts(
    liveness: Liveness, pressure: Pressure, banks: Banks, is_hybrid: bool, context: Context
) -> list[Attempt]:
    """Return the ways of assigning registers to try in turn. The last one chooses the spills."""
    machine, options, file = context.machine, context.options.colour, liveness.references.file
    rotates = options.round_robin and not machine.has("-noroundrobin")
    if file is not File.GRF:
        return [Attempt(round_robin=True)] * (rotates and file is File.FLAG) + [Attempt()]
    if not machine.is_cm and pressure.highest >= machine.grf_count + options.round_robin_excess:
        return [Attempt()]
    rotates = rotates and not liveness.program.uses_stack
    if rotates and not banks.are_tried:
        return [Attempt(round_robin=True, bundles=True), Attempt(bundles=True)]
    if banks.are_halves or not banks.parity:
        return [Attempt()]
    attempts = [Attempt(True, True, True)] * rotates + [Attempt(False, True, True)]
    return attempts if is_hybrid and rotates else [*attempts, Attempt()]
