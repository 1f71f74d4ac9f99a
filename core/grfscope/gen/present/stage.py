"""Turn a program into the neutral view of a stage."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, count

from msgspec import Struct, field

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.pressure import Pressure, compute_pressure
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import DISPLAY_IDS, Builder
from grfscope.gen.g4.printer import render
from grfscope.gen.ir import Instruction, Program, Variable
from grfscope.gen.present.flows import SharedFlows
from grfscope.gen.present.loops import describe_loops
from grfscope.gen.present.ranges import FileRanges, StageRanges
from grfscope.gen.present.source import Source
from grfscope.support.lazy import LazyDict, LazyList
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import (
    Block,
    LazyLines,
    Line,
    Loop,
    Mention,
    Origin,
    Role,
    StageView,
    Value,
)


class StageCode(Struct, frozen=True):
    program: Program
    aligns: Mapping[Variable, int] = field(default_factory=dict)
    """The alignments that allocation had raised by then."""
    pressure: Mapping[int, int] | None = None
    """The compiler's own figure after each instruction, by its id."""
    analysed: Program | None = None
    """The program to analyse instead, where registers act as the values: see `physical`."""
    liveness: Liveness | None = None
    count: Pressure | None = None
    """These two are of the general registers, where the allocator has left them."""


class ViewBuilder:
    """Builds the views of one run, whose stages share most of their instructions."""

    def __init__(self, origin: Origin, source: Source) -> None:
        self._origin, self._source = origin, source
        self._places: Mapping[Variable, int] = {}
        self._rendered: dict[Instruction, tuple[str, tuple[Mention, ...]]] = {}
        self.table: CodeTable | None = None
        """That of the stage analysed last. An analysis of similar code can start from it."""
        self.flows = SharedFlows()

    def build(self, name: str, code: StageCode, values: Mapping[int, Value]) -> StageView:
        """`values` must hold every variable that the code refers to.

        Nothing is analysed yet. Each part of the view is, when it is first read.
        """
        lines = self._lines(code.program, values)
        analysis = _Analysis(self, code, [each.id for each in lines.outlines])
        files = LazyList(lambda: [File.GRF, *analysis.users_of_arf])
        ranges = LazyDict(files, lambda file: analysis.ranges(file, values))

        def lines_of(block: int) -> list[Location | None]:
            own = code.program.blocks[block].instructions
            return [self._locate(each) for each in own if each.role is Role.CODE]

        def loops() -> list[Loop]:
            flow = analysis.flow
            return describe_loops(flow, flow.nesting, lines_of, self._source.files)

        return StageView(
            name=name,
            origin=self._origin,
            lines=lines,
            blocks=LazyList(lambda: list(_blocks(code.program, analysis.flow))),
            loops=LazyList(loops),
            ranges=StageRanges(ranges, values),
            pressure=LazyDict(files, analysis.pressure),
            budget={file: code.program.machine.size(file) for file in File},
            pressure_origin=Origin.MODEL if code.pressure is None else Origin.RECORDED,
            sources=self._source.files,
        )

    def _locate(self, instruction: Instruction) -> Location | None:
        return self._source.locate(instruction.location, instruction.visa)

    def _lines(self, program: Program, values: Mapping[int, Value]) -> LazyLines:
        def name_of(variable: Variable) -> str:
            return values[variable.id].name

        if program.places != self._places:
            self._places, self._rendered = program.places, {}
        rendered, code = self._rendered, list(program.instructions())
        ends = list(accumulate(len(block.instructions) for block in program.blocks))

        def line(at: int) -> Line:
            each = code[at]
            if each not in rendered:
                rendered[each] = render(each, program, name_of)
            text, mentions = rendered[each]
            block, location = bisect_right(ends, at), self._locate(each)
            return Line(each.id, each.anchor, text, each.role, block, location, mentions)

        return LazyLines(code, LazyList(lambda: [*map(self._locate, code)]), line)


class _Analysis:
    """Analyses one stage, file by file. A file that the code does not use is a KeyError."""

    def __init__(self, views: ViewBuilder, code: StageCode, ids: Sequence[int]) -> None:
        self._views, self._code, self._ids = views, code, ids
        self._program = code.analysed or code.program
        self._liveness = {File.GRF: code.liveness} if code.liveness else {}

    @cached_property
    def flow(self) -> ControlFlow:
        return self._views.flows.of(self._program)

    @cached_property
    def users_of_arf(self) -> dict[File, set[int]]:
        """For the flag and the address file, if they are in use, the ids of the lines that do."""
        small = {v.id: v.file for v in self._program.variables if v.file is not File.GRF}
        users: dict[File, set[int]] = {File.FLAG: set(), File.ADDRESS: set()}
        for each in self._code.program.instructions():
            for operand in each.operands():
                if operand.var is not None and operand.var.id in small:
                    users[small[operand.var.id]].add(each.id)
        return {file: ids for file, ids in users.items() if ids}

    def pressure(self, file: File) -> list[float]:
        after = self._code.pressure if file is File.GRF else None
        if after is None:
            known = self._code.count if file is File.GRF else None
            after = (known or compute_pressure(self._live(file), self._code.aligns)).after
        figure = 0
        return [figure := after.get(id_, figure) for id_ in self._ids]

    def ranges(self, file: File, values: Mapping[int, Value]) -> FileRanges:
        return FileRanges(self._live(file), dict(zip(self._ids, count())), values)

    def _live(self, file: File) -> Liveness:
        if file not in self._liveness:
            program = self._program if file is File.GRF else self._lines_that_use(file)
            builder = Builder(self._program, DISPLAY_IDS)
            earlier = self._views.table
            self._liveness[file] = compute_liveness(program, file, self.flow, builder, earlier)
        if file is File.GRF:
            self._views.table = self._liveness[file].table
        return self._liveness[file]

    def _lines_that_use(self, file: File) -> Program:
        """The first and the last line of each block stay too."""
        code = [block.instructions for block in self._program.blocks]
        ends = (each.id for block in code for each in (*block[:1], *block[-1:]))
        ids = self.users_of_arf[file].union(ends)
        return self._program.with_code([i for i in block if i.id in ids] for block in code)


def _blocks(program: Program, flow: ControlFlow) -> Iterator[Block]:
    end = 0
    for at, block in enumerate(program.blocks):
        start, end = end, end + len(block.instructions)
        yield Block(
            f"BB{block.number}", start, end, block.succs, flow.nesting.depth[at], flow.divergent[at]
        )
