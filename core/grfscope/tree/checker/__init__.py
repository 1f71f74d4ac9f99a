"""Confirm that a rewritten body does what the input does. Nothing here knows the pass."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from grfscope.support.collector import collector_paused
from grfscope.support.numbers import count
from grfscope.tree.checker.evaluator import effects
from grfscope.tree.checker.plans import Plans
from grfscope.tree.expressions import Expr
from grfscope.tree.ir import LOOPS, Body
from grfscope.views.checking import CheckResult
from grfscope.views.runs import Progress, no_progress

_SMALL_BODY = 2000
_MOST_FAILURES = 20


@collector_paused()
def check(before: Body, after: Body, progress: Progress = no_progress) -> CheckResult:
    plans = Plans()
    free = {variable for variable, _ in _undefined(before, plans)}
    failures = [
        f"Line {line} reads {variable.name} where it is not defined."
        for variable, line in _undefined(after, plans)
        if variable not in free
    ]
    if failures:
        return CheckResult(tuple(dict.fromkeys(failures))[:_MOST_FAILURES])
    trials = [(0, True), (1, False)]
    trials += [(2, True), (3, False), (4, False)] * (len(before.statements) <= _SMALL_BODY)
    finished: set[int] = set()
    for seed, everywhere in trials:
        progress("Evaluating both versions")
        olds = effects(before, plans, seed, everywhere=everywhere, finished=finished)
        for old, new in zip_longest(olds, effects(after, plans, seed, everywhere=everywhere)):
            if old != new:
                line = (old or new).line
                return CheckResult((f"Line {line} gives another result than in the input.",))
    loops = (at for at, each in enumerate(before.statements) if each.kind in LOOPS)
    if cut := [before.statements[at].line for at in loops if at not in finished]:
        which = f"{count(len(cut), 'loop')}, from line {cut[0]}"
        return CheckResult(unchecked=(f"All but the first few trips of {which}.",))
    return CheckResult()


def _undefined(body: Body, plans: Plans) -> Iterator[tuple[Expr, int]]:
    ends: dict[Expr | None, int] = {}
    for position, statement in enumerate(body.statements):
        for operand in statement.operands:
            for variable in plans[operand].variables:
                if ends.get(variable, 0) <= position:
                    yield variable, statement.line
        ends[statement.variable] = body.ends[position]
