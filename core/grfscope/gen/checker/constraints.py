"""The constraints that a register assignment must meet, whatever the values are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from grfscope.gen import opcodes
from grfscope.gen.checker.wording import name
from grfscope.gen.ir import Instruction, Kind, Program, Variable
from grfscope.target.machine import END_OF_THREAD_REGISTERS
from grfscope.target.types import File

_FILES = (File.GRF, File.FLAG, File.ADDRESS)
MARKERS = opcodes.SAVES | {opcodes.LABEL, opcodes.KILL, opcodes.USE, opcodes.FLAG_RESERVE}
"""These pseudo-instructions execute nothing, so their operands need no register."""


def misplaced(
    program: Program, used: Mapping[Variable, Instruction], places: Mapping[Variable, int]
) -> Iterator[str]:
    """Find the variables that have no place, or one outside their file."""
    machine = program.machine
    rooms = {file: machine.size(file) * machine.unit(file) for file in _FILES}
    for variable, instruction in used.items():
        place, room = places.get(variable), rooms[variable.file]
        if place is None:
            yield f"{name(instruction)} refers to {variable.label}, which has no register"
        elif place < 0 or place + variable.size > room:
            yield (
                f"the {variable.size} bytes of {variable.label} start at byte {place}, but the "
                f"{variable.file} file has {room} bytes"
            )


def broken_rules(program: Program, places: Mapping[Variable, int]) -> Iterator[str]:
    machine = program.machine
    size, general = machine.grf_bytes, File.GRF
    reserved = machine.reserved_registers(program.uses_stack)
    for variable, place in places.items():
        if variable.precoloured is not None:
            if place != variable.precoloured:
                yield f"{variable.label} must lie at byte {variable.precoloured}, not at {place}"
        elif place % (align := min(variable.align, size)):  # It counts within a register only.
            yield f"{variable.label} must be aligned to {align} bytes, but lies at {place}"
        elif variable.file is general:
            rows = range(place // size, -(-(place + variable.size) // size))
            if not reserved.isdisjoint(rows) and not _has_reserved_place(variable, program):
                yield f"{variable.label} lies in r{min(reserved & {*rows})}, which is reserved"
    if machine.platform.ends_thread_from_top:
        yield from _low_payloads(program)


def _has_reserved_place(variable: Variable, program: Program) -> bool:
    """Stack calls expect the copy of r0 in the top register."""
    machine = program.machine
    return (
        variable.kind is Kind.THREAD_HEADER
        and program.place(variable) == (machine.grf_count - 1) * machine.grf_bytes
    )


def _low_payloads(program: Program) -> Iterator[str]:
    size = program.machine.grf_bytes
    first = program.machine.grf_count - END_OF_THREAD_REGISTERS
    for instruction in program.instructions():
        for source in instruction.srcs if instruction.ends_thread else ():
            variable = source.direct
            if variable and variable.file is File.GRF and variable.precoloured is None:
                register = (program.places[variable] + source.start) // size
                if register < first:
                    yield (
                        f"{name(instruction)} ends the thread with {variable.label} in "
                        f"r{register}, but its payload must lie in r{first} or above"
                    )


def referenced(program: Program) -> dict[Variable, Instruction]:
    """Return the variables that need a place, each with the first instruction that names it."""
    found: dict[Variable, Instruction] = {}
    for instruction in program.instructions():
        if instruction.opcode not in MARKERS:
            for operand in instruction.operands():
                if (variable := operand.var) is not None and variable not in found:
                    found[variable] = instruction
    return found
