"""The compiler's figures. They come from the text of the dumps, without building their programs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.asm.header import AsmHeader
from grfscope.gen.g4.declarations import slot_offset
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.reader import join_blocks
from grfscope.gen.g4.syntax import Declaration, InstructionLine
from grfscope.gen.ir import Instruction, Program
from grfscope.gen.present.run import ALLOCATE
from grfscope.gen.recorded.messages import MAY_USE_SCRATCH, scratch_role
from grfscope.gen.recorded.series import (
    ADDRESS_SPILL,
    CLEANUP,
    FLAG_SPILL,
    GRF_SPILL,
    PROPAGATION,
    REMAT,
    DumpFiles,
)
from grfscope.gen.recorded.trace import AllocatorLog, is_real
from grfscope.target.machine import Machine
from grfscope.views.runs import FileSpills, Outcome
from grfscope.views.stage import Role

_OWN_STEPS = (GRF_SPILL, CLEANUP, PROPAGATION, ALLOCATE)


def recorded_outcome(
    files: DumpFiles,
    log: AllocatorLog,
    header: AsmHeader | None,
    machine: Machine,
    notes: Sequence[str],
) -> Outcome:
    series, listing = files.series, log.listing
    dumps = {each: files.dump(each) for each in series.allocation}
    marks = _marks([dumps[each] for each in series.of(*_OWN_STEPS)], "r")
    knows_spills = bool(series.of(*_OWN_STEPS))
    is_finished = bool(series.of(ALLOCATE))
    spills, fills, in_loops = _traffic(files, machine) if knows_spills else (None, None, None)
    added, removed = _remat(files, log)
    if not is_finished:
        last = series.allocation[-1].path.name
        so_far = f" Until then it had spilled {_end_of(marks.values()):,} B." * bool(marks)
        ending = f"The dumps end with {last}: what allocation did after that is not shown."
        notes = [*notes, ending + so_far]
    rows = zip(listing.pressure, listing.dump.lines, strict=True) if listing else None
    return Outcome(
        pressure=tuple(figure for figure, line in rows if is_real(line)) if rows else None,
        peak=listing.peak if listing else None,
        spill_bytes=_spill_bytes(
            log, header, marks.values() if knows_spills else None, is_finished, machine
        ),
        spilled=tuple(marks) if knows_spills else None,
        spills=spills,
        fills=fills,
        fills_in_loops=in_loops,
        remat_added=added,
        remat_removed=removed,
        flag_spill=_flag_spills(files, header),
        address_spill=_address_spills(files),
        notes=tuple(notes),
    )


def with_size(outcome: Outcome, spill_bytes: int, header: AsmHeader | None) -> Outcome:
    """Set the attempt's spill size, which unlike that of the dumps includes the callees."""
    own = header.own_spill_bytes if header else outcome.spill_bytes or 0
    note = (
        f"{spill_bytes - own:,} B of the spills are in functions that it calls. They are allocated "
        "apart, so the stages and the model show only the caller."
    )
    notes = (*outcome.notes, *[note] * (spill_bytes > own))
    return replace(outcome, spill_bytes=spill_bytes, notes=notes)


def completed(outcome: Outcome, final: Outcome) -> Outcome:
    """Add the figures that the dumps lack and the final code, the `.asm`, gives."""
    return replace(
        outcome,
        spilled=outcome.spilled or final.spilled,
        spills=final.spills,
        fills=final.fills,
        fills_in_loops=final.fills_in_loops,
        address_spill=outcome.address_spill or final.address_spill,
    )


def _marks(dumps: Iterable[Dump], file: str) -> dict[str, Declaration]:
    """Return the spilled root variables of a register file, by label."""
    spilled = {
        each.number: each
        for dump in dumps
        for _, each in dump.declarations
        if "spilled" in each.location and each.file[0] == file and each.alias_of is None
    }
    repeats = Counter(each.name for each in spilled.values())
    return {
        each.name if each.name and repeats[each.name] == 1 else f"%{number}": each
        for number, each in spilled.items()
    }


def _spill_bytes(
    log: AllocatorLog,
    header: AsmHeader | None,
    marks: Iterable[Declaration] | None,
    is_finished: bool,
    machine: Machine,
) -> int | None:
    """Return the spill size, unless the trace or series is cut short and gives only a part."""
    if header and (machine.rules.rounds_spill_size or header.stack_bytes or not is_finished):
        return header.spill_bytes
    if marks is None or not is_finished:
        return log.rounds.spill_bytes if log.rounds else None
    return machine.spill_size(_end_of(marks))


def _end_of(marks: Iterable[Declaration]) -> int:
    slots = ((slot_offset(each.location), each.size) for each in marks)
    return max((slot + size for slot, size in slots if slot is not None), default=0)


def _traffic(files: DumpFiles, machine: Machine) -> tuple[int | None, int | None, int | None]:
    """Count in the last dump that marks its messages. IGC 1.0.12504 marks no stack spills."""
    for each in reversed(files.series.of(*_OWN_STEPS)):
        dump = files.dump(each)
        roles = [
            [scratch_role(line) for line in block.instructions if line.opcode in MAY_USE_SCRATCH]
            for block in dump.blocks
        ]
        spills, fills = (
            sum(block.count(role) for block in roles) for role in (Role.SPILL, Role.FILL)
        )
        ends = {block.instructions[-1].opcode for block in dump.blocks if block.instructions}
        uses_stack = ends & {opcodes.STACK_CALL, opcodes.STACK_RETURN}
        if spills or fills or not (uses_stack and _marks([dump], "r")):
            depths = zip(roles, _loop_depths(dump, machine), strict=True)
            return spills, fills, sum(block.count(Role.FILL) for block, depth in depths if depth)
    return None, None, None


def _loop_depths(dump: Dump, machine: Machine) -> list[int]:
    ends = [
        [Instruction(0, 0, line.opcode, line.mnemonic) for line in block.instructions[-1:]]
        for block in dump.blocks
    ]
    return ControlFlow(Program(dump.name, machine, (), join_blocks(dump, ends))).nesting.depth


def _remat(files: DumpFiles, log: AllocatorLog) -> tuple[int | None, int | None]:
    """Remat numbers its input, which is the listing, with `&`. Its copies have no number."""
    series = files.series
    dumps = series.of(REMAT)
    if not dumps:
        is_known = series.is_complete or (log.rounds is not None and not log.rounds.remat_ran)
        return (0, 0) if is_known else (None, None)
    dump = files.dump(dumps[0])
    lines, copies = dump.lines, dump.additions()
    after = [at for at, line in enumerate(lines) if is_real(line)]
    added = sum(lines[at].visa is not None if copies is None else at in copies for at in after)
    at = series.allocation.index(dumps[0])
    earlier = series.allocation[at - 1] if at else None
    if log.listing is not None:
        before = log.listing.dump.lines
    elif earlier and earlier.number is not None and earlier.number + 1 == dumps[0].number:
        before = files.dump(earlier).lines
    else:
        return added, None
    return added, max(sum(map(is_real, before)) + added - len(after), 0)


def _flag_spills(files: DumpFiles, header: AsmHeader | None) -> FileSpills | None:
    series = files.series
    variables = _last_marks(files, FLAG_SPILL, "f")
    if header is not None:
        return FileSpills(variables, header.flag_loads, header.flag_stores)
    rounds = series.of(FLAG_SPILL)
    at = series.allocation.index(rounds[-1]) if rounds else 0
    if not at:
        return None if variables or not series.of(REMAT, *_OWN_STEPS) else FileSpills((), 0, 0)
    before, after = (files.dump(each).lines for each in series.allocation[at - 1 : at + 1])
    (old_stores, old_total), (stores, total) = _flag_moves(before), _flag_moves(after)
    return FileSpills(variables, total - old_total - (stores - old_stores), stores - old_stores)


def _flag_moves(lines: Sequence[InstructionLine]) -> tuple[int, int]:
    """Count the moves that store a comparison's flag, and all instructions."""
    real = [line for line in lines if is_real(line)]
    stores = sum(
        bool(first.condition) and (move.opcode, move.lanes, move.visa) == ("mov", 1, first.visa)
        for first, move in pairwise(real)
    )
    return stores, len(real)


def _address_spills(files: DumpFiles) -> FileSpills | None:
    """A load is an inserted move. A store is a definition that now writes to the slot."""
    series = files.series
    variables = _last_marks(files, ADDRESS_SPILL, "a")
    rounds = series.of(ADDRESS_SPILL)
    if not rounds or series.input is None:
        is_known = not variables and series.of(FLAG_SPILL, REMAT, *_OWN_STEPS)
        return FileSpills((), 0, 0) if is_known else None
    before, after = files.dump(series.input), files.dump(rounds[-1])
    names = {each.name for _, each in before.declarations if each.file == "a"} - {""}

    def counts(dump: Dump) -> tuple[int, int]:
        real = [line for line in dump.lines if is_real(line)]
        targets = (line.operands[0].partition("(")[0] for line in real if line.operands)
        return len(real), sum(target in names for target in targets)

    (old_total, old_definitions), (total, definitions) = counts(before), counts(after)
    return FileSpills(variables, total - old_total, old_definitions - definitions)


def _last_marks(files: DumpFiles, step: str, file: str) -> tuple[str, ...]:
    last = (files.series.of(step) or files.series.allocation)[-1]
    return tuple(_marks([files.dump(last)], file))
