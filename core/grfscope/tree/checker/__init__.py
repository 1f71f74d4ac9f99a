"""Confirm that a rewritten body does what the input does. Nothing here knows the pass."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from grfscope.runs import Progress, no_progress
from grfscope.tree.checker.evaluator import effects
from grfscope.tree.expressions import Expr, variables_in
from grfscope.tree.ir import Body

_SMALL_BODY = 2000
_MOST_FAILURES = 20


def check(before: Body, after: Body, progress: Progress = no_progress) -> list[str]:
    """Return a sentence for each fault that was found."""
    free = {variable for variable, _ in _undefined(before)}
    failures = [
        f"Line {line} reads {variable.name} where it is not defined."
        for variable, line in _undefined(after)
        if variable not in free
    ]
    if failures:
        return list(dict.fromkeys(failures))[:_MOST_FAILURES]
    trials = [(0, True), (1, False)]
    trials += [(2, True), (3, False), (4, False)] * (len(before.statements) <= _SMALL_BODY)
    for seed, everywhere in trials:
        progress("Evaluating both versions")
        runs = (effects(body, seed, everywhere=everywhere) for body in (before, after))
        for old, new in zip_longest(*runs):
            if old != new:
                return [f"Line {(old or new).line} gives another result than in the input."]
    return []


def _undefined(body: Body) -> Iterator[tuple[Expr, int]]:
    ends: dict[Expr | None, int] = {}
    read: dict[Expr, list[Expr]] = {}
    for position, statement in enumerate(body.statements):
        for operand in statement.operands:
            if operand not in read:
                read[operand] = list(variables_in(operand))
            for variable in read[operand]:
                if ends.get(variable, 0) <= position:
                    yield variable, statement.line
        ends[statement.variable] = body.ends[position]
