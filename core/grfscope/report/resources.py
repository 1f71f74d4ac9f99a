"""A kernel's resources, in words and as JSON."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.queries.resources import Limit, Resources, resources_of
from grfscope.report.authors_view import Part, Row
from grfscope.report.samples import time_parts
from grfscope.support.numbers import count, figure, percent
from grfscope.views.locations import location_json
from grfscope.views.mix import TRIPS, CodeMix, LoopMix, Mix, Work
from grfscope.views.runs import FINAL_CODE, Kernel, Run, Span
from grfscope.views.spans import Paragraph, paragraph
from grfscope.views.stage import Origin

RESOURCES, MIX = "Resources", "Instruction mix of the final code"
_MOST_LOOPS = 8


def resources_json(resources: Resources) -> dict[str, object]:
    slm = resources.slm
    return {
        "threads_per_eu": resources.threads_per_eu,
        "limited_by": resources.limit,
        "slm_bytes": resources.slm_bytes,
        "slm_work_groups": slm.work_groups if slm else None,
        "slm_threads_per_eu": slm.threads_per_eu if slm else None,
        "private_bytes": resources.private_bytes,
        "instructions": resources.instructions,
        "bank_conflicts": resources.bank_conflicts,
    }


def mix_json(code: CodeMix | None) -> dict[str, object]:
    if code is None:
        return dict.fromkeys(("mix", "weighted", "loops"))
    loops = [
        {"block": each.header, "location": location_json(each.location), "depth": each.depth}
        | _counts_json(each.mix)
        for each in code.loops
    ]
    return {"mix": dict(code.whole.counts), "weighted": _counts_json(code.weighted), "loops": loops}


def _counts_json(mix: Mix) -> dict[str, object]:
    return {
        "instructions": mix.instructions,
        "spills": mix.counts[Work.SPILL],
        "fills": mix.counts[Work.FILL],
        "spill_share": round(mix.spill_share, 6),
        "mix": dict(mix.counts),
    }


def resource_parts(kernel: Kernel, run: Run) -> list[Part]:
    """The loops are those of the compiler's final code, whichever run is shown."""
    if not kernel.facts.level.records_spills:
        return []
    taken = resources_of(kernel, run.origin, run.outcome.grf_count)
    rows = [*_rows(taken, kernel.facts.platform), *_width(kernel)]
    parts = [Part(RESOURCES, run.origin, (), rows)]
    parts += time_parts(kernel, run)
    if code := kernel.code_mix():
        parts.append(_mix_part(code, any(each.name == FINAL_CODE for each in run.stages)))
    return [each for each in parts if each.rows or each.lead]


def resources_sentence(kernel: Kernel, run: Run) -> str:
    rows = _rows(resources_of(kernel, run.origin, run.outcome.grf_count), kernel.facts.platform)
    figures = ", ".join(f"{row.amount} {row.name[0].text}" for row in rows)
    return figures and f"{figures}."


def _rows(taken: Resources, platform: str) -> Iterator[Row]:
    def row(amount: str, name: str, about: str = "") -> Row:
        return Row(amount, paragraph(name), about=paragraph(about))

    if (threads := taken.resident_threads) is not None:
        yield row(figure(threads), "threads per EU", _limit(taken, platform))
    if taken.slm_bytes is not None:
        yield row(f"{taken.slm_bytes:,} B", "shared local memory", _local_memory(taken))
    if taken.private_bytes is not None:
        yield row(f"{taken.private_bytes:,} B", "private memory", "per thread")
    if taken.instructions is not None:
        yield row(f"{taken.instructions:,}", "instructions", "in the final code")
    if taken.bank_conflicts is not None:
        about = "reads of one register bank that collide, each counted once even in a loop"
        yield row(f"{taken.bank_conflicts:,}", "bank conflicts", about)


def _width(kernel: Kernel) -> Iterator[Row]:
    if widths := kernel.summary.abandoned_widths:
        names = " and ".join(f"SIMD{each}" for each in widths)
        about = (
            f"the compiler abandoned {names}, which would have spilled; open such an attempt to "
            "see by how much, and why"
        )
        yield Row(str(kernel.facts.simd), paragraph("lanes"), about=paragraph(about))


def _limit(taken: Resources, platform: str) -> str:
    if taken.limit is Limit.SLM:
        return f"limited by shared local memory; the registers allow {taken.threads_per_eu}"
    if taken.limit is Limit.REGISTERS:
        most = taken.most_threads_per_eu
        return f"limited by its {taken.grf_count} registers; {platform} runs up to {most}"
    return f"the most that {platform} runs" if taken.limit else "as the compiler states"


def _local_memory(taken: Resources) -> str:
    about = "per work-group, without `local` arguments"
    if taken.slm is None:
        return about
    if not taken.slm.work_groups:
        return f"{about}; that is more than a work-group can have, so it cannot be launched"
    about += f"; an Xe-core has room for {count(taken.slm.work_groups, 'work-group')}"
    if taken.work_group_size:
        return f"{about} of {count(taken.work_group_size, 'work item')}"
    return f"{about}, so those of under {taken.slm.filling_size:,} work items leave threads idle"


def _mix_part(code: CodeMix, has_links: bool) -> Part:
    def row(mix: Mix, name: Paragraph, place: Paragraph = ()) -> Row:
        kinds = ", ".join(f"{n:,} {work}" for work, n in mix.counts.most_common())
        share = f"{percent(mix.spill_share)} spill code; " * bool(mix.spill_share)
        return Row(f"{mix.instructions:,}", name, place, paragraph(share, kinds))

    def cost(loop: LoopMix) -> tuple[float, int]:
        weight = loop.mix.instructions * TRIPS**loop.depth
        return -weight * loop.mix.spill_share, -weight

    rows = [row(code.whole, paragraph("whole kernel"))]
    for loop in sorted(code.loops, key=cost)[:_MOST_LOOPS]:
        place = Span(str(loop.location or loop.header), instruction=loop.instruction)
        name = "loop" if loop.depth == 1 else f"loop, depth {loop.depth}"
        rows.append(row(loop.mix, paragraph(name), (place if has_links else Span(place.text),)))
    lead = ""
    if code.loops and (share := code.weighted.spill_share):
        lead = (
            f"If every loop runs {TRIPS} times, spills and fills are {percent(share)} of the "
            "instructions that are executed."
        )
    note = "A loop includes its inner loops." * any(each.depth > 1 for each in code.loops)
    if (rest := len(code.loops) - _MOST_LOOPS) > 0:
        note += f" The JSON report lists {count(rest, 'more loop')}."
    return Part(MIX, Origin.RECORDED, paragraph(lead), rows, note.strip())
