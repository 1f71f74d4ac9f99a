"""Match each read with the writes that it most likely sees."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce
from operator import or_

from grfscope.gen import opcodes
from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.g4.operands import is_unresolved
from grfscope.gen.g4.temporaries.accesses import NEAR, TempAccess, connect, merge
from grfscope.gen.g4.temporaries.pieces import join_pieces
from grfscope.gen.ir import Form, Instruction
from grfscope.target.types import File

_HEADER_BYTES = 32
_REACH = 512  # writes that are searched for a read with no near one


def match_within_expansions(accesses: list[TempAccess]) -> None:
    """Match the reads whose write comes from the same vISA instruction."""
    by_visa = _writes_by_visa(accesses)
    for read in accesses:
        if read.instruction.is_send and not read.writes and read.file is None:
            _take_fields(read, by_visa[read.visa])

    def turn(read: TempAccess) -> tuple[int, bool]:
        """Of one instruction's reads, those that are just like a write choose first."""
        return read.position, all(write.bytes != read.bytes for write in by_visa[read.visa])

    for read in sorted(
        (a for a in accesses if a.missing and not (a.writes or a.is_named)), key=turn
    ):
        _match_near(read, by_visa, range(read.visa, read.visa + 1))


def _take_fields(read: TempAccess, writes: list[TempAccess]) -> None:
    """A header is set field by field. The last write to each of its bytes is such a field."""
    payloads = [op for op in read.instruction.srcs[:2] if is_unresolved(op)]
    if payloads != [read.operand] or any(write.instruction.lanes > 2 for write in writes):
        return
    for write in reversed(writes):
        is_field = write.instruction.no_mask and not write.bytes & ~read.missing
        if is_field and write.operand.start < _HEADER_BYTES and _fits(write, read):
            connect(write, read)


def _writes_by_visa(accesses: list[TempAccess]) -> dict[int, list[TempAccess]]:
    by_visa = defaultdict(list)
    for access in accesses:
        if access.writes:
            by_visa[access.visa].append(access)
    return by_visa


def _match_near(read: TempAccess, by_visa: dict[int, list[TempAccess]], visas: range) -> None:
    near = (write for visa in visas for write in by_visa[visa] if write.block == read.block)
    _match(read, [write for write in near if not write.readers or _goes_on(write, read)])


def match_reads(accesses: list[TempAccess], flow: ControlFlow) -> int:
    """Return how many reads had to be guessed."""
    writes = [access for access in accesses if access.writes]
    reads = [access for access in accesses if not access.writes]
    by_visa = _writes_by_visa(accesses)
    for distance in range(NEAR + 1):
        for read in reads:
            if read.missing and (distance or not read.is_named):
                _match_near(read, by_visa, range(read.visa - distance, read.visa + 2))
        if distance == 0:
            join_pieces(writes, by_visa)
    for write in writes:
        if not write.readers and write.instruction.no_mask and write.instruction.lanes <= 2:
            _join_unread(write, by_visa)
    guesses = 0
    for read, earlier in _earlier_writes(accesses).items():
        if read.is_named and read.has_source:
            continue
        if not _may_read_r0(read):
            _match(read, [write for write in earlier if _awaits(write, read, flow)])
        if not read.has_source:
            guesses += _match_again(read, earlier, flow)
    for write in writes:
        if not write.readers:
            _join_unread(write, by_visa)
    _join_reused_headers(reads)
    return guesses


def _join_reused_headers(reads: list[TempAccess]) -> None:
    """A media block's header gets only the fields in which it differs from the last one's."""
    last: dict[tuple[int, str], TempAccess] = {}
    for read in reads:
        send = read.instruction
        if send.message and "media" in send.message.description and read.operand is send.srcs[0]:
            key = read.block, send.message.description
            lanes = [each.instruction.lanes for each in read.web if each.writes]
            if key in last and lanes and max(lanes) <= 2:
                merge(last[key], read)
            last[key] = read


def _goes_on(write: TempAccess, read: TempAccess) -> bool:
    """Return whether a read continues with the write that the read before it started on."""
    last = write.readers[-1]
    return (
        not read.missing & ~write.missing
        and read.instruction.lanes == last.instruction.lanes
        and (read.instruction.lanes > 1 or read.visa == last.visa)
        and read.instruction.opcode == last.instruction.opcode
        and abs(read.visa - last.visa) <= NEAR
    )


def _earlier_writes(accesses: list[TempAccess]) -> dict[TempAccess, list[TempAccess]]:
    seen: list[TempAccess] = []
    earlier = {}
    for access in accesses:
        if access.writes:
            seen.append(access)
        elif access.missing:
            earlier[access] = seen[-_REACH:]
    return earlier


def _fits(write: TempAccess, read: TempAccess) -> bool:
    if write.position >= read.position or write.name != read.name:
        return False
    if read.instruction.is_fence or (write.instruction.is_fence and not _only_waits(read)):
        return False  # A fence sends r0 as it is, and returns nothing of use.
    if write.file is None and read.file is None:
        source = write.instruction
        if read.is_scalar and source.lanes > 1 and not source.no_mask:
            return False  # Each lane has a value of its own there.
        if write.block != read.block and write.readers and write.readers[0].visa == write.visa:
            return False  # Only its own block shares what a statement made for its own use.
    if write.file is read.file:
        return bool(write.bytes & read.missing)
    plain = read if write.file else write
    if plain.file is not None or plain.instruction.is_send:
        return False
    if read.file is File.ADDRESS:
        types = ("ud",) if read.instruction.is_send else ("uw", "w")
        return write.operand.type in types and bool(write.bytes & read.missing)
    takes_flags = plain.instruction.lanes == 1 and len(plain.instruction.srcs) < 3
    return takes_flags and plain.operand.type in ("uw", "ud")


def _only_waits(read: TempAccess) -> bool:
    instruction = read.instruction
    return (
        instruction.opcode == "mov"
        and instruction.dst is not None
        and instruction.dst.form is Form.NULL
    )


def _mismatch(write: TempAccess, read: TempAccess) -> tuple[int, ...]:
    """Rank a write as the source of a read. Less is better."""
    source, sink = write.instruction, read.instruction
    is_block = sink.is_send or sink.opcode in opcodes.DPAS
    masked = not (source.no_mask or sink.no_mask or is_block)
    return (
        write.file is not read.file and read.file is not File.ADDRESS,
        masked and min(source.lanes, sink.lanes) > 1 and _lanes(source).isdisjoint(_lanes(sink)),
        not is_block and read.operand.type_size not in (write.operand.type_size, write.pair_size),
        bool(write.bytes & ~read.bytes),
        abs(read.visa - write.visa) + (write.visa > read.visa),
        not is_block and write.operand.type != read.operand.type and not write.pair_size,
        write.position,
    )


def _lanes(instruction: Instruction) -> set[int]:
    return {*range(instruction.first_lane, instruction.first_lane + instruction.lanes)}


def _awaits(write: TempAccess, read: TempAccess, flow: ControlFlow) -> bool:
    """Return whether a write has bytes left that nothing has read, and can reach this read."""
    if not write.readers:
        return (
            all(each.writes for each in write.web) or write.is_named or write.instruction.lanes > 2
        )
    if _goes_on(write, read):
        return True
    is_other_half = write.operand.type_size == 8 and not read.missing & ~write.missing
    return is_other_half and flow.dominates(write.block, read.block)


def _match(read: TempAccess, candidates: list[TempAccess]) -> None:
    """Take writes, the likeliest first, until they cover the read."""

    def rank(write: TempAccess) -> tuple[int, ...]:
        other_file, other_lanes, *rest = _mismatch(write, read)
        return other_file, other_lanes, not write.readers, *rest

    is_further = bool(read.missing != read.bytes)
    for write in sorted((write for write in candidates if _fits(write, read)), key=rank):
        if is_further and write.bytes & ~read.missing:
            continue
        if read.missing and (is_further or not _belongs_elsewhere(write, read)):
            connect(write, read)
            is_further = True


def _belongs_elsewhere(write: TempAccess, read: TempAccess) -> bool:
    """Return whether a write is too unlike a read to be its only source."""
    _, other_lanes, other_size, *_ = _mismatch(write, read)
    if write.operand.region == "2" and _leaves_gaps(write, read):
        return True
    return bool(other_lanes) or (
        _may_read_r0(read)
        and bool(other_size or read.missing & ~write.bytes)
        and not read.instruction.is_send
    )


def _leaves_gaps(write: TempAccess, read: TempAccess) -> bool:
    """Return whether the read would see bytes that nothing has written to this variable."""
    if read.file is not None or write.file is not None or read.instruction.is_send:
        return False
    before = (each for each in write.web if each.writes and each.position < read.position)
    return bool(read.bytes & ~reduce(or_, (each.bytes for each in before)))


def _may_read_r0(read: TempAccess) -> bool:
    instruction, operand = read.instruction, read.operand
    if read.file is not None or operand.form is not Form.DIRECT or operand.end > 64 or read.name:
        return False
    if instruction.is_send:
        is_header = instruction.no_mask and operand is instruction.srcs[0]
        return is_header and not instruction.ends_thread
    if operand.type not in ("ud", "d", "uw", "w", "ub"):
        return False
    if operand.touched.bit_length() <= 4:
        return operand.start > 0
    return instruction.no_mask and instruction.opcode == "mov" and operand.start == 0


def _signature(read: TempAccess) -> tuple[object, ...]:
    instruction = read.instruction
    test = instruction.condition and instruction.condition.modifier
    return instruction.mnemonic, test, read.bytes, _company(read)


def _company(read: TempAccess) -> tuple[str, ...]:
    return tuple(op.text for op in read.instruction.srcs if op is not read.operand)


def _match_again(read: TempAccess, candidates: list[TempAccess], flow: ControlFlow) -> bool:
    """Match a read of a value that was read before. Return whether the match is a guess."""
    if _may_read_r0(read):
        near = [w for w in candidates if read.visa == w.visa and w.bytes == read.bytes]
        candidates = [w for w in near if not w.instruction.no_mask or w.instruction.lanes == 1]
    fitting = [write for write in candidates if _fits(write, read)]
    if not fitting:
        return False
    signature, company = _signature(read), _company(read)
    has_named_company = any(op.var for op in read.instruction.srcs)

    def unlikeliness(write: TempAccess) -> tuple[int, ...]:
        other_file, other_lanes, other_size, is_wider, distance, other_type, _ = _mismatch(
            write, read
        )
        source = write.instruction
        # The same computation on the same value would have been done only once.
        repeats = any(_signature(reader) == signature for reader in write.readers)
        shape = (
            other_file,
            other_lanes,
            _leaves_gaps(write, read),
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
