"""Match a read with the writes that fit it, by bytes, lanes and type."""

from __future__ import annotations

from collections import defaultdict
from functools import reduce
from operator import or_

from grfscope.gen import opcodes
from grfscope.gen.g4.operands import is_unresolved
from grfscope.gen.g4.temporaries.accesses import NEAR, TempAccess, connect
from grfscope.gen.ir import Form, Instruction
from grfscope.target.types import File

_HEADER_BYTES = 32


def match_within_expansions(accesses: list[TempAccess]) -> None:
    """Match the reads whose write comes from the same vISA instruction."""
    by_visa = writes_by_visa(accesses)
    for read in accesses:
        if read.instruction.is_send and not read.writes and read.file is None:
            _take_fields(read, by_visa[read.visa])
        elif not (read.writes or read.is_named or read.has_source):
            _take_strided_pieces(read, by_visa[read.visa])

    messages = {each.visa for each in accesses if each.instruction.is_send}

    def turn(read: TempAccess) -> tuple[int, bool]:
        """Of one instruction's reads, those that are just like a write choose first."""
        earlier = (write for write in by_visa[read.visa] if write.position < read.position)
        return read.position, all(write.bytes != read.bytes for write in earlier)

    for read in sorted(
        (a for a in accesses if a.missing and not (a.writes or a.is_named)), key=turn
    ):
        if not (read.visa in messages and _copies_parameter(read, by_visa[read.visa])):
            match_near(read, by_visa, range(read.visa, read.visa + 1))


def _copies_parameter(read: TempAccess, writes: list[TempAccess]) -> bool:
    """The moves that gather a message's parameters pass nothing to each other."""
    move = read.instruction
    if not move.is_plain_move or move.no_mask or move.dst is None or move.dst.region != "1":
        return False
    earlier = (each for each in writes if each.position < read.position)
    return all(each.instruction.is_plain_move or each.instruction.no_mask for each in earlier)


def _take_fields(read: TempAccess, writes: list[TempAccess]) -> None:
    """A header is set field by field. The last write to each of its bytes is such a field."""
    payloads = [op for op in read.instruction.srcs[:2] if is_unresolved(op)]
    if payloads != [read.operand] or any(write.instruction.lanes > 2 for write in writes):
        return
    for write in reversed(writes):
        # A barrier's field is cleared as a whole, and then set in part.
        is_visible = write.operand.start > 0 or not write.bytes & ~read.missing
        is_field = write.instruction.no_mask and is_visible
        if is_field and write.operand.start < _HEADER_BYTES and fits(write, read):
            connect(write, read)


def _take_strided_pieces(read: TempAccess, writes: list[TempAccess]) -> None:
    """Two strided moves may fill a temporary: with two scalars, or with low and high dwords."""
    if len(writes) < 2:
        return
    pieces = [
        each
        for each in writes
        if each.operand.region == "2" and each.instruction.opcode == "mov"
        if not each.readers and each.position < read.position
    ][-2:]
    if len(pieces) == 2 and pieces[0].bytes ^ pieces[1].bytes == read.missing:
        for each in pieces:
            connect(each, read)


def writes_by_visa(accesses: list[TempAccess]) -> dict[int, list[TempAccess]]:
    by_visa = defaultdict(list)
    for access in accesses:
        if access.writes:
            by_visa[access.visa].append(access)
    return by_visa


def match_near(read: TempAccess, by_visa: dict[int, list[TempAccess]], visas: range) -> None:
    near = (write for visa in visas for write in by_visa[visa] if write.block == read.block)
    match(read, [write for write in near if not write.readers or goes_on(write, read)])


def goes_on(write: TempAccess, read: TempAccess) -> bool:
    """Return whether a read continues with the write that the read before it started on."""
    last = write.readers[-1]
    return (
        not read.missing & ~write.missing
        and read.instruction.lanes == last.instruction.lanes
        and (read.instruction.lanes > 1 or read.visa == last.visa)
        and read.instruction.opcode == last.instruction.opcode
        and abs(read.visa - last.visa) <= NEAR
    )


def fits(write: TempAccess, read: TempAccess) -> bool:
    if write.position >= read.position or write.name != read.name:
        return False
    if read.instruction.is_fence or (write.instruction.is_fence and not _only_waits(read)):
        return False  # A fence sends r0 as it is, and returns nothing of use.
    if write.visa == read.visa and are_scalar_pieces(write.instruction, read.instruction):
        return False
    is_per_lane = (
        write.file is None and write.instruction.lanes > 1 and not write.instruction.no_mask
    )
    if is_per_lane and read.file is None and read.is_scalar:
        return False
    is_flag = bool(write.readers) and write.readers[0].file is File.FLAG
    if is_flag and read.instruction.lanes > 1 and read.file is None and not read.is_scalar:
        return False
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


def are_scalar_pieces(first: Instruction, second: Instruction) -> bool:
    """An operation on merged scalars may be cut up again. Its pieces pass nothing to each other."""
    return (
        first.lanes == second.lanes == 1
        and first.mnemonic == second.mnemonic
        and first.dst is not None
        and second.dst is not None
        and first.dst.end == second.dst.start
        and _kinds(first) == _kinds(second)
    )


def _kinds(instruction: Instruction) -> list[tuple[str, Form, bool]]:
    return [(op.type, op.form, op.var is None) for op in instruction.operands()]


def _only_waits(read: TempAccess) -> bool:
    instruction = read.instruction
    return (
        instruction.opcode == "mov"
        and instruction.dst is not None
        and instruction.dst.form is Form.NULL
    )


def mismatch(write: TempAccess, read: TempAccess) -> tuple[int, ...]:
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


def match(read: TempAccess, candidates: list[TempAccess]) -> None:
    """Take writes, the likeliest first, until they cover the read."""

    def rank(write: TempAccess) -> tuple[int, ...]:
        other_file, other_lanes, *rest = mismatch(write, read)
        return other_file, other_lanes, not write.readers, *rest

    is_further = bool(read.missing != read.bytes)
    for write in sorted((write for write in candidates if fits(write, read)), key=rank):
        if is_further and write.bytes & ~read.missing:
            continue
        if read.missing and (is_further or not _belongs_elsewhere(write, read)):
            connect(write, read)
            is_further = True


def _belongs_elsewhere(write: TempAccess, read: TempAccess) -> bool:
    """Return whether a write is too unlike a read to be its only source."""
    _, other_lanes, other_size, *_ = mismatch(write, read)
    if write.operand.region == "2" and leaves_gaps(write, read):
        return True
    is_own_half = write.visa == read.visa and write.operand.type_size == 8
    return bool(other_lanes) or (
        may_read_r0(read)
        and not is_own_half
        and bool(other_size or read.missing & ~write.bytes)
        and not read.instruction.is_send
    )


def leaves_gaps(write: TempAccess, read: TempAccess) -> bool:
    """Return whether the read would see bytes that nothing has written to this variable."""
    if read.file is not None or write.file is not None or read.instruction.is_send:
        return False
    before = (each for each in write.web if each.writes and each.position < read.position)
    return bool(read.bytes & ~reduce(or_, (each.bytes for each in before)))


def may_read_r0(read: TempAccess) -> bool:
    instruction, operand = read.instruction, read.operand
    if read.file is not None or operand.form is not Form.DIRECT or operand.end > 64 or read.name:
        return False
    if operand.alias:
        return False
    if instruction.is_send:
        is_header = instruction.no_mask and operand is instruction.srcs[0]
        return is_header and not instruction.ends_thread
    if operand.type not in ("ud", "d", "uw", "w", "ub"):
        return False
    if operand.touched.bit_length() <= 4:
        return operand.start > 0
    return instruction.no_mask and instruction.opcode == "mov" and operand.start == 0
