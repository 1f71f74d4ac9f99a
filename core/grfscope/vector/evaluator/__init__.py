"""The independent check of the passes: run the code before and after, and compare what it does.

It reads regions straight from their operands and shares no analysis with the passes.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from grfscope.support.grouping import grouped
from grfscope.support.numbers import count
from grfscope.vector.evaluator.machine import Event, Interpreter, Storage
from grfscope.vector.evaluator.values import refines
from grfscope.vector.group import Group
from grfscope.vector.ir import Local
from grfscope.views.checking import CheckResult

__all__ = ["Storage", "check"]

_TRIALS = 2
_MOST_FAILURES = 5


def check(
    before: Group,
    after: Group,
    storage: Storage | None = None,
    bindings: Mapping[Local, int] | None = None,
    trials: int = _TRIALS,
) -> CheckResult:
    """Report the differences. With `storage`, `after` reads its values from their registers."""
    sizes = {b.label: len(b.instructions) for function in before.functions for b in function.blocks}
    reached: set[Local] = set()
    has_ended = False
    for seed in range(trials):
        first = Interpreter(before, seed, sizes, bindings or {}, None)
        second = Interpreter(after, seed, sizes, bindings or {}, storage)
        first.run()
        second.run()
        failures = [*second.failures, *_differences(first, second)]
        if failures:
            return CheckResult(tuple(dict.fromkeys(failures))[:_MOST_FAILURES])
        reached |= first.reached
        has_ended |= not (first.is_cut_off or first.is_undefined)
    return CheckResult(unchecked=tuple(_skipped(before, reached, has_ended)))


def _skipped(group: Group, reached: set[Local], has_ended: bool) -> Iterator[str]:
    blocks = [block for function in group.functions for block in function.blocks]
    if missed := [block for block in blocks if block.label not in reached]:
        yield (
            f"The vector passes in {len(missed):,} of {count(len(blocks), 'block')}, from line "
            f"{missed[0].instructions[0].line}: the trial data never leads there."
        )
    if not has_ended:
        yield (
            "The vector passes to the kernel's end: every trial stopped in a long loop, or at a "
            "branch on an undefined value."
        )


def _differences(before: Interpreter, after: Interpreter) -> list[str]:
    expected, is_whole = before.events, not (before.is_undefined or before.is_cut_off)
    found = after.events if is_whole else after.events[: len(expected)]
    for old, new in zip(expected, found, strict=False):
        if old.key != new.key:
            return [f"The {_place(old)} no longer runs in its turn."]
        if at := _changed_operand(old, new):
            return [f"Operand {at} of the {_place(old)} gets another value."]
    if len(expected) != len(found):
        return [f"{len(found)} operations with effects run, instead of {len(expected)}."]
    # A load at another place gives other data, which shows above. Its vector operands do not.
    alike = grouped((each.key, each) for each in before.loads)
    last = None if is_whole else len(expected)
    for new in after.loads:
        olds = alike[new.key] if new.key[1] != last else []
        if olds and all(_changed_operand(old, new) for old in olds):
            return [f"An operand of the {_place(new)} gets another value."]
    return []


def _place(event: Event) -> str:
    return f"{event.instruction.op} in line {event.instruction.line}"


def _changed_operand(old: Event, new: Event) -> int | None:
    pairs = enumerate(zip(old.operands, new.operands, strict=True), 1)
    return next((at for at, (wanted, given) in pairs if not refines(wanted, given)), None)
