"""How much a run spills, counted alike for the model and for the compiler."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from grfscope.views.runs import Run
from grfscope.views.stage import LOOP_WEIGHT, Role

TRAFFIC = f"Traffic counts each spill and fill, times {LOOP_WEIGHT} for each loop around it."


@dataclass(frozen=True, order=True)
class Figures:
    """The spill figures of one run. They compare in order, and smaller is better."""

    traffic: int
    spill_bytes: int
    spills: int
    fills: int


def count_figures(code: Iterable[tuple[Role, int]], spill_bytes: int, passes: int = 1) -> Figures:
    """Count from each instruction's role and loop depth, scaled for `passes` narrower threads."""
    moves = [(role, depth) for role, depth in code if role in (Role.SPILL, Role.FILL)]
    fills = sum(role is Role.FILL for role, _ in moves)
    traffic = passes * sum(LOOP_WEIGHT**depth for _, depth in moves)
    return Figures(traffic, spill_bytes, len(moves) - fills, fills)


def figures_of(run: Run, passes: int = 1) -> Figures | None:
    if run.outcome.spill_bytes is None:
        return None
    view = run.view(run.final_stage)
    code = ((line.role, view.blocks[line.block].loop_depth) for line in view.lines)
    return count_figures(code, run.outcome.spill_bytes, passes)
