"""The order of a function's instructions, while the late passes change it."""

from __future__ import annotations

from itertools import count
from math import inf

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.motion import is_movable

LARGE_BLOCK = 5000
"""The compiler reorders nothing in a function with a block of this many instructions."""


class Schedule:
    def __init__(self, function: Function, context: Context) -> None:
        self.function, self.context = function, context
        self.baling, self.flow = Baling(function, context.target, for_code=True), Flow(function)
        self.index = self.baling.index
        self.block_of = dict(self.index.block_of)
        self.place: dict[Instruction, tuple[float, ...]] = {
            each: (rank, at, inf)
            for rank, block in enumerate(self.flow.order)
            for at, each in enumerate(function.blocks[block].instructions)
        }
        """A sort key for each instruction: program order, with dominating blocks first."""
        self.is_large = any(len(each.instructions) >= LARGE_BLOCK for each in function.blocks)
        self.editor = Editor(context, function)
        self.renamed: dict[tuple[Instruction, Operand], Local] = {}
        """What the bale of a head reads in place of a value."""
        self._moves = count()

    def move(self, each: Instruction, before: Instruction) -> None:
        self.place[each] = *self.place[before][:-1], next(self._moves), inf
        self.block_of[each] = self.block_of[before]

    def dominates(self, first: Instruction, second: Instruction) -> bool:
        blocks = self.block_of[first], self.block_of[second]
        return self.place[first] < self.place[second] and self.flow.structure.dominates(*blocks)

    def inputs(self, bale: Bale) -> list[Instruction]:
        operands = (user.operands[at] for user, at in bale.inputs())
        return [made for each in operands if (made := self.index.definitions.get(each))]

    def code(self) -> list[list[Instruction]]:
        code: list[list[Instruction]] = [[] for _ in self.function.blocks]
        for each in sorted(self.place, key=self.place.__getitem__):
            code[self.block_of[each]].append(each)
        return code

    def gathered(self) -> Function:
        """Put the members of each bale side by side. One that is in several bales is copied."""
        editor, baling = self.editor, self.baling
        code = [[e for e in block if e.is_debug or baling.is_head(e)] for block in self.code()]
        taken = {each for block in code for each in block}

        def emit(each: Instruction, head: Instruction, is_copy: bool) -> Instruction:
            operands = [self.renamed.get((head, value), value) for value in each.operands]
            for at in range(len(operands)):
                if not each.is_debug and (part := baling.taken(each, at)):
                    is_used = part in taken
                    taken.add(part)
                    operands[at] = emit(part, head, is_used).result or operands[at]
            made = each.with_operands(operands)
            editor.keep(made := editor.copy(made) if is_copy else made)
            return made

        for at, block in enumerate(code):
            code[at] = editor.code = []
            for each in block:
                emit(each, each, is_copy=False)
        return self.function.with_code(code)


def chain_multiply_adds(function: Function, context: Context) -> Function:
    """Compute an addend just before its use, where the accumulator can pass it on."""
    if not any(each.op in ops.MULTIPLY_ADDS for each in function.instructions()):
        return function
    schedule = Schedule(function, context)
    for block in () if schedule.is_large else function.blocks:
        for each in block.instructions:
            is_integer = each.op in ops.MULTIPLY_ADDS and each.op.startswith("genx.")
            if is_integer and (addend := _addend(schedule, each)):
                schedule.move(addend, each)
        chained: set[Instruction] = set()
        for each in reversed(block.instructions):
            if each.op == ops.FMA and each not in chained:
                links = _chain(schedule, each)
                chained.update(link for link in links if link.op == ops.FMA)
                for link in links[:0:-1] if len(chained) > 1 else ():
                    schedule.move(link, each)
    return function.with_code(schedule.code())


def _addend(schedule: Schedule, each: Instruction) -> Instruction | None:
    made = schedule.index.definitions.get(each.operands[-1])
    if made is None or len(schedule.index.users(made)) != 1 or not is_movable(made):
        return None
    return made if schedule.block_of[made] == schedule.block_of[each] else None


def _chain(schedule: Schedule, last: Instruction) -> list[Instruction]:
    """Follow the addends back, for as long as the factors of the later links exist before them."""
    links, place = [last], schedule.place
    latest: tuple[float, ...] = ()
    while links[-1].op == ops.FMA and (addend := _addend(schedule, links[-1])):
        bale = schedule.baling.bale(links[-1])
        if not schedule.baling.is_head(addend) or place[addend] < latest:
            break
        others = (place[each] for each in schedule.inputs(bale) if each is not addend)
        latest = max([latest, *others])
        links.append(addend)
    return links
