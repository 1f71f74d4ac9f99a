"""The view of final code."""

from __future__ import annotations

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.annotations import describe_move
from grfscope.gen.asm.code import AsmOp
from grfscope.gen.asm.values import FIRST_ID
from grfscope.gen.asm.work import describe_send
from grfscope.support.patterns import regex
from grfscope.target.types import File
from grfscope.views.runs import FINAL_CODE
from grfscope.views.stage import Block, Line, Mention, Origin, Role, StageView, Value

STAGE = FINAL_CODE

_PREDICATE_WIDTH = 4
_HEAD_WIDTH = 22
# What the assembler says of a message, without the lengths and descriptors.
_DESCRIPTION = regex(r"rd:[^;]*; *([^/]*[^/ ])")


def build_view(analysis: Analysis) -> StageView:
    listing, control = analysis.listing, analysis.flow.control
    ranges = analysis.values.ranges()
    files = {File.GRF} | {live.value.file for live in ranges if live.place}
    pressure = {
        file: analysis.liveness.registers if file is File.GRF else analysis.liveness.pressure(file)
        for file in File
        if file in files
    }
    blocks = [
        Block(
            each.name, each.start, each.end,
            tuple(dict.fromkeys((*each.succs, *control.succs[at]))) if "FCALL" in each.tags
            else each.succs,
            analysis.flow.nesting.depth[at], "inDivergent" in each.tags,
        )
        for at, each in enumerate(listing.blocks)
    ]  # fmt: skip
    loops = [each.loop for each in analysis.loops]
    budget = {file: listing.machine.size(file) for file in File}
    return StageView(
        STAGE, Origin.RECORDED, _Printer(analysis).lines(), blocks, loops, ranges, pressure, budget,
        Origin.MODEL, analysis.source.files,
    )  # fmt: skip


class _Printer:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._values = analysis, analysis.values
        self._ties = {tie.move.position: tie for tie in analysis.ties}
        self._saves = {move.position: move.transfer for move in analysis.traffic.saves}
        self._roles = {move.position: move.role for move in analysis.small_moves}
        for position, tie in self._ties.items():
            self._roles[position] = Role.SPILL if tie.move.transfer.is_store else Role.FILL

    def lines(self) -> list[Line]:
        listing = self._analysis.listing
        return [
            self._line(listing.ops[position], position, at)
            for at, block in enumerate(listing.blocks)
            for position in range(block.start, block.end)
        ]

    def _line(self, op: AsmOp, position: int, block: int) -> Line:
        id_ = FIRST_ID + position
        if op.is_label:
            return Line(id_, id_, op.head, Role.LABEL, block, None, ())
        guard, bracket, rest = op.head.partition(")") if op.head[0] == "(" else ("", "", op.head)
        head = f"{guard + bracket:<{_PREDICATE_WIDTH - 1}} {rest.lstrip()}"
        options = [f"{{{op.options}}}"] if op.options else []
        text = "  ".join([f"{head:<{_HEAD_WIDTH}}", *op.operands, *options]).rstrip()
        touches = [
            (touch.text, self._values.of_web[touch.web], touch.writes)
            for touch in self._analysis.webs.touches[position]
            if touch.web in self._values.of_web
        ]
        mentions = _find_operands(text, len(guard), touches)
        comment, named = self._comment(op, position, touches)
        if comment:
            start = len(text) + len("  // ")
            text = f"{text}  // {comment}"
            mentions += _find_names(text, start, named)
        role = self._roles.get(position, Role.CODE)
        return Line(
            id_, id_, text, role, block, self._analysis.locations[position], tuple(mentions)
        )

    def _comment(
        self, op: AsmOp, position: int, touches: list[tuple[str, Value, bool]]
    ) -> tuple[str, list[tuple[Value, bool]]]:
        """Name the values behind the registers, or else say what a message does."""
        named: list[tuple[Value, bool]] = []
        if tie := self._ties.get(position):
            owners = (self._values.of_spilled[each] for each in (*tie.certain, *tie.possible))
            named = [(value, tie.move.transfer.is_store) for value in owners]
            parts = [describe_move(self._analysis, tie)]
        elif transfer := self._saves.get(position):
            parts = ["saved for a call" if transfer.is_store else "restored after a call"]
        else:
            roots = ((self._root(value), writes) for _, value, writes in touches)
            known = [each for each in dict.fromkeys(roots) if "@" not in each[0].name]
            named = sorted(known, key=lambda each: not each[1])
            written, read = (
                ", ".join(value.name for value, writes in named if writes is side)
                for side in (True, False)
            )
            parts = [f"{written} ← {read}".strip() if read else f"{written} ←" * bool(written)]
            if send := describe_send(op):
                # A plain `send` does not show the size of its data, so that is added.
                detail = op.opcode.startswith("send") and _DESCRIPTION.search(op.comment)
                is_news = detail and detail[1] != send.text
                parts.append(f"{send.text} ({detail[1]})" if detail and is_news else send.text)
        parts += [] if op.visa is None else [f"${op.visa}"]
        return "; ".join(filter(None, parts)), named

    def _root(self, value: Value) -> Value:
        return value if value.parent is None else self._values.asm_values[value.parent].value


def _find_operands(text: str, guard: int, touches: list[tuple[str, Value, bool]]) -> list[Mention]:
    """Operands stand in the order predicate, results, sources."""
    mentions = []
    cursor = guard
    for operand, value, writes in sorted(touches, key=lambda touch: not touch[2]):
        if not writes and (start := text.find(operand, 0, guard)) >= 0:
            mentions.append(Mention(start, start + len(operand), value.id, writes))
        elif (start := _find_word(text, operand, cursor)) >= 0:
            cursor = start + len(operand)
            mentions.append(Mention(start, cursor, value.id, writes))
    return sorted(mentions, key=lambda mention: mention.start)


def _find_names(text: str, cursor: int, named: list[tuple[Value, bool]]) -> list[Mention]:
    mentions = []
    for value, writes in named:
        if (start := _find_word(text, value.name, cursor)) >= 0:
            cursor = start + len(value.name)
            mentions.append(Mention(start, cursor, value.id, writes))
    return mentions


def _find_word(text: str, word: str, start: int) -> int:
    while (start := text.find(word, start)) >= 0:
        end = start + len(word)
        if not text[start - 1].isalnum() and not text[end : end + 1].isdigit():
            break
        start = end
    return start
