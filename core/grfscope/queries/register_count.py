"""Why a kernel has its register count, and why the finalizer abandons its width."""

from __future__ import annotations

from grfscope.options.settings import Options
from grfscope.views.runs import Kernel, Outcome, Run
from grfscope.views.stage import Origin


def count_reason(kernel: Kernel, run: Run, *, may_replay: bool) -> tuple[int, str] | None:
    """Return the run's count and the model's reason for it, or None if the count was asked for."""
    chooses = kernel.machine is not None and kernel.machine.chooses_grf_count
    outcome = _modelled(kernel, run, may_replay and chooses)
    if outcome is None or not (outcome.grf_reason and outcome.grf_count):
        return None
    count = run.outcome.grf_count or kernel.facts.grf_count
    if count == outcome.grf_count:
        return count, outcome.grf_reason
    return count, f"The model cannot say, since it does not end with {count}. {outcome.grf_reason}"


def abandonment(kernel: Kernel, run: Run, *, may_replay: bool) -> str | None:
    """Return why -abortonspill ends this compile, unless the files show that it was finished."""
    may_abort = kernel.machine is not None and kernel.machine.has("-abortonspill")
    if not may_abort or (run.origin is Origin.RECORDED and kernel.summary.spill_bytes is not None):
        return None
    outcome = _modelled(kernel, run, may_replay)
    return outcome.over_allowance if outcome else None


def _modelled(kernel: Kernel, run: Run, may_replay: bool) -> Outcome | None:
    if run.origin is Origin.MODEL:
        return run.outcome
    can_replay = may_replay and kernel.has_model and not kernel.facts.is_what_if
    model = kernel.model(Options()) if can_replay else None
    return model.outcome if model else None
