"""Even alignment: a vector whose lanes span two registers must start at an even one.

Two such vectors then overlap lane on lane or not at all, which is what lets them share registers
under divergent control flow, and lets one be written over the other.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from grfscope.gen import opcodes
from grfscope.gen.checker.messages import A64_GATHER, returned_lanes
from grfscope.gen.checker.source import InputProgram
from grfscope.gen.ir import Instruction, Operand, Program, Variable
from grfscope.target.machine import Machine
from grfscope.target.types import TYPE_SIZES, File

_HALF = 16
_FEWEST_ELEMENTS = 8


def on_odd_registers(
    source: InputProgram, after: Program, places: dict[Variable, int]
) -> Iterator[str]:
    """The rule holds in a SIMT kernel of more than two blocks whose variables share registers."""
    machine = after.machine
    if machine.is_cm or len(after.blocks) <= 2 or not _any_share(places):
        return
    row = machine.grf_bytes
    odd = [
        variable
        for variable, place in places.items()
        if place // row % 2 and variable.size > row and variable.file is File.GRF
        if variable.precoloured is None and variable.elements >= _FEWEST_ELEMENTS
        if variable not in source.addressed and _is_vector(source, variable)
    ]
    if not odd:
        return
    lanes = _HALF if _keeps_halves_apart(source.program) else machine.simd
    for variable in odd:
        if _spans_two_registers(TYPE_SIZES[variable.type], lanes, machine):
            yield (
                f"the lanes of {variable.label} span two registers, so it must start at an even "
                f"one, but it lies in r{places[variable] // row}"
            )


def _any_share(places: dict[Variable, int]) -> bool:
    """A small kernel gets the trivial allocation, in which each variable has its own bytes."""
    extents = sorted(
        (place, place + variable.size)
        for variable, place in places.items()
        if variable.file is File.GRF and variable.precoloured is None
    )
    return any(start < end for (_, end), (start, _) in pairwise(extents))


def _spans_two_registers(element: int, lanes: int, machine: Machine) -> bool:
    row = machine.grf_bytes
    if machine.platform.version < 11:
        return element == 4 and machine.simd * 4 > row
    return machine.simd * 4 >= row and row < element * lanes <= 2 * row


def _is_vector(source: InputProgram, variable: Variable) -> bool:
    """Return whether a variable is written, and every write gives element `n` to lane `n`."""
    element, machine = TYPE_SIZES[variable.type], source.program.machine
    is_written = False
    for each in source.mentions.get(variable, ()):
        if each.dst and each.dst.var is variable and each.opcode != opcodes.KILL:
            if each.no_mask or not _is_in_lane_order(each, each.dst, element, machine):
                return False
            is_written = True
    return is_written and element > 1


def _is_in_lane_order(writer: Instruction, dst: Operand, element: int, machine: Machine) -> bool:
    if dst.type_size != element or (dst.alias and dst.alias.offset):
        return False
    if dst.touched.bit_length() != writer.lanes * element:
        return False
    if writer.is_send:
        return element == 4 and _loads_one_vector(writer, dst, machine)
    return dst.is_contiguous and dst.start % (element * machine.simd) == writer.first_lane * element


def _loads_one_vector(send: Instruction, dst: Operand, machine: Machine) -> bool:
    """No alignment is needed after an A64 gather, nor in IGC 1.0.12504 after a SIMD32 load."""
    if send.message is None or send.message.description == A64_GATHER:
        return False
    if send.first_lane or (send.lanes > _HALF and machine.rules.simd32_loads_wrap_at_16):
        return False
    is_whole = dst.var is not None and dst.end - dst.start == dst.var.size
    return is_whole and [lanes.pitch for _, lanes in returned_lanes(send, machine)] == [32]


def _keeps_halves_apart(program: Program) -> bool:
    """Return whether a SIMD32 kernel on narrow registers has no array that both halves write."""
    machine = program.machine
    if machine.simd != 2 * _HALF or machine.grf_bytes > 32:
        return False
    lower, upper = set[Variable](), set[Variable]()
    for each in program.instructions():
        dst = each.dst
        if not (dst and dst.var and dst.var.size > dst.type_size * machine.simd):
            continue
        if dst.direct and dst.is_contiguous and not (each.no_mask or each.is_send):
            if each.first_lane < _HALF:
                lower.add(dst.var)
            if each.first_lane + each.lanes > _HALF:
                upper.add(dst.var)
    return lower.isdisjoint(upper)
