"""The decisions of a run as rows, in which like decisions about a source variable fold into one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grfscope.views.decisions import Decision
from grfscope.views.lazy_decisions import own_decisions
from grfscope.views.stage import Origin
from grfscope.views.variables import VariablePart
from grfscope_qt.viewdata.stage_data import StageData


class Annotation(Struct, frozen=True):
    decision: Decision
    position: int | None
    name: str
    """The value's source name, if it has one, and its own."""
    description: str
    part: VariablePart | None
    words: str
    """What the filter searches."""
    folded: tuple[Annotation, ...] = ()
    """Of a heading: the rows that it stands for, while they are hidden."""
    is_heading: bool = False

    @property
    def place(self) -> int:
        return -1 if self.position is None else self.position

    @property
    def group(self) -> Hashable:
        """What the rows that fold together share."""
        decision, variable = self.decision, self.part and self.part.variable
        return variable, decision.verdict, decision.rule, decision.origin, decision.loop_depth


class RowIndex:
    """The rows about each value, and the first at each position. A heading stands for its rows."""

    def __init__(self, rows: Sequence[Annotation]) -> None:
        self.by_value: dict[int | None, list[int]] = {}
        self.by_position: dict[int | None, int] = {}
        for index, row in enumerate(rows):
            for each in row.folded if row.is_heading else (row,):
                self.by_value.setdefault(each.decision.value, []).append(index)
                self.by_position.setdefault(each.position, index)


class Annotations:
    """The worker builds these, since a large kernel has tens of thousands."""

    def __init__(self, every: Sequence[Annotation] = (), origin: Origin | None = None) -> None:
        self.every, self.folded = every, fold(every, ())
        self.index = RowIndex(self.folded)
        self.is_mixed = any(each.decision.origin is not origin for each in every)
        """A recorded run may hold the decisions of a replay too."""


def annotate_run(data: StageData, use_model: bool) -> Annotations:
    found = []
    for d in data.run.decisions if use_model else own_decisions(data.run):
        value = None if d.value is None else data.run.values.get(d.value)
        part, about = (value.variable, value.description.text) if value else (None, "")
        name = f"{part or ''} {value.name}".strip() if value else ""
        words = f"{name} {about} {d.verdict} {d.pass_name} {d.rule} {d.origin} {d.text}".lower()
        position = data.view.locate(d.instruction, d.anchor)
        found.append(Annotation(d, position, name, about, part, words))
    return Annotations(sorted(found, key=lambda each: each.place), data.run.origin)


def fold(annotations: Sequence[Annotation], unfolded: Collection[Hashable]) -> list[Annotation]:
    """A heading stands where its first row would, and repeats that row's decision."""
    groups: dict[Hashable, list[Annotation]] = defaultdict(list)
    for index, each in enumerate(annotations):
        groups[each.group if each.part else index].append(each)
    rows = []
    for key, own in groups.items():
        first, is_open = own[0], key in unfolded
        if first.part and len(own) > 1:
            name = f"{'▾' if is_open else '▸'} {first.part.variable.declared} × {len(own):,}"
            hidden = () if is_open else tuple(own)
            rows.append(replace(first, name=name, description="", folded=hidden, is_heading=True))
        rows += own if is_open or len(own) == 1 else ()
    return rows
