"""Turn a group into the neutral view of a stage."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate

from msgspec import field

from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.vector import operations as ops
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Function, Instruction, Local, plain
from grfscope.vector.llvm.printer import render
from grfscope.vector.registers.allocation import VirtualAllocation
from grfscope.vector.registers.code import Category
from grfscope.vector.registers.liveness import VectorLiveness
from grfscope.vector.registers.spans import Spans
from grfscope.vector.source_lines import Origins
from grfscope.vector.types import LABEL
from grfscope.views.locations import Location
from grfscope.views.stage import (
    Block,
    Line,
    LiveRange,
    Loop,
    Mention,
    Origin,
    Role,
    StageView,
    Value,
)

FILES = defaultdict(
    lambda: File.GRF, {Category.PREDICATE: File.FLAG, Category.ADDRESS: File.ADDRESS}
)


class LinkedView(StageView, frozen=True):
    """A stage that also finds the instructions of the stages on the other side of lowering."""

    counterparts: Mapping[int, int] = field(default_factory=dict)

    def locate(self, *ids: int | None) -> int | None:
        return super().locate(
            *ids, *(self.counterparts.get(each) for each in ids if each is not None)
        )


def linked(view: StageView, counterparts: Mapping[int, int]) -> LinkedView:
    own = {name: getattr(view, name) for name in StageView.__struct_fields__}
    return LinkedView(**own, counterparts=counterparts)


def pressure_of(ranges: Iterable[LiveRange], lines: int) -> dict[File, Sequence[float]]:
    changes = {File.GRF: [0.0] * (lines + 1)}
    for live in ranges:
        if live.value.file not in changes:
            changes[live.value.file] = [0.0] * (lines + 1)
        for start, end in live.segments:
            changes[live.value.file][start] += live.value.registers
            changes[live.value.file][end] -= live.value.registers
    return {file: [round(n, 2) for n in accumulate(each[:-1])] for file, each in changes.items()}


def remark(
    instruction: Instruction, liveness: VectorLiveness, allocation: VirtualAllocation | None
) -> str:
    """Return a line's comment: its register, and the known alignment of a variable index."""
    code, result, words = liveness.code, instruction.result, []
    if allocation and result:
        parts = (allocation.register_of.get(each) for each in code.locals(result))
        names = " ".join(each.name for each in parts if each)
        words += [names] if names else ["baled"] * (instruction not in code.bales)
    if result and (instruction.op in ops.READS or instruction.op in ops.WRITES):
        baling = code.baling_of[instruction]
        access = baling.access(instruction)
        if access and access.index and not access.is_multi:
            known = baling.alignment.residue(access.index)
            multiple = 1 << min(known.bits, 6)
            offset = access.offset + known.remainder % multiple
            if multiple > 1:
                words.append(f"index = {multiple}n" + f"{offset:+}" * bool(offset))
    return ", ".join(words)


class ViewBuilder:
    """Before allocation each value has a live range. After allocation each register has one."""

    def __init__(
        self,
        liveness: VectorLiveness,
        allocation: VirtualAllocation | None,
        origins: Origins,
        value_of: Callable[[Local, File, Location | None], Value],
    ) -> None:
        self._liveness, self._allocation = liveness, allocation
        self._origins, self._value_of = origins, value_of
        self._lines: list[Line] = []
        self._numbers: list[int] = []
        """For each line, the instruction number that stands for the moment after it."""
        self._blocks: list[Block] = []
        self._loops: list[Loop] = []
        self._defs: dict[Local, list[int]] = defaultdict(list)
        self._uses: dict[Local, list[int]] = defaultdict(list)

    def build(self, name: str, machine: Machine) -> StageView:
        for function in self._liveness.code.group.functions:
            self._function(function)
        ranges = sorted(self._ranges(), key=lambda live: live.segments[0])
        source = self._origins.source
        return StageView(
            name, Origin.MODEL, self._lines, self._blocks, self._loops, ranges,
            pressure_of(ranges, len(self._lines)), {file: machine.size(file) for file in File},
            Origin.MODEL, source.files,
        )  # fmt: skip

    def _shown(self, value: Local) -> Local:
        register = self._allocation and self._allocation.register_of.get(value)
        return register.leader if register else value

    def _function(self, function: Function) -> None:
        numbering, flow, first = self._liveness.numbering, Flow(function), len(self._blocks)
        depths = flow.structure.depth
        for at, block in enumerate(function.blocks):
            start, label = len(self._lines), block.label
            text, mentions = (f"{label.name[1:]}:", ()) if at else self._header(function)
            self._lines.append(
                Line(label.id, label.id, text, Role.LABEL, first + at, None, mentions)
            )
            self._numbers.append(
                numbering.blocks[label][0] if at else numbering.functions[function][0]
            )
            for each in block.instructions:
                if not each.is_debug:
                    self._instruction(each, first + at)
            succs = tuple(first + succ for succ in flow.succs[at])
            title = plain(label.name) if at else function.title
            self._blocks.append(Block(title, start, len(self._lines), succs, depths[at], False))
        for header, body in flow.structure.bodies.items():
            self._loops.append(
                Loop(first + header, frozenset(first + b for b in body), depths[header])
            )

    def _header(self, function: Function) -> tuple[str, tuple[Mention, ...]]:
        text = f"{function.name}("
        mentions: list[Mention] = []
        for argument in function.arguments:
            text += f"{', ' * bool(mentions)}{argument.type} "
            mentions.append(self._mention(len(text), argument, writes=True))
            self._defs[self._shown(argument)].append(len(self._lines))
            text += argument.name
        return f"{text}):", tuple(mentions)

    def _mention(self, start: int, value: Local, writes: bool) -> Mention:
        return Mention(start, start + len(value.name), self._shown(value).id, writes)

    def _instruction(self, each: Instruction, block: int) -> None:
        code, position = self._liveness.code, len(self._lines)
        text, places = render(each)
        mentions = tuple(
            self._mention(start, value, writes=not start)
            for start, value in places
            if value.type is not LABEL
        )
        if comment := remark(each, self._liveness, self._allocation):
            text += f"  ; {comment}"
        if each in code.bales:
            for values, table in (
                (code.locals(each.result), self._defs),
                (code.reads(each), self._uses),
            ):
                for value in {self._shown(value) for value in values}:
                    table[value].append(position)
        line = self._origins.line_of(each)
        self._lines.append(Line(each.id, each.anchor, text, Role.CODE, block, line, mentions))
        results = len(each.type.leaves) if each.op == "call" else 0
        self._numbers.append(self._liveness.numbering.of[each] + results)

    def _ranges(self) -> Iterable[LiveRange]:
        liveness, allocation = self._liveness, self._allocation
        ranges = [each.range for each in allocation.registers] if allocation else liveness.ranges()
        for live in ranges:
            own = (span for value in live.values for span in liveness.spans[value])
            numbers = (
                [(0, liveness.numbering.end)] if live.volatile else [*own, *liveness.weak_of(live)]
            )
            positions = Spans(
                (bisect_left(self._numbers, a), bisect_left(self._numbers, b)) for a, b in numbers
            )
            leader = self._shown(live.values[0])
            defs, uses = self._defs[leader], self._uses[leader]
            segments = tuple(positions) or tuple((at, at + 1) for at in defs[:1])
            if segments:
                line = self._lines[defs[0]].location if defs else None
                value = self._value_of(leader, FILES[live.category], line)
                yield LiveRange(value, segments, tuple(defs), tuple(uses))
