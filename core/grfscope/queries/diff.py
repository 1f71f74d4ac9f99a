"""The difference between two stages of one kernel, found by instruction id."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct
from rapidfuzz.distance import Indel

from grfscope.queries.renaming import is_renamed, is_respelt
from grfscope.support.patterns import regex
from grfscope.views.runs import FINAL_CODE
from grfscope.views.stage import Role, StageView

_WORD = regex(r"[\w%]+|\S")
_Keyed = list[tuple[Hashable, int]]


class Change(StrEnum):
    SAME = "same"
    CHANGED = "changed"  # the same instruction with other text
    ADDED = "added"
    REMOVED = "removed"


class Row(Struct, frozen=True):
    change: Change
    before: int | None
    after: int | None
    """Positions in the two stages."""
    is_renamed: bool = False
    """It counts as the same, since it only got its registers."""


class Fold(Struct, frozen=True):
    """Rows `start` to `end` are unchanged and hidden."""

    start: int
    end: int


def diff_stages(before: StageView, after: StageView, *, markers: bool = False) -> list[Row]:
    """Pair the lines of two stages. A moved instruction is removed here and added there.

    Lifetime markers come and go by the hundred and execute nothing, so they are left out unless
    `markers` is set.
    """
    old, new, shared = _paired(before, after, markers)
    is_assembled = (before.name == FINAL_CODE) != (after.name == FINAL_CODE)
    is_alike = is_respelt if is_assembled else is_renamed
    rows: list[Row] = []
    next_old = next_new = 0
    for i, j in [*shared, (len(old), len(new))]:
        rows += [Row(Change.REMOVED, position, None) for _, position in old[next_old:i]]
        rows += [Row(Change.ADDED, None, position) for _, position in new[next_new:j]]
        if i < len(old):
            a, b = old[i][1], new[j][1]
            same = before.lines[a].text.split() == after.lines[b].text.split()
            renamed = not same and is_alike(before.lines[a], after.lines[b])
            rows.append(Row(Change.SAME if same or renamed else Change.CHANGED, a, b, renamed))
        next_old, next_new = i + 1, j + 1
    return rows


def landmarks(before: StageView, after: StageView) -> list[tuple[int, int]]:
    """Return the positions of the lines that both stages have in the same order."""
    first, second, shared = _paired(before, after, markers=False)
    if shared:
        return [(first[i][1], second[j][1]) for i, j in shared]
    # Across the lowering of vector code no line stays, but a stage knows what each came from.
    served = {before.locate(line.id, line.anchor): new for new, line in enumerate(after.lines)}
    return _longest_in_order(sorted((old, new) for old, new in served.items() if old is not None))


def fold(rows: Sequence[Row], context: int = 2) -> list[Row | Fold]:
    """Hide the unchanged rows that are further than `context` from a change."""
    folded: list[Row | Fold] = []
    start = 0
    for same, group in groupby(rows, key=lambda row: row.change is Change.SAME):
        end = start + sum(1 for _ in group)
        hidden = Fold(start + context if start else 0, end - context if end < len(rows) else end)
        if same and hidden.end - hidden.start > 1:
            folded += [*rows[start : hidden.start], hidden, *rows[hidden.end : end]]
        else:
            folded += rows[start:end]
        start = end
    return folded


def changed_spans(text: str, other: str) -> list[tuple[int, int]]:
    """Return the character ranges of `text` whose words `other` lacks."""
    words = list(_WORD.finditer(text))
    edits = Indel.opcodes([word[0] for word in words], _WORD.findall(other))
    return [
        (words[edit.src_start].start(), words[edit.src_end - 1].end())
        for edit in edits
        if edit.tag != "equal" and edit.src_end > edit.src_start
    ]


def _paired(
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
    for position, line in enumerate(view.lines):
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
