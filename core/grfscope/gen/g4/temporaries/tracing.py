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
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.temporaries.accesses import TempAccess, connect, merge
from grfscope.gen.g4.temporaries.homes import Homes
from grfscope.gen.g4.temporaries.matching import match_within_expansions
from grfscope.gen.g4.temporaries.statements import (
    Origin,
    Owner,
    Place,
    Statement,
    Statements,
    VisaOperand,
    constant,
    is_negative,
)
from grfscope.gen.ir import Alias, Form, Instruction, Operand, Variable

_RECENT = 64  # writes of one variable or value that are searched for a read
_SWAPPABLE = ("add", "mul", "and", "or", "xor", "cmp")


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
        self._upper_copies: dict[Origin, list[TempAccess]] = defaultdict(list)
        """The same, by the place from which their upper lanes were filled."""
        self._lanes: dict[Instruction, int] = {}

    def trace(self, accesses: list[TempAccess]) -> None:
        """Go through the statements in their own order, which the scheduler has not disturbed."""
        general = sorted((a for a in accesses if a.file is None), key=lambda access: access.visa)
        expansions = [
            (statement, list(group))
            for visa, group in groupby(general, key=lambda access: access.visa)
            if (statement := self._statements.get(visa))
        ]
        for statement, group in expansions:
            self._find_lanes(statement)
            self._claim_copies(statement, group)
            if "block2d" in statement.opcode:
                _place_fields(group, statement)
        match_within_expansions(accesses)
        results = {}
        for statement, group in expansions:
            if statement.opcode == "pow":
                _join_power(group)
            for write in (access for access in group if access.writes and not access.readers):
                results[write] = self._settle_result(write, statement)
        for statement, group in expansions:
            read_from = self._settle_reads(statement, group)
            for write in (access for access in group if access.writes):
                for place in results.get(write, ()):
                    self._results[place.owner].append((place.byte, write))
                if write.instruction.opcode == "mov":
                    self._note_copy(write, read_from.get(write.instruction), statement)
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

    def _claim_copies(self, statement: Statement, group: list[TempAccess]) -> None:
        """Give the copy of a named operand to the read that stands in that operand's position."""
        reads = [a for a in group if not a.writes and a.instruction.opcode != "mov"]
        copies = [a for a in group if a.writes and a.instruction.opcode == "mov"]
        for read in reads if len(reads) > 1 and copies else ():
            at, lane = _position(read, statement), self._lanes.get(read.instruction, 0)
            if read.is_named or read.instruction.is_send or not 0 <= at < len(statement.srcs):
                continue
            chain = self._statements.origins(statement.srcs[at], lane, statement.number)
            for write in copies:
                is_free = not write.readers and _can_share(write, read)
                if is_free and self._shows(write.instruction.srcs[0], chain):
                    connect(write, read)
                    break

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
        taken: dict[tuple[int, int], tuple[int, int]] = {}
        """The operand position and the parameter that read a source, by first lane and source."""
        slots = _slots(group, statement)
        reads = [access for access in group if not access.writes and not access.is_named]
        for read in (each for each in reads if not each.instruction.is_send):
            if read.has_source:
                continue
            lane = self._lanes.get(read.instruction, 0)
            chains = self._chains(statement, read.instruction, lane)
            slot = slots[read]
            reader = slot, _parameter(read.instruction, group)
            ranks = [
                (self._is_shown(chain, statement), taken.get((lane, at), reader) != reader,
                 abs(at - slot), at)
                for at, chain in enumerate(chains)
                if not (read.is_broadcast and _is_vector(statement.srcs[at]))
            ]  # fmt: skip
            for *_, at in sorted(ranks):
                origin = self._settle_source(read, statement.srcs[at], chains[at])
                if origin is not None:
                    taken[lane, at], read_from[read.instruction] = reader, origin
                    self._join_bundle(read, statement, at)
                    break
            if read.is_broadcast and read.instruction.opcode == "sel" and not statement.dsts:
                # Logic on flags turns them into words that are 1 or 0.
                own = (each for each in group if each.writes and each.instruction.lanes == 1)
                if not _share(read, own):
                    self._settle(read, 1, read.visa)
        copied = {at for _, at in taken}
        for read in (each for each in reads if each.instruction.is_send):
            for at, source in enumerate(statement.srcs):
                if at not in copied and not isinstance(source, int):
                    self._fill_payload(read, source)
        return read_from

    def _chains(
        self, statement: Statement, instruction: Instruction, lane: int
    ) -> list[list[Origin]]:
        """List, for each source of a statement, where one of its instructions may read it from."""
        if statement.opcode == "mov" and instruction.is_plain_move and self._moves_half(statement):
            first = self._statements.first_copy(statement)
            if first and self._homes.is_split(first.dsts[0].owner):
                own = self._statements.origins(statement.srcs[0], lane, statement.number)
                if all(each.is_plain_move for each in self._code[first.number] if each.is_real):
                    return [[first.dsts[0].at(lane), *own]]
        last, folded = instruction.srcs[-1:], []
        if instruction.opcode == statement.opcode and last and last[0].form is Form.IMMEDIATE:
            folded = self._statements.folded_origins(statement, lane, constant(last[0].text) or 0)
        return [
            folded
            if folded and not isinstance(source, int)
            else self._statements.origins(source, lane, statement.number)
            for source in statement.srcs
        ]

    def _moves_half(self, move: Statement) -> bool:
        """Return whether a move's source is adjacent elements of a variable that was cut in two."""
        source = move.srcs[0] if len(move.srcs) == 1 else 0
        if isinstance(source, int) or not self._homes.is_split(source.owner):
            return False
        return source.at(1).byte == source.start + source.element and not source.has_modifier

    def _is_shown(self, chain: list[Origin], statement: Statement) -> bool:
        """Return whether the dump shows an operand for this source, by name or as a constant."""
        code = self._code[statement.number]
        if any(each.opcode == "madm" for each in code):
            # An exact division presets its flag, with a constant that is none of its sources.
            code = [e for e in code if not (e.dst and e.dst.type in ("uw", "ud"))]
        return any(self._shows(source, chain) for each in code for source in each.srcs)

    def _shows(self, operand: Operand, chain: list[Origin]) -> bool:
        origin = self._origin(operand)
        if not isinstance(origin, Place):
            return origin in chain
        places = (each for each in chain if isinstance(each, Place))
        return any(o is origin.owner and operand.start <= byte < operand.end for o, byte in places)

    def _origin(self, operand: Operand) -> Origin | None:
        if operand.form is Form.IMMEDIATE:
            return constant(operand.text)
        owner = operand.var or (operand.alias and self._homes.scalar(operand.alias))
        return Place(owner, operand.start) if owner else None

    def _settle_source(
        self, read: TempAccess, source: VisaOperand | int, chain: list[Origin]
    ) -> Origin | None:
        """A source that has lost its modifier is read from the copy which applied that."""
        if not isinstance(source, int) and source.has_modifier and not read.operand.modifier:
            for origin in chain:
                copies = reversed(self._copies.get(origin, [])[-_RECENT:])
                if _share(read, (each for each in copies if each.instruction.srcs[0].modifier)):
                    return origin
        until = read.visa
        if not isinstance(source, int) and _takes_no_constant(read.instruction, source):
            # Value numbering replaced the variable once, by a copy that was there when it was set.
            until = self._statements.set_by(source, read.visa)
        return next((each for each in chain if self._settle(read, each, until)), None)

    def _settle(self, read: TempAccess, origin: Origin, until: int) -> bool:
        """Try to satisfy a read with the value at one place.

        Of a constant's copies, those that the statements up to `until` made come first.
        """
        if isinstance(origin, Place):
            is_home = self._homes.add(read, origin)
            for write in self._holders(origin, read):
                if write.block == read.block or write.expected:
                    connect(write, read)
                    return True
            if is_home:
                return True
        uppers = self._upper_copies.get(origin, [])[-_RECENT:] if read.operand.start else []
        copies = uppers + self._copies.get(origin, [])[-_RECENT:]
        if isinstance(origin, int):  # Each type has its own copy of a constant.
            signs = self._signs(read, origin)
            copies.sort(key=lambda copy: (
                copy.operand.type == read.operand.type,
                is_negative(copy.instruction.srcs[0].text) in signs,
                copy.visa <= until,
            ))  # fmt: skip
        if _share(read, reversed(copies)):
            return True
        if isinstance(origin, Place) and self._homes.is_aliased(origin, read):
            assert isinstance(origin.owner, Variable)
            bind(read.operand, origin.owner)
            return True
        return False

    def _signs(self, read: TempAccess, magnitude: int) -> set[bool]:
        """Return whether the copy that a read sees is negative, if its statement tells."""
        statement = self._statements.get(read.visa)
        texts = statement.immediates if statement else ()
        is_negated = read.operand.modifier == "-"
        return {is_negative(each) != is_negated for each in texts if constant(each) == magnitude}

    def _holders(self, place: Place, read: TempAccess) -> Iterator[TempAccess]:
        for byte, write in reversed(self._results.get(place.owner, [])[-_RECENT:]):
            holds = 0 <= place.byte - byte < write.operand.touched.bit_length()
            if holds and write.bytes & read.bytes and write.position < read.position:
                yield write

    def _fill_payload(self, read: TempAccess, source: VisaOperand) -> None:
        """Give a message the results that were written straight into its payload."""
        is_header = read.operand is read.instruction.srcs[0]
        if isinstance(source.owner, Alias) or not (is_header or read.missing):
            return
        for byte, write in reversed(dict(self._results.get(source.owner, [])[-_RECENT:]).items()):
            is_source = byte >= source.start if source.region is None else byte == source.start
            if is_source and _fits_payload(write, read):
                connect(write, read)

    def _note_copy(self, write: TempAccess, traced: Origin | None, statement: Statement) -> None:
        """A later statement may read the whole copy, or only its upper lanes."""
        source = write.instruction.srcs[0]
        origin = self._origin(source) if traced is None else traced
        if source.modifier and source.var and isinstance(origin, Place):
            origin = self._statements.negated_constant(origin, statement) or origin
        # Value numbering fills all later payloads from the first one that got a value.
        earlier = self._copies[traced][-_RECENT:] if traced is not None else []
        if _is_payload(write) and any(_is_payload(e) and _is_alike(e, write) for e in earlier):
            return
        if origin is not None:
            self._copies[origin].append(write)
        if isinstance(origin, Place) and source.layout and not source.region.startswith("0;"):
            upper = source.layout.element(write.instruction.lanes // 2) * source.type_size
            self._upper_copies[Place(origin.owner, origin.byte + upper)].append(write)

    def _join_bundle(self, access: TempAccess, statement: Statement, source: int | None) -> None:
        """One instruction serves the next statements too, which name the vector's other scalars."""
        first = self._homes.scalar_of(access)
        if first is None or first.offset or access.operand.end <= first.size:
            return
        chains: list[Sequence[Origin]] = []
        if source is not None and not statement.dsts:
            later = statement.srcs[source + 1 :]  # The fields of a message's header.
            chains += (self._statements.origins(each, 0, statement.number) for each in later)
        for other in self._statements.following(statement, 2 * self._homes.MOST_SCALARS):
            if source is None and other.dsts:
                chains.append(self._statements.destinations(other.dsts[0].at(0), other.number))
            elif source is not None and source < len(other.srcs):
                chains.append(self._statements.origins(other.srcs[source], 0, other.number))
        places = (each for chain in chains for each in chain if isinstance(each, Place))
        self._homes.extend_vector(first, access.operand.end, (each.owner for each in places))


def _place_fields(group: list[TempAccess], statement: Statement) -> None:
    """A 2D block's header has its operands in order: a 64-bit base, and then a dword for each."""
    before = "load" in statement.opcode  # Its result is written first.
    for read in group:
        field = read.instruction.dst
        if not read.writes and read.instruction.opcode == "mov" and field is not None:
            read.slot = before + max(field.start // 4 - 1, 0)


def _join_power(group: list[TempAccess]) -> None:
    """A power is a logarithm, multiplied in place, and then raised."""
    products = {e.instruction: e for e in group if e.writes and e.instruction.opcode == "mul"}
    for write in group:
        if write.writes and write.instruction.mnemonic == "math.log":
            for read in (each for each in write.readers if each.instruction in products):
                merge(write, products[read.instruction])


def _slots(group: list[TempAccess], statement: Statement) -> dict[TempAccess, int]:
    """Return for each read which operand of the statement its position suggests.

    The source of a move counts as the operand that the move feeds.
    """
    slots: dict[TempAccess, int] = {}
    feeds = {each.instruction: each.readers[0] for each in group if each.writes and each.readers}
    for read in reversed(group):
        sources = read.instruction.srcs
        if read.slot is not None:
            slots[read] = read.slot
        elif len(sources) == 1 and feeds.get(read.instruction) in slots:
            slots[read] = slots[feeds[read.instruction]]
        elif read.operand in sources:
            slots[read] = _position(read, statement)
    return slots


def _parameter(move: Instruction, group: list[TempAccess]) -> int:
    """Return which parameter of a message's payload a move fills, such as a sampler's u or v."""
    fills = any(each.instruction is move and each.writes and _is_payload(each) for each in group)
    if not fills or move.no_mask or move.dst is None:
        return 0
    return move.dst.start // (move.lanes * move.dst.type_size)


def _position(read: TempAccess, statement: Statement) -> int:
    """The hardware takes the addend of a `mad` first, and a constant last."""
    at, opcode = read.instruction.srcs.index(read.operand), read.instruction.opcode
    if opcode == statement.opcode == "mad":
        return 2 - at
    is_swapped = opcode == statement.opcode and opcode in _SWAPPABLE
    is_swapped &= [isinstance(each, int) for each in statement.srcs] == [True, False]
    return 1 - at if is_swapped and at < 2 else at


def _takes_no_constant(instruction: Instruction, source: VisaOperand) -> bool:
    """Return whether copy propagation leaves a constant in the variable that is read here."""
    is_float_mad = instruction.opcode == "mad" and instruction.srcs[0].type.endswith("f")
    return is_float_mad or instruction.opcode == "math" or source.has_modifier


def _is_vector(source: VisaOperand | int) -> bool:
    return not isinstance(source, int) and source.region is not None and any(source.region[::2])


def _writes_high_words(instruction: Instruction) -> bool:
    """A widening multiplication keeps the high words of all lanes after the low ones."""
    return instruction.opcode == "mach" or (
        instruction.opcode == "mov" and instruction.srcs[0].start > 0
    )


def _fits_payload(write: TempAccess, read: TempAccess) -> bool:
    """A result fills a gap in a payload, or sets a field of a header that starts as a copy."""
    is_sent = any(each.instruction.is_send for each in write.web)
    if is_sent or write.block != read.block or write.position >= read.position:
        return False
    fields = (each for each in read.web if each.writes and each.instruction.lanes <= 2)
    if write.instruction.lanes == 1 and not any(each.bytes & write.bytes for each in fields):
        return bool(write.bytes & read.bytes)
    return not write.bytes & ~read.missing


def _is_payload(write: TempAccess) -> bool:
    return any(each.instruction.is_send for each in write.readers)


def _is_alike(one: TempAccess, other: TempAccess) -> bool:
    return (one.block, one.bytes) == (other.block, other.bytes)


def _share(read: TempAccess, copies: Iterable[TempAccess]) -> bool:
    """Give a read the first of these copies that can serve it."""
    for write in copies:
        if write.block == read.block and _can_share(write, read):
            connect(write, read)
            return True
    return False


def _can_share(write: TempAccess, read: TempAccess) -> bool:
    """A copy serves a later read of the same type that it covers, in bytes and in lanes."""
    source, sink = write.instruction, read.instruction
    return (
        write.position < read.position
        and write.operand.type_size == read.operand.type_size
        and not read.bytes & ~write.bytes
        and (source.no_mask or 0 <= sink.first_lane - source.first_lane < source.lanes)
    )
