"""Confirm that a rewritten body does what the input does. Nothing here knows the pass."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from grfscope.collector import collector_paused
from grfscope.runs import Progress, no_progress
from grfscope.tree.checker.evaluator import effects
from grfscope.tree.checker.plans import Plans
from grfscope.tree.expressions import Expr
from grfscope.tree.ir import Body

_SMALL_BODY = 2000
_MOST_FAILURES = 20


@collector_paused()
def check(before: Body, after: Body, progress: Progress = no_progress) -> list[str]:
    """Return a sentence for each fault that was found."""
    plans = Plans()
    free = {variable for variable, _ in _undefined(before, plans)}
    failures = [
        f"Line {line} reads {variable.name} where it is not defined."
        for variable, line in _undefined(after, plans)
        if variable not in free
    ]
    if failures:
        return list(dict.fromkeys(failures))[:_MOST_FAILURES]
    trials = [(0, True), (1, False)]
    trials += [(2, True), (3, False), (4, False)] * (len(before.statements) <= _SMALL_BODY)
    for seed, everywhere in trials:
        progress("Evaluating both versions")
        runs = (effects(body, plans, seed, everywhere=everywhere) for body in (before, after))
        for old, new in zip_longest(*runs):
            if old != new:
                return [f"Line {(old or new).line} gives another result than in the input."]
    return []


def _undefined(body: Body, plans: Plans) -> Iterator[tuple[Expr, int]]:
    ends: dict[Expr | None, int] = {}
    for position, statement in enumerate(body.statements):
        for operand in statement.operands:
            for variable in plans[operand].variables:
                if ends.get(variable, 0) <= position:
                    yield variable, statement.line
        ends[statement.variable] = body.ends[position]
