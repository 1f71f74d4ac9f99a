"""What the allocator decided, as far as its final code shows it."""

from __future__ import annotations

from collections.abc import Iterator

from grfscope.gen.asm.analysis import Analysis
from grfscope.gen.asm.code import Declared
from grfscope.gen.asm.slots import Tie
from grfscope.gen.asm.values import FIRST_ID
from grfscope.gen.asm.wording import joined, loop_counts, memory
from grfscope.support.numbers import count
from grfscope.target.types import File
from grfscope.views.decisions import Decision, Verdict
from grfscope.views.stage import Origin, Role

PASSES = {File.GRF: "grf-spill", File.FLAG: "flag-spill", File.ADDRESS: "address-spill"}
_SMALL_MOVES = {
    Role.FLAG_SPILL: (File.FLAG, Verdict.SPILL, "Stores {} in {}."),
    Role.FLAG_FILL: (File.FLAG, Verdict.FILL, "Loads {} from {}."),
    Role.ADDRESS_SPILL: (File.ADDRESS, Verdict.SPILL, "Computes {} into {}."),
    Role.ADDRESS_FILL: (File.ADDRESS, Verdict.FILL, "Loads {} from {}."),
}


def find_decisions(analysis: Analysis) -> list[Decision]:
    return [*_Annotator(analysis).all()]


def describe_move(analysis: Analysis, tie: Tie) -> str:
    transfer, label = tie.move.transfer, analysis.listing.label
    names = [joined(map(label, tie.certain))] if tie.certain else []
    names += [joined(map(label, tie.possible), "or")] if tie.possible else []
    what = ", and ".join(names) or count(transfer.size, "byte")
    return f"{'spills' if transfer.is_store else 'fills'} {what} " + (
        f"{'to' if transfer.is_store else 'from'} {memory(transfer)}"
    )


def describe_spilled(analysis: Analysis, variable: Declared) -> str:
    listing, values = analysis.listing, analysis.values
    web = values.asm_values[values.of_spilled[variable].id].web
    if variable.file is not File.GRF:
        where = "Spilled to a general register"
    elif variable.slot is None:
        where = "Spilled to scratch memory"
    else:
        start = variable.slot + (0 if listing.header.stack_bytes else listing.header.private_bytes)
        area = "stack frame" if listing.header.stack_bytes else "scratch"
        where = f"Spilled to {area} {start}–{start + variable.size - 1}"
    if web is None:
        return f"{where}. The code does not tell which moves are its own."
    looping = sum(analysis.flow.nesting.depth[listing.block_at(at)] > 0 for at in web.uses)
    loops = f" ({looping:,} in loops)" if looping else ""
    most = "at most " if variable in values.uncertain else ""
    return f"{where}: {most}{count(len(web.defs), 'spill')}, {count(len(web.uses), 'fill')}{loops}."


class _Annotator:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._listing, self._values = analysis, analysis.listing, analysis.values

    def all(self) -> Iterator[Decision]:
        yield from self._memory()
        yield from self._loops()
        for variable, value in self._values.of_spilled.items():
            web = self._values.asm_values[value.id].web
            text = describe_spilled(self._analysis, variable)
            at = web.segments[0][0] if web else None
            yield self._make(PASSES[variable.file], "declared", Verdict.SPILLED, text, at, variable)
        for tie in self._analysis.ties:
            yield from self._move(tie)
        for position, role, slot in self._analysis.small_moves:
            file, verdict, sentence = _SMALL_MOVES[role]
            owner = self._values.of_arf_move.get(position)
            name = self._listing.label(owner) if owner else f"a spilled {file}"
            text = sentence.format(name, self._listing.space.name(slot.start, slot.element))
            yield self._make(PASSES[file], "move", verdict, text, position, owner)

    def _memory(self) -> Iterator[Decision]:
        header, saves = self._listing.header, self._analysis.traffic.saves
        if header.private_bytes:
            text = (
                f"Private arrays take {header.private_bytes:,} B of scratch. That is not a spill."
            )
            yield self._make("allocate", "private-memory", Verdict.ALLOCATED, text, None)
        if header.stack_bytes:
            text = (
                f"{header.stack_bytes:,} B are reserved for the stack, and "
                f"{count(len(saves), 'message')} save or restore registers around calls. "
                "Neither counts as a spill."
            )
            at = saves[0].position if saves else None
            yield self._make("allocate", "stack", Verdict.ALLOCATED, text, at)

    def _loops(self) -> Iterator[Decision]:
        for each in self._analysis.loops:
            if each.spills or each.fills:
                inner = "inner loops and callees" if each.loop.called else "inner loops"
                text = f"T{each.name[1:]} has {loop_counts(each)}, {inner} included."
                numbers = ("spills", each.spills), ("fills", each.fills)
                at = self._listing.blocks[each.loop.header].start
                yield self._make(
                    "allocate", "loop-traffic", Verdict.ALLOCATED, text, at, numbers=numbers
                )

    def _move(self, tie: Tie) -> Iterator[Decision]:
        """A message counts for each variable that it moves, or may move."""
        transfer = tie.move.transfer
        verdict = Verdict.SPILL if transfer.is_store else Verdict.FILL
        sentence = describe_move(self._analysis, tie)
        text = f"{sentence[0].upper()}{sentence[1:]}."
        numbers = ("offset", transfer.offset), ("bytes", transfer.size)
        rules: list[tuple[str, Declared | None]] = [
            *(("shared-slot", each) for each in reversed(tie.possible)),
            *(("slot", each) for each in reversed(tie.certain)),
        ]
        for rule, each in rules or [("undeclared-slot", None)]:
            yield self._make("grf-spill", rule, verdict, text, tie.move.position, each, numbers)

    def _make(
        self, pass_name: str, rule: str, verdict: Verdict, text: str, position: int | None,
        variable: Declared | None = None, numbers: tuple[tuple[str, float], ...] = (),
    ) -> Decision:  # fmt: skip
        value = self._values.of_spilled[variable].id if variable else None
        if position is None:
            return Decision(pass_name, rule, verdict, text, value, origin=Origin.RECORDED)
        depth = self._analysis.flow.nesting.depth[self._listing.block_at(position)]
        line = FIRST_ID + position
        return Decision(
            pass_name, rule, verdict, text, value, line, line, numbers, loop_depth=depth,
            origin=Origin.RECORDED,
        )  # fmt: skip
