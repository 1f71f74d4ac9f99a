"""Find the lines that two stages of one kernel share, by instruction id."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence

from grfscope.views.stage import Role, StageView

_Keyed = list[tuple[Hashable, int]]


def landmarks(before: StageView, after: StageView) -> list[tuple[int, int]]:
    """Return the positions of the lines that both stages have in the same order."""
    first, second, shared = paired(before, after, markers=False)
    if shared:
        return [(first[i][1], second[j][1]) for i, j in shared]
    # Across the lowering of vector code no line stays, but a stage knows what each came from.
    served = {before.locate(line.id, line.anchor): new for new, line in enumerate(after.outlines)}
    return _longest_in_order(sorted((old, new) for old, new in served.items() if old is not None))


def paired(
    before: StageView, after: StageView, markers: bool
) -> tuple[_Keyed, _Keyed, list[tuple[int, int]]]:
    """Return the lines of each stage, and the indices of those that both have in one order."""
    same_run = before.origin is after.origin
    old, new = _keyed(before, same_run, markers), _keyed(after, same_run, markers)
    index_of = {key: index for index, (key, _) in enumerate(new)}
    shared = [(i, index_of[key]) for i, (key, _) in enumerate(old) if key in index_of]
    return old, new, _longest_in_order(shared)


def _keyed(view: StageView, same_run: bool, markers: bool) -> _Keyed:
    """Two runs number what they insert apart, so there an inserted line goes by what it serves."""
    seen: Counter[Hashable] = Counter()
    keyed: _Keyed = []
    for position, line in enumerate(view.outlines):
        if line.role is Role.MARKER and not markers:
            continue
        if same_run or line.id == line.anchor:
            keyed.append((line.id, position))
        else:
            seen[line.anchor, line.role] += 1
            keyed.append(((line.anchor, line.role, seen[line.anchor, line.role]), position))
    return keyed


def _longest_in_order(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the longest subsequence of the pairs whose second members increase."""
    tails: list[int] = []
    tail_pairs: list[int] = []
    previous: list[int] = []
    for index, (_, second) in enumerate(pairs):
        length = bisect_left(tails, second)
        previous.append(tail_pairs[length - 1] if length else -1)
        tails[length : length + 1] = [second]
        tail_pairs[length : length + 1] = [index]
    chain = []
    index = tail_pairs[-1] if tail_pairs else -1
    while index >= 0:
        chain.append(pairs[index])
        index = previous[index]
    return chain[::-1]
