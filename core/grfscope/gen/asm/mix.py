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
    moves = {
        move.position: Work.SPILL if move.transfer.is_store else Work.FILL
        for move in analysis.traffic.moves
    }
    by_block = [
        Counter(
            moves.get(position) or work_of(op)
            for position, op in enumerate(listing.ops[block.start : block.end], block.start)
            if not op.is_label
        )
        for block in listing.blocks
    ]

    def total(blocks: Iterable[int], trips: int = 1) -> Mix:
        counts: Counter[Work] = Counter()
        for at in blocks:
            counts.update({work: n * trips ** depths[at] for work, n in by_block[at].items()})
        return Mix(counts)

    loops = []
    for loop in sorted((each.loop for each in analysis.loops), key=lambda each: each.header):
        header = listing.blocks[loop.header]
        first = FIRST_ID + header.start
        loops.append(LoopMix(header.name, first, loop.location, loop.depth, total(loop.reach)))
    everything = range(len(by_block))
    return CodeMix(total(everything), total(everything, TRIPS), tuple(loops))
