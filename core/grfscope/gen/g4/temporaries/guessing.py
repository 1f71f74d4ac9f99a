"""Guess the write that a read sees, where the vISA text is missing or has not settled it."""

from __future__ import annotations

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.operands import is_unresolved
from grfscope.gen.g4.temporaries.accesses import NEAR, TempAccess, connect, merge
from grfscope.gen.g4.temporaries.matching import (
    fits,
    goes_on,
    leaves_gaps,
    match,
    match_near,
    may_read_r0,
    mismatch,
    writes_by_visa,
)
from grfscope.gen.g4.temporaries.pieces import join_pieces
from grfscope.gen.ir import Instruction
from grfscope.target.types import File

_REACH = 512  # writes that are searched for a read with no near one


def guess_sources(accesses: list[TempAccess], flow: ControlFlow, *, is_traced: bool) -> int:
    """Return how many reads had to be guessed.

    Tracing settles the kinds of variable that outlive a block, so what it leaves is likely local.
    """
    writes = [access for access in accesses if access.writes]
    reads = [access for access in accesses if not access.writes]
    by_visa = writes_by_visa(accesses)
    for distance in range(NEAR + 1):
        for read in reads:
            if read.missing and (distance or not read.is_named):
                match_near(read, by_visa, range(read.visa - distance, read.visa + 2))
        if distance == 0:
            join_pieces(writes, by_visa)
    for write in writes:
        if not write.readers and write.instruction.no_mask and write.instruction.lanes <= 2:
            _join_unread(write, by_visa)
    _share_descriptors(accesses)
    guesses = 0
    for read, before in _earlier_writes(accesses).items():
        if read.is_named and read.has_source:
            continue
        earlier = _local_writes(read, before) if is_traced and not read.is_named else before
        if not may_read_r0(read):
            match(read, [write for write in earlier if _awaits(write, read, flow)])
        if not read.has_source:
            guesses += _match_again(read, earlier, flow)
    for write in writes:
        if not write.readers:
            _join_unread(write, by_visa)
    _join_reused_headers(reads)
    return guesses


def _share_descriptors(accesses: list[TempAccess]) -> None:
    """A message whose descriptor was not set for it uses that of the message before it."""
    last = None
    for each in accesses:
        if each.file is File.ADDRESS and each.instruction.is_send:
            if last and last.block == each.block and not each.has_source:
                merge(last, each)
                each.missing = 0
            last = each if each.has_source else None
        elif last and each.writes and not each.readers and each.bytes == last.bytes:
            last = None  # This may set the next descriptor.


def _earlier_writes(accesses: list[TempAccess]) -> dict[TempAccess, list[TempAccess]]:
    seen: list[TempAccess] = []
    earlier = {}
    for access in accesses:
        if access.writes:
            seen.append(access)
        elif access.missing:
            earlier[access] = seen[-_REACH:]
    return earlier


def _local_writes(read: TempAccess, writes: list[TempAccess]) -> list[TempAccess]:
    """Keep to the read's own block, if a write there has all that it needs."""
    local = [each for each in writes if each.block == read.block]
    is_enough = any(fits(each, read) and not leaves_gaps(each, read) for each in local)
    return local if is_enough else writes


def _awaits(write: TempAccess, read: TempAccess, flow: ControlFlow) -> bool:
    """Return whether a write has bytes left that nothing has read, and can reach this read."""
    if not write.readers:
        return (
            all(each.writes for each in write.web) or write.is_named or write.instruction.lanes > 2
        )
    if _stays_in_its_block(write, read):
        return False
    if goes_on(write, read):
        return True
    is_other_half = write.operand.type_size == 8 and not read.missing & ~write.missing
    return is_other_half and flow.dominates(write.block, read.block)


def _stays_in_its_block(write: TempAccess, read: TempAccess) -> bool:
    """Return whether a statement made the value for its own use, in another block than the read."""
    return write.block != read.block and bool(write.readers) and write.readers[0].visa == write.visa


def _match_again(read: TempAccess, candidates: list[TempAccess], flow: ControlFlow) -> bool:
    """Match a read of a value that was read before. Return whether the match is a guess."""
    if may_read_r0(read):
        near = [w for w in candidates if read.visa == w.visa and w.bytes == read.bytes]
        candidates = [w for w in near if not w.instruction.no_mask or w.instruction.lanes == 1]
    fitting = [write for write in candidates if fits(write, read)]
    if not fitting:
        return False
    fitting = [write for write in fitting if not _stays_in_its_block(write, read)] or fitting
    signature, company = _signature(read), _company(read)
    has_named_company = any(op.var for op in read.instruction.srcs)

    def unlikeliness(write: TempAccess) -> tuple[int, ...]:
        other_file, other_lanes, other_size, is_wider, distance, other_type, _ = mismatch(
            write, read
        )
        source = write.instruction
        # The same computation on the same value would have been done only once.
        repeats = any(_signature(reader) == signature for reader in write.readers)
        shape = (
            other_file,
            other_lanes,
            leaves_gaps(write, read),
            other_size and (write.operand.type_size, read.operand.type_size) != (8, 4),
            is_wider and read.operand.touched.bit_length() <= 8,
        )
        # Another operation on the same operands, such as a max next to a min.
        is_kin = has_named_company and any(_company(each) == company for each in write.readers)
        if is_kin and not repeats and write.block == read.block:
            return *shape, -1, other_type, distance
        if distance <= NEAR and write.block == read.block and not _is_copy(source):
            return *shape, 0, other_type, repeats, distance
        # Prefer an original to its copy, and a global value that this block has not read yet.
        is_carry = "AccWrEn" in source.options  # The high words of a product are added in once.
        is_local = write.block == read.block
        read_here = sum(
            each.block == read.block and bool(each.bytes & read.bytes) for each in write.readers
        )
        return (
            *shape, 1, not flow.dominates(write.block, read.block), _is_copy(source), other_type,
            is_carry, repeats, not is_local, read_here * (not is_local),
            is_local and source.location != read.instruction.location,
            distance if is_local else write.visa,
        )  # fmt: skip

    best = min(fitting, key=unlikeliness)
    connect(best, read)
    return abs(read.visa - best.visa) > NEAR and len(fitting) > 1


def _signature(read: TempAccess) -> tuple[object, ...]:
    instruction = read.instruction
    test = instruction.condition and instruction.condition.modifier
    return instruction.mnemonic, test, read.bytes, _company(read)


def _company(read: TempAccess) -> tuple[str, ...]:
    return tuple(op.text for op in read.instruction.srcs if op is not read.operand)


def _is_copy(instruction: Instruction) -> bool:
    return instruction.is_plain_move and is_unresolved(instruction.srcs[0])


def _join_unread(write: TempAccess, by_visa: dict[int, list[TempAccess]]) -> None:
    """Attach a write that no read needed: a header field, or a predicated part of a value."""
    instruction = write.instruction
    if instruction.is_fence:
        return

    def shares_variable(other: TempAccess) -> bool:
        if other.web is write.web or other.file is not write.file or other.block != write.block:
            return False
        if not any(reader.position > write.position for reader in other.readers):
            return False
        if instruction.writes_some_lanes or other.instruction.writes_some_lanes:
            return bool(other.bytes & write.bytes)
        if instruction.no_mask and other.instruction.no_mask:
            return other.bytes != write.bytes and any(r.instruction.is_send for r in other.readers)
        return False

    near = range(write.visa - NEAR, write.visa + NEAR + 1)
    partners = [other for visa in near for other in by_visa[visa] if shares_variable(other)]
    if partners:
        merge(
            write,
            min(
                partners, key=lambda o: (abs(o.visa - write.visa), abs(o.position - write.position))
            ),
        )


def _join_reused_headers(reads: list[TempAccess]) -> None:
    """A media block's header gets only the fields in which it differs from the last one's.

    Reads and writes share it alike.
    """
    last: dict[int, TempAccess] = {}
    for read in reads:
        send = read.instruction
        if send.message and "media" in send.message.description and read.operand is send.srcs[0]:
            lanes = [each.instruction.lanes for each in read.web if each.writes]
            if read.block in last and max(lanes, default=0) <= 2:
                merge(last[read.block], read)
            last[read.block] = read
