"""Candidate edits, derived from a run's decisions. The most promising come first."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from grfscope.gen.history import History
from grfscope.options.settings import OPTIONS, Options
from grfscope.support.errors import GrfscopeError
from grfscope.target.machine import Machine
from grfscope.tuning.changes import FAIL_SAFE_ROUND, Edit
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.stage import LOOP_WEIGHT

_LATER_ROUNDS = 3
_LAXER = {
    "split-loops.scalar_margin": 0,
    "split-loops.small_share": 1.1,
    "split-loops.medium_share": 1.1,
    "split-loops.large_share": 1.0,
    "split-scalars.min_distance": 50,
    "split-scalars.move_share": 4.0,
}
"""Laxer values for the thresholds whose refusals do not say which value would allow them."""


def candidate_edits(
    history: History, options: Options, only: Collection[str] | None = None
) -> tuple[Edit, ...]:
    """With `only`, the decisions about values of other names are passed over."""
    if not history.spilled:
        return ()
    if only is not None:
        kept = {None, *(each.id for each in history.prepared.variables if each.label in only)}
        history = replace(history, decisions=[d for d in history.decisions if d.value in kept])
    candidates = []
    for edit in dict.fromkeys(_candidates(history, options)):
        if edit.key not in OPTIONS:
            candidates.append(edit)
            continue
        with suppress(GrfscopeError):  # The value may be outside the option's range.
            value = OPTIONS[edit.key].convert(edit.value)
            if value != options.value(edit.key):
                candidates.append(Edit(edit.key, value))
    return tuple(dict.fromkeys(candidates))


def likely_edits(machine: Machine) -> Iterator[Edit]:
    """Yield the finalizer options that pay on many kernels, whatever the decisions were."""
    has_remat = machine.simd < machine.grf_bytes or machine.is_cm or machine.has("-forceremat")
    remat = Edit("remat", False) if has_remat else Edit("remat.any_width", True)
    edits = Edit("colour.new_spill_cost", True), remat, Edit("grf-spill.fail_safe", False)
    yield from (each for each in edits if not machine.has(each.flag or ""))


def _candidates(history: History, options: Options) -> Iterator[Edit]:
    changed_code = {stage.pass_name for stage in history.stages}
    decisions = history.decisions
    yield from likely_edits(history.prepared.machine)
    yield from _flips(history)
    for name in ("split-scalars", "split-loops"):
        if name in changed_code:
            yield Edit(name, False)
    if any(each.option == FAIL_SAFE_ROUND for each in decisions):
        yield Edit(FAIL_SAFE_ROUND, options.grf_spill.fail_safe_round + _LATER_ROUNDS)
    yield from _spill_code(history, options)
    for each in decisions:
        if each.verdict is Verdict.REFUSED and each.option in _LAXER:
            yield Edit(each.option, _LAXER[each.option])
    if history.remat_added:
        remat = options.remat
        yield Edit("remat.min_distance", remat.min_distance * 4)
        yield Edit("remat.reuse_distance", remat.reuse_distance // 4)
        yield Edit("remat.max_uses", remat.max_uses // 3)
    if any(each.loop_depth and each.verdict in (Verdict.SPILL, Verdict.FILL) for each in decisions):
        yield Edit("colour.loop_weight", 16)
        yield Edit("colour.loop_weight", 2)
    if any(each.message for each in history.prepared.instructions()):
        yield Edit("colour.split_sends", False)
    if any(each.pass_name == "remat" and each.verdict is Verdict.REFUSED for each in decisions):
        yield Edit("remat.pressure", options.remat.pressure * 2 // 3)


def _flips(history: History) -> Iterator[Edit]:
    """Relax each threshold to allow all its refusals, then half. Spilled values count first."""
    spilled = {variable.origin.id for variable in history.spilled}
    refusals: dict[str, list[Decision]] = defaultdict(list)
    weight: Counter[str] = Counter()
    for each in history.decisions:
        if each.option and each.flip is not None:
            refusals[each.option].append(each)
            matters = each.value is None or each.value in spilled
            weight[each.option] += matters * LOOP_WEIGHT**each.loop_depth
    for key, _ in weight.most_common():
        relevant = [each for each in refusals[key] if each.value in spilled] or refusals[key]
        default = float(OPTIONS[key].default)
        flips = sorted((each.flip or 0 for each in relevant), key=lambda flip: abs(flip - default))
        yield Edit(key, flips[-1])
        yield Edit(key, flips[len(flips) // 2])


def _spill_code(history: History, options: Options) -> Iterator[Edit]:
    if not any(stage.pass_name == "grf-spill" for stage in history.stages):
        return
    cleanup = options.spill_cleanup
    if any(stage.name == "grf-spill.2" for stage in history.stages):
        yield Edit("spill-cleanup", False)  # Merged fills are wide, and can cause further spills.
    yield Edit("spill-cleanup.window", cleanup.window * 3)
    yield Edit("spill-cleanup.tight_window", cleanup.window)
    yield Edit("spill-cleanup.forward_window", cleanup.forward_window * 3)
