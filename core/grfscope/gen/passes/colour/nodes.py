"""What colouring needs to know of each variable: its shape, its edges' weights, and its cost."""

from __future__ import annotations

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    booleans,
    is_among,
    marked,
)
from grfscope.gen.analyses.interference import Interference
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.pressure import Pressure
from grfscope.gen.ir import Kind
from grfscope.gen.passes.context import Context
from grfscope.target.types import WORD, File

_NEW_COST_LOOP_WEIGHT = 10
NEVER_SPILLED = (
    Kind.RETURN_ADDRESS,
    Kind.THREAD_HEADER,
    Kind.RELOADED,
    Kind.TRANSIENT,
    Kind.STAGING,
    Kind.COALESCED,
    Kind.SCRATCH_SETUP,
)


class Nodes(Struct, frozen=True, eq=False):
    """Arrays by node. Sizes are in registers, or in words for the flag and address files."""

    size: Integers
    """It is 0 for a piece, which adds nothing to a degree."""
    step: Integers
    """A node starts at a multiple of this."""
    degree: Integers
    references: Integers
    """The number of reads and writes, weighted by loop depth."""
    cost: NDArray[np.float32]
    """The spill cost. It is infinite for a variable that spilling would not help."""
    file: File
    shape: NDArray[np.intp]
    """An index that nodes of equal size and step share."""
    denied: Integers
    """Edge weights by the shapes of a node and its neighbour: how many starts are blocked."""


def _denied_starts(size: Integers, step: Integers, file: File) -> tuple[NDArray[np.intp], Integers]:
    shapes, shape = np.unique(size << 8 | step, return_inverse=True)
    other, other_step = shapes >> 8, shapes & 0xFF
    size, step = other[:, None], other_step[:, None]
    total = size + other
    padding = -size % step + -other % other_step
    if file is File.FLAG:
        padding -= padding == 0
    aligned = np.where(other_step == 1, total + step - 1 - total % step, total - 1 + padding)
    if file is File.GRF:
        aligned = np.where(
            (step == 2) & (other_step == 4), total - 1 + size % 2 + other % 2, aligned
        )
        aligned = np.where((step == 4) & (other_step < 4), total + 5, aligned)
    return shape, np.where(step == 1, total - 1, aligned) * ((size > 0) & (other > 0))


def uses_new_cost(
    liveness: Liveness, pressure: Pressure, is_first_round: bool, context: Context
) -> bool:
    """Return whether the cost of -newspillcost applies. Round 1 ignores it under low pressure."""
    machine = context.machine
    is_on = machine.has("-newspillcost") or machine.has("-newspillcostispc")
    if not (is_on or context.options.colour.new_spill_cost):
        return False
    is_low = pressure.highest < machine.grf_count * machine.rules.new_spill_cost_share
    return liveness.references.file is File.GRF and not (is_first_round and is_low)


def describe_nodes(
    liveness: Liveness, interference: Interference, context: Context, new_cost: bool = False
) -> Nodes:
    variables, machine, demands = liveness.variables, context.machine, context.demands
    file = liveness.references.file
    count = len(variables) + sum(map(len, interference.pieces.values()))
    size, step = np.zeros(count, np.int64), np.ones(count, np.int64)
    unit = machine.unit(file)
    columns = liveness.references.columns
    size[: len(variables)] = -(-columns.size // unit)
    if file is File.GRF:
        step[: len(variables)] = demands.steps_of(variables)
    else:
        step[: len(variables)] = [demands.align(variable) // WORD or 1 for variable in variables]
    references, hopeless = _count_references(liveness, context)
    shape, denied = _denied_starts(size, step, file)
    degree = interference.graph.sums(shape, denied) + interference.loops * denied[shape, shape]
    for graph in interference.weak:
        degree += graph.sums(shape, denied)
    if new_cost:
        references = _count_for_new_cost(liveness, context)
        cost = _new_costs(references, degree[: len(variables)])
    else:
        cost = _costs(columns.size, references, degree[: len(variables)], file, context)
    cost[hopeless] = np.inf
    return Nodes(size, step, degree, references, cost, file, shape, denied)


def _costs(
    sizes: Integers, references: Integers, degree: Integers, file: File, context: Context
) -> NDArray[np.float32]:
    """Compute spill costs in 32-bit floats, as IGC does, because near ties are common."""
    single = np.float32
    refs = references.astype(single)
    if context.machine.is_cm:
        return (
            degree.astype(single) if file is File.GRF else refs * refs / (degree + 1).astype(single)
        )
    size = sizes.astype(np.float64)
    rows = np.ceil(size / context.machine.grf_bytes)
    gain = refs * refs * size.astype(single) * np.sqrt(size).astype(single)
    cost: NDArray[np.float32] = gain / (
        np.sqrt(degree + 1).astype(single) * np.sqrt(np.sqrt(rows)).astype(single)
    )
    return cost


def _new_costs(references: Integers, degree: Integers) -> NDArray[np.float32]:
    refs, blocked = references.astype(np.float32), (degree + 1).astype(np.float32)
    cost: NDArray[np.float32] = refs * refs * refs / (blocked * blocked)
    return cost


def _count_for_new_cost(liveness: Liveness, context: Context) -> Integers:
    """Count references, indirect ones too, ten times for each loop around them."""
    mentions = liveness.mentions
    depths = np.minimum(context.loop_flow.tree_depth, context.options.colour.max_loop_depth)
    weights = _NEW_COST_LOOP_WEIGHT**depths
    counts = np.zeros(len(liveness.variables), np.int64)
    np.add.at(counts, mentions.node, weights[mentions.block])
    # Of an instruction that writes through an address, IGC counts that access alone.
    indirect = liveness.indirect
    is_writing = is_among(indirect.position, indirect.position[indirect.is_write])
    indirect = indirect.where(indirect.is_write | ~is_writing)
    np.add.at(counts, indirect.node, weights[indirect.block])
    return np.maximum(counts, 1)


def _count_references(liveness: Liveness, context: Context) -> tuple[Integers, Booleans]:
    """Return the weighted reference counts, and the variables that must not be spilled."""
    variables, options = liveness.variables, context.options.colour
    mentions, count = liveness.mentions, len(variables)
    depths = np.minimum(context.flow.weight_depth, options.max_loop_depth)
    weighted = np.zeros(count, np.int64)
    np.add.at(weighted, mentions.node, (options.loop_weight**depths)[mentions.block])
    # The block number leaves a gap between the last step of a block and the first of the next.
    keys = (liveness.table.ordinal[mentions.position] + mentions.block) * count + mentions.node
    is_unweighted = context.machine.rules.short_ranges_ignore_loop_weight
    counted = np.bincount(mentions.node, minlength=count) if is_unweighted else weighted
    is_twice = counted[mentions.node] == 2
    writes, reads = keys[is_twice & mentions.is_write], keys[is_twice & ~mentions.is_write]
    used_at_once = marked(writes[is_among(writes + count, reads)] % max(count, 1), count)
    references, kept = liveness.references, context.options.overrides.keep
    hopeless = references.columns.no_spill | references.columns.is_kind(*NEVER_SPILLED)
    hopeless |= used_at_once & references.in_one_block & ~references.is_addressed
    if kept:
        hopeless |= booleans(variable.label in kept for variable in variables)
    return weighted, hopeless
