"""Give operations the form in which they become one instruction."""

from __future__ import annotations

from dataclasses import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Baling
from grfscope.vector.constants import Constant, splat
from grfscope.vector.editor import REWRITTEN, Context, Editor
from grfscope.vector.ir import Function, Instruction, Operand
from grfscope.vector.passes.moves import NAME
from grfscope.vector.regions.access import whole


def match_patterns(function: Function, context: Context) -> Function:
    editor, baling = Editor(context, function), Baling(function, context.target, for_code=False)

    def step(each: Instruction) -> Instruction | Operand:
        if each.op == "select":
            return _predicated_write(editor, baling, each) or each
        return each

    return editor.rewrite(step)


def _predicated_write(editor: Editor, baling: Baling, select: Instruction) -> Operand | None:
    """An operation whose result is only selected can run under the predicate instead."""
    mask, *choices = select.operands
    result = select.result
    if result is None or not mask.type.is_vector or result.type.bits not in (8, 16, 32, 64):
        return None
    if any(isinstance(each, Constant) for each in choices) or baling.bale(select).parts.keys() - {
        0
    }:
        return None
    for at, new in enumerate(choices):
        definition = baling.index.definitions.get(new)
        if definition is None or len(baling.index.users(definition)) != 1:
            continue
        if definition.op in ops.LANEWISE and baling.may_be_written(definition, select, mask):
            if at:
                inverse = editor.fresh(mask.type, "not")
                mask = editor.operation(inverse, "xor", mask, splat(mask.type, 1))
            old = choices[1 - at]
            text = f"{result} computes {new.text} under its predicate, on top of {old.text}."
            editor.context.decide(NAME, "predicated-write", REWRITTEN, text, result, select)
            return editor.write(result, old, new, replace(whole(result.type), mask=mask))
    return None
