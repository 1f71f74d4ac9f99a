"""Tell what became of a value: the facts, without the reasons."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from grfscope.gen.ir import Kind
from grfscope.gen.present.story import Story
from grfscope.gen.present.traffic import Transfer
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.spans import Paragraph, Piece, listed, paragraph
from grfscope.views.stage import Fate, LiveRange, Origin, Role, StageView

_PURPOSES = {
    Kind.REMAT: "A recomputed copy of ",
    Kind.SPLIT: "Stands in, over a part of its range, for ",
    Kind.SLOT: "The general register that holds the spilled ",
    Kind.RELOADED: "A register that holds, for an instruction or two, the spilled ",
    Kind.TRANSIENT: "Carries a spill or a fill of ",
    Kind.STAGING: "Takes a result on its way to the slot of ",
    Kind.COALESCED: "Carries merged spills or fills, among them one of ",
}
_STAND_INS = {
    Kind.SLOT: "Its slot is ",
    Kind.SPLIT: "Over a part of its range it is held by ",
    Kind.REMAT: "Recomputed into ",
}
_NATURES = {
    Kind.THREAD_HEADER: "The thread's header, r0, or the copy of it that the kernel keeps.",
    Kind.RETURN_ADDRESS: "The address to which a subroutine returns.",
    Kind.CALL_ARGUMENTS: "The fixed registers in which stack calls pass values.",
    Kind.CALL_CLOBBER: "Stands for the registers that a stack call may overwrite.",
    Kind.SCRATCH_SETUP: "A header or an offset that the scratch messages need.",
    Kind.COALESCED: "Carries merged spills or fills.",
}


def what_happened(story: Story) -> Iterator[Paragraph]:
    value, variable = story.value, story.variable
    is_recorded = story.view.origin is Origin.RECORDED
    kind = variable.kind if variable else Kind.ORDINARY
    if value.parent is not None:
        yield paragraph(_PURPOSES.get(kind, "Stands in for "), story.name(value.parent), ".")
    elif kind in _NATURES:
        yield paragraph(_NATURES[kind])
    if value.parent is None and story.own(Verdict.REMATERIALIZED):
        yield _recomputed(story)
    if value.fate is Fate.SPILLED:
        yield _spilled(story)
        if value.file is File.GRF and value.parent is None and not story.transfers and is_recorded:
            yield paragraph("These dumps do not tell which spills and fills are its own.")
    yield from _stand_ins(story)
    place = story.program.place(variable) if variable else None
    if place is not None and value.fate is not Fate.SPILLED:
        yield _kept(story, place)
    if live := story.home.range_of.get(value.id):
        yield _life(story, live)
    elif variable is not None and place is None and value.fate is Fate.REGISTER:
        yield paragraph("It is declared, but the code does not use it.")


def spill_code(story: Story) -> Iterator[Paragraph]:
    """List the spills and fills that are left in the end, the deepest loops first."""
    groups: dict[tuple[bool, int, Role], list[Transfer]] = defaultdict(list)
    for each in story.transfers:
        groups[each.is_load, each.loop_depth, each.instruction.role].append(each)
    for (_, depth, role), group in sorted(groups.items(), reverse=True):
        where = f"at loop depth {depth}" if depth else "outside loops"
        found = [story.view.locate(each.instruction.id, each.instruction.anchor) for each in group]
        links = tuple(story.positions(found))
        yield paragraph(f"{count(len(group), role)} {where}", ": " * bool(links), links, ".")
    if direct := _direct_stores(story):
        links = tuple(story.positions(story.view.locate(d.instruction, d.anchor) for d in direct))
        what = "is the definition" if len(direct) == 1 else "are definitions"
        yield paragraph(
            f"{count(len(direct), 'store')} {what}, redirected to the slot",
            ": " * bool(links),
            links,
            ".",
        )
    if merged := sum(len(each.values) > 1 for each in story.transfers):
        verb = "moves" if merged == 1 else "move"
        yield paragraph(f"Of these messages, {merged} {verb} neighbouring slots as well.")
    slot = story.slots.get(story.variable) if story.variable else None
    sharers = [
        story.name(other.id)
        for other, start in story.slots.items()
        if slot is not None
        and story.variable is not None
        and start < slot + story.value.size
        and slot < start + other.size
        and other.origin is not story.variable.origin
    ]
    if sharers:
        yield paragraph("It shares its slot with ", listed(sharers), ".")


def _spilled(story: Story) -> Paragraph:
    value = story.value
    is_general = value.file is File.GRF
    own = [
        each for each in story.own(Verdict.SPILLED) if (each.pass_name == "colour") == is_general
    ]
    rounds = [dict(each.numbers).get("round") for each in own[story.is_second_spill :]]
    when = f" in round {rounds[0]:g}" if rounds and rounds[0] else ""
    slot = story.slots.get(story.variable) if story.variable else None
    if is_general:
        where = "" if slot is None else f" to scratch {slot:,}–{slot + value.size - 1:,}"
    else:
        where = f" from the {value.file} file to a general register"
    return paragraph(f"Spilled{when}{where}", "" if story.is_second_spill else _counts(story), ".")


def _stand_ins(story: Story) -> Iterator[Paragraph]:
    for kind, lead in _STAND_INS.items():
        ids = [each.id for each in story.stand_ins if each.kind is kind]
        spilled = [each for each in ids if story.values[each].fate is Fate.SPILLED]
        if ids:
            fate = paragraph(" Spilled in turn: ", listed([*map(story.name, spilled)]), ".")
            if spilled == ids:
                fate = paragraph(f" {'That is' if len(ids) == 1 else 'They are'} spilled in turn.")
            yield paragraph(lead, listed([*map(story.name, ids)]), ".", fate if spilled else "")


def _direct_stores(story: Story) -> list[Decision]:
    """A definition that writes straight to the slot needs no instruction of its own."""
    moves = {each.instruction.id for each in story.transfers}
    stores = story.own(Verdict.SPILL) if story.value.file is not File.GRF else []
    return [each for each in stores if each.instruction not in moves]


def _counts(story: Story) -> str:
    is_general = story.value.file is File.GRF
    moves = [each for each in story.transfers if each.uses_scratch == is_general]
    loads = [each for each in moves if each.is_load]
    stores = len(moves) - len(loads) + len(_direct_stores(story))
    if not stores and not loads:
        return ""
    store, load = ("spill", "fill") if is_general else ("store", "load")
    return f": {count(stores, store)}, {count(len(loads), load)}{_in_loops(story.view, loads)}"


def _in_loops(view: StageView, loads: Sequence[Transfer]) -> str:
    looping = [each.instruction for each in loads if each.loop_depth]
    if not looping:
        return " (none in a loop)" if loads and view.loops else ""
    positions = (view.locate(each.id, each.anchor) for each in looping)
    blocks = {None if position is None else view.lines[position].block for position in positions}
    around = [loop for loop in view.loops if loop.reach.issuperset(blocks)]
    if not around:
        return f" ({len(looping)} in loops)"
    loop = max(around, key=lambda each: each.depth)
    return f" ({len(looping)} in {loop.name(view.blocks[loop.header].name)})"


def _recomputed(story: Story) -> Paragraph:
    copies = story.own(Verdict.REMATERIALIZED)
    links = tuple(story.positions(story.view.locate(d.instruction, d.anchor) for d in copies))
    is_gone = any(each.pass_name == "remat" for each in story.own(Verdict.REMOVED))
    return paragraph(
        f"Recomputed {'once' if len(copies) == 1 else f'{len(copies)} times'}",
        ", at " * bool(links),
        links,
        ". The original definition is removed." if is_gone else ". The original definition stays.",
    )


def _kept(story: Story, place: int) -> Paragraph:
    value, unit = story.value, story.program.machine.unit(story.value.file)
    first, last = place // unit, (place + value.size - 1) // unit
    if value.file is File.FLAG:
        where = f"f{first // 2}" + (f".{first % 2}" if first == last else "")
    elif value.file is File.ADDRESS:
        where = f"a0.{first}" + (f"–a0.{last}" if first < last else "")
    elif first < last or value.size == unit:
        where = f"r{first}" + (f"–r{last}" if first < last else "")
    else:
        where = f"bytes {place % unit}–{place % unit + value.size - 1} of r{first}"
    is_fixed = story.variable is not None and story.variable.home is not None
    return paragraph(f"Its place is fixed: {where}." if is_fixed else f"Kept in {where}.")


def _life(story: Story, live: LiveRange) -> Paragraph:
    view, home = story.view, story.home

    def links(positions: Sequence[int]) -> Piece:
        lines = (home.lines[at] for at in positions)
        found = tuple(story.positions(view.locate(line.id, line.anchor) for line in lines))
        return found or f"{count(len(positions), 'instruction')} that this stage lacks"

    length = sum(
        line.role not in (Role.LABEL, Role.MARKER)
        for start, end in live.segments
        for line in home.lines[start:end]
    )
    peak = view.peak_position
    at_peak = home is view and live.value.file is File.GRF and live.covers(peak)
    is_guess = live.defs and not any(home.lines[at].source_line for at in live.defs)
    return paragraph(
        paragraph("Defined at ", links(live.defs)) if live.defs else "Present on entry",
        paragraph("; used at ", links(live.uses)) if live.uses else "; never read",
        f". Live for {count(length, 'instruction')}",
        "" if home is view else f" in the stage {home.name}",
        paragraph(", the peak at ", story.at(peak), " among them.") if at_peak else ".",
        " The compiler gave its definition no source line; the one above is a neighbour's."
        * bool(is_guess and live.value.source_line and live.value.parent is None),
    )
