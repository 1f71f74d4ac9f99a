"""Describe the loops of a kernel: how deep they run, and where they stand in the source."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from grfscope.gen.analyses.cfg import ControlFlow, Nesting
from grfscope.views.stage import Loop

_STATEMENT = re.compile(r"\s*(?:\w+:\s*)?(?:for|while|do)\b")
_MOST_LINES_ABOVE = 5


def describe_loops(
    flow: ControlFlow,
    nesting: Nesting,
    lines_of: Callable[[int], Sequence[int | None]],
    source: Mapping[int, str],
) -> list[Loop]:
    """`lines_of` gives the source line of each instruction of a block."""
    loops: list[Loop] = []
    for header, body in sorted(flow.bodies.items(), key=lambda each: len(each[1])):
        turning = (at for at in body if any(s == header or s not in body for s in flow.succs[at]))
        branches = sorted(line for at in turning for line in lines_of(at)[-1:] if line)
        start = next((line for at in (header, *sorted(body)) for line in lines_of(at) if line), 0)
        inner = {each.source_line for each in loops if each.header in body}
        # The branches nearly always carry the statement's line. Else it is just above the body.
        likely = [*branches, *range(start, start - _MOST_LINES_ABOVE - 1, -1)]
        stated = (n for n in likely if n not in inner and _STATEMENT.match(source.get(n, "")))
        line = next(stated, branches[0] if branches else start) or None
        loops.append(Loop(header, body, nesting.depth[header], nesting.called(body), line))
    return sorted(loops, key=lambda loop: loop.header)
