"""Turn a program into the neutral view of a stage."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from msgspec import Struct, field

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import Liveness, compute_liveness
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.analyses.table import CodeTable
from grfscope.gen.builder import DISPLAY_IDS, Builder
from grfscope.gen.g4.printer import render
from grfscope.gen.ir import Instruction, Program, Variable
from grfscope.gen.present.loops import describe_loops
from grfscope.gen.present.ranges import live_ranges
from grfscope.gen.present.source import Source
from grfscope.support.lazy import LazyList
from grfscope.target.types import File
from grfscope.views.locations import Location
from grfscope.views.stage import (
    Block,
    LazyLines,
    Line,
    LiveRange,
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


class ViewBuilder:
    """Builds the views of one run, whose stages share most of their instructions."""

    def __init__(self, origin: Origin, source: Source) -> None:
        self._origin, self._source = origin, source
        self._places: Mapping[Variable, int] = {}
        self._rendered: dict[Instruction, tuple[str, tuple[Mention, ...]]] = {}
        self.table: CodeTable | None = None
        """That of the stage built last. An analysis of similar code can start from it."""

    def build(self, name: str, code: StageCode, values: Mapping[int, Value]) -> StageView:
        """`values` must hold every variable that the code refers to."""
        program = code.analysed or code.program
        flow = ControlFlow(program)
        lines = self._lines(code.program, values)
        ids = [each.id for each in lines.outlines]
        builder = Builder(program, DISPLAY_IDS)
        analyses: list[Liveness] = []
        pressure: dict[File, list[float]] = {}
        for file, part in _by_file(program, code.program):
            liveness = compute_liveness(part, file, flow, builder, self.table)
            self.table = liveness.table if file is File.GRF else self.table
            analyses.append(liveness)
            listed = code.pressure if file is File.GRF else None
            after = compute_pressure(liveness, code.aligns).after if listed is None else listed
            figure = 0
            pressure[file] = [figure := after.get(id_, figure) for id_ in ids]

        def ranges() -> list[LiveRange]:
            positions = {id_: position for position, id_ in enumerate(ids)}
            found = (live for each in analyses for live in live_ranges(each, positions, values))
            return sorted(found, key=lambda live: live.segments[0])

        def lines_of(block: int) -> list[Location | None]:
            own = code.program.blocks[block].instructions
            return [self._locate(each) for each in own if each.role is Role.CODE]

        return StageView(
            name=name,
            origin=self._origin,
            lines=lines,
            blocks=list(_blocks(code.program, flow)),
            loops=describe_loops(flow, flow.nesting, lines_of, self._source.files),
            ranges=LazyList(ranges),
            pressure=pressure,
            budget={file: program.machine.size(file) for file in File},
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
        blocks = [at for at, block in enumerate(program.blocks) for _ in block.instructions]

        def line(at: int) -> Line:
            each = code[at]
            if each not in rendered:
                rendered[each] = render(each, program, name_of)
            text, mentions = rendered[each]
            location = self._locate(each)
            return Line(each.id, each.anchor, text, each.role, blocks[at], location, mentions)

        return LazyLines(code, line)


def _by_file(program: Program, shown: Program) -> Iterator[tuple[File, Program]]:
    """Yield each register file in use. For the ARF, only the lines that touch it are kept."""
    yield File.GRF, program
    small = {v.id: v.file for v in program.variables if v.file is not File.GRF}
    users: dict[File, set[int]] = {File.FLAG: set(), File.ADDRESS: set()}
    for each in shown.instructions():
        for operand in each.operands():
            if operand.var is not None and operand.var.id in small:
                users[small[operand.var.id]].add(each.id)
    for file, ids in users.items():
        if ids:
            code = [block.instructions for block in program.blocks]
            ids.update(each.id for block in code for each in (*block[:1], *block[-1:]))
            yield file, program.with_code([i for i in block if i.id in ids] for block in code)


def _blocks(program: Program, flow: ControlFlow) -> Iterator[Block]:
    end = 0
    for at, block in enumerate(program.blocks):
        start, end = end, end + len(block.instructions)
        yield Block(
            f"BB{block.number}", start, end, block.succs, flow.nesting.depth[at], flow.divergent[at]
        )
