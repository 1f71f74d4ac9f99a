"""Read a dump as the successor of another, so that instructions and values keep their ids."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, count
from operator import attrgetter

from msgspec import Struct, field

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.declarations import INVENTED, Declarations
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.operands import bind, is_unresolved
from grfscope.gen.g4.reader import read_input
from grfscope.gen.g4.scopes import scopes_of
from grfscope.gen.g4.syntax import InstructionLine
from grfscope.gen.ir import Form, Instruction, Program, Variable
from grfscope.gen.present.run import COLOUR
from grfscope.gen.present.traffic import STORES
from grfscope.gen.recorded.align import NEW, Aligner
from grfscope.gen.recorded.blocks import SharedBlocks
from grfscope.gen.recorded.changes import Changes, Namings, is_move
from grfscope.gen.recorded.constants import constants_set_by
from grfscope.gen.recorded.lineage import Lineage
from grfscope.gen.recorded.pairing import Pairing, is_anonymous
from grfscope.gen.recorded.pool import NamelessPool
from grfscope.gen.recorded.registers import Registers
from grfscope.gen.recorded.series import CLEANUP, GRF_SPILL, REMAT
from grfscope.gen.recorded.spilled import SpillBook
from grfscope.views.stage import Role

_DECLARED_ORDER = attrgetter("number", "id")


class Linked(Struct, frozen=True):
    program: Program
    lines: Sequence[InstructionLine]
    """One for each instruction."""
    added: Sequence[Instruction] = ()
    removed: Sequence[Instruction] = ()
    spilled: Sequence[Variable] = field(default_factory=list)
    """The variables newly marked as spilled. After remat, those of the failed colouring."""


class Linker:
    def __init__(self, root: Program) -> None:
        self._machine = root.machine
        declared = [each for each in root.variables if not each.name.startswith(INVENTED)]
        self.book = SpillBook(root, {each.number: each for each in declared})
        self._scopes = scopes_of(root)
        self._namings, self._aligner, self._blocks = Namings(), Aligner(), SharedBlocks()
        self._finished: Iterable[Instruction] = root.instructions()
        """What the latest stage has read. Its namings are worked out if another stage follows."""
        self._spill_area: int | None = None
        """The first dump with spill code tells it best: clean-up may drop the lowest messages."""
        self._ids = count(RECORDED_IDS)
        self._serials = count(len(root.variables) - len(declared) + 1)

    def precede(self, following: Linked, dump: Dump) -> Linked:
        """Read a dump from before allocation. Its declarations keep their numbers anyway."""
        program, lines = read_input(dump, self._machine).program, dump.lines
        later = list(following.program.instructions())
        sources = self._aligner.align(following.lines, lines).tolist()
        for each, source in zip(program.instructions(), sources, strict=True):
            each.id = each.anchor = next(self._ids) if source == NEW else later[source].id
        return Linked(program, lines)

    def follow(self, previous: Linked, dump: Dump, step: str | None) -> Linked:
        known = self.book.known
        declarations = Declarations(dump, self._machine, self._scopes, known, self._spill_area)
        known |= declarations.roots
        self._spill_area = declarations.spill_area
        self._namings.add(self._finished)
        old = [*previous.program.instructions()]
        changes = Changes(old, previous.lines, dump, step, self._namings, self._aligner)
        paired, removed = list(changes.blocks(declarations, self._ids)), changes.removed
        blocks = [each.pairings for each in paired if each.pairings]
        row = self._machine.grf_bytes
        highest = max(0, *declarations.roots, declarations.last_number)
        if step == REMAT:
            spilled = [each for each in declarations.slots if each not in self.book.slots]
        elif step == GRF_SPILL:
            spilled = self.book.add(declarations.slots, blocks, constants_set_by(removed))
        else:
            spilled = self.book.add(declarations.slots, ())
        slotless = {each for each in spilled if step == GRF_SPILL and self.book.slots[each] is None}
        constants = constants_set_by(old, slotless) if slotless else {}
        split = self.book.name_split_scalars(spilled, blocks) if step == GRF_SPILL else []
        fresh = (each for each in declarations.fresh if each not in split)
        pool = NamelessPool(fresh, row, highest, self._serials)
        lineage = Lineage(
            step, declarations.thread_header, row, self.book.scratch_rows,
            set() if step == REMAT else {*spilled, *self.book.displaced}, removed, constants,
        )  # fmt: skip
        registers = Registers(
            declarations.places, previous.program.places, self.book.slots, pool, row
        )
        for code, block in paired:
            lineage.enter(code)
            if not block:
                continue
            lineage.follow(block)
            self.book.name_carriers(block)
            for pairing in block:
                if pairing.now is not pairing.was:
                    registers.follow(pairing)
        lineage.webs.declare(pool, self.book.scratch_rows, may_keep=step == CLEANUP)
        for block in blocks:
            _finish(block, step)
            self.book.name_carriers(block)
        self._finished = [
            each.now
            for each in chain.from_iterable(blocks)
            if each.now is not each.was or each.now.opcode == opcodes.KILL
        ]
        joined = self._blocks.advance(dump, [each.code for each in paired])
        used = self._blocks.variables()
        variables = dict.fromkeys([*declarations.roots.values(), *used, *self.book.slots])
        program = Program(
            previous.program.name, self._machine, sorted(variables, key=_DECLARED_ORDER),
            joined, declarations.aliases,
            {variable: at for variable, at in registers.places.items() if variable in used},
            dict(self.book.slots),
        )  # fmt: skip
        added = [pairing.now for block in blocks for pairing in block if pairing.is_new]
        return Linked(program, changes.lines, added, removed, spilled)


def _written_by(instruction: Instruction) -> list[Variable]:
    return [v for op in (instruction.dst, instruction.condition) if op and (v := op.direct)]


def _finish(block: Sequence[Pairing], step: str | None) -> None:
    """Tie each new line to the instruction that it serves, and each kill to its variable."""
    following, written = None, None
    is_storing = False
    for pairing in reversed(block):
        now = pairing.now
        if now.opcode != opcodes.KILL:
            following, written = now, None
        elif now.dst is not None and now.dst.var is None and following is not None:
            written = _written_by(following) if written is None else written
            unnamed = [v for v in written if is_anonymous(v) or not is_unresolved(now.dst)]
            if unnamed:
                written.remove(unnamed[0])
                now.dst.form, now.dst.start = Form.DIRECT, 0
                bind(now.dst, unnamed[0])
        for operand in now.operands() if now is not pairing.was else ():
            if operand.var is None and is_unresolved(operand):
                operand.form = Form.ARCHITECTURE
        is_storing = pairing.is_new and (is_storing or now.role in STORES)
        if pairing.is_new:
            nearest = (pairing.previous, pairing.next)[:: 1 if is_storing else -1]
            served = next(filter(None, (*nearest, block[0])))
            now.anchor = served.now.anchor
            if now.role is Role.CODE and is_move(now) and step not in (None, COLOUR):
                now.role = Role.COPY
