"""Describe the loops of a kernel: how deep they run, and where they stand in the source."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from grfscope.gen.analyses.cfg import ControlFlow, Nesting
from grfscope.support.patterns import regex
from grfscope.views.locations import Location, Sources
from grfscope.views.stage import Loop

_STATEMENT = regex(r"\s*(?:\w+:\s*)?(?:for|while|do)\b")
_MOST_LINES_ABOVE = 5


def describe_loops(
    flow: ControlFlow,
    nesting: Nesting,
    lines_of: Callable[[int], Sequence[Location | None]],
    sources: Sources,
) -> list[Loop]:
    """`lines_of` gives the location of each instruction of a block."""
    loops: list[Loop] = []
    for header, body in sorted(flow.bodies.items(), key=lambda each: len(each[1])):
        turning = (at for at in body if any(s == header or s not in body for s in flow.succs[at]))
        ends = (each for at in turning for each in lines_of(at)[-1:] if each)
        # A branch out of an inlined function can leave the loop too.
        branches = sorted(ends, key=lambda each: (each.guessed, len(each.inlined_at), each))
        start = next(
            (each for at in (header, *sorted(body)) for each in lines_of(at) if each), None
        )
        inner = {each.location.own_line for each in loops if each.location and each.header in body}
        # The branches nearly always carry the statement's line. Else it is just above the body.
        stated = (
            each
            for each in (*branches, *_lines_above(start))
            if each.own_line not in inner and _STATEMENT.match(sources.text(each))
        )
        location = next(stated, branches[0] if branches else start and start.as_guess())
        loops.append(Loop(header, body, nesting.depth[header], nesting.called(body), location))
    return sorted(loops, key=lambda loop: loop.header)


def _lines_above(start: Location | None) -> Iterator[Location]:
    """Yield the lines up from a location, and then up from each call that it was inlined at."""
    chain = (start, *start.inlined_at) if start else ()
    for at, each in enumerate(chain):
        for line in range(each.line, each.line - _MOST_LINES_ABOVE - 1, -1):
            yield Location(each.path, line, chain[at + 1 :], name=each.name)
