"""The def-use information of remat, and the counts that it updates as it inserts copies."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

import numpy as np
from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import Integers, marked
from grfscope.gen.analyses.table import DESTINATION
from grfscope.gen.ir import Form, Instruction, Operand, Variable
from grfscope.gen.passes.colour.colouring import Conflicts
from grfscope.gen.passes.context import Context
from grfscope.options.gen import HEURISTICS
from grfscope.target.types import File

SAMPLER_HEADER = "samplerHeader"


class Site(Struct, eq=False):
    instruction: Instruction
    """The current form, in which remat may have replaced sources."""
    block: int
    position: int
    """Its index in the program, with labels and kills counted."""
    is_removed: bool = False
    was_copied: bool = False


class Usage(Struct):
    defs: list[Site]
    uses: int
    last_use: int
    """The position of its last use, or the end of the last block where it is live-out."""
    copies_fed: int = 0
    _answers: dict[tuple[int, int], Site | None] = field(default_factory=dict)

    def only_definition(self, read: Operand) -> Site | None:
        """Return the write that covers all of a read, if no other touches it."""
        if len(self.defs) == 1:
            return self._find_only(read)
        key = read.start, read.touched
        if key not in self._answers:
            self._answers[key] = self._find_only(read)
        return self._answers[key]

    def forget_definitions(self) -> None:
        self.defs, self._answers = [], {}

    def _find_only(self, read: Operand) -> Site | None:
        found, start, end = None, read.start, read.start + read.touched.bit_length()
        for site in self.defs:
            dst = site.instruction.dst
            assert dst is not None
            if dst.start < end and start < (dst_end := dst.start + dst.touched.bit_length()):
                if found is not None or start < dst.start or dst_end < end:
                    return None
                found = site
        return found


class DefUse:
    def __init__(
        self, conflicts: Conflicts, spilled: Collection[Variable], context: Context
    ) -> None:
        self.context, self.options = context, context.options.remat
        self.liveness, self.pressure = conflicts.liveness, conflicts.pressure
        self.spilled = set(spilled)
        self.crowded = conflicts.neighbours(spilled)
        """The other variables that interfere with a spilled one."""
        overrides = context.options.overrides
        self.waived = {
            variable: rules
            for variable in (self.liveness.variables if overrides.waive else ())
            if (rules := [rule for rule in HEURISTICS if overrides.waives(variable.label, rule)])
        }
        self.pinned = context.pinned(self.liveness.variables)
        self.addressed = self.liveness.references.points_to.addressed
        table = self.liveness.table
        self.sites = list(map(Site, table.code, table.block.tolist(), range(len(table.code))))
        self.starts: list[int] = table.starts.tolist()
        """The position at which each block starts, and that after the last block."""
        self.loops = list(map(context.flow.allocator_loops_of, range(len(self.starts) - 1)))
        self.usage = self._find_usage()
        self.copies_in_loops = 0

    def worth_examining(self, threshold: int) -> list[Site]:
        """Return the sites at this pressure, and those that read a value whose copy may help."""
        table = self.liveness.table
        wanted = table.rows_of(self.spilled | self.crowded | self.waived.keys())
        is_wanted = marked(wanted, len(table.variables.size))[table.operands.variable]
        is_wanted &= (table.operands.slot >= 0) & table.has_form(Form.DIRECT)
        is_worth = self.pressure.by_position >= threshold
        is_worth[table.position[is_wanted]] = True
        return [self.sites[position] for position in is_worth.nonzero()[0].tolist()]

    def is_live(self, variable: Variable, at: Site) -> bool:
        """Return whether a variable is live at or after a site even without a new copy."""
        usage = self.usage.get(variable)
        return self.liveness.is_live_out(at.block, variable) or (
            usage is not None and usage.last_use >= at.position
        )

    def is_rounding_changed(self, at: Site) -> bool:
        """Return whether cr0 has been written: in this block, or in CM anywhere before."""
        passed = bisect_right(self._control_writes, at.position)
        since = 0 if self.context.machine.is_cm else self.starts[at.block]
        return passed > 0 and self._control_writes[passed - 1] >= since

    @cached_property
    def register_last_use(self) -> dict[int, int]:
        """For each register in which fixed variables start: the last use of any of them."""
        found: dict[int, int] = {}
        for variable, usage in self.usage.items():
            if variable.precoloured is not None and variable.file is File.GRF:
                register = variable.precoloured // self.context.machine.grf_bytes
                found[register] = max(found.get(register, 0), usage.last_use)
        return found

    @cached_property
    def loop_instructions(self) -> int:
        return sum(
            each.is_real
            for at, block in enumerate(self.liveness.program.blocks)
            if self.loops[at]
            for each in block.instructions
        )

    @cached_property
    def header_writes(self) -> dict[int, Instruction]:
        """For each sampler message, by id: the write to the shared header that it relies on."""
        found = {}
        for block in self.liveness.program.blocks:
            write = None
            for each in block.instructions:
                target = each.dst and each.dst.direct
                if target and target.name == SAMPLER_HEADER and each.is_real:
                    write = each
                if write and each.is_sampler and has_header(each):
                    found[each.id] = write
        return found

    @cached_property
    def rows_read(self) -> dict[Variable | None, set[int]]:
        row = self.context.machine.grf_bytes
        found: dict[Variable | None, set[int]] = defaultdict(set)
        for instruction in self.liveness.program.instructions():
            for source in instruction.srcs:
                if source.form is not Form.ADDRESS:
                    found[source.var].update(range(source.start // row, -(-source.end // row)))
        return found

    @cached_property
    def _control_writes(self) -> list[int]:
        """The positions that write a control register. The kernel's first one does not count."""
        table = self.liveness.table
        entry = table.code[: self.starts[1]]
        first = next((each for each in entry if each.opcode != opcodes.LABEL), None)
        return [
            position
            for position, each in enumerate(table.code)
            if (dst := each.dst) and dst.var is None and each is not first
            if dst.form is Form.ARCHITECTURE and dst.text.startswith("cr")
        ]

    def _find_usage(self) -> dict[Variable, Usage]:
        """Describe each variable that is read or written. Kills do not count."""
        table = self.liveness.table
        rows, slots, count = table.operands.variable, table.operands.slot, len(table.variables.size)
        counts = (rows > 0) & ~table.is_kill[table.position]
        is_read = counts & (slots >= 0) & ~table.has_form(Form.ADDRESS)
        is_write = counts & (slots == DESTINATION) & table.has_form(Form.DIRECT)
        last_use = self._last_exits()
        np.maximum.at(last_use, rows[is_read], table.position[is_read])
        uses = np.bincount(rows[is_read], minlength=count)
        defs: list[list[Site]] = [[] for _ in range(count)]
        writes = zip(rows[is_write].tolist(), table.position[is_write].tolist(), strict=True)
        for row, position in writes:
            defs[row].append(self.sites[position])
        usages = map(Usage, defs, uses.tolist(), last_use.tolist())
        pairs = zip(table.variables.variable.tolist(), usages, strict=True)
        return {variable: usage for variable, usage in pairs if usage.uses or usage.defs}

    def _last_exits(self) -> Integers:
        """Return, by a variable's row, the end of the last block where it is live-out."""
        table, exits = self.liveness.table, self.liveness.exits
        last = np.zeros(len(table.variables.size), np.int64)
        rows = table.rows_of(self.liveness.variables)[exits.node]
        np.maximum.at(last, rows, table.starts[exits.end] - 1)
        return last


def has_header(message: Instruction) -> bool:
    """Read the descriptor's bit. One that is not a constant is taken to have it."""
    try:
        return bool(int(message.srcs[-1].text.partition(":")[0], 0) >> 19 & 1)
    except ValueError:
        return True
