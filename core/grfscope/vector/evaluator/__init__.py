"""The independent check of the passes: run the code before and after, and compare what it does.

It reads regions straight from their operands and shares no analysis with the passes.
"""

from __future__ import annotations

from collections.abc import Mapping

from grfscope.vector.evaluator.machine import Event, Machine, Storage
from grfscope.vector.evaluator.values import refines
from grfscope.vector.group import Group
from grfscope.vector.ir import Local
from grfscope.vector.operations import message_of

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
    kept = {event.key for event in after.events}
    expected = [each for each in before.events if each.key in kept or not _only_reads(each)]
    found = after.events[: len(expected)] if before.is_undefined else after.events
    for old, new in zip(expected, found, strict=False):
        where = f"{old.instruction.op} in line {old.instruction.line}"
        if old.key != new.key:
            return [f"The {where} no longer runs in its turn."]
        for at, (wanted, given) in enumerate(zip(old.operands, new.operands, strict=True)):
            if not refines(wanted, given):
                return [f"Operand {at + 1} of the {where} gets another value."]
    if len(expected) != len(found):
        return [f"{len(found)} operations with effects run, instead of {len(expected)}."]
    return []


def _only_reads(event: Event) -> bool:
    message = message_of(event.instruction.op)
    return message is not None and message.only_reads
