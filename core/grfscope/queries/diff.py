"""The difference between two stages of one kernel, found by instruction id."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from itertools import groupby

from msgspec import Struct
from rapidfuzz.distance import Indel

from grfscope.queries.pairing import paired
from grfscope.queries.renaming import is_renamed, is_respelt
from grfscope.support.patterns import regex
from grfscope.views.runs import FINAL_CODE
from grfscope.views.stage import StageView

_WORD = regex(r"[\w%]+|\S")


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
    old, new, shared = paired(before, after, markers)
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
