"""Which variables are live where, by the compiler's rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen.analyses.arrays import Integers, integers, members
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.dataflow import Solver, summarize
from grfscope.gen.analyses.kills import with_kills
from grfscope.gen.analyses.mentions import Mentions, direct_mentions, indirect_mentions
from grfscope.gen.analyses.references import References
from grfscope.gen.analyses.segments import Changes, Segments, find_changes, use_events
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import Builder
from grfscope.gen.ir import Instruction, Program, Variable
from grfscope.target.types import File


class Liveness(Struct, frozen=True, eq=False, dict=True):
    table: CodeTable
    flow: ControlFlow
    references: References
    direct: Mentions
    """The accesses that name a variable, kills included."""
    indirect: Mentions
    crossing: Integers
    """The nodes that may be live between blocks, one for each bit of `live_in` and `live_out`."""
    live_in: list[int]
    live_out: list[int]

    @property
    def program(self) -> Program:
        """The analysed program, with a `pseudo_kill` where a range starts with a partial write."""
        return self.table.program

    @property
    def variables(self) -> list[Variable]:
        return self.references.variables

    @property
    def index(self) -> dict[Variable, int]:
        return self.references.index

    @cached_property
    def mentions(self) -> Mentions:
        """The direct accesses without the kills."""
        return self.direct.where(~self.table.is_kill[self.direct.position])

    @cached_property
    def exits(self) -> Segments:
        """The runs of consecutive blocks at whose ends a variable is live."""
        pairs = zip([0, *self.live_out], [*self.live_out, 0], strict=True)
        differences = [members(before ^ after) for before, after in pairs]
        bits = integers([bit for each in differences for bit in each])
        blocks = np.repeat(np.arange(len(differences)), integers(map(len, differences)))
        return Segments.between(self.crossing[bits], blocks)

    @cached_property
    def changes(self) -> Changes:
        """The reads and writes at which a variable's life ends or starts within a block."""
        return find_changes(use_events(self.direct, self.indirect), self.table, self.exits)

    @cached_property
    def segments(self) -> Segments:
        """The runs of positions after which a variable is live."""
        return self.changes.segments().in_positions()

    def nodes(self, bits: int) -> Integers:
        """List a set such as `live_out[block]`."""
        return self.crossing[members(bits)]

    def is_live_in(self, block: int, variable: Variable) -> bool:
        return variable in self._bits and bool(self.live_in[block] >> self._bits[variable] & 1)

    def is_live_out(self, block: int, variable: Variable) -> bool:
        return variable in self._bits and bool(self.live_out[block] >> self._bits[variable] & 1)

    def reordered(self, blocks: Mapping[int, Sequence[Instruction]]) -> Liveness:
        """Return the liveness of some blocks alone, each in another valid order."""
        code = (blocks.get(at, ()) for at in range(len(self.live_out)))
        table, references = CodeTable(self.program.with_code(code), self.table), self.references
        direct = direct_mentions(table, references, self.flow)
        return replace(
            self, table=table, direct=direct, indirect=indirect_mentions(table, references)
        )

    @cached_property
    def _bits(self) -> dict[Variable, int]:
        return {self.variables[node]: bit for bit, node in enumerate(self.crossing.tolist())}


def compute_liveness(
    program: Program,
    file: File,
    flow: ControlFlow,
    builder: Builder,
    earlier: CodeTable | None = None,
) -> Liveness:
    """`earlier` only saves time: it is the table of a program with mostly the same instructions."""
    table = earlier if earlier and earlier.program is program else CodeTable(program, earlier)
    references = References(table, file)
    direct = direct_mentions(table, references, flow)
    marked = with_kills(table, references, flow, direct, builder)
    if marked is not program:
        table = CodeTable(marked, table)
        direct = direct_mentions(table, references, flow)
    indirect = indirect_mentions(table, references)
    summary = summarize(table, references, direct, indirect)
    # Only for the general registers does the compiler tell a subroutine's callers apart.
    paths = flow if file is File.GRF else flow.without_functions
    live_in, live_out = Solver(paths, summary).solve()
    return Liveness(table, flow, references, direct, indirect, summary.crossing, live_in, live_out)
