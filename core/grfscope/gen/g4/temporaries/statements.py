"""The kernel's vISA statements, as far as they tell where a value comes from and where it goes.

A statement is parsed only when something asks for it, since most have no nameless operand.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from msgspec import Struct

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.syntax import LineError
from grfscope.gen.ir import Alias, Block, Instruction, Variable
from grfscope.support.patterns import regex
from grfscope.target.regions import CONTIGUOUS, Region, parse_region
from grfscope.target.types import TYPE_SIZES, File

_HEAD = regex(r"(\(\S+\) )?([a-z]\w*)\S* (?:\((?:M([1-8])(?:_NM)?, ?)?(\d\d?)\))?")
_NAME = regex(r"(?<![\w.:])%?[A-Za-z_]\w*")
_OPERAND = regex(
    r"(\((?:-|-?abs)\))?(?<![\w.:])(?:(%?[A-Za-z_]\w*)(?:\((\d{1,4}),(\d{1,4})\)"
    r"(?:<(\d\d?(?:;\d\d?,\d\d?)?)>)?|\.(\d{1,6}))?"
    r"|(0x[0-9a-f]{1,16}:\w+))"
)
_CONSTANT = regex(r"(-?(?:0x[0-9a-f]{1,16}|[1-9]\d{0,19}|0)):(\w+)")
_LANES_PER_MASK_STEP = 4
_NUMBERED_VALUES = ("mov", "and", "shl", "shr")
"""The operations whose repetitions the compiler's local value numbering removes."""
_BRANCHES = ("goto", "jmp", "switchjmp", "call", "fcall", "ifcall", "ret", "fret")
_REACH = 256  # statements that mention a variable, searched for its last write or next read
_LONGEST_CHAIN = 8
_SAMPLE = 64  # instructions that are compared with their statements
_AGREEMENT = 0.75

Owner = Variable | Alias
"""A root variable of the vISA text. A merged scalar has become an alias of something nameless."""


class Place(NamedTuple):
    owner: Owner
    byte: int


Origin = Place | int
"""Where a value is kept, or the magnitude of a constant."""


class VisaOperand(Struct, frozen=True):
    owner: Owner
    start: int
    element: int
    region: Region | None
    """None for the raw operand of a message, which covers whole registers."""
    has_modifier: bool = False
    is_float: bool = False

    def at(self, lane: int) -> Place:
        step = (self.region or CONTIGUOUS).element(lane)
        return Place(self.owner, self.start + step * self.element)

    @property
    def is_strided(self) -> bool:
        return self.at(1).byte > self.start + self.element

    def lane_of(self, place: Place, lanes: int) -> int | None:
        """Return the first lane whose element holds the place."""
        offset = place.byte - self.start
        if place.owner is not self.owner or offset < 0:
            return None
        if self.region is None:
            return 0
        index = offset // self.element
        return next((lane for lane in range(lanes) if self.region.element(lane) == index), None)


class Statement(Struct, frozen=True):
    number: int
    opcode: str
    first_lane: int
    lanes: int
    is_predicated: bool
    dsts: tuple[VisaOperand, ...]
    srcs: tuple[VisaOperand | int, ...]
    immediates: tuple[str, ...] = ()
    """The text of the constants among the sources."""


def constant(text: str) -> int | None:
    """Return an immediate's magnitude. The compiler narrows and negates constants."""
    match = _CONSTANT.fullmatch(text)
    if match is None or match[2] not in TYPE_SIZES:
        return None
    bits = 8 * TYPE_SIZES[match[2]]
    value = int(match[1], 0) % (1 << bits)
    if match[2].endswith("f"):
        return value % (1 << bits - 1)
    return value if match[2] in ("ub", "uw") else min(value, (1 << bits) - value)


def is_negative(text: str) -> bool:
    """Return whether an immediate is the opposite of its magnitude."""
    match = _CONSTANT.fullmatch(text)
    if match is None or match[2] not in TYPE_SIZES:
        return False
    return int(match[1], 0) % (1 << 8 * TYPE_SIZES[match[2]]) != constant(text)


class Statements:
    """`blocks` gives the index of the block for each `$` number that the dump still has."""

    def __init__(
        self, lines: Mapping[int, str], declarations: Declarations, blocks: Mapping[int, int]
    ) -> None:
        self._lines, self._declarations, self._blocks = lines, declarations, blocks
        self._kept = sorted(blocks)
        self._parsed: dict[int, Statement | None] = {}
        self._twins: dict[int, Statement | None] = {}

    def get(self, number: int) -> Statement | None:
        if number not in self._parsed:
            self._parsed[number] = self._parse(number)
        return self._parsed[number]

    def opcode(self, number: int) -> str | None:
        """Return a statement's operation without parsing its operands."""
        return _opcode(self._lines.get(number, ""))

    def owners(self, number: int) -> Iterator[Owner]:
        """Yield the variables that an instruction of a statement may name."""
        if statement := self.get(number):
            yield from (dst.owner for dst in statement.dsts)
            # Following the copies needs an index of all statements, so the own places come first.
            yield from (each.owner for each in statement.srcs if not isinstance(each, int))
            for source in statement.srcs:
                chain = self.origins(source, 0, number)
                yield from (each.owner for each in chain[1:] if isinstance(each, Place))
            yield from self.targets(number)

    def targets(self, number: int) -> Iterator[Owner]:
        """Yield the variables that an instruction of a statement may write."""
        statement = self.get(number)
        for dst in statement.dsts if statement else ():
            yield dst.owner
            yield from (each.owner for each in self.destinations(dst.at(0), number)[1:])

    def following(self, statement: Statement, count: int) -> Iterator[Statement]:
        """Yield the next statements that have the same operation."""
        near = map(self.get, range(statement.number + 1, statement.number + _REACH))
        return islice((each for each in near if each and each.opcode == statement.opcode), count)

    def origins(self, source: VisaOperand | int, lane: int, number: int) -> list[Origin]:
        """List where a lane of a source may be read from: its own place, then those it copies."""
        chain: list[Origin] = [source if isinstance(source, int) else source.at(lane)]
        while isinstance(place := chain[-1], Place) and len(chain) < _LONGEST_CHAIN:
            if (found := self._last_write(place, number)) is None:
                break
            writer, lane = found
            if writer.number in self._blocks and self._blocks[writer.number] != self._block_of(
                number
            ):
                break  # Copies are propagated only within a block.
            within, number = place.byte - writer.dsts[0].at(lane).byte, writer.number
            if twin := self._repeated(writer):
                chain.append(_shifted(twin.dsts[0], lane, within))
                number = twin.number + 1
            elif (copied := self._copied(writer, lane)) is not None:
                chain.append(copied if isinstance(copied, int) else _shifted(copied, lane, within))
            else:
                break
        return chain

    def set_by(self, source: VisaOperand, number: int) -> int:
        """Return the statement that last wrote a source of this one, or else this one."""
        found = self._last_write(source.at(0), number)
        return found[0].number if found else number

    def folded_origins(self, statement: Statement, lane: int, shown: int) -> list[Origin]:
        """List where `(x + 1) + 2` reads `x` from, if the dump shows the folded constant, 3.

        The compiler reassociates products in the same way.
        """
        totals = {int(statement.opcode == "mul")}
        for depth in range(_LONGEST_CHAIN):
            variables = [each for each in statement.srcs if not isinstance(each, int)]
            constants = [each for each in statement.srcs if isinstance(each, int)]
            if statement.opcode not in ("add", "mul") or not len(variables) == len(constants) == 1:
                break
            if statement.opcode == "mul":
                totals = {total * constants[0] for total in totals}
            else:  # Only the constants' magnitudes are known.
                totals = {abs(total + sign * constants[0]) for total in totals for sign in (1, -1)}
            if shown in totals:
                return self.origins(variables[0], lane, statement.number) if depth else []
            found = self._last_write(variables[0].at(lane), statement.number)
            if found is None or found[0].opcode != statement.opcode:
                break
            statement, lane = found
        return []

    def destinations(self, place: Place, number: int) -> list[Place]:
        """List where a result may be written to: its own place, then those it is only moved to."""
        chain = [place]
        # A merged scalar is known to exist, so the move that reads it was merged, and not removed.
        while len(chain) < _LONGEST_CHAIN and not isinstance(chain[-1].owner, Alias):
            if (found := self._hoisted_read(chain[-1], number)) is None:
                break
            move, source, lane = found
            if move.opcode != "mov" or move.number in self._blocks or not move.dsts:
                break
            chain.append(_shifted(move.dsts[0], lane, chain[-1].byte - source.at(lane).byte))
            number = move.number
        return chain

    def negated_constant(self, shown: Place, statement: Statement) -> Origin | None:
        """Return the source that the dump shows as the negation of another variable.

        Value numbering removes a constant's move if an earlier one sets the opposite value.
        """
        value = self.origins(VisaOperand(*shown, 1, None), 0, statement.number)[-1]
        if not isinstance(value, int):
            return None
        chains = [self.origins(each, 0, statement.number) for each in statement.srcs]
        if any(shown in chain for chain in chains):
            return None
        return next((chain[0] for chain in chains if chain[-1] == value), None)

    def first_copy(self, move: Statement) -> Statement | None:
        """Return the earlier move whose result the compiler makes this one read.

        It does so where a value is written in the block, and there only copied whole.
        """
        source = move.srcs[0]
        if (
            isinstance(source, int)
            or (found := self._last_write(source.at(0), move.number)) is None
        ):
            return None
        writer, block = found[0], self._block_of(move.number)
        is_whole = (writer.lanes, writer.dsts[0].at(1)) == (move.lanes, source.at(1))
        if not is_whole or writer.is_predicated or self._block_of(writer.number) != block:
            return None
        numbers, readers = self._mentions[source.owner], []
        start = bisect_right(numbers, writer.number)
        for each in filter(None, map(self.get, numbers[start : start + _REACH])):
            if self._block_of(each.number) != block:
                break
            if any(_overlaps(op, each.lanes, source, move.lanes) for op in each.srcs):
                if not _copies_alike(each, move):
                    return None
                readers.append(each)
            if any(_overlaps(op, each.lanes, source, move.lanes) for op in each.dsts):
                break
        if move not in readers[1:] or readers[0].number not in self._blocks:
            return None
        latest = self._last_write(readers[0].dsts[0].at(0), readers[-1].number)
        return readers[0] if latest and latest[0] is readers[0] else None

    def _copied(self, statement: Statement, lane: int) -> VisaOperand | int | None:
        """Return the source that a statement only passes on: a move's, or one that gets 0 added."""
        sources = statement.srcs
        if statement.opcode == "add" and len(sources) == 2 and statement.number not in self._blocks:
            sources = tuple(s for s in sources if not self._is_zero(s, lane, statement.number))
        elif statement.opcode != "mov":
            return None
        return sources[0] if len(sources) == 1 and not statement.is_predicated else None

    def _is_zero(self, source: VisaOperand | int, lane: int, number: int) -> bool:
        """A 64-bit product of widened values has terms that are multiplied by 0."""
        if isinstance(source, int):
            return source == 0
        found = self._last_write(source.at(lane), number)
        return found is not None and found[0].opcode == "mul" and 0 in found[0].srcs

    def _last_write(self, place: Place, before: int) -> tuple[Statement, int] | None:
        numbers = self._mentions.get(place.owner, [])
        end = bisect_left(numbers, before)
        for statement in filter(None, map(self.get, reversed(numbers[max(end - _REACH, 0) : end]))):
            for dst in statement.dsts:
                if (lane := dst.lane_of(place, statement.lanes)) is not None:
                    return statement, lane
        return None

    def _is_local(self, owner: Owner) -> bool:
        numbers = self._mentions.get(owner, [])
        return bool(numbers) and self._block_of(numbers[0]) == self._block_of(numbers[-1])

    def _hoisted_read(self, place: Place, after: int) -> tuple[Statement, VisaOperand, int] | None:
        """Return the read of a value of one block that may have passed its target to the write.

        Of several reads, it is a removed move with a stride, or to a variable of several blocks.
        Copy propagation cannot remove that, so it was hoisted, and the other reads follow.
        Several such moves are hoisted one after the other, into the target that lives longest.
        """
        if not self._is_local(place.owner):
            return None
        numbers = self._mentions[place.owner]
        start, reads = bisect_right(numbers, after), []
        for each in filter(None, map(self.get, numbers[start : start + _REACH])):
            for source in (source for source in each.srcs if not isinstance(source, int)):
                if (lane := source.lane_of(place, each.lanes)) is not None:
                    reads.append((each, source, lane))
            is_over = any(dst.lane_of(place, each.lanes) is not None for dst in each.dsts)
            if is_over or len(reads) > _LONGEST_CHAIN:
                break
        if len(reads) == 1:
            return reads[0]
        hoisted = [
            (each, source, lane)
            for each, source, lane in reads or self._sibling_moves(place, after)
            if each.opcode == "mov" and each.number not in self._blocks
            if each.dsts and (each.dsts[0].is_strided or not self._is_local(each.dsts[0].owner))
        ]
        return max(hoisted, key=lambda read: self._lifetime(read[0].dsts[0].owner), default=None)

    def _lifetime(self, owner: Owner) -> tuple[bool, int]:
        return not self._is_local(owner), max(self._mentions.get(owner, [0]))

    def _sibling_moves(
        self, place: Place, number: int
    ) -> Iterator[tuple[Statement, VisaOperand, int]]:
        """Yield the later moves of the same source. The compiler lets them read the first's result.

        Each comes with the operand and the lane of that read.
        """
        move = self.get(number)
        if move is None or move.opcode != "mov" or not (move.dsts and move.srcs):
            return
        source, lane = move.srcs[0], move.dsts[0].lane_of(place, move.lanes)
        if isinstance(source, int) or lane is None:
            return
        numbers = self._mentions.get(source.owner, [])
        start = bisect_right(numbers, number)
        for each in filter(None, map(self.get, numbers[start : start + _LONGEST_CHAIN])):
            if self._block_of(each.number) != self._block_of(number):
                break
            if (each.srcs, each.lanes) == (move.srcs, move.lanes):
                yield each, move.dsts[0], lane

    def _repeated(self, statement: Statement) -> Statement | None:
        """Return the earlier statement whose result the compiler uses in place of this one's."""
        if statement.number in self._blocks or not _may_repeat(statement):
            return None
        if statement.number not in self._twins:
            # Each search needs the answers for earlier statements, so they are found in order.
            for number in range(next(reversed(self._twins), 0) + 1, statement.number + 1):
                if number not in self._blocks and self.opcode(number) in _NUMBERED_VALUES:
                    self._twins[number] = self._find_twin(number)
        return self._twins.get(statement.number)

    def _find_twin(self, removed: int) -> Statement | None:
        """Two sources are the same if they copy one place, since copies were propagated before."""
        statement, block = self.get(removed), self._block_of(removed)
        if statement is None or not _may_repeat(statement):
            return None
        chains = [{*self.origins(each, 0, removed)} for each in statement.srcs]
        for number in reversed(self._kept[: bisect_left(self._kept, removed)][-_REACH:]):
            if self._blocks[number] != block or self.opcode(number) != statement.opcode:
                continue
            other = self.get(number)
            if other and other.dsts and _shape(other) == _shape(statement):
                origins = (self.origins(each, 0, number) for each in other.srcs)
                if not any(map(set.isdisjoint, chains, origins)):
                    return other
        return None

    def _block_of(self, number: int) -> int:
        """A removed statement stays with the one before it, unless a block ends between them."""
        at = bisect_right(self._kept, number)
        if at and not any(map(self._ends_block, range(self._kept[at - 1], number)[-_REACH:])):
            return self._blocks[self._kept[at - 1]]
        return self._blocks[self._kept[min(bisect_left(self._kept, number), len(self._kept) - 1)]]

    def _ends_block(self, number: int) -> bool:
        return self._lines.get(number, "").endswith(":") or self.opcode(number) in _BRANCHES

    @cached_property
    def _mentions(self) -> dict[Owner, list[int]]:
        """The statements that name each variable or an alias of it, in order."""
        by_name = defaultdict(list)
        for number, text in self._lines.items():
            for name in _NAME.findall(text):
                by_name[name].append(number)
        mentions = defaultdict(set)
        for name, numbers in by_name.items():
            groups = [numbers] if self._declarations.is_unique(name) else [[n] for n in numbers]
            for group in groups:
                if found := self._find(name, group[0]):
                    mentions[found.owner].update(group)
        return {owner: sorted(numbers) for owner, numbers in mentions.items()}

    def _find(self, name: str, number: int) -> VisaOperand | None:
        declarations = self._declarations
        if name == "%r0":
            return VisaOperand(declarations.thread_header, 0, 4, None)
        if not declarations.declares(name):
            return None
        try:
            root, alias = declarations.find(name, number)
        except LineError:
            return None
        owner = root or (declarations.merged.get(alias.number) if alias else None)
        if owner is None:
            return None
        start, type_ = (alias.offset, alias.type) if alias else (0, owner.type)
        element = TYPE_SIZES.get(type_, 4)
        return VisaOperand(owner, start, element, None, is_float=type_.endswith("f"))

    def _parse(self, number: int) -> Statement | None:
        text = self._lines.get(number, "")
        if (head := _HEAD.match(text)) is None:
            return None
        dsts: list[VisaOperand] = []
        srcs: list[VisaOperand | int] = []
        immediates = []
        for found in _OPERAND.findall(text, head.end()):
            modifier, name, row, element, layout, byte, immediate = found
            if immediate:
                srcs.append(constant(immediate) or 0)
                immediates.append(immediate)
            elif named := self._find(name, number):
                start = named.start + int(byte or 0) + int(element or 0) * named.element
                start += int(row or 0) * self._declarations.machine.grf_bytes
                region = parse_region(layout) if layout else None
                operand = VisaOperand(
                    named.owner, start, named.element, region, bool(modifier), named.is_float
                )
                (dsts if layout.isdecimal() else srcs).append(operand)
        first_lane = (int(head[3] or 1) - 1) * _LANES_PER_MASK_STEP
        lanes = int(head[4] or 0) or 1
        return Statement(
            number, head[2], first_lane, lanes, bool(head[1]), (*dsts,), (*srcs,), (*immediates,)
        )


def read_statements(
    lines: Mapping[int, str],
    declarations: Declarations,
    blocks: Sequence[Block],
    numbers: Mapping[Instruction, int],
) -> Statements | None:
    """Return None for the text of another kernel, or one numbered otherwise: its names differ."""
    if not lines or not numbers:
        return None
    code = (
        (at, each) for at, block in enumerate(blocks) for each in _without_added_jump(block, lines)
    )
    block_of = {numbers[each]: at for at, each in code if each in numbers}
    statements, votes = Statements(lines, declarations, block_of), []
    for each, number in islice(numbers.items(), 0, None, len(numbers) // _SAMPLE + 1):
        shown = {op.var for op in each.operands() if op.var and op.var.file is File.GRF}
        # Inline assembly repeats its names, and a dump does not always say which one is meant.
        is_plain = all(map(declarations.is_unique, _NAME.findall(lines.get(number, ""))))
        if number in lines and is_plain and any(variable.name for variable in shown):
            votes.append(not shown.isdisjoint(statements.owners(number)))
    return statements if sum(votes) >= _AGREEMENT * len(votes) else None


def _opcode(text: str) -> str | None:
    head = _HEAD.match(text)
    return head[2] if head else None


def _without_added_jump(block: Block, lines: Mapping[int, str]) -> Sequence[Instruction]:
    """A jump that structuring adds has the number of a statement in the next block.

    So has the move that sets its flag, where a jump needs one.
    """
    code = block.instructions
    if not code or (jump := code[-1]).opcode != "goto" or jump.visa is None:
        return code
    if _opcode(lines.get(jump.visa, "")) in (None, *_BRANCHES):
        return code
    sets_flag = jump.predicate is not None and len(code) > 1 and code[-2].visa == jump.visa
    return code[: -1 - sets_flag]


def _may_repeat(statement: Statement) -> bool:
    """Copy propagation takes the moves first, except conversions to or from floats."""
    if statement.opcode != "mov":
        return statement.opcode in _NUMBERED_VALUES
    ends = [each for each in (*statement.dsts, *statement.srcs) if not isinstance(each, int)]
    kinds = {(each.is_float, each.element) for each in ends}
    return len(kinds) == 2 and any(each.is_float for each in ends)


def _shape(statement: Statement) -> tuple[object, ...]:
    """Equal operations on equal values have the same lanes, types, modifiers and constants."""
    operands = (
        each if isinstance(each, int) else (each.is_float, each.element, each.has_modifier)
        for each in (*statement.dsts, *statement.srcs)
    )
    return statement.first_lane, statement.lanes, *operands


def _overlaps(operand: VisaOperand | int, lanes: int, other: VisaOperand, its_lanes: int) -> bool:
    """A message's operand is taken to reach to the end of its variable."""
    if isinstance(operand, int) or operand.owner is not other.owner:
        return False
    reaches = operand.region is None or operand.at(lanes - 1).byte + operand.element > other.start
    return reaches and operand.start < other.at(its_lanes - 1).byte + other.element


def _copies_alike(one: Statement, move: Statement) -> bool:
    """Return whether a statement copies the same lanes of the same source as a move, unchanged."""
    if one.opcode != "mov" or one.is_predicated or not one.dsts or one.srcs != move.srcs:
        return False
    source = one.srcs[0]
    is_raw = not isinstance(source, int) and source.element == one.dsts[0].element
    return is_raw and (one.first_lane, one.lanes) == (move.first_lane, move.lanes)


def _shifted(operand: VisaOperand, lane: int, within: int) -> Place:
    """Return the place of a byte within a lane's element, or of the element if it is narrower."""
    owner, byte = operand.at(lane)
    return Place(owner, byte + within * (within < operand.element))
