"""The rules on where the operands of an instruction lie: their alignment, and their overlap."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.gen import opcodes
from grfscope.gen.checker.constraints import MARKERS
from grfscope.gen.checker.source import InputProgram
from grfscope.gen.checker.wording import name
from grfscope.gen.ir import Form, Instruction, Operand, Program, Variable
from grfscope.target.regions import span
from grfscope.target.types import File

_DIRECT, _INDIRECT = Form.DIRECT, Form.INDIRECT  # Looking an enum's member up is slow.
_FLAG_REGISTER = 4


def misplaced_operands(
    before: InputProgram, program: Program, places: dict[Variable, int]
) -> Iterator[str]:
    """`places` has every variable that the code names."""
    general = {v: place for v, place in places.items() if v.file is File.GRF}
    odd_flags = {v for v, at in places.items() if v.file is File.FLAG and at % _FLAG_REGISTER}
    rules = _Rules(program, general)
    separates = program.machine.platform.separates_operands
    for instruction in program.instructions():
        opcode, dst = instruction.opcode, instruction.dst
        for flag in (instruction.predicate, instruction.condition) if odd_flags else ():
            if flag and flag.var in odd_flags and flag.end > 16:
                yield f"{name(instruction)} needs {flag.var} to start a flag register"
        if opcode in opcodes.SENDS or opcode == opcodes.FILL:
            yield from rules.of_message(instruction)
        elif dst is None or dst.var not in general or opcode in MARKERS:
            continue
        elif opcode in opcodes.DPAS:
            for source in instruction.srcs[1:2]:
                if rules.overlap(dst, source):
                    yield rules.complaint(instruction, dst, source)
        elif separates:
            start = general[dst.var] + dst.start
            end = start + dst.touched.bit_length()
            for source in instruction.srcs:
                if source.var in general:  # Most sources are far away, and are dismissed here.
                    first = general[source.var] + source.start
                    is_near = first < end and start < first + source.touched.bit_length()
                    if is_near and rules.overlap(dst, source) and rules.clash(dst, source):
                        yield rules.complaint(instruction, dst, source)
                elif source.form is _INDIRECT:
                    yield from rules.of_arrays(instruction, dst, before)


class _Rules:
    def __init__(self, program: Program, places: dict[Variable, int]) -> None:
        self._machine, self._places = program.machine, places
        self._row = program.machine.grf_bytes

    def of_message(self, send: Instruction) -> Iterator[str]:
        dst, payloads = send.dst, send.srcs[:2]
        result = dst.direct if dst else None
        if result and result.precoloured is None and self._places.get(result, 0) % self._row:
            yield f"{name(send)} writes whole registers, but {result} does not start one"
        if dst and self._machine.separates_send_operands:
            for source in payloads:
                if self.overlap(dst, source):
                    yield self.complaint(send, dst, source)
        if send.opcode in opcodes.SPLIT_SENDS and len(payloads) == 2 and self.overlap(*payloads):
            yield f"the payloads {payloads[0].var} and {payloads[1].var} of {name(send)} overlap"

    def of_arrays(self, reader: Instruction, dst: Operand, before: InputProgram) -> Iterator[str]:
        """An indirect source may lie anywhere in its arrays, so a wide result must avoid them."""
        original = before.instructions.get(reader.id)
        for pointer in original.srcs if original and self._is_wide(dst) else ():
            for array in before.pointees(pointer) if pointer.form is _INDIRECT else ():
                whole = Operand(_DIRECT, array, touched=span(array.size))
                if self.overlap(dst, whole):
                    yield self.complaint(reader, dst, whole)

    def overlap(self, one: Operand, other: Operand) -> bool:
        """Allocation cannot change the overlap within one variable, or of two precoloured ones."""
        first, second = one.direct, other.direct
        if first not in self._places or second not in self._places or first is second:
            return False
        if first.precoloured is not None and second.precoloured is not None:
            return False
        distance = self._start(other) - self._start(one)
        return -other.touched.bit_length() < distance < one.touched.bit_length()

    def clash(self, dst: Operand, source: Operand) -> bool:
        """A wide instruction runs in two passes, and the first must spare the second's input.

        Operands that overlap must therefore both fit a register, or both be wide and in step.
        """
        is_wide = self._is_wide(dst)
        if is_wide != self._is_wide(source):
            return True
        rows = self._start(dst) // self._row - self._start(source) // self._row
        return is_wide and rows % 2 == 1

    def complaint(self, instruction: Instruction, dst: Operand, source: Operand) -> str:
        written, read = (self._start(each) // self._row for each in (dst, source))
        return (
            f"the destination of {name(instruction)}, from r{written}, overlaps its source "
            f"{source.var}, from r{read}"
        )

    def _is_wide(self, operand: Operand) -> bool:
        """Return whether an operand spans two registers. IGC 1.0.12504 ignores its offset."""
        offset = operand.start % self._row if self._machine.rules.overlap_counts_offset else 0
        return offset + operand.touched.bit_length() > self._row

    def _start(self, operand: Operand) -> int:
        assert operand.var is not None
        return self._places[operand.var] + operand.start
