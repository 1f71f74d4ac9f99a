"""Find which bits of which source variables the values of an LLVM function are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from grfscope.gen.debug.functions import DEBUG_CALL, VALUE, LlvmFunction, LlvmLine, type_bits
from grfscope.gen.debug.metadata import Metadata
from grfscope.gen.debug.storage import CASTS, incoming

WHOLE = 1 << 40
"""The size of a piece whose size nothing gives."""

_BINDING = re.compile(
    rf"(value|declare)\((?:metadata )?(?:([^!]*?) ({VALUE})|.*?), (?:metadata )?(!\d+), "
    r"(?:metadata )?!DIExpression\(([^)]*)\)(?:, (!\d+))?"
)
_FRAGMENT = re.compile(r"DW_OP_LLVM_fragment, (\d{1,12}), (\d{1,12})")
_KEEPS_VALUE = re.compile(
    r"DW_OP_constu, \d+, DW_OP_swap, DW_OP_xderef|DW_OP_LLVM_convert, \d+, \w+|DW_OP_stack_value"
    r"|DW_OP_LLVM_fragment, \d+, \d+|[, ]"
)
_INDEX = re.compile(r", i\d+ (\d{1,6})(?:, !|$)")
_PROMOTED = re.compile(r"%([A-Za-z_]\w*)(?:\.addr)?\.(?:(sroa\.)|\d)")


class Piece(NamedTuple):
    """Bits of a source variable, and where in an LLVM value they are."""

    variable: str
    """The reference of its `DILocalVariable`."""
    offset: int
    bits: int
    start: int
    """In the value."""
    rank: tuple[int, ...]
    """Of the names of one value, the lowest is the best."""
    steps: int = 0
    """How many copies lie between the value and the one that the debug information names."""


class _Link(NamedTuple):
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
        self._read_calls()
        if self._declared:
            self._spread()
            self._read_promoted_names()

    def _read_calls(self) -> None:
        """Go backwards, so that it is known when each variable takes its next value."""
        lines, defined_at = self._function.lines, self._function.defined_at
        rebound: dict[tuple[str, int], tuple[str, int]] = {}
        for at in reversed(range(len(lines))):
            found = _BINDING.match(lines[at].text) if lines[at].opcode == DEBUG_CALL else None
            if found is None:
                continue
            call, type_, value, variable, expression, location = found.groups("")
            self._declared.add(variable)
            fragment = _FRAGMENT.search(expression)
            offset, bits = map(int, fragment.groups()) if fragment else (0, WHOLE)
            following, end = rebound.get((variable, offset), ("", len(lines)))
            if following == value and value:
                continue
            rebound[variable, offset] = value, at
            if value not in defined_at or _KEEPS_VALUE.sub("", expression):
                continue
            # What is declared is an address, unless the array was promoted to registers.
            if call == "declare" and lines[defined_at[value]].opcode != "alloca":
                continue
            bits = min(bits, (call == "value" and type_bits(type_)[0]) or WHOLE)
            is_stale = end < self.last_use.get(value, 0)
            depths = self._depths(variable, location or lines[at].location)
            rank = is_stale, *depths, fragment is None, at
            self.pieces[value].append(Piece(variable, offset, bits, 0, rank))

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

    def _read_promoted_names(self) -> None:
        """A pass that splits a vector or a 64-bit integer drops its debug information.

        The values that LLVM made when it promoted the variable still carry its name, such as
        `%ray.sroa.7.1`. That tells the variable, and not the element.
        """
        by_name = defaultdict(list)
        for each in self._declared:
            by_name[self._metadata.node(each).text("name")].append(each)
        for line in self._function.lines:
            found = _PROMOTED.match(line.result)
            if found and (found[2] or line.opcode == "phi") and line.result not in self.pieces:
                variables = by_name.get(found[1], [])
                if len(variables) == 1:
                    self.pieces[line.result] = [Piece(variables[0], 0, WHOLE, 0, (1,), 1)]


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
