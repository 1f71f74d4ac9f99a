"""Remove unreachable blocks, dead code, common subexpressions and redundant loads."""

from __future__ import annotations

from collections import defaultdict

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Function, Instruction, Local, Operand, global_name
from grfscope.views.decisions import Verdict


def without_unreachable(function: Function, context: Context) -> Function:
    reached = {function.blocks[at].label for at in Flow(function).order}
    if len(reached) == len(function.blocks):
        return function
    kept = replace(function, blocks=[each for each in function.blocks if each.label in reached])
    editor = Editor(context, kept)

    def step(each: Instruction) -> Instruction | Operand:
        if each.op != "phi" or each.result is None:
            return each
        operands = (part for pair in each.incoming() if pair[1] in reached for part in pair)
        return editor.operation(each.result, each.head, *operands)

    return editor.rewrite(step)


def is_removable(instruction: Instruction) -> bool:
    if instruction.op in ops.PURE:
        return True
    message = ops.message_of(instruction.op)
    return message is not None and message.only_reads


def without_dead(function: Function) -> Function:
    code = list(function.instructions())
    unneeded = {each.result: each for each in code if each.result and is_removable(each)}
    pending = [each for each in code if each.result not in unneeded and not each.is_debug]
    while pending:
        for operand in pending.pop().operands:
            if isinstance(operand, Local) and operand in unneeded:
                pending.append(unneeded.pop(operand))
    if not unneeded:
        return function
    return function.with_code(
        [each for each in block.instructions if each.result not in unneeded]
        for block in function.blocks
    )


def without_repeats(function: Function, context: Context, pass_name: str | None) -> Function:
    """Replace an operation by an equal one that dominates it, and record that for `pass_name`."""
    editor, structure = Editor(context, function), Flow(function).structure
    seen: dict[tuple[object, ...], tuple[int, Local]] = {}

    effects = 0

    def step(each: Instruction) -> Instruction | Operand:
        nonlocal effects
        effects += not is_removable(each) and not each.is_debug
        is_pure = each.op in ops.PURE and each.op != "phi"
        if each.result is None or not (is_pure or ops.is_block_load(each)):
            return each
        operands = frozenset(each.operands) if each.op in ops.COMMUTATIVE else each.operands
        key = each.head, each.type, each.indices, operands, None if is_pure else effects
        if key not in seen or not structure.dominates(seen[key][0], editor.block):
            seen[key] = editor.block, each.result
            return each
        earlier = seen[key][1]
        if pass_name:
            text = f"{each.result} computes the same as {earlier}, which takes its place."
            context.decide(pass_name, "repeated", Verdict.REMOVED, text, each.result, each)
        return earlier

    return editor.rewrite(step)


def accessed_global(
    instruction: Instruction, definitions: dict[Operand, Instruction]
) -> str | None:
    """Return the global that a load or store accesses from its start."""
    is_access = instruction.op in ops.LOADS or instruction.op in ops.STORES
    if not is_access or len(instruction.operands) != 1 + (instruction.op in ops.STORES):
        return None
    pointer = instruction.operands[-1]
    while (cast := definitions.get(pointer)) and cast.op in ("bitcast", "addrspacecast"):
        pointer = cast.operands[0]
    return global_name(pointer)


def may_store(instruction: Instruction) -> bool:
    """Return whether an instruction may change a global."""
    return instruction.op in ops.STORES or instruction.op in ("call", "call.indirect", "asm")


def without_repeated_loads(function: Function, context: Context, pass_name: str) -> Function:
    editor = Editor(context, function)
    loads: dict[tuple[int, str], dict[object, Local]] = defaultdict(dict)

    def step(each: Instruction) -> Instruction | Operand:
        name = accessed_global(each, editor.definitions)
        if name is None:
            if may_store(each):
                loads.clear()
        elif each.result is None:
            loads[editor.block, name].clear()
        elif (
            earlier := loads[editor.block, name].setdefault(each.type, each.result)
        ) is not each.result:
            text = (
                f"{name} is not stored to after {earlier} loads it, so {each.result} is the same."
            )
            context.decide(pass_name, "repeated-load", Verdict.REMOVED, text, each.result, each)
            return earlier
        return each

    return editor.rewrite(step)
