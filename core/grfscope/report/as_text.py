"""The text of `report`, `why` and `options`."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from grfscope.loading.toolchain.reproduction import reproduction
from grfscope.options.settings import OPTIONS, PASSES, Options
from grfscope.queries.agreement import is_far
from grfscope.queries.resources import threads_in
from grfscope.queries.results import Result, model_arguments, provenance
from grfscope.report import traffic
from grfscope.report.authors_view import CAUSE, Part, authors_view, no_cause
from grfscope.report.expressions import expressions
from grfscope.report.listing import listing, remarks_on, tally
from grfscope.report.resources import resource_parts
from grfscope.report.samples import time_parts
from grfscope.report.wording import headline, peak, table, target
from grfscope.support.grouping import grouped
from grfscope.support.numbers import count
from grfscope.views.runs import Explanation, Kernel, Run, Span
from grfscope.views.stage import Origin

_WIDTH = 100
_BELOW = " " * 10
_UNKNOWN = "-"
_MOST_FAILURES = 5


def report_text(kernels: Sequence[Kernel], details: Mapping[Kernel, str]) -> str:
    """List the kernels, unless there is just the one, and add the details of those with runs."""
    told = [details[kernel] for kernel in kernels if details.get(kernel)]
    if len(kernels) > 1 or not told:
        remarks = _remarks(kernel for kernel in kernels if not details.get(kernel))
        told.insert(0, join([[tally(kernels)], listing(kernels), _discarded(kernels), remarks]))
    return "\n".join(told)


def kernel_details(result: Result, options: Options) -> str:
    return join(_details(result, options)) if result.runs else ""


def why_text(explanation: Explanation) -> str:
    title = f"{explanation.value.name} · {explanation.heading} · {explanation.origin}"
    parts = [[title, *filter(str.strip, [f"  {explanation.source_text.strip()}"])]]
    for section in explanation.sections:
        label = "" if section.is_advice else f" ({section.origin})"
        lines = [section.title + label] if section.title else []
        for paragraph in section.paragraphs:
            lines += wrap(paragraph_text(paragraph), "  ", "    ")
        parts.append(lines)
    return join(parts)


def why_kernel_text(kernel: Kernel, run: Run, *, may_replay: bool) -> str:
    parts = [*authors_view(kernel, run, may_replay=may_replay), *time_parts(kernel, run)]
    summed_up = headline(kernel.facts, run, threads=threads_in(kernel, run))
    title = f"{summed_up}  [{provenance(kernel, run)}]"
    said = [] if any(each.title == CAUSE for each in parts) else [no_cause(run)]
    return join([[title], *(wrap(each, "", "") for each in said), *map(part_text, parts)])


def part_text(part: Part) -> list[str]:
    """Align the rows' first cells, and wrap the last beside them, or below if they are wide."""
    lines = [f"{part.title} ({part.origin})" if part.origin else part.title]
    lines += wrap(paragraph_text(part.lead), "  ", "  ")
    rows = [
        [row.amount, *map(paragraph_text, (row.name, row.place, row.about))] for row in part.rows
    ]
    used = [column for column in zip(*rows, strict=True) if any(column)]
    if len(used) > 1:
        starts = table(
            [[*cells, "|"] for cells in zip(*used[:-1], strict=True)],
            ">" + "<" * (len(used) - 1),
            "    ",
        )
        for start, last in zip(starts, used[-1], strict=True):
            first = start.removesuffix("|")
            if last and len(first) <= _WIDTH // 2:
                lines += wrap(last, first, " " * len(first))
            else:
                lines += [first.rstrip(), *wrap(last, _BELOW, _BELOW)]
    return lines + wrap(part.note, "  ", "  ")


def paragraph_text(paragraph: Iterable[Span]) -> str:
    return "".join(
        f"[--set {span.setting[0]}={span.setting[1]:g}]" if span.setting else span.text
        for span in paragraph
    )


def options_text() -> str:
    passes = [[each.name, "on" if each.on_by_default else "off", each.help] for each in PASSES]
    parts = [["Passes (--enable PASS, --disable PASS)", *table(passes, "<<<", "  ")]]
    lines = ["Options (--set KEY=VALUE, --options FILE.toml)"]
    for key, spec in OPTIONS.items():
        lines.append(f"  {key} = {str(spec.default).lower()}  ({spec.allowed})")
        lines += wrap(spec.help, "      ", "      ")
    return join([*parts, lines])


def join(parts: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def wrap(text: str, first: str, further: str) -> list[str]:
    if "\n" in text:
        return (first + text.replace("\n", f"\n{further}")).split("\n")
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=further, break_long_words=False,
        break_on_hyphens=False,
    )  # fmt: skip


def bullets(title: str, sentences: Iterable[str]) -> list[str]:
    lines = [line for each in dict.fromkeys(sentences) for line in wrap(each, "  - ", "    ")]
    return [title, *lines] if lines else []


def _discarded(kernels: Iterable[Kernel]) -> list[str]:
    lost = (
        k for k in kernels if k.is_in_place and k.facts.shipped is False and k.summary.spill_rank
    )
    return [f"To see a discarded attempt, open its file: {k.facts.path}" for k in islice(lost, 1)]


def _remarks(kernels: Iterable[Kernel]) -> list[str]:
    named: dict[str, dict[str, None]] = {}
    for kernel in kernels:
        for remark in remarks_on(kernel.summary):
            named.setdefault(remark, {})[kernel.facts.short_name] = None
    return bullets("Notes", (f"{', '.join(names)}: {remark}" for remark, names in named.items()))


def _details(result: Result, options: Options) -> Iterator[list[str]]:
    facts, about = result.kernel.facts, result.kernel.summary
    edited = model_arguments(result.kernel, options) if result.model else ""
    main = result.main(options)
    heading = f"{headline(facts, main)}  [{provenance(result.kernel, main)}]"
    yield [
        heading,
        "=" * min(len(heading), _WIDTH),
        *[about.display_name] * (about.display_name not in heading),
        built_for(result.kernel),
        f"From {facts.path}",
        *[f"Model options: {edited}"] * bool(edited),
    ]
    yield from map(part_text, authors_view(result.kernel, main, may_replay=bool(result.model)))
    yield table(figure_rows(result), "<" * (1 + len(result.runs)), "  ")
    yield traffic.peak_place(main)
    yield traffic.spilled_values(main)
    yield traffic.loops(main)
    yield from map(part_text, resource_parts(result.kernel, main))
    yield from expressions(main)
    if found := reproduction(result.kernel):
        yield ["To reproduce", *wrap(found.about, "  ", "  "), f"  $ {found.command}"]
    yield bullets("Assumed", facts.assumed)
    yield bullets("Notes", [*([] if edited else _disagreement(result)), *notes_on(result)])


def built_for(kernel: Kernel) -> str:
    facts, about = kernel.facts, kernel.summary
    shipped = {True: "shipped", False: "did not ship", None: ""}[facts.shipped]
    attempt = about.attempt if about.retry else "first attempt" if shipped else ""
    registers = count(facts.grf_count, "register") if facts.grf_count else ""
    built = [target(facts), registers, attempt, shipped]
    built += [facts.profile and f"{facts.profile} compiler profile", about.compiler]
    return ", ".join(filter(None, built))


def notes_on(result: Result) -> list[str]:
    remarks = remarks_on(result.kernel.summary)
    return [*checker_notes(result), *_scratch(result), *remarks, *_run_notes(result)]


def figure_rows(result: Result) -> list[list[str]]:
    """A row of headings, and a column for each run."""
    columns = [_column(run, result.kernel) for run in result.runs]
    rows = [["", *(provenance(result.kernel, run) for run in result.runs)]]
    for title in columns[0]:
        if any(column[title] for column in columns):
            rows.append([title, *(column[title] or _UNKNOWN for column in columns)])
    return rows


def _column(run: Run, kernel: Kernel) -> dict[str, str | None]:
    def number(value: int | None) -> str | None:
        return None if value is None else f"{value:,}"

    outcome = run.outcome
    size, remat, removed = outcome.spill_bytes, outcome.remat_added, outcome.remat_removed or 0
    registers = outcome.vector.virtual_registers if outcome.vector else {}
    return {
        "Virtual registers": ", ".join(f"{n:,} {kind}" for kind, n in registers.items() if n),
        "Peak bytes": None if outcome.cse else number(outcome.peak_bytes),
        "Peak pressure": None if outcome.peak is None else peak(kernel.facts, run),
        "Spill size": None if size is None else f"{size:,} B",
        "Spilled values": None if outcome.spilled is None else number(len(outcome.spilled)),
        "Spills": number(outcome.spills),
        "Fills": number(outcome.fills),
        "Fills in loops": number(outcome.fills_in_loops),
        "Remat": None if remat is None else f"{remat:,} added, {removed:,} removed",
        "Flag spills": outcome.flag_spill.traffic if outcome.flag_spill else None,
        "Address spills": outcome.address_spill.traffic if outcome.address_spill else None,
        "Shared expressions": number(outcome.cse.shared if outcome.cse else None),
        "Skipped expressions": number(outcome.cse.skipped if outcome.cse else None),
        "Operations saved": number(outcome.cse.operations_saved if outcome.cse else None),
        "Allocation": "failed" if outcome.failure else None,
        "Checker": _checker(run),
    }


def _checker(run: Run) -> str | None:
    if check := run.outcome.check:
        return "FAILED" if check.failures else check.verdict
    return "not checked" if run.origin is Origin.MODEL else None


def _disagreement(result: Result) -> Iterator[str]:
    sizes = [run.outcome.spill_bytes for run in result.runs]
    if len(sizes) == 2 and (theirs := sizes[0]) is not None and (ours := sizes[1]) is not None:
        gap = abs(ours - theirs)
        if is_far(theirs, ours):
            share = f" ({gap / theirs:.0%})" if theirs else ""
            yield (
                f"The model spills {gap:,} B{share} {'more' if ours > theirs else 'less'} than the "
                "compiler did. Read its what-ifs for this kernel as changes from its own figure."
            )


def _scratch(result: Result) -> Iterator[str]:
    about = result.kernel.summary
    if about.spill_bytes and about.spill_registers and about.dwords_per_lane:
        yield (
            f"The {about.spill_bytes:,} B of spills per thread are "
            f"{count(about.spill_registers, 'register')}, or "
            f"{count(about.dwords_per_lane, 'dword')} per lane."
        )
    if about.private_bytes:
        yield f"Private memory takes {about.private_bytes:,} B per thread. It is not a spill."
    if about.stack_bytes:
        yield f"{about.stack_bytes:,} B per thread are reserved for the stack. That is not a spill."


def checker_notes(result: Result) -> list[str]:
    """Say what failed and what was skipped."""
    checks = [run.outcome.check for run in result.runs if run.outcome.check]
    return [
        note
        for check in checks
        for note in (*check.failure_notes(_MOST_FAILURES), *check.unchecked_notes())
    ]


def _run_notes(result: Result) -> Iterator[str]:
    notes = ((n, run) for run in result.runs for n in (run.outcome.failure, *run.outcome.notes))
    origins = grouped((note, run.origin) for note, run in notes if note)
    return (f"{' and '.join(named)}: {note}" for note, named in origins.items())
