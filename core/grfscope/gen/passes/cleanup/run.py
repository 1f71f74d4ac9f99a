"""The steps of the clean-up, in the compiler's order."""

from __future__ import annotations

from operator import attrgetter

from grfscope.gen import opcodes
from grfscope.gen.analyses.pressure import Pressure
from grfscope.gen.ir import Kind, Program
from grfscope.gen.passes.cleanup.block import Draft
from grfscope.gen.passes.cleanup.merging import merge_fills, merge_spills
from grfscope.gen.passes.cleanup.pruning import (
    drop_dead_spills,
    drop_undefined_fills,
    forward_spills,
    spill_loads_directly,
)
from grfscope.gen.passes.spill.code import Spiller


def clean_up_spills(program: Program, spiller: Spiller, pressure: Pressure) -> Program | None:
    """`pressure` is that of the colouring that spilled. Return None if the pass does not run."""
    context = spiller.context
    if context.switched_off("spill-cleanup", "-nospillcleanup"):
        return None
    if not context.machine.platform.has_split_sends:
        return None
    if context.machine.spills_through_owords and not program.uses_stack:
        return None
    protected = spiller.loop_constants.union(*spiller.split_temps.values())
    sent = {
        each.dst.var
        for each in program.instructions()
        if each.opcode in opcodes.SENDS and each.dst and each.dst.var
    }
    coalesced = Kind.COALESCED
    kept_whole = sent | {each for each in program.variables if each.kind is coalesced}
    transfers = {each for each in program.instructions() if each.opcode in opcodes.TRANSFERS}
    drafts = {
        at: Draft(at, block.instructions, spiller, pressure, protected)
        for at, block in enumerate(program.blocks)
        if not transfers.isdisjoint(block.instructions)
    }
    for draft in drafts.values():
        spill_loads_directly(draft)
        merge_fills(draft, sent)
        kept_whole.update(draft.added)
    # The order in which the merged variables are made breaks ties in the next colouring.
    for draft in drafts.values():
        merge_spills(draft, kept_whole)
        forward_spills(draft)
    filled = {row for draft in drafts.values() for at in draft.fills for row in draft.rows[at]}
    stored = {row for draft in drafts.values() for at in draft.spills for row in draft.rows[at]}
    for draft in drafts.values():
        drop_dead_spills(draft, filled)
        drop_undefined_fills(draft, stored)
    code = [block.instructions for block in program.blocks]
    for at, draft in drafts.items():
        if draft.code != code[at]:
            code[at] = list(filter(None, draft.code))
    added = [each for draft in drafts.values() for each in draft.added]
    return program.with_code(code, sorted(added, key=attrgetter("number")))
