"""Which messages are spills and fills, and how many of them each loop has."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from grfscope.gen.analyses.cfg import Function
from grfscope.gen.asm.code import Listing, SpillComment
from grfscope.gen.asm.flow import AsmFlow, last_op
from grfscope.views.stage import Loop


class SlotTransfer(Struct, frozen=True, order=True):
    position: int
    transfer: SpillComment
    block: int
    depth: int
    in_callee: bool
    """In a stack function, whose variables the file does not declare."""


class LoopTraffic(Struct, frozen=True):
    """Counts include those of inner loops and of the functions that it calls."""

    loop: Loop
    name: str
    instructions: int
    spills: int
    fills: int


class Traffic:
    def __init__(self, listing: Listing, flow: AsmFlow) -> None:
        self._listing, self._flow = listing, flow
        self.moves: list[SlotTransfer] = []
        self.saves: list[SlotTransfer] = []
        """Registers that the calling convention saves and restores. They are not spills."""
        self.callee_bytes = 0
        callees = set(flow.stack_functions)
        for function in flow.control.functions:
            in_callee = function in callees
            found = [move for at in function.blocks for move in self._in_block(at, in_callee)]
            if in_callee:
                self._sort_frame(function, found)
            else:
                for move in found:
                    transfer = move.transfer
                    own_bytes = listing.header.own_spill_bytes
                    is_save = transfer.on_stack and transfer.offset >= own_bytes
                    (self.saves if is_save else self.moves).append(move)
        self.moves.sort()
        self.saves.sort()

    def in_loops(self, loops: Sequence[Loop]) -> list[LoopTraffic]:
        blocks = self._listing.blocks
        spills, fills = [0] * len(blocks), [0] * len(blocks)
        for move in self.moves:
            (spills if move.transfer.is_store else fills)[move.block] += 1
        sizes = {
            at: sum(not op.is_label for op in self._listing.ops[blocks[at].start : blocks[at].end])
            for at in set().union(*(loop.reach for loop in loops))
        }
        return [
            LoopTraffic(
                loop,
                loop.name(blocks[loop.header].name),
                *(sum(counts[at] for at in loop.reach) for counts in (sizes, spills, fills)),
            )
            for loop in loops
        ]

    def _in_block(self, at: int, in_callee: bool) -> list[SlotTransfer]:
        block, depth = self._listing.blocks[at], self._flow.nesting.depth[at]
        return [
            SlotTransfer(position, op.transfer, at, depth, in_callee)
            for position, op in enumerate(self._listing.ops[block.start : block.end], block.start)
            if op.transfer
        ]

    def _sort_frame(self, function: Function, found: list[SlotTransfer]) -> None:
        """A frame holds its descriptor, then the spills, then all that is restored."""
        listing = self._listing
        restoring = {}
        for at in function.blocks:
            last = last_op(listing, listing.blocks[at])
            if last.opcode in ("call", "calla", "ret"):
                restoring[at + (last.opcode != "ret")] = last.visa
        restored = [
            move.transfer.offset
            for move in found
            if move.transfer.offset and not move.transfer.is_store
            if restoring.get(move.block, -1) == listing.ops[move.position].visa
        ]
        end = min(restored, default=float("inf"))
        spills = [move for move in found if 0 < move.transfer.offset < end]
        self.moves += spills
        self.saves += [move for move in found if not 0 < move.transfer.offset < end]
        if spills:
            top = max(move.transfer.offset + move.transfer.size for move in spills)
            self.callee_bytes += top - min(move.transfer.offset for move in spills)
