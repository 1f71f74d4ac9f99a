"""What the program before allocation says about its variables."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from grfscope.gen import opcodes
from grfscope.gen.checker.bits import (
    UNKNOWN_LANES,
    Lanes,
    extent,
    first_bit,
    lanes_at,
    pitch,
    whole,
)
from grfscope.gen.checker.constraints import MARKERS
from grfscope.gen.checker.messages import returned_lanes
from grfscope.gen.ir import Form, Instruction, Kind, Operand, Program, Variable
from grfscope.target.types import File

_BLOCK_WRITERS = opcodes.SENDS | opcodes.DPAS
_DIRECT, _INDIRECT = Form.DIRECT, Form.INDIRECT  # Looking an enum's member up is slow.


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


class InputProgram:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.instructions = {each.id: each for each in program.instructions()}
        self.addressed: dict[Variable, None] = {}
        self.written: dict[Variable, int] = defaultdict(int)
        """The bits that hold a value at some time."""
        self.first_written: dict[Variable, int] = {}
        """The first block that gives each variable a value; -1 for the thread's start."""
        self.last_written: dict[Variable, int] = {}
        self.born: dict[int, list[Variable]] = defaultdict(list)
        """By instruction id, the block-local variables that are undefined before it."""
        self.outright: set[Instruction] = set()
        """The instructions that name a general register for which no variable is known."""
        self.overruns: set[Instruction] = set()
        """The instructions with an operand that starts past the end of its variable."""
        self._targets: dict[Variable, set[Variable]] = defaultdict(set)
        self._families: dict[Variable | None, Variable] = {}
        self.mentions: dict[Variable, list[tuple[Instruction, Operand]]] = defaultdict(list)
        self._lanes: dict[Variable, dict[Lanes, int]] = {}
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
            and variable not in self.last_written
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
            self._lanes[variable] = self._lanes_in(variable)
        owners = self._lanes[variable]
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

    def _lanes_in(self, variable: Variable) -> dict[Lanes, int]:
        found: dict[Lanes, int] = defaultdict(int)
        machine = self.program.machine
        for instruction, operand in self.mentions.get(variable, ()):
            if instruction.opcode in MARKERS or operand.form is not _DIRECT:
                continue
            lanes = lanes_of(instruction, operand, machine.simd)
            # What a send reads need not belong to any lane: it may be a header.
            if lanes and (lanes.pitch or operand is instruction.dst):
                start, touched = extent(operand)
                if instruction.opcode in opcodes.SENDS:
                    for bits, owners in returned_lanes(instruction, machine):
                        found[owners.shifted(start)] |= bits << start
                else:
                    found[lanes] |= touched << start
        return found

    def _scan(self) -> None:
        first: dict[Variable, int] = {}
        spread: set[Variable] = set()
        # Looking an enum's member up is slow.
        direct, address, physical = Form.DIRECT, Form.ADDRESS, Form.PHYSICAL
        for at, block in enumerate(self.program.blocks):
            for instruction in block.instructions:
                for operand in instruction.operands():
                    variable, form = operand.var, operand.form
                    if variable is None:
                        if form is physical:
                            self.outright.add(instruction)
                        continue
                    if operand.start >= variable.size and form is direct and not variable.bits:
                        self.overruns.add(instruction)
                    self.mentions[variable].append((instruction, operand))
                    if first.setdefault(variable, at) != at:
                        spread.add(variable)
                    if form is address:
                        self.addressed[variable] = None
                    elif form is direct and (
                        operand is instruction.dst or operand is instruction.condition
                    ):
                        start, touched = extent(operand)
                        self.written[variable] |= touched << start
                        self.first_written.setdefault(variable, at)
                        self.last_written[variable] = at
        for variable in (*self.program.variables, *first):
            if (
                variable.is_input
                or variable in self.addressed
                or variable.kind is Kind.CALL_ARGUMENTS
            ):
                self.written[variable], self.first_written[variable] = whole(variable), -1
                spread.add(variable)
        for variable, mentions in self.mentions.items():
            if variable not in spread and not variable.is_output:
                self.born[mentions[0][0].id].append(variable)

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
            if any(operand.form is _INDIRECT for _, operand in self.mentions[variable]):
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
