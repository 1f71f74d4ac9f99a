"""Find the vector operands of merged scalars.

The compiler packs neighbouring scalars into one nameless vector, so that one instruction serves
them all. The scalars keep their names, as aliases that do not say of what.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from grfscope.gen.g4.temporaries.accesses import TempAccess, merge
from grfscope.gen.ir import Alias
from grfscope.target.regions import span


def join_merged_scalars(accesses: list[TempAccess], aliases: Sequence[Alias]) -> None:
    """Groups are declared in the order of their vector instructions."""
    named, vectors = defaultdict(list), defaultdict(list)
    for access in accesses:
        if (alias := access.operand.alias) and alias.number:
            named[alias.number].append(access)
        elif _is_open_vector(access):
            vectors[access.writes, access.bytes].append(access)
    for group in _groups(aliases):
        members = sorted((a for each in group for a in named[each.number]), key=_position)
        extent = span(group[-1].offset + group[-1].size)
        written, early_read = 0, None
        for access in members:
            if access.writes:
                written |= access.bytes
            elif access.bytes & ~written and early_read is None:
                early_read = access
        if early_read or not members:
            before = early_read.position if early_read else len(accesses) ** 2
            writes = (each for each in vectors[True, extent] if each.position < before)
            if len(group) > 1 and (write := next(writes, None)):
                vectors[True, extent].remove(write)
                members.insert(0, write)
                written = extent
        read_by_name = sum({access.bytes for access in members if not access.writes})
        if members and len(group) > 1 and written & ~read_by_name:
            reads = (each for each in vectors[False, extent] if each.position > members[0].position)
            if read := next(reads, None):
                vectors[False, extent].remove(read)
                members.append(read)
        _join(members, written)


def _position(access: TempAccess) -> int:
    return access.position


def _is_open_vector(access: TempAccess) -> bool:
    instruction = access.instruction
    if access.file is not None or instruction.is_send or len(access.web) > 1:
        return False
    is_whole = access.bytes == span(instruction.lanes * access.operand.type_size)
    return instruction.no_mask and instruction.lanes > 1 and is_whole


def _groups(aliases: Sequence[Alias]) -> list[list[Alias]]:
    groups: list[list[Alias]] = []
    for alias in aliases:
        ends = (
            each for each in reversed(groups) if each[-1].offset + each[-1].size == alias.offset
        )
        if alias.offset and (group := next(ends, None)):
            group.append(alias)
        else:
            groups.append([alias])
    return groups


def _join(members: list[TempAccess], written: int) -> None:
    reads = [access for access in members if not access.writes]
    for access in members:
        merge(access, members[0])
        if access.writes:
            access.readers += [read for read in reads if read.bytes & access.bytes]
        else:
            access.missing &= ~written
