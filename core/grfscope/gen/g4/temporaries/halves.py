"""Tell the halves of split variables apart, with the help of the kernel's `.visaasm`.

The compiler cuts a variable of four registers, such as a 64-bit value at full SIMD width, into two
nameless halves. Such values live long and are read often, so the dump alone cannot say which one an
operand means. The vISA instruction with the same `$` number still names it.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, groupby, islice
from typing import NamedTuple

from networkx.utils import UnionFind

from grfscope.gen.g4.declarations import Declarations
from grfscope.gen.g4.operands import bind
from grfscope.gen.g4.syntax import LineError
from grfscope.gen.g4.temporaries.accesses import TempAccess, collect, named_variables, visa_numbers
from grfscope.gen.g4.temporaries.matching import match_within_expansions
from grfscope.gen.g4.temporaries.pieces import repeated_factors
from grfscope.gen.ir import Block, Variable
from grfscope.target.regions import parse_region
from grfscope.target.types import TYPE_SIZES, File

_EXECUTION = re.compile(r"\(M([1-8])(?:_NM)?, *(\d\d?)\)")
_OPERAND = re.compile(r"(?<![\w%])(\w+)\((\d{1,4}),(\d{1,4})\)<([\d;,]{1,12})>")
_LANES_PER_MASK_STEP = 4
_HALF_ROWS = 2

Piece = tuple[Variable, int]
"""A variable of the vISA text, and which pair of its registers."""


class _Operand(NamedTuple):
    pieces: tuple[Piece, Piece]
    """What the lower and the upper lanes touch."""
    upper_lane: int

    def piece_of(self, access: TempAccess) -> Piece:
        return self.pieces[access.instruction.first_lane >= self.upper_lane]


class _Statement(NamedTuple):
    name: str
    dst: _Operand | None
    srcs: list[_Operand]


def split_variables(blocks: Sequence[Block], declarations: Declarations) -> dict[Piece, Variable]:
    """Pair the variables that no operand names any more with the halves declared for them."""
    half = _HALF_ROWS * declarations.machine.grf_bytes
    kept = named_variables(blocks) | {root for alias, root in declarations.aliases if alias.offset}
    split = [
        each
        for each in declarations.roots.values()
        if each.name and each.size == 2 * half and each.file is File.GRF
        if each not in kept and not each.is_input
    ]
    nameless = [each for each in declarations.fresh if each.size == half]
    wanted = [each.type for each in split for _ in range(2)]
    for first in reversed(range(len(nameless) - len(wanted) + 1) if split else ()):
        last = first + len(wanted) - 1
        if nameless[last].number - nameless[first].number == last - first and all(
            nameless[first + at].type == type_ for at, type_ in enumerate(wanted)
        ):
            return {(split[at // 2], at % 2): nameless[first + at] for at in range(len(wanted))}
    return {}


def bind_halves(
    blocks: Sequence[Block],
    declarations: Declarations,
    halves: Mapping[Piece, Variable],
    visa_lines: Mapping[int, str],
) -> None:
    """Bind the operands that the vISA text shows to be halves."""
    statements, accesses = _statements(visa_lines, declarations), collect(blocks, declarations)
    twins = repeated_factors(accesses)
    accesses = [access for access in accesses if access not in twins]
    plain = [a for a in accesses if a.file is None and not a.instruction.is_send]
    match_within_expansions(accesses)
    resolved = _through_removed_copies(blocks, halves, statements)
    writes, reads = defaultdict(list), defaultdict(list)
    for access in plain:
        if access.writes and not access.readers:
            writes[access.visa].append(access)
        elif not access.has_source:
            reads[access.visa].append(access)
    written: set[Variable] = set()
    redirected = _written_into_payloads(writes, statements, declarations)
    for visa, group in writes.items():
        if (statement := statements.get(visa)) and (dst := statement.dst):
            for write in group:
                root, pair = dst.piece_of(write)
                # The high words of a widening multiplication follow all the low ones.
                pair += statement.name == "madw" and write.instruction.opcode == "mach"
                if root not in redirected and (half := resolved.get((root, pair))):
                    written.add(half)
                    for each in write.web:
                        bind(each.operand, half)
    resolved = {piece: half for piece, half in resolved.items() if half in written}
    for visa, group in reads.items():
        if statement := statements.get(visa):
            _share_out(group, statement.srcs, resolved)
    for first, second in twins.items():
        if second.operand.var:
            bind(first.operand, second.operand.var)


def _written_into_payloads(
    writes: Mapping[int, list[TempAccess]],
    statements: Mapping[int, _Statement],
    declarations: Declarations,
) -> set[Variable]:
    """Find the variables whose writes the compiler has redirected into a message's payload.

    It still declares their halves. A write that starts past the end of a half gives them away.
    """
    half = _HALF_ROWS * declarations.machine.grf_bytes
    return {
        dst.pieces[0][0]
        for visa, group in writes.items()
        if visa in statements and (dst := statements[visa].dst)
        if any(write.operand.start >= half for write in group)
    }


def _statements(lines: Mapping[int, str], declarations: Declarations) -> dict[int, _Statement]:
    half = _HALF_ROWS * declarations.machine.grf_bytes
    statements = {}
    for visa, text in lines.items():
        if (execution := _EXECUTION.search(text)) is None:
            continue
        lanes = int(execution[2])
        upper_lane = (int(execution[1]) - 1) * _LANES_PER_MASK_STEP + lanes // 2
        dst, srcs = None, []
        for name, row, element, layout in _OPERAND.findall(text, execution.end()):
            try:
                root, alias = declarations.find(name)
            except LineError:
                continue
            if root is None or (region := parse_region(layout)) is None:
                continue
            size = TYPE_SIZES.get(alias.type if alias else root.type, 4)
            start = int(row) * half // _HALF_ROWS + int(element) * size
            start += alias.offset if alias else 0
            upper = start + region.element(lanes // 2) * size
            operand = _Operand(((root, start // half), (root, upper // half)), upper_lane)
            if layout.isdecimal():
                dst = dst or operand
            else:
                srcs.append(operand)
        statements[visa] = _Statement(text[: execution.start()].strip(), dst, srcs)
    return statements


def _through_removed_copies(
    blocks: Sequence[Block], halves: Mapping[Piece, Variable], statements: Mapping[int, _Statement]
) -> dict[Piece, Variable]:
    """Both sides of a move that the compiler optimised away are one value: the busier one.

    Where the move's destination still exists, only the reads up to its next write are redirected.
    """
    present = {visa for block in blocks for visa in visa_numbers(block)}
    named, same = named_variables(blocks), UnionFind(halves)
    mentions: Counter[Piece] = Counter()
    copies: dict[tuple[Piece, Piece], tuple[Piece, Piece]] = {}
    for visa, (name, dst, srcs) in statements.items():
        srcs[:] = (each._replace(pieces=copies.get(each.pieces, each.pieces)) for each in srcs)
        if dst:
            copies.pop(dst.pieces, None)
        mentions.update(piece for each in (dst, *srcs) if each for piece in set(each.pieces))
        if name == "mov" and visa not in present and dst and srcs:
            if dst.pieces[0][0] in named:
                copies[dst.pieces] = srcs[0].pieces
            for pair in zip(dst.pieces, srcs[0].pieces, strict=True):
                if named.isdisjoint(root for root, _ in pair):
                    same.union(*pair)
    resolved = {}
    for pieces in same.to_sets():
        if split := [piece for piece in pieces if piece in halves]:
            busiest = max(split, key=lambda piece: (mentions[piece], -halves[piece].number))
            resolved.update(dict.fromkeys(pieces, halves[busiest]))
    return resolved


def _share_out(
    reads: list[TempAccess], operands: list[_Operand], resolved: Mapping[Piece, Variable]
) -> None:
    """Assign the reads of one expansion to the sources of its vISA instruction, in order."""
    operands = [each for each in operands if any(piece in resolved for piece in each.pieces)]
    turns: dict[tuple[int, int], Iterator[_Operand]] = defaultdict(lambda: cycle(operands))
    for instruction, group in groupby(reads, key=lambda read: read.instruction):
        for read in islice(group, len(operands)):
            operand = next(turns[instruction.first_lane, read.operand.start])
            if half := resolved.get(operand.piece_of(read)):
                bind(read.operand, half)
