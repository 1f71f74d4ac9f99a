"""Find what a pass changed: pair the lines of its dump with the instructions of the stage before.

A pass leaves most of a kernel alone. What it did not change is shared between the two stages, and
only the rest is read again. Equal text does not prove that an instruction is the same, since all
nameless variables print alike; so those that the pass may have replaced are read again too.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, compress, count
from operator import is_not
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.dump import Dump, DumpBlock
from grfscope.gen.g4.operands import InstructionBuilder
from grfscope.gen.g4.syntax import InstructionLine, LineError
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.present.run import ALLOCATE, COLOUR
from grfscope.gen.present.traffic import SCRATCH
from grfscope.gen.recorded.align import NEW, Aligner, closest, identity
from grfscope.gen.recorded.messages import scratch_role
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.gen.recorded.series import CLEANUP, REMAT
from grfscope.gen.recorded.trace import is_real
from grfscope.gen.recorded.webs import CARRIERS
from grfscope.support.errors import InputError
from grfscope.target.types import File
from grfscope.views.stage import Role

_TRANSFERS = (opcodes.SPILL, opcodes.FILL)
_AIDS = (*_TRANSFERS, opcodes.KILL)
"""What the allocator adds to serve another instruction."""


class Naming(Struct, frozen=True):
    """What the text of an instruction leaves open."""

    nameless: tuple[Variable, ...]
    """The variables that it does not name."""
    needs_neighbours: bool
    """Whether it is a kill, or a spill or fill, whose variable only the code around it tells."""


class Namings(dict[Instruction, Naming]):
    """Holds only the instructions that leave something open, which are few."""

    def add(self, finished: Iterable[Instruction]) -> None:
        for each in finished:
            if naming := _naming(each):
                self[each] = naming
            elif each.opcode == opcodes.KILL:
                self.pop(each, None)  # A later stage has found its variable.


def _naming(each: Instruction) -> Naming | None:
    nameless: tuple[Variable, ...] = ()
    for operand in each.operands():
        if (variable := operand.var) and is_anonymous(variable) and variable.precoloured is None:
            nameless += (variable,)
    needs_neighbours = False
    if each.opcode == opcodes.KILL:
        if each.dst is None or each.dst.var is None:
            return Naming((), True)
        needs_neighbours = bool(nameless)
    elif each.opcode in _TRANSFERS:
        carrier = moved.var if (moved := payload(each)) else None
        needs_neighbours = carrier is None or carrier.parent is None
    return Naming(nameless, needs_neighbours) if nameless or needs_neighbours else None


class PairedBlock(NamedTuple):
    code: Sequence[Instruction]
    pairings: Sequence[Pairing]
    """For the instructions that are read again, and for those that may help to identify them."""


class Changes:
    """`old` and `old_lines` are the instructions of the stage before, and their lines."""

    def __init__(
        self,
        old: Sequence[Instruction],
        old_lines: Sequence[InstructionLine],
        dump: Dump,
        step: str | None,
        namings: Namings,
        aligner: Aligner,
    ) -> None:
        self._old, self._old_lines, self._namings = old, old_lines, namings
        self._dump, self._step = dump, step
        self._starts = [0, *accumulate(len(block.instructions) for block in dump.blocks)]
        self.lines = [*dump.lines]
        # Remat numbers its input with `&`, and gives its copies no number.
        copies = dump.additions() if step == REMAT else None
        sources = aligner.align(old_lines, self.lines, copies or ())
        self._sources: list[int] = sources.tolist()
        # This puts the last old instruction in the place of each new one, until that is built.
        self._code = [*map(old.__getitem__, self._sources)]
        self._new: list[int] = np.flatnonzero(sources == NEW).tolist()
        self._changed = self._find_changed()
        gone = np.delete(np.arange(len(old)), sources[sources != NEW])
        self.removed = [old[at] for at in gone.tolist()]
        self._originals = self._find_originals() if step == REMAT else {}

    def blocks(self, declarations: Declarations, ids: Iterator[int]) -> Iterator[PairedBlock]:
        stale, context = self._select(declarations)
        paired, builder = sorted(stale | context), InstructionBuilder(declarations, allocated=True)
        code, done = self._code, 0
        for block, start in zip(self._dump.blocks, self._starts, strict=False):
            end, pairings = start + len(block.instructions), []
            for at in paired[done : (done := bisect_left(paired, end, done))]:
                if at in stale:
                    pairings.append(self._read_again(at, block, at - start, builder, ids))
                    code[at] = pairings[-1].now
                else:
                    pairings.append(Pairing(code[at], code[at], False))
            if pairings:
                _find_neighbours(pairings)
            yield PairedBlock(code[start:end], pairings)

    def _find_changed(self) -> list[int]:
        """Return the lines that the stage before had with other operands."""
        lines, old_lines, changed = self.lines, self._old_lines, []
        sources = self._sources
        for at in compress(count(), map(is_not, lines, map(old_lines.__getitem__, sources))):
            if sources[at] != NEW:
                line, before = lines[at], old_lines[sources[at]]
                if before.message is not None and self._step == COLOUR:
                    # IGC 1.0.12504 lists a send without its lengths, and reorders its operands.
                    line = lines[at] = _with_predicate(before, line.predicate)
                if not line.has_code_of(before):
                    changed.append(at)
        return changed

    def _select(self, declarations: Declarations) -> tuple[set[int], set[int]]:
        """Return the lines to read again, and those around them that may identify them."""
        stale, namings, lines = {*self._new, *self._changed}, self._namings, self.lines
        open_ = compress(count(), map(namings.__contains__, self._code))
        doubtful = {at: namings[self._code[at]] for at in open_ if at not in stale}
        context = self._around(self._new)
        replaced = self._replaced(stale | context, doubtful.values(), declarations)
        for at, naming in doubtful.items():
            is_kill = lines[at].opcode == opcodes.KILL
            if naming.nameless and (is_kill or not replaced.isdisjoint(naming.nameless)):
                stale.add(at)
        lonely = [at for at, naming in doubtful.items() if naming.needs_neighbours]
        lonely += [at for at in stale - context if lines[at].opcode in _AIDS]
        return stale, context | self._around(lonely)

    def _around(self, positions: Iterable[int]) -> set[int]:
        """Return the lines from the old instruction before each position to the one after it."""
        found: set[int] = set()
        lines, sources, starts = self.lines, self._sources, self._starts
        last = -1
        for at in sorted(positions):
            if at < last:
                continue
            block = bisect_right(starts, at)
            first, last = at - 1, at + 1
            while first > starts[block - 1] and (
                sources[first] == NEW or not is_real(lines[first])
            ):
                first -= 1
            while last < starts[block] and (sources[last] == NEW or lines[last].opcode in _AIDS):
                last += 1
            found.update(range(max(first, starts[block - 1]), min(last + 1, starts[block])))
        return found

    def _replaced(
        self, touched: Iterable[int], namings: Iterable[Naming], declarations: Declarations
    ) -> set[Variable]:
        """Return the nameless variables in whose place the pass may have put others."""
        nameless = {variable for naming in namings for variable in naming.nameless}
        if self._step in (None, ALLOCATE) or not nameless:
            return nameless
        kinds = (Kind.SPLIT, *CARRIERS) if self._step == CLEANUP else (Kind.SPLIT,)
        replaced = {each for each in nameless if each.kind in kinds or each.file is not File.GRF}
        for at in touched:
            if (was := self._was(at)) and (naming := self._namings.get(was)):
                replaced.update(naming.nameless)
        replaced.discard(declarations.thread_header)
        return replaced | declarations.slots.keys()

    def _was(self, at: int) -> Instruction | None:
        """Return a line's instruction in the stage before, or the one that it recomputes."""
        if (source := self._sources[at]) == NEW:
            line = self.lines[at]
            if not (alike := self._originals and self._originals.get(identity(line))):
                return None
            source = alike[closest(line, [self._old_lines[each] for each in alike])]
        return self._old[source]

    def _read_again(
        self, at: int, block: DumpBlock, index: int, builder: InstructionBuilder, ids: Iterator[int]
    ) -> Pairing:
        """`index` is the line's in its block."""
        line, was, is_new = self.lines[at], self._was(at), self._sources[at] == NEW
        try:
            now = builder.build(
                line, next(ids) if is_new or not was else was.id, block.paths[index]
            )
        except LineError as error:
            raise InputError(
                self._dump.path, block.line + block.offsets[index], str(error)
            ) from None
        if was is not None and not is_new:
            now.anchor, now.role, now.copy_of = was.anchor, was.role, was.copy_of
            if self._step == COLOUR:
                now.location = was.location  # The pressure listing names no files.
        elif self._step == REMAT and now.is_real:
            now.role, now.copy_of = Role.REMAT, was.id if was else None
        else:
            now.role = scratch_role(line) or now.role
        return Pairing(now, was, is_new)

    def _find_originals(self) -> dict[Hashable, list[int]]:
        """Return the old lines that the new ones may be recomputations of, by their identity."""
        wanted = {self.lines[at].visa for at in self._new}
        originals = defaultdict(list)
        for at, line in enumerate(self._old_lines):
            if line.visa in wanted:
                originals[identity(line)].append(at)
        return originals


def is_move(instruction: Instruction) -> bool:
    return instruction.opcode == "mov" and len(instruction.srcs) == 1


def _with_predicate(line: InstructionLine, predicate: str) -> InstructionLine:
    return line if line.predicate == predicate else replace(line, predicate=predicate)


def _find_neighbours(block: Sequence[Pairing]) -> None:
    """Only what is new, and spill code, is ever identified by its neighbours."""
    if not any(each.is_new or each.now.role in SCRATCH for each in block):
        return
    last = None
    for pairing in block:
        pairing.previous = last
        last = pairing if not pairing.is_new and pairing.now.is_real else last
    last = None
    for pairing in reversed(block):
        pairing.next = last
        if not pairing.is_new:
            last = pairing if pairing.now.is_real else last
        elif pairing.previous and pairing.follows_definition and is_move(pairing.now):
            pairing.previous.is_stored = True
