"""The conformity rules in the finalizer's order."""

from __future__ import annotations

from collections.abc import Sequence

from grfscope.gen.ir import Instruction
from grfscope.gen.visa.conformity import products, regions, sources, splitting, ternary
from grfscope.gen.visa.conformity.rewrite import Rule, apply_rules
from grfscope.gen.visa.emitter import Emitter

# Each round sees the instructions that the rounds before it added.
_ROUNDS: tuple[tuple[Rule, ...], ...] = (
    (ternary.conform_mad, ternary.make_bfn_unsigned),
    (sources.unpack_immediates, sources.place_immediates, regions.spread_result),
    (splitting.split_wide, splitting.split_mixed_floats),
    (
        sources.convert_in_steps, sources.widen_sources, ternary.conform_ternary,
        sources.conform_math, regions.align_with_accumulator, products.multiply_dwords,
    ),
    (regions.line_up_lanes,),
    (regions.emulate_long_moves, regions.limit_packing, regions.separate_result),
)  # fmt: skip


def conform(code: Sequence[Instruction], out: Emitter) -> list[Instruction]:
    result = splitting.split_carries(code, out)
    for rules in _ROUNDS:
        result = apply_rules(result, out, *rules)
    return result
