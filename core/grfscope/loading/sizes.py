"""The one spill size of an attempt, with that of the functions which it calls."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from grfscope.gen.asm.header import end_of_slots
from grfscope.loading.attempts import Attempt
from grfscope.loading.names import LAST_STAGE
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.target.machine import Machine


def spill_size(attempt: Attempt, machine: Machine) -> int | None:
    """Return None where only a trace or the model can tell."""
    header = attempt.header
    if header is None or attempt.asm is None:
        sizes = [_in_series(each, machine) for each in (attempt, *attempt.callees)]
        return None if None in sizes else sum(filter(None, sizes))
    if header.clues:
        return None if header.clues.why_unknown else header.spill_bytes
    if header.stack_bytes and not header.declares_callees:
        from grfscope.gen.asm.run import asm_run

        # Only their spill messages show how much these callees spill.
        return asm_run(attempt.asm.path, machine).outcome.spill_bytes
    if header.spill_bytes and not header.stack_bytes and not machine.rules.rounds_spill_size:
        # The 2022 header is rounded up to whole registers, and the allocator's own size is not.
        exact = _in_series(attempt, machine) or end_of_slots(read_dump(attempt.asm.path))
        if exact and machine.rows(exact) * machine.grf_bytes == header.spill_bytes:
            return exact
    return header.spill_bytes


def is_finished(attempt: Attempt) -> bool:
    """Return whether its own `.g4` files reach the end of allocation."""
    return any(each.name.stage == LAST_STAGE for each in attempt.g4)


def _in_series(attempt: Attempt, machine: Machine) -> int | None:
    """A later dump drops the declarations that are no longer used, so each round is read."""
    if not is_finished(attempt):
        return None
    stages = (LAST_STAGE, "after.Spill_GRF", "after.spillCleanup")
    with suppress(InputError):  # Opening the kernel reports it.
        end = 0
        for dump in (each for each in attempt.g4[::-1] if each.name.stage.startswith(stages)):
            end = max(end, _end_of_slots(dump.path, has_header=attempt.asm is not None))
            if attempt.header and end >= attempt.header.spill_bytes:
                break  # The header's size is the most that counts.
        return machine.spill_size(end)
    return None


def _end_of_slots(path: Path, *, has_header: bool) -> int:
    """Raise InputError for a dump that is cut off, unless a header will confirm the size."""
    from grfscope.gen.g4.dump import parse_outline

    text = read_dump(path)
    if not has_header:
        parse_outline(text, path)
    return end_of_slots(text)
