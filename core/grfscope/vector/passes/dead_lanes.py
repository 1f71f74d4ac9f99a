"""Drop the writes, and the old values of writes, whose elements nothing reads."""

from __future__ import annotations

from collections import defaultdict

from grfscope.vector import operations as ops
from grfscope.vector.constants import undefined
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Function, Instruction, Local, Operand, is_undefined
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import access_of
from grfscope.views.decisions import Verdict

_ALL = -1


def without_dead_lanes(function: Function, context: Context) -> Function:
    needed: dict[Operand | None, int] = defaultdict(int)
    """The elements of each value that may be read, a bit for each."""
    code = [each for at in Flow(function).order for each in function.blocks[at].instructions]
    needed |= {operand: _ALL for each in code if each.op == "phi" for operand in each.operands}
    unread, overwritten = set[Instruction](), set[Instruction]()
    for each in reversed(code):
        access = access_of(each) if each.op in (ops.READ, ops.WRITE) else None
        operands = () if each.is_debug else each.operands
        if access and access.index is None:
            lanes = sum(1 << element for element in set(access.elements()))
            if each.op == ops.WRITE:
                wanted = needed[each.result] & (1 << each.type.count) - 1
                if not wanted & lanes:
                    unread.add(each)
                lanes = wanted if access.mask else wanted & ~lanes
                if not lanes and not is_undefined(operands[0]):
                    overwritten.add(each)
            needed[operands[0]] |= lanes
            operands = operands[1:]
        needed |= {operand: _ALL for operand in operands if isinstance(operand, Local)}
    editor = Editor(context, function)

    def step(each: Instruction) -> Instruction | Operand:
        if editor.near in unread:
            editor.say(
                NAME, "dead-lanes", "writes only elements that nothing reads", Verdict.REMOVED
            )
            return each.operands[0]
        if editor.near in overwritten:
            editor.say(NAME, "dead-lanes", "starts a new vector, as no old element is read again")
            return each.with_operand(0, undefined(each.type))
        return each

    return editor.rewrite(step) if unread or overwritten else function
