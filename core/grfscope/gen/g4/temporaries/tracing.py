"""Settle nameless operands by following their values through the kernel's vISA text.

The statement with an instruction's `$` number names what the instruction reads and writes. A value
is nameless in the dump for one of five reasons, and the text identifies it in each case:

- its variable was split into halves, or merged with other scalars;
- its result was redirected into a message's payload, or into a narrower temporary;
- a legalizing move copied it, and value numbering let later statements share that copy;
- a truncating move was removed, and IGC 1.0.12504 reads the source through a nameless alias;
- it is the copy of r0.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import TempAccess, connect
from grfscope.gen.g4.temporaries.homes import Homes
from grfscope.gen.g4.temporaries.statements import (
    Origin,
    Owner,
    Place,
    Statement,
    Statements,
    VisaOperand,
    constant,
)
from grfscope.gen.ir import Form, Instruction, Variable

_RECENT = 64  # writes of one variable or value that are searched for a read


class Tracer:
    def __init__(
        self, statements: Statements, homes: Homes, numbers: Mapping[Instruction, int]
    ) -> None:
        self._statements, self._homes = statements, homes
        self._code: dict[int, list[Instruction]] = defaultdict(list)
        for instruction, number in numbers.items():
            self._code[number].append(instruction)
        self._results: dict[Owner, list[tuple[int, TempAccess]]] = defaultdict(list)
        """The nameless writes so far that hold a part of a variable, with its first byte."""
        self._copies: dict[Origin, list[TempAccess]] = defaultdict(list)
        """The nameless writes so far that a move has filled from a place or with a constant."""
        self._lanes: dict[Instruction, int] = {}

    def trace(self, accesses: Sequence[TempAccess]) -> None:
        """Go through the statements in their own order, which the scheduler has not disturbed."""
        general = sorted((a for a in accesses if a.file is None), key=lambda access: access.visa)
        expansions = [
            (statement, list(group))
            for visa, group in groupby(general, key=lambda access: access.visa)
            if (statement := self._statements.get(visa))
        ]
        results = {}
        for statement, group in expansions:
            self._find_lanes(statement)
            for write in (access for access in group if access.writes and not access.readers):
                results[write] = self._settle_result(write, statement)
        for statement, group in expansions:
            read_from = self._settle_reads(statement, group)
            for write in (access for access in group if access.writes):
                for place in results.get(write, ()):
                    self._results[place.owner].append((place.byte, write))
                if write.instruction.opcode == "mov":
                    self._note_copy(write, read_from.get(write.instruction))
        self._homes.bind_halves()

    def _find_lanes(self, statement: Statement) -> None:
        """Note at which of the statement's lanes each of its instructions starts."""
        earlier: Counter[tuple[str, int]] = Counter()
        for each in self._code.get(statement.number, ()):
            lane = max(each.first_lane - statement.first_lane, 0)
            if each.no_mask and not lane and each.opcode == statement.opcode:
                # The pieces of a NoMask instruction all say that they start at lane 0.
                lane = earlier[each.opcode, each.lanes] * each.lanes
                earlier[each.opcode, each.lanes] += 1
            self._lanes[each] = lane % statement.lanes

    def _settle_result(self, write: TempAccess, statement: Statement) -> list[Place]:
        """Return the places whose value a write holds, if it is the statement's result."""
        instruction = write.instruction
        if not statement.dsts or instruction.is_send:
            return []
        dst = statement.dsts[-1 if instruction.reads_accumulator else 0]
        owner, byte = dst.at(self._lanes.get(instruction, 0))
        if statement.opcode == "madw" and _writes_high_words(instruction):
            byte += self._homes.whole_rows(statement.lanes * dst.element)
        places = self._statements.destinations(Place(owner, byte), statement.number)
        if any(self._homes.add(write, place) for place in reversed(places)):
            self._join_bundle(write, statement, None)
        return places

    def _settle_reads(
        self, statement: Statement, group: list[TempAccess]
    ) -> dict[Instruction, Origin]:
        """Return where the reads that were settled take their values from."""
        read_from = {}
        taken: dict[tuple[int, int], int] = {}
        """The operand position that reads each source, by first lane and source."""
        slots = _slots(group, statement)
        reads = [access for access in group if not access.writes and not access.is_named]
        for read in (each for each in reads if not each.instruction.is_send):
            if read.has_source:
                continue
            lane = self._lanes.get(read.instruction, 0)
            chains = [self._statements.origins(s, lane, statement.number) for s in statement.srcs]
            slot = slots[read]
            ranks = [
                (self._is_shown(chain, statement), taken.get((lane, at), slot) != slot,
                 abs(at - slot), at)
                for at, chain in enumerate(chains)
            ]  # fmt: skip
            for *_, at in sorted(ranks):
                origin = next((each for each in chains[at] if self._settle(read, each)), None)
                if origin is not None:
                    taken[lane, at], read_from[read.instruction] = slot, origin
                    self._join_bundle(read, statement, at)
                    break
        copied = {at for _, at in taken}
        for read in (each for each in reads if each.instruction.is_send):
            for at, source in enumerate(statement.srcs):
                if at not in copied and not isinstance(source, int):
                    self._fill_payload(read, source)
        return read_from

    def _is_shown(self, chain: list[Origin], statement: Statement) -> bool:
        """Return whether the dump shows an operand for this source, by name or as a constant."""
        for each in self._code[statement.number]:
            for source in each.srcs:
                if source.form is Form.IMMEDIATE and constant(source.text) in chain:
                    return True
                owner = source.var or (source.alias and self._homes.scalar(source.alias))
                for place in (place for place in chain if isinstance(place, Place)):
                    if place.owner is owner and source.start <= place.byte < source.end:
                        return True
        return False

    def _settle(self, read: TempAccess, origin: Origin) -> bool:
        """Try to satisfy a read with the value at one place."""
        if isinstance(origin, Place):
            is_home = self._homes.add(read, origin)
            for write in self._holders(origin, read):
                if write.block == read.block:
                    connect(write, read)
                    return True
            if is_home:
                return True
        for write in reversed(self._copies.get(origin, [])[-_RECENT:]):
            if write.block == read.block and _can_share(write, read):
                connect(write, read)
                return True
        if isinstance(origin, Place) and self._homes.is_aliased(origin, read):
            assert isinstance(origin.owner, Variable)
            bind(read.operand, origin.owner)
            return True
        return False

    def _holders(self, place: Place, read: TempAccess) -> Iterator[TempAccess]:
        for byte, write in reversed(self._results.get(place.owner, [])[-_RECENT:]):
            holds = 0 <= place.byte - byte < write.operand.touched.bit_length()
            if holds and write.bytes & read.bytes and write.position < read.position:
                yield write

    def _fill_payload(self, read: TempAccess, source: VisaOperand) -> None:
        """Give a message the results that were written straight into its payload."""
        if read.operand is not read.instruction.srcs[0] and not read.missing:
            return
        seen = set()
        for byte, write in reversed(self._results.get(source.owner, [])[-_RECENT:]):
            is_source = byte >= source.start if source.region is None else byte == source.start
            is_free = not any(each.instruction.is_send for each in write.web)
            is_field = write.instruction.lanes == 1 and write.bytes & read.bytes
            fits = is_field or not write.bytes & ~read.missing
            is_before = write.block == read.block and write.position < read.position
            if is_source and is_free and fits and is_before and byte not in seen:
                connect(write, read)
            seen.add(byte)

    def _note_copy(self, write: TempAccess, origin: Origin | None) -> None:
        source = write.instruction.srcs[0]
        if source.form is Form.IMMEDIATE:
            origin = constant(source.text)
        elif owner := source.var or (source.alias and self._homes.scalar(source.alias)):
            origin = Place(owner, source.start)
        if origin is not None:
            self._copies[origin].append(write)

    def _join_bundle(self, access: TempAccess, statement: Statement, source: int | None) -> None:
        """The statements after one with a merged scalar name the other scalars of its vector."""
        scalar = self._homes.scalar_of(access)
        if scalar is None or scalar.offset or access.is_named:
            return
        for other in self._statements.following(statement, self._homes.MOST_SCALARS - 1):
            chain: Sequence[Origin] = ()
            if source is None and other.dsts:
                chain = self._statements.destinations(other.dsts[0].at(0), other.number)
            elif source is not None and source < len(other.srcs):
                chain = self._statements.origins(other.srcs[source], 0, other.number)
            owners = (each.owner for each in chain if isinstance(each, Place))
            if not any(self._homes.extend_vector(scalar, owner) for owner in owners):
                break


def _slots(group: list[TempAccess], statement: Statement) -> dict[TempAccess, int]:
    """Return for each read which operand of the statement its position suggests.

    The source of a move counts as the operand that the move feeds.
    """
    slots: dict[TempAccess, int] = {}
    feeds = {each.instruction: each.readers[0] for each in group if each.writes and each.readers}
    for read in reversed(group):
        sources = read.instruction.srcs
        if len(sources) == 1 and feeds.get(read.instruction) in slots:
            slots[read] = slots[feeds[read.instruction]]
        elif read.operand in sources:
            at = sources.index(read.operand)
            slots[read] = 2 - at if read.instruction.opcode == statement.opcode == "mad" else at
    return slots


def _writes_high_words(instruction: Instruction) -> bool:
    """A widening multiplication keeps the high words of all lanes after the low ones."""
    return instruction.opcode == "mach" or (
        instruction.opcode == "mov" and instruction.srcs[0].start > 0
    )


def _can_share(write: TempAccess, read: TempAccess) -> bool:
    if write.position >= read.position or not write.bytes & read.bytes:
        return False
    return write.operand.type_size == read.operand.type_size and not read.bytes & ~write.bytes
