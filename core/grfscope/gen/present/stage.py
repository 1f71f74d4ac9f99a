"""Turn a program into the neutral view of a stage."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from grfscope.gen.analyses.cfg import ControlFlow
from grfscope.gen.analyses.liveness import compute_liveness
from grfscope.gen.analyses.pressure import compute_pressure
from grfscope.gen.builder import DISPLAY_IDS, Builder
from grfscope.gen.g4.printer import render
from grfscope.gen.ir import Program, Variable
from grfscope.gen.present.ranges import live_ranges
from grfscope.gen.present.source import Source
from grfscope.view import Block, File, Line, LiveRange, Loop, Origin, StageView, Value


@dataclass(frozen=True)
class StageCode:
    program: Program
    aligns: Mapping[Variable, int] = field(default_factory=dict)
    """The alignments that allocation had raised by then."""
    pressure: Mapping[int, int] | None = None
    """The compiler's own figure after each instruction, by its id."""
    analysed: Program | None = None
    """The program whose variables are the values, if it is another: see `physical`."""


def build_view(
    name: str, origin: Origin, code: StageCode, values: Mapping[int, Value], source: Source
) -> StageView:
    """`values` must hold every variable that the code refers to."""
    program = code.analysed or code.program
    flow = ControlFlow(program)
    lines, blocks = _lines_and_blocks(code.program, flow, values)
    positions = {line.id: position for position, line in enumerate(lines)}
    used = {values[mention.value].file for line in lines for mention in line.mentions}
    builder = Builder(program, DISPLAY_IDS)
    ranges: list[LiveRange] = []
    pressure: dict[File, list[float]] = {}
    for file in File:
        if file is File.GRF or file in used:
            liveness = compute_liveness(program, file, flow, builder)
            ranges += live_ranges(liveness, positions, values)
            listed = code.pressure if file is File.GRF else None
            after = compute_pressure(liveness, code.aligns).after if listed is None else listed
            pressure[file] = [after[line.id] for line in lines]
    return StageView(
        name=name,
        origin=origin,
        lines=lines,
        blocks=blocks,
        loops=[Loop(header, body, flow.depth[header]) for header, body in flow.bodies.items()],
        ranges=sorted(ranges, key=lambda live: live.segments[0]),
        pressure=pressure,
        budget={file: program.machine.size(file) for file in File},
        pressure_origin=Origin.MODEL if code.pressure is None else Origin.RECORDED,
        source=source.lines,
        source_name=source.name,
    )


def _lines_and_blocks(
    program: Program, flow: ControlFlow, values: Mapping[int, Value]
) -> tuple[list[Line], list[Block]]:
    def name_of(variable: Variable) -> str:
        return values[variable.id].name

    lines: list[Line] = []
    blocks = []
    for at, block in enumerate(program.blocks):
        start = len(lines)
        for each in block.instructions:
            text, mentions = render(each, program, name_of)
            lines.append(
                Line(each.id, each.anchor, text, each.role, at, each.source_line, mentions)
            )
        name = f"BB{block.number}"
        blocks.append(
            Block(name, start, len(lines), block.succs, flow.depth[at], flow.divergent[at])
        )
    return lines, blocks
