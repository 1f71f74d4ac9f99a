"""The independent check of the passes: run the code before and after, and compare what it does.

It reads regions straight from their operands and shares no analysis with the passes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from grfscope.vector.evaluator.machine import Event, Machine, Storage
from grfscope.vector.evaluator.values import refines
from grfscope.vector.group import Group
from grfscope.vector.ir import Local

__all__ = ["Storage", "check"]

_TRIALS = 2
_MOST_FAILURES = 5


def check(
    before: Group,
    after: Group,
    storage: Storage | None = None,
    bindings: Mapping[Local, int] | None = None,
    trials: int = _TRIALS,
) -> list[str]:
    """Return what differs. With `storage`, every read of `after` goes through its registers."""
    sizes = {b.label: len(b.instructions) for function in before.functions for b in function.blocks}
    for seed in range(trials):
        first = Machine(before, seed, sizes, bindings or {}, None)
        second = Machine(after, seed, sizes, bindings or {}, storage)
        first.run()
        second.run()
        failures = [*second.failures, *_differences(first, second)]
        if failures:
            return list(dict.fromkeys(failures))[:_MOST_FAILURES]
    return []


def _differences(before: Machine, after: Machine) -> list[str]:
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
    alike = defaultdict(list)
    for each in before.loads:
        alike[each.key].append(each)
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
