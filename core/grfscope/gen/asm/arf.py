"""Spills of flags and addresses. They are plain moves to and from the GRF, with no comment."""

from __future__ import annotations

from typing import NamedTuple

from grfscope.gen.asm.code import AsmOp, CodeBlock, Declared, Listing
from grfscope.gen.asm.webs import Web, Webs
from grfscope.target.types import File
from grfscope.views.stage import Role


class ArfMove(NamedTuple):
    position: int
    role: Role
    slot: Web
    """The bytes of a general register that hold the value."""


def spilled_of(listing: Listing, file: File) -> list[Declared]:
    return [each for each in listing.declared if each.is_spilled and each.file is file]


def flag_moves(listing: Listing, webs: Webs) -> list[ArfMove]:
    moves = []
    for block in listing.blocks:
        for position in range(block.start, block.end):
            op = listing.ops[position]
            if not _is_scalar_move(op):
                continue
            stores = op.operands[1].startswith("f")
            slot = next(webs.of(position, writes=stores), None)
            if not slot or not op.operands[stores].startswith("f"):
                continue
            # The NoMask workaround saves a flag and restores it in the same block: no spill.
            if not ("NoMaskWA" in block.tags and _is_put_back(listing, slot.web, block)):
                role = Role.FLAG_SPILL if stores else Role.FLAG_FILL
                moves.append(ArfMove(position, role, slot.web))
    return moves


def address_moves(listing: Listing, webs: Webs) -> list[ArfMove]:
    """A spilled address is computed straight into its slot, so each definition is a store."""
    moves = {}
    for position, op in enumerate(listing.ops):
        if op.opcode == "mov" and op.operands[0].startswith("a0.") and op.operands[0].endswith("w"):
            for touch in webs.of(position, writes=False):
                moves[position] = ArfMove(position, Role.ADDRESS_FILL, touch.web)
    for slot in {move.slot for move in moves.values()}:
        moves |= {at: ArfMove(at, Role.ADDRESS_SPILL, slot) for at in slot.defs}
    return [moves[position] for position in sorted(moves)]


def _is_scalar_move(op: AsmOp) -> bool:
    return op.opcode == "mov" and op.lanes == 1 and op.no_mask


def _is_put_back(listing: Listing, slot: Web, block: CodeBlock) -> bool:
    if len(slot.defs) != 1 or len(slot.uses) != 1:
        return False
    if not block.start <= slot.defs[0] < slot.uses[0] < block.end:
        return False
    store, load = listing.ops[slot.defs[0]], listing.ops[slot.uses[0]]
    return store.operands[-1].partition("<")[0] == load.operands[0].partition("<")[0]
