"""Confirm that an allocation keeps a program's meaning. Shares no analysis with the allocator."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice

from grfscope.gen.checker.constraints import broken_rules, misplaced, referenced
from grfscope.gen.checker.solver import Solver
from grfscope.gen.checker.source import Source
from grfscope.gen.checker.steps import MismatchError
from grfscope.gen.checker.transfer import MAX_PROBLEMS, EnoughProblemsError, Transfer
from grfscope.gen.checker.wording import sentence
from grfscope.gen.ir import Program

__all__ = ["check"]


def check(before: Program, after: Program) -> list[str]:
    """Return the first few things that are wrong with `after`, the allocation of `before`."""
    if [block.succs for block in before.blocks] != [block.succs for block in after.blocks]:
        return ["The blocks or their edges have changed."]
    used = referenced(after)
    problems = list(misplaced(after, used))
    if not problems:
        problems = [*broken_rules(after, used), *_wrong_values(before, after)]
    return [sentence(problem) for problem in islice(problems, MAX_PROBLEMS)]


def _wrong_values(before: Program, after: Program) -> list[str]:
    source = Source(before)
    transfer = Transfer(source)
    try:
        with suppress(EnoughProblemsError):
            Solver(source, after, transfer).solve()
    except MismatchError as error:
        return [str(error)]
    return list(transfer.problems.values())
