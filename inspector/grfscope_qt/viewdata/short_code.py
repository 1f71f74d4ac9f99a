"""Code without its default regions and types, so that a narrow pane still shows the operands."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec.structs import replace

from grfscope.views.stage import Line

_OPERAND_COLUMN = 15
_NEEDLESS = re.compile(r"\(0,0\)|(?<=[\w)\]])<1(?:;0|;1,0)?>(?=:)|(?<=\S )(?P<padding> +)")
_LLVM = re.compile(r'(?:%[^ "]+ = |%"[^"]*" = )[a-z]|(?:tail )?call void ')
# The word `call`, the prefix and suffixes of an intrinsic, its operands' types, and attachments.
_LLVM_NEEDLESS = re.compile(
    r"(?<![\w.%])(?:tail )?call (?:void )?|@llvm\.(?:genx\.)?"
    r"|(?:\.(?:v\d+)?[if]\d+)+(?=\()|(?:(?<=[(<])|(?<=, ))(?:<\d+ x \w+>|i\d+|float|half) "
    r"|, !dbg !\d+"
)


@lru_cache(maxsize=1024)
def shortened(line: Line) -> Line:
    """Drop padding, zero offsets and contiguous regions. Any other offset or region stays."""
    text, moved = shorten(line.text)
    mentions = [replace(m, start=moved[m.start], end=moved[m.end]) for m in line.mentions]
    return replace(line, text=text, mentions=tuple(mentions))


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
