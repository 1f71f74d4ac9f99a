"""The spills that -abortOnSpill tolerates. Beyond them, -abortonspill abandons the compile."""

from __future__ import annotations

from msgspec import Struct

from grfscope.gen.passes.colour.colouring import Colouring
from grfscope.gen.passes.context import Context
from grfscope.target.grf_choice import spill_allowance
from grfscope.views.decisions import Verdict

RULE = "abort-on-spill"
_ALL = 200  # -abortOnSpill counts in two-hundredths of the instructions.


class SpillTally(Struct, frozen=True):
    """The spilled values of the rounds so far."""

    references: int = 0
    """Weighted by loop depth: the `spill GRF est. ref count` of an .asm header."""
    size: int = 0
    excess: str | None = None
    """The sentence on the first round that went beyond the allowance."""


def tally_round(
    before: SpillTally, colouring: Colouring, context: Context, round_: int
) -> SpillTally:
    machine, liveness = context.machine, colouring.liveness
    counts = (int(colouring.nodes.references[liveness.index[v]]) for v in colouring.spilled)
    references = before.references + sum(counts)
    size = before.size + sum(each.size for each in colouring.spilled)
    if before.excess:
        return SpillTally(references, size, before.excess)
    share = min(machine.number("-abortOnSpill") or 0, _ALL)
    instructions = sum(len(block.instructions) for block in liveness.program.blocks)
    allowed = max(-(-share * instructions // _ALL) - 1, 0)
    small = spill_allowance(machine, machine.grf_count)
    is_within = references <= allowed or size < small
    limit = "no spill is allowed"
    if share:
        limit = f"-abortOnSpill {share} allows {allowed:,} for {instructions:,} instructions"
    if small:
        limit = (
            f"{limit}, or any number below {small} B" if share else f"below {small} B is allowed"
        )
    text = (
        f"By round {round_}, {size:,} B are spilled, with {references:,} reads and writes "
        f"(weighted by loop depth); {limit}."
    )
    if machine.has("-abortonspill"):
        ending = "The compile goes on." if is_within else "The compiler abandons this width."
        context.decide(
            "grf-spill", RULE, Verdict.ALLOCATED if is_within else Verdict.REFUSED,
            f"{text} {ending}", references=references, allowed=allowed, bytes=size,
        )  # fmt: skip
    return SpillTally(references, size, None if is_within else text)
