"""Sum up what each pass did, in a few words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grfscope.gen.ir import Program
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.runs import Outcome, Stage


def describe_effects(
    outcome: Outcome, stages: Sequence[Stage], decisions: Sequence[Decision], last: Program
) -> dict[str, str]:
    """A pass that changed nothing has no entry."""
    files = {"address-spill": outcome.address_spill, "flag-spill": outcome.flag_spill}
    effects = {name: file.traffic for name, file in files.items() if file and file.traffic}
    # The peak of final code is not that of the colouring.
    if outcome.peak is not None and any(stage.pass_name == "colour" for stage in stages):
        effects["colour"] = f"peak {outcome.peak}"
    if outcome.remat_added or outcome.remat_removed:
        effects["remat"] = f"+{outcome.remat_added or 0} −{outcome.remat_removed or 0}"
    if outcome.spilled:
        size = f", {outcome.spill_bytes:,} B" if outcome.spill_bytes else ""
        effects["grf-spill"] = count(len(outcome.spilled), "value") + size
    splits = {(each.pass_name, each.value) for each in decisions if each.verdict is Verdict.SPLIT}
    for name, values in Counter(name for name, _ in splits).items():
        effects.setdefault(name, count(values, "value"))
    inserted = sum(
        each.pass_name == "grf-spill" and each.verdict in (Verdict.SPILL, Verdict.FILL)
        for each in decisions
    )
    saved = inserted - (outcome.spills or 0) - (outcome.fills or 0)
    if saved > 0 and any(stage.pass_name == "spill-cleanup" for stage in stages):
        effects["spill-cleanup"] = f"−{count(saved, 'message')}"
    if any(stage.pass_name == "allocate" for stage in stages):
        effects["allocate"] = count(_registers_used(last), "register")
    return effects


def _registers_used(program: Program) -> int:
    machine = program.machine
    rows: set[int] = set()
    for variable in program.variables:
        place = program.place(variable)
        if variable.file is File.GRF and place is not None:
            rows.update(range(place // machine.grf_bytes, machine.rows(place + variable.size)))
    return sum(row < machine.grf_count for row in rows)
