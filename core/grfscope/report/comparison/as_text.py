"""The text of `compare`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from grfscope.compare.align import ListingAlignment
from grfscope.compare.detail import Detail
from grfscope.compare.pairs import Comparison, Pair, Trend
from grfscope.queries.diff import Change, Fold, fold
from grfscope.report.as_text import bullets, join, wrap
from grfscope.report.comparison import wording
from grfscope.report.comparison.differences import differences
from grfscope.report.wording import table, tagged
from grfscope.support.numbers import count
from grfscope.views.runs import Kernel

_MOST_HOLDERS = 8
_MOST_DIFF_LINES = 24
_WIDTH = 100


def comparison_text(comparison: Comparison, details: Mapping[Kernel, str]) -> str:
    """Of several pairs, those that changed are told in detail."""
    pairs = comparison.pairs
    parts = [[f"A  {comparison.titles[0]}", f"B  {comparison.titles[1]}"]]
    parts.append([wording.tally(comparison)])
    if pairs:
        rows = [[title for title, _ in wording.PAIR_COLUMNS], *map(wording.pair_cells, pairs)]
        parts.append(table(rows, "".join(side for _, side in wording.PAIR_COLUMNS)))
    for name, sides in (("A", comparison.only_a), ("B", comparison.only_b)):
        if sides:
            rows = [wording.lone_cells(side) for side in sides]
            parts.append([f"Only in {name}", *table(rows, "<<<<", "  ")])
    told = [pair for pair in pairs if len(pairs) == 1 or pair.trend is not Trend.SAME]
    return "\n".join([join(parts), *filter(None, (details.get(pair.b.kernel) for pair in told))])


def pair_text(pair: Pair, detail: Detail | None, *, whole_diff: bool) -> str:
    heading = f"{pair.title} · {wording.verdict(pair)}"
    about = wrap(detail.verdict.text if detail else wording.NO_CODE, "", "")
    parts = [
        [heading, "=" * min(len(heading), _WIDTH), *about],
        [f"{name}  {side.kernel.facts.path}" for name, side in zip("AB", pair.sides, strict=True)],
    ]
    heads = ["", f"A {pair.a.origin}", f"B {pair.b.origin}", "Change"]
    parts.append(table([heads, *map(wording.figure_cells, pair.figures)], "<>>>", "  "))
    settings = [[each.name, each.a, each.b] for each in differences(pair)]
    parts.append(_titled("Target and options", ["", "A", "B"], settings, "<<<"))
    if detail:
        more = [wording.growth_cells(each) for each in detail.growth if each.b > each.a]
        title = f"Holding more registers at the peak ({detail.when(detail.held_at)})"
        parts.append(_titled(title, ["", "A", "B", "Change", ""], more[:_MOST_HOLDERS], "<>>><"))
        alignment = detail.alignments[detail.telling]
        lines = list(_diff(alignment))
        if not whole_diff and len(lines) > _MOST_DIFF_LINES:
            rest = count(len(lines) - _MOST_DIFF_LINES, "more line")
            lines[_MOST_DIFF_LINES:] = [f"  … and {rest}; --diff prints them"]
        title = f"Code {detail.when(detail.telling)}, names aside: {wording.diff_tally(alignment)}"
        parts.append([title, *lines])
    parts.append(bullets("Notes", wording.caveats(pair)))
    return join(parts)


def _titled(title: str, heads: list[str], rows: Sequence[list[str]], align: str) -> list[str]:
    return [title, *table([heads, *rows], align, "  ")] if rows else []


def _diff(alignment: ListingAlignment) -> Iterator[str]:
    if alignment.count(Change.SAME) == len(alignment.rows):
        return
    old, new = (view.lines for view in alignment.views)
    for row in fold(alignment.rows, context=1):
        if isinstance(row, Fold):
            yield f"  … {count(row.end - row.start, 'line')}"
            continue
        if row.before is not None and row.change is not Change.SAME:
            yield f"- {row.before:>5}  {tagged(old[row.before])}"
        if row.after is not None:
            sign = " " if row.change is Change.SAME else "+"
            yield f"{sign} {row.after:>5}  {tagged(new[row.after])}"
