"""Code without what goes without saying, so that a narrow pane still shows the operands."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache

from grfscope.view import Line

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
    cuts: list[tuple[int, int]] = []
    for match in (_LLVM_NEEDLESS if _LLVM.match(line.text) else _NEEDLESS).finditer(line.text):
        start, end = match.span()
        if match.lastgroup == "padding" and not cuts:
            start = min(max(start, _OPERAND_COLUMN), end)
        cuts.append((start, end))

    def moved(column: int) -> int:
        return column - sum(min(end, column) - start for start, end in cuts if start < column)

    edges = [0, *(edge for cut in cuts for edge in cut), len(line.text)]
    text = "".join(line.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    mentions = tuple(replace(m, start=moved(m.start), end=moved(m.end)) for m in line.mentions)
    return replace(line, text=text, mentions=mentions)
