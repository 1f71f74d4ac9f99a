"""Give the lines and values of final code the ids that they have in the dumps before it.

After allocation the compiler reorders instructions, adds waits, and moves some values into the
accumulator. What stays is each variable's name or number, its registers, and each instruction's
`$` id.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.syntax import MESSAGES
from grfscope.gen.ir import Program
from grfscope.support.grouping import grouped
from grfscope.views.stage import Fate, Line, LiveRange, Role, StageView, Value

_CODE_ROLES = (Role.CODE, Role.REMAT, Role.COPY)


class Links:
    def __init__(
        self, allocated: StageView, program: Program, values: Mapping[int, Value],
        final: StageView, analysis: Analysis,
    ) -> None:  # fmt: skip
        """`allocated` is the view of `program`, and `final` that of `analysis`."""
        self._allocated, self._final, self._ops = allocated, final, analysis.listing.ops
        self._instructions = {each.id: each for each in program.instructions()}
        self._by_visa = grouped(
            (self._instructions[line.id].visa, line)
            for line in allocated.lines
            if line.role not in (Role.LABEL, Role.MARKER)
        )
        self._is_foreign = analysis.namer.is_foreign
        self.values: dict[int, Value] = {}
        """For each value of the final code: the earlier value, or itself if there is none."""
        self._link_declared(values, program, analysis)
        for live in final.ranges:
            if live.value.id not in self.values and (earlier := self._in_same_registers(live)):
                self.values[live.value.id] = earlier
        for id_, each in analysis.values.asm_values.items():
            parent = self.values.get(each.value.parent or -1)
            own = replace(each.value, parent=parent.id) if parent else each.value
            self.values.setdefault(id_, own)
        self.lines: dict[int, Line] = {}
        """For the id of a line of the final code: the earlier line, where there is one."""
        self._link_lines()

    def view(self) -> StageView:
        final, lines = self._final, []
        anchor = self._allocated.lines[0].anchor
        for position, line in enumerate(final.lines):
            # A wait, a label or a workaround stands for the instruction that it was added to.
            earlier = self.lines.get(line.id)
            kin = [earlier] if earlier else self._of_same_input(position)
            anchor = kin[0].anchor if kin else anchor
            mentions = tuple(replace(m, value=self.values[m.value].id) for m in line.mentions)
            id_ = earlier.id if earlier else line.id
            role = earlier.role if earlier and line.role is Role.CODE else line.role
            lines.append(replace(line, id=id_, anchor=anchor, role=role, mentions=mentions))
        pieces = grouped((self.values[live.value.id].id, live) for live in final.ranges)
        ranges = [_joined(self.values[each[0].value.id], each) for each in pieces.values()]
        metrics = {
            name: replace(each, figures={self.line_id(at): n for at, n in each.figures.items()})
            for name, each in final.metrics.items()
        }
        return replace(final, lines=lines, ranges=ranges, metrics=metrics)

    def line_id(self, final_id: int) -> int:
        return self.lines[final_id].id if final_id in self.lines else final_id

    def _link_declared(
        self, values: Mapping[int, Value], program: Program, analysis: Analysis
    ) -> None:
        variables = {*program.variables, *program.slots}
        by_number = {each.number: values[each.id] for each in variables if each.id in values}
        by_name = {each.name: each for each in values.values()}
        for id_, each in analysis.values.asm_values.items():
            if (declared := each.declared) is None:
                continue
            for earlier in (
                by_name.get(analysis.listing.label(declared)),
                by_number.get(declared.number),
            ):
                is_alike = earlier and (earlier.file, earlier.size) == (
                    declared.file,
                    declared.size,
                )
                if earlier and is_alike and (earlier.fate is Fate.SPILLED) == declared.is_spilled:
                    self.values.setdefault(id_, earlier)

    def _in_same_registers(self, live: LiveRange) -> Value | None:
        """Return the value that the same input instruction wrote to these registers."""
        if live.place is None:
            return None
        start, end = live.place
        candidates = {
            earlier.value.id: earlier.value
            for position in live.defs[:1]
            for line in self._of_same_input(position)
            for mention in line.mentions
            if mention.writes and (earlier := self._allocated.range_of.get(mention.value))
            if earlier.place and earlier.value.file is live.value.file
            if earlier.place[0] < end and start < earlier.place[1]
        }
        return next(iter(candidates.values())) if len(candidates) == 1 else None

    def _of_same_input(self, position: int) -> Sequence[Line]:
        visa = self._ops[position].visa
        return () if visa is None or self._is_foreign(position) else self._by_visa.get(visa, ())

    def _link_lines(self) -> None:
        """Pair the pieces of each input instruction: by what they write, and the rest in order."""
        own = grouped(
            (self._ops[at].visa, (line, self._ops[at].opcode))
            for at, line in enumerate(self._final.lines)
            if self._of_same_input(at)
        )
        for visa, later in own.items():
            earlier = [(line, self._instructions[line.id].opcode) for line in self._by_visa[visa]]
            for by_result in (True, False):
                waiting: dict[Hashable, deque[Line]] = defaultdict(deque)
                for line, opcode in earlier:
                    waiting[_key(line, opcode, int if by_result else None)].append(line)
                taken = set()
                for line, opcode in later:
                    key = _key(
                        line, opcode, (lambda id_: self.values[id_].id) if by_result else None
                    )
                    if line.id not in self.lines and waiting[key]:
                        self.lines[line.id] = waiting[key].popleft()
                        taken.add(self.lines[line.id].id)
                earlier = [each for each in earlier if each[0].id not in taken]


def _key(line: Line, opcode: str, id_of: Callable[[int], int] | None) -> Hashable:
    role = Role.CODE if line.role in _CODE_ROLES else line.role
    is_message = role in (Role.SPILL, Role.FILL) or opcode.startswith(MESSAGES)
    written = (each.value for each in line.mentions if each.writes)
    result = next(map(id_of, written), None) if id_of else None
    return role, "send" if is_message else opcode.removeprefix("pseudo_"), result


def _joined(value: Value, pieces: Sequence[LiveRange]) -> LiveRange:
    """The final code shows apart what one variable holds at different times or in its halves."""
    if len(pieces) == 1:
        return replace(pieces[0], value=value)
    segments: list[tuple[int, int]] = []
    for start, end in sorted(each for piece in pieces for each in piece.segments):
        if segments and start <= segments[-1][1]:
            segments[-1] = segments[-1][0], max(end, segments[-1][1])
        else:
            segments.append((start, end))
    edges = [edge for piece in pieces for edge in piece.place or ()]
    defs, uses = _union(p.defs for p in pieces), _union(p.uses for p in pieces)
    return LiveRange(
        value, tuple(segments), defs, uses, (min(edges), max(edges)) if edges else None
    )


def _union(parts: Iterable[Iterable[int]]) -> tuple[int, ...]:
    return tuple(sorted({each for part in parts for each in part}))
