"""Find what a pass changed: pair the lines of its dump with the instructions of the stage before.

A pass leaves most of a kernel alone. What it did not change is shared between the two stages.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.dump import Dump, DumpBlock
from grfscope.gen.g4.operands import build_instruction
from grfscope.gen.g4.syntax import InstructionLine, LineError
from grfscope.gen.ir import Instruction, Kind, Variable
from grfscope.gen.present.run import COLOUR
from grfscope.gen.present.traffic import SCRATCH
from grfscope.gen.recorded.align import Aligner, closest, identity
from grfscope.gen.recorded.messages import scratch_role
from grfscope.gen.recorded.pairing import Pairing, is_anonymous, payload
from grfscope.gen.recorded.series import REMAT
from grfscope.support.errors import InputError
from grfscope.views.stage import Role


class Naming(Struct, frozen=True):
    """What the text of an instruction tells about its variables."""

    variables: tuple[Variable, ...]
    is_complete: bool
    """Whether it names them all. Only then does equal text mean the same instruction."""
    is_settled: bool
    """Whether a later dump can add nothing, as long as it leaves the whole block alone."""


class Namings(dict[Instruction, Naming]):
    """Works out the naming of a finished instruction when it is first looked up."""

    def __init__(self) -> None:
        self._settled: dict[tuple[Instruction, ...], frozenset[Variable]] = {}

    def of_settled(self, block: tuple[Instruction, ...]) -> frozenset[Variable] | None:
        """Return the variables of a block, if all its instructions are settled."""
        found = self._settled.get(block)
        if found is None and all(self[each].is_settled for each in block):
            variables = chain.from_iterable([self[each].variables for each in block])
            found = self._settled[block] = frozenset(variables)
        return found

    def __missing__(self, each: Instruction) -> Naming:
        variables = tuple([op.var for op in each.operands() if op.var is not None])
        unnamed = [v for v in variables if is_anonymous(v) and v.precoloured is None]
        if each.opcode == opcodes.KILL and not variables:
            return Naming((), True, False)  # A later stage may still find its variable.
        is_settled = not unnamed
        if each.role in SCRATCH:
            carrier = moved.var if (moved := payload(each)) else None
            is_settled = each.opcode in (opcodes.SPILL, opcodes.FILL)
            is_settled &= carrier is not None and carrier.parent is not None
            is_settled &= all(variable.kind is Kind.THREAD_HEADER for variable in unnamed)
        naming = self[each] = Naming(variables, not unnamed, is_settled)
        return naming


class PairedBlock(NamedTuple):
    code: Sequence[Instruction]
    pairings: Sequence[Pairing]
    """One for each instruction, or none if the block is as it was."""
    variables: frozenset[Variable] = frozenset()
    """Those of a block that is as it was."""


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
        self.lines = lines = dump.instructions()
        candidates: Sequence[int] = range(len(lines))
        # Remat numbers its input with `&`, and gives its copies no number.
        if step == REMAT and (copies := dump.additions()):
            candidates = [at for at in candidates if at not in copies]
        self._pairs = aligner.align(old_lines, lines, candidates)
        taken = set(self._pairs.values())
        self.removed = [each for at, each in enumerate(old) if at not in taken]
        self._originals = self._find_originals() if step == REMAT else {}

    def blocks(self, declarations: Declarations, ids: Iterator[int]) -> Iterator[PairedBlock]:
        start = 0
        for block in self._dump.blocks:
            positions = range(start, start := start + len(block.instructions))
            if (unchanged := self._left_alone(block, positions)) is not None:
                yield unchanged
            else:
                pairings = list(self._pairings(block, positions, declarations, ids))
                _find_neighbours(pairings)
                yield PairedBlock([pairing.now for pairing in pairings], pairings)

    def _left_alone(self, block: DumpBlock, positions: range) -> PairedBlock | None:
        """Return the block with its old instructions, if the dump adds nothing to them."""
        try:
            sources = [*map(self._pairs.__getitem__, positions)]
        except KeyError:
            return None
        before, lines = [*map(self._old_lines.__getitem__, sources)], block.instructions
        if before != lines and not all(map(_is_same_code, before, lines)):
            return None
        code = tuple(map(self._old.__getitem__, sources))
        variables = self._namings.of_settled(code)
        return None if variables is None else PairedBlock(code, (), variables)

    def _pairings(
        self, block: DumpBlock, positions: range, declarations: Declarations, ids: Iterator[int]
    ) -> Iterator[Pairing]:
        for at, line, offset in zip(positions, block.instructions, block.offsets, strict=True):
            source = self._pairs.get(at)
            if source is None:
                was = self._original(line)
            else:
                was, before = self._old[source], self._old_lines[source]
                if before.message is not None and self._step == COLOUR:
                    # IGC 1.0.12504 lists a send without its lengths, and reorders its operands.
                    line = self.lines[at] = before.with_predicate(line.predicate)
                if _is_same_code(before, line) and self._namings[was].is_complete:
                    yield Pairing(was, was, False)
                    continue
            id_ = next(ids) if was is None or source is None else was.id
            try:
                now = build_instruction(line, id_, declarations, True)
            except LineError as error:
                raise InputError(self._dump.path, block.line + offset, str(error)) from None
            if was is not None and source is not None:
                now.anchor, now.role, now.copy_of = was.anchor, was.role, was.copy_of
                if self._step == COLOUR:
                    now.location = was.location  # The pressure listing names no files.
            elif self._step == REMAT and now.is_real:
                now.role, now.copy_of = Role.REMAT, was.id if was else None
            else:
                now.role = scratch_role(line) or now.role
            yield Pairing(now, was, source is None)

    def _find_originals(self) -> dict[Hashable, list[int]]:
        """Return the old lines that the new ones may be recomputations of, by their identity."""
        wanted = {line.visa for at, line in enumerate(self.lines) if at not in self._pairs}
        originals = defaultdict(list)
        for at, line in enumerate(self._old_lines):
            if line.visa in wanted:
                originals[identity(line)].append(at)
        return originals

    def _original(self, line: InstructionLine) -> Instruction | None:
        """Return the instruction that a new line recomputes."""
        alike = self._originals.get(identity(line))
        if not alike:
            return None
        return self._old[alike[closest(line, [self._old_lines[each] for each in alike])]]


def is_move(instruction: Instruction) -> bool:
    return instruction.opcode == "mov" and len(instruction.srcs) == 1


def _is_same_code(before: InstructionLine, line: InstructionLine) -> bool:
    return before.code == line.code and before.message == line.message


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
