"""The JSON of `report` and `why`. Keys may be added, and never changed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from grfscope.loading import attempts_by_kernel
from grfscope.loading.toolchain.reproduction import reproduction
from grfscope.queries.cause import find_cause
from grfscope.queries.resources import resources_of
from grfscope.queries.results import Result, stated_outcome
from grfscope.report.cause import cause_json
from grfscope.report.document import document
from grfscope.report.listing import remarks_on
from grfscope.report.private import private_arrays_json
from grfscope.report.resources import mix_json, resources_json
from grfscope.report.samples import samples_json
from grfscope.report.variables import meaning_json, variables_json
from grfscope.support.errors import InputError
from grfscope.views.lazy_values import with_fate
from grfscope.views.locations import location_json
from grfscope.views.runs import Explanation, Facts, Kernel, Outcome, Run
from grfscope.views.stage import Fate, Value

_Json = dict[str, Any]


def report_json(
    kernels: Sequence[Kernel], entries: Mapping[Kernel, _Json], problems: Sequence[str]
) -> str:
    """`entries` has those of the kernels that were run."""
    primary = {attempts[0] for attempts in attempts_by_kernel(kernels)}
    listed = [
        (entries.get(kernel) or kernel_entry(Result(kernel))) | {"primary": kernel in primary}
        for kernel in kernels
    ]
    return document(kernels=listed, problems=list(problems))


def why_json(explanation: Explanation, values: Sequence[Value]) -> str:
    """`values` are all that the name stands for. The explanation is of the first."""
    decisions = [
        {
            "pass": each.pass_name,
            "rule": each.rule,
            "verdict": each.verdict.value,
            "text": each.text,
            "origin": each.origin.lower(),
        }
        for each in explanation.decisions
    ]
    value, origin = explanation.value, explanation.origin.lower()
    listed = [{"name": each.name, "fate": each.fate, **meaning_json(each)} for each in values]
    return document(
        value=value.name, fate=value.fate, **meaning_json(value), values=listed,
        location=location_json(value.location), origin=origin, decisions=decisions,
    )  # fmt: skip


def why_kernel_json(kernel: Kernel, run: Run, *, may_replay: bool) -> str:
    outcome = _run_entry(kernel, run, may_replay=may_replay)
    return document(
        kernel=kernel.facts.name,
        origin=run.origin.lower(),
        **{key: outcome.get(key) for key in ("spill_bytes", "cause", "variables")},
        private_arrays=private_arrays_json(kernel),
    )


def kernel_entry(result: Result) -> _Json:
    facts, about = result.kernel.facts, result.kernel.summary
    code = result.kernel.code_mix() if result.recorded else None
    return {
        "name": facts.name,
        "demangled": about.display_name,
        "level": facts.level,
        "platform": facts.platform or None,
        "device": about.device or None,
        "simd": facts.simd or None,
        "grf_count": facts.grf_count or None,
        "model_grf_count": _grf_count(facts, result.model) if result.model else None,
        "retry": about.retry,
        "shipped": facts.shipped,
        "abandoned": about.is_abandoned,
        "equals_shipped": about.equals_shipped,
        "path": str(facts.path),
        "profile": facts.profile if about.can_open and facts.profile else None,
        "compiler": about.compiler or None,
        "command": found.command if (found := reproduction(result.kernel)) else None,
        "stated": {
            "spill_bytes": about.spill_bytes,
            "spill_registers": about.spill_registers,
            "spill_dwords_per_lane": about.dwords_per_lane,
            "private_bytes": about.private_bytes,
            "stack_bytes": about.stack_bytes,
        },
        "resources": resources_json(resources_of(result.kernel)) | mix_json(code),
        "samples": samples_json(result.kernel, result.recorded),
        "private_arrays": private_arrays_json(result.kernel),
        "assumed": facts.assumed,
        "notes": remarks_on(about),
        "recorded": _recorded(result),
        "model": _run_entry(result.kernel, result.model) if result.model else None,
    }


def _grf_count(facts: Facts, run: Run) -> int | None:
    return facts.budget(run.origin, run.outcome) or None


def _recorded(result: Result) -> _Json | None:
    if result.recorded:
        return _run_entry(result.kernel, result.recorded, may_replay=bool(result.model))
    return outcome_entry(stated_outcome(result.kernel)) if result.is_stated else None


def _run_entry(kernel: Kernel, run: Run, *, may_replay: bool = True) -> _Json:
    entry = outcome_entry(run.outcome, run)
    with suppress(InputError):  # The entry's notes name the damaged stage.
        entry["cause"] = cause_json(find_cause(kernel, run, may_replay=may_replay))
    return entry


def outcome_entry(outcome: Outcome, run: Run | None = None) -> _Json:
    """Without the run, what only its code can tell is null."""
    try:
        spilled_values = _spilled_values(run) if run else None
        variables = variables_json(run) if run else None
    except InputError as error:
        # The figures need only a part of each dump, so they still stand.
        spilled_values = variables = None
        outcome = replace(outcome, notes=(*outcome.notes, str(error)))
    remat = {"added": outcome.remat_added, "removed": outcome.remat_removed}
    return {
        "pressure": outcome.pressure,
        "peak": outcome.peak,
        "spill_bytes": outcome.spill_bytes,
        "spilled": outcome.spilled,
        "spilled_values": spilled_values,
        "variables": variables,
        "spills": outcome.spills,
        "fills": outcome.fills,
        "fills_in_loops": outcome.fills_in_loops,
        "remat": None if outcome.remat_added is None else remat,
        "flag_spill": outcome.flag_spill and asdict(outcome.flag_spill),
        "address_spill": outcome.address_spill and asdict(outcome.address_spill),
        "virtual_registers": outcome.vector.virtual_registers if outcome.vector else None,
        "peak_bytes": outcome.peak_bytes,
        "cse": asdict(outcome.cse) if outcome.cse else None,
        "cause": None,
        "grf_reason": outcome.grf_reason,
        "over_allowance": outcome.over_allowance,
        "verified": outcome.verified,
        "unchecked": [*outcome.unchecked],
        "failure": outcome.failure,
        "notes": [*outcome.notes, *(outcome.check.failure_notes() if outcome.check else ())],
    }


def _spilled_values(run: Run) -> list[_Json] | None:
    """One for each name in `spilled`, in the same order."""
    if not (names := run.outcome.spilled):
        return None if names is None else []
    spilled = with_fate(run.values, Fate.SPILLED)
    named = {alias: each for each in spilled for alias in each.aliases}
    named |= {each.name: each for each in spilled}
    return [_spilled_value(name, named.get(name)) for name in names]


def _spilled_value(name: str, value: Value | None) -> _Json:
    return {
        "name": name,
        "bytes": value.size if value else None,
        **meaning_json(value),
        "location": location_json(value.location if value else None),
    }
