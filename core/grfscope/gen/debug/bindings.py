"""Find which bits of which source variables the values of an LLVM function are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from grfscope.gen.debug.functions import DEBUG_CALL, LlvmFunction, LlvmLine, type_bits
from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.debug.pieces import WHOLE, DebugCall, Piece, debug_call
from grfscope.gen.debug.split_values import promoted_pieces, split_pieces
from grfscope.gen.debug.storage import CASTS, incoming
from grfscope.support.patterns import regex

_INDEX = regex(r", i\d+ (\d{1,6})(?:, !|$)")
_COMPUTED_STEPS = 100


class _Link(Struct, frozen=True):
    """Some bits of one value are also in another."""

    start: int
    bits: int
    other: str
    other_start: int


class Bindings:
    def __init__(self, function: LlvmFunction, metadata: Metadata) -> None:
        self._function, self._metadata = function, metadata
        self.last_use: dict[str, int] = {}
        """The index of the last line that reads each value."""
        for at, line in enumerate(function.lines):
            if line.opcode != DEBUG_CALL:
                self.last_use.update(dict.fromkeys(function.operands(line), at))
        self.pieces: dict[str, list[Piece]] = defaultdict(list)
        self._declared: set[str] = set()
        self._terms: list[tuple[str, Piece]] = []
        self._read_calls()
        if self._declared:
            self._add_where_unnamed(split_pieces(function, metadata))
            self._spread()
            self._add_where_unnamed(promoted_pieces(function, metadata, sorted(self._declared)))
            self._add_where_unnamed(reversed(self._terms))

    def _read_calls(self) -> None:
        """Go backwards, so that it is known when each variable takes its next value."""
        lines, defined_at = self._function.lines, self._function.defined_at
        rebound: dict[tuple[str, int], tuple[str, int]] = {}
        for at in reversed(range(len(lines))):
            if (call := debug_call(lines[at])) is None:
                continue
            self._declared.add(call.variable)
            following, end = rebound.get((call.variable, call.offset), ("", len(lines)))
            rebound[call.variable, call.offset] = call.operand, at
            values = [each for each in call.values if each in defined_at]
            for value in values if following != call.operand else ():
                is_stale = end < self.last_use.get(value, 0)
                rank = is_stale, *self._depths(call.variable, call.location), call.bits == WHOLE, at
                self._bind(value, call, Piece(call.variable, call.offset, call.bits, 0, rank))

    def _bind(self, value: str, call: DebugCall, piece: Piece) -> None:
        at = self._function.defined_at[value]
        if call.is_declaration:
            # What is declared is an address, unless the array was promoted to registers.
            if at >= 0 and self._function.lines[at].opcode == "alloca":
                self.pieces[value].append(piece)
        elif not call.is_computed:
            bits = min(piece.bits, type_bits(call.operand)[0] or WHOLE)
            self.pieces[value].append(piece._replace(bits=bits))
        elif at >= 0 and "DW_OP_deref" not in call.expression:
            # The compiler has put off the last step, such as adding an offset. It keeps this.
            self._terms.append((value, piece._replace(steps=_COMPUTED_STEPS)))

    def _add_where_unnamed(self, found: Iterable[tuple[str, Piece]]) -> None:
        for value, piece in found:
            self.pieces.setdefault(value, [piece])

    def _depths(self, variable: str, location: str) -> tuple[int, int]:
        """A caller's variable outlives that of an inlined function, and an outer an inner one."""
        metadata = self._metadata
        calls = metadata.chain(metadata.node(location), "inlinedAt")
        scopes = metadata.chain(metadata.node(variable), "scope")
        return sum(1 for _ in calls), sum(each.kind == "DILexicalBlock" for each in scopes)

    def _spread(self) -> None:
        """Name the copies and the elements of named values, the nearest first."""
        links: dict[str, list[_Link]] = defaultdict(list)
        for line in self._function.lines:
            for value, link in self._links(line):
                links[value].append(link)
        reached = dict(self.pieces)
        while reached:
            found: dict[str, list[Piece]] = defaultdict(list)
            for value, pieces in reached.items():
                for link in links.get(value, ()):
                    if link.other not in self.pieces:
                        found[link.other] += _through(link, pieces)
            reached = {value: _best_of(pieces) for value, pieces in found.items() if pieces}
            self.pieces.update(reached)

    def _links(self, line: LlvmLine) -> Iterator[tuple[str, _Link]]:
        result = line.result
        if line.opcode == "phi":
            for value in {each for each, _ in incoming(line) if each.startswith("%")}:
                yield result, _Link(0, WHOLE, value, 0)
                yield value, _Link(0, WHOLE, result, 0)
        elif line.opcode in CASTS:
            for value in self._function.operands(line)[:1]:
                yield result, _Link(0, WHOLE, value, 0)
                yield value, _Link(0, WHOLE, result, 0)
        elif line.opcode in ("extractelement", "insertelement"):
            index, bits = _INDEX.search(line.text), type_bits(line.text)[1]
            operands = self._function.operands(line)
            if index is None or not bits or not operands:
                return
            start = int(index[1]) * bits
            if line.opcode == "extractelement":
                yield operands[0], _Link(start, bits, result, 0)
                yield result, _Link(0, bits, operands[0], start)
                return
            if line.text[: index.start()].endswith(f" {operands[-1]}"):
                yield result, _Link(start, bits, operands.pop(), 0)
            for vector in operands:
                yield result, _Link(0, WHOLE, vector, 0)


def _through(link: _Link, pieces: list[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        start = max(piece.start, link.start)
        end = min(piece.start + piece.bits, link.start + link.bits)
        if start < end:
            yield piece._replace(
                offset=piece.offset + start - piece.start,
                bits=end - start,
                start=link.other_start + start - link.start,
                steps=piece.steps + 1,
            )


def _best_of(pieces: list[Piece]) -> list[Piece]:
    """Keep one name for each place in a value, so that names do not pile up as they spread."""
    worst_first = sorted(pieces, key=lambda each: each.rank, reverse=True)
    return list({each.start: each for each in worst_first}.values())
