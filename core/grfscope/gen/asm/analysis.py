"""All that is worked out from a listing. Each part is computed when it is first needed."""

from __future__ import annotations

from functools import cached_property

from grfscope.gen.asm.arf import ArfMove, address_moves, flag_moves, spilled_of
from grfscope.gen.asm.code import AsmOp, Listing
from grfscope.gen.asm.flow import AsmFlow
from grfscope.gen.asm.liveness import AsmLiveness
from grfscope.gen.asm.names import Namer
from grfscope.gen.asm.slots import Tie, tie_moves
from grfscope.gen.asm.traffic import LoopTraffic, Traffic
from grfscope.gen.asm.values import Values
from grfscope.gen.asm.webs import Webs, find_webs
from grfscope.gen.present.loops import describe_loops
from grfscope.gen.present.source import Source, SourceInputs, computed_at
from grfscope.gen.visa.sibling import Sibling, plain
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.runs import Progress, no_progress


class Analysis:
    def __init__(self, listing: Listing, files: SourceInputs) -> None:
        self.listing = listing
        self._files = files
        self.flow = AsmFlow(listing)
        self._liveness: AsmLiveness | None = None
        self.traffic = Traffic(listing, self.flow)

    @property
    def liveness(self) -> AsmLiveness:
        return self._liveness or self.compute_liveness(no_progress)

    def compute_liveness(self, progress: Progress) -> AsmLiveness:
        """This is the longest step, so a caller that can cancel takes it ahead of need."""
        self._liveness = self._liveness or AsmLiveness(self.listing, self.flow, progress)
        return self._liveness

    @cached_property
    def loops(self) -> list[LoopTraffic]:
        blocks, flow = self.listing.blocks, self.flow

        def lines_of(block: int) -> list[Location | None]:
            return [*map(self._location, range(blocks[block].start, blocks[block].end))]

        loops = describe_loops(flow.control, flow.nesting, lines_of, self.source.files)
        return self.traffic.in_loops(loops)

    @cached_property
    def webs(self) -> Webs:
        return find_webs(self.listing, self.flow, self.liveness)

    @property
    def sibling(self) -> Sibling:
        return self._files.sibling

    @cached_property
    def namer(self) -> Namer:
        return Namer(self.listing, self.flow, self.sibling)

    @cached_property
    def locations(self) -> list[Location | None]:
        """The location of each instruction."""
        return [*map(self._location, range(len(self.listing.ops)))]

    def _location(self, position: int) -> Location | None:
        """An instruction that has none stands under the comment of the one before it.

        Only the `.visaasm` tells the two cases apart.
        """
        op, line = self.listing.ops[position], self.namer.line(position)
        if op.is_label:
            return None
        if line and line.location:
            return self.source.locate(None, op.visa)
        shown = self.source.locate(self._stated[position], None)
        return shown.as_guess() if shown and (line or op.visa is None) else shown

    @cached_property
    def _stated(self) -> list[Location | None]:
        return _without_last_line(self.listing.ops)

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
        return Values(
            self.listing, self.flow, self.webs, self.namer, self.ties, self.small_moves,
            self.locations, self.source, self._written_at,
        )  # fmt: skip

    def _written_at(self, name: str) -> Location | None:
        """Return where the `.visaasm` computes a variable. Its spill code may not show that."""
        writers = self._files.writers.get(plain(name), ())
        return computed_at((self.source.locate(None, id_), opcode) for id_, opcode in writers)

    @cached_property
    def source(self) -> Source:
        return self._files.source(self.listing.quotes)


def _without_last_line(ops: list[AsmOp]) -> list[Location | None]:
    """The finalizer gives the kernel's last line to some instructions that it adds.

    Each has the `$` id of the instruction that it was split from, and takes that one's location.
    """
    last = max(ops, key=lambda op: op.visa or 0).location
    by_visa = {op.visa: op.location for op in reversed(ops) if op.visa and op.location != last}
    return [by_visa.get(op.visa or 0, last) if op.location == last else op.location for op in ops]
