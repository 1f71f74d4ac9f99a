"""Register banks and bundles, as IGC's BankConflictPass sees them.

An instruction with three sources stalls if they all lie in one bank, or two of them in one bundle.
Colouring first tries to avoid both, and gives that up before it spills. Banks therefore decide
which attempts are made, and bundles can move the values that an attempt places.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from msgspec import Struct

from grfscope.gen import opcodes
from grfscope.gen.analyses.arrays import (
    booleans,
    integers,
    marked,
)
from grfscope.gen.analyses.liveness import Liveness
from grfscope.gen.ir import Form, Instruction
from grfscope.gen.passes.colour.search import multiples
from grfscope.target.regions import span
from grfscope.target.types import File

_THREE_SOURCE_SHARE = 0.04
_DPAS_WEIGHT = 9
_MOST_BUNDLES_AVOIDED = 12
_ALL_INSTRUCTIONS = 2  # The bit of -enableBundleCR that goes beyond dpas.


class _Source(Struct, frozen=True):
    node: int
    row: int
    """Within its variable."""


class Banks:
    def __init__(self, liveness: Liveness) -> None:
        self._liveness, self._machine = liveness, liveness.program.machine
        self._positions = integers(())
        """Those of the three-source instructions, in the order in which they choose."""
        self.are_tried = False
        """Whether they are so frequent that colouring tries to part their sources' banks."""
        machine, is_grf = self._machine, liveness.references.file is File.GRF
        is_wide = machine.grf_bytes == 64 and machine.rules.heeds_banks_from_pvc
        has_banks = machine.platform.version <= 12 or is_wide
        is_off = machine.has("-nolocalBCR") or machine.number("-reservedGRFNum")
        if is_grf and has_banks and not is_off:
            self._survey()

    @property
    def are_halves(self) -> bool:
        """Whether the banks also divide the file into a low and a high half, which we lack."""
        return self._machine.platform.version < 12

    @cached_property
    def parity(self) -> dict[int, int]:
        """For each node that has a bank: 0 if it should start at an even register, else 1."""
        chosen: dict[int, int] = {}
        code = self._liveness.table.at(self._positions)
        for instruction, sources in zip(code, self._by_priority(), strict=True):
            if instruction.opcode in opcodes.DPAS:
                self._part_dpas_sources(self._sources(instruction), chosen)
            else:
                _part_sources(sources, chosen)
        return chosen

    def blocked_starts(self, node: int, places: Mapping[int, int]) -> int:
        """Return the registers at which a node would share a bundle with a placed partner."""
        machine, period = self._machine, self._period
        occupied: set[int] = set()
        partners = 0
        for other, distance in self.partners.get(node, ()):
            if other in places:
                register = places[other] // machine.grf_bytes + distance
                partners += register % period // 2 not in occupied
                occupied |= {register % period // 2, (register + 1) % period // 2}
        if not occupied or partners > _MOST_BUNDLES_AVOIDED:
            return 0
        registers = sum(0b11 << 2 * bundle for bundle in occupied)
        registers *= multiples(period, machine.grf_count + period)
        return (registers | registers >> 1) & span(machine.grf_count)

    @cached_property
    def _period(self) -> int:
        """After how many registers the bundles, of two registers each, repeat."""
        machine = self._machine
        has_eight = machine.rules.xe2_has_eight_bundles and machine.platform.version >= 20
        return 16 if has_eight and machine.grf_count < 512 else 32

    @cached_property
    def partners(self) -> dict[int, list[tuple[int, int]]]:
        """For each node: the nodes that are read beside it, and the distance between the rows."""
        machine = self._machine
        mode = machine.number("-enableBundleCR")
        partners: dict[int, list[tuple[int, int]]] = defaultdict(list)
        if mode == 0 or machine.grf_bytes < 64:
            return partners
        for instruction in self._liveness.table.at(self._positions):
            if instruction.opcode in opcodes.DPAS or (mode or 0) & _ALL_INSTRUCTIONS:
                for one, other in pairwise(self._sources(instruction)):
                    if one and other:
                        partners[one.node].append((other.node, one.row - other.row))
                        partners[other.node].append((one.node, other.row - one.row))
        return partners

    def _survey(self) -> None:
        """Weigh the blocks that have three-source instructions, the innermost and longest first."""
        table, depth = self._liveness.table, integers(self._liveness.flow.weight_depth)
        has_three = (table.instructions.sources >= 3) & ~table.has_opcode(*opcodes.SENDS)
        if not self.are_halves:  # IGC then passes over the steps of a division or a square root.
            has_three &= ~table.has_opcode("madm")
        found, lengths = has_three.nonzero()[0], np.diff(table.starts)
        blocks = table.block[found]
        self._positions = found[np.lexsort((lengths[blocks], depth[blocks]))][::-1]
        weight = ((depth + 1) * marked(blocks, len(depth)))[table.block]
        is_dpas = table.has_opcode(*opcodes.DPAS)[found]
        three_source = int((weight[found] * np.where(is_dpas, _DPAS_WEIGHT, 1)).sum())
        sends = table.instructions.has_message.nonzero()[0]
        returns = booleans(each.message and each.message.dst > 0 for each in table.at(sends))
        loads = int(weight[sends[returns]].sum())
        is_frequent = three_source > 0 and three_source / int(weight.sum()) >= _THREE_SOURCE_SHARE
        self.are_tried = is_frequent and (bool(is_dpas.any()) or loads <= three_source)

    def _sources(self, instruction: Instruction) -> list[_Source | None]:
        index, row = self._liveness.index, self._machine.grf_bytes
        return [
            # The compiler adds an alias's offset a second time.
            _Source(
                index[each.direct], (each.start + (each.alias.offset if each.alias else 0)) // row
            )
            if each.direct in index
            else None
            for each in instruction.srcs[:3]
        ]

    def _by_priority(self) -> Iterator[list[tuple[int, int]]]:
        """Yield the nodes and rows of each instruction's sources: backwards, local ones first."""
        liveness, table, operands = (
            self._liveness,
            self._liveness.table,
            self._liveness.table.operands,
        )
        turn = np.full(len(table.code), -1)
        turn[self._positions] = np.arange(len(self._positions))
        is_source = (operands.slot >= 0) & (operands.slot < 3) & table.has_form(Form.DIRECT)
        is_source &= turn[table.position] >= 0
        reads = liveness.mentions.where(is_source[liveness.mentions.operand])
        is_global = ~(liveness.references.is_local | liveness.references.is_local_input)[reads.node]
        reads = reads.where(np.lexsort((-reads.operand, is_global, turn[reads.position])))
        shapes = table.shapes_of(reads.operand)
        rows = (shapes.start + shapes.alias_offset) // self._machine.grf_bytes
        sources = list(zip(reads.node.tolist(), rows.tolist(), strict=True))
        bounds = np.searchsorted(turn[reads.position], np.arange(len(self._positions) + 1))
        return (sources[low:high] for low, high in pairwise(bounds.tolist()))

    def _part_dpas_sources(self, sources: Sequence[_Source | None], chosen: dict[int, int]) -> None:
        """Put the accumulator and the last source into different banks."""
        first, last = sources[0], sources[2]
        if not first or not last or first.node == last.node:
            return
        if first.node not in chosen and last.node not in chosen:
            is_odd = self._references[first.node] <= self._references[last.node]
            chosen[first.node] = (is_odd + first.row) % 2
        for known, other in ((first, last), (last, first)):
            if known.node in chosen:
                chosen.setdefault(other.node, (chosen[known.node] + known.row + 1 + other.row) % 2)

    @cached_property
    def _references(self) -> list[int]:
        counts: list[int] = np.bincount(self._liveness.mentions.node).tolist()
        return counts


def _part_sources(sources: Sequence[tuple[int, int]], chosen: dict[int, int]) -> None:
    """Give banks to the sources in turn, until both banks are read."""
    read = {(chosen[node] + row) % 2 for node, row in sources if node in chosen}
    for node, row in sources:
        if len(read) == 2:
            return
        read.add((chosen.setdefault(node, ((0 in read) + row) % 2) + row) % 2)
