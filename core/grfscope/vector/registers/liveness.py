"""The live range of each value, and whether two ranges can share a register."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, field

from grfscope.vector import operations as ops
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.registers.code import Category, Code
from grfscope.vector.registers.numbering import Numbering
from grfscope.vector.registers.spans import Span, Spans


class Range(Struct, eq=False):
    """The values that share a register."""

    category: Category
    first: Local
    """The value whose place in the code gives the register its number."""
    values: list[Local]
    strong: Spans
    weak: Spans = field(default_factory=Spans)
    """The subroutines that run while it is live. Two ranges may both be weak at one point."""
    phi_copies: list[Span] = field(default_factory=list)
    argument: Local | None = None
    volatile: Local | None = None


class VectorLiveness:
    def __init__(self, code: Code, numbering: Numbering) -> None:
        self.code, self.numbering = code, numbering
        self.range_of: dict[Operand, Range] = {}
        self.spans: dict[Local, list[Span]] = {}
        """The live segments of each value, before coalescing."""
        self.listed_weak: dict[Local, list[Span]] = {}
        """The compiler's dump shows weak segments for arguments alone."""
        self.function_of: dict[Local, Function] = {}
        self._copy_at: dict[int, list[tuple[Local, Operand, bool]]] = defaultdict(list)
        """The copies at each instruction number, and whether each is for a phi."""
        self._uses: dict[Local, list[tuple[int, int]]] = defaultdict(list)
        self._starts: dict[Local, tuple[int, int, int]] = {}
        self._copies: dict[Local, list[Span]] = defaultdict(list)
        self._calls: dict[Function, list[tuple[int, Function]]] = defaultdict(list)
        self._flows = {function: Flow(function) for function in code.group.functions}
        self._reach: dict[Function, Spans] = {}
        for function in code.group.functions:
            self._scan(function)
        for value, function in code.values():
            self._build(value, function)

    def clash(self, first: Range, second: Range, at_writes: bool = False) -> int | None:
        """Return a number at which both are live.

        With `at_writes`, an operand may overlap the result of the write that takes its register.
        """
        for start, end in first.strong.overlaps(second.strong):
            if not self._is_copy(start, end, {first, second}, at_writes):
                return start
        for start, _ in (*first.strong.overlaps(second.weak), *first.weak.overlaps(second.strong)):
            return start
        return None

    def _is_copy(self, start: int, end: int, ranges: set[Range], at_writes: bool) -> bool:
        for target, source, is_phi in self._copy_at.get(start, ()):
            if {self.range_of.get(target), self.range_of.get(source)} == ranges:
                if is_phi:
                    return any(start == low and end <= high for low, high in self._copies[target])
                return at_writes and end == start + 1
        return False

    def merge(self, kept: Range, other: Range) -> Range:
        if len(other.strong) > len(kept.strong):
            kept, other = other, kept
        first = kept.first
        if len(other.values) > len(kept.values):
            kept, other = other, kept
        kept.first = first
        kept.strong, kept.weak = kept.strong.union(other.strong), kept.weak.union(other.weak)
        kept.values += other.values
        kept.phi_copies += other.phi_copies
        kept.argument = kept.argument or other.argument
        kept.volatile = kept.volatile or other.volatile
        self.range_of |= dict.fromkeys(other.values, kept)
        return kept

    def weak_of(self, live: Range) -> Spans:
        return Spans(span for value in live.values for span in self.listed_weak[value])

    def ranges(self) -> list[Range]:
        """Return the live ranges in the order in which they get their registers."""
        return [each for value, each in self.range_of.items() if each.first is value]

    def _scan(self, function: Function) -> None:
        code, numbering = self.code, self.numbering
        start = numbering.functions[function][0]
        arguments = code.inputs if function is code.group.head else function.arguments
        self._starts |= {part: (0, start, start + 1) for a in arguments for part in code.locals(a)}
        for at, block in enumerate(function.blocks):
            for offset, phi in enumerate(block.phis):
                self._scan_phi(phi, offset, at, function)
            for each in block.instructions:
                if each in code.bales and each.op != "phi":
                    self._scan_head(each, at, function)
                elif each.op == ops.READ:
                    self._scan_address_part(each, at)

    def _scan_address_part(self, read: Instruction, at: int) -> None:
        """The compiler merges conversions to addresses, but keeps the ranges of their indices."""
        conversion = self.code.baling_of[read].index.made_by(read.operands[0], ops.TO_ADDRESS)
        for value in self.code.reads(conversion) if conversion else ():
            self._uses[value].append((at, self.numbering.of[read]))

    def _scan_phi(self, phi: Instruction, offset: int, at: int, function: Function) -> None:
        code, numbering = self.code, self.numbering
        assert phi.result is not None
        for part in code.locals(phi.result):
            start = numbering.blocks[function.blocks[at].label][0]
            self._starts[part] = at, start, numbering.of[phi] + 1
        for value, label in phi.incoming():
            number = numbering.phi_copies[label] + offset
            for target, source in code.pairs(phi.result, value):
                self._copies[target].append((number, numbering.blocks[label][1]))
                self._copy_at[number].append((target, source, True))
                if isinstance(source, Local):
                    self._uses[source].append((self._flows[function].index[label], number))

    def _scan_head(self, head: Instruction, at: int, function: Function) -> None:
        code, number = self.code, self.numbering.of[head]
        results, merged = code.locals(head.result), ops.merged_operand(head)
        for index, part in enumerate(results):
            start = number + 1 + index if head.op == "call" else number
            self._starts[part] = at, start - (merged is not None), start + 1
        reads = [(value, number) for value in code.reads(head)]
        if head.op == "call":
            reads = list(self._call(head, function))
        elif head.op == "ret" and head.operands:
            parts = code.parts(head.operands[0])
            numbers = range(number - len(parts), number)
            reads = [(v, n) for v, n in zip(parts, numbers, strict=True) if isinstance(v, Local)]
            for part, copy in zip(code.locals(code.results.get(function)), numbers, strict=False):
                self._copies[part].append((copy, number))
        elif merged is not None and head.result and isinstance(old := head.operands[merged], Local):
            if (old, number) in reads:
                reads[reads.index((old, number))] = old, number - 1
            self._copy_at[number - 1].append((head.result, old, False))
        for value, last in reads:
            self._uses[value].append((at, last))

    def _call(self, call: Instruction, function: Function) -> Iterator[tuple[Local, int]]:
        code, numbering = self.code, self.numbering
        number, callee = numbering.of[call], code.group.callee(call)
        passed = [part for operand in call.operands for part in code.parts(operand)]
        for index, part in enumerate(passed):
            if isinstance(part, Local):
                yield part, numbering.argument_copy(call, index)
        if callee is not None:
            self._calls[function].append((number, callee))
            for index, part in enumerate(p for each in callee.arguments for p in code.locals(each)):
                self._copies[part].append((numbering.argument_copy(call, index), number))
            for index, part in enumerate(code.locals(code.results[callee])):
                self._copies[part].append((number, number + 1 + index))

    def _build(self, value: Local, function: Function) -> None:
        code, copies = self.code, self._copies.get(value, [])
        definition = code.definitions.get(value)
        strong, weak = Spans(self._walk(value, function) if value in self._starts else ()), Spans()
        calls = self._calls[function]
        for start, end in strong if calls else ():
            first, last = (
                bisect_left(calls, each, key=lambda call: call[0]) for each in (start, end)
            )
            for callee in {callee for _, callee in calls[first:last]}:
                weak = weak.union(Spans(self._reached(callee)))
        for span in copies:
            strong.add(*span)
        self.listed_weak[value] = [] if definition else list(weak)
        self.spans[value], self.function_of[value] = list(strong), function
        self.range_of[value] = Range(
            code.category(value), value, [value], strong, weak,
            list(copies) if definition and definition.op == "phi" else [],
            value if definition is None and value in code.inputs else None,
            value if value.name[0] == "@" else None,
        )  # fmt: skip

    def _reached(self, function: Function) -> Spans:
        if function not in self._reach:
            callees = {callee for _, callee in self._calls[function]}
            inner = (span for callee in callees for span in self._reached(callee))
            self._reach[function] = Spans([self.numbering.functions[function], *inner])
        return self._reach[function]

    def _walk(self, value: Local, function: Function) -> Iterator[Span]:
        """Follow the blocks back from each use to the definition."""
        def_block, start, end = self._starts[value]
        preds, blocks = self._flows[function].preds, function.blocks
        live = {def_block: (start, end)}
        pending = list(self._uses[value])
        while pending:
            at, last = pending.pop()
            if at not in live:
                live[at] = self.numbering.blocks[blocks[at].label][0], last
                pending += [
                    (pred, self.numbering.blocks[blocks[pred].label][1]) for pred in preds[at]
                ]
            elif last > live[at][1]:
                live[at] = live[at][0], last
        return iter(live.values())
