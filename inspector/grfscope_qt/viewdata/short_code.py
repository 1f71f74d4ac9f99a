"""Code without what goes without saying, so that a narrow pane still shows the operands."""

from __future__ import annotations

import re
from functools import lru_cache

from grfscope.views.stage import Line, Mention

_OPERAND_COLUMN = 15
_NEEDLESS = re.compile(r"\(0,0\)|(?<=[\w)\]])<1(?:;0|;1,0)?>(?=:)|(?<=\S )(?P<padding> +)")
_LLVM = re.compile(r'(?:%[^ "]+ = |%"[^"]*" = )[a-z]|(?:tail )?call void ')
# The word `call`, the prefix and suffixes of an intrinsic, its operands' types, and attachments.
_LLVM_NEEDLESS = re.compile(
    r"(?<![\w.%])(?:tail )?call (?:void )?|@llvm\.(?:genx\.)?"
    r"|(?:\.(?:v\d+)?[if]\d+)+(?=\()|(?:(?<=[(<])|(?<=, ))(?:<\d+ x \w+>|i\d+|float|half) "
    r"|, !dbg !\d+"
)


def shortened(line: Line) -> Line:
    """Drop padding, zero offsets and contiguous regions. Any other offset or region stays."""
    text, moved = shorten(line.text)
    mentions = tuple(
        [Mention(moved[m.start], moved[m.end], m.value, m.writes) for m in line.mentions]
    )
    return Line(line.id, line.anchor, text, line.role, line.block, line.source_line, mentions)


@lru_cache(maxsize=1024)
def shorten(text: str) -> tuple[str, list[int]]:
    """Return what is left of a text, and where each of its columns went."""
    short, done = "", 0
    moved: list[int] = []
    for match in (_LLVM_NEEDLESS if _LLVM.match(text) else _NEEDLESS).finditer(text):
        start, end = match.span()
        if match.lastgroup == "padding" and not done:
            start = min(max(start, _OPERAND_COLUMN), end)
        moved += range(len(short), len(short) + start - done)
        short, done = short + text[done:start], end
        moved += [len(short)] * (end - start)
    moved += range(len(short), len(short) + len(text) - done + 1)
    return short + text[done:], moved
