"""Why a kernel spills, in sentences with links."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.queries.cause import Cause, CauseKind, Demand, Evidence
from grfscope.report.advice import variable_phrase, whole_registers
from grfscope.support.numbers import count, figure
from grfscope.views.runs import Span
from grfscope.views.spans import Paragraph, paragraph

_MOST_NAMED = 3
_LEAST_NAMED_SHARE = 0.1
_WIDE = 4
"""Values of this many registers need gaps that smaller ones easily break up."""
_OBSTACLES = {
    CauseKind.ALIGNMENT: "Alignment is the cause: values must start at a whole or an even "
    "register, and the gaps between them go unused.",
    CauseKind.FRAGMENTATION: "The file is fragmented: there is room at every point, but no "
    "register stays free for the whole life of the spilled values.",
    CauseKind.LANES: "Divergent lanes are the cause: values that are never live together cannot "
    "share registers, because writing one would overwrite the inactive lanes of the other.",
}


def cause_json(cause: Cause | None) -> dict[str, object] | None:
    if cause is None:
        return None
    return {
        "kind": cause.kind,
        "text": "".join(span.text for span in cause_sentences(cause)),
        "origin": cause.origin.lower(),
        "inferred": cause.evidence is Evidence.INFERRED,
        "wanted": (cause.flags or cause.registers).wanted,
        "usable": (cause.flags or cause.registers).usable,
    }


def cause_sentences(cause: Cause) -> Paragraph:
    if cause.kind is CauseKind.FORCED:
        return paragraph("It spills because you asked for that. ", _needs(cause), ".")
    if cause.kind is CauseKind.FLAGS:
        return _flags(cause)
    if cause.kind is CauseKind.PRESSURE:
        return paragraph(_needs(cause), _holders(cause.registers), ".", *_qualifiers(cause))
    obstacle = _OBSTACLES[cause.kind]
    if cause.evidence is Evidence.INFERRED:
        obstacle = (
            "Most likely the file is fragmented, so that no register stays free for the whole life "
            "of the spilled values."
        )
    return paragraph(
        "Pressure alone does not explain it. ", _needs(cause), _holders(cause.registers), ".",
        *_qualifiers(cause), f" {obstacle}", _wide_values(cause), _limits(cause),
    )  # fmt: skip


def _where(demand: Demand, *, starts_sentence: bool = True) -> Paragraph:
    view, line = demand.view, demand.view.lines[demand.position]
    if demand.loop is not None:
        lead, place = "the loop at ", demand.loop.location or view.blocks[demand.loop.header].name
    else:
        lead, place = "the code at ", line.location or f"#{demand.position}"
    lead = lead.capitalize() if starts_sentence else lead
    return paragraph(lead, Span(str(place), instruction=line.id))


def _needs(cause: Cause, *, starts_sentence: bool = True) -> Paragraph:
    demand = cause.registers
    about = "about " * cause.is_allocated
    return paragraph(
        _where(demand, starts_sentence=starts_sentence),
        f" needs {about}{count(demand.wanted, 'register')}, and {demand.usable} are free to use",
    )


def _holders(demand: Demand) -> Paragraph:
    least = _LEAST_NAMED_SHARE * demand.wanted
    named = [each for each in demand.variables[:_MOST_NAMED] if each.registers >= least]
    pieces: list[str | Paragraph] = []
    for at, each in enumerate(named):
        joint = "; " if at == 0 else " and " if at == len(named) - 1 else ", "
        verb = " holds" if each.source else " hold"
        pieces += [joint, variable_phrase(each), f"{verb} {whole_registers(each.registers)}"]
    return paragraph(*pieces)


def _qualifiers(cause: Cause) -> Iterator[str]:
    if cause.peak > cause.registers.wanted:
        yield f" Outside loops the kernel needs up to {cause.peak}."
    if cause.coloured < cause.peak - 1:
        yield f" Rematerialization brings the peak down to {cause.coloured}."
    elif cause.coloured > cause.peak + 1:
        yield f" Rematerialization raises the peak to {cause.coloured}."
    if cause.kind is not CauseKind.PRESSURE:
        if cause.is_allocated:
            yield " That counts what is in scratch too, unlike the peak after allocation."
        return
    if cause.is_allocated:
        yield (
            " That is an estimate from the final code: the live values, in registers or in scratch."
        )
    elif cause.coloured <= cause.registers.usable:
        yield " The temporaries that allocation adds take it over the limit."


def _wide_values(cause: Cause) -> str:
    live = (value for each in cause.registers.variables for value in each.values)
    wide = [each.registers for each in live if each.registers >= _WIDE]
    if cause.kind is not CauseKind.FRAGMENTATION or 2 * sum(wide) < cause.registers.wanted:
        return ""
    return (
        f" {figure(sum(wide))} of the registers are in {count(len(wide), 'value')} that each need "
        f"{figure(min(wide))} or more in a row."
    )


def _limits(cause: Cause) -> str:
    if cause.evidence is not Evidence.INFERRED:
        return ""
    lack = (
        "Final code does not record the colouring"
        if cause.is_allocated
        else "No replay of the colouring confirms that"
    )
    return f" {lack}, so alignment or divergent lanes cannot be ruled out."


def _flags(cause: Cause) -> Paragraph:
    demand: Paragraph = paragraph("more flags are live at once than there are flag registers")
    if flags := cause.flags:
        figures = f" wants {count(flags.wanted, 'flag word')}, and there are {flags.usable}"
        demand = paragraph(_where(flags, starts_sentence=False), figures)
    return paragraph(
        f"Most of the spilled bytes, {cause.flag_bytes:,} of {cause.spilled_bytes:,}, stand in for "
        "flags: ",
        demand,
        ". The other flags are kept in general registers, where they are the first to be spilled; ",
        _needs(cause, starts_sentence=False),
        _holders(cause.registers),
        ".",
    )
