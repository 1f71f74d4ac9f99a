"""Tie spills and fills to their variables: by slot, and where slots are shared, by name."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict

from msgspec import Struct

from grfscope.gen.asm.code import AsmOp, Declared, Listing
from grfscope.gen.asm.liveness import AsmLiveness
from grfscope.gen.asm.names import Namer
from grfscope.gen.asm.space import lowest
from grfscope.gen.asm.traffic import SlotTransfer
from grfscope.gen.asm.webs import Web, Webs
from grfscope.support.patterns import regex
from grfscope.target.regions import span

_ROW = 32
_MOST_BEFORE = 500
_MOST_SERVED = 32
_TEMPORARY = regex(r"(?:SP|FL|TM)_(?:GRF_|Send_|MSG_)?(.*)_\d+")


class Tie(Struct, frozen=True):
    move: SlotTransfer
    carrier: Web | None
    """The registers that are stored or loaded."""
    certain: tuple[Declared, ...]
    possible: tuple[Declared, ...]
    """Variables that share a slot of this message, if nothing tells which of them it moves."""


def tie_moves(
    listing: Listing, moves: list[SlotTransfer], liveness: AsmLiveness, webs: Webs, namer: Namer
) -> list[Tie]:
    slots = _Slots(listing, moves)
    used = _used_bytes(moves, liveness)
    ties = []
    for move in moves:
        touches = webs.of(move.position, writes=not move.transfer.is_store)
        data = [touch.web for touch in touches if touch.text == move.transfer.data]
        carrier = data[-1] if data else None
        certain: dict[Declared, None] = {}
        possible: dict[Declared, None] = {}
        for sharers in (
            () if move.in_callee else slots.owners(move, used.get(listing.ops[move.position]) or -1)
        ):
            owners = _choose(sharers, move, carrier, namer) if len(sharers) > 1 else sharers
            (certain if len(owners) == 1 else possible).update(dict.fromkeys(owners))
        others = tuple(each for each in possible if each not in certain)
        ties.append(Tie(move, carrier, tuple(certain), others))
    return ties


def stored_results(listing: Listing, tie: Tie, variable: Declared) -> list[int]:
    """Return the instruction that last wrote a variable's part of a store, if its block has it.

    Clean-up merges the stores of neighbouring slots, so one message can hold several results.
    """
    move, ops = tie.move, listing.ops
    data = next(
        (each.bits for each in ops[move.position].reads if each.text == move.transfer.data), 0
    )
    if not data or variable.slot is None:
        return []
    shift = lowest(data) + variable.slot - _first_byte(move, listing.header.private_bytes)
    part = data & (span(variable.size) << shift if shift >= 0 else span(variable.size) >> -shift)
    earlier = range(move.position - 1, listing.blocks[move.block].start - 1, -1)[:_MOST_BEFORE]
    last = next((at for at in earlier if any(each.bits & part for each in ops[at].writes)), None)
    return [] if last is None or ops[last].transfer else [last]


def _first_byte(move: SlotTransfer, private_bytes: int) -> int:
    """Spills lie behind the private memory; declarations count from there."""
    return move.transfer.offset - (0 if move.transfer.on_stack else private_bytes)


def _used_bytes(moves: list[SlotTransfer], liveness: AsmLiveness) -> dict[AsmOp, int]:
    """A fill is rounded up to a legal size, and so may load slots that nothing then reads."""
    return {
        op: (live & op.writes[-1].bits) >> lowest(op.writes[-1].bits)
        for block in {move.block for move in moves}
        for op, live in liveness.backwards(block)
        if op.transfer and op.writes and op.writes[-1].bits
    }


class _Slots:
    def __init__(self, listing: Listing, moves: list[SlotTransfer]) -> None:
        self._base = listing.header.private_bytes
        self._rows: dict[int, list[Declared]] = defaultdict(list)
        used = sorted({row for move in moves for row in self._rows_of(move)})
        for each in listing.declared:
            if each.slot is not None:
                first, end = (
                    each.slot,
                    each.slot + listing.machine.rows(each.size) * listing.space.grf_bytes,
                )
                for row in used[bisect_left(used, first) : bisect_left(used, end)]:
                    self._rows[row].append(each)

    def owners(self, move: SlotTransfer, used: int) -> list[tuple[Declared, ...]]:
        """Return the variables of each part of a message that has one of these bytes."""
        rows = self._rows_of(move)
        wanted = (row for row in rows if used >> row - rows.start & span(_ROW))
        return [*dict.fromkeys(tuple(self._rows[row]) for row in wanted)]

    def _rows_of(self, move: SlotTransfer) -> range:
        start = _first_byte(move, self._base)
        return range(start, start + move.transfer.size, _ROW)


def _choose(
    sharers: tuple[Declared, ...], move: SlotTransfer, carrier: Web | None, namer: Namer
) -> tuple[Declared, ...]:
    if temporary := _TEMPORARY.fullmatch(move.transfer.temporary):
        roots = namer.roots(temporary[1])
        named = tuple(each for each in sharers if each.name == temporary[1] or each in roots)
        if named:
            return named
    served = [] if carrier is None else carrier.defs if move.transfer.is_store else carrier.uses
    for positions in (served[:_MOST_SERVED], [move.position]):
        mentioned = set().union(*map(namer.named_at, positions))
        if named := tuple(each for each in sharers if each in mentioned):
            return named
    return sharers
