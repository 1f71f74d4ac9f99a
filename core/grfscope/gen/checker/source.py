"""What the program before allocation says about its variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from grfscope.gen import opcodes
from grfscope.gen.checker.bits import (
    UNKNOWN_LANES,
    Lanes,
    bits_of,
    first_bit,
    lanes_at,
    pitch,
    slide,
    whole,
)
from grfscope.gen.checker.constraints import MARKERS
from grfscope.gen.checker.messages import returned_lanes
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.target.types import File

_BLOCK_WRITERS = opcodes.SENDS | opcodes.DPAS
# Looking an enum's member up is slow.
_DIRECT, _INDIRECT, _ADDRESS, _PHYSICAL = Form.DIRECT, Form.INDIRECT, Form.ADDRESS, Form.PHYSICAL
_CALL_ARGUMENTS = Kind.CALL_ARGUMENTS


def lanes_of(instruction: Instruction, operand: Operand, simd: int) -> Lanes | None:
    """Return which lane touches which bits of the variable. None if they belong to no lane."""
    if instruction.no_mask or instruction.opcode in opcodes.FLOW:
        return None
    if instruction.opcode in _BLOCK_WRITERS or operand.form is _INDIRECT:
        return UNKNOWN_LANES
    is_flag = operand is instruction.condition or operand is instruction.predicate
    step = 1 if is_flag else pitch(operand)
    return lanes_at(first_bit(operand), step, instruction.first_lane, simd) if step else None


def has_other_effects(instruction: Instruction) -> bool:
    """Return whether an instruction depends on, or changes, more than its variables."""
    return (
        instruction.opcode not in opcodes.KNOWN
        or instruction.opcode in opcodes.WITHOUT_DESTINATION
        or (instruction.is_send and not instruction.is_sampler)
        or instruction.uses_accumulator
        or any(each.form in (Form.ARCHITECTURE, Form.PHYSICAL) for each in instruction.srcs)
    )


class Written(NamedTuple):
    """The bits of a variable that hold a value at some time, and the blocks that write them."""

    bits: int
    first_block: int
    """-1 for the thread's start."""
    last_block: int | None
    """None if no instruction writes it directly."""


class InputProgram:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.instructions = {each.id: each for each in program.instructions()}
        self.addressed: dict[Variable, None] = {}
        self.born: dict[int, list[Variable]] = defaultdict(list)
        """By instruction id, the block-local variables that are undefined before it."""
        self.outright: set[Instruction] = set()
        """The instructions that name a general register for which no variable is known."""
        self.overruns: set[Instruction] = set()
        """The instructions with an operand that starts past the end of its variable."""
        self._targets: dict[Variable, set[Variable]] = defaultdict(set)
        self._families: dict[Variable | None, Variable] = {}
        self.mentions: dict[Variable, list[Instruction]] = defaultdict(list)
        """The instructions that name a variable, each once for every operand that does."""
        self._block_of = {
            each: at for at, block in enumerate(program.blocks) for each in block.instructions
        }
        self._written: dict[Variable, Written] = {}
        self._read: dict[Variable, int] = {}
        self._lanes: dict[Variable, tuple[dict[Lanes, int], Iterator[tuple[Lanes, int]]]] = {}
        """The bits that each layout is known to own, and the accesses that are yet to be read."""
        self._constants: dict[tuple[object, ...], int] = {}
        self._shared_ids: dict[Instruction, int | None] = {}
        self._scan()
        if self.addressed:
            self._follow_addresses()

    def passed(self, name: str) -> list[Variable]:
        """Return `%arg` or `%retval`, if the program has it."""
        return [variable for variable in self._call_variables if variable.name == name]

    def is_given(self, variable: Variable) -> bool:
        """Return whether a variable holds a value when the code starts."""
        if variable.kind is Kind.CALL_ARGUMENTS:
            return variable.name == "%arg" and self._is_stack_function
        return variable.is_input

    def written(self, variable: Variable) -> Written:
        if variable not in self._written:
            bits, blocks = 0, []
            for each, operand in self._accesses(variable):
                if operand.form is _DIRECT and (operand is each.dst or operand is each.condition):
                    bits |= bits_of(operand)
                    blocks.append(self._block_of[each])
            first = blocks[0] if blocks else -1
            if self._is_set_unseen(variable):
                bits, first = whole(variable), -1
            self._written[variable] = Written(bits, first, blocks[-1] if blocks else None)
        return self._written[variable]

    def passed_on(self, move: Instruction) -> int | None:
        """For a plain copy of a vector of scalars, return the source's bits that get used further.

        The compiler copies a whole vector for one element, even where the others hold no value.
        """
        dst = move.dst
        if not (move.no_mask and move.is_plain_move and dst and dst.direct) or move.predicate:
            return None
        source, copy = move.srcs[0], dst.direct
        if (dst.region, source.region) != ("1", "1;1,0") or not source.direct:
            return None
        if copy.is_output or copy.file is not File.GRF or self._is_set_unseen(copy):
            return None
        if copy not in self._read:
            reads = (op for each, op in self._accesses(copy) if op is not each.dst)
            self._read[copy] = reduce(or_, map(bits_of, reads), 0)
        return slide(self._read[copy], first_bit(source) - first_bit(dst))

    def constant(self, instruction: Instruction) -> int | None:
        """If an instruction writes a constant, return the id that all equal ones share."""
        if instruction not in self._shared_ids:
            self._shared_ids[instruction] = self._find_constant(instruction)
        return self._shared_ids[instruction]

    def _find_constant(self, instruction: Instruction) -> int | None:
        dst = instruction.dst
        if dst is None or not dst.direct or instruction.predicate or instruction.condition:
            return None
        if not all(map(self._never_changes, instruction.srcs)) or has_other_effects(instruction):
            return None
        operands = (
            (op.var or op.text, op.start, op.type, op.region, op.modifier)
            for op in instruction.operands()
        )
        lanes = instruction.lanes, instruction.first_lane, instruction.no_mask
        return self._constants.setdefault((instruction.mnemonic, *lanes, *operands), instruction.id)

    def maker(self, instruction: Instruction) -> int:
        """Return the value number of an instruction's result."""
        shared = self.constant(instruction)
        return instruction.id if shared is None else shared

    def _never_changes(self, source: Operand) -> bool:
        variable = source.direct
        if variable is None:
            return source.form is Form.IMMEDIATE
        return (
            variable.is_input
            and self.written(variable).last_block is None
            and variable not in self.addressed
        )

    def pointees(self, operand: Operand) -> list[Variable]:
        """Return what an indirect operand may touch."""
        targets = operand.var and self._targets.get(operand.var)
        return sorted(targets or self.addressed, key=lambda variable: variable.id)

    def family(self, pointer: Operand | None) -> Variable | None:
        """Return one variable that stands for all with which this one exchanges addresses."""
        return self._families.get(pointer.var if pointer else None)

    def has_lanes(self, variable: Variable, mask: int, lanes: Lanes) -> bool | None:
        """Return whether an instruction maps these bits to the same lanes, or None if unknown."""
        if variable not in self._lanes:
            self._lanes[variable] = defaultdict(int), self._lanes_in(variable)
        owners, unread = self._lanes[variable]
        # The first access nearly always settles it, so the others are read only as needed.
        while lanes == UNKNOWN_LANES or not mask & owners[lanes]:
            if (access := next(unread, None)) is None:
                break
            owners[access[0]] |= access[1]
        if lanes == UNKNOWN_LANES:
            return None if any(mask & bits for bits in owners.values()) else False
        if mask & owners.get(lanes, 0):
            return True
        return None if mask & owners.get(UNKNOWN_LANES, 0) else False

    @cached_property
    def _call_variables(self) -> list[Variable]:
        return [each for each in self.program.variables if each.kind is Kind.CALL_ARGUMENTS]

    @cached_property
    def _is_stack_function(self) -> bool:
        return any(block.last_opcode == opcodes.STACK_RETURN for block in self.program.blocks)

    def _accesses(self, variable: Variable) -> Iterator[tuple[Instruction, Operand]]:
        for instruction in dict.fromkeys(self.mentions.get(variable, ())):
            for operand in instruction.operands():
                if operand.var is variable:
                    yield instruction, operand

    def _lanes_in(self, variable: Variable) -> Iterator[tuple[Lanes, int]]:
        """Yield the lane layout of each access, with the bits that it covers."""
        machine = self.program.machine
        for instruction, operand in self._accesses(variable):
            if instruction.opcode in MARKERS or operand.form is not _DIRECT:
                continue
            lanes = lanes_of(instruction, operand, machine.simd)
            # What a send reads need not belong to any lane: it may be a header.
            if lanes and (lanes.pitch or operand is instruction.dst):
                if instruction.opcode in opcodes.SENDS:
                    start = first_bit(operand)
                    for bits, owners in returned_lanes(instruction, machine):
                        yield owners.shifted(start), bits << start
                else:
                    yield lanes, bits_of(operand)

    def _is_set_unseen(self, variable: Variable) -> bool:
        """Return whether a variable may get a value from other than a direct write."""
        return variable.is_input or variable.kind is _CALL_ARGUMENTS or variable in self.addressed

    def _scan(self) -> None:
        mentions, block_of = self.mentions, self._block_of
        for instruction in block_of:
            for operand in instruction.operands():
                if (variable := operand.var) is None:
                    if operand.form is _PHYSICAL:
                        self.outright.add(instruction)
                    continue
                mentions[variable].append(instruction)
                if operand.form is _ADDRESS:
                    self.addressed[variable] = None
                elif operand.start >= variable.size and operand.form is _DIRECT:
                    self.overruns.update(() if variable.bits else [instruction])
        for variable, own in mentions.items():
            is_local = block_of[own[0]] == block_of[own[-1]] and not variable.is_output
            if is_local and not self._is_set_unseen(variable):
                self.born[own[0].id].append(variable)

    def _follow_addresses(self) -> None:
        feeds: dict[Variable, set[Variable]] = defaultdict(set)
        for instruction in self.program.instructions():
            result = instruction.dst.direct if instruction.dst else None
            if result is None or result.file is File.FLAG or instruction.is_send:
                continue
            for source in instruction.srcs:
                if source.form is Form.ADDRESS and source.var is not None:
                    self._targets[result].add(source.var)
                elif source.direct:
                    feeds[source.direct].add(result)
        pending = list(self._targets)
        while pending:
            holder = pending.pop()
            for result in feeds[holder]:
                if not self._targets[holder] <= self._targets[result]:
                    self._targets[result] |= self._targets[holder]
                    pending.append(result)
        self._find_families(feeds)

    def _find_families(self, feeds: dict[Variable, set[Variable]]) -> None:
        """An address of unknown origin may come from anywhere, which leaves a single family."""
        partners = {holder: set(feeds[holder]) for holder, to in self._targets.items() if to}
        for variable in self.mentions.keys() - partners.keys():
            if any(operand.form is _INDIRECT for _, operand in self._accesses(variable)):
                return
        for holder in partners:
            for result in feeds[holder]:
                partners[result].add(holder)
        for first in partners:
            pending = [first]
            while pending:
                if (holder := pending.pop()) not in self._families:
                    self._families[holder] = first
                    pending += partners[holder]
