"""Lane layouts (IGC's augmentation masks): which bytes of a variable belong to which lane.

Under divergent control flow a write changes only the active lanes. Two variables can therefore
share a register across a branch only if the same lane owns the same bytes in both.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, lru_cache

from grfscope.gen import opcodes
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Instruction, Kind, Operand, Program, Variable
from grfscope.target.machine import Machine
from grfscope.target.types import TYPE_SIZES, File

_FEWEST_ELEMENTS = 8
_SURFACE_READS = ("untyped surface read", "a64 untyped surface read", "typed surface read")


class LaneLayout(Enum):
    """The bytes that each lane owns, one lane after the other."""

    IRREGULAR = 0
    BIT = 1
    WORD = 2
    DWORD = 4
    QWORD = 8


@dataclass
class Demands:
    """The layouts and alignments found so far. Later rounds add to them and never relax them."""

    layouts: dict[Variable, LaneLayout] = field(default_factory=dict)
    aligns: dict[Variable, int] = field(default_factory=dict)
    even: set[Variable] = field(default_factory=set)
    """The variables that must start at an even register."""
    is_sliced: bool = False
    """See `is_sliced`. The compiler decides this once, before it adds any spill code."""
    quad: set[Variable] = field(default_factory=set)
    """Those of `even` that must start at a multiple of four, in the native SIMD32 mode."""

    def step(self, variable: Variable) -> int:
        """Return the number of registers of which a variable's first must be a multiple."""
        return 4 if variable in self.quad else 2 if variable in self.even else 1

    def keep_declared_steps(self) -> None:
        self.even, self.quad = {each for each in self.even if each.is_even}, set()

    def align(self, variable: Variable) -> int:
        return self.aligns.get(variable, variable.align)

    def copy(self) -> Demands:
        layouts, aligns = dict(self.layouts), dict(self.aligns)
        return Demands(layouts, aligns, set(self.even), self.is_sliced, set(self.quad))

    def inherit(self, child: Variable, parent: Variable) -> None:
        if parent in self.aligns:
            self.aligns[child] = self.aligns[parent]
        if parent in self.even:
            self.even.add(child)
        if parent in self.quad:
            self.quad.add(child)


def lanes_matter(program: Program, file: File) -> bool:
    return not program.machine.is_cm and file is not File.ADDRESS and len(program.blocks) > 2


def find_layouts(liveness: Liveness, demands: Demands) -> None:
    """Add the layout of every variable to `demands`. One that was irregular stays so."""
    known, sliced = demands.layouts, demands.is_sliced
    variables, machine = liveness.variables, liveness.program.machine
    addressed = liveness.references.points_to.addressed
    irregular, clobber = LaneLayout.IRREGULAR, Kind.CALL_CLOBBER
    is_flags = liveness.references.file is File.FLAG
    for variable in () if is_flags else variables:
        if (
            variable.elements < _FEWEST_ELEMENTS
            or variable.precoloured is not None
            or variable in addressed
            or variable.kind is clobber
        ):
            known[variable] = irregular
    for step in liveness.mentions.steps:
        instruction = step.instruction
        for index, dst, _ in step.writes:
            variable = variables[index]
            before = known.get(variable)
            if before is irregular or instruction.opcode == opcodes.KILL:
                continue
            if instruction.no_mask:
                known[variable] = irregular
            elif instruction.message is not None:
                known[variable] = _loaded_layout(instruction, dst, variable, machine, sliced)
            else:
                layout = _flag_layout(instruction, dst) if is_flags else _written_layout(
                    instruction.lanes, instruction.first_lane, dst.type, dst.region, dst.touched,
                    # The compiler adds an alias's offset a second time.
                    dst.start + (dst.alias.offset if dst.alias else 0), machine.simd,
                )  # fmt: skip
                known[variable] = layout if before is None or before is layout else irregular
    for variable in variables:
        known.setdefault(variable, irregular)


def align_regular_variables(liveness: Liveness, demands: Demands) -> None:
    """Make variables of one layout overlap lane on lane or not at all.

    A variable whose layout is not known yet counts as regular, as in local allocation.
    """
    machine = liveness.program.machine
    size = machine.grf_bytes
    lanes = lanes_per_operand(machine, demands)
    for variable in liveness.variables:
        layout = demands.layouts.get(variable)
        if layout is LaneLayout.IRREGULAR or variable.precoloured is not None:
            continue
        demands.aligns[variable] = size
        element = TYPE_SIZES[variable.type]
        if machine.platform.version < 11:
            is_wide = element >= 4 or layout is LaneLayout.DWORD
            needs = machine.simd * 4 > size and is_wide and layout is not LaneLayout.QWORD
            needs = needs and variable.size >= size
        else:
            element = max(
                element, layout.value if layout in (LaneLayout.DWORD, LaneLayout.QWORD) else 0
            )
            needs = machine.simd * 4 >= size and size < element * lanes <= 2 * size
        is_quad = machine.is_native_simd32 and (
            layout is None or (layout is LaneLayout.QWORD and not needs)
        )
        if (needs or is_quad) and variable.kind is not Kind.THREAD_HEADER:
            demands.even.add(variable)
            (demands.quad.add if is_quad else demands.quad.discard)(variable)


def needs_row_match(layout: LaneLayout, machine: Machine, demands: Demands) -> bool:
    """Return whether a layout spans more than two registers, so that it needs weak edges."""
    if machine.is_native_simd32:
        return False  # Such variables start at a multiple of four instead.
    if machine.platform.version < 11:
        return layout is LaneLayout.QWORD
    size = layout.value * lanes_per_operand(machine, demands)
    return layout.value >= 4 and size > 2 * machine.grf_bytes


def lanes_per_operand(machine: Machine, demands: Demands) -> int:
    return machine.simd // 2 if demands.is_sliced else machine.simd


def is_sliced(program: Program) -> bool:
    """Return whether a SIMD32 kernel on narrow registers keeps its halves in separate variables."""
    machine = program.machine
    if machine.simd != 32 or machine.grf_bytes == 64 or machine.platform.version < 11:
        return False
    halves: dict[Variable, set[bool]] = {}
    for instruction in program.instructions():
        dst = instruction.dst
        if dst is None or dst.direct is None or instruction.no_mask or instruction.is_send:
            continue
        is_own = dst.direct.kind is Kind.ORDINARY  # A replay starts with spill code in place.
        if is_own and dst.is_contiguous and dst.direct.size > dst.type_size * machine.simd:
            used = halves.setdefault(dst.direct, set())
            used |= {instruction.first_lane < 16, instruction.first_lane + instruction.lanes <= 16}
    return all(len(used) < 2 for used in halves.values())


def _flag_layout(instruction: Instruction, dst: Operand) -> LaneLayout:
    fits = dst is instruction.condition or dst.end - dst.start == instruction.lanes
    return LaneLayout.BIT if dst.start == instruction.first_lane and fits else LaneLayout.IRREGULAR


@lru_cache(1024)
def _written_layout(
    lanes: int, first_lane: int, type_: str, region: str, touched: int, start: int, simd: int
) -> LaneLayout:
    element = TYPE_SIZES.get(type_, 4)
    stride = int(region) if region.isdecimal() else 1
    offset, extent = start % (element * simd), touched.bit_length()
    if stride == 1 and offset == first_lane * element and extent == lanes * element:
        return LaneLayout(element) if element > 1 else LaneLayout.IRREGULAR
    # A stride of two writes one half of each lane of a type that is twice as wide.
    is_half = 0 <= offset - first_lane * element * stride <= element
    if is_half and element in (2, 4) and 0 <= (lanes * element - 1) * stride - extent + 1 < element:
        return LaneLayout(2 * element)
    return LaneLayout.IRREGULAR


def _loaded_layout(
    send: Instruction, dst: Operand, variable: Variable, machine: Machine, sliced: bool
) -> LaneLayout:
    shape = _channels(send, dst, machine)
    start, element, channels = (0, *shape) if shape else (dst.start, dst.type_size, 0)
    count = channels * send.lanes if shape else -(-(dst.end - dst.start) // element)
    period = send.lanes if shape else count
    in_halves = sliced or machine.rules.simd32_loads_wrap_at_16
    wraps_at = 16 if machine.simd == 32 and in_halves else machine.simd
    layout = _match_layout(variable.size, start, element, count, period, send.first_lane, wraps_at)
    if layout is LaneLayout.QWORD and variable.elements > (8 if machine.simd >= 16 else 4):
        return LaneLayout.IRREGULAR
    return layout


@cache
def _match_layout(
    size: int, start: int, element: int, count: int, period: int, first_lane: int, wraps_at: int
) -> LaneLayout:
    owners = [0] * size
    for byte in range(start, min(start + count * element, size)):
        owners[byte] = first_lane + (byte - start) // element % period
    for layout in (LaneLayout.WORD, LaneLayout.DWORD, LaneLayout.QWORD):
        if all(lane == byte // layout.value % wraps_at for byte, lane in enumerate(owners)):
            return layout
    return LaneLayout.IRREGULAR


def _channels(send: Instruction, dst: Operand, machine: Machine) -> tuple[int, int] | None:
    """Return a gather's bytes per lane and its number of channels, from the descriptor."""
    assert send.message is not None
    if send.message.blocks is not None:
        return send.message.blocks
    what = send.message.description
    descriptor = re.fullmatch(r"0x([0-9a-fA-F]+):\w+", send.srcs[-1].text if send.srcs else "")
    bits = int(descriptor[1], 16) if descriptor else None
    if send.is_sampler or what in _SURFACE_READS:
        is_half = send.message.element == 2 or (bits and bits >> 30 & 1)
        element = 2 if send.is_sampler and is_half else 4
        element = element if send.is_sampler else max(element, dst.type_size)
        return element, send.message.dst * machine.grf_bytes // (element * max(send.lanes, 1))
    if bits is None:
        return None
    if what == "a64 gathering read":
        return (1, 4, 8, 8)[bits >> 8 & 3], 1 << (bits >> 10 & 3)
    if what.startswith(("lsc_load", "load.")) and not bits & 0x803F:
        vector = bits >> 12 & 7
        return {0: 1, 1: 2, 3: 8}.get(
            bits >> 9 & 7, 4
        ), vector + 1 if vector < 4 else 4 << vector - 3
    return None
