"""Reshape the moves that would split badly as they are."""

from __future__ import annotations

from msgspec.structs import replace

from grfscope.vector import operations as ops
from grfscope.vector.baling import Bale, Baling
from grfscope.vector.constants import splat
from grfscope.vector.editor import Context, Editor
from grfscope.vector.flow import Index, index_of
from grfscope.vector.ir import Function, Instruction, Local, Operand
from grfscope.vector.passes.plan import Plan, plan_of
from grfscope.vector.passes.simplify import tidy
from grfscope.vector.regions.access import RegionAccess, access_of, whole
from grfscope.vector.regions.alignment import Residue
from grfscope.vector.regions.legal import Limit
from grfscope.vector.regions.pieces import MOST_LANES, Side, cut
from grfscope.vector.types import I1, I16, I32, Type, TypeKind, integer
from grfscope.views.decisions import Verdict

NAME = "legalize-regions"


def reshape_moves(function: Function, context: Context) -> Function:
    editor, baling = Editor(context, function), Baling(function, context.target, for_code=False)

    def step(each: Instruction) -> Instruction | Operand:
        access = baling.access(each) if each.op in (ops.READ, ops.WRITE) else None
        if access is None or access.count == 1 or not baling.is_head(each):
            return each
        if access.mask is not None:
            return _separated(editor, baling, each, access) or each
        return _retyped(editor, baling, baling.bale(each)) or each

    return editor.rewrite(step)


def read_back(function: Function, context: Context) -> Function:
    """Compute a written value in its place, and let its other users read it there."""
    index, editor = index_of(function), Editor(context, function)
    writes = {each for each in function.instructions() if _may_read_back(each, index)}
    if not writes:
        return function
    copies: dict[Operand, Operand] = {}

    def step(each: Instruction) -> Instruction | None:
        is_chosen = editor.near in writes
        if not copies.keys().isdisjoint(each.operands):
            each = each.with_operands(copies.get(operand, operand) for operand in each.operands)
        access, value = access_of(each), editor.near.operands[1] if is_chosen else None
        if not isinstance(value, Local) or access is None or each.result is None:
            return each
        editor.keep(each)
        copies[value] = editor.read(editor.fresh(value.type, "written", value), each.result, access)
        text = f"{value} is computed straight into {each.result}, where its other users read it."
        context.decide(NAME, "read-back", Verdict.REWRITTEN, text, value, each)
        return None

    return editor.rewrite(step)


def _may_read_back(write: Instruction, index: Index) -> bool:
    """The write must be the first user, and its result must outlive the others unchanged."""
    access = access_of(write) if write.op == ops.WRITE else None
    made = access and index.definitions.get(write.operands[1])
    if not access or not made or access.index or access.mask or made.op == "extractvalue":
        return False
    users, block = index.users(made), index.block_of[write]
    if len(users) < 2 or users[0][0] is not write or users[1][0] is write or access.repeats:
        return False
    if any(index.block_of[user] != block for user, _ in users):
        return False
    last, later = index.position[users[-1][0]], index.users(write)
    near = [(user, at) for user, at in later if index.block_of[user] == block and user.op != "phi"]
    is_changed = any(u.op == ops.WRITE and not at and index.position[u] <= last for u, at in near)
    return not is_changed and (
        len(near) < len(later) or any(index.position[u] >= last for u, _ in near)
    )


def splat_conditions(function: Function, context: Context) -> Function:
    """A select between vectors needs a predicate bit for each lane, even if all are the same."""
    editor = Editor(context, function)

    def step(each: Instruction) -> Instruction | Operand:
        if not _has_one_condition(each) or each.result is None:
            return each
        lanes, (condition, *choices) = each.type.count, each.operands
        word = integer(max(lanes, 16))
        bits = editor.fresh(word, "bits")
        editor.operation(bits, "select", condition, splat(word, -1), splat(word, 0))
        mask = editor.slice(editor.cast(bits, I1.times(word.bits)), 0, lanes)
        return editor.operation(each.result, "select", mask, *choices)

    has_any = any(map(_has_one_condition, function.instructions()))
    return tidy(editor.rewrite(step), context) if has_any else function


def _has_one_condition(each: Instruction) -> bool:
    is_data = each.op == "select" and each.type.count in (2, 4, 8, 16, 32) and each.type.bits > 1
    return is_data and not each.operands[0].type.is_vector


def _separated(
    editor: Editor, baling: Baling, write: Instruction, access: RegionAccess
) -> Operand | None:
    """Apply a predicate to a packed copy, if the region's pieces are too small to carry it."""
    plan = plan_of(Bale(write, {}), baling, editor.context.options.legalize_regions.alignment)
    if plan is None or write.result is None or access.repeats:
        return None
    narrow = (p for p in plan.pieces if p.side is not None and p.lanes < plan.least_lanes)
    limit = next((piece.limit for piece in narrow if piece.limit), None)
    if limit is None:
        return None
    old, new = write.operands[:2]
    plain = replace(access, mask=None)
    kept = editor.read(editor.fresh(new.type, "kept"), old, plain)
    masked = replace(whole(new.type), mask=access.mask)
    merged = editor.write(editor.fresh(new.type, "merged"), kept, new, masked)
    text = (
        f"{write.result} applies its predicate to a packed copy, because {limit.reason}, while a "
        f"predicate splits only in steps of {plan.least_lanes}."
    )
    editor.context.decide(NAME, "separate-predicate", Verdict.REWRITTEN, text, write.result, write)
    return editor.write(write.result, old, merged, plain)


def _retyped(editor: Editor, baling: Baling, bale: Bale) -> Operand | None:
    """Move bytes as words or dwords, and qwords as dwords where the hardware has none."""
    head, target = bale.instruction, editor.context.target
    type_, main = head.type, bale.main
    choices = {8: (I32, I16), 64: () if target.platform.has_int64 else (I32,)}.get(type_.bits, ())
    is_move = main is None or main.instruction.op == ops.READ
    if type_.kind is not TypeKind.INTEGER or not choices or not is_move:
        return None
    source = main.instruction.operands[0] if main else head.operands[1]
    read = baling.access(main.instruction) if main else whole(source.type)
    written = baling.access(head) if head.op == ops.WRITE else whole(type_)
    plan = plan_of(bale, baling)
    if not (read and written and plan and head.result) or written.stride != 1:
        return None
    for element in choices:
        size = element.element_bytes
        new_read, new_written = read.retyped(size), written.retyped(size)
        if new_read is None or new_written is None or source.type.size % size or type_.size % size:
            continue
        source_type, result_type = (element.times(t.size // size) for t in (source.type, type_))
        sides = (
            Side(new_written, False, result_type.count, Residue(), head.op != ops.WRITE),
            Side(new_read, True, source_type.count, Residue(), main is None),
        )
        if _splits_alike(editor, plan, sides, element):
            return None
        value = editor.cast(source, source_type)
        if main:
            value = editor.part(value, new_read, "moved")
        if head.op == ops.WRITE:
            old = editor.cast(head.operands[0], result_type)
            value = editor.write(editor.fresh(result_type, "retyped"), old, value, new_written)
        text = f"{head.result} moves its {type_.scalar} elements as {element}."
        editor.context.decide(NAME, "move-type", Verdict.REWRITTEN, text, head.result, head)
        return editor.operation(head.result, "bitcast", value)
    return None


def _splits_alike(editor: Editor, plan: Plan, sides: tuple[Side, ...], element: Type) -> bool:
    pieces = cut(editor.context.target, sides[0].access.count, sides, Limit(MOST_LANES, "", ""))
    before = [piece.lanes * plan.bale.instruction.type.bits for piece in plan.pieces]
    return before == [piece.lanes * element.bits for piece in pieces]
