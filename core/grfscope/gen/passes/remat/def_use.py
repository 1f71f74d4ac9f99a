"""The def-use information of remat, and the counts that it updates as it inserts copies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from msgspec import Struct, field

from grfscope.gen import opcodes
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
    defs: list[Site] = field(default_factory=list)
    uses: int = 0
    last_use: int = 0
    """The position of its last use, or the end of the last block where it is live-out."""
    rows_read: set[int] = field(default_factory=set)
    copies_fed: int = 0
    _answers: dict[tuple[int, int], Site | None] = field(default_factory=dict)

    def only_definition(self, read: Operand) -> Site | None:
        """Return the write that covers all of a read, if no other touches it."""
        key = read.start, read.touched
        if key not in self._answers:
            self._answers[key] = self._find_only(read.start, read.end)
        return self._answers[key]

    def forget_definitions(self) -> None:
        self.defs, self._answers = [], {}

    def _find_only(self, start: int, end: int) -> Site | None:
        found = None
        for site in self.defs:
            dst = site.instruction.dst
            assert dst is not None
            if dst.start < end and start < dst.end:
                if found is not None or start < dst.start or dst.end < end:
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
        self.usage: dict[Variable, Usage] = defaultdict(Usage)
        self.sites: list[list[Site]] = []
        self.header_writes: dict[int, Instruction] = {}
        """For each sampler message, by id: the write to the shared header that it relies on."""
        self.copies_in_loops = 0
        self.rounding_changed = False
        self._scan()
        self.usage = dict(self.usage)
        self.register_last_use: dict[int, int] = {}
        """For each register in which fixed variables start: the last use of any of them."""
        for variable, usage in self.usage.items():
            if variable.precoloured is not None and variable.file is File.GRF:
                register = variable.precoloured // context.machine.grf_bytes
                known = self.register_last_use.get(register, 0)
                self.register_last_use[register] = max(known, usage.last_use)
        self.loop_instructions = sum(
            site.instruction.is_real
            for at, sites in enumerate(self.sites)
            if context.flow.allocator_loops_of(at)
            for site in sites
        )

    def is_live(self, variable: Variable, at: Site) -> bool:
        """Return whether a variable is live at or after a site even without a new copy."""
        usage = self.usage.get(variable)
        return self.liveness.is_live_out(at.block, variable) or (
            usage is not None and usage.last_use >= at.position
        )

    def _scan(self) -> None:
        liveness, row = self.liveness, self.context.machine.grf_bytes
        position, seen = 0, 0
        ends = []
        for at, block in enumerate(liveness.program.blocks):
            self.sites.append(
                [Site(each, at, position + n) for n, each in enumerate(block.instructions)]
            )
            position += len(block.instructions)
            ends.append(position - 1)
            header_write = None
            for site in self.sites[at]:
                instruction = site.instruction
                if instruction.opcode == opcodes.KILL:
                    continue
                if target := instruction.dst and instruction.dst.direct:
                    self.usage[target].defs.append(site)
                    header_write = instruction if target.name == SAMPLER_HEADER else header_write
                if header_write and instruction.is_sampler and has_header(instruction):
                    self.header_writes[instruction.id] = header_write
                for source in instruction.srcs:
                    if source.var is not None and source.form is not Form.ADDRESS:
                        usage = self.usage[source.var]
                        usage.uses += 1
                        usage.last_use = site.position
                        usage.rows_read.update(range(source.start // row, -(-source.end // row)))
        for live_out, end in zip(reversed(liveness.live_out), reversed(ends), strict=True):
            for index in liveness.nodes(live_out & ~seen).tolist():
                if (found := self.usage.get(liveness.variables[index])) is not None:
                    found.last_use = max(found.last_use, end)
            seen |= live_out


def has_header(message: Instruction) -> bool:
    """Read the descriptor's bit. One that is not a constant is taken to have it."""
    try:
        return bool(int(message.srcs[-1].text.partition(":")[0], 0) >> 19 & 1)
    except ValueError:
        return True
