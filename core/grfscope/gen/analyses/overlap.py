"""Which sources a destination may not overlap, even if the instruction is their last use."""

from __future__ import annotations

import numpy as np

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import Booleans, Integers
from grfscope.gen.analyses.augmentation import Demands
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions


def sources_to_avoid(liveness: Liveness, demands: Demands) -> tuple[Integers, Mentions]:
    """Pair written variables with the reads of the same instruction that they must avoid."""
    table, machine, mentions = liveness.table, liveness.program.machine, liveness.mentions
    write_at = np.full(len(table.code), -1)
    write_at[mentions.position[mentions.is_write]] = mentions.is_write.nonzero()[0]
    reads = mentions.followed_by(liveness.indirect)
    is_indirect = np.arange(len(reads.node)) >= len(mentions.node)
    chosen = ~reads.is_write & (write_at[reads.position] >= 0)
    reads, is_indirect = reads.where(chosen), is_indirect[chosen]
    writes = mentions.where(write_at[reads.position])
    avoids = np.zeros(len(reads.node), np.bool_)
    if machine.platform.separates_operands:
        avoids = is_indirect | _may_clash(writes, reads, liveness, demands)
    if machine.separates_send_operands:
        loads = table.has_opcode(*opcodes.SENDS, opcodes.FILL)[reads.position]
        avoids[loads] = ~is_indirect[loads]
    is_dpas = table.has_opcode(*opcodes.DPAS)[reads.position]
    avoids[is_dpas] = ((table.operands.slot[reads.operand] == 1) & ~is_indirect)[is_dpas]
    return writes.node[avoids], reads.where(avoids)


def _may_clash(writes: Mentions, reads: Mentions, liveness: Liveness, demands: Demands) -> Booleans:
    """A wide instruction runs in two halves, and the first may overwrite the second's input.

    It cannot if both operands are sure to start on even registers, or both on odd ones.
    """
    machine, table, shapes = liveness.program.machine, liveness.table, liveness.table.shapes
    written, read = table.operands.shape[writes.operand], table.operands.shape[reads.operand]
    row, precoloured = machine.grf_bytes, liveness.references.columns.precoloured
    steps = demands.steps_of(liveness.variables)

    def are_in_step(step: int) -> Booleans:
        is_aligned = np.where(precoloured < 0, steps >= step, precoloured // row % step == 0)
        rows = shapes.start // row % step
        are_aligned: Booleans = is_aligned[writes.node] & is_aligned[reads.node]
        return are_aligned & np.equal(rows[written], rows[read])

    reach = shapes.length + shapes.start % row
    is_wide = (reach if machine.rules.overlap_counts_offset else shapes.length) > row
    dst, src = is_wide[written], is_wide[read]
    is_safe = dst & src & are_in_step(2)
    if machine.is_native_simd32:
        # An operand of over two registers could partly overlap the other.
        long_dst, long_src = reach[written] > 2 * row, reach[read] > 2 * row
        is_safe &= ~(long_dst | long_src) | (long_dst & long_src & are_in_step(4))
    clashes: Booleans = (dst | src) & ~is_safe
    return clashes
