"""Join the accesses to each vector of merged scalars."""

from __future__ import annotations

from collections import defaultdict

from grfscope.gen.g4.temporaries.accesses import Expected, Maker, TempAccess, join
from grfscope.gen.g4.temporaries.homes import Homes
from grfscope.target.regions import span


def join_merged_scalars(accesses: list[TempAccess], homes: Homes) -> None:
    """Where the vISA text has not shown a vector's instructions, take the next open ones."""
    named, vectors = defaultdict(list), defaultdict(list)
    for access in accesses:
        alias = access.operand.alias
        if scalar := (alias and homes.scalar(alias)) or homes.scalar_of(access):
            named[scalar].append(access)
        elif _is_open_vector(access):
            vectors[access.writes, access.bytes].append(access)
    for group in homes.vectors():
        members = sorted((a for each in group for a in named[each]), key=_position)
        is_traced = any(map(homes.scalar_of, members))
        extent = span(group[-1].offset + group[-1].size)
        written, early_read = 0, None
        for access in members:
            if access.writes:
                written |= access.bytes
            elif access.bytes & ~written and early_read is None:
                early_read = access
        if len(group) > 1 and not is_traced and (early_read or not members):
            before = early_read.position if early_read else float("inf")
            writes = (each for each in vectors[True, extent] if each.position < before)
            if write := next(writes, None):
                vectors[True, extent].remove(write)
                members.insert(0, write)
                written = extent
        read_by_name = sum({access.bytes for access in members if not access.writes})
        if members and len(group) > 1 and not is_traced and written & ~read_by_name:
            reads = (each for each in vectors[False, extent] if each.position > members[0].position)
            if read := next(reads, None):
                vectors[False, extent].remove(read)
                members.append(read)
        join(members)
        if members:
            first = _first_vector_access(members, group[0].size)
            rank = first.instruction.operands().index(first.operand)
            type_ = (
                first.operand.type if first.operand.type_size == group[0].size else group[0].type
            )
            expected = Expected((Maker.MERGING, first.visa, 0, rank), extent.bit_length(), type_)
            for access in members:
                access.is_settled, access.expected = is_traced, expected


def _first_vector_access(members: list[TempAccess], scalar_size: int) -> TempAccess:
    """A vector is declared for the first instruction that needs it, with that operand's type."""
    whole = (a for a in members if a.operand.alias is None and a.operand.end > scalar_size)
    return min(whole, key=lambda access: access.visa, default=members[0])


def _position(access: TempAccess) -> int:
    return access.position


def _is_open_vector(access: TempAccess) -> bool:
    instruction = access.instruction
    if access.file is not None or instruction.is_send or len(access.web) > 1:
        return False
    is_whole = access.bytes == span(instruction.lanes * access.operand.type_size)
    return instruction.no_mask and instruction.lanes > 1 and is_whole
