"""Unroll short loops fully, and turn small branches into selects."""

from __future__ import annotations

import operator
from typing import NamedTuple

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.constants import splat
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Flow
from grfscope.vector.ir import Block, Function, Instruction, Local, Operand, number_of
from grfscope.vector.passes.algebra import NAME
from grfscope.vector.passes.cleanup import without_dead, without_unreachable
from grfscope.vector.passes.motion import is_movable
from grfscope.views.decisions import Verdict

_MOST_UNROLLED = 150
_MOST_UNROLLED_ON_REQUEST = 16384
_LOOP_OVERHEAD = 2
"""The cost of the comparison and the branch, which unrolling removes."""
_MOST_SPECULATED, _MOST_SELECTS = 4, 3
_MOST_ROUNDS = 4
_ORDERS = {"eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "le": operator.le,
           "gt": operator.gt, "ge": operator.ge}  # fmt: skip


def straighten(function: Function, context: Context) -> Function:
    for _ in range(_MOST_ROUNDS if len(function.blocks) > 1 else 0):
        function = _merged(function)
        said = len(context.decisions)
        function = _unrolled(_selected(function, context), context)
        if len(context.decisions) == said:
            break
        function = without_dead(without_unreachable(function, context))
    return _merged(function) if len(function.blocks) > 1 else function


def _substituted(blocks: list[Block], values: dict[Operand, Operand]) -> list[Block]:
    def final(value: Operand) -> Operand:
        while value in values:
            value = values[value]
        return value

    return [
        Block(b.label, [each.with_operands(map(final, each.operands)) for each in b.instructions])
        for b in blocks
    ]


def _merged(function: Function) -> Function:
    """Merge each block into its only predecessor, if that has no other successor."""
    flow, values = Flow(function), dict[Operand, Operand]()
    code = {at: list(block.instructions) for at, block in enumerate(function.blocks)}
    merged_into = list(range(len(code)))
    for at in flow.order[1:]:
        block, (before, *others) = function.blocks[at], flow.preds[at]
        is_jump = not others and len(code[merged_into[before]][-1].operands) == 1
        if is_jump and len(flow.succs[before]) == 1:
            merged_into[at] = merged_into[before]
            values |= {phi.result: phi.operands[0] for phi in block.phis if phi.result}
            values[block.label] = function.blocks[merged_into[at]].label
            code[merged_into[at]][-1:] = code.pop(at)[len(block.phis) :]
    if not values:
        return function
    blocks = [Block(function.blocks[at].label, each) for at, each in code.items()]
    return replace(function, blocks=_substituted(blocks, values))


def _jump(editor: Editor, branch: Instruction, target: Local) -> None:
    editor.near = branch
    editor.emit("br", "br", None, [target], "br label ", "")


def _selected(function: Function, context: Context) -> Function:
    """Compute both arms of a branch and select, if they hold only a few plain operations."""
    flow, editor, blocks = Flow(function), Editor(context, function), function.blocks
    code = [block.instructions for block in blocks]
    for at, succs in enumerate(flow.succs):
        branch = code[at][-1]
        arms = [s for s in succs if flow.preds[s] == [at] and len(code[s][-1].operands) == 1]
        ends = {flow.succs[s][0] if s in arms and flow.succs[s] else s for s in succs}
        if branch.op != "br" or len(succs) != 2 or len(ends) != 1:
            continue
        join = ends.pop()
        phis, moved = blocks[join].phis, [each for arm in arms for each in code[arm][:-1]]
        is_plain = all(is_movable(e) and "genx." not in e.op and "div" not in e.op for e in moved)
        is_small = len(moved) <= _MOST_SPECULATED and 0 < len(phis) <= _MOST_SELECTS
        if len(flow.preds[join]) != 2 or join == at or not is_plain or not is_small:
            continue
        if not all(phi.type.has_lanes for phi in phis):
            continue
        editor.code = []
        _jump(editor, branch, blocks[join].label)
        code[at], editor.code = [*code[at][:-1], *moved, *editor.code], []
        for phi in phis:
            assert phi.result is not None
            editor.near, incoming = phi, {label: value for value, label in phi.incoming()}
            choices = (incoming[blocks[s if s in arms else at].label] for s in succs)
            editor.operation(phi.result, "select", branch.operands[0], *choices)
            editor.say(NAME, "branch-to-select", "selects, as both arms of its branch are cheap")
        code[join] = [*editor.code, *code[join][len(phis) :]]
    return function.with_code(code)


class _Count(NamedTuple):
    trips: int
    compare: Instruction
    counter: Instruction
    """The addition that advances the induction variable."""
    step: int
    limit: int


def _counted(block: Block) -> _Count | None:
    """Count the trips of a block that branches to itself, if a counter with constants ends it."""
    made: dict[Operand | None, Instruction] = {each.result: each for each in block.instructions}
    condition, *targets = block.instructions[-1].operands
    compare = made.get(condition)
    if compare is None or compare.op != "icmp" or len(set(targets)) != 2:
        return None
    tested, limit = compare.operands[0], number_of(compare.operands[1])
    holds = _ORDERS.get(compare.head[-2:])
    for phi in block.phis:
        values = {label is block.label: value for value, label in phi.incoming()}
        sum_ = made.get(values[True])
        if not sum_ or sum_.op != "add" or sum_.operands[0] is not phi.result:
            continue
        start, step = number_of(values[False]), number_of(sum_.operands[1])
        if start is None or not step or limit is None or tested not in (phi.result, sum_.result):
            continue
        first, start = start, start + step * (tested is sum_.result)
        # A comparison changes its outcome at the first trip, or as the counter passes the limit.
        near = max((limit - start) // step, 0)
        for trip in (0, 1, near, near + 1):
            numbers = first, start, start + trip * step, limit
            if not holds or min(numbers) < 0 or max(numbers) >> tested.type.bits - 1:
                break
            if holds(start + trip * step, limit) != (targets[0] is block.label):
                return _Count(trip + 1, compare, sum_, step, limit)
    return None


def _tested_early(block: Block, count: _Count, context: Context) -> Block:
    """LLVM compares a counter that takes long steps before it steps, so both values are live."""
    _, compare, counter, step, limit = count
    if compare.operands[0] is not counter.result or not 1 < step <= limit:
        return block
    before = counter.operands[0]
    text = f"{compare.result} compares {before.text} with {limit - step}, before its step is added."
    context.decide(NAME, "loop-test", Verdict.REWRITTEN, text, compare.result, compare)
    early = compare.with_operands([before, splat(before.type, limit - step)])
    return Block(block.label, [early if each is compare else each for each in block.instructions])


def _is_requested(branch: Instruction, context: Context, *hints: str) -> bool:
    nodes = context.module.nodes
    loop = nodes.get(branch.template[-1].partition("!llvm.loop ")[2].partition(",")[0], "")
    texts = [nodes.get(name.strip(" }"), "") for name in loop.partition("{")[2].split(",")]
    return any(f"llvm.loop.unroll.{hint}" in text for text in texts for hint in hints)


def _unrolled(function: Function, context: Context) -> Function:
    flow, editor = Flow(function), Editor(context, function)
    blocks, values = list(function.blocks), dict[Operand, Operand]()
    for at, block in enumerate(blocks):
        *body, branch = block.instructions[len(block.phis) :]
        if at not in flow.succs[at] or len(flow.preds[at]) != 2 or branch.op != "br":
            continue
        count = _counted(block)
        if count is None:
            continue
        size = sum(not each.is_debug and not ops.is_copy(each) for each in body) + 1
        is_requested = _is_requested(branch, context, "full", "enable")
        most, trips = _MOST_UNROLLED_ON_REQUEST if is_requested else _MOST_UNROLLED, count.trips
        is_small = (size - _LOOP_OVERHEAD) * trips + _LOOP_OVERHEAD < most
        has_call = any(each.op == "call" for each in body)
        if not is_small or has_call or _is_requested(branch, context, "disable"):
            blocks[at] = _tested_early(block, count, context)
        else:
            editor.code = []
            values |= _repeat(editor, block, trips)
            _jump(editor, branch, next(each for each in branch.labels if each is not block.label))
            blocks[at] = Block(block.label, editor.code)
            for phi in block.phis:
                text = f"{phi.result} is not needed: its loop of {trips} trips is written out."
                context.decide(NAME, "unrolled", Verdict.REMOVED, text, phi.result, phi)
    return replace(function, blocks=_substituted(blocks, values) if values else blocks)


def _repeat(editor: Editor, block: Block, trips: int) -> dict[Operand, Operand]:
    """Unroll a block, and return its phis' values in the last trip, which keeps the old names."""
    phis = [(phi.result, list(phi.incoming())) for phi in block.phis if phi.result]
    values: dict[Operand, Operand] = {}
    for trip in range(trips):
        held: dict[Operand, Operand] = {
            result: values.get(value, value)
            for result, pairs in phis
            for value, label in pairs
            if (label is block.label) == bool(trip)
        }
        values = dict(held)
        for each in block.instructions[len(phis) : -1]:
            made = each.with_operands(values.get(operand, operand) for operand in each.operands)
            editor.keep(made := made if trip == trips - 1 else editor.copy(made))
            if each.result and made.result:
                values[each.result] = made.result
    return held
