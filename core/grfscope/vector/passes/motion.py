"""Code motion: sink values towards their uses, and hoist loop invariants."""

from __future__ import annotations

from grfscope.vector import operations as ops
from grfscope.vector.editor import Context
from grfscope.vector.flow import Flow, index_of
from grfscope.vector.ir import Function, Instruction, Operand
from grfscope.vector.passes.addresses import NAME
from grfscope.vector.passes.cleanup import is_removable
from grfscope.views.decisions import Verdict


def is_movable(instruction: Instruction) -> bool:
    return instruction.op in ops.PURE and instruction.op != "phi"


def sink_into_successors(function: Function) -> Function:
    """Sink a value into the block of its one use, if that has no other predecessor or returns."""
    if len(function.blocks) == 1:
        return function
    flow, index = Flow(function), index_of(function)
    block_of, sunk = dict(index.block_of), list[Instruction]()
    for at in reversed(flow.order):
        for each in reversed(function.blocks[at].instructions):
            users = index.users(each)
            if len(users) != 1 or users[0][0].op == "phi" or not is_movable(each):
                continue
            target = block_of[users[0][0]]
            if target != at and (flow.preds[target] == [at] or not flow.succs[target]):
                block_of[each] = target
                sunk.append(each)
    code = [block.phis for block in function.blocks]
    stays = (e for e in function.instructions() if block_of[e] == index.block_of[e])
    for each in (*reversed(sunk), *(each for each in stays if each.op != "phi")):
        code[block_of[each]].append(each)
    return function.with_code(code)


def hoist_invariants(function: Function, context: Context) -> Function:
    """Hoist loop invariants. An intrinsic moves only if it is sure to run, before any store."""
    flow = Flow(function)
    structure, rank = flow.structure, {at: rank for rank, at in enumerate(flow.order)}
    code = [list(block.instructions) for block in function.blocks]
    for header, body in sorted(structure.bodies.items(), key=lambda loop: len(loop[1])):
        entries = [at for at in flow.preds[header] if at not in body]
        if len(entries) != 1:
            continue
        inside: set[Operand | None] = {each.result for at in body for each in code[at]}
        exits = [at for at in body if not body.issuperset(flow.succs[at])]
        has_stored = False
        for at in sorted(body, key=rank.__getitem__):
            is_sure, kept = all(structure.dominates(at, each) for each in exits), []
            for each in code[at]:
                may_leave = is_movable(each) and inside.isdisjoint(each.operands)
                if may_leave and (not each.op.startswith("genx.") or (is_sure and not has_stored)):
                    inside.remove(each.result)
                    code[entries[0]].insert(-1, each)
                    _explain(each, context)
                else:
                    kept.append(each)
                    has_stored |= not (is_removable(each) or each.is_debug or bool(each.labels))
            code[at] = kept
    return function.with_code(code)


def _explain(each: Instruction, context: Context) -> None:
    if each.op not in ops.READS:
        text = f"{each.result} is the same on every trip, so it is computed before its loop."
        context.decide(NAME, "loop-invariant", Verdict.REWRITTEN, text, each.result, each)
