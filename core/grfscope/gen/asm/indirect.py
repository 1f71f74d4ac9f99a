"""Find the arrays behind indirect operands, from the constants that their addresses start with."""

from __future__ import annotations

import re
from functools import cache

from grfscope.gen.asm.code import AsmOp, Indirect, Listing, Reach, RegAccess
from grfscope.gen.asm.operands import Operands
from grfscope.gen.asm.space import START, lowest
from grfscope.support.patterns import regex
from grfscope.target.regions import span
from grfscope.target.types import WORD, File

_CONSTANT = regex(r"(0x[0-9A-Fa-f]{1,4}|[1-9]\d{0,4}):u?w", re.ASCII)


def resolve_indirect(listing: Listing, operands: Operands) -> None:
    """Give each indirect operand the storage that it may touch."""
    if not any(op.indirect for op in listing.ops):
        return
    space = listing.space
    placed = {(each.start, each.size) for each in listing.declared if each.start is not None}

    @cache
    def arrays(address: int) -> list[int]:
        """The variables that may lie at an address, the smallest first."""
        bit = START[File.GRF] + address
        around = [(start, size) for start, size in placed if start <= bit < start + size]
        found = [each for each in around if each[0] == bit] or around
        limit = space.whole[File.GRF]
        masks = (span(min(size, space.end)) << start & limit for start, size in sorted(found))
        return sorted(filter(None, masks), key=int.bit_count)

    access = cache(operands.access)
    uses = _addresses(listing)
    written = {address for _, operand, address in uses if operand.writes}
    for op, operand, address in uses:
        text, _, element, writes = operand
        found = arrays(address) if address is not None else []
        added: list[RegAccess] = []
        if not found:
            added = [] if writes else [access("", space.whole[File.GRF], element, Reach.UNREAD)]
        elif writes:
            op.writes += (access(text, found[-1], element, Reach.SOME_LANES),)
        else:
            least = found[-1] if address in written else found[0]
            added = [access(text, least, element, Reach.RECENT)]
            if least != found[-1]:
                added.append(access(text, found[-1], element, Reach.UNREAD))
        op.reads += tuple(added)
    listing.notes.append(
        f"Registers are addressed indirectly ({len(uses)}×). What those operands keep live is "
        "an estimate from the declared arrays."
    )


def _addresses(listing: Listing) -> list[tuple[AsmOp, Indirect, int | None]]:
    """Follow constants through the moves and additions of words, in the order of the listing."""
    known: dict[int, int] = {}
    tracked = 0
    uses: list[tuple[AsmOp, Indirect, int | None]] = []
    for op in listing.ops:
        for operand in op.indirect:
            is_known = tracked >> operand.address & 1
            uses.append((op, operand, known[operand.address] if is_known else None))
        if not op.writes:
            continue
        dst, base = op.writes[-1], 0
        if op.opcode in ("mov", "add", "add3") and dst.element == WORD and dst.bits:
            constants = filter(None, map(_CONSTANT.fullmatch, op.operands))
            carried = (
                known[lowest(read.bits & tracked)] for read in op.reads if read.bits & tracked
            )
            # An array's address is nearly always larger than an offset that is added to it.
            base = max((0, *(int(each[1], 0) for each in constants), *carried))
        if base >= listing.space.grf_bytes:
            first = lowest(dst.bits)
            known.update(dict.fromkeys(range(first, dst.bits.bit_length()), base))
            tracked |= dst.bits
        else:
            tracked &= ~dst.bits
    return uses
