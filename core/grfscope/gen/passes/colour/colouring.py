"""One round of Chaitin-Briggs colouring, which ends in registers or in a choice of spills."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from grfscope.gen.analyses.interference import Interference, build_interference
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pieces import find_pieces
from grfscope.gen.analyses.pressure import Pressure, compute_pressure
from grfscope.gen.ir import Kind, Program, Variable
from grfscope.gen.passes.colour.assign import Assigner, allowed_places
from grfscope.gen.passes.colour.nodes import Nodes, describe_nodes
from grfscope.gen.passes.colour.order import choose_order
from grfscope.gen.passes.context import Context
from grfscope.target.types import WORD, File


@dataclass(frozen=True, eq=False)
class Colouring:
    liveness: Liveness
    pressure: Pressure
    interference: Interference
    nodes: Nodes
    assigner: Assigner
    """Its final state, which the explanations ask what would have fitted."""
    usable: int
    """How many registers (or words) an ordinary variable may choose from."""
    places: dict[Variable, int]
    spilled: list[Variable]
    method: str

    def cost(self, variable: Variable) -> float:
        return float(self.nodes.cost[self.liveness.index[variable]])

    def neighbours(self, variables: Iterable[Variable]) -> set[Variable]:
        """Return what interferes with any of these."""
        known, graph = self.liveness.variables, self.interference.graph
        found = np.zeros(len(self.nodes.size), np.bool_)
        for variable in variables:
            found[graph.neighbours(self.liveness.index[variable])] = True
        return {known[node] for node in found[: len(known)].nonzero()[0].tolist()}


def demand_basic_alignments(program: Program, context: Context) -> None:
    """Raise the alignments that the hardware needs and declarations do not state."""
    machine, aligns = program.machine, context.demands.aligns
    for variable in program.variables:
        is_wide = variable.size > WORD or (machine.simd == 32 and not machine.is_cm)
        if variable.file is File.FLAG and is_wide:
            aligns[variable] = max(variable.align, 2 * WORD)
    for instruction in program.instructions():
        target = instruction.dst and instruction.dst.direct
        if target and target.file is File.GRF and target.precoloured is None:
            is_loose = target.align <= WORD and target.size <= machine.grf_bytes
            if instruction.is_send or (is_loose and instruction.reads_accumulator):
                aligns[target] = machine.grf_bytes


def colour(
    liveness: Liveness,
    context: Context,
    fixed: Mapping[Variable, int] | None = None,
    for_spills: int = 0,
    is_first_round: bool = True,
    pressure: Pressure | None = None,
) -> Colouring:
    """Colour one file. `fixed` precolours variables, and `for_spills` reserves top registers."""
    machine, options = context.machine, context.options.colour
    variables, file = liveness.variables, liveness.references.file
    pressure = pressure or compute_pressure(liveness, context.demands.aligns)
    splits = file is File.GRF and options.split_sends and not machine.has("-noLocalSplit")
    pieces = find_pieces(liveness) if splits and fixed is None else {}
    interference = build_interference(liveness, pieces, context.demands)
    nodes = describe_nodes(liveness, interference, context)
    allowed = allowed_places(liveness, for_spills)
    given = _given_places(liveness, fixed or {})
    free = [
        node
        for node, variable in enumerate(variables)
        if node not in given and variable.kind is not Kind.CALL_CLOBBER
    ]
    # IGC subtracts the registers that are reserved for spill code twice.
    usable = [allowed[node].bit_count() - for_spills for node in free]
    order = choose_order(nodes, interference, free, usable)
    assigner = Assigner(liveness, interference, nodes, allowed, context)
    method, assignment = "round-robin", None
    if _tries_round_robin(liveness, pressure, context):
        assignment = assigner.assign(order, given, round_robin=True)
    if assignment is None or assignment.failed:
        spread = machine.rules.spreads_later_rounds and file is File.GRF and not is_first_round
        method, assignment = "first-fit", assigner.assign(order, given, False, spread)
    places = {
        variables[n]: at for n, at in assignment.places.items() if variables[n].precoloured is None
    }
    return Colouring(
        liveness, pressure, interference, nodes, assigner,
        max((each.bit_count() for each in allowed), default=machine.size(file)), places,
        [variables[node] for node in assignment.failed], method,
    )  # fmt: skip


def _given_places(liveness: Liveness, fixed: Mapping[Variable, int]) -> dict[int, int]:
    machine, uses_stack = liveness.program.machine, liveness.program.uses_stack
    given = {}
    for node, variable in enumerate(liveness.variables):
        if (place := fixed.get(variable, variable.precoloured)) is not None:
            given[node] = place
        elif uses_stack and variable.kind is Kind.THREAD_HEADER:
            # The calling convention keeps the copy of r0 in the top register.
            given[node] = (machine.grf_count - 1) * machine.grf_bytes
    return given


def _tries_round_robin(liveness: Liveness, pressure: Pressure, context: Context) -> bool:
    machine, options, file = context.machine, context.options.colour, liveness.references.file
    if file is File.ADDRESS or not options.round_robin or machine.has("-noroundrobin"):
        return False
    if file is File.FLAG:
        return True
    will_spill = pressure.highest >= machine.grf_count + options.round_robin_excess
    return not liveness.program.uses_stack and (machine.is_cm or not will_spill)
