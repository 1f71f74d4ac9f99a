"""All that is worked out from a listing. Each part is computed when it is first needed."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from grfscope.gen.asm.arf import ArfMove, address_moves, flag_moves, spilled_of
from grfscope.gen.asm.code import Listing
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.liveness import AsmLiveness
from grfscope.gen.asm.names import Namer
from grfscope.gen.asm.sibling import Sibling, add_source_lines, read_sibling
from grfscope.gen.asm.slots import Tie, tie_moves
from grfscope.gen.asm.traffic import LoopTraffic, Traffic
from grfscope.gen.asm.values import Values
from grfscope.gen.asm.webs import Webs, find_webs
from grfscope.gen.present.loops import describe_loops
from grfscope.gen.present.source import Source, read_source
from grfscope.support.errors import InputError
from grfscope.support.pasted import read_dump
from grfscope.target.types import File
from grfscope.views.runs import Progress


class Analysis:
    def __init__(
        self, listing: Listing, visaasm: Path | None, source: Path | None, progress: Progress
    ) -> None:
        self.listing = listing
        self._visaasm, self._source = visaasm, source
        self.flow = AsmFlow(listing)
        self.liveness = AsmLiveness(listing, self.flow, progress)
        self.traffic = Traffic(listing, self.flow)

    @cached_property
    def loops(self) -> list[LoopTraffic]:
        listing, flow = self.listing, self.flow

        def lines_of(block: int) -> list[int | None]:
            ops = listing.ops[listing.blocks[block].start : listing.blocks[block].end]
            return [op.source_line for op in ops]

        loops = describe_loops(flow.control, flow.nesting, lines_of, self.source.lines)
        return self.traffic.in_loops(loops)

    @cached_property
    def webs(self) -> Webs:
        return find_webs(self.listing, self.flow, self.liveness)

    @cached_property
    def sibling(self) -> Sibling:
        """It only adds names, so the run does without one that cannot be read."""
        try:
            return read_sibling(read_dump(self._visaasm) if self._visaasm else "")
        except InputError:
            return Sibling()

    @cached_property
    def namer(self) -> Namer:
        namer = Namer(self.listing, self.flow, self.sibling)
        lines = map(namer.line, range(len(self.listing.ops)))
        add_source_lines(self.listing, lines, self.sibling.main_file)
        return namer

    @cached_property
    def ties(self) -> list[Tie]:
        return tie_moves(self.listing, self.traffic.moves, self.liveness, self.webs, self.namer)

    @cached_property
    def address_moves(self) -> list[ArfMove]:
        has_any = spilled_of(self.listing, File.ADDRESS)
        return address_moves(self.listing, self.webs) if has_any else []

    @cached_property
    def small_moves(self) -> list[ArfMove]:
        has_any = spilled_of(self.listing, File.FLAG)
        return [*(flag_moves(self.listing, self.webs) if has_any else ()), *self.address_moves]

    @cached_property
    def values(self) -> Values:
        return Values(self.listing, self.flow, self.webs, self.namer, self.ties, self.small_moves)

    @cached_property
    def source(self) -> Source:
        listing = self.namer.listing  # The namer adds the sibling's lines to it.
        return read_source(self._source, Source(listing.source_name, listing.source))
