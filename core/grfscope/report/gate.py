"""The verdict of `check`, as text and as JSON."""

from __future__ import annotations

from grfscope.compare.gate import Gate
from grfscope.compare.sides import Side
from grfscope.report.document import document
from grfscope.report.wording import target
from grfscope.support.numbers import count
from grfscope.views.labels import abbreviate
from grfscope.views.stage import Origin

_USUAL_GRF_COUNT = 128


def doubts(gate: Gate) -> list[str]:
    about_kernels = [
        f"{_label(each.side)} in {each.side.kernel.facts.path}: {doubt}"
        for each in gate.rulings
        for doubt in each.doubts
    ]
    return list(dict.fromkeys([*about_kernels, *gate.problems]))


def _label(side: Side, *more: str) -> str:
    device = side.kernel.summary.device
    facts = side.kernel.facts
    registers = f"{facts.grf_count} registers" * (facts.grf_count not in (0, _USUAL_GRF_COUNT))
    about = ", ".join(filter(None, [device, target(facts), registers, *more]))
    return f"{side.label} ({about})" if about else side.label


def gate_text(gate: Gate) -> str:
    lines = [f"FAIL  {each}".replace("\n", "\n      ") for each in gate.failed_builds]
    for ruling in gate.failed + [each for each in gate.rulings if not each.failures]:
        side, facts = ruling.side, ruling.side.kernel.facts
        label = _label(side, side.origin, "did not ship" * (facts.shipped is False))
        if said := [*ruling.failures, *ruling.notes]:
            word = "FAIL" if ruling.failures else "note"
            lines.append(f"{word}  {label} {'; '.join(said)}")
            more = [facts.name] * (facts.name != side.label) + [str(facts.path)]
            lines += [f"      {each}" for each in more if ruling.failures]
    lines += [f"note  {abbreviate(name, 120)} is only in the baseline" for name in gate.gone]
    unbuilt = len(gate.failed_builds)
    ruled = sum(each.has_figure or bool(each.failures or each.notes) for each in gate.rulings)
    judged = count(unbuilt + ruled, "kernel")
    if gate.has_failed:
        lines.append(f"Failed: {unbuilt + len(gate.failed):,} of {judged}.")
    elif gate.has_doubts:
        lines.append(f"No verdict: {len(doubts(gate)):,} could not be checked.")
    else:
        modelled = sum(each.side.origin is Origin.MODEL for each in gate.rulings)
        lines.append(f"Passed: {judged}{f', {modelled:,} by the Model' * bool(modelled)}.")
    return "".join(f"{line}\n" for line in lines)


def gate_json(gate: Gate) -> str:
    kernels = [
        {
            "name": each.side.kernel.facts.name,
            "path": str(each.side.kernel.facts.path),
            "origin": each.side.origin.lower(),
            "spill_bytes": each.side.outcome.spill_bytes,
            "private_bytes": each.side.kernel.summary.private_bytes,
            "baseline_bytes": each.baseline_bytes,
            "failures": each.failures,
            "not_judged": each.doubts,
            "notes": each.notes,
        }
        for each in gate.rulings
    ]
    return document(
        passed=not gate.has_failed and not gate.has_doubts,
        max_spill_bytes=gate.budget,
        max_private_bytes=gate.private_budget,
        kernels=kernels,
        failed_builds=gate.failed_builds,
        only_baseline=gate.gone,
        problems=doubts(gate),
    )
