"""Tell what became of a value: the facts, without the reasons."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grfscope.gen.ir import Kind
from grfscope.gen.present.facts import ValueFacts
from grfscope.gen.present.traffic import Transfer
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.spans import Paragraph, Piece, listed, paragraph
from grfscope.views.stage import Fate, LiveRange, Origin, Role, StageView

_PURPOSES = {
    Kind.REMAT: "A recomputed copy of ",
    Kind.SPLIT: "A split temporary that holds a part of the live range of ",
    Kind.SLOT: "The general register that holds the spilled ",
    Kind.RELOADED: "A register that holds, for an instruction or two, the spilled ",
    Kind.TRANSIENT: "A temporary for a spill or a fill of ",
    Kind.STAGING: "A temporary for a result that is then stored in the slot of ",
    Kind.COALESCED: "A temporary for coalesced spills or fills, among them one of ",
}
_SPLIT_TEMPORARIES = {
    Kind.SLOT: "Its slot is ",
    Kind.SPLIT: "Over a part of its range it is held by ",
    Kind.REMAT: "Recomputed into ",
}
_NATURES = {
    Kind.THREAD_HEADER: "The thread's header, r0, or the copy of it that the kernel keeps.",
    Kind.RETURN_ADDRESS: "The address to which a subroutine returns.",
    Kind.CALL_ARGUMENTS: "The fixed registers in which stack calls pass values.",
    Kind.CALL_CLOBBER: "Stands for the registers that a stack call may overwrite.",
    Kind.SAVED_FLAGS: "Holds the flag registers during a stack call.",
    Kind.SCRATCH_SETUP: "A header or an offset that the scratch messages need.",
    Kind.COALESCED: "A temporary for coalesced spills or fills.",
}


def what_happened(facts: ValueFacts) -> Iterator[Paragraph]:
    value, variable = facts.value, facts.variable
    is_recorded = facts.view.origin is Origin.RECORDED
    kind = variable.kind if variable else Kind.ORDINARY
    if value.parent is not None:
        yield paragraph(_PURPOSES.get(kind, "A temporary for "), facts.name(value.parent), ".")
    elif kind in _NATURES:
        yield paragraph(_NATURES[kind])
    if value.parent is None and facts.own(Verdict.REMATERIALIZED):
        yield _recomputed(facts)
    if value.fate is Fate.SPILLED:
        yield _spilled(facts)
        if value.file is File.GRF and value.parent is None and not facts.transfers and is_recorded:
            yield paragraph("These dumps do not tell which spills and fills are its own.")
    yield from _split_temps(facts)
    place = facts.program.place(variable) if variable else None
    if place is not None and value.fate is not Fate.SPILLED:
        yield _kept(facts, place)
    if live := facts.range_view.find_range(value.id):
        yield _life(facts, live)
    elif variable is not None and place is None and value.fate is Fate.REGISTER:
        yield paragraph("It is declared, but the code does not use it.")


def spill_code(facts: ValueFacts) -> Iterator[Paragraph]:
    """List the spills and fills that are left in the end, the deepest loops first."""
    groups: dict[tuple[bool, int, Role], list[Transfer]] = defaultdict(list)
    for each in facts.transfers:
        groups[each.is_load, each.loop_depth, each.instruction.role].append(each)
    for (_, depth, role), group in sorted(groups.items(), reverse=True):
        where = f"at loop depth {depth}" if depth else "outside loops"
        found = [facts.view.locate(each.instruction.id, each.instruction.anchor) for each in group]
        links = tuple(facts.positions(found))
        yield paragraph(f"{count(len(group), role)} {where}", ": " * bool(links), links, ".")
    if direct := _direct_stores(facts):
        links = tuple(facts.positions(facts.view.locate(d.instruction, d.anchor) for d in direct))
        what = "is the definition" if len(direct) == 1 else "are definitions"
        yield paragraph(
            f"{count(len(direct), 'store')} {what}, redirected to the slot",
            ": " * bool(links),
            links,
            ".",
        )
    if merged := sum(len(each.values) > 1 for each in facts.transfers):
        verb = "moves" if merged == 1 else "move"
        yield paragraph(f"Of these messages, {merged} {verb} neighbouring slots as well.")
    slot = facts.slots.get(facts.variable) if facts.variable else None
    sharers = [
        facts.name(other.id)
        for other, start in facts.slots.items()
        if slot is not None
        and facts.variable is not None
        and start < slot + facts.value.size
        and slot < start + other.size
        and other.origin is not facts.variable.origin
    ]
    if sharers:
        yield paragraph("It shares its slot with ", listed(sharers), ".")


def _spilled(facts: ValueFacts) -> Paragraph:
    value = facts.value
    is_general = value.file is File.GRF
    own = [
        each for each in facts.own(Verdict.SPILLED) if (each.pass_name == "colour") == is_general
    ]
    rounds = [dict(each.numbers).get("round") for each in own[facts.is_second_spill :]]
    when = f" in round {rounds[0]:g}" if rounds and rounds[0] else ""
    slot = facts.slots.get(facts.variable) if facts.variable else None
    if is_general:
        where = "" if slot is None else f" to scratch {slot:,}–{slot + value.size - 1:,}"
    else:
        where = f" from the {value.file} file to a general register"
    return paragraph(f"Spilled{when}{where}", "" if facts.is_second_spill else _counts(facts), ".")


def _split_temps(facts: ValueFacts) -> Iterator[Paragraph]:
    for kind, lead in _SPLIT_TEMPORARIES.items():
        ids = [each.id for each in facts.split_temps if each.kind is kind]
        spilled = [each for each in ids if facts.values[each].fate is Fate.SPILLED]
        if ids:
            fate = paragraph(" Spilled in turn: ", listed([*map(facts.name, spilled)]), ".")
            if spilled == ids:
                fate = paragraph(f" {'That is' if len(ids) == 1 else 'They are'} spilled in turn.")
            yield paragraph(lead, listed([*map(facts.name, ids)]), ".", fate if spilled else "")


def _direct_stores(facts: ValueFacts) -> list[Decision]:
    """A definition that writes straight to the slot needs no instruction of its own."""
    moves = {each.instruction.id for each in facts.transfers}
    stores = facts.own(Verdict.SPILL) if facts.value.file is not File.GRF else []
    return [each for each in stores if each.instruction not in moves]


def _counts(facts: ValueFacts) -> str:
    is_general = facts.value.file is File.GRF
    moves = [each for each in facts.transfers if each.uses_scratch == is_general]
    loads = [each for each in moves if each.is_load]
    stores = len(moves) - len(loads) + len(_direct_stores(facts))
    if not stores and not loads:
        return ""
    store, load = ("spill", "fill") if is_general else ("store", "load")
    return f": {count(stores, store)}, {count(len(loads), load)}{_in_loops(facts.view, loads)}"


def _in_loops(view: StageView, loads: Sequence[Transfer]) -> str:
    looping = [each.instruction for each in loads if each.loop_depth]
    if not looping:
        return " (none in a loop)" if loads and view.loops else ""
    positions = (view.locate(each.id, each.anchor) for each in looping)
    blocks = {None if position is None else view.block_at(position) for position in positions}
    around = [loop for loop in view.loops if loop.reach.issuperset(blocks)]
    if not around:
        return f" ({len(looping)} in loops)"
    loop = max(around, key=lambda each: each.depth)
    return f" ({len(looping)} in {loop.name(view.blocks[loop.header].name)})"


def _recomputed(facts: ValueFacts) -> Paragraph:
    copies = facts.own(Verdict.REMATERIALIZED)
    links = tuple(facts.positions(facts.view.locate(d.instruction, d.anchor) for d in copies))
    is_gone = any(each.pass_name == "remat" for each in facts.own(Verdict.REMOVED))
    return paragraph(
        f"Recomputed {'once' if len(copies) == 1 else f'{len(copies)} times'}",
        ", at " * bool(links),
        links,
        ". The original definition is removed." if is_gone else ". The original definition stays.",
    )


def _kept(facts: ValueFacts, place: int) -> Paragraph:
    value, unit = facts.value, facts.program.machine.unit(facts.value.file)
    first, last = place // unit, (place + value.size - 1) // unit
    if value.file is File.FLAG:
        where = f"f{first // 2}" + (f".{first % 2}" if first == last else "")
    elif value.file is File.ADDRESS:
        where = f"a0.{first}" + (f"–a0.{last}" if first < last else "")
    elif first < last or value.size == unit:
        where = f"r{first}" + (f"–r{last}" if first < last else "")
    else:
        where = f"bytes {place % unit}–{place % unit + value.size - 1} of r{first}"
    is_fixed = facts.variable is not None and facts.variable.precoloured is not None
    return paragraph(f"Its place is fixed: {where}." if is_fixed else f"Kept in {where}.")


def _life(facts: ValueFacts, live: LiveRange) -> Paragraph:
    view, range_view = facts.view, facts.range_view

    def links(positions: Sequence[int]) -> Piece:
        lines = (range_view.outlines[at] for at in positions)
        found = tuple(facts.positions(view.locate(line.id, line.anchor) for line in lines))
        return found or f"{count(len(positions), 'instruction')} that this stage lacks"

    length = sum(
        line.role not in (Role.LABEL, Role.MARKER)
        for start, end in live.segments
        for line in range_view.outlines[start:end]
    )
    peak = view.peak_position
    at_peak = range_view is view and live.value.file is File.GRF and live.covers(peak)
    location = live.value.location
    return paragraph(
        paragraph("Defined at ", links(live.defs)) if live.defs else "Present on entry",
        paragraph("; used at ", links(live.uses)) if live.uses else "; never read",
        f". Live for {count(length, 'instruction')}",
        "" if range_view is view else f" in the stage {range_view.name}",
        paragraph(", the peak at ", facts.at(peak), " among them.") if at_peak else ".",
        " The compiler gave its definition no source line; a neighbouring line is shown."
        * bool(location and location.guessed and live.value.parent is None),
    )
