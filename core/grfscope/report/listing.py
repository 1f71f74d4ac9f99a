"""The table of kernels and attempts, from their headers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from pathlib import Path

from grfscope.loading import attempts_by_kernel, kernel_labels, other_level
from grfscope.loading.names import file_name
from grfscope.queries.resources import resources_of
from grfscope.report.wording import table
from grfscope.support.numbers import count, figure
from grfscope.views.runs import Kernel
from grfscope.views.summary import Summary

_COLUMNS = (
    ("Kernel", "<"), ("Device", "<"), ("Platform", "<"), ("SIMD", ">"), ("GRF", ">"),
    ("Attempt", "<"), ("Shipped", "<"), ("Spill B", ">"), ("Spill regs", ">"), ("dwords/lane", ">"),
    ("Private B", ">"), ("Stack B", ">"), ("Threads/EU", ">"), ("SLM B", ">"),
    ("Bank conflicts", ">"), ("From", "<"), ("Program", "<"),
)  # fmt: skip
_UNKNOWN = "-"


def listing(kernels: Sequence[Kernel]) -> list[str]:
    return table(*listing_rows(kernels))


def listing_rows(kernels: Sequence[Kernel]) -> tuple[list[list[str]], str]:
    """Return the rows and their alignment. Columns that say nothing are left out."""
    named = zip(kernels, kernel_labels(kernels), _programs(kernels), strict=True)
    rows = [[name, *_figures(kernel), program] for kernel, name, program in named]
    kept = [at for at in range(len(_COLUMNS)) if any(row[at] != _UNKNOWN for row in rows)]
    rows.insert(0, [title for title, _ in _COLUMNS])
    align = "".join(_COLUMNS[at][1] for at in kept)
    return [[row[at] for at in kept] for row in rows], align


def tally(kernels: Sequence[Kernel]) -> str:
    """A kernel counts as free of spills only if its files say so."""
    primary = [attempts[0] for attempts in attempts_by_kernel(kernels)]
    total, fates = len(primary), Counter(map(_fate, primary))
    # The two levels of a vector compile are one attempt.
    attempts = sum(not (k.facts.level.is_lowered and other_level(k, kernels)) for k in kernels)
    found = count(total, "kernel") + f" in {attempts:,} attempts" * (attempts > total)
    if fates["unknown"] == total and not any(each.summary.why_unknown for each in primary):
        return f"{found}."
    spilling, unknown = fates["spills"], fates["unknown"]
    parts = [f"{fates['failed']:,} failed to build"] * bool(fates["failed"])
    if spilling:
        parts.append(f"{spilling:,} spill{'s' * (spilling == 1)}")
    elif fates["clean"] == total:
        parts.append("none spills")
    elif fates["clean"]:
        parts.append(f"{fates['clean']:,} without spills")
    parts += [f"{unknown:,} with no recorded spill size"] * bool(unknown)
    verdict = ", ".join(parts)
    if discarded := sum(bool(k.summary.spill_rank) for k in kernels if k.facts.shipped is False):
        verdict += f" as shipped, and {count(discarded, 'discarded attempt')} spilled"
    return f"{found}; {verdict}. Sizes are Recorded, per thread."


def _fate(kernel: Kernel) -> str:
    about = kernel.summary
    if about.failure:
        return "failed"
    if about.spill_rank:
        return "unknown" if kernel.facts.shipped is False else "spills"
    return "clean" if is_free_of_spills(about) else "unknown"


def spilling_kernels(kernels: Sequence[Kernel]) -> list[Kernel]:
    """Leave out the attempts that are known not to have shipped."""
    return [k for k in kernels if k.summary.spill_rank and k.facts.shipped is not False]


def is_free_of_spills(about: Summary) -> bool:
    return not about.failure and 0 in (about.spill_bytes, about.spill_registers)


def remarks_on(about: Summary) -> list[str]:
    """Why the build failed or the size is unknown comes before the other remarks."""
    return list(dict.fromkeys(filter(None, [about.failure, about.why_unknown, *about.remarks])))


def spill_cell(about: Summary) -> str:
    """Empty where the size is simply not in a header."""
    if about.failure:
        return "failed"
    if about.spill_bytes is None and about.is_abandoned:
        return "abandoned"
    if about.spill_bytes is None:
        return "unknown" if about.why_unknown else ""
    return figure(about.spill_bytes)


def _programs(kernels: Sequence[Kernel]) -> list[str]:
    """Tell builds of one name and target apart by the part of their paths that differs."""
    firsts = [attempts[0] for attempts in attempts_by_kernel(kernels)]
    targets = {
        (k.facts.name, k.summary.device, k.facts.platform, k.facts.grf_count) for k in firsts
    }
    if len(targets) == len(firsts):
        return [_UNKNOWN] * len(kernels)
    programs = [_program(kernel) for kernel in kernels]
    known = [each.parts for each in programs if each]
    shared = len(commonprefix(known))  # noqa: RUF071 (it compares whole parts)
    return ["/".join(each.parts[shared:] if each else ()) or _UNKNOWN for each in programs]


def _program(kernel: Kernel) -> Path | None:
    """A renamed dump has no driver's name, so its own stands in."""
    about, path = kernel.summary, kernel.facts.path
    is_renamed = about.build is not None and not file_name(path).is_as_dumped
    return path if is_renamed else about.program


def _figures(kernel: Kernel) -> list[str]:
    facts, about = kernel.facts, kernel.summary
    numbers = (
        about.spill_registers, about.dwords_per_lane, about.private_bytes or None,
        about.stack_bytes or None, resources_of(kernel).resident_threads,
        about.slm_bytes or None, about.bank_conflicts,
    )  # fmt: skip
    return [
        about.device or _UNKNOWN,
        facts.platform or _UNKNOWN,
        str(facts.simd or _UNKNOWN),
        str(facts.grf_count or _UNKNOWN),
        about.attempt if about.can_open or about.retry else _UNKNOWN,
        {True: "yes", False: "no", None: _UNKNOWN}[facts.shipped],
        spill_cell(about) or _UNKNOWN,
        *(_UNKNOWN if number is None else figure(number) for number in numbers),
        " ".join(about.contents),
    ]
