"""Where a run's spills and fills are: by value and by loop."""

from __future__ import annotations

from collections import Counter

from grfscope.decisions import Verdict
from grfscope.report.wording import table
from grfscope.runs import Run
from grfscope.view import Fate, File, Role, StageView, Value
from grfscope.wording import count

MOST_ROWS = 12
_SOURCE_WIDTH = 60
LOOP_WEIGHT = 4  # As in the compiler's spill cost.


def peak_place(run: Run) -> list[str]:
    view = run.view(run.final_stage if run.outcome.sharing else run.main_stage)
    position = view.peak_position
    line = view.lines[position]
    depth = view.blocks[line.block].loop_depth
    loop = f"at loop depth {depth}" if depth else "outside loops"
    ours = view.pressure_origin is not run.origin
    counted = "by our count of the recorded code" if ours else run.origin.value
    text = f"Pressure peaks at #{position} of stage {view.name}, {loop} ({counted})."
    return [text, *filter(str.strip, [f"  {source_of(view, line.source_line)}"])]


def spills_by_cost(run: Run) -> list[tuple[Value, int]]:
    """Return the spilled GRF values, each with the loop depth of its deepest spill code."""
    values = [v for v in run.values.values() if v.fate is Fate.SPILLED and v.file is File.GRF]
    # A vector value that shares a spilled register is listed under the register's own name.
    named = set(run.outcome.spilled or ())
    values = [each for each in values if each.parent is None or each.name in named]
    depth: Counter[int | None] = Counter()
    weight: Counter[int | None] = Counter()
    for each in run.decisions:
        if each.verdict in (Verdict.SPILL, Verdict.FILL) and each.origin is run.origin:
            depth[each.value] = max(depth[each.value], each.loop_depth)
            weight[each.value] += LOOP_WEIGHT**each.loop_depth
    for value in values:
        if value.id not in depth and value.parent is not None:  # A stand-in shares its spill code.
            depth[value.id] = depth[value.parent]
    values.sort(key=lambda v: (v.id != run.costliest_spill, -depth[v.id], -weight[v.id] * v.size))
    return [(value, depth[value.id]) for value in values]


def spilled_values(run: Run) -> list[str]:
    if not (values := spills_by_cost(run)):
        return []
    view = run.view(run.main_stage)
    rows = [["Value", "Bytes", "Loop depth", ""]]
    for value, depth in values[:MOST_ROWS]:
        source = source_of(view, value.source_line)
        rows.append([value.name, f"{value.size:,}", str(depth), source])
    title = f"Spilled values, and how deep in loops their spill code is ({run.origin})"
    return [title, *table(rows, "<>><", "  "), *more_rows(len(values), "value")]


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
    moves = Counter((line.block, line.role) for line in view.lines)

    def traffic(blocks: frozenset[int]) -> list[int]:
        return [sum(moves[block, role] for block in blocks) for role in (Role.SPILL, Role.FILL)]

    busy = [(loop, counts) for loop in view.loops if any(counts := traffic(loop.reach))]
    if not busy:
        return []
    busy.sort(key=lambda each: (-each[0].depth, -sum(each[1])))
    rows = [["Loop", "Depth", "Spills", "Fills", ""]]
    for loop, counts in busy:
        figures = (f"{number:,}" for number in (loop.depth, *counts))
        rows.append([view.blocks[loop.header].name, *figures, source_of(view, loop.source_line)])
    looping = frozenset().union(*(loop.reach for loop in view.loops))
    outside = traffic(frozenset(range(len(view.blocks))) - looping)
    rows.append(["outside loops", "0", *(f"{number:,}" for number in outside), ""])
    return rows


def more_rows(total: int, noun: str) -> list[str]:
    return [f"  and {count(total - MOST_ROWS, f'more {noun}')}"] if total > MOST_ROWS else []


def _place(view: StageView) -> str:
    return f"{view.source_name}:" if view.source_name else "line "


def source_of(view: StageView, number: int | None) -> str:
    if not number:
        return ""
    text = " ".join(view.source.get(number, "").split())
    text = text if len(text) <= _SOURCE_WIDTH else text[: _SOURCE_WIDTH - 1] + "…"
    return f"{_place(view)}{number}  {text}".rstrip()
