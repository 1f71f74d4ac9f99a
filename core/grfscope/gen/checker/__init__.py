"""Confirm that an allocation keeps a program's meaning. Shares no analysis with the allocator."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice

from grfscope.gen import opcodes
from grfscope.gen.checker.alignment import on_odd_registers
from grfscope.gen.checker.constraints import broken_rules, misplaced, referenced
from grfscope.gen.checker.flow import RecursiveCallError
from grfscope.gen.checker.operands import misplaced_operands
from grfscope.gen.checker.solver import Solver
from grfscope.gen.checker.source import InputProgram
from grfscope.gen.checker.steps import MismatchError
from grfscope.gen.checker.transfer import MAX_PROBLEMS, EnoughProblemsError, TransferFunction
from grfscope.gen.checker.wording import first_of, sentence
from grfscope.gen.ir import Program, Variable
from grfscope.views.checking import CheckResult

__all__ = ["check"]


def check(before: Program, after: Program) -> CheckResult:
    """Say what is wrong with `after`, the allocation of `before`, and what cannot be told."""
    if [block.succs for block in before.blocks] != [block.succs for block in after.blocks]:
        return CheckResult(("The blocks or their edges have changed.",))
    used = referenced(after)
    places = {v: place for v in used if (place := after.place(v)) is not None}
    if problems := [*islice(misplaced(after, used, places), MAX_PROBLEMS)]:
        return CheckResult(tuple(map(sentence, problems)))
    source = InputProgram(before)
    wrong, skipped = _follow_values(source, after, places)
    found = chain(
        broken_rules(after, places),
        wrong,
        misplaced_operands(source, after, places),
        on_odd_registers(source, after, places),
    )
    return CheckResult(
        tuple(map(sentence, islice(found, MAX_PROBLEMS))),
        tuple(map(sentence, [*skipped, *_beyond_reach(source)])),
    )


def _follow_values(
    source: InputProgram, after: Program, places: Mapping[Variable, int]
) -> tuple[list[str], list[str]]:
    """Return the problems, and what was skipped."""
    transfer = TransferFunction(source)
    try:
        solver = Solver(source, after, places, transfer)
    except RecursiveCallError:
        return [], ["the values in the registers, because a subroutine calls itself"]
    except MismatchError as error:
        return [str(error)], []
    with suppress(EnoughProblemsError):
        solver.solve()
    return [*transfer.problems.values()], [*solver.skipped()]


def _beyond_reach(source: InputProgram) -> Iterator[str]:
    """List what the code does that no variable of it shows."""
    if source.program.uses_stack:
        yield "the saving of registers around stack calls"
    code = source.instructions.values()
    if unknown := sorted({each.opcode for each in code} - opcodes.KNOWN):
        yield f"what unknown opcodes do beyond their operands: {', '.join(unknown)}"
    if source.outright:
        yield f"general registers that the code names outright, in {first_of(source.outright)}"
    if source.overruns:
        yield f"operands that lie past the end of their variable, in {first_of(source.overruns)}"
