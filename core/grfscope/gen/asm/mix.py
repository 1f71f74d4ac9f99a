"""Count the instructions of final code by what they do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.values import FIRST_ID
from grfscope.gen.asm.work import work_of
from grfscope.views.mix import TRIPS, CodeMix, LoopMix, Mix, Work


def code_mix(analysis: Analysis) -> CodeMix:
    listing, depths = analysis.listing, analysis.flow.nesting.depth
    works = [None if op.is_label else work_of(op) for op in listing.ops]
    for move in analysis.traffic.moves:
        works[move.position] = Work.SPILL if move.transfer.is_store else Work.FILL

    def total(blocks: Iterable[int], trips: int = 1) -> Mix:
        counts: Counter[Work] = Counter()
        for at in blocks:
            block, weight = listing.blocks[at], trips ** depths[at]
            for work in filter(None, works[block.start : block.end]):
                counts[work] += weight
        return Mix(counts)

    loops = []
    for loop in sorted((each.loop for each in analysis.loops), key=lambda each: each.header):
        header = listing.blocks[loop.header]
        first = FIRST_ID + header.start
        loops.append(LoopMix(header.name, first, loop.location, loop.depth, total(loop.reach)))
    everything = range(len(listing.blocks))
    return CodeMix(total(everything), total(everything, TRIPS), tuple(loops))
