"""Where a run's spills and fills are: by value and by loop."""

from __future__ import annotations

from collections import Counter

from grfscope.queries.spills import spills_by_cost
from grfscope.report.spill_rows import folded, values_in
from grfscope.report.wording import table
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.runs import Run
from grfscope.views.stage import Role, StageView

MOST_ROWS = 12
_SOURCE_WIDTH = 60


def peak_place(run: Run) -> list[str]:
    view = run.view(run.final_stage if run.outcome.cse else run.main_stage)
    position = view.peak_position
    line = view.lines[position]
    depth = view.blocks[line.block].loop_depth
    loop = f"at loop depth {depth}" if depth else "outside loops"
    ours = view.pressure_origin is not run.origin
    counted = "by our count of the recorded code" if ours else run.origin.value
    text = f"Pressure peaks at #{position} of stage {view.name}, {loop} ({counted})."
    return [text, *filter(str.strip, [f"  {source_of(view, line.location)}"])]


def spilled_values(run: Run) -> list[str]:
    if not (spilled := folded(spills_by_cost(run))):
        return []
    view = run.view(run.main_stage)
    rows = [["Value", "Bytes", "Spills", "Fills", "Loop depth", "Holds", ""]]
    for row in spilled[:MOST_ROWS]:
        value, meaning = row.first, row.meaning
        if len(row.members) == 1 and value.parent is not None and value.parent in run.values:
            parent = run.values[value.parent]
            kind = "" if parent.file is File.GRF else f"the {parent.file} "
            meaning = f"stands in for {kind}{parent.name}"
        rows.append([row.names, *row.figures, meaning, source_of(view, value.location)])
    title = f"Spilled values, the costliest first ({run.origin})"
    rest = values_in(spilled[MOST_ROWS:])
    return [title, *table(rows, "<>>>><<", "  "), *more_rows(MOST_ROWS + rest, "value")]


def loops(run: Run) -> list[str]:
    if not (rows := loop_rows(run)):
        return []
    heads, *busy, outside = rows
    calls = " and callees" * any(loop.called for loop in run.view(run.final_stage).loops)
    title = f"Spills and fills by loop, with those of inner loops{calls} ({run.origin})"
    shown = table([heads, *busy[:MOST_ROWS], outside], "<>>><", "  ")
    return [title, *shown, *more_rows(len(busy), "loop")]


def loop_rows(run: Run) -> list[list[str]]:
    """Return headings, the loops that have spill code, and the rest. Nothing if no loop has."""
    view = run.view(run.final_stage)
    moves = roles_by_block(view)

    def traffic(blocks: frozenset[int]) -> list[int]:
        return [sum(moves[block, role] for block in blocks) for role in (Role.SPILL, Role.FILL)]

    busy = [(loop, counts) for loop in view.loops if any(counts := traffic(loop.reach))]
    if not busy:
        return []
    busy.sort(key=lambda each: (-each[0].depth, -sum(each[1])))
    rows = [["Loop", "Depth", "Spills", "Fills", ""]]
    for loop, counts in busy:
        figures = (f"{number:,}" for number in (loop.depth, *counts))
        rows.append([view.blocks[loop.header].name, *figures, source_of(view, loop.location)])
    looping = frozenset().union(*(loop.reach for loop in view.loops))
    outside = traffic(frozenset(range(len(view.blocks))) - looping)
    rows.append(["outside loops", "0", *(f"{number:,}" for number in outside), ""])
    return rows


def roles_by_block(view: StageView) -> Counter[tuple[int, Role]]:
    """Count the lines by their block's index and their role."""
    lines = view.outlines
    return Counter(
        (at, line.role)
        for at, block in enumerate(view.blocks)
        for line in lines[block.start : block.end]
    )


def more_rows(total: int, noun: str) -> list[str]:
    return [f"  and {count(total - MOST_ROWS, f'more {noun}')}"] if total > MOST_ROWS else []


def source_of(view: StageView, location: Location | None) -> str:
    return view.sources.describe(location, _SOURCE_WIDTH)
