"""Lane layouts (IGC's augmentation masks): which bytes of a variable belong to which lane.

Under divergent control flow a write changes only the active lanes. Two variables can therefore
share a register across a branch only if the same lane owns the same bytes in both.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import repeat

import numpy as np
from msgspec import Struct, field

from grfscope.gen.analyses.arrays import Integers, booleans, integers, marked
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.analyses.mentions import Mentions
from grfscope.gen.analyses.table import CONDITION
from grfscope.gen.ir import Instruction, Kind, Operand, Program, Variable
from grfscope.target.machine import Machine
from grfscope.target.types import File

_FEWEST_ELEMENTS = 8
_SURFACE_READS = ("untyped surface read", "a64 untyped surface read", "typed surface read")


class LaneLayout(IntEnum):
    """The bytes that each lane owns, one lane after the other."""

    IRREGULAR = 0
    BIT = 1
    WORD = 2
    DWORD = 4
    QWORD = 8


UNKNOWN_LAYOUT = -1
_BY_VALUE = {layout.value: layout for layout in LaneLayout}


class Demands(Struct):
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

    def steps_of(self, variables: Sequence[Variable]) -> Integers:
        steps = 1 + booleans(map(self.even.__contains__, variables))
        if self.quad:
            steps[booleans(map(self.quad.__contains__, variables))] = 4
        return steps

    def layouts_of(self, variables: Sequence[Variable]) -> Integers:
        """Return the value of each variable's layout, or `UNKNOWN_LAYOUT`."""
        return integers(map(self.layouts.get, variables, repeat(UNKNOWN_LAYOUT)))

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


def find_layouts(liveness: Liveness, demands: Demands) -> Integers:
    """Return each variable's layout, and add it to `demands`. One that was irregular stays so."""
    references, variables, table = liveness.references, liveness.variables, liveness.table
    irregular, columns = LaneLayout.IRREGULAR.value, references.columns
    known = demands.layouts_of(variables)
    layouts = known.copy()
    if references.file is not File.FLAG:
        is_odd = (columns.elements < _FEWEST_ELEMENTS) | ~columns.is_movable
        layouts[is_odd | references.is_addressed | columns.is_kind(Kind.CALL_CLOBBER)] = irregular
    mentions = liveness.mentions
    writes = mentions.where(mentions.is_write & (layouts[mentions.node] != irregular))
    is_masked = ~table.instructions.no_mask[writes.position]
    found = _written_layouts(writes, liveness) * is_masked
    is_load = table.instructions.has_message[writes.position] & is_masked
    # A load sets the layout whatever regular one came before, so the order of the writes matters.
    is_loaded = marked(writes.node[is_load], len(variables))[writes.node]
    rows = (writes.node, writes.position, is_load, found)
    for node, at, loads, layout in zip(*(each[is_loaded].tolist() for each in rows), strict=True):
        if (before := layouts.item(node)) == irregular:
            continue
        if loads:
            machine, sliced = liveness.program.machine, demands.is_sliced
            layouts[node] = _loaded_layout(table.code[at], variables[node], machine, sliced).value
        else:
            layouts[node] = layout if before in (UNKNOWN_LAYOUT, layout) else irregular
    nodes, found = writes.node[~is_loaded], found[~is_loaded]
    layouts[nodes] = np.where(layouts[nodes] == UNKNOWN_LAYOUT, found, layouts[nodes])
    layouts[nodes[layouts[nodes] != found]] = irregular
    layouts = np.maximum(layouts, irregular)
    is_new = layouts != known
    values = map(_BY_VALUE.__getitem__, layouts[is_new].tolist())
    demands.layouts.update(zip(columns.variable[is_new].tolist(), values, strict=True))
    return layouts


def align_regular_variables(liveness: Liveness, layouts: Integers, demands: Demands) -> None:
    """Make variables of one layout overlap lane on lane or not at all.

    A variable whose layout is not known yet counts as regular, as in local allocation.
    """
    machine = liveness.program.machine
    row, columns = machine.grf_bytes, liveness.references.columns
    is_dword, is_qword = layouts == LaneLayout.DWORD.value, layouts == LaneLayout.QWORD.value
    if machine.platform.version < 11:
        needs = ((columns.type_size >= 4) | is_dword) & ~is_qword & (columns.size >= row)
        needs &= machine.simd * 4 > row
    else:
        element = np.maximum(columns.type_size, layouts * (is_dword | is_qword))
        size = element * lanes_per_operand(machine, demands)
        needs = (row < size) & (size <= 2 * row) & (machine.simd * 4 >= row)
    is_quad = ((layouts == UNKNOWN_LAYOUT) | (is_qword & ~needs)) & machine.is_native_simd32
    is_regular = (layouts != LaneLayout.IRREGULAR.value) & columns.is_movable
    demands.aligns.update(dict.fromkeys(columns.variable[is_regular].tolist(), row))
    is_even = is_regular & (needs | is_quad) & ~columns.is_kind(Kind.THREAD_HEADER)
    demands.even.update(columns.variable[is_even].tolist())
    demands.quad.difference_update(columns.variable[is_even].tolist() if demands.quad else ())
    demands.quad.update(columns.variable[is_even & is_quad].tolist())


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
    if machine.simd != 32 or machine.grf_bytes == 64:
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


def _written_layouts(writes: Mentions, liveness: Liveness) -> Integers:
    """Return the value of the layout that each write has, unless it is a load or a NoMask one."""
    table = liveness.table
    dst, code = table.shapes_of(writes.operand), table.instructions
    lanes, first_lane = code.lanes[writes.position], code.first_lane[writes.position]
    if liveness.references.file is File.FLAG:
        fits = (table.operands.slot[writes.operand] == CONDITION) | (dst.length == lanes)
        return np.where((dst.start == first_lane) & fits, LaneLayout.BIT.value, 0)
    element, stride = dst.type_size, np.abs(dst.stride)
    # The compiler adds an alias's offset a second time.
    offset = (dst.start + dst.alias_offset) % (element * liveness.program.machine.simd)
    is_plain = (stride == 1) & (offset == first_lane * element) & (dst.length == lanes * element)
    # A stride of two writes one half of each lane of a type that is twice as wide.
    inside = offset - first_lane * element * stride
    slack = (lanes * element - 1) * stride - dst.length + 1
    is_half = (inside >= 0) & (inside <= element) & (slack >= 0) & (slack < element)
    is_half &= (element == 2) | (element == 4)
    return np.where(is_plain, element * (element > 1), 2 * element * is_half)


def _loaded_layout(
    send: Instruction, variable: Variable, machine: Machine, sliced: bool
) -> LaneLayout:
    dst = send.dst
    assert dst is not None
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
    what = send.message.description.removeprefix("slm ")  # As lowering marks local memory.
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
