"""The author's view of a kernel: why it spills, what would help, and its arrays in memory.

The text, the HTML page and the window's pane all draw these parts.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from grfscope.queries.advice import Advice, estimate_advice, freed_by, reload_points
from grfscope.queries.cause import Cause, CauseKind, Demand, find_cause
from grfscope.queries.register_count import abandonment, count_reason
from grfscope.queries.variables import LiveVariable
from grfscope.report.advice import (
    advice_sentence,
    reload_caveat,
    saving,
    variable_link,
    whole_registers,
)
from grfscope.report.cause import cause_sentences
from grfscope.report.places import Places
from grfscope.report.private import loop_traffic
from grfscope.support.grouping import grouped
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.private import PrivateArray
from grfscope.views.runs import FINAL_CODE, Kernel, Run, Span
from grfscope.views.spans import Paragraph, Piece, paragraph
from grfscope.views.stage import Origin, StageView, Value
from grfscope.views.variables import VariableKind

CAUSE, HELP, PRIVATE = "Why it spills", "What would help", "Private arrays in memory"
_MOST_HOLDERS = 6
_LEAST_SHOWN_SHARE = 0.01
_MOST_LOOPS = 4
_MOST_ALIKE = 3


class Row(Struct, frozen=True):
    amount: str
    name: Paragraph
    place: Paragraph = ()
    about: Paragraph = ()
    values: Sequence[Value] = ()
    """What the row unfolds into."""

    @property
    def value_names(self) -> list[str]:
        """The element or member of each value where that is known, such as `acc[3]`."""
        return [str(each.variable or each.name) for each in self.values]


class Part(Struct, frozen=True):
    title: str
    origin: Origin | None
    """None for advice, which is neither recorded nor a run of the model."""
    lead: Paragraph
    rows: Sequence[Row] = ()
    note: str = ""


def authors_view(kernel: Kernel, run: Run, *, may_replay: bool = True) -> list[Part]:
    """Return no part for a kernel that has no spills, private memory or chosen register count."""
    parts = []
    if cause := find_cause(kernel, run, may_replay=may_replay):
        rows = [*_holders(cause.registers)]
        parts += [Part(CAUSE, cause.origin, cause_sentences(cause), rows), *_help(kernel, cause)]
    parts += _finalizers_choices(kernel, run, may_replay)
    if arrays := kernel.private_arrays():
        parts.append(_private(kernel, arrays, Places(run.view(run.main_stage))))
    return parts


def no_cause(run: Run) -> str:
    """Say why the view has no cause."""
    if run.outcome.spill_bytes == 0:
        return "It spills no general register."
    if run.main_stage == FINAL_CODE and run.outcome.spilled is None:
        return "A disassembly does not show why. --recompile of its binary gets the dumps that do."
    if run.outcome.spill_bytes:
        return "Its spills are not in these stages. Open its .asm, or the dumps of its callees."
    return "This run does not allocate registers to the end, so it has no spills to explain."


def _finalizers_choices(kernel: Kernel, run: Run, may_replay: bool) -> Iterator[Part]:
    if reason := count_reason(kernel, run, may_replay=may_replay):
        yield Part(f"Why it has {reason[0]} registers", Origin.MODEL, paragraph(reason[1]))
    if excess := abandonment(kernel, run, may_replay=may_replay):
        note = "With -abortonspill the compiler stops there, and the driver tries fewer lanes."
        yield Part("Why this width is abandoned", Origin.MODEL, paragraph(excess), note=note)


def _holders(demand: Demand) -> Iterator[Row]:
    least = _LEAST_SHOWN_SHARE * demand.wanted
    shown = [each for each in demand.variables[:_MOST_HOLDERS] if each.registers >= least]
    places = Places(demand.view)
    for each in shown:
        place = places.link(each.location)
        about = paragraph(*_about(each, demand, places))
        yield Row(
            str(whole_registers(each.registers)), (variable_link(each),), place, about, each.values
        )
    if rest := demand.variables[len(shown) :]:
        values = [value for each in rest for value in each.values]
        size = str(whole_registers(sum(each.registers for each in rest)))
        if shown:
            yield Row(size, paragraph(count(len(values), "more value")), values=values)
        else:
            yield Row(size, paragraph(count(len(values), "value")), (), _alike(rest), values)


def _alike(variables: Sequence[LiveVariable]) -> Paragraph:
    """Where no variable or line stands out, say what the values are across the lines."""
    groups = grouped(("named variables" if v.source else v.label, v.registers) for v in variables)
    largest = sorted(groups, key=lambda label: -sum(groups[label]))[:_MOST_ALIKE]
    shares = (f"{whole_registers(sum(groups[label]))} in {label}" for label in largest)
    return paragraph(f"no variable stands out: {', '.join(shares)}")


def _about(variable: LiveVariable, demand: Demand, places: Places) -> Iterator[Piece]:
    view = demand.view
    if variable.kind is VariableKind.ADDRESS:
        yield "computed early"
    else:
        yield variable.kind.phrase
    loads = Counter(v.location for v in variable.values if v.description.is_load and v.location)
    for loaded, _ in loads.most_common(1):
        if str(loaded) != str(variable.location) or loaded.inlined_at:
            yield paragraph("; loaded at ", places.link(loaded))
            yield from (paragraph(", inlined at ", places.link(at)) for at in loaded.inlined_at)
    if variable.kind not in (VariableKind.LOOP_CARRIED, VariableKind.INVARIANT):
        later = (live.uses[bisect_right(live.uses, demand.position) :] for live in variable.ranges)
        first = min((uses[0] for uses in later if uses), default=None)
        line = None if first is None else view.lines[first]
        if line and line.location and line.location.own_line != variable.location:
            yield paragraph("; next used at ", Span(str(line.location), instruction=line.id))
    if spilled := len(variable.spilled):
        total = len(variable.ranges)
        yield "; spilled" if total == 1 else f"; {spilled:,} of {total:,} values spilled"


def _help(kernel: Kernel, cause: Cause) -> Iterator[Part]:
    if cause.kind is CauseKind.FORCED:
        return
    demand, rows = cause.registers, []
    if cause.kind is CauseKind.FLAGS:
        text = "Compute each condition next to its use, and keep fewer of them across the loop"
        rows.append(Row("fewer flags", paragraph(text)))
    spilled = sum(value.registers for each in demand.variables for value in each.spilled)
    # Where the registers should have been enough, those that were spilled are what is missing.
    is_over = demand.wanted > demand.usable
    excess = demand.wanted - demand.usable if is_over else whole_registers(spilled)
    advice = estimate_advice(demand.view, demand.variables, excess)
    rows += [
        Row(saving(each), (*advice_sentence(each), *_reloads(demand.view, each))) for each in advice
    ]
    budget = demand.view.budget[File.GRF]
    larger = (
        n for n in (kernel.machine.platform.grf_counts if kernel.machine else ()) if n > budget
    )
    if size := next((n for n in larger if n - budget >= cause.peak - demand.usable), None):
        verb = "Or compile" if rows else "Compile"
        text = f"{verb} for {size} registers, which leaves fewer threads to hide latency"
        rows.append(Row(f"+{size - budget} registers", paragraph(text)))
    note = f"These are counted at the fullest point, where {excess} must go"
    note += "." if freed_by(advice) >= excess else "; the rest is spread over small variables."
    if not is_over:
        note = "The registers would be enough if they were packed, so a little more room may do."
    if kernel.has_model:
        note += " The tune command and the To zero pane check such edits with the model."
    if rows:
        yield Part(HELP, None, (), rows, note + reload_caveat(advice))


def _with_call(location: Location) -> str:
    """A function's line can run twice, and only the call tells which time is meant."""
    return str(location) + "".join(f" (inlined at {at})" for at in location.inlined_at[:1])


def _reloads(view: StageView, advice: Advice) -> Paragraph:
    """One reload frees nothing between uses that are far apart, so name the places."""
    lines = [view.lines[at] for at in reload_points(view, advice)]
    places = [Span(_with_call(at), instruction=line.id) for line in lines if (at := line.location)]
    if len(places) < 2:
        return ()
    more = f", and in {count(len(places) - 2, 'more place')}" * (len(places) > 2)
    return paragraph(". Load it before ", places[0], " and again before ", places[1], more)


def _private(kernel: Kernel, arrays: Sequence[PrivateArray], places: Places) -> Part:
    size = kernel.summary.private_bytes
    per_thread = f", {size:,} B per thread" if size else ""
    lead = (
        f"{sum(each.size for each in arrays):,} B per work item{per_thread}, are in memory and not "
        "in registers. That costs like a spill, and no warning reports it."
    )
    rows = [
        Row(
            f"{each.size:,} B", paragraph(each.name or "(not named)"), places.link(each.location),
            paragraph(*_loops(each, places)),
        )
        for each in arrays
    ]  # fmt: skip
    note = (
        "An array stays in memory if it is large and indexed at run time, or its address escapes. "
        "Make it smaller, unroll the loops that index it, or move it to local memory."
    )
    if kernel.summary.retry:
        note = (
            "This is the compiler's retry, in which it unrolls less and keeps arrays in memory so "
            "as not to spill. If the first attempt had them in registers, end its spills and there "
            f"is no retry. {note}"
        )
    if not any(each.name for each in arrays):
        note += " The driver's _optimized.ll and _codegen.ll beside the dump would name it."
    elif not any(each.location for each in arrays):
        note += " A build with -g gives the lines."
    return Part(PRIVATE, Origin.RECORDED, paragraph(lead), rows, note)


def _loops(array: PrivateArray, places: Places) -> Iterator[Piece]:
    if array.loops == ():
        yield "no loop touches it"
    loops = array.loops or ()
    for at, loop in enumerate(loops[:_MOST_LOOPS]):
        place = paragraph("at ", places.link(loop.location)) if loop.location else loop.label
        yield paragraph("; " * bool(at), f"{loop_traffic(loop)} in the loop ", place)
    if len(loops) > _MOST_LOOPS:
        yield f"; and {count(len(loops) - _MOST_LOOPS, 'more loop')}"
