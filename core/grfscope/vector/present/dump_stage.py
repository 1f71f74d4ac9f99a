"""A `.regalloc` dump as a stage: one line for each number at which a live range starts or ends."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence

from grfscope.target.machine import Machine
from grfscope.target.types import File
from grfscope.vector.present.stage import pressure_of
from grfscope.vector.registers.dump import DumpedRange, RegisterDump
from grfscope.vector.registers.spans import Spans
from grfscope.views.locations import Sources
from grfscope.views.stage import Block, Line, LiveRange, Mention, Origin, Role, StageView, Value

FIRST_ID = 2 << 24
"""A line's id is its instruction number plus this."""


def dump_view(
    name: str,
    origin: Origin,
    dump: RegisterDump,
    values: Mapping[str, Value],
    machine: Machine,
    sources: Sources,
    anchors: Mapping[int, int] | None = None,
) -> StageView:
    """`values` is keyed by the registers' names, and `anchors` by instruction numbers."""
    changes: dict[int, list[tuple[DumpedRange, bool]]] = defaultdict(list, {0: []})
    spans = [(each, Spans(segment[:2] for segment in each.segments)) for each in dump.ranges]
    for live, own in spans:
        for start, end in own:
            changes[start].append((live, True))
            changes[end].append((live, False))
    numbers = sorted(changes)
    lines = [_line(dump, each, changes[each], values, anchors or {}) for each in numbers]
    ranges = []
    for live, own in spans:
        if segments := tuple((bisect_left(numbers, a), bisect_left(numbers, b)) for a, b in own):
            ranges.append(LiveRange(values[live.name], segments, *zip(*segments, strict=True)))
    return StageView(
        name, origin, lines, [Block(dump.name, 0, len(lines), (), 0, False)], [],
        sorted(ranges, key=lambda live: live.segments[0]), pressure_of(ranges, len(lines)),
        {file: machine.size(file) for file in File}, origin, sources,
    )  # fmt: skip


def _line(
    dump: RegisterDump,
    number: int,
    changes: Sequence[tuple[DumpedRange, bool]],
    values: Mapping[str, Value],
    anchors: Mapping[int, int],
) -> Line:
    text, mentions = f"at {number}: {dump.pressure[number]:,} B", []
    for word, starts in (("starts", True), ("ends", False)):
        for at, name in enumerate(live.name for live, is_start in changes if is_start == starts):
            text += " " if at else f"  {word} "
            mentions.append(Mention(len(text), len(text) + len(name), values[name].id, starts))
            text += name
    firsts = (
        values[live.name] for live, starts in changes if starts and live.segments[0].start == number
    )
    location = next((value.location for value in firsts if value.location), None)
    id_ = FIRST_ID + number
    return Line(id_, anchors.get(number, id_), text, Role.CODE, 0, location, tuple(mentions))
