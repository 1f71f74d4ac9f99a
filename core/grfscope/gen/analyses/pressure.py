"""Register pressure as IGC's estimator (RPE) counts it, including its overestimates."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grfscope.gen.analyses.arrays import (
    Booleans,
    Integers,
    bit_set,
    integers,
    starts_group,
)
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.segments import TICKS
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.target.machine import STACK_CALL_REGISTERS, Machine
from grfscope.target.types import WORD, File

_Floats = NDArray[np.float64]

_SMALL_EVENTS = 10
_ALIGNED_SHARE = 0.99


class Pressure(Struct, frozen=True, eq=False, dict=True):
    code: Sequence[Instruction]
    by_position: Integers
    """Registers (words, in the flag and address files) after each instruction of `code`."""
    peak: int
    highest: int
    """The most just before an instruction that names a variable. The allocator's limits use it."""

    @cached_property
    def after(self) -> dict[int, int]:
        """The figures of `by_position`, by the instruction's id."""
        return dict(zip([each.id for each in self.code], self.by_position.tolist(), strict=True))


def weight(variable: Variable, align: int, machine: Machine) -> float:
    if variable.file is not File.GRF:
        return variable.size / WORD
    if variable.size >= machine.grf_bytes:
        return machine.rows(variable.size)
    size = min(2 * variable.size, align) if variable.size < align else variable.size
    return size / machine.grf_bytes


def compute_pressure(
    liveness: Liveness,
    aligns: Mapping[Variable, int],
    without: Collection[Variable] = (),
    carried: Sequence[float] = (),
) -> Pressure:
    """`aligns` holds the alignments that allocation has raised so far.

    `carried` adds registers to all of each block, as `carried_in_other_files` gives them.
    """
    table, changes = liveness.table, liveness.changes
    if not table.code:
        return Pressure([], integers(()), 0, 0)
    weights = _Weights(liveness, aligns, without)
    at_exit, amounts = _sum_at_exits(liveness, weights.at_exit), weights.inside[changes.events.node]
    if len(carried):
        at_exit += carried
    if weights.is_padded.any():
        _add_padding(liveness, weights, at_exit, amounts)
    # Each block is walked from its end. The weights are binary fractions, so the sums are exact.
    walked = _accumulate(
        at_exit, np.where(changes.events.is_read, amounts, -amounts), changes.block
    )
    positions = np.arange(len(table.code))
    changes_at = np.bincount(changes.events.time // TICKS, minlength=len(positions))
    passed = changes_at[::-1].cumsum()[::-1]
    reached, blocks = np.append(walked, 0), np.append(changes.block, -1)
    before = np.where(blocks[passed - 1] == table.block, reached[passed - 1], at_exit[table.block])
    is_last = table.starts[table.block + 1] == positions + 1
    after = np.where(is_last, at_exit[table.block], np.roll(before, -1)).astype(np.int64)
    highest = before[liveness.mentions.position].max(initial=0)
    return Pressure(table.code, after, int(after.max()), int(highest))


def carried_in_other_files(others: Iterable[Liveness]) -> list[float]:
    """Return what the scheduler's estimate adds for the flags and addresses that leave each block.

    It counts each of several words as a whole register, and never sees one end inside the block.
    """

    def registers(liveness: Liveness) -> list[float]:
        size, row = liveness.references.columns.size, liveness.program.machine.grf_bytes
        sums: list[float] = _sum_at_exits(liveness, np.where(size > WORD, 1, size / row)).tolist()
        return sums

    return [sum(block) for block in zip(*map(registers, others), strict=True)]


class _Weights:
    """Arrays by node."""

    def __init__(
        self, liveness: Liveness, aligns: Mapping[Variable, int], without: Collection[Variable]
    ) -> None:
        program, columns = liveness.program, liveness.references.columns
        machine, size = program.machine, columns.size
        row, is_grf = machine.grf_bytes, liveness.references.file is File.GRF
        align = integers(map(aligns.get, liveness.variables, columns.align.tolist()))
        # With stack calls, the copy of r0 lies among the frame's registers.
        is_header_in_frame = program.uses_stack and not machine.has("-preserver0")
        weightless = (Kind.CALL_CLOBBER, Kind.THREAD_HEADER)[: 1 + is_header_in_frame]
        counts = columns.precoloured < (machine.grf_count - STACK_CALL_REGISTERS) * row
        counts &= ~columns.is_kind(*weightless)
        counts[[liveness.index[each] for each in without if each in liveness.index]] = False
        _, examples, shape = np.unique(size << 32 | align, return_index=True, return_inverse=True)
        by_shape = [
            weight(liveness.variables[n], align.item(n), machine) for n in examples.tolist()
        ]
        self.inside: _Floats = np.array(by_shape, np.float64)[shape] * counts
        # IGC adds a small live-out vector as a whole register, but subtracts only its size.
        is_vector = (columns.elements > 1) & is_grf
        self.at_exit: _Floats = np.where(is_vector, -(-size // row) * counts, self.inside)
        counts_padding = machine.rules.pressure_counts_padding and is_grf
        self.is_padded: Booleans = (size < np.minimum(align, row)) & counts & counts_padding
        self.is_aligned: Booleans = self.is_padded & (align == row)


def _sum_at_exits(liveness: Liveness, weights: _Floats) -> _Floats:
    """Add up, for each block, the weights of what is live at its end."""
    exits, steps = liveness.exits, np.zeros(len(liveness.live_out) + 1)
    np.add.at(steps, exits.first, weights[exits.node])
    np.subtract.at(steps, exits.end, weights[exits.node])
    return steps[:-1].cumsum()


def _sums_in_blocks(values: _Floats, block: Integers) -> _Floats:
    """Return running sums that start again with each block."""
    sums, is_first = values.cumsum(), starts_group(block)
    within: _Floats = sums - (sums - values)[is_first][is_first.cumsum() - 1]
    return within


def _accumulate(at_exit: _Floats, amounts: _Floats, block: Integers) -> _Floats:
    """Return the pressure after each change. It stops at zero, and goes on from there."""
    pressure = at_exit[block] + _sums_in_blocks(amounts, block)
    for at in set(block[pressure < 0].tolist()):
        here = slice(*np.searchsorted(-block, [-at, 1 - at]))
        pressure[here] -= np.minimum(np.minimum.accumulate(pressure[here]), 0)
    return pressure


def _add_padding(liveness: Liveness, weights: _Weights, at_exit: _Floats, amounts: _Floats) -> None:
    """Weigh a small variable as a whole register once nearly all so far are register-aligned.

    The count starts in each block with the scalars that leave it, and goes on with its changes.
    """
    is_scalar = weights.is_padded & (liveness.references.columns.elements == 1)
    events = _sum_at_exits(liveness, is_scalar * 1.0)
    aligned = _sum_at_exits(liveness, (is_scalar & weights.is_aligned) * 1.0)
    scalars = bit_set(is_scalar[liveness.crossing])
    for at in (aligned > _SMALL_EVENTS).nonzero()[0].tolist():
        nodes = liveness.nodes(liveness.live_out[at] & scalars)
        so_far = np.arange(1.0, len(nodes) + 1), weights.is_aligned[nodes].cumsum(dtype=np.float64)
        at_exit[at] += (1 - weights.at_exit[nodes[_counts_whole(*so_far)]]).sum()
    node, block = liveness.changes.events.node, liveness.changes.block
    events = events[block] + _sums_in_blocks(weights.is_padded[node].astype(float), block)
    aligned = aligned[block] + _sums_in_blocks(weights.is_aligned[node].astype(float), block)
    amounts[weights.is_padded[node] & _counts_whole(events, aligned)] = 1


def _counts_whole(events: _Floats, aligned: _Floats) -> Booleans:
    return (events > _SMALL_EVENTS) & (aligned / np.maximum(events, 1) > _ALIGNED_SHARE)
