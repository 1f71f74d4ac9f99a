"""A comparison in each format."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from grfscope.compare.detail import Detail, examine
from grfscope.compare.pairs import MOST_READ, Comparison, Pair, read_pairs
from grfscope.report import plots
from grfscope.report.comparison import wording
from grfscope.report.comparison.as_json import comparison_json, detail_entry
from grfscope.report.comparison.as_text import comparison_text, pair_text
from grfscope.report.comparison.differences import differences
from grfscope.report.pages import listing, render
from grfscope.views.runs import Kernel, Progress

_MOST_HOLDERS = 12


def write_comparison(
    listed: Comparison,
    kind: str,
    progress: Progress,
    *,
    most: int | None = MOST_READ,
    whole_diff: bool = False,
) -> tuple[Comparison, str]:
    """Read the pairs, and return them with their text, JSON or HTML."""
    parts: dict[Kernel, Any] = {}

    def tell(pair: Pair) -> None:
        detail = examine(pair, progress)
        if kind == "text":
            parts[pair.b.kernel] = pair_text(pair, detail, whole_diff=whole_diff)
        else:
            parts[pair.b.kernel] = (detail_entry if kind == "json" else _section)(pair, detail)

    comparison = read_pairs(listed, progress, tell, most=most)
    write: Callable[[Comparison, Mapping[Kernel, Any]], str]
    write = comparison_text if kind == "text" else comparison_json if kind == "json" else _page
    return comparison, write(comparison, parts)


def _page(comparison: Comparison, sections: Mapping[Kernel, Markup]) -> str:
    pairs = comparison.pairs
    page = render(
        "compare.html",
        title=pairs[0].title if len(pairs) == 1 else "comparison",
        comparison=comparison,
        wording=wording,
        rows=[[title for title, _ in wording.PAIR_COLUMNS], *map(wording.pair_cells, pairs)],
        align="".join(side for _, side in wording.PAIR_COLUMNS),
        lone={
            name: [["Kernel", "Target", "Recorded", "File"], *map(wording.lone_cells, sides)]
            for name, sides in (("A", comparison.only_a), ("B", comparison.only_b))
            if sides
        },
        sections={at: sections[p.b.kernel] for at, p in enumerate(pairs) if p.b.kernel in sections},
    )
    return str(page)


def _section(pair: Pair, detail: Detail | None) -> Markup:
    alignments = detail.alignments if detail else {}
    told = alignments[detail.telling] if detail else None
    held = detail.growth if detail else []
    largest = sorted(held, key=lambda each: -abs(each.b - each.a))[:_MOST_HOLDERS]
    return render(
        "pair.html",
        pair=pair,
        detail=detail,
        wording=wording,
        figures=[wording.figure_cells(each) for each in pair.figures],
        differences=[[each.name, each.a, each.b] for each in differences(pair)],
        holders=[wording.growth_cells(each) for each in held if each in largest],
        charts={moment: plots.overlay_chart(each) for moment, each in alignments.items()},
        alignment=told,
        diff=listing(told.views, told.rows) if told else None,
    )
