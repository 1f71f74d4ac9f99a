"""Read a dump as the successor of another, so that instructions and values keep their ids."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from grfscope.gen import opcodes
from grfscope.gen.builder import RECORDED_IDS
from grfscope.gen.g4.declarations import INVENTED, Declarations
from grfscope.gen.g4.dump import Dump
from grfscope.gen.g4.operands import bind, build_instruction, is_unresolved
from grfscope.gen.g4.reader import join_blocks, read_input
from grfscope.gen.g4.scopes import scopes_of
from grfscope.gen.g4.syntax import InstructionLine, LineError
from grfscope.gen.ir import Form, Instruction, Program, Variable
from grfscope.gen.present.run import COLOUR
from grfscope.gen.present.traffic import STORES
from grfscope.gen.recorded.align import align, closest, identity
from grfscope.gen.recorded.lineage import Lineage
from grfscope.gen.recorded.messages import scratch_role
from grfscope.gen.recorded.pairing import Pairing, is_anonymous
from grfscope.gen.recorded.pool import NamelessPool
from grfscope.gen.recorded.registers import Registers
from grfscope.gen.recorded.series import CLEANUP, GRF_SPILL, REMAT
from grfscope.gen.recorded.spilled import SpillBook
from grfscope.support.errors import InputError
from grfscope.views.stage import Role


@dataclass(frozen=True)
class Linked:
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
        self._ids = count(RECORDED_IDS)
        self._serials = count(len(root.variables) - len(declared) + 1)

    def precede(self, following: Linked, dump: Dump) -> Linked:
        """Read a dump from before allocation. Its declarations keep their numbers anyway."""
        program, lines = read_input(dump, self._machine).program, dump.instructions()
        later = list(following.program.instructions())
        pairs = align(following.lines, lines, range(len(lines)))
        for at, each in enumerate(program.instructions()):
            each.id = each.anchor = later[pairs[at]].id if at in pairs else next(self._ids)
        return Linked(program, lines)

    def follow(self, previous: Linked, dump: Dump, step: str | None) -> Linked:
        declarations = Declarations(dump, self._machine, self._scopes, self.book.known)
        self.book.known |= declarations.roots
        blocks, lines, removed = self._pair(previous, dump, declarations, step)
        row = self._machine.grf_bytes
        highest = max([0, *declarations.roots, *(each.number for _, each in dump.declarations)])
        pool = NamelessPool(declarations.fresh, row, highest, self._serials)
        if step == REMAT:
            spilled = [each for each in declarations.slots if each not in self.book.slots]
        else:
            spilled = self.book.add(declarations.slots, blocks if step == GRF_SPILL else ())
        lineage = Lineage(
            step, declarations.thread_header, row, self.book.scratch_rows,
            set() if step == REMAT else {*spilled, *self.book.displaced}, removed,
        )  # fmt: skip
        registers = Registers(
            declarations.places, previous.program.places, self.book.slots, pool, row
        )
        for block in blocks:
            lineage.follow(block)
            self.book.name_carriers(block)
            for pairing in block:
                if pairing.now is not pairing.was:
                    registers.follow(pairing)
        lineage.webs.declare(pool, self.book.scratch_rows, may_keep=step == CLEANUP)
        for block in blocks:
            _finish(block, step)
            self.book.name_carriers(block)
        code = [[pairing.now for pairing in block] for block in blocks]
        used = {
            op.var: None for block in code for each in block for op in each.operands() if op.var
        }
        variables = {*declarations.roots.values(), *used, *self.book.slots}
        program = Program(
            previous.program.name, self._machine, sorted(variables, key=lambda v: (v.number, v.id)),
            join_blocks(dump, code), declarations.aliases,
            {variable: at for variable, at in registers.places.items() if variable in used},
            dict(self.book.slots),
        )  # fmt: skip
        added = [pairing.now for block in blocks for pairing in block if pairing.is_new]
        return Linked(program, lines, added, removed, spilled)

    def _pair(
        self, previous: Linked, dump: Dump, declarations: Declarations, step: str | None
    ) -> tuple[list[list[Pairing]], list[InstructionLine], list[Instruction]]:
        old, lines = list(previous.program.instructions()), dump.instructions()
        numbers = [number for block in dump.blocks for number, _ in block.instructions]
        # Remat numbers its input with `&`, and gives its copies no number.
        is_numbered = step == REMAT and any(line.position is not None for line in lines)
        kept = [
            at
            for at, line in enumerate(lines)
            if not is_numbered or line.position is not None or line.visa is None
        ]
        pairs = align(previous.lines, lines, kept)
        originals: dict[Hashable, list[int]] = defaultdict(list)
        for at, line in enumerate(previous.lines) if step == REMAT else ():
            originals[identity(line)].append(at)
        pairings = []
        for at, line in enumerate(lines):
            source = pairs.get(at)
            if source is None and (alike := originals.get(identity(line))):
                source = alike[closest(line, [previous.lines[each] for each in alike])]
            was = None if source is None else old[source]
            if was is not None and at in pairs:
                before = previous.lines[pairs[at]]
                if step == COLOUR and before.message is not None:
                    # IGC 1.0.12504 lists a send without its lengths, and reorders its operands.
                    line = lines[at] = before._replace(predicate=line.predicate)
                if _is_unchanged(was, before, line):
                    pairings.append(Pairing(was, was, is_new=False))
                    continue
            try:
                now = build_instruction(line, next(self._ids), declarations, allocated=True)
            except LineError as error:
                raise InputError(dump.path, numbers[at], str(error)) from None
            now.role = scratch_role(line) or now.role
            if was is not None and step == COLOUR:
                now.location = was.location  # The pressure listing names no files.
            if was is not None and at in pairs:
                now.id, now.anchor, now.role, now.copy_of = (
                    was.id,
                    was.anchor,
                    was.role,
                    was.copy_of,
                )
            elif step == REMAT and now.is_real:
                now.role, now.copy_of = Role.REMAT, was.id if was else None
            pairings.append(Pairing(now, was, at not in pairs))
        rest = iter(pairings)
        blocks = [list(islice(rest, len(block.instructions))) for block in dump.blocks]
        for block in blocks:
            _find_neighbours(block)
        taken = set(pairs.values())
        return blocks, lines, [each for at, each in enumerate(old) if at not in taken]


def _is_unchanged(was: Instruction, before: InstructionLine, line: InstructionLine) -> bool:
    """Equal text means the same instruction only if the text names every variable."""
    if before[:10] != line[:10]:
        return False
    return not any(
        op.var is not None and op.var.precoloured is None and is_anonymous(op.var)
        for op in was.operands()
    )


def _is_move(instruction: Instruction) -> bool:
    return instruction.opcode == "mov" and len(instruction.srcs) == 1


def _find_neighbours(block: Sequence[Pairing]) -> None:
    last = None
    for pairing in block:
        pairing.previous = last
        last = pairing if pairing.now.is_real and not pairing.is_new else last
    last = None
    for pairing in reversed(block):
        pairing.next = last
        last = pairing if pairing.now.is_real and not pairing.is_new else last
        if pairing.previous and pairing.follows_definition and _is_move(pairing.now):
            pairing.previous.is_stored = True


def _finish(block: Sequence[Pairing], step: str | None) -> None:
    """Tie each new line to the instruction that it serves, and each kill to its variable."""
    written: list[Variable] = []
    is_storing = False
    for pairing in reversed(block):
        now = pairing.now
        if now.opcode != opcodes.KILL:
            targets = (op for op in (now.dst, now.condition) if op and op.form is Form.DIRECT)
            written = [op.var for op in targets if op.var]
        elif now.dst is not None and now.dst.var is None:
            unnamed = [v for v in written if is_anonymous(v) or not is_unresolved(now.dst)]
            if unnamed:
                written.remove(unnamed[0])
                now.dst.form, now.dst.start = Form.DIRECT, 0
                bind(now.dst, unnamed[0])
        for operand in now.operands() if now is not pairing.was else ():
            if is_unresolved(operand):
                operand.form = Form.ARCHITECTURE
        is_storing = pairing.is_new and (is_storing or now.role in STORES)
        if pairing.is_new:
            nearest = (pairing.previous, pairing.next)[:: 1 if is_storing else -1]
            served = next(filter(None, (*nearest, block[0])))
            now.anchor = served.now.anchor
            if now.role is Role.CODE and _is_move(now) and step not in (None, COLOUR):
                now.role = Role.COPY
